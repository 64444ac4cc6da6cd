/* pl-demo-colours.h: compiles the palette packets, and the tables of colours and scenery. */
#pragma once

#include "demo/tool/pl-demo-output.h"

gboolean pl_demo_compile_colours(GKeyFile *manifest, PlDemoOutput *output, GError **error);
