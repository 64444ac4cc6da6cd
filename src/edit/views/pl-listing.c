#include "edit/views/pl-listing.h"

#include <glib/gi18n.h>

#include "edit/commands/pl-selection.h"
#include "edit/views/pl-outline.h"
#include "edit/views/pl-swatches.h"
#include "game/rules/pl-rule-hints.h"

#define HEX_BASE 16

G_DEFINE_QUARK(pl_listing_error, pl_listing_error)

static const PlStream *get_stream(PlDocument *document, PlSort sort)
{
    const PlScene *scene = pl_document_get_scene(document);

    return sort == PL_SORT_OBJECT ? scene->objects : scene->enemies;
}

static const char *name_value(PlField field, guint value)
{
    return _(pl_field_info(field)->values[value].label);
}

static char *describe_header(const PlGame *game, const PlHeader *header)
{
    GString *text = g_string_new(_("Header"));

    for (PlField field = 0; field < PL_N_FIELDS; field++) {
        g_autofree char *value =
            pl_game_name_header_value(game, field, pl_header_get(header, field));

        g_string_append_printf(text, " · %s: %s", _(pl_field_info(field)->name.label), value);
    }
    return g_string_free(text, FALSE);
}

static char *describe_object(const PlObject *object, const char *label)
{
    const PlObjectInfo *info = pl_object_info(object->kind);

    if (object->kind == PL_OBJECT_FLOOR_CHANGE)
        return g_strdup_printf(_("Change at %d: %s; %s"), object->column,
                               name_value(PL_FIELD_FLOOR, object->floor),
                               name_value(PL_FIELD_BACKGROUND, object->background));
    if (object->kind == PL_OBJECT_FOREGROUND_CHANGE)
        return g_strdup_printf(_("Change at %d: %s"), object->column,
                               name_value(PL_FIELD_FOREGROUND, object->foreground));
    if (info->flags & PL_OBJECT_IS_COMMAND)
        return g_strdup_printf(_("%s at %d"), label, object->column);
    if (info->axis == PL_AXIS_NONE)
        return g_strdup_printf(_("%s at %d, %d"), label, object->column, object->row);
    return g_strdup_printf(_("%s at %d, %d, length %d"), label, object->column, object->row,
                           object->length);
}

static char *describe_enemy(const PlGame *game, const PlEnemy *enemy, const char *label)
{
    if (enemy->kind != PL_ENEMY_LINK)
        return g_strdup_printf(enemy->hard_only ? _("%s at %d, %d, hard mode only")
                                                : _("%s at %d, %d"),
                               label, enemy->column, enemy->row);

    g_autofree char *target = pl_outline_name_pointer(game, pl_link_get_pointer(&enemy->link));
    g_autofree char *world =
        pl_game_get_world_name(game, pl_layout_find_world(pl_game_get_layout(game),
                                                          enemy->link.series, enemy->link.world));
    return g_strdup_printf(_("Link at %d: in world %s to %s, page %d"), enemy->column, world,
                           target, enemy->link.page);
}

static char *describe_record(PlDocument *document, const PlRecord *record)
{
    PlThing thing = pl_thing_find(pl_document_get_scene(document)->area, record->item);

    if (thing.sort == PL_SORT_NONE)
        return g_strdup_printf(_("Skip to page %d"), record->column / PL_PAGE_COLUMNS);

    const char *label = pl_swatch_get_label(document, &thing);
    if (thing.sort == PL_SORT_OBJECT)
        return describe_object(&thing.object, label);
    return describe_enemy(pl_document_get_game(document), &thing.enemy, label);
}

static void line_clear(gpointer data)
{
    PlListingLine *line = data;

    g_free(line->hex);
    g_free(line->meaning);
}

static void add_line(GArray *lines, const PlStream *stream, PlListingLine line)
{
    const guint8 *bytes = g_bytes_get_data(stream->bytes, NULL);
    GString *hex = g_string_new(NULL);

    for (guint i = 0; i < line.size; i++)
        g_string_append_printf(hex, i == 0 ? "%02X" : " %02X", bytes[line.offset + i]);
    line.hex = g_string_free(hex, FALSE);
    g_array_append_val(lines, line);
}

