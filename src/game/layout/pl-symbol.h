/* pl-symbol.h: the tables, variables and routines that the editor needs to find in a game.
 *
 * A symbol has a CPU address and a size. The size is not needed unless its comment gives one. An
 * entry of a table, or a variable, is one byte unless its comment says more. Worlds, levels, pages
 * and rows count from 0. A table of addresses is a _LOW and a _HIGH symbol; it holds words if the
 * second is one byte past the first. An operand is a byte within an instruction.
 *
 * ROM descriptors store these numbers, so none ever changes. A new symbol takes the next number of
 * its group, and a place in tests/game/layout/test-symbols.c. See docs/layout.md.
 */
#pragma once

#include "level/build/pl-tables.h"

typedef guint PlSymbol;

enum {
    /* The native builder's tables. Without any one of them, the cartridge builder draws. */

    /** The first of them. PlTable, in pl-tables.h, has the number and shape of each. */
    PL_SYMBOL_BUILDER_TABLES = 0x00,

    /* Tables of worlds and areas. A ROM does not open without the first eight. */

    /** For each world, its first entry of LEVEL_TABLE; 0 if spare. Size: the most worlds. */
    PL_SYMBOL_WORLD_OFFSETS = 0x20,
    /** The area pointer of each level and intro scene, in order; $FF if spare. Size: entries. */
    PL_SYMBOL_LEVEL_TABLE = 0x21,
    /** For each area type, its first entry of ENEMY_LOW. */
    PL_SYMBOL_ENEMY_BASES = 0x22,
    /** The address of each area's enemy stream; 0 if spare. Size: the most areas. */
    PL_SYMBOL_ENEMY_LOW = 0x23,
    /** Its high bytes. Size: the same. */
    PL_SYMBOL_ENEMY_HIGH = 0x24,
    /** For each area type, its first entry of OBJECT_LOW. */
    PL_SYMBOL_OBJECT_BASES = 0x25,
    /** The address of each area's object stream; 0 if spare. Size: the most areas. */
    PL_SYMBOL_OBJECT_LOW = 0x26,
    /** Its high bytes. Size: the same. */
    PL_SYMBOL_OBJECT_HIGH = 0x27,
    /** The world of each maze check; $FF if spare. Size: the most checks. Mazes need this and the
     * next three, or else AREA_LOOPS. */
    PL_SYMBOL_LOOP_WORLDS = 0x28,
    /** The page on which each check is made. */
    PL_SYMBOL_LOOP_PAGES = 0x29,
    /** The PLAYER_Y that passes each check. */
    PL_SYMBOL_LOOP_HEIGHTS = 0x2A,
    /** The STREAM_POSITION from which the area goes on when each check is failed. */
    PL_SYMBOL_LOOP_OFFSETS = 0x2B,
    /** Where warp zones lead: rows of three worlds and a spare byte, but see WARP_PIPES. A world is
     * the tile of its name. Size: bytes. Without it, warps cannot be edited. */
    PL_SYMBOL_WARPS = 0x2C,
    /** The page of each level's halfway point: two bytes a world, a nibble a level, high first.
     * Size: bytes. Halfway points need this or LEVEL_HALFWAYS. */
    PL_SYMBOL_HALFWAY_PAGES = 0x2D,
    /** For each world, the coins of its third level that earn the next hidden 1-up. Size: worlds.
     * Without it, they cannot be edited. */
    PL_SYMBOL_COIN_QUOTAS = 0x2E,
    /** The space for streams. Size: bytes. Without it, the streams and the $FFs that touch them. */
    PL_SYMBOL_POOL = 0x2F,
    /** The operand with the world that ends the game. Without it, none can be added or removed. */
    PL_SYMBOL_LAST_WORLD = 0x30,
    /** Another such operand, saved with the first: whether the castle's message is the ending's. */
    PL_SYMBOL_LAST_WORLD_2 = 0x31,
    /** Another: the same for the message's later lines. */
    PL_SYMBOL_LAST_WORLD_3 = 0x32,
    /** Another: whether the princess is drawn, or Toad. */
    PL_SYMBOL_LAST_WORLD_4 = 0x33,
    /** For each area pointer, the bank with its streams. Size: 128. Only a ROM that keeps streams
     * in banks has this and the next two. */
    PL_SYMBOL_AREA_BANKS = 0x34,
    /** Where such a bank appears. Size: the bytes of a bank. */
    PL_SYMBOL_BANK_WINDOW = 0x35,
    /** Address: the number of the first bank that streams may fill. Size: how many there are. */
    PL_SYMBOL_DATA_BANKS = 0x36,
    /** Address: the number of the bank that holds the next two, which only GreatEd's ROMs have. */
    PL_SYMBOL_TABLE_BANK = 0x37,
    /** For each area pointer, the address of a list of maze checks. A check is its page, its
     * height, whether it counts with the next, and its restart offset; $FF ends the list. */
    PL_SYMBOL_AREA_LOOPS = 0x38,
    /** Eight offsets, one for each world, into the halfway pages that follow, a byte a level. */
    PL_SYMBOL_LEVEL_HALFWAYS = 0x39,
    /** The operand that says how many maze checks there are. Without it, Expand adds none. */
    PL_SYMBOL_LOOP_COUNT = 0x3A,
    /** For each maze check, how many count together. Without it, LOOP_GROUP_WORLD decides. */
    PL_SYMBOL_LOOP_GROUPS = 0x3B,
    /** On a disk, the address of each PlFileList: the ids of files that are loaded together, and
     * then $FF. Without it, the editor sees only the files that are loaded at power-on. */
    PL_SYMBOL_FILE_LISTS_LOW = 0x3C,
    /** Its high bytes. */
    PL_SYMBOL_FILE_LISTS_HIGH = 0x3D,
    /** In a game whose worlds are fixed, the instructions that ask whether an axe ends world D; see
     * pl-early-end.h. Without it, such a game cannot be made to end early. */
    PL_SYMBOL_ENDING_TEST = 0x3E,

