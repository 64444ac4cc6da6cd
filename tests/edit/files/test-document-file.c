#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for setresuid() */

#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>

#include "edit/check/pl-checker.h"
#include "edit/files/pl-recovery.h"
#include "support/test-disk-game.h"
#include "support/test-filed.h"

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
    g_autoptr(PlDocumentFile) document_file = test_document_file_new(game);

    test_document_file_save(document_file);
    assert_file_is(TEST_ROM_NAME, game);
    g_assert_false(test_exists(BACKUP_NAME));

    test_set_floor(document_file, "1-1", 7);
    test_document_file_save(document_file);
    g_assert_false(pl_document_is_modified(pl_document_file_get_document(document_file)));
    g_assert_cmpuint(get_floor_on_disk(TEST_ROM_NAME), ==, 7);
    assert_file_is(BACKUP_NAME, game);

    test_set_floor(document_file, "1-1", 8);
    test_document_file_save(document_file);
    test_document_file_save(document_file);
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
        g_autoptr(PlDocumentFile) document_file = test_document_file_new(game);
        guint n_changed = 0;

        test_set_floor(document_file, "1-1", 7);
        test_document_file_save(document_file);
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
    g_autoptr(PlDocumentFile) document_file = pl_document_file_new(
        document, &(PlFileOrigin){ (char *)name, file, is_plain_rom ? rom : NULL });
    g_autoptr(GFile) suggested = pl_document_file_suggest_file(document_file);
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
    g_autoptr(PlDocumentFile) document_file = test_document_file_new(game);
    g_autoptr(GError) error = NULL;

    test_overfill(document_file, "1-1");
    g_assert_false(pl_document_file_save(document_file,
                                         pl_document_file_get_origin(document_file)->file, &error));
    g_assert_error(error, PL_GAME_ERROR, PL_GAME_ERROR_INVALID);
    g_assert_true(pl_document_is_modified(pl_document_file_get_document(document_file)));
    assert_file_is(TEST_ROM_NAME, game);
    g_assert_cmpuint(count_files(test_folder()), ==, 1);
}

/* A limit on the size of files stops a write halfway, as a full disk does. */
static void test_full_disk(void)
{
    g_autoptr(PlGame) game = test_demo_game();
    g_autoptr(PlDocumentFile) document_file = test_document_file_new(game);
    g_autoptr(GFile) other = test_file("other.nes");
    struct rlimit usual;

    test_set_floor(document_file, "1-1", 7);
    g_assert_true(signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
    getrlimit(RLIMIT_FSIZE, &usual);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){ 1000, usual.rlim_max });
    gboolean saved = pl_document_file_save(
                         document_file, pl_document_file_get_origin(document_file)->file, NULL) ||
                     pl_document_file_save(document_file, other, NULL);
    setrlimit(RLIMIT_FSIZE, &usual);

    g_assert_false(saved);
    g_assert_true(pl_document_is_modified(pl_document_file_get_document(document_file)));
    assert_file_is(TEST_ROM_NAME, game);
    g_assert_cmpuint(count_files(test_folder()), ==, 1);

    test_document_file_save(document_file);
    g_assert_cmpuint(get_floor_on_disk(TEST_ROM_NAME), ==, 7);
}

static void test_read_only_folder(void)
{
    g_autoptr(PlGame) game = test_demo_game();
    g_autoptr(PlDocumentFile) document_file = test_document_file_new(game);
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autoptr(GFile) file = g_file_new_build_filename(folder, TEST_ROM_NAME, NULL);
    g_autoptr(GError) error = NULL;
    gboolean is_root = getuid() == 0;

    test_set_floor(document_file, "1-1", 7);
    g_chmod(folder, 0555);
    /* Nothing is read-only to root. */
    if (is_root && setresuid(NOBODY, NOBODY, 0) != 0) {
        g_test_skip("This root cannot become another user");
        g_rmdir(folder);
        return;
    }
    pl_document_file_save(document_file, file, &error);
    g_assert_true(!is_root || setresuid(0, 0, 0) == 0);

    g_assert_error(error, G_FILE_ERROR, G_FILE_ERROR_ACCES);
    assert_contains(error->message, TEST_ROM_NAME);
    g_assert_true(pl_document_is_modified(pl_document_file_get_document(document_file)));
    g_assert_cmpint(g_rmdir(folder), ==, 0);
}

static void count(guint *calls)
{
    (*calls)++;
}

