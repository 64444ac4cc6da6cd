/* pl-listing.h: the bytes that would be saved for the shown area, beside their meaning. */
#pragma once

#include "edit/document/pl-document.h"
#include "edit/things/pl-thing.h"

#define PL_LISTING_ERROR (pl_listing_error_quark())
GQuark pl_listing_error_quark(void);

typedef enum {
    PL_LISTING_ERROR_SYNTAX,
    PL_LISTING_ERROR_READ_ONLY,
} PlListingError;

typedef enum {
    PL_LINE_HEADER,
    PL_LINE_RECORD,
    PL_LINE_END,
    PL_LINE_ANNEXED, /* a tile, or an exit's own link, in the annex of a wide stream */
    PL_LINE_DERIVED, /* any other stretch of that annex; it cannot be typed over */
} PlLineKind;

typedef struct {
    PlLineKind kind;
    guint offset, size;
    PlId item;  /* PL_NO_ID unless it is an object or an enemy */
    int column; /* of a record */
} PlListingLine;

/** Returns: (transfer full): a PlListingLine for each piece of the stream that holds @sort */
GArray *pl_listing_new(PlDocument *document, PlSort sort);

/* A stream may have thousands of lines, so their words are made only for those that are shown. A
 * line is good until the scene changes. */

/** Returns: (transfer full): "47 A1"; only the start of a long line */
char *pl_listing_get_hex(PlDocument *document, PlSort sort, const PlListingLine *line);

/** Returns: (transfer full): what @line means */
char *pl_listing_explain(PlDocument *document, const PlListingLine *line);

/** Returns: whether the game would never build it */
gboolean pl_listing_is_lost(PlDocument *document, const PlListingLine *line);

/**
 * pl_listing_replace:
 * @text: one or more whole records in hex, with or without spaces, commas, `$` and `0x`; in an
 *   annex, as many bytes as the line has
 *
 * Puts exactly these bytes in the place of a line, or before it if it is the end marker, as one
 * undo step, and selects what they mean.
 *
 * Returns: %FALSE, with nothing changed, and what is wrong with @text
 */
gboolean pl_listing_replace(PlDocument *document, PlSort sort, guint line, const char *text,
                            GError **error);
