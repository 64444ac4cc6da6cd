/* The title's picture beside the console's, and bringing titles in from files and other games. */
#include "edit/look/pl-title-file.h"

#include "game/art/pl-tile-users.h"
#include "game/art/pl-title-draft.h"
#include "game/io/pl-save.h"
#include "game/parts/pl-keys.h"
#include "game/screens/pl-font.h"
#include "render/pl-png-reader.h"
#include "render/pl-png.h"
#include "render/pl-title-picture.h"
#include "support/test-images.h"
#include "support/test-nestopia.h"
#include "support/test-support.h"
#include "support/test-titles.h"

#define TOP (PL_TITLE_TOP_ROW * PL_TILE_SIZE)
#define OPAQUE 0xFF000000
#define TITLE_FRAMES 60
#define FLASHING_PALETTE 3
#define FLASHING_COLOUR 1

static PlImage *render(const PlGame *game)
{
    g_autoptr(PlTitlePicture) picture = pl_title_picture_new(game);

    return pl_title_picture_render(picture);
}

static guint32 get_colour(const PlGame *game, guint palette, guint index)
{
    g_autoptr(PlTitlePicture) picture = pl_title_picture_new(game);

    return pl_title_picture_get_colour(picture, palette, index);
}

static void paint(PlImage *image, PlBox box, guint32 colour)
{
    for (int i = 0; i < box.width * box.height; i++)
        pl_image_get_line(image, box.y + i / box.width)[box.x + i % box.width] = colour;
    cairo_surface_mark_dirty(image);
}

static cairo_status_t append(void *file, const unsigned char *data, unsigned int size)
{
    g_byte_array_append(file, data, size);
    return CAIRO_STATUS_SUCCESS;
}

/* By another program than the one that exports. */
static GBytes *to_png(PlImage *image)
{
    GByteArray *file = g_byte_array_new();

    cairo_surface_write_to_png_stream(image, append, file);
    return g_byte_array_free_to_bytes(file);
}

/* Takes @file. Returns: (transfer full): the notes */
static char *bring_in(PlGame *game, GBytes *file)
{
    g_autoptr(GBytes) contents = file;
    g_autoptr(GError) error = NULL;
    GString *notes = g_string_new(NULL);

    pl_title_import(game, contents, notes, &error);
    g_assert_no_error(error);
    return g_string_free(notes, FALSE);
}

static void bring_in_exactly(PlGame *game, GBytes *file)
{
    g_autofree char *notes = bring_in(game, file);

    g_assert_cmpstr(notes, ==, "");
}

static void assert_refused(PlGame *game, GBytes *file, const char *cause)
{
    g_autoptr(GBytes) contents = file;
    g_autoptr(GString) notes = g_string_new(NULL);
    g_autoptr(GError) error = NULL;

    g_assert_false(pl_title_import(game, contents, notes, &error));
    assert_contains(error->message, cause);
    g_assert_false(pl_game_is_edited(game));
}

static void assert_looks_like(const PlGame *game, PlImage *wanted)
{
    g_autoptr(PlImage) image = render(game);

    g_assert_true(pl_image_equal(image, wanted));
}

/* In the console */

/* Coins flash, and a hack may have a status bar and a top score of its own. */
static gboolean may_differ(const PlTitlePicture *picture, guint x, guint y)
{
    const PlLayout *layout = pl_game_get_layout(pl_game_get_original(picture->game));
    guint column = x / PL_TILE_SIZE, row = y / PL_TILE_SIZE,
          cell = row * PL_NAMETABLE_COLUMNS + column;
    PlTitleRole role = picture->fixtures.roles[cell];

    if (!layout->is_known_dump && !layout->is_described &&
        (role == PL_TITLE_ROLE_STATUS_BAR || role == PL_TITLE_ROLE_SCORE))
        return TRUE;
    return pl_nametable_get_palette(&picture->shown, column, row) == FLASHING_PALETTE &&
           pl_tile_get_pixel(picture->art->layout, picture->shown.bytes[cell], x % PL_TILE_SIZE,
                             y % PL_TILE_SIZE) == FLASHING_COLOUR;
}

/* With a pixel more around it, since it may have moved since the picture. */
static gboolean is_under_sprite(PlNes *nes, int x, int y)
{
    const guint8 *oam = pl_nes_get_oam(nes);
    int height = pl_nes_has_tall_sprites(nes) ? 2 * PL_TILE_SIZE : PL_TILE_SIZE;

    for (const guint8 *sprite = oam; sprite <= oam + G_MAXUINT8; sprite += 4) {
        if (x >= sprite[3] - 1 && x <= sprite[3] + PL_TILE_SIZE && y >= sprite[0] &&
            y <= sprite[0] + height + 1)
            return TRUE;
    }
    return FALSE;
}

