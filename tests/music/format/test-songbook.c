/* Decoding and packing, on drivers that are nothing but tables. */
#include <math.h>

#include "music/format/pl-songbook.h"
#include "music/model/pl-notes.h"
#include "support/test-support.h"

enum {
    OPERANDS = 0x8000,
    POOL = 0x9000,
    POOL_SIZE = 1024,
    PERIODS = POOL + POOL_SIZE,
    N_PERIODS = 48,
    LENGTHS = PERIODS + 2 * N_PERIODS,
    N_ROWS = 3,
    WAVE_PERIODS = 0xA000,

    HEADER = 0x20,
    PATTERN = POOL + 0x40,
    /* Code 2 is the rest, and code 4 this pitch. Each next one is a semitone up. */
    LOWEST = 50,
    N_TRIALS = 150,
};

static const guint8 rows[N_ROWS * PL_ROW_SIZE] = {
    4, 8, 12, 16, 24, 32, 48, 64, 3, 6, 9, 12, 18, 24, 36, 48, 1, 2, 3, 4, 6, 8, 12, 16,
};

static void put_word(PlDriver *driver, guint address, guint high_first)
{
    driver->memory[address] = high_first >> 8;
    driver->memory[address + 1] = high_first & G_MAXUINT8;
}

static double get_hertz(guint pitch)
{
    return 440 * exp2((pitch - 69.0) / 12);
}

/* All of its tunes are the one pattern with the bytes in @hex, and these offsets of its voices. */
static PlDriver *new_driver(gboolean is_for_disk, const char *offsets, const char *hex)
{
    PlDriver *driver = g_new0(PlDriver, 1);
    g_autoptr(GBytes) pattern = test_bytes_from_hex(hex);
    g_autoptr(GBytes) header = test_bytes_from_hex(offsets);

    driver->is_for_disk = is_for_disk;
    driver->pool_start = POOL;
    driver->pool_end = driver->periods = PERIODS;
    driver->periods_size = 2 * N_PERIODS;
    driver->wave_periods = WAVE_PERIODS;
    driver->lengths = OPERANDS;
    driver->lengths_size = sizeof rows;
    driver->order_start = OPERANDS + 2;
    driver->order_end = OPERANDS + 3;
    driver->order_loop = OPERANDS + 4;
    driver->hurry_step = is_for_disk ? 0 : PL_ROW_SIZE;
    driver->drum_tunes = G_MAXUINT8;

    guint order = pl_driver_locate_order(driver);
    memcpy(driver->memory + OPERANDS,
           (guint8[]){ LENGTHS & G_MAXUINT8, LENGTHS >> 8, order, order + 2, order }, 5);
    memcpy(driver->memory + LENGTHS, rows, sizeof rows);
    for (guint i = 0; i < N_PERIODS; i++) {
        put_word(driver, PERIODS + 2 * i,
                 i == 1 ? 0 : lround(1789773 / 16.0 / get_hertz(LOWEST - 2 + i) - 1));
        put_word(driver, WAVE_PERIODS + 2 * i,
                 i + 1 == N_PERIODS ? 0 : lround(get_hertz(LOWEST + i) * 2.3435) | 1);
    }
    memset(driver->memory + POOL, HEADER, HEADER);
    memcpy(driver->memory + POOL + HEADER, (guint8[]){ 0, PATTERN & G_MAXUINT8, PATTERN >> 8 }, 3);
    memcpy(driver->memory + POOL + HEADER + PL_HEADER_BASS, g_bytes_get_data(header, NULL),
           g_bytes_get_size(header));
    memcpy(driver->memory + PATTERN, g_bytes_get_data(pattern, NULL), g_bytes_get_size(pattern));
    return driver;
}

static PlSongbook *new_plain_book(gboolean is_for_disk)
{
    return pl_songbook_new(new_driver(is_for_disk, "00 00 03 00 01", "87 04 00 D1"));
}

