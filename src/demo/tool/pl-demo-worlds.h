/* pl-demo-worlds.h: compiles worlds.ini and the area files that it names. */
#pragma once

#include "demo/tool/pl-demo-output.h"
#include "level/format/pl-stream.h"

/** One area file, encoded, and known to reach the screen whole. */
typedef struct {
    PlArea *area;
    PlStream *objects, *enemies;
} PlDemoArea;

/** Returns: (transfer full) (nullable): the area, or %NULL if the game would lose any of it */
PlDemoArea *pl_demo_area_load(const char *path, GError **error);
void pl_demo_area_free(PlDemoArea *area);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlDemoArea, pl_demo_area_free)

gboolean pl_demo_compile_worlds(const char *directory, GKeyFile *manifest, PlDemoOutput *output,
                                GError **error);
