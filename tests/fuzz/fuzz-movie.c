/* FM2: a movie is read, or refused with a message. */
#include "fuzz/fuzz-target.h"
#include "nes/pl-movie.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GBytes) text = g_bytes_new(data, size);
    g_autoptr(GError) error = NULL;
    g_autoptr(PlMovie) movie = pl_movie_new(text, &error);

    g_assert_true((movie == NULL) == (error != NULL));
    if (movie != NULL) {
        g_assert_cmpuint(pl_movie_get_length(movie), <, size);
        g_assert_cmpuint(pl_movie_get_buttons(movie, pl_movie_get_length(movie), 0), ==, 0);
    }
    return 0;
}
