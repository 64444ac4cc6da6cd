/* pl-easel.h: the tools that draw on a motif, worked by a pointer or by keys.
 *
 * Each stroke or command is one undo step of the document, which shows it while it is drawn. Places
 * are pixels of the sketch, and may lie outside it. Pixels that have been moved or pasted float:
 * what they cover comes back if they move on, until anything else is done.
 *
 * Signal "changed": the motif, tool, colour, cursor, selection or remark; the pixels follow the
 * document's signals.
 */
#pragma once

#include "edit/look/pl-motif.h"

typedef enum {
    PL_EASEL_PENCIL,
    PL_EASEL_LINE,
    PL_EASEL_FILL,
    PL_EASEL_SELECT,
    PL_EASEL_PICK, /* takes a colour, and gives way to the last tool that draws */
    PL_N_EASEL_TOOLS,
} PlEaselTool;

typedef struct {
    PlMotif motif;
    PlEaselTool tool;
    guint8 colour;
    int x, y;        /* the cursor, which is always in the sketch */
    PlBox selection; /* of no width if there is none */
    char *remark;    /* nullable: why the last stroke or command did not do all that was asked */
} PlEaselState;

#define PL_TYPE_EASEL (pl_easel_get_type())
G_DECLARE_FINAL_TYPE(PlEasel, pl_easel, PL, EASEL, GObject)

/** Returns: (transfer full): an easel with pl_motif_get_first() and a pencil */
PlEasel *pl_easel_new(PlDocument *document);

const PlEaselState *pl_easel_get_state(PlEasel *self);
PlMotifBook *pl_easel_get_book(PlEasel *self);

/** Returns: the motif as the game has it now, in the shown area's colours, until the next edit */
const PlSketch *pl_easel_get_sketch(PlEasel *self);

/** Returns: (transfer full): which tile is at the cursor, and who uses it or why it is locked */
char *pl_easel_describe_cursor(PlEasel *self);

/* Each ends a stroke that is under way. */
void pl_easel_set_motif(PlEasel *self, const PlMotif *motif);
void pl_easel_step_frame(PlEasel *self, int step); /* past the last, to the next figure */
void pl_easel_set_tool(PlEasel *self, PlEaselTool tool);
void pl_easel_set_colour(PlEasel *self, guint8 colour);

/* Strokes */

/** Moves the cursor, and goes on with a stroke that is under way. */
void pl_easel_point(PlEasel *self, int x, int y);

/** Begins a stroke, if the place is in the sketch and no other edit is under way. */
void pl_easel_press(PlEasel *self, int x, int y);
void pl_easel_release(PlEasel *self);
gboolean pl_easel_is_pressed(PlEasel *self);

/** Takes back the stroke, or else drops the selection. Returns: whether there was either */
gboolean pl_easel_cancel(PlEasel *self);

/** Takes the colour at the cursor. */
void pl_easel_pick(PlEasel *self);

typedef enum {
    PL_EASEL_STEP_ANY, /* moves the selection if there is one, and else the cursor */
    PL_EASEL_STEP_CURSOR,
    PL_EASEL_STEP_STROKE, /* begins or continues one, which lasts until it is released */
} PlEaselStep;

/** What an arrow key does. */
void pl_easel_step(PlEasel *self, int right, int down, PlEaselStep step);

/* Commands. Without a selection they act on the whole. None acts in the middle of a stroke. */

void pl_easel_select_all(PlEasel *self);
void pl_easel_delete(PlEasel *self);
void pl_easel_flip(PlEasel *self, gboolean vertically);

/** Returns: (transfer full): the same pixels as a picture */
PlImage *pl_easel_copy(PlEasel *self, PlClip *clip);

/** Lays @clip at the selection, or else as near as it fits to where it was, and selects it. */
void pl_easel_paste(PlEasel *self, const PlClip *clip);

/** The same for a picture, whose pixels get the nearest colours. %NULL only brings a remark. */
void pl_easel_paste_picture(PlEasel *self, PlImage *picture);
