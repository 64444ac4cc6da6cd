#include "app/pl-paint.h"

#define TEXT_PIXELS 11
#define TAG_HEIGHT 16
#define TAG_PADDING 4
#define TAG_ALPHA 0.72
#define EDGE_ALPHA 0.7
#define MAX_KEPT_TEXTS 512

static const GdkRGBA fixed_inks[] = {
    [PL_INK_LIGHT] = { 1, 1, 1, 1 },
    [PL_INK_DARK] = { 0.06F, 0.06F, 0.1F, 1 },
    [PL_INK_SELECTION] = { 1, 0.91F, 0.25F, 1 },
    [PL_INK_ERROR] = { 1, 0.2F, 0.22F, 1 },
    [PL_INK_CAUTION] = { 0.96F, 0.62F, 0.05F, 1 },
    [PL_INK_COMMAND] = { 0.57F, 0.25F, 0.75F, 1 },
    [PL_INK_LINK] = { 0.05F, 0.53F, 0.42F, 1 },
};

static GdkRGBA get_colour(GtkWidget *widget, PlInk ink)
{
    GtkStyleContext *style = gtk_widget_get_style_context(widget);
    GdkRGBA colour;

    if (ink < G_N_ELEMENTS(fixed_inks))
        return fixed_inks[ink];
    gtk_style_context_get_color(style, &colour);
    if (ink != PL_INK_TEXT)
        gtk_style_context_lookup_color(
            style, ink == PL_INK_ACCENT ? "accent_bg_color" : "view_bg_color", &colour);
    return colour;
}

void pl_paint_set_ink(const PlPaint *paint, PlInk ink, double alpha)
{
    GdkRGBA colour = get_colour(paint->widget, ink);

    cairo_set_source_rgba(paint->cr, colour.red, colour.green, colour.blue, colour.alpha * alpha);
}

void pl_paint_fill(const PlPaint *paint, const GdkRectangle *rectangle, PlInk ink, double alpha)
{
    pl_paint_set_ink(paint, ink, alpha);
    gdk_cairo_rectangle(paint->cr, rectangle);
    cairo_fill(paint->cr);
}

static int get_line_width(PlLine line)
{
    return line == PL_LINE_THIN ? 1 : 2;
}

void pl_paint_stroke(const PlPaint *paint, PlInk ink, PlLine line)
{
    static const double dashes[] = { 4, 4 };
    cairo_t *cr = paint->cr;

    pl_paint_set_ink(paint, PL_INK_DARK, EDGE_ALPHA);
    cairo_set_line_width(cr, get_line_width(line) + (line == PL_LINE_DASHED ? 0 : 2));
    cairo_stroke_preserve(cr);
    pl_paint_set_ink(paint, ink, 1);
    cairo_set_line_width(cr, get_line_width(line));
    cairo_set_dash(cr, dashes, line == PL_LINE_DASHED ? G_N_ELEMENTS(dashes) : 0, 0);
    cairo_stroke(cr);
    cairo_set_dash(cr, NULL, 0, 0);
}

void pl_paint_outline(const PlPaint *paint, const GdkRectangle *rectangle, PlInk ink, PlLine line)
{
    double width = get_line_width(line);

    cairo_rectangle(paint->cr, rectangle->x + width / 2, rectangle->y + width / 2,
                    rectangle->width - width, rectangle->height - width);
    pl_paint_stroke(paint, ink, line);
}

void pl_paint_clip_to_picture(const PlPaint *paint)
{
    GdkRectangle picture = pl_viewport_get_picture(&paint->viewport);

    gdk_cairo_rectangle(paint->cr, &picture);
    cairo_clip(paint->cr);
}

/* The same few words come in every frame, and shaping them costs more than drawing them. */
static PangoLayout *get_layout(GtkWidget *widget, const char *text)
{
    GHashTable *layouts = g_object_get_data(G_OBJECT(widget), "layouts");

    if (layouts == NULL || g_hash_table_size(layouts) > MAX_KEPT_TEXTS) {
        layouts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref);
        g_object_set_data_full(G_OBJECT(widget), "layouts", layouts,
                               (GDestroyNotify)g_hash_table_unref);
    }
    PangoLayout *layout = g_hash_table_lookup(layouts, text);
    if (layout == NULL) {
        g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
        pango_attr_list_insert(attributes, pango_attr_size_new_absolute(TEXT_PIXELS * PANGO_SCALE));
        layout = gtk_widget_create_pango_layout(widget, text);
        pango_layout_set_attributes(layout, attributes);
        g_hash_table_insert(layouts, g_strdup(text), layout);
    }
    return layout;
}

int pl_paint_measure_text(const PlPaint *paint, const char *text)
{
    int width;

    pango_layout_get_pixel_size(get_layout(paint->widget, text), &width, NULL);
    return width;
}

void pl_paint_text(const PlPaint *paint, const GdkRectangle *box, const char *text)
{
    PangoLayout *layout = get_layout(paint->widget, text);
    int width, height;

    if (box->width <= 0)
        return;
    pango_layout_get_pixel_size(layout, &width, &height);
    int top = box->y + (box->height - height) / 2;
    cairo_save(paint->cr);
    if (width > box->width) {
        gdk_cairo_rectangle(paint->cr, box);
        cairo_clip(paint->cr);
    }
    cairo_move_to(paint->cr, box->x, top);
    pango_cairo_show_layout(paint->cr, layout);
    cairo_new_path(paint->cr);
    cairo_restore(paint->cr);
}

void pl_paint_tag(const PlPaint *paint, int x, int y, const char *text)
{
    GdkRectangle tag = { x, y - TAG_HEIGHT / 2,
                         pl_paint_measure_text(paint, text) + 2 * TAG_PADDING, TAG_HEIGHT };

    pl_paint_fill(paint, &tag, PL_INK_DARK, TAG_ALPHA);
    pl_paint_set_ink(paint, PL_INK_LIGHT, 1);
    tag.x += TAG_PADDING;
    pl_paint_text(paint, &tag, text);
}
