#include "support/test-titled.h"

#include "game/finder/pl-finder.h"
#include "game/layout/pl-descriptor.h"
#include "game/layout/pl-title-symbols.h"

#define OPERANDS 0xFFF0
#define TITLE_ADDRESS 0x1F00

PlGame *test_titled_game(void)
{
    static const guint8 operands[] = { TITLE_ADDRESS >> 8, 0, 0 };
    static const guint8 title[PL_TILES_SIZE - TITLE_ADDRESS] = { 0x21, 0x04, 2, 'H', 'I' };
    g_autoptr(PlGame) demo = test_demo_game();
    g_autoptr(PlLayout) layout = pl_layout_find(pl_game_get_rom(demo), NULL);
    guint8 *file = pl_game_copy_rom_data(demo);
    g_autoptr(GBytes) image = g_bytes_new_take(file, pl_game_get_rom_size(demo));
    guint8 *descriptor = file;

    while (memcmp(descriptor, "PLUMBLINE", sizeof "PLUMBLINE") != 0)
        descriptor++;
    layout->symbols[PL_SYMBOL_TITLE_LIST].known = FALSE;
    for (guint i = 0; i < sizeof operands; i++)
        pl_layout_define(layout, PL_SYMBOL_TITLE_CHR_HIGH + i, OPERANDS + i, 0);
    pl_descriptor_write(layout, descriptor);
    memcpy(file + pl_layout_locate(layout, OPERANDS), operands, sizeof operands);
    memcpy(file + pl_layout_locate_tiles(layout, TITLE_ADDRESS), title, sizeof title);
    return test_game_from_bytes(image);
}

void test_add_for_titled(const char *path, void (*test)(PlGame *game))
{
    test_add_for(path, "demo", test_titled_game, test);
    test_add_for(path, "smb", test_smb_game, test);
}
