/* The MMC5, register by register. */
#include "support/test-board.h"

#define MMC5 5
#define UNLOCK "5102=2,1 "
#define ALL_CHR_BANKS "5120=1,2,3,4,5,6,7,8,9,a,b,c "
#define TALL_SPRITES "2000=20 "
#define SHOW "2005=0 2005=0 2001=1e "
#define TAKE_INTERRUPTS "a9 40 8d 17 40 58 4c 06 e1"
#define EXTRA_RAM 0x5C00
#define IRQ_STATUS 0x5204

static PlNes *new_console(const char *writes)
{
    PlNes *nes = test_board_new_idle(MMC5);

    test_board_write(nes, writes);
    return nes;
}

/* The CPU's memory */

static void test_prg_modes(void)
{
    static const char *const banks[] = { "12 13 14 15", "4 5 12 13", "4 5 9 13", "3 5 9 13" };
    g_autoptr(PlNes) nes = new_console("");

    test_board_assert_prg(nes, "15 15 15 15");
    /* The last window is ROM whatever its high bit says. */
    test_board_write(nes, "5114=83,85,89,0d");
    for (guint mode = 0; mode < G_N_ELEMENTS(banks); mode++) {
        pl_nes_write(nes, 0x5100, mode);
        test_board_assert_prg(nes, banks[mode]);
    }
}

static void test_ram_banks(void)
{
    g_autoptr(PlNes) nes = new_console(UNLOCK);

    for (guint bank = 0; bank < 8; bank++) {
        pl_nes_write(nes, 0x5113, 0x80 | bank);
        pl_nes_write(nes, 0x7FFF, 100 + bank);
    }
    g_assert_cmpuint(pl_nes_get_wram(nes)[PL_NES_WRAM_SIZE - 1], ==, 100);
    test_board_write(nes, "5114=1,7,0");
    test_board_assert_prg(nes, "- - - 15");
    g_assert_cmpuint(pl_nes_peek(nes, 0x9FFF), ==, 101);
    g_assert_cmpuint(pl_nes_peek(nes, 0xBFFF), ==, 107);
    g_assert_cmpuint(pl_nes_peek(nes, 0xDFFF), ==, 100);

    g_autoptr(GBytes) snapshot = test_console_snapshot(nes);
    test_board_write(nes, "5100=1 9fff=55");
    g_assert_cmpuint(pl_nes_peek(nes, 0xBFFF), ==, 107);
    test_board_write(nes, "5113=6 bfff=66");
    g_assert_cmphex(pl_nes_peek(nes, 0x7FFF), ==, 0x55);
    pl_nes_load_snapshot(nes, g_bytes_get_data(snapshot, NULL));
    g_assert_cmpuint(pl_nes_peek(nes, 0x9FFF), ==, 101);
    g_assert_cmpuint(pl_nes_peek(nes, 0xBFFF), ==, 107);
}

static void test_protection(void)
{
    g_autoptr(PlNes) nes = new_console("5114=1");

    for (guint keys = 0; keys < 16; keys++) {
        pl_nes_write(nes, 0x5102, keys / 4);
        pl_nes_write(nes, 0x5103, keys % 4);
        pl_nes_poke(nes, 0x6000, 0);
        pl_nes_poke(nes, 0x8000, 0);
        test_board_write(nes, "6000=1 8000=1");
        g_assert_cmpuint(pl_nes_peek(nes, 0x6000), ==, keys == 2 * 4 + 1);
        g_assert_cmpuint(pl_nes_peek(nes, 0x8000), ==, keys == 2 * 4 + 1);
    }
    test_board_write(nes, UNLOCK "5114=83 8000=0");
    test_board_assert_prg(nes, "3 15 15 15");
}

