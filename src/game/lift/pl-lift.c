#include "game/lift/pl-lift.h"

#include "game/layout/pl-descriptor.h"
#include "game/layout/pl-release.h"
#include "game/lift/pl-module.h"
#include "nes/pl-opcodes.h"
#include "rom/pl-bytes.h"

void pl_lift_clear(PlLift *lift)
{
    g_clear_pointer(&lift->layout, pl_layout_free);
    g_clear_pointer(&lift->prg, g_byte_array_unref);
    g_clear_pointer(&lift->chr, g_byte_array_unref);
}

guint pl_lift_find(PlLift *lift, const PlSignature *signatures, gsize n_signatures)
{
    PlProgram program = { &(PlCodeBlock){ lift->layout->memory, lift->program }, 1 };

    for (gsize i = 0; i < n_signatures; i++) {
        PlMatch match = pl_signature_follow(&signatures[i], &program, lift->layout);

        if (match.block != NULL)
            return match.address;
    }
    return 0;
}

guint pl_lift_take_room(PlLift *lift, guint size)
{
    if (size > lift->room.end - lift->room.start)
        return 0;
    lift->room.start += size;
    return lift->room.start - size;
}

guint pl_lift_take_ram(PlLift *lift, guint size)
{
    if (size > lift->ram->end - lift->ram->start)
        return 0;
    lift->ram->end -= size;
    memset(lift->layout->memory + lift->ram->end, 0, size);
    return lift->ram->end;
}

guint pl_lift_take_bank(PlLift *lift)
{
    guint least = pl_layout_address(lift->layout, PL_SYMBOL_DATA_BANKS) +
                  pl_layout_size(lift->layout, PL_SYMBOL_DATA_BANKS);

    return lift->end_of_data > least ? --lift->end_of_data : 0;
}

void pl_lift_describe(const PlLift *lift, guint bank)
{
    PlLayout *layout = lift->layout;

    layout->symbols[PL_SYMBOL_DATA_BANKS].size =
        lift->end_of_data - pl_layout_address(layout, PL_SYMBOL_DATA_BANKS);
    pl_layout_vouch_for_builder(layout);
    pl_descriptor_move_to_bank(layout, bank, pl_lift_get_bank(lift, bank));
}

void pl_lift_supply_variable(PlLift *lift, PlSymbol variable)
{
    guint address = pl_layout_has(lift->layout, variable) ? 0 : pl_lift_take_ram(lift, 1);

    if (address != 0)
        pl_layout_define(lift->layout, variable, address, 0);
}

gboolean pl_lift_add_module(PlLift *lift, const char *name)
{
    PlModulePlace size = pl_module_measure(name);
    PlModulePlace place = { pl_lift_take_room(lift, size.code) };

    place.variables = pl_lift_take_ram(lift, size.variables);
    if (place.code == 0 || place.variables == 0 || !pl_module_can_link(name, lift->layout))
        return FALSE;
    pl_module_link(name, lift->layout, place, lift->layout->memory + place.code);
    return TRUE;
}

void pl_lift_redirect(PlLift *lift, guint address, PlSymbol target)
{
    pl_write_word(lift->layout->memory + address + 1, pl_layout_address(lift->layout, target));
}

void pl_lift_patch(PlLift *lift, guint address, guint size, guint8 opcode, PlSymbol target)
{
    memset(lift->layout->memory + address, PL_OPCODE_NOP, size);
    lift->layout->memory[address] = opcode;
    pl_lift_redirect(lift, address, target);
}

guint pl_lift_displace(PlLift *lift, PlSymbol routine, guint size)
{
    guint8 *memory = lift->layout->memory;
    guint old = pl_layout_address(lift->layout, routine);
    guint copy = pl_lift_take_room(lift, size + PL_JUMP_SIZE);

    if (copy == 0)
        return 0;
    memcpy(memory + copy, memory + old, size);
    memory[copy + size] = PL_OPCODE_JMP;
    pl_write_word(memory + copy + size + 1, old + size);
    pl_layout_define(lift->layout, routine, copy, 0);
    return old;
}

gboolean pl_lift_call_on_opening(PlLift *lift, PlSymbol routine)
{
    guint start = pl_layout_address(lift->layout, PL_SYMBOL_OPENING_CALLS);
    guint end = start + pl_layout_size(lift->layout, PL_SYMBOL_OPENING_CALLS);

    for (guint at = start; at < end; at += PL_JUMP_SIZE) {
        if (lift->layout->memory[at] == PL_OPCODE_RTS) {
            pl_lift_patch(lift, at, PL_JUMP_SIZE, PL_OPCODE_JSR, routine);
            return TRUE;
        }
    }
    return FALSE;
}