    /* Tables of art. Without one, what it describes is drawn wrongly, but the levels are sound. */

    /** The address of each of the four groups of 64 metatiles, which is also their palette. A
     * metatile is four tiles: the left two from the top, then the right two. */
    PL_SYMBOL_METATILE_GROUPS_LOW = 0x40,
    /** Its high bytes. */
    PL_SYMBOL_METATILE_GROUPS_HIGH = 0x41,
    /** The address of each packet of writes to the PPU: runs of an address, high byte first, a
     * count and the bytes; then 0. Packet 8 has Bowser's colours, and 11 the mushroom style's. */
    PL_SYMBOL_PACKETS_LOW = 0x42,
    /** Its high bytes. */
    PL_SYMBOL_PACKETS_HIGH = 0x43,
    /** For each area type, the number of the packet with its palettes. */
    PL_SYMBOL_TYPE_PACKETS = 0x44,
    /** For each colour mode from night on, the number of the packet that goes over those. */
    PL_SYMBOL_MODE_PACKETS = 0x45,
    /** The colour of the sky: four by area type, and then four by colour mode. */
    PL_SYMBOL_BACKDROP_COLOURS = 0x46,
    /** The player's palettes. The editor draws with the first. */
    PL_SYMBOL_PLAYER_COLOURS = 0x47,
    /** The colours through which coins and ? blocks flash. The editor draws with the first. */
    PL_SYMBOL_COLOUR_CYCLE = 0x48,
    /** For each area type, the palette in which that colour flashes. */
    PL_SYMBOL_CYCLE_PALETTES = 0x49,
    /** For each group of metatiles, the lowest that the collision grids keep. Without it, an edit
     * during play puts every metatile into them. */
    PL_SYMBOL_COLLISION_MINIMUM = 0x4A,
    /** The address of a whole picture for each enemy id, the spring and the flag, as in
     * data/demo/README.md; 0 for none. Enemies have no picture without this or ENEMY_FRAMES. */
    PL_SYMBOL_PICTURES_LOW = 0x4B,
    /** Its high bytes. */
    PL_SYMBOL_PICTURES_HIGH = 0x4C,
    /** The tiles of the enemies' frames, each two across and three down. */
    PL_SYMBOL_ENEMY_FRAMES = 0x4D,
    /** For each enemy id, where its first frame starts in ENEMY_FRAMES. */
    PL_SYMBOL_ENEMY_FRAME_OFFSETS = 0x4E,
    /** For each enemy id, the attributes of its sprites. Expand may move it to make room. */
    PL_SYMBOL_ENEMY_ATTRIBUTES = 0x4F,
    /** The enemy ids that do nothing in this game. Size: how many. Without it, all are offered. */
    PL_SYMBOL_LACKING_ENEMIES = 0x50,
    /** For each group of metatiles, the address of a table with their palettes in bits 7-6. Without
     * it and METATILE_TRAITS, the group is the palette. */
    PL_SYMBOL_PALETTE_GROUPS_LOW = 0x51,
    /** Its high bytes. */
    PL_SYMBOL_PALETTE_GROUPS_HIGH = 0x52,
    /** For each metatile, its palette in bits 7-6; the others are 0 if the collision grids do not
     * keep it. This and the next four take the place of the groups. */
    PL_SYMBOL_METATILE_TRAITS = 0x53,
    /** For each metatile, one of its tiles. */
    PL_SYMBOL_TOP_LEFT_TILES = 0x54,
    /** Another. */
    PL_SYMBOL_BOTTOM_LEFT_TILES = 0x55,
    /** Another. */
    PL_SYMBOL_TOP_RIGHT_TILES = 0x56,
    /** The last. */
    PL_SYMBOL_BOTTOM_RIGHT_TILES = 0x57,

