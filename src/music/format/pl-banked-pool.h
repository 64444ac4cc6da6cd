/* pl-banked-pool.h: the pools of an expanded ROM. The game's tunes have a bank, and each extra tune
 * has half of one, its *slot*. See docs/music-format.md. */
#pragma once

#include "music/format/pl-driver.h"

#define PL_MUSIC_BANK_SIZE 0x2000
#define PL_TUNE_SLOT_SIZE 0x1000

/** Gives @driver a pool in the bank that it sees at @window. Only the index, the headers and the
 * rows move, byte for byte, so any hack's tunes play as before. The patterns then lie outside. */
void pl_driver_move_pool(PlDriver *driver, guint window);

/** Returns: whether a pattern of @driver may lie where that bank would hide it */
gboolean pl_driver_has_patterns_in(const PlDriver *driver, guint window);

/** Turns a game's @driver into that of extra tune @id, whose slot it sees at @address.
 * @slot: (nullable): the bytes of that, unless it is blank */
void pl_driver_turn_to_extra(PlDriver *driver, PlTuneId id, guint address, const guint8 *slot);

/** Returns: whether it is that of an extra tune that has not been made, and so is silent */
gboolean pl_driver_is_blank(const PlDriver *driver);
