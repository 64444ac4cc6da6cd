/* pl-layers.h: the layers that every canvas has. Each only draws. */
#pragma once

#include "app/widgets/pl-paint.h"

/* pl-layer-area.c: the game's picture with its grid, and the ruler, lanes and strip around it. */
void pl_draw_picture(const PlPaint *paint);
void pl_draw_screen_guide(const PlPaint *paint);
void pl_draw_frame(const PlPaint *paint);

/* pl-layer-things.c: what the picture does not show of things; what is missing or selected. */
void pl_draw_markers(const PlPaint *paint);
void pl_draw_selection(const PlPaint *paint);

/* pl-layer-stroke.c: the cells that are being drawn, their cost, and those that are marked. */
void pl_draw_stroke(const PlPaint *paint);

/** What the game builds wrong after each maze check, kept between frames. It starts as zeroes. */
typedef struct {
    PlRevision scene, game; /* that it was found from */
    GPtrArray *wrong_rows;  /* for each check a GArray, with a guint of row bits for each column */
} PlLandings;

/* pl-layer-routes.c: where exits lead, the halfway flag, a room's entrance and the maze. */
void pl_draw_routes(const PlPaint *paint, PlLandings *landings);

/* pl-layer-piece.c: where the piece in hand would go, and what it costs or why it cannot. */
void pl_draw_piece(const PlPaint *paint);
