#include "game/pl-layout-private.h"

#include <glib/gi18n.h>

#include "game/pl-game.h"

#define HALF_PROGRAM (PL_PROGRAM_SIZE / 2)
/* The frames from one tick of the game's slow timers to the next, less one, where they run at 50
 * Hz. */
#define PAL_TIMER_INTERVAL 0x11
#define MAPPER_GXROM 66
/* From the routine that builds a column to the end of the last object's, in the first release. */
#define BUILDER_CODE_SIZE 0x7F4U
#define BUILDER_CODE_CRC32 0x79C8669A

typedef struct {
    const char *id;
    const char *label;
} Release;

static const Release demo = { "demo", N_("Plumb Bob (demo cartridge)") };
static const Release expanded = { "smb-expanded", N_("Super Mario Bros. (expanded)") };
static const Release greated = { "smb-greated", N_("Super Mario Bros. (GreatEd’s layout)") };
static const Release hack = { "smb-modified", N_("Super Mario Bros. (modified)") };

static const struct {
    guint32 crc32; /* of PRG and CHR */
    Release release;
} known_dumps[] = {
    { 0xD445F698, { "smb", N_("Super Mario Bros. (Japan, USA)") } },
    { 0x9A2DB086, { "smb-europe", N_("Super Mario Bros. (Europe)") } },
    { 0xD26EFD78, { "smb-duck-hunt", N_("Super Mario Bros. + Duck Hunt (USA)") } },
    { 0x91B4B1D7, { "smb-duck-hunt-europe", N_("Super Mario Bros. + Duck Hunt (Europe)") } },
};

/* Without these there are no levels to show. */
static const PlSymbol needed[] = {
    PL_SYMBOL_WORLD_OFFSETS, PL_SYMBOL_LEVEL_TABLE,  PL_SYMBOL_ENEMY_BASES, PL_SYMBOL_ENEMY_LOW,
    PL_SYMBOL_ENEMY_HIGH,    PL_SYMBOL_OBJECT_BASES, PL_SYMBOL_OBJECT_LOW,  PL_SYMBOL_OBJECT_HIGH,
};

static gboolean holds(const PlSegment *segment, guint address)
{
    return address >= segment->address && address - segment->address < segment->size;
}

PlSegment pl_layout_find_segment(const PlLayout *layout, guint bank, guint address)
{
    guint bank_size = pl_layout_size(layout, PL_SYMBOL_BANK_WINDOW);
    PlSegment window = { layout->prg_offset + (gsize)bank * bank_size,
                         pl_layout_address(layout, PL_SYMBOL_BANK_WINDOW), bank_size, bank };

    if (bank != 0 && holds(&window, address))
        return (bank + 1UL) * bank_size <= layout->prg_size ? window : (PlSegment){ 0 };
    for (guint i = 0; i < layout->n_segments; i++) {
        if (holds(&layout->segments[i], address))
            return layout->segments[i];
    }
    return (PlSegment){ 0 };
}

gssize pl_layout_locate(const PlLayout *layout, guint address)
{
    PlSegment segment = pl_layout_find_segment(layout, 0, address);

    return segment.size > 0 ? (gssize)pl_segment_locate(&segment, address) : -1;
}

guint pl_layout_get_n_slots(const PlLayout *layout)
{
    if (!pl_layout_has(layout, PL_SYMBOL_HIGHEST_SLOT))
        return PL_USUAL_SLOTS;
    return MIN(pl_layout_address(layout, PL_SYMBOL_HIGHEST_SLOT) + 1, PL_MAX_SLOTS);
}

gboolean pl_layout_has_enemy(const PlLayout *layout, PlEnemyKind kind)
{
    for (guint i = 0; i < pl_layout_size(layout, PL_SYMBOL_LACKING_ENEMIES); i++) {
        if (pl_layout_read(layout, PL_SYMBOL_LACKING_ENEMIES, i) == kind)
            return FALSE;
    }
    return pl_catalogue_has_enemy(pl_catalogue_get(layout->catalogue), kind);
}

static void map(PlLayout *layout, const PlRomPart *part, gsize from, guint address, guint size)
{
    layout->segments[layout->n_segments++] = (PlSegment){ part->offset + from, address, size };
    memcpy(layout->memory + address, part->data + from, size);
}

/* Shows the CPU two 16 KiB banks of PRG, and forgets all that was found in others. */
static void map_banks(PlLayout *layout, const PlRomPart *prg, gsize low, gsize high)
{
    layout->n_segments = 0;
    layout->prg_offset = prg->offset;
    layout->prg_size = prg->size;
    layout->is_described = FALSE;
    memset(layout->symbols, 0, sizeof layout->symbols);
    if (high == low + 1) {
        map(layout, prg, low * HALF_PROGRAM, PL_PROGRAM_ADDRESS, PL_PROGRAM_SIZE);
    } else {
        map(layout, prg, low * HALF_PROGRAM, PL_PROGRAM_ADDRESS, HALF_PROGRAM);
        map(layout, prg, high * HALF_PROGRAM, PL_PROGRAM_ADDRESS + HALF_PROGRAM, HALF_PROGRAM);
    }
}

/* Returns: how much of the game the mapped banks hold; 0 if they have no levels */
static guint survey(PlLayout *layout, GError **error)
{
    g_autoptr(GError) cause = NULL;
    guint n_known = 0;

    if (!pl_descriptor_read(layout, &cause) && cause == NULL)
        pl_signatures_follow(layout);
    if (cause != NULL && error != NULL && *error == NULL)
        g_propagate_error(error, g_steal_pointer(&cause));

    for (gsize i = 0; i < G_N_ELEMENTS(needed); i++) {
        if (pl_layout_locate(layout, pl_layout_address(layout, needed[i])) < 0)
            return 0;
    }
    for (PlSymbol symbol = 0; symbol < PL_N_SYMBOLS; symbol++)
        n_known += pl_layout_has(layout, symbol);
    return n_known;
}

