/* pl-layout.h: all that is particular to one ROM, as data: what the CPU sees of it, and where the
 * game keeps each table, variable and routine.
 *
 * pl-finder.h makes a layout, and then it never changes. See docs/layout.md.
 *
 * A disk game loads files over parts of itself, so that an address means different things in
 * different worlds. The layout then has a view, itself a layout, for each such state of memory.
 *
 * A cartridge may switch banks. The layout's memory is then what the game sees as it loads an area,
 * and each symbol knows the banks that are switched in while it is used.
 */
#pragma once

#include "game/layout/pl-symbol.h"
#include "level/format/pl-stream.h"
#include "nes/pl-nes-types.h"
#include "rom/pl-byte-set.h"
#include "rom/pl-rom.h"

/* The errors of all the rooms of `game`. */
#define PL_GAME_ERROR (pl_game_error_quark())
GQuark pl_game_error_quark(void);

typedef enum {
    PL_GAME_ERROR_NOT_THE_GAME, /* no levels were found; the ROM may still be played */
    PL_GAME_ERROR_NO_SUCH_AREA,
    PL_GAME_ERROR_OVER_BUDGET,
    PL_GAME_ERROR_UNSUPPORTED,
    PL_GAME_ERROR_TABLE_FULL,
    PL_GAME_ERROR_IN_USE,
    PL_GAME_ERROR_INVALID,
} PlGameError;