static void test_extra_ram(void)
{
    g_autoptr(PlNes) nes = new_console("5104=2 5c00=11 5fff=22 5104=3 5c00=33 5105=2");

    g_assert_cmphex(test_board_read(nes, EXTRA_RAM), ==, 0x11);
    g_assert_cmphex(pl_nes_peek_video(nes, 0x2000), ==, 0);
    test_board_write(nes, "5104=0");
    g_assert_cmphex(test_board_read(nes, EXTRA_RAM), ==, EXTRA_RAM >> 8); /* the open bus */
    g_assert_cmphex(pl_nes_peek_video(nes, 0x23FF), ==, 0x22);
    test_board_write(nes, "5fff=44");
    g_assert_cmphex(pl_nes_peek_video(nes, 0x23FF), ==, 0);
}

static void test_multiplier(void)
{
    g_autoptr(PlNes) nes = new_console("");

    g_assert_cmpuint(test_board_read(nes, 0x5205) | test_board_read(nes, 0x5206) << 8, ==,
                     255 * 255);
    test_board_write(nes, "5205=c8,7b");
    g_assert_cmpuint(test_board_read(nes, 0x5205) | test_board_read(nes, 0x5206) << 8, ==,
                     200 * 123);
}

/* The PPU's memory */

static void test_chr_modes(void)
{
    static const char *const banks[][2] = {
        { "64 65 66 67 68 69 70 71", "96 97 98 99 100 101 102 103" },
        { "16 17 18 19 32 33 34 35", "48 49 50 51 48 49 50 51" },
        { "4 5 8 9 12 13 16 17", "20 21 24 25 20 21 24 25" },
        { "1 2 3 4 5 6 7 8", "9 10 11 12 9 10 11 12" },
    };
    g_autoptr(PlNes) nes = new_console(ALL_CHR_BANKS);

    for (guint mode = 0; mode < G_N_ELEMENTS(banks); mode++) {
        pl_nes_write(nes, 0x5101, mode);
        for (guint tall = 0; tall < 2; tall++) {
            test_board_write(nes, tall ? TALL_SPRITES : "2000=0");
            test_board_assert_chr(nes, PL_NES_LAYER_SPRITES, banks[mode][0]);
            test_board_assert_chr(nes, PL_NES_LAYER_BACKGROUND, banks[mode][tall]);
        }
    }
    /* The CPU sees the set that was written last, and high bits count from when they are set. */
    g_assert_cmpuint(pl_nes_peek_video(nes, 0), ==, 9);
    test_board_write(nes, "5130=1 5121=2");
    g_assert_cmpuint(pl_nes_peek_video(nes, 0), ==, 1);
    test_board_assert_chr(nes, PL_NES_LAYER_SPRITES, "1 258 3 4 5 6 7 8");
}

static void test_nametables(void)
{
    g_autoptr(PlNes) nes = new_console("5105=44");

    test_board_assert_mirroring(nes, "abab");
    test_board_write(nes, "5105=50");
    test_board_assert_mirroring(nes, "aabb");
    test_board_write(nes, "5105=a4");
    test_board_assert_mirroring(nes, "abcc");
    test_board_write(nes, "5105=e4 5106=17,2 2006=2c 2006=00 2007=99");
    g_assert_cmphex(pl_nes_peek_video(nes, 0x2C00), ==, 0x17);
    g_assert_cmphex(pl_nes_peek_video(nes, 0x2FBF), ==, 0x17);
    g_assert_cmphex(pl_nes_peek_video(nes, 0x2FC0), ==, 0xAA);
}

/* The picture */

static PlNesPicture picture;

/* Each colour is its own place in the palette. */
static void draw(PlNes *nes, const char *writes)
{
    for (guint i = 1; i < 32; i++)
        pl_nes_poke_video(nes, PL_NES_PALETTE_ADDRESS + i, i % 4 > 0 ? i : 0);
    pl_nes_poke_video(nes, PL_NES_PALETTE_ADDRESS, 0);
    test_board_write(nes, writes);
    pl_nes_run_frame(nes, &picture, NULL);
}

