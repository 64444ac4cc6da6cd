#include "edit/folder/pl-fingerprint.h"

#include "game/io/pl-expand.h"
#include "game/io/pl-program-sum.h"

guint32 pl_game_take_fingerprint(const PlGame *game)
{
    g_autoptr(PlGame) expanded = pl_game_expand_room(game, NULL);

    return pl_game_sum_program(expanded != NULL ? expanded : game, PL_SUM_USUAL);
}

guint32 pl_game_take_fingerprint_with_music(const PlGame *game)
{
    g_autoptr(PlGame) expanded = pl_game_expand_over_music(game);

    return pl_game_sum_program(expanded != NULL ? expanded : game, PL_SUM_WITH_MUSIC);
}
