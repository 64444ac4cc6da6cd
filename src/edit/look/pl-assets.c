#include "edit/look/pl-assets.h"

#include <glib/gi18n.h>
#include <json-glib/json-glib.h>

#include "edit/look/pl-making-room.h"
#include "edit/look/pl-setups.h"
#include "edit/look/pl-sheet-file.h"
#include "edit/look/pl-title-file.h"
#include "game/io/pl-gain.h"
#include "game/io/pl-open.h"
#include "game/parts/pl-keys.h"
#include "level/format/pl-json-reader.h"
#include "level/model/pl-language.h"
#include "rom/pl-file.h"
#include "rom/pl-rom-file.h"

#define COMMENT "comment"
#define INDENT 2

static const PlAsset assets[] = {
    { "colours", PL_PART_COLOURS, { { "json" } } },
    { "metatiles", PL_PART_METATILES, { { "json" } } },
    { "chr",
      PL_PART_TILES,
      { { "png", pl_sheet_export_png }, { "chr", pl_sheet_export_chr } },
      pl_sheet_import,
      pl_game_take_tiles },
    { "text", PL_PART_TEXT, { { "json" } } },
    { "title",
      PL_PART_TITLE,
      { { "json" }, { "png", pl_title_export_png }, { "nam", pl_title_export_nam } },
      pl_title_import,
      pl_title_take },
    { "title-demo", PL_PART_RECORDING, { { "json" } } },
    { "rules", PL_PART_RULES, { { "json" } } },
    { "tune-choices", PL_PART_TUNE_CHOICES, { { "json" } } },
};

#define SET(number)                                                                          \
    {                                                                                        \
        "tile-set-" #number, PL_PART_TILES, { { "png" }, { "chr" } }, .tile_set = (number)-1 \
    }
static const PlAsset tile_sets[] = {
    SET(2),  SET(3),  SET(4),  SET(5),  SET(6),  SET(7),  SET(8),  SET(9),
    SET(10), SET(11), SET(12), SET(13), SET(14), SET(15), SET(16),
};
G_STATIC_ASSERT(G_N_ELEMENTS(tile_sets) == PL_N_TILE_SETS - 1);

const PlAsset *pl_asset_get(guint index)
{
    return index < G_N_ELEMENTS(assets) ? &assets[index] : NULL;
}

const PlAsset *pl_asset_for_tile_set(guint set)
{
    const PlAsset *own = assets;

    while (own->part != PL_PART_TILES)
        own++;
    return set > 0 ? &tile_sets[set - 1] : own;
}

const PlAsset *pl_asset_find(const char *name)
{
    for (const PlAsset *asset = assets; asset < assets + G_N_ELEMENTS(assets); asset++) {
        if (g_ascii_strcasecmp(asset->name, name) == 0)
            return asset;
    }
    for (gsize i = 0; i < G_N_ELEMENTS(tile_sets); i++) {
        if (g_ascii_strcasecmp(tile_sets[i].name, name) == 0)
            return &tile_sets[i];
    }
    return g_ascii_strcasecmp("tile-set-1", name) == 0 ? pl_asset_for_tile_set(0) : NULL;
}

const char *pl_asset_get_label(const PlAsset *asset, const PlGame *game)
{
    return _(pl_game_get_part(game, asset->part)->label);
}

/* Settings as a JSON object, with a line for each */

static GBytes *write_settings(const PlAsset *asset, const PlGame *game, GError **error)
{
    g_autoptr(GArray) settings = pl_game_list_part_settings(game, asset->part);
    g_autoptr(JsonObject) object = json_object_new();
    const char *reason = _("Plumbline does not find that in this ROM.");

    for (guint i = 0; i < settings->len; i++) {
        const PlSetting *setting = &g_array_index(settings, PlSetting, i);

        if (setting->is_vacant)
            continue;
        if (setting->value != NULL)
            json_object_set_string_member(object, setting->key, setting->value);
        else
            reason = setting->reason;
    }
    if (json_object_get_size(object) == 0) {
        g_set_error(error, PL_GAME_ERROR, PL_GAME_ERROR_UNSUPPORTED, "%s: %s",
                    pl_asset_get_label(asset, game), reason);
        return NULL;
    }

    g_autoptr(JsonNode) root = json_node_init_object(json_node_alloc(), object);
    g_autoptr(JsonGenerator) generator =
        g_object_new(JSON_TYPE_GENERATOR, "root", root, "pretty", TRUE, "indent", INDENT, NULL);
    GString *text = json_generator_to_gstring(generator, g_string_new(NULL));
    return g_string_free_to_bytes(g_string_append_c(text, '\n'));
}