GArray *pl_listing_new(PlDocument *document, PlSort sort)
{
    const PlScene *scene = pl_document_get_scene(document);
    const PlStream *stream = get_stream(document, sort);
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(PlListingLine));
    guint end = sort == PL_SORT_OBJECT ? PL_HEADER_SIZE : 0;

    g_array_set_clear_func(lines, line_clear);
    if (sort == PL_SORT_OBJECT)
        add_line(lines, stream,
                 (PlListingLine){ 0, end,
                                  .meaning = describe_header(pl_document_get_game(document),
                                                             &scene->area->header) });

    for (guint i = 0; i < stream->records->len; i++) {
        const PlRecord *record = &g_array_index(stream->records, PlRecord, i);
        gboolean lost = record->item != PL_NO_ID && pl_scene_is_missing(scene, record->item);

        add_line(lines, stream,
                 (PlListingLine){ record->offset, record->size, record->item, lost,
                                  .meaning = describe_record(document, record) });
        end = record->offset + record->size;
    }
    if (end < g_bytes_get_size(stream->bytes))
        add_line(lines, stream, (PlListingLine){ end, 1, .meaning = g_strdup(_("End")) });
    return lines;
}

static gboolean parse_word(const char *word, GByteArray *bytes, GError **error)
{
    const char *digits = word + (g_ascii_strncasecmp(word, "0x", 2) == 0 ? 2 : 0);

    for (const char *at = digits; *at != '\0'; at += 2) {
        if (!g_ascii_isxdigit(at[0]) || !g_ascii_isxdigit(at[1])) {
            g_set_error(error, PL_LISTING_ERROR, PL_LISTING_ERROR_SYNTAX,
                        _("“%s” is not hex: a byte is two digits from 0 to F"), word);
            return FALSE;
        }
        guint8 byte = g_ascii_xdigit_value(at[0]) * HEX_BASE + g_ascii_xdigit_value(at[1]);
        g_byte_array_append(bytes, &byte, 1);
    }
    return TRUE;
}

static GByteArray *parse_hex(const char *text, GError **error)
{
    /* Normalising turns full-width digits and no-break spaces into plain ones. */
    g_autofree char *plain = g_utf8_normalize(text, -1, G_NORMALIZE_ALL_COMPOSE);
    g_auto(GStrv) words = g_strsplit_set(plain != NULL ? plain : "", " \t\r\n,$", -1);
    g_autoptr(GByteArray) bytes = g_byte_array_new();

    for (char **word = words; *word != NULL; word++) {
        if (!parse_word(*word, bytes, error))
            return NULL;
    }
    return g_steal_pointer(&bytes);
}

/* @start is where the records begin: after the header, if that is what was typed. */
static gboolean check_records(const GByteArray *bytes, guint start, PlSort sort, GError **error)
{
    guint8 end_marker = sort == PL_SORT_OBJECT ? PL_OBJECT_STREAM_END : PL_ENEMY_STREAM_END;
    guint at = start;

    while (at < bytes->len) {
        const guint8 *record = &bytes->data[at];
        gboolean is_link = sort == PL_SORT_ENEMY && pl_record_row(record) == PL_ENEMY_LINK_ROW;

        if (record[0] == end_marker) {
            g_set_error(error, PL_LISTING_ERROR, PL_LISTING_ERROR_SYNTAX,
                        _("A record cannot start with %02X, which ends the stream"), end_marker);
            return FALSE;
        }
        at += is_link ? PL_LINK_RECORD_SIZE : PL_RECORD_SIZE;
    }
    if (at == bytes->len && at > 0)
        return TRUE;
    g_set_error_literal(error, PL_LISTING_ERROR, PL_LISTING_ERROR_SYNTAX,
                        sort == PL_SORT_OBJECT
                            ? _("A record has two bytes")
                            : _("A record has two bytes, or three if its first ends in E"));
    return FALSE;
}

