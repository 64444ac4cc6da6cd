/* pl-demo-atlas.h: all the demo's areas by pointer, and the streams and tables made from them. */
#pragma once

#include "demo/tool/pl-demo-area.h"
#include "demo/tool/pl-demo-output.h"

typedef struct PlDemoAtlas PlDemoAtlas;

/** Returns: (transfer full) (nullable): the areas that @manifest lists, their links checked */
PlDemoAtlas *pl_demo_atlas_load(const char *directory, GKeyFile *manifest, GError **error);
void pl_demo_atlas_free(PlDemoAtlas *atlas);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlDemoAtlas, pl_demo_atlas_free)

/** Returns: whether there is an area at @pointer in which play can begin on @page */
gboolean pl_demo_atlas_check_entry(const PlDemoAtlas *atlas, guint pointer, int page,
                                   GError **error);

/** Writes the streams, the tables of their addresses, and the loop tables. */
void pl_demo_atlas_write(const PlDemoAtlas *atlas, PlDemoOutput *output);
