/* The disk adapter, and the stand-in for its BIOS, on a small disk of our own. */
#include "nes/pl-nes-inspect.h"
#include "support/test-console.h"
#include "support/test-support.h"

#define IDLE "58 4c 01 60"
#define LATER_ADDRESS 0x7000
#define NTSC_CLOCK 1789773.0
#define FRAME_CYCLES 29780.5

typedef struct {
    GBytes *contents[5];
    PlNesDiskFile files[5];
    PlNesCartridge cartridge;
} Disk;

/* Both interrupts count, the NMI in $10 and the IRQ in $11. File 9 is not loaded at power-on. */
static void disk_init(Disk *disk, const char *program, const char *later)
{
    const struct {
        PlNesDiskFile file;
        const char *hex;
    } files[] = {
        { { 1, PL_NES_FILE_PROGRAM, 0x6000 }, program },
        { { 1, PL_NES_FILE_PROGRAM, 0x6100 }, "e6 10 40 e6 11 ad 30 40 40" },
        { { 2, PL_NES_FILE_PROGRAM, 0xDFF6 }, "0061 0061 0061 0060 0361" },
        { { 3, PL_NES_FILE_TILES, 0x0010 }, "aa bb" },
        { { 9, PL_NES_FILE_PROGRAM, LATER_ADDRESS }, later },
    };

    for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
        disk->contents[i] = test_bytes_from_hex(files[i].hex);
        disk->files[i] = files[i].file;
        disk->files[i].data = g_bytes_get_data(disk->contents[i], &disk->files[i].size);
    }
    disk->cartridge = (PlNesCartridge){ PL_NES_MAPPER_DISK, .files = disk->files,
                                        .n_files = G_N_ELEMENTS(files), .boot_id = 3 };
}

static void disk_clear(Disk *disk)
{
    for (gsize i = 0; i < G_N_ELEMENTS(disk->contents); i++)
        g_bytes_unref(disk->contents[i]);
}

static PlNes *boot(const char *program)
{
    Disk disk;

    disk_init(&disk, program, "12 34");

    PlNes *nes = pl_nes_new(&disk.cartridge, NULL);
    disk_clear(&disk);
    memset(pl_nes_get_ram(nes), 0, 0x20);
    test_console_run(nes, 5);
    g_assert_true(pl_nes_check_running(nes, NULL));
    return nes;
}

static void test_boot(void)
{
    g_autoptr(PlNes) nes = boot(IDLE);

    g_assert_cmphex(pl_nes_peek_video(nes, 0x0011), ==, 0xBB);
    g_assert_cmphex(pl_nes_peek(nes, LATER_ADDRESS), !=, 0x12);
    pl_nes_poke(nes, 0x10, 0);
    pl_nes_write(nes, 0x2000, 0x80);
    test_console_run(nes, 10);
    g_assert_cmpuint(pl_nes_peek(nes, 0x10), ==, 10);
}

static void test_timer(void)
{
    const guint period = 0x1000, n_frames = 20;
    g_autoptr(PlNes) nes = boot(IDLE);

    pl_nes_poke(nes, 0x0101, 0xC0); /* the game's own IRQ handler */
    pl_nes_poke(nes, 0x11, 0);
    pl_nes_write(nes, 0x4020, period & G_MAXUINT8);
    pl_nes_write(nes, 0x4021, period >> 8);
    pl_nes_write(nes, 0x4022, 0x03);
    test_console_run(nes, n_frames);
    g_assert_cmpfloat_with_epsilon(pl_nes_peek(nes, 0x11), n_frames * FRAME_CYCLES / (period + 1),
                                   1);
}

static void test_load_files(void)
{
    /* LoadFiles with the list at $600E; then the error and the count go to $12 and $13. */
    g_autoptr(PlNes) nes = boot("20 f8 e1 0000 0e60 85 12 84 13 4c 0b 60 09 77 ff");

    g_assert_cmphex(pl_nes_peek(nes, LATER_ADDRESS + 1), ==, 0x34);
    g_assert_cmpuint(pl_nes_peek(nes, 0x12), ==, 0);
    g_assert_cmpuint(pl_nes_peek(nes, 0x13), ==, 1);
}

