/* Each byte that an edit may change is blanked in a copy of the file, and the rest is summed. */
#include "game/io/pl-program-sum.h"

#include "game/layout/pl-descriptor.h"
#include "game/layout/pl-engine-symbols.h"
#include "game/music/pl-music.h"
#include "game/parts/pl-early-end.h"
#include "game/storage/pl-references.h"
#include "nes/pl-opcodes.h"
#include "rom/pl-bytes.h"

/* Code may name a table by an address so far before its start. */
#define TABLE_LEAD 8

/* The file in which a disk counts the games that were won. */
#define SAVE_FILE_SIZE 1

/* The tables that saving writes. Each has a size of its own, or that of another symbol. */
static const struct {
    PlSymbol table, sized_by;
    guint size;
} level_tables[] = {
    { PL_SYMBOL_WORLD_OFFSETS, PL_SYMBOL_WORLD_OFFSETS },
    { PL_SYMBOL_LEVEL_TABLE, PL_SYMBOL_LEVEL_TABLE },
    { PL_SYMBOL_LOOP_WORLDS, PL_SYMBOL_LOOP_WORLDS },
    { PL_SYMBOL_LOOP_PAGES, PL_SYMBOL_LOOP_WORLDS },
    { PL_SYMBOL_LOOP_HEIGHTS, PL_SYMBOL_LOOP_WORLDS },
    { PL_SYMBOL_LOOP_OFFSETS, PL_SYMBOL_LOOP_WORLDS },
    { PL_SYMBOL_LOOP_GROUPS, PL_SYMBOL_LOOP_WORLDS },
    { PL_SYMBOL_WARPS, PL_SYMBOL_WARPS },
    { PL_SYMBOL_HALFWAY_PAGES, PL_SYMBOL_HALFWAY_PAGES },
    { PL_SYMBOL_COIN_QUOTAS, PL_SYMBOL_COIN_QUOTAS },
    { PL_SYMBOL_AREA_BANKS, .size = PL_N_POINTERS },
    { PL_SYMBOL_LAST_WORLD, .size = 1 },
    { PL_SYMBOL_LAST_WORLD_2, .size = 1 },
    { PL_SYMBOL_LAST_WORLD_3, .size = 1 },
    { PL_SYMBOL_LAST_WORLD_4, .size = 1 },
    { PL_SYMBOL_ENDING_TEST, .size = PL_ENDING_TEST_SIZE },
};

static void blank_table(PlRomWriter *writer, PlSymbol table, guint size)
{
    for (guint i = 0; i < size; i++)
        pl_rom_writer_set(writer, table, i, PL_SPARE_BYTE);
}

/* GreatEd's tables have no length, and a bank of their own. */
static void blank_rest_of_bank(PlRomWriter *writer, PlSymbol table)
{
    const PlLayout *view = writer->layout;
    guint address = pl_layout_address(view, table);
    PlSegment bank =
        pl_layout_find_segment(view, pl_layout_address(view, PL_SYMBOL_TABLE_BANK), address);

    if (pl_layout_has(view, table) && bank.size > 0)
        memset(writer->bytes + pl_segment_locate(&bank, address), PL_SPARE_BYTE,
               bank.address + bank.size - address);
}

static void blank_tables(PlRomWriter *writer)
{
    const PlLayout *view = writer->layout;

    for (gsize i = 0; i < G_N_ELEMENTS(level_tables); i++)
        blank_table(writer, level_tables[i].table,
                    level_tables[i].size > 0 ? level_tables[i].size
                                             : pl_layout_size(view, level_tables[i].sized_by));
    for (PlStreamKind kind = 0; kind < PL_N_STREAMS; kind++) {
        const PlAddressTables *tables = &pl_address_tables[kind];
        guint count = pl_layout_size(view, tables->low);
        guint stride = pl_layout_stride(view, tables->low);

        blank_table(writer, tables->bases, PL_N_AREA_TYPES);
        blank_table(writer, tables->low, count * stride);
        blank_table(writer, tables->high, stride == 1 ? count : 0);
    }
    blank_rest_of_bank(writer, PL_SYMBOL_AREA_LOOPS);
    blank_rest_of_bank(writer, PL_SYMBOL_LEVEL_HALFWAYS);
}

static void blank_levels(const PlGame *game, guint8 *bytes)
{
    const GArray *spans = pl_game_get_origin(game)->spans;
    const PlLayout *layout = pl_game_get_layout(game);

    for (guint i = 0; i < spans->len; i++)
        memset(bytes + g_array_index(spans, PlSegment, i).offset, PL_SPARE_BYTE,
               g_array_index(spans, PlSegment, i).size);
    for (guint i = 0; pl_layout_get_view(layout, i) != NULL; i++)
        blank_tables(&(PlRomWriter){ pl_layout_get_view(layout, i), bytes });
}

/* What expanding leaves behind
 *
 * The old tables and streams stay as they were on that day, and nothing says where. They lie
 * between two stretches of code: either beside the tables of the worlds, or with nothing that
 * refers to them. */

typedef struct {
    guint8 is_code[PL_ADDRESS_SPACE], is_call_end[PL_ADDRESS_SPACE], is_read[PL_ADDRESS_SPACE];
} Uses;

/* Data straight after a call is the table that the routine jumps through. */
static void add_instruction(Uses *uses, const PlLayout *layout, const PlReference *code)
{
    memset(uses->is_code + code->address, TRUE, code->size);
    if (layout->memory[code->address] == PL_OPCODE_JSR)
        uses->is_call_end[code->address + code->size - 1] = TRUE;
}

