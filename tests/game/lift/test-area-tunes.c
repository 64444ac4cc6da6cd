/* An area's own tune, the extra tunes and the room for music, on an expanded ROM. */
#include "game/io/pl-edits-file.h"
#include "game/io/pl-expand.h"
#include "game/io/pl-merge.h"
#include "game/io/pl-open.h"
#include "game/io/pl-tune-room.h"
#include "game/layout/pl-engine-symbols.h"
#include "game/layout/pl-music-symbols.h"
#include "game/model/pl-areas.h"
#include "game/music/pl-tune-choices.h"
#include "music/model/pl-notes.h"
#include "play/pl-jukebox.h"
#include "play/pl-resume.h"
#include "support/test-hack.h"
#include "support/test-music.h"
#include "support/test-run.h"
#include "support/test-wide.h"

#define MIDDLE_C 60
#define RESET_VECTOR 0xFFFC
#define N_FRAMES 300
#define PATIENCE 1000
#define LONG_PATTERN 100 /* notes */

/* Returns: (transfer full): notes in no order, which go back to the last pattern but one */
static PlTune *new_tune(const PlGame *game, PlTuneId id, guint n_patterns, guint n_notes)
{
    g_autoptr(PlMusic) music = test_music_new(game);
    g_autoptr(GRand) rand = g_rand_new_with_seed(id + n_notes);
    /* No row of the game's own has these. */
    PlLength length = { { 7 + id % 3 * 4, 5 + id % 3 * 2 } };
    PlTune *tune = pl_tune_new();

    for (guint i = 0; i < n_patterns * n_notes; i++) {
        PlStep step = { MIDDLE_C + g_rand_int_range(rand, 0, PL_OCTAVE), length };

        if (i % n_notes == 0)
            pl_tune_append(tune, pl_pattern_new());
        g_array_append_val(pl_tune_get_pattern(tune, i / n_notes)->voices[PL_VOICE_MELODY], step);
    }
    tune->loop = MAX(n_patterns, 2) - 2;
    pl_tune_settle(tune, pl_music_get_kit(music, id));
    return tune;
}

static void put_tune(PlGame *game, PlTuneId id, guint n_patterns, guint n_notes)
{
    g_autoptr(PlTune) tune = new_tune(game, id, n_patterns, n_notes);
    g_autoptr(GError) error = NULL;

    pl_game_put_tune(game, id, tune, &error);
    g_assert_no_error(error);
}

static void choose(PlGame *game, const char *level, PlTuneId id)
{
    pl_game_edit_area(game, test_game_place(game, level).area)->header.setup.tune =
        pl_tune_id_to_setup(id);
}

static gboolean has_tune_of(const PlGame *game, const PlGame *other, PlTuneId id)
{
    g_autoptr(PlMusic) a = test_music_new(game);
    g_autoptr(PlMusic) b = test_music_new(other);

    return pl_tune_plays_like(pl_music_get_tune(a, id), pl_music_get_tune(b, id));
}

static void assert_heard(const PlGame *game, GArray *writes, PlTuneId id, PlSpeed speed,
                         guint n_frames)
{
    g_autoptr(PlMusic) music = test_music_new(game);
    g_autoptr(GArray) heard = test_music_find_notes(writes, pl_game_get_layout(game)->region);
    g_autoptr(GArray) expected = test_music_expect(pl_music_get_tune(music, id),
                                                   pl_music_get_kit(music, id), speed, n_frames);

    g_assert_cmpuint(expected->len, >, 0);
    test_music_assert_notes(heard, expected, pl_tune_id_get_name(id));
    g_array_unref(writes);
}

static void assert_starts(PlRun *run, PlTuneId id, PlSpeed speed)
{
    assert_heard(run->game, test_run_record(run, N_FRAMES), id, speed, N_FRAMES);
}

static void wait_until_asked(PlRun *run)
{
    guint8 silence = pl_tune_id_get_bit(PL_TUNE_AREA_SILENCE);

    for (guint i = 0; (pl_run_get(run, PL_SYMBOL_MUSIC_AREA_QUEUE) & ~silence) == 0; i++) {
        g_assert_cmpuint(i, <, PATIENCE);
        pl_run_frame(run, NULL, NULL);
    }
}

