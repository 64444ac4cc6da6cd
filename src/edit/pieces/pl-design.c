#include "edit/pieces/pl-design.h"

#include <glib/gi18n.h>

#include "game/starts/pl-endings.h"

gboolean pl_design_refuse(GError **error, PlPieceError code, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(PL_PIECE_ERROR, code, format, arguments));
    va_end(arguments);
    return FALSE;
}

gboolean pl_site_lay_floor(PlSite *site, int width, GError **error)
{
    PlArea *area = pl_site_edit_area(site);
    guint8 floor = pl_area_find_scenery(site->game, area, site->column).floor;

    /* Nobody jumps from a plain floor onto these. */
    if (floor == PL_FLOOR_OF_NINE || floor == PL_FLOOR_SOLID)
        return pl_design_refuse(error, PL_PIECE_ERROR_BAD_SPOT,
                                _("The floor in column %d is too high to get onto from this piece. "
                                  "Lower it, or choose another spot."),
                                site->column);
    if (floor == PL_FLOOR_PLAIN || floor == PL_FLOOR_WITH_CEILING)
        return TRUE;
    if (floor == PL_FLOOR_NONE || floor == PL_FLOOR_CEILING_ONLY)
        pl_area_put(area, PL_OBJECT_SOLID_COLUMN, site->column, PL_DESIGN_GROUND_ROW,
                    PL_ROWS - PL_DESIGN_GROUND_ROW);
    pl_area_change_floor(site->game, area, site->column + 1,
                         floor == PL_FLOOR_NONE ? PL_FLOOR_PLAIN : PL_FLOOR_WITH_CEILING);
    pl_area_change_floor(site->game, area, site->column + width, floor);
    return TRUE;
}
