#include "game/finder/pl-trial.h"

#include "game/finder/pl-portraits.h"
#include "game/layout/pl-board.h"
#include "nes/pl-nes-inspect.h"

/* The finest that any board switches. */
#define CHUNK_SIZE 0x400
#define TABLE_SIZE (PL_TILES_SIZE / 2)
#define MAX_COLUMN_CYCLES 300000

/* The title screen of the first game takes 33. */
#define MAX_WAIT_FRAMES 300
/* A switch waits for the next NMI. */
#define SETTLING_FRAMES 2

/* Running the game */

static void set(PlNes *nes, const PlLayout *layout, PlSymbol variable, guint8 value)
{
    if (pl_layout_has(layout, variable))
        pl_nes_poke(nes, pl_layout_address(layout, variable), value);
}

static gboolean run_until(PlNes *nes, const PlLayout *layout, guint mode)
{
    for (guint frame = 0; frame < MAX_WAIT_FRAMES; frame++) {
        pl_nes_run_frame(nes, NULL, NULL);
        if (pl_nes_peek(nes, pl_layout_address(layout, PL_SYMBOL_MODE)) == mode &&
            pl_nes_peek(nes, pl_layout_address(layout, PL_SYMBOL_TASK)) ==
                pl_layout_get_run_task(layout))
            return TRUE;
    }
    return FALSE;
}

static gboolean enter(PlNes *nes, const PlLayout *layout, PlAreaType type)
{
    set(nes, layout, PL_SYMBOL_AREA_POINTER, type * PL_AREAS_PER_TYPE);
    set(nes, layout, PL_SYMBOL_SKIP_CARD, TRUE);
    set(nes, layout, PL_SYMBOL_SCREEN_OFF, TRUE);
    set(nes, layout, PL_SYMBOL_SPLIT_ON, FALSE);
    set(nes, layout, PL_SYMBOL_LOAD_TIMER, TRUE);
    set(nes, layout, PL_SYMBOL_MODE, PL_MODE_PLAY);
    set(nes, layout, PL_SYMBOL_TASK, 0);
    /* So that the screen with the lives is left out in a castle too. */
    set(nes, layout, PL_SYMBOL_ENTRY_MODE, TRUE);
    if (!run_until(nes, layout, PL_MODE_PLAY))
        return FALSE;
    for (guint frame = 0; frame < SETTLING_FRAMES; frame++)
        pl_nes_run_frame(nes, NULL, NULL);
    return TRUE;
}

/* Tiles */

static gboolean has_fixed_tiles(const PlLayout *layout, PlRom *rom)
{
    return pl_rom_is_disk(rom) || layout->shares_cartridge ||
           pl_layout_has(layout, PL_SYMBOL_AREA_BANKS) ||
           (pl_rom_get_mapper(rom) == PL_MAPPER_NROM && layout->tile_sets[0].map.count > 0);
}

static PlTileSet *read_tiles(const PlNes *nes, PlRom *rom)
{
    const PlRomSection *chr = pl_rom_find_section(rom, PL_ROM_SECTION_CHR);
    PlTileSet *tiles = g_new0(PlTileSet, 1);
    guint size = pl_nes_has_tall_sprites(nes) ? sizeof tiles->bytes : PL_TILES_SIZE;

    for (guint address = 0; address < size; address += CHUNK_SIZE) {
        PlNesLayer layer =
            address / TABLE_SIZE == 1 ? PL_NES_LAYER_BACKGROUND : PL_NES_LAYER_SPRITES;
        guint table = address < PL_TILES_SIZE ? pl_nes_get_pattern_table(nes, layer) : TABLE_SIZE;
        guint source = table + address % TABLE_SIZE;
        gssize at = pl_nes_find_in_chr(nes, layer, source);
        /* The console repeats a CHR of an odd size, so the file may end sooner. */
        gboolean is_in_file = at >= 0 && (gsize)at + CHUNK_SIZE <= chr->size;

        if (is_in_file)
            pl_memory_map_show(&tiles->map, tiles->bytes,
                               (PlSegment){ chr->offset + at, address, CHUNK_SIZE },
                               chr->data + at);
        for (guint i = 0; !is_in_file && i < CHUNK_SIZE; i++)
            tiles->bytes[address + i] = pl_nes_peek_video(nes, source + i);
    }
    return tiles;
}

static void take_tiles(PlLayout *layout, PlAreaType type, const PlTileSet *tiles)
{
    layout->tile_sets[type] = *tiles;
    for (guint i = 0; i < layout->n_views; i++)
        layout->views[i]->tile_sets[type] = *tiles;
}

void pl_trial_find_art(PlLayout *layout, PlRom *rom)
{
    g_autoptr(PlNes) nes = has_fixed_tiles(layout, rom)
                               ? NULL
                               : pl_board_new_console(rom, layout, layout->region, NULL);

    if (nes == NULL)
        return;

    /* Tiles that are copied once are there even if the first level hangs the title screen. */
    gboolean runs = run_until(nes, layout, PL_MODE_TITLE);
    g_autofree PlTileSet *at_title = read_tiles(nes, rom);
    g_autofree void *title = g_malloc(pl_nes_get_snapshot_size(nes));

    pl_nes_save_snapshot(nes, title);
    for (PlAreaType type = 0; type < PL_N_AREA_TYPES; type++) {
        pl_nes_load_snapshot(nes, title);

        g_autofree PlTileSet *in_area =
            runs && enter(nes, layout, type) ? read_tiles(nes, rom) : NULL;
        take_tiles(layout, type, in_area != NULL ? in_area : at_title);
        if (in_area != NULL && type == PL_AREA_OVERWORLD &&
            !pl_layout_has(layout, PL_SYMBOL_ENEMY_FRAMES))
            pl_portraits_take(layout, nes);
    }
}

/* Banks */

typedef struct {
    gssize bank; /* its offset in PRG */
    gboolean brings_next;
} Sighting;

static void on_read(PlNes *nes, const PlNesAccess *access, gpointer data)
{
    Sighting *sighting = data;
    guint window = access->address - access->address % PL_BANK_SIZE;

    sighting->brings_next |=
        pl_nes_find_in_prg(nes, window) == sighting->bank &&
        pl_nes_find_in_prg(nes, window + PL_BANK_SIZE) == sighting->bank + PL_BANK_SIZE;
}

gboolean pl_trial_shows_next_bank(const PlLayout *layout, PlRom *rom, guint address)
{
    g_autoptr(PlNes) nes = pl_board_new_console(rom, layout, layout->region, NULL);
    Sighting sighting = { pl_layout_locate(layout, address) - (gssize)layout->prg_offset };
    PlNesCall call = {
        .address = pl_layout_address(layout, PL_SYMBOL_BUILD_COLUMN),
        .max_cycles = MAX_COLUMN_CYCLES,
        .watches = &(PlNesWatch){ address, address + PL_BANK_SIZE - 1, PL_NES_ACCESS_READ },
        .n_watches = 1,
        .func = on_read,
        .user_data = &sighting,
    };

    if (nes == NULL)
        return FALSE;
    /* The builder needs only an area to have been opened, so a first level that hangs will do. */
    run_until(nes, layout, PL_MODE_TITLE);
    pl_nes_call(nes, &call, NULL);
    return sighting.brings_next;
}