static void assert_voice(const PlSongbook *book, PlTuneId id, PlVoice voice, const char *expected)
{
    const GArray *steps = pl_tune_get_pattern(book->tunes[id], 0)->voices[voice];
    g_autoptr(GString) text = g_string_new(steps == NULL ? "none" : NULL);

    for (guint i = 0; steps != NULL && i < steps->len; i++) {
        const PlStep *step = pl_steps_get(steps, i);

        g_string_append_printf(text, "%u:%u/%u", step->pitch, step->length.frames[PL_SPEED_USUAL],
                               step->length.frames[PL_SPEED_HURRIED]);
        for (guint bit = 0; step->marks >> bit != 0; bit++)
            g_string_append_len(text, &"c~!<."[bit], step -> marks >> bit & 1);
        g_string_append_c(text, ' ');
    }
    g_assert_cmpstr(g_strchomp(text->str), ==, expected);
}

static PlSongbook *repack(const PlSongbook *book, const PlTune *const *tunes,
                          const guint8 *is_foreign, PlMusicPacking packing, PlMusicSpace *space)
{
    g_autoptr(GError) error = NULL;
    PlDriver *driver = pl_songbook_pack(book, tunes, is_foreign, packing, space, &error);

    g_assert_no_error(error);

    PlSongbook *packed = pl_songbook_new(driver);
    for (PlTuneId id = 0; id < PL_N_TUNES; id++)
        g_assert_true(book->tunes[id] == NULL || pl_tune_plays_like(packed->tunes[id], tunes[id]));
    return packed;
}

static void assert_repacks(const PlSongbook *book)
{
    PlMusicSpace space;

    for (PlMusicPacking packing = PL_PACKING_BEST; packing <= PL_PACKING_AFRESH; packing++)
        pl_songbook_free(repack(book, (const PlTune *const *)book->tunes, NULL, packing, &space));
}

static void test_decoding(void)
{
    g_autoptr(PlSongbook) book = pl_songbook_new(new_driver(
        FALSE, "0B 08 10", "81 04 06 81 02 83 00 00  00 C4 07  08 81 0A 02 00  50 A0 00"));

    assert_voice(book, PL_TUNE_WATER, PL_VOICE_MELODY, "50:8/6 51:8/6 0:8/6! 48:16/12c");
    assert_voice(book, PL_TUNE_WATER, PL_VOICE_HARMONY, "50:16/12~ 51:24/18");
    assert_voice(book, PL_TUNE_WATER, PL_VOICE_BASS, "40:256/256< 41:8/6 0:8/6 0:256/256.");
    assert_voice(book, PL_TUNE_WATER, PL_VOICE_DRUMS, "42:8/6 36:12/9 42:8/6 36:12/9");
    assert_voice(book, PL_TUNE_DEATH, PL_VOICE_HARMONY, "50:16/16~ 51:24/24");
    assert_voice(book, PL_TUNE_DEATH, PL_VOICE_DRUMS, "none");
    assert_voice(book, PL_TUNE_HURRY, PL_VOICE_HARMONY, "50:12/12~ 51:18/18");
    assert_repacks(book);
}

static void test_decoding_for_disk(void)
{
    g_autoptr(PlSongbook) book =
        pl_songbook_new(new_driver(TRUE, "00 03 05 07 02", "81 04 00  00 04  60 00  80 00 5E"));

    g_assert_null(book->tunes[PL_TUNE_OVERWORLD]);
    g_assert_cmpuint(pl_tune_get_pattern(book->tunes[PL_TUNE_ENDING], 0)->timbre, ==, 2);
    assert_voice(book, PL_TUNE_ENDING, PL_VOICE_HARMONY, "48:4/4c 50:4/4");
    assert_voice(book, PL_TUNE_ENDING, PL_VOICE_BASS, "none");
    assert_voice(book, PL_TUNE_ENDING, PL_VOICE_DRUMS, "42:8/8c");
    assert_voice(book, PL_TUNE_ENDING, PL_VOICE_WAVE, "50:4/4 0:4/4");
    assert_repacks(book);
}

/* A tune of its own */

typedef struct {
    PlSongbook *book;
    const PlTune *tunes[PL_N_TUNES];
    PlTune *tune;
    PlMusicSpace space;
} Change;

static void begin_change(Change *change, PlTuneId id)
{
    change->book = new_plain_book(FALSE);
    memcpy(change->tunes, change->book->tunes, sizeof change->tunes);
    change->tunes[id] = change->tune = pl_tune_new();
}

