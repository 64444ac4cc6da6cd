/* pl-properties.h: the selected things and the shown area as numbers to read and to set.
 *
 * Each setter is one undo step, and does nothing where the area cannot be edited.
 */
#pragma once

#include "edit/document/pl-document.h"
#include "edit/things/pl-thing.h"

typedef enum {
    PL_PROPERTY_COLUMN,
    PL_PROPERTY_ROW,
    PL_PROPERTY_LENGTH,
    PL_PROPERTY_HARD_ONLY,
    PL_PROPERTY_FLOOR,
    PL_PROPERTY_BACKGROUND,
    PL_PROPERTY_FOREGROUND,
    PL_PROPERTY_LINK_POINTER,
    PL_PROPERTY_LINK_WORLD, /* from 1, as people count worlds */
    PL_PROPERTY_LINK_PAGE,
    PL_N_PROPERTIES,
} PlProperty;

typedef struct {
    int value;
    int min, max; /* equal where the kind leaves no choice */
} PlPropertyValue;

/**
 * pl_property_get:
 *
 * Several things have in common the properties that all of them have, but no position. Their value
 * is that of the first.
 *
 * Returns: whether the selection has @property, which is then stored
 */
gboolean pl_property_get(PlDocument *document, PlProperty property, PlPropertyValue *value);

/** Sets @property of each selected thing, as far as its kind allows. A run of these is one step. */
void pl_property_set(PlDocument *document, PlProperty property, int value);

void pl_property_set_header(PlDocument *document, PlField field, guint value);

/** Returns: (transfer full) (nullable): why the one selected thing looks as it does, or is missing
 */
char *pl_property_get_reason(PlDocument *document);
