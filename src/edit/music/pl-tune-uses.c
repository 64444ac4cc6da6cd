#include "edit/music/pl-tune-uses.h"

#include <glib/gi18n.h>

#include "game/model/pl-place.h"
#include "level/model/pl-language.h"

GArray *pl_tune_list_areas(const PlGame *game, PlTuneId id)
{
    GArray *areas = pl_game_list_areas_as_played(game);

    for (guint i = areas->len; i-- > 0;) {
        if (pl_area_get_tune(pl_game_get_area(game, g_array_index(areas, PlId, i)), game) != id)
            g_array_remove_index(areas, i);
    }
    return areas;
}

char *pl_tune_describe_uses(const PlGame *game, PlTuneId id)
{
    g_autoptr(GArray) areas = pl_tune_list_areas(game, id);
    g_autoptr(GString) names = g_string_new(NULL);

    if (areas->len == 0)
        return pl_tune_id_is_extra(id)
                   ? g_strdup(_("No area plays this yet. Choose it as an area’s tune in the "
                                "inspector."))
                   : NULL;
    for (guint i = 0; i < areas->len; i++) {
        g_autofree char *name = pl_game_describe_area(game, g_array_index(areas, PlId, i));

        pl_phrase_add_item(names, name);
    }
    /* Translators: a list of areas, such as 1-1. */
    return g_strdup_printf(_("Played in: %s"), names->str);
}
