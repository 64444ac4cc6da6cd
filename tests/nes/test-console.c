/* The console on small programs of our own, and on random ones. */
#include "support/test-board.h"
#include "support/test-support.h"

#define KIB ((gsize)1024)
#define MMC5 5

enum {
    CARRY = 0x01,
    ZERO = 0x02,
    OVERFLOW = 0x40,
    NEGATIVE = 0x80
};

/* The CPU */

static PlNesRegisters call(PlNes *nes, guint8 a, guint8 x)
{
    PlNesRegisters registers;

    g_assert_cmpint(
        pl_nes_call(nes, &(PlNesCall){ TEST_BOARD_HANDLER, a, x, .max_cycles = 1000 }, &registers),
        ==, PL_NES_CALL_RETURNED);
    return registers;
}

static void test_arithmetic(void)
{
    /* stx $10; sec; adc $10; rts, and the same with sbc */
    g_autoptr(PlNes) adder =
        test_board_new(0, PL_NES_REGION_NTSC, TEST_BOARD_IDLE, "86 10 38 65 10 60");
    g_autoptr(PlNes) subtracter =
        test_board_new(0, PL_NES_REGION_NTSC, TEST_BOARD_IDLE, "86 10 38 e5 10 60");

    for (int a = 0; a <= G_MAXUINT8; a++) {
        for (int b = 0; b <= G_MAXUINT8; b++) {
            PlNesRegisters sum = call(adder, a, b), difference = call(subtracter, a, b);
            int signed_sum = (gint8)a + (gint8)b + 1;

            g_assert_cmpuint(sum.a | (sum.p & CARRY) << 8, ==, a + b + 1);
            g_assert_true(!(sum.p & OVERFLOW) == (signed_sum == (gint8)signed_sum));
            g_assert_cmpuint(difference.a, ==, (guint8)(a - b));
            g_assert_cmpuint(difference.p & (CARRY | ZERO | NEGATIVE), ==,
                             (a >= b ? CARRY : 0) | (a == b ? ZERO : 0) | ((a - b) & NEGATIVE));
        }
    }
}

static void test_instructions(void)
{
    /* Each starts with A = $C3, X = 2 and $81 at $10, and ends with rts. */
    static const struct {
        const char *code;
        guint8 a, memory;
        guint cycles;
    } cases[] = {
        { "a5 10", 0x81, 0x81, 3 },       { "b5 0e", 0x81, 0x81, 4 },
        { "bd ff 00", 0x00, 0x81, 5 },    { "e6 10", 0xC3, 0x82, 5 },
        { "38 26 10", 0xC3, 0x03, 7 },    { "18 90 00", 0xC3, 0x81, 5 },
        { "48 a9 00 68", 0xC3, 0x81, 9 }, { "a7 10 8a", 0x81, 0x81, 5 }, /* lax */
        { "87 10", 0xC3, 0x02, 3 },                                      /* sax */
        { "c7 10", 0xC3, 0x80, 5 },                                      /* dcp */
        { "38 e7 10", 0x41, 0x82, 7 },                                   /* isc */
        { "07 10", 0xC3, 0x02, 5 },                                      /* slo */
        { "47 10", 0x83, 0x40, 5 },                                      /* sre */
        { "4b 0f", 0x01, 0x81, 2 },                                      /* alr */
    };
    g_autoptr(PlNes) bare = test_board_new(0, PL_NES_REGION_NTSC, TEST_BOARD_IDLE, "60");
    guint64 overhead = pl_nes_get_cycle_count(bare);

    call(bare, 0, 0);
    overhead = pl_nes_get_cycle_count(bare) - overhead;
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *code = g_strconcat(cases[i].code, "60", NULL);
        g_autoptr(PlNes) nes = test_board_new(0, PL_NES_REGION_NTSC, TEST_BOARD_IDLE, code);
        guint64 start = pl_nes_get_cycle_count(nes);

        memset(pl_nes_get_ram(nes), 0, PL_NES_RAM_SIZE);
        pl_nes_poke(nes, 0x10, 0x81);
        g_assert_cmphex(call(nes, 0xC3, 2).a, ==, cases[i].a);
        g_assert_cmphex(pl_nes_peek(nes, 0x10), ==, cases[i].memory);
        g_assert_cmpuint(pl_nes_get_cycle_count(nes) - start - overhead, ==, cases[i].cycles);
    }
}