/* Returns: (transfer full): a run whose star has just worn off */
static PlRun *start_after_star(const PlGame *game, const char *level)
{
    PlRun *run = test_run_start(game, level, (PlStartOptions){ 0 });

    test_run_hold(run, 0, N_FRAMES / 2);
    pl_run_set(run, PL_SYMBOL_MUSIC_AREA_QUEUE, pl_tune_id_get_bit(PL_TUNE_STAR));
    pl_run_set(run, PL_SYMBOL_INVINCIBLE, 6);
    pl_run_frame(run, NULL, NULL);
    wait_until_asked(run);
    return run;
}

/* Only expanded */

static void compare_sound(const PlGame *game, const PlGame *expanded, const PlKit *kit,
                          PlSpeed speed, guint n_frames, gboolean by_notes)
{
    g_autoptr(PlBand) old = pl_band_new(game, kit);
    g_autoptr(PlBand) band = pl_band_new(expanded, kit);

    pl_band_ask(old, kit, speed);
    pl_band_ask(band, kit, speed);

    g_autoptr(GArray) before = test_band_record(old, n_frames);
    g_autoptr(GArray) after = test_band_record(band, n_frames);
    g_autoptr(GArray) old_notes = test_music_find_notes(before, pl_game_get_layout(game)->region);
    g_autoptr(GArray) notes = test_music_find_notes(after, pl_game_get_layout(game)->region);
    if (by_notes)
        test_music_assert_notes(notes, old_notes, pl_tune_id_get_name(kit->id));
    else
        test_music_assert_writes(after, before, pl_tune_id_get_name(kit->id));
}

static void test_same_sound(PlGame *game)
{
    g_autoptr(PlMusic) music = test_music_new(game);
    g_autoptr(PlGame) expanded = test_game_expand(game);

    g_assert_false(pl_game_is_edited(expanded));
    for (guint i = 0; i < PL_N_GAME_TUNES * PL_N_SPEEDS; i++) {
        const PlKit *kit = pl_music_get_kit(music, i / PL_N_SPEEDS);
        PlSpeed speed = i % PL_N_SPEEDS;
        const PlTune *tune = pl_music_get_tune(music, kit->id);
        guint once =
            speed == PL_SPEED_USUAL ? pl_tune_find_start(tune, tune->order->len, speed) : 0;

        compare_sound(game, expanded, kit, speed, once + N_FRAMES, FALSE);
    }
}

/* Some have tunes that read bytes which are no music, and which any expanding changes. Those keep
 * their pitches, unless they are spoilt. */
static void test_hack(PlGame *game)
{
    g_autoptr(PlMusic) music = pl_music_new(game, NULL);
    g_autoptr(PlGame) expanded = music != NULL ? pl_game_expand(game, NULL) : NULL;

    if (expanded == NULL) {
        g_test_skip("its driver is its own, or it cannot be expanded");
        return;
    }
    g_assert_true(pl_game_is_able(expanded, PL_ABILITY_TUNE | PL_ABILITY_MORE_TUNES));

    g_autoptr(PlMusic) moved = test_music_new(expanded);
    for (PlTuneId id = 0; id < PL_N_GAME_TUNES; id++) {
        const PlTune *tune = pl_music_get_tune(music, id);
        const PlKit *kit = pl_music_get_kit(music, id);
        gboolean is_same = pl_tune_plays_like(tune, pl_music_get_tune(moved, id));

        if (is_same ? id == PL_TUNE_OVERWORLD : pl_tune_check(tune, kit, NULL))
            compare_sound(game, expanded, kit, PL_SPEED_HURRIED, N_FRAMES, !is_same);
    }

    /* The first edit packs the pool in its new place. */
    g_autoptr(PlTune) silence = pl_tune_new_silent(pl_music_get_kit(music, PL_TUNE_WATER));
    g_assert_true(pl_game_put_tune(expanded, PL_TUNE_WATER, silence, NULL));
    g_assert_true(has_tune_of(expanded, pl_music_get_game(moved), PL_TUNE_OVERWORLD));
}

