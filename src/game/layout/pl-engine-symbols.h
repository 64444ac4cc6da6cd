/* pl-engine-symbols.h: the symbols of the engine that Expand adds, and of the places in a game
 * where it takes over. pl-symbol.h says how to read this; game/lift has the code.
 *
 * Only a lifted ROM has them. Its descriptor stores these numbers, so none ever changes.
 */
#pragma once

#include "game/layout/pl-layout.h"

/* The board, and starting it */
enum {
    /** A plain number: the ROM's PlAbilities. */
    PL_SYMBOL_ABILITIES = PL_FIRST_ENGINE_SYMBOL,
    /** Address: the bank that is copied to the cartridge's RAM at reset. Size: how much of it. */
    PL_SYMBOL_RAM_IMAGE,
    /** The two halves of a checksum of the builder, if that was a release's own before Expand. */
    PL_SYMBOL_KNOWN_BUILDER,
    /** A plain number: what selects the mapper's register for BANK_WINDOW. Its top two bits are the
     * board's modes, and must be in all that selects any register. */
    PL_SYMBOL_WINDOW_REGISTER,
    /** Another: the bank that the game has there. */
    PL_SYMBOL_USUAL_BANK,
    /** Where the game itself starts. */
    PL_SYMBOL_GAME_RESET,
    /** Routines in the bank of RAM_IMAGE, each of which copies a part of it in under a frame. */
    PL_SYMBOL_COPY_FIRST_HALF,
    PL_SYMBOL_COPY_SECOND_HALF,
    /** Copies the first half, and starts the game. */
    PL_SYMBOL_BOOT,
    /** Copies the second half, in the place of the game's second wait for the PPU. */
    PL_SYMBOL_FINISH_BOOT,
    /** Copies both halves, and starts a game that has no such wait. */
    PL_SYMBOL_BOOT_AT_ONCE,
    /** The two halves of a key for each PlSumKind; see pl-program-sum.h. */
    PL_SYMBOL_SUM_KEYS,
    PL_SYMBOL_LAST_SUM_KEY,
};

/* What the reader of wide streams needs of the game */
enum {
    /** The table that the game reads last as it looks up an area, and where it stores that byte. */
    PL_SYMBOL_LAST_TABLE = PL_FIRST_ENGINE_SYMBOL + 0x10,
    PL_SYMBOL_LAST_BYTE,
    /** Where each stream is copied: PL_STREAM_WINDOW bytes, and 256. */
    PL_SYMBOL_OBJECT_COPY,
    PL_SYMBOL_ENEMY_COPY,
    /** The game's routine that gives each of its slots a turn. */
    PL_SYMBOL_GAME_SLOTS,
    /** That which gives one to slot X, with STREAM_POSITION in Y. */
    PL_SYMBOL_GAME_TURN,
    /** That which passes over the records before the page on which an area is entered. */
    PL_SYMBOL_GAME_SEEK,
    /** That which takes everything four pages back in a maze. */
    PL_SYMBOL_GAME_GO_BACK,
    /** The instructions that called the first and the third. */
    PL_SYMBOL_SLOTS_CALL,
    PL_SYMBOL_SEEK_CALL,
    /** Not 0 while GAME_SEEK is to be called. */
    PL_SYMBOL_SEEKING,
    /** For each slot, the column of a mushroom's stem. */
    PL_SYMBOL_SLOT_HALVES,
    /** A plain number: the world in which every link counts, or $FF. */
    PL_SYMBOL_ANY_LINK_WORLD,
};

/* What that reader has; engine/streams.s says how each is called */
enum {
    PL_SYMBOL_LOAD_STREAMS = PL_FIRST_ENGINE_SYMBOL + 0x20,
    PL_SYMBOL_RUN_COLUMN,
    PL_SYMBOL_SEEK,
    PL_SYMBOL_SEEK_ENEMIES,
    PL_SYMBOL_GO_BACK,
    PL_SYMBOL_OPEN_SECTION,
    PL_SYMBOL_CLOSE_BANK,
    /** Room for calls that are made once an area's streams are found. Size: bytes. */
    PL_SYMBOL_OPENING_CALLS,
    /** The two top bits of the loaded area's entry of AREA_BANKS. */
    PL_SYMBOL_WIDE_FLAGS,
    /** For each wide slot, the first byte of its record. */
    PL_SYMBOL_WIDE_RECORDS,
    /** For each, the columns that its object has to come; negative before the first, and if free.
     */
    PL_SYMBOL_WIDE_LEFT,
    /** The wide slot whose turn it is. */
    PL_SYMBOL_WIDE_TURN,
    /** All the variables of the object stream's reader, and of the enemy stream's. Size: bytes. */
    PL_SYMBOL_OBJECT_READER,
    PL_SYMBOL_ENEMY_READER,
};

