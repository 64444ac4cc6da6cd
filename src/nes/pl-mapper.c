#include "nes/pl-bus.h"

#include <glib/gi18n.h>

#define MAX_ROM_SIZE (8 * PL_KIB * PL_KIB)
#define SMALLEST_ROM_SIZE (8 * PL_KIB)
#define TRAINER_ADDRESS 0x7000

static const guint8 nametable_layouts[][PL_N_NAMETABLES] = {
    [PL_NES_MIRROR_HORIZONTAL] = { 0, 0, 1, 1 },  [PL_NES_MIRROR_VERTICAL] = { 0, 1, 0, 1 },
    [PL_NES_MIRROR_FOUR_SCREEN] = { 0, 1, 2, 3 }, [PL_NES_MIRROR_FIRST] = { 0, 0, 0, 0 },
    [PL_NES_MIRROR_SECOND] = { 1, 1, 1, 1 },
};

static void map_banks(guint8 **pages, gsize page_size, gsize size, int bank, guint8 *memory,
                      guint memory_size)
{
    guint offset = (bank >= 0 ? bank * size : (memory_size - 1) * size * -bank) % memory_size;

    for (guint i = 0; i < size / page_size; i++) {
        pages[i] = memory + offset;
        offset = offset + page_size < memory_size ? offset + page_size : 0;
    }
}

void pl_mapper_map_prg(PlNes *nes, guint address, gsize size, int bank)
{
    map_banks(&nes->readable[address / PL_PAGE_SIZE], PL_PAGE_SIZE, size, bank, nes->board.prg,
              nes->board.prg_size);
}

void pl_mapper_map_chr(PlNes *nes, guint address, gsize size, int bank)
{
    bool is_ram = nes->board.chr_size == 0;

    map_banks(&nes->chr_pages[address / PL_CHR_PAGE_SIZE], PL_CHR_PAGE_SIZE, size, bank,
              is_ram ? nes->state.chr_ram : nes->board.chr,
              is_ram ? PL_CHR_RAM_SIZE : nes->board.chr_size);
}

void pl_mapper_map_ram(PlNes *nes, guint address, gsize size, guint8 *ram)
{
    for (guint i = 0, page = address / PL_PAGE_SIZE; i < size / PL_PAGE_SIZE; i++, page++)
        nes->readable[page] = nes->writable[page] = ram + i * PL_PAGE_SIZE;
}

void pl_mapper_mirror(PlNes *nes, PlNesMirroring mirroring)
{
    if (nes->board.mirroring == PL_NES_MIRROR_FOUR_SCREEN)
        mirroring = PL_NES_MIRROR_FOUR_SCREEN;
    for (guint i = 0; i < PL_N_NAMETABLES; i++)
        nes->nametables[i] = nes->state.ppu.vram[nametable_layouts[mirroring][i]];
}

/* The boards with no more than one latch. */

static bool write_latch(PlNes *nes, guint16 address, guint8 value)
{
    if (address >= PL_BUS_PRG)
        nes->state.mapper.latch = value;
    return address >= PL_BUS_PRG;
}

static void map_whole_banks(PlNes *nes, int prg_bank, int chr_bank)
{
    pl_mapper_map_prg(nes, PL_BUS_PRG, 32 * PL_KIB, prg_bank);
    pl_mapper_map_chr(nes, 0, 8 * PL_KIB, chr_bank);
    pl_mapper_mirror(nes, nes->board.mirroring);
}

static void arrange_nrom(PlNes *nes)
{
    map_whole_banks(nes, 0, 0);
}

static void arrange_uxrom(PlNes *nes)
{
    map_whole_banks(nes, 0, 0);
    pl_mapper_map_prg(nes, 0x8000, 16 * PL_KIB, nes->state.mapper.latch);
    pl_mapper_map_prg(nes, 0xC000, 16 * PL_KIB, -1);
}

static void arrange_cnrom(PlNes *nes)
{
    map_whole_banks(nes, 0, nes->state.mapper.latch);
}

static void arrange_gxrom(PlNes *nes)
{
    map_whole_banks(nes, nes->state.mapper.latch >> 4, nes->state.mapper.latch & 0x0F);
}