/* Boards keep the game either in two banks that follow each other, or in one bank and the last.
 * Returns: the first bank of the pair that holds most of it, which is left mapped; or -1 */
static gssize find_banks(PlLayout *layout, const PlRomPart *prg, GError **error)
{
    gsize n_banks = prg->size / HALF_PROGRAM;
    gsize best_low = 0;
    gsize best_high = 0;
    guint best_score = 0;

    for (gsize candidate = 0; candidate < 2 * n_banks; candidate++) {
        gsize low = candidate / 2;
        gsize high = candidate % 2 == 0 ? n_banks - 1 : low + 1;

        if (low == high || (candidate % 2 == 1 && high >= n_banks - 1))
            continue;
        map_banks(layout, prg, low, high);
        guint score = survey(layout, error);
        if (score > best_score) {
            best_low = low;
            best_high = high;
            best_score = score;
        }
    }
    if (best_score == 0)
        return -1;
    if (n_banks > 2) {
        map_banks(layout, prg, best_low, best_high);
        survey(layout, NULL);
    }
    return (gssize)best_low;
}

static void copy_tiles(PlLayout *layout, const PlRomPart *chr, gsize bank)
{
    if (chr != NULL && chr->size >= (bank + 1) * PL_TILES_SIZE)
        memcpy(layout->tiles, chr->data + bank * PL_TILES_SIZE, PL_TILES_SIZE);
}

static guint32 checksum_code(const PlLayout *layout)
{
    guint address = pl_layout_address(layout, PL_SYMBOL_BUILD_COLUMN);

    return pl_crc32(layout->memory + address, MIN(BUILDER_CODE_SIZE, PL_ADDRESS_SPACE - address));
}

static void identify(PlLayout *layout, PlRom *rom)
{
    guint32 crc32 = pl_rom_get_content_crc32(rom);
    guint catalogue = pl_layout_address(layout, PL_SYMBOL_CATALOGUE);
    const Release *release = &hack;

    if (pl_layout_has(layout, PL_SYMBOL_AREA_BANKS))
        release = layout->is_described ? &expanded : &greated;
    layout->catalogue = catalogue < PL_N_CATALOGUES ? catalogue : PL_CATALOGUE_SMB;
    if (layout->catalogue == PL_CATALOGUE_PLUMB_BOB) {
        g_autoptr(PlRom) built_in = pl_demo_rom_new();

        release = &demo;
        layout->is_known_dump = crc32 == pl_rom_get_content_crc32(built_in);
    }
    for (gsize i = 0; i < G_N_ELEMENTS(known_dumps); i++) {
        if (known_dumps[i].crc32 == crc32) {
            release = &known_dumps[i].release;
            layout->is_known_dump = TRUE;
        }
    }
    layout->has_known_code = layout->is_known_dump || checksum_code(layout) == BUILDER_CODE_CRC32;
    layout->release_id = release->id;
    layout->release = release->label;

    gboolean is_pal = pl_rom_get_region(rom) == PL_ROM_REGION_PAL ||
                      pl_layout_address(layout, PL_SYMBOL_TIMER_INTERVAL) == PAL_TIMER_INTERVAL;
    layout->region = is_pal ? PL_NES_REGION_PAL : PL_NES_REGION_NTSC;
}

static void explain_failure(PlRom *rom, GError **error)
{
    if (pl_rom_is_disk(rom))
        g_set_error_literal(
            error, PL_GAME_ERROR, PL_GAME_ERROR_NOT_THE_GAME,
            _("This is a Famicom disk, whose levels Plumbline cannot edit. It needs "
              "a cartridge ROM of Super Mario Bros., or of a hack of it."));
    else
        g_set_error(
            error, PL_GAME_ERROR, PL_GAME_ERROR_NOT_THE_GAME,
            _("This is a NES ROM (mapper %u), but the code that loads the levels of Super "
              "Mario Bros. is not in it. It is another game, or a hack with a loader of its "
              "own. Plumbline needs a ROM of Super Mario Bros., or of a hack that keeps the "
              "game’s level format."),
            pl_rom_get_mapper(rom));
}

PlLayout *pl_layout_find(PlRom *rom, GError **error)
{
    g_return_val_if_fail(rom != NULL, NULL);

    g_autoptr(PlLayout) layout = g_new0(PlLayout, 1);
    g_autoptr(GError) cause = NULL;
    const PlRomPart *prg = pl_rom_find_part(rom, PL_ROM_PART_PRG);
    gssize bank = pl_rom_is_disk(rom) ? -1 : find_banks(layout, prg, &cause);

    if (bank < 0) {
        if (cause != NULL)
            g_propagate_error(error, g_steal_pointer(&cause));
        else
            explain_failure(rom, error);
        return NULL;
    }

    layout->shares_cartridge = pl_rom_get_mapper(rom) == MAPPER_GXROM && !layout->is_described;
    copy_tiles(layout, pl_rom_find_part(rom, PL_ROM_PART_CHR),
               layout->shares_cartridge ? (gsize)bank / 2 : 0);
    identify(layout, rom);
    return g_steal_pointer(&layout);
}

void pl_layout_free(PlLayout *layout)
{
    g_free(layout);
}
