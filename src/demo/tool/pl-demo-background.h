/* pl-demo-background.h: compiles the font, the metatiles and the logo from background.png. */
#pragma once

#include "demo/tool/pl-demo-output.h"

gboolean pl_demo_compile_background(const char *directory, GKeyFile *manifest, PlDemoOutput *output,
                                    GError **error);