    /* The routines and variables that build columns. The cartridge builder needs those marked (C);
     * without them a hack is drawn as if it had not changed the code. To start play from a column,
     * and to change a running game in place, the editor runs this code and uses the others too. */

    /** (C) A routine that takes the header at OBJECT_STREAM, and moves that on to the records. */
    PL_SYMBOL_READ_HEADER = 0x60,
    /** (C) A routine that builds column BUILD_X of BUILD_PAGE, and does not move on. */
    PL_SYMBOL_BUILD_COLUMN = 0x61,
    /** (C) Two bytes: the address of the area's object stream. Expand needs it too. */
    PL_SYMBOL_OBJECT_STREAM = 0x62,
    /** Two bytes: the address of the area's enemy stream. Expand needs it too. */
    PL_SYMBOL_ENEMY_STREAM = 0x63,
    /** (C) The 13 metatiles that BUILD_COLUMN leaves, from the top. */
    PL_SYMBOL_COLUMN_BUFFER = 0x64,
    /** (C) The page that is being built. */
    PL_SYMBOL_BUILD_PAGE = 0x65,
    /** (C) The column within that page. */
    PL_SYMBOL_BUILD_X = 0x66,
    /** (C) The offset of the next object record, after the header. */
    PL_SYMBOL_STREAM_POSITION = 0x67,
    /** The page that the object stream has reached. */
    PL_SYMBOL_RECORD_PAGE = 0x68,
    /** Not 0 once the next record's page flag has been added to that. */
    PL_SYMBOL_PAGE_COUNTED = 0x69,
    /** (C) The object slot whose turn it is. */
    PL_SYMBOL_SLOT_TURN = 0x6A,
    /** (C) For each slot, the offset of its record. */
    PL_SYMBOL_SLOT_OFFSETS = 0x6B,
    /** (C) For each slot, the columns that its object has to come, or $FF if it is free. */
    PL_SYMBOL_SLOT_LEFT = 0x6C,
    /** The floor pattern, as the header and the changes so far have left it. Without this and the
     * next three, the cartridge builder cannot tell a column's scenery and colours. */
    PL_SYMBOL_FLOOR = 0x6D,
    /** The background, likewise. */
    PL_SYMBOL_BACKGROUND = 0x6E,
    /** The foreground, likewise. */
    PL_SYMBOL_FOREGROUND = 0x6F,
    /** The colour mode, likewise: 0, or from 4 on. */
    PL_SYMBOL_COLOUR_MODE = 0x70,
    /** Not 0 in the cloud style. Without it, a fall from the clouds is taken for a death. */
    PL_SYMBOL_CLOUD = 0x71,
    /** (C) The type of the loaded area. */
    PL_SYMBOL_AREA_TYPE = 0x72,
    /** Its index within the type. Without it, the editor cannot tell which area is being played. */
    PL_SYMBOL_AREA_INDEX = 0x73,
    /** Where BUILD_COLUMN writes in the collision grids, 0 to 31; only if the game counts that
     * apart from BUILD_X. */
    PL_SYMBOL_GRID_COLUMN = 0x74,
    /** The collision grid of even pages: 13 rows of 16 metatiles. The editor finds ground for the
     * player in it, and writes edits into it. */
    PL_SYMBOL_EVEN_GRID = 0x75,
    /** The same for odd pages. */
    PL_SYMBOL_ODD_GRID = 0x76,
    /** Not 0 while the screen cannot scroll. Without it, play cannot start past a lock. */
    PL_SYMBOL_SCROLL_LOCK = 0x77,
    /** Not 0 from a loop command to its maze check. Without it, the checks on the way to the start
     * of play are not passed for the player. */
    PL_SYMBOL_LOOP_ARMED = 0x78,
    /** Counts down the steps of building and drawing: no multiple of 4 while a column is built but
     * BUILD_X has not moved on. Only if the game spreads a column over several frames. */
    PL_SYMBOL_BUILDER_TASK = 0x79,
    /** A routine that finds both streams of the area at AREA_POINTER, and reads its header. Without
     * it, play cannot start far into an area. */
    PL_SYMBOL_OPEN_AREA = 0x7A,
    /** The game's own copy of both attribute tables, if it keeps one. Edits are written into it. */
    PL_SYMBOL_ATTRIBUTE_COPY = 0x7B,
    /** A routine that picks the row of WARPS for the loaded area. Without it, the rows are for
     * world 1, for other worlds indoors, and for other worlds outdoors. */
    PL_SYMBOL_CHOOSE_WARP = 0x7C,
    /** Where that routine leaves the row, in the low bits. */
    PL_SYMBOL_CHOSEN_WARP = 0x7D,
    /** On a disk, the routine for upside-down pipes. Only its presence counts: in the worlds whose
     * view lacks it, those pipes and their plants are errors. */
    PL_SYMBOL_HANGING_PIPE_CODE = 0x7E,
    /** The same for wind. */
    PL_SYMBOL_WIND_CODE = 0x7F,

