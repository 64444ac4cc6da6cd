/* Tiles as .chr and PNG, and PNGs as paint programs leave them. */
#include "edit/look/pl-shading.h"
#include "edit/look/pl-sheet-file.h"
#include "game/art/pl-tile-users.h"
#include "render/pl-png.h"
#include "support/test-images.h"
#include "support/test-titled.h"
#include "support/test-titles.h"

#define HEIGHT 256
#define N_PIXELS (PL_SHEET_WIDTH * HEIGHT)
#define MOST_COLOURS 256

static const guint32 bright[PL_N_SHADES] = { 0xFF5C94FC, 0xFFFCBCB0, 0xFF000000, 0xFFC84C0C };

/* Returns: (transfer full): @game with noise on about one in @rarity of its unguarded tiles */
static PlGame *scribble(const PlGame *game, int rarity)
{
    PlGame *copy = pl_game_copy(game);
    g_autofree PlSheetTiles *sheet = g_new(PlSheetTiles, 1);
    PlTileGuard guards[PL_N_TILES];

    pl_game_read_sheet(game, 0, sheet);
    pl_tile_guards_find(pl_game_get_layout(game), guards);
    for (guint tile = 0; tile < PL_N_TILES; tile++) {
        gboolean is_chosen = guards[tile] == PL_TILE_GUARD_NONE && g_test_rand_int() % rarity == 0;

        /* Sparse, so that most of a tile is still shade 0. */
        for (guint i = 0; is_chosen && i < PL_TILE_BYTES; i++) {
            sheet->planes[tile][i] = g_test_rand_int();
            sheet->planes[tile][i] &= g_test_rand_int();
        }
    }
    g_assert_true(pl_game_write_sheet(copy, 0, sheet, NULL, NULL));
    g_assert_false(pl_game_equal(copy, game));
    return copy;
}

/* Returns: (transfer full): the shade of each pixel of its exported picture */
static guint8 *export_shades(const PlGame *game)
{
    g_autoptr(GBytes) file = pl_sheet_export_png(game, NULL);
    g_autoptr(PlBitmap) pixels = pl_png_read(file, PL_SHEET_WIDTH, HEIGHT, NULL);

    g_assert_cmpint(pixels->scale, ==, 1);
    g_assert_nonnull(pixels->indices);
    return g_steal_pointer(&pixels->indices);
}

static cairo_status_t append(void *file, const unsigned char *data, unsigned int size)
{
    g_byte_array_append(file, data, size);
    return CAIRO_STATUS_SUCCESS;
}

/* Returns: (transfer full): @shades in @colours, each channel shifted by up to @noise */
static PlImage *paint(const guint8 *shades, const guint32 *colours, int noise)
{
    PlImage *image = pl_image_new(PL_SHEET_WIDTH, HEIGHT);

    for (int i = 0; i < N_PIXELS; i++) {
        guint32 colour = colours[shades[i]], pixel = colour & 0xFF000000;

        for (int shift = 0; shift < 24; shift += 8) {
            int level = (int)(colour >> shift & 0xFF) + g_test_rand_int_range(-noise, noise + 1);

            pixel |= (guint32)CLAMP(level, 0, 0xFF) << shift;
        }
        pl_image_get_line(image, i / PL_SHEET_WIDTH)[i % PL_SHEET_WIDTH] = pixel;
    }
    cairo_surface_mark_dirty(image);
    return image;
}

static GBytes *save_rgb(const guint8 *shades, const guint32 *colours, int noise, int scale)
{
    g_autoptr(PlImage) image = paint(shades, colours, noise);

    return pl_png_from_image(image, scale);
}

static GBytes *save_rgba(const guint8 *shades, const guint32 *colours)
{
    g_autoptr(PlImage) image =
        paint(shades, (guint32[]){ 0, colours[1], colours[2], colours[3] }, 0);
    GByteArray *file = g_byte_array_new();

    cairo_surface_write_to_png_stream(image, append, file);
    return g_byte_array_free_to_bytes(file);
}

/* Each shade has the entry that @entries gives it. */
static GBytes *save_indexed(const guint8 *shades, const guint32 *colours, const guint8 *entries)
{
    g_autofree guint8 *indices = g_malloc((gsize)N_PIXELS);
    guint32 palette[MOST_COLOURS] = { 0 };

    for (guint shade = 0; shade < PL_N_SHADES; shade++)
        palette[entries[shade]] = colours[shade];
    for (int i = 0; i < N_PIXELS; i++)
        indices[i] = entries[shades[i]];
    return pl_png_from_indices(indices, PL_SHEET_WIDTH, HEIGHT, palette, MOST_COLOURS);
}

