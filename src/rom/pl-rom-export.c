#include "rom/pl-rom-export.h"

#include "rom/pl-rom-private.h"

#define INES_REGION_OFFSET 9
#define INES_REGION_PAL 0x01

GBytes *pl_rom_export(const PlRom *rom, gboolean is_pal)
{
    g_return_val_if_fail(rom != NULL, NULL);

    /* The bare sides are a form that all emulators read. */
    if (pl_rom_is_disk(rom))
        return rom->form == PL_ROM_FORM_FDS ? g_bytes_ref(rom->image) : pl_rom_get_content(rom);
    /* NES 2.0 can say more about a board than the plain header can. */
    if (rom->form == PL_ROM_FORM_NES2 && (rom->region == PL_ROM_REGION_PAL) == !!is_pal)
        return g_bytes_ref(rom->image);

    gboolean has_trainer = pl_rom_find_section(rom, PL_ROM_SECTION_TRAINER) != NULL;
    GByteArray *image = pl_rom_rewrap(rom, has_trainer ? PL_ROM_WRAP_TRAINER : PL_ROM_WRAP_HEADER);

    if (is_pal)
        image->data[INES_REGION_OFFSET] |= INES_REGION_PAL;
    return g_byte_array_free_to_bytes(image);
}