    /* Variables that the editor sets to start play in an area. It cannot without MODE, TASK and
     * AREA_POINTER. Any other that is missing is left as the title screen has it. */

    /** 0 on the title screen, and 1 in play. */
    PL_SYMBOL_MODE = 0x80,
    /** The mode's step. In play, 0 loads an area (1 with FILE_LISTS_LOW), and RUN_TASK runs it. */
    PL_SYMBOL_TASK = 0x81,
    /** The world, within its series. */
    PL_SYMBOL_WORLD = 0x82,
    /** The level within the world, as the status bar counts them. */
    PL_SYMBOL_LEVEL = 0x83,
    /** The world's entry of LEVEL_TABLE, which counts intro scenes too. */
    PL_SYMBOL_AREA_NUMBER = 0x84,
    /** The area that is loaded next; a link changes it. Expand needs it too. */
    PL_SYMBOL_AREA_POINTER = 0x85,
    /** 0 at the start of a level or a life; otherwise the player arrives through a link. */
    PL_SYMBOL_ENTRY_MODE = 0x86,
    /** The page on which play begins when that is 0: the first, or the halfway point's. */
    PL_SYMBOL_START_PAGE = 0x87,
    /** The page on which it begins otherwise. Without it, play in a room starts on page 0. */
    PL_SYMBOL_ENTRY_PAGE = 0x88,
    /** 1 for a small player, and 0 for a big one. */
    PL_SYMBOL_PLAYER_SMALL = 0x89,
    /** 0 small, 1 big, 2 fiery. */
    PL_SYMBOL_PLAYER_POWER = 0x8A,
    /** Not 0 in the harder game that follows the ending. */
    PL_SYMBOL_SECOND_QUEST = 0x8B,
    /** Not 0 if the next hidden 1-up is built. Without it, the cartridge builder shows none. */
    PL_SYMBOL_HIDDEN_ONE_UP = 0x8C,
    /** Not 0 to have the timer set from the header as the area starts. */
    PL_SYMBOL_LOAD_TIMER = 0x8D,
    /** Three bytes: the timer's digits, hundreds first. */
    PL_SYMBOL_TIMER_DIGITS = 0x8E,
    /** Not 0 to leave out the screen that shows the lives. */
    PL_SYMBOL_SKIP_CARD = 0x8F,
    /** Not 0 while the picture is off, as it must be while an area loads. */
    PL_SYMBOL_SCREEN_OFF = 0x90,
    /** Not 0 while the game waits for the sprite 0 hit, which never comes with the picture off. */
    PL_SYMBOL_SPLIT_ON = 0x91,
    /** The star's timer. It keeps the player safe until the start, and in invincible play. */
    PL_SYMBOL_INVINCIBLE = 0x92,
    /** Pixels that are added to the next frame's scrolling. Without it, the camera must catch up by
     * itself with a player who is past x = 112. */
    PL_SYMBOL_SCROLL_PUSH = 0x93,
    /** Of the maze checks that count together, how many were made. Without this and LOOP_GROUPS,
     * each check counts alone. */
    PL_SYMBOL_LOOP_CHECKS = 0x94,
    /** How many of them were passed; only if the game counts that too. */
    PL_SYMBOL_LOOP_PASSES = 0x95,
    /** In a sequel, not 0 in the lettered worlds. Without it, those cannot be played. */
    PL_SYMBOL_SERIES = 0x96,
    /** A routine that readies the lettered worlds once their file is loaded, if they need one. */
    PL_SYMBOL_ENTER_SERIES = 0x97,
    /** In a sequel, the PlFileList that was loaded last. It tells the view of a running game. */
    PL_SYMBOL_LOADED_LIST = 0x98,
    /** A routine that calls another in a switched bank. Where the editor runs the game's code by
     * itself, such calls are left out. */
    PL_SYMBOL_FAR_CALL = 0x99,
    /** A routine that moves on after the axe. Without it, LAST_WORLD alone decides. */
    PL_SYMBOL_END_WORLD = 0x9A,
    /** The entry of LEVEL_TABLE that was looked up last, if LOOP_WORLDS holds such entries in the
     * place of worlds, as on jGreatEd's disks. Their top bit is then set in the lettered worlds. */
    PL_SYMBOL_LOOP_KEY = 0x9B,

