#include "game/io/pl-lifting.h"

#include "game/io/pl-open.h"
#include "game/io/pl-program-sum.h"
#include "game/lift/pl-lifted-rom.h"
#include "game/model/pl-mazes.h"

PlGame *pl_game_move_to_lifted_rom(const PlGame *game, PlRom *rom)
{
    g_autoptr(PlGame) bare = pl_game_new(rom, NULL);
    g_autoptr(PlRom) keyed = bare != NULL ? pl_game_inherit_sums(bare, game) : NULL;

    return keyed != NULL ? pl_game_move_to_rom(game, keyed) : NULL;
}

PlGame *pl_game_lift(const PlGame *game)
{
    if (pl_game_get_layout(game)->is_lifted)
        return pl_game_copy(game);

    g_autoptr(PlRom) rom = pl_rom_lift(pl_game_get_rom(game), pl_game_get_layout(game));
    return rom != NULL ? pl_game_move_to_lifted_rom(game, rom) : NULL;
}

gboolean pl_game_needs_lifting(const PlGame *game)
{
    if (pl_game_get_layout(game)->is_lifted || !pl_game_is_able(game, PL_ABILITY_WIDE_AREAS))
        return FALSE;
    for (guint i = 0; i < pl_game_get_n_areas(game) * PL_N_STREAMS; i++) {
        PlId id = pl_game_get_area_at(game, i / PL_N_STREAMS)->id;

        if (pl_game_get_stream(game, id, i % PL_N_STREAMS)->is_wide)
            return TRUE;
    }
    return pl_game_has_own_mazes(game);
}
