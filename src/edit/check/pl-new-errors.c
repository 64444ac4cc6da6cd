#include "edit/check/pl-new-errors.h"

#include <glib/gi18n.h>

#include "edit/check/pl-checker.h"
#include "game/io/pl-open.h"
#include "game/model/pl-place.h"

#define MAX_DESCRIBED 3

/* Edits change pointers and columns, while saving and opening again changes ids. */
static gboolean is_same_error(const PlGame *game, const PlProblem *error, const PlGame *old_game,
                              const PlProblem *old)
{
    gboolean is_same_area =
        error->area == old->area ||
        (error->area != PL_NO_ID && old->area != PL_NO_ID &&
         pl_game_get_pointer(game, error->area) == pl_game_get_pointer(old_game, old->area));
    gboolean is_same_thing =
        error->column == old->column || (error->item != PL_NO_ID && error->item == old->item);

    return error->kind == old->kind && is_same_area && is_same_thing;
}

/* Each old error excuses only one. */
static void remove_old_errors(GArray *errors, const PlGame *game, const PlGame *old_game)
{
    g_autoptr(GArray) old = pl_game_check(old_game);

    for (guint i = 0; i < old->len; i++) {
        for (guint j = 0; j < errors->len; j++) {
            if (is_same_error(game, pl_problem_at(errors, j), old_game, pl_problem_at(old, i))) {
                g_array_remove_index(errors, j);
                break;
            }
        }
    }
}

GArray *pl_new_errors_find(const PlGame *game, const GArray *problems, PlRom *before)
{
    GArray *errors = pl_problems_new();

    for (guint i = 0; i < problems->len; i++) {
        const PlProblem *problem = pl_problem_at(problems, i);

        if (pl_problem_is_error(problem))
            pl_problems_add(errors, *problem, "%s", problem->message);
    }

    g_autoptr(PlGame) old_game = errors->len > 0 ? pl_game_new(before, NULL) : NULL;
    if (old_game != NULL)
        remove_old_errors(errors, game, old_game);
    return errors;
}

static char *describe(const PlGame *game, const PlProblem *error)
{
    if (error->area == PL_NO_ID)
        return g_strdup(error->message);

    g_autofree char *area = pl_game_describe_area(game, error->area);
    if (error->column < 0)
        return g_strdup_printf("%s: %s", area, error->message);
    /* Translators: an area such as "1-1", a column, and what is wrong there. */
    return g_strdup_printf(_("%s, column %d: %s"), area, error->column, error->message);
}

GStrv pl_new_errors_describe(const PlGame *game, const GArray *errors)
{
    guint n_described = MIN(errors->len, MAX_DESCRIBED);
    guint n_more = errors->len - n_described;
    GPtrArray *lines = g_ptr_array_new_null_terminated(MAX_DESCRIBED + 1, NULL, TRUE);

    for (guint i = 0; i < n_described; i++)
        g_ptr_array_add(lines, describe(game, pl_problem_at(errors, i)));
    if (n_more > 0)
        g_ptr_array_add(lines,
                        g_strdup_printf(ngettext("And %u more.", "And %u more.", n_more), n_more));
    return (GStrv)g_ptr_array_free(lines, FALSE);
}
