/* Settings: a refusal changes nothing, and what is taken can be saved, listed and set again.
 *
 * The input is lines of KEY=VALUE. A key that the game lacks stands for one that it has.
 * `SMB_ROM` takes the place of the demo if it is there.
 */
#include "fuzz/fuzz-target.h"
#include "game/screens/pl-names.h"
#include "support/test-game.h"
#include "support/test-support.h"

#define MOST_LINES 8

static PlGame *open_game(void)
{
    if (g_getenv("SMB_ROM") == NULL)
        return test_demo_game();

    g_autoptr(GBytes) image = test_read_file(g_getenv("SMB_ROM"));
    return test_game_from_bytes(image);
}

static void try_line(PlGame *game, const GArray *settings, const char *line)
{
    g_auto(GStrv) halves = g_strsplit(line, "=", 2);

    if (g_strv_length(halves) < 2)
        return;

    const PlSetting *setting = pl_settings_find(settings, halves[0]);
    g_autoptr(PlGame) before = pl_game_copy(game);
    g_autoptr(GString) notes = g_string_new(NULL);
    g_autoptr(GError) error = NULL;

    if (setting == NULL)
        setting = &g_array_index(settings, PlSetting, g_str_hash(halves[0]) % settings->len);
    if (pl_names_assign(game, &(PlAssignment){ setting->key, halves[1] }, 1, notes, &error))
        return;
    g_assert_true(g_utf8_validate(error->message, -1, NULL) || !g_utf8_validate(line, -1, NULL));
    g_assert_true(pl_game_equal(game, before));
}

static void check_way_back(const PlGame *game)
{
    g_autoptr(PlGame) saved = test_game_reopen(game);
    g_autoptr(PlGame) again = pl_game_copy(pl_game_get_original(game));

    for (PlPartId id = 0; id < PL_N_PARTS; id++) {
        g_autoptr(GError) error = NULL;

        if (pl_keyed_part_matches(id, again, saved))
            continue;
        pl_game_take_settings(again, saved, id, &error);
        g_assert_no_error(error);
    }
    for (PlPartId id = 0; id < PL_N_PARTS; id++)
        g_assert_true(pl_keyed_part_matches(id, again, game));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(PlGame) game = open_game();
    g_autoptr(GArray) settings = pl_game_list_settings(game);
    g_autofree char *text = g_strndup(size > 0 ? (const char *)data : "", size);
    g_auto(GStrv) lines = g_strsplit(text, "\n", MOST_LINES);

    for (GStrv line = lines; *line != NULL; line++)
        try_line(game, settings, *line);
    if (pl_game_is_edited(game))
        check_way_back(game);
    return 0;
}
