/* pl-rgb.h: how alike colours are, as 0xAARRGGBB. */
#pragma once

#include <glib.h>

#define PL_RGB_CHANNELS 3

/** Returns: blue for 0, then green and red */
static inline guint pl_rgb_get_channel(guint32 colour, guint channel)
{
    return colour >> 8 * channel & G_MAXUINT8;
}

/** Returns: the square of the distance between them; alpha does not count */
static inline guint pl_rgb_get_distance(guint32 a, guint32 b)
{
    guint sum = 0;

    for (guint i = 0; i < PL_RGB_CHANNELS; i++) {
        int difference = (int)pl_rgb_get_channel(a, i) - (int)pl_rgb_get_channel(b, i);

        sum += difference * difference;
    }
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