static void test_write_file(void)
{
    /* Puts $5A in $14, and writes that as file $0F, for $7100, in place 5. */
    g_autoptr(PlNes) nes = boot("a9 5a 85 14 a9 05 20 39 e2 0000 1060 4c 0d 60"
                                "0f 5341564553415645 0071 0100 00 1400 00");

    g_assert_true(pl_nes_load_disk_file(nes, 0x0F));
    g_assert_cmphex(pl_nes_peek(nes, 0x7100), ==, 0x5A);
}

static void test_small_routines(void)
{
    /* Shows all, hides the sprites, waits for a frame and for 3 ms, and counts in $12. */
    g_autoptr(PlNes) nes =
        boot("20 6b e1 20 71 e1 20 b2 e1 a0 03 20 53 e1 20 49 e1 e6 12 4c 06 60");
    guint8 before = pl_nes_peek(nes, 0x12);

    g_assert_cmphex(pl_nes_peek(nes, 0xFE) & 0x18, ==, 0x08);
    test_console_run(nes, 10);
    g_assert_cmpuint(pl_nes_peek(nes, 0x12), ==, before + 10);
}

static void test_unknown_routine(void)
{
    g_autoptr(PlNes) nes = boot(IDLE);
    g_autoptr(GError) error = NULL;

    pl_nes_set_registers(nes, &(PlNesRegisters){ .pc = 0xE7BB, .s = 0xF0 });
    test_console_run(nes, 1);
    g_assert_false(pl_nes_check_running(nes, &error));
    g_assert_nonnull(strstr(error->message, "E7BB"));
}

static void test_sound(void)
{
    const guint pitch = 0x400, wave_size = 64;
    g_autoptr(PlNes) nes = boot(IDLE);

    pl_nes_write(nes, 0x4089, 0x80);
    for (guint i = 0; i < wave_size; i++)
        pl_nes_write(nes, 0x4040 + i, i < wave_size / 2 ? 0x3F : 0);
    pl_nes_write(nes, 0x4089, 0);
    pl_nes_write(nes, 0x4080, 0xA0);
    pl_nes_write(nes, 0x4087, 0x80);
    pl_nes_write(nes, 0x4082, pitch & G_MAXUINT8);
    pl_nes_write(nes, 0x4083, pitch >> 8);

    double plain = test_console_measure_pitch(nes);
    g_assert_cmpfloat_with_epsilon(plain, NTSC_CLOCK * pitch / 65536 / wave_size, 1.5);

    /* A modulator that stands at a positive bias raises the pitch. */
    for (guint i = 0; i < wave_size / 2; i++)
        pl_nes_write(nes, 0x4088, 0);
    pl_nes_write(nes, 0x4085, 0x10);
    pl_nes_write(nes, 0x4084, 0x90);
    pl_nes_write(nes, 0x4086, 0x40);
    pl_nes_write(nes, 0x4087, 0);
    g_assert_cmpfloat_with_epsilon(test_console_measure_pitch(nes), plain * 1.25, 2);

    /* The envelope fades it out. */
    pl_nes_write(nes, 0x4080, 0x00);
    g_assert_cmpfloat(test_console_measure_pitch(nes), ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/nes/disk/boot", test_boot);
    g_test_add_func("/nes/disk/timer", test_timer);
    g_test_add_func("/nes/disk/load-files", test_load_files);
    g_test_add_func("/nes/disk/write-file", test_write_file);
    g_test_add_func("/nes/disk/small-routines", test_small_routines);
    g_test_add_func("/nes/disk/unknown-routine", test_unknown_routine);
    g_test_add_func("/nes/disk/sound", test_sound);
    return g_test_run();
}
