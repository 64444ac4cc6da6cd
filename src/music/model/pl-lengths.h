/* pl-lengths.h: the few lengths that one pattern may use, and making up a time from them. */
#pragma once

#include "music/model/pl-tune.h"

#define PL_MAX_LENGTHS 8

typedef struct {
    PlLength items[PL_MAX_LENGTHS];
    guint count;
} PlLengths;

/** Returns: the index of @length, or -1 */
int pl_lengths_find(const PlLengths *lengths, PlLength length);

/** Returns: the index of the first that lasts @frames at the usual speed, or -1 */
int pl_lengths_find_frames(const PlLengths *lengths, guint frames);

/** Returns: whether @lengths has @length now; not if it was full */
gboolean pl_lengths_add(PlLengths *lengths, PlLength length);

/** Adds all of @more. Returns: whether there was room for them */
gboolean pl_lengths_add_all(PlLengths *lengths, const PlLengths *more);

gboolean pl_lengths_contain(const PlLengths *lengths, const PlLengths *part);

/** @lengths: at least one */
PlLength pl_lengths_get_longest(const PlLengths *lengths);

/** Returns: the share of its usual time that the longest takes in a hurry; 1 if there is none */
double pl_lengths_get_pace(const PlLengths *lengths);

/** Returns: the longest time of which both are multiples */
guint pl_frames_find_unit(guint a, guint b);

/** Adds those that @pattern states. Returns: whether there was room for all */
gboolean pl_lengths_add_pattern(PlLengths *lengths, const PlPattern *pattern);

/**
 * pl_steps_add_rests:
 * @first_below: unless 0, the first rest is shorter than this, where @lengths allow that
 *
 * Appends the fewest rests of @lengths that last just @frames at the usual speed.
 *
 * Returns: whether any do; if not, @steps is as it was
 */
gboolean pl_steps_add_rests(GArray *steps, guint frames, const PlLengths *lengths,
                            guint first_below);
