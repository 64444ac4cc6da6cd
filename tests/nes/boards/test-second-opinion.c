/* The MMC5 and the VRC6 beside Nestopia's: on random settings, and on public test ROMs. */
#include "support/test-board.h"
#include "support/test-nestopia.h"
#include "support/test-support.h"

#define N_ROUNDS 60
#define SETTLING_FRAMES 6
#define WAIT_FOR_VBLANK "2c 02 20 10 fb "

/* Stores 256 unlike bytes in the port, or from the address on, whose store follows. */
#define SCRAMBLE "0a 0a 38 65 10 85 10 "
#define FILL_PORT(store) SCRAMBLE store " e8 d0 f3 "
#define FILL_KIB(store) "a0 04 " FILL_PORT(store) "88 d0 f0 "

static TestNestopia *start_beside(PlNes *nes, GBytes *image)
{
    TestNestopia *nestopia = test_nestopia_new(image);

    if (nestopia == NULL)
        g_test_skip("libretro-nestopia is not installed");
    test_console_run(nes, TEST_NESTOPIA_HEAD_START);
    return nestopia;
}

static void append_random(GString *writes, GRand *rand, guint16 first, guint count, guint8 bits)
{
    for (guint i = 0; i < count; i++)
        g_string_append_printf(writes, "%x=%x ", first + i, g_rand_int(rand) & bits);
}

/* Beside small sprites Nestopia draws from the set that was written last, which the chip does not.
 */
static void choose_mmc5_settings(GString *writes, GRand *rand, gboolean may_split)
{
    append_random(writes, rand, 0x5101, 1, 0x03);
    append_random(writes, rand, 0x5104, 1, 0x03);
    append_random(writes, rand, 0x5105, 3, 0xFF);
    append_random(writes, rand, 0x5130, 1, 0x01);
    append_random(writes, rand, 0x5200, 1, may_split ? 0xDF : 0);
    append_random(writes, rand, 0x5201, 1, 0x78);
    append_random(writes, rand, 0x5202, 1, 0xFF);
    append_random(writes, rand, 0x5128, 4, 0xFF);
    append_random(writes, rand, 0x5120, 8, 0xFF);
}

/* Nestopia has only the styles that Konami's games use. */
static void choose_vrc6_settings(GString *writes, GRand *rand)
{
    g_string_append_printf(writes, "b003=%x ", 0x20 | (g_rand_int(rand) & 0x0C));
    append_random(writes, rand, 0xD000, 4, 0xFF);
    append_random(writes, rand, 0xE000, 4, 0xFF);
}

/* Fills the palette, both nametables, the MMC5's extra RAM and the sprites, and shows them. */
static GBytes *make_scene(guint mapper, GRand *rand)
{
    g_autofree char *start = test_board_assemble("5104=2 5105=44 b003=20 2006=3f 2006=0");
    g_autofree char *to_nametables = test_board_assemble("2006=20 2006=0");
    g_autoptr(GString) writes = g_string_new("4014=2 ");
    /* Boards differ in how a split follows a scroll by less than a tile. */
    gboolean may_split = g_rand_boolean(rand);
    guint scroll_bits = may_split ? 0xF8 : 0xFF;

    if (mapper == 5)
        choose_mmc5_settings(writes, rand, may_split);
    else
        choose_vrc6_settings(writes, rand);
    append_random(writes, rand, 0x2000, 1, 0x3B);
    g_string_append_printf(writes, "2005=%x 2005=%x 2001=1e", g_rand_int(rand) & scroll_bits,
                           g_rand_int_range(rand, 0, PL_NES_HEIGHT) & scroll_bits);

    g_autofree char *settings = test_board_assemble(writes->str);
    g_autofree char *program =
        g_strconcat(WAIT_FOR_VBLANK WAIT_FOR_VBLANK, start, "8e 07 20 e8 e0 20 d0 f8 a2 00",
                    to_nametables, FILL_KIB("8d 07 20") "e6 10" FILL_KIB("8d 07 20"),
                    FILL_PORT("9d 00 5c") FILL_PORT("9d 00 5d") FILL_PORT("9d 00 5e"),
                    FILL_PORT("9d 00 5f") FILL_PORT("9d 00 02") WAIT_FOR_VBLANK "4c 00 e2", NULL);
    g_autofree char *rest = g_strconcat(settings, "18 90 fe", NULL);
    return test_board_image(mapper, program, rest);
}

static void test_scenes(gconstpointer data)
{
    g_autoptr(GRand) rand = test_rand_new();
    static PlNesPicture picture;

    for (guint round = 0; round < N_ROUNDS; round++) {
        g_autoptr(GBytes) image = make_scene(GPOINTER_TO_UINT(data), rand);
        g_autoptr(PlNes) nes = test_console_new(image);
        g_autoptr(TestNestopia) nestopia = start_beside(nes, image);

        if (nestopia == NULL)
            return;
        for (guint frame = 0; frame < 2 * SETTLING_FRAMES; frame++) {
            pl_nes_run_frame(nes, &picture, NULL);
            test_nestopia_run_frame(nestopia, 0);
        }
        g_test_message("round %u", round);
        g_assert_true(memcmp(picture.pixels[0], picture.pixels[1], PL_NES_WIDTH) != 0);
        test_nestopia_assert_picture(nestopia, &picture);
    }
}

static void test_public_rom(gconstpointer name)
{
    /* In the second ROM these choose the tables, the extra RAM and the fill. */
    static const guint8 presses[] = { 0, PL_NES_BUTTON_A, PL_NES_BUTTON_B, PL_NES_BUTTON_SELECT,
                                      PL_NES_BUTTON_UP };
    const char *folder = test_outside_path("NES_TEST_ROMS");
    static PlNesPicture picture;

    if (folder == NULL)
        return;

    g_autofree char *path = g_build_filename(folder, name, "mmc5test.nes", NULL);
    g_autoptr(GBytes) image = test_read_file(path);
    g_autoptr(PlNes) nes = test_console_new(image);
    g_autoptr(TestNestopia) nestopia = start_beside(nes, image);

    for (guint i = 0; nestopia != NULL && i < G_N_ELEMENTS(presses); i++) {
        for (guint frame = 0; frame < 4 * SETTLING_FRAMES; frame++) {
            guint8 buttons = frame < SETTLING_FRAMES ? presses[i] : 0;

            pl_nes_set_buttons(nes, 0, buttons);
            pl_nes_run_frame(nes, &picture, NULL);
            test_nestopia_run_frame(nestopia, buttons);
        }
        g_test_message("press %u", i);
        test_nestopia_assert_picture(nestopia, &picture);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/nes/second-opinion/mmc5", GUINT_TO_POINTER(5), test_scenes);
    g_test_add_data_func("/nes/second-opinion/vrc6a", GUINT_TO_POINTER(24), test_scenes);
    g_test_add_data_func("/nes/second-opinion/vrc6b", GUINT_TO_POINTER(26), test_scenes);
    g_test_add_data_func("/nes/second-opinion/mmc5test", "mmc5test", test_public_rom);
    g_test_add_data_func("/nes/second-opinion/mmc5test-v2", "mmc5test_v2", test_public_rom);
    return g_test_run();
}
