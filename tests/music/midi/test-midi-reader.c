/* MIDI files as programs save them, and as accidents leave them. */
#include "music/midi/pl-smf-writer.h"
#include "support/test-midi.h"
#include "support/test-support.h"

#define MTHD "4D546864 "
#define MTRK "4D54726B "
#define HEADER(n_tracks) MTHD "00000006 0001 000" #n_tracks " 0060 "
#define END "00 FF2F00 "
/* Eight bytes each. */
#define NOTE_C "00 903C40 60 803C00 "
#define NOTE_E "00 914040 60 814000 "
#define TRACK_C MTRK "0000000C " NOTE_C END
#define TRACK_E MTRK "0000000C " NOTE_E END
#define BOTH "0.0: 60@0-96 | 1.1: 64@0-96"

static const PlMidiPart *get_part(const PlMidi *midi, guint index)
{
    g_assert_cmpuint(index, <, midi->parts->len);
    return &g_array_index(midi->parts, PlMidiPart, index);
}

/* Returns: (transfer full): "TRACK.CHANNEL: PITCH@START-END …" for each part */
static char *describe(const PlMidi *midi)
{
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < midi->parts->len; i++) {
        const PlMidiPart *part = get_part(midi, i);

        g_string_append_printf(text, "%s%u.%u%s:", i > 0 ? " | " : "", part->track, part->channel,
                               part->is_drums ? " drums" : "");
        for (guint j = 0; j < part->notes->len; j++) {
            const PlMidiNote *note = &g_array_index(part->notes, PlMidiNote, j);

            g_string_append_printf(text, " %u@%u-%u", note->pitch, (guint)note->start,
                                   (guint)note->end);
        }
    }
    return g_string_free(text, FALSE);
}

static PlMidi *read_hex(const char *hex)
{
    g_autoptr(GBytes) file = test_bytes_from_hex(hex);

    g_assert_true(pl_midi_is_file(file));
    return test_midi_read(file);
}

/* @tracks: their events in hex, with a bar between one and the next */
static PlMidi *read_tracks(const char *division, const char *tracks)
{
    g_auto(GStrv) list = g_strsplit(tracks, "|", -1);
    g_autoptr(GString) hex = g_string_new(NULL);

    g_string_printf(hex, MTHD "00000006 %04X %04X %s", list[1] != NULL, g_strv_length(list),
                    division);
    for (GStrv track = list; *track != NULL; track++) {
        g_autoptr(GBytes) events = test_bytes_from_hex(*track);

        g_string_append_printf(hex, MTRK "%08X %s" END, (guint)g_bytes_get_size(events) + 4,
                               *track);
    }
    return read_hex(hex->str);
}

static void expect_notes(PlMidi *midi, const char *expected)
{
    g_autofree char *text = describe(midi);

    g_assert_cmpstr(text, ==, expected);
    pl_midi_free(midi);
}

static void expect_events(const char *tracks, const char *expected)
{
    expect_notes(read_tracks("0060", tracks), expected);
}

static void expect_refusal(GBytes *file, const char *words)
{
    g_autoptr(GError) error = NULL;

    g_assert_null(pl_midi_read(file, &error));
    g_assert_error(error, PL_MUSIC_ERROR, PL_MUSIC_ERROR_INVALID);
    if (strstr(error->message, words) == NULL)
        g_test_fail_printf("“%s” does not say “%s”", error->message, words);
    g_bytes_unref(file);
}

static void test_running_status(void)
{
    expect_events("00 903C40 60 3C00 00 3E40 8100 3E00", "0.0: 60@0-96 62@96-224");
    expect_events("00 903C40 00 FF010141 60 3C00 00 F0027EF7 00 3E40 00 F70100 60 3E00",
                  "0.0: 60@0-96 62@96-192");
    expect_events("00 C005 00 06 00 D040 00 41 00 A03C10" NOTE_C, "0.0: 60@0-96");
}

static void test_channels_are_parts(void)
{
    expect_events("00 914040 00 903C40 00 4340 00 992440 60 803C00 00 4300 00 814000 00 892400",
                  "0.0: 67@0-96 60@0-96 | 0.1: 64@0-96 | 0.9 drums: 36@0-96");
}

static void test_overlaps(void)
{
    expect_events("00 903C40 10 3C40 02 3C00 0E 3C40 02 3C00 0E 3C00",
                  "0.0: 60@0-18 60@16-34 60@32-48");
    /* The strike of one note comes before the release of the last. */
    expect_events("00 903C40 10 3C40 00 3C00 10 3C00", "0.0: 60@0-16 60@16-32");
}

