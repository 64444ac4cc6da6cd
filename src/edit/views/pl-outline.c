#include "edit/views/pl-outline.h"

#include <glib/gi18n.h>

#include "game/model/pl-entrance.h"
#include "game/model/pl-routes.h"
#include "level/model/pl-language.h"
#include "render/pl-art.h"

#define UNUSED_PER_ROW 6

/* The list */

static void entry_clear(gpointer data)
{
    PlOutlineEntry *entry = data;

    g_free(entry->heading);
    g_free(entry->title);
    g_free(entry->detail);
    g_free(entry->sharers);
}

static gboolean same_level(const PlPlace *a, const PlPlace *b)
{
    return a->world == b->world && a->level == b->level;
}

static gboolean same_place(const PlPlace *a, const PlPlace *b)
{
    return a->area == b->area && a->role == b->role && same_level(a, b);
}

static char *make_heading(const PlGame *game, const PlPlace *place)
{
    if (place->role == PL_PLACE_UNUSED)
        return g_strdup(_("Unused Areas"));

    g_autofree char *world = pl_game_get_world_name(game, place->world);
    return g_strdup_printf(_("World %s"), world);
}

static char *make_title(const PlGame *game, const PlPlace *place)
{
    switch (place->role) {
    case PL_PLACE_INTRO:
        return g_strdup(_("Intro"));
    case PL_PLACE_ROOM:
        return g_strdup_printf(_("Room $%02X"), place->pointer);
    case PL_PLACE_UNUSED:
        return g_strdup_printf(_("Area $%02X"), place->pointer);
    default:
        return pl_place_get_level_name(game, place);
    }
}

static char *make_detail(const PlGame *game, const PlPlace *place)
{
    const PlArea *area = pl_game_get_area(game, place->area);

    if (area == NULL)
        return g_strdup_printf(_("Glitch $%02X"), place->pointer);
    if (area->header.style == PL_STYLE_CLOUD)
        return g_strdup(_("Cloud"));
    return g_strdup(_(pl_area_type_name(area->type)->label));
}

/* The places of one level are together in the list, so each level is named once. */
static char *list_sharers(const PlGame *game, const GArray *places, const PlPlace *place)
{
    g_autoptr(GString) names = g_string_new(NULL);
    const PlPlace *last = place;

    for (guint i = 0; place->area != PL_NO_ID && i < places->len; i++) {
        const PlPlace *other = &g_array_index(places, PlPlace, i);
        if (other->area != place->area || same_level(other, place) || same_level(other, last))
            continue;

        g_autofree char *name = pl_place_get_level_name(game, other);
        pl_phrase_add_item(names, name);
        last = other;
    }
    return names->len > 0 ? g_strdup(names->str) : NULL;
}

char *pl_outline_list_sharers(const PlGame *game, const PlPlace *place)
{
    g_autoptr(GArray) places = pl_game_list_places(game);

    return list_sharers(game, places, place);
}

GArray *pl_outline_new(const PlGame *game)
{
    g_autoptr(GArray) places = pl_game_list_places(game);
    GArray *outline = g_array_sized_new(FALSE, FALSE, sizeof(PlOutlineEntry), places->len);

    g_array_set_clear_func(outline, entry_clear);
    for (guint i = 0; i < places->len; i++) {
        const PlPlace *place = &g_array_index(places, PlPlace, i);
        PlOutlineEntry entry = { *place,
                                 make_heading(game, place),
                                 make_title(game, place),
                                 make_detail(game, place),
                                 list_sharers(game, places, place),
                                 pl_place_find_entrance(game, place).page };

        g_array_append_val(outline, entry);
    }
    return outline;
}

gboolean pl_outline_entry_equal(const PlOutlineEntry *a, const PlOutlineEntry *b)
{
    return same_place(&a->place, &b->place) && a->place.pointer == b->place.pointer &&
           a->place.area_number == b->place.area_number && g_str_equal(a->detail, b->detail) &&
           g_strcmp0(a->sharers, b->sharers) == 0 && a->entry_page == b->entry_page;
}

int pl_outline_find(const GArray *outline, const PlPlace *place)
{
    for (guint i = 0; i < outline->len; i++) {
        if (same_place(&g_array_index(outline, PlOutlineEntry, i).place, place))
            return (int)i;
    }
    return -1;
}

char *pl_outline_name_pointer(const PlGame *game, guint8 pointer)
{
    PlId id = pl_game_find_pointer(game, pointer);
    if (id == PL_NO_ID)
        return g_strdup_printf(_("Glitch $%02X"), pointer);

    PlPlace place = pl_game_get_first_place(game, id);
    if (place.role == PL_PLACE_ROOM)
        return g_strdup_printf(_("Room $%02X"), pointer);
    if (place.role != PL_PLACE_INTRO)
        return make_title(game, &place);

    g_autofree char *level = pl_place_get_level_name(game, &place);
    return g_strdup_printf(_("Intro of %s"), level);
}

/* Maps */

void pl_world_map_free(PlWorldMap *map)
{
    for (guint i = 0; i < map->nodes->len; i++)
        g_free(pl_world_map_node(map, i)->name);
    g_free(map->heading);
    g_array_unref(map->nodes);
    g_array_unref(map->arrows);
    g_free(map);
}

/* An area may be several stages of a world; the route's own stage is the one meant. */
static int find_node(const PlWorldMap *map, PlId area, guint stage)
{
    int found = -1;

    for (guint i = 0; i < map->nodes->len; i++) {
        const PlPlace *place = &pl_world_map_node(map, i)->place;

        if (place->area == area && (found < 0 || place->area_number == stage))
            found = (int)i;
    }
    return found;
}