    /* Variables by which the editor follows play, places the player, and carries a run over an
     * edit. One that is missing reads as 0, and is not set. */

    /** The page that the player is on. */
    PL_SYMBOL_PLAYER_PAGE = 0xA0,
    /** The player's left edge, in pixels within that page. */
    PL_SYMBOL_PLAYER_X = 0xA1,
    /** 0 above the screen, 1 on it, and more below. */
    PL_SYMBOL_PLAYER_Y_HIGH = 0xA2,
    /** The top of a big player, in pixels from the top of the screen. */
    PL_SYMBOL_PLAYER_Y = 0xA3,
    /** 0 standing, 1 jumping or swimming, 2 falling, 3 climbing. */
    PL_SYMBOL_PLAYER_STATE = 0xA4,
    /** 0 being set up, 6 life lost, 8 in control, 11 dying; otherwise the game leads the player.
     * Without it, play cannot start in an area. */
    PL_SYMBOL_PLAYER_TASK = 0xA5,
    /** The page of the screen's left edge. */
    PL_SYMBOL_SCREEN_PAGE = 0xA6,
    /** That edge, in pixels within the page. */
    PL_SYMBOL_SCREEN_X = 0xA7,
    /** For each enemy slot, not 0 if it is in use. Size: the slots, of the next four too. Without
     * it, enemies are not held back or cleared away for the start of play. */
    PL_SYMBOL_ENEMY_ACTIVE = 0xA8,
    /** For each slot, the enemy's id. */
    PL_SYMBOL_ENEMY_ID = 0xA9,
    /** For each slot, its page. */
    PL_SYMBOL_ENEMY_PAGE = 0xAA,
    /** For each slot, its left edge, in pixels within that page. */
    PL_SYMBOL_ENEMY_X = 0xAB,
    /** For each slot, its top, in pixels from the top of the screen. */
    PL_SYMBOL_ENEMY_Y = 0xAC,
    /** The offset of the next record of the enemy stream. An edit of enemies in a running game
     * needs this and the next two. */
    PL_SYMBOL_ENEMY_POSITION = 0xAD,
    /** The page that the enemy stream has reached. */
    PL_SYMBOL_ENEMY_RECORD_PAGE = 0xAE,
    /** Not 0 if the next record's page flag is not to be added to that. */
    PL_SYMBOL_ENEMY_PAGE_COUNTED = 0xAF,
    /** The player's speed to the right, signed. */
    PL_SYMBOL_PLAYER_SPEED_X = 0xB0,
    /** The player's speed downward, signed. */
    PL_SYMBOL_PLAYER_SPEED_Y = 0xB1,

    /* Plain numbers, which stand in the place of the address. */

