/* pl-tune-commands.h: edits of the shown tune's order, patterns and tempo, one undo step each.
 *
 * Each returns whether it was made; if not, the editor's remark says why.
 */
#pragma once

#include "edit/music/pl-tune-editor.h"
#include "game/music/pl-tune-choices.h"

/* The order. These three add a place after the shown one, and show that. */

gboolean pl_order_add_silence(PlTuneEditor *editor);
gboolean pl_order_repeat(PlTuneEditor *editor);
gboolean pl_order_duplicate(PlTuneEditor *editor);

/** Gives the shown place a copy of its pattern, which no other place plays. */
gboolean pl_order_separate(PlTuneEditor *editor);

/** Has the shown place play the pattern with this index. */
gboolean pl_order_choose(PlTuneEditor *editor, guint pattern);

gboolean pl_order_move(PlTuneEditor *editor, int direction);
gboolean pl_order_remove(PlTuneEditor *editor);
gboolean pl_order_loop_here(PlTuneEditor *editor);

/** Returns: how many places play the shown pattern */
guint pl_order_count_uses(const PlTuneState *state);

/* The pattern */

gboolean pl_pattern_resize(PlTuneEditor *editor, guint frames);
gboolean pl_pattern_choose_timbre(PlTuneEditor *editor, guint timbre);

/* The tune */

/** @beat: one of pl_tune_list_beats() */
gboolean pl_tempo_choose(PlTuneEditor *editor, guint beat);

/** It packs all the tunes, which takes some milliseconds.
 * Returns: (transfer full) (nullable): a few words on why @beat would be refused, if it would */
char *pl_tempo_describe_lack(PlTuneEditor *editor, guint beat);

/** The remark says how much room that gave. */
gboolean pl_tune_clear(PlTuneEditor *editor);
gboolean pl_tune_copy_from(PlTuneEditor *editor, PlTuneId other);

/** Gives a kind of area the tune @id. */
gboolean pl_tune_choose(PlTuneEditor *editor, PlTuneChoice choice, PlTuneId id);
