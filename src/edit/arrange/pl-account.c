#include "edit/arrange/pl-account.h"

#include <glib/gi18n.h>
#include <math.h>

#include "game/io/pl-tune-room.h"
#include "level/model/pl-language.h"
#include "music/model/pl-beat.h"
#include "music/model/pl-notes.h"

/* In frames. A tune that ends so near to the file's end has its tempo. */
#define TEMPO_SLACK 1.5
/* In frames. Less is only rounding. */
#define LEAST_TOLD_SHIFT 1.0
#define TEMPO_DIGITS 0.01
#define MOST_NAMED_PARTS 6
#define MS_A_SECOND 1000

/* Times */

static void measure_voice(const PlRendition *rendition, const PlClock *file, PlVoice voice,
                          PlFidelity *fidelity)
{
    const PlVersion *version = rendition->version;
    const GArray *line = version->lines[voice];

    for (guint place = 0, start = 0, next = 0; place < rendition->tune->order->len; place++) {
        const PlPattern *pattern = pl_tune_get_played(rendition->tune, place);
        g_autoptr(GArray) notes =
            pl_pattern_list_notes(pattern, version->score->kit, voice, PL_SPEED_USUAL);

        for (guint i = 0; i < notes->len && next < line->len; i++) {
            double tick = pl_tones_get(line, next++)->tick;
            double shift = fabs(start + g_array_index(notes, PlNote, i).start -
                                pl_clock_get_frame(file, tick) * fidelity->stretch);

            if (shift > fidelity->largest_shift) {
                fidelity->largest_shift = shift;
                fidelity->shifted_tick = tick;
            }
        }
        start += pl_pattern_count_frames(pattern, PL_SPEED_USUAL);
    }
}

PlFidelity pl_rendition_measure_fidelity(const PlRendition *rendition)
{
    const PlVersion *version = rendition->version;
    const PlExcerpt *excerpt = version->score->excerpt;
    const PlKit *kit = version->score->kit;
    g_autoptr(PlClock) file =
        pl_clock_new(excerpt->midi, excerpt->start, version->end, excerpt->frame_rate, FALSE);
    const PlStrainUse *last =
        pl_folding_get_use(rendition->folding, rendition->folding->order->len - 1);
    double meant = last->start + pl_folding_get_strain(rendition->folding, last->strain)->frames;
    double played =
        pl_tune_find_start(rendition->tune, rendition->tune->order->len, PL_SPEED_USUAL);
    /* Only one period may be played, of all that the clocks have. */
    double whole = MAX(pl_clock_get_frame(file, version->end), 1);
    double wanted = meant * whole / MAX(pl_clock_get_frame(version->clock, version->end), 1);
    gboolean keeps_tempo = fabs(played - wanted) <= TEMPO_SLACK;
    PlFidelity fidelity = { 0 };

    fidelity.stretch = keeps_tempo ? 1 : played / wanted;
    fidelity.file_beats_a_minute = pl_kit_get_beats_a_minute(kit, pl_clock_get_pace(file, 0)->beat);
    fidelity.beats_a_minute =
        keeps_tempo && !version->is_evened
            ? fidelity.file_beats_a_minute
            : pl_kit_get_beats_a_minute(kit, pl_clock_get_pace(version->clock, 0)->beat * played /
                                                 meant);
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++)
        measure_voice(rendition, file, voice, &fidelity);
    fidelity.stretch *= excerpt->frame_rate / kit->frame_rate;
    return fidelity;
}

/* Sentences */

typedef struct {
    const PlFitted *fitted;
    const PlVersion *version;
    const PlScore *score;
    const PlExcerpt *excerpt;
    GPtrArray *sentences;
} Account;

char *pl_describe_part(const PlMidi *midi, guint index)
{
    const PlMidiPart *part = &g_array_index(midi->parts, PlMidiPart, index);
    g_autofree char *channel = g_strdup_printf(_("Channel %u"), part->channel + 1);
    const char *kind = part->is_drums ? pl_voice_get_label(PL_VOICE_DRUMS) : channel;

    return g_strdup_printf(ngettext("%u: %s (%u note)", "%u: %s (%u notes)", part->notes->len),
                           index + 1, part->name != NULL ? part->name : kind, part->notes->len);
}

