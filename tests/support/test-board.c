#include "support/test-board.h"

#include "support/test-support.h"

#include <math.h>

#define KIB ((gsize)1024)
#define HEADER_SIZE 16
#define PRG_SIZE (128 * KIB)
#define CHR_SIZE (512 * KIB)
#define PRG_BANK (8 * KIB)
#define N_NAMETABLES 4
#define SCRATCH_CODE 0x0700

static void put_code(guint8 *bank, guint address, const char *hex)
{
    g_autoptr(GBytes) code = test_bytes_from_hex(hex);

    memcpy(bank + address % PRG_BANK, g_bytes_get_data(code, NULL), g_bytes_get_size(code));
}

GBytes *test_board_image(guint mapper, const char *program, const char *handler)
{
    g_autofree char *header = g_strdup_printf("4e45531a 0840 %x1 %x0", mapper % 16, mapper / 16);
    guint8 *image = g_malloc0(HEADER_SIZE + PRG_SIZE + CHR_SIZE);
    guint8 *prg = image + HEADER_SIZE, *chr = prg + PRG_SIZE;

    put_code(image, 0, header);
    for (gsize bank = 0; bank < PRG_SIZE / PRG_BANK; bank++) {
        prg[bank * PRG_BANK] = bank;
        put_code(prg + bank * PRG_BANK, TEST_BOARD_PROGRAM, program);
        put_code(prg + bank * PRG_BANK, TEST_BOARD_HANDLER, handler);
        put_code(prg + bank * PRG_BANK, 0xFFFA, "00e2 00e1 00e2");
    }
    for (gsize i = 0; i < CHR_SIZE; i++)
        chr[i] = i & 8 ? i / 16 * 8 + i % 8 : i / KIB;
    return g_bytes_new_take(image, HEADER_SIZE + PRG_SIZE + CHR_SIZE);
}

PlNes *test_board_new(guint mapper, PlNesRegion region, const char *program, const char *handler)
{
    g_autoptr(GBytes) image = test_board_image(mapper, program, handler);
    const guint8 *prg = (const guint8 *)g_bytes_get_data(image, NULL) + HEADER_SIZE;

    return pl_nes_new(&(PlNesCartridge){ mapper, PL_NES_MIRROR_VERTICAL, region, prg, PRG_SIZE,
                                         prg + PRG_SIZE, CHR_SIZE },
                      NULL);
}

PlNes *test_board_new_idle(guint mapper)
{
    PlNes *nes = test_board_new(mapper, PL_NES_REGION_NTSC, TEST_BOARD_IDLE, "40");

    test_console_run(nes, 2);
    return nes;
}

/* Takes the first of @writes. Returns: whether there was one */
static gboolean take_write(const char **writes, guint16 *address, guint8 *value)
{
    char *rest = (char *)*writes + strspn(*writes, " ");

    if (*rest == '\0')
        return FALSE;
    *address = *rest == ',' ? *address + 1U : g_ascii_strtoull(rest, &rest, 16);
    g_assert_true(*rest == ',' || *rest == '=');
    *value = g_ascii_strtoull(rest + 1, &rest, 16);
    *writes = rest;
    return TRUE;
}

void test_board_write(PlNes *nes, const char *writes)
{
    guint16 address = 0;

    for (guint8 value; take_write(&writes, &address, &value);)
        pl_nes_write(nes, address, value);
}

char *test_board_assemble(const char *writes)
{
    GString *code = g_string_new(NULL);
    guint16 address = 0;

    for (guint8 value; take_write(&writes, &address, &value);)
        g_string_append_printf(code, "a9%02x 8d%02x%02x ", value, address & 0xFF, address >> 8);
    return g_string_free(code, FALSE);
}

guint8 test_board_read(PlNes *nes, guint16 address)
{
    const guint8 code[] = { 0xAD, address & 0xFF, address >> 8, 0x60 };
    PlNesRegisters registers;

    memcpy(pl_nes_get_ram(nes) + SCRATCH_CODE, code, sizeof code);
    g_assert_cmpint(pl_nes_call(nes, &(PlNesCall){ SCRATCH_CODE, .max_cycles = 99 }, &registers),
                    ==, PL_NES_CALL_RETURNED);
    return registers.a;
}

void test_board_assert_prg(const PlNes *nes, const char *expected)
{
    g_autoptr(GString) found = g_string_new(NULL);

    for (guint address = 0x8000; address <= G_MAXUINT16; address += PRG_BANK) {
        gssize offset = pl_nes_find_in_prg(nes, address + PRG_BANK - 1);

        if (offset < 0) {
            g_string_append(found, " -");
        } else {
            g_string_append_printf(found, " %u", pl_nes_peek(nes, address));
            g_assert_cmpuint(offset + 1, ==, (pl_nes_peek(nes, address) + 1) * PRG_BANK);
        }
    }
    g_assert_cmpstr(found->str + 1, ==, expected);
}

void test_board_assert_chr(const PlNes *nes, PlNesLayer layer, const char *expected)
{
    g_autoptr(GString) found = g_string_new(NULL);

    for (guint address = 0; address < PL_NES_NAMETABLE_ADDRESS; address += KIB)
        g_string_append_printf(found, " %zu", pl_nes_find_in_chr(nes, layer, address) / KIB);
    g_assert_cmpstr(found->str + 1, ==, expected);
}

void test_board_assert_mirroring(PlNes *nes, const char *expected)
{
    char found[N_NAMETABLES + 1] = "";
    char letter = 'a';

    for (guint i = 0; i < N_NAMETABLES; i++)
        pl_nes_poke_video(nes, PL_NES_NAMETABLE_ADDRESS + i * KIB, 0);
    for (guint i = 0; i < N_NAMETABLES; i++) {
        guint16 address = PL_NES_NAMETABLE_ADDRESS + i * KIB;

        if (pl_nes_peek_video(nes, address) == 0)
            pl_nes_poke_video(nes, address, letter++);
        found[i] = (char)pl_nes_peek_video(nes, address);
    }
    g_assert_cmpstr(found, ==, expected);
}

double test_board_measure_loudness(PlNes *nes)
{
    const int n_frames = 10;
    static PlNesSound sound;
    double squares = 0;
    guint n_samples = 0;

    /* The first frames let the filter settle. */
    for (int frame = -n_frames; frame < n_frames; frame++) {
        pl_nes_run_frame(nes, NULL, &sound);
        for (guint i = 0; frame >= 0 && i < sound.n_samples; i++, n_samples++)
            squares += sound.samples[i] * sound.samples[i];
    }
    return sqrt(squares / n_samples);
}