/* An area's own maze checks */
enum {
    /** For each area pointer, with its series: its first entry of the five tables after the next.
     * Size, of all seven: entries. */
    PL_SYMBOL_CHECK_FIRSTS = PL_FIRST_ENGINE_SYMBOL + 0x38,
    /** How many it has; 0 for an area that has the checks of LOOP_WORLDS. */
    PL_SYMBOL_CHECK_COUNTS,
    /** As LOOP_WORLDS, LOOP_PAGES and LOOP_HEIGHTS. */
    PL_SYMBOL_CHECK_WORLDS,
    PL_SYMBOL_CHECK_PAGES,
    PL_SYMBOL_CHECK_HEIGHTS,
    /** The page to which a failure leads. */
    PL_SYMBOL_CHECK_RESTARTS,
    /** As LOOP_OFFSETS. */
    PL_SYMBOL_CHECK_OFFSETS,
    /** A plain number: the bank of those tables. */
    PL_SYMBOL_CHECK_BANK,
    /** SERIES, or a byte that is always 0. */
    PL_SYMBOL_CHECK_SERIES,
    /** The instructions that asked whether a check is due. */
    PL_SYMBOL_CHECK_TEST,
    /** The game's routine that follows GAME_GO_BACK. */
    PL_SYMBOL_CLEAR_ENEMIES,
    /** The routines of engine/mazes.s. */
    PL_SYMBOL_MAKE_CHECK,
    PL_SYMBOL_MAKE_ARMED_CHECK,
};

/* An exit's own link, and a pipe's plant */
enum {
    /** Where the game goes on as an area is left, once ENTRY_MODE is set. */
    PL_SYMBOL_GAME_LEAVE = PL_FIRST_ENGINE_SYMBOL + 0x48,
    /** A byte with the pixels that the player has then gone down a pipe. */
    PL_SYMBOL_PIPE_DEPTH,
    /** Not 0 while pipes warp. */
    PL_SYMBOL_WARP_FLAG,
    /** The instruction that read it for a pipe, and a byte like PIPE_DEPTH for that moment. */
    PL_SYMBOL_WARP_TEST,
    PL_SYMBOL_WARP_DEPTH,
    /** The routines of engine/links.s. */
    PL_SYMBOL_LEAVE,
    PL_SYMBOL_TEST_WARP,
    /** The top row of the object that is being built. */
    PL_SYMBOL_OBJECT_ROW,
    /** The last ORA of the test for the first level, and the variable that it read. */
    PL_SYMBOL_PLANT_TEST,
    PL_SYMBOL_PLANT_OPERAND,
    /** The game's search for a free enemy slot, or else a pipe's jump to GAME_SPAWN. */
    PL_SYMBOL_PLANT_CALL,
    PL_SYMBOL_GAME_SPAWN,
    /** The routines of engine/plants.s. */
    PL_SYMBOL_TEST_PLANT,
    PL_SYMBOL_FIND_PLANT_SLOT,
    PL_SYMBOL_SPAWN_PLANT,
};

/* An area's own time, colours and tiles. Each GAME_ routine does what one instruction did, in whose
 * place the game calls the routine that follows it here. */
enum {
    /** Reads the header's timer as an area starts. */
    PL_SYMBOL_GAME_GET_TIMER = PL_FIRST_ENGINE_SYMBOL + 0x58,
    PL_SYMBOL_GET_TIMER,
    /** A plain number: the ticks that the game takes off before it first shows the timer. */
    PL_SYMBOL_TIMER_LEAD,
    /** The variable that makes the music hurry, and the operand with its value for that. */
    PL_SYMBOL_HURRY_CUE,
    PL_SYMBOL_HURRY_SIGNAL,

    /** Reads the style, for its colours. */
    PL_SYMBOL_GAME_GET_STYLE,
    PL_SYMBOL_GET_STYLE,
    /** Reads BACKDROP_COLOURS. */
    PL_SYMBOL_GAME_GET_BACKDROP,
    PL_SYMBOL_GET_BACKDROP,
    /** Reads COLOUR_CYCLE. */
    PL_SYMBOL_GAME_GET_GLINT,
    PL_SYMBOL_GET_GLINT,
    /** The variable with the step of COLOUR_CYCLE. */
    PL_SYMBOL_CYCLE_STEP,
    /** The instruction that compares the next step with CYCLE_STEPS. */
    PL_SYMBOL_CYCLE_END,
    /** Takes the place of the instructions before that, GET_GLINT's call among them. */
    PL_SYMBOL_QUEUE_GLINT,
    /** Sends Bowser's colours as the axe is built. */
    PL_SYMBOL_GAME_COLOUR_BOSS,
    PL_SYMBOL_COLOUR_BOSS,
    /** A plain number: 1 if the game queues colours as packets, and 0 if it keeps a copy of all. */
    PL_SYMBOL_COLOURS_QUEUED,
    /** The data of the queue's first packet, or that copy. */
    PL_SYMBOL_COLOUR_TARGET,
    /** A plain number: the COLOUR_MODE while the colours of a card are chosen. */
    PL_SYMBOL_CARD_MODE,

