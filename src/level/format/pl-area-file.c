#include "level/format/pl-area-file.h"

#include <glib/gi18n.h>

#include "level/format/pl-counterpart.h"
#include "level/format/pl-json-reader.h"
#include "level/format/pl-stream.h"

/* The game counts pages in a byte, and odd streams use all of it. */
#define LAST_COLUMN ((G_MAXUINT8 + 1) * PL_PAGE_COLUMNS - 1)
#define SPELLING_BITS 0x0F7F

/* Ties */

PlAreaTies pl_area_ties_make(void)
{
    return (PlAreaTies){ PL_NO_POINTER, g_hash_table_new_full(NULL, NULL, NULL, g_free) };
}

void pl_area_ties_clear(PlAreaTies *ties)
{
    g_clear_pointer(&ties->files, g_hash_table_unref);
}

const char *pl_area_ties_get_file(const PlAreaTies *ties, PlId link)
{
    return g_hash_table_lookup(ties->files, GUINT_TO_POINTER(link));
}

/* Writing. Every string is a name of ours or hex digits, so nothing needs escaping. json-glib's
 * generator cannot put each object on one line. */

typedef struct {
    const PlArea *area;
    const PlAreaTies *ties; /* nullable */
} Export;

static void write_value(GString *text, PlField field, guint value)
{
    const PlFieldInfo *info = pl_field_info(field);

    g_string_append_printf(text, "\"%s\": \"%s\"", info->name.id, info->values[value].id);
}

static void write_setup(GString *text, const PlSetup *setup)
{
    if (setup->time != 0)
        g_string_append_printf(text, ",\n    \"time\": %d", setup->time);
    if (setup->tune != 0)
        g_string_append_printf(text, ",\n    \"tune\": \"%s\"",
                               pl_setup_tune_names()[setup->tune].id);
    if (setup->tile_set != 0)
        g_string_append_printf(text, ",\n    \"tile-set\": %d", setup->tile_set + 1);
    if (!setup->has_colours)
        return;
    g_string_append(text, ",\n    \"colours\": \"");
    for (guint i = 0; i < PL_SETUP_COLOURS; i++)
        g_string_append_printf(text, i + 1 < PL_SETUP_COLOURS ? "%02x " : "%02x\"",
                               setup->colours[i]);
}

static void write_header(GString *text, const PlHeader *header)
{
    g_string_append(text, ",\n  \"header\": {");
    for (PlField field = 0; field < PL_N_FIELDS; field++) {
        g_string_append(text, field == 0 ? "\n    " : ",\n    ");
        write_value(text, field, pl_header_get(header, field));
    }
    write_setup(text, &header->setup);
    g_string_append(text, "\n  }");
}

static void write_object(GString *text, const Export *export, guint index)
{
    const PlObject *object = pl_area_object(export->area, index);
    const PlObjectInfo *info = pl_object_info(object->kind);

    g_string_append_printf(text, "\"kind\": \"%s\", \"column\": %d", info->name.id, object->column);
    if (!(info->flags & PL_OBJECT_IS_COMMAND))
        g_string_append_printf(text, ", \"row\": %d", object->row);
    if (info->axis != PL_AXIS_NONE)
        g_string_append_printf(text, ", \"length\": %d", object->length);

    if (object->kind == PL_OBJECT_FLOOR_CHANGE) {
        write_value(g_string_append(text, ", "), PL_FIELD_FLOOR, object->floor);
        write_value(g_string_append(text, ", "), PL_FIELD_BACKGROUND, object->background);
    } else if (object->kind == PL_OBJECT_FOREGROUND_CHANGE) {
        write_value(g_string_append(text, ", "), PL_FIELD_FOREGROUND, object->foreground);
    } else if (object->kind == PL_OBJECT_TILE) {
        g_string_append_printf(text, ", \"metatile\": \"0x%02x\"", object->metatile);
    } else if (object->plant != PL_PLANT_USUAL) {
        g_string_append_printf(text, ", \"plant\": \"%s\"", pl_plant_names()[object->plant].id);
    }
    if (object->spelling != 0)
        g_string_append_printf(text, ", \"spelling\": \"%04x\"",
                               object->spelling & ~PL_SPELLING_SET);
}

