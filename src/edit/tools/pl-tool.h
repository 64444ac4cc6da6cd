/* pl-tool.h: what a press of the pointer can become. A tool is a few functions and its own state.
 *
 * To add one, define a PlTool in this room, declare it here and list it in pl-toolbox.c.
 */
#pragma once

#include "edit/document/pl-workspace.h"
#include "edit/pieces/pl-placement.h"
#include "edit/things/pl-hit.h"
#include "level/paint/pl-stroke.h"

typedef enum {
    PL_CURSOR_NONE,
    PL_CURSOR_ARROW,
    PL_CURSOR_PLACE,
    PL_CURSOR_MOVE,
    PL_CURSOR_COPY,
    PL_CURSOR_GRAB,
    PL_CURSOR_RESIZE_X,
    PL_CURSOR_RESIZE_Y,
    PL_N_CURSORS,
} PlCursorShape;

/** What the tool in use wants shown. */
typedef struct {
    PlCursorShape cursor;
    PlId hovered;                 /* what a press would take hold of */
    PlRect band;                  /* of no width unless one is being drawn */
    const PlPlacement *placement; /* of the piece in hand, or NULL */
    const PlScene *ghost;         /* the scene as a press would leave it, or NULL */
    PlId ghost_item;
    const PlStroke *stroke; /* the cells that are being drawn, or NULL */
    const PlFit *fit;       /* what comes of them */
    gboolean is_cut;        /* they end with a page, where a fill would have gone on */
} PlFeedback;

/** What every tool is told, and where it answers. */
typedef struct {
    PlWorkspace *workspace;
    PlDocument *document;
    PlHidden hidden;
    const PlThing *carried; /* what is being dragged in from elsewhere, or NULL */
    gboolean is_double;     /* the press to be claimed is the second of a double click */
    PlPointer start;        /* of the press */
    gboolean moved;         /* the pointer has left that cell since */
    PlFeedback feedback;

    /* What the press has placed, until the pointer leaves its cell. An edit ends a tool's state. */
    struct {
        gconstpointer piece; /* only to compare; or NULL */
        PlRevision revision; /* of the game with it */
    } placed;
} PlGesture;

typedef void (*PlToolFunc)(gpointer state, PlGesture *gesture, const PlPointer *pointer);

/** Only `claim` is needed. A tool without `drag` is done at the press. */
typedef struct {
    /** Returns: the pointer's shape if a press there is this tool's, or else PL_CURSOR_NONE */
    PlCursorShape (*claim)(const PlGesture *gesture, const PlPointer *pointer);
    PlToolFunc hover, press, drag;
    /** An edit that is under way is committed afterwards. */
    void (*release)(gpointer state, PlGesture *gesture);

    /* The state is zeroed when the tool is chosen, and lasts until its drag ends or another is. */
    gsize state_size;
    GDestroyNotify clear_state;

    /* Its hover shows the next press, which would hide what the last one has done. So it is not
     * called until the pointer has left the cell of that. */
    gboolean previews;
} PlTool;

extern const PlTool pl_place_tool, pl_drop_tool, pl_lane_tool;
extern const PlTool pl_paint_tool;
extern const PlTool pl_link_tool, pl_maze_tool, pl_halfway_tool, pl_floor_tool;
extern const PlTool pl_resize_tool, pl_move_tool, pl_band_tool;
extern const PlTool pl_piece_tool;

/** Returns: the thing on top under @pointer, or PL_NO_ID */
static inline PlId pl_gesture_hit(const PlGesture *gesture, const PlPointer *pointer)
{
    return pl_hit_top(pl_document_get_scene(gesture->document), pointer->column, pointer->row,
                      gesture->hidden);
}

/** Returns: the game as it was at the press, to change anew; the first call begins an edit */
static inline PlGame *pl_gesture_edit(PlGesture *gesture, const char *label)
{
    return pl_document_is_editing(gesture->document)
               ? pl_document_restart_edit(gesture->document)
               : pl_document_begin_edit(gesture->document, label);
}

/** Returns: the shown area of pl_gesture_edit() */
static inline PlArea *pl_gesture_edit_area(PlGesture *gesture, const char *label)
{
    return pl_game_edit_area(pl_gesture_edit(gesture, label),
                             pl_document_get_place(gesture->document)->area);
}