static void clear_change(Change *change)
{
    pl_songbook_free(change->book);
    pl_tune_free(change->tune);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Change, clear_change)

/* A melody that no other seed's is part of. */
static PlPattern *add_melody(Change *change, guint seed, guint n_notes, PlLength length)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(seed);
    PlPattern *pattern = pl_pattern_new();

    for (guint i = 0; i < n_notes; i++)
        g_array_append_vals(pattern->voices[PL_VOICE_MELODY],
                            &(PlStep){ LOWEST + g_rand_int_range(rand, 0, 24), length }, 1);
    pl_tune_append(change->tune, pattern);
    return pattern;
}

static void assert_refused(Change *change, const guint8 *is_foreign, PlMusicError code)
{
    g_autoptr(GError) error = NULL;

    g_assert_null(pl_songbook_pack(change->book, change->tunes, is_foreign, PL_PACKING_BEST,
                                   &change->space, &error));
    g_assert_error(error, PL_MUSIC_ERROR, (int)code);
}

static void test_added_rows(void)
{
    g_auto(Change) change = { 0 };

    begin_change(&change, PL_TUNE_OVERWORLD);
    add_melody(&change, 1, 4, (PlLength){ { 7, 5 } });
    add_melody(&change, 2, 4, (PlLength){ { 256, 200 } });
    pl_tune_settle(change.tune, &change.book->kits[PL_TUNE_OVERWORLD]);

    g_autoptr(PlSongbook) moved =
        repack(change.book, change.tunes, NULL, PL_PACKING_BEST, &change.space);
    const PlDriver *driver = moved->driver;
    g_assert_cmpuint(pl_driver_get_row_base(driver), ==, LENGTHS + sizeof rows - PL_DRIVER_REACH);
    g_assert_cmpuint(pl_driver_locate_own_rows(driver), ==, LENGTHS);
    g_assert_cmpmem(driver->memory + PERIODS - 10, 10,
                    ((guint8[]){ 7, 0, 0, 0, 0, 0, 0, 0, 5, 200 }), 10);
    g_assert_cmpmem(driver->memory + LENGTHS, sizeof rows, rows, sizeof rows);
    assert_repacks(moved);

    g_autoptr(PlSongbook) back = repack(moved, (const PlTune *const *)change.book->tunes, NULL,
                                        PL_PACKING_BEST, &change.space);
    g_assert_cmpuint(pl_driver_get_row_base(back->driver), ==, LENGTHS);
}

/* The other tunes keep the old tempo, and still share its bytes. */
static void test_other_tempo(void)
{
    g_autoptr(PlSongbook) book =
        pl_songbook_new(new_driver(FALSE, "00 00 09", "83 04 06 81 08 0A 82 0C 00 50 00"));
    g_autoptr(PlTune) slow = pl_tune_copy(book->tunes[PL_TUNE_WATER]);
    const PlTune *tunes[PL_N_TUNES];
    PlMusicSpace before, after;

    memcpy(tunes, book->tunes, sizeof tunes);
    pl_songbook_free(repack(book, tunes, NULL, PL_PACKING_BEST, &before));
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        const GArray *steps = pl_tune_get_pattern(slow, 0)->voices[voice];

        for (guint i = 0; steps != NULL && i < steps->len; i++) {
            for (PlSpeed speed = 0; speed < PL_N_SPEEDS; speed++)
                pl_steps_get(steps, i)->length.frames[speed] *= 7;
        }
    }
    tunes[PL_TUNE_WATER] = slow;
    pl_songbook_free(repack(book, tunes, NULL, PL_PACKING_BEST, &after));
    /* A header, and a row as far as the fourth hurried length. */
    g_assert_cmpuint(after.used - before.used, ==, PL_HEADER_DRUMS + 1 + PL_ROW_SIZE + 4);
}