static void write_enemy(GString *text, const Export *export, guint index)
{
    const PlEnemy *enemy = pl_area_enemy(export->area, index);
    const char *file = export->ties != NULL ? pl_area_ties_get_file(export->ties, enemy->id) : NULL;

    g_string_append_printf(text, "\"kind\": \"%s\", \"column\": %d",
                           pl_enemy_info(enemy->kind)->name.id, enemy->column);
    if (enemy->kind == PL_ENEMY_LINK) {
        g_string_append_printf(text, ", \"to\": \"0x%02x\", \"page\": %d, \"world\": %d",
                               pl_link_get_pointer(&enemy->link), enemy->link.page,
                               enemy->link.world + 1);
        if (enemy->link.is_own)
            g_string_append_printf(text, ", \"exit-row\": %d", enemy->row);
        if (file != NULL)
            g_string_append_printf(text, ", \"file\": \"%s\"", file);
        return;
    }
    g_string_append_printf(text, ", \"row\": %d", enemy->row);
    if (enemy->hard_only)
        g_string_append(text, ", \"hard-only\": true");
}

static void write_loop(GString *text, const Export *export, guint index)
{
    const PlLoop *loop = pl_area_loop(export->area, index);

    g_string_append_printf(text,
                           "\"world\": %d, \"page\": %d, \"height\": %d, \"restart-page\": %d",
                           loop->world + 1, loop->page, loop->height, loop->restart_page);
}

static void write_list(GString *text, const char *name, const Export *export, guint length,
                       void (*write_item)(GString *text, const Export *export, guint index))
{
    g_string_append_printf(text, ",\n  \"%s\": [", name);
    for (guint i = 0; i < length; i++) {
        g_string_append(text, i == 0 ? "\n    { " : ",\n    { ");
        write_item(text, export, i);
        g_string_append(text, " }");
    }
    g_string_append(text, length > 0 ? "\n  ]" : "]");
}

static void write_hex(GString *text, const char *name, GBytes *bytes)
{
    gsize size = 0;
    const guint8 *data = bytes != NULL ? g_bytes_get_data(bytes, &size) : NULL;

    g_string_append_printf(text, "\n    \"%s\": \"", name);
    for (gsize i = 0; i < size; i++)
        g_string_append_printf(text, "%02x", data[i]);
    g_string_append(text, "\",");
}

static void write_source(GString *text, const PlArea *area)
{
    const char *separator = "";

    g_string_append(text, ",\n  \"source\": {");
    write_hex(text, "objects", area->object_source);
    write_hex(text, "enemies", area->enemy_source);

    g_string_append(text, "\n    \"restarts\": [");
    for (guint i = 0; i < area->loops->len; i++) {
        const PlLoop *loop = pl_area_loop(area, i);

        if (!loop->source.known)
            break;
        g_string_append_printf(text, "%s{ \"page\": %d, \"offset\": %d }", separator,
                               loop->source.restart_page, loop->source.restart_offset);
        separator = ", ";
    }
    g_string_append(text, "]\n  }");
}

char *pl_area_file_write(const PlArea *area, const PlCatalogue *catalogue)
{
    return pl_area_file_write_tied(area, catalogue, NULL);
}

char *pl_area_file_write_tied(const PlArea *area, const PlCatalogue *catalogue,
                              const PlAreaTies *ties)
{
    const Export export = { area, ties };
    GString *text = g_string_new(NULL);

    g_string_append_printf(text,
                           "{\n  \"format\": \"" PL_AREA_FILE_FORMAT "\",\n  \"version\": %d,\n"
                           "  \"game\": \"%s\",\n  \"type\": \"%s\"",
                           pl_area_get_needs(area) != 0 ? PL_AREA_FILE_VERSION : 1, catalogue->id,
                           pl_area_type_name(area->type)->id);
    if (ties != NULL && ties->pointer != PL_NO_POINTER)
        g_string_append_printf(text, ",\n  \"pointer\": \"0x%02x\"", ties->pointer);
    write_header(text, &area->header);
    write_list(text, "objects", &export, area->objects->len, write_object);
    write_list(text, "enemies", &export, area->enemies->len, write_enemy);
    if (area->loops->len > 0)
        write_list(text, "loops", &export, area->loops->len, write_loop);
    if (area->object_source != NULL || area->enemy_source != NULL)
        write_source(text, area);
    g_string_append(text, "\n}\n");
    return g_string_free(text, FALSE);
}

/* Reading */

typedef struct {
    PlArea *area;
    PlAreaTies *ties;
    gboolean same_game; /* so that the file's bytes mean the same here */
} Import;

typedef void ItemReader(PlJsonReader *reader, Import *import, guint index);