static void test_missing_releases(void)
{
    expect_events("00 903C40 10 3C40 08 3C00 20 3C40 08 3C00", "0.0: 60@0-16 60@16-24 60@56-64");
    expect_events("00 803C00 00 903C40 10 3C40 08 3C00", "0.0: 60@0-16 60@16-24");
    expect_events("00 903C40 30 FF0100", "0.0: 60@0-48");
    expect_events("00 903C40 00 4040 00 913C40 10 B07B00 10 B17800 10 FF0100",
                  "0.0: 64@0-16 60@0-16 | 0.1: 60@0-32");
}

/* As MuseScore has it when the lower staff strikes a key that the upper holds. */
static void test_release_in_another_track(void)
{
    expect_events("00 903C40 10 3C00 20 3C00 | 10 903C40 40 3C40 10 3C00 00 3E40 10 3E00",
                  "0.0: 60@0-16 | 1.0: 60@16-48 60@80-96 62@96-112");
    expect_events("00 FF210101 30 903C00 | 10 903C40 40 3C00", "1.0: 60@16-80");
    expect_events(NOTE_C "| 00 803C00 00 903C40 10 3C00", "0.0: 60@0-96 | 1.0: 60@0-16");
}

static void test_tempos_and_metres(void)
{
    g_autoptr(PlMidi) midi =
        test_midi_new("tempo=100 tempo=60 r:4 metre=6/8 tempo=60 r:4 tempo=240 marker=Two\n"
                      "C4:2 marker=One tempo=60 C4:4 tempo=120 metre=6/8 C4:4");
    const PlMidiMetre *metre = &g_array_index(midi->metres, PlMidiMetre, 1);

    g_assert_cmpuint(midi->tempos->len, ==, 3);
    g_assert_cmpfloat(pl_midi_get_seconds(midi, 1 * TEST_MIDI_BEAT), ==, 1);
    g_assert_cmpfloat(pl_midi_get_seconds(midi, 7 * TEST_MIDI_BEAT), ==, 6.5);
    g_assert_cmpfloat(pl_midi_get_seconds(midi, midi->end), ==, 7.5);
    g_assert_cmpuint(midi->metres->len, ==, 2);
    g_assert_true(metre->time == 4 * TEST_MIDI_BEAT && metre->beats == 6 && metre->unit == 8);
    g_assert_cmpstr(g_array_index(midi->markers, PlMidiText, 0).text, ==, "One");
    g_assert_cmpstr(g_array_index(midi->markers, PlMidiText, 1).text, ==, "Two");
}

static void test_senseless_tempos_and_metres(void)
{
    g_autoptr(PlMidi) midi = read_tracks(
        "0060", "00 FF5103000000 00 FF510107 00 FF580400021808 00 FF580403FF1808" NOTE_C);

    g_assert_cmpfloat(pl_midi_get_seconds(midi, 96), ==, 0.5);
    g_assert_cmpuint(g_array_index(midi->metres, PlMidiMetre, 0).beats, ==, 4);
}

static void test_smpte(void)
{
    g_autoptr(PlMidi) film = read_tracks("E728", "00 FF51030F4240 10 FF510307A120" NOTE_C);
    g_autoptr(PlMidi) video = read_tracks("E364", NOTE_C);

    g_assert_cmpuint(film->ticks_per_beat, ==, 1000);
    g_assert_cmpfloat_with_epsilon(pl_midi_get_seconds(film, 2500), 2.5, 1e-9);
    g_assert_cmpfloat_with_epsilon(pl_midi_get_seconds(video, 3000), 1.001, 1e-9);
}

static void test_drum_parts(void)
{
    /* GS: the second channel becomes drums, and the tenth does not stay so. */
    expect_events("00 F00A4110421240121502 17F7 00 F00A4110421240101500 1BF7 |" NOTE_E
                  "| 00 992440",
                  "1.1 drums: 64@0-96 | 2.9: 36@0-0");
    /* XG: by the part's mode, and by the bank, which in GS has melodies. */
    expect_events("00 F008 43104C08010701F7" NOTE_E, "0.1 drums: 64@0-96");
    expect_events("00 F008 43104C00007E00F7 | 00 B1007F" NOTE_E, "1.1 drums: 64@0-96");
    expect_events("00 B1007F" NOTE_E, "0.1: 64@0-96");
    expect_events("00 B10078" NOTE_E, "0.1 drums: 64@0-96");
}

