#include "level/format/pl-area-file.h"

/* Every string written here is an id of ours or hex digits, so nothing needs escaping. json-glib's
 * generator cannot put each object on one line. */

static void write_value(GString *text, PlField field, guint value)
{
    const PlFieldInfo *info = pl_field_info(field);

    g_string_append_printf(text, "\"%s\": \"%s\"", info->name.id, info->values[value].id);
}

static void write_header(GString *text, const PlHeader *header)
{
    g_string_append(text, ",\n  \"header\": {");
    for (PlField field = 0; field < PL_N_FIELDS; field++) {
        g_string_append(text, field == 0 ? "\n    " : ",\n    ");
        write_value(text, field, pl_header_get(header, field));
    }
    g_string_append(text, "\n  }");
}

static void write_object(GString *text, const PlArea *area, guint index)
{
    const PlObject *object = pl_area_object(area, index);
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
    }
    if (object->spelling != 0)
        g_string_append_printf(text, ", \"spelling\": \"%04x\"",
                               object->spelling & ~PL_SPELLING_SET);
}

static void write_enemy(GString *text, const PlArea *area, guint index)
{
    const PlEnemy *enemy = pl_area_enemy(area, index);

    g_string_append_printf(text, "\"kind\": \"%s\", \"column\": %d",
                           pl_enemy_info(enemy->kind)->name.id, enemy->column);
    if (enemy->kind == PL_ENEMY_LINK) {
        g_string_append_printf(text, ", \"to\": \"0x%02x\", \"page\": %d, \"world\": %d",
                               pl_link_get_pointer(&enemy->link), enemy->link.page,
                               enemy->link.world + 1);
        return;
    }
    g_string_append_printf(text, ", \"row\": %d", enemy->row);
    if (enemy->hard_only)
        g_string_append(text, ", \"hard-only\": true");
}

static void write_loop(GString *text, const PlArea *area, guint index)
{
    const PlLoop *loop = pl_area_loop(area, index);

    g_string_append_printf(text,
                           "\"world\": %d, \"page\": %d, \"height\": %d, \"restart-page\": %d",
                           loop->world + 1, loop->page, loop->height, loop->restart_page);
}

static void write_list(GString *text, const char *name, const PlArea *area, guint length,
                       void (*write_item)(GString *text, const PlArea *area, guint index))
{
    g_string_append_printf(text, ",\n  \"%s\": [", name);
    for (guint i = 0; i < length; i++) {
        g_string_append(text, i == 0 ? "\n    { " : ",\n    { ");
        write_item(text, area, i);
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
    GString *text = g_string_new(NULL);

    g_string_append_printf(text,
                           "{\n  \"format\": \"" PL_AREA_FILE_FORMAT "\",\n  \"version\": %d,\n"
                           "  \"game\": \"%s\",\n  \"type\": \"%s\"",
                           PL_AREA_FILE_VERSION, pl_catalogue_get_id(catalogue),
                           pl_area_type_name(area->type)->id);
    write_header(text, &area->header);
    write_list(text, "objects", area, area->objects->len, write_object);
    write_list(text, "enemies", area, area->enemies->len, write_enemy);
    if (area->loops->len > 0)
        write_list(text, "loops", area, area->loops->len, write_loop);
    if (area->object_source != NULL || area->enemy_source != NULL)
        write_source(text, area);
    g_string_append(text, "\n}\n");
    return g_string_free(text, FALSE);
}
