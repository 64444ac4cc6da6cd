/* MIDI: a file is refused with a message, or what is read keeps the promises of pl-midi.h. */
#include "fuzz/fuzz-target.h"
#include "music/midi/pl-midi.h"

static void check_texts(const GArray *texts)
{
    for (guint i = 0; i < texts->len; i++)
        g_assert_true(g_utf8_validate(g_array_index(texts, PlMidiText, i).text, -1, NULL));
}

static void check_part(const PlMidi *midi, const PlMidiPart *part)
{
    g_assert_true(part->name == NULL || g_utf8_validate(part->name, -1, NULL));
    g_assert_cmpuint(part->notes->len, >, 0);
    check_texts(part->texts);
    for (guint i = 0; i < part->notes->len; i++) {
        const PlMidiNote *note = &g_array_index(part->notes, PlMidiNote, i);

        g_assert_true(note->start <= note->end && note->end <= midi->end);
        g_assert_true(note->pitch < PL_N_PITCHES && note->velocity > 0);
        g_assert_true(i == 0 || note[-1].start < note->start ||
                      (note[-1].start == note->start && note[-1].pitch >= note->pitch));
    }
}

static void check_time(const PlMidi *midi)
{
    g_assert_cmpuint(midi->ticks_per_beat, >, 0);
    for (guint i = 0; i < midi->tempos->len; i++) {
        const PlMidiTempo *tempo = &g_array_index(midi->tempos, PlMidiTempo, i);

        g_assert_true(i == 0 ? tempo->time == 0 : tempo[-1].time < tempo->time);
        g_assert_cmpfloat(tempo->beat_seconds, >, 0);
        g_assert_cmpfloat(pl_midi_get_seconds(midi, tempo->time), ==, tempo->seconds);
    }
    for (guint i = 0; i < midi->metres->len; i++) {
        const PlMidiMetre *metre = &g_array_index(midi->metres, PlMidiMetre, i);

        g_assert_true(i == 0 ? metre->time == 0 : metre[-1].time < metre->time);
        g_assert_true(metre->beats > 0 && metre->unit > 0);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GBytes) file = g_bytes_new_static(data, size);
    g_autoptr(GError) error = NULL;
    g_autoptr(PlMidi) midi = pl_midi_read(file, &error);

    if (midi == NULL) {
        g_assert_error(error, PL_MUSIC_ERROR, PL_MUSIC_ERROR_INVALID);
        return 0;
    }
    g_assert_true(pl_midi_is_file(file));
    for (guint i = 0; i < midi->parts->len; i++)
        check_part(midi, &g_array_index(midi->parts, PlMidiPart, i));
    check_texts(midi->markers);
    check_time(midi);
    return 0;
}
