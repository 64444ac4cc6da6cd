#include "game/build/pl-fitting.h"

#include "game/build/pl-scene.h"
#include "game/model/pl-routes.h"
#include "level/fit/pl-overlay.h"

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

/* Returns: whether the ROM's own code builds the scenes of @area */
static gboolean has_other_code(const PlGame *game, const PlArea *area)
{
    return pl_game_get_builder(game) != PL_BUILDER_NATIVE ||
           (!pl_game_get_layout(game)->has_known_code && pl_area_has_kind(area, PL_OBJECT_RAW));
}

/* Hacks that change the drawing code mostly give an object another metatile. */
typedef struct {
    guint8 shown_as[PL_N_METATILES]; /* by what the native builder draws */
} Dialect;

/* Returns: (transfer full): an area with a floor, a ceiling and each thing that draws */
static PlArea *make_sampler(const PlSite *site, const PlArea *like)
{
    const int spacing = 6, row = 5, floor_and_ceiling = 2;
    PlArea *area = pl_area_new(like->type);

    area->header.style = like->header.style;
    area->header.floor = floor_and_ceiling;
    for (PlObjectKind kind = 0; kind < PL_N_OBJECT_KINDS; kind++) {
        PlObject object = pl_object_make(kind, spacing * (int)area->objects->len, row);

        if (!(pl_object_info(kind)->flags & PL_OBJECT_IS_COMMAND) &&
            pl_catalogue_has_object(site->tables->catalogue, kind) &&
            pl_tables_can_run(site->tables, kind, site->context.world))
            pl_area_add_object(area, &object);
    }
    return area;
}

/* A metatile that the ROM's code draws as itself anywhere is taken to be itself.
 * Returns: (transfer full): the dialect at @site */
static Dialect *learn_dialect(const PlGame *game, const PlSite *site, const PlArea *like)
{
    g_autoptr(PlArea) sampler = make_sampler(site, like);
    g_autoptr(PlScene) real = pl_scene_new(game, sampler, &site->context, PL_BUILDER_AUTOMATIC, 0);
    g_autoptr(PlScene) meant = pl_scene_new(game, sampler, &site->context, PL_BUILDER_NATIVE, 0);
    gboolean is_itself[PL_N_METATILES] = { FALSE };
    Dialect *dialect = g_new(Dialect, 1);

    for (guint metatile = 0; metatile < PL_N_METATILES; metatile++)
        dialect->shown_as[metatile] = metatile;
    for (int column = 0; column < (int)real->grid->n_columns && real->grid->stop_column < 0;
         column++) {
        for (int row = 0; row < PL_ROWS; row++) {
            guint8 native = get_metatile(meant, column, row);

            if (!is_itself[native])
                dialect->shown_as[native] = get_metatile(real, column, row);
            is_itself[native] = dialect->shown_as[native] == native;
        }
    }
    return dialect;
}

/* Returns: (transfer full): what the native builder must draw for the ROM to show @wishes */
static PlWishes *translate(const PlWishes *wishes, const Dialect *dialect)
{
    PlWishes *native = pl_wishes_new(wishes->n_columns);

    for (guint column = 0; column < wishes->n_columns; column++) {
        const PlColumnWish *wish = &wishes->columns[column];

        native->columns[column].firm = wish->firm;
        for (guint metatile = 0; metatile < PL_N_METATILES; metatile++) {
            native->columns[column].right[metatile] = wish->right[dialect->shown_as[metatile]];
            native->columns[column].near[metatile] = wish->near[dialect->shown_as[metatile]];
        }
    }
    return native;
}

/** What the ROM's own code makes of a stroke, beside what the fitter has meant. */
typedef struct {
    const PlGame *game;
    const PlSite *site;
    const PlStroke *stroke;
    PlScene *real, *meant;
    Dialect *dialect; /* once it is needed */
} Outcome;

static gboolean is_painted(const PlStroke *stroke, int column, int row)
{
    return column < PL_MAX_COLUMNS && (stroke->cells[column] >> row & 1);
}

