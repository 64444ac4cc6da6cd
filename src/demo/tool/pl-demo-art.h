/* pl-demo-art.h: compiles art.ini and its two sheets: the background, colours and sprites. */
#pragma once

#include "demo/tool/pl-demo-output.h"

gboolean pl_demo_compile_art(const char *directory, GKeyFile *manifest, PlDemoOutput *output,
                             GError **error);
