/* The public test ROMs of the nes-test-roms collection, in the folder that NES_TEST_ROMS names. */
#include "support/test-console.h"
#include "support/test-support.h"

#define MARGIN_FRAMES 60
#define RESET_DELAY_FRAMES 10
#define NAMETABLE_TILES 960

enum {
    STATUS = 0x6000,
    SIGNATURE = 0x6001,
    TEXT = 0x6004
};
enum {
    RUNNING = 0x80,
    WANTS_RESET = 0x81
};

/* Where a ROM leaves its verdict. */
typedef enum {
    AT_6000,
    ON_SCREEN,
    AT_F0 = 0xF0,
    AT_F8 = 0xF8
} Verdict;

typedef struct {
    const char *name;
    Verdict verdict;
    guint frames;
} Rom;

/* 6-MMC3_alt is left out: it tests the other revision of the chip than 5-MMC3 does. */
static const Rom roms[] = {
    { "instr_test-v5/rom_singles/01-basics", AT_6000, 21 },
    { "instr_test-v5/rom_singles/02-implied", AT_6000, 98 },
    { "instr_test-v5/rom_singles/03-immediate", AT_6000, 90 },
    { "instr_test-v5/rom_singles/04-zero_page", AT_6000, 119 },
    { "instr_test-v5/rom_singles/05-zp_xy", AT_6000, 262 },
    { "instr_test-v5/rom_singles/06-absolute", AT_6000, 113 },
    { "instr_test-v5/rom_singles/07-abs_xy", AT_6000, 367 },
    { "instr_test-v5/rom_singles/08-ind_x", AT_6000, 148 },
    { "instr_test-v5/rom_singles/09-ind_y", AT_6000, 138 },
    { "instr_test-v5/rom_singles/10-branches", AT_6000, 42 },
    { "instr_test-v5/rom_singles/11-stack", AT_6000, 165 },
    { "instr_test-v5/rom_singles/12-jmp_jsr", AT_6000, 18 },
    { "instr_test-v5/rom_singles/13-rts", AT_6000, 16 },
    { "instr_test-v5/rom_singles/14-rti", AT_6000, 15 },
    { "instr_test-v5/rom_singles/15-brk", AT_6000, 26 },
    { "instr_test-v5/rom_singles/16-special", AT_6000, 15 },
    { "instr_test-v5/official_only", AT_6000, 1871 },
    { "instr_timing/rom_singles/1-instr_timing", AT_6000, 1014 },
    { "instr_timing/rom_singles/2-branch_timing", AT_6000, 141 },
    { "instr_misc/rom_singles/01-abs_x_wrap", AT_6000, 13 },
    { "instr_misc/rom_singles/02-branch_wrap", AT_6000, 13 },
    { "instr_misc/rom_singles/03-dummy_reads", AT_6000, 57 },
    { "instr_misc/rom_singles/04-dummy_reads_apu", AT_6000, 142 },
    { "cpu_timing_test6/cpu_timing_test", ON_SCREEN, 1000 },
    { "branch_timing_tests/1.Branch_Basics", AT_F8, 9 },
    { "branch_timing_tests/2.Backward_Branch", AT_F8, 11 },
    { "branch_timing_tests/3.Forward_Branch", AT_F8, 11 },
    { "cpu_interrupts_v2/rom_singles/1-cli_latency", AT_6000, 17 },
    { "cpu_interrupts_v2/rom_singles/2-nmi_and_brk", AT_6000, 115 },
    { "cpu_interrupts_v2/rom_singles/3-nmi_and_irq", AT_6000, 134 },
    { "cpu_interrupts_v2/rom_singles/4-irq_and_dma", AT_6000, 70 },
    { "cpu_interrupts_v2/rom_singles/5-branch_delays_irq", AT_6000, 388 },
    { "cpu_dummy_reads/cpu_dummy_reads", ON_SCREEN, 120 },
    { "cpu_dummy_writes/cpu_dummy_writes_oam", AT_6000, 335 },
    { "cpu_dummy_writes/cpu_dummy_writes_ppumem", AT_6000, 220 },
    { "cpu_exec_space/test_cpu_exec_space_apu", AT_6000, 308 },
    { "cpu_exec_space/test_cpu_exec_space_ppuio", AT_6000, 46 },
    { "cpu_reset/ram_after_reset", AT_6000, 158 },
    { "cpu_reset/registers", AT_6000, 162 },
    { "blargg_ppu_tests_2005.09.15b/palette_ram", AT_F0, 5 },
    { "blargg_ppu_tests_2005.09.15b/power_up_palette", AT_F0, 5 },
    { "blargg_ppu_tests_2005.09.15b/sprite_ram", AT_F0, 5 },
    { "blargg_ppu_tests_2005.09.15b/vbl_clear_time", AT_F0, 10 },
    { "blargg_ppu_tests_2005.09.15b/vram_access", AT_F0, 5 },
    { "ppu_vbl_nmi/rom_singles/01-vbl_basics", AT_6000, 145 },
    { "ppu_vbl_nmi/rom_singles/02-vbl_set_time", AT_6000, 181 },
    { "ppu_vbl_nmi/rom_singles/03-vbl_clear_time", AT_6000, 169 },
    { "ppu_vbl_nmi/rom_singles/04-nmi_control", AT_6000, 36 },
    { "ppu_vbl_nmi/rom_singles/05-nmi_timing", AT_6000, 219 },
    { "ppu_vbl_nmi/rom_singles/06-suppression", AT_6000, 222 },
    { "ppu_vbl_nmi/rom_singles/07-nmi_on_timing", AT_6000, 197 },
    { "ppu_vbl_nmi/rom_singles/08-nmi_off_timing", AT_6000, 221 },
    { "ppu_vbl_nmi/rom_singles/09-even_odd_frames", AT_6000, 77 },
    { "ppu_vbl_nmi/rom_singles/10-even_odd_timing", AT_6000, 142 },
    { "sprite_hit_tests_2005.10.05/01.basics", AT_F8, 28 },
    { "sprite_hit_tests_2005.10.05/02.alignment", AT_F8, 26 },
    { "sprite_hit_tests_2005.10.05/03.corners", AT_F8, 16 },
    { "sprite_hit_tests_2005.10.05/04.flip", AT_F8, 14 },
    { "sprite_hit_tests_2005.10.05/05.left_clip", AT_F8, 24 },
    { "sprite_hit_tests_2005.10.05/06.right_edge", AT_F8, 18 },
    { "sprite_hit_tests_2005.10.05/07.screen_bottom", AT_F8, 20 },
    { "sprite_hit_tests_2005.10.05/08.double_height", AT_F8, 16 },
    { "sprite_hit_tests_2005.10.05/09.timing_basics", AT_F8, 71 },
    { "sprite_hit_tests_2005.10.05/10.timing_order", AT_F8, 55 },
    { "sprite_hit_tests_2005.10.05/11.edge_timing", AT_F8, 63 },
    { "sprite_overflow_tests/1.Basics", AT_F8, 11 },
    { "sprite_overflow_tests/2.Details", AT_F8, 19 },
    { "sprite_overflow_tests/3.Timing", AT_F8, 127 },
    { "sprite_overflow_tests/4.Obscure", AT_F8, 18 },
    { "sprite_overflow_tests/5.Emulator", AT_F8, 9 },
    { "oam_read/oam_read", AT_6000, 29 },
    { "oam_stress/oam_stress", AT_6000, 1709 },
    { "ppu_open_bus/ppu_open_bus", AT_6000, 253 },
    { "ppu_read_buffer/test_ppu_read_buffer", AT_6000, 1271 },
    { "apu_test/rom_singles/1-len_ctr", AT_6000, 21 },
    { "apu_test/rom_singles/2-len_table", AT_6000, 16 },
    { "apu_test/rom_singles/3-irq_flag", AT_6000, 21 },
    { "apu_test/rom_singles/4-jitter", AT_6000, 21 },
    { "apu_test/rom_singles/5-len_timing", AT_6000, 115 },
    { "apu_test/rom_singles/6-irq_flag_timing", AT_6000, 22 },
    { "apu_test/rom_singles/7-dmc_basics", AT_6000, 27 },
    { "apu_test/rom_singles/8-dmc_rates", AT_6000, 29 },
    { "apu_reset/4015_cleared", AT_6000, 38 },
    { "apu_reset/4017_timing", AT_6000, 53 },
    { "apu_reset/4017_written", AT_6000, 69 },
    { "apu_reset/irq_flag_cleared", AT_6000, 38 },
    { "apu_reset/len_ctrs_enabled", AT_6000, 43 },
    { "apu_reset/works_immediately", AT_6000, 43 },
    { "sprdma_and_dmc_dma/sprdma_and_dmc_dma", AT_6000, 140 },
    { "sprdma_and_dmc_dma/sprdma_and_dmc_dma_512", AT_6000, 141 },
    { "mmc3_test_2/rom_singles/1-clocking", AT_6000, 25 },
    { "mmc3_test_2/rom_singles/2-details", AT_6000, 26 },
    { "mmc3_test_2/rom_singles/3-A12_clocking", AT_6000, 24 },
    { "mmc3_test_2/rom_singles/4-scanline_timing", AT_6000, 313 },
    { "mmc3_test_2/rom_singles/5-MMC3", AT_6000, 24 },
};