static void test_notices_a_change(void)
{
    g_autoptr(PlGame) game = test_demo_game();
    PlDocumentFile *document_file = test_document_file_new(game);
    g_autoptr(GBytes) junk = g_bytes_new_static("junk", 4);
    guint calls = 0;

    g_signal_connect_swapped(document_file, "changed-on-disk", G_CALLBACK(count), &calls);
    g_object_unref(test_put(TEST_ROM_NAME, junk));
    while (calls == 0)
        g_main_context_iteration(NULL, TRUE);

    /* The document is now the only copy of the game, and the junk is not ours to destroy. */
    g_assert_true(pl_document_file_take_in(document_file, PL_MERGE_ASK, NULL, NULL));
    g_assert_true(pl_document_is_modified(pl_document_file_get_document(document_file)));
    test_document_file_save(document_file);
    assert_file_is(TEST_ROM_NAME, game);
    g_autoptr(GBytes) backup = test_get(BACKUP_NAME);
    assert_same_bytes(backup, junk);
    g_assert_finalize_object(document_file);
}

static GStatBuf get_status(const char *name)
{
    g_autoptr(GFile) file = test_file(name);
    GStatBuf status;

    g_assert_cmpint(g_lstat(g_file_peek_path(file), &status), ==, 0);
    return status;
}

static void test_keeps_permissions(void)
{
    static const int modes[] = { 0664, 0600, 0777 };
    g_autoptr(PlGame) game = test_demo_game();
    g_autoptr(PlDocumentFile) document_file = test_document_file_new(game);
    g_autofree char *path = g_file_get_path(pl_document_file_get_origin(document_file)->file);
    gid_t group = chown(path, getuid(), NOBODY) == 0 ? NOBODY : get_status(TEST_ROM_NAME).st_gid;
    mode_t usual = umask(022);

    for (guint i = 0; i < G_N_ELEMENTS(modes); i++) {
        g_chmod(path, modes[i]);
        test_set_floor(document_file, "1-1", 7 + i);
        test_document_file_save(document_file);
        g_assert_cmphex(get_status(TEST_ROM_NAME).st_mode & ACCESSPERMS, ==, modes[i]);
        g_assert_cmphex(get_status(BACKUP_NAME).st_mode & ACCESSPERMS, ==, modes[i]);
        g_assert_cmpuint(get_status(TEST_ROM_NAME).st_gid, ==, group);
        g_assert_cmpuint(get_status(BACKUP_NAME).st_gid, ==, group);
    }
    umask(usual);
}

static void make_link(const char *name, const char *target)
{
    g_autoptr(GFile) link = test_file(name);

    g_file_delete(link, NULL, NULL);
    g_assert_true(g_file_make_symbolic_link(link, target, NULL, NULL));
}

static void make_folder(const char *name)
{
    g_autoptr(GFile) folder = test_file(name);

    g_assert_true(g_file_make_directory(folder, NULL, NULL));
}

static void move(const char *name, const char *new_name)
{
    g_autoptr(GFile) from = test_file(name);
    g_autoptr(GFile) to = test_file(new_name);

    g_assert_cmpint(g_rename(g_file_peek_path(from), g_file_peek_path(to)), ==, 0);
}

static PlDocumentFile *open_file(const char *name, const PlGame *game, PlRom *on_disk)
{
    g_autoptr(GFile) file = test_file(name);
    g_autoptr(PlDocument) document = pl_document_new(pl_game_copy(game));

    return pl_document_file_new(document, &(PlFileOrigin){ TEST_ROM_NAME, file, on_disk });
}

/* Does what the window does: waits for news of the file, and takes that in. */
static void assert_becomes(PlDocumentFile *document_file, PlFileState state, gboolean modified)
{
    guint calls = 0;
    gulong handler =
        g_signal_connect_swapped(document_file, "changed-on-disk", G_CALLBACK(count), &calls);

    while (calls == 0)
        g_main_context_iteration(NULL, TRUE);
    g_signal_handler_disconnect(document_file, handler);
    g_assert_true(pl_document_file_take_in(document_file, PL_MERGE_ASK, NULL, NULL));
    g_assert_cmpint(pl_document_file_get_state(document_file), ==, state);
    g_assert_cmpint(pl_document_is_modified(pl_document_file_get_document(document_file)), ==,
                    modified);
}

static void put_with_floor(const char *name, const PlGame *game, guint floor)
{
    g_autoptr(PlGame) edited = pl_game_copy(game);

    test_edit_level(edited, "1-1")->header.floor = floor;
    g_autoptr(PlGame) saved = test_game_reopen(edited);
    g_object_unref(test_put(name, pl_rom_get_bytes(pl_game_get_rom(saved))));
}

