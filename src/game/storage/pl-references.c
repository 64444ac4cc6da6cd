#include "game/storage/pl-references.h"

#include "game/layout/pl-music-symbols.h"
#include "music/format/pl-driver.h"
#include "nes/pl-opcodes.h"
#include "nes/pl-trace.h"
#include "rom/pl-bytes.h"

#define INDEXED 0x10 /* in an opcode that has an address */

#define ADDRESSING_LENGTH 3
#define WORD_SIZE 2
/* The instructions within which both halves of a pointer are set. */
#define POINTER_SETUP 6
/* An address further than this into a table is not that of a field, but of the next table. */
#define LONGEST_ENTRY 16
/* In the place of a variable. */
#define STACK (-1)

/* A disk has three for the NMI, and then reset and IRQ, below its BIOS. */
#define DISK_BIOS 0xE000
#define DISK_VECTORS 5
#define CARTRIDGE_VECTORS 3

static const guint8 likely_opcodes[] = { PL_OPCODE_JSR,   PL_OPCODE_JMP,   PL_OPCODE_LDA_ABSOLUTE,
                                         PL_OPCODE_LDA_Y, PL_OPCODE_LDY_X, PL_OPCODE_LDA_X,
                                         PL_OPCODE_LDX_Y };

/* In case the way to them cannot be followed. */
static const PlSymbol routines[] = { PL_SYMBOL_READ_HEADER, PL_SYMBOL_BUILD_COLUMN,
                                     PL_SYMBOL_OPEN_AREA, PL_SYMBOL_ENTER_SERIES };

static void add(GArray *references, PlReferenceKind kind, guint address, guint size, gsize from)
{
    PlReference reference = { kind, address, size, TRUE, from };

    g_array_append_val(references, reference);
}

static void add_operand(GArray *references, const guint8 *instruction, gsize from)
{
    if (instruction[0] & INDEXED)
        add(references, PL_REFERENCE_TABLE, pl_read_word(instruction + 1), PL_TABLE_REACH, from);
    else
        add(references, PL_REFERENCE_BYTE, pl_read_word(instruction + 1),
            instruction[0] == PL_OPCODE_JMP_INDIRECT ? WORD_SIZE : 1, from);
}

/* Following the program */

static PlTrace *trace_program(PlRom *rom, const PlLayout *view)
{
    PlTrace *trace = g_new0(PlTrace, 1);
    guint end = pl_rom_is_disk(rom) ? DISK_BIOS : PL_ADDRESS_SPACE;
    guint n_vectors = pl_rom_is_disk(rom) ? DISK_VECTORS : CARTRIDGE_VECTORS;

    memcpy(trace->memory, view->memory, PL_ADDRESS_SPACE);
    for (guint i = 0; i < view->program_map.count; i++)
        memset(trace->is_program + view->program_map.segments[i].address, TRUE,
               view->program_map.segments[i].size);
    /* Code that is not seen would be taken for unused, so the BIOS is taken to return. */
    memset(trace->memory + end, PL_OPCODE_RTS, PL_ADDRESS_SPACE - end);
    memset(trace->is_program + end, TRUE, PL_ADDRESS_SPACE - end);

    for (guint i = 1; i <= n_vectors; i++)
        pl_trace_follow(trace, pl_read_word(view->memory + (end - i * WORD_SIZE)));
    for (gsize i = 0; i < G_N_ELEMENTS(routines); i++) {
        if (pl_layout_has(view, routines[i]))
            pl_trace_follow(trace, pl_layout_address(view, routines[i]));
    }
    return trace;
}

typedef struct {
    const PlTrace *trace;
    const PlLayout *view;
    GArray *references;
    guint8 starts_table[PL_ADDRESS_SPACE];
} Listing;

/** A load, and then a store or a push. */
typedef struct {
    int variable;
    gboolean is_constant;
    guint16 value; /* or the address that it comes from */
    gboolean is_indexed;
} Assignment;

