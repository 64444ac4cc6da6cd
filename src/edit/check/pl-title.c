#include "edit/check/pl-title.h"

#include "game/build/pl-scene.h"
#include "game/model/pl-worlds.h"
#include "play/pl-steering.h"

#define NO_FLOOR 0
#define SOLID_FLOOR (PL_N_FLOORS - 1)

/* The menu may still be written once the title screen runs. */
#define SETTLING_FRAMES 16

#define CELL_TILES 4
#define ALL_TILES 0x0F
#define GROUP_METATILES 64
#define STATUS_ROWS 2
#define NAMETABLE_WIDTH 32
#define ATTRIBUTE_ADDRESS (PL_NES_NAMETABLE_ADDRESS + 0x3C0)
#define BACKGROUND_PATTERNS 0x1000
#define TILE_LINES 8

/* A metatile's tiles are the left two from the top, and then the right two. */
static guint8 get_tile(const PlLayout *layout, guint8 metatile, guint index)
{
    guint group =
        pl_layout_read_address(layout, PL_SYMBOL_METATILE_GROUPS_LOW, metatile / GROUP_METATILES);

    return layout->memory[(guint16)(group + metatile % GROUP_METATILES * CELL_TILES + index)];
}

static guint8 peek_tile(const PlNes *nes, guint column, guint row, guint index)
{
    guint y = 2 * (row + STATUS_ROWS) + index % 2;

    return pl_nes_peek_video(nes, PL_NES_NAMETABLE_ADDRESS + y * NAMETABLE_WIDTH + 2 * column +
                                      index / 2);
}

/* A byte has the palettes of two cells by two. */
static guint8 peek_palette(const PlNes *nes, guint column, guint row)
{
    guint y = row + STATUS_ROWS;
    guint8 byte =
        pl_nes_peek_video(nes, ATTRIBUTE_ADDRESS + y / 2 * (PL_PAGE_COLUMNS / 2) + column / 2);

    return byte >> (y % 2 * 4 + column % 2 * 2) & 3;
}

/* The corners of a plate may be rounded off, so it need only fill its middle lines. */
static gboolean is_opaque(const PlNes *nes, guint8 tile)
{
    guint16 address = BACKGROUND_PATTERNS + tile * 2 * TILE_LINES;

    for (guint line = 1; line < TILE_LINES - 1; line++) {
        if ((pl_nes_peek_video(nes, address + line) |
             pl_nes_peek_video(nes, address + TILE_LINES + line)) != G_MAXUINT8)
            return FALSE;
    }
    return TRUE;
}

static void compare_cell(PlTitleCell *cell, const PlRun *run, guint column, guint row,
                         guint8 metatile)
{
    for (guint i = 0; i < CELL_TILES; i++) {
        guint8 tile = peek_tile(run->nes, column, row, i);

        if (tile != get_tile(run->layout, metatile, i)) {
            cell->covered |= 1U << i;
            cell->opaque |= (guint)is_opaque(run->nes, tile) << i;
        }
    }
    if (peek_palette(run->nes, column, row) != metatile / GROUP_METATILES) {
        cell->has_palette = TRUE;
        cell->palette = peek_palette(run->nes, column, row);
    }
}

static gboolean is_at_title(const PlRun *run)
{
    return pl_run_is_running(run, PL_MODE_TITLE);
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
    if (run == NULL || !pl_run_until(run, is_at_title))
        return;
    for (guint i = 0; i < SETTLING_FRAMES; i++)
        pl_run_frame(run, NULL, NULL);

    PlContext context = pl_area_get_context(area, 0);
    g_autoptr(PlScene) scene =
        pl_scene_new(game, area, &context, PL_BUILDER_AUTOMATIC, PL_PAGE_COLUMNS);
    for (guint column = 0; column < PL_PAGE_COLUMNS; column++) {
        for (guint row = 0; row < PL_ROWS; row++)
            compare_cell(&title->cells[column][row], run, column, row,
                         scene->grid->columns[column].cells[row].metatile);
    }
}

/* Sky and rock differ in every tile and in their palette, so between them they show each write. */
void pl_title_find(PlTitle *title, const PlGame *game)
{
    *title = (PlTitle){ 0 };
    if (pl_game_get_worlds(game)->worlds[0].stages[0].area == PL_NO_ID ||
        !pl_layout_has(pl_game_get_layout(game), PL_SYMBOL_METATILE_GROUPS_LOW))
        return;
    probe(title, game, NO_FLOOR);
    probe(title, game, SOLID_FLOOR);
}

PlTitleEffect pl_title_get_effect(const PlTitleCell *cell, const PlGame *game, guint8 metatile)
{
    const PlLayout *layout = pl_game_get_layout(game);
    gboolean is_recoloured = cell->has_palette && cell->palette != metatile / GROUP_METATILES;
    guint drawn = 0;

    /* The tiles of sky that a metatile has look the same in any colours. */
    for (guint i = 0; i < CELL_TILES; i++)
        drawn |= (guint)(get_tile(layout, metatile, i) != get_tile(layout, 0, i)) << i;
    drawn &= ~(guint)cell->opaque;
    if (drawn == 0)
        return PL_TITLE_HIDES;
    if (cell->covered == ALL_TILES)
        return PL_TITLE_ERASES;
    return is_recoloured || drawn & cell->covered ? PL_TITLE_GARBLES : PL_TITLE_SHOWS;
}
