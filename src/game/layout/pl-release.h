/* pl-release.h: the ROMs that are known by name. A checksum gives a name, and finds nothing. */
#pragma once

#include "game/layout/pl-layout.h"

/** Returns: (transfer full): the demo cartridge, which is built into the program */
PlRom *pl_demo_rom_new(void);

/** Names the release, and says what follows from that. */
void pl_layout_identify(PlLayout *layout, PlRom *rom);

/** For a layout whose builder Expand has changed: if that was a release's, it still counts as one.
 */
void pl_layout_vouch_for_builder(PlLayout *layout);
