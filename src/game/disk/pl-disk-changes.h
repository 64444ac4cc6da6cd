/* pl-disk-changes.h: what a disk game needs in order to run on a cartridge, in order.
 *
 * Those that may fail return whether they found their places and their room.
 */
#pragma once

#include "game/disk/pl-conversion.h"

/** Moves tables from RAM to ROM. Their places become both copies of the streams, and `ram`. */
gboolean pl_disk_win_ram(PlConversion *self);

/** Gives both series longer tables, and puts their streams into the banks of DATA_BANKS. */
gboolean pl_disk_move_areas(PlConversion *self);

/** Gives the bytes that the game writes over a place in RAM. What it does not know, it leaves. */
gboolean pl_disk_turn_stores(PlConversion *self);

/** Stands in for the disk's timer, its files and its count of wins. */
gboolean pl_disk_replace_drive(PlConversion *self);

/** Gives the ending's messages what room the streams have left in its file. */
void pl_disk_widen_ending(PlConversion *self);

/** Has both series call LOAD_STREAMS, once the lift has brought that. */
gboolean pl_disk_call_loader(PlConversion *self);