static GArray *record_play(const PlGame *game)
{
    g_autoptr(PlRun) run = test_run_start(game, "1-1", (PlStartOptions){ 0 });
    GArray *writes = NULL;

    test_run_hold(run, PL_NES_BUTTON_RIGHT | PL_NES_BUTTON_A, 1);
    writes = test_run_record(run, PATIENCE);
    /* The mapper's registers are no sound. */
    for (guint i = writes->len; i-- > 0;) {
        if (g_array_index(writes, TestWrite, i).address >= PL_NES_WRAM_ADDRESS)
            g_array_remove_index(writes, i);
    }
    return writes;
}

static void test_same_sound_in_play(PlGame *game)
{
    g_autoptr(PlGame) expanded = test_game_expand(game);
    g_autoptr(GArray) before = record_play(game);
    g_autoptr(GArray) after = record_play(expanded);

    g_assert_cmpuint(before->len, >, PATIENCE);
    test_music_assert_writes(after, before, "1-1");
}

/* In the running game */

static PlGame *new_game_with_extras(const PlGame *game)
{
    PlGame *expanded = test_game_expand(game);

    test_run_clear_first_level(expanded);
    for (PlTuneId id = PL_TUNE_FIRST_EXTRA; id < PL_N_TUNES; id++)
        put_tune(expanded, id, 3, 4);
    return expanded;
}

static void test_each_tune(PlGame *game)
{
    static const PlTuneId ids[] = { PL_TUNE_WATER,           PL_TUNE_STAR,
                                    PL_TUNE_FIRST_EXTRA,     PL_TUNE_FIRST_EXTRA + 1,
                                    PL_TUNE_FIRST_EXTRA + 4, PL_TUNE_LAST_EXTRA };
    g_autoptr(PlGame) edited = new_game_with_extras(game);

    for (gsize i = 0; i < G_N_ELEMENTS(ids); i++) {
        choose(edited, "1-1", ids[i]);

        g_autoptr(PlRun) run = start_after_star(edited, "1-1");
        assert_starts(run, ids[i], PL_SPEED_USUAL);
    }
    for (PlTuneId id = PL_TUNE_FIRST_EXTRA; id < PL_N_TUNES; id++)
        assert_heard(edited, test_music_record(edited, id, PL_SPEED_HURRIED, N_FRAMES), id,
                     PL_SPEED_HURRIED, N_FRAMES);
}

/* The jingle comes in the tune's first pattern, so the tune goes on with its second. */
static void test_hurry_and_restart(PlGame *game)
{
    const PlTuneId id = PL_TUNE_LAST_EXTRA;
    g_autoptr(PlGame) edited = new_game_with_extras(game);
    g_autoptr(PlMusic) music = test_music_new(edited);
    g_autoptr(PlTune) rest = pl_tune_copy(pl_music_get_tune(music, id));
    guint jingle = pl_tune_find_start(pl_music_get_tune(music, PL_TUNE_HURRY), 1, PL_SPEED_USUAL);

    choose(edited, "1-1", id);
    g_byte_array_remove_index(rest->order, 0);
    rest->loop--;

    g_autoptr(PlRun) run = start_after_star(edited, "1-1");
    pl_run_frame(run, NULL, NULL);
    pl_run_set(run, PL_SYMBOL_MUSIC_JINGLE_QUEUE, pl_tune_id_get_bit(PL_TUNE_HURRY));
    assert_heard(edited, test_run_record(run, jingle), PL_TUNE_HURRY, PL_SPEED_USUAL, jingle);

    g_autoptr(GArray) writes = test_run_record(run, N_FRAMES);
    g_autoptr(GArray) heard = test_music_find_notes(writes, run->layout->region);
    g_autoptr(GArray) expected =
        test_music_expect(rest, pl_music_get_kit(music, id), PL_SPEED_HURRIED, N_FRAMES);
    test_music_assert_notes(heard, expected, "after the jingle");

    pl_run_set(run, PL_SYMBOL_PLAYER_Y_HIGH, PL_Y_BELOW_SCREEN);
    pl_run_set(run, PL_SYMBOL_PLAYER_STATE, PL_STATE_FALLING);
    wait_until_asked(run);
    assert_starts(run, id, PL_SPEED_USUAL);
}