/** Sets a %PL_GAME_ERROR_INVALID. Returns: %FALSE */
gboolean pl_game_fail(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

#define PL_ADDRESS_SPACE 0x10000
#define PL_PROGRAM_ADDRESS 0x8000
#define PL_PROGRAM_SIZE 0x8000
#define PL_TILES_SIZE 0x2000
#define PL_TILE_BYTES 16
#define PL_BANK_SIZE 0x2000
#define PL_N_WINDOWS (PL_ADDRESS_SPACE / PL_BANK_SIZE)
#define PL_MAX_SEGMENTS 16
#define PL_MAX_VIEWS 3
#define PL_MAX_LOADED_FILES 8
#define PL_MAX_SERIES 2
#define PL_MAX_WORLDS 16
#define PL_AREAS_PER_TYPE 32

/* What a table holds in an entry that is not in use, and a pool in a byte that is free. */
#define PL_SPARE_BYTE 0xFF

typedef enum {
    PL_STREAM_OBJECTS,
    PL_STREAM_ENEMIES,
    PL_N_STREAMS,
} PlStreamKind;

/** The three tables that lead to one kind of stream. */
typedef struct {
    PlSymbol bases, low, high;
} PlAddressTables;

extern const PlAddressTables pl_address_tables[PL_N_STREAMS];

/* The values of PL_SYMBOL_MODE. */
enum {
    PL_MODE_TITLE,
    PL_MODE_PLAY,
    PL_MODE_VICTORY
};

/* A disk game's lists of files. The ending's holds any world that comes after it. */
typedef enum {
    PL_LIST_FIRST_WORLDS,
    PL_LIST_LATER_WORLDS,
    PL_LIST_ENDING,
    PL_LIST_SECOND_SERIES,
    PL_N_FILE_LISTS,
} PlFileList;

/** Bytes of the ROM's file, and where the CPU finds them or, for tiles, the PPU. */
typedef struct {
    gsize offset;
    guint address;
    guint size;
    guint bank; /* 0 for what is always there; on a disk, a file's place on it plus 1 */
} PlSegment;

/** What the ROM's file brings to one address space. Of segments that overlap, the later counts. */
typedef struct {
    PlSegment segments[PL_MAX_SEGMENTS];
    guint count;
} PlMemoryMap;

/** Adds @segment to @map, if that has room, and copies its @bytes to their place in @memory. */
void pl_memory_map_show(PlMemoryMap *map, guint8 *memory, PlSegment segment, const guint8 *bytes);

/** A range of addresses, @end excluded. */
typedef struct {
    guint start, end;
} PlExtent;

/** For each window of PL_BANK_SIZE addresses, 1 more than the number of the bank of PRG that shows
 * there; 0 where that is as in the layout's memory. */
typedef struct {
    guint8 banks[PL_N_WINDOWS];
} PlBanking;

typedef struct {
    gboolean known;
    guint16 address;
    guint16 size; /* of a table that the editor may fill, or of an array; else 0 */
    PlBanking banking;
} PlSymbolValue;

/** The tiles that the PPU has while an area is played. */
typedef struct {
    PlMemoryMap map;
    /* Sprites, background, and then the second table of sprites that are two tiles high. */
    guint8 bytes[PL_TILES_SIZE + PL_TILES_SIZE / 2];
} PlTileSet;

#define PL_PORTRAIT_SPRITES 24

typedef struct {
    gint8 x, y;   /* from where the enemy's record puts it */
    guint16 tile; /* of a PlTileSet */
    guint8 attributes;
} PlPortraitSprite;

/** An enemy as the running game was seen to draw it. */
typedef struct {
    PlPortraitSprite sprites[PL_PORTRAIT_SPRITES];
    guint8 n_sprites;
} PlPortrait;

typedef struct PlLayout PlLayout;

struct PlLayout {
    const char *release_id;  /* stable, for programs */
    const char *release;     /* for people, marked with N_() */
    gboolean is_known_dump;  /* byte for byte a release */
    gboolean has_known_code; /* it builds columns with the code of one */
    gboolean is_described;
    gboolean is_look_described; /* otherwise signatures find those symbols */
    gboolean shares_cartridge;  /* with other games, so it is played without them */
    gboolean is_lifted;         /* it is expanded, and has the engine of game/lift */
    PlAbilities abilities;      /* those of that engine; or those that saving will add if need be */
    PlNesRegion region;
    PlCatalogueId catalogue;

    PlMemoryMap program_map;
    gsize prg_offset, prg_size;      /* in the file */
    guint8 memory[PL_ADDRESS_SPACE]; /* the program in its place, and zeros between */
    GBytes *image; /* the file, if any symbol needs other banks; a view borrows it */
    PlTileSet tile_sets[PL_N_AREA_TYPES];
    PlPortrait portraits[PL_N_ENEMY_CODES]; /* only where no table has the enemies' pictures */

    PlSymbolValue symbols[PL_N_SYMBOLS];

    PlLayout *views[PL_MAX_VIEWS]; /* owned, in order of world; a view has none */
    guint n_views;
    PlLayout *ending; /* owned; nullable: a disk's memory and tiles while its ending is shown */

    /* A series is the worlds that share one set of tables: 1-9, and A-D. The editor counts the
     * worlds of all series on from 0, while the game starts again in each. */
    guint series;
    guint series_start, series_size; /* in worlds; the size is 0 if the game has only one series */

    guint first_world;                 /* in which memory is like this */
    guint bank;                        /* of the file that holds those worlds' own areas, or 0 */
    guint file_list;                   /* the game's number for what it loaded last */
    guint8 files[PL_MAX_LOADED_FILES]; /* the ids of all loaded since power-on */
    guint n_files;
};

/** Returns: (transfer full): a copy that shows @rom, which has other bytes in the same places */
PlLayout *pl_layout_revise(const PlLayout *layout, const PlRom *rom);

void pl_layout_free(PlLayout *layout);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlLayout, pl_layout_free)

/** Returns: (transfer none) (nullable): @layout itself for 0, then each of its views, then %NULL */
const PlLayout *pl_layout_get_view(const PlLayout *layout, guint index);

/** Returns: (transfer none): @layout itself, or its view that holds in @world */
const PlLayout *pl_layout_for_world(const PlLayout *layout, guint world);

/** Returns: (transfer none): the same for the first world of @series, which has its tables */
const PlLayout *pl_layout_for_series(const PlLayout *layout, guint series);

/** Returns: (transfer none): the same for the first world that has its areas in @bank */
const PlLayout *pl_layout_for_bank(const PlLayout *layout, guint bank);

guint pl_layout_count_series(const PlLayout *layout);

/** Returns: how many worlds a game has whose files fix them; 0 where any number leads somewhere */
guint pl_layout_count_fixed_worlds(const PlLayout *layout);

/** Returns: the offset in the ROM's file of what the CPU finds at @address, or -1 */
gssize pl_layout_locate(const PlLayout *layout, guint address);

