/* pl-design.h: what each ready-made piece is made of, and where the format lets it stand.
 *
 * A design only builds. pl-placement.h finds it a spot, and judges what comes of it.
 */
#pragma once

#include "edit/things/pl-piece.h"
#include "game/build/pl-scene.h"
#include "game/model/pl-place.h"

/** Where a piece is being built. */
typedef struct {
    PlGame *game;         /* a copy to build in, which is thrown away if that fails */
    const PlPlace *place; /* of the area */
    const PlScene *scene; /* the area before the piece, and before any pages were inserted */
    const GArray *routes; /* PlRoute: the whole game's, likewise */
    int column;           /* of the piece's left edge */
    int row;              /* that was pointed at */
    guint worlds;         /* a bit for each in which a player gets there */
    char *note;           /* what the design wants the user to know, or NULL */
} PlSite;

typedef struct {
    /* The left edge can be in column `first`, and in every `step`th from there. */
    int first, step;
    int width;
    int grip;           /* the column of it that goes under the pointer */
    int pages;          /* to insert where things are in the way; 0 if it gives way to them */
    gboolean is_ending; /* it takes the place of the one before it */

    /** Nullable: fails with why the piece can work nowhere in @place. */
    gboolean (*suits)(const PlGame *game, const PlPlace *place, GError **error);
    /** Nullable: gives the rows of @cells that must be free, if not all; or fails with why none. */
    gboolean (*seat)(const PlSite *site, PlRect *cells, GError **error);
    gboolean (*build)(PlSite *site, GError **error);
    /** Adds the things of the piece to a plain floor, for a picture of the cells that it returns.
     */
    PlRect (*sketch)(PlArea *area);
} PlDesign;

extern const PlDesign pl_flagpole_design, pl_bridge_design;
extern const PlDesign pl_bonus_room_design, pl_vine_design, pl_warp_zone_design;
extern const PlDesign pl_maze_design;

static inline const PlDesign *pl_design_get(PlPieceKind kind)
{
    static const PlDesign *const designs[PL_N_READY_PIECES] = {
        [PL_PIECE_FLAGPOLE] = &pl_flagpole_design,     [PL_PIECE_BRIDGE] = &pl_bridge_design,
        [PL_PIECE_BONUS_ROOM] = &pl_bonus_room_design, [PL_PIECE_VINE] = &pl_vine_design,
        [PL_PIECE_WARP_ZONE] = &pl_warp_zone_design,   [PL_PIECE_MAZE] = &pl_maze_design,
    };

    return designs[kind];
}

/* For the designs */

/** The row on which a player stands on a plain floor. */
#define PL_DESIGN_GROUND_ROW 11

/** Returns: (transfer none): the area of @site, to change at once */
static inline PlArea *pl_site_edit_area(PlSite *site)
{
    return pl_game_edit_area(site->game, site->place->area);
}

/** Gives the @width columns of the piece a plain floor, and the old one to those after it. The
 * first keeps the old one too, as a maze needs, but never has a pit. */
gboolean pl_site_lay_floor(PlSite *site, int width, GError **error);

/** Sets a %PL_PIECE_ERROR. Returns: %FALSE */
gboolean pl_design_refuse(GError **error, PlPieceError code, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
