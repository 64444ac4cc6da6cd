#include "app/widgets/pl-node-cache.h"

/* A key may hold a whole picture, which is quicker compared than hashed. */
#define HASHED_BYTES 96

typedef struct {
    GHashTable *current, *previous; /* GBytes → GskRenderNode */
} Cache;

static guint hash_key(gconstpointer key)
{
    g_autoptr(GBytes) start = g_bytes_new_from_bytes(
        (GBytes *)key, 0, MIN(g_bytes_get_size((GBytes *)key), HASHED_BYTES));

    return g_bytes_hash(start);
}

static GHashTable *new_table(void)
{
    return g_hash_table_new_full(hash_key, g_bytes_equal, (GDestroyNotify)g_bytes_unref,
                                 (GDestroyNotify)gsk_render_node_unref);
}

static void free_cache(gpointer data)
{
    Cache *cache = data;

    g_hash_table_unref(cache->current);
    g_hash_table_unref(cache->previous);
    g_free(cache);
}

static Cache *get_cache(GtkWidget *widget)
{
    Cache *cache = g_object_get_data(G_OBJECT(widget), "node-cache");

    if (cache == NULL) {
        cache = g_new(Cache, 1);
        *cache = (Cache){ new_table(), new_table() };
        g_object_set_data_full(G_OBJECT(widget), "node-cache", cache, free_cache);
    }
    return cache;
}

void pl_node_cache_begin_frame(GtkWidget *widget)
{
    Cache *cache = get_cache(widget);

    g_hash_table_remove_all(cache->previous);
    *cache = (Cache){ .current = cache->previous, .previous = cache->current };
}

GskRenderNode *pl_node_cache_get(GtkWidget *widget, GByteArray *key, const graphene_rect_t *bounds,
                                 PlNodeDrawFunc draw, gconstpointer data)
{
    Cache *cache = get_cache(widget);
    GBytes *bytes = g_byte_array_free_to_bytes(key);
    GskRenderNode *node = g_hash_table_lookup(cache->previous, bytes);

    if (node != NULL) {
        gsk_render_node_ref(node);
    } else {
        node = gsk_cairo_node_new(bounds);

        cairo_t *cr = gsk_cairo_node_get_draw_context(node);
        draw(cr, data);
        cairo_destroy(cr);
    }
    g_hash_table_replace(cache->current, bytes, node);
    return node;
}
