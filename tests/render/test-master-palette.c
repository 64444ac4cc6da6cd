/* The master palette: its choices, its files, and the pictures that follow it. */
#include "render/pl-art.h"
#include "render/pl-master-palette.h"
#include "support/test-folder.h"
#include "support/test-game.h"

static void test_choices(void)
{
    guint32 colours[PL_NES_N_COLOURS];

    pl_master_get_colours(PL_MASTER_TELEVISION, colours);
    g_assert_cmpmem(colours, sizeof colours, pl_nes_default_palette, sizeof colours);

    /* Greys stay, and the channels of a hue move apart. */
    pl_master_get_colours(PL_MASTER_VIVID, colours);
    g_assert_cmphex(colours[0x10], ==, pl_nes_default_palette[0x10]);
    g_assert_cmphex(colours[0x16], ==, 0xFFD42A00);

    pl_master_get_colours(PL_MASTER_ARCADE, colours);
    g_assert_cmphex(colours[0x16], ==, 0xFFFF0000);
    g_assert_cmphex(colours[0x21], ==, 0xFF6DB6FF);
}

static GBytes *load(gsize size, GError **error)
{
    guint8 *data = g_malloc(size);
    g_autoptr(GBytes) bytes = g_bytes_new_take(data, size);

    for (gsize i = 0; i < size; i++)
        data[i] = i < 192 ? i : 0;

    g_autoptr(GFile) file = test_put("colours.pal", bytes);
    return pl_pal_load(file, error);
}

static void test_files(void)
{
    const gsize sizes[] = { 192, 1536 };

    for (gsize i = 0; i < G_N_ELEMENTS(sizes); i++) {
        g_autoptr(GBytes) bytes = load(sizes[i], NULL);
        guint32 colours[PL_NES_N_COLOURS];

        g_assert_true(pl_pal_decode(bytes, colours, NULL));
        g_assert_cmphex(colours[1], ==, 0xFF030405);
        g_assert_cmphex(colours[63], ==, 0xFFBDBEBF);
    }
}

/* Tile editors give the same suffix to a list of 16 or 32 colour numbers. */
static void test_other_files(void)
{
    const gsize sizes[] = { 1, 16, 32, 191, 768, 1537, 100000 };
    g_autoptr(GFile) absent = test_file("absent.pal");
    g_autoptr(GError) error = NULL;

    for (gsize i = 0; i < G_N_ELEMENTS(sizes); i++) {
        g_assert_null(load(sizes[i], &error));
        g_assert_nonnull(strstr(error->message, "192 or 1536 bytes"));
        g_clear_error(&error);
    }
    g_assert_null(pl_pal_load(absent, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND);
}

static void test_pictures_follow(void)
{
    g_autoptr(PlGame) game = test_demo_game();
    g_autoptr(PlArt) art = pl_art_new(pl_game_get_layout(game), &(PlTheme){ 0 });
    g_autofree PlNesPicture *picture = g_new0(PlNesPicture, 1);
    g_autofree guint32 *rgb = g_new(guint32, (gsize)PL_NES_WIDTH * PL_NES_HEIGHT);
    PlRevision revision = pl_art_revision(pl_game_get_revision(game));
    guint32 colours[PL_NES_N_COLOURS];

    pl_master_get_colours(PL_MASTER_ARCADE, colours);
    pl_nes_set_palette(colours);
    pl_nes_picture_to_rgb(picture, rgb, PL_NES_WIDTH * sizeof *rgb);
    g_assert_cmphex(rgb[0], ==, colours[0]);
    g_assert_cmphex(pl_art_get_backdrop(art), ==, colours[art->colours.background[0][0]]);
    g_assert_cmpuint(pl_art_revision(pl_game_get_revision(game)), !=, revision);

    /* A thread that has begun with this table can go on with it. */
    const guint32 *held = pl_nes_palette;
    pl_nes_set_palette(pl_nes_default_palette);
    g_assert_cmpmem(held, sizeof colours, colours, sizeof colours);
    g_assert_cmphex(pl_nes_palette[0], ==, 0xFF626262);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/master-palette/choices", test_choices);
    g_test_add_func("/master-palette/files", test_files);
    g_test_add_func("/master-palette/other-files", test_other_files);
    g_test_add_func("/master-palette/pictures-follow", test_pictures_follow);
    return g_test_run();
}