static void check_console(PlGame *game)
{
    g_autoptr(PlTitlePicture) picture = pl_title_picture_new(game);
    g_autoptr(PlImage) ours = pl_title_picture_render(picture);
    g_autoptr(PlRun) run = test_title_run(game);
    g_autofree PlNesPicture *seen = g_new0(PlNesPicture, 1);

    pl_run_frame(run, seen, NULL);
    for (int i = 0; i < PL_NES_WIDTH * PL_NES_HEIGHT; i++) {
        int x = i % PL_NES_WIDTH, y = i / PL_NES_WIDTH;

        if (pl_image_get_line(ours, y)[x] != pl_nes_palette[seen->pixels[y][x]] &&
            !may_differ(picture, x, y) && !is_under_sprite(run->nes, x, y))
            g_error("The console has colour $%02X at x %d, y %d", seen->pixels[y][x], x, y);
    }
}

/* Files that change nothing */

static void test_round_trips(PlGame *game)
{
    if (!test_title_is_editable(game))
        return;

    g_autoptr(PlImage) image = render(game);
    g_autoptr(GBytes) nam = pl_title_export_nam(game, NULL);
    g_autoptr(GString) notes = g_string_new(NULL);

    bring_in_exactly(game, pl_title_export_png(game, NULL));
    bring_in_exactly(game, pl_png_from_image(image, 3));
    bring_in_exactly(game, g_bytes_ref(nam));
    bring_in_exactly(game, g_bytes_new_from_bytes(nam, 0, (gsize)PL_NAMETABLE_TILES));
    g_assert_true(pl_title_take(game, pl_game_get_original(game), notes, NULL));
    g_assert_cmpstr(notes->str, ==, "");
    g_assert_false(pl_game_is_edited(game));
}

/* It has other colours than ours, and the player in it. */
static void test_screenshot(PlGame *game)
{
    g_autoptr(TestNestopia) nestopia = test_nestopia_new(pl_rom_get_bytes(pl_game_get_rom(game)));
    g_autoptr(PlImage) image = pl_image_new(PL_NES_WIDTH, PL_NES_HEIGHT);

    if (nestopia == NULL) {
        g_test_skip("Nestopia is not installed");
        return;
    }
    for (guint i = 0; i < TITLE_FRAMES; i++)
        test_nestopia_run_frame(nestopia, 0);
    for (int i = 0; i < PL_NES_WIDTH * PL_NES_HEIGHT; i++)
        pl_image_get_line(image, i / PL_NES_WIDTH)[i % PL_NES_WIDTH] =
            OPAQUE | test_nestopia_get_pixel(nestopia, i % PL_NES_WIDTH, i / PL_NES_WIDTH);
    cairo_surface_mark_dirty(image);
    g_free(bring_in(game, to_png(image)));
    g_assert_false(pl_game_is_edited(game));
}

/* Some emulators' sky is nearer to our light blue than to our sky. */
static void test_other_sky(PlGame *game)
{
    g_autoptr(PlImage) image = render(game);
    guint32 sky = get_colour(game, 0, 0);

    for (int i = 0; i < PL_NES_WIDTH * PL_NES_HEIGHT; i++) {
        guint32 *pixel = &pl_image_get_line(image, i / PL_NES_WIDTH)[i % PL_NES_WIDTH];

        *pixel = *pixel == sky ? 0xFF5C94FC : *pixel ^ 0x030303;
    }
    cairo_surface_mark_dirty(image);

    g_autofree char *notes = bring_in(game, to_png(image));
    assert_contains(notes, "nearest");
    g_assert_false(pl_game_is_edited(game));
}

/* A new logo */

/* Writes @word in letters of 3 by 5 dots, off the grid of tiles. */
static void letter(PlImage *image, const char *word, PlBox dot, guint32 colour)
{
    static const char alphabet[] = "PLUMB";
    static const char *const shapes[] = {
        "####.#####..#..", "#..#..#..#..###", "#.##.##.##.####",
        "#.########.##.#", "##.#.###.#.###.",
    };

    for (int i = 0; word[i] != '\0'; i++) {
        const char *shape = shapes[strchr(alphabet, word[i]) - alphabet];

        for (int j = 0; shape[j] != '\0'; j++) {
            if (shape[j] == '#')
                paint(image,
                      (PlBox){ dot.x + (4 * i + j % 3) * dot.width, dot.y + j / 3 * dot.height,
                               dot.width, dot.height },
                      colour);
        }
    }
}

