#include "rom/pl-bps.h"
#include "rom/pl-ips.h"
#include "rom/pl-patch.h"
#include "support/test-images.h"
#include "support/test-support.h"

static GBytes *clean, *edited;

static PlRom *wrap(const TestDump *dump, GBytes *content)
{
    g_autoptr(GBytes) image = test_wrap(dump, content);

    return test_rom(image);
}

static PlRom *apply(GBytes *patch, const TestDump *dump, GBytes *content)
{
    g_autoptr(PlRom) base = wrap(dump, content);
    g_autoptr(GError) error = NULL;
    PlRom *patched = pl_patch_apply(patch, base, PL_PATCH_USUAL, &error);

    g_assert_no_error(error);
    return patched;
}

static GBytes *create(PlPatchFormat format, const TestDump *dump, GBytes *before, GBytes *after)
{
    g_autoptr(PlRom) base = wrap(dump, before);
    g_autoptr(PlRom) hack = wrap(dump, after);

    return pl_patch_create(format, base, hack, NULL);
}

static void assert_ips_suits_all(GBytes *patch, const TestDump *users, GBytes *before,
                                 GBytes *after)
{
    for (const TestDump *user = users; user->name != NULL; user++) {
        g_autoptr(PlRom) patched = apply(patch, user, before);
        g_autoptr(GBytes) expected = test_wrap(user, after);
        assert_same_bytes(pl_rom_get_bytes(patched), expected);
    }
}

static void test_ips_across_dumps(void)
{
    for (const TestDump *author = test_dumps; author->name != NULL; author++) {
        g_autoptr(GBytes) patch = create(PL_PATCH_IPS, author, clean, edited);
        assert_ips_suits_all(patch, test_dumps, clean, edited);
    }
}

static void test_bps_across_dumps(void)
{
    for (const TestDump *author = test_dumps; author->name != NULL; author++) {
        g_autoptr(GBytes) patch = create(PL_PATCH_BPS, author, clean, edited);
        g_autoptr(GBytes) expected = test_wrap(author, edited);
        /* Nobody else has the author's trainer or trailing bytes. */
        gboolean unique = author->trainer_size + author->trailing_size > 0;
        for (const TestDump *user = test_dumps; user->name != NULL; user++) {
            g_autoptr(PlRom) patched = apply(patch, unique ? author : user, clean);
            assert_same_bytes(pl_rom_get_bytes(patched), expected);
        }
    }
}

static void test_disks(void)
{
    static const TestDump disks[] = { { "fds", TEST_FDS_HEADER }, { "bare", "" }, { NULL } };
    g_autoptr(GRand) rand = test_rand_new();
    g_autoptr(GBytes) before = test_disk_content(rand);
    g_autoptr(GBytes) after = test_poke(before, 500, "c0ffee");

    for (int i = 0; i < 2; i++) {
        g_autoptr(GBytes) ips = create(PL_PATCH_IPS, &disks[i], before, after);
        g_autoptr(GBytes) bps = create(PL_PATCH_BPS, &disks[i], before, after);
        g_autoptr(PlRom) patched = apply(bps, &disks[1 - i], before);
        g_autoptr(GBytes) content = pl_rom_get_content(patched);
        assert_ips_suits_all(ips, disks, before, after);
        assert_same_bytes(content, after);
    }
}

static PlRom *make_disk(GBytes *side, int shape)
{
    static const TestDump headers[] = { { "fds", TEST_FDS_HEADER }, { "bare", "" } };
    g_autoptr(GBytes) image =
        shape < 2 ? test_wrap(&headers[shape], side) : test_qd(side, shape == 2);

    return test_rom(image);
}

static void check_disk_shapes(PlPatchFormat format, int author, int user)
{
    g_autoptr(GRand) rand = test_rand_new();
    g_autoptr(GBytes) before = test_disk_content(rand);
    g_autoptr(GBytes) after = test_poke(before, 1200, "c0ffee");
    g_autoptr(PlRom) base = make_disk(before, author);
    g_autoptr(PlRom) hack = make_disk(after, author);
    g_autoptr(GBytes) patch = pl_patch_create(format, base, hack, NULL);
    g_autoptr(PlRom) own = make_disk(before, user);
    g_autoptr(GError) error = NULL;
    g_autoptr(PlRom) patched = pl_patch_apply(patch, own, PL_PATCH_USUAL, &error);

    g_test_message("format %d, from shape %d to %d", format, author, user);
    g_assert_no_error(error);
    g_autoptr(GBytes) content = pl_rom_get_content(patched);

    assert_same_bytes(content, after);
    g_assert_null(pl_rom_get_damage(patched));
    g_assert_cmpint(pl_rom_get_form(patched) == PL_ROM_FORM_QD, ==, user >= 2);
}