/* Takes @file. Returns: (transfer full): the notes */
static char *import_as(const PlGame *game, GBytes *file, const PlGame *expected)
{
    g_autoptr(PlGame) copy = pl_game_copy(game);
    g_autoptr(GError) error = NULL;
    GString *notes = g_string_new(NULL);

    pl_sheet_import_numbered(copy, 0, file, notes, &error);
    g_assert_no_error(error);
    g_assert_true(pl_game_equal(copy, expected));
    g_bytes_unref(file);
    return g_string_free(notes, FALSE);
}

#define assert_imports(game, file, expected)                      \
    G_STMT_START                                                  \
    {                                                             \
        g_autofree char *notes = import_as(game, file, expected); \
        g_assert_cmpstr(notes, ==, "");                           \
    }                                                             \
    G_STMT_END

/* Takes @file. */
static void assert_refused(PlGame *game, GBytes *file, const char *words)
{
    g_autoptr(GError) error = NULL;

    g_assert_false(pl_sheet_import(game, file, NULL, &error));
    assert_contains(error->message, words);
    g_assert_false(pl_game_is_edited(game));
    g_bytes_unref(file);
}

static void test_round_trip(PlGame *game)
{
    g_autoptr(PlGame) edited = scribble(game, 1);
    g_autoptr(GBytes) chr = pl_sheet_export_chr(game, NULL);

    g_assert_cmpmem(g_bytes_get_data(chr, NULL), g_bytes_get_size(chr),
                    pl_game_get_rom_data(game) +
                        pl_layout_locate_tiles(pl_game_get_layout(game), 0),
                    PL_TILES_SIZE);
    assert_imports(game, pl_sheet_export_chr(edited, NULL), edited);
    assert_imports(game, pl_sheet_export_png(edited, NULL), edited);
}

static void test_changes_no_byte(PlGame *game)
{
    assert_imports(game, pl_sheet_export_chr(game, NULL), game);
    for (guint number = 0; number < pl_game_count_sheets(game); number++) {
        g_autoptr(GBytes) png = pl_sheet_export_numbered_png(game, number, NULL);

        g_assert_true(pl_sheet_import_numbered(game, number, png, NULL, NULL));
    }
    g_assert_false(pl_game_is_edited(game));
}

/* In an exported picture, a swap of two shades is an edit like any other. */
static void test_greys_are_taken_as_they_are(void)
{
    const guint32 *greys = pl_shading_greys;
    g_autoptr(PlGame) game = test_demo_game();
    g_autoptr(PlGame) swapped = pl_game_copy(game);
    g_autofree guint8 *shades = export_shades(game);
    g_autofree PlSheetTiles *sheet = g_new(PlSheetTiles, 1);

    pl_game_read_sheet(game, 0, sheet);
    for (guint i = 0; i < PL_N_TILES * PL_TILE_SIZE; i++) {
        guint8 *row = &sheet->planes[i / PL_TILE_SIZE][i % PL_TILE_SIZE];

        row[0] ^= row[PL_TILE_SIZE];
    }
    g_assert_true(pl_game_write_sheet(swapped, 0, sheet, NULL, NULL));
    assert_imports(game,
                   save_rgb(shades, (guint32[]){ greys[0], greys[1], greys[3], greys[2] }, 0, 1),
                   swapped);
}

static void test_places(void)
{
    g_autoptr(PlGame) game = test_demo_game();
    PlTileChange change = { 0x1F3, { [2] = 0x40, [PL_TILE_SIZE + 5] = 0x01 } };
    const guint corner = 248 * PL_SHEET_WIDTH + 24;

    g_assert_true(pl_game_set_tiles(game, PL_USUAL_TILES, &change, 1, NULL));

    g_autofree guint8 *shades = export_shades(game);
    g_assert_cmpuint(shades[corner], ==, 0);
    g_assert_cmpuint(shades[corner + 2 * PL_SHEET_WIDTH + 1], ==, 1);
    g_assert_cmpuint(shades[corner + 5 * PL_SHEET_WIDTH + 7], ==, 2);
}

