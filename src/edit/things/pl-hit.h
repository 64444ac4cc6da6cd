/* pl-hit.h: where things are shown, where enemies go, and which of them lie under a point.
 *
 * Things that the game draws are where it draws them. Commands and links have markers, stacked from
 * the top of their column. Changes of floor and foreground are spans in the lanes.
 */
#pragma once

#include "edit/things/pl-pointer.h"
#include "edit/things/pl-thing.h"
#include "game/build/pl-scene.h"

/** Things that a layer toggle has hidden, and that the pointer so passes through. */
typedef enum {
    PL_HIDDEN_ENEMIES = 1 << 0,
    PL_HIDDEN_MARKERS = 1 << 1,
} PlHidden;

typedef enum {
    PL_HANDLE_NONE,
    PL_HANDLE_START, /* left or top */
    PL_HANDLE_END,
} PlHandle;

/** Returns: the lane in which @thing is a span, or 0 */
int pl_thing_get_lane(const PlThing *thing);

/** Returns: whether the game shows nothing where @thing is, so that a marker stands for it */
gboolean pl_thing_is_marker(const PlThing *thing);

gboolean pl_thing_is_hidden(const PlThing *thing, PlHidden hidden);

/** Returns: the cells in which @thing, which need not be one of @area's, is shown there */
PlRect pl_thing_get_cells(const PlThing *thing, const PlArea *area);

/** Moves @thing so that it is shown at a cell, as far as its kind allows. It keeps its kind. */
void pl_thing_show_at(PlThing *thing, int column, int row);

/** Returns: the cells that the enemy covers as it appears; at least one is within the picture */
PlRect pl_enemy_get_cells(const PlEnemy *enemy, PlAreaType type);

/** Turns the cell in which an enemy should appear into the column and row of its record. */
void pl_enemy_get_record_cell(PlEnemyKind kind, int *column, int *row);

typedef enum {
    PL_PATH_NONE,
    PL_PATH_CIRCLE,  /* about the start, through the end */
    PL_PATH_SHUTTLE, /* back and forth between the start and the end */
    PL_PATH_ONE_WAY, /* from the start, through the end and on */
} PlPathShape;

/** The course of an enemy's middle, in the game's pixels from the area's top left corner. */
typedef struct {
    PlPathShape shape;
    int start_x, start_y, end_x, end_y;
} PlPath;

PlPath pl_enemy_get_path(const PlEnemy *enemy, PlAreaType type);

/** A stretch of a lane, from one change to the next. */
typedef struct {
    PlRect cells; /* in the row of its lane */
    PlId change;  /* the object that starts it; PL_NO_ID for the first, which is the header's */
} PlSpan;

/** Returns: the span of @lane that holds @column, which must be one of the scene's */
PlSpan pl_lane_get_span(const PlScene *scene, int lane, int column);

/** Returns: (transfer full): what the game draws in @span, in words */
char *pl_span_get_label(const PlSpan *span, const PlScene *scene);

/** Returns: (transfer full): the PlId of each thing at a cell, from the one on top down */
GArray *pl_hit_cell(const PlScene *scene, int column, int row, PlHidden hidden);

/** Returns: the thing on top at a cell, or PL_NO_ID */
PlId pl_hit_top(const PlScene *scene, int column, int row, PlHidden hidden);

/** Returns: (transfer full): the PlId of each thing that @cells touch */
GArray *pl_hit_rect(const PlScene *scene, const PlRect *cells, PlHidden hidden);

/** Returns: whether @thing has this handle; its middle, in the game's pixels, is then stored */
gboolean pl_handle_get_position(const PlThing *thing, const PlArea *area, PlHandle handle,
                                double *x, double *y);

PlHandle pl_hit_handle(const PlThing *thing, const PlArea *area, const PlPointer *pointer);

/** Returns: the rectangle with these two cells at opposite corners */
PlRect pl_rect_between(int column_a, int row_a, int column_b, int row_b);
