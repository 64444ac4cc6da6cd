#include "edit/arrange/pl-arranger.h"

#include <glib/gi18n.h>
#include <math.h>

#include "edit/arrange/pl-account.h"
#include "game/io/pl-tune-room.h"

#define SLOWEST_TEMPO 10
#define FASTEST_TEMPO 1000

PlArrangerChoices pl_arranger_choices_default(void)
{
    PlArrangerChoices choices = { .transposition = PL_AUTOMATIC,
                                  .tempo = PL_AUTOMATIC,
                                  .first_bar = PL_AUTOMATIC,
                                  .last_bar = PL_AUTOMATIC };

    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++)
        choices.voices[voice] = (PlVoiceChoice){ PL_AUTOMATIC, PL_AUTOMATIC, PL_AUTOMATIC };
    return choices;
}

static gboolean is_within(int choice, int least, int most)
{
    return choice == PL_AUTOMATIC || (choice >= least && choice <= most);
}

static gboolean check_voice(const PlMidi *midi, const PlVoiceChoice *choice, GError **error)
{
    guint count = midi->parts->len;

    g_return_val_if_fail(is_within(choice->line, 0, PL_N_LINES - 1), FALSE);

    if (!is_within(choice->part, PL_NO_PART, (int)count - 1))
        return pl_music_fail(
            error, PL_MUSIC_ERROR_INVALID,
            ngettext("The file has only %u part.", "The file has only %u parts.", count), count);
    return is_within(choice->octaves, -PL_MOST_OCTAVES, PL_MOST_OCTAVES) ||
           pl_music_fail(error, PL_MUSIC_ERROR_INVALID,
                         _("A voice can be moved by up to %d octaves."), PL_MOST_OCTAVES);
}

static gboolean check_choices(const PlMidi *midi, const PlArrangerChoices *choices, GError **error)
{
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        if (!check_voice(midi, &choices->voices[voice], error))
            return FALSE;
    }
    if (!is_within(choices->transposition, -PL_MOST_TRANSPOSITION, PL_MOST_TRANSPOSITION))
        return pl_music_fail(error, PL_MUSIC_ERROR_INVALID,
                             _("A tune can be transposed by up to %d semitones."),
                             PL_MOST_TRANSPOSITION);
    if (!is_within(choices->tempo, SLOWEST_TEMPO, FASTEST_TEMPO))
        return pl_music_fail(error, PL_MUSIC_ERROR_INVALID,
                             _("The tempo must be from %d to %d per cent of the file’s."),
                             SLOWEST_TEMPO, FASTEST_TEMPO);
    return (is_within(choices->first_bar, 1, G_MAXINT) &&
            is_within(choices->last_bar, MAX(choices->first_bar, 1), G_MAXINT)) ||
           pl_music_fail(error, PL_MUSIC_ERROR_INVALID,
                         _("Bars count from 1, and the last cannot come before the first."));
}

static PlArrangerChoices list_choices(const PlVersion *version)
{
    const PlScore *score = version->score;
    PlArrangerChoices made = {
        .transposition = version->pitching.transposition,
        .tempo = score->asked.tempo != PL_AUTOMATIC ? score->asked.tempo : PL_OWN_TEMPO,
        .first_bar = (int)score->excerpt->first_bar,
        .last_bar = (int)version->last_bar,
    };

    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        made.voices[voice] = score->voices[voice];
        made.voices[voice].octaves = version->pitching.octaves[voice];
        if (version->thrift & pl_thrift_for_voice(voice))
            made.voices[voice].part = PL_NO_PART;
    }
    return made;
}

/* A bar line may fall between two ticks. */
static double get_seconds(const PlMidi *midi, double tick)
{
    double before = pl_midi_get_seconds(midi, (guint64)tick);

    return before + fmod(tick, 1) * (pl_midi_get_seconds(midi, (guint64)tick + 1) - before);
}

static PlArrangement *wrap_up(const PlFitted *fitted)
{
    const PlVersion *version = fitted->rendition->version;
    const PlExcerpt *excerpt = version->score->excerpt;
    PlFidelity fidelity = pl_rendition_measure_fidelity(fitted->rendition);
    PlArrangement arrangement = {
        .tune = pl_tune_copy(fitted->rendition->tune),
        .choices = list_choices(version),
        .n_bars = excerpt->n_bars,
        .beats_a_minute = fidelity.beats_a_minute,
        .space = fitted->space,
        .notes = pl_account_for(fitted, &fidelity),
        .shortage = pl_account_for_shortage(fitted),
        .wants_expand =
            fitted->wanted_bytes > fitted->room && pl_game_suggest_tune_room(fitted->game) != NULL,
        .start_seconds = get_seconds(excerpt->midi, excerpt->start),
        .stretch = fidelity.stretch,
        .largest_shift = fidelity.largest_shift,
    };

    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++)
        arrangement.n_moved += version->pitching.moved[voice].count;
    return g_memdup2(&arrangement, sizeof arrangement);
}

static gboolean is_export(const PlExcerpt *excerpt)
{
    for (guint i = 0; i < excerpt->midi->parts->len; i++) {
        const char *name = g_array_index(excerpt->midi->parts, PlMidiPart, i).name;
        PlVoice voice = 0;

        while (name != NULL && voice < PL_N_VOICES &&
               g_ascii_strcasecmp(name, pl_voice_get_name(voice)) != 0)
            voice++;
        if (voice == PL_N_VOICES)
            return FALSE;
    }
    return excerpt->is_exact;
}

PlArrangement *pl_arrange_midi(const PlMidi *midi, const PlMusic *music, PlTuneId id,
                               const PlArrangerChoices *choices, GError **error)
{
    const PlKit *kit = pl_music_get_kit(music, id);
    PlArrangerChoices asked = choices != NULL ? *choices : pl_arranger_choices_default();
    PlFitted fitted;

    if (!check_choices(midi, &asked, error))
        return NULL;

    g_autoptr(PlExcerpt) excerpt = pl_excerpt_new(midi, kit, &asked, error);
    if (excerpt == NULL)
        return NULL;

    g_autofree PlKit *wide = is_export(excerpt) ? pl_kit_widen(kit) : NULL;
    g_autoptr(PlScore) score = pl_score_new(excerpt, wide != NULL ? wide : kit, &asked);
    if (!pl_fit_score(score, music, &fitted, error))
        return NULL;

    PlArrangement *arrangement = wrap_up(&fitted);
    pl_rendition_free(fitted.rendition);
    return arrangement;
}

void pl_arrangement_free(PlArrangement *arrangement)
{
    if (arrangement == NULL)
        return;
    pl_tune_free(arrangement->tune);
    g_strfreev(arrangement->notes);
    g_free(arrangement->shortage);
    g_free(arrangement);
}

char *pl_arranger_describe_part(const PlMidi *midi, guint part)
{
    return pl_describe_part(midi, part);
}
