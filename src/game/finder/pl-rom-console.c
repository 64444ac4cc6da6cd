#include "game/finder/pl-rom-console.h"

#include "game/finder/pl-finder.h"
#include "game/layout/pl-board.h"

PlNes *pl_rom_console_new(PlRom *rom, GError **error)
{
    g_return_val_if_fail(rom != NULL, NULL);

    g_autoptr(PlLayout) layout = pl_layout_find(rom, NULL);
    return pl_rom_console_new_for_layout(rom, layout, error);
}

PlNes *pl_rom_console_new_for_layout(PlRom *rom, const PlLayout *layout, GError **error)
{
    g_return_val_if_fail(rom != NULL, NULL);

    PlNesRegion stated =
        pl_rom_get_region(rom) == PL_ROM_REGION_PAL ? PL_NES_REGION_PAL : PL_NES_REGION_NTSC;
    return pl_board_new_console(rom, layout, layout != NULL ? layout->region : stated, error);
}

PlNes *pl_rom_console_new_in_region(PlRom *rom, PlNesRegion region, GError **error)
{
    g_return_val_if_fail(rom != NULL, NULL);

    g_autoptr(PlLayout) layout = pl_layout_find(rom, NULL);
    return pl_board_new_console(rom, layout, region, error);
}