    /** The game's PlCatalogueId. Without it, the first game's. */
    PL_SYMBOL_CATALOGUE = 0xC0,
    /** The number of object slots, less one. Without it, 2. */
    PL_SYMBOL_HIGHEST_SLOT = 0xC1,
    /** The frames between two ticks of the slow timers, less one. 17 marks a game for 50 Hz;
     * without it, the ROM's header alone decides. */
    PL_SYMBOL_TIMER_INTERVAL = 0xC2,
    /** The value of TASK while an area runs, on the title screen too. Without it, 3. */
    PL_SYMBOL_RUN_TASK = 0xC3,
    /** 1 if a warp zone has one pipe, so that a row of WARPS is one byte. Without it, 3. */
    PL_SYMBOL_WARP_PIPES = 0xC4,
    /** On a disk, the first world of the second PlFileList. Without it, the numbered worlds have
     * only the files of power-on. */
    PL_SYMBOL_SECOND_FILE_WORLD = 0xC5,
    /** The world that follows the ending and repeats; every link counts there. Without it, none. */
    PL_SYMBOL_ENDLESS_WORLD = 0xC6,
    /** The world in which hard mode starts. Without it, 4. */
    PL_SYMBOL_HARD_WORLD = 0xC7,
    /** The level of that world with which it starts. Without it, 2. */
    PL_SYMBOL_HARD_LEVEL = 0xC8,
    /** The first world whose plants are red. Without it, they have one colour throughout. */
    PL_SYMBOL_RED_PLANT_WORLD = 0xC9,
    /** Not 0 if the pipes of the first level have plants. Without it, they are drawn empty. */
    PL_SYMBOL_FIRST_PIPES_FULL = 0xCA,
    /** A world whose springs are green and strong. Without it, they have one colour throughout. */
    PL_SYMBOL_STRONG_SPRING_WORLD = 0xCB,
    /** A second such world, if there is one. */
    PL_SYMBOL_STRONG_SPRING_WORLD_2 = 0xCC,
    /** A third. */
    PL_SYMBOL_STRONG_SPRING_WORLD_3 = 0xCD,
    /** The one world whose maze checks count together, barring LOOP_GROUPS. Without it, 6. */
    PL_SYMBOL_LOOP_GROUP_WORLD = 0xCE,
    /** How many do. Without it, 3. */
    PL_SYMBOL_LOOP_GROUP_SIZE = 0xCF,
    /** The first entry of LEVEL_TABLE that is this series', where two share it. Without it, 0. */
    PL_SYMBOL_FIRST_STAGE = 0xD0,
    /** Not 0 if the loader copies each stream to RAM, as far as the first byte that looks like its
     * end marker. Without it, streams are read where they are. */
    PL_SYMBOL_STREAMS_COPIED = 0xD1,
    /** The tile of a lift. Without it, this and the next five are those of the first game. */
    PL_SYMBOL_LIFT_TILE = 0xD2,
    /** That of a lift among the clouds. */
    PL_SYMBOL_CLOUD_LIFT_TILE = 0xD3,
    /** That of a firebar's balls. */
    PL_SYMBOL_FIREBALL_TILE = 0xD4,
    /** The first of the three of Bowser's flame. */
    PL_SYMBOL_FLAME_TILE = 0xD5,
    /** That of the flag's slanting edge. */
    PL_SYMBOL_FLAG_EDGE_TILE = 0xD6,
    /** That of its emblem. */
    PL_SYMBOL_FLAG_FACE_TILE = 0xD7,

    PL_FIRST_PLAIN_NUMBER = PL_SYMBOL_CATALOGUE,
    PL_END_OF_SYMBOLS = 0xFF, /* ends a list in a descriptor */

    /* The symbols of a hack's own look have a header for each subject, such as pl-text-symbols.h.
     * They are addresses, and never plain numbers. What an edit may move is named by the operand or
     * pointer that leads to it, since symbols are not looked for again. */

    PL_FIRST_COLOUR_SYMBOL = 0x100,
    PL_FIRST_METATILE_SYMBOL = 0x120,
    PL_FIRST_FIGURE_SYMBOL = 0x140,
    PL_FIRST_TEXT_SYMBOL = 0x1A0,
    PL_FIRST_TITLE_SYMBOL = 0x1D0,
    PL_FIRST_RECORDING_SYMBOL = 0x1F0,
    PL_FIRST_RULE_SYMBOL = 0x200,
    PL_FIRST_MUSIC_SYMBOL = 0x280,

    PL_FIRST_LOOK_SYMBOL = PL_FIRST_COLOUR_SYMBOL,
    PL_FIRST_ENGINE_SYMBOL = 0x2A0, /* see pl-engine-symbols.h */
    PL_N_SYMBOLS = 0x380,
};

#define PL_SYMBOL_TABLE(table) ((PlSymbol)(PL_SYMBOL_BUILDER_TABLES + (table)))
G_STATIC_ASSERT((int)PL_N_TABLES <= (int)PL_SYMBOL_WORLD_OFFSETS);
