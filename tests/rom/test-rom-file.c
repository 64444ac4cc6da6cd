#include "rom/pl-rom-file.h"
#include "support/test-folder.h"
#include "support/test-images.h"
#include "support/test-support.h"

#include <glib/gstdio.h>
#include <sys/resource.h>

static GBytes *first, *second, *text;

static void assert_loads(GFile *file, const char *entry, GBytes *expected)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PlRom) rom = pl_rom_load(file, entry, &error);

    g_assert_no_error(error);
    assert_same_bytes(pl_rom_get_bytes(rom), expected);
}

static void assert_refused(GBytes *contents, const char *entry, PlRomError code, const char *cause)
{
    g_autoptr(GFile) file = test_put("input.zip", contents);
    g_autoptr(GError) error = NULL;

    g_assert_null(pl_rom_load(file, entry, &error));
    g_assert_error(error, PL_ROM_ERROR, (int)code);
    assert_contains(error->message, "input.zip");
    assert_contains(error->message, cause);
}

static void test_any_name(void)
{
    g_autoptr(GFile) file = test_put("-<b>%s \xff.txt", first);

    assert_loads(file, NULL, first);
}

static void test_zip_with_strays(void)
{
    g_autoptr(GBytes) nothing = g_bytes_new(NULL, 0);
    g_autoptr(GBytes) lookalike = g_bytes_new_take(g_malloc0(40960), 40960);
    g_autoptr(GBytes) zip = test_zip("roms/", nothing, "__MACOSX/roms/._a.nes", text, "empty",
                                     nothing, "a.sav", lookalike, "roms/マリオ", second, NULL);
    g_autoptr(GFile) file = test_put("game.nes", zip);
    g_autofree char *found = NULL;
    g_autoptr(GBytes) contents = pl_rom_file_read(file, NULL, PL_WANT_ROM, &found, NULL);

    assert_same_bytes(contents, second);
    g_assert_cmpstr(found, ==, "roms/マリオ");
}

static void test_zip_with_several(void)
{
    g_autoptr(GBytes) patch = g_bytes_new_static("PATCHEOF", 8);
    g_autoptr(GBytes) zip =
        test_zip("us/a.nes", first, "eu/a.nes", second, "eu/b.nes", second, "fix.ips", patch, NULL);
    g_autoptr(GFile) file = test_put("pack.zip", zip);
    g_auto(GStrv) names = pl_rom_file_list(file, PL_WANT_ROM | PL_WANT_PATCH, NULL);
    g_autoptr(GBytes) only_patch = pl_rom_file_read(file, NULL, PL_WANT_PATCH, NULL, NULL);

    g_assert_cmpstrv(names, ((const char *[]){ "us/a.nes", "eu/a.nes", "eu/b.nes", "fix.ips", 0 }));
    assert_same_bytes(only_patch, patch);
    assert_loads(file, "us/a.nes", first);
    assert_loads(file, "b.nes", second);
    assert_refused(zip, NULL, PL_ROM_ERROR_AMBIGUOUS, "us/a.nes\n  eu/a.nes\n  eu/b.nes");
    assert_refused(zip, "a.nes", PL_ROM_ERROR_AMBIGUOUS, "does not name one");
}

static void test_bad_zips(void)
{
    g_autoptr(GBytes) no_rom = test_zip("readme.txt", text, NULL);
    g_autoptr(GBytes) good = test_zip("a.nes", first, NULL);
    g_autoptr(GBytes) cut = g_bytes_new_from_bytes(good, 0, 20000);
    g_autoptr(GBytes) flipped = test_poke(good, 20000, "00112233");
    g_autoptr(GBytes) zeros = g_bytes_new_take(g_malloc0(PL_ROM_MAX_SIZE + 1), PL_ROM_MAX_SIZE + 1);
    g_autoptr(GBytes) huge = test_poke(zeros, 0, TEST_INES_HEADER);
    g_autoptr(GBytes) bomb = test_zip("a.nes", huge, NULL);

    assert_refused(no_rom, NULL, PL_ROM_ERROR_FOREIGN, "no NES ROM");
    assert_refused(cut, NULL, PL_ROM_ERROR_DAMAGED, "cannot be read");
    assert_refused(flipped, NULL, PL_ROM_ERROR_DAMAGED, "cannot be read");
    assert_refused(bomb, NULL, PL_ROM_ERROR_TOO_LARGE, "limit");
}

static void test_read_limit(void)
{
    g_autoptr(GFile) file = test_put("a", first);
    g_autoptr(GFile) endless = g_file_new_for_path("/dev/zero");
    g_autoptr(GBytes) whole = pl_file_read(file, g_bytes_get_size(first), NULL);
    g_autoptr(GError) error = NULL;

    assert_same_bytes(whole, first);
    g_assert_null(pl_file_read(file, g_bytes_get_size(first) - 1, NULL));
    g_assert_null(pl_file_read(endless, 1000000, &error));
    g_assert_error(error, PL_ROM_ERROR, PL_ROM_ERROR_TOO_LARGE);
}

static void test_write_through_link(void)
{
    g_autoptr(GFile) file = test_put("real", first);
    g_autoptr(GFile) link = test_file("link");
    GStatBuf status;

    g_assert_true(g_file_make_symbolic_link(link, "real", NULL, NULL));
    g_assert_no_errno(g_chmod(g_file_peek_path(file), 0600));
    g_assert_true(pl_file_write(link, second, NULL));
    assert_loads(file, NULL, second);
    g_assert_no_errno(g_stat(g_file_peek_path(file), &status));
    g_assert_cmpint(status.st_mode & 0777, ==, 0600);
}

/* A limit on file size stands in for a full disk. */
static void test_failed_write(void)
{
    g_autoptr(GFile) file = test_put("a.nes", first);
    g_autoptr(GError) error = NULL;
    struct rlimit usual;

    signal(SIGXFSZ, SIG_IGN);
    g_assert_no_errno(getrlimit(RLIMIT_FSIZE, &usual));
    g_assert_no_errno(setrlimit(RLIMIT_FSIZE, &(struct rlimit){ 1000, usual.rlim_max }));
    gboolean written = pl_file_write(file, second, &error);
    g_assert_no_errno(setrlimit(RLIMIT_FSIZE, &usual));

    g_assert_false(written);
    assert_contains(error->message, "a.nes");
    assert_loads(file, NULL, first);

    g_autoptr(GDir) folder = g_dir_open(test_folder(), 0, NULL);
    g_assert_cmpstr(g_dir_read_name(folder), ==, "a.nes");
    g_assert_null(g_dir_read_name(folder));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);

    g_autoptr(GRand) rand = test_rand_new();
    second = test_cartridge_content(rand);
    first = test_wrap(&test_dumps[0], second);
    text = g_bytes_new_static("Enjoy!\n", 7);

    g_test_add_func("/rom-file/any-name", test_any_name);
    g_test_add_func("/rom-file/zip-with-strays", test_zip_with_strays);
    g_test_add_func("/rom-file/zip-with-several", test_zip_with_several);
    g_test_add_func("/rom-file/bad-zips", test_bad_zips);
    g_test_add_func("/rom-file/read-limit", test_read_limit);
    g_test_add_func("/rom-file/write-through-link", test_write_through_link);
    g_test_add_func("/rom-file/failed-write", test_failed_write);
    return g_test_run();
}
