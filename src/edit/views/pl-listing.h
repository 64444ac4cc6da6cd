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

/** The header, one record, or the end marker. */
typedef struct {
    guint offset, size;
    PlId item;     /* PL_NO_ID unless it is an object or an enemy */
    gboolean lost; /* the game would never build it */
    char *hex;     /* "47 A1" */
    char *meaning;
} PlListingLine;

/** Returns: (transfer full): a PlListingLine for each piece of the stream that holds @sort */
GArray *pl_listing_new(PlDocument *document, PlSort sort);

/**
 * pl_listing_replace:
 * @text: one or more whole records in hex, with or without spaces, commas, `$` and `0x`
 *
 * Puts exactly these bytes in the place of a line, or before it if it is the end marker, as one
 * undo step, and selects what they mean.
 *
 * Returns: %FALSE, with nothing changed, and what is wrong with @text
 */
gboolean pl_listing_replace(PlDocument *document, PlSort sort, guint line, const char *text,
                            GError **error);
