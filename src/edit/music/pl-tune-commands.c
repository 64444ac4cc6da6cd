#include "edit/music/pl-tune-commands.h"

#include <glib/gi18n.h>

#include "edit/music/pl-tune-files.h"
#include "game/parts/pl-keys.h"
#include "music/model/pl-phrasing.h"

/* The order */

guint pl_order_count_uses(const PlTuneState *state)
{
    guint n_uses = 0;

    for (guint place = 0; place < state->tune->order->len; place++)
        n_uses += state->tune->order->data[place] == state->pattern;
    return n_uses;
}

static gboolean apply(PlTuneEditor *editor, const char *label, PlTune *tune, guint place)
{
    const PlTuneState *state = pl_tune_editor_get_state(editor);

    pl_tune_renumber(tune);
    return pl_tune_editor_apply(editor, label, tune, place, state->beat);
}

/* Returns: the index of a new copy of the shown pattern, which is not played yet */
static guint add_copy(PlTune *tune, const PlTuneState *state)
{
    g_ptr_array_add(tune->patterns, pl_pattern_copy(pl_tune_get_pattern(tune, state->pattern)));
    return tune->patterns->len - 1;
}

static void insert_after(PlTune *tune, guint place, guint pattern)
{
    guint8 *order = g_byte_array_set_size(tune->order, tune->order->len + 1)->data;

    memmove(order + place + 1, order + place, tune->order->len - 1 - place);
    order[place + 1] = pattern;
    tune->loop += tune->loop > place;
}

gboolean pl_order_add_silence(PlTuneEditor *editor)
{
    const PlTuneState *state = pl_tune_editor_get_state(editor);
    g_autoptr(PlTune) tune = pl_tune_copy(state->tune);
    g_autoptr(GArray) none = g_array_new(FALSE, FALSE, sizeof(PlNote));
    g_autoptr(GError) error = NULL;
    guint place = state->place + 1;

    insert_after(tune, state->place, add_copy(tune, state));
    pl_tune_renumber(tune);
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        if (state->notes[voice]->len > 0 &&
            !pl_tune_set_notes(tune, state->kit, tune->order->data[place], voice, none, &error))
            return pl_tune_editor_fail(editor, error);
    }
    return apply(editor, _("Add Pattern"), tune, place);
}

gboolean pl_order_repeat(PlTuneEditor *editor)
{
    const PlTuneState *state = pl_tune_editor_get_state(editor);
    g_autoptr(PlTune) tune = pl_tune_copy(state->tune);

    insert_after(tune, state->place, state->pattern);
    return apply(editor, _("Repeat Pattern"), tune, state->place + 1);
}

gboolean pl_order_duplicate(PlTuneEditor *editor)
{
    const PlTuneState *state = pl_tune_editor_get_state(editor);
    g_autoptr(PlTune) tune = pl_tune_copy(state->tune);

    insert_after(tune, state->place, add_copy(tune, state));
    return apply(editor, _("Duplicate Pattern"), tune, state->place + 1);
}

gboolean pl_order_separate(PlTuneEditor *editor)
{
    const PlTuneState *state = pl_tune_editor_get_state(editor);
    g_autoptr(PlTune) tune = pl_tune_copy(state->tune);

    tune->order->data[state->place] = add_copy(tune, state);
    return apply(editor, _("Duplicate Pattern"), tune, state->place);
}

/* For a @tune in which the shown place no longer plays its pattern. */
static gboolean apply_loss(PlTuneEditor *editor, const char *label, PlTune *tune)
{
    const PlTuneState *state = pl_tune_editor_get_state(editor);
    g_autofree char *name = pl_pattern_name(state->pattern);
    gboolean was_last_use = pl_order_count_uses(state) == 1;

    if (!apply(editor, label, tune, state->place))
        return FALSE;
    if (was_last_use)
        pl_tune_editor_remark(editor,
                              _("Nothing plays pattern %s now, so it is gone, and the others are "
                                "lettered anew. Undo brings it back."),
                              name);
    return TRUE;
}

gboolean pl_order_choose(PlTuneEditor *editor, guint pattern)
{
    const PlTuneState *state = pl_tune_editor_get_state(editor);
    g_autoptr(PlTune) tune = pl_tune_copy(state->tune);

    g_return_val_if_fail(pattern < tune->patterns->len, FALSE);

    tune->order->data[state->place] = pattern;
    return pattern == state->pattern || apply_loss(editor, _("Change Order"), tune);
}

/* The loop stays at its place in time. */
gboolean pl_order_move(PlTuneEditor *editor, int direction)
{
    const PlTuneState *state = pl_tune_editor_get_state(editor);
    g_autoptr(PlTune) tune = pl_tune_copy(state->tune);
    guint place = state->place + direction;

    if (place >= tune->order->len)
        return FALSE;
    tune->order->data[state->place] = tune->order->data[place];
    tune->order->data[place] = state->pattern;
    return apply(editor, _("Change Order"), tune, place);
}

gboolean pl_order_remove(PlTuneEditor *editor)
{
    const PlTuneState *state = pl_tune_editor_get_state(editor);
    g_autoptr(PlTune) tune = pl_tune_copy(state->tune);

    if (tune->order->len == 1)
        return pl_tune_editor_refuse(editor, "%s", _("A tune needs a pattern."));
    g_byte_array_remove_index(tune->order, state->place);
    tune->loop = MIN(tune->loop - (tune->loop > state->place), tune->order->len - 1);
    return apply_loss(editor, _("Remove Pattern"), tune);
}

