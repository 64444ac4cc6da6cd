#include "demo/pl-demo-resources.h"
#include "game/model/pl-game.h"

#define DEMO_PATH "/io/github/plumbline/Plumbline/demo/plumb-bob.nes"

PlRom *pl_demo_rom_new(void)
{
    g_autoptr(GBytes) image = g_resource_lookup_data(pl_demo_get_resource(), DEMO_PATH,
                                                     G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);

    return pl_rom_new(image, NULL);
}