/* The edited bytes are read back as the whole area, so they must hold all of it. */
static gboolean check_writable(PlDocument *document, const PlStream *stream, GError **error)
{
    const char *problem = NULL;

    if (!pl_document_can_edit(document))
        problem = _("This area cannot be edited");
    else if (stream->excess > 0 || stream->unencoded->len > 0)
        problem = _("The stream does not hold all that is in the area; mend its errors first");
    if (problem != NULL)
        g_set_error_literal(error, PL_LISTING_ERROR, PL_LISTING_ERROR_READ_ONLY, problem);
    return problem == NULL;
}

static GBytes *splice(GBytes *bytes, guint offset, guint n_removed, const GByteArray *added)
{
    gsize size;
    const guint8 *data = g_bytes_get_data(bytes, &size);
    GByteArray *result = g_byte_array_new();

    g_byte_array_append(result, data, offset);
    g_byte_array_append(result, added->data, added->len);
    g_byte_array_append(result, data + offset + n_removed, size - offset - n_removed);
    return g_byte_array_free_to_bytes(result);
}

static gboolean check_size(GBytes *bytes, PlSort sort, GError **error)
{
    gsize room = sort == PL_SORT_OBJECT ? PL_HEADER_SIZE + PL_MAX_OBJECT_RECORDS * PL_RECORD_SIZE
                                        : PL_MAX_ENEMY_BYTES;
    gsize size = g_bytes_get_size(bytes) - 1;

    if (size <= room)
        return TRUE;

    guint excess = size - room;
    g_set_error(error, PL_LISTING_ERROR, PL_LISTING_ERROR_SYNTAX,
                ngettext("That is %u byte more than the stream can hold",
                         "That is %u bytes more than the stream can hold", excess),
                excess);
    return FALSE;
}

static void select_bytes(PlDocument *document, PlSort sort, guint offset, guint size)
{
    const GArray *records = get_stream(document, sort)->records;
    g_autoptr(GArray) ids = g_array_new(FALSE, FALSE, sizeof(PlId));

    for (guint i = 0; i < records->len; i++) {
        const PlRecord *record = &g_array_index(records, PlRecord, i);

        if (record->item != PL_NO_ID && record->offset >= offset && record->offset < offset + size)
            g_array_append_val(ids, record->item);
    }
    pl_selection_set(document, ids);
}

static void store_stream(PlDocument *document, PlSort sort, GBytes *bytes)
{
    g_autoptr(PlArea) area = pl_area_copy(pl_document_get_area(document));
    PlGame *game = pl_document_begin_edit(document, _("Type a Record"));

    if (sort == PL_SORT_OBJECT)
        pl_object_stream_decode(area, pl_game_get_catalogue(game), bytes);
    else
        pl_enemy_stream_decode(area, pl_game_get_catalogue(game), bytes);
    pl_game_replace_area(game, area->id, area);
    pl_document_commit(document);
}

gboolean pl_listing_replace(PlDocument *document, PlSort sort, guint line, const char *text,
                            GError **error)
{
    g_autoptr(GArray) lines = pl_listing_new(document, sort);
    g_return_val_if_fail(line < lines->len, FALSE);

    const PlStream *stream = get_stream(document, sort);
    const PlListingLine *old = &g_array_index(lines, PlListingLine, line);
    gboolean is_header = sort == PL_SORT_OBJECT && line == 0;
    gboolean is_end = old->size < PL_RECORD_SIZE;
    g_autoptr(GByteArray) typed = parse_hex(text, error);

    if (typed == NULL || !check_writable(document, stream, error) ||
        !check_records(typed, is_header ? PL_HEADER_SIZE : 0, sort, error))
        return FALSE;

    /* Under a preview the scene's header is not the area's own. */
    g_autoptr(PlStream) own =
        (sort == PL_SORT_OBJECT ? pl_object_stream_encode : pl_enemy_stream_encode)(
            pl_document_get_area(document), pl_game_get_catalogue(pl_document_get_game(document)));
    g_autoptr(GBytes) bytes = splice(own->bytes, old->offset, is_end ? 0 : old->size, typed);
    if (!check_size(bytes, sort, error))
        return FALSE;

    if (!g_bytes_equal(bytes, own->bytes))
        store_stream(document, sort, bytes);
    select_bytes(document, sort, old->offset, typed->len);
    return TRUE;
}
