/* pl-disk-code.h: a disk game's instructions, and which of them a cartridge cannot run. */
#pragma once

#include "game/disk/pl-conversion.h"

/** Fills in `instructions` by following the program with each list's file loaded. */
void pl_disk_code_list(PlConversion *self);

/** Returns: whether any instruction writes to @bytes of the first list */
gboolean pl_disk_code_writes_to(const PlConversion *self, PlExtent bytes);

/** Returns: whether any instruction stands among them */
gboolean pl_disk_code_runs_in(const PlConversion *self, PlExtent bytes);

/** Returns: %FALSE if one is left that calls the BIOS, or writes to what will be ROM */
gboolean pl_disk_code_check(const PlConversion *self, GError **error);
