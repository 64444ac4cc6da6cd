/* pl-demo-sprites.h: compiles the game's frames from sprites.png, and from those the pictures that
 * the editor shows.
 */
#pragma once

#include "demo/tool/pl-demo-output.h"

gboolean pl_demo_compile_sprites(const char *directory, GKeyFile *manifest, PlDemoOutput *output,
                                 GError **error);