/* Reads from eight pixels which row of which tile they are. Sprites have palettes 4 to 7. */
static void assert_shown(guint x, guint y, const char *expected)
{
    guint low = 0, high = 0, palette = 0;

    for (guint i = 0; i < 8; i++) {
        guint8 pixel = picture.pixels[y][x + i];

        low = low << 1 | (pixel & 1);
        high = high << 1 | (pixel >> 1 & 1);
        palette = MAX(palette, pixel / 4U);
    }

    g_autofree char *found =
        g_strdup_printf("bank %u tile %u row %u palette %u", low, high / 8, high % 8, palette);
    g_assert_cmpstr(found, ==, expected);
}

static void test_tall_sprites(void)
{
    g_autoptr(PlNes) nes = new_console(ALL_CHR_BANKS);

    memcpy(pl_nes_get_oam(nes), (guint8[]){ 99, 0x45, 1, 80 }, 4);
    draw(nes, TALL_SPRITES SHOW);
    assert_shown(80, 98, "bank 9 tile 0 row 2 palette 0");
    draw(nes, "2001=14");
    assert_shown(80, 109, "bank 6 tile 5 row 1 palette 5");
    draw(nes, "2000=0 " SHOW);
    assert_shown(80, 98, "bank 1 tile 0 row 2 palette 0");
}

static void test_fill(void)
{
    g_autoptr(PlNes) nes = new_console(ALL_CHR_BANKS "5105=ff 5106=87,3");

    draw(nes, SHOW);
    assert_shown(248, 239, "bank 3 tile 7 row 7 palette 3");
}

static void test_extended_attributes(void)
{
    g_autoptr(PlNes) nes = new_console("5104=2 5c42=85,47 5104=1");

    pl_nes_poke_video(nes, 0x2042, 0x49);
    draw(nes, SHOW);
    assert_shown(16, 19, "bank 21 tile 9 row 3 palette 2");
    assert_shown(24, 19, "bank 28 tile 0 row 3 palette 1");
    /* They scroll with the nametable. */
    draw(nes, "2005=0d 2005=2");
    assert_shown(3, 19, "bank 21 tile 9 row 5 palette 2");
}

static void test_split(void)
{
    g_autoptr(PlNes) nes = new_console(ALL_CHR_BANKS "5104=2 5c00=4 5c23=5,6 5fc0=8 5104=0 5202=a");

    draw(nes, "2001=0a 5200=84");
    assert_shown(0, 0, "bank 40 tile 4 row 0 palette 0");
    assert_shown(0, 7, "bank 40 tile 4 row 7 palette 0");
    assert_shown(24, 10, "bank 40 tile 5 row 2 palette 2");
    assert_shown(32, 10, "bank 1 tile 0 row 2 palette 0");
    draw(nes, "5200=c4,10");
    assert_shown(24, 234, "bank 1 tile 0 row 2 palette 0");
    assert_shown(32, 234, "bank 40 tile 6 row 2 palette 0");
    draw(nes, "5104=2");
    assert_shown(32, 234, "bank 1 tile 0 row 2 palette 0");
}

/* The line counter */

/* Makes the rest of the picture grey, keeps the status in $11, and counts in $10. */
#define COUNTING_HANDLER "a9 1f 8d 01 20 ad 04 52 85 11 e6 10 40"

static PlNes *new_interrupted_console(PlNesRegion region, const char *handler)
{
    PlNes *nes = test_board_new(MMC5, region, TAKE_INTERRUPTS, handler);

    test_console_run(nes, 2);
    test_board_write(nes, ALL_CHR_BANKS);
    return nes;
}

