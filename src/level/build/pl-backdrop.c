#include "level/build/pl-backdrop.h"

/* A background repeats every three pages. Each column of it is one piece, three metatiles high,
 * which stops short of the ground. */
#define BACKGROUND_PERIOD (3 * PL_PAGE_COLUMNS)
#define PIECE_HEIGHT 3
#define GROUND_ROW 11

static void draw_foreground(const PlTables *tables, guint foreground, PlColumn *column)
{
    guint8 offset = tables->bytes[PL_TABLE_FORE_SCENERY_OFFSETS][foreground - 1];

    for (int row = 0; row < PL_ROWS; row++) {
        guint8 metatile = tables->bytes[PL_TABLE_FORE_SCENERY_COLUMNS][(guint8)(offset + row)];

        if (metatile != 0)
            pl_cell_write(&column->cells[row], metatile, PL_WRITER_FOREGROUND, PL_RULE_NONE);
    }
}

static void draw_floor(const PlBackdrop *backdrop, guint pattern, PlColumn *column)
{
    const guint8 *bytes = &backdrop->tables->bytes[PL_TABLE_FLOOR_BITS][2 * pattern];
    guint rows = bytes[0] | bytes[1] << 8;

    for (int row = 0; row < PL_ROWS; row++) {
        PlChoice choice = backdrop->floor[row];

        if (!(rows & 1U << row))
            continue;
        if (choice.rule == PL_RULE_FLOOR_CLOUD_GAP)
            column->cells[row].rule = choice.rule;
        else
            pl_cell_write(&column->cells[row], choice.metatile, PL_WRITER_FLOOR, choice.rule);
    }
}

static void draw_front(PlBackdrop *backdrop, const PlScenery *scenery)
{
    pl_column_clear(&backdrop->front);
    backdrop->front.scenery = *scenery;
    if (scenery->foreground != PL_FOREGROUND_NONE)
        draw_foreground(backdrop->tables, scenery->foreground, &backdrop->front);
    draw_floor(backdrop, scenery->floor, &backdrop->front);
}

/* The game draws the background first. Here it comes last, so it goes under what is there. */
static void slip_under(PlCell *cell, guint8 metatile)
{
    if (cell->writer == PL_WRITER_NONE) {
        cell->metatile = metatile;
        cell->writer = PL_WRITER_BACKGROUND;
    } else if (cell->covered_writer == PL_WRITER_NONE) {
        cell->covered_metatile = metatile;
        cell->covered_writer = PL_WRITER_BACKGROUND;
    }
}

static void draw_background(const PlTables *tables, guint background, guint index, PlColumn *column)
{
    guint8 offset = tables->bytes[PL_TABLE_BACK_SCENERY_OFFSETS][background - 1];
    guint8 entry =
        tables->bytes[PL_TABLE_BACK_SCENERY_COLUMNS][(guint8)(offset + index % BACKGROUND_PERIOD)];
    guint8 piece = ((entry & 0x0F) - 1) * PIECE_HEIGHT;
    int top = entry >> 4;

    if (entry == 0)
        return;
    for (int row = top; row < MIN(top + PIECE_HEIGHT, PL_ROWS); row++) {
        guint8 metatile = tables->bytes[PL_TABLE_BACK_SCENERY_METATILES][piece++];

        if (metatile != 0)
            slip_under(&column->cells[row], metatile);
        if (row + 1 == GROUND_ROW)
            break;
    }
}

void pl_backdrop_init(PlBackdrop *backdrop, const PlTables *tables, const PlContext *context,
                      const PlScenery *scenery)
{
    backdrop->tables = tables;
    for (int row = 0; row < PL_ROWS; row++)
        backdrop->floor[row] = pl_choose_floor(tables, context, row);
    draw_front(backdrop, scenery);
}

void pl_backdrop_draw(PlBackdrop *backdrop, const PlScenery *scenery, guint index, PlColumn *column)
{
    if (memcmp(scenery, &backdrop->front.scenery, sizeof *scenery) != 0)
        draw_front(backdrop, scenery);
    *column = backdrop->front;
    if (scenery->background != 0)
        draw_background(backdrop->tables, scenery->background, index, column);
}
