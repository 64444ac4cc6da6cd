#include "game/layout/pl-routine.h"

#include "game/layout/pl-engine-symbols.h"
#include "nes/pl-nes-inspect.h"
#include "nes/pl-opcodes.h"

#define STACK_TOP 0xFF
/* Retail columns take up to 5,000. */
#define MAX_CYCLES 1000000

static void leave_out_far_calls(PlNes *nes, const PlLayout *layout)
{
    if (pl_layout_has(layout, PL_SYMBOL_FAR_CALL))
        pl_nes_poke(nes, pl_layout_address(layout, PL_SYMBOL_FAR_CALL), PL_OPCODE_RTS);
}

PlNes *pl_routine_new_console(PlRom *rom, const PlLayout *layout, PlSymbol routine)
{
    const PlRomSection *trainer = pl_rom_find_section(rom, PL_ROM_SECTION_TRAINER);
    g_autofree guint8 *prg = g_malloc(PL_PROGRAM_SIZE);
    PlNesCartridge cartridge = {
        .region = layout->region,
        .prg = prg,
        .prg_size = PL_PROGRAM_SIZE,
        .trainer = trainer != NULL ? trainer->data : NULL,
    };

    for (guint at = 0; at < PL_PROGRAM_SIZE; at += PL_BANK_SIZE)
        memcpy(prg + at, pl_layout_get_window(layout, routine, PL_PROGRAM_ADDRESS + at),
               PL_BANK_SIZE);

    PlNes *nes = pl_nes_new(&cartridge, NULL);
    if (trainer == NULL)
        memcpy(pl_nes_get_wram(nes), pl_layout_get_window(layout, routine, PL_NES_WRAM_ADDRESS),
               PL_NES_WRAM_SIZE);
    memset(pl_nes_get_ram(nes), 0, PL_NES_RAM_SIZE);
    pl_nes_set_registers(nes, &(PlNesRegisters){ .s = STACK_TOP });
    leave_out_far_calls(nes, layout);
    return nes;
}

static void copy_ram(PlNes *to, PlNes *from)
{
    memcpy(pl_nes_get_ram(to), pl_nes_get_ram(from), PL_NES_RAM_SIZE);
    memcpy(pl_nes_get_wram(to), pl_nes_get_wram(from), PL_NES_WRAM_SIZE);
}

static gboolean call(PlNes *nes, const PlLayout *layout, PlSymbol routine)
{
    PlNesCall request = { .address = pl_layout_address(layout, routine), .max_cycles = MAX_CYCLES };

    return pl_nes_call(nes, &request, NULL) == PL_NES_CALL_RETURNED;
}

/* How a game switches banks, and where it notes that, is its own affair. So the routine runs in a
 * second console that has the right ones. */
static gboolean call_aside(PlNes *nes, PlRom *rom, const PlLayout *layout, PlSymbol routine)
{
    g_autoptr(PlNes) flat = pl_routine_new_console(rom, layout, routine);
    PlNesRegisters registers = pl_nes_get_registers(nes);
    guint16 far_call = pl_layout_address(layout, PL_SYMBOL_FAR_CALL);
    guint8 opcode = pl_nes_peek(nes, far_call);

    copy_ram(flat, nes);
    pl_nes_set_registers(flat, &registers);
    leave_out_far_calls(flat, layout);
    if (!call(flat, layout, routine))
        return FALSE;
    if (pl_layout_has(layout, PL_SYMBOL_FAR_CALL))
        pl_nes_poke(flat, far_call, opcode);
    copy_ram(nes, flat);
    return TRUE;
}

static gboolean has_banks(const PlNes *nes, const PlLayout *layout, PlSymbol routine)
{
    for (guint address = PL_PROGRAM_ADDRESS; address < PL_ADDRESS_SPACE; address += PL_BANK_SIZE) {
        gssize offset = pl_layout_locate_beside(layout, routine, address);

        /* What was a disk has the same bytes in several banks. */
        if (pl_layout_has(layout, PL_SYMBOL_DIRECTORY) &&
            !pl_layout_is_switched(layout, routine, address))
            continue;
        if (offset >= 0 && offset != (gssize)layout->prg_offset + pl_nes_find_in_prg(nes, address))
            return FALSE;
    }
    return TRUE;
}

gboolean pl_routine_call(PlNes *nes, PlRom *rom, const PlLayout *layout, PlSymbol routine)
{
    return layout->image == NULL || has_banks(nes, layout, routine)
               ? call(nes, layout, routine)
               : call_aside(nes, rom, layout, routine);
}

gboolean pl_routine_call_as_guest(PlNes *nes, PlSymbol host, PlRom *rom, const PlLayout *layout,
                                  PlSymbol routine)
{
    guint address = pl_layout_address(layout, routine);

    return pl_layout_locate_beside(layout, host, address) ==
                   pl_layout_locate_entry(layout, routine, 0)
               ? call(nes, layout, routine)
               : call_aside(nes, rom, layout, routine);
}