/* A room goes under its level, or as near to the right of that as there is space. */
static guint find_room(PlWorldMap *map, const PlPlace *place)
{
    int index = find_node(map, place->area, place->area_number);
    PlMapNode node = { *place, place->area_number, 1 };

    if (index >= 0)
        return index;
    for (guint i = 0; i < map->nodes->len; i++) {
        if (pl_world_map_node(map, i)->row == node.row)
            node.column = MAX(node.column, pl_world_map_node(map, i)->column + 1);
    }
    g_array_append_val(map->nodes, node);
    return map->nodes->len - 1;
}

static void add_arrow(PlWorldMap *map, PlMapArrow arrow)
{
    for (guint i = 0; i < map->arrows->len; i++) {
        if (memcmp(&g_array_index(map->arrows, PlMapArrow, i), &arrow, sizeof arrow) == 0)
            return;
    }
    g_array_append_val(map->arrows, arrow);
}

static gboolean has_object(const PlArea *area, const PlRoute *route, PlObjectKind kind)
{
    for (guint i = 0; area != NULL && i < area->objects->len; i++) {
        if (pl_area_object(area, i)->kind == kind &&
            pl_route_reaches(route, pl_area_object(area, i)->column))
            return TRUE;
    }
    return FALSE;
}

/* Only a flagpole or an intro leads on to the next stage. */
static void follow_routes(PlWorldMap *map, const PlGame *game, guint world)
{
    g_autoptr(GArray) routes = pl_game_list_routes(game);
    gboolean goes_on = !pl_game_ends_before(game, world);
    gboolean is_reachable = FALSE;

    for (guint i = 0; i < routes->len; i++) {
        const PlRoute *route = pl_route_at(routes, i);
        PlPlace place = { route->area, route->pointer, PL_PLACE_ROOM,
                          world,       route->level,   route->stage };

        if (route->world != world)
            continue;
        if (route->kind == PL_ROUTE_START) {
            PlMapNode *node = pl_world_map_node(map, route->stage);

            node->is_reachable = is_reachable = goes_on;
            goes_on &= node->place.role == PL_PLACE_INTRO;
        } else if (route->kind == PL_ROUTE_LINK && route->area != PL_NO_ID) {
            guint to = find_room(map, &place);

            pl_world_map_node(map, to)->is_reachable |= is_reachable;
            add_arrow(map, (PlMapArrow){ find_node(map, route->from_area, route->stage), to });
        }
        goes_on |= is_reachable &&
                   has_object(pl_game_get_area(game, route->area), route, PL_OBJECT_FLAGPOLE);
    }
}

static char *make_map_heading(const PlGame *game, guint world)
{
    g_autofree char *name = pl_game_get_world_name(game, world);

    if (world == pl_game_get_n_worlds(game))
        return g_strdup(_("Unused Areas"));
    return g_strdup_printf(world == pl_game_get_worlds(game)->last_world ? _("World %s, the Last")
                                                                         : _("World %s"),
                           name);
}

static void describe_node(PlMapNode *node, const PlGame *game)
{
    const PlArea *area = pl_game_get_area(game, node->place.area);

    node->revision = area != NULL ? area->revision : 0;
    node->name = node->place.role == PL_PLACE_LEVEL
                     ? pl_place_get_level_name(game, &node->place)
                     : pl_outline_name_pointer(game, node->place.pointer);
}

PlWorldMap *pl_world_map_new(const PlGame *game, guint world)
{
    g_autoptr(GArray) places = pl_game_list_places(game);
    gboolean is_real = world < pl_game_get_n_worlds(game);
    PlWorldMap *map = g_new(PlWorldMap, 1);

    map->rom = pl_art_revision(pl_game_get_rom_revision(game));
    map->heading = make_map_heading(game, world);
    map->nodes = g_array_new(FALSE, FALSE, sizeof(PlMapNode));
    map->arrows = g_array_new(FALSE, FALSE, sizeof(PlMapArrow));
    for (guint i = 0; i < places->len; i++) {
        PlMapNode node = { g_array_index(places, PlPlace, i), map->nodes->len };

        if (node.place.role == PL_PLACE_UNUSED && !is_real) {
            node.row = node.column / UNUSED_PER_ROW;
            node.column %= UNUSED_PER_ROW;
        } else if (node.place.world != world || node.place.role == PL_PLACE_ROOM ||
                   node.place.role == PL_PLACE_UNUSED) {
            continue;
        }
        g_array_append_val(map->nodes, node);
    }
    follow_routes(map, game, world);

    /* What is left has a link, but no pipe or vine that follows it. */
    for (guint i = 0; i < places->len; i++) {
        const PlPlace *place = &g_array_index(places, PlPlace, i);

        if (place->world == world && place->role == PL_PLACE_ROOM)
            find_room(map, place);
    }
    for (guint i = 0; i < map->nodes->len; i++)
        describe_node(pl_world_map_node(map, i), game);
    return map;
}

gboolean pl_world_map_equal(const PlWorldMap *a, const PlWorldMap *b)
{
    gboolean same = a->rom == b->rom && g_str_equal(a->heading, b->heading) &&
                    a->nodes->len == b->nodes->len && a->arrows->len == b->arrows->len;

    for (guint i = 0; same && i < a->nodes->len; i++) {
        const PlMapNode *x = pl_world_map_node(a, i), *y = pl_world_map_node(b, i);

        same = x->revision == y->revision && x->column == y->column && x->row == y->row &&
               x->is_reachable == y->is_reachable && x->place.role == y->place.role &&
               g_str_equal(x->name, y->name);
    }
    return same && (a->arrows->len == 0 || memcmp(a->arrows->data, b->arrows->data,
                                                  a->arrows->len * sizeof(PlMapArrow)) == 0);
}
