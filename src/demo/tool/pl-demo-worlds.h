/* pl-demo-worlds.h: compiles worlds.ini and the area files that it names. */
#pragma once

#include "demo/tool/pl-demo-output.h"

gboolean pl_demo_compile_worlds(const char *directory, GKeyFile *manifest, PlDemoOutput *output,
                                GError **error);
