#include "nes/pl-mapper.h"

#include "nes/pl-ppu.h"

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

void pl_mapper_map_chr_for(PlNes *nes, PlChrReader reader, guint address, gsize size, int bank)
{
    map_banks(&nes->chr_pages[reader][address / PL_CHR_PAGE_SIZE], PL_CHR_PAGE_SIZE, size, bank,
              nes->board.chr, nes->board.chr_size);
}

void pl_mapper_map_chr(PlNes *nes, guint address, gsize size, int bank)
{
    map_banks(&nes->chr_pages[PL_CHR_FOR_CPU][address / PL_CHR_PAGE_SIZE], PL_CHR_PAGE_SIZE, size,
              bank, nes->board.chr, nes->board.chr_size);
    for (PlChrReader reader = PL_CHR_FOR_TILES; reader < PL_N_CHR_READERS; reader++)
        memcpy(nes->chr_pages[reader], nes->chr_pages[PL_CHR_FOR_CPU], sizeof *nes->chr_pages);
}

void pl_mapper_map_ram(PlNes *nes, guint address, gsize size, guint8 *ram)
{
    for (guint i = 0, page = address / PL_PAGE_SIZE; i < size / PL_PAGE_SIZE; i++, page++)
        nes->readable[page] = nes->writable[page] = ram + i * PL_PAGE_SIZE;
}

void pl_mapper_protect(PlNes *nes, guint address, gsize size)
{
    for (guint i = 0; i < size / PL_PAGE_SIZE; i++)
        nes->writable[address / PL_PAGE_SIZE + i] = NULL;
}

void pl_mapper_mirror(PlNes *nes, PlNesMirroring mirroring)
{
    if (nes->board.mirroring == PL_NES_MIRROR_FOUR_SCREEN)
        mirroring = PL_NES_MIRROR_FOUR_SCREEN;
    for (guint i = 0; i < PL_N_NAMETABLES; i++)
        nes->nametables[i] = nes->state.ppu.vram[nametable_layouts[mirroring][i]];
}

void pl_mapper_power(PlNes *nes)
{
    memset(nes->board.state, 0, nes->board.state_size);
    for (guint address = 0; address < PL_BUS_PPU; address += PL_NES_RAM_SIZE)
        pl_mapper_map_ram(nes, address, PL_NES_RAM_SIZE, nes->state.ram);
    pl_mapper_map_ram(nes, PL_NES_WRAM_ADDRESS, PL_NES_WRAM_SIZE, nes->state.wram);
    if (nes->board.trainer != NULL)
        memcpy(nes->state.wram + TRAINER_ADDRESS - PL_NES_WRAM_ADDRESS, nes->board.trainer,
               PL_NES_TRAINER_SIZE);
    nes->state.due[PL_CHIP_MAPPER] = PL_NEVER;
    if (nes->board.mapper->power != NULL)
        nes->board.mapper->power(nes);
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
        nes->board.mapper->arrange(nes);
}

/* The boards with no more than one latch */

static guint8 *get_latch(PlNes *nes)
{
    return nes->board.state;
}

static bool write_latch(PlNes *nes, guint16 address, guint8 value)
{
    if (address >= PL_BUS_PRG)
        *get_latch(nes) = value;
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
    pl_mapper_map_prg(nes, 0x8000, 16 * PL_KIB, *get_latch(nes));
    pl_mapper_map_prg(nes, 0xC000, 16 * PL_KIB, -1);
}

static void arrange_cnrom(PlNes *nes)
{
    map_whole_banks(nes, 0, *get_latch(nes));
}

static void arrange_gxrom(PlNes *nes)
{
    map_whole_banks(nes, *get_latch(nes) >> 4, *get_latch(nes) & 0x0F);
}

const PlMapper pl_mapper_nrom = { .arrange = arrange_nrom };
const PlMapper pl_mapper_uxrom = { sizeof(guint8), arrange_uxrom, .write = write_latch };
const PlMapper pl_mapper_cnrom = { sizeof(guint8), arrange_cnrom, .write = write_latch };
const PlMapper pl_mapper_gxrom = { sizeof(guint8), arrange_gxrom, .write = write_latch };
