#include "edit/commands/pl-selection.h"

#include <glib/gi18n.h>

#include "edit/things/pl-arrange.h"
#include "game/art/pl-metatiles.h"
#include "level/model/pl-language.h"

static const PlRect everywhere = { 0, 0, G_MAXINT / 2, PL_ROWS_WITH_LANES };

const PlLoop *pl_selection_get_check(PlDocument *document)
{
    const PlArea *area = pl_document_get_area(document);
    const GArray *ids = pl_document_get_selection(document);

    return ids->len == 1 ? pl_area_find_loop(area, g_array_index(ids, PlId, 0)) : NULL;
}

const PlId *pl_selection_get(PlDocument *document, guint *count)
{
    *count = pl_selection_count(document);
    return (const PlId *)pl_document_get_selection(document)->data;
}

GArray *pl_selection_dup(PlDocument *document)
{
    return g_array_set_size(g_array_copy(pl_document_get_selection(document)),
                            pl_selection_count(document));
}

void pl_selection_set(PlDocument *document, const GArray *ids)
{
    pl_document_set_selection(document, (const PlId *)ids->data, ids->len);
}

void pl_selection_set_one(PlDocument *document, PlId id)
{
    pl_document_set_selection(document, &id, 1);
}

void pl_selection_clear(PlDocument *document)
{
    pl_document_set_selection(document, NULL, 0);
}

guint pl_selection_count(PlDocument *document)
{
    return pl_selection_get_check(document) == NULL ? pl_document_get_selection(document)->len : 0;
}

gboolean pl_selection_is_empty(PlDocument *document)
{
    return pl_document_get_selection(document)->len == 0;
}

PlThing pl_selection_get_single(PlDocument *document)
{
    const GArray *ids = pl_document_get_selection(document);

    return ids->len == 1 ? pl_thing_find_nth(pl_document_get_area(document), ids, 0)
                         : (PlThing){ PL_SORT_NONE };
}

PlRect pl_selection_get_cells(PlDocument *document)
{
    g_autoptr(GArray) ids = pl_selection_dup(document);

    return pl_arrange_get_cells(pl_document_get_area(document), ids);
}

void pl_selection_toggle(PlDocument *document, PlId id)
{
    g_autoptr(GArray) ids = pl_selection_dup(document);
    int index = pl_ids_find(ids, id);

    if (index >= 0)
        g_array_remove_index(ids, index);
    else
        g_array_append_val(ids, id);
    pl_selection_set(document, ids);
}

void pl_selection_set_rect(PlDocument *document, const GArray *base, const PlRect *cells,
                           PlHidden hidden)
{
    g_autoptr(GArray) ids = pl_hit_rect(pl_document_get_scene(document), cells, hidden);

    if (base != NULL)
        g_array_append_vals(ids, base->data, base->len);
    pl_selection_set(document, ids);
}

void pl_selection_set_all(PlDocument *document, PlHidden hidden)
{
    pl_selection_set_rect(document, NULL, &everywhere, hidden);
}

gboolean pl_selection_ensure_at(PlDocument *document, int column, int row, PlHidden hidden)
{
    g_autoptr(GArray) hits = pl_hit_cell(pl_document_get_scene(document), column, row, hidden);

    for (guint i = 0; i < hits->len; i++)
        if (pl_document_is_selected(document, g_array_index(hits, PlId, i)))
            return TRUE;
    pl_selection_set(document, g_array_set_size(hits, MIN(hits->len, 1)));
    return FALSE;
}

/* Returns: the index in @ids of the thing that was selected last, or -1 */
static int find_selected(PlDocument *document, const GArray *ids)
{
    guint count;
    const PlId *selected = pl_selection_get(document, &count);

    return count > 0 ? pl_ids_find(ids, selected[count - 1]) : -1;
}

static void select_index(PlDocument *document, const GArray *ids, int index)
{
    int count = ids->len;

    if (count == 0)
        pl_selection_clear(document);
    else
        pl_selection_set_one(document, g_array_index(ids, PlId, (index + count) % count));
}

void pl_selection_cycle(PlDocument *document, int column, int row, PlHidden hidden)
{
    g_autoptr(GArray) hits = pl_hit_cell(pl_document_get_scene(document), column, row, hidden);

    select_index(document, hits, find_selected(document, hits) + 1);
}

static int get_column(const PlArea *area, const PlId *id)
{
    PlThing thing = pl_thing_find(area, *id);

    return pl_thing_get_cells(&thing, area).column;
}

static int compare_columns(gconstpointer a, gconstpointer b, gpointer area)
{
    return get_column(area, a) - get_column(area, b);
}

void pl_selection_step(PlDocument *document, int step, int column, PlHidden hidden)
{
    const PlScene *scene = pl_document_get_scene(document);
    g_autoptr(GArray) ids = pl_hit_rect(scene, &everywhere, hidden);
    guint next = 0;

    g_array_sort_with_data(ids, compare_columns, scene->area);
    int selected = find_selected(document, ids);
    if (selected >= 0) {
        select_index(document, ids, selected + step);
        return;
    }
    while (next < ids->len && get_column(scene->area, &g_array_index(ids, PlId, next)) < column)
        next++;
    select_index(document, ids, step > 0 ? (int)next : (int)next - 1);
}

static char *describe_thing(PlDocument *document, const PlThing *thing)
{
    const PlScene *scene = pl_document_get_scene(document);
    const PlCatalogue *catalogue = pl_game_get_catalogue(pl_document_get_game(document));
    GString *text = g_string_new(NULL);

    /* Translators: the name of an object or enemy, and where it is. More may be appended. */
    g_string_printf(text, _("%s, column %d, row %d"),
                    pl_thing_get_label(thing, catalogue, scene->header.style),
                    pl_thing_get_column(thing), pl_thing_get_row(thing));
    if (thing->sort == PL_SORT_OBJECT &&
        pl_object_get_axis(&thing->object, scene->header.style) != PL_AXIS_NONE)
        g_string_append_printf(text, _(", length %d"), thing->object.length);
    if (pl_thing_is_tile(thing)) {
        g_autofree char *name = pl_metatile_describe(
            pl_game_get_layout(pl_document_get_game(document)), thing->object.metatile);

        pl_phrase_add_item(text, name);
    }
    if (thing->sort == PL_SORT_ENEMY && thing->enemy.hard_only)
        g_string_append(text, _(", only in hard mode"));
    if (pl_scene_is_missing(scene, thing->id))
        g_string_append(text, _(", missing in play"));
    return g_string_free(text, FALSE);
}

char *pl_selection_describe(PlDocument *document)
{
    PlThing thing = pl_selection_get_single(document);
    PlRect cells = pl_selection_get_cells(document);
    const PlLoop *check = pl_selection_get_check(document);
    guint count = pl_selection_count(document);

    if (check != NULL)
        return g_strdup_printf(_("Maze check, column %d"), pl_loop_get_column(check));
    if (count == 0)
        return g_strdup(_("Nothing selected"));
    if (count == 1)
        return describe_thing(document, &thing);
    return g_strdup_printf(ngettext("%u thing selected, columns %d to %d",
                                    "%u things selected, columns %d to %d", count),
                           count, cells.column, cells.column + cells.width - 1);
}