static void test_jam(void)
{
    g_autoptr(PlNes) nes = test_board_new(0, PL_NES_REGION_NTSC, "ea 02", "4c 00 e2");
    g_autoptr(GError) error = NULL;

    g_assert_cmpint(pl_nes_call(nes, &(PlNesCall){ TEST_BOARD_HANDLER, .max_cycles = 99 }, NULL),
                    ==, PL_NES_CALL_TIMED_OUT);
    test_console_run(nes, 3);
    g_assert_false(pl_nes_check_running(nes, &error));
    g_assert_error(error, PL_NES_ERROR, PL_NES_ERROR_JAMMED);
    g_assert_nonnull(strstr(error->message, "E101"));
}

/* Timing */

static void test_frame_lengths(void)
{
    static const double cycles[] = {
        [PL_NES_REGION_NTSC] = 29780.5, [PL_NES_REGION_PAL] = 33247.5
    };
    const guint n_frames = 200;

    for (PlNesRegion region = PL_NES_REGION_NTSC; region <= PL_NES_REGION_PAL; region++) {
        /* Switches on the NMI and the picture for ever; the handler counts in $10. */
        g_autoptr(PlNes) nes =
            test_board_new(0, region, "a9 88 8d 00 20 8d 01 20 4c 00 e1", "e6 10 40");

        test_console_run(nes, 5);
        pl_nes_poke(nes, 0x10, 0);

        guint64 start = pl_nes_get_cycle_count(nes);
        test_console_run(nes, n_frames);
        g_assert_cmpfloat_with_epsilon((double)(pl_nes_get_cycle_count(nes) - start) / n_frames,
                                       cycles[region], 0.05);
        g_assert_cmpuint(pl_nes_peek(nes, 0x10), ==, n_frames);
    }
}

static void test_line_counter(void)
{
    /* After every 60 lines the handler counts in $10, and acknowledges. */
    g_autoptr(PlNes) nes =
        test_board_new(4, PL_NES_REGION_NTSC, "58 4c 01 e1", "e6 10 8d 00 e0 8d 01 e0 40");

    pl_nes_write(nes, 0x4017, 0x40);
    test_console_run(nes, 3);
    pl_nes_write(nes, 0x2000, 0x08);
    pl_nes_write(nes, 0x2001, 0x18);
    pl_nes_write(nes, 0xC000, 59);
    pl_nes_write(nes, 0xE001, 0);
    pl_nes_poke(nes, 0x10, 0);
    test_console_run(nes, 60);
    g_assert_cmpint(ABS(pl_nes_peek(nes, 0x10) - 241), <=, 1);
}

/* Sound */

static void test_channels(void)
{
    static const struct {
        guint8 enable;
        guint16 first_register;
        guint8 values[4];
        double pitch;
    } cases[] = {
        { 0x01, 0x4000, { 0xBF, 0x08, 0xFD, 0x00 }, TEST_NTSC_CLOCK / 16 / 254 },
        { 0x02, 0x4004, { 0x7F, 0x08, 0xFF, 0x01 }, TEST_NTSC_CLOCK / 16 / 512 },
        { 0x04, 0x4008, { 0xFF, 0x00, 0x7E, 0x00 }, TEST_NTSC_CLOCK / 32 / 127 },
        /* A random bit rises once in four steps. */
        { 0x08, 0x400C, { 0x3F, 0x00, 0x0C, 0x00 }, TEST_NTSC_CLOCK / 762 / 4 },
        /* A looped sample of 17 bytes at 428 cycles a bit, which goes up once and down once. */
        { 0x10, 0x4010, { 0x40, 0x20, 0x88, 0x01 }, TEST_NTSC_CLOCK / 428 / (17 * 8) },
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(PlNes) nes = test_board_new(0, PL_NES_REGION_NTSC, TEST_BOARD_IDLE,
                                              "ffffffffffffffff 0f 0000000000000000");

        pl_nes_write(nes, 0x4015, cases[i].enable & 0x0F);
        for (guint j = 0; j < G_N_ELEMENTS(cases[i].values); j++)
            pl_nes_write(nes, cases[i].first_register + j, cases[i].values[j]);
        pl_nes_write(nes, 0x4015, cases[i].enable);
        g_assert_cmpfloat_with_epsilon(test_console_measure_pitch(nes), cases[i].pitch,
                                       cases[i].enable == 0x08 ? cases[i].pitch / 5 : 1.5);
    }
}

/* Random programs */

static gboolean is_jam(guint8 opcode)
{
    return opcode % 16 == 2 && (opcode < 0x80 || opcode & 0x10);
}