/* @voice: what it is about; PL_N_VOICES for all */
G_GNUC_PRINTF(3, 4)
static void say(Account *account, PlVoice voice, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *sentence = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_ptr_array_add(account->sentences,
                    voice < PL_N_VOICES
                        ? g_strdup_printf("%s: %s", pl_voice_get_label(voice), sentence)
                        : g_strdup(sentence));
}

static char *name_bars(guint first, guint last)
{
    return first == last ? g_strdup_printf(_("bar %u"), first)
                         : g_strdup_printf(_("bars %u–%u"), first, last);
}

static guint find_bar(const Account *account, double tick)
{
    return pl_excerpt_find_bar(account->excerpt, tick + pl_excerpt_get_slack(account->excerpt));
}

static char *locate(const Account *account, const PlLoss *loss)
{
    return name_bars(find_bar(account, loss->first), find_bar(account, loss->last));
}

/* @format: has the count, and then the bars */
#define SAY_LOSS(account, voice, loss, format)                \
    G_STMT_START                                              \
    {                                                         \
        g_autofree char *bars = locate(account, loss);        \
                                                              \
        if ((loss)->count > 0)                                \
            say(account, voice, format, (loss)->count, bars); \
    }                                                         \
    G_STMT_END

/* Parts */

static guint count_kept(const Account *account, const GArray *tones)
{
    return pl_tones_find(tones, account->version->end);
}

static gboolean is_silenced(const Account *account, PlVoice voice)
{
    return (account->version->thrift & pl_thrift_for_voice(voice)) != 0;
}

static gboolean has_voice(const PlScore *score, const PlStave *stave)
{
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        if (score->voices[voice].part == (int)stave->index)
            return TRUE;
    }
    return pl_score_drums_have(score, stave);
}

static void count_untaken(const Account *account, const PlStave *stave, PlLoss *loss)
{
    for (guint i = 0, count = count_kept(account, stave->tones); i < count; i++) {
        if (pl_tones_get(stave->tones, i)->takers == 0)
            pl_loss_add(loss, pl_tones_get(stave->tones, i));
    }
}

/* A part that stands in for the melody's is heard, though it has no voice of its own. */
static gboolean is_left_out(const Account *account, const PlStave *stave)
{
    PlLoss untaken = { 0 };

    count_untaken(account, stave, &untaken);
    return untaken.count > 0;
}

static void tell_of_parts(Account *account)
{
    g_autoptr(GString) names = g_string_new(NULL);
    PlLoss untaken = { 0 };
    guint count = 0, n_bends = 0;

    for (guint i = 0; i < account->score->staves->len; i++) {
        const PlStave *stave = g_ptr_array_index(account->score->staves, i);

        if (has_voice(account->score, stave)) {
            count_untaken(account, stave, &untaken);
            n_bends += stave->part->is_drums ? 0 : stave->part->n_bends;
        } else if (is_left_out(account, stave) && count++ < MOST_NAMED_PARTS) {
            g_autofree char *name = pl_describe_part(account->excerpt->midi, i);

            g_string_append_printf(names, "%s%s", names->len > 0 ? "; " : "", name);
        }
    }
    g_string_append(names, count > MOST_NAMED_PARTS ? "; …" : "");
    if (count > 0)
        say(account, PL_N_VOICES,
            ngettext("%u part has no voice, and is left out: %s.",
                     "%u parts have no voice, and are left out: %s.", count),
            count, names->str);
    SAY_LOSS(
        account, PL_N_VOICES, &untaken,
        ngettext("%u note of a chord is left out, in %s, since a voice plays one note at a time.",
                 "%u notes of chords are left out, in %s, since a voice plays one note at a time.",
                 untaken.count));
    if (n_bends > 0)
        say(account, PL_N_VOICES,
            ngettext("%u pitch bend is left out, since the game cannot bend notes.",
                     "%u pitch bends are left out, since the game cannot bend notes.", n_bends),
            n_bends);
}

