/* pl-node-cache.h: the cairo nodes of a widget's last frame, by what they show.
 *
 * GTK repaints, and with a GPU uploads, every cairo node that is new. A drawing that is the same as
 * in the last frame keeps its node, so an edit costs what it changes and not what the window
 * measures.
 */
#pragma once

#include <gtk/gtk.h>

/** Draws on a node's own context. */
typedef void (*PlNodeDrawFunc)(cairo_t *cr, gconstpointer data);

/** Forgets the nodes that @widget has not used since the last call. */
void pl_node_cache_begin_frame(GtkWidget *widget);

/**
 * pl_node_cache_get:
 * @key: (transfer full): all that the drawing depends on, what varies most first
 *
 * Returns: (transfer none): the node for @key, drawn by @draw if there is none yet
 */
GskRenderNode *pl_node_cache_get(GtkWidget *widget, GByteArray *key, const graphene_rect_t *bounds,
                                 PlNodeDrawFunc draw, gconstpointer data);
