#include "edit/music/pl-tune-files.h"

#include <glib/gi18n.h>

#include "edit/music/pl-tune-fitting.h"
#include "game/io/pl-gain.h"
#include "game/io/pl-tune-room.h"
#include "game/parts/pl-keys.h"
#include "music/midi/pl-midi-export.h"
#include "music/text/pl-tune-text.h"
#include "play/pl-tune-wav.h"

/* Out */

GBytes *pl_tune_file_export(const PlGame *game, PlTuneId id, const char *file_name, PlSpeed speed,
                            GError **error)
{
    g_autofree char *name = g_ascii_strdown(file_name != NULL ? file_name : "", -1);
    g_autoptr(PlMusic) music = pl_music_new(game, error);

    if (music == NULL)
        return NULL;

    const PlTune *tune = pl_music_get_tune(music, id);
    if (file_name == NULL || g_str_has_suffix(name, "." PL_TUNE_TEXT_SUFFIX)) {
        char *text = pl_tune_write_text(tune, pl_music_get_kit(music, id));

        return g_bytes_new_take(text, strlen(text));
    }
    if (g_str_has_suffix(name, ".mid") || g_str_has_suffix(name, ".midi"))
        return pl_tune_export_midi(tune, pl_music_get_kit(music, id));
    if (g_str_has_suffix(name, ".wav"))
        return pl_tune_export_wav(game, id, speed, error);
    pl_game_fail(error, _("The name of the file must end in one of: %s."),
                 "." PL_TUNE_TEXT_SUFFIX ", .mid, .wav");
    return NULL;
}

/* In */

gboolean pl_tune_file_says_same(GBytes *contents, const PlMusic *music, PlTuneId id)
{
    g_autoptr(PlTune) tune =
        pl_tune_read_unchecked_text(contents, pl_music_get_kit(music, id), NULL);

    return tune != NULL && pl_tune_plays_like(tune, pl_music_get_tune(music, id));
}

/* The notes of a tune that is refused would only confuse, so they are kept apart until then. */
static gboolean put_tune(PlGame *game, PlTuneId id, const PlTune *tune, const GString *own_notes,
                         GString *notes, GError **error)
{
    if (tune == NULL || !pl_game_put_tune(game, id, tune, error))
        return FALSE;
    g_string_append(notes, own_notes->str);
    return TRUE;
}

static PlTune *read_midi(const PlMusic *music, PlTuneId id, GBytes *contents,
                         const PlArrangerChoices *choices, GString *notes, GError **error)
{
    PlArrangerChoices made = choices != NULL ? *choices : pl_arranger_choices_default();
    g_autoptr(PlMidi) midi = pl_midi_read(contents, error);
    g_autoptr(PlArrangement) arrangement =
        midi != NULL ? pl_arrange_midi(midi, music, id, &made, error) : NULL;

    if (arrangement == NULL)
        return NULL;
    for (GStrv line = arrangement->notes; *line != NULL; line++)
        g_string_append_printf(notes, "%s\n", *line);
    return pl_tune_copy(arrangement->tune);
}

/* A fault that fitting has done nothing about is best told with its line. */
static PlTune *read_text(const PlMusic *music, PlTuneId id, GBytes *contents, GString *notes,
                         GError **error)
{
    const PlKit *kit = pl_music_get_kit(music, id);
    g_autoptr(PlTune) typed = pl_tune_read_unchecked_text(contents, kit, error);
    g_autoptr(GError) cause = NULL;

    if (typed == NULL)
        return NULL;
    if (pl_tune_plays_like(typed, pl_music_get_tune(music, id)))
        return pl_tune_copy(pl_music_get_tune(music, id));

    PlTune *tune = pl_tune_fit(typed, kit, kit, notes, &cause);
    if (tune != NULL)
        return tune;
    if (notes->len == 0 && cause->code == PL_MUSIC_ERROR_INVALID)
        return pl_tune_read_text(contents, kit, error);
    g_propagate_error(error, g_steal_pointer(&cause));
    return NULL;
}

gboolean pl_tune_file_import(PlGame *game, PlTuneId id, GBytes *contents,
                             const PlArrangerChoices *choices, GString *notes, GError **error)
{
    g_autoptr(PlMusic) music = pl_music_new(game, error);
    g_autoptr(GString) own_notes = g_string_new(NULL);

    if (music == NULL)
        return FALSE;

    g_autoptr(PlTune) tune = pl_midi_is_file(contents)
                                 ? read_midi(music, id, contents, choices, own_notes, error)
                                 : read_text(music, id, contents, own_notes, error);
    return put_tune(game, id, tune, own_notes, notes, error);
}