static void test_through_links(void)
{
    g_autoptr(PlGame) game = test_demo_game();

    make_folder("roms");
    g_object_unref(test_put("roms/real.nes", pl_rom_get_bytes(pl_game_get_rom(game))));
    make_link("roms/latest.nes", "real.nes");
    make_link(TEST_ROM_NAME, "roms/latest.nes");
    g_autoptr(PlDocumentFile) document_file = open_file(TEST_ROM_NAME, game, pl_game_get_rom(game));

    put_with_floor("roms/real.nes", game, 7);
    assert_becomes(document_file, PL_FILE_HAS_GAME, FALSE);
    g_assert_cmpuint(test_level(test_document_file_game(document_file), "1-1")->header.floor, ==,
                     7);

    make_link("roms/latest.nes", "next.nes");
    assert_becomes(document_file, PL_FILE_IS_GONE, TRUE);
    put_with_floor("roms/next.nes", game, 8);
    assert_becomes(document_file, PL_FILE_HAS_GAME, FALSE);

    /* A link in the backup's place must not lead the backup onto another ROM. */
    make_link("roms/next.nes.bak", "real.nes");
    test_set_floor(document_file, "1-1", 9);
    test_document_file_save(document_file);
    g_assert_cmpuint(get_floor_on_disk("roms/next.nes"), ==, 9);
    g_assert_cmpuint(get_floor_on_disk("roms/next.nes.bak"), ==, 8);
    g_assert_cmpuint(get_floor_on_disk("roms/real.nes"), ==, 7);

    move("roms/next.nes", "away.nes");
    test_document_file_save(document_file);
    g_assert_cmpuint(get_floor_on_disk("roms/next.nes"), ==, 9);
    g_assert_true(S_ISLNK(get_status(TEST_ROM_NAME).st_mode));
    g_assert_true(S_ISLNK(get_status("roms/latest.nes").st_mode));
}

static void test_disk_gets_damaged(void)
{
    g_autoptr(PlGame) game = test_disk_game();
    g_autoptr(PlDocumentFile) document_file = test_document_file_new(game);
    GBytes *sound = pl_rom_get_bytes(pl_game_get_rom(game));
    g_autoptr(GBytes) miscounted = test_poke(sound, 57, "03");

    g_object_unref(test_put(TEST_ROM_NAME, miscounted));
    assert_becomes(document_file, PL_FILE_HAS_NO_GAME, TRUE);
    g_assert_true(pl_game_equal(test_document_file_game(document_file), game));
    g_object_unref(test_put(TEST_ROM_NAME, sound));
    assert_becomes(document_file, PL_FILE_HAS_GAME, FALSE);
}

static void test_file_goes_and_comes_back(void)
{
    g_autoptr(PlGame) game = test_demo_game();
    g_autoptr(PlDocumentFile) document_file = test_document_file_new(game);
    g_autoptr(GBytes) cut = g_bytes_new_from_bytes(pl_rom_get_bytes(pl_game_get_rom(game)), 0, 99);

    move(TEST_ROM_NAME, "away.nes");
    assert_becomes(document_file, PL_FILE_IS_GONE, TRUE);
    g_object_unref(test_put(TEST_ROM_NAME, cut));
    assert_becomes(document_file, PL_FILE_HAS_NO_GAME, TRUE);
    move("away.nes", TEST_ROM_NAME);
    assert_becomes(document_file, PL_FILE_HAS_GAME, FALSE);

    /* The return of the file does not save what was edited meanwhile. */
    move(TEST_ROM_NAME, "away.nes");
    assert_becomes(document_file, PL_FILE_IS_GONE, TRUE);
    test_set_floor(document_file, "1-1", 7);
    move("away.nes", TEST_ROM_NAME);
    assert_becomes(document_file, PL_FILE_HAS_GAME, TRUE);
}

static void test_deleted_file_can_be_recovered(PlGame *game)
{
    g_autoptr(PlDocumentFile) document_file = test_document_file_new(game);
    PlRecovery *recovery = pl_recovery_new(document_file);

    g_assert_true(g_file_delete(pl_document_file_get_origin(document_file)->file, NULL, NULL));
    assert_becomes(document_file, PL_FILE_IS_GONE, TRUE);
    g_assert_finalize_object(recovery);

    g_autoptr(PlRecovery) claimed = pl_recovery_claim();
    test_document_file_save(pl_recovery_get_file(claimed));
    assert_file_is(TEST_ROM_NAME, game);
}

