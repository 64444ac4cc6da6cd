#include "game/build/pl-fitting.h"

#include "game/build/pl-scene.h"
#include "game/model/pl-routes.h"

PlSite pl_game_get_site(const PlGame *game, PlId area, const PlContext *context)
{
    g_autoptr(GArray) routes = pl_game_list_routes(game);
    PlSite site = { pl_game_get_tables(game), *context };

    for (guint i = 0; i < routes->len; i++) {
        const PlRoute *route = pl_route_at(routes, i);

        if (route->area == area && route->page < PL_MAX_PAGES)
            site.entry_pages |= G_GUINT64_CONSTANT(1) << route->page;
    }
    return site;
}

static int compare_marks(gconstpointer a, gconstpointer b)
{
    const PlMark *first = a, *second = b;

    return first->column != second->column ? first->column - second->column
                                           : first->row - second->row;
}

static guint8 get_metatile(const PlScene *scene, int column, int row)
{
    return scene->grid->columns[column].cells[row].metatile;
}

/* Only the first @n_sorted marks are looked at. */
static PlMark *find_mark(const PlFit *fit, guint n_sorted, int column, int row)
{
    PlMark key = { column, row };

    return n_sorted > 0 ? bsearch(&key, fit->marks->data, n_sorted, sizeof key, compare_marks)
                        : NULL;
}

static void mark_other_code(PlFit *fit, guint n_sorted, int column, int row)
{
    PlMark *known = find_mark(fit, n_sorted, column, row);
    PlMark mark = { column, row, PL_MARK_OTHER_CODE };

    if (known != NULL)
        *known = mark;
    else
        g_array_append_val(fit->marks, mark);
}

static int count_columns(const PlGame *game, const PlArea *area)
{
    g_autoptr(PlStream) stream = pl_object_stream_encode(area, pl_game_get_catalogue(game));

    return (int)pl_object_stream_count_columns(stream);
}

static gboolean has_other_code(const PlGame *game)
{
    return pl_game_get_builder(game) != PL_BUILDER_NATIVE ||
           !pl_game_get_layout(game)->has_known_code;
}

PlFit *pl_game_fit_stroke(const PlGame *game, const PlSite *site, const PlArea *area,
                          const PlStroke *stroke)
{
    PlFit *fit = pl_fit_stroke(site, area, stroke);

    if (!fit->has_changed || !has_other_code(game))
        return fit;

    int n_columns = MAX(count_columns(game, area), count_columns(game, fit->area));
    g_autoptr(PlScene) real =
        pl_scene_new(game, fit->area, &site->context, PL_BUILDER_AUTOMATIC, n_columns);
    g_autoptr(PlScene) meant =
        pl_scene_new(game, fit->area, &site->context, PL_BUILDER_NATIVE, n_columns);
    if (pl_grid_count_differences(real->grid, meant->grid) == 0)
        return fit;

    /* The two builders may have differed before the stroke, where it has changed nothing. */
    g_autoptr(PlScene) old = pl_scene_new(game, area, &site->context, real->builder, n_columns);
    guint n_sorted = fit->marks->len;
    for (int column = 0; column < n_columns; column++) {
        for (int row = 0; row < PL_ROWS; row++) {
            guint8 metatile = get_metatile(real, column, row);
            gboolean is_painted = column < PL_MAX_COLUMNS && (stroke->cells[column] >> row & 1);

            if (metatile != get_metatile(meant, column, row) &&
                (is_painted || metatile != get_metatile(old, column, row)))
                mark_other_code(fit, n_sorted, column, row);
        }
    }
    g_array_sort(fit->marks, compare_marks);
    return fit;
}

/* Returns: (transfer full): the marks of what @scene shows, with the reasons of @fit if it has any
 */
static GArray *judge(const PlFit *fit, const PlScene *scene, const PlWishes *wishes)
{
    GArray *marks = g_array_new(FALSE, FALSE, sizeof(PlMark));

    for (int column = 0; column < (int)wishes->n_columns; column++) {
        for (int row = 0; row < PL_ROWS; row++) {
            PlGrade grade = pl_wishes_grade(wishes, column, row, get_metatile(scene, column, row));
            const PlMark *known = find_mark(fit, fit->marks->len, column, row);
            PlMark mark = { column, row, PL_MARK_STAND_IN };

            if (grade == PL_GRADE_WRONG)
                mark.reason =
                    known != NULL && pl_mark_is_miss(known) ? known->reason : PL_MARK_OTHER_CODE;
            if (grade != PL_GRADE_RIGHT)
                g_array_append_val(marks, mark);
        }
    }
    return marks;
}

PlFit *pl_game_fit_whole(const PlGame *game, const PlSite *site, const PlArea *area,
                         const PlWishes *wishes)
{
    PlFit *fit = pl_fit_whole(site, area, wishes);

    if (!has_other_code(game))
        return fit;

    g_autoptr(PlScene) scene =
        pl_scene_new(game, fit->area, &site->context, PL_BUILDER_AUTOMATIC, wishes->n_columns);
    GArray *marks = judge(fit, scene, wishes);

    g_array_unref(fit->marks);
    fit->marks = marks;
    return fit;
}
