/* test-scroll.h: scrolling the console through an area, to see whether the game survives it.
 *
 * The player hovers above the screen, so no wall or enemy stops him. A scroll lock does. At the
 * first flagpole or axe he is let down on it, and the game leads him on. Nothing here asks the
 * editor's builder or checker what to expect.
 */
#pragma once

#include "support/test-run.h"

typedef enum {
    TEST_SURVIVES,
    TEST_CRASHES,   /* the processor stops */
    TEST_HANGS,     /* the game reads no pad any more, or the screen sticks without a lock */
    TEST_IS_GARBLED /* it leaves the area, or forgets which one it is in */
} TestVerdict;

typedef struct {
    TestVerdict verdict;
    int column; /* the furthest that the screen's left edge came to */
} TestScroll;

/** Scrolls @run, which is in an area, for as long as @n_columns take. */
TestScroll test_scroll_run(PlRun *run, guint n_columns);

/** Does that from power-on, in @place of @game, which must be playable. */
TestScroll test_scroll(const PlGame *game, const PlPlace *place, PlStartOptions options,
                       guint n_columns);