static GBytes *read_file(const char *name, const char *extension)
{
    const char *folder = test_outside_path("NES_TEST_ROMS");

    if (folder == NULL)
        return NULL;

    g_autofree char *path = g_strconcat(folder, "/", name, extension, NULL);
    return test_read_file(path);
}

static guint8 get_status(const PlNes *nes)
{
    return pl_nes_peek(nes, SIGNATURE) == 0xDE && pl_nes_peek(nes, SIGNATURE + 2) == 0x61
               ? pl_nes_peek(nes, STATUS)
               : RUNNING;
}

static void check_at_6000(PlNes *nes, guint frames)
{
    guint waited = 0;

    while (get_status(nes) >= RUNNING && pl_nes_get_frame_count(nes) < frames) {
        test_console_run(nes, 1);
        waited = get_status(nes) == WANTS_RESET ? waited + 1 : 0;
        if (waited == RESET_DELAY_FRAMES)
            pl_nes_reset(nes);
    }
    if (get_status(nes) != 0)
        g_test_fail_printf("status %u: %.900s", get_status(nes),
                           pl_nes_get_wram(nes) + TEXT - STATUS);
}

/* These ROMs number their tiles in ASCII. */
static void check_screen(const PlNes *nes)
{
    char text[NAMETABLE_TILES + 1] = "";

    for (guint i = 0; i < NAMETABLE_TILES; i++)
        text[i] = g_ascii_tolower(MAX(pl_nes_peek_video(nes, PL_NES_NAMETABLE_ADDRESS + i), ' '));
    if (strstr(text, "passed") == NULL)
        g_test_fail_printf("%s", text);
}

