/* pl-typing.h: typing on the picture of a screen of text.
 *
 * The caret stands before a cell. On a row without a line, typing starts one. Each edit is refused
 * whole, with a reason that names no key, or joins the last undo step if that was of the same text.
 */
#pragma once

#include "edit/document/pl-document.h"
#include "game/screens/pl-wording.h"
#include "render/pl-image.h"

typedef struct {
    PlTextScreen screen;
    PlTextId text; /* PL_N_TEXTS if the screen has none that can be edited */
    int column, row;
    gboolean centres; /* the line stays centred as it changes */
} PlCaret;

/** Returns: (transfer full): @screen in the game's font and colours, 256 by 240 pixels */
PlImage *pl_typing_render(const PlLayout *layout, PlTextScreen screen);

/* The caret */

/** Returns: a caret at the end of the first line that is @screen's own */
PlCaret pl_caret_for_screen(const PlWording *wording, PlTextScreen screen);

/** Puts @caret as near to a cell as it can be. */
void pl_caret_place(PlCaret *caret, const PlWording *wording, int column, int row);

/** Brings @caret back to a line that something else has changed. */
void pl_caret_follow(PlCaret *caret, const PlWording *wording);

typedef enum {
    PL_CARET_LEFT,
    PL_CARET_RIGHT,
    PL_CARET_UP,
    PL_CARET_DOWN,
    PL_CARET_HOME,
    PL_CARET_END,
} PlCaretStep;

void pl_caret_step(PlCaret *caret, const PlWording *wording, PlCaretStep step);

/** Returns: whether @caret is in a line, whose columns are then in @extent */
gboolean pl_caret_find_line(const PlCaret *caret, const PlWording *wording, PlExtent *extent);

/* Edits at the caret */

/** @text is spelt as within a line: it may hold fields, and tiles by number. */
gboolean pl_typing_insert(PlDocument *document, PlCaret *caret, const char *text, GError **error);
gboolean pl_typing_delete(PlDocument *document, PlCaret *caret, gboolean forwards, GError **error);
gboolean pl_typing_break_line(PlDocument *document, PlCaret *caret, GError **error);
gboolean pl_typing_move_line(PlDocument *document, PlCaret *caret, int columns, int rows,
                             GError **error);
gboolean pl_typing_centre_line(PlDocument *document, PlCaret *caret, GError **error);

/* Edits of a whole value */

gboolean pl_typing_set_text(PlDocument *document, PlTextId id, const char *value, GError **error);

/** The title follows a name, and @notes are as for pl_names_assign(). */
gboolean pl_typing_set_word(PlDocument *document, PlWordId id, const char *value, GString *notes,
                            GError **error);
