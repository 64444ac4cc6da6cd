/* The shown area under all four types, stacked and scrolling together. */
#include "app/pages/pl-pages.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/widgets/pl-paint.h"
#include "app/widgets/pl-sheet.h"
#include "edit/views/pl-swatches.h"

#define GAP 4
#define TAG_INSET 14
#define WHEEL_COLUMNS 4

G_DECLARE_FINAL_TYPE(PlTypeStack, pl_type_stack, PL, TYPE_STACK, PlPanel)
struct _PlTypeStack {
    PlPanel parent_instance;
    PlScene *scenes[PL_N_AREA_TYPES]; /* owned; in the order of pl_shown_types */
    PlRevision rom;                   /* that built them */

    /* Template children */
    GtkWidget *picture;
    GtkAdjustment *adjustment; /* in columns */
};

G_DEFINE_FINAL_TYPE(PlTypeStack, pl_type_stack, PL_TYPE_PANEL)

static double get_zoom(PlTypeStack *self)
{
    int height = gtk_widget_get_height(self->picture) / PL_N_AREA_TYPES - GAP;
    double zoom = (double)MAX(height, PL_ROWS) / PL_AREA_HEIGHT;

    return zoom >= 1 ? floor(zoom) : zoom;
}

static PlArt *make_art(PlTypeStack *self, const PlScene *scene)
{
    PlDocument *document = pl_panel_get_document(self);

    return pl_art_new_for_scene(pl_document_get_game(document), scene,
                                pl_document_get_place(document));
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
    PlTypeStack *self = data;
    PlPaint paint = { .snapshot = gtk_snapshot_new(), .widget = self->picture };
    double zoom = get_zoom(self);
    PlRect cells = { (int)gtk_adjustment_get_value(self->adjustment), 0,
                     (int)(width / zoom) / PL_METATILE_SIZE + 1, PL_ROWS };

    pl_paint_begin(&paint);
    for (int i = 0; i < PL_N_AREA_TYPES; i++) {
        g_autoptr(PlArt) art = make_art(self, self->scenes[i]);
        g_autoptr(PlImage) image = pl_render_cells(art, self->scenes[i], &cells, PL_RENDER_ALL);
        int y = i * (GAP + (int)(zoom * PL_AREA_HEIGHT));

        pl_image_draw(image, cr, 0, y, zoom, CAIRO_FILTER_BILINEAR);
        pl_paint_tag(&paint, GAP, y + TAG_INSET, _(pl_area_type_name(pl_shown_types[i])->label));
    }
    pl_paint_end(&paint);

    g_autoptr(GskRenderNode) tags = gtk_snapshot_free_to_node(paint.snapshot);
    gsk_render_node_draw(tags, cr);
}

static void redraw(PlTypeStack *self)
{
    if (self->picture != NULL)
        gtk_widget_queue_draw(self->picture);
}

static void fit_adjustment(PlTypeStack *self)
{
    gtk_adjustment_configure(self->adjustment, gtk_adjustment_get_value(self->adjustment), 0,
                             self->scenes[0]->grid->n_columns, 1, PL_PAGE_COLUMNS,
                             gtk_widget_get_width(self->picture) / get_zoom(self) /
                                 PL_METATILE_SIZE);
}

static void pl_type_stack_refresh(PlPanel *panel)
{
    PlTypeStack *self = PL_TYPE_STACK(panel);
    PlDocument *document = pl_panel_get_document(self);
    const PlGame *game = pl_document_get_game(document);
    const PlArea *area = pl_document_get_area(document);
    PlContext context = pl_document_get_context(document);

    for (guint i = 0; i < PL_N_AREA_TYPES; i++) {
        context.type = pl_shown_types[i];
        if (self->rom == pl_game_get_rom_revision(game) &&
            self->scenes[i]->area->revision == area->revision &&
            pl_context_equal(&self->scenes[i]->context, &context))
            continue;
        g_clear_pointer(&self->scenes[i], pl_scene_unref);
        self->scenes[i] = pl_scene_new(game, area, &context, PL_BUILDER_AUTOMATIC, 0);
    }
    self->rom = pl_game_get_rom_revision(game);
    fit_adjustment(self);
    redraw(self);
}

static gboolean scroll(PlTypeStack *self, double dx, double dy)
{
    gtk_adjustment_set_value(self->adjustment, gtk_adjustment_get_value(self->adjustment) +
                                                   (dx + dy) * WHEEL_COLUMNS);
    return GDK_EVENT_STOP;
}

static gboolean press_key(PlTypeStack *self, guint key)
{
    if (key == GDK_KEY_Left || key == GDK_KEY_Right)
        return scroll(self, key == GDK_KEY_Left ? -1 : 1, 0);
    if (key == GDK_KEY_Page_Up || key == GDK_KEY_Page_Down)
        return scroll(self, (key == GDK_KEY_Page_Up ? -1.0 : 1.0) * PL_PAGE_COLUMNS / WHEEL_COLUMNS,
                      0);
    return GDK_EVENT_PROPAGATE;
}

static void export_png(PlTypeStack *self)
{
    PlSheetEntry entries[PL_N_AREA_TYPES];

    for (guint i = 0; i < PL_N_AREA_TYPES; i++) {
        g_autoptr(PlArt) art = make_art(self, self->scenes[i]);

        entries[i] = (PlSheetEntry){ _(pl_area_type_name(pl_shown_types[i])->label),
                                     pl_render_scene(art, self->scenes[i], PL_RENDER_ALL) };
    }
    pl_sheet_export(GTK_WIDGET(self), _("all-types.png"), entries, PL_N_AREA_TYPES, 1);
    for (guint i = 0; i < PL_N_AREA_TYPES; i++)
        cairo_surface_destroy(entries[i].image);
}

static gboolean pl_type_stack_grab_focus(GtkWidget *widget)
{
    return gtk_widget_grab_focus(PL_TYPE_STACK(widget)->picture);
}

static void pl_type_stack_finalize(GObject *object)
{
    for (guint i = 0; i < PL_N_AREA_TYPES; i++)
        g_clear_pointer(&PL_TYPE_STACK(object)->scenes[i], pl_scene_unref);
    G_OBJECT_CLASS(pl_type_stack_parent_class)->finalize(object);
}

static void pl_type_stack_class_init(PlTypeStackClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = pl_type_stack_finalize;
    widget_class->grab_focus = pl_type_stack_grab_focus;
    PL_PANEL_CLASS(klass)->refresh = pl_type_stack_refresh;

    gtk_widget_class_set_template_from_resource(widget_class, "/plumbline/ui/pl-type-stack.ui");
    gtk_widget_class_bind_template_child(widget_class, PlTypeStack, picture);
    gtk_widget_class_bind_template_child(widget_class, PlTypeStack, adjustment);
    gtk_widget_class_bind_template_callback(widget_class, export_png);
    gtk_widget_class_bind_template_callback(widget_class, fit_adjustment);
    gtk_widget_class_bind_template_callback(widget_class, scroll);
    gtk_widget_class_bind_template_callback(widget_class, press_key);
    gtk_widget_class_bind_template_callback(widget_class, redraw);
}

static void pl_type_stack_init(PlTypeStack *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self->picture), draw, self, NULL);
}

GtkWidget *pl_type_stack_new(PlWorkspace *workspace)
{
    return pl_panel_new(pl_type_stack_get_type(), workspace, "scene-changed", NULL);
}
