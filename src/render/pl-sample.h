/* pl-sample.h: one object or one setting on its own, for swatches and comparisons.
 *
 * A sample is the scene of a small area made for it, so it is as true as the canvas.
 */
#pragma once

#include "render/pl-render.h"

typedef struct {
    PlScene *scene;
    PlRect cells; /* what is worth showing */
} PlSample;

/* Each returns (transfer full) a sample in an area of @style, which decides what a ledge is. */

/** The object is on its own, but for the floor that a hole needs. Its column does not count. */
PlSample *pl_sample_new_object(const PlGame *game, const PlObject *object, PlStyle style,
                               const PlContext *context);

/** The first @n_columns of an area with @header and nothing on it. */
PlSample *pl_sample_new_header(const PlGame *game, const PlHeader *header, const PlContext *context,
                               int n_columns);

/** Every floor pattern in turn, two columns of each. */
PlSample *pl_sample_new_floors(const PlGame *game, const PlContext *context);

void pl_sample_free(PlSample *sample);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlSample, pl_sample_free)

/** Returns: (transfer full): the picture, with its spring or flag */
PlImage *pl_sample_render(const PlSample *sample, PlArt *art);
