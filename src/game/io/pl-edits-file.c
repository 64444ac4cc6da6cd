#include "game/io/pl-edits-file.h"

#include <glib/gi18n.h>
#include <json-glib/json-glib.h>

#include "game/model/pl-game-private.h"
#include "level/format/pl-area-file.h"

/* An area is its id, its rank, and an area file if it has been edited. A world is its stages, its
 * halfway pages and its quota. The worlds, if edited, come with the last world and the warps. */
#define AREA_TYPE "(uyms)"
#define WORLD_TYPE "(a(uy)ayy)"
#define WORLDS_TYPE "(a" WORLD_TYPE "uay)"
#define FILE_TYPE "(sua" AREA_TYPE "a" WORLDS_TYPE ")"

static GVariant *pack_bytes(const void *bytes, gsize size)
{
    return g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, bytes, size, 1);
}

static GVariant *pack_area(const PlGame *game, const PlArea *area)
{
    const PlStoredArea *stored = pl_game_get_stored_area(game, area->id);
    g_autofree char *file = NULL;

    if (stored == NULL || !pl_area_equal(area, stored->sheaf->area))
        file = pl_area_file_write(area, pl_game_get_catalogue(game));
    return g_variant_new(AREA_TYPE, area->id, pl_area_get_rank(area), file);
}

static GVariant *pack_worlds(const PlWorlds *worlds)
{
    GVariantBuilder list = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a" WORLD_TYPE));

    for (guint number = 0; number < worlds->n_worlds; number++) {
        const PlWorld *world = &worlds->worlds[number];
        GVariantBuilder stages = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(uy)"));

        for (guint i = 0; i < world->n_stages; i++)
            g_variant_builder_add(&stages, "(uy)", world->stages[i].area, world->stages[i].pointer);
        g_variant_builder_add(&list, "(a(uy)@ayy)", &stages,
                              pack_bytes(world->halfway_pages, sizeof world->halfway_pages),
                              world->coin_quota);
    }
    return g_variant_new("(a" WORLD_TYPE "u@ay)", &list, worlds->last_world,
                         pack_bytes(worlds->warps, sizeof worlds->warps));
}

char *pl_game_to_json(const PlGame *game)
{
    GVariantBuilder areas = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a" AREA_TYPE));
    GVariantBuilder worlds = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a" WORLDS_TYPE));

    for (guint i = 0; i < pl_game_get_n_areas(game); i++)
        g_variant_builder_add_value(&areas, pack_area(game, pl_game_get_area_at(game, i)));
    if (!pl_worlds_equal(game->worlds, game->origin->worlds))
        g_variant_builder_add_value(&worlds, pack_worlds(game->worlds));

    g_autoptr(GVariant) file = g_variant_ref_sink(
        g_variant_new(FILE_TYPE, PL_GAME_FILE_FORMAT, PL_GAME_FILE_VERSION, &areas, &worlds));
    return json_gvariant_serialize_data(file, NULL);
}

/* Reading */

static gboolean refuse(GError **error)
{
    g_set_error_literal(error, PL_GAME_ERROR, PL_GAME_ERROR_INVALID,
                        _("These edits are damaged, or were made to a ROM with other areas."));
    return FALSE;
}

static void unpack_bytes(GVariant *value, void *bytes, gsize size)
{
    memcpy(bytes, g_variant_get_data(value), MIN(size, g_variant_get_size(value)));
}

static PlArea *unpack_area(const PlGame *game, GVariant *value, GError **error)
{
    PlId id = PL_NO_ID;
    guint8 rank = 0;
    const char *file = NULL;
    PlArea *area = NULL;

    g_variant_get(value, "(uym&s)", &id, &rank, &file);
    const PlStoredArea *stored = pl_game_get_stored_area(game, id);
    if (id == PL_NO_ID ||
        rank / PL_N_AREA_TYPES >= pl_layout_count_series(pl_game_get_layout(game)) ||
        (file == NULL && stored == NULL)) {
        refuse(error);
    } else if (file == NULL) {
        area = pl_area_copy(stored->sheaf->area);
    } else {
        g_autoptr(GBytes) text = g_bytes_new_static(file, strlen(file));
        area = pl_area_file_read(text, pl_game_get_catalogue(game), NULL, error);
    }
    if (area != NULL) {
        area->id = id;
        area->type = rank % PL_N_AREA_TYPES;
        area->series = rank / PL_N_AREA_TYPES;
    }
    return area;
}