/* The next area has no tune of its own. */
static void test_next_area(PlGame *game)
{
    g_autoptr(PlGame) edited = new_game_with_extras(game);
    PlPlace next = test_game_place(edited, "1-3");
    PlTuneId usual = pl_area_get_tune(pl_game_get_area(edited, next.area), edited);

    choose(edited, "1-1", PL_TUNE_FIRST_EXTRA);

    g_autoptr(PlRun) run = start_after_star(edited, "1-1");
    test_run_hold(run, 0, 1);
    pl_run_set(run, PL_SYMBOL_AREA_POINTER, next.pointer);
    pl_run_set(run, PL_SYMBOL_TASK, 0);
    wait_until_asked(run);
    assert_heard(edited, test_run_record(run, N_FRAMES / 3), usual, PL_SPEED_USUAL, N_FRAMES / 3);
}

static void test_blank_tune(PlGame *game)
{
    g_autoptr(PlGame) expanded = test_game_expand(game);

    test_run_clear_first_level(expanded);
    for (PlTuneId id = PL_TUNE_FIRST_EXTRA; id < PL_TUNE_FIRST_EXTRA + 2; id++) {
        choose(expanded, "1-1", id);

        g_autoptr(PlRun) run = start_after_star(expanded, "1-1");
        g_autoptr(GArray) writes = test_run_record(run, N_FRAMES);
        g_autoptr(GArray) heard = test_music_find_notes(writes, run->layout->region);
        int x = pl_run_get_player(run).x;

        g_assert_cmpuint(heard->len, ==, 0);
        test_run_hold(run, PL_NES_BUTTON_RIGHT, 30);
        g_assert_cmpint(pl_run_get_player(run).x, >, x);
    }
}

static void test_live_edits(PlGame *game)
{
    g_autoptr(PlGame) edited = new_game_with_extras(game);
    g_autoptr(PlRun) run = start_after_star(edited, "1-1");

    choose(edited, "1-1", PL_TUNE_LAST_EXTRA);
    g_assert_cmpint(pl_resume(run, edited, NULL), !=, PL_RESUME_FAILED);
    test_run_hold(run, 0, N_FRAMES);
    g_assert_cmpuint(pl_run_get(run, PL_SYMBOL_TUNE_PLACE), >, 1);

    put_tune(edited, PL_TUNE_LAST_EXTRA, 2, 5);
    g_assert_cmpint(pl_resume(run, edited, NULL), ==, PL_RESUME_PATCHED);
    assert_starts(run, PL_TUNE_LAST_EXTRA, PL_SPEED_USUAL);
}

/* Room */

static void test_room(PlGame *game)
{
    g_autoptr(PlTune) tune = new_tune(game, PL_TUNE_OVERWORLD, 20, LONG_PATTERN);
    g_autoptr(PlGame) expanded = test_game_expand(game);
    g_autoptr(GError) error = NULL;

    g_assert_false(pl_game_put_tune(game, PL_TUNE_OVERWORLD, tune, &error));
    g_assert_nonnull(strstr(error->message, "Expand gives"));
    g_assert_true(pl_game_put_tune(expanded, PL_TUNE_OVERWORLD, tune, NULL));

    g_autoptr(PlGame) saved = test_game_reopen(expanded);
    for (PlTuneId id = PL_TUNE_WATER; id < PL_N_TUNES; id++)
        g_assert_true(has_tune_of(saved, game, id));
    test_run_clear_first_level(saved);

    g_autoptr(PlRun) run = start_after_star(saved, "1-1");
    assert_starts(run, PL_TUNE_OVERWORLD, PL_SPEED_USUAL);
}

