/* Music that is edited while the game is being played. */
#include "game/layout/pl-music-symbols.h"
#include "game/music/pl-tune-choices.h"
#include "game/parts/pl-keys.h"
#include "play/pl-resume.h"
#include "support/test-music.h"
#include "support/test-run.h"

#define N_FRAMES 200
#define START_COLUMN 40
#define LATE_FRAME 900

static PlRun *start(PlGame *game)
{
    test_run_clear_first_level(game);
    return test_run_start(game, "1-1",
                          (PlStartOptions){ .from = PL_START_COLUMN, .column = START_COLUMN });
}

static void edit_tune(PlGame *game, PlTuneId id)
{
    g_autoptr(PlMusic) music = test_music_new(game);
    g_autoptr(PlTune) tune =
        test_tune_new(pl_music_get_kit(music, id), (guint8[]){ 60, 62, 64, 65, 0 }, 18);
    g_autoptr(GError) error = NULL;

    pl_game_set_tune(game, id, tune, &error);
    g_assert_no_error(error);
}

static void resume(PlRun *run, const PlGame *game)
{
    g_assert_cmpint(pl_resume(run, game, NULL), ==, PL_RESUME_PATCHED);
}

static void assert_starts(PlRun *run, PlTuneId id, PlSpeed speed, guint n_frames)
{
    g_autoptr(PlMusic) music = test_music_new(run->game);
    g_autoptr(GArray) writes = test_run_record(run, n_frames);
    g_autoptr(GArray) heard = test_music_find_notes(writes, run->layout->region);
    g_autoptr(GArray) expected = test_music_expect(pl_music_get_tune(music, id),
                                                   pl_music_get_kit(music, id), speed, n_frames);

    g_assert_cmpuint(expected->len, >, 0);
    test_music_assert_notes(heard, expected, pl_tune_id_get_name(id));
}

static void play(PlRun *run, PlTuneId id, guint n_frames)
{
    pl_run_set(run,
               pl_tune_id_is_jingle(id) ? PL_SYMBOL_MUSIC_JINGLE_QUEUE : PL_SYMBOL_MUSIC_AREA_QUEUE,
               pl_tune_id_get_bit(id));
    test_run_hold(run, 0, n_frames);
}

/* The driver's place in the order is then past its end. */
static void test_playing_tune(PlGame *game)
{
    g_autoptr(PlRun) run = start(game);

    test_run_hold(run, 0, LATE_FRAME);
    edit_tune(game, PL_TUNE_OVERWORLD);
    resume(run, game);
    assert_starts(run, PL_TUNE_OVERWORLD, PL_SPEED_USUAL, N_FRAMES);
}

static void test_other_tunes(PlGame *game)
{
    static const PlTuneId ids[] = { PL_TUNE_STAR, PL_TUNE_LEVEL_CLEAR };
    g_autoptr(PlRun) begun = start(game);

    edit_tune(game, PL_TUNE_OVERWORLD);
    for (gsize i = 0; i < G_N_ELEMENTS(ids); i++) {
        g_autoptr(PlRun) run = pl_run_copy(begun);

        play(run, ids[i], 10);
        resume(run, game);
        assert_starts(run, ids[i], PL_SPEED_USUAL, N_FRAMES);
    }
}

/* Just before the jingle, in it, and after it. */
static void test_hurry(PlGame *game)
{
    static const guint delays[] = { 0, 10, 400 };
    g_autoptr(PlRun) begun = start(game);

    test_run_hold(begun, 0, LATE_FRAME);
    edit_tune(game, PL_TUNE_OVERWORLD);
    for (gsize i = 0; i < G_N_ELEMENTS(delays); i++) {
        g_autoptr(PlRun) run = pl_run_copy(begun);

        play(run, PL_TUNE_HURRY, delays[i]);
        resume(run, game);
        assert_starts(run, PL_TUNE_OVERWORLD, PL_SPEED_HURRIED, N_FRAMES);
    }
}

static void test_hurry_in_area_entered_anew(PlGame *game)
{
    g_autoptr(PlRun) run = start(game);

    play(run, PL_TUNE_HURRY, 400);
    edit_tune(game, PL_TUNE_OVERWORLD);
    test_run_add_object(pl_game_edit_area(game, test_game_place(game, "1-1").area),
                        PL_OBJECT_COIN_ROW, START_COLUMN + 2, 2, 2);
    g_assert_cmpint(pl_resume(run, game, NULL), ==, PL_RESUME_REENTERED);
    assert_starts(run, PL_TUNE_OVERWORLD, PL_SPEED_HURRIED, N_FRAMES);
}

static void test_paused(PlGame *game)
{
    g_autoptr(PlRun) run = start(game);

    test_run_hold(run, 0, LATE_FRAME);
    test_run_hold(run, PL_NES_BUTTON_START, 2);
    test_run_hold(run, 0, 100);
    edit_tune(game, PL_TUNE_OVERWORLD);
    resume(run, game);
    test_run_hold(run, 0, 10);
    test_run_hold(run, PL_NES_BUTTON_START, 2);
    test_run_hold(run, 0, 100);

    g_autoptr(GArray) writes = test_run_record(run, 4 * 18);
    g_autoptr(GArray) heard = test_music_find_notes(writes, run->layout->region);
    guint sum = 0;

    for (guint i = 0; i < heard->len; i++)
        sum += g_array_index(heard, TestNote, i).pitch;
    g_assert_cmpuint(sum, ==, 60 + 62 + 64 + 65);
}