static gboolean read_store(const guint8 *store, int *variable)
{
    gboolean is_absolute = store[0] >= PL_OPCODE_STY_ABSOLUTE && store[0] <= PL_OPCODE_STX_ABSOLUTE;

    *variable = store[0] == PL_OPCODE_PHA ? STACK
                : is_absolute             ? pl_read_word(store + 1)
                                          : store[1];
    return store[0] == PL_OPCODE_PHA || is_absolute ||
           (store[0] >= PL_OPCODE_STY_ZERO_PAGE && store[0] <= PL_OPCODE_STX_ZERO_PAGE);
}

static gboolean read_assignment(const PlTrace *trace, guint address, Assignment *assignment)
{
    const guint8 *load = trace->memory + address;
    guint next = address + trace->lengths[address];
    int variable = 0;

    if (next + ADDRESSING_LENGTH > PL_ADDRESS_SPACE || !read_store(trace->memory + next, &variable))
        return FALSE;

    gboolean is_constant = load[0] == PL_OPCODE_LDA_IMMEDIATE ||
                           load[0] == PL_OPCODE_LDX_IMMEDIATE || load[0] == PL_OPCODE_LDY_IMMEDIATE;
    *assignment =
        (Assignment){ variable, is_constant, is_constant ? load[1] : pl_read_word(load + 1),
                      (load[0] & INDEXED) != 0 };
    return is_constant || trace->lengths[address] == ADDRESSING_LENGTH;
}

static gboolean leads_to_streams(const PlLayout *view, guint16 table)
{
    return table == pl_layout_address(view, PL_SYMBOL_OBJECT_LOW) ||
           table == pl_layout_address(view, PL_SYMBOL_ENEMY_LOW);
}

/* The driver reads a pattern's header at an offset from the index, which holds no addresses. */
static gboolean leads_to_patterns(const PlLayout *view, guint16 table)
{
    return pl_layout_has(view, PL_SYMBOL_MUSIC_POOL) &&
           (guint16)(table - pl_layout_address(view, PL_SYMBOL_MUSIC_POOL)) < PL_MAX_HEADER_SIZE;
}

/* A table of two halves is as long as they are apart. One of words ends with the first that is no
 * address, but it may be of larger entries, so any two bytes before the next code or table may be
 * one. */
static void add_pointers(const Listing *listing, Assignment low, Assignment high, gsize from)
{
    const PlTrace *trace = listing->trace;
    GArray *references = listing->references;

    /* The index has been moved on between the two. */
    if (low.is_indexed && high.value == low.value)
        high.value++;

    guint distance = ABS(high.value - low.value);
    /* RTS goes to the byte after the address that was pushed. */
    guint lead = low.variable == STACK;
    guint count = !low.is_indexed ? 1 : distance > 1 ? distance : PL_TABLE_REACH;
    gboolean has_ended = FALSE;

    if (low.is_constant && high.is_constant)
        add(references, PL_REFERENCE_TABLE, (low.value | high.value << 8) + lead, PL_TABLE_REACH,
            from);
    if (low.is_constant || high.is_constant || count > PL_TABLE_REACH ||
        leads_to_streams(listing->view, low.value) || leads_to_patterns(listing->view, low.value))
        return;
    for (guint i = 0; i < count; i++) {
        guint16 first = low.value + i, second = high.value + i;
        guint16 target = (trace->memory[first] | trace->memory[second] << 8) + lead;
        gboolean is_entry = distance > 1 || i % WORD_SIZE == 0;

        if (!trace->is_program[first] || trace->lengths[first] != 0 ||
            (has_ended && i > LONGEST_ENTRY && listing->starts_table[first]))
            break;
        has_ended |= distance == 1 && is_entry && !trace->is_program[target];
        add(references, is_entry && !has_ended ? PL_REFERENCE_ENTRY : PL_REFERENCE_GUESS, target,
            PL_TABLE_REACH, from);
    }
}

static gboolean ends_routine(guint8 opcode)
{
    return opcode == PL_OPCODE_JMP || opcode == PL_OPCODE_JMP_INDIRECT || opcode == PL_OPCODE_RTS;
}

