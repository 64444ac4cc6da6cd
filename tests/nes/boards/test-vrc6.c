/* The VRC6, register by register. */
#include "support/test-board.h"

#define VRC6 24
#define VRC6_CROSSED 26
#define ALL_CHR_BANKS "d000=11,12,13,14 e000=15,16,17,18 "

static PlNes *new_console(const char *writes)
{
    PlNes *nes = test_board_new_idle(VRC6);

    test_board_write(nes, writes);
    return nes;
}

static void test_prg(void)
{
    g_autoptr(PlNes) nes = new_console("8ffe=3 c001=9 7000=5");

    test_board_assert_prg(nes, "6 7 9 15");
    g_assert_cmpuint(pl_nes_peek(nes, 0x7000), ==, 5);
}

static void test_chr(void)
{
    static const char *const cases[][2] = {
        { "b003=20", "17 18 19 20 21 22 23 24" }, { "b003=21", "16 17 18 19 18 19 20 21" },
        { "b003=01", "17 17 18 18 19 19 20 20" }, { "b003=22", "17 18 19 20 20 21 22 23" },
        { "b003=03", "17 18 19 20 21 21 22 22" },
    };
    g_autoptr(PlNes) nes = new_console(ALL_CHR_BANKS);

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        test_board_write(nes, cases[i][0]);
        test_board_assert_chr(nes, PL_NES_LAYER_BACKGROUND, cases[i][1]);
        test_board_assert_chr(nes, PL_NES_LAYER_SPRITES, cases[i][1]);
    }
}

static void test_crossed(void)
{
    g_autoptr(PlNes) nes = test_board_new_idle(VRC6_CROSSED);

    test_board_write(nes, ALL_CHR_BANKS "b003=24 9000=7f,80,fd");
    test_board_assert_chr(nes, PL_NES_LAYER_BACKGROUND, "17 19 18 20 21 23 22 24");
    test_board_assert_mirroring(nes, "aabb");
    g_assert_cmpfloat_with_epsilon(test_console_measure_pitch(nes), TEST_NTSC_CLOCK / 16 / 254,
                                   1.5);
}

static void test_mirroring(void)
{
    static const char *const cases[][2] = {
        { "b003=20", "abab" }, { "b003=24", "aabb" }, { "b003=28", "aaaa" },
        { "b003=2c", "aaaa" }, { "b003=23", "aabb" }, { "b003=27", "abab" },
        { "b003=00", "aabb" }, { "b003=22", "abab" }, { "b003=21 e000=1,0,0,1", "abba" },
    };
    g_autoptr(PlNes) nes = new_console(ALL_CHR_BANKS);

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        test_board_write(nes, cases[i][0]);
        test_board_assert_mirroring(nes, cases[i][1]);
    }
    test_board_write(nes, "b003=20 2006=24 2006=0 2007=77 b003=2c");
    g_assert_cmphex(pl_nes_peek_video(nes, 0x2000), ==, 0x77);
    test_board_write(nes, "b003=28");
    g_assert_cmphex(pl_nes_peek_video(nes, 0x2400), !=, 0x77);
}

static void test_nametables_in_rom(void)
{
    static const struct {
        guint8 style, banks[4];
    } cases[] = {
        { 0x30, { 22, 23, 24, 25 } }, { 0x34, { 22, 24, 23, 25 } }, { 0x38, { 22, 22, 24, 24 } },
        { 0x3C, { 23, 25, 23, 25 } }, { 0x31, { 21, 22, 23, 24 } }, { 0x10, { 23, 23, 24, 24 } },
    };
    g_autoptr(PlNes) nes = new_console(ALL_CHR_BANKS);

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        pl_nes_write(nes, 0xB003, cases[i].style);
        test_board_write(nes, "2006=20 2006=0 2007=77");
        for (guint j = 0; j < G_N_ELEMENTS(cases[i].banks); j++)
            g_assert_cmpuint(pl_nes_peek_video(nes, 0x2000 + j * 0x400), ==, cases[i].banks[j]);
    }
}