static guint read_field(PlJsonReader *reader, PlField field)
{
    const PlFieldInfo *info = pl_field_info(field);

    return pl_json_reader_choice(reader, info->name.id, info->values, info->n_values);
}

static void read_colours(PlJsonReader *reader, PlSetup *setup)
{
    g_autoptr(GBytes) bytes = pl_json_reader_hex(reader, "colours");

    setup->has_colours = bytes != NULL && g_bytes_get_size(bytes) == PL_SETUP_COLOURS;
    if (setup->has_colours)
        memcpy(setup->colours, g_bytes_get_data(bytes, NULL), PL_SETUP_COLOURS);
    for (guint i = 0; i < PL_SETUP_COLOURS; i++)
        setup->has_colours &= setup->colours[i] <= PL_SETUP_MAX_COLOUR;
    if (!setup->has_colours)
        pl_json_reader_fail(reader, _("“colours” must be 32 colours from 00 to 3f."));
}

static PlSetup read_setup(PlJsonReader *reader)
{
    PlSetup setup = { 0 };

    if (pl_json_reader_has(reader, "time"))
        setup.time = pl_json_reader_int(reader, "time", 1, PL_SETUP_MAX_TIME);
    if (pl_json_reader_has(reader, "tune"))
        setup.tune = pl_json_reader_choice(reader, "tune", pl_setup_tune_names(), PL_N_SETUP_TUNES);
    if (pl_json_reader_has(reader, "tile-set"))
        setup.tile_set = pl_json_reader_int(reader, "tile-set", 1, PL_N_TILE_SETS) - 1;
    if (pl_json_reader_has(reader, "colours"))
        read_colours(reader, &setup);
    return setup;
}

static void read_header(PlJsonReader *file, PlHeader *header)
{
    PlJsonReader reader;

    pl_json_reader_init(&reader, pl_json_reader_node(file, "header"), g_strdup(_("Header")));
    for (PlField field = 0; field < PL_N_FIELDS; field++) {
        if (pl_json_reader_has(&reader, pl_field_info(field)->name.id))
            pl_header_set(header, field, read_field(&reader, field));
    }
    header->setup = read_setup(&reader);
    pl_json_reader_finish_into(&reader, file);
}

/* A member with only one possible value may be left out. */
static int read_measure(PlJsonReader *reader, const char *member, int min, int max)
{
    if (min == max && !pl_json_reader_has(reader, member))
        return min;
    return pl_json_reader_int(reader, member, min, max);
}

static guint16 read_spelling(PlJsonReader *reader)
{
    g_autofree char *digits = pl_json_reader_name(reader, "spelling");
    guint64 value = 0;

    if (!g_ascii_string_to_unsigned(digits, 16, 0, SPELLING_BITS, &value, NULL) ||
        (value & ~SPELLING_BITS) != 0)
        pl_json_reader_fail(reader,
                            _("“spelling” must be a record in hex, without column and page flag."));
    return PL_SPELLING_SET | value;
}

static void check_kind(PlJsonReader *reader, const char *id, gboolean known)
{
    if (known)
        pl_json_reader_describe(reader, id);
    else
        pl_json_reader_fail(reader, _("“kind” is \"%s\", but there is no such kind."), id);
}

static void read_object(PlJsonReader *reader, Import *import, guint index)
{
    g_autofree char *id = pl_json_reader_name(reader, "kind");
    PlObject object = { 0 };

    check_kind(reader, id, pl_object_kind_from_id(id, &object.kind));
    const PlObjectInfo *info = pl_object_info(object.kind);
    object.column = pl_json_reader_int(reader, "column", 0, LAST_COLUMN);
    object.row = read_measure(reader, "row", info->min_row, info->max_row);
    object.length = read_measure(reader, "length", info->min_length, info->max_length);

    if (object.kind == PL_OBJECT_FLOOR_CHANGE) {
        object.floor = read_field(reader, PL_FIELD_FLOOR);
        object.background = read_field(reader, PL_FIELD_BACKGROUND);
    } else if (object.kind == PL_OBJECT_FOREGROUND_CHANGE) {
        object.foreground = read_field(reader, PL_FIELD_FOREGROUND);
    } else if (object.kind == PL_OBJECT_TILE) {
        object.metatile = pl_json_reader_metatile(reader, "metatile");
    } else if (pl_object_kind_has_plant(object.kind) && pl_json_reader_has(reader, "plant")) {
        object.plant = pl_json_reader_choice(reader, "plant", pl_plant_names(), PL_N_PLANTS);
    }
    if (object.kind == PL_OBJECT_RAW || pl_json_reader_has(reader, "spelling"))
        object.spelling = read_spelling(reader);
    if (!import->same_game)
        object.spelling = 0;
    pl_area_add_object(import->area, &object);
}