gboolean pl_order_loop_here(PlTuneEditor *editor)
{
    const PlTuneState *state = pl_tune_editor_get_state(editor);
    g_autoptr(PlTune) tune = pl_tune_copy(state->tune);

    tune->loop = state->place;
    return apply(editor, _("Change Loop"), tune, state->place);
}

/* The pattern */

static guint count_notes_past(const PlTuneState *state, guint time)
{
    guint count = 0;

    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        for (guint i = 0; i < state->notes[voice]->len; i++)
            count += pl_note_get_end(pl_notes_get(state->notes[voice], i)) > time;
    }
    return count;
}

gboolean pl_pattern_resize(PlTuneEditor *editor, guint frames)
{
    const PlTuneState *state = pl_tune_editor_get_state(editor);
    g_autoptr(PlTune) tune = pl_tune_copy(state->tune);
    g_autoptr(GError) error = NULL;
    guint n_lost = count_notes_past(state, frames);

    if (!pl_tune_set_pattern_frames(tune, state->kit, state->pattern, frames, &error))
        return pl_tune_editor_fail(editor, error);
    if (!apply(editor, _("Change Length"), tune, state->place))
        return FALSE;
    if (n_lost > 0)
        pl_tune_editor_remark(editor,
                              ngettext("%u note was cut off. Undo brings it back.",
                                       "%u notes were cut off. Undo brings them back.", n_lost),
                              n_lost);
    return TRUE;
}

gboolean pl_pattern_choose_timbre(PlTuneEditor *editor, guint timbre)
{
    const PlTuneState *state = pl_tune_editor_get_state(editor);
    g_autoptr(PlTune) tune = pl_tune_copy(state->tune);

    pl_tune_get_pattern(tune, state->pattern)->timbre = timbre;
    return apply(editor, _("Change Timbre"), tune, state->place);
}

/* The tune */

gboolean pl_tempo_choose(PlTuneEditor *editor, guint beat)
{
    const PlTuneState *state = pl_tune_editor_get_state(editor);
    g_autoptr(PlTune) tune = pl_tune_copy(state->tune);
    g_autoptr(GError) error = NULL;

    if (!pl_tune_set_beat(tune, state->kit, state->beat, beat, &error))
        return pl_tune_editor_fail(editor, error);
    return pl_tune_editor_apply(editor, _("Change Tempo"), tune, state->place, beat);
}

char *pl_tempo_describe_lack(PlTuneEditor *editor, guint beat)
{
    const PlTuneState *state = pl_tune_editor_get_state(editor);
    g_autoptr(PlTune) tune = pl_tune_copy(state->tune);
    PlMusicSpace space = { 0 };

    if (pl_tune_set_beat(tune, state->kit, state->beat, beat, NULL) &&
        pl_music_measure(state->music, state->id, tune, &space, NULL))
        return NULL;
    if (space.used <= space.size)
        return g_strdup(_("does not fit"));

    guint lack = space.used - space.size;
    return g_strdup_printf(ngettext("%u byte short", "%u bytes short", lack), lack);
}

static void remark_on_gain(PlTuneEditor *editor, guint gain)
{
    if (gain > 0)
        pl_tune_editor_remark(
            editor, ngettext("That has freed %u byte.", "That has freed %u bytes.", gain), gain);
    else
        pl_tune_editor_remark(
            editor, "%s",
            _("That has freed no room. Notes that tunes share are stored only once."));
}

gboolean pl_tune_clear(PlTuneEditor *editor)
{
    const PlTuneState *state = pl_tune_editor_get_state(editor);
    g_autoptr(PlTune) tune = pl_tune_new_silent(state->kit);
    guint used = pl_tune_editor_get_space(editor).used;

    if (pl_tune_equal(tune, state->tune))
        return TRUE;
    if (!pl_tune_editor_apply(editor, _("Clear Tune"), tune, 0, 0))
        return FALSE;
    remark_on_gain(editor, used - MIN(pl_tune_editor_get_space(editor).used, used));
    return TRUE;
}

/* Makes @game the document's. */
static gboolean commit(PlTuneEditor *editor, const char *label, PlGame *game)
{
    PlDocument *document = pl_tune_editor_get_document(editor);

    if (pl_document_is_editing(document))
        return pl_tune_editor_refuse(editor, "%s", _("Another edit is under way."));
    pl_game_swap(pl_document_begin_edit(document, label), game);
    pl_document_commit(document);
    return TRUE;
}

gboolean pl_tune_copy_from(PlTuneEditor *editor, PlTuneId other)
{
    const PlGame *present = pl_document_get_game(pl_tune_editor_get_document(editor));
    g_autoptr(PlGame) game = pl_game_copy(present);
    g_autoptr(GString) notes = g_string_new(NULL);
    g_autoptr(GError) error = NULL;

    if (!pl_tune_take(game, pl_tune_editor_get_state(editor)->id, present, other, notes, &error))
        return pl_tune_editor_fail(editor, error);
    if (!commit(editor, _("Copy Tune"), game))
        return FALSE;
    if (notes->len > 0)
        pl_tune_editor_remark(editor, "%s", g_strchomp(notes->str));
    return TRUE;
}

gboolean pl_tune_choose(PlTuneEditor *editor, PlTuneChoice choice, PlTuneId id)
{
    g_autoptr(PlGame) game =
        pl_game_copy(pl_document_get_game(pl_tune_editor_get_document(editor)));
    g_autoptr(GError) error = NULL;

    if (!pl_game_set(game, pl_tune_choice_get_key(choice), pl_tune_id_get_name(id), &error))
        return pl_tune_editor_fail(editor, error);
    return commit(editor, _("Choose Tune"), game);
}