static void test_programs(void)
{
    g_autoptr(PlMidi) midi = read_tracks(
        "0060", NOTE_C "00 C007 00 E00040 00 E00050 | 00 C049 | 00 C038 00 FF210101" NOTE_C);

    g_assert_cmpuint(get_part(midi, 0)->program, ==, 73);
    g_assert_cmpuint(get_part(midi, 0)->n_bends, ==, 1);
    g_assert_cmpuint(get_part(midi, 1)->program, ==, 56);
}

static void expect_name(const char *events, guint part, const char *name)
{
    g_autoptr(PlMidi) midi = read_tracks("0060", events);

    g_assert_cmpstr(get_part(midi, part)->name, ==, name);
}

static void test_names(void)
{
    expect_name("00 FF0306 466CC3BB7465" NOTE_C, 0, "Flûte");
    expect_name("00 FF0305 466CFB7465" NOTE_C, 0, "Flûte");
    expect_name("00 FF0306 8378815B8358" NOTE_C, 0, "ベース");
    expect_name("00 FF0302 41 8D" NOTE_C, 0, "A\uFFFD");
    expect_name("00 FF0307 20410A42200043" NOTE_C, 0, "A B");
    expect_name("00 FF0301 3A 00 FF0401 41" NOTE_C, 0, "A");
    expect_name("00 FF0300" NOTE_C, 0, NULL);
    /* In format 0, the track is named after the piece. */
    expect_name("00 FF0301 41 00 FF200101 00 FF0401 42" NOTE_C NOTE_E, 0, NULL);
    expect_name("00 FF0301 41 00 FF200101 00 FF0401 42" NOTE_C NOTE_E, 1, "B");
}

static void test_famistudio(void)
{
    const char *tracks = "name=Noise 13 19 26 42\nname=DPCM 50 48\nchannel=10 name=VRC6Saw 50";
    g_autofree char *theirs = g_strconcat("name=Control_Track\n", tracks, NULL);
    g_autofree char *other = g_strconcat("name=Tempo\n", tracks, NULL);
    g_autoptr(PlMidi) midi = test_midi_new(other);

    expect_notes(test_midi_new(theirs), "1.1 drums: 36@0-480 38@480-960 42@960-1440 42@1440-1920 | "
                                        "2.2 drums: 38@0-480 36@480-960 | 3.9: 50@0-480");
    g_assert_false(get_part(midi, 0)->is_drums);
    /* It ends a track's last note on the wrong channel when one before is empty. */
    expect_events("00 903C7F 60 823C7F", "0.0: 60@0-96");
}

static void test_containers(void)
{
    static const char *const files[] = {
        HEADER(2) TRACK_C TRACK_E,
        HEADER(1) TRACK_C TRACK_E,
        MTHD "00000008 0001 0002 0060 0000" TRACK_C TRACK_E,
        HEADER(2) "58464948 00000004" MTRK TRACK_C "58464B4D 00000001 00" TRACK_E,
        HEADER(2) TRACK_C TRACK_E "1A1A1A1A 1A1A1A1A 1A1A",
        HEADER(2) TRACK_C "0000" TRACK_E,
        /* Lengths that are too small, too great, never filled in, and that hide a track */
        HEADER(2) MTRK "00000004" NOTE_C END MTRK "0000000B" NOTE_E END,
        HEADER(2) MTRK "0000000F" NOTE_C END MTRK "FFFFFFFF" NOTE_E END,
        HEADER(2) MTRK "00000000" NOTE_C END MTRK "00000000" NOTE_E END,
        HEADER(2) MTRK "00000020" NOTE_C END TRACK_E,
        /* No end of track, and half of one */
        HEADER(2) MTRK "00000008" NOTE_C MTRK "00000008" NOTE_E,
        HEADER(2) TRACK_C MTRK "0000000C" NOTE_E "00 FF2F",
        "52494646 00000000 524D4944 44495350 01000000 4100 64617461 36000000" HEADER(2)
            TRACK_C TRACK_E "4C495354 14000000" TRACK_C,
    };
    g_autofree char *padding = g_strnfill(2 * 128, '0');
    g_autofree char *from_a_mac = g_strconcat(padding, files[0], NULL);

    for (guint i = 0; i < G_N_ELEMENTS(files); i++)
        expect_notes(read_hex(files[i]), BOTH);
    expect_notes(read_hex(from_a_mac), BOTH);
    expect_notes(read_hex(MTHD "00000006 0002 0001 0060" TRACK_C), "0.0: 60@0-96");
}

