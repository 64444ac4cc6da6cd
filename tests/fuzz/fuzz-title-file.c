/* A title as .nam or PNG: what comes in can be saved, and its own files then change nothing. */
#include "edit/look/pl-title-file.h"
#include "fuzz/fuzz-target.h"
#include "support/test-game.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(PlGame) game = test_demo_game();
    g_autoptr(GBytes) file = g_bytes_new(data, size);
    g_autoptr(GString) notes = g_string_new(NULL);
    g_autoptr(GError) error = NULL;

    if (!pl_title_import(game, file, notes, &error)) {
        g_assert_true(g_utf8_validate(error->message, -1, NULL));
        g_assert_false(pl_game_is_edited(game));
        return 0;
    }
    g_assert_true(g_utf8_validate(notes->str, -1, NULL));

    g_autoptr(PlGame) saved = test_game_reopen(game);
    g_autoptr(GBytes) nam = pl_title_export_nam(game, NULL), png = pl_title_export_png(game, NULL);
    g_string_truncate(notes, 0);
    g_assert_true(pl_title_import(saved, nam, notes, NULL));
    g_assert_true(pl_title_import(saved, png, notes, NULL));
    g_assert_cmpstr(notes->str, ==, "");
    g_assert_false(pl_game_is_edited(saved));
    return 0;
}
