/* test-board.h: a made-up cartridge for any mapper, whose every part tells where it is.
 *
 * Each 8 KiB of its 128 KiB of PRG begins with its number, and has the same code. In its 512 KiB of
 * CHR, a row of a tile has the number of its KiB in the low plane. The high plane has the tile's
 * number times eight, plus the row's.
 */
#pragma once

#include "support/test-console.h"

#define TEST_BOARD_PROGRAM 0xE100
/** Of both interrupts. */
#define TEST_BOARD_HANDLER 0xE200
#define TEST_BOARD_IDLE "4c 00 e1"
#define TEST_NTSC_CLOCK 1789773.0

/** The code is in hex. Returns: (transfer full): an iNES file with vertical mirroring */
GBytes *test_board_image(guint mapper, const char *program, const char *handler);

/** Returns: (transfer full): a console with that cartridge */
PlNes *test_board_new(guint mapper, PlNesRegion region, const char *program, const char *handler);

/** Returns: (transfer full): an NTSC one that has started, and does nothing */
PlNes *test_board_new_idle(guint mapper);

/** Makes @writes such as "5100=3 5114=81,82": in hex, and with a list going to the next ports. */
void test_board_write(PlNes *nes, const char *writes);

/** Returns: (transfer full): code that makes such @writes, in hex */
char *test_board_assemble(const char *writes);

/** Reads as a load instruction would, side effects included. */
guint8 test_board_read(PlNes *nes, guint16 address);

/** @expected has the four banks of 8 KiB from $8000, such as "0 1 - 15", where "-" is RAM. */
void test_board_assert_prg(const PlNes *nes, const char *expected);

/** @expected has the eight banks of 1 KiB that @layer is drawn from. */
void test_board_assert_chr(const PlNes *nes, PlNesLayer layer, const char *expected);

/** @expected has a letter for each nametable, the same for those that are the same: "abab". */
void test_board_assert_mirroring(PlNes *nes, const char *expected);

/** Returns: how far the sound of the next frames swings, as its standard deviation */
double test_board_measure_loudness(PlNes *nes);
