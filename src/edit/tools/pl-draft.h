/* pl-draft.h: a stroke in the making, for the tools that draw shapes.
 *
 * Each step fits the whole stroke to the area as it was at the press, so a result never depends on
 * the way that the pointer took. A draft starts as zeroes.
 */
#pragma once

#include "edit/tools/pl-tool.h"

typedef struct {
    PlGame *game;       /* before the stroke */
    const PlArea *area; /* of that game */
    PlSite site;        /* in the area's own context, whatever is previewed */
    PlStroke stroke;
    PlFit *fit;     /* of the stroke, or NULL */
    PlScene *ghost; /* of the fit, once it has been asked for */
} PlDraft;

void pl_draft_clear(PlDraft *self);

/** Starts from the shown area as it is now. A draft that has done so already keeps its fit. */
void pl_draft_begin(PlDraft *self, PlDocument *document);

/** Takes @fit, which is that of @stroke. */
void pl_draft_set(PlDraft *self, const PlStroke *stroke, PlFit *fit);

/** Shows the fit as a ghost, and leaves the document alone. */
void pl_draft_show(PlDraft *self, PlGesture *gesture);

/** Makes the fit the edit that is under way. */
void pl_draft_apply(const PlDraft *self, PlGesture *gesture, const char *label);

/** Leaves the marks of the fit, if there is one, in the workspace; not those that only follow. */
void pl_draft_finish(const PlDraft *self, PlGesture *gesture);
