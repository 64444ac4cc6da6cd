#include "game/disk/pl-conversion.h"

#include <glib/gi18n.h>

#include "nes/pl-opcodes.h"

gboolean pl_conversion_refuse(GError **error, const char *reason)
{
    g_set_error(error, PL_GAME_ERROR, PL_GAME_ERROR_UNSUPPORTED,
                _("This disk cannot be expanded: %s"), reason);
    return FALSE;
}

guint pl_conversion_find(PlConversion *self, PlFileList list, const PlSignature *signature)
{
    PlProgram program = { &(PlCodeBlock){ self->views[list]->memory, self->extents[list] }, 1 };
    PlMatch match = pl_signature_follow(signature, &program, self->lift.layout);

    return match.block != NULL ? match.address : 0;
}

void pl_conversion_call(PlConversion *self, PlFileList list, guint address, guint size,
                        PlSymbol routine)
{
    guint8 *code = memset(pl_conversion_at(self, list, address), PL_OPCODE_NOP, size);

    code[0] = PL_OPCODE_JSR;
    pl_write_word(code + 1, pl_layout_address(self->lift.layout, routine));
}

/* Returns: the list whose byte @instruction names */
static PlFileList find_target_list(const PlConversion *self, const PlInstruction *instruction)
{
    return pl_extent_has(self->extents[instruction->list], instruction->operand)
               ? instruction->list
               : PL_LIST_FIRST_WORLDS;
}

guint pl_conversion_redirect(PlConversion *self, PlFileList list, PlExtent from, guint to)
{
    guint count = 0;

    for (guint i = 0; i < self->instructions->len; i++) {
        const PlInstruction *instruction = &g_array_index(self->instructions, PlInstruction, i);

        if (!pl_extent_has(from, instruction->operand) ||
            find_target_list(self, instruction) != list || instruction->opcode == PL_OPCODE_JSR ||
            instruction->opcode == PL_OPCODE_JMP)
            continue;
        pl_write_word(pl_conversion_at(self, instruction->list, instruction->address + 1),
                      to + instruction->operand - from.start);
        count++;
    }
    return count;
}

static gboolean is_address(PlSymbol symbol)
{
    return symbol < PL_FIRST_PLAIN_NUMBER ||
           (symbol >= PL_FIRST_LOOK_SYMBOL && symbol < PL_FIRST_ENGINE_SYMBOL);
}

void pl_conversion_move(PlConversion *self, PlFileList list, PlExtent from, guint to)
{
    PlLayout *view = self->views[list];

    pl_conversion_redirect(self, list, from, to);
    memmove(self->lift.layout->memory + to, view->memory + from.start, from.end - from.start);
    for (PlSymbol symbol = 0; symbol < PL_N_SYMBOLS; symbol++) {
        if (is_address(symbol) && pl_extent_has(from, pl_layout_address(view, symbol)))
            view->symbols[symbol].address += to - from.start;
    }
}
