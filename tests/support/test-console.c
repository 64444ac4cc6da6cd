#include "support/test-console.h"

#include "rom/pl-rom.h"
#include "support/test-support.h"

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

PlNes *test_console_new(GBytes *image)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PlRom) rom = pl_rom_new(image, &error);

    g_assert_no_error(error);

    const PlRomSection *prg = pl_rom_find_section(rom, PL_ROM_SECTION_PRG);
    const PlRomSection *chr = pl_rom_find_section(rom, PL_ROM_SECTION_CHR);
    g_autofree PlNesDiskFile *files = g_new(PlNesDiskFile, pl_rom_get_n_sections(rom));
    PlNesCartridge cartridge = {
        .mapper = pl_rom_get_mapper(rom),
        .mirroring = mirrorings[pl_rom_get_board(rom).mirroring],
        .prg = prg->data,
        .prg_size = prg->size,
        .chr = chr != NULL ? chr->data : NULL,
        .chr_size = chr != NULL ? chr->size : 0,
        .files = files,
        .n_files = pl_rom_get_n_sections(rom),
    };

    for (guint i = 0; i < cartridge.n_files; i++) {
        const PlRomSection *section = pl_rom_get_section(rom, i);

        files[i] = (PlNesDiskFile){ section->id, file_kinds[section->kind], section->load_address,
                                    section->data, section->size };
        cartridge.boot_id = MAX(cartridge.boot_id, section->boots ? section->id : 0);
    }

    PlNes *nes = pl_nes_new(&cartridge, &error);
    g_assert_no_error(error);
    return nes;
}

PlMovie *test_shared_movie(const char *name)
{
    g_autofree char *relative_path = g_build_filename("emulator", "movies", name, NULL);
    g_autofree char *path = test_shared_path(relative_path);

    if (path == NULL)
        return NULL;

    g_autoptr(GBytes) text = test_read_file(path);
    g_autoptr(GError) error = NULL;
    PlMovie *movie = pl_movie_new(text, &error);

    g_assert_no_error(error);
    return movie;
}

void test_console_run(PlNes *nes, guint count)
{
    for (guint i = 0; i < count; i++)
        pl_nes_run_frame(nes, NULL, NULL);
}

GBytes *test_console_snapshot(const PlNes *nes)
{
    gsize size = pl_nes_get_snapshot_size(nes);
    void *snapshot = g_malloc(size);

    pl_nes_save_snapshot(nes, snapshot);
    return g_bytes_new_take(snapshot, size);
}

void test_console_assert_same(const PlNes *nes, const PlNes *other)
{
    g_autoptr(GBytes) snapshot = test_console_snapshot(nes);
    g_autoptr(GBytes) other_snapshot = test_console_snapshot(other);
    const guint8 *bytes = g_bytes_get_data(snapshot, NULL);
    const guint8 *other_bytes = g_bytes_get_data(other_snapshot, NULL);
    gsize offset = 0;

    if (g_bytes_equal(snapshot, other_snapshot))
        return;
    while (bytes[offset] == other_bytes[offset])
        offset++;
    g_error("After frame %" G_GUINT64_FORMAT ", byte %zu of the state is $%02X and $%02X",
            pl_nes_get_frame_count(nes), offset, bytes[offset], other_bytes[offset]);
}

double test_console_measure_pitch(PlNes *nes)
{
    const int threshold = 200, n_frames = 60;
    static PlNesSound sound;
    guint n_rises = 0, n_samples = 0;
    gboolean is_high = TRUE;

    for (int frame = -n_frames / 4; frame < n_frames; frame++) {
        pl_nes_run_frame(nes, NULL, &sound);
        for (guint i = 0; frame >= 0 && i < sound.n_samples; i++, n_samples++) {
            n_rises += !is_high && sound.samples[i] > threshold;
            is_high = sound.samples[i] > (is_high ? -threshold : threshold);
        }
    }
    return (double)n_rises * PL_NES_SAMPLE_RATE / n_samples;
}