static void test_refusals(PlGame *game)
{
    g_autoptr(PlTune) small = new_tune(game, PL_TUNE_FIRST_EXTRA, 1, 4);
    g_autoptr(PlTune) large = new_tune(game, PL_TUNE_FIRST_EXTRA, 28, 3 * LONG_PATTERN / 2);
    g_autoptr(PlGame) expanded = test_game_expand(game);
    g_autoptr(GError) lack = NULL;
    g_autoptr(GError) excess = NULL;
    PlRevision revision = pl_game_get_revision(expanded);

    g_assert_false(pl_game_put_tune(game, PL_TUNE_FIRST_EXTRA, small, &lack));
    g_assert_cmpstr(lack->message, ==, "This needs Expand.");
    g_assert_null(pl_jukebox_new(game, PL_TUNE_FIRST_EXTRA, PL_SPEED_USUAL, NULL));
    g_assert_false(pl_game_put_tune(expanded, PL_TUNE_FIRST_EXTRA, large, &excess));
    g_assert_error(excess, PL_MUSIC_ERROR, PL_MUSIC_ERROR_NO_ROOM);
    g_assert_cmpuint(pl_game_get_revision(expanded), ==, revision);
}

static void test_first_layout(PlGame *game)
{
    g_autoptr(PlGame) old = pl_game_expand_room(game, NULL);
    g_autoptr(PlGame) with_extra = pl_game_copy(old);
    g_autoptr(PlMusic) music = test_music_new(old);
    g_autoptr(PlTune) tune = new_tune(old, PL_TUNE_OVERWORLD, 20, LONG_PATTERN);
    g_autoptr(PlJukebox) jukebox =
        pl_jukebox_new_for_tune(old, PL_TUNE_OVERWORLD, tune, PL_SPEED_USUAL, NULL);
    PlMusicSpace space;

    g_assert_nonnull(jukebox);
    g_assert_true(pl_music_offers(music, PL_TUNE_LAST_EXTRA));
    g_assert_true(pl_music_measure(music, PL_TUNE_OVERWORLD, tune, &space, NULL));
    put_tune(old, PL_TUNE_OVERWORLD, 2, 4);
    g_assert_false(pl_game_get_layout(old)->is_lifted);
    g_assert_true(pl_game_put_tune(old, PL_TUNE_OVERWORLD, tune, NULL));
    g_assert_true(pl_game_get_layout(old)->is_lifted);
    put_tune(with_extra, PL_TUNE_LAST_EXTRA, 2, 4);
    g_assert_true(pl_game_get_layout(with_extra)->is_lifted);
}

static void test_clearing(PlGame *game)
{
    g_autoptr(PlGame) blank = test_game_expand(game);
    g_autoptr(PlGame) edited = pl_game_copy(blank);
    g_autoptr(PlMusic) music = test_music_new(blank);
    const PlTuneId id = PL_TUNE_FIRST_EXTRA + 1;

    put_tune(edited, id, 3, 4);

    g_autoptr(PlGame) saved = test_game_reopen(edited);
    g_autoptr(PlMusic) made = test_music_new(saved);
    for (PlTuneId other = PL_TUNE_FIRST_EXTRA; other < PL_N_TUNES; other++)
        g_assert_cmpint(pl_music_lists(made, other), ==, other == id);
    g_assert_true(pl_game_put_tune(saved, id, pl_music_get_tune(music, id), NULL));
    g_assert_cmpmem(pl_game_get_rom_data(saved), pl_game_get_rom_size(saved),
                    pl_game_get_rom_data(blank), pl_game_get_rom_size(blank));
}

static void test_recovery(PlGame *game)
{
    g_autoptr(PlGame) edited = new_game_with_extras(game);

    put_tune(edited, PL_TUNE_WATER, 1, LONG_PATTERN);

    g_autofree char *json = pl_game_to_json(edited);
    g_autoptr(PlGame) back = pl_game_from_json(pl_game_get_original(edited), json, NULL);
    g_assert_cmpmem(pl_game_get_rom_data(back), pl_game_get_rom_size(back),
                    pl_game_get_rom_data(edited), pl_game_get_rom_size(edited));
}