static guint16 pick_port(GRand *rand, guint mapper)
{
    static const struct {
        guint16 first;
        int count;
    } mmc5_ports[] = {
        { 0x5000, 8 },  { 0x5010, 6 }, { 0x5100, 8 }, { 0x5113, 4 },
        { 0x5120, 17 }, { 0x5200, 7 }, { 0x5203, 2 }, { 0x5C00, 0x400 },
    };
    guint pick = g_rand_int_range(rand, 0, G_N_ELEMENTS(mmc5_ports));

    /* Other boards are written to by chance. */
    if (mapper == MMC5 && g_rand_boolean(rand))
        return mmc5_ports[pick].first + g_rand_int_range(rand, 0, mmc5_ports[pick].count);
    return g_rand_boolean(rand) ? 0x2000 + g_rand_int_range(rand, 0, 8)
                                : 0x4000 + g_rand_int_range(rand, 0, 0x18);
}

/* Noise, with many accesses to ports. */
static void fill_with_program(GRand *rand, guint mapper, guint8 *bytes, gsize size)
{
    static const guint8 accesses[] = { 0x8D, 0x8E, 0x8C, 0xAD, 0x2C, 0x9D };

    for (gsize i = 0; i < size; i++) {
        do
            bytes[i] = g_rand_int(rand);
        while (is_jam(bytes[i]));
        if (i >= 2 && g_rand_int_range(rand, 0, 8) == 0) {
            guint16 port = pick_port(rand, mapper);

            bytes[i - 2] = accesses[g_rand_int_range(rand, 0, G_N_ELEMENTS(accesses))];
            /* The PPU's ports come again after eight. */
            bytes[i - 1] = port < 0x4000 && is_jam(port) ? port + 8 : port;
            bytes[i] = port >> 8;
        }
    }
    for (gsize vector = size - 5; vector < size; vector += 2)
        bytes[vector] = 0xE0 | bytes[vector] % 2;
}

static void go_on(PlNes *nes)
{
    if (!pl_nes_check_running(nes, NULL))
        pl_nes_reset(nes);
}

static void test_shortcuts_change_nothing(void)
{
    static const guint mappers[] = { 0, 1, 2, 3, 4, MMC5, MMC5, 24, 26, 66 };
    static guint8 prg[32 * KIB], chr[8 * KIB];
    static PlNesPicture pictures[2];
    static PlNesSound sounds[2];
    g_autoptr(GRand) rand = test_rand_new();

    for (guint round = 0; round < 100; round++) {
        PlNesCartridge cartridge = {
            mappers[round % G_N_ELEMENTS(mappers)], round % 3, round / 10 % 2, prg, sizeof prg, chr,
            round % 7 > 0 ? sizeof chr : 0
        };

        fill_with_program(rand, cartridge.mapper, prg, sizeof prg);
        fill_with_program(rand, cartridge.mapper, chr, sizeof chr);

        g_autoptr(PlNes) quick = pl_nes_new(&cartridge, NULL);
        g_autoptr(PlNes) blind = pl_nes_new(&cartridge, NULL);
        g_autoptr(PlNes) slow = pl_nes_new(&cartridge, NULL);
        pl_nes_set_shortcuts(slow, FALSE);
        for (guint frame = 0; frame < 12; frame++) {
            pl_nes_run_frame(quick, &pictures[0], &sounds[0]);
            pl_nes_run_frame(slow, &pictures[1], &sounds[1]);
            pl_nes_run_frame(blind, NULL, NULL);
            g_assert_cmpuint(pl_nes_get_cycle_count(quick), ==, pl_nes_get_cycle_count(slow));
            g_assert_cmpmem(pl_nes_get_ram(quick), PL_NES_RAM_SIZE, pl_nes_get_ram(slow),
                            PL_NES_RAM_SIZE);
            g_assert_cmpmem(pl_nes_get_ram(blind), PL_NES_RAM_SIZE, pl_nes_get_ram(slow),
                            PL_NES_RAM_SIZE);
            g_assert_cmpmem(&pictures[0], sizeof *pictures, &pictures[1], sizeof *pictures);
            g_assert_cmpuint(sounds[0].n_samples, ==, sounds[1].n_samples);
            go_on(quick);
            go_on(blind);
            go_on(slow);
        }

        g_autoptr(GBytes) snapshot = test_console_snapshot(quick);
        pl_nes_load_snapshot(blind, g_bytes_get_data(snapshot, NULL));
        test_console_run(quick, 3);
        test_console_run(blind, 3);
        test_console_assert_same(quick, blind);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/nes/cpu/arithmetic", test_arithmetic);
    g_test_add_func("/nes/cpu/instructions", test_instructions);
    g_test_add_func("/nes/cpu/jam", test_jam);
    g_test_add_func("/nes/timing/frame-lengths", test_frame_lengths);
    g_test_add_func("/nes/timing/line-counter", test_line_counter);
    g_test_add_func("/nes/sound/channels", test_channels);
    g_test_add_func("/nes/shortcuts-change-nothing", test_shortcuts_change_nothing);
    return g_test_run();
}
