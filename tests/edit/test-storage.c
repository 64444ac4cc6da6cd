#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for setresuid() */

#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>

#include "test-filed.h"

#define BACKUP_NAME TEST_ROM_NAME PL_BACKUP_SUFFIX
#define NOBODY 65534

static void assert_file_is(const char *name, const PlGame *game)
{
    g_autoptr(GBytes) image = test_get(name);

    assert_same_bytes(image, pl_rom_get_bytes(pl_game_get_rom(game)));
}

static guint get_floor_on_disk(const char *name)
{
    g_autoptr(PlGame) game = test_game_on_disk(name);

    return test_level(game, "1-1")->header.floor;
}

static guint count_files(const char *folder)
{
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    guint count = 0;

    while (g_dir_read_name(files) != NULL)
        count++;
    return count;
}

static void test_saves_with_a_backup(PlGame *game)
{
    g_autoptr(PlStorage) storage = test_storage_new(game);

    test_storage_save(storage);
    assert_file_is(TEST_ROM_NAME, game);
    g_assert_false(test_exists(BACKUP_NAME));

    test_set_floor(storage, "1-1", 7);
    test_storage_save(storage);
    g_assert_false(pl_document_is_modified(pl_storage_get_document(storage)));
    g_assert_cmpuint(get_floor_on_disk(TEST_ROM_NAME), ==, 7);
    assert_file_is(BACKUP_NAME, game);

    test_set_floor(storage, "1-1", 8);
    test_storage_save(storage);
    test_storage_save(storage);
    g_assert_cmpuint(get_floor_on_disk(BACKUP_NAME), ==, 7);
}

static void test_every_dump_saves_in_its_own_form(void)
{
    g_autoptr(PlGame) clean = test_smb_game();
    if (clean == NULL)
        return;

    g_autoptr(GBytes) content = pl_rom_get_content(pl_game_get_rom(clean));
    for (const TestDump *dump = test_dumps; dump->name != NULL; dump++) {
        g_autoptr(GBytes) image = test_wrap(dump, content);
        g_autoptr(PlGame) game = test_game_from_bytes(image);
        g_autoptr(PlStorage) storage = test_storage_new(game);
        guint n_changed = 0;

        test_set_floor(storage, "1-1", 7);
        test_storage_save(storage);
        g_autoptr(GBytes) saved = test_get(TEST_ROM_NAME);
        const guint8 *before = g_bytes_get_data(image, NULL);
        const guint8 *after = g_bytes_get_data(saved, NULL);
        g_assert_cmpuint(g_bytes_get_size(saved), ==, g_bytes_get_size(image));
        for (gsize i = 0; i < g_bytes_get_size(image); i++)
            n_changed += before[i] != after[i];
        g_assert_cmpuint(n_changed, ==, 1);
        g_assert_cmpuint(get_floor_on_disk(TEST_ROM_NAME), ==, 7);
    }
}

static void assert_suggests(const char *name, gboolean is_plain_rom, const char *expected)
{
    g_autoptr(PlDocument) document = pl_document_new(test_demo_game());
    g_autoptr(GFile) file = test_file(is_plain_rom ? name : "pack.zip");
    PlRom *rom = pl_game_get_rom(pl_document_get_game(document));
    g_autoptr(PlStorage) storage =
        pl_storage_new(document, &(PlFileOrigin){ (char *)name, file, is_plain_rom ? rom : NULL });
    g_autoptr(GFile) suggested = pl_storage_suggest_file(storage);
    g_autoptr(GFile) wanted = test_file(expected);

    g_assert_cmpstr(g_file_peek_path(suggested), ==, g_file_peek_path(wanted));
}

static void test_suggests_a_new_name(void)
{
    g_autoptr(GBytes) nothing = g_bytes_new(NULL, 0);

    assert_suggests("Bros. (World).nes", TRUE, "Bros. (World) (edited).nes");
    assert_suggests("Bros. (World)", TRUE, "Bros. (World) (edited).nes");
    assert_suggests("zipped.NES", FALSE, "zipped.nes");
    g_object_unref(test_put("zipped.nes", nothing));
    assert_suggests("zipped.NES", FALSE, "zipped 2.nes");
}

