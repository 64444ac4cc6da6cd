#include "music/midi/pl-midi-export.h"

#include "music/midi/pl-midi.h"
#include "music/midi/pl-smf-writer.h"
#include "music/model/pl-beat.h"
#include "music/model/pl-notes.h"

#include <math.h>

#define VELOCITY 100
/* Lets a sequencer's grid have demisemiquavers and their triplets. */
#define GRID_TICKS 24
#define FEWEST_TICKS_PER_BEAT 96
#define QUARTER 4
#define SHORTEST_UNIT 16
#define MOST_BEATS_IN_A_BAR 15
/* A tempo is whole microseconds. When their error has come to this many, the next makes it good. */
#define MOST_DRIFT 1000

enum {
    SYNTH_BASS = 38,
    SQUARE_LEAD = 80,
    SAWTOOTH_LEAD = 81,
    STANDARD_KIT = 0
};

static const struct {
    guint8 channel, program;
} instruments[PL_N_VOICES] = {
    [PL_VOICE_MELODY] = { 0, SQUARE_LEAD },
    [PL_VOICE_HARMONY] = { 1, SQUARE_LEAD },
    [PL_VOICE_BASS] = { 2, SYNTH_BASS },
    [PL_VOICE_DRUMS] = { PL_MIDI_DRUM_CHANNEL, STANDARD_KIT },
    [PL_VOICE_WAVE] = { 3, SAWTOOTH_LEAD },
};

/* One of the order. */
typedef struct {
    const PlPattern *pattern;
    guint frames, beat;
    guint64 start, ticks_per_frame;
} Place;

typedef struct {
    const PlTune *tune;
    const PlKit *kit;
    Place *places;
    guint n_places;
    guint64 end;
    PlSmfWriter *writer;
} Export;

static guint64 get_time(const Place *place, guint frame)
{
    return place->start + frame * place->ticks_per_frame;
}

static guint find_common_multiple(guint a, guint b)
{
    guint multiple = a;

    while (multiple % b != 0)
        multiple += a;
    return multiple;
}

/* Returns: the ticks of a beat. A pattern whose own beat would need too many has the tune's. */
static guint lay_out(Export *export)
{
    guint usual = pl_tune_guess_beat(export->tune), ticks = find_common_multiple(usual, GRID_TICKS);

    for (guint i = 0; i < export->n_places; i++) {
        const PlPattern *pattern = pl_tune_get_played(export->tune, i);
        guint beat = pl_pattern_guess_beat(pattern), needed = find_common_multiple(ticks, beat);
        gboolean fits = needed <= PL_SMF_MAX_TICKS_PER_BEAT;

        export->places[i] = (Place){ pattern, pl_pattern_count_frames(pattern, PL_SPEED_USUAL),
                                     fits ? beat : usual };
        ticks = fits ? needed : ticks;
    }
    while (ticks < FEWEST_TICKS_PER_BEAT)
        ticks *= 2;
    for (Place *place = export->places; place < export->places + export->n_places; place++) {
        place->start = export->end;
        place->ticks_per_frame = ticks / place->beat;
        export->end = get_time(place, place->frames);
    }
    return ticks;
}

static void write_tempos(const Export *export)
{
    double drift = 0;
    guint32 before = 0;

    for (const Place *place = export->places; place < export->places + export->n_places; place++) {
        double exact = place->beat * (double)G_USEC_PER_SEC / export->kit->frame_rate;
        guint32 tempo = (guint32)lround(exact);

        if (fabs(drift) > MOST_DRIFT)
            tempo = (guint32)(drift > 0 ? floor(exact) : ceil(exact));
        if (tempo != before)
            pl_smf_writer_add_tempo(export->writer, place->start, tempo);
        before = tempo;
        drift += (tempo - exact) * place->frames / place->beat;
    }
}

/* Returns: if possible, a metre in which the pattern is whole bars */
static PlMidiMetre choose_metre(const Place *place)
{
    for (guint unit = QUARTER; unit <= SHORTEST_UNIT; unit *= 2) {
        guint count = place->frames * unit / QUARTER / place->beat;

        if (count == 0 || count * place->beat * QUARTER != place->frames * unit)
            continue;
        if (count % 4 == 0)
            return (PlMidiMetre){ place->start, 4, unit };
        for (guint beats = 3; beats <= MOST_BEATS_IN_A_BAR; beats++) {
            if (count % beats == 0)
                return (PlMidiMetre){ place->start, beats, unit };
        }
        if (count < 3)
            return (PlMidiMetre){ place->start, count, unit };
    }
    return (PlMidiMetre){ place->start, 4, QUARTER };
}

