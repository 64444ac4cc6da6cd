/* pl-rewrite.h: choosing the lengths with which a pattern plays some notes in the fewest bytes. */
#pragma once

#include "music/model/pl-notes.h"

typedef struct {
    GArray *notes[PL_N_VOICES]; /* as pl_tune_set_notes() takes them; owned */
    guint frames;
} PlPatternNotes;

/** Gives @score what @pattern plays. */
void pl_pattern_notes_init(PlPatternNotes *score, const PlPattern *pattern, const PlKit *kit);
void pl_pattern_notes_clear(PlPatternNotes *score);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlPatternNotes, pl_pattern_notes_clear)

/**
 * pl_tune_rewrite_pattern:
 *
 * Lets the pattern at @index play @score. It keeps its steps where it can, and shares the lengths
 * of the game or of the other patterns where that pays. It need not be playable before, and is yet
 * to be settled after.
 *
 * Returns: whether any eight lengths were found; if not, @tune is as it was
 */
gboolean pl_tune_rewrite_pattern(PlTune *tune, const PlKit *kit, guint index,
                                 const PlPatternNotes *score, GError **error);

/** Returns: whether that would succeed for @pattern; far quicker */
gboolean pl_pattern_can_rewrite(const PlPattern *pattern, const PlKit *kit,
                                const PlPatternNotes *score);
