#include "app/widgets/pl-paint.h"

#define TEXT_PIXELS 11
#define TAG_HEIGHT 16
#define TAG_PADDING 4
#define TAG_ALPHA 0.72
#define EDGE_ALPHA 0.7F
#define FILLED (-1)
#define MITER_LIMIT 2
#define STROKE_REACH 4 /* past its path */
#define MAX_KEPT_TEXTS 512

/* A key may hold a whole picture, which is quicker compared than hashed. */
#define HASHED_BYTES 96

/* What a widget keeps from frame to frame */

struct PlPaintCache {
    GHashTable *nodes, *last_nodes; /* GBytes → GskRenderNode, of this frame and the one before */
    GHashTable *layouts;            /* text → PangoLayout */
};

static guint hash_key(gconstpointer key)
{
    g_autoptr(GBytes) start = g_bytes_new_from_bytes(
        (GBytes *)key, 0, MIN(g_bytes_get_size((GBytes *)key), HASHED_BYTES));

    return g_bytes_hash(start);
}

static GHashTable *new_nodes(void)
{
    return g_hash_table_new_full(hash_key, g_bytes_equal, (GDestroyNotify)g_bytes_unref,
                                 (GDestroyNotify)gsk_render_node_unref);
}

static void free_cache(gpointer data)
{
    PlPaintCache *cache = data;

    g_hash_table_unref(cache->nodes);
    g_hash_table_unref(cache->last_nodes);
    g_hash_table_unref(cache->layouts);
    g_free(cache);
}

void pl_paint_begin(PlPaint *paint)
{
    cairo_surface_t *nowhere = cairo_image_surface_create(CAIRO_FORMAT_A8, 0, 0);
    PlPaintCache *cache = g_object_get_data(G_OBJECT(paint->widget), "paint-cache");

    if (cache == NULL) {
        cache = g_new(PlPaintCache, 1);
        *cache = (PlPaintCache){ new_nodes(), new_nodes(),
                                 g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                                       g_object_unref) };
        g_object_set_data_full(G_OBJECT(paint->widget), "paint-cache", cache, free_cache);
    }
    g_hash_table_remove_all(cache->last_nodes);
    *cache = (PlPaintCache){ cache->last_nodes, cache->nodes, cache->layouts };
    if (g_hash_table_size(cache->layouts) > MAX_KEPT_TEXTS)
        g_hash_table_remove_all(cache->layouts);
    paint->cache = cache;
    paint->cr = cairo_create(nowhere);
    cairo_surface_destroy(nowhere);
}

void pl_paint_end(PlPaint *paint)
{
    g_clear_pointer(&paint->cr, cairo_destroy);
}

void pl_paint_node(const PlPaint *paint, GByteArray *key, const graphene_rect_t *bounds,
                   void (*draw)(cairo_t *cr, gconstpointer data), gconstpointer data)
{
    GBytes *bytes = g_byte_array_free_to_bytes(key);
    GskRenderNode *node = g_hash_table_lookup(paint->cache->last_nodes, bytes);

    if (node != NULL) {
        gsk_render_node_ref(node);
    } else {
        node = gsk_cairo_node_new(bounds);

        cairo_t *cr = gsk_cairo_node_get_draw_context(node);
        draw(cr, data);
        cairo_destroy(cr);
    }
    g_hash_table_replace(paint->cache->nodes, bytes, node);
    gtk_snapshot_append_node(paint->snapshot, node);
}

/* Inks and shapes */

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
    if (ink == PL_INK_ACCENT)
        gtk_style_context_lookup_color(style, "accent_bg_color", &colour);
    return colour;
}

void pl_paint_set_ink(const PlPaint *paint, PlInk ink, double alpha)
{
    GdkRGBA colour = get_colour(paint->widget, ink);

    cairo_set_source_rgba(paint->cr, colour.red, colour.green, colour.blue, colour.alpha * alpha);
}

static GdkRGBA get_current_colour(const PlPaint *paint)
{
    double red, green, blue, alpha;

    cairo_pattern_get_rgba(cairo_get_source(paint->cr), &red, &green, &blue, &alpha);
    return (GdkRGBA){ red, green, blue, alpha };
}

static graphene_rect_t get_bounds(const GdkRectangle *rectangle)
{
    return GRAPHENE_RECT_INIT(rectangle->x, rectangle->y, rectangle->width, rectangle->height);
}

void pl_paint_fill(const PlPaint *paint, const GdkRectangle *rectangle, PlInk ink, double alpha)
{
    GdkRGBA colour = get_colour(paint->widget, ink);
    graphene_rect_t bounds = get_bounds(rectangle);

    colour.alpha *= (float)alpha;
    if (rectangle->width > 0 && rectangle->height > 0)
        gtk_snapshot_append_color(paint->snapshot, &colour, &bounds);
}

static int get_line_width(PlLineStyle line)
{
    return line == PL_LINE_THIN ? 1 : 2;
}

typedef struct {
    GdkRGBA colour;
    int line; /* a PlLineStyle, or FILLED */
} Pen;

typedef struct {
    Pen pen;
    cairo_path_t *path;
} Shape;

static void draw_shape(cairo_t *cr, gconstpointer data)
{
    static const double dashes[] = { 4, 4 };
    const Shape *shape = data;
    GdkRGBA edge = fixed_inks[PL_INK_DARK];
    int line = shape->pen.line;

    cairo_append_path(cr, shape->path);
    if (line == FILLED) {
        gdk_cairo_set_source_rgba(cr, &shape->pen.colour);
        cairo_fill(cr);
        return;
    }
    edge.alpha = EDGE_ALPHA;
    gdk_cairo_set_source_rgba(cr, &edge);
    cairo_set_miter_limit(cr, MITER_LIMIT);
    cairo_set_line_width(cr, get_line_width(line) + (line == PL_LINE_DASHED ? 0 : 2));
    cairo_stroke_preserve(cr);
    gdk_cairo_set_source_rgba(cr, &shape->pen.colour);
    cairo_set_line_width(cr, get_line_width(line));
    cairo_set_dash(cr, dashes, line == PL_LINE_DASHED ? G_N_ELEMENTS(dashes) : 0, 0);
    cairo_stroke(cr);
}