static PlLink read_link(PlJsonReader *reader)
{
    guint8 pointer = pl_json_reader_pointer(reader, "to");
    PlLink link = { 0 };

    link.pointer = pointer % PL_N_POINTERS;
    link.series = pointer / PL_N_POINTERS;
    link.page = pl_json_reader_int(reader, "page", 0, PL_LINK_PAGES - 1);
    link.world = pl_json_reader_int(reader, "world", 1, PL_LINK_WORLDS) - 1;
    return link;
}

static void read_enemy(PlJsonReader *reader, Import *import, guint index)
{
    g_autofree char *id = pl_json_reader_name(reader, "kind");
    PlEnemy enemy = { 0 };

    check_kind(reader, id, pl_enemy_kind_from_id(id, &enemy.kind));
    enemy.column = pl_json_reader_int(reader, "column", 0, LAST_COLUMN);
    if (enemy.kind == PL_ENEMY_LINK) {
        enemy.link = read_link(reader);
        enemy.link.is_own = pl_json_reader_has(reader, "exit-row");
        if (enemy.link.is_own)
            enemy.row = pl_json_reader_int(reader, "exit-row", 0, PL_ROWS - 1);
    } else {
        enemy.row = pl_json_reader_int(reader, "row", 0, PL_ENEMY_ROW_BELOW_SCREEN);
        if (!pl_enemy_is_valid(&enemy))
            pl_json_reader_fail(reader, _("“row” is %d, which the game keeps for links."),
                                enemy.row);
        if (pl_json_reader_has(reader, "hard-only"))
            enemy.hard_only = pl_json_reader_boolean(reader, "hard-only");
    }

    PlId added = pl_area_add_enemy(import->area, &enemy);
    if (enemy.kind == PL_ENEMY_LINK && pl_json_reader_has(reader, "file"))
        g_hash_table_insert(import->ties->files, GUINT_TO_POINTER(added),
                            pl_json_reader_name(reader, "file"));
}

static void read_loop(PlJsonReader *reader, Import *import, guint index)
{
    PlLoop loop = { 0 };

    loop.world = pl_json_reader_int(reader, "world", 1, PL_N_WORLD_NUMBERS) - 1;
    loop.page = pl_json_reader_int(reader, "page", 0, G_MAXUINT8);
    loop.height = pl_json_reader_int(reader, "height", 0, G_MAXUINT8);
    loop.restart_page = pl_loop_find_restart_page(loop.page);
    if (pl_json_reader_has(reader, "restart-page"))
        loop.restart_page = pl_json_reader_int(reader, "restart-page", 0, G_MAXUINT8);
    pl_area_add_loop(import->area, &loop);
}

static void read_restart(PlJsonReader *reader, Import *import, guint index)
{
    int page = pl_json_reader_int(reader, "page", 0, G_MAXUINT8);
    int offset = pl_json_reader_int(reader, "offset", 0, G_MAXUINT8);

    if (index < import->area->loops->len) {
        PlLoop *loop = pl_area_loop(import->area, index);

        loop->source.known = TRUE;
        loop->source.restart_page = page;
        loop->source.restart_offset = offset;
    }
}

static void read_list(PlJsonReader *parent, const char *member, const char *noun,
                      ItemReader *read_item, Import *import)
{
    JsonArray *array = pl_json_reader_array(parent, member);

    for (guint i = 0; parent->error == NULL && i < json_array_get_length(array); i++) {
        PlJsonReader reader;

        pl_json_reader_init(&reader, json_array_get_element(array, i),
                            g_strdup_printf("%s %u", noun, i + 1));
        read_item(&reader, import, i);
        pl_json_reader_finish_into(&reader, parent);
    }
}

/* Returns: (transfer full) (nullable): the member, if it is a whole stream and nothing more */
static GBytes *read_stream(PlJsonReader *reader, const char *member,
                           PlStreamEnd (*find_end)(const guint8 *data, gsize size))
{
    g_autoptr(GBytes) bytes =
        pl_json_reader_has(reader, member) ? pl_json_reader_hex(reader, member) : NULL;

    if (bytes == NULL ||
        find_end(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)) == PL_STREAM_END_WRONG)
        return NULL;
    return g_steal_pointer(&bytes);
}

