#include "game/io/pl-likeness.h"

gboolean pl_area_is_version_of(const PlArea *area, const PlArea *original)
{
    guint n_gone = 0;

    for (guint i = 0; i < original->objects->len; i++) {
        if (pl_area_find_equal_object(area, pl_area_object(original, i)) == NULL &&
            2 * ++n_gone > original->objects->len)
            return FALSE;
    }
    return TRUE;
}

gboolean pl_game_is_same_title(const PlGame *a, const PlGame *b)
{
    return pl_game_get_layout(a)->catalogue == pl_game_get_layout(b)->catalogue &&
           pl_game_get_layout(a)->region == pl_game_get_layout(b)->region &&
           pl_rom_is_disk(pl_game_get_rom(a)) == pl_rom_is_disk(pl_game_get_rom(b));
}

/* Under any pointer, since removing an area renumbers those after it. */
static gboolean has_version_of(const PlGame *game, const PlArea *original)
{
    for (guint i = 0; i < pl_game_get_n_areas(game); i++) {
        if (pl_area_is_version_of(pl_game_get_area_at(game, i), original))
            return TRUE;
    }
    return FALSE;
}

gboolean pl_game_is_version_of(const PlGame *game, const PlGame *original)
{
    guint n_kept = 0, n_gone = 0;

    if (!pl_game_is_same_title(game, original))
        return FALSE;
    for (guint i = 0; i < pl_game_get_n_areas(original); i++) {
        const PlArea *area = pl_game_get_area_at(original, i);

        if (!has_version_of(game, area))
            n_gone++;
        else if (area->objects->len > 0)
            n_kept++;
    }
    return n_kept >= n_gone;
}
