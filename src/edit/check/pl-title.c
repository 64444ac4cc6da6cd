#include "edit/check/pl-title.h"

#include "game/build/pl-scene.h"
#include "game/model/pl-worlds.h"
#include "game/screens/pl-title-screen.h"
#include "play/pl-steering.h"

#define NO_FLOOR 0
#define SOLID_FLOOR (PL_N_FLOORS - 1)

/* The menu may still be written once the title screen runs. */
#define SETTLING_FRAMES 16

#define ALL_TILES 0x0F
#define BACKGROUND_PATTERNS 0x1000
#define TILE_LINES 8

/* The corners of a plate may be rounded off, so it need only fill its middle lines. */
static gboolean is_opaque(const PlLayout *layout, guint8 tile)
{
    const guint8 *planes = layout->tile_sets[PL_AREA_OVERWORLD].bytes + BACKGROUND_PATTERNS +
                           (gsize)tile * PL_TILE_BYTES;

    for (guint line = 1; line < TILE_LINES - 1; line++) {
        if ((planes[line] | planes[TILE_LINES + line]) != G_MAXUINT8)
            return FALSE;
    }
    return TRUE;
}

/* Returns: where on the screen a cell has tile @index: the left two from the top, then the right */
static guint find_tile(guint column, guint row, guint index)
{
    return (PL_TITLE_TOP_ROW + 2 * row + index % 2) * PL_NAMETABLE_COLUMNS + 2 * column + index / 2;
}

/* Adds what @screen writes to @title. */
static void add_screen(PlTitle *title, const PlLayout *layout, const PlNametable *screen)
{
    for (guint at = 0; at < PL_PAGE_COLUMNS * PL_ROWS; at++) {
        guint column = at % PL_PAGE_COLUMNS, row = at / PL_PAGE_COLUMNS;
        guint x = 2 * column, y = PL_TITLE_TOP_ROW + 2 * row;
        PlTitleCell *cell = &title->cells[column][row];

        for (guint i = 0; i < PL_METATILE_TILES; i++) {
            guint tile = find_tile(column, row, i);

            if (screen->is_written[tile]) {
                cell->covered |= 1U << i;
                cell->opaque |= (guint)is_opaque(layout, screen->bytes[tile]) << i;
            }
        }
        if (screen->is_written[pl_nametable_find_attributes(x, y)]) {
            cell->has_palette = TRUE;
            cell->palette = pl_nametable_get_palette(screen, x, y);
        }
    }
}

/* From the ROM */

gboolean pl_title_read(PlTitle *title, const PlGame *game)
{
    const PlLayout *layout = pl_game_get_layout(game);
    PlTitleFixtures fixtures;
    PlNametable screen;

    *title = (PlTitle){ 0 };
    if (!pl_title_screen_read(layout, &screen))
        return FALSE;
    pl_title_screen_find_fixtures(layout, &fixtures);
    for (guint i = 0; i < PL_NAMETABLE_TILES; i++) {
        if (pl_title_role_is_fixed(fixtures.roles[i])) {
            screen.bytes[i] = fixtures.tiles[i];
            screen.is_written[i] = TRUE;
        }
    }
    add_screen(title, layout, &screen);
    return TRUE;
}

/* From the console */

/* Marks as written the tiles that @screen does not have of @parts in a cell. A title that is drawn
 * by code may colour one cell and leave its neighbours, so palettes go straight to @title. */
static void compare_cell(PlTitle *title, PlNametable *screen, guint column, guint row,
                         PlMetatileParts parts)
{
    guint palette = pl_nametable_get_palette(screen, 2 * column, PL_TITLE_TOP_ROW + 2 * row);

    for (guint i = 0; i < PL_METATILE_TILES; i++) {
        guint tile = find_tile(column, row, i);

        screen->is_written[tile] = screen->bytes[tile] != parts.tiles[i];
    }
    if (palette != parts.palette) {
        title->cells[column][row].has_palette = TRUE;
        title->cells[column][row].palette = palette;
    }
}

/* Notes where the title screen differs from a first level that has nothing but @floor. */
static void probe(PlTitle *title, const PlGame *original, guint floor)
{
    g_autoptr(PlGame) game = pl_game_copy(original);
    PlId id = pl_game_get_worlds(game)->worlds[0].stages[0].area;

    pl_game_clear_area(game, id);

    PlArea *area = pl_game_edit_area(game, id);
    area->header = (PlHeader){ .timer = area->header.timer, .floor = floor };

    g_autoptr(PlRun) run = pl_run_new(game, NULL);
    if (run == NULL || !pl_run_until(run, pl_run_is_at_title))
        return;
    for (guint i = 0; i < SETTLING_FRAMES; i++)
        pl_run_frame(run, NULL, NULL);

    PlContext context = pl_area_get_context(area, 0);
    g_autoptr(PlScene) scene =
        pl_scene_new(game, area, &context, PL_BUILDER_AUTOMATIC, PL_PAGE_COLUMNS);
    PlNametable screen = { 0 };
    for (guint i = 0; i < PL_NAMETABLE_SIZE; i++)
        screen.bytes[i] = pl_nes_peek_video(run->nes, PL_NAMETABLE_ADDRESS + i);
    for (guint column = 0; column < PL_PAGE_COLUMNS; column++) {
        const PlCell *cells = scene->grid->columns[column].cells;

        for (guint row = 0; row < PL_ROWS; row++)
            compare_cell(title, &screen, column, row,
                         pl_layout_read_metatile(run->layout, cells[row].metatile));
    }
    add_screen(title, run->layout, &screen);
}

/* Sky and rock differ in every tile and in their palette, so between them they show each write. */
void pl_title_find(PlTitle *title, const PlGame *game)
{
    if (pl_title_read(title, game) ||
        pl_game_get_worlds(game)->worlds[0].stages[0].area == PL_NO_ID ||
        !pl_layout_has(pl_game_get_layout(game), PL_SYMBOL_METATILE_GROUPS_LOW))
        return;
    probe(title, game, NO_FLOOR);
    probe(title, game, SOLID_FLOOR);
}

PlTitleEffect pl_title_get_effect(const PlTitleCell *cell, const PlGame *game, guint8 metatile)
{
    const PlLayout *layout = pl_game_get_layout(game);
    PlMetatileParts parts = pl_layout_read_metatile(layout, metatile);
    PlMetatileParts sky = pl_layout_read_metatile(layout, 0);
    gboolean is_recoloured = cell->has_palette && cell->palette != parts.palette;
    guint drawn = 0;

    /* The tiles of sky that a metatile has look the same in any colours. */
    for (guint i = 0; i < PL_METATILE_TILES; i++)
        drawn |= (guint)(parts.tiles[i] != sky.tiles[i]) << i;
    drawn &= ~(guint)cell->opaque;
    if (drawn == 0)
        return PL_TITLE_HIDES;
    if (cell->covered == ALL_TILES)
        return PL_TITLE_ERASES;
    return is_recoloured || drawn & cell->covered ? PL_TITLE_GARBLES : PL_TITLE_SHOWS;
}
