/* The title's demo as a setting. */
#include "game/io/pl-expand.h"
#include "game/layout/pl-recording-symbols.h"
#include "game/parts/pl-keys.h"
#include "game/screens/pl-recording.h"
#include "support/test-hack.h"

static guint get_room(const PlGame *game)
{
    return pl_recording_get_room(pl_game_get_layout(game));
}

static void set(PlGame *game, const char *steps)
{
    g_autoptr(GError) error = NULL;

    pl_game_set(game, PL_RECORDING_KEY, steps, &error);
    g_assert_no_error(error);
}

static void assert_steps(const PlGame *game, const char *expected)
{
    g_autofree char *steps = pl_game_get(game, PL_RECORDING_KEY, NULL);

    g_assert_cmpstr(steps, ==, expected);
}

static void assert_refused(PlGame *game, const char *steps, const char *cause)
{
    g_autoptr(GError) error = NULL;
    PlRevision before = pl_game_get_revision(game);

    g_assert_false(pl_game_set(game, PL_RECORDING_KEY, steps, &error));
    g_assert_error(error, PL_GAME_ERROR, PL_GAME_ERROR_INVALID);
    if (strstr(error->message, cause) == NULL)
        g_test_fail_printf("“%s” lacks “%s”", error->message, cause);
    g_assert_cmpuint(pl_game_get_revision(game), ==, before);
}

static char *make_steps(guint count)
{
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < count; i++)
        g_string_append_printf(text, "%s%s:%u", i > 0 ? " " : "", i % 2 ? "left" : "a+b", i + 1);
    return g_string_free(text, FALSE);
}

static void test_room_is_found_again(PlGame *game)
{
    guint room = get_room(game);
    g_autofree char *full = make_steps(room);
    g_autofree char *too_many = make_steps(room + 1);

    g_assert_cmpuint(room, >, 1);
    set(game, "");

    g_autoptr(PlGame) emptied = test_game_reopen(game);
    assert_steps(emptied, "");
    g_assert_cmpuint(get_room(emptied), ==, room);
    assert_refused(emptied, too_many, "has room for");
    set(emptied, full);

    g_autoptr(PlGame) filled = test_game_reopen(emptied);
    assert_steps(filled, full);
    g_assert_cmpuint(get_room(filled), ==, room);
}

static void test_old_steps_give_old_bytes(PlGame *game)
{
    g_autofree char *old = pl_game_get(game, PL_RECORDING_KEY, NULL);
    g_autofree char *full = make_steps(get_room(game));

    set(game, full);
    set(game, "down:1");
    g_assert_true(pl_game_is_edited(game));
    set(game, old);
    g_assert_false(pl_game_is_edited(game));
}

static void test_expanding(PlGame *game)
{
    set(game, "right:9");

    g_autoptr(PlGame) expanded = pl_game_expand(game, NULL);
    g_autoptr(PlGame) saved = test_game_reopen(expanded);
    assert_steps(saved, "right:9");
    g_assert_cmpuint(get_room(saved), ==, get_room(game));
}

static void test_bytes(void)
{
    g_autoptr(PlGame) game = test_demo_game();

    set(game, "right+a:13 left+b:255 up+down:1");

    const PlLayout *layout = pl_game_get_layout(game);
    g_assert_cmpmem(layout->memory + pl_layout_address(layout, PL_SYMBOL_RECORDING_BUTTONS), 3,
                    "\x81\x42\x0C", 3);
    g_assert_cmpmem(layout->memory + pl_layout_address(layout, PL_SYMBOL_RECORDING_LENGTHS), 4,
                    "\x0D\xFF\x01\x00", 4);
}

static void test_spellings(void)
{
    static const char *const spellings[][2] = {
        { "A+Right:13", "right+a:13" },
        { " right : 5,\r\n\tleft + b:0x10; wait:3 ", "right:5 left+b:16 wait:3" },
        { "right:600", "right:255 right:255 right:90" },
        { "up:255 up:1", "up:255 up:1" },
        { " ", "" },
    };
    g_autoptr(PlGame) game = test_demo_game();

    for (gsize i = 0; i < G_N_ELEMENTS(spellings); i++) {
        set(game, spellings[i][0]);
        assert_steps(game, spellings[i][1]);
    }
}

static void test_refusals(void)
{
    static const char *const refusals[][2] = {
        { "start:5", "cannot press “start”" },
        { "a:1 right+select:5", "cannot press “select”" },
        { "right:0 a:5", "“right:0” is no step" },
        { "right", "“right” is no step" },
        { "right:", "is no step" },
        { ":5", "is no step" },
        { "right:-1", "is no step" },
        { "right:1:2", "is no step" },
        { "right:99999999999", "is no step" },
        { "right+:5", "cannot press" },
        { "\xFF:5", "cannot press" },
        { "right:65535", "takes 257 steps" },
    };
    g_autoptr(PlGame) game = test_demo_game();

    for (gsize i = 0; i < G_N_ELEMENTS(refusals); i++)
        assert_refused(game, refusals[i][0], refusals[i][1]);
}

static PlGame *open_with_byte(const PlGame *game, PlSymbol table, guint index, guint8 byte)
{
    g_auto(TestHack) hack = test_hack_begin(game);

    hack.image[pl_layout_locate_entry(pl_game_get_layout(game), table, index)] = byte;
    return test_hack_open(&hack);
}

/* Other tools record Start, which does nothing. */
static void test_start_is_left_alone(void)
{
    g_autoptr(PlGame) demo = test_demo_game();
    g_autoptr(PlGame) game = open_with_byte(demo, PL_SYMBOL_RECORDING_BUTTONS, 0,
                                            pl_recording_mirror_buttons(PL_NES_BUTTON_START));
    g_autofree char *steps = pl_game_get(game, PL_RECORDING_KEY, NULL);

    g_assert_true(g_str_has_prefix(steps, "wait:"));
    test_old_steps_give_old_bytes(game);
}

static void test_tables_that_do_not_adjoin(void)
{
    g_autoptr(PlGame) demo = test_demo_game();
    g_autoptr(PlGame) game = open_with_byte(demo, PL_SYMBOL_RECORDING_LENGTHS, get_room(demo), 1);
    g_autoptr(GError) error = NULL;

    g_assert_false(pl_game_set(game, PL_RECORDING_KEY, "a:1", &error));
    g_assert_error(error, PL_GAME_ERROR, PL_GAME_ERROR_UNSUPPORTED);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for_all("/recording/room-is-found-again", test_room_is_found_again);
    test_add_for_all("/recording/old-steps-give-old-bytes", test_old_steps_give_old_bytes);
    test_add_for_games("/recording/expanding", test_expanding);
    g_test_add_func("/recording/bytes", test_bytes);
    g_test_add_func("/recording/spellings", test_spellings);
    g_test_add_func("/recording/refusals", test_refusals);
    g_test_add_func("/recording/start-is-left-alone", test_start_is_left_alone);
    g_test_add_func("/recording/tables-that-do-not-adjoin", test_tables_that_do_not_adjoin);
    return g_test_run();
}
