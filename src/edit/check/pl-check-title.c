/* What the title screen spoils of the level that it is drawn on. */
#include "edit/check/pl-check.h"

#include <glib/gi18n.h>

static gboolean is_tile(const PlCheck *check, PlId item)
{
    const PlObject *object = pl_area_find_object(check->area, item);

    return object != NULL && object->kind == PL_OBJECT_TILE;
}

/* One warning stands for all tiles. */
static gboolean is_reported(const PlCheck *check, PlId item)
{
    for (guint i = 0; i < check->problems->len; i++) {
        const PlProblem *problem = pl_problem_at(check->problems, i);

        if (problem->kind == PL_PROBLEM_GARBLED_TITLE &&
            (problem->item == item || (is_tile(check, item) && is_tile(check, problem->item))))
            return TRUE;
    }
    return FALSE;
}

static void report(const PlCheck *check, const PlObject *object, int column)
{
    PlProblem problem = { PL_PROBLEM_GARBLED_TITLE, check->area->id,
                          object != NULL ? object->id : PL_NO_ID, column };

    if (is_reported(check, problem.item))
        return;
    if (is_tile(check, problem.item))
        pl_problems_add(check->problems, problem,
                        _("The title screen cuts or recolours single metatiles, from this one on. "
                          "Move them, or change the title there."));
    else if (object != NULL)
        pl_problems_add(
            check->problems, problem,
            _("%s is cut or recoloured by the title screen. Move it, or change the title there."),
            pl_check_name(check, object->id));
    else
        pl_problems_add(check->problems, problem,
                        _("The title screen cuts or recolours the floor or scenery behind it. "
                          "Change the title there, or the level’s floor or scenery."));
}

static const PlCell *get_cell(const PlCheck *check, int column, int row)
{
    return &check->scene->grid->columns[column].cells[row];
}

static PlTitleEffect get_effect(const PlCheck *check, const PlTitle *title, int column, int row)
{
    return pl_title_get_effect(&title->cells[column][row], check->game,
                               get_cell(check, column, row)->metatile);
}

/* An object that is left out as a whole leaves no mark, but one that is cut in two does. */
static gboolean is_cut(const PlCheck *check, const PlTitle *title, int column, int row)
{
    PlWriter writer = get_cell(check, column, row)->writer;

    for (int other = MAX(row - 1, 0); writer >= 0 && other <= MIN(row + 1, PL_ROWS - 1); other++) {
        if (get_cell(check, column, other)->writer == writer &&
            get_effect(check, title, column, other) == PL_TITLE_SHOWS)
            return TRUE;
    }
    return FALSE;
}

/* A title that cannot be read cannot be edited either, so it is still as it was @at_first. */
void pl_check_title(const PlCheck *check, const PlTitle *at_first)
{
    PlTitle now;
    const PlTitle *title = pl_title_read(&now, check->game) ? &now : at_first;

    for (int column = 0; column < PL_PAGE_COLUMNS; column++) {
        for (int row = 0; row < PL_ROWS; row++) {
            PlTitleEffect effect = get_effect(check, title, column, row);
            PlWriter writer = get_cell(check, column, row)->writer;

            if (effect == PL_TITLE_GARBLES ||
                (effect == PL_TITLE_ERASES && is_cut(check, title, column, row)))
                report(check, pl_scene_get_writer_object(check->scene, writer), column);
        }
    }
}
