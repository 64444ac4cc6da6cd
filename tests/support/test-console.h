/* test-console.h: the console, started on a ROM file with no game layer in between. */
#pragma once

#include "nes/pl-movie.h"
#include "nes/pl-nes-inspect.h"

/** Returns: (transfer full): an NTSC console with the cartridge or disk in @image, which must load
 */
PlNes *test_console_new(GBytes *image);

/** Returns: (transfer full) (nullable): a movie in ../shared/emulator/movies; else the test skips
 */
PlMovie *test_shared_movie(const char *name);

/** Runs @count frames with neither picture nor sound. */
void test_console_run(PlNes *nes, guint count);

/** Returns: (transfer full): a snapshot */
GBytes *test_console_snapshot(const PlNes *nes);

/** Asserts that two consoles are in the same state, down to the last counter of every chip. */
void test_console_assert_same(const PlNes *nes, const PlNes *other);

/** Returns: the frequency of the sound of the next second, by how often it rises through its middle
 */
double test_console_measure_pitch(PlNes *nes);
