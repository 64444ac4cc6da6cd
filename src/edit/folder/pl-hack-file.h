/* pl-hack-file.h: hack.json, which says what a folder was made from and how many areas it has. */
#pragma once

#include "game/model/pl-areas.h"
#include "level/format/pl-json-reader.h"

#define PL_HACK_FILE_FORMAT "plumbline-hack"

/** See pl_area_get_rank(). A pointer is PL_AREAS_PER_TYPE times its rank, and its index. */
#define PL_N_RANKS (PL_MAX_SERIES * PL_N_AREA_TYPES)

typedef struct {
    guint of[PL_N_RANKS];
} PlAreaCounts;

PlAreaCounts pl_game_count_ranks(const PlGame *game);

/** Returns: whether @pointer is that of one of the areas which are counted */
static inline gboolean pl_area_counts_hold(const PlAreaCounts *counts, guint8 pointer)
{
    return pl_pointer_get_index(pointer) < counts->of[pointer / PL_AREAS_PER_TYPE];
}

typedef struct {
    PlCatalogueId game;
    PlNesRegion region;
    gboolean is_expanded;
    gboolean has_wide_areas;  /* its ROM has the engine, so crowded columns lose nothing */
    gboolean is_before_music; /* the folder is from a release that wrote no tunes */
    guint32 fingerprint;
    PlAreaCounts counts;
} PlHackFile;

GBytes *pl_hack_file_write(const PlGame *game);
gboolean pl_hack_file_read(GBytes *contents, PlHackFile *hack, GError **error);

/** Fails with both names unless @game is the game that @id stands for. */
gboolean pl_hack_file_check_game(PlCatalogueId id, const PlGame *game, GError **error);

/* How hack.json and worlds.json both begin */

/** Returns: (transfer full): the text from the opening brace to the end of its last member */
GString *pl_hack_file_begin(const char *format, const PlGame *game);

/** Returns: the game that the file names */
PlCatalogueId pl_hack_file_read_beginning(PlJsonReader *file, const char *format);