static gboolean unpack_areas(PlGame *game, GVariant *areas, GError **error)
{
    guint counts[PL_MAX_SERIES * PL_N_AREA_TYPES] = { 0 };
    guint last_rank = 0;

    g_ptr_array_set_size(game->sheaves, 0);
    game->revision = pl_revision_new();
    for (gsize i = 0; i < g_variant_n_children(areas); i++) {
        g_autoptr(GVariant) value = g_variant_get_child_value(areas, i);
        g_autoptr(PlArea) area = unpack_area(game, value, error);

        if (area == NULL)
            return FALSE;

        guint rank = pl_area_get_rank(area);
        if (i == PL_N_POINTERS || rank < last_rank || ++counts[rank] > PL_AREAS_PER_TYPE ||
            pl_game_find_index(game, area->id) >= 0)
            return refuse(error);
        last_rank = rank;
        game->last_area_id = MAX(game->last_area_id, area->id);
        g_ptr_array_add(game->sheaves, pl_sheaf_new(g_steal_pointer(&area)));
    }
    for (guint i = 0; i < game->sheaves->len; i++)
        pl_game_resolve_links(game, pl_game_sheaf(game, i)->area);
    return game->sheaves->len > 0 || refuse(error);
}

static void unpack_world(PlWorld *world, GVariant *value)
{
    g_autoptr(GVariant) stages = NULL;
    g_autoptr(GVariant) halfways = NULL;

    g_variant_get(value, "(@a(uy)@ayy)", &stages, &halfways, &world->coin_quota);
    world->n_stages = MIN(g_variant_n_children(stages), PL_MAX_STAGES);
    for (guint i = 0; i < world->n_stages; i++)
        g_variant_get_child(stages, i, "(uy)", &world->stages[i].area, &world->stages[i].pointer);
    unpack_bytes(halfways, world->halfway_pages, sizeof world->halfway_pages);
}

static void unpack_worlds(PlWorlds *worlds, GVariant *maybe)
{
    g_autoptr(GVariant) list = NULL;
    g_autoptr(GVariant) warps = NULL;

    *worlds = (PlWorlds){ 0 };
    g_variant_get_child(maybe, 0, "(@a" WORLD_TYPE "u@ay)", &list, &worlds->last_world, &warps);
    worlds->n_worlds = MIN(g_variant_n_children(list), PL_MAX_WORLDS);
    for (guint number = 0; number < worlds->n_worlds; number++) {
        g_autoptr(GVariant) value = g_variant_get_child_value(list, number);
        unpack_world(&worlds->worlds[number], value);
    }
    unpack_bytes(warps, worlds->warps, sizeof worlds->warps);
}

static gboolean worlds_are_sound(const PlGame *game)
{
    for (guint number = 0; number < game->worlds->n_worlds; number++) {
        const PlWorld *world = &game->worlds->worlds[number];

        for (guint i = 0; i < world->n_stages; i++) {
            if (world->stages[i].area != PL_NO_ID &&
                pl_game_find_index(game, world->stages[i].area) < 0)
                return FALSE;
        }
    }
    return game->worlds->last_world < game->worlds->n_worlds;
}

gboolean pl_game_load_json(PlGame *game, const char *json, GError **error)
{
    g_autoptr(JsonNode) root = json_from_string(json, NULL);
    g_autoptr(GVariant) file =
        root != NULL ? json_gvariant_deserialize(root, FILE_TYPE, NULL) : NULL;
    g_autoptr(GVariant) areas = NULL;
    g_autoptr(GVariant) worlds = NULL;
    g_autoptr(PlGame) edited = pl_game_copy(game);
    const char *format = NULL;
    guint version = 0;

    if (file == NULL)
        return refuse(error);
    g_variant_take_ref(file);
    g_variant_get(file, "(&su@a" AREA_TYPE "@a" WORLDS_TYPE ")", &format, &version, &areas,
                  &worlds);
    if (!g_str_equal(format, PL_GAME_FILE_FORMAT) || version != PL_GAME_FILE_VERSION)
        return refuse(error);
    if (!unpack_areas(edited, areas, error))
        return FALSE;
    if (g_variant_n_children(worlds) > 0)
        unpack_worlds(pl_game_edit_worlds(edited), worlds);
    if (!worlds_are_sound(edited))
        return refuse(error);

    PlGame old = *game;
    *game = *edited;
    *edited = old;
    return TRUE;
}