/* Even with no tile left as it was. */
static void test_greys_resaved(PlGame *game)
{
    g_autoptr(PlGame) edited = scribble(game, 1);
    g_autofree guint8 *shades = export_shades(edited);
    const guint32 *greys = pl_shading_greys;

    assert_imports(game, save_rgb(shades, greys, 0, 1), edited);
    assert_imports(game, save_rgb(shades, greys, 0, 3), edited);
    assert_imports(game, save_rgb(shades, greys, 1, 1), edited);
    assert_imports(game, save_rgb(shades, greys, 10, 1), edited);
    assert_imports(game, save_rgba(shades, greys), edited);
    assert_imports(game, save_indexed(shades, greys, (guint8[]){ 3, 1, 0, 2 }), edited);
    assert_imports(game, save_indexed(shades, greys, (guint8[]){ 200, 7, 0, 99 }), edited);
}

static void test_any_colours(PlGame *game)
{
    static const guint32 other_greys[] = { 0xFF000000, 0xFFFCFCFC, 0xFFB0B0B0, 0xFF606060 };
    static const guint32 on_white[] = { 0xFFFFFFFF, 0xFFAAAAAA, 0xFF555555, 0xFF000000 };
    static const guint32 two_blacks[] = { 0xFF000000, 0xFFFCBCB0, 0xFFC84C0C, 0xFF000000 };
    static const guint32 close[] = { 0xFF000000, 0xFF000808, 0xFFC84C0C, 0xFFC84C00 };
    g_autoptr(PlGame) edited = scribble(game, 2);
    g_autofree guint8 *shades = export_shades(edited);

    assert_imports(game, save_rgb(shades, bright, 0, 2), edited);
    assert_imports(game, save_rgb(shades, bright, 6, 1), edited);
    assert_imports(game, save_rgb(shades, other_greys, 0, 1), edited);
    assert_imports(game, save_rgb(shades, on_white, 0, 1), edited);
    assert_imports(game, save_rgb(shades, close, 0, 1), edited);
    assert_imports(game, save_rgba(shades, bright), edited);
    assert_imports(game, save_indexed(shades, bright, (guint8[]){ 2, 3, 1, 0 }), edited);
    assert_imports(game, save_indexed(shades, two_blacks, (guint8[]){ 0, 1, 2, 3 }), edited);
    for (guint round = 0; round < 5; round++) {
        guint32 colours[PL_N_SHADES];

        for (guint shade = 0; shade < PL_N_SHADES; shade++)
            colours[shade] = 0xFF000000 | g_test_rand_int();
        assert_imports(game, save_rgb(shades, colours, 0, 1), edited);
    }
}

static void test_guess_is_told(void)
{
    static const guint32 rising[] = { 0xFF5C94FC, 0xFF200000, 0xFFC84C0C, 0xFFFCBCB0 };
    g_autoptr(PlGame) game = test_demo_game();
    g_autoptr(PlGame) edited = scribble(game, 1);
    g_autofree guint8 *shades = export_shades(edited);
    g_autofree char *by_light = import_as(game, save_rgb(shades, rising, 0, 1), edited);
    g_autofree char *by_entry =
        import_as(game, save_indexed(shades, bright, (guint8[]){ 0, 1, 2, 3 }), edited);

    assert_contains(by_light, "0=#5C94FC 1=#200000 2=#C84C0C 3=#FCBCB0\n");
    assert_contains(by_entry, "0=#5C94FC 1=#FCBCB0 2=#000000 3=#C84C0C\n");
}

/* The palette has only the two that are used, and not in their places. */
static void test_trimmed_palette(void)
{
    g_autoptr(PlGame) game = test_demo_game();
    g_autofree guint8 *shades = export_shades(game);
    g_autofree PlSheetTiles *sheet = g_new(PlSheetTiles, 1);
    g_autoptr(PlGame) expected = pl_game_copy(game);

    pl_game_read_sheet(game, 0, sheet);
    for (guint i = 0; i < PL_N_TILES * PL_TILE_SIZE; i++) {
        guint8 *row = &sheet->planes[i / PL_TILE_SIZE][i % PL_TILE_SIZE];

        row[PL_TILE_SIZE] |= row[0];
        row[0] = 0;
    }
    g_assert_true(pl_game_write_sheet(expected, 0, sheet, NULL, NULL));
    for (int i = 0; i < N_PIXELS; i++)
        shades[i] = shades[i] == 0;
    assert_imports(game,
                   pl_png_from_indices(shades, PL_SHEET_WIDTH, HEIGHT,
                                       (guint32[]){ pl_shading_greys[2], pl_shading_greys[0] }, 2),
                   expected);
}