static void assert_only_spare_tiles_differ(const PlGame *game)
{
    const PlLayout *before = pl_game_get_layout(pl_game_get_original(game));
    g_autoptr(PlTileUsers) users = pl_tile_users_new(before);

    for (guint tile = 0; tile < PL_N_TILES; tile++) {
        if (users->uses[tile] == PL_TILE_USED && users->guards[tile] != PL_TILE_GUARD_TITLE)
            g_assert_cmpmem(pl_tile_set_get_planes(before->tile_sets, tile), PL_TILE_BYTES,
                            pl_tile_set_get_planes(pl_game_get_layout(game)->tile_sets, tile),
                            PL_TILE_BYTES);
    }
}

static void check_logo(PlGame *game, PlImage *image)
{
    bring_in_exactly(game, to_png(image));
    assert_looks_like(game, image);
    assert_only_spare_tiles_differ(game);

    g_autoptr(PlGame) saved = test_game_reopen(game);
    assert_looks_like(saved, image);
    check_console(saved);
    bring_in_exactly(saved, to_png(image));
    g_assert_false(pl_game_is_edited(saved));
}

/* The plate is filled, and gets a word with a shadow, across the disks' stars. */
static void test_logo_on_plate(PlGame *game)
{
    g_autoptr(PlImage) image = render(game);
    gboolean is_demo = pl_game_get_layout(game)->catalogue == PL_CATALOGUE_PLUMB_BOB;
    PlBox plate = is_demo ? (PlBox){ 48, 48, 144, 64 } : (PlBox){ 40, 40, 184, 72 };

    paint(image, plate, get_colour(game, 1, 2));
    letter(image, "PLUMB", (PlBox){ 75, 55, 4, 4 }, get_colour(game, 1, 3));
    letter(image, "PLUMB", (PlBox){ 74, 54, 4, 4 }, get_colour(game, 1, 1));
    check_logo(game, image);
}

static void test_logo_on_sky(PlGame *game)
{
    g_autoptr(PlImage) image = render(game);

    paint(image, (PlBox){ 32, TOP, 208, 96 }, get_colour(game, 0, 0));
    letter(image, "PLUMB", (PlBox){ 83, 50, 4, 4 }, get_colour(game, 2, 1));
    letter(image, "BUMP", (PlBox){ 96, 96, 4, 3 }, get_colour(game, 0, 2));
    check_logo(game, image);
}

static void test_logo_on_foreign_sky(PlGame *game)
{
    g_autoptr(PlImage) image = render(game), foreign = render(game);
    guint32 sky = get_colour(game, 0, 0);

    paint(image, (PlBox){ 32, TOP, 208, 96 }, sky);
    letter(image, "PLUMB", (PlBox){ 83, 50, 4, 4 }, get_colour(game, 2, 1));
    for (int i = 0; i < PL_NES_WIDTH * PL_NES_HEIGHT; i++) {
        int x = i % PL_NES_WIDTH, y = i / PL_NES_WIDTH;
        guint32 colour = pl_image_get_line(image, y)[x];

        pl_image_get_line(foreign, y)[x] = colour == sky ? 0xFFFF00FF : colour;
    }
    cairo_surface_mark_dirty(foreign);

    g_autofree char *notes = bring_in(game, to_png(foreign));
    assert_contains(notes, "sky has another colour");
    assert_looks_like(game, image);
}

/* Each cell has another dot than the rest, so that there are too many tiles. */
static void test_rounding(PlGame *game)
{
    g_autoptr(PlImage) image = render(game);
    g_autoptr(PlImage) after = NULL;
    guint32 ink = get_colour(game, 2, 1), sky = get_colour(game, 0, 0);
    guint n_changed = 0;
    int first = G_MAXINT;

    paint(image, (PlBox){ 0, TOP, PL_NES_WIDTH, 96 }, sky);
    for (int i = 0; i < 64; i++) {
        paint(image, (PlBox){ i % 32 * 8, 80 + i / 32 * 8, 4, 8 }, ink);
        paint(image, (PlBox){ i % 32 * 8 + i % 8, 80 + i / 32 * 8 + i / 8, 1, 1 },
              i % 8 < 4 ? sky : ink);
    }

    g_autofree char *notes = bring_in(game, to_png(image));
    after = render(game);
    for (int i = 0; i < PL_NES_WIDTH * PL_NES_HEIGHT; i++) {
        int x = i % PL_NES_WIDTH, y = i / PL_NES_WIDTH;

        if (pl_image_get_line(image, y)[x] == pl_image_get_line(after, y)[x])
            continue;
        n_changed++;
        first = MIN(first, (y - y % 8) * PL_NES_WIDTH + x - x % 8);
    }

    g_autofree char *count =
        g_strdup_printf("has changed %u pixels, first in the square at x %d, y %d.", n_changed,
                        first % PL_NES_WIDTH, first / PL_NES_WIDTH);
    assert_contains(notes, count);
    assert_only_spare_tiles_differ(game);
}