/* They have changed a tune of the ROM that we have expanded since. */
static void test_merging(PlGame *game)
{
    g_autoptr(PlGame) ours = test_game_expand(game);
    g_autoptr(PlGame) edited = pl_game_copy(game);
    g_autoptr(GError) error = NULL;

    put_tune(ours, PL_TUNE_LAST_EXTRA, 3, 4);
    put_tune(ours, PL_TUNE_WATER, 1, LONG_PATTERN);
    put_tune(edited, PL_TUNE_OVERWORLD, 3, 4);

    g_autoptr(PlGame) theirs = test_game_reopen(edited);
    g_autoptr(PlGame) merged = pl_merge(ours, pl_game_get_rom(game), theirs, PL_MERGE_ASK, &error);
    g_assert_no_error(error);
    for (PlTuneId id = 0; id < PL_N_TUNES; id++)
        g_assert_true(has_tune_of(merged, id == PL_TUNE_OVERWORLD ? theirs : ours, id));
}

/* The code of this note leads past the periods to the reset vector, which expanding changes. */
static void test_period_in_vector(PlGame *game)
{
    const PlLayout *layout = pl_game_get_layout(game);
    guint code = RESET_VECTOR - pl_layout_address(layout, PL_SYMBOL_MUSIC_PERIODS);

    if (code > G_MAXUINT8) {
        g_test_skip("its periods are far from the vectors");
        return;
    }

    g_autoptr(PlMusic) music = test_music_new(game);
    g_autoptr(PlTune) tune = new_tune(game, PL_TUNE_WATER, 1, 4);
    PlStep *step = pl_steps_get(pl_tune_get_pattern(tune, 0)->voices[PL_VOICE_MELODY], 0);
    step->pitch = pl_music_get_kit(music, PL_TUNE_WATER)->voices[PL_VOICE_MELODY].pitches[code];
    step->marks = PL_MARK_CODED;
    step->code = code;
    g_assert_true(pl_game_put_tune(game, PL_TUNE_WATER, tune, NULL));

    g_autoptr(PlGame) expanded = test_game_expand(game);
    assert_heard(game, test_music_record(expanded, PL_TUNE_WATER, PL_SPEED_USUAL, N_FRAMES),
                 PL_TUNE_WATER, PL_SPEED_USUAL, N_FRAMES);
}

/* The bank of the music would hide a table that this hack has moved. */
static void test_driver_that_needs_window(PlGame *game)
{
    const PlLayout *layout = pl_game_get_layout(game);
    g_autoptr(PlGame) edited = pl_game_copy(game);
    guint8 *data = pl_game_copy_rom_data(game);
    /* Of the window; Expand changes nothing there. */
    const guint8 page = 0x8E;

    data[pl_layout_locate_entry(layout, PL_SYMBOL_MUSIC_LENGTHS, 1)] = page;
    pl_game_take_rom_data(edited, data);

    g_autoptr(PlGame) hack = pl_game_new(pl_game_get_rom(edited), NULL);
    g_autoptr(PlGame) expanded = test_game_expand(hack);
    g_assert_true(pl_game_is_able(expanded, PL_ABILITY_TUNE));
    g_assert_false(pl_game_is_able(expanded, PL_ABILITY_MORE_TUNES));
    g_assert_true(pl_game_get_part(game, PL_PART_MUSIC)->matches(hack, expanded));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for_all("/area-tunes/same-sound", test_same_sound);
    test_add_for_hacks("/area-tunes/hacks", test_hack);
    test_add_for_music_hacks("/area-tunes/patches", test_hack);
    test_add_for_games("/area-tunes/same-sound-in-play", test_same_sound_in_play);
    test_add_for_all("/area-tunes/each-tune", test_each_tune);
    test_add_for_all("/area-tunes/hurry-and-restart", test_hurry_and_restart);
    test_add_for_games("/area-tunes/next-area", test_next_area);
    test_add_for_all("/area-tunes/blank-tune", test_blank_tune);
    test_add_for_games("/area-tunes/live-edits", test_live_edits);
    test_add_for_all("/area-tunes/room", test_room);
    test_add_for_games("/area-tunes/refusals", test_refusals);
    test_add_for_games("/area-tunes/first-layout", test_first_layout);
    test_add_for_games("/area-tunes/clearing", test_clearing);
    test_add_for_games("/area-tunes/recovery", test_recovery);
    test_add_for_games("/area-tunes/merging", test_merging);
    test_add_for_games("/area-tunes/driver-that-needs-window", test_driver_that_needs_window);
    test_add_for_games("/area-tunes/period-in-vector", test_period_in_vector);
    return g_test_run();
}
