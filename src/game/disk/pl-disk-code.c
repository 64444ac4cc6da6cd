#include "game/disk/pl-disk-code.h"

#include <glib/gi18n.h>

#include "game/layout/pl-recording-symbols.h"
#include "game/layout/pl-title-symbols.h"
#include "game/screens/pl-recording.h"
#include "game/screens/pl-title-store.h"
#include "nes/pl-opcodes.h"
#include "nes/pl-trace.h"

#define FIRST_VECTOR 0xDFFA
#define WORD_SIZE 2
#define BRANCH_MASK 0x1F

/* Text that shows no name has it written here. To the mapper that is harmless. */
#define NOWHERE 0xFFF0

/* The stores, shifts, increments and decrements that have a whole address. */
static const guint8 writing_opcodes[] = { 0x8C, 0x8D, 0x8E, 0x99, 0x9D, 0x0E, 0x1E, 0x2E, 0x3E,
                                          0x4E, 0x5E, 0x6E, 0x7E, 0xCE, 0xDE, 0xEE, 0xFE };

static gboolean writes(guint8 opcode)
{
    return memchr(writing_opcodes, opcode, sizeof writing_opcodes) != NULL;
}

static gboolean jumps(guint8 opcode)
{
    return opcode == PL_OPCODE_JSR || opcode == PL_OPCODE_JMP;
}

/* Following the program */

static void hide(PlTrace *trace, const PlLayout *view, PlSymbol table, guint size)
{
    guint address = pl_layout_address(view, table);

    if (pl_layout_has(view, table))
        memset(trace->memory + address, 0, MIN(size, PL_ADDRESS_SPACE - address));
}

/* The program also jumps into files that are not loaded. A trace must not take edits for code. */
static void hide_data(PlTrace *trace, const PlLayout *view)
{
    g_autofree PlTitleStore *title = g_new(PlTitleStore, 1);

    for (PlStreamKind kind = 0; kind < PL_N_STREAMS; kind++) {
        PlSymbol table = pl_address_tables[kind].low;

        hide(trace, view, table, WORD_SIZE * pl_layout_size(view, table));
    }
    hide(trace, view, PL_SYMBOL_RECORDING_BUTTONS, pl_recording_get_room(view));
    hide(trace, view, PL_SYMBOL_RECORDING_LENGTHS, pl_recording_get_room(view));
    if (pl_title_store_find(title, view))
        hide(trace, view, PL_SYMBOL_TITLE_LIST, title->room);
}

static PlTrace *follow(const PlLayout *view)
{
    PlTrace *trace = g_new0(PlTrace, 1);

    memcpy(trace->memory, view->memory, PL_ADDRESS_SPACE);
    memset(trace->is_program + PL_NES_WRAM_ADDRESS, TRUE, PL_BIOS_ADDRESS - PL_NES_WRAM_ADDRESS);
    hide_data(trace, view);
    for (guint vector = FIRST_VECTOR; vector < PL_BIOS_ADDRESS; vector += WORD_SIZE)
        pl_trace_follow(trace, pl_read_word(view->memory + vector));
    return trace;
}

/* Data that is read as code soon comes to a byte that is no instruction. */
static gboolean runs_on_soundly(const PlTrace *trace, guint address)
{
    for (; trace->lengths[address] != 0; address += trace->lengths[address]) {
        guint8 opcode = trace->memory[address];

        if (jumps(opcode) || opcode == PL_OPCODE_RTS || (opcode & BRANCH_MASK) == PL_OPCODE_BPL)
            return TRUE;
    }
    return !trace->is_fault[address];
}

void pl_disk_code_list(PlConversion *self)
{
    for (PlFileList list = 0; list < PL_N_FILE_LISTS; list++) {
        g_autofree PlTrace *trace = follow(self->views[list]);

        for (guint at = self->extents[list].start; at < self->extents[list].end; at++) {
            if (trace->lengths[at] != PL_JUMP_SIZE)
                continue;

            PlInstruction instruction = { list, at, trace->memory[at],
                                          pl_read_word(trace->memory + at + 1),
                                          runs_on_soundly(trace, at) };
            g_array_append_val(self->instructions, instruction);
        }
    }
}

/* Questions */

static const PlInstruction *instruction_at(const PlConversion *self, guint index)
{
    return &g_array_index(self->instructions, PlInstruction, index);
}

gboolean pl_disk_code_writes_to(const PlConversion *self, PlExtent bytes)
{
    for (guint i = 0; i < self->instructions->len; i++) {
        const PlInstruction *instruction = instruction_at(self, i);

        if (instruction->is_sure && writes(instruction->opcode) &&
            pl_extent_has(bytes, instruction->operand))
            return TRUE;
    }
    return FALSE;
}

gboolean pl_disk_code_runs_in(const PlConversion *self, PlExtent bytes)
{
    for (guint i = 0; i < self->instructions->len; i++) {
        if (instruction_at(self, i)->is_sure &&
            pl_extent_has(bytes, instruction_at(self, i)->address))
            return TRUE;
    }
    return FALSE;
}

static gboolean is_unchanged(const PlConversion *self, const PlInstruction *instruction)
{
    const guint8 *code = pl_conversion_at(self, instruction->list, instruction->address);

    return code[0] == instruction->opcode && pl_read_word(code + 1) == instruction->operand;
}

/* Returns: (transfer full) (nullable): why a cartridge cannot run @instruction */
static char *explain(const PlInstruction *instruction)
{
    if (jumps(instruction->opcode) && instruction->operand >= PL_BIOS_ADDRESS)
        return g_strdup_printf(_("its code at $%04X calls a routine of the disk system, $%04X, "
                                 "that a cartridge lacks."),
                               instruction->address, instruction->operand);
    if (writes(instruction->opcode) &&
        pl_extent_has((PlExtent){ PL_PROGRAM_ADDRESS, NOWHERE }, instruction->operand))
        return g_strdup_printf(_("its code at $%04X writes to $%04X, which is ROM on a cartridge."),
                               instruction->address, instruction->operand);
    return NULL;
}

gboolean pl_disk_code_check(const PlConversion *self, GError **error)
{
    for (guint i = 0; i < self->instructions->len; i++) {
        const PlInstruction *instruction = instruction_at(self, i);
        g_autofree char *reason =
            instruction->is_sure && is_unchanged(self, instruction) ? explain(instruction) : NULL;

        if (reason != NULL)
            return pl_conversion_refuse(error, reason);
    }
    return TRUE;
}
