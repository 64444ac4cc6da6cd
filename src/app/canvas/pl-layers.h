/* pl-layers.h: the layers that every canvas has, from the bottom up. Each only draws. */
#pragma once

#include "app/widgets/pl-paint.h"

/* pl-layer-picture.c */
void pl_draw_picture(const PlPaint *paint);

/* pl-layer-guides.c */
void pl_draw_grid(const PlPaint *paint);
void pl_draw_page_edges(const PlPaint *paint);
void pl_draw_screen_guide(const PlPaint *paint);

/* pl-layer-paths.c */
void pl_draw_paths(const PlPaint *paint);

/* pl-layer-markers.c: what the picture does not show, and what the game would lose. */
void pl_draw_markers(const PlPaint *paint);
void pl_draw_missing(const PlPaint *paint);

/* pl-layer-maze.c */
void pl_draw_maze(const PlPaint *paint);

/* pl-layer-frame.c */
void pl_draw_ruler(const PlPaint *paint);
void pl_draw_slot_strip(const PlPaint *paint);

/* pl-layer-lanes.c */
void pl_draw_lanes(const PlPaint *paint);

/* pl-layer-selection.c: the selection, and the feedback of the tools. */
void pl_draw_selection(const PlPaint *paint);
