#include "support/test-music.h"

#include <math.h>

#include "game/layout/pl-music-symbols.h"
#include "music/model/pl-notes.h"
#include "support/test-run.h"

enum {
    APU = 0x4000,
    PULSE_1_HIGH = 0x4003,
    PULSE_2_HIGH = 0x4007,
    TRIANGLE_HIGH = 0x400B,
    NOISE_VOLUME = 0x400C,
    NOISE_PERIOD = 0x400E,
    NOISE_LENGTH = 0x400F,
    WAVE_LOW = 0x4082,
    WAVE_HIGH = 0x4083,
    N_REGISTERS = 0x100,
};

#define FIRST_LOW_NOISE 8
/* Entries of the APU's table of lengths, in half frames. */
#define LONGEST_SHORT_NOISE 6
static const guint8 noise_lengths[] = { 10, 254, 20,  2,  40, 4,  80, 6,  160, 8,  60,
                                        10, 14,  12,  26, 14, 12, 16, 24, 18,  48, 20,
                                        96, 22,  192, 24, 72, 26, 16, 28, 32,  30 };

PlMusic *test_music_new(const PlGame *game)
{
    g_autoptr(GError) error = NULL;
    PlMusic *music = pl_music_new(game, &error);

    g_assert_no_error(error);
    return music;
}

PlTune *test_tune_new(const PlKit *kit, const guint8 *pitches, guint frames)
{
    PlTune *tune = pl_tune_new();
    PlPattern *pattern = pl_pattern_new();
    PlLength length = { { frames, kit->hurries ? frames / 2 : frames } };

    for (; *pitches != 0; pitches++)
        g_array_append_vals(pattern->voices[PL_VOICE_MELODY], &(PlStep){ *pitches, length }, 1);
    pl_tune_append(tune, pattern);
    pl_tune_settle(tune, kit);
    return tune;
}

PlRun *test_run_start_finale(const PlGame *game)
{
    const guint last_world = 7, task_after_walk = 3, patience = 3000;

    if (pl_game_get_layout(game)->ending == NULL)
        return NULL;

    PlRun *run = test_run_start(game, "8-4", (PlStartOptions){ 0 });
    pl_run_set(run, PL_SYMBOL_WORLD, last_world);
    pl_run_set(run, PL_SYMBOL_MODE, PL_MODE_VICTORY);
    pl_run_set(run, PL_SYMBOL_TASK, task_after_walk);
    for (guint i = 0; pl_run_get(run, PL_SYMBOL_MUSIC_AREA_QUEUE) == 0; i++) {
        g_assert_cmpuint(i, <, patience);
        pl_run_frame(run, NULL, NULL);
    }
    return run;
}

/* A wave has corners, and a level that only sinks has none. */
gboolean test_sound_is_audible(const PlNesSound *sound)
{
    const int sharpest_rounding = 8;

    for (guint i = sound->n_samples / 4; i + 2 < sound->n_samples; i++) {
        if (ABS(sound->samples[i] - 2 * sound->samples[i + 1] + sound->samples[i + 2]) >
            sharpest_rounding)
            return TRUE;
    }
    return FALSE;
}

/* Writes */

typedef struct {
    GArray *writes;
    guint frame;
} Log;

static void log_write(guint16 address, guint8 value, gpointer data)
{
    const Log *log = data;

    g_array_append_vals(log->writes, &(TestWrite){ log->frame, address, value }, 1);
}

GArray *test_band_record(PlBand *band, guint n_frames)
{
    Log log = { g_array_new(FALSE, FALSE, sizeof(TestWrite)) };

    pl_nes_set_listener(band->nes, log_write, &log);
    for (; log.frame < n_frames; log.frame++) {
        if (!pl_band_skip_frame(band))
            g_error("The driver hangs in frame %u", log.frame);
    }
    pl_nes_set_listener(band->nes, NULL, NULL);
    return log.writes;
}

GArray *test_run_record(PlRun *run, guint n_frames)
{
    Log log = { g_array_new(FALSE, FALSE, sizeof(TestWrite)) };

    pl_nes_set_listener(run->nes, log_write, &log);
    for (; log.frame < n_frames; log.frame++)
        pl_run_frame(run, NULL, NULL);
    pl_nes_set_listener(run->nes, NULL, NULL);
    return log.writes;
}

GArray *test_music_record(const PlGame *game, PlTuneId id, PlSpeed speed, guint n_frames)
{
    g_autoptr(PlMusic) music = test_music_new(game);
    g_autoptr(PlBand) band = pl_band_new(game, pl_music_get_kit(music, id));

    pl_band_ask(band, pl_music_get_kit(music, id), speed);
    return test_band_record(band, n_frames);
}

void test_music_assert_writes(const GArray *writes, const GArray *expected, const char *what)
{
    for (guint i = 0; i < MIN(writes->len, expected->len); i++) {
        TestWrite a = g_array_index(writes, TestWrite, i),
                  b = g_array_index(expected, TestWrite, i);

        if (a.frame != b.frame || a.address != b.address || a.value != b.value)
            g_error("%s: $%04X gets $%02X in frame %u, where $%04X should get $%02X in frame %u",
                    what, a.address, a.value, a.frame, b.address, b.value, b.frame);
    }
    if (writes->len != expected->len)
        g_error("%s: there are %u writes, not %u", what, writes->len, expected->len);
}

/* Notes */

static guint get_pitch(double hertz)
{
    return CLAMP(lround(69 + 12 * log2(hertz / 440)), 1, 127);
}