/* The headers of a path are padded with bytes that mean nothing, so it is no key as it is. */
static GByteArray *spell_shape(const Shape *shape)
{
    GByteArray *key =
        g_byte_array_append(g_byte_array_new(), (const guint8 *)&shape->pen, sizeof shape->pen);

    for (int i = 0; i < shape->path->num_data; i += shape->path->data[i].header.length) {
        const cairo_path_data_t *step = &shape->path->data[i];

        g_byte_array_append(key, (const guint8 *)&step->header, sizeof step->header);
        g_byte_array_append(key, (const guint8 *)(step + 1),
                            (step->header.length - 1) * sizeof *step);
    }
    return key;
}

static void add_shape(const PlPaint *paint, int line)
{
    Shape shape = { { get_current_colour(paint), line }, cairo_copy_path(paint->cr) };
    double left, top, right, bottom;
    graphene_rect_t bounds;

    cairo_path_extents(paint->cr, &left, &top, &right, &bottom);
    graphene_rect_init(&bounds, left, top, right - left, bottom - top);
    graphene_rect_inset(&bounds, -STROKE_REACH, -STROKE_REACH);
    graphene_rect_round_extents(&bounds, &bounds);
    /* A node as large as the zoomed area would be more than a GPU can hold. */
    if (shape.path->num_data > 0 &&
        graphene_rect_intersection(&bounds,
                                   &GRAPHENE_RECT_INIT(0, 0, gtk_widget_get_width(paint->widget),
                                                       gtk_widget_get_height(paint->widget)),
                                   &bounds)) {
        GByteArray *key =
            g_byte_array_append(spell_shape(&shape), (const guint8 *)&bounds, sizeof bounds);

        pl_paint_node(paint, key, &bounds, draw_shape, &shape);
    }
    cairo_path_destroy(shape.path);
}

void pl_paint_fill_path(const PlPaint *paint)
{
    add_shape(paint, FILLED);
}

void pl_paint_stroke(const PlPaint *paint, PlInk ink, PlLineStyle line)
{
    pl_paint_set_ink(paint, ink, 1);
    add_shape(paint, line);
    cairo_new_path(paint->cr);
}

void pl_paint_outline(const PlPaint *paint, const GdkRectangle *rectangle, PlInk ink,
                      PlLineStyle line)
{
    double width = get_line_width(line);

    cairo_rectangle(paint->cr, rectangle->x + width / 2, rectangle->y + width / 2,
                    rectangle->width - width, rectangle->height - width);
    pl_paint_stroke(paint, ink, line);
}

void pl_paint_clip_to_picture(const PlPaint *paint)
{
    GdkRectangle picture = pl_viewport_get_picture(&paint->viewport);
    graphene_rect_t bounds = get_bounds(&picture);

    gtk_snapshot_push_clip(paint->snapshot, &bounds);
}

/* Text */

/* The same few words come in every frame, and shaping them costs more than drawing them. */
static PangoLayout *get_layout(const PlPaint *paint, const char *text)
{
    PangoLayout *layout = g_hash_table_lookup(paint->cache->layouts, text);

    if (layout == NULL) {
        g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
        pango_attr_list_insert(attributes, pango_attr_size_new_absolute(TEXT_PIXELS * PANGO_SCALE));
        layout = gtk_widget_create_pango_layout(paint->widget, text);
        pango_layout_set_attributes(layout, attributes);
        g_hash_table_insert(paint->cache->layouts, g_strdup(text), layout);
    }
    return layout;
}

int pl_paint_measure_text(const PlPaint *paint, const char *text)
{
    int width;

    pango_layout_get_pixel_size(get_layout(paint, text), &width, NULL);
    return width;
}

void pl_paint_text(const PlPaint *paint, const GdkRectangle *box, const char *text)
{
    PangoLayout *layout = get_layout(paint, text);
    int width, height;

    if (box->width <= 0)
        return;
    pango_layout_get_pixel_size(layout, &width, &height);
    int top = box->y + (box->height - height) / 2;
    GdkRGBA colour = get_current_colour(paint);
    graphene_rect_t bounds = get_bounds(box);

    if (width > box->width)
        gtk_snapshot_push_clip(paint->snapshot, &bounds);
    gtk_snapshot_save(paint->snapshot);
    gtk_snapshot_translate(paint->snapshot, &GRAPHENE_POINT_INIT(box->x, top));
    gtk_snapshot_append_layout(paint->snapshot, layout, &colour);
    gtk_snapshot_restore(paint->snapshot);
    if (width > box->width)
        gtk_snapshot_pop(paint->snapshot);
}

GdkRectangle pl_paint_measure_tag(const PlPaint *paint, int x, int y, const char *text)
{
    return (GdkRectangle){ x, y - TAG_HEIGHT / 2,
                           pl_paint_measure_text(paint, text) + 2 * TAG_PADDING, TAG_HEIGHT };
}

void pl_paint_tag(const PlPaint *paint, int x, int y, const char *text)
{
    GdkRectangle tag = pl_paint_measure_tag(paint, x, y, text);

    pl_paint_fill(paint, &tag, PL_INK_DARK, TAG_ALPHA);
    pl_paint_set_ink(paint, PL_INK_LIGHT, 1);
    tag.x += TAG_PADDING;
    pl_paint_text(paint, &tag, text);
}
