/* pl-demo-compile.h: from the demo's art and levels to what its 6502 program includes.
 *
 * data/demo/README.md describes both. The messages are for whoever builds the project, as a
 * compiler's are, and are not translated.
 */
#pragma once

#include "demo/tool/pl-demo-output.h"

/** Returns: (transfer full) (nullable): all that @directory compiles to */
PlDemoOutput *pl_demo_compile(const char *directory, GError **error);
