#include "support/test-disk-game.h"

#include "support/test-support.h"

#define DISK_SIZE 65500
#define OPCODE_RTS 0x60

enum {
    MAIN_START = 0x6000,
    FILE_LISTS = 0x6200,
    WARPS = 0x6220,
    HALFWAYS = 0x6240,
    LOOPS = 0x6260,
    SHARED_STREAMS = 0x6300,
    WORLD_OFFSETS = 0x7000,
    LEVEL_TABLE = 0x7010,
    BASES = 0x7020,
    ENEMY_ADDRESSES = 0x7030,
    OBJECT_ADDRESSES = 0x7050,
    SERIES_HALFWAYS = 0x7070,
    KEYED_OFFSETS = 0x7080,
    OWN_DESCRIPTOR = 0x7100,
    OWN_STREAMS = 0x7200,
    FILES_END = 0x7300,
};

enum {
    MAIN,
    LATER,
    ENDING,
    LETTERS,
    N_FILES
};

static const struct {
    const char *name;
    guint8 id;
    guint start;
} files[N_FILES] = {
    { "MAIN    ", 0x05, MAIN_START },
    { "LATER   ", 0x20, OWN_DESCRIPTOR },
    { "ENDING  ", 0x30, OWN_STREAMS },
    { "LETTERS ", 0x40, WORLD_OFFSETS },
};

static const struct {
    guint tables, entry, file;
    gboolean is_shared;
    const char *enemies;
} areas[] = {
    { MAIN, 0, MAIN, FALSE, "1e2400 ff" },       { MAIN, 1, LATER, FALSE, "1e2320 2ea420 ff" },
    { MAIN, 2, ENDING, FALSE, "1e2660 ff" },     { MAIN, 3, LATER, FALSE, "5b86 ff" },
    { MAIN, 4, MAIN, TRUE, "6b86 ff" },          { MAIN, 5, LATER, FALSE, "7b86 ff" },
    { MAIN, 6, ENDING, FALSE, "8b86 ff" },       { LETTERS, 0, LETTERS, FALSE, "9b86 ff" },
    { LETTERS, 1, LETTERS, FALSE, "1e2220 ff" }, { LETTERS, 2, LETTERS, FALSE, "ab86 ff" },
};

typedef struct {
    PlSymbol symbol;
    guint16 address, size;
} Entry;

static const Entry main_entries[] = {
    { PL_SYMBOL_CATALOGUE, PL_CATALOGUE_LOST_LEVELS },
    { PL_SYMBOL_WORLD_OFFSETS, WORLD_OFFSETS, 3 },
    { PL_SYMBOL_LEVEL_TABLE, LEVEL_TABLE, 5 },
    { PL_SYMBOL_ENEMY_BASES, BASES },
    { PL_SYMBOL_OBJECT_BASES, BASES + PL_N_AREA_TYPES },
    { PL_SYMBOL_ENEMY_LOW, ENEMY_ADDRESSES, 8 },
    { PL_SYMBOL_ENEMY_HIGH, ENEMY_ADDRESSES + 1, 8 },
    { PL_SYMBOL_OBJECT_LOW, OBJECT_ADDRESSES, 8 },
    { PL_SYMBOL_OBJECT_HIGH, OBJECT_ADDRESSES + 1, 8 },
    { PL_SYMBOL_FILE_LISTS_LOW, FILE_LISTS },
    { PL_SYMBOL_FILE_LISTS_HIGH, FILE_LISTS + 4 },
    { PL_SYMBOL_WARPS, WARPS, 3 },
    { PL_SYMBOL_WARP_PIPES, 1 },
    { PL_SYMBOL_HALFWAY_PAGES, HALFWAYS, 6 },
    { PL_SYMBOL_LOOP_WORLDS, LOOPS, 4 },
    { PL_SYMBOL_LOOP_PAGES, LOOPS + 4 },
    { PL_SYMBOL_LOOP_HEIGHTS, LOOPS + 8 },
    { PL_SYMBOL_LOOP_GROUPS, LOOPS + 12 },
    { PL_SYMBOL_LOOP_OFFSETS, SERIES_HALFWAYS },
    { PL_SYMBOL_SECOND_FILE_WORLD, 1 },
    { PL_SYMBOL_ENDLESS_WORLD, 2 },
    { PL_SYMBOL_RED_PLANT_WORLD, 1 },
    { PL_SYMBOL_STRONG_SPRING_WORLD, 1 },
    { PL_END_OF_SYMBOLS },
};

/* A later entry takes the place of an earlier one. */
static const Entry keyed_entries[] = {
    { PL_SYMBOL_LOOP_KEY, 0x0700 },
    { PL_SYMBOL_LOOP_OFFSETS, KEYED_OFFSETS },
    { PL_END_OF_SYMBOLS },
};

static const Entry no_entries[] = { { PL_END_OF_SYMBOLS } };

static const Entry later_entries[] = {
    { PL_SYMBOL_HANGING_PIPE_CODE, OWN_DESCRIPTOR },
    { PL_SYMBOL_WIND_CODE, OWN_DESCRIPTOR },
    { PL_END_OF_SYMBOLS },
};

static const Entry letters_entries[] = {
    { PL_SYMBOL_WORLD_OFFSETS, WORLD_OFFSETS, 2 },
    { PL_SYMBOL_LEVEL_TABLE, LEVEL_TABLE, 3 },
    { PL_SYMBOL_ENEMY_BASES, BASES },
    { PL_SYMBOL_OBJECT_BASES, BASES + PL_N_AREA_TYPES },
    { PL_SYMBOL_ENEMY_LOW, ENEMY_ADDRESSES, 4 },
    { PL_SYMBOL_ENEMY_HIGH, ENEMY_ADDRESSES + 1, 4 },
    { PL_SYMBOL_OBJECT_LOW, OBJECT_ADDRESSES, 4 },
    { PL_SYMBOL_OBJECT_HIGH, OBJECT_ADDRESSES + 1, 4 },
    { PL_SYMBOL_HALFWAY_PAGES, SERIES_HALFWAYS, 4 },
    { PL_SYMBOL_HANGING_PIPE_CODE, OWN_DESCRIPTOR },
    { PL_END_OF_SYMBOLS },
};