static void write_metres(const Export *export)
{
    PlMidiMetre before = { 0 };

    for (guint i = 0; i < export->n_places; i++) {
        PlMidiMetre metre = choose_metre(&export->places[i]);

        if (metre.beats != before.beats || metre.unit != before.unit)
            pl_smf_writer_add_metre(export->writer, metre.time, metre.beats, metre.unit);
        before = metre;
    }
}

static void write_markers(const Export *export)
{
    for (guint i = 0; i < export->n_places; i++) {
        g_autofree char *name = pl_pattern_name(export->tune->order->data[i]);
        g_autofree char *text = g_strconcat(PL_MIDI_PATTERN_MARKER, name, NULL);
        guint64 time = export->places[i].start;

        if (export->kit->loops && i == export->tune->loop)
            pl_smf_writer_add_text(export->writer, time, PL_SMF_MARKER, PL_MIDI_LOOP_START_MARKER);
        pl_smf_writer_add_text(export->writer, time, PL_SMF_MARKER, text);
    }
    if (export->kit->loops)
        pl_smf_writer_add_text(export->writer, export->end, PL_SMF_MARKER, PL_MIDI_LOOP_END_MARKER);
}

static void write_texts(const Export *export, const Place *place, PlVoice voice)
{
    const GArray *steps = place->pattern->voices[voice];

    if (voice == PL_VOICE_WAVE) {
        g_autofree char *text = g_strdup_printf(PL_MIDI_TIMBRE_TEXT "%u", place->pattern->timbre);

        pl_smf_writer_add_text(export->writer, place->start, PL_SMF_TEXT, text);
    }
    for (guint i = 0, frame = 0; steps != NULL && i < steps->len && frame < place->frames; i++) {
        const PlStep *step = pl_steps_get(steps, i);

        if (step->marks & PL_MARK_SWEEPS)
            pl_smf_writer_add_text(export->writer, get_time(place, frame), PL_SMF_TEXT,
                                   PL_MIDI_SWEEP_TEXT);
        frame += step->length.frames[PL_SPEED_USUAL];
    }
}

static GArray *list_notes(const Export *export, const PlPattern *pattern, PlVoice voice)
{
    return pl_pattern_list_notes(pattern, export->kit, voice, PL_SPEED_USUAL);
}

static gboolean has_notes(const Export *export, PlVoice voice)
{
    for (guint i = 0; i < export->n_places; i++) {
        g_autoptr(GArray) notes = list_notes(export, export->places[i].pattern, voice);

        if (notes->len > 0)
            return TRUE;
    }
    return FALSE;
}

static void write_voice(const Export *export, PlVoice voice)
{
    g_autofree char *name = g_strdup(pl_voice_get_name(voice));
    guint channel = instruments[voice].channel;

    name[0] = g_ascii_toupper(name[0]);
    pl_smf_writer_add_text(export->writer, 0, PL_SMF_TRACK_NAME, name);
    pl_smf_writer_add_message(export->writer, 0, PL_SMF_PROGRAM, channel,
                              instruments[voice].program, 0);
    for (const Place *place = export->places; place < export->places + export->n_places; place++) {
        g_autoptr(GArray) notes = list_notes(export, place->pattern, voice);

        write_texts(export, place, voice);
        for (guint i = 0; i < notes->len; i++) {
            const PlNote *note = &g_array_index(notes, PlNote, i);

            pl_smf_writer_add_note(export->writer, get_time(place, note->start),
                                   get_time(place, note->start + note->frames), channel,
                                   note->pitch, VELOCITY);
        }
    }
    pl_smf_writer_end_track(export->writer, export->end);
}

GBytes *pl_tune_export_midi(const PlTune *tune, const PlKit *kit)
{
    g_autofree Place *places = g_new0(Place, tune->order->len);
    Export export = { tune, kit, places, tune->order->len };

    export.writer = pl_smf_writer_new(lay_out(&export));
    pl_smf_writer_add_text(export.writer, 0, PL_SMF_TRACK_NAME, pl_tune_id_get_name(kit->id));
    write_metres(&export);
    write_tempos(&export);
    write_markers(&export);
    pl_smf_writer_end_track(export.writer, export.end);
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        if (has_notes(&export, voice))
            write_voice(&export, voice);
    }
    return pl_smf_writer_finish(export.writer);
}