/* The shapes are .fds with and without header, and .qd with and without checksums. */
static void test_qd_and_fds(void)
{
    for (int author = 0; author < 4; author++) {
        for (int user = 0; user < 4; user++) {
            check_disk_shapes(PL_PATCH_IPS, author, user);
            check_disk_shapes(PL_PATCH_BPS, author, user);
        }
    }
}

static void test_bps_keeps_the_shape(void)
{
    g_autoptr(GRand) rand = test_rand_new();
    g_autoptr(GBytes) side = test_disk_content(rand);
    g_autoptr(GBytes) changed = test_poke(side, 1200, "c0ffee");

    for (int shape = 1; shape <= 2; shape++) {
        g_autoptr(PlRom) base = make_disk(side, shape);
        g_autoptr(PlRom) hack = make_disk(changed, 3 - shape);
        g_autoptr(PlRom) expected = make_disk(changed, shape);
        g_autoptr(PlRom) needed = NULL;
        g_autoptr(GBytes) ours = pl_patch_create(PL_PATCH_BPS, base, hack, &needed);
        g_autoptr(GBytes) foreign = pl_bps_create(pl_rom_get_bytes(base), pl_rom_get_bytes(hack));
        g_autoptr(PlRom) first = pl_patch_apply(ours, base, PL_PATCH_USUAL, NULL);
        g_autoptr(PlRom) second = pl_patch_apply(foreign, base, PL_PATCH_USUAL, NULL);

        g_assert_cmpint(pl_rom_get_form(needed), ==, pl_rom_get_form(hack));
        assert_same_bytes(pl_rom_get_bytes(first), pl_rom_get_bytes(expected));
        assert_same_bytes(pl_rom_get_bytes(second), pl_rom_get_bytes(expected));
    }
}

/* Other patchers restate nothing, so only the edges of their records tell. */
static void test_foreign_ips_is_aligned(void)
{
    g_autoptr(GRand) rand = test_rand_new();
    guint8 *data = g_memdup2(g_bytes_get_data(clean, NULL), g_bytes_get_size(clean));

    for (gsize at = 100; at < 0x7f00; at += 20)
        data[at] ^= g_rand_int_range(rand, 1, 256);

    g_autoptr(GBytes) hack = g_bytes_new_take(data, g_bytes_get_size(clean));
    for (const TestDump *author = test_dumps; author->name != NULL; author++) {
        g_autoptr(GBytes) source = test_wrap(author, clean);
        g_autoptr(GBytes) target = test_wrap(author, hack);
        g_autoptr(GBytes) patch = pl_ips_create(source, target, NULL);
        assert_ips_suits_all(patch, test_dumps, clean, hack);
    }
}

/* The author's trainer was not blank, so clearing it is no change on a blank one. */
static void test_foreign_ips_clears_a_trainer(void)
{
    const TestDump author = { "trainer", TEST_TRAINER_HEADER, 512 };
    g_autoptr(GBytes) wrapped = test_wrap(&author, clean);
    gsize size = g_bytes_get_size(wrapped), start = size - g_bytes_get_size(clean);
    guint8 *data = g_memdup2(g_bytes_get_data(wrapped, NULL), size);

    for (gsize at = 40; at < size; at += 20)
        data[at] = at < start ? 0 : ~data[at];

    g_autoptr(GBytes) target = g_bytes_new_take(data, size);
    g_autoptr(GBytes) hack = g_bytes_new_from_bytes(target, start, size - start);
    g_autoptr(GBytes) patch = pl_ips_create(wrapped, target, NULL);
    g_autoptr(GBytes) plain = test_wrap(test_dumps, clean);
    g_autoptr(PlRom) base = test_rom(plain);
    g_autoptr(PlRom) patched = pl_patch_apply(patch, base, PL_PATCH_USUAL, NULL);
    g_autoptr(GBytes) content = pl_rom_get_content(patched);
    assert_same_bytes(content, hack);
}

static void test_ips_applied_twice(void)
{
    g_autoptr(GBytes) patch = create(PL_PATCH_IPS, test_dumps, clean, edited);

    assert_ips_suits_all(patch, test_dumps, edited, edited);
}

