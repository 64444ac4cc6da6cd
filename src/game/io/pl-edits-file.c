/* The file is a JSON array: the format, the version, and then a member for each part. */
#include "game/io/pl-edits-file.h"

#include <glib/gi18n.h>
#include <json-glib/json-glib.h>

#define FORMAT "plumbline-edits"
#define VERSION 1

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

static gboolean load(PlGame *game, const char *json)
{
    guint n_parts = 0, version = 0;
    g_autoptr(GVariant) file = parse(game, json, &n_parts);
    g_autofree char *format = NULL;

    if (file == NULL)
        return FALSE;
    g_variant_get_child(file, MEMBER_FORMAT, "s", &format);
    g_variant_get_child(file, MEMBER_VERSION, "u", &version);

    gboolean fits = g_str_equal(format, FORMAT) && version == VERSION;
    for (PlPartId id = 0; fits && id < n_parts; id++) {
        g_autoptr(GVariant) value = g_variant_get_child_value(file, MEMBER_FIRST_PART + id);

        fits = pl_game_get_part(game, id)->deserialise(game, value);
    }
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
