/* pl-properties.h: the selected things, the shown area and its level as numbers to read and to set.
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
    PL_PROPERTY_METATILE,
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

/** Returns: (transfer full) (nullable): why the one selected thing is drawn so, or is missing */
char *pl_property_get_reason(PlDocument *document);

/* The halfway point. Its flag stands where the player restarts: so many pixels into the page. */
#define PL_FLAG_X 40
#define PL_FLAG_TOP 144
#define PL_FLAG_BOTTOM 176
#define PL_FLAG_SIZE 14

/** Returns: the halfway page of the shown level, or -1 if what is shown cannot have one */
int pl_halfway_get(PlDocument *document);
void pl_halfway_set(PlDocument *document, guint page);

/** Sets it in @game, as part of an edit that is under way. */
void pl_halfway_move(PlDocument *document, PlGame *game, guint page);