static const PlMapper nrom = { 0, arrange_nrom };
static const PlMapper uxrom = { 2, arrange_uxrom, .write = write_latch };
static const PlMapper cnrom = { 3, arrange_cnrom, .write = write_latch };
static const PlMapper gxrom = { 66, arrange_gxrom, .write = write_latch };

static const PlMapper *const mappers[] = { &nrom,    &pl_mmc1, &uxrom, &cnrom,
                                           &pl_mmc3, &pl_fds,  &gxrom };

static const PlMapper *find_mapper(guint number, GError **error)
{
    for (guint i = 0; i < G_N_ELEMENTS(mappers); i++) {
        if (mappers[i]->number == number)
            return mappers[i];
    }
    g_set_error(error, PL_NES_ERROR, PL_NES_ERROR_UNKNOWN_MAPPER,
                _("This ROM needs mapper %u, and the built-in console has only mappers 0, 1, 2, 3, "
                  "4 and 66. Play it in another emulator."),
                number);
    return NULL;
}

static guint8 *copy_rom(const guint8 *bytes, gsize size, gsize *padded_size)
{
    *padded_size = (size + SMALLEST_ROM_SIZE - 1) / SMALLEST_ROM_SIZE * SMALLEST_ROM_SIZE;
    return size > 0 ? memcpy(g_malloc0(*padded_size), bytes, size) : NULL;
}

bool pl_board_init(PlBoard *board, const PlNesCartridge *cartridge, GError **error)
{
    *board = (PlBoard){ find_mapper(cartridge->mapper, error), cartridge->mirroring };
    if (board->mapper == NULL)
        return false;
    if (board->mapper == &pl_fds)
        return pl_disk_init(&board->disk, cartridge, error);
    if (cartridge->prg_size == 0 || MAX(cartridge->prg_size, cartridge->chr_size) > MAX_ROM_SIZE) {
        g_set_error_literal(error, PL_NES_ERROR, PL_NES_ERROR_BAD_CARTRIDGE,
                            _("This ROM has no program, or is larger than any cartridge."));
        return false;
    }
    board->prg = copy_rom(cartridge->prg, cartridge->prg_size, &board->prg_size);
    board->chr = copy_rom(cartridge->chr, cartridge->chr_size, &board->chr_size);
    board->trainer = g_memdup2(cartridge->trainer, PL_NES_TRAINER_SIZE);
    return true;
}

void pl_board_clear(PlBoard *board)
{
    g_free(board->prg);
    g_free(board->chr);
    g_free(board->trainer);
    pl_disk_clear(&board->disk);
}

void pl_mapper_power(PlNes *nes)
{
    for (guint address = 0; address < PL_BUS_PPU; address += PL_NES_RAM_SIZE)
        pl_mapper_map_ram(nes, address, PL_NES_RAM_SIZE, nes->state.ram);
    pl_mapper_map_ram(nes, PL_NES_WRAM_ADDRESS, PL_NES_WRAM_SIZE, nes->state.wram);
    if (nes->board.trainer != NULL)
        memcpy(nes->state.wram + TRAINER_ADDRESS - PL_NES_WRAM_ADDRESS, nes->board.trainer,
               PL_NES_TRAINER_SIZE);
    nes->state.due[PL_CHIP_MAPPER] = PL_NEVER;
    if (nes->board.mapper->power != NULL)
        nes->board.mapper->power(nes);
    pl_mapper_arrange(nes);
}

void pl_mapper_arrange(PlNes *nes)
{
    nes->board.mapper->arrange(nes);
}

void pl_mapper_catch_up(PlNes *nes)
{
    if (nes->board.mapper->catch_up != NULL)
        nes->board.mapper->catch_up(nes);
}

void pl_mapper_write(PlNes *nes, guint16 address, guint8 value)
{
    if (nes->board.mapper->write == NULL)
        return;
    pl_ppu_catch_up_to_access(nes);
    if (nes->board.mapper->write(nes, address, value))
        pl_mapper_arrange(nes);
}
