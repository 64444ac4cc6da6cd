#include "game/layout/pl-board.h"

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

static void describe_disk(PlNesCartridge *cartridge, PlRom *rom, PlNesDiskFile *files)
{
    cartridge->files = files;
    cartridge->n_files = pl_rom_get_n_sections(rom);
    for (guint i = 0; i < cartridge->n_files; i++) {
        const PlRomSection *file = pl_rom_get_section(rom, i);

        files[i] = (PlNesDiskFile){ file->id, file_kinds[file->kind], file->load_address,
                                    file->data, file->size };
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
    cartridge->mapper = PL_MAPPER_NROM;
    cartridge->prg = layout->memory + PL_PROGRAM_ADDRESS;
    cartridge->prg_size = PL_PROGRAM_SIZE;
    cartridge->chr = layout->tile_sets[PL_AREA_OVERWORLD].bytes;
    cartridge->chr_size = PL_TILES_SIZE;
}

PlNes *pl_board_new_console(PlRom *rom, const PlLayout *layout, PlNesRegion region, GError **error)
{
    PlNesCartridge cartridge = { .mapper = pl_rom_get_mapper(rom),
                                 .mirroring = mirrorings[pl_rom_get_board(rom).mirroring],
                                 .region = region };
    g_autofree PlNesDiskFile *files = g_new(PlNesDiskFile, pl_rom_get_n_sections(rom));

    if (pl_rom_is_disk(rom))
        describe_disk(&cartridge, rom, files);
    else if (layout != NULL && layout->shares_cartridge)
        describe_game_alone(&cartridge, layout);
    else
        describe_banks(&cartridge, rom);
    return pl_nes_new(&cartridge, error);
}
