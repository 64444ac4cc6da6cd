#include "level/fit/pl-fit.h"

#include <glib/gi18n.h>

static const PlName reason_names[PL_N_MARK_REASONS] = {
    [PL_MARK_NO_SUCH_TILE] = { "no-such-tile",
                               N_("Nothing draws this tile in an area of this type and style.") },
    [PL_MARK_NO_SUCH_SHAPE] = { "no-such-shape", N_("The game cannot have this here without "
                                                    "changing other cells.") },
    [PL_MARK_NO_SLOT] = { "no-slot", N_("The game cannot draw any more objects in this column.") },
    [PL_MARK_AREA_FULL] = { "area-full", N_("The area cannot hold any more objects.") },
    [PL_MARK_TAKEN] = { "taken", N_("Another object is here, and it stays. Erase it first.") },
    [PL_MARK_LOST] = { "lost", N_("The game already loses objects near here. Fix that first: "
                                  "Problems lists them.") },
    [PL_MARK_OTHER_CODE] = { "other-code",
                             N_("This ROM has its own code, which draws something else here.") },
    [PL_MARK_STAND_IN] = { "stand-in",
                           N_("The tile cannot be had here, so a similar one stands in.") },
    [PL_MARK_CEILING] = { "ceiling", N_("The game has no high floor without a ceiling. Erase the "
                                        "ceiling, and solid blocks stand in for the floor.") },
    [PL_MARK_FOLLOWS] = { "follows", N_("This cell changes along with those that you painted.") },
};

void pl_fit_free(PlFit *fit)
{
    pl_area_unref(fit->area);
    g_array_unref(fit->marks);
    g_free(fit);
}

const PlName *pl_mark_reason_name(PlMarkReason reason)
{
    g_return_val_if_fail(reason < PL_N_MARK_REASONS, reason_names);

    return &reason_names[reason];
}

const PlMark *pl_fit_find_mark(const PlFit *fit, int column, int row)
{
    for (guint i = 0; i < fit->marks->len; i++) {
        const PlMark *mark = &g_array_index(fit->marks, PlMark, i);

        if (mark->column == column && mark->row == row)
            return mark;
    }
    return NULL;
}

guint pl_fit_count_misses(const PlFit *fit)
{
    guint count = 0;

    for (guint i = 0; i < fit->marks->len; i++)
        count += pl_mark_is_miss(&g_array_index(fit->marks, PlMark, i));
    return count;
}
