/* pl-fds-bios.h: a stand-in for the disk system's BIOS and drive, from their public documentation.
 *
 * The disk is a list of files that load at once. The ROM holds nothing but jam opcodes and three
 * vectors. When the CPU meets one at the address of a known routine, that routine's work is done
 * in C.
 */
#pragma once

#include "nes/pl-console.h"

#define PL_FDS_BIOS_ADDRESS 0xE000
#define PL_FDS_BIOS_SIZE 0x2000

/** Gives @board the BIOS as its PRG, and a disk. Returns: %FALSE if no disk has such files */
bool pl_fds_bios_install(PlBoard *board, const PlNesCartridge *cartridge);

/** These load files in the disk's order. Returns: how many */
guint pl_fds_bios_load_file(PlNes *nes, guint8 id);
guint pl_fds_bios_load_boot_files(PlNes *nes);

/** Does the work of the routine at PC. Returns: whether there is one */
bool pl_fds_bios_stand_in(PlNes *nes);