/* A material is whatever the ROM's code draws for it, but a metatile is only itself. */
static guint8 get_due_metatile(Outcome *outcome, int column, int row)
{
    guint8 meant = get_metatile(outcome->meant, column, row);

    if (get_metatile(outcome->real, column, row) == meant ||
        (outcome->stroke->material == PL_MATERIAL_METATILE &&
         is_painted(outcome->stroke, column, row)))
        return meant;
    if (outcome->dialect == NULL)
        outcome->dialect = learn_dialect(outcome->game, outcome->site, outcome->real->area);
    return outcome->dialect->shown_as[meant];
}

/* Returns: (transfer full): the tiles of @fit, and one for each cell that it gets wrong */
static PlOverlay *find_corrections(Outcome *outcome, const PlFit *fit, int n_columns)
{
    PlOverlay *tiles = pl_overlay_new(fit->area);

    for (int column = 0; column < n_columns; column++) {
        for (int row = 0; row < PL_ROWS; row++) {
            if (!is_painted(outcome->stroke, column, row) &&
                find_mark(fit, fit->marks->len, column, row) == NULL)
                continue;

            guint8 due = get_due_metatile(outcome, column, row);
            if (due != get_metatile(outcome->real, column, row))
                pl_overlay_put(tiles, column, row, due);
        }
    }
    return tiles;
}

PlFit *pl_game_fit_stroke(const PlGame *game, const PlSite *site, const PlArea *area,
                          const PlStroke *stroke)
{
    PlFit *fit = pl_fit_stroke(site, area, stroke);
    guint n_sorted = fit->marks->len;

    if (!has_other_code(game, area) ||
        !(fit->has_changed || stroke->material == PL_MATERIAL_METATILE))
        return fit;

    /* The ROM's code is slow, so it builds no further than the stroke has had an effect. */
    int end = n_sorted > 0 ? g_array_index(fit->marks, PlMark, n_sorted - 1).column + 1 : 1;
    int n_columns = CLAMP(pl_stroke_find_end(stroke), MIN(end, PL_MAX_COLUMNS), PL_MAX_COLUMNS);
    g_autoptr(PlScene) real =
        pl_scene_new(game, fit->area, &site->context, PL_BUILDER_AUTOMATIC, n_columns);
    g_autoptr(PlScene) meant =
        pl_scene_new(game, fit->area, &site->context, PL_BUILDER_NATIVE, n_columns);
    Outcome outcome = { game, site, stroke, real, meant };
    g_autofree PlOverlay *tiles = find_corrections(&outcome, fit, n_columns);

    g_free(outcome.dialect);
    if (pl_site_has_tiles(site) && pl_overlay_amend(tiles, site, fit))
        return fit;
    for (int column = 0; column < n_columns; column++) {
        for (int row = 0; row < PL_ROWS; row++) {
            if (tiles->changed[column] >> row & 1)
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

/* Returns: whether there was room for a tile in each cell that @scene has wrong */
static gboolean correct(PlFit *fit, const PlSite *site, const PlScene *scene,
                        const PlWishes *wishes)
{
    g_autofree PlOverlay *tiles = pl_overlay_new(fit->area);

    for (int column = 0; column < MIN((int)wishes->n_columns, PL_MAX_COLUMNS); column++) {
        for (int row = 0; row < PL_ROWS; row++) {
            if (!pl_wishes_are_met(wishes, scene->grid, column, row))
                pl_overlay_mend(tiles, scene->grid, wishes, column, row);
        }
    }
    return pl_overlay_amend(tiles, site, fit);
}

PlFit *pl_game_fit_whole(const PlGame *game, const PlSite *site, const PlArea *area,
                         const PlWishes *wishes)
{
    if (!has_other_code(game, area))
        return pl_fit_whole(site, area, wishes);

    g_autofree Dialect *dialect = learn_dialect(game, site, area);
    g_autoptr(PlWishes) native = translate(wishes, dialect);
    PlFit *fit = pl_fit_whole(site, area, native);
    g_autoptr(PlScene) scene =
        pl_scene_new(game, fit->area, &site->context, PL_BUILDER_AUTOMATIC, wishes->n_columns);

    if (pl_site_has_tiles(site) && correct(fit, site, scene, wishes)) {
        pl_scene_unref(scene);
        scene =
            pl_scene_new(game, fit->area, &site->context, PL_BUILDER_AUTOMATIC, wishes->n_columns);
    }

    GArray *marks = judge(fit, scene, wishes);
    g_array_unref(fit->marks);
    fit->marks = marks;
    return fit;
}