static void test_zip_goes(void)
{
    g_autoptr(PlGame) game = test_demo_game();
    g_autoptr(GBytes) zip = test_zip(TEST_ROM_NAME, pl_rom_get_bytes(pl_game_get_rom(game)), NULL);
    g_autoptr(GBytes) cut = g_bytes_new_from_bytes(zip, 0, 99);
    g_autoptr(GError) error = NULL;

    make_folder("roms");
    g_autoptr(GFile) file = test_put("roms/pack.zip", zip);
    g_autoptr(PlDocumentFile) document_file = open_file("roms/pack.zip", game, NULL);
    g_assert_false(pl_document_file_save(document_file, file, &error));
    g_assert_error(error, G_FILE_ERROR, G_FILE_ERROR_EXIST);

    /* A file's time is coarser than this test is quick. */
    g_object_unref(test_put("roms/pack.zip", cut));
    g_assert_true(g_file_set_attribute_uint64(file, G_FILE_ATTRIBUTE_TIME_MODIFIED, 1,
                                              G_FILE_QUERY_INFO_NONE, NULL, NULL));
    assert_becomes(document_file, PL_FILE_HAS_NO_GAME, TRUE);
    g_object_unref(test_put("roms/pack.zip", zip));
    assert_becomes(document_file, PL_FILE_HAS_GAME, FALSE);

    move("roms", "away");
    pl_document_file_look_soon(document_file);
    assert_becomes(document_file, PL_FILE_IS_GONE, TRUE);
    g_autoptr(GFile) folder = pl_document_file_get_folder(document_file);
    g_assert_true(g_file_query_exists(folder, NULL));
}

static void test_junk_spares_the_backup(void)
{
    g_autoptr(PlGame) game = test_demo_game();
    g_autoptr(PlDocumentFile) document_file = test_document_file_new(game);
    g_autoptr(GBytes) junk = g_bytes_new_static("junk", 4);

    test_set_floor(document_file, "1-1", 7);
    test_document_file_save(document_file);
    g_object_unref(test_put(TEST_ROM_NAME, junk));
    test_document_file_save(document_file);
    assert_file_is(BACKUP_NAME, game);
    g_autoptr(GBytes) kept = test_get(TEST_ROM_NAME " 2" PL_BACKUP_SUFFIX);
    assert_same_bytes(kept, junk);
}

static guint count_new_errors(const PlGame *game, PlRom *before)
{
    g_autoptr(GArray) problems = pl_game_check(game);
    g_autoptr(GArray) errors = pl_new_errors_find(game, problems, before);

    return errors->len;
}

static void add_fatal_enemy(PlGame *game, int column)
{
    PlEnemy enemy = pl_enemy_make(PL_ENEMY_FIREWORKS, column, 5);

    pl_area_add_enemy(test_edit_level(game, "1-1"), &enemy);
}

static void test_new_errors(PlGame *game)
{
    g_assert_cmpuint(count_new_errors(game, pl_game_get_rom(game)), ==, 0);
    g_array_set_size(test_edit_level(game, "1-1")->enemies, 0);
    guint n_others = count_new_errors(game, pl_game_get_rom(game));
    add_fatal_enemy(game, 40);
    g_assert_cmpuint(count_new_errors(game, pl_game_get_rom(game)), ==, n_others + 1);

    /* Once it came with the game, an error may move, but excuses no other. */
    g_autoptr(PlGame) flawed = test_game_reopen(game);
    PlRom *before = pl_game_get_rom(flawed);
    g_assert_cmpuint(count_new_errors(game, before), ==, 0);
    pl_area_enemy(test_edit_level(flawed, "1-1"), 0)->column++;
    g_assert_cmpuint(count_new_errors(flawed, before), ==, 0);
    add_fatal_enemy(flawed, 40);
    g_assert_cmpuint(count_new_errors(flawed, before), ==, 1);
    g_array_set_size(test_edit_level(flawed, "1-1")->enemies, 0);
    add_fatal_enemy(flawed, 60);
    g_assert_cmpuint(count_new_errors(flawed, before), ==, 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    test_add_for_games("/document-file/backup", test_saves_with_a_backup);
    test_add_for_games("/document-file/over-budget", test_over_budget_writes_nothing);
    g_test_add_func("/document-file/dumps", test_every_dump_saves_in_its_own_form);
    g_test_add_func("/document-file/new-name", test_suggests_a_new_name);
    g_test_add_func("/document-file/full-disk", test_full_disk);
    g_test_add_func("/document-file/read-only", test_read_only_folder);
    g_test_add_func("/document-file/notices", test_notices_a_change);
    g_test_add_func("/document-file/permissions", test_keeps_permissions);
    g_test_add_func("/document-file/links", test_through_links);
    g_test_add_func("/document-file/disk-gets-damaged", test_disk_gets_damaged);
    g_test_add_func("/document-file/goes-and-comes-back", test_file_goes_and_comes_back);
    test_add_for_games("/document-file/deleted", test_deleted_file_can_be_recovered);
    g_test_add_func("/document-file/zip-goes", test_zip_goes);
    g_test_add_func("/document-file/junk-spares-backup", test_junk_spares_the_backup);
    test_add_for_all("/document-file/new-errors", test_new_errors);
    return g_test_run();
}
