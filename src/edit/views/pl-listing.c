#include "edit/views/pl-listing.h"

#include <glib/gi18n.h>

#include "edit/commands/pl-selection.h"
#include "edit/views/pl-outline.h"
#include "edit/views/pl-swatches.h"
#include "game/art/pl-metatiles.h"
#include "game/rules/pl-rule-hints.h"
#include "level/format/pl-annex.h"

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

static char *describe_tile(const PlGame *game, const PlObject *tile)
{
    g_autofree char *name = pl_metatile_describe(pl_game_get_layout(game), tile->metatile);

    return g_strdup_printf(_("%s at %d, %d"), name, tile->column, tile->row);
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
    if (enemy->link.is_own)
        return g_strdup_printf(_("Link of the exit at %d, %d: in world %s to %s, page %d"),
                               enemy->column, enemy->row, world, target, enemy->link.page);
    return g_strdup_printf(_("Link at %d: in world %s to %s, page %d"), enemy->column, world,
                           target, enemy->link.page);
}

static char *describe_thing(PlDocument *document, PlId id)
{
    PlThing thing = pl_thing_find(pl_document_get_scene(document)->area, id);
    const char *label = pl_swatch_get_label(document, &thing);

    if (pl_thing_is_tile(&thing))
        return describe_tile(pl_document_get_game(document), &thing.object);
    if (thing.sort == PL_SORT_OBJECT)
        return describe_object(&thing.object, label);
    return describe_enemy(pl_document_get_game(document), &thing.enemy, label);
}

char *pl_listing_explain(PlDocument *document, const PlListingLine *line)
{
    switch (line->kind) {
    case PL_LINE_HEADER:
        return describe_header(pl_document_get_game(document),
                               &pl_document_get_scene(document)->area->header);
    case PL_LINE_END:
        return g_strdup(_("End"));
    case PL_LINE_DERIVED:
        return g_strdup_printf(ngettext("Annex, %u byte", "Annex, %u bytes", line->size),
                               line->size);
    default:
        return line->item != PL_NO_ID
                   ? describe_thing(document, line->item)
                   : g_strdup_printf(_("Skip to page %d"), line->column / PL_PAGE_COLUMNS);
    }
}

gboolean pl_listing_is_lost(PlDocument *document, const PlListingLine *line)
{
    return line->item != PL_NO_ID &&
           pl_scene_is_missing(pl_document_get_scene(document), line->item);
}

char *pl_listing_get_hex(PlDocument *document, PlSort sort, const PlListingLine *line)
{
    const guint8 *bytes = g_bytes_get_data(get_stream(document, sort)->bytes, NULL);
    guint n_shown = line->size <= PL_MAX_RECORD_SIZE ? line->size : PL_RECORD_SIZE;
    GString *hex = g_string_new(NULL);

    for (guint i = 0; i < n_shown; i++)
        g_string_append_printf(hex, i == 0 ? "%02X" : " %02X", bytes[line->offset + i]);
    return g_string_free(g_string_append(hex, n_shown < line->size ? " …" : ""), FALSE);
}

static guint find_end(const GArray *lines)
{
    const PlListingLine *last =
        lines->len > 0 ? &g_array_index(lines, PlListingLine, lines->len - 1) : NULL;

    return last != NULL ? last->offset + last->size : 0;
}

/* Adds a line of no thing, from the end of the last one up to @end, if there is anything there. */
static void add_line_up_to(GArray *lines, PlLineKind kind, guint end)
{
    guint start = find_end(lines);

    if (start < end)
        g_array_append_vals(lines, &(PlListingLine){ kind, start, end - start }, 1);
}

static void add_records(GArray *lines, const PlStream *stream, PlLineKind kind, guint first,
                        guint end)
{
    for (guint i = first; i < end; i++) {
        const PlRecord *record = &g_array_index(stream->records, PlRecord, i);
        PlListingLine line = { kind, record->offset, record->size, record->item, record->column };

        add_line_up_to(lines, PL_LINE_DERIVED, record->offset);
        g_array_append_val(lines, line);
    }
}

GArray *pl_listing_new(PlDocument *document, PlSort sort)
{
    const PlStream *stream = get_stream(document, sort);
    guint size = g_bytes_get_size(stream->bytes);
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(PlListingLine));

    add_line_up_to(lines, PL_LINE_HEADER, sort == PL_SORT_OBJECT ? PL_HEADER_SIZE : 0);
    add_records(lines, stream, PL_LINE_RECORD, 0, stream->n_parsed);
    add_line_up_to(lines, PL_LINE_END, MIN(find_end(lines) + 1, size));
    if (stream->is_wide) {
        add_records(lines, stream, PL_LINE_ANNEXED, stream->n_parsed, stream->records->len);
        add_line_up_to(lines, PL_LINE_DERIVED, size);
    }
    return lines;
}

