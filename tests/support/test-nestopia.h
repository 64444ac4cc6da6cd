/* test-nestopia.h: a second opinion, from the libretro core in the package libretro-nestopia.
 *
 * The core is one global console, so only one TestNestopia may exist at a time. It drops Left and
 * Right when they are held together. `NESTOPIA_CORE` names a core that is somewhere unusual.
 */
#pragma once

#include "nes/pl-nes-picture.h"

#define TEST_NESTOPIA_WIDTH 256
#define TEST_NESTOPIA_HEIGHT 240
/** The frames by which the core is ahead of our console after power-on. */
#define TEST_NESTOPIA_HEAD_START 1

typedef struct TestNestopia TestNestopia;

/**
 * test_nestopia_new:
 * @image: an iNES file, which must load
 *
 * Returns: (transfer full) (nullable): %NULL if the core is not installed; the caller should skip
 */
TestNestopia *test_nestopia_new(GBytes *image);
void test_nestopia_free(TestNestopia *nestopia);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TestNestopia, test_nestopia_free)

/** Runs a frame, with picture and sound, holding the #PlNesButton flags in @buttons on pad 1. */
void test_nestopia_run_frame(TestNestopia *nestopia, guint8 buttons);

/** Returns: the 2 KiB of RAM, which may be written */
guint8 *test_nestopia_get_ram(TestNestopia *nestopia);

/** Returns: a pixel of the last frame as 0xRRGGBB, in the core's own palette */
guint32 test_nestopia_get_pixel(const TestNestopia *nestopia, guint x, guint y);

/** The palettes differ, so each of our colours must always stand for the same one of the core's. */
void test_nestopia_assert_picture(TestNestopia *nestopia, const PlNesPicture *picture);

/** Returns: the last frame's sound, in mono at 48 kHz */
const gint16 *test_nestopia_get_sound(const TestNestopia *nestopia, gsize *n_samples);