static void test_transparent(PlGame *game)
{
    g_autoptr(PlImage) image = pl_image_new(PL_NES_WIDTH, PL_NES_HEIGHT);
    PlTitleFixtures fixtures;
    PlNametable title;

    paint(image, (PlBox){ 240, 160, 3, 3 }, get_colour(game, 2, 1));
    bring_in_exactly(game, to_png(image));
    pl_title_screen_read(pl_game_get_layout(game), &title);
    pl_title_screen_find_fixtures(pl_game_get_layout(game), &fixtures);
    for (guint cell = 0; cell < PL_NAMETABLE_TILES; cell++)
        g_assert_cmpint(title.is_written[cell], ==,
                        cell == 20 * PL_NAMETABLE_COLUMNS + 30 ||
                            fixtures.roles[cell] == PL_TITLE_ROLE_STAR);
}

/* A dot on the ground takes its whole tile. */
static void test_transparent_beside_paint(PlGame *game)
{
    g_autoptr(PlImage) image = pl_image_new(PL_NES_WIDTH, PL_NES_HEIGHT);

    paint(image, (PlBox){ 243, 227, 1, 1 }, get_colour(game, 2, 1));

    g_autofree char *notes = bring_in(game, to_png(image));
    assert_contains(notes, "also changes the level");
    assert_contains(notes, "y 224");
}

/* Also in a hack whose code is unknown, a new logo can have the tiles of the old one. */
static void test_erasing_frees_tiles(PlGame *game)
{
    const PlNametable empty = { 0 };
    PlTitleTiles before, after;
    PlNametable title;

    if (!test_title_is_editable(game))
        return;
    pl_title_tiles_find(&before, game);
    if (!pl_game_get_layout(game)->is_known_dump && !pl_game_get_layout(game)->is_described &&
        pl_title_tiles_count_spare(&before, &empty) == 0) {
        g_test_skip("Not all users of its tiles are found");
        return;
    }
    pl_title_screen_read(pl_game_get_layout(game), &title);
    g_assert_true(pl_title_screen_write(game, &empty, NULL));
    pl_title_tiles_find(&after, game);
    g_test_message("%u spare, and then %u", pl_title_tiles_count_spare(&before, &title),
                   pl_title_tiles_count_spare(&after, &empty));
    g_assert_cmpuint(pl_title_tiles_count_spare(&after, &empty), >,
                     pl_title_tiles_count_spare(&before, &title));
    g_assert_cmpmem(after.is_spare, sizeof after.is_spare, before.is_spare, sizeof before.is_spare);
}

static void test_status_bar(PlGame *game)
{
    g_autoptr(PlImage) image = render(game);

    paint(image, (PlBox){ 0, 0, PL_NES_WIDTH, TOP }, 0xFFFFFF00);

    g_autofree char *notes = bring_in(game, to_png(image));
    assert_contains(notes, "status bar");
    g_assert_false(pl_game_is_edited(game));
}

static void test_refusals(PlGame *game)
{
    g_autoptr(GRand) rand = test_rand_new();
    g_autoptr(PlImage) magenta = render(game), clash = render(game), noise = render(game);
    g_autoptr(PlImage) small = pl_image_new(PL_NES_WIDTH, PL_NES_HEIGHT - 16);
    guint32 ink = get_colour(game, 2, 1), sky = get_colour(game, 0, 0);
    guint8 busy[PL_NAMETABLE_TILES];

    paint(magenta, (PlBox){ 241, 163, 2, 2 }, 0xFFFF00FF);
    assert_refused(game, to_png(magenta), "x 241, y 163");

    for (int i = 0; i < PL_N_PALETTES * PL_PALETTE_COLOURS; i++)
        paint(clash, (PlBox){ 240 + i, 163, 1, 1 }, get_colour(game, i / 4, i % 4));
    assert_refused(game, to_png(clash), "y 163");

    for (int i = 0; i < 128 * 64; i++)
        paint(noise, (PlBox){ 64 + i % 128, 64 + i / 128, 1, 1 }, g_rand_boolean(rand) ? ink : sky);
    assert_refused(game, to_png(noise), "tiles more than");

    for (guint i = 0; i < sizeof busy; i++)
        busy[i] = i % 7;
    assert_refused(game, g_bytes_new(busy, sizeof busy), "bytes more than");
    assert_refused(game, g_bytes_new(busy, sizeof busy - 1), "960 or 1024");
    assert_refused(game, g_bytes_new(NULL, 0), "960 or 1024");
    assert_refused(game, to_png(small), "256×240");
}