/* Typing */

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

static gboolean check_typed(const GByteArray *bytes, const PlListingLine *line, PlSort sort,
                            GError **error)
{
    if (line->kind != PL_LINE_ANNEXED)
        return check_records(bytes, line->kind == PL_LINE_HEADER ? PL_HEADER_SIZE : 0, sort, error);
    if (bytes->len != line->size)
        g_set_error(error, PL_LISTING_ERROR, PL_LISTING_ERROR_SYNTAX,
                    ngettext("This line has %u byte", "This line has %u bytes", line->size),
                    line->size);
    return bytes->len == line->size;
}

/* The edited bytes are read back as the whole area, so they must hold all of it. */
static gboolean check_writable(PlDocument *document, PlSort sort, const PlListingLine *line,
                               GError **error)
{
    const PlStream *stream = get_stream(document, sort);
    const PlArea *area = pl_document_get_area(document);
    gboolean lacks_setup =
        sort == PL_SORT_OBJECT && (pl_setup_get_needs(&area->header.setup) & ~area->abilities) != 0;
    const char *problem = NULL;

    if (!pl_document_can_edit(document))
        problem = _("This area cannot be edited");
    else if (line->kind == PL_LINE_DERIVED)
        problem = _("Plumbline works these bytes out from the area");
    else if (stream->excess > 0 || stream->unencoded->len > 0 || lacks_setup)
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

/* Returns: the bytes that the stream may have, less its end marker */
static gsize measure_room(PlDocument *document, PlSort sort)
{
    guint budget = get_stream(document, sort)->budget;

    if (sort == PL_SORT_ENEMY)
        return budget;
    return pl_game_is_able(pl_document_get_game(document), PL_ABILITY_WIDE_AREAS)
               ? budget - 1
               : PL_HEADER_SIZE + budget * PL_RECORD_SIZE;
}

static gboolean check_size(GBytes *bytes, gsize room, GError **error)
{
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

/* A source without an annex would be left to the game's own reader, with its few slots.
 * Returns: (transfer full): @bytes, with an empty annex if the game can have one and they do not */
static GBytes *allow_annex(PlDocument *document, PlSort sort, GBytes *bytes)
{
    gsize size;
    const guint8 *data = g_bytes_get_data(bytes, &size);
    PlStreamEnd (*find_stream_end)(const guint8 *data, gsize size) =
        sort == PL_SORT_OBJECT ? pl_object_stream_find_end : pl_enemy_stream_find_end;
    g_autoptr(GByteArray) longer = g_byte_array_append(g_byte_array_new(), data, size);

    g_byte_array_append(longer, (guint8[]){ PL_ANNEX_END }, 1);
    if (!pl_game_is_able(pl_document_get_game(document), PL_ABILITY_WIDE_AREAS) ||
        find_stream_end(longer->data, longer->len) != PL_STREAM_END_MARKED)
        return g_bytes_ref(bytes);
    return g_byte_array_free_to_bytes(g_steal_pointer(&longer));
}

static void store_stream(PlDocument *document, PlSort sort, GBytes *typed)
{
    g_autoptr(GBytes) bytes = allow_annex(document, sort, typed);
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

    const PlListingLine *old = &g_array_index(lines, PlListingLine, line);
    g_autoptr(GByteArray) typed =
        check_writable(document, sort, old, error) ? parse_hex(text, error) : NULL;

    if (typed == NULL || !check_typed(typed, old, sort, error))
        return FALSE;

    /* Under a preview the scene's header is not the area's own. */
    g_autoptr(PlStream) own =
        (sort == PL_SORT_OBJECT ? pl_object_stream_encode : pl_enemy_stream_encode)(
            pl_document_get_area(document), pl_game_get_catalogue(pl_document_get_game(document)));
    g_autoptr(GBytes) bytes =
        splice(own->bytes, old->offset, old->kind == PL_LINE_END ? 0 : old->size, typed);
    if (!check_size(bytes, measure_room(document, sort), error))
        return FALSE;

    if (!g_bytes_equal(bytes, own->bytes))
        store_stream(document, sort, bytes);
    select_bytes(document, sort, old->offset, typed->len);
    return TRUE;
}
