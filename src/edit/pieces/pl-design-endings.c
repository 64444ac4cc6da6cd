/* The pieces that end a level: a flagpole, and Bowser's bridge. */
#include "edit/pieces/pl-design.h"

#include <glib/gi18n.h>

#include "game/starts/pl-endings.h"

/* These count from the left edge of the flagpole's piece. */
#define STAIRS_COLUMN 2
#define STEPS 4
#define FLAGPOLE_COLUMN 9
#define FLAGPOLE_WIDTH (FLAGPOLE_COLUMN + PL_FLAGPOLE_COLUMNS)

/* A castle on the first page ends nothing, and the player needs a place to start. */
#define FIRST_FLAGPOLE 7

#define BRIDGE_WIDTH (PL_BRIDGE_APPROACH + PL_BRIDGE_COLUMNS)
#define BRIDGE_MIDDLE (PL_BRIDGE_APPROACH + PL_PAGE_COLUMNS / 2)
#define FIRST_BRIDGE_PAGE 2
#define SKETCH_COLUMNS 18

static gboolean is_last_level(const PlGame *game, const PlPlace *place)
{
    return place->area_number + 1 == pl_game_get_worlds(game)->worlds[place->world].n_stages &&
           !pl_game_get_traits(game, place->world).is_endless;
}

static gboolean suits_flagpole(const PlGame *game, const PlPlace *place, GError **error)
{
    g_autofree char *level = pl_place_get_level_name(game, place);

    if (place->role == PL_PLACE_UNUSED || !is_last_level(game, place))
        return TRUE;
    return pl_design_refuse(error, PL_PIECE_ERROR_UNSUITED,
                            _("%s is the last level of its world, and only an axe ends a world. "
                              "Use Bowser’s Bridge."),
                            level);
}

static void add_flagpole(PlArea *area, int column)
{
    pl_area_put(area, PL_OBJECT_STAIRS, column + STAIRS_COLUMN, 0, STEPS);
    pl_ending_add_flagpole(area, column + FLAGPOLE_COLUMN);
}

static gboolean build_flagpole(PlSite *site, GError **error)
{
    if (!pl_site_lay_floor(site, FLAGPOLE_WIDTH, error))
        return FALSE;
    add_flagpole(pl_site_edit_area(site), site->column);
    return TRUE;
}

static PlRect sketch_flagpole(PlArea *area)
{
    add_flagpole(area, PL_PAGE_COLUMNS);
    return (PlRect){ PL_PAGE_COLUMNS + 1, 0, SKETCH_COLUMNS, PL_ROWS };
}

const PlDesign pl_flagpole_design = {
    .first = FIRST_FLAGPOLE,
    .step = 1,
    .width = FLAGPOLE_WIDTH,
    .grip = FLAGPOLE_COLUMN,
    .is_ending = TRUE,
    .suits = suits_flagpole,
    .build = build_flagpole,
    .sketch = sketch_flagpole,
};

static gboolean suits_bridge(const PlGame *game, const PlPlace *place, GError **error)
{
    g_autofree char *level = pl_place_get_level_name(game, place);

    if (place->role == PL_PLACE_UNUSED || is_last_level(game, place))
        return TRUE;
    return pl_design_refuse(error, PL_PIECE_ERROR_UNSUITED,
                            _("An axe ends the whole world, and %s is not where this world ends. "
                              "Use the Flagpole Ending."),
                            level);
}

static gboolean build_bridge(PlSite *site, GError **error)
{
    if (!pl_site_lay_floor(site, BRIDGE_WIDTH, error))
        return FALSE;
    pl_ending_add_bridge(pl_site_edit_area(site),
                         (site->column + PL_BRIDGE_APPROACH) / PL_PAGE_COLUMNS);
    return TRUE;
}

static PlRect sketch_bridge(PlArea *area)
{
    area->type = PL_AREA_CASTLE;
    pl_ending_add_bridge(area, FIRST_BRIDGE_PAGE);
    return (PlRect){ FIRST_BRIDGE_PAGE * PL_PAGE_COLUMNS - PL_BRIDGE_APPROACH + 2, 0,
                     SKETCH_COLUMNS, PL_ROWS };
}

const PlDesign pl_bridge_design = {
    .first = FIRST_BRIDGE_PAGE * PL_PAGE_COLUMNS - PL_BRIDGE_APPROACH,
    .step = 2 * PL_PAGE_COLUMNS,
    .width = BRIDGE_WIDTH,
    .grip = BRIDGE_MIDDLE,
    .is_ending = TRUE,
    .suits = suits_bridge,
    .build = build_bridge,
    .sketch = sketch_bridge,
};
