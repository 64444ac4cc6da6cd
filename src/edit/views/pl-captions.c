#include "edit/views/pl-captions.h"

#include <glib/gi18n.h>

#include "edit/commands/pl-route-commands.h"
#include "edit/views/pl-outline.h"
#include "edit/views/pl-swatches.h"
#include "game/art/pl-metatiles.h"
#include "game/build/pl-explain.h"
#include "game/io/pl-gain.h"
#include "game/model/pl-routes.h"
#include "game/storage/pl-space.h"
#include "level/model/pl-language.h"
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
    if (!pl_game_warps_at(game, area, object, place->world))
        return pl_caption_link(game, pl_game_find_exit_link(game, area, object, place->world));

    PlWarpZone zone = pl_game_find_warp_zone(game, place);
    guint entry = zone.first + pl_warp_zone_find_pipe(&zone, object->column);
    return zone.n_pipes > 0 ? pl_game_name_warp(game, pl_game_get_worlds(game)->warps[entry])
                            : g_strdup("?");
}

/* An area that was left as it came may lose objects with the game's own few slots. */
guint pl_caption_count_slots(const PlScene *scene)
{
    const PlGrid *grid = scene->grid;

    if (!(scene->area->abilities & PL_ABILITY_WIDE_AREAS))
        return grid->n_slots;
    for (guint i = 0; i < grid->n_records; i++) {
        if (grid->outcomes[i].fate == PL_FATE_LOST)
            return grid->n_slots;
    }
    return PL_WIDE_SLOTS;
}

char *pl_caption_slots(PlDocument *document, int column)
{
    const PlScene *scene = pl_document_get_scene(document);
    guint used = scene->grid->columns[column].slots_used, n_slots = pl_caption_count_slots(scene);
    GString *text = g_string_new(NULL);

    g_string_printf(text,
                    n_slots == PL_WIDE_SLOTS
                        ? _("Column %d uses %u of %u object slots. Single metatiles take none.")
                        : _("Column %d uses %u of %u object slots. With one object too many, the "
                            "game loses it and the rest of the page."),
                    column, used, n_slots);
    if (pl_game_needs_expand_for(pl_document_get_game(document), PL_ABILITY_WIDE_AREAS)) {
        g_autofree char *more = g_strdup_printf(_("Expand gives %d slots."), PL_WIDE_SLOTS);

        pl_phrase_add_sentence(text, more);
    }
    return g_string_free(text, FALSE);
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

    const PlGame *game = pl_document_get_game(document);
    const char *label = pl_swatch_get_label(document, &thing);
    const char *inability = pl_game_explain_inability(game, pl_thing_get_needs(&thing));
    if (inability != NULL)
        return g_strjoin("\n", label, inability, NULL);
    if (pl_scene_is_missing(scene, thing.id))
        return g_strdup_printf(_("%s: missing in play. Problems says why."), label);
    if (thing.sort == PL_SORT_ENEMY && thing.enemy.hard_only)
        return g_strdup_printf(_("%s: only in hard mode"), label);

    if (pl_thing_is_tile(&thing)) {
        g_autofree char *name =
            pl_metatile_describe(pl_game_get_layout(game), thing.object.metatile);

        return g_strdup_printf(C_("setting and value", "%s: %s"), label, name);
    }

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

static char *describe_object_bytes(const PlStream *stream)
{
    if (stream->excess == 0)
        return g_strdup_printf(_("Object bytes %u/%u"), stream->used, stream->budget);
    return g_strdup_printf(
        ngettext("%u object byte too many", "%u object bytes too many", stream->excess),
        stream->excess);
}

static char *describe_enemies(const PlStream *stream)
{
    if (stream->excess == 0)
        return g_strdup_printf(_("Enemy bytes %u/%u"), stream->used, stream->budget);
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
    if (budget == PL_BUDGET_ENEMIES)
        return describe_enemies(stream);
    return scene->area->abilities & PL_ABILITY_WIDE_AREAS ? describe_object_bytes(stream)
                                                          : describe_objects(stream);
}