static void tell_of_stand_ins(Account *account)
{
    const GArray *melody = account->version->lines[PL_VOICE_MELODY];
    PlLoss borrowed = { 0 };

    for (guint i = 0; i < melody->len; i++) {
        if ((int)pl_tones_get(melody, i)->part != account->score->voices[PL_VOICE_MELODY].part)
            pl_loss_add(&borrowed, pl_tones_get(melody, i));
    }
    SAY_LOSS(account, PL_VOICE_MELODY, &borrowed,
             ngettext("%u note comes from another part while its own rests, in %s.",
                      "%u notes come from other parts while its own rests, in %s.",
                      borrowed.count));
}

static void tell_of_drums(Account *account)
{
    const PlScore *score = account->score;
    guint count = 0;

    if (score->lines[PL_VOICE_DRUMS]->len == 0 || is_silenced(account, PL_VOICE_DRUMS))
        return;
    if (account->version->drum_bar > 0) {
        say(account, PL_VOICE_DRUMS, _("For want of room, bar %u is played throughout."),
            account->version->drum_bar);
        return;
    }
    for (guint i = 0; i < score->staves->len; i++) {
        const PlStave *stave = g_ptr_array_index(score->staves, i);

        if (pl_score_drums_have(score, stave))
            count += count_kept(account, stave->tones);
    }
    count -= count_kept(account, score->lines[PL_VOICE_DRUMS]);
    if (count > 0)
        say(account, PL_VOICE_DRUMS,
            ngettext("%u stroke is left out, since it comes together with another.",
                     "%u strokes are left out, since they come together with others.", count),
            count);
}

/* Pitches */

static void tell_of_voice(Account *account, PlVoice voice)
{
    const PlPitching *pitching = &account->version->pitching;
    const PlVoiceChoice *asked = &account->score->asked.voices[voice];
    guint octaves = abs(pitching->octaves[voice]),
          count = count_kept(account, account->score->lines[voice]);

    if (!account->score->kit->voices[voice].plays && asked->part >= 0)
        say(account, voice, _("The game does not play this voice in this tune."));
    if (is_silenced(account, voice) && count > 0)
        say(account, voice,
            ngettext("For want of room, its %u note is left out.",
                     "For want of room, all its %u notes are left out.", count),
            count);
    if (asked->octaves == PL_AUTOMATIC && pitching->octaves[voice] > 0)
        say(account, voice,
            ngettext("It is played %u octave higher, where the game has its notes.",
                     "It is played %u octaves higher, where the game has its notes.", octaves),
            octaves);
    if (asked->octaves == PL_AUTOMATIC && pitching->octaves[voice] < 0)
        say(account, voice,
            ngettext("It is played %u octave lower, where the game has its notes.",
                     "It is played %u octaves lower, where the game has its notes.", octaves),
            octaves);
    SAY_LOSS(account, voice, &pitching->moved[voice],
             ngettext("%u note is moved to another octave, in %s.",
                      "%u notes are moved to another octave, in %s.",
                      pitching->moved[voice].count));
    SAY_LOSS(account, voice, &pitching->lost[voice],
             ngettext("%u note is left out, in %s, since this voice has it in no octave.",
                      "%u notes are left out, in %s, since this voice has them in no octave.",
                      pitching->lost[voice].count));
}

static void tell_of_pitches(Account *account)
{
    const PlPitching *pitching = &account->version->pitching;
    int semitones =
        account->score->asked.transposition == PL_AUTOMATIC ? pitching->transposition : 0;

    if (semitones != 0)
        say(account, PL_N_VOICES,
            ngettext(
                "The tune is transposed by %+d semitone, so that the game has more of its notes.",
                "The tune is transposed by %+d semitones, so that the game has more of its notes.",
                abs(semitones)),
            semitones);
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++)
        tell_of_voice(account, voice);
    SAY_LOSS(account, PL_VOICE_HARMONY, &pitching->swapped,
             ngettext("%u note changes places with the melody’s to keep its pitch, in %s.",
                      "%u notes change places with the melody’s to keep their pitch, in %s.",
                      pitching->swapped.count));
    SAY_LOSS(account, PL_VOICE_HARMONY, &account->version->thinned,
             ngettext("For want of room, %u note is left out, in %s.",
                      "For want of room, %u notes are left out, in %s.",
                      account->version->thinned.count));
}

