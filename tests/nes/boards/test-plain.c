/* The boards that only switch banks, and those that the console lacks. */
#include "support/test-board.h"

static void assert_banks(PlNes *nes, const char *expected)
{
    g_autofree char *found =
        g_strdup_printf("%u %u %u %u / %u %u", pl_nes_peek(nes, 0x8000), pl_nes_peek(nes, 0xA000),
                        pl_nes_peek(nes, 0xC000), pl_nes_peek(nes, 0xE000),
                        pl_nes_peek_video(nes, 0), pl_nes_peek_video(nes, 0x1000));

    g_assert_cmpstr(found, ==, expected);
}

static void write_serially(PlNes *nes, guint16 address, guint8 value)
{
    for (int bit = 0; bit < 5; bit++) {
        test_console_run(nes, 1);
        pl_nes_write(nes, address, value >> bit & 1);
    }
}

static void test_latches(void)
{
    static const struct {
        guint mapper;
        guint8 value;
        const char *banks;
    } cases[] = {
        { 0, 3, "0 1 2 3 / 0 4" },
        { 2, 3, "6 7 14 15 / 0 4" },
        { 3, 3, "0 1 2 3 / 24 28" },
        { 66, 0x21, "8 9 10 11 / 8 12" },
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(PlNes) nes = test_board_new_idle(cases[i].mapper);

        pl_nes_write(nes, 0x8000, cases[i].value);
        assert_banks(nes, cases[i].banks);
    }
}

static void test_mmc1(void)
{
    g_autoptr(PlNes) nes = test_board_new_idle(1);

    write_serially(nes, 0xE000, 3);
    assert_banks(nes, "6 7 14 15 / 0 4");
    write_serially(nes, 0x8000, 0x1B);
    write_serially(nes, 0xA000, 5);
    write_serially(nes, 0xC000, 2);
    assert_banks(nes, "0 1 6 7 / 20 8");
    pl_nes_poke_video(nes, 0x2000, 0x55);
    g_assert_cmphex(pl_nes_peek_video(nes, 0x2400), ==, 0x55);
    pl_nes_write(nes, 0x8000, 0x80);
    assert_banks(nes, "6 7 14 15 / 20 8");
}

static void test_mmc3(void)
{
    g_autoptr(PlNes) nes = test_board_new_idle(4);

    for (guint8 bank = 0; bank < 8; bank++) {
        pl_nes_write(nes, 0x8000, bank);
        pl_nes_write(nes, 0x8001, bank + 3);
    }
    assert_banks(nes, "9 10 14 15 / 2 5");
    pl_nes_write(nes, 0x8000, 0xC0);
    assert_banks(nes, "14 10 9 15 / 5 2");
}

static void test_unknown_mapper(void)
{
    static const guint8 prg[0x2000];
    g_autoptr(GError) error = NULL;

    g_assert_null(pl_nes_new(&(PlNesCartridge){ 71, .prg = prg, .prg_size = sizeof prg }, &error));
    g_assert_error(error, PL_NES_ERROR, PL_NES_ERROR_UNKNOWN_MAPPER);
    g_assert_nonnull(strstr(error->message, "mapper 71,"));
    g_assert_nonnull(strstr(error->message, ": 0, 1, 2, 3, 4, 5, 24, 26, 66."));
}

static void test_ram_is_not_rom(void)
{
    static const guint8 prg[0x4000];
    g_autoptr(PlNes) nes =
        pl_nes_new(&(PlNesCartridge){ .prg = prg, .prg_size = sizeof prg }, NULL);

    g_assert_cmpint(pl_nes_find_in_prg(nes, 0xC123), ==, 0x123);
    g_assert_cmpint(pl_nes_find_in_prg(nes, 0x0123), ==, -1);
    g_assert_cmpint(pl_nes_find_in_prg(nes, 0x5123), ==, -1);
    g_assert_cmpint(pl_nes_find_in_prg(nes, 0x6123), ==, -1);
    g_assert_cmpint(pl_nes_find_in_chr(nes, PL_NES_LAYER_SPRITES, 0x123), ==, -1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/nes/mappers/latches", test_latches);
    g_test_add_func("/nes/mappers/mmc1", test_mmc1);
    g_test_add_func("/nes/mappers/mmc3", test_mmc3);
    g_test_add_func("/nes/mappers/unknown", test_unknown_mapper);
    g_test_add_func("/nes/mappers/ram-is-not-rom", test_ram_is_not_rom);
    return g_test_run();
}