/* People leave the quotes off numbers, and write true for yes.
 * Returns: (transfer full) (nullable): the value as text */
static char *spell_value(JsonNode *node)
{
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    GType type = json_node_get_value_type(node);

    if (type == G_TYPE_STRING)
        return json_node_dup_string(node);
    if (type == G_TYPE_BOOLEAN)
        return g_strdup(json_node_get_boolean(node) ? "yes" : "no");
    if (type == G_TYPE_INT64 || type == G_TYPE_DOUBLE)
        return g_strdup(
            g_ascii_formatd(number, sizeof number, "%.10g", json_node_get_double(node)));
    return NULL;
}

/* Returns: (transfer full) (nullable): a PlAssignment for each member of @object */
static GArray *list_assignments(const PlAsset *asset, const PlGame *game, JsonObject *object,
                                GError **error)
{
    g_autoptr(GArray) settings = pl_game_list_part_settings(game, asset->part);
    g_autoptr(GArray) assignments = pl_assignments_new();
    JsonObjectIter members;
    const char *name = NULL;
    JsonNode *node = NULL;

    json_object_iter_init_ordered(&members, object);
    while (json_object_iter_next_ordered(&members, &name, &node)) {
        if (g_str_equal(name, COMMENT))
            continue;

        PlAssignment assignment = { pl_setting_clean_key(name), spell_value(node) };
        g_array_append_val(assignments, assignment);
        if (pl_settings_find(settings, assignment.key) == NULL) {
            g_set_error(error, PL_GAME_ERROR, PL_GAME_ERROR_INVALID,
                        _("This game has no setting “%s” under “%s”."), name,
                        pl_asset_get_label(asset, game));
            return NULL;
        }
        if (assignment.value == NULL) {
            pl_assignment_refuse(&assignment, error, _("Its value must be text in quotes."));
            return NULL;
        }
    }
    return g_steal_pointer(&assignments);
}

static gboolean read_settings(const PlAsset *asset, PlGame *game, GBytes *contents, GError **error)
{
    g_autoptr(JsonNode) root = pl_json_parse(contents, error);

    if (root == NULL)
        return FALSE;
    if (!JSON_NODE_HOLDS_OBJECT(root)) {
        g_set_error_literal(error, PL_GAME_ERROR, PL_GAME_ERROR_INVALID,
                            _("The file must be a JSON object of keys and their values."));
        return FALSE;
    }

    g_autoptr(GArray) assignments =
        list_assignments(asset, game, json_node_get_object(root), error);
    return assignments != NULL &&
           pl_game_assign(game, (const PlAssignment *)assignments->data, assignments->len, error);
}

/* Sets of tiles */

static GBytes *write_set(guint set, const PlAssetForm *form, const PlGame *game, GError **error)
{
    if (!pl_game_check_tile_set(game, set, error))
        return NULL;
    return g_str_equal(form->suffix, "chr")
               ? pl_sheet_export_numbered_chr(game, PL_SHEET_OF_SET(set), error)
               : pl_sheet_export_numbered_png(game, PL_SHEET_OF_SET(set), error);
}

static gboolean read_set(guint set, PlGame *game, GBytes *contents, GString *notes, GError **error)
{
    g_autoptr(PlGame) edited = pl_game_copy(game);

    if (!pl_game_provide_tile_set(edited, set, 0, error) ||
        !pl_sheet_import_numbered(edited, PL_SHEET_OF_SET(set), contents, notes, error))
        return FALSE;
    pl_game_swap(game, edited);
    return TRUE;
}

/* From a game that lacks the set, its own tiles come. */
static gboolean take_set(guint set, PlGame *game, const PlGame *other, GString *notes,
                         GError **error)
{
    guint sheet = pl_layout_has_set(pl_game_get_layout(other), set) ? PL_SHEET_OF_SET(set) : 0;
    g_autoptr(GBytes) contents = pl_sheet_export_numbered_png(other, sheet, error);

    return contents != NULL && read_set(set, game, contents, notes, error);
}

