/* Words for the parts of the canvas that are the editor's own. The status bar explains tiles. */
#include "app/canvas/pl-canvas-private.h"

#include <glib/gi18n.h>

#include "edit/things/pl-hit.h"

static char *explain_slots(const PlGrid *grid, int column)
{
    return g_strdup_printf(_("Column %d uses %u of %u object slots. With one object too many, the "
                             "game loses it and the rest of the page."),
                           column, grid->columns[column].slots_used, grid->n_slots);
}

static char *explain_span(const PlScene *scene, const PlPointer *pointer)
{
    PlSpan span = pl_lane_get_span(scene, pointer->row, pointer->column);
    g_autofree char *label = pl_span_get_label(&span, scene);

    return g_strjoin("\n", label, _("Double-click to start a change here"), NULL);
}

static char *explain_thing(PlCanvas *self, const PlScene *scene, const PlPointer *pointer)
{
    const PlCatalogue *catalogue = pl_game_get_catalogue(pl_document_get_game(self->document));
    PlId id =
        pl_hit_top(scene, pointer->column, pointer->row, pl_toolbox_get_hidden(self->toolbox));
    PlThing thing = pl_thing_find(scene->area, id);

    if (thing.sort == PL_SORT_NONE)
        return NULL;

    const char *label = pl_thing_get_label(&thing, catalogue, scene->header.style);
    if (pl_scene_is_missing(scene, id))
        return g_strdup_printf(_("%s: missing in play. Problems says why."), label);
    if (thing.sort == PL_SORT_ENEMY && thing.enemy.hard_only)
        return g_strdup_printf(_("%s: only in hard mode"), label);
    if (thing.sort == PL_SORT_OBJECT &&
        pl_object_info(thing.object.kind)->contents != PL_CONTENTS_NONE)
        return g_strdup(label);
    return pl_thing_is_marker(&thing) ? g_strdup(label) : NULL;
}

static char *explain(PlCanvas *self, PlRegion region, const PlPointer *pointer)
{
    const PlScene *scene = pl_document_get_scene(self->document);

    if (pointer->column < 0 || (guint)pointer->column >= scene->grid->n_columns)
        return NULL;
    if (region == PL_REGION_STRIP)
        return explain_slots(scene->grid, pointer->column);
    if (region != PL_REGION_CELLS || pl_workspace_get_brush(self->workspace) != NULL)
        return NULL;
    return pointer->row >= PL_ROWS ? explain_span(scene, pointer)
                                   : explain_thing(self, scene, pointer);
}

gboolean pl_canvas_query_tooltip(GtkWidget *widget, int x, int y, gboolean by_keyboard,
                                 GtkTooltip *tooltip)
{
    PlCanvas *self = PL_CANVAS(widget);
    PlViewport viewport = pl_canvas_get_viewport(self);
    PlPointer pointer = pl_viewport_locate(&viewport, x, y);
    PlRect cell = { pointer.column, pointer.row, 1, 1 };
    GdkRectangle tip_area = pl_viewport_get_rectangle(&viewport, &cell);

    if (by_keyboard || self->keyboard_leads || self->pointer.grab != PL_GRAB_NONE)
        return FALSE;

    g_autofree char *text = explain(self, pl_viewport_get_region(&viewport, y), &pointer);
    if (text == NULL)
        return FALSE;
    gtk_tooltip_set_text(tooltip, text);
    gtk_tooltip_set_tip_area(tooltip, &tip_area);
    return TRUE;
}