static void test_refusals(void)
{
    static const char *const files[][2] = {
        { "", "not a MIDI file" },
        { "52494646 04000000 57415645", "not a MIDI file" },
        { MTHD "00000006 00", "cut short" },
        { HEADER(1) MTRK "0000000C 00 903C40", "cut short" },
        { MTHD "00000006 0002 0002 0060" TRACK_C TRACK_E, "format 2" },
        { MTHD "00000006 0003 0001 0060" TRACK_C, "header" },
        { MTHD "00000006 0001 0001 0000" TRACK_C, "header" },
        { MTHD "00000006 0001 0001 E700" TRACK_C, "header" },
        { HEADER(2) TRACK_C MTRK "00000007 00 3C40" END, "Track 2" },
        { HEADER(1) MTRK "00000008 00 90BC40" END, "Track 1" },
        { HEADER(1) MTRK "0000000C 8080808000 903C40" END, "Track 1" },
        { HEADER(1) MTRK "00000008 00 FF017F" END, "Track 1" },
        { HEADER(2) TRACK_C "4D54726C 0000000C" NOTE_E END, "tracks are missing" },
    };

    for (guint i = 0; i < G_N_ELEMENTS(files); i++)
        expect_refusal(test_bytes_from_hex(files[i][0]), files[i][1]);
}

static void test_no_cut_is_silent(void)
{
    g_autoptr(GBytes) whole = test_midi_file("name=A C4 D4 E4\ntempo=90 G3:2 A3\nC3:4");
    g_autoptr(PlMidi) all = test_midi_read(whole);
    g_autofree char *expected = describe(all);

    for (gsize size = 0; size < g_bytes_get_size(whole); size++) {
        g_autoptr(GBytes) file = g_bytes_new(g_bytes_get_data(whole, NULL), size);
        g_autoptr(PlMidi) midi = pl_midi_read(file, NULL);
        g_autofree char *text = midi != NULL ? describe(midi) : NULL;

        if (midi != NULL && midi->n_missing_tracks == 0)
            g_assert_cmpstr(text, ==, expected);
    }
}

/* It is all strikes of one key, and then its releases. */
static GBytes *new_large_file(gsize size)
{
    g_autoptr(GBytes) start = test_bytes_from_hex(HEADER(1) MTRK "00000000 00 903C40");
    GByteArray *file = g_bytes_unref_to_array(g_steal_pointer(&start));

    while (file->len + 7 <= size)
        g_byte_array_append(file, (const guint8[]){ 1, 0x3C, file->len < size / 2 }, 3);
    g_byte_array_append(file, (const guint8[]){ 0, 0xFF, 0x2F, 0 }, 4);
    while (file->len < size)
        g_byte_array_append(file, &(guint8){ 0 }, 1);
    return g_byte_array_free_to_bytes(file);
}

static void test_limits(void)
{
    g_autoptr(GBytes) largest = new_large_file(PL_MIDI_MAX_SIZE);
    g_autoptr(PlMidi) midi = test_midi_read(largest);
    PlSmfWriter *writer = pl_smf_writer_new(TEST_MIDI_BEAT);

    g_assert_cmpuint(get_part(midi, 0)->notes->len, >, PL_MIDI_MAX_SIZE / 7);
    expect_refusal(new_large_file(PL_MIDI_MAX_SIZE + 1), "MiB at most");
    for (guint i = 0; i <= PL_SMF_MAX_TRACKS; i++)
        pl_smf_writer_end_track(writer, 0);
    expect_refusal(pl_smf_writer_finish(writer), "more than 1000 tracks");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/midi/running-status", test_running_status);
    g_test_add_func("/midi/channels-are-parts", test_channels_are_parts);
    g_test_add_func("/midi/overlaps", test_overlaps);
    g_test_add_func("/midi/missing-releases", test_missing_releases);
    g_test_add_func("/midi/release-in-another-track", test_release_in_another_track);
    g_test_add_func("/midi/tempos-and-metres", test_tempos_and_metres);
    g_test_add_func("/midi/senseless-tempos-and-metres", test_senseless_tempos_and_metres);
    g_test_add_func("/midi/smpte", test_smpte);
    g_test_add_func("/midi/drum-parts", test_drum_parts);
    g_test_add_func("/midi/programs", test_programs);
    g_test_add_func("/midi/names", test_names);
    g_test_add_func("/midi/famistudio", test_famistudio);
    g_test_add_func("/midi/containers", test_containers);
    g_test_add_func("/midi/refusals", test_refusals);
    g_test_add_func("/midi/no-cut-is-silent", test_no_cut_is_silent);
    g_test_add_func("/midi/limits", test_limits);
    return g_test_run();
}