static PlRom *expand(PlRom *rom)
{
    g_autoptr(GBytes) program = g_bytes_new_take(g_malloc0(0x20000), 0x20000);
    PlRomChange change = { pl_rom_find_section(rom, PL_ROM_SECTION_PRG), program };

    return pl_rom_derive(rom, &change, 1, &(PlRomBoard){ .mapper = 4 }, NULL);
}

static void test_ips_for_new_board(void)
{
    for (const TestDump *author = test_dumps; author->name != NULL; author++) {
        g_autoptr(PlRom) base = wrap(author, clean);
        g_autoptr(PlRom) hack = expand(base);
        g_autoptr(PlRom) needed = NULL;
        g_autoptr(GBytes) patch = pl_patch_create(PL_PATCH_IPS, base, hack, &needed);
        g_autoptr(GBytes) plainly = pl_ips_apply(patch, pl_rom_get_bytes(needed), NULL);
        g_autoptr(PlRom) patched = apply(patch, author, clean);
        assert_same_bytes(plainly, pl_rom_get_bytes(hack));
        assert_same_bytes(pl_rom_get_bytes(patched), pl_rom_get_bytes(hack));
    }
}

static void test_new_board_inherits_no_header(void)
{
    g_autoptr(PlRom) base = wrap(test_dumps, clean);
    g_autoptr(PlRom) hack = expand(base);
    g_autoptr(GBytes) patch = pl_ips_create(pl_rom_get_bytes(base), pl_rom_get_bytes(hack), NULL);

    for (const TestDump *user = test_dumps; user->name != NULL; user++) {
        g_autoptr(PlRom) patched = apply(patch, user, clean);
        assert_same_bytes(pl_rom_get_bytes(patched), pl_rom_get_bytes(hack));
    }
}

static void assert_refused(GBytes *patch, GBytes *content, PlRomError code, const char *cause)
{
    g_autoptr(PlRom) base = wrap(test_dumps, content);
    g_autoptr(GError) error = NULL;

    g_assert_null(pl_patch_apply(patch, base, PL_PATCH_USUAL, &error));
    g_assert_error(error, PL_ROM_ERROR, (int)code);
    assert_contains(error->message, cause);
}

static void test_refused(void)
{
    g_autoptr(GBytes) image = test_wrap(test_dumps, clean);
    g_autofree char *crc32 =
        g_strdup_printf("%08X", pl_crc32(g_bytes_get_data(image, NULL), g_bytes_get_size(image)));
    g_autoptr(GBytes) bps = create(PL_PATCH_BPS, test_dumps, clean, edited);
    g_autoptr(GBytes) cut = g_bytes_new_from_bytes(bps, 0, g_bytes_get_size(bps) - 1);
    g_autoptr(GBytes) other = test_poke(clean, 9000, "00010203");
    g_autoptr(GBytes) more_banks = test_bytes_from_hex("5041544348 000004 0001 08 454f46");

    assert_refused(bps, other, PL_ROM_ERROR_WRONG_BASE, crc32);
    assert_refused(bps, edited, PL_ROM_ERROR_WRONG_BASE, "already");
    assert_refused(more_banks, clean, PL_ROM_ERROR_WRONG_BASE, "another base");
    assert_refused(cut, clean, PL_ROM_ERROR_DAMAGED, "truncated");
    assert_refused(image, clean, PL_ROM_ERROR_FOREIGN, "not an IPS or BPS");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);

    g_autoptr(GRand) rand = test_rand_new();
    clean = test_cartridge_content(rand);
    edited = test_poke(clean, 0x2000, "0123456789abcdef");

    g_test_add_func("/patch/ips-across-dumps", test_ips_across_dumps);
    g_test_add_func("/patch/bps-across-dumps", test_bps_across_dumps);
    g_test_add_func("/patch/disks", test_disks);
    g_test_add_func("/patch/qd-and-fds", test_qd_and_fds);
    g_test_add_func("/patch/bps-keeps-the-shape", test_bps_keeps_the_shape);
    g_test_add_func("/patch/foreign-ips-is-aligned", test_foreign_ips_is_aligned);
    g_test_add_func("/patch/foreign-ips-is-aligned-with-a-trainer",
                    test_foreign_ips_clears_a_trainer);
    g_test_add_func("/patch/ips-applied-twice", test_ips_applied_twice);
    g_test_add_func("/patch/ips-for-new-board", test_ips_for_new_board);
    g_test_add_func("/patch/new-board-inherits-no-header", test_new_board_inherits_no_header);
    g_test_add_func("/patch/refused", test_refused);
    return g_test_run();
}