/* Times */

static gboolean was_quantised(const Account *account)
{
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        const GArray *line = account->version->lines[voice];

        for (guint i = 0; i < line->len; i++) {
            const PlStave *stave =
                g_ptr_array_index(account->score->staves, pl_tones_get(line, i)->part);

            if (stave->is_quantised)
                return TRUE;
        }
    }
    return FALSE;
}

static void tell_of_times(Account *account, const PlFidelity *fidelity)
{
    const PlVersion *version = account->version;
    double ms_a_frame = MS_A_SECOND / account->score->kit->frame_rate;

    if (was_quantised(account))
        say(account, PL_N_VOICES, _("Notes that were played freely are put on a grid."));
    if (version->is_evened)
        say(account, PL_N_VOICES, _("For want of room, changes of tempo are evened out."));
    if (fabs(fidelity->beats_a_minute - fidelity->file_beats_a_minute) > TEMPO_DIGITS)
        say(account, PL_N_VOICES, _("It starts at %.2f beats a minute, instead of %.2f."),
            fidelity->beats_a_minute, fidelity->file_beats_a_minute);
    if (fidelity->largest_shift > LEAST_TOLD_SHIFT)
        say(account, PL_N_VOICES, _("Notes start up to %.0f ms early or late, the most in bar %u."),
            ceil(fidelity->largest_shift * ms_a_frame), find_bar(account, fidelity->shifted_tick));
    SAY_LOSS(account, PL_N_VOICES, &version->too_quick,
             ngettext("%u note is left out, in %s, since it follows another too quickly.",
                      "%u notes are left out, in %s, since they follow others too quickly.",
                      version->too_quick.count));
    SAY_LOSS(
        account, PL_N_VOICES, &version->unrested,
        ngettext("For want of room, %u note dies away instead of stopping at its rest, in %s.",
                 "For want of room, %u notes die away instead of stopping at their rests, in %s.",
                 version->unrested.count));
    if (pl_rendition_drifts(account->fitted->rendition))
        say(account, PL_N_VOICES, _("Once time runs low, notes are up to %.0f ms out of step."),
            ceil(account->fitted->rendition->hurried_drift * ms_a_frame));
}

/* Bars and room */

static void tell_of_bars(Account *account)
{
    const PlExcerpt *excerpt = account->excerpt;
    const PlVersion *version = account->version;
    const PlKit *kit = account->score->kit;
    guint n_missing = excerpt->midi->n_missing_tracks;

    if (n_missing > 0)
        say(account, PL_N_VOICES,
            ngettext("The file lacks %u track that it says it has. It may have been cut short.",
                     "The file lacks %u tracks that it says it has. It may have been cut short.",
                     n_missing),
            n_missing);
    if (version->last_bar < excerpt->wanted_last_bar) {
        g_autofree char *bars = name_bars(version->last_bar + 1, excerpt->wanted_last_bar);

        say(account, PL_N_VOICES, _("For want of room, the tune ends early, without %s."), bars);
    } else if (excerpt->has_tail) {
        g_autofree char *bars = name_bars(find_bar(account, excerpt->end), excerpt->n_bars);

        say(account, PL_N_VOICES, _("The file’s loop ends before %s, so the tune does too."), bars);
    }
    if (kit->loops && excerpt->has_loop_marks && excerpt->loop > excerpt->start &&
        version->loop == 0)
        say(account, PL_N_VOICES,
            _("This tune goes back to its start, and not to bar %u as the file does."),
            find_bar(account, excerpt->loop));
}