static void test_too_many_rows(void)
{
    g_auto(Change) change = { 0 };

    begin_change(&change, PL_TUNE_OVERWORLD);
    for (guint i = 0; i < 10; i++) {
        GArray *melody =
            add_melody(&change, i, PL_MAX_LENGTHS, (PlLength){ 0 })->voices[PL_VOICE_MELODY];

        for (guint j = 0; j < melody->len; j++)
            pl_steps_get(melody, j)->length = (PlLength){ { 100 + i * PL_MAX_LENGTHS + j, 50 } };
    }
    pl_tune_settle(change.tune, &change.book->kits[PL_TUNE_OVERWORLD]);
    assert_refused(&change, NULL, PL_MUSIC_ERROR_TOO_LONG);
}

/* With a length, its end and the bass, which reads that end too. */
static void test_reach(void)
{
    for (guint n_notes = PL_MAX_PATTERN_BYTES - 2; n_notes < PL_MAX_PATTERN_BYTES; n_notes++) {
        g_auto(Change) change = { 0 };

        begin_change(&change, PL_TUNE_DEATH);

        PlPattern *pattern = add_melody(&change, 1, n_notes, (PlLength){ { 1, 1 } });
        pl_tune_settle(change.tune, &change.book->kits[PL_TUNE_DEATH]);

        guint size = pl_songbook_measure_pattern(change.book, PL_TUNE_DEATH, pattern);
        if (n_notes + 2 <= PL_MAX_PATTERN_BYTES) {
            g_assert_cmpuint(size, ==, PL_MAX_PATTERN_BYTES);
            pl_songbook_free(
                repack(change.book, change.tunes, NULL, PL_PACKING_BEST, &change.space));
        } else {
            g_assert_cmpuint(size, >, PL_MAX_PATTERN_BYTES);
            assert_refused(&change, NULL, PL_MUSIC_ERROR_TOO_LONG);
        }
    }
}

static void test_long_order(void)
{
    g_auto(Change) change = { 0 };

    begin_change(&change, PL_TUNE_OVERWORLD);
    add_melody(&change, 1, 4, (PlLength){ { 4, 3 } });
    add_melody(&change, 1, 4, (PlLength){ { 4, 3 } });
    pl_tune_settle(change.tune, &change.book->kits[PL_TUNE_OVERWORLD]);
    change.tune->loop = 1;
    while (change.tune->order->len < 200)
        g_byte_array_append(change.tune->order, &(guint8){ 0 }, 1);
    pl_songbook_free(repack(change.book, change.tunes, NULL, PL_PACKING_BEST, &change.space));
    while (change.tune->order->len < PL_MAX_ORDER)
        g_byte_array_append(change.tune->order, &(guint8){ 0 }, 1);
    assert_refused(&change, NULL, PL_MUSIC_ERROR_TOO_LONG);
}

static void test_foreign_bytes(void)
{
    const guint first = 400, size = 100;
    guint8 is_foreign[POOL_SIZE] = { 0 };
    g_auto(Change) change = { 0 };

    begin_change(&change, PL_TUNE_OVERWORLD);

    const PlKit *kit = &change.book->kits[PL_TUNE_OVERWORLD];
    memset(is_foreign + first, TRUE, size);
    memset(change.book->driver->memory + POOL + first, 0xEA, size);
    for (guint i = 0; i < 4; i++)
        pl_pattern_fill(add_melody(&change, i, 150, (PlLength){ { 4, 3 } }), kit);

    g_autoptr(PlSongbook) packed =
        repack(change.book, change.tunes, is_foreign, PL_PACKING_BEST, &change.space);
    g_assert_cmpuint(change.space.size, ==, POOL_SIZE - size);
    g_assert_cmpmem(packed->driver->memory + POOL + first, size,
                    change.book->driver->memory + POOL + first, size);

    pl_pattern_fill(add_melody(&change, 4, 240, (PlLength){ { 4, 3 } }), kit);
    assert_refused(&change, is_foreign, PL_MUSIC_ERROR_NO_ROOM);
    g_assert_cmpuint(change.space.used, >, change.space.size);
}

static void assert_fault(const PlSongbook *book, PlTuneId id, const PlTune *tune, const char *words)
{
    g_autoptr(GError) error = NULL;

    g_assert_false(pl_tune_check(tune, &book->kits[id], &error));
    g_assert_nonnull(strstr(error->message, words));
}

