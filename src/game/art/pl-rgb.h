/* pl-rgb.h: colours as 0xAARRGGBB: their channels, and how alike they are. */
#pragma once

#include <glib.h>
#include <stdlib.h>

#define PL_RGB_CHANNELS 3
#define PL_RGB_BITS 8 /* of a channel */

/** The channels, from the lowest bits up. */
enum {
    PL_RGB_BLUE,
    PL_RGB_GREEN,
    PL_RGB_RED,
    PL_RGB_ALPHA,
};

static inline guint pl_rgb_get_channel(guint32 colour, guint channel)
{
    return colour >> PL_RGB_BITS * channel & G_MAXUINT8;
}

/** Returns: an opaque colour */
static inline guint32 pl_rgb_make(guint8 red, guint8 green, guint8 blue)
{
    return (((guint32)G_MAXUINT8 << PL_RGB_BITS | red) << PL_RGB_BITS | green) << PL_RGB_BITS |
           blue;
}

/** Returns: its brightness from 0 to 255, with the weights of ITU-R BT.601 */
static inline guint pl_rgb_get_luma(guint32 colour)
{
    return (299 * pl_rgb_get_channel(colour, PL_RGB_RED) +
            587 * pl_rgb_get_channel(colour, PL_RGB_GREEN) +
            114 * pl_rgb_get_channel(colour, PL_RGB_BLUE)) /
           1000;
}

static inline guint pl_rgb_get_difference(guint32 a, guint32 b, guint channel)
{
    return abs((int)pl_rgb_get_channel(a, channel) - (int)pl_rgb_get_channel(b, channel));
}

/** Returns: the most that they differ in any channel but alpha */
static inline guint pl_rgb_get_greatest_difference(guint32 a, guint32 b)
{
    guint most = 0;

    for (guint i = 0; i < PL_RGB_CHANNELS; i++)
        most = MAX(most, pl_rgb_get_difference(a, b, i));
    return most;
}

/** Returns: the square of the distance between them; alpha does not count */
static inline guint pl_rgb_get_distance(guint32 a, guint32 b)
{
    guint sum = 0;

    for (guint i = 0; i < PL_RGB_CHANNELS; i++)
        sum += pl_rgb_get_difference(a, b, i) * pl_rgb_get_difference(a, b, i);
    return sum;
}

/** Returns: the index of the first of the @choices that is nearest to @colour */
static inline guint pl_rgb_find_nearest(guint32 colour, const guint32 *choices, guint n_choices)
{
    guint best = 0;

    for (guint i = 1; i < n_choices; i++) {
        if (pl_rgb_get_distance(colour, choices[i]) < pl_rgb_get_distance(colour, choices[best]))
            best = i;
    }
    return best;
}
