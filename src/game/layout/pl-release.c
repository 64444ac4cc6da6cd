#include "game/layout/pl-release.h"

#include <glib/gi18n.h>

#include "demo/pl-demo-resources.h"
#include "game/layout/pl-engine-symbols.h"
#include "game/layout/pl-rule-symbols.h"
#include "nes/pl-opcodes.h"

#define DEMO_PATH "/io/github/plumbline/Plumbline/demo/plumb-bob.nes"

/* The frames between ticks of the game's slow timers, less one, where it runs at 50 Hz. */
#define PAL_TIMER_INTERVAL 0x11

/* From the routine that builds a column to the end of the last object's, in the first release. */
#define BUILDER_CODE_SIZE 0x7F4U
/* Its CRC-32 in Europe's, which has the same instructions but calls other addresses. */
#define EUROPE_BUILDER_CRC32 0xD30C918AU

typedef struct {
    const char *id;
    const char *label;
} Release;

static const Release expanded = { "smb-expanded", N_("Super Mario Bros. (expanded)") };
static const Release greated = { "smb-greated", N_("Super Mario Bros. (GreatEd’s layout)") };

static const Release ports[PL_N_CATALOGUES] = {
    [PL_CATALOGUE_LOST_LEVELS] = { "lost-levels-cartridge",
                                   N_("The Lost Levels (on a cartridge)") },
    [PL_CATALOGUE_ALL_NIGHT] = { "all-night-nippon-cartridge",
                                 N_("All Night Nippon Super Mario Bros. (on a cartridge)") },
};

static const Release converted[PL_N_CATALOGUES] = {
    [PL_CATALOGUE_LOST_LEVELS] = { "lost-levels-expanded", N_("The Lost Levels (expanded)") },
    [PL_CATALOGUE_ALL_NIGHT] = { "all-night-nippon-expanded",
                                 N_("All Night Nippon Super Mario Bros. (expanded)") },
};

/* What a ROM is called that is no known dump, and the CRC-32 of its game's unchanged builder. */
static const struct {
    Release release;
    guint32 builder_crc32;
} games[PL_N_CATALOGUES] = {
    [PL_CATALOGUE_SMB] = { { "smb-modified", N_("Super Mario Bros. (modified)") }, 0x79C8669A },
    [PL_CATALOGUE_PLUMB_BOB] = { { "demo", N_("Plumb Bob (demo cartridge)") } },
    [PL_CATALOGUE_LOST_LEVELS] = { { "lost-levels-modified",
                                     N_("The Lost Levels (modified or played)") },
                                   0x64FC98FE },
    [PL_CATALOGUE_ALL_NIGHT] = { { "all-night-nippon-modified",
                                   N_("All Night Nippon Super Mario Bros. (modified or played)") },
                                 0x16F60E0D },
};

static const struct {
    guint32 crc32; /* see pl_rom_get_content() */
    Release release;
} known_dumps[] = {
    { 0xD445F698, { "smb", N_("Super Mario Bros. (Japan, USA)") } },
    { 0x9A2DB086, { "smb-europe", N_("Super Mario Bros. (Europe)") } },
    { 0xD26EFD78, { "smb-duck-hunt", N_("Super Mario Bros. + Duck Hunt (USA)") } },
    { 0x91B4B1D7, { "smb-duck-hunt-europe", N_("Super Mario Bros. + Duck Hunt (Europe)") } },
    { 0xE0890CF2, { "smb-disk", N_("Super Mario Bros. (disk)") } },
    { 0xF04CD4CD, { "lost-levels", N_("The Lost Levels (Super Mario Bros. 2, Japan)") } },
    { 0x43E7FE95, { "all-night-nippon", N_("All Night Nippon Super Mario Bros.") } },
};

PlRom *pl_demo_rom_new(void)
{
    g_autoptr(GBytes) image = g_resource_lookup_data(pl_demo_get_resource(), DEMO_PATH,
                                                     G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);

    return pl_rom_new(image, NULL);
}

static guint32 checksum_code(const PlLayout *layout)
{
    guint address = pl_layout_address(layout, PL_SYMBOL_BUILD_COLUMN);
    guint size = MIN(BUILDER_CODE_SIZE, PL_ADDRESS_SPACE - address);
    guint branch = pl_layout_address(layout, PL_SYMBOL_PLANT_BRANCH) - address;
    guint8 code[BUILDER_CODE_SIZE];

    /* The rule of the first level's plants is in this code, and changes no column. */
    memcpy(code, layout->memory + address, size);
    if (pl_layout_has(layout, PL_SYMBOL_PLANT_BRANCH) && branch < size)
        code[branch] = PL_OPCODE_BEQ;
    return pl_crc32(code, size);
}

void pl_layout_vouch_for_builder(PlLayout *layout)
{
    if (layout->has_known_code)
        pl_layout_define_long(layout, PL_SYMBOL_KNOWN_BUILDER, checksum_code(layout));
}

static gboolean is_vouched_for(const PlLayout *layout, guint32 builder)
{
    return pl_layout_has(layout, PL_SYMBOL_KNOWN_BUILDER) &&
           builder == pl_layout_get_long(layout, PL_SYMBOL_KNOWN_BUILDER);
}

void pl_layout_identify(PlLayout *layout, PlRom *rom)
{
    guint32 crc32 = pl_rom_get_content_crc32(rom);
    const Release *release = &games[layout->catalogue].release;

    if (!pl_rom_is_disk(rom) && ports[layout->catalogue].id != NULL)
        release = &ports[layout->catalogue];
    if (pl_layout_has(layout, PL_SYMBOL_AREA_BANKS))
        release = layout->is_described ? &expanded : &greated;
    if (pl_layout_has(layout, PL_SYMBOL_DIRECTORY) && converted[layout->catalogue].id != NULL)
        release = &converted[layout->catalogue];
    if (layout->catalogue == PL_CATALOGUE_PLUMB_BOB) {
        g_autoptr(PlRom) built_in = pl_demo_rom_new();

        release = &games[layout->catalogue].release;
        layout->is_known_dump = crc32 == pl_rom_get_content_crc32(built_in);
    }
    for (gsize i = 0; i < G_N_ELEMENTS(known_dumps); i++) {
        if (known_dumps[i].crc32 == crc32) {
            release = &known_dumps[i].release;
            layout->is_known_dump = TRUE;
        }
    }

    guint32 builder = checksum_code(layout);
    layout->has_known_code = layout->is_known_dump || builder == EUROPE_BUILDER_CRC32 ||
                             builder == games[layout->catalogue].builder_crc32 ||
                             is_vouched_for(layout, builder);
    layout->release_id = release->id;
    layout->release = release->label;

    gboolean is_pal = pl_rom_get_region(rom) == PL_ROM_REGION_PAL ||
                      pl_layout_address(layout, PL_SYMBOL_TIMER_INTERVAL) == PAL_TIMER_INTERVAL;
    layout->region = is_pal ? PL_NES_REGION_PAL : PL_NES_REGION_NTSC;
}