/** Returns: the same while the banks of @symbol are switched in */
gssize pl_layout_locate_beside(const PlLayout *layout, PlSymbol symbol, guint address);

/** Returns: the same for @address of the overworld's tiles; -1 where the file has them packed */
gssize pl_layout_locate_tiles(const PlLayout *layout, guint address);

/** Returns: the segment in which the CPU finds @address; of size 0 if there is none */
PlSegment pl_layout_find_top_segment(const PlLayout *layout, guint address);

/** Returns: the segment that holds @address while @bank is switched in; of size 0 if none does */
PlSegment pl_layout_find_segment(const PlLayout *layout, guint bank, guint address);

/** Reads the ids of at most @most files into @ids. Returns: how many */
guint pl_layout_read_file_list(const PlLayout *layout, PlFileList list, guint8 *ids, guint most);

/** Returns: the first world that @list should bring; 0 for the first list, and if it brings none */
guint pl_layout_find_list_world(const PlLayout *layout, PlFileList list);

guint pl_layout_get_n_slots(const PlLayout *layout);

/** Returns: the value of PL_SYMBOL_TASK while an area runs */
guint pl_layout_get_run_task(const PlLayout *layout);

/** Returns: whether the game does something for this kind; the demo lacks a few */
gboolean pl_layout_has_enemy(const PlLayout *layout, PlEnemyKind kind);

/** Returns: the offset in the ROM's file of @address, which lies in @segment */
static inline gsize pl_segment_locate(const PlSegment *segment, guint address)
{
    return segment->offset + address - segment->address;
}

/** Returns: whether the ROM is a release as it was sold, from which patches are made */
static inline gboolean pl_layout_is_clean_release(const PlLayout *layout)
{
    return layout->is_known_dump && !layout->is_described;
}

/** Returns: whether the game loads files over itself, so that not all of it is there at once */
static inline gboolean pl_layout_has_overlays(const PlLayout *layout)
{
    return layout->n_views > 0 && layout->views[0]->n_files > 0;
}

static inline void pl_layout_define(PlLayout *layout, PlSymbol symbol, guint address, guint size)
{
    layout->symbols[symbol] = (PlSymbolValue){ .known = TRUE, .address = address, .size = size };
}

static inline void pl_layout_forget(PlLayout *layout, PlSymbol symbol)
{
    layout->symbols[symbol] = (PlSymbolValue){ 0 };
}

static inline gboolean pl_layout_has(const PlLayout *layout, PlSymbol symbol)
{
    return layout->symbols[symbol].known;
}

static inline guint16 pl_layout_address(const PlLayout *layout, PlSymbol symbol)
{
    return layout->symbols[symbol].address;
}

static inline guint pl_layout_size(const PlLayout *layout, PlSymbol symbol)
{
    return layout->symbols[symbol].size;
}

/** Returns: one of the plain numbers, or @usual if the layout does not state it */
static inline guint pl_layout_number(const PlLayout *layout, PlSymbol symbol, guint usual)
{
    return pl_layout_has(layout, symbol) ? pl_layout_address(layout, symbol) : usual;
}

/** Returns: 2 if a table of addresses holds words, and 1 if it has its high bytes apart */
static inline guint pl_layout_stride(const PlLayout *layout, PlSymbol low)
{
    return pl_layout_address(layout, low + 1) == pl_layout_address(layout, low) + 1 ? 2 : 1;
}

/** Returns: whether the code that uses @symbol finds another bank at @address than memory has */
static inline gboolean pl_layout_is_switched(const PlLayout *layout, PlSymbol symbol,
                                             guint16 address)
{
    return layout->symbols[symbol].banking.banks[address / PL_BANK_SIZE] != 0;
}

/** Returns: what the code that uses @symbol finds from @address to the end of its window */
static inline const guint8 *pl_layout_get_window(const PlLayout *layout, PlSymbol symbol,
                                                 guint16 address)
{
    if (!pl_layout_is_switched(layout, symbol, address))
        return layout->memory + address;

    const guint8 *image = g_bytes_get_data(layout->image, NULL);
    return image + pl_layout_locate_beside(layout, symbol, address);
}

