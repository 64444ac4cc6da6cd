/* Tiles that mislead. The game acts on a metatile's number, but it takes an object to put the flag,
 * the spring or the shots in play, and the other checks know only objects as goals and exits. */
#include <glib/gi18n.h>

#include "edit/check/pl-check-records.h"
#include "game/art/pl-metatiles.h"

/* The table of side pipes begins at the right. */
#define MOUTH_COLUMN 3

typedef enum {
    ROLE_NONE,
    ROLE_FLAGPOLE,
    ROLE_AXE,
    ROLE_SPRING,
    ROLE_CANNON,
    ROLE_EXIT,
    ROLE_VINE,
} Role;

static const char *const warnings[] = {
    [ROLE_FLAGPOLE] = N_("This tile acts as a flagpole: the player who touches it walks away, and "
                         "without a castle the level never ends. Use a Flagpole."),
    [ROLE_AXE] = N_("This tile acts as an axe: landing on it ends the world. Use an Axe."),
    [ROLE_SPRING] = N_("This tile is only part of a spring: a player who lands on it may be stuck. "
                       "Use a Spring."),
    [ROLE_CANNON] = N_("This cannon never fires: it is only a tile."),
    [ROLE_EXIT] = N_("This tile can be entered as a pipe, and where it leads is not checked. Use a "
                     "pipe that can be entered."),
    [ROLE_VINE] = N_("This tile gives a vine, and where that leads is not checked. Use a brick "
                     "with a vine."),
};

static guint8 get_metatile(const PlGrid *grid, int column, int row)
{
    return column >= 0 && column < (int)grid->n_columns ? grid->columns[column].cells[row].metatile
                                                        : 0;
}

/* A pipe is entered from above where its two halves stand side by side. */
static gboolean is_exit(const PlCheck *check, const PlObject *tile)
{
    const PlTables *tables = pl_game_get_tables(check->game);
    const PlGrid *grid = check->scene->grid;
    guint8 right = tables->bytes[PL_TABLE_PIPE_METATILES][0];
    guint8 left = tables->bytes[PL_TABLE_PIPE_METATILES][1];

    if (tile->metatile == left)
        return get_metatile(grid, tile->column + 1, tile->row) == right;
    if (tile->metatile == right)
        return get_metatile(grid, tile->column - 1, tile->row) == left &&
               grid->columns[tile->column - 1].cells[tile->row].writer <
                   (PlWriter)check->scene->objects->n_parsed;
    return tile->metatile == tables->catalogue->metatiles->water_pipe_bottom ||
           tile->metatile == tables->bytes[PL_TABLE_SIDE_PIPE_BOTTOM][MOUTH_COLUMN];
}

/* A vine's own metatile follows that of the flagpole. */
static gboolean is_vine(const PlTables *tables, guint8 metatile)
{
    const guint8 *blocks = tables->bytes[PL_TABLE_ITEM_BLOCK_METATILES];
    PlCode code;

    return metatile == tables->catalogue->metatiles->flagpole + 1 ||
           (pl_catalogue_find_code(tables->catalogue, PL_OBJECT_BRICK_VINE, &code) &&
            (metatile == blocks[code.number] ||
             metatile == blocks[code.number + tables->catalogue->n_item_bricks]));
}

static Role find_role(const PlCheck *check, const PlObject *tile)
{
    const PlCatalogue *catalogue = pl_game_get_catalogue(check->game);

    switch (pl_catalogue_identify_metatile(catalogue, tile->metatile)) {
    case PL_METATILE_FLAGPOLE:
        return pl_area_find_kind(check->area, PL_OBJECT_FLAGPOLE, tile->column, tile->column)
                   ? ROLE_NONE
                   : ROLE_FLAGPOLE;
    case PL_METATILE_AXE:
        return ROLE_AXE;
    case PL_METATILE_SPRING:
        return ROLE_SPRING;
    case PL_METATILE_CANNON:
        return tile->metatile == catalogue->metatiles->cannon_barrel ? ROLE_CANNON : ROLE_NONE;
    default:
        if (is_vine(pl_game_get_tables(check->game), tile->metatile))
            return ROLE_VINE;
        return is_exit(check, tile) ? ROLE_EXIT : ROLE_NONE;
    }
}

/* One warning stands for all the tiles of a column that have the same role. */
static void check_role(const PlCheck *check, const PlObject *tile, int reported[])
{
    Role role = find_role(check, tile);

    if (role == ROLE_NONE || reported[role] == tile->column + 1)
        return;
    reported[role] = tile->column + 1;
    pl_problems_add(check->problems,
                    role == ROLE_CANNON
                        ? pl_check_at(check, PL_PROBLEM_SILENT_CANNON, tile->id, PL_FIX_NONE)
                        : pl_check_at(check, PL_PROBLEM_MISLEADING_TILE, tile->id, PL_FIX_DELETE),
                    "%s", _(warnings[role]));
}

void pl_check_tiles(const PlCheck *check)
{
    const PlGrid *grid = check->scene->grid;
    int reported[G_N_ELEMENTS(warnings)] = { 0 }; /* for each role, the column after the last */

    for (guint i = check->scene->objects->n_parsed; i < pl_check_count_records(check); i++) {
        const PlObject *tile = pl_check_object(check, i);

        if (grid->outcomes[i].fate != PL_FATE_BUILT)
            continue;

        const PlCell *cell = &grid->columns[tile->column].cells[tile->row];
        gboolean repeats_object = cell->covered_metatile == tile->metatile &&
                                  cell->covered_writer >= 0 &&
                                  cell->covered_writer < (PlWriter)check->scene->objects->n_parsed;
        if (cell->writer != (PlWriter)i || repeats_object)
            continue;
        if (pl_metatile_exists(pl_game_get_layout(check->game), tile->metatile))
            check_role(check, tile, reported);
        else
            pl_problems_add(check->problems,
                            pl_check_at(check, PL_PROBLEM_UNDEFINED_TILE, tile->id, PL_FIX_DELETE),
                            _("This ROM has no metatile $%02X. The game draws whatever follows its "
                              "table, and the player may cling to it."),
                            tile->metatile);
    }
}
