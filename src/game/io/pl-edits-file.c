/* The file is a JSON array: the format, the version, and then a member for each part. */
#include "game/io/pl-edits-file.h"

#include <glib/gi18n.h>
#include <json-glib/json-glib.h>

#include "game/model/pl-areas.h"
#include "game/model/pl-mazes.h"

#define FORMAT "plumbline-edits"
#define VERSION 2
#define FIRST_VERSION 1

enum {
    MEMBER_FORMAT,
    MEMBER_VERSION,
    MEMBER_FIRST_PART,
};

char *pl_game_to_json(const PlGame *game)
{
    GVariant *members[MEMBER_FIRST_PART + PL_N_PARTS] = {
        [MEMBER_FORMAT] = g_variant_new_string(FORMAT),
        [MEMBER_VERSION] = g_variant_new_uint32(VERSION),
    };

    for (PlPartId id = 0; id < PL_N_PARTS; id++)
        members[MEMBER_FIRST_PART + id] = pl_game_get_part(game, id)->serialise(game);

    g_autoptr(GVariant) file =
        g_variant_ref_sink(g_variant_new_tuple(members, G_N_ELEMENTS(members)));
    return json_gvariant_serialize_data(file, NULL);
}

/* Returns: (transfer full) (nullable): the file, with the @n_parts parts that its release had */
static GVariant *parse(const PlGame *game, const char *json, guint *n_parts)
{
    g_autoptr(JsonNode) root = json_from_string(json, NULL);
    g_autoptr(GString) type = g_string_new("(su");

    if (root == NULL || !JSON_NODE_HOLDS_ARRAY(root))
        return NULL;
    *n_parts = json_array_get_length(json_node_get_array(root)) - MEMBER_FIRST_PART;
    if (*n_parts <= PL_PART_WORLDS || *n_parts > PL_N_PARTS)
        return NULL;
    for (PlPartId id = 0; id < *n_parts; id++)
        g_string_append(type, pl_game_get_part(game, id)->type);
    g_string_append_c(type, ')');

    GVariant *file = json_gvariant_deserialize(root, type->str, NULL);
    return file != NULL ? g_variant_take_ref(file) : NULL;
}

/* The first version lists no checks of mazes that are keyed by level, so those are the ROM's. */
static void restore_unlisted_checks(PlGame *game)
{
    const PlGame *original = pl_game_get_original(game);

    for (guint i = 0; i < pl_game_get_n_areas(game); i++) {
        PlId id = pl_game_get_area_at(game, i)->id;
        const PlArea *old = pl_game_get_area(original, id);

        for (guint j = 0; old != NULL && j < old->loops->len; j++) {
            const PlLoop *loop = pl_area_loop(old, j);

            if (!pl_maze_find_check(game, pl_game_get_area(game, id), loop->world, loop->page))
                pl_area_add_loop(pl_game_edit_area(game, id), loop);
        }
    }
}

static gboolean load(PlGame *game, const char *json)
{
    guint n_parts = 0, version = 0;
    g_autoptr(GVariant) file = parse(game, json, &n_parts);
    g_autofree char *format = NULL;

    if (file == NULL)
        return FALSE;
    g_variant_get_child(file, MEMBER_FORMAT, "s", &format);
    g_variant_get_child(file, MEMBER_VERSION, "u", &version);

    gboolean fits = g_str_equal(format, FORMAT) && version >= FIRST_VERSION && version <= VERSION;
    for (PlPartId id = 0; fits && id < n_parts; id++) {
        g_autoptr(GVariant) value = g_variant_get_child_value(file, MEMBER_FIRST_PART + id);

        fits = pl_game_get_part(game, id)->deserialise(game, value);
    }
    if (fits && version == FIRST_VERSION && pl_game_get_traits(game, 0).mazes == PL_MAZES_BY_LEVEL)
        restore_unlisted_checks(game);
    return fits;
}

PlGame *pl_game_from_json(const PlGame *original, const char *json, GError **error)
{
    g_autoptr(PlGame) game = pl_game_copy(original);

    if (load(game, json))
        return g_steal_pointer(&game);
    g_set_error_literal(error, PL_GAME_ERROR, PL_GAME_ERROR_INVALID,
                        _("These edits are damaged, or were made to a ROM with other areas."));
    return NULL;
}