static void test_faults(void)
{
    g_autoptr(PlSongbook) book = new_plain_book(FALSE);
    g_autoptr(PlTune) tune = pl_tune_copy(book->tunes[PL_TUNE_WATER]);
    GArray *melody = pl_tune_get_pattern(tune, 0)->voices[PL_VOICE_MELODY];
    PlStep step = *pl_steps_get(melody, 0);

    g_assert_true(pl_tune_check(tune, &book->kits[PL_TUNE_WATER], NULL));
    assert_fault(book, PL_TUNE_DEATH, tune, "only one speed");
    g_array_append_val(melody, step);
    assert_fault(book, PL_TUNE_WATER, tune, "Bass: This voice ends");
    pl_steps_get(melody, 1)->pitch = 24;
    assert_fault(book, PL_TUNE_OVERWORLD, tune, "Pattern A: Melody: This voice cannot play C1");
    pl_steps_get(melody, 0)->marks = PL_MARK_SWEEPS;
    assert_fault(book, PL_TUNE_WATER, tune, "mark");
    g_array_set_size(melody, 0);
    assert_fault(book, PL_TUNE_WATER, tune, "hang");
    g_assert_true(pl_tune_check(tune, &book->kits[PL_TUNE_PIPE], NULL));
    for (guint16 frames = 1; frames <= PL_MAX_LENGTHS + 1; frames++)
        g_array_append_vals(melody, &(PlStep){ LOWEST, { { frames, frames } } }, 1);
    assert_fault(book, PL_TUNE_WATER, tune, "8 different lengths");
    g_byte_array_append(tune->order, &(guint8){ 0 }, 1);
    assert_fault(book, PL_TUNE_WATER, tune, "only one pattern");
}

/* Whatever a pool holds, it can be packed again as it is, so no tune stands in the way of an edit.
 */
static void test_any_bytes(void)
{
    g_autoptr(GRand) rand = test_rand_new();

    for (guint trial = 0; trial < N_TRIALS; trial++) {
        PlDriver *driver = new_driver(trial % 3 == 0, "00", "00");
        const guint n_headers = 4, n_bytes = 400;

        for (guint i = 0; i < n_bytes + PL_DRIVER_REACH; i++)
            driver->memory[PATTERN + i] = g_rand_int_range(rand, 0, 16) == 0 ? 0 : g_rand_int(rand);
        for (guint i = 0; i < HEADER; i++)
            driver->memory[POOL + i] =
                HEADER + PL_MAX_HEADER_SIZE * g_rand_int_range(rand, 0, n_headers);
        for (guint i = 0; i < n_headers; i++) {
            guint8 *header = driver->memory + POOL + HEADER + (gsize)i * PL_MAX_HEADER_SIZE;
            guint address = PATTERN + g_rand_int_range(rand, 0, n_bytes);

            for (guint place = PL_HEADER_BASS; place < PL_MAX_HEADER_SIZE; place++)
                header[place] = g_rand_int(rand);
            memcpy(header,
                   (guint8[]){ g_rand_int_range(rand, 0, PL_ROW_SIZE + 1), address & G_MAXUINT8,
                               address >> 8 },
                   3);
        }
        driver->memory[driver->order_end] += g_rand_int_range(rand, 0, 4);

        g_autoptr(PlSongbook) book = pl_songbook_new(driver);
        PlMusicSpace space;
        pl_songbook_free(
            repack(book, (const PlTune *const *)book->tunes, NULL, PL_PACKING_BEST, &space));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/songbook/decoding", test_decoding);
    g_test_add_func("/songbook/decoding-for-disk", test_decoding_for_disk);
    g_test_add_func("/songbook/added-rows", test_added_rows);
    g_test_add_func("/songbook/other-tempo", test_other_tempo);
    g_test_add_func("/songbook/too-many-rows", test_too_many_rows);
    g_test_add_func("/songbook/reach", test_reach);
    g_test_add_func("/songbook/long-order", test_long_order);
    g_test_add_func("/songbook/foreign-bytes", test_foreign_bytes);
    g_test_add_func("/songbook/faults", test_faults);
    g_test_add_func("/songbook/any-bytes", test_any_bytes);
    return g_test_run();
}