/** Returns: what it finds at @address: this is how to follow a pointer */
static inline guint8 pl_layout_peek(const PlLayout *layout, PlSymbol symbol, guint16 address)
{
    return *pl_layout_get_window(layout, symbol, address);
}

/** Returns: entry @index of a table, unchecked like the game's own reads; 0 without the table */
static inline guint8 pl_layout_read(const PlLayout *layout, PlSymbol table, guint index)
{
    return pl_layout_peek(layout, table, pl_layout_address(layout, table) + index);
}

/** Returns: the offset in the ROM's file of that entry, or -1 */
static inline gssize pl_layout_locate_entry(const PlLayout *layout, PlSymbol table, guint index)
{
    if (!pl_layout_has(layout, table))
        return -1;
    return pl_layout_locate_beside(layout, table, pl_layout_address(layout, table) + index);
}

/** Returns: entry @index of a table of addresses, whose high bytes are the symbol after @low */
static inline guint16 pl_layout_read_address(const PlLayout *layout, PlSymbol low, guint index)
{
    index *= pl_layout_stride(layout, low);
    return pl_layout_read(layout, low, index) | pl_layout_read(layout, low + 1, index) << 8;
}

#define PL_METATILE_TILES 4

typedef struct {
    guint8 tiles[PL_METATILE_TILES]; /* the left two from the top, then the right two */
    guint8 palette;
    gboolean is_in_grid; /* the game's collision grids keep it */
} PlMetatileParts;

PlMetatileParts pl_layout_read_metatile(const PlLayout *layout, guint8 metatile);

/* Traits: what a game does differently from world to world */

typedef enum {
    PL_TINT_USUAL, /* as the game's table of sprites has it */
    PL_TINT_GREEN,
    PL_TINT_RED,
} PlTint;

typedef enum {
    PL_MAZES_NONE,
    PL_MAZES_BY_WORLD, /* a table gives the checks of each world, for any area that arms them */
    PL_MAZES_BY_AREA,  /* GreatEd's: each area has a list, which holds in every world */
    PL_MAZES_BY_LEVEL, /* jGreatEd's: a table gives the checks of each area that starts a level */
} PlMazeKeys;

/** In the place of a number of checks that count together: the author chooses. */
#define PL_ANY_GROUP_SIZE 0

typedef struct {
    guint series;
    guint number;        /* as the game counts it: from 0 in each series */
    guint link_world;    /* that of the links that count here, or PL_LINK_ANY_WORLD */
    gboolean is_endless; /* it starts again after its last flagpole */
    PlMazeKeys mazes;
    guint maze_group_size;      /* how many checks count together, or PL_ANY_GROUP_SIZE */
    guint first_hard_level;     /* from 0, of secondary hard mode; G_MAXUINT if it has none */
    gboolean first_pipes_empty; /* its first level has no plants */
    PlTint springs;             /* green ones throw the player out of sight */
    PlTint plants;              /* red ones come out with the player beside the pipe */
} PlTraits;

PlTraits pl_layout_get_traits(const PlLayout *layout, guint world);

/** Returns: the world that the game knows by @number in @series */
guint pl_layout_find_world(const PlLayout *layout, guint series, guint number);

/* Whether the code for a kind is in memory in @world. Where it is not, the game runs junk. */
gboolean pl_layout_can_run_object(const PlLayout *layout, guint world, PlObjectKind kind);
gboolean pl_layout_can_run_enemy(const PlLayout *layout, guint world, PlEnemyKind kind);

/** The ROM's file while it is being rewritten. */
typedef struct {
    const PlLayout *layout;
    guint8 *bytes;
    gboolean is_retry; /* what was written without hints for the reader did not read back */
} PlRomWriter;

static inline PlRomWriter pl_rom_writer_for_series(const PlRomWriter *writer, guint series)
{
    return (PlRomWriter){ pl_layout_for_series(writer->layout, series), writer->bytes,
                          writer->is_retry };
}

/** Sets entry @index of a table, if the ROM has that table. */
static inline void pl_rom_writer_set(PlRomWriter *writer, PlSymbol table, guint index, guint8 value)
{
    gssize offset = pl_layout_locate_entry(writer->layout, table, index);

    if (offset >= 0)
        writer->bytes[offset] = value;
}
