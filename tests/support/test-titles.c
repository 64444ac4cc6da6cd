#include "support/test-titles.h"

#include "game/layout/pl-title-symbols.h"
#include "play/pl-steering.h"
#include "support/test-support.h"

/* The top score is written once the title runs. */
#define SETTLING_FRAMES 3

PlRun *test_title_run(const PlGame *game)
{
    g_autoptr(GError) error = NULL;
    PlRun *run = pl_run_new(game, &error);

    g_assert_no_error(error);
    g_assert_true(pl_run_until(run, pl_run_is_at_title));
    test_run_hold(run, 0, SETTLING_FRAMES);
    return run;
}

PlGame *test_title_describe_anew(const PlGame *demo, guint address, guint size)
{
    const PlLayout *layout = pl_game_get_layout(demo);
    const guint16 old[] = { GUINT16_TO_LE(PL_SYMBOL_TITLE_LIST),
                            GUINT16_TO_LE(pl_layout_address(layout, PL_SYMBOL_TITLE_LIST)),
                            GUINT16_TO_LE(pl_layout_size(layout, PL_SYMBOL_TITLE_LIST)) };
    const guint16 anew[] = { old[0], GUINT16_TO_LE(address), GUINT16_TO_LE(size) };
    guint8 *rom = pl_game_copy_rom_data(demo);
    g_autoptr(GBytes) image = g_bytes_new_take(rom, pl_game_get_rom_size(demo));
    gsize at = 0;

    while (memcmp(rom + at, old, sizeof old) != 0)
        g_assert_cmpuint(++at + sizeof old, <, g_bytes_get_size(image));
    memcpy(rom + at, anew, sizeof anew);
    return test_game_from_bytes(image);
}

void test_add_for_all_titles(const char *path, void (*test)(PlGame *game))
{
    test_add_for_all(path, test);
    test_add_for_hacks(path, test);
}

gboolean test_title_is_editable(const PlGame *game)
{
    const PlLayout *layout = pl_game_get_layout(game);
    const char *reason = pl_title_screen_explain(layout);

    if (reason == NULL)
        return TRUE;
    g_assert_false(layout->is_known_dump || layout->is_described);
    g_test_skip(reason);
    return FALSE;
}
