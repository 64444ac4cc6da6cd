/* pl-variables.h: where a game keeps its variables.
 *
 * Most hacks leave them where the first game has them. Those that are assembled anew may not.
 */
#pragma once

#include "game/layout/pl-pattern.h"

/** Defines those that @layout lacks. The ones that it has tell whether any have moved. */
void pl_variables_find(PlLayout *layout, const PlProgram *program);
