/* pl-rendition.h: a version of a score as a tune: folded, spelt, and given its hurried lengths. */
#pragma once

#include "edit/arrange/pl-version.h"
#include "game/music/pl-music.h"

typedef struct {
    PlVersion *version;
    PlFolding *folding;
    PlTune *tune; /* %NULL if it is far too large, or past the driver's reach */
    guint bytes;  /* roughly, as if it shared none */
    guint n_added_rows;
    double hurried_drift; /* the most frames by which a note is out of step, once time runs low */
} PlRendition;

typedef struct {
    const PlMusic *music;
    guint most_rows;  /* that it may add */
    guint most_bytes; /* no tune is made that would clearly take more */
} PlRenditionLimits;

/** Takes @version. */
PlRendition *pl_rendition_new(PlVersion *version, const PlRenditionLimits *limits);
void pl_rendition_free(PlRendition *rendition);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlRendition, pl_rendition_free)

/** Returns: whether it is heard to fall apart once time runs low, more than the game's own do */
gboolean pl_rendition_drifts(const PlRendition *rendition);