    /** Comes before an area is shown. */
    PL_SYMBOL_GAME_SHOW_AREA,
    PL_SYMBOL_SHOW_AREA,
    /** Comes before a card is. */
    PL_SYMBOL_GAME_SHOW_CARD,
    PL_SYMBOL_SHOW_CARD,
    /** For each set of tiles, its first KiB of CHR; 0 if it has not been made. Size: sets. */
    PL_SYMBOL_TILE_SETS,
    /** Address: the KiB of CHR with which the second set starts. Size: how many were added. */
    PL_SYMBOL_SET_BANKS,
};

/* Tunes; engine/own-tune.s and engine/tunes.s say how each routine is called */
enum {
    /** The variable with the `tune` of the loaded area's PlSetup. */
    PL_SYMBOL_OWN_TUNE = PL_FIRST_ENGINE_SYMBOL + 0x78,
    /** That with the place in its order that an extra tune plays next. */
    PL_SYMBOL_TUNE_PLACE,
    PL_SYMBOL_READ_OWN_TUNE,
    PL_SYMBOL_CHOOSE_TUNE,
    /** The music's driver, without the switching of banks around it. */
    PL_SYMBOL_GAME_DRIVER,
    PL_SYMBOL_PLAY_SOUND,
    PL_SYMBOL_OPEN_PATTERN,
    PL_SYMBOL_READ_LENGTH,
    /** Where the driver finds a copy of the pattern's header. */
    PL_SYMBOL_PATTERN_HEADER,
    /** The address from which it counts the entries of the index. */
    PL_SYMBOL_TUNE_INDEX,
    /** A plain number: the bank of MUSIC_POOL. Those of the extra tunes follow it. */
    PL_SYMBOL_TUNE_BANK,
    /** Where MUSIC_POOL was, and where patterns stay until a tune is edited. It has a size. */
    PL_SYMBOL_OLD_MUSIC_POOL,
    /** As MUSIC_CHOICES, also in a hack that has changed how they are picked. */
    PL_SYMBOL_USUAL_TUNES,
    /** The slot of each of the PL_N_EXTRA_TUNES. */
    PL_SYMBOL_TUNE_SLOTS = PL_FIRST_ENGINE_SYMBOL + 0x88,
};

/* Metatiles, text and the title */
enum {
    /** For each metatile, the bits of pl-behaviour.h. */
    PL_SYMBOL_METATILE_FLAGS = PL_FIRST_ENGINE_SYMBOL + 0x90,
    /** The tiles of all four groups, one after another. */
    PL_SYMBOL_METATILE_TILES,
    /** For each group, how many metatiles the game itself has. */
    PL_SYMBOL_OLD_METATILE_COUNTS,
    /** For each PlStandIn from the first, what the collision grids get. */
    PL_SYMBOL_STAND_INS,
    /** The routines of engine/blocks.s and engine/demo-blocks.s, which say how each is called. */
    PL_SYMBOL_TO_GRID,
    PL_SYMBOL_MEET_HEAD,
    PL_SYMBOL_MEET_FEET,
    PL_SYMBOL_MEET_SHOULDER,
    PL_SYMBOL_MEET_SIDE,
    PL_SYMBOL_MEET_ANYONE,
    PL_SYMBOL_REDRAW_BLOCK,
    /** The places in the game's code at which those go on. */
    PL_SYMBOL_GAME_STORE_CELL,
    PL_SYMBOL_GAME_CHECK_FEET,
    PL_SYMBOL_GAME_NEXT_SIDE,
    PL_SYMBOL_GAME_CLIMB,
    PL_SYMBOL_GAME_HURT,
    PL_SYMBOL_GAME_REDRAW,
    PL_SYMBOL_GAME_PROBE,
    /** How many bytes wait in the buffer that follows this one. */
    PL_SYMBOL_REDRAW_OFFSET,
    /** A plain number: feet that are so far into a cell do not land on it. */
    PL_SYMBOL_LANDING_DEPTH,
    /** In the demo: the class of each metatile, the one last probed, and the hero's buttons. */
    PL_SYMBOL_METATILE_CLASSES,
    PL_SYMBOL_PROBED_METATILE,
    PL_SYMBOL_HERO_BUTTONS,
    /** The instruction that was patched last for any of these. */
    PL_SYMBOL_LAST_PATCH,
    /** What TEXT_BASE is for the warp zone's list, if that has one of its own. */
    PL_SYMBOL_TEXT_WARP_BASE,
    /** engine/cards.s, and the game's code that copies a list and that follows the copy. */
    PL_SYMBOL_COPY_CARD,
    PL_SYMBOL_GAME_COPY_CARD,
    PL_SYMBOL_GAME_END_CARD,
    /** A plain number: the bank with TITLE_LIST. */
    PL_SYMBOL_TITLE_BANK,
    /** The routines of engine/title.s. */
    PL_SYMBOL_SEND_TITLE,
    PL_SYMBOL_SEND_DEMO_TITLE,
};

