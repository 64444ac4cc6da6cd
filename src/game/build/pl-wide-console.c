#include "game/build/pl-wide-console.h"

#include "game/layout/pl-engine-symbols.h"
#include "nes/pl-nes-inspect.h"

#define MAPPER_MMC3 4
#define BANK_SELECT 0x8000
#define BANK_DATA 0x8001
#define FIRST_PRG_REGISTER 6
#define SECOND_PRG_REGISTER 7
#define SECOND_WINDOW 0xA000
#define SWAPS_WINDOWS 0x40 /* in BANK_SELECT: the first register is then for the third window */
#define THIRD_WINDOW 0xC000

#define STACK_TOP 0xFF
/* The longest stream takes a tenth of this. */
#define MAX_LOAD_CYCLES 600000

static const PlSymbol needed[] = {
    PL_SYMBOL_LOAD_STREAMS, PL_SYMBOL_LAST_TABLE,      PL_SYMBOL_LAST_BYTE,
    PL_SYMBOL_AREA_BANKS,   PL_SYMBOL_DATA_BANKS,      PL_SYMBOL_BANK_WINDOW,
    PL_SYMBOL_WIDE_RECORDS, PL_SYMBOL_WINDOW_REGISTER, PL_SYMBOL_OBJECT_READER,
    PL_SYMBOL_WIDE_TURN,    PL_SYMBOL_ENEMY_STREAM,
};

static gsize locate_bank(const PlLayout *layout)
{
    return (gsize)pl_layout_address(layout, PL_SYMBOL_DATA_BANKS) * PL_BANK_SIZE;
}

gboolean pl_wide_console_is_possible(const PlLayout *layout)
{
    for (gsize i = 0; i < G_N_ELEMENTS(needed); i++) {
        if (!pl_layout_has(layout, needed[i]))
            return FALSE;
    }
    return locate_bank(layout) + PL_BANK_SIZE <= layout->prg_size;
}

/* Fills the bank of @window with what the builder has there; the layout may lead to a bank that is
 * only partly the same. Returns: its number */
static guint8 fill_bank(guint8 *prg, const PlLayout *layout, guint window)
{
    gssize offset = pl_layout_locate_beside(layout, PL_SYMBOL_BUILD_COLUMN, window);
    gsize bank = (offset - layout->prg_offset) / PL_BANK_SIZE % (layout->prg_size / PL_BANK_SIZE);

    memcpy(prg + bank * PL_BANK_SIZE, pl_layout_get_window(layout, PL_SYMBOL_BUILD_COLUMN, window),
           PL_BANK_SIZE);
    return bank;
}

static void switch_in(PlNes *nes, guint8 select, guint8 bank)
{
    pl_nes_write(nes, BANK_SELECT, select);
    pl_nes_write(nes, BANK_DATA, bank);
}

PlNes *pl_wide_console_new(PlRom *rom, const PlLayout *layout, GBytes *stream)
{
    const guint8 *file = g_bytes_get_data(pl_rom_get_bytes(rom), NULL);
    g_autofree guint8 *prg = g_memdup2(file + layout->prg_offset, layout->prg_size);
    guint8 mode = pl_layout_address(layout, PL_SYMBOL_WINDOW_REGISTER) & SWAPS_WINDOWS;
    guint8 first = fill_bank(prg, layout, mode ? THIRD_WINDOW : PL_PROGRAM_ADDRESS);
    guint8 second = fill_bank(prg, layout, SECOND_WINDOW);
    PlNesCartridge cartridge = {
        .region = layout->region,
        .mapper = MAPPER_MMC3,
        .prg = prg,
        .prg_size = layout->prg_size,
    };

    memset(prg + locate_bank(layout), PL_ENEMY_STREAM_END, PL_BANK_SIZE);
    memcpy(prg + locate_bank(layout), g_bytes_get_data(stream, NULL), g_bytes_get_size(stream));

    PlNes *nes = pl_nes_new(&cartridge, NULL);
    if (nes == NULL)
        return NULL;
    switch_in(nes, mode | FIRST_PRG_REGISTER, first);
    switch_in(nes, mode | SECOND_PRG_REGISTER, second);
    memcpy(pl_nes_get_wram(nes), layout->memory + PL_NES_WRAM_ADDRESS, PL_NES_WRAM_SIZE);
    memset(pl_nes_get_ram(nes), 0, PL_NES_RAM_SIZE);
    pl_nes_set_registers(nes, &(PlNesRegisters){ .s = STACK_TOP });
    return nes;
}

static void point(PlNes *nes, guint16 pointer, guint address)
{
    pl_nes_poke(nes, pointer, address & G_MAXUINT8);
    pl_nes_poke(nes, pointer + 1, address >> 8);
}

/* The area has the pointer 0, and the first entry of the tables. */
gboolean pl_wide_console_load(PlNes *nes, const PlLayout *layout, gsize size)
{
    guint window = pl_layout_address(layout, PL_SYMBOL_BANK_WINDOW);
    PlNesCall request = { .address = pl_layout_address(layout, PL_SYMBOL_LOAD_STREAMS),
                          .max_cycles = MAX_LOAD_CYCLES };

    point(nes, pl_layout_address(layout, PL_SYMBOL_OBJECT_STREAM), window);
    point(nes, pl_layout_address(layout, PL_SYMBOL_ENEMY_STREAM), window + size);
    pl_nes_poke(nes, pl_layout_address(layout, PL_SYMBOL_LAST_TABLE),
                pl_nes_peek(nes, pl_layout_address(layout, PL_SYMBOL_LAST_BYTE)));
    pl_nes_poke(nes, pl_layout_address(layout, PL_SYMBOL_AREA_BANKS),
                pl_layout_address(layout, PL_SYMBOL_DATA_BANKS) |
                    PL_WIDE_STREAM_BIT(PL_STREAM_OBJECTS));
    return pl_nes_call(nes, &request, NULL) == PL_NES_CALL_RETURNED;
}

gboolean pl_wide_console_shows_stream(const PlNes *nes, const PlLayout *layout)
{
    return pl_nes_find_in_prg(nes, pl_layout_address(layout, PL_SYMBOL_BANK_WINDOW)) ==
           (gssize)locate_bank(layout);
}

guint pl_wide_console_get_offset(const PlNes *nes, const PlLayout *layout, PlSymbol pointer)
{
    guint16 at = pl_layout_address(layout, pointer);

    return (pl_nes_peek(nes, at) | pl_nes_peek(nes, at + 1) << 8) -
           pl_layout_address(layout, PL_SYMBOL_BANK_WINDOW) - PL_HEADER_SIZE;
}