static void test_rom(gconstpointer data)
{
    const Rom *rom = data;
    g_autoptr(GBytes) image = read_file(rom->name, ".nes");

    if (image == NULL)
        return;

    g_autoptr(PlNes) nes = test_console_new(image);
    pl_nes_set_shortcuts(nes, !g_test_thorough());
    if (rom->verdict == AT_6000) {
        check_at_6000(nes, rom->frames + MARGIN_FRAMES);
        return;
    }
    test_console_run(nes, rom->frames + MARGIN_FRAMES);
    if (rom->verdict == ON_SCREEN)
        check_screen(nes);
    else if (pl_nes_peek(nes, rom->verdict) != 1)
        g_test_fail_printf("result %u", pl_nes_peek(nes, rom->verdict));
}

static void compare_with_log(PlNes *nes, const PlNesAccess *access, gpointer user_data)
{
    char ***line = user_data;
    const PlNesRegisters *r = &access->registers;

    if (**line == NULL || ***line == '\0')
        return;

    g_autofree char *pc = g_strdup_printf("%04X", r->pc);
    g_autofree char *registers =
        g_strdup_printf("A:%02X X:%02X Y:%02X P:%02X SP:%02X", r->a, r->x, r->y, r->p, r->s);
    g_autofree char *cycle = g_strdup_printf("CYC:%" G_GUINT64_FORMAT, pl_nes_get_cycle_count(nes));

    if (!g_str_has_prefix(**line, pc) || strstr(**line, registers) == NULL ||
        !g_str_has_suffix(g_strchomp(**line), cycle))
        g_error("%s %s %s is not %s", pc, registers, cycle, **line);
    ++*line;
}

static void test_nestest(void)
{
    g_autoptr(GBytes) image = read_file("other/nestest", ".nes");

    if (image == NULL)
        return;

    g_autoptr(GBytes) log = read_file("other/nestest", ".log");
    g_auto(GStrv) lines = g_strsplit(g_bytes_get_data(log, NULL), "\n", -1);
    g_autoptr(PlNes) nes = test_console_new(image);
    char **line = lines;
    const PlNesWatch watch = { 0, 0xFFFF, PL_NES_ACCESS_EXECUTE };
    const PlNesCall call = { 0xC000, 0, 0, 0, 30000, &watch, 1, compare_with_log, &line };

    pl_nes_set_registers(nes, &(PlNesRegisters){ .s = 0xFF, .p = 0x24 });
    g_assert_cmpint(pl_nes_call(nes, &call, NULL), ==, PL_NES_CALL_RETURNED);
    g_assert_cmpint(line - lines, ==, 8991);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    g_test_add_func("/nes/suites/other/nestest", test_nestest);
    for (guint i = 0; i < G_N_ELEMENTS(roms); i++) {
        g_autofree char *path = g_strconcat("/nes/suites/", roms[i].name, NULL);

        g_test_add_data_func(path, &roms[i], test_rom);
    }
    return g_test_run();
}