/* Any form */

static const PlAssetForm *find_form(const PlAsset *asset, const char *file_name, GError **error)
{
    const char *dot = file_name != NULL ? strrchr(file_name, '.') : NULL;
    g_autoptr(GString) suffixes = g_string_new(NULL);

    for (const PlAssetForm *form = asset->forms; form->suffix != NULL; form++) {
        g_autofree char *suffix = g_strconcat(".", form->suffix, NULL);

        if (file_name == NULL || (dot != NULL && g_ascii_strcasecmp(dot, suffix) == 0))
            return form;
        pl_phrase_add_item(suffixes, suffix);
    }
    g_set_error(error, PL_GAME_ERROR, PL_GAME_ERROR_INVALID,
                _("The name of the file must end in one of: %s."), suffixes->str);
    return NULL;
}

GBytes *pl_asset_export(const PlAsset *asset, const PlGame *game, const char *file_name,
                        GError **error)
{
    const PlAssetForm *form = find_form(asset, file_name, error);

    if (form == NULL)
        return NULL;
    if (asset->tile_set != 0)
        return write_set(asset->tile_set, form, game, error);
    return form->write != NULL ? form->write(game, error) : write_settings(asset, game, error);
}

/* A screen of tiles may happen to be text too, but hardly one with braces and quotes. */
static gboolean is_json(GBytes *contents)
{
    gsize size = 0;
    const char *text = g_bytes_get_data(contents, &size);

    return size > 0 && g_utf8_validate_len(text, size, NULL) && memchr(text, '{', size) != NULL &&
           memchr(text, '"', size) != NULL;
}

typedef struct {
    const PlAsset *asset;
    GBytes *contents;
} Import;

static gboolean import(PlGame *game, gconstpointer data, GString *notes, GError **error)
{
    const PlAsset *asset = ((const Import *)data)->asset;
    GBytes *contents = ((const Import *)data)->contents;

    if (asset->tile_set != 0)
        return read_set(asset->tile_set, game, contents, notes, error);
    if (asset->read == NULL || (asset->forms[0].write == NULL && is_json(contents)))
        return read_settings(asset, game, contents, error);
    return asset->read(game, contents, notes, error);
}

gboolean pl_asset_import(const PlAsset *asset, PlGame *game, GBytes *contents, GString *notes,
                         GError **error)
{
    return pl_game_edit_making_room(game, import, &(Import){ asset, contents }, notes, error);
}

gboolean pl_asset_take(const PlAsset *asset, PlGame *game, const PlGame *other, GString *notes,
                       GError **error)
{
    /* What a ROM of the second expanded layout has may not fit in one of the first. */
    if (pl_game_get_layout(other)->is_lifted)
        pl_game_gain(game, PL_ABILITY_WIDE_AREAS, NULL);
    if (asset->tile_set != 0)
        return take_set(asset->tile_set, game, other, notes, error);
    if (asset->take != NULL)
        return asset->take(game, other, notes, error);
    return pl_game_take_some_settings(game, other, asset->part, notes, error);
}

static gboolean take_from_rom(const PlAsset *asset, PlGame *game, PlRom *rom, GString *notes,
                              GError **error)
{
    g_autoptr(PlGame) other = pl_game_new(rom, error);

    return other != NULL && pl_asset_take(asset, game, other, notes, error);
}

gboolean pl_asset_load(const PlAsset *asset, PlGame *game, GFile *file, const char *entry,
                       GString *notes, GError **error)
{
    g_autoptr(GBytes) contents = pl_file_read(file, PL_ASSET_MAX_SIZE, error);
    g_autoptr(GError) cause = NULL;

    if (contents == NULL)
        return FALSE;

    g_autoptr(PlRom) rom = pl_rom_load(file, entry, &cause);
    if (rom == NULL && !g_error_matches(cause, PL_ROM_ERROR, PL_ROM_ERROR_FOREIGN)) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return FALSE;
    }
    if (rom != NULL ? take_from_rom(asset, game, rom, notes, error)
                    : pl_asset_import(asset, game, contents, notes, error))
        return TRUE;
    pl_file_prefix_error(file, error);
    return FALSE;
}