/* Each file's bytes, by address. */
typedef guint8 Memory[N_FILES][FILES_END];

/* Returns: the address after them */
static guint put_hex(guint8 *memory, guint address, const char *hex)
{
    g_autoptr(GBytes) bytes = test_bytes_from_hex(hex);

    memcpy(memory + address, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    return address + g_bytes_get_size(bytes);
}

static guint put_word(guint8 *memory, guint address, guint word)
{
    memory[address] = word & G_MAXUINT8;
    memory[address + 1] = word >> 8;
    return address + 2;
}

static guint put_entries(guint8 *memory, guint address, const Entry *entry)
{
    for (; entry->symbol != PL_END_OF_SYMBOLS; entry++) {
        memory[address] = entry->symbol;
        address = put_word(memory, put_word(memory, address + 1, entry->address), entry->size);
    }
    return address;
}

static void put_descriptor(guint8 *memory, guint address, const Entry *entries, const Entry *more)
{
    address = put_entries(memory, put_hex(memory, address, "504c554d424c494e4500 01"), entries);
    memory[put_entries(memory, address, more)] = PL_END_OF_SYMBOLS;
}

/* A byte of code at either end keeps the zeros around from being room too. */
static void put_room(guint8 *memory, guint first_stream, guint start)
{
    memset(memory + start, G_MAXUINT8, TEST_DISK_ROOM);
    memory[first_stream - 1] = memory[start + TEST_DISK_ROOM] = OPCODE_RTS;
}

static void put_areas(Memory memory)
{
    guint next[N_FILES] = { OWN_STREAMS, OWN_STREAMS, OWN_STREAMS, OWN_STREAMS };
    guint next_shared = SHARED_STREAMS;

    for (guint i = 0; i < G_N_ELEMENTS(areas); i++) {
        g_autofree char *objects = g_strdup_printf("5001 %x720 fd", i);
        guint *at = areas[i].is_shared ? &next_shared : &next[areas[i].file];

        put_word(memory[areas[i].tables], ENEMY_ADDRESSES + 2 * areas[i].entry, *at);
        *at = put_hex(memory[areas[i].file], *at, areas[i].enemies);
        put_word(memory[areas[i].tables], OBJECT_ADDRESSES + 2 * areas[i].entry, *at);
        *at = put_hex(memory[areas[i].file], *at, objects);
    }
    put_room(memory[MAIN], SHARED_STREAMS, next_shared);
    for (guint file = 0; file < N_FILES; file++)
        put_room(memory[file], OWN_STREAMS, next[file]);
}

static void put_tables(Memory memory, const Entry *more)
{
    put_descriptor(memory[MAIN], MAIN_START, main_entries, more);
    put_hex(memory[MAIN], FILE_LISTS, "080a0c0e 62626262 05ff 20ff 30ff 40ff");
    put_hex(memory[MAIN], WARPS, "02 0b 03");
    put_hex(memory[MAIN], LOOPS, "ffffffff");
    put_hex(memory[MAIN], WORLD_OFFSETS, "00 01 02");
    put_hex(memory[MAIN], LEVEL_TABLE, "20 21 22 ff");
    put_hex(memory[MAIN], BASES, "00000707 00000707");
    put_descriptor(memory[LATER], OWN_DESCRIPTOR, later_entries, no_entries);
    put_descriptor(memory[LETTERS], OWN_DESCRIPTOR, letters_entries, more);
    put_hex(memory[LETTERS], WORLD_OFFSETS, "00 01");
    put_hex(memory[LETTERS], LEVEL_TABLE, "20 21 ff");
    put_hex(memory[LETTERS], BASES, "00000303 00000303");
}

static PlGame *make_game(const Entry *more)
{
    g_autofree Memory *memory = g_new0(Memory, 1);
    guint8 *disk = g_malloc0(DISK_SIZE);
    g_autoptr(GBytes) image = g_bytes_new_take(disk, DISK_SIZE);
    /* The label, with 0f as the last id to load at power-on, and then the count of files. */
    guint at = put_hex(disk, 0, "01 2a4e494e54454e444f2d4856432a 00000000000000000000 0f");

    put_areas(*memory);
    put_tables(*memory, more);
    at = put_hex(disk, at + 30, "02 04");
    for (guint i = 0; i < N_FILES; i++) {
        guint size = FILES_END - files[i].start;

        memcpy(disk + at, (guint8[]){ 3, i, files[i].id }, 3);
        memcpy(disk + at + 3, files[i].name, PL_ROM_SECTION_NAME_LENGTH);
        at = put_word(disk, at + 3 + PL_ROM_SECTION_NAME_LENGTH, files[i].start);
        at = put_hex(disk, put_word(disk, at, size), "00 04");
        memcpy(disk + at, (*memory)[i] + files[i].start, size);
        at += size;
    }
    return test_game_from_bytes(image);
}

PlGame *test_disk_game(void)
{
    return make_game(no_entries);
}

PlGame *test_disk_game_keyed_by_level(void)
{
    return make_game(keyed_entries);
}

PlGame *test_disk_game_with_code(void)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(SEQUEL_DISK, FALSE, NULL);
    g_autoptr(GBytes) image = g_mapped_file_get_bytes(file);

    return test_game_from_bytes(image);
}
