#include "edit/views/pl-captions.h"

#include <glib/gi18n.h>

#include "edit/commands/pl-exits.h"
#include "edit/things/pl-hit.h"
#include "edit/views/pl-outline.h"
#include "game/model/pl-routes.h"
#include "game/model/pl-worlds.h"
#include "level/model/pl-links.h"

char *pl_caption_link(const PlGame *game, const PlEnemy *link)
{
    if (link == NULL)
        return g_strdup(_("No link"));

    g_autofree char *name = pl_outline_name_pointer(game, pl_link_get_pointer(&link->link));
    return g_strdup_printf(_("%s, page %u"), name, link->link.page);
}

char *pl_caption_exit(PlDocument *document, const PlArea *area, const PlObject *object)
{
    const PlGame *game = pl_document_get_game(document);
    guint world = pl_document_get_place(document)->world;

    if (pl_area_find_warp_zone(area, object) == NULL)
        return pl_caption_link(game, pl_game_find_link(game, area, object->column, world));

    PlWarpZone zone = pl_exit_get_warp_zone(document);
    guint entry = zone.first + pl_warp_zone_find_pipe(&zone, object->column);
    return zone.n_pipes > 0 ? pl_game_name_warp(game, pl_game_get_worlds(game)->warps[entry])
                            : g_strdup("?");
}

char *pl_caption_slots(PlDocument *document, int column)
{
    const PlGrid *grid = pl_document_get_scene(document)->grid;

    return g_strdup_printf(_("Column %d uses %u of %u object slots. With one object too many, the "
                             "game loses it and the rest of the page."),
                           column, grid->columns[column].slots_used, grid->n_slots);
}

char *pl_caption_cell(PlDocument *document, int column, int row, PlHidden hidden)
{
    const PlScene *scene = pl_document_get_scene(document);

    if (row >= PL_ROWS) {
        PlSpan span = pl_lane_get_span(scene, row, column);
        g_autofree char *label = pl_span_get_label(&span, scene);

        return g_strjoin("\n", label, _("Double-click to start a change here"), NULL);
    }
    PlThing thing = pl_thing_find(scene->area, pl_hit_top(scene, column, row, hidden));
    if (thing.sort == PL_SORT_NONE)
        return NULL;

    const char *label = pl_thing_get_label(
        &thing, pl_game_get_catalogue(pl_document_get_game(document)), scene->header.style);
    if (pl_scene_is_missing(scene, pl_thing_get_id(&thing)))
        return g_strdup_printf(_("%s: missing in play. Problems says why."), label);
    if (thing.sort == PL_SORT_ENEMY && thing.enemy.hard_only)
        return g_strdup_printf(_("%s: only in hard mode"), label);

    gboolean has_contents = thing.sort == PL_SORT_OBJECT &&
                            pl_object_info(thing.object.kind)->contents != PL_CONTENTS_NONE;
    return has_contents || pl_thing_is_marker(&thing) ? g_strdup(label) : NULL;
}
