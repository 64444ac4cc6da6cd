/* pl-routine.h: running one of the game's routines by itself.
 *
 * What the routine sees is laid flat, so it makes no difference which board or disk it came on.
 */
#pragma once

#include "game/layout/pl-layout.h"
#include "nes/pl-nes.h"

/** Returns: (transfer full): a console in which @routine can be called. Its RAM is cleared. */
PlNes *pl_routine_new_console(PlRom *rom, const PlLayout *layout, PlSymbol routine);

/**
 * pl_routine_call:
 * @nes: a console that runs @rom, whichever banks it has switched in
 *
 * Returns: whether @routine came to its end
 */
gboolean pl_routine_call(PlNes *nes, PlRom *rom, const PlLayout *layout, PlSymbol routine);

/** The same in a console that pl_routine_new_console() made for the routine @host. */
gboolean pl_routine_call_as_guest(PlNes *nes, PlSymbol host, PlRom *rom, const PlLayout *layout,
                                  PlSymbol routine);