static void test_nametable(PlGame *game)
{
    g_autoptr(PlTitlePicture) before = pl_title_picture_new(game);
    PlNametable screen = before->level;

    screen.bytes[25 * PL_NAMETABLE_COLUMNS + 30] = pl_font_find_tile(before->art->layout, 'Q');
    pl_nametable_set_palette(&screen, 30, 25, 3);
    g_free(bring_in(game, g_bytes_new(screen.bytes, PL_NAMETABLE_SIZE)));

    g_autoptr(PlTitlePicture) after = pl_title_picture_new(game);
    for (guint cell = 0; cell < PL_NAMETABLE_SIZE; cell++) {
        if (!pl_title_role_is_fixed(after->fixtures.roles[cell]))
            g_assert_cmphex(after->shown.bytes[cell], ==, screen.bytes[cell]);
    }
    g_assert_false(after->title.is_written[11 * PL_NAMETABLE_COLUMNS + 12]);
}

/* Other games */

static void check_taken(PlGame *game, const PlGame *other, guint first_row, guint end_row)
{
    g_autoptr(GString) notes = g_string_new(NULL);
    g_autoptr(GError) error = NULL;

    pl_title_take(game, other, notes, &error);
    g_assert_no_error(error);
    g_test_message("%s", notes->str);

    g_autoptr(PlTitlePicture) ours = pl_title_picture_new(game),
                              theirs = pl_title_picture_new(other);
    for (guint cell = first_row * PL_NAMETABLE_COLUMNS; cell < end_row * PL_NAMETABLE_COLUMNS;
         cell++) {
        for (guint i = 0; i < PL_TILE_SIZE * PL_TILE_SIZE && theirs->title.is_written[cell]; i++)
            g_assert_cmpuint(
                pl_tile_get_pixel(ours->art->layout, ours->shown.bytes[cell], i % 8, i / 8), ==,
                pl_tile_get_pixel(theirs->art->layout, theirs->shown.bytes[cell], i % 8, i / 8));
    }
    assert_only_spare_tiles_differ(game);
    check_console(game);
}

static void test_take_from_sibling(PlGame *game)
{
    g_autoptr(PlGame) sibling = pl_game_copy(game);

    test_logo_on_sky(sibling);
    check_taken(game, sibling, PL_TITLE_TOP_ROW, PL_NAMETABLE_ROWS);

    g_autoptr(PlImage) image = render(sibling);
    assert_looks_like(game, image);
}

/* The demo's logo, without the invitation below it. */
static void test_take_from_demo(PlGame *game)
{
    g_autoptr(PlGame) demo = test_demo_game();

    check_taken(game, demo, 10, 13);
}

/* Its logo comes whole, though the disk's cursor covers the start of its menu. */
static void test_take_from_first_game(PlGame *game)
{
    g_autoptr(PlGame) first = test_smb_game();

    if (first != NULL)
        check_taken(game, first, PL_TITLE_TOP_ROW, 15);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for_all_titles("/title-file/console", check_console);
    test_add_for_all_titles("/title-file/round-trips", test_round_trips);
    test_add_for_games("/title-file/screenshot", test_screenshot);
    test_add_for_games("/title-file/other-sky", test_other_sky);
    test_add_for_all("/title-file/logo-on-plate", test_logo_on_plate);
    test_add_for_all("/title-file/logo-on-sky", test_logo_on_sky);
    test_add_for_all("/title-file/logo-on-foreign-sky", test_logo_on_foreign_sky);
    test_add_for_all("/title-file/rounding", test_rounding);
    test_add_for_all("/title-file/transparent", test_transparent);
    test_add_for_all("/title-file/transparent-beside-paint", test_transparent_beside_paint);
    test_add_for_all_titles("/title-file/erasing-frees-tiles", test_erasing_frees_tiles);
    test_add_for_all("/title-file/status-bar", test_status_bar);
    test_add_for_all("/title-file/refusals", test_refusals);
    test_add_for_all("/title-file/nametable", test_nametable);
    test_add_for_all("/title-file/take-from-sibling", test_take_from_sibling);
    test_add_for_all("/title-file/take-from-demo", test_take_from_demo);
    test_add_for_sequels("/title-file/take-from-first-game", test_take_from_first_game);
    return g_test_run();
}
