/* pl-workspace.h: what the views of one document share, and what is not worth an undo step.
 *
 * Every widget of an editor gets the workspace when it is made and keeps it. Opening another ROM
 * makes a new workspace and new widgets, so none has to follow a change of document.
 *
 * Signals, without arguments unless said:
 *   brush-changed:   what is in hand, be it a brush, a painting tool or a piece
 *   marks-changed
 *   browsed-changed: the brush in the list that is under the pointer
 *   cell-changed:    the cell under the pointer or the keyboard's cursor
 *   subject-changed: something has been pointed at, maybe the same again
 *   problems-changed: soon after an edit, once the window has been painted; when the title's demo
 *                    has been played; and when the old problems are folded or unfolded
 *   reveal (int column): the canvas is asked to bring a column into view
 *   notice (const char *text): something worth a toast happened; the text is no markup
 *   refused (const GError *why, int column, int row): the piece in hand cannot go to a cell
 */
#pragma once

#include "edit/check/pl-checker.h"
#include "edit/document/pl-demo-judge.h"
#include "edit/document/pl-document.h"
#include "edit/things/pl-piece.h"
#include "edit/things/pl-subject.h"
#include "level/paint/pl-material.h"

typedef enum {
    PL_PAINT_NONE,
    PL_PAINT_PENCIL,
    PL_PAINT_RECTANGLE,
    PL_PAINT_FILL,
    PL_N_PAINT_TOOLS,
} PlPaintTool;

typedef struct {
    PlPaintTool tool;
    PlMaterial material;
    gboolean erases; /* and keeps the material for afterwards */
    guint metatile;  /* for PL_MATERIAL_METATILE */
} PlPainting;

#define PL_TYPE_WORKSPACE (pl_workspace_get_type())
G_DECLARE_FINAL_TYPE(PlWorkspace, pl_workspace, PL, WORKSPACE, GObject)

/** Returns: (transfer full): a workspace that holds a reference to @document */
PlWorkspace *pl_workspace_new(PlDocument *document);

PlDocument *pl_workspace_get_document(PlWorkspace *self);

/** Returns: (nullable): what a click places; its position means nothing. %NULL selects instead. */
const PlThing *pl_workspace_get_brush(PlWorkspace *self);

/** Any painting tool or piece is put away, also for %NULL. */
void pl_workspace_set_brush(PlWorkspace *self, const PlThing *brush);

/** Returns: (nullable): what a click paints with */
const PlPainting *pl_workspace_get_painting(PlWorkspace *self);

/** Returns: the same, even after it has been put away */
const PlPainting *pl_workspace_get_last_painting(PlWorkspace *self);

/** Takes the place of the brush. Only a real area in its own context is painted on: this ends a
 * preview, and a preview or a glitch puts the tool away. */
void pl_workspace_set_painting(PlWorkspace *self, const PlPainting *painting);

/** Returns: whether a brush, a painting tool or a piece is in hand */
gboolean pl_workspace_is_holding(PlWorkspace *self);

/** Returns: (nullable): each PlMark of the last stroke, while the shown area is as that left it */
const GArray *pl_workspace_get_marks(PlWorkspace *self);
void pl_workspace_set_marks(PlWorkspace *self, GArray *marks);

/** Returns: (nullable): the brush in the list that is under the pointer */
const PlThing *pl_workspace_get_browsed(PlWorkspace *self);
void pl_workspace_set_browsed(PlWorkspace *self, const PlThing *entry);

/** Returns: (nullable): the piece or stamp that a click places. It takes the brush's place. */
const PlPiece *pl_workspace_get_piece(PlWorkspace *self);
void pl_workspace_set_piece(PlWorkspace *self, const PlPiece *piece);
void pl_workspace_refuse(PlWorkspace *self, const GError *why, int column, int row);

/** Returns: what was last pointed at, whose colours, tiles or parts the Look pane shows */
const PlSubject *pl_workspace_get_subject(PlWorkspace *self);
void pl_workspace_set_subject(PlWorkspace *self, const PlSubject *subject);

/** Returns: whether a cell of the picture is pointed at, which is then stored */
gboolean pl_workspace_get_cell(PlWorkspace *self, int *column, int *row);
void pl_workspace_set_cell(PlWorkspace *self, int column, int row);
void pl_workspace_unset_cell(PlWorkspace *self);

/** Returns: (transfer none): the game's PlProblems; each edit makes a new array */
GArray *pl_workspace_get_problems(PlWorkspace *self);

/** Returns: (transfer none): those of them that have come since the game was opened */
GArray *pl_workspace_get_own_problems(PlWorkspace *self);

/** Returns: (transfer none): the rest, which it had then */
GArray *pl_workspace_get_old_problems(PlWorkspace *self);

/** Whether the old problems are listed and marked too. At first they are folded away. */
gboolean pl_workspace_shows_old_problems(PlWorkspace *self);
void pl_workspace_show_old_problems(PlWorkspace *self, gboolean shown);

/** Returns: (transfer none): all problems or only the user's own, as that says */
GArray *pl_workspace_get_shown_problems(PlWorkspace *self);

/** Returns: (transfer none): what finds the problems; it is quick for any game like this one */
PlChecker *pl_workspace_get_checker(PlWorkspace *self);

/** The title's demo is played, and its problem listed, only from the first call on. */
PlDemoJudge *pl_workspace_get_demo_judge(PlWorkspace *self);

void pl_workspace_reveal(PlWorkspace *self, int column);

/** Selects the thing with this id in the shown area, and reveals it. */
void pl_workspace_reveal_item(PlWorkspace *self, PlId item);

void pl_workspace_notice(PlWorkspace *self, const char *text);
