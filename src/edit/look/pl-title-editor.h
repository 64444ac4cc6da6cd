/* pl-title-editor.h: drawing and typing on the title screen of a document.
 *
 * A stroke is one undo step. It shows as it goes, and leaves out whatever would not fit.
 * Positions are in pixels of the screen.
 */
#pragma once

#include "edit/document/pl-document.h"
#include "game/art/pl-title-draft.h"
#include "render/pl-title-picture.h"

typedef enum {
    PL_TITLE_TOOL_PENCIL,
    PL_TITLE_TOOL_RECTANGLE,
    PL_TITLE_TOOL_FILL,
    PL_TITLE_TOOL_PIXELS, /* it takes spare tiles as it needs them */
    PL_TITLE_TOOL_TYPE,
    PL_TITLE_TOOL_PICK,
} PlTitleTool;

/** What the first three tools put down. */
typedef enum {
    PL_TITLE_PAINT_TILE, /* in its palette */
    PL_TITLE_PAINT_PALETTE,
    PL_TITLE_PAINT_LEVEL, /* they erase */
} PlTitlePaint;

typedef struct {
    PlDocument *document; /* owned */

    /* What is in hand. Anybody may change these. */
    PlTitleTool tool;
    PlTitlePaint paint;
    guint8 tile;
    guint palette, colour;

    int x, y;      /* of the cursor, which is the caret too */
    char *refusal; /* owned; nullable: why the last thing asked for was not done, or not all */

    /* Private */
    int line_start;
    struct PlTitleStroke *stroke;
    PlTitlePicture *picture;
    PlRevision revision;
} PlTitleEditor;

PlTitleEditor *pl_title_editor_new(PlDocument *document);
void pl_title_editor_free(PlTitleEditor *editor);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlTitleEditor, pl_title_editor_free)

/** Returns: (transfer none): the screen as it is now; it lasts until the next call */
const PlTitlePicture *pl_title_editor_get_picture(PlTitleEditor *editor);

/** Returns: the cell under the cursor */
guint pl_title_editor_get_cell(const PlTitleEditor *editor);

/** Returns: the pixels that the tool in hand would change at the cursor */
PlBox pl_title_editor_get_target(const PlTitleEditor *editor);

/** Returns: (transfer full): the refusal, or else what is under the cursor */
char *pl_title_editor_describe(PlTitleEditor *editor);

/** Moves the cursor, and with it any stroke. */
void pl_title_editor_point(PlTitleEditor *editor, int x, int y);

/** The same by some pixels, tiles or palettes, whichever the tool works in. */
void pl_title_editor_step(PlTitleEditor *editor, int right, int down);

/** Uses the tool at the cursor, which may begin a stroke. */
void pl_title_editor_press(PlTitleEditor *editor);
void pl_title_editor_release(PlTitleEditor *editor);

/** Returns: whether there was a stroke to take back */
gboolean pl_title_editor_cancel(PlTitleEditor *editor);

/** Takes the tile, palette and colour under the cursor in hand. */
void pl_title_editor_pick(PlTitleEditor *editor);

/** Leaves the cell under the cursor to the level. */
void pl_title_editor_erase(PlTitleEditor *editor);

/** Types UTF-8 @text at the caret. It may have tiles' numbers in braces, and line ends. */
void pl_title_editor_type(PlTitleEditor *editor, const char *text);