/* Returns: (transfer full) (nullable): what the whole of it needs, if that is more than there is */
static char *describe_need(const PlFitted *fitted)
{
    const PlScore *score = fitted->rendition->version->score;
    const PlExcerpt *excerpt = score->excerpt;
    double wanted = fitted->wanted_bytes * (excerpt->wanted_last_bar - excerpt->first_bar + 1.0) /
                    (excerpt->last_bar - excerpt->first_bar + 1);

    if (wanted <= fitted->room)
        return NULL;
    if (pl_tune_id_is_extra(score->kit->id))
        return g_strdup_printf(
            _("All of it would take about %.0f bytes, and this tune can never have more than %d."),
            wanted, (int)fitted->room);
    if (score->kit->has_order || wanted <= PL_MAX_PATTERN_BYTES)
        return g_strdup_printf(_("All of it would take about %.0f bytes, and there is room for %u. "
                                 "Shorten or clear other tunes to get more."),
                               wanted, fitted->room);
    if (fitted->room < PL_MAX_PATTERN_BYTES)
        return g_strdup_printf(_("All of it would take about %.0f bytes, and there is room for %u. "
                                 "Shorten or clear other tunes to get up to %d."),
                               wanted, fitted->room, PL_MAX_PATTERN_BYTES);
    return g_strdup_printf(
        _("All of it would take about %.0f bytes, and this tune can never have more than %d."),
        wanted, PL_MAX_PATTERN_BYTES);
}

/* Takes @text, which may be %NULL. */
static char *suggest_room(const PlFitted *fitted, char *text)
{
    if (text == NULL || pl_game_suggest_tune_room(fitted->game) == NULL)
        return text;

    GString *longer = g_string_new(text);
    pl_phrase_add_sentence(longer, pl_game_suggest_tune_room(fitted->game));
    g_free(text);
    return g_string_free(longer, FALSE);
}

static char *describe_shortage(const PlFitted *fitted)
{
    guint lack = fitted->space.used - MIN(fitted->space.used, fitted->space.size);

    if (lack == 0)
        return NULL;
    if (pl_tune_id_is_extra(fitted->rendition->version->score->kit->id))
        return g_strdup_printf(_("An extra tune can take %u bytes, and this takes %u."),
                               fitted->space.size, fitted->space.used);
    if (fitted->rendition->version->score->asked.last_bar == PL_AUTOMATIC) {
        g_autofree char *need = describe_need(fitted);

        return g_strjoin(" ", _("Not even one bar fits."),
                         need != NULL ? need : _("Shorten or clear other tunes to get room."),
                         NULL);
    }
    return g_strdup_printf(
        ngettext("The tune takes %u byte more than there is room for. Choose fewer bars or "
                 "voices, or shorten or clear another tune.",
                 "The tune takes %u bytes more than there is room for. Choose fewer bars or "
                 "voices, or shorten or clear another tune.",
                 lack),
        lack);
}

char *pl_account_for_shortage(const PlFitted *fitted)
{
    return suggest_room(fitted, describe_shortage(fitted));
}

static void tell_of_room(Account *account)
{
    char *sentence = pl_account_for_shortage(account->fitted);

    if (sentence == NULL && (account->version->last_bar < account->excerpt->wanted_last_bar ||
                             account->version->thrift >= PL_THRIFT_SIMPLE_DRUMS))
        sentence = suggest_room(account->fitted, describe_need(account->fitted));
    if (sentence != NULL)
        g_ptr_array_add(account->sentences, sentence);
}

GStrv pl_account_for(const PlFitted *fitted, const PlFidelity *fidelity)
{
    const PlVersion *version = fitted->rendition->version;
    Account account = { fitted, version, version->score, version->score->excerpt,
                        g_ptr_array_new() };

    tell_of_bars(&account);
    tell_of_room(&account);
    tell_of_parts(&account);
    tell_of_stand_ins(&account);
    tell_of_pitches(&account);
    tell_of_drums(&account);
    tell_of_times(&account, fidelity);
    g_ptr_array_add(account.sentences, NULL);
    return (GStrv)g_ptr_array_free(account.sentences, FALSE);
}