static void test_over_budget_writes_nothing(PlGame *game)
{
    g_autoptr(PlStorage) storage = test_storage_new(game);
    g_autoptr(GError) error = NULL;

    test_overfill(storage, "1-1");
    g_assert_false(pl_storage_save(storage, pl_storage_get_origin(storage)->file, &error));
    g_assert_error(error, PL_GAME_ERROR, PL_GAME_ERROR_INVALID);
    g_assert_true(pl_document_is_modified(pl_storage_get_document(storage)));
    assert_file_is(TEST_ROM_NAME, game);
    g_assert_cmpuint(count_files(test_folder()), ==, 1);
}

/* A limit on the size of files stops a write halfway, as a full disk does. */
static void test_full_disk(void)
{
    g_autoptr(PlGame) game = test_demo_game();
    g_autoptr(PlStorage) storage = test_storage_new(game);
    g_autoptr(GFile) other = test_file("other.nes");
    struct rlimit usual;

    test_set_floor(storage, "1-1", 7);
    g_assert_true(signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
    getrlimit(RLIMIT_FSIZE, &usual);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){ 1000, usual.rlim_max });
    gboolean saved = pl_storage_save(storage, pl_storage_get_origin(storage)->file, NULL) ||
                     pl_storage_save(storage, other, NULL);
    setrlimit(RLIMIT_FSIZE, &usual);

    g_assert_false(saved);
    g_assert_true(pl_document_is_modified(pl_storage_get_document(storage)));
    assert_file_is(TEST_ROM_NAME, game);
    g_assert_cmpuint(count_files(test_folder()), ==, 1);

    test_storage_save(storage);
    g_assert_cmpuint(get_floor_on_disk(TEST_ROM_NAME), ==, 7);
}

static void test_read_only_folder(void)
{
    g_autoptr(PlGame) game = test_demo_game();
    g_autoptr(PlStorage) storage = test_storage_new(game);
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autoptr(GFile) file = g_file_new_build_filename(folder, TEST_ROM_NAME, NULL);
    g_autoptr(GError) error = NULL;
    gboolean is_root = getuid() == 0;

    test_set_floor(storage, "1-1", 7);
    g_chmod(folder, 0555);
    /* Nothing is read-only to root. */
    if (is_root && setresuid(NOBODY, NOBODY, 0) != 0) {
        g_test_skip("This root cannot become another user");
        g_rmdir(folder);
        return;
    }
    pl_storage_save(storage, file, &error);
    g_assert_true(!is_root || setresuid(0, 0, 0) == 0);

    g_assert_error(error, G_FILE_ERROR, G_FILE_ERROR_ACCES);
    assert_contains(error->message, TEST_ROM_NAME);
    g_assert_true(pl_document_is_modified(pl_storage_get_document(storage)));
    g_assert_cmpint(g_rmdir(folder), ==, 0);
}

static void count(guint *calls)
{
    (*calls)++;
}

static void test_notices_a_change(void)
{
    g_autoptr(PlGame) game = test_demo_game();
    PlStorage *storage = test_storage_new(game);
    g_autoptr(GBytes) junk = g_bytes_new_static("junk", 4);
    guint calls = 0;

    g_signal_connect_swapped(storage, "changed-on-disk", G_CALLBACK(count), &calls);
    g_object_unref(test_put(TEST_ROM_NAME, junk));
    while (calls == 0)
        g_main_context_iteration(NULL, TRUE);

    /* The document is now the only copy of the game, and the junk is not ours to destroy. */
    g_assert_true(pl_storage_take_in(storage, PL_MERGE_ASK, NULL, NULL));
    g_assert_true(pl_document_is_modified(pl_storage_get_document(storage)));
    test_storage_save(storage);
    assert_file_is(TEST_ROM_NAME, game);
    g_autoptr(GBytes) backup = test_get(BACKUP_NAME);
    assert_same_bytes(backup, junk);
    g_assert_finalize_object(storage);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    test_add_for_games("/storage/backup", test_saves_with_a_backup);
    test_add_for_games("/storage/over-budget", test_over_budget_writes_nothing);
    g_test_add_func("/storage/dumps", test_every_dump_saves_in_its_own_form);
    g_test_add_func("/storage/new-name", test_suggests_a_new_name);
    g_test_add_func("/storage/full-disk", test_full_disk);
    g_test_add_func("/storage/read-only", test_read_only_folder);
    g_test_add_func("/storage/notices", test_notices_a_change);
    return g_test_run();
}