static void read_source(PlJsonReader *file, Import *import)
{
    PlJsonReader reader;

    pl_json_reader_init(&reader, pl_json_reader_node(file, "source"), g_strdup(_("Source")));
    import->area->object_source = read_stream(&reader, "objects", pl_object_stream_find_end);
    import->area->enemy_source = read_stream(&reader, "enemies", pl_enemy_stream_find_end);
    if (pl_json_reader_has(&reader, "restarts"))
        read_list(&reader, "restarts", _("Restart"), read_restart, import);
    pl_json_reader_finish_into(&reader, file);

    if (!import->same_game)
        pl_area_drop_sources(import->area);
}

static void translate_tiles(PlJsonReader *file, PlArea *area, const char *game,
                            const PlCatalogue *catalogue)
{
    PlCatalogueId from = 0;

    while (from < PL_N_CATALOGUES && !g_str_equal(pl_catalogue_get(from)->id, game))
        from++;
    for (guint i = 0; file->error == NULL && i < area->objects->len; i++) {
        if (pl_area_object(area, i)->kind != PL_OBJECT_TILE)
            continue;
        if (from < PL_N_CATALOGUES)
            pl_tile_translate(pl_area_object(area, i), pl_catalogue_get(from), catalogue);
        else
            pl_json_reader_fail(file,
                                _("“game” is \"%s\", whose metatiles are not known. This game is "
                                  "\"%s\"."),
                                game, catalogue->id);
    }
}

static void read_identity(PlJsonReader *file)
{
    g_autofree char *format = pl_json_reader_name(file, "format");

    if (!g_str_equal(format, PL_AREA_FILE_FORMAT)) {
        g_clear_error(&file->error);
        g_set_error(&file->error, PL_AREA_FILE_ERROR, PL_AREA_FILE_ERROR_FOREIGN,
                    _("This is JSON, but not an area file: its “format” must be \"%s\"."),
                    PL_AREA_FILE_FORMAT);
    }

    int version = pl_json_reader_int(file, "version", 1, G_MAXINT);
    if (version > PL_AREA_FILE_VERSION)
        g_set_error(&file->error, PL_AREA_FILE_ERROR, PL_AREA_FILE_ERROR_VERSION,
                    _("This area file has version %d, which needs a newer Plumbline."), version);
}

PlArea *pl_area_file_read(GBytes *text, const PlCatalogue *catalogue, const PlArea *base,
                          GError **error)
{
    g_auto(PlAreaTies) ties = pl_area_ties_make();

    return pl_area_file_read_tied(text, catalogue, base, &ties, error);
}

PlArea *pl_area_file_read_tied(GBytes *text, const PlCatalogue *catalogue, const PlArea *base,
                               PlAreaTies *ties, GError **error)
{
    g_autoptr(JsonNode) root = pl_json_parse(text, error);

    if (root == NULL)
        return NULL;

    g_autoptr(PlArea) area = pl_area_new(base != NULL ? base->type : PL_AREA_OVERWORLD);
    Import import = { area, ties };
    PlJsonReader file;

    pl_json_reader_init(&file, root, g_strdup(_("Area file")));
    read_identity(&file);

    g_autofree char *game = pl_json_reader_has(&file, "game") ? pl_json_reader_name(&file, "game")
                                                              : g_strdup(catalogue->id);
    import.same_game = g_str_equal(game, catalogue->id);
    ties->is_foreign = !import.same_game;
    if (pl_json_reader_has(&file, "pointer"))
        ties->pointer = pl_json_reader_pointer(&file, "pointer");
    if (pl_json_reader_has(&file, "type"))
        area->type = pl_json_reader_choice(&file, "type", pl_area_type_name(0), PL_N_AREA_TYPES);
    if (base != NULL) {
        area->header = base->header;
        area->abilities = base->abilities;
    }
    if (pl_json_reader_has(&file, "header"))
        read_header(&file, &area->header);

    read_list(&file, "objects", _("Object"), read_object, &import);
    if (!import.same_game)
        translate_tiles(&file, area, game, catalogue);
    read_list(&file, "enemies", _("Enemy"), read_enemy, &import);
    if (pl_json_reader_has(&file, "loops"))
        read_list(&file, "loops", _("Loop"), read_loop, &import);
    if (pl_json_reader_has(&file, "source"))
        read_source(&file, &import);
    return pl_json_reader_finish(&file, error) ? g_steal_pointer(&area) : NULL;
}
