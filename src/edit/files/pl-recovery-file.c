#include "edit/files/pl-recovery-file.h"

#include <json-glib/json-glib.h>

#include "game/io/pl-edits-file.h"
#include "game/io/pl-open.h"

#define FORMAT "plumbline-recovery"
#define VERSION 1

static void set_rom(JsonObject *object, const char *member, const PlRom *rom)
{
    gsize size = 0;
    const guint8 *data = g_bytes_get_data(pl_rom_get_bytes(rom), &size);
    g_autofree char *text = g_base64_encode(data, size);

    json_object_set_string_member(object, member, text);
}

GBytes *pl_recovery_file_write(PlDocumentFile *file)
{
    PlDocument *document = pl_document_file_get_document(file);
    const PlGame *game = pl_document_get_game(document);
    const PlRom *rom = pl_game_get_rom(pl_game_get_original(game));
    const PlRom *opened = pl_document_file_get_first_rom(file);
    const PlFileOrigin *origin = pl_document_file_get_origin(file);
    g_autofree char *uri = origin->file != NULL ? g_file_get_uri(origin->file) : NULL;
    g_autofree char *folder = origin->folder != NULL ? g_file_get_uri(origin->folder) : NULL;
    g_autoptr(JsonObject) object = json_object_new();
    g_autoptr(JsonNode) root = json_node_init_object(json_node_alloc(), object);
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *time = g_date_time_format_iso8601(now);
    g_autofree char *edits = pl_game_to_json(game);

    json_object_set_string_member(object, "format", FORMAT);
    json_object_set_int_member(object, "version", VERSION);
    json_object_set_string_member(object, "time", time);
    json_object_set_int_member(object, "shown-area", pl_document_get_place(document)->area);
    json_object_set_string_member(object, "edits", edits);
    json_object_set_string_member(object, "name", origin->name);
    if (uri != NULL)
        json_object_set_string_member(object, "file", uri);
    if (folder != NULL)
        json_object_set_string_member(object, "folder", folder);
    json_object_set_boolean_member(object, "saves-there", origin->is_ours);
    if (origin->on_disk != NULL)
        set_rom(object, "on-disk", origin->on_disk);
    set_rom(object, "rom", rom);
    if (!g_bytes_equal(pl_rom_get_bytes(opened), pl_rom_get_bytes(rom)))
        set_rom(object, "opened", opened);

    char *text = json_to_string(root, TRUE);
    return g_bytes_new_take(text, strlen(text));
}

/* Returns: (nullable): the member, if it holds a value of @type */
static JsonNode *get_value(JsonObject *object, const char *member, GType type)
{
    JsonNode *node = json_object_get_member(object, member);

    return node != NULL && json_node_get_value_type(node) == type ? node : NULL;
}

static const char *get_string(JsonObject *object, const char *member)
{
    JsonNode *node = get_value(object, member, G_TYPE_STRING);

    return node != NULL ? json_node_get_string(node) : "";
}

static gint64 get_number(JsonObject *object, const char *member, GType type)
{
    JsonNode *node = get_value(object, member, type);

    return node != NULL ? json_node_get_int(node) : 0;
}

static PlRom *get_rom(JsonObject *object, const char *member)
{
    gsize size = 0;
    guint8 *data = g_base64_decode(get_string(object, member), &size);
    g_autoptr(GBytes) image = g_bytes_new_take(data, size);

    return pl_rom_new(image, NULL);
}

static PlFileOrigin get_origin(JsonObject *object)
{
    PlFileOrigin origin = { g_strdup(get_string(object, "name")) };

    if (get_string(object, "file")[0] != '\0') {
        origin.file = g_file_new_for_uri(get_string(object, "file"));
        origin.on_disk = get_rom(object, "on-disk");
        origin.is_ours = get_number(object, "saves-there", G_TYPE_BOOLEAN) != 0;
    }
    if (*get_string(object, "folder") != '\0')
        origin.folder = g_file_new_for_uri(get_string(object, "folder"));
    return origin;
}

static PlDocument *get_document(JsonObject *object)
{
    g_autoptr(PlRom) rom = get_rom(object, "rom");
    g_autoptr(PlGame) original = rom != NULL ? pl_game_new(rom, NULL) : NULL;
    g_autoptr(PlGame) game =
        original != NULL ? pl_game_from_json(original, get_string(object, "edits"), NULL) : NULL;

    if (game == NULL)
        return NULL;

    /* The edits are to another ROM than was opened once that is expanded, or changed from outside.
     */
    g_autoptr(PlRom) first_rom = get_rom(object, "opened");
    g_autoptr(PlGame) opened = first_rom != NULL ? pl_game_new(first_rom, NULL) : NULL;
    PlDocument *document = pl_document_new_resumed(
        pl_game_copy(game), pl_game_copy(opened != NULL ? opened : original));
    PlId shown = get_number(object, "shown-area", G_TYPE_INT64);
    if (pl_game_get_area(game, shown) != NULL) {
        PlPlace place = pl_game_get_first_place(game, shown);
        pl_document_set_place(document, &place, NULL);
    }
    pl_document_mark_unsaved(document);
    return document;
}

PlDocumentFile *pl_recovery_file_read(GBytes *contents, GDateTime **time)
{
    gsize size = 0;
    const char *data = g_bytes_get_data(contents, &size);
    g_autoptr(JsonParser) parser = json_parser_new();

    if (size == 0 || !json_parser_load_from_data(parser, data, (gssize)size, NULL))
        return NULL;

    JsonNode *root = json_parser_get_root(parser);
    JsonObject *object =
        root != NULL && JSON_NODE_HOLDS_OBJECT(root) ? json_node_get_object(root) : NULL;
    if (object == NULL || !g_str_equal(get_string(object, "format"), FORMAT) ||
        get_number(object, "version", G_TYPE_INT64) != VERSION)
        return NULL;

    g_autoptr(GDateTime) written = g_date_time_new_from_iso8601(get_string(object, "time"), NULL);
    g_autoptr(PlDocument) document = get_document(object);
    g_auto(PlFileOrigin) origin = get_origin(object);
    if (written == NULL || document == NULL)
        return NULL;
    *time = g_date_time_to_local(written);
    return pl_document_file_new(document, &origin);
}