static Uses *find_uses(const PlGame *game)
{
    g_autoptr(GArray) references = g_array_new(FALSE, FALSE, sizeof(PlReference));
    Uses *uses = g_new0(Uses, 1);

    pl_references_find(pl_game_get_rom(game), pl_game_get_layout(game), references);
    for (guint i = 0; i < references->len; i++) {
        const PlReference *reference = &g_array_index(references, PlReference, i);

        if (reference->kind == PL_REFERENCE_CODE)
            add_instruction(uses, pl_game_get_layout(game), reference);
        else if (reference->is_traced && reference->kind <= PL_REFERENCE_TABLE)
            uses->is_read[reference->address] = TRUE;
    }
    return uses;
}

static gboolean has_symbol(const PlLayout *layout, PlExtent data, PlSymbol symbol)
{
    return pl_layout_address(layout, symbol) - data.start < data.end - data.start;
}

static gboolean may_be_stale(const PlLayout *layout, const Uses *uses, PlExtent data)
{
    if (has_symbol(layout, data, PL_SYMBOL_WORLD_OFFSETS) ||
        has_symbol(layout, data, PL_SYMBOL_LEVEL_TABLE))
        return TRUE;
    return !uses->is_call_end[data.start - 1] &&
           memchr(uses->is_read + data.start - TABLE_LEAD, TRUE,
                  data.end - data.start + TABLE_LEAD) == NULL;
}

static void blank_addresses(const PlLayout *layout, PlExtent data, guint8 *bytes)
{
    for (guint address = data.start; address < data.end; address++) {
        gssize offset = pl_layout_locate(layout, address);

        if (offset >= 0)
            bytes[offset] = PL_SPARE_BYTE;
    }
}

static void blank_stale_data(const PlGame *game, guint8 *bytes)
{
    const PlLayout *layout = pl_game_get_layout(game);
    g_autofree Uses *uses = find_uses(game);

    for (guint start = PL_PROGRAM_ADDRESS; start < PL_ADDRESS_SPACE;) {
        PlExtent data = { start, start };

        while (data.end < PL_ADDRESS_SPACE && !uses->is_code[data.end])
            data.end++;
        if (data.end > data.start && may_be_stale(layout, uses, data))
            blank_addresses(layout, data, bytes);
        start = data.end + 1;
    }
}

/* The whole */

/* @counted has a PL_PART_BIT() for each part that the folder does not hold. */
static void add_bytes(GByteArray *rest, const PlGame *game, guint8 *bytes, PlSegment segment,
                      guint counted)
{
    for (gsize at = segment.offset; at < segment.offset + segment.size; at++) {
        if (bytes[at] != PL_SPARE_BYTE && pl_game_is_byte_held(game, PL_ALL_PARTS & ~counted, at))
            bytes[at] = PL_SPARE_BYTE;
    }
    g_byte_array_append(rest, bytes + segment.offset, segment.size);
}

/* The other banks of a lifted ROM hold only what Plumbline has put there. */
static guint32 sum_the_rest(const PlGame *game, guint counted)
{
    PlRom *rom = pl_game_get_rom(game);
    const PlLayout *layout = pl_game_get_layout(game);
    const PlMemoryMap *map = &layout->program_map;
    g_autofree guint8 *bytes = pl_game_copy_rom_data(game);
    g_autoptr(GByteArray) rest = g_byte_array_new();

    blank_levels(game, bytes);
    if (pl_layout_is_expanded(layout) && !layout->is_lifted)
        blank_stale_data(game, bytes);
    for (guint i = 0; layout->is_lifted && i < map->count; i++)
        add_bytes(rest, game, bytes, map->segments[i], counted);
    for (guint i = 0; !layout->is_lifted && i < pl_rom_get_n_sections(rom); i++) {
        const PlRomSection *section = pl_rom_get_section(rom, i);

        if (section->kind != PL_ROM_SECTION_CHR && section->size > SAVE_FILE_SIZE)
            add_bytes(rest, game, bytes, (PlSegment){ section->offset, .size = section->size },
                      counted);
    }
    return pl_crc32(rest->data, rest->len);
}

/* A ROM may have the usual place for its tunes, and still play them in a way of its own. */
static guint choose_parts(const PlGame *game, PlSumKind kind)
{
    if (kind == PL_SUM_WITH_MUSIC)
        return PL_PART_BIT(PL_PART_MUSIC) | PL_PART_BIT(PL_PART_TUNE_CHOICES);

    g_autoptr(PlMusic) music = pl_music_new(game, NULL);
    return music != NULL ? 0 : PL_PART_BIT(PL_PART_MUSIC);
}

guint32 pl_game_sum_program(const PlGame *game, PlSumKind kind)
{
    const PlLayout *layout = pl_game_get_layout(game);

    if (!layout->is_lifted)
        return sum_the_rest(game, choose_parts(game, kind));
    return sum_the_rest(game, 0) ^ pl_layout_get_long(layout, PL_SYMBOL_SUM_KEYS + kind);
}

PlRom *pl_game_inherit_sums(const PlGame *lifted, const PlGame *before)
{
    PlRom *rom = pl_game_get_rom(lifted);
    g_autoptr(PlLayout) layout = pl_layout_revise(pl_game_get_layout(lifted), rom);
    guint8 *bytes = pl_game_copy_rom_data(lifted);
    g_autoptr(GBytes) image = g_bytes_new_take(bytes, pl_game_get_rom_size(lifted));
    guint32 own = sum_the_rest(lifted, 0);

    for (PlSumKind kind = 0; kind < PL_N_SUM_KINDS; kind++)
        pl_layout_define_long(layout, PL_SYMBOL_SUM_KEYS + kind,
                              own ^ pl_game_sum_program(before, kind));
    pl_descriptor_rewrite_bank(layout, bytes);
    return pl_rom_revise(rom, image, NULL);
}
