#include "game/layout/pl-rom-console.h"

#include "game/layout/pl-finder.h"
#include "nes/pl-nes-inspect.h"

#define MAPPER_NROM 0
#define STACK_TOP 0xFF

static const PlNesMirroring mirrorings[] = {
    [PL_ROM_MIRRORING_HORIZONTAL] = PL_NES_MIRROR_HORIZONTAL,
    [PL_ROM_MIRRORING_VERTICAL] = PL_NES_MIRROR_VERTICAL,
    [PL_ROM_MIRRORING_FOUR_SCREEN] = PL_NES_MIRROR_FOUR_SCREEN,
};

static const PlNesFileKind file_kinds[] = {
    [PL_ROM_SECTION_PRG] = PL_NES_FILE_PROGRAM,
    [PL_ROM_SECTION_CHR] = PL_NES_FILE_TILES,
    [PL_ROM_SECTION_NAMETABLE] = PL_NES_FILE_NAMETABLE,
};

/* A cartridge that borrows its bytes, with the list of files that it owns. */
typedef struct {
    PlNesCartridge cartridge;
    PlNesDiskFile *files;
} Description;

static void description_clear(Description *description)
{
    g_free(description->files);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Description, description_clear)

static void describe_disk(Description *description, PlRom *rom)
{
    PlNesCartridge *cartridge = &description->cartridge;

    cartridge->n_files = pl_rom_get_n_sections(rom);
    cartridge->files = description->files = g_new(PlNesDiskFile, cartridge->n_files);
    for (guint i = 0; i < cartridge->n_files; i++) {
        const PlRomSection *file = pl_rom_get_section(rom, i);

        description->files[i] = (PlNesDiskFile){ file->id, file_kinds[file->kind],
                                                 file->load_address, file->data, file->size };
        if (file->boots)
            cartridge->boot_id = MAX(cartridge->boot_id, file->id);
    }
}

static void describe_banks(PlNesCartridge *cartridge, PlRom *rom)
{
    const PlRomSection *prg = pl_rom_find_section(rom, PL_ROM_SECTION_PRG);
    const PlRomSection *chr = pl_rom_find_section(rom, PL_ROM_SECTION_CHR);
    const PlRomSection *trainer = pl_rom_find_section(rom, PL_ROM_SECTION_TRAINER);

    cartridge->prg = prg->data;
    cartridge->prg_size = prg->size;
    if (chr != NULL) {
        cartridge->chr = chr->data;
        cartridge->chr_size = chr->size;
    }
    if (trainer != NULL)
        cartridge->trainer = trainer->data;
}

static void describe_game_alone(PlNesCartridge *cartridge, const PlLayout *layout)
{
    cartridge->mapper = MAPPER_NROM;
    cartridge->prg = layout->memory + PL_PROGRAM_ADDRESS;
    cartridge->prg_size = PL_PROGRAM_SIZE;
    cartridge->chr = layout->tiles;
    cartridge->chr_size = PL_TILES_SIZE;
}

static Description describe(PlRom *rom, const PlLayout *layout)
{
    Description description = { 0 };
    PlNesCartridge *cartridge = &description.cartridge;

    cartridge->mapper = pl_rom_get_mapper(rom);
    cartridge->mirroring = mirrorings[pl_rom_get_board(rom).mirroring];
    if (layout != NULL)
        cartridge->region = layout->region;
    else if (pl_rom_get_region(rom) == PL_ROM_REGION_PAL)
        cartridge->region = PL_NES_REGION_PAL;

    if (pl_rom_is_disk(rom))
        describe_disk(&description, rom);
    else if (layout != NULL && layout->shares_cartridge)
        describe_game_alone(cartridge, layout);
    else
        describe_banks(cartridge, rom);
    return description;
}

PlNes *pl_rom_console_new(PlRom *rom, GError **error)
{
    g_return_val_if_fail(rom != NULL, NULL);

    g_autoptr(PlLayout) layout = pl_layout_find(rom, NULL);

    return pl_rom_console_new_for_layout(rom, layout, error);
}

PlNes *pl_rom_console_new_for_layout(PlRom *rom, const PlLayout *layout, GError **error)
{
    g_return_val_if_fail(rom != NULL, NULL);

    g_auto(Description) description = describe(rom, layout);

    return pl_nes_new(&description.cartridge, error);
}

PlNes *pl_rom_console_new_in_region(PlRom *rom, PlNesRegion region, GError **error)
{
    g_return_val_if_fail(rom != NULL, NULL);

    g_autoptr(PlLayout) layout = pl_layout_find(rom, NULL);
    g_auto(Description) description = describe(rom, layout);

    description.cartridge.region = region;
    return pl_nes_new(&description.cartridge, error);
}

PlNes *pl_rom_console_new_flat(PlRom *rom, const PlLayout *layout)
{
    const PlRomSection *trainer = pl_rom_find_section(rom, PL_ROM_SECTION_TRAINER);
    PlNesCartridge cartridge = {
        .prg = layout->memory + PL_PROGRAM_ADDRESS,
        .prg_size = PL_PROGRAM_SIZE,
        .trainer = trainer != NULL ? trainer->data : NULL,
    };
    PlNes *nes = pl_nes_new(&cartridge, NULL);

    if (pl_rom_is_disk(rom))
        memcpy(pl_nes_get_wram(nes), layout->memory + PL_NES_WRAM_ADDRESS, PL_NES_WRAM_SIZE);
    memset(pl_nes_get_ram(nes), 0, PL_NES_RAM_SIZE);
    pl_nes_set_registers(nes, &(PlNesRegisters){ .s = STACK_TOP });
    return nes;
}
