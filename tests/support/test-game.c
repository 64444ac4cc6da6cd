#include "support/test-game.h"

#include "game/io/pl-glitch.h"
#include "game/io/pl-open.h"
#include "game/io/pl-save.h"
#include "game/layout/pl-release.h"
#include "support/test-support.h"

typedef struct {
    PlGame *(*open)(void);
    void (*test)(PlGame *game);
} GameTest;

PlGame *test_game_from_bytes(GBytes *image)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PlRom) rom = pl_rom_new(image, &error);

    g_assert_no_error(error);
    PlGame *game = pl_game_new(rom, &error);
    g_assert_no_error(error);
    return game;
}

PlGame *test_demo_game(void)
{
    g_autoptr(PlRom) rom = pl_demo_rom_new();

    return test_game_from_bytes(pl_rom_get_bytes(rom));
}

PlGame *test_tight_game(void)
{
    g_autoptr(GBytes) image = test_read_file(TIGHT_ROM);

    return test_game_from_bytes(image);
}

PlGame *test_smb_game(void)
{
    g_autoptr(GBytes) image = test_smb_rom();

    return image != NULL ? test_game_from_bytes(image) : NULL;
}

PlGame *test_game_reopen(const PlGame *game)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PlRom) rom = pl_game_build_rom(game, &error);

    g_assert_no_error(error);
    return test_game_from_bytes(pl_rom_get_bytes(rom));
}

PlPlace test_game_place(const PlGame *game, const char *name)
{
    g_autoptr(GError) error = NULL;
    PlPlace place = { 0 };

    pl_game_parse_place(game, name, &place, &error);
    g_assert_no_error(error);
    return place;
}

static void run_game_test(gconstpointer data)
{
    const GameTest *entry = data;
    g_autoptr(PlGame) game = entry->open();

    if (game != NULL)
        entry->test(game);
}

void test_add_for(const char *path, const char *name, PlGame *(*open)(void),
                  void (*test)(PlGame *game))
{
    GameTest entry = { open, test };
    g_autofree char *full_path = g_strconcat(path, "/", name, NULL);

    g_test_add_data_func_full(full_path, g_memdup2(&entry, sizeof entry), run_game_test, g_free);
}

typedef struct {
    void (*test)(PlGame *game);
    char *file;
} HackTest;

static void free_hack_test(gpointer data)
{
    g_free(((HackTest *)data)->file);
    g_free(data);
}

static void run_hack_test(gconstpointer data)
{
    const HackTest *hack = data;
    g_autoptr(GBytes) image = test_read_file(hack->file);
    g_autoptr(PlGame) game = test_game_from_bytes(image);

    hack->test(game);
}

static void skip_folder(gconstpointer variable)
{
    test_outside_path(variable);
}

static void add_for_folder(const char *path, const char *variable, const char *label,
                           void (*test)(PlGame *game))
{
    const char *folder = g_getenv(variable);
    g_autoptr(GDir) dir = folder != NULL ? g_dir_open(folder, 0, NULL) : NULL;

    if (folder == NULL) {
        g_autofree char *whole = g_strconcat(path, "/", label, NULL);

        g_test_add_data_func(whole, variable, skip_folder);
    }
    for (const char *name; dir != NULL && (name = g_dir_read_name(dir)) != NULL;) {
        g_autofree char *whole = g_strconcat(path, "/", name, NULL);
        HackTest hack = { test, g_build_filename(folder, name, NULL) };

        g_test_add_data_func_full(whole, g_memdup2(&hack, sizeof hack), run_hack_test,
                                  free_hack_test);
    }
}

void test_add_for_hacks(const char *path, void (*test)(PlGame *game))
{
    add_for_folder(path, "SMB_HACKS", "hacks", test);
}

void test_add_for_music_hacks(const char *path, void (*test)(PlGame *game))
{
    add_for_folder(path, "SMB_MUSIC", "music-hacks", test);
}

void test_add_for_games(const char *path, void (*test)(PlGame *game))
{
    test_add_for(path, "demo", test_tight_game, test);
    test_add_for(path, "smb", test_smb_game, test);
}

static PlGame *open_outside(const char *variable)
{
    const char *path = test_outside_path(variable);
    g_autoptr(GBytes) image = path != NULL ? test_read_file(path) : NULL;

    return image != NULL ? test_game_from_bytes(image) : NULL;
}

static PlGame *open_lost_levels(void)
{
    return open_outside("SMB2J_FDS");
}

static PlGame *open_all_night(void)
{
    return open_outside("ANN_FDS");
}

void test_add_for_sequels(const char *path, void (*test)(PlGame *game))
{
    test_add_for(path, "lost-levels", open_lost_levels, test);
    test_add_for(path, "all-night", open_all_night, test);
}

static PlGame *open_europe(void)
{
    const char *folder = test_outside_path("SMB_HACKS");
    g_autofree char *path = folder != NULL ? g_build_filename(folder, "europe.nes", NULL) : NULL;

    if (path != NULL && !g_file_test(path, G_FILE_TEST_EXISTS))
        g_test_skip("SMB_HACKS has no europe.nes");
    if (path == NULL || g_test_failed())
        return NULL;

    g_autoptr(GBytes) image = test_read_file(path);
    return test_game_from_bytes(image);
}

void test_add_for_europe(const char *path, void (*test)(PlGame *game))
{
    test_add_for(path, "europe", open_europe, test);
}

void test_add_for_all(const char *path, void (*test)(PlGame *game))
{
    test_add_for_games(path, test);
    test_add_for_sequels(path, test);
}