static void test_timer(void)
{
    static const struct {
        const char *writes;
        double period; /* in cycles, or 0 */
        guint count;
    } cases[] = {
        { "f000=ec,3", 20 * 341 / 3.0 }, { "f000=ff,3", 341 / 3.0 },  { "f000=38,7", 200 },
        { "f000=ec,2", .count = 1 },     { "f000=ec,1", .count = 0 },
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        /* The handler acknowledges, and counts in $10 and $11. */
        g_autoptr(PlNes) nes =
            test_board_new(VRC6, PL_NES_REGION_NTSC, "a9 40 8d 17 40 58 4c 06 e1",
                           "8d 02 f0 e6 10 d0 02 e6 11 40");

        test_console_run(nes, 2);
        test_board_write(nes, cases[i].writes);

        guint64 start = pl_nes_get_cycle_count(nes);
        test_console_run(nes, 30);

        guint count = pl_nes_peek(nes, 0x10) | pl_nes_peek(nes, 0x11) << 8;
        if (cases[i].period > 0)
            g_assert_cmpfloat_with_epsilon(
                count, (pl_nes_get_cycle_count(nes) - start) / cases[i].period, 1.2);
        else
            g_assert_cmpuint(count, ==, cases[i].count);
    }
}

static void test_pitches(void)
{
    static const struct {
        const char *writes;
        double cycles;
    } cases[] = {
        { "9000=7f,fd,80", 16 * 254 },       { "a000=3f,ff,81", 16 * 512 },
        { "b000=2a,fd,80", 14 * 254 },       { "9000=7f,ff,8f,2", 16 * 256 },
        { "b000=2a,ff,8f 9003=6", 14 * 16 },
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(PlNes) nes = new_console(cases[i].writes);

        g_assert_cmpfloat_with_epsilon(test_console_measure_pitch(nes),
                                       TEST_NTSC_CLOCK / cases[i].cycles, 1.5);
    }
}

static void test_loudness(void)
{
    /* Beside a square wave of the APU. A pulse that is high for a part p swings by the root of
     * p (1 - p), and seven even steps from 0 to 30 swing by 10. */
    static const struct {
        const char *writes;
        double loudness;
    } cases[] = {
        { "9000=7f,fd,80", 1 },        { "9000=75,fd,80", 1 / 3.0 }, { "9000=0f,fd,80", 0.484 },
        { "b000=28,fd,80", 10 / 7.5 }, { "9000=ff,fd,80", 0 },       { "9000=7f,fd,0", 0 },
        { "9000=7f,fd,80,1", 0 },
    };
    g_autoptr(PlNes) apu = new_console("4015=1 4000=bf,8,fd,0");
    double square = test_board_measure_loudness(apu);

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(PlNes) nes = new_console(cases[i].writes);

        g_assert_cmpfloat_with_epsilon(test_board_measure_loudness(nes) / square, cases[i].loudness,
                                       0.03);
    }
}

/* What is not listened to is worked out by arithmetic. */
static void test_unheard(void)
{
    static const char *const writes = "9000=3f,3,80 a000=1f,ff,8f b000=3d,11,80";
    g_autoptr(PlNes) heard = new_console(writes);
    g_autoptr(PlNes) unheard = new_console(writes);
    static PlNesSound sound;

    for (guint frame = 0; frame < 20; frame++) {
        pl_nes_run_frame(heard, NULL, &sound);
        pl_nes_run_frame(unheard, NULL, NULL);
        test_console_assert_same(heard, unheard);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/nes/vrc6/prg", test_prg);
    g_test_add_func("/nes/vrc6/chr", test_chr);
    g_test_add_func("/nes/vrc6/crossed", test_crossed);
    g_test_add_func("/nes/vrc6/mirroring", test_mirroring);
    g_test_add_func("/nes/vrc6/nametables-in-rom", test_nametables_in_rom);
    g_test_add_func("/nes/vrc6/timer", test_timer);
    g_test_add_func("/nes/vrc6/pitches", test_pitches);
    g_test_add_func("/nes/vrc6/loudness", test_loudness);
    g_test_add_func("/nes/vrc6/unheard", test_unheard);
    return g_test_run();
}
