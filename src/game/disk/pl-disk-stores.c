/* A disk game runs in RAM, and writes over its own tables and code. Below $8000 it still can. */
#include "game/disk/pl-disk-changes.h"
#include "game/disk/pl-disk-code.h"
#include "game/layout/pl-text-symbols.h"
#include "game/layout/pl-title-symbols.h"
#include "nes/pl-opcodes.h"

#define ENEMY_ATTRIBUTES_SIZE 27
#define LEAVES_SIZE 24

/* From a store to the comparison that has the same kind of address. */
#define STORE_TO_COMPARISON 0x40

// clang-format off
/* Instructions of which the game changes a byte. */
static const struct {
    PlSignature signature;
    guint start, size;
} changing_code[] = {
    { { "C5 .. F0 06 0E .... 2E" }, 4, 3 },       /* whether a brother stops quickly */
    { { "69 01 85 00 A5 00 C9 .. 90 .. B5" }, 4, 4 }, /* how near the player keeps a plant in */
};

static const PlSignature leaves = { "9D .... BD .... 18 7D .... 9D .... CA 10" };
#define TO_LEAVES_OPERAND 4

static const PlSignature ending_message = { "98 18 69 .. 8D wwww AD", { PL_TAKE(CHOSEN_PACKETS) } };
#define TO_MESSAGE_STORE 4
// clang-format on

/* The operands of the stores that engine/disk*.s do otherwise, and of those for a disk's errors. */
static const struct {
    PlFileList list;
    PlSymbol operand;
} needless_stores[] = {
    { PL_LIST_FIRST_WORLDS, PL_SYMBOL_TITLE_STAR_BASE_LOW },
    { PL_LIST_FIRST_WORLDS, PL_SYMBOL_TEXT_PROBLEM_OPERAND },
    { PL_LIST_FIRST_WORLDS, PL_SYMBOL_TEXT_CODE_HIGH_OPERAND },
    { PL_LIST_FIRST_WORLDS, PL_SYMBOL_TEXT_CODE_LOW_OPERAND },
    { PL_LIST_ENDING, PL_SYMBOL_TEXT_ENDING_NAME_OPERAND },
    { PL_LIST_ENDING, PL_SYMBOL_TEXT_CHEER_NAME_OPERAND },
};

static const PlSymbol ending_symbols[] = { PL_SYMBOL_TEXT_ENDING_NAMES,
                                           PL_SYMBOL_TEXT_ENDING_WIDTH_OPERAND,
                                           PL_SYMBOL_TEXT_ENDING_NAME_OPERAND,
                                           PL_SYMBOL_TEXT_CHEER_NAME_OPERAND };

static gboolean move_enemy_attributes(PlConversion *self)
{
    guint start = pl_layout_address(self->lift.layout, PL_SYMBOL_ENEMY_ATTRIBUTES);
    PlExtent table = { start, start + ENEMY_ATTRIBUTES_SIZE };

    if (table.end > PL_BIOS_ADDRESS || !pl_disk_code_writes_to(self, table))
        return TRUE;

    guint to = pl_lift_take_ram(&self->lift, ENEMY_ATTRIBUTES_SIZE);
    pl_conversion_move(self, PL_LIST_FIRST_WORLDS, table, to);
    return to != 0;
}

/* The game jumps to a copy in RAM, and that jumps back. */
static gboolean move_code(PlConversion *self, guint index)
{
    guint8 *memory = self->lift.layout->memory;
    guint found = pl_conversion_find(self, PL_LIST_FIRST_WORLDS, &changing_code[index].signature);
    guint start = found + changing_code[index].start, size = changing_code[index].size;

    if (found == 0 || !pl_disk_code_writes_to(self, (PlExtent){ start, start + size }))
        return TRUE;

    guint to = pl_lift_take_ram(&self->lift, size + PL_JUMP_SIZE);
    pl_conversion_move(self, PL_LIST_FIRST_WORLDS, (PlExtent){ start, start + size }, to);
    memory[start] = memory[to + size] = PL_OPCODE_JMP;
    pl_write_word(memory + start + 1, to);
    pl_write_word(memory + to + size + 1, start + size);
    return to != 0;
}

/* Two files have the wind. Its leaves are never still, so both can start from the same places. */
static gboolean move_leaves(PlConversion *self)
{
    guint to = 0;

    for (PlFileList list = PL_LIST_LATER_WORLDS; list < PL_N_FILE_LISTS; list++) {
        guint code = pl_conversion_find(self, list, &leaves);
        guint start = pl_read_word(pl_conversion_at(self, list, code + TO_LEAVES_OPERAND));

        if (code == 0 || start + LEAVES_SIZE > PL_BIOS_ADDRESS)
            continue;
        to = to != 0 ? to : pl_lift_take_ram(&self->lift, LEAVES_SIZE);
        if (to == 0)
            return FALSE;
        pl_conversion_move(self, list, (PlExtent){ start, start + LEAVES_SIZE }, to);
    }
    return TRUE;
}

/* The module is linked with symbols that only the ending has. */
static gboolean say_names(PlConversion *self)
{
    PlLayout *layout = self->lift.layout;
    const PlLayout *ending = self->views[PL_LIST_ENDING];

    if (!pl_layout_has(ending, PL_SYMBOL_TEXT_ENDING_NAMES))
        return TRUE;

    guint code = pl_conversion_find(self, PL_LIST_ENDING, &ending_message);
    for (gsize i = 0; i < G_N_ELEMENTS(ending_symbols); i++)
        layout->symbols[ending_symbols[i]] = ending->symbols[ending_symbols[i]];
    if (code == 0 || !pl_lift_add_module(&self->lift, "disk-names"))
        return FALSE;
    for (gsize i = 0; i < G_N_ELEMENTS(ending_symbols); i++)
        pl_layout_forget(layout, ending_symbols[i]);
    pl_conversion_call(self, PL_LIST_ENDING, code + TO_MESSAGE_STORE, PL_JUMP_SIZE,
                       PL_SYMBOL_SAY_NAME);
    return TRUE;
}

/* Their operands stay, since edits of the text and the title keep those up to date. */
static void disarm_stores(PlConversion *self)
{
    for (gsize i = 0; i < G_N_ELEMENTS(needless_stores); i++) {
        PlLayout *view = self->views[needless_stores[i].list];
        guint operand = pl_layout_address(view, needless_stores[i].operand);

        if (operand != 0)
            view->memory[operand - 1] |= STORE_TO_COMPARISON;
    }
}

gboolean pl_disk_turn_stores(PlConversion *self)
{
    for (guint i = 0; i < G_N_ELEMENTS(changing_code); i++) {
        if (!move_code(self, i))
            return FALSE;
    }
    disarm_stores(self);
    return move_enemy_attributes(self) && move_leaves(self) && say_names(self);
}
