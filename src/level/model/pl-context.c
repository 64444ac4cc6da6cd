#include "level/model/pl-context.h"

#include <glib/gi18n.h>

static const PlName type_names[PL_N_AREA_TYPES] = {
    [PL_AREA_WATER] = { "water", N_("Underwater") },
    [PL_AREA_OVERWORLD] = { "overworld", N_("Overworld") },
    [PL_AREA_UNDERGROUND] = { "underground", N_("Underground") },
    [PL_AREA_CASTLE] = { "castle", N_("Castle") },
};

const PlName *pl_area_type_name(PlAreaType type)
{
    g_return_val_if_fail(type < PL_N_AREA_TYPES, type_names);

    return &type_names[type];
}

gboolean pl_area_type_from_id(const char *id, PlAreaType *type)
{
    for (PlAreaType candidate = 0; candidate < PL_N_AREA_TYPES; candidate++) {
        if (g_ascii_strcasecmp(id, type_names[candidate].id) == 0) {
            *type = candidate;
            return TRUE;
        }
    }
    return FALSE;
}

gboolean pl_context_equal(const PlContext *a, const PlContext *b)
{
    return a->type == b->type && !a->cloud == !b->cloud && a->world == b->world;
}

gboolean pl_rect_contains(const PlRect *rect, int column, int row)
{
    return pl_rect_intersects(rect, &(PlRect){ column, row, 1, 1 });
}

gboolean pl_rect_intersects(const PlRect *a, const PlRect *b)
{
    return MAX(a->column, b->column) < MIN(a->column + a->width, b->column + b->width) &&
           MAX(a->row, b->row) < MIN(a->row + a->height, b->row + b->height);
}