static void test_line_irq(void)
{
    static const guint lines[] = { 1, 31, 100, 239 };

    for (PlNesRegion region = PL_NES_REGION_NTSC; region <= PL_NES_REGION_PAL; region++) {
        g_autoptr(PlNes) nes = new_interrupted_console(region, COUNTING_HANDLER);

        for (guint i = 0; i < G_N_ELEMENTS(lines); i++) {
            pl_nes_write(nes, 0x5203, lines[i]);
            draw(nes, SHOW "5204=80");
            g_assert_cmpuint(pl_nes_peek(nes, 0x10), ==, i + 1);
            g_assert_cmphex(pl_nes_peek(nes, 0x11), ==, 0xC0);
            g_assert_cmpuint(picture.pixels[lines[i]][31], !=, 0);
            g_assert_cmpuint(picture.pixels[lines[i]][71], ==, 0);
        }
    }
}

static void test_no_line_irq(void)
{
    static const char *const cases[] = {
        SHOW "5203=0,80",
        SHOW "5203=f0,80",
        SHOW "5203=20,0",
        "5203=20,80",
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(PlNes) nes = new_interrupted_console(PL_NES_REGION_NTSC, COUNTING_HANDLER);

        test_board_write(nes, cases[i]);
        test_console_run(nes, 3);
        g_assert_cmpuint(pl_nes_peek(nes, 0x10), ==, 0);
    }
}

static void test_during_the_picture(void)
{
    /* Keeps the status in $10 and $11, stores in the extra RAM, ends the picture, and keeps $12. */
    g_autoptr(PlNes) nes = new_interrupted_console(
        PL_NES_REGION_NTSC,
        "ad 04 52 85 10 ad 04 52 85 11 a9 44 8d ff 5f a9 00 8d 01 20 ad 04 52 85 12 40");

    pl_nes_poke(nes, 0x12, 0xFF);
    draw(nes, SHOW "5105=2 5203=20,80");
    g_assert_cmphex(pl_nes_peek(nes, 0x10), ==, 0xC0);
    g_assert_cmphex(pl_nes_peek(nes, 0x11), ==, 0x40);
    g_assert_cmphex(pl_nes_peek(nes, 0x12), ==, 0x00);
    g_assert_cmphex(pl_nes_peek_video(nes, 0x23FF), ==, 0x44);
}

/* A line that is not enabled to interrupt is told of all the same, until the next NMI. */
static void test_line_status(void)
{
    /* The NMI keeps the status in $10. */
    g_autoptr(PlNes) nes =
        test_board_new(MMC5, PL_NES_REGION_NTSC, TEST_BOARD_IDLE, "ad 04 52 85 10 40");

    test_board_write(nes, SHOW "5203=20");
    test_console_run(nes, 3);
    g_assert_cmphex(test_board_read(nes, IRQ_STATUS) & 0x80, ==, 0x80);
    g_assert_cmphex(test_board_read(nes, IRQ_STATUS) & 0x80, ==, 0x00);

    test_board_write(nes, SHOW "2000=80");
    test_console_run(nes, 1);
    pl_nes_poke(nes, 0x10, 0xFF);
    test_console_run(nes, 1);
    g_assert_cmphex(pl_nes_peek(nes, 0x10), ==, 0x00);
}

/* Sound */

static void test_pulses(void)
{
    g_autoptr(PlNes) apu = new_console("4015=1 4000=bf,8,fd,0");
    g_autoptr(PlNes) first = new_console("5015=1 5000=bf,0,fd,0 5004=bf,0,40,0");
    /* The APU's sweep unit would silence this one. */
    g_autoptr(PlNes) second = new_console("5015=2 5004=7f,0,ff,7");

    g_assert_cmpfloat_with_epsilon(test_console_measure_pitch(first), TEST_NTSC_CLOCK / 16 / 254,
                                   1.5);
    g_assert_cmpfloat_with_epsilon(test_console_measure_pitch(second), TEST_NTSC_CLOCK / 16 / 2048,
                                   1.5);
    g_assert_cmpfloat_with_epsilon(
        test_board_measure_loudness(first) / test_board_measure_loudness(apu), 1, 0.05);
    test_board_write(first, "5015=0");
    g_assert_cmpfloat(test_board_measure_loudness(first), <, 1);
}

