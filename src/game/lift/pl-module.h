/* pl-module.h: 6502 code of ours, made to fit one ROM. engine/module.inc says how one is written.
 */
#pragma once

#include "game/layout/pl-layout.h"

typedef struct {
    guint code, variables;
} PlModulePlace;

/** Returns: the bytes that engine/@name.s takes of each */
PlModulePlace pl_module_measure(const char *name);

/** Returns: whether @layout has each symbol that the module imports */
gboolean pl_module_can_link(const char *name, const PlLayout *layout);

/** Writes its @code as it must be to run at @place, and gives @layout the symbols that it exports.
 */
void pl_module_link(const char *name, PlLayout *layout, PlModulePlace place, guint8 *code);