static void find_pointers(const Listing *listing, guint address, gsize from)
{
    const PlTrace *trace = listing->trace;
    Assignment first, second;

    if (!read_assignment(trace, address, &first))
        return;
    for (guint i = 0; i < POINTER_SETUP && !ends_routine(trace->memory[address]); i++) {
        address += trace->lengths[address];
        if (address + ADDRESSING_LENGTH > PL_ADDRESS_SPACE || trace->lengths[address] == 0)
            return;
        if (!read_assignment(trace, address, &second))
            continue;
        if (first.variable == STACK || second.variable == STACK) {
            if (first.variable == second.variable)
                add_pointers(listing, second, first, from);
        } else if (second.variable == first.variable + 1) {
            add_pointers(listing, first, second, from);
        } else if (first.variable == second.variable + 1) {
            add_pointers(listing, second, first, from);
        }
    }
}

static void list_traced(const PlTrace *trace, const PlLayout *view, gboolean is_followed,
                        GArray *references)
{
    g_autofree Listing *listing = g_new0(Listing, 1);

    listing->trace = trace;
    listing->view = view;
    listing->references = references;
    for (guint address = 0; address + ADDRESSING_LENGTH <= PL_ADDRESS_SPACE; address++) {
        guint8 opcode = trace->memory[address];

        if ((opcode == PL_OPCODE_LDA_X || opcode == PL_OPCODE_LDA_Y) &&
            (trace->lengths[address] != 0 || !is_followed))
            listing->starts_table[pl_read_word(trace->memory + address + 1)] = TRUE;
    }
    for (guint address = 0; address + ADDRESSING_LENGTH <= PL_ADDRESS_SPACE; address++) {
        gssize from = trace->lengths[address] != 0 ? pl_layout_locate(view, address) : -1;

        if (from < 0)
            continue;
        add(references, PL_REFERENCE_CODE, address, trace->lengths[address], from);
        if (trace->lengths[address] == ADDRESSING_LENGTH)
            add_operand(references, trace->memory + address, from);
        find_pointers(listing, address, from);
    }
}

/* What cannot be followed */

/* Most of a game is code. Much less is found where it jumps through tables in a way of its own. */
static gboolean is_complete(const PlTrace *trace, const PlLayout *view)
{
    guint n_code = 0, n_bytes = 0;

    for (guint address = 0; address < PL_ADDRESS_SPACE; address++) {
        n_code += trace->lengths[address];
        n_bytes += view->memory[address] != 0 && view->memory[address] != PL_SPARE_BYTE;
    }
    return 2 * n_code >= n_bytes;
}

static gboolean is_mapped(const PlLayout *view, gsize offset)
{
    for (guint i = 0; i < view->program_map.count; i++) {
        if (offset - view->program_map.segments[i].offset < view->program_map.segments[i].size)
            return TRUE;
    }
    return FALSE;
}

/* Scans those bytes of @section that @view has in memory, or else those that it has not. */
static void scan_section(const PlRomSection *section, const PlLayout *view, gboolean in_memory,
                         GArray *references)
{
    for (gsize at = 0; at + ADDRESSING_LENGTH <= section->size; at++) {
        if (memchr(likely_opcodes, section->data[at], sizeof likely_opcodes) == NULL ||
            is_mapped(view, section->offset + at) != in_memory)
            continue;
        add_operand(references, section->data + at, section->offset + at);
        g_array_index(references, PlReference, references->len - 1).is_traced = FALSE;
    }
}

void pl_references_find(PlRom *rom, const PlLayout *view, GArray *references)
{
    g_autofree PlTrace *trace = trace_program(rom, view);
    gboolean is_followed = is_complete(trace, view);

    list_traced(trace, view, is_followed, references);
    for (guint i = 0; i < pl_rom_get_n_sections(rom); i++) {
        const PlRomSection *section = pl_rom_get_section(rom, i);

        if (section->kind != PL_ROM_SECTION_CHR && !is_followed)
            scan_section(section, view, TRUE, references);
        if (section->kind != PL_ROM_SECTION_CHR && !pl_rom_is_disk(rom) && !view->shares_cartridge)
            scan_section(section, view, FALSE, references);
    }
}