static guint hear_drum(const guint8 *registers)
{
    if ((registers[NOISE_VOLUME - APU] & 0x0F) == 0)
        return PL_REST;
    if ((registers[NOISE_PERIOD - APU] & 0x0F) >= FIRST_LOW_NOISE)
        return PL_DRUM_LOW;
    return noise_lengths[registers[NOISE_LENGTH - APU] >> 3] > LONGEST_SHORT_NOISE ? PL_DRUM_LONG
                                                                                   : PL_DRUM_SHORT;
}

/* Returns: what @write strikes, which is in @registers already; mostly a rest */
static TestNote hear(TestWrite write, const guint8 *registers, double clock)
{
    guint timer = (write.value & 7) << 8 | registers[(guint8)(write.address - APU - 1)];
    guint wave = (registers[WAVE_HIGH - APU] & 0x0F) << 8 | write.value;

    switch (write.address) {
    case PULSE_1_HIGH:
        return (TestNote){ PL_VOICE_HARMONY, write.frame, get_pitch(clock / 16 / (timer + 1)) };
    case PULSE_2_HIGH:
        return (TestNote){ PL_VOICE_MELODY, write.frame, get_pitch(clock / 16 / (timer + 1)) };
    case TRIANGLE_HIGH:
        return (TestNote){ PL_VOICE_BASS, write.frame, get_pitch(clock / 32 / (timer + 1)) };
    case NOISE_LENGTH:
        return (TestNote){ PL_VOICE_DRUMS, write.frame, hear_drum(registers) };
    case WAVE_LOW:
        return (TestNote){ PL_VOICE_WAVE, write.frame,
                           write.value != 0 ? get_pitch(clock * wave / (1 << 22)) : PL_REST };
    default:
        return (TestNote){ .pitch = PL_REST };
    }
}

static int compare_notes(gconstpointer first, gconstpointer second)
{
    const TestNote *a = first, *b = second;

    return a->frame != b->frame ? (int)a->frame - (int)b->frame : (int)a->voice - (int)b->voice;
}

GArray *test_music_find_notes(const GArray *writes, PlNesRegion region)
{
    GArray *notes = g_array_new(FALSE, FALSE, sizeof(TestNote));
    guint8 registers[N_REGISTERS] = { 0 };

    for (guint i = 0; i < writes->len; i++) {
        TestWrite write = g_array_index(writes, TestWrite, i);

        registers[write.address - APU] = write.value;

        TestNote note = hear(write, registers, region == PL_NES_REGION_PAL ? 1662607 : 1789773);
        if (note.pitch != PL_REST)
            g_array_append_val(notes, note);
    }
    g_array_sort(notes, compare_notes);
    return notes;
}

GArray *test_music_hear(const PlGame *game, PlTuneId id, PlSpeed speed, guint n_frames)
{
    g_autoptr(GArray) writes = test_music_record(game, id, speed, n_frames);

    return test_music_find_notes(writes, pl_game_get_layout(game)->region);
}

static void expect_pattern(GArray *expected, const PlPattern *pattern, const PlKit *kit,
                           PlSpeed speed, guint start, guint end)
{
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        g_autoptr(GArray) notes = pl_pattern_list_notes(pattern, kit, voice, speed);

        for (guint i = 0; i < notes->len; i++) {
            const PlNote *note = &g_array_index(notes, PlNote, i);

            if (start + note->start < end)
                g_array_append_vals(expected,
                                    &(TestNote){ voice, start + note->start, note->pitch }, 1);
        }
    }
}

GArray *test_music_expect(const PlTune *tune, const PlKit *kit, PlSpeed speed, guint n_frames)
{
    GArray *expected = g_array_new(FALSE, FALSE, sizeof(TestNote));
    gboolean loops = kit->loops && pl_tune_find_start(tune, tune->loop, speed) <
                                       pl_tune_find_start(tune, tune->order->len, speed);

    for (guint place = 0, frame = 0; place < tune->order->len && frame < n_frames;) {
        expect_pattern(expected, pl_tune_get_played(tune, place), kit, speed, frame, n_frames);
        frame += pl_pattern_count_frames(pl_tune_get_played(tune, place), speed);
        if (++place == tune->order->len && loops)
            place = tune->loop;
    }
    g_array_sort(expected, compare_notes);
    return expected;
}

guint test_music_count_two_loops(const PlTune *tune, const PlKit *kit, PlSpeed speed)
{
    guint length = pl_tune_find_start(tune, tune->order->len, speed);

    return kit->loops ? 2 * length - pl_tune_find_start(tune, tune->loop, speed) : length;
}

static char *describe_note(const GArray *notes, guint index)
{
    if (index >= notes->len)
        return g_strdup("nothing more");

    const TestNote *note = &g_array_index(notes, TestNote, index);
    return g_strdup_printf("%s %u in frame %u", pl_voice_get_name(note->voice), note->pitch,
                           note->frame);
}

void test_music_assert_notes(const GArray *notes, const GArray *expected, const char *what)
{
    for (guint i = 0; i < MAX(notes->len, expected->len); i++) {
        if (i >= MIN(notes->len, expected->len) ||
            memcmp(&g_array_index(notes, TestNote, i), &g_array_index(expected, TestNote, i),
                   sizeof(TestNote)) != 0)
            g_error("%s: %s is heard, and %s expected", what, describe_note(notes, i),
                    describe_note(expected, i));
    }
}
