/* pl-music-source.h: one of a ROM's music drivers, as its layout describes it. */
#pragma once

#include "game/model/pl-game.h"
#include "music/format/pl-driver.h"

typedef enum {
    PL_MUSIC_SOURCE_MAIN,
    PL_MUSIC_SOURCE_FINALE,      /* that of a disk's ending */
    PL_MUSIC_SOURCE_FIRST_EXTRA, /* each extra tune is one */
    PL_N_MUSIC_SOURCES = PL_MUSIC_SOURCE_FIRST_EXTRA + PL_N_EXTRA_TUNES,
} PlMusicSource;

/** Returns: (transfer full) (nullable): the driver, if @game has it; free it with g_free().
 * That of an extra tune is blank in a game that has no place for those. */
PlDriver *pl_music_source_read(const PlGame *game, PlMusicSource source);
PlDriver *pl_music_source_read_main(const PlLayout *layout);

/** Returns: whether the ROM, as it is now, has a place for what @source plays */
gboolean pl_music_source_has_place(const PlGame *game, PlMusicSource source);

/** Makes the source of an extra tune blank. */
void pl_music_source_clear(PlGame *game, PlMusicSource source);

/** Gives @game the pool and the operands of @driver. */
void pl_music_source_write(PlGame *game, PlMusicSource source, const PlDriver *driver);

/** Adds those of the file that writing @source may change. */
void pl_music_source_list_bytes(const PlGame *game, PlMusicSource source, PlByteSet *bytes);

/**
 * Hacks put code and tables where tunes were. It is the game as it was opened that says where, so
 * that edits do not.
 *
 * Returns: (transfer none) (nullable): for each byte of the pool, whether the program uses it so
 */
const guint8 *pl_music_source_get_foreign(const PlGame *game, PlMusicSource source);