static GBytes *save_with_stray(const guint8 *shades, const guint32 *colours, guint32 stray,
                               int scale)
{
    g_autoptr(PlImage) image = paint(shades, colours, 0);

    pl_image_get_line(image, 9)[5] = stray;
    return pl_png_from_image(image, scale);
}

static void test_refusals(void)
{
    static const guint32 close[] = { 0xFF000000, 0xFF000808, 0xFFC84C0C, 0xFFFFFFFF };
    g_autoptr(PlGame) game = test_demo_game();
    g_autofree guint8 *shades = export_shades(game);
    g_autoptr(GBytes) png = pl_sheet_export_png(game, NULL);
    g_autoptr(GBytes) chr = pl_sheet_export_chr(game, NULL);

    assert_refused(game, save_with_stray(shades, pl_shading_greys, 0xFFFF0000, 1), "x 5, y 9 ");
    assert_refused(game, save_with_stray(shades, pl_shading_greys, 0xFF808080, 4), "x 20, y 36 ");
    assert_refused(game, save_with_stray(shades, close, 0xFF00FF00, 1), "#00FF00, is a fifth");
    assert_refused(game, pl_png_from_indices(shades, PL_SHEET_WIDTH, HEIGHT / 2, bright, 4),
                   "128×256");
    assert_refused(game, g_bytes_new_from_bytes(png, 0, g_bytes_get_size(png) / 2), "no PNG");
    assert_refused(game, g_bytes_new_from_bytes(chr, 0, PL_TILES_SIZE / 2), "sprites or the back");
    assert_refused(game, g_bytes_new_from_bytes(chr, 0, PL_TILES_SIZE - 1), "it has 8191");
    assert_refused(game, g_bytes_new(NULL, 0), "it has 0");
}

static void test_title_is_noted(PlGame *game)
{
    g_autoptr(PlTileUsers) users = pl_tile_users_new(pl_game_get_layout(game));
    g_autoptr(GBytes) old = pl_sheet_export_png(game, NULL);
    g_autoptr(GString) notes = g_string_new(NULL);
    PlTileChange change = { 0, { 0x81, 0x42 } };

    g_assert_true(pl_game_set_tiles(game, PL_USUAL_TILES, &change, 1, NULL));
    g_assert_true(pl_sheet_import(game, old, notes, NULL));
    g_assert_cmpstr(notes->str, ==, "");

    while (change.tile < PL_N_TILES && users->uses[change.tile] != PL_TILE_TITLE_ONLY)
        change.tile++;
    g_assert_true(pl_game_set_tiles(game, PL_USUAL_TILES, &change, 1, NULL));
    g_assert_true(pl_sheet_import(game, old, notes, NULL));
    assert_contains(notes->str, "changes the title screen");
}

/* All else comes in. */
static void test_guards(PlGame *game)
{
    g_autoptr(GBytes) solid =
        g_bytes_new_take(memset(g_malloc(PL_TILES_SIZE), G_MAXUINT8, PL_TILES_SIZE), PL_TILES_SIZE);
    g_autofree guint8 *shades = memset(g_malloc((gsize)N_PIXELS), 3, (gsize)N_PIXELS);
    g_autoptr(PlGame) from_chr = pl_game_copy(game);
    g_autoptr(GString) notes = g_string_new(NULL);
    const PlTileSet *before = pl_tile_view_get_set(PL_USUAL_TILES, pl_game_get_layout(game));
    PlTileGuard guards[PL_N_TILES];

    g_assert_true(pl_sheet_import_numbered(from_chr, 0, solid, notes, NULL));
    assert_contains(notes->str, "keeps its title screen here");
    assert_contains(notes->str, "fills the sky");
    assert_contains(notes->str, "sprite 0");
    g_assert_cmpint(pl_split_check(pl_game_get_layout(from_chr), NULL), ==, PL_SPLIT_SOUND);

    const PlTileSet *after = pl_tile_view_get_set(PL_USUAL_TILES, pl_game_get_layout(from_chr));
    pl_tile_guards_find(pl_game_get_layout(game), guards);
    for (guint tile = 0; tile < PL_N_TILES; tile++) {
        if (guards[tile] == PL_TILE_GUARD_NONE || pl_tile_guard_is_lock(guards[tile]))
            g_assert_cmpmem(pl_tile_set_get_planes(after, tile), PL_TILE_BYTES,
                            guards[tile] == PL_TILE_GUARD_NONE
                                ? g_bytes_get_data(solid, NULL)
                                : pl_tile_set_get_planes(before, tile),
                            PL_TILE_BYTES);
    }

    g_autofree char *png_notes =
        import_as(game, save_rgb(shades, pl_shading_greys, 0, 1), from_chr);
    g_assert_cmpstr(png_notes, ==, notes->str);
}

