#include "game/model/pl-areas.h"

#include <glib/gi18n.h>

#include "game/model/pl-game-private.h"
#include "game/model/pl-place.h"

guint pl_game_count_areas(const PlGame *game, guint series)
{
    guint count = 0;

    for (guint i = 0; i < pl_game_get_n_areas(game); i++)
        count += pl_game_get_area_at(game, i)->series == series;
    return count;
}

guint pl_game_get_area_capacity(const PlGame *game, guint series)
{
    const PlLayout *layout = pl_layout_for_series(pl_game_get_layout(game), series);
    guint capacity = MIN(pl_layout_size(layout, PL_SYMBOL_OBJECT_LOW),
                         pl_layout_size(layout, PL_SYMBOL_ENEMY_LOW));

    return MIN(capacity, PL_N_POINTERS / pl_layout_count_series(pl_game_get_layout(game)));
}

static gboolean check_room_in_type(const PlGame *game, guint series, PlAreaType type,
                                   GError **error)
{
    if (pl_game_find_pointer(
            game, pl_pointer_in_series(pl_make_pointer(type, PL_AREAS_PER_TYPE - 1), series)) ==
        PL_NO_ID)
        return TRUE;
    g_set_error(error, PL_GAME_ERROR, PL_GAME_ERROR_INVALID,
                _("The game can have no more than %d areas of one type."), PL_AREAS_PER_TYPE);
    return FALSE;
}

/* Returns: whether @link, which is brought up to date, had to change */
static gboolean follow_target(const PlGame *game, PlLink *link)
{
    PlLink old = *link;

    pl_game_aim_link(game, link,
                     link->target != PL_NO_ID ? pl_game_get_pointer(game, link->target)
                                              : pl_link_get_pointer(link));
    return link->pointer != old.pointer || link->target != old.target;
}

/* Links to an area that is gone go too. The areas that need no change stay shared. */
static void follow_pointers(PlGame *game)
{
    for (guint i = 0; i < pl_game_get_n_areas(game); i++) {
        const PlArea *area = pl_game_get_area_at(game, i);

        for (guint j = area->enemies->len; j-- > 0;) {
            PlEnemy enemy = *pl_area_enemy(area, j);
            gboolean is_dangling =
                enemy.link.target != PL_NO_ID && pl_game_find_index(game, enemy.link.target) < 0;

            if (enemy.kind != PL_ENEMY_LINK || !(is_dangling || follow_target(game, &enemy.link)))
                continue;
            PlArea *edited = pl_game_edit_area(game, area->id);
            if (is_dangling)
                pl_area_remove(edited, enemy.id);
            else
                *pl_area_enemy(edited, j) = enemy;
            area = edited;
        }
    }
}

/* Takes @area. It comes last in its type, so that the others of that type keep their pointers. */
static void insert_area(PlGame *game, PlArea *area)
{
    guint index = 0;

    while (index < pl_game_get_n_areas(game) &&
           pl_area_get_rank(pl_game_get_area_at(game, index)) <= pl_area_get_rank(area))
        index++;
    g_ptr_array_insert(game->sheaves, (int)index, pl_sheaf_new(area));
    game->revision = pl_revision_new();
    follow_pointers(game);
}

PlId pl_game_add_area(PlGame *game, const PlArea *contents, GError **error)
{
    if (!check_room_in_type(game, contents->series, contents->type, error))
        return PL_NO_ID;
    if (pl_game_count_areas(game, contents->series) >=
        pl_game_get_area_capacity(game, contents->series)) {
        g_set_error(error, PL_GAME_ERROR, PL_GAME_ERROR_TABLE_FULL,
                    _("This ROM’s tables hold %u areas, and all are taken."),
                    pl_game_get_area_capacity(game, contents->series));
        return PL_NO_ID;
    }

    PlArea *area = pl_area_copy(contents);
    area->id = ++game->last_area_id;
    pl_game_resolve_links(game, area);
    insert_area(game, area);
    return game->last_area_id;
}

gboolean pl_game_delete_area(PlGame *game, PlId id, GError **error)
{
    int index = pl_game_find_index(game, id);

    g_return_val_if_fail(index >= 0, FALSE);

    PlPlaceRole role = pl_game_get_first_place(game, id).role;
    if (role == PL_PLACE_LEVEL || role == PL_PLACE_INTRO || pl_game_get_n_areas(game) == 1) {
        g_autofree char *name = pl_game_describe_area(game, id);

        g_set_error(
            error, PL_GAME_ERROR, PL_GAME_ERROR_IN_USE,
            _("This area is played as %s. Remove the level, or give it another area, first."),
            name);
        return FALSE;
    }
    g_ptr_array_remove_index(game->sheaves, index);
    game->revision = pl_revision_new();
    follow_pointers(game);
    return TRUE;
}

gboolean pl_game_set_area_type(PlGame *game, PlId id, PlAreaType type, GError **error)
{
    int index = pl_game_find_index(game, id);

    g_return_val_if_fail(index >= 0 && type < PL_N_AREA_TYPES, FALSE);

    if (pl_game_get_area_at(game, index)->type == type)
        return TRUE;
    if (!check_room_in_type(game, pl_game_get_area_at(game, index)->series, type, error))
        return FALSE;

    PlArea *area = pl_area_copy(pl_game_get_area_at(game, index));
    area->type = type;
    g_ptr_array_remove_index(game->sheaves, index);
    game->revision = pl_revision_new();
    insert_area(game, area);
    return TRUE;
}

void pl_game_clear_area(PlGame *game, PlId id)
{
    PlArea *area = pl_game_edit_area(game, id);

    g_array_set_size(area->objects, 0);
    g_array_set_size(area->enemies, 0);
    g_array_set_size(area->loops, 0);
    pl_area_drop_sources(area);
}
