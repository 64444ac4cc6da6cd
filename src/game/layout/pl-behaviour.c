#include "game/layout/pl-behaviour.h"

#include <glib/gi18n.h>

#include "game/layout/pl-engine-symbols.h"

#define N_NUMBERS (G_MAXUINT8 + 1)
#define SOLID (PL_FLAG_NEW | PL_FLAG_BLOCKS | PL_FLAG_FIRM)

// clang-format off
static const PlBehaviourInfo infos[PL_N_BEHAVIOURS] = {
    [PL_BEHAVIOUR_SCENERY] = { { "scenery", N_("Scenery") },
        N_("Scenery: everything passes through it."),
        PL_METATILE_NEW_SCENERY, PL_FLAG_NEW | PL_STAND_IN_AIR },
    [PL_BEHAVIOUR_SOLID] = { { "solid", N_("Solid block") },
        N_("Solid."),
        PL_METATILE_NEW_SOLID, SOLID },
    [PL_BEHAVIOUR_BRICK] = { { "brick", N_("Brick") },
        N_("Solid. A big player breaks it from below. While it bounces or flies apart, it looks "
           "like the game’s own brick."),
        PL_METATILE_NEW_BRICK, PL_FLAG_NEW | PL_FLAG_BLOCKS },
    [PL_BEHAVIOUR_LADDER] = { { "ladder", N_("Ladder") },
        N_("The player climbs it. It is no floor, and everything else passes through it."),
        PL_METATILE_LADDER, PL_FLAG_NEW | PL_FLAG_SPECIAL | PL_FLAG_CLIMB },
    [PL_BEHAVIOUR_PLATFORM] = { { "platform", N_("Platform") },
        N_("The player stands on it, and passes through it from below and from the sides. To "
           "everything else it is solid."),
        PL_METATILE_PLATFORM, SOLID | PL_FLAG_SPECIAL | PL_FLAG_CLIMB },
    [PL_BEHAVIOUR_HAZARD] = { { "hazard", N_("Hazard") },
        N_("Solid. Touching it hurts the player, as an enemy does."),
        PL_METATILE_HAZARD, SOLID | PL_FLAG_SPECIAL },
    [PL_BEHAVIOUR_COIN] = { { "coin", N_("Coin") },
        N_("The player collects it."),
        PL_METATILE_COIN, PL_FLAG_NEW | PL_STAND_IN_COIN },
    [PL_BEHAVIOUR_COIN_BLOCK] = { { "coin-block", N_("Block with a coin") },
        N_("Solid. A hit from below gives a coin, and leaves the game’s used block."),
        PL_METATILE_QUESTION_BLOCK, PL_FLAG_NEW | PL_STAND_IN_COIN_BLOCK },
    [PL_BEHAVIOUR_POWER_UP_BLOCK] = { { "power-up-block", N_("Block with a power-up") },
        N_("Solid. A hit from below gives a power-up, and leaves the game’s used block."),
        PL_METATILE_QUESTION_BLOCK, PL_FLAG_NEW | PL_STAND_IN_POWER_UP_BLOCK },
};
// clang-format on

const PlBehaviourInfo *pl_behaviour_info(PlBehaviour behaviour)
{
    g_return_val_if_fail(behaviour < PL_N_BEHAVIOURS, infos);

    return &infos[behaviour];
}

PlBehaviour pl_layout_get_behaviour(const PlLayout *layout, guint8 metatile)
{
    guint8 flags = pl_layout_read(layout, PL_SYMBOL_METATILE_FLAGS, metatile);
    PlBehaviour behaviour = 0;

    if (!pl_layout_has(layout, PL_SYMBOL_METATILE_FLAGS))
        return PL_NO_BEHAVIOUR;
    while (behaviour < PL_N_BEHAVIOURS && infos[behaviour].flags != flags)
        behaviour++;
    return behaviour;
}

guint8 pl_layout_get_grid_metatile(const PlLayout *layout, guint8 metatile)
{
    if (!pl_layout_has(layout, PL_SYMBOL_METATILE_FLAGS))
        return pl_layout_read_metatile(layout, metatile).is_in_grid ? metatile : 0;

    guint stand_in = pl_layout_read(layout, PL_SYMBOL_METATILE_FLAGS, metatile) & PL_FLAGS_STAND_IN;
    return stand_in == PL_STAND_IN_NONE
               ? metatile
               : pl_layout_read(layout, PL_SYMBOL_STAND_INS, stand_in - PL_STAND_IN_AIR);
}

struct PlOwnCatalogue {
    PlCatalogue catalogue;
    PlMetatileRange ranges[];
};

const PlCatalogue *pl_layout_make_catalogue(const PlLayout *layout, PlOwnCatalogue **own)
{
    const PlCatalogue *usual = pl_catalogue_get(layout->catalogue);
    PlMetatileRange added[N_NUMBERS];
    gsize count = 0;

    *own = NULL;
    for (guint metatile = 0; metatile < N_NUMBERS; metatile++) {
        PlBehaviour behaviour = pl_layout_get_behaviour(layout, metatile);

        if (behaviour != PL_NO_BEHAVIOUR)
            added[count++] = (PlMetatileRange){ metatile, metatile, infos[behaviour].kind };
    }
    if (count == 0)
        return usual;

    PlOwnCatalogue *self = g_malloc(sizeof *self + (count + usual->n_ranges) * sizeof *added);
    memcpy(self->ranges, added, count * sizeof *added);
    memcpy(self->ranges + count, usual->ranges, usual->n_ranges * sizeof *added);
    self->catalogue = *usual;
    self->catalogue.ranges = self->ranges;
    self->catalogue.n_ranges += count;
    *own = self;
    return &self->catalogue;
}