/* So two people can work on the title and on the tiles. */
static void test_picture_has_no_title(PlGame *game)
{
    g_autoptr(GBytes) before = pl_sheet_export_png(game, NULL);

    pl_game_write_rom(game, pl_tile_guards_locate_title(pl_game_get_layout(game)).start + 3,
                      (guint8[]){ 0x55 }, 1);

    g_autoptr(GBytes) after = pl_sheet_export_png(game, NULL);
    assert_same_bytes(before, after);
}

/* Returns: (transfer full): the demo with a second bank of tiles, which it never shows */
static PlGame *open_with_more_tiles(void)
{
    g_autoptr(PlGame) demo = test_demo_game();
    gsize size = pl_game_get_rom_size(demo) + PL_TILES_SIZE;
    guint8 *file = g_realloc(pl_game_copy_rom_data(demo), size);
    g_autoptr(GBytes) image = g_bytes_new_take(file, size);

    memset(file + size - PL_TILES_SIZE, 0x3C, PL_TILES_SIZE);
    file[5]++;
    return test_game_from_bytes(image);
}

static void test_no_tile_is_lost(PlGame *game)
{
    g_autoptr(PlGame) edited = pl_game_copy(game);
    guint8 *file = pl_game_copy_rom_data(game);
    guint n_sheets = pl_game_count_sheets(game);

    for (guint i = 0; i < pl_rom_get_n_sections(pl_game_get_rom(game)); i++) {
        const PlRomSection *section = pl_rom_get_section(pl_game_get_rom(game), i);

        if (section->kind == PL_ROM_SECTION_CHR) {
            file[section->offset] ^= 0x5A;
            file[section->offset + section->size - 1] ^= 0x5A;
        }
    }
    pl_game_take_rom_data(edited, file);
    g_assert_cmpuint(n_sheets, ==, 2);
    for (guint number = 0; number < n_sheets; number++) {
        g_autoptr(GBytes) png = pl_sheet_export_numbered_png(edited, number, NULL);

        g_assert_false(pl_game_equal(game, edited));
        g_assert_true(pl_sheet_import_numbered(game, number, png, NULL, NULL));
    }
    g_assert_true(pl_game_equal(game, edited));
    g_assert_null(pl_sheet_export_numbered_png(game, n_sheets, NULL));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for_all("/sheet-file/round-trip", test_round_trip);
    test_add_for("/sheet-file/round-trip", "titled", test_titled_game, test_round_trip);
    test_add_for_all_titles("/sheet-file/changes-no-byte", test_changes_no_byte);
    g_test_add_func("/sheet-file/greys-as-they-are", test_greys_are_taken_as_they_are);
    g_test_add_func("/sheet-file/places", test_places);
    test_add_for_games("/sheet-file/greys-resaved", test_greys_resaved);
    test_add_for_games("/sheet-file/any-colours", test_any_colours);
    g_test_add_func("/sheet-file/guess-is-told", test_guess_is_told);
    g_test_add_func("/sheet-file/trimmed-palette", test_trimmed_palette);
    g_test_add_func("/sheet-file/refusals", test_refusals);
    test_add_for_titled("/sheet-file/guards", test_guards);
    test_add_for_titled("/sheet-file/picture-has-no-title", test_picture_has_no_title);
    test_add_for("/sheet-file/no-tile-is-lost", "demo", open_with_more_tiles, test_no_tile_is_lost);
    test_add_for_sequels("/sheet-file/no-tile-is-lost", test_no_tile_is_lost);
    test_add_for_games("/sheet-file/title-is-noted", test_title_is_noted);
    return g_test_run();
}
