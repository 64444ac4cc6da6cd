#include "game/starts/pl-vacancy.h"

#include <glib/gi18n.h>

#include "game/io/pl-expand.h"
#include "game/model/pl-place.h"
#include "game/storage/pl-space.h"

static gboolean is_linked(const PlGame *game, PlId id)
{
    for (guint i = 0; i < pl_game_get_n_areas(game); i++) {
        const PlArea *area = pl_game_get_area_at(game, i);

        for (guint j = 0; j < area->enemies->len; j++) {
            if (pl_area_enemy(area, j)->kind == PL_ENEMY_LINK &&
                pl_area_enemy(area, j)->link.target == id)
                return TRUE;
        }
    }
    return FALSE;
}

/* Returns: (nullable): the last area of @series that no world uses; one that @is_empty, if so */
static const PlArea *find_unused(const PlGame *game, guint series, gboolean is_empty)
{
    guint worlds[PL_N_POINTERS];

    pl_game_list_area_worlds(game, worlds);
    for (guint i = pl_game_get_n_areas(game); i-- > 0;) {
        const PlArea *area = pl_game_get_area_at(game, i);

        if (worlds[i] == 0 && area->series == series &&
            (!is_empty || (pl_game_is_placeholder(game, area->id) && !is_linked(game, area->id))))
            return area;
    }
    return NULL;
}

static void explain_full_table(const PlGame *game, guint series, GError **error)
{
    const PlArea *unused = find_unused(game, series, FALSE);
    g_autofree char *name = unused != NULL ? pl_game_describe_area(game, unused->id) : NULL;
    g_autofree char *remedy =
        name != NULL
            /* Translators: %s is a name such as “Area $2A”. */
            ? g_strdup_printf(_("%s is in no level: delete it to free its number."), name)
            : g_strdup(
                  _("To free a number, delete a room, or remove a level and delete its area."));

    g_set_error(error, PL_GAME_ERROR, PL_GAME_ERROR_TABLE_FULL,
                pl_game_can_expand(game)
                    ? _("This ROM’s tables hold %u areas, and all are taken. %s Or expand the ROM.")
                    : _("This ROM’s tables hold %u areas, and all are taken. %s"),
                pl_game_get_area_capacity(game, series), remedy);
}

gboolean pl_game_free_a_number(PlGame *game, guint series, GError **error)
{
    const PlArea *empty = find_unused(game, series, TRUE);

    if (empty == NULL) {
        explain_full_table(game, series, error);
        return FALSE;
    }
    pl_game_remove_area(game, empty->id);
    return TRUE;
}

PlId pl_game_find_vacancy(PlGame *game, const PlArea *contents, GError **error)
{
    guint series = contents->series;

    if (pl_game_count_areas(game, series) >= pl_game_get_area_capacity(game, series) &&
        !pl_game_free_a_number(game, series, error))
        return PL_NO_ID;
    return pl_game_add_area(game, contents, error);
}

gboolean pl_game_check_vacancy(const PlGame *game, PlId id, GError **error)
{
    gssize space = pl_game_get_free_space_for(game, id);
    guint lack = -space;

    if (space >= 0)
        return TRUE;
    g_set_error(error, PL_GAME_ERROR, PL_GAME_ERROR_OVER_BUDGET,
                pl_game_can_expand(game)
                    ? ngettext("That needs %u byte more than this ROM has for its levels. Tidy "
                               "them, delete something, or expand the ROM.",
                               "That needs %u bytes more than this ROM has for its levels. Tidy "
                               "them, delete something, or expand the ROM.",
                               lack)
                    : ngettext("That needs %u byte more than this ROM has for these levels. Tidy "
                               "them, or delete something.",
                               "That needs %u bytes more than this ROM has for these levels. Tidy "
                               "them, or delete something.",
                               lack),
                lack);
    return FALSE;
}
