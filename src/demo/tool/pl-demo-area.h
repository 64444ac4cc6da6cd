/* pl-demo-area.h: one area file, encoded, and known to reach the screen whole. */
#pragma once

#include "level/format/pl-stream.h"

typedef struct {
    PlArea *area;
    PlStream *objects, *enemies;
} PlDemoArea;

/** Returns: (transfer full) (nullable): the area, or %NULL if the game would lose any of it */
PlDemoArea *pl_demo_area_load(const char *path, GError **error);
void pl_demo_area_free(PlDemoArea *area);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlDemoArea, pl_demo_area_free)

/** Returns: whether play can begin on @page; the format needs a record there */
gboolean pl_demo_area_check_entry(const PlDemoArea *area, int page, GError **error);