/* From another ROM */

static PlMusic *read_other_music(const PlGame *other, GError **error)
{
    PlMusic *music = pl_music_new(other, NULL);

    if (music == NULL)
        g_set_error_literal(
            error, PL_GAME_ERROR, PL_GAME_ERROR_UNSUPPORTED,
            _("The other ROM plays its music in a way of its own, so its tunes cannot be read."));
    return music;
}

static PlTune *fit_tune(const PlMusic *music, PlTuneId id, const PlMusic *other, PlTuneId other_id,
                        GString *notes, GError **error)
{
    const PlTune *tune = pl_music_get_tune(other, other_id);

    /* Even one that is spoilt can stay as it is. */
    if (id == other_id && pl_tune_equal(tune, pl_music_get_tune(music, id)))
        return pl_tune_copy(tune);
    return pl_tune_fit(tune, pl_music_get_kit(other, other_id), pl_music_get_kit(music, id), notes,
                       error);
}

gboolean pl_tune_take(PlGame *game, PlTuneId id, const PlGame *other, PlTuneId other_id,
                      GString *notes, GError **error)
{
    g_autoptr(PlMusic) music = pl_music_new(game, error);
    g_autoptr(PlMusic) theirs = music != NULL ? read_other_music(other, error) : NULL;
    g_autoptr(GString) own_notes = g_string_new(NULL);
    g_autoptr(PlTune) tune =
        theirs != NULL ? fit_tune(music, id, theirs, other_id, own_notes, error) : NULL;

    return put_tune(game, id, tune, own_notes, notes, error);
}

/* Returns: (transfer full) (nullable): the tune, unless it has to be left out */
static PlTune *fit_one_of_all(const PlMusic *music, const PlMusic *other, PlTuneId id,
                              GString *notes)
{
    g_autoptr(GString) own_notes = g_string_new(NULL);
    g_autoptr(GError) cause = NULL;
    g_autoptr(PlTune) tune = fit_tune(music, id, other, id, own_notes, &cause);

    if (pl_tune_id_is_extra(id) && !pl_music_offers(music, id)) {
        g_clear_pointer(&tune, pl_tune_free);
        g_string_printf(own_notes, _("Left as it was: %s"),
                        pl_game_explain_inability(pl_music_get_game(music), PL_ABILITY_MORE_TUNES));
    } else if (cause != NULL) {
        g_string_printf(own_notes, _("Left as it was: %s"), cause->message);
    }

    g_auto(GStrv) lines = g_strsplit(g_strchomp(own_notes->str), "\n", -1);
    for (GStrv line = lines; *line != NULL; line++)
        g_string_append_printf(notes, "%s: %s\n", pl_tune_id_get_label(id), *line);
    return g_steal_pointer(&tune);
}

gboolean pl_music_take(PlGame *game, const PlGame *other, GString *notes, GError **error)
{
    g_autoptr(PlMusic) music = pl_music_new(game, error);
    g_autoptr(PlMusic) theirs = music != NULL ? read_other_music(other, error) : NULL;
    g_autoptr(GPtrArray) tunes = g_ptr_array_new_with_free_func((GDestroyNotify)pl_tune_free);
    g_autoptr(GString) own_notes = g_string_new(NULL);
    g_autoptr(PlGame) result = pl_game_copy(game);
    g_autoptr(GError) cause = NULL;

    if (theirs == NULL)
        return FALSE;
    for (PlTuneId id = 0; id < PL_N_TUNES; id++)
        g_ptr_array_add(tunes, pl_music_lists(theirs, id) ||
                                       (pl_music_lists(music, id) && !pl_tune_id_is_extra(id))
                                   ? fit_one_of_all(music, theirs, id, own_notes)
                                   : NULL);
    if (!pl_game_put_tunes(result, (const PlTune *const *)tunes->pdata, error))
        return FALSE;
    if (!pl_game_take_some_settings(result, other, PL_PART_TUNE_CHOICES, own_notes, &cause))
        g_string_append_printf(own_notes, "%s\n", cause->message);
    pl_game_swap(game, result);
    g_string_append(notes, own_notes->str);
    return TRUE;
}