static void test_notes_end(void)
{
    /* Lengths of 40 and 254, at four a frame. The second fades away long before its end. */
    g_autoptr(PlNes) nes = new_console("5015=3 5000=9f,0,fd,20 5004=80,0,fd,8");

    test_console_run(nes, 9);
    g_assert_cmphex(test_board_read(nes, 0x5015), ==, 3);
    test_console_run(nes, 2);
    g_assert_cmphex(test_board_read(nes, 0x5015), ==, 2);
    g_assert_cmpfloat(test_board_measure_loudness(nes), <, 1);
    g_assert_cmphex(test_board_read(nes, 0x5015), ==, 2);
}

static void test_dac(void)
{
    /* Stores X, or reads it from the start of a bank; waits; stores a zero, which is no sample;
     * and flips X between two values. */
    static const struct {
        const char *writes, *program;
    } cases[] = {
        { "5010=0", "8a 49 0e 09 01 aa 8d 11 50 2c 00 80" },
        { "5010=1", "8a 49 0e 09 81 aa 8d 14 51 2c 00 80" },
    };
    const double cycles_per_half_wave = 16 + 256 * 5 - 1 + 4 + 3;

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *program =
            g_strconcat(cases[i].program, "88 d0 fd 8c 11 50", TEST_BOARD_IDLE, NULL);
        g_autoptr(PlNes) nes = test_board_new(MMC5, PL_NES_REGION_NTSC, program, "40");

        test_board_write(nes, cases[i].writes);
        g_assert_cmpfloat_with_epsilon(test_console_measure_pitch(nes),
                                       TEST_NTSC_CLOCK / cycles_per_half_wave / 2, 1.5);
    }
}

static void test_dac_irq(void)
{
    /* The handler keeps the status in $10. */
    g_autoptr(PlNes) nes =
        test_board_new(MMC5, PL_NES_REGION_NTSC, TAKE_INTERRUPTS, "ad 10 50 85 10 40");

    test_board_write(nes, "5010=81 5114=83,80,80");
    g_assert_cmpuint(test_board_read(nes, 0x8000), ==, 3);
    g_assert_cmpuint(test_board_read(nes, 0xC000), ==, 0);
    test_console_run(nes, 3);
    g_assert_cmphex(pl_nes_peek(nes, 0x10), ==, 0);
    g_assert_cmpuint(test_board_read(nes, 0xA000), ==, 0);
    test_console_run(nes, 1);
    g_assert_cmphex(pl_nes_peek(nes, 0x10), ==, 0x81);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/nes/mmc5/prg-modes", test_prg_modes);
    g_test_add_func("/nes/mmc5/ram-banks", test_ram_banks);
    g_test_add_func("/nes/mmc5/protection", test_protection);
    g_test_add_func("/nes/mmc5/extra-ram", test_extra_ram);
    g_test_add_func("/nes/mmc5/multiplier", test_multiplier);
    g_test_add_func("/nes/mmc5/chr-modes", test_chr_modes);
    g_test_add_func("/nes/mmc5/nametables", test_nametables);
    g_test_add_func("/nes/mmc5/tall-sprites", test_tall_sprites);
    g_test_add_func("/nes/mmc5/fill", test_fill);
    g_test_add_func("/nes/mmc5/extended-attributes", test_extended_attributes);
    g_test_add_func("/nes/mmc5/split", test_split);
    g_test_add_func("/nes/mmc5/line-irq", test_line_irq);
    g_test_add_func("/nes/mmc5/no-line-irq", test_no_line_irq);
    g_test_add_func("/nes/mmc5/during-the-picture", test_during_the_picture);
    g_test_add_func("/nes/mmc5/line-status", test_line_status);
    g_test_add_func("/nes/mmc5/pulses", test_pulses);
    g_test_add_func("/nes/mmc5/notes-end", test_notes_end);
    g_test_add_func("/nes/mmc5/dac", test_dac);
    g_test_add_func("/nes/mmc5/dac-irq", test_dac_irq);
    return g_test_run();
}
