/* pl-disk-banks.h: where a cartridge keeps what were a disk's files. */
#pragma once

#include "game/disk/pl-conversion.h"

/* The banks of PRG. The last two are the game's $8000, and what takes the place of the BIOS. */
enum {
    PL_BANK_USUAL, /* the game's $A000 */
    PL_BANK_FILES, /* its $C000 with each PlFileList, and with the last and then the ending */
    PL_BANK_DATA = PL_BANK_FILES + PL_N_FILE_LISTS + 1,
    PL_BANK_DIRECTORY = 27,
    PL_BANK_DESCRIPTOR,
    PL_BANK_RAM_IMAGE,
    PL_BANK_FIXED,
    PL_BANK_OWN,
    PL_N_BANKS,
};

/** Returns: whether the files are all such as the cartridge has banks for */
gboolean pl_disk_banks_can_hold(const PlConversion *self);

/** Shows the lift's layout its memory where that will be in the cartridge's file. */
void pl_disk_banks_map(PlConversion *self);

/** Fills in the lift's banks, but for the streams. Returns: whether the tiles fit on the board */
gboolean pl_disk_banks_fill(PlConversion *self);