/* A disk game on a cartridge; engine/disk*.s say how each routine is called */
enum {
    /** A plain number: the bank that describes the views. Only such a cartridge has it. */
    PL_SYMBOL_DIRECTORY = PL_FIRST_ENGINE_SYMBOL + 0xB0,
    /** Another: the bank that is at $C000 with the first PlFileList. The others follow. */
    PL_SYMBOL_FIRST_FILE_BANK,
    /** Another: the bits of AREA_POINTER that choose an entry of AREA_BANKS. */
    PL_SYMBOL_POINTER_BITS,
    /** Switches in the banks of LOADED_LIST. */
    PL_SYMBOL_LOAD_FILES,
    /** For each PlFileList, how many files the game expects of it. */
    PL_SYMBOL_FILE_COUNTS,
    /** A byte: the first KiB of CHR with the ending's sprites. Those with each guest follow. */
    PL_SYMBOL_OTHER_SPRITES,
    /** For each guest, the address from which the disk copied his tiles. */
    PL_SYMBOL_GUEST_SOURCES,
    PL_SYMBOL_SHOW_GUEST,

    /** The game's variable that is not 0 until the status bar has been drawn. */
    PL_SYMBOL_SPLIT_PENDING,
    /** Its copy of the PPU's mask. */
    PL_SYMBOL_MASK_COPY,
    PL_SYMBOL_START_SPLIT,
    PL_SYMBOL_REACH_SPLIT,
    PL_SYMBOL_AWAIT_SPLIT,

    /** The game's count of wins. */
    PL_SYMBOL_WINS,
    /** The same as the battery keeps it, with two bytes that check it. Size: bytes. */
    PL_SYMBOL_SAVED_WINS,
    /** A byte: the count that the disk had. */
    PL_SYMBOL_DISK_WINS,
    /** The game's variable with the buttons that are held. */
    PL_SYMBOL_HELD_BUTTONS,
    /** For each row of the title's stars, a packet that draws them all. */
    PL_SYMBOL_STAR_ROWS,
    /** The end of the cursor's list, where those go. */
    PL_SYMBOL_STAR_PACKETS,
    PL_SYMBOL_RECALL_WINS,
    PL_SYMBOL_SAVE_WINS,
    PL_SYMBOL_COUNT_WINS,

    /** The OBJECT_LOW of the lettered worlds. */
    PL_SYMBOL_SECOND_OBJECT_LOW,
    PL_SYMBOL_OPEN_FIRST_SERIES,
    PL_SYMBOL_OPEN_SECOND_SERIES,

    /** The game's variable with the number of the list of packets that is sent next. */
    PL_SYMBOL_CHOSEN_PACKETS,
    PL_SYMBOL_SAY_NAME,

    /** A variable: the first KiB of CHR of the set of tiles that is shown. */
    PL_SYMBOL_SHOWN_SET,
    /** Another: that of the sprites that go with the first set. Only a disk game changes it. */
    PL_SYMBOL_FIRST_SPRITES,
};

/* A number of 32 bits stands in the place of both address and size. */

static inline guint32 pl_layout_get_long(const PlLayout *layout, PlSymbol symbol)
{
    return pl_layout_address(layout, symbol) | pl_layout_size(layout, symbol) << 16;
}

static inline void pl_layout_define_long(PlLayout *layout, PlSymbol symbol, guint32 number)
{
    pl_layout_define(layout, symbol, number & G_MAXUINT16, number >> 16);
}

/** Returns: whether the ROM is one that Expand has made, in either version of the layout */
static inline gboolean pl_layout_is_expanded(const PlLayout *layout)
{
    return layout->is_described && pl_layout_has(layout, PL_SYMBOL_AREA_BANKS);
}

/* An entry of a lifted ROM's AREA_BANKS is a bank, and a bit for each stream that is wide. */
#define PL_AREA_BANK_BITS 0x3F
#define PL_WIDE_STREAM_BIT(kind) (0x80 >> (kind))
