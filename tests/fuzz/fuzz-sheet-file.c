/* Tiles as .chr or PNG: what comes in breaks no guard, and is exported as it came. */
#include "edit/look/pl-sheet-file.h"
#include "fuzz/fuzz-target.h"
#include "game/art/pl-tile-guards.h"
#include "support/test-game.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(PlGame) game = test_demo_game();
    g_autoptr(PlGame) again = pl_game_copy(game);
    g_autoptr(GBytes) file = g_bytes_new(data, size);
    g_autoptr(GString) notes = g_string_new(NULL);
    g_autoptr(GError) error = NULL;

    if (!pl_sheet_import(game, file, notes, &error)) {
        g_assert_true(g_utf8_validate(error->message, -1, NULL));
        g_assert_false(pl_game_is_edited(game));
        return 0;
    }
    g_assert_true(g_utf8_validate(notes->str, -1, NULL));
    g_assert_cmpint(pl_split_check(pl_game_get_layout(game), NULL), ==, PL_SPLIT_SOUND);

    g_autoptr(GBytes) exported = pl_sheet_export_png(game, NULL);
    g_assert_true(pl_sheet_import(again, exported, NULL, NULL));
    g_assert_true(pl_game_equal(again, game));
    return 0;
}
