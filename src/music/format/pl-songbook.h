/* pl-songbook.h: all the tunes of one driver, and packing them into its pool. */
#pragma once

#include "music/format/pl-driver.h"

typedef struct {
    guint size; /* of the pool, less what other code uses of it */
    guint used; /* which may be more */
} PlMusicSpace;

typedef struct {
    PlDriver *driver;
    PlKit kits[PL_N_TUNES];
    PlTune *tunes[PL_N_TUNES]; /* %NULL for those that the driver does not play */
    GArray *stored;            /* a PlStoredPattern for each of their patterns */
} PlSongbook;

/** Takes @driver. Returns: (transfer full) (nullable): its tunes, unless an order has no end */
PlSongbook *pl_songbook_new(PlDriver *driver);
void pl_songbook_free(PlSongbook *book);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlSongbook, pl_songbook_free)

typedef enum {
    PL_PACKING_BEST,    /* whichever of the next two takes less */
    PL_PACKING_STAYING, /* patterns that the ROM has keep their bytes and what they share */
    /* Patterns are encoded and placed anew. One stays only if it is spoilt, or if it is within
     * reach only because a voice runs on through another's bytes. */
    PL_PACKING_AFRESH,
} PlMusicPacking;

/**
 * pl_songbook_pack:
 * @tunes: one for each of those of @book, renumbered
 * @is_foreign: (nullable): for each byte of the pool, whether other code uses it
 * @space: (out): also set for %PL_MUSIC_ERROR_NO_ROOM
 *
 * The result is decoded again, and must play like @tunes.
 *
 * Returns: (transfer full) (nullable): the driver of @book with @tunes; free it with g_free()
 */
PlDriver *pl_songbook_pack(const PlSongbook *book, const PlTune *const tunes[PL_N_TUNES],
                           const guint8 *is_foreign, PlMusicPacking packing, PlMusicSpace *space,
                           GError **error);

/** Returns: the bytes that @pattern takes by itself, without a header or a row; 0 if it has a
 * fault. It must not be more than %PL_MAX_PATTERN_BYTES. */
guint pl_songbook_measure_pattern(const PlSongbook *book, PlTuneId id, const PlPattern *pattern);
