/* pl-game-private.h: what the files that make up PlGame share. */
#pragma once

#include "game/build/pl-scene.h"
#include "game/model/pl-worlds.h"

/* The usual table gives each world four halfway pages of four bits. */
#define PL_PACKED_HALFWAYS 4
#define PL_MAX_PACKED_HALFWAY 15

/* What a table holds in an entry that is not in use, and a pool in a byte that is free. */
#define PL_SPARE_BYTE 0xFF

/** An area with its streams, which are encoded when first asked for. Games share these. */
typedef struct {
    PlArea *area;
    PlStream *streams[PL_N_STREAMS];
} PlSheaf;

/** An area as the ROM has it. Its id is its index among these, plus 1. */
typedef struct {
    guint8 pointer;
    PlSheaf *sheaf;
    PlLocation locations[PL_N_STREAMS];
    guint home; /* see pl_residence_find_home() */
} PlStoredArea;

/** All that was read from the ROM. Every copy of a game shares it, and it never changes. */
typedef struct {
    PlRom *rom;
    PlLayout *layout;
    PlTables tables;
    GArray *areas; /* PlStoredArea, in order of pointer */
    PlWorlds *worlds;
    GArray *spans;                        /* PlSegment: where streams may go */
    gboolean owned_loops[PL_TABLE_REACH]; /* the entries of the loop tables that areas took */
    gsize builder;                        /* a PlBuilder, once it has been asked for */
    char *damage;                         /* see pl-damage.h */
    gboolean has_lost_levels;
} PlOrigin;

struct PlGame {
    PlOrigin *origin;
    GPtrArray *sheaves; /* in order of pointer, which is by series, type and this order */
    PlWorlds *worlds;
    PlId last_area_id;
    PlRevision revision, rom_revision, worlds_revision;
};

/* pl-game.c */

/** Returns: (transfer full): a sheaf that owns @area */
PlSheaf *pl_sheaf_new(PlArea *area);
void pl_sheaf_unref(gpointer sheaf);
const PlStream *pl_sheaf_get_stream(PlSheaf *sheaf, const PlCatalogue *catalogue,
                                    PlStreamKind kind);

static inline PlSheaf *pl_game_sheaf(const PlGame *game, guint index)
{
    return g_ptr_array_index(game->sheaves, index);
}

/** Returns: the index of area @id, or -1 */
int pl_game_find_index(const PlGame *game, PlId id);

/** Returns: (nullable): area @id as the ROM has it; %NULL for one that was made since */
const PlStoredArea *pl_game_get_stored_area(const PlGame *game, PlId id);

/** Gives each link of @area the target that its pointer names. */
void pl_game_resolve_links(const PlGame *game, PlArea *area);

/** While the game is being opened: reads its area at @index from the locations stored for it. */
void pl_game_load_area(PlGame *game, guint index);

/** Returns: what orders the areas: their series, and then their type */
static inline guint pl_area_get_rank(const PlArea *area)
{
    return area->series * PL_N_AREA_TYPES + area->type;
}

/* pl-place.c */

/** Gives pl_game_get_area_worlds() of each area, by index. */
void pl_game_list_area_worlds(const PlGame *game, guint worlds[PL_N_POINTERS]);

/* pl-read-back.c */

/** Returns: whether @saved, which was opened from the image of @game, holds what that does */
gboolean pl_game_reads_back(const PlGame *game, const PlGame *saved);

/* pl-storage-overlaid.c */

/** Returns: whether an unused area has only an end marker here, and so reads as an empty one */
static inline gboolean pl_location_is_stub(const PlLocation *location)
{
    return location->offset < 0 && location->size == 1;
}

/** While the game is being opened: reads each area of a disk from the file that holds it. */
void pl_residence_settle(PlGame *game);

/** Returns: the bank that is in memory in all @worlds of the area at @index; 0 if they differ */
guint pl_residence_find_home(const PlGame *game, guint index, guint worlds);

/** The ROM's file while it is being rewritten. */
typedef struct {
    const PlLayout *layout;
    guint8 *bytes;
} PlRomWriter;

static inline PlRomWriter pl_rom_writer_for_series(const PlRomWriter *image, guint series)
{
    return (PlRomWriter){ pl_layout_for_series(image->layout, series), image->bytes };
}

/** Sets entry @index of a table, if the ROM has that table. */
static inline void pl_rom_writer_set(PlRomWriter *image, PlSymbol table, guint index, guint8 value)
{
    gssize offset =
        pl_layout_locate(image->layout, pl_layout_address(image->layout, table) + index);

    if (pl_layout_has(image->layout, table) && offset >= 0)
        image->bytes[offset] = value;
}

/* pl-damage.c */

/** While the game is being opened: notes what is wrong with its disk. */
void pl_damage_survey(PlGame *game);

/* pl-disk-note.c */

/** Returns: the bank that the disk's note gives for the area at @index, or 0 */
guint pl_disk_note_read(PlRom *rom, guint index);

/** Writes the note into @image, a copy of @rom, or with no @banks erases it. */
void pl_disk_note_write(PlRom *rom, PlRomWriter *image, const guint8 banks[PL_N_POINTERS]);

/* pl-part-worlds.c */
void pl_world_tables_read(PlGame *game);
void pl_world_tables_write(const PlGame *game, PlRomWriter *image);

/* pl-part-mazes.c */
void pl_loop_tables_read(PlGame *game);
void pl_loop_tables_write(const PlGame *game, PlRomWriter *image);

/* pl-pool.c */

/** Returns: (transfer full): the PlSegments in which streams may go, by bank and address */
GArray *pl_pool_find(const PlOrigin *origin);