static void test_finale(PlGame *game)
{
    g_autoptr(PlRun) run = test_run_start_finale(game);

    /* Later the lives that are left are counted, with a sound. */
    test_run_hold(run, 0, LATE_FRAME / 2);
    edit_tune(game, PL_TUNE_ENDING);
    resume(run, game);
    assert_starts(run, PL_TUNE_ENDING, PL_SPEED_USUAL, 4 * 18);
}

static void choose(PlGame *game, PlTuneChoice choice, PlTuneId id)
{
    g_assert_true(pl_game_set(game, pl_tune_choice_get_key(choice), pl_tune_id_get_name(id), NULL));
}

static void test_choices(PlGame *game)
{
    g_autoptr(PlRun) run = start(game);

    choose(game, PL_CHOICE_OVERWORLD, PL_TUNE_CASTLE);
    resume(run, game);
    assert_starts(run, PL_TUNE_CASTLE, PL_SPEED_USUAL, N_FRAMES);

    choose(game, PL_CHOICE_OVERWORLD, PL_TUNE_AREA_SILENCE);
    resume(run, game);
    test_run_hold(run, 0, 10);
    g_assert_cmphex(pl_run_get(run, PL_SYMBOL_MUSIC_AREA_PLAYING), ==, 0);

    choose(game, PL_CHOICE_OVERWORLD, PL_TUNE_WATER);
    resume(run, game);
    assert_starts(run, PL_TUNE_WATER, PL_SPEED_USUAL, N_FRAMES);
}

static void assert_goes_on(PlRun *run, const PlGame *game)
{
    g_autoptr(PlRun) undisturbed = pl_run_copy(run);

    resume(run, game);

    g_autoptr(GArray) writes = test_run_record(run, N_FRAMES);
    g_autoptr(GArray) expected = test_run_record(undisturbed, N_FRAMES);
    test_music_assert_writes(writes, expected, "resumed");
}

static void test_undisturbed(PlGame *game)
{
    g_autoptr(PlRun) run = start(game);

    test_run_hold(run, 0, 50);
    choose(game, PL_CHOICE_WATER, PL_TUNE_CASTLE);
    g_assert_true(pl_game_set(game, "colour.sky.overworld", "0x24", NULL));
    assert_goes_on(run, game);

    play(run, PL_TUNE_STAR, 50);
    choose(game, PL_CHOICE_OVERWORLD, PL_TUNE_CASTLE);
    assert_goes_on(run, game);
}

static PlTuneChoice get_choice(const PlArea *area)
{
    if (pl_header_walks_in(&area->header))
        return PL_CHOICE_PIPE;
    return area->header.style == PL_STYLE_CLOUD ? PL_CHOICE_CLOUD : (PlTuneChoice)area->type;
}

static void test_start_in_the_middle(PlGame *game)
{
    static const PlTuneId tunes[PL_N_TUNE_CHOICES] = {
        PL_TUNE_CASTLE, PL_TUNE_STAR,      PL_TUNE_CLOUD,
        PL_TUNE_WATER,  PL_TUNE_OVERWORLD, PL_TUNE_UNDERGROUND,
    };
    g_autoptr(GArray) places = pl_game_list_places(game);
    guint seen = 0;

    for (PlTuneChoice choice = 0; choice < PL_N_TUNE_CHOICES; choice++)
        choose(game, choice, tunes[choice]);
    for (guint i = 0; i < places->len; i++) {
        const PlPlace *place = &g_array_index(places, PlPlace, i);
        PlTuneChoice choice = get_choice(pl_game_get_area(game, place->area));
        PlStartOptions options = { PL_START_COLUMN, choice == PL_CHOICE_PIPE ? 4 : START_COLUMN };

        if (seen & 1U << choice)
            continue;
        seen |= 1U << choice;

        g_autoptr(PlRun) run = pl_start(game, place, &options, NULL);
        test_run_hold(run, 0, 1);
        g_assert_cmphex(pl_run_get(run, PL_SYMBOL_MUSIC_AREA_PLAYING), ==,
                        pl_tune_id_get_bit(tunes[choice]));

        /* And it is that choice which a running game follows. */
        g_autoptr(PlGame) other = pl_game_copy(game);
        choose(other, choice, tunes[(choice + 1) % PL_N_TUNE_CHOICES]);
        resume(run, other);
        test_run_hold(run, 0, 1);
        g_assert_cmphex(pl_run_get(run, PL_SYMBOL_MUSIC_AREA_PLAYING), ==,
                        pl_tune_id_get_bit(tunes[(choice + 1) % PL_N_TUNE_CHOICES]));
    }
    g_assert_cmphex(seen % (1U << PL_N_AREA_TYPES), ==, (1U << PL_N_AREA_TYPES) - 1);
}

static void test_playing_tune_of_hack(PlGame *game)
{
    g_autoptr(PlMusic) music = pl_music_new(game, NULL);

    if (music != NULL)
        test_playing_tune(game);
    else
        g_test_skip("its driver is not the game's");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for_all("/resume-music/playing-tune", test_playing_tune);
    test_add_for_hacks("/resume-music/playing-tune", test_playing_tune_of_hack);
    test_add_for_all("/resume-music/other-tunes", test_other_tunes);
    test_add_for_all("/resume-music/hurry", test_hurry);
    test_add_for_games("/resume-music/hurry-in-area-entered-anew", test_hurry_in_area_entered_anew);
    test_add_for_games("/resume-music/paused", test_paused);
    test_add_for_sequels("/resume-music/finale", test_finale);
    test_add_for_all("/resume-music/choices", test_choices);
    test_add_for_games("/resume-music/undisturbed", test_undisturbed);
    test_add_for_all("/resume-music/start-in-the-middle", test_start_in_the_middle);
    return g_test_run();
}
