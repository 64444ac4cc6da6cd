/* pl-movie.h: recorded input in FCEUX's text format, FM2.
 *
 * On a console just switched on, call pl_movie_apply() with the number of frames run so far before
 * each frame. After N frames the console is then where FCEUX is after N records.
 */
#pragma once

#include "nes/pl-nes.h"

/** About ten hours of play. */
#define PL_MOVIE_MAX_SIZE (50 * 1000 * 1000)

#define PL_MOVIE_ERROR (pl_movie_error_quark())
typedef enum {
    PL_MOVIE_ERROR_INVALID,
    PL_MOVIE_ERROR_UNSUPPORTED,
    PL_MOVIE_ERROR_TOO_LARGE,
} PlMovieError;

typedef struct PlMovie PlMovie;

GQuark pl_movie_error_quark(void);

/** Returns: (transfer full) (nullable): the movie, or %NULL with a %PL_MOVIE_ERROR */
PlMovie *pl_movie_new(GBytes *fm2, GError **error);
void pl_movie_free(PlMovie *movie);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlMovie, pl_movie_free)

/** Returns: the number of records, up to the header's `length` if it has one; each is a frame */
gsize pl_movie_get_length(const PlMovie *movie);
/** Returns: the region that it was recorded in, which the console needs in order to follow it */
PlNesRegion pl_movie_get_region(const PlMovie *movie);
/** Returns: the #PlNesButton flags of @pad in @record, both from 0; none past the end */
guint8 pl_movie_get_buttons(const PlMovie *movie, gsize record, guint pad);

/** Sets the pads, and presses Reset or Power, as @record says. Past the end it releases all. */
void pl_movie_apply(const PlMovie *movie, gsize record, PlNes *nes);
