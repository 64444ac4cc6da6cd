#include "edit/views/pl-captions.h"

#include <glib/gi18n.h>

#include "edit/commands/pl-route-commands.h"
#include "edit/views/pl-outline.h"
#include "edit/views/pl-swatches.h"
#include "game/build/pl-explain.h"
#include "game/model/pl-routes.h"
#include "game/storage/pl-space.h"
#include "level/model/pl-links.h"

char *pl_caption_link(const PlGame *game, const PlEnemy *link)
{
    if (link == NULL)
        return g_strdup(_("No link"));

    g_autofree char *name = pl_outline_name_pointer(game, pl_link_get_pointer(&link->link));
    return g_strdup_printf(_("%s, page %u"), name, link->link.page);
}

char *pl_caption_exit(const PlGame *game, const PlPlace *place, const PlArea *area,
                      const PlObject *object)
{
    if (pl_area_find_warp_zone(area, object) == NULL)
        return pl_caption_link(game, pl_game_find_link(game, area, object->column, place->world));

    PlWarpZone zone = pl_game_find_warp_zone(game, place);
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

        return g_strjoin("\n", label, _("Double-click to start a change here"),
                         row == PL_ROW_FLOOR_LANE
                             ? _("Drag along for a pit or ground, or up for a higher floor")
                             : NULL,
                         NULL);
    }
    PlThing thing = pl_thing_find(scene->area, pl_hit_top(scene, column, row, hidden));
    if (thing.sort == PL_SORT_NONE)
        return NULL;

    const char *label = pl_swatch_get_label(document, &thing);
    if (pl_scene_is_missing(scene, thing.id))
        return g_strdup_printf(_("%s: missing in play. Problems says why."), label);
    if (thing.sort == PL_SORT_ENEMY && thing.enemy.hard_only)
        return g_strdup_printf(_("%s: only in hard mode"), label);

    gboolean has_contents = thing.sort == PL_SORT_OBJECT &&
                            pl_object_info(thing.object.kind)->contents != PL_CONTENTS_NONE;
    return has_contents || pl_thing_is_marker(&thing) ? g_strdup(label) : NULL;
}

/* The status bar */

char *pl_caption_metatile(PlDocument *document, int column, int row)
{
    const PlScene *scene = pl_document_get_scene(document);

    if (!pl_rect_contains(&(PlRect){ 0, 0, (int)scene->grid->n_columns, PL_ROWS }, column, row))
        return NULL;

    const PlCatalogue *catalogue = pl_game_get_catalogue(pl_document_get_game(document));
    PlExplanation explanation = pl_scene_explain(scene, catalogue, column, row);
    g_autofree char *cell = g_strdup_printf(_("Column %d, row %d"), column, row);
    g_autofree char *reason = pl_explanation_get_reason(&explanation);
    g_autofree char *origin = pl_explanation_get_origin(&explanation);

    return g_strjoin("  ·  ", cell, reason, origin, NULL);
}

static char *describe_objects(const PlStream *stream)
{
    if (stream->excess == 0)
        return g_strdup_printf(_("Objects %u/%u"), stream->used, stream->budget);
    return g_strdup_printf(ngettext("%u object too many", "%u objects too many", stream->excess),
                           stream->excess);
}

static char *describe_enemies(const PlStream *stream)
{
    if (stream->excess == 0)
        return g_strdup_printf(_("Enemy bytes %u/%u"), stream->used, PL_MAX_ENEMY_BYTES);
    return g_strdup_printf(
        ngettext("%u enemy byte too many", "%u enemy bytes too many", stream->excess),
        stream->excess);
}

char *pl_caption_space(gssize space)
{
    guint bytes = ABS(space);

    if (space >= 0)
        return g_strdup_printf(ngettext("%u byte free", "%u bytes free", bytes), bytes);
    return g_strdup_printf(ngettext("%u byte over", "%u bytes over", bytes), bytes);
}

char *pl_caption_budget(PlDocument *document, PlBudget budget, gboolean *exceeded)
{
    if (budget == PL_BUDGET_SPACE) {
        gssize space = pl_game_get_free_space_for(pl_document_get_game(document),
                                                  pl_document_get_place(document)->area);

        *exceeded = space < 0;
        return pl_caption_space(space);
    }

    const PlScene *scene = pl_document_get_scene(document);
    const PlStream *stream = budget == PL_BUDGET_OBJECTS ? scene->objects : scene->enemies;

    *exceeded = stream->excess > 0;
    return budget == PL_BUDGET_OBJECTS ? describe_objects(stream) : describe_enemies(stream);
}
