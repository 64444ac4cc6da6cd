#include "level/format/pl-json-reader.h"

#include <glib/gi18n.h>

#include "level/format/pl-area-error.h"

/* People's notes, which any object may carry. */
#define COMMENT "comment"
/* What json-glib calls the text in a message, before the line and column. */
#define POSITION_PREFIX "<data>:"
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define HEX_DIGITS "0123456789abcdefABCDEF"
#define ESCAPE_DIGITS 4

/* From text to a tree */

/* json-glib recurses without a limit, lets the last of several documents win, and trusts every \u.
 * So the text is surveyed first, which also blanks the comments and last commas people type. */
typedef struct {
    char *text;
    guint depth;
    gboolean has_opened;
    char *comma; /* if it is the last thing that was read */
} Survey;

static gboolean refuse_size(GError **error)
{
    g_set_error(error, PL_AREA_FILE_ERROR, PL_AREA_FILE_ERROR_TOO_LARGE,
                _("This file is too large. The limits are %d KiB, %d things in a "
                  "list and %d levels of nesting."),
                PL_AREA_FILE_MAX_SIZE / 1024, PL_AREA_FILE_MAX_ITEMS, PL_AREA_FILE_MAX_DEPTH);
    return FALSE;
}

static gboolean refuse_stray(const Survey *survey, const char *stray, GError **error)
{
    guint line = 1;

    for (const char *at = survey->text; at < stray; at++)
        line += *at == '\n';
    g_set_error(error, PL_AREA_FILE_ERROR, PL_AREA_FILE_ERROR_SYNTAX,
                *stray == '{' ? _("The file must hold one thing, but a second starts at line %u.")
                              : _("The file must be JSON, and this has stray text at line %u."),
                line);
    return FALSE;
}

/* Returns: where the string that starts at @quote ends. Only notes have use for surrogates. */
static char *skip_string(char *quote)
{
    char *at = quote + 1;

    for (; *at != '\0' && *at != *quote; at++) {
        if (*at != '\\' || *quote != '"' || at[1] == '\0')
            continue;
        if (at[1] == 'u' &&
            (strspn(at + 2, HEX_DIGITS) < ESCAPE_DIGITS || g_ascii_tolower(at[2]) == 'd'))
            *at = '?';
        else
            at++;
    }
    return at + (*at != '\0');
}

static void blank_comment(char *start)
{
    if (start[0] != '/' || (start[1] != '/' && start[1] != '*'))
        return;

    gboolean is_line = start[1] == '/';
    memset(start, ' ', 2);
    for (char *at = start; *at != '\0' && !(is_line && *at == '\n'); at++) {
        if (!is_line && at[0] == '*' && at[1] == '/') {
            memset(at, ' ', 2);
            return;
        }
        *at = *at == '\n' ? '\n' : ' ';
    }
}

static gboolean survey_token(Survey *survey, char *token, GError **error)
{
    gboolean opens = *token == '{' || *token == '[';
    gboolean closes = *token == '}' || *token == ']';

    if (*token == '/' || (survey->depth == 0 && (!opens || survey->has_opened)))
        return refuse_stray(survey, token, error);
    if (closes && survey->comma != NULL)
        *survey->comma = ' ';
    survey->comma = *token == ',' ? token : NULL;
    survey->has_opened = TRUE;
    survey->depth += opens - closes;
    return survey->depth <= PL_AREA_FILE_MAX_DEPTH || refuse_size(error);
}

static gboolean look_over(char *text, GError **error)
{
    Survey survey = { text };
    char *at = text + (g_str_has_prefix(text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0);

    for (; *at != '\0'; at = *at == '"' || *at == '\'' ? skip_string(at) : at + 1) {
        blank_comment(at);
        if (!g_ascii_isspace(*at) && !survey_token(&survey, at, error))
            return FALSE;
    }
    return TRUE;
}

/* json-glib lets the last of two members of one name win. */
typedef struct {
    GHashTable *sizes; /* of each object being read */
    JsonParser *parser;
    GError *error;
} Repeats;

static void check_member(Repeats *repeats, JsonObject *object, const char *name)
{
    guint before = GPOINTER_TO_UINT(g_hash_table_lookup(repeats->sizes, object));
    guint size = json_object_get_size(object);

    g_hash_table_insert(repeats->sizes, object, GUINT_TO_POINTER(size));
    if (size == before && repeats->error == NULL)
        g_set_error(&repeats->error, PL_AREA_FILE_ERROR, PL_AREA_FILE_ERROR_SYNTAX,
                    _("“%s” is given twice, the second time up to line %u."), name,
                    json_parser_get_current_line(repeats->parser));
}

static void check_object(Repeats *repeats, JsonObject *object)
{
    g_hash_table_remove(repeats->sizes, object);
}

static gboolean load(JsonParser *parser, const char *data, gsize size, GError **error)
{
    g_autoptr(GHashTable) sizes = g_hash_table_new(NULL, NULL);
    g_autoptr(GError) cause = NULL;
    Repeats repeats = { sizes, parser };

    g_signal_connect_swapped(parser, "object-member", G_CALLBACK(check_member), &repeats);
    g_signal_connect_swapped(parser, "object-end", G_CALLBACK(check_object), &repeats);
    json_parser_load_from_data(parser, data, (gssize)size, &cause);
    g_signal_handlers_disconnect_by_data(parser, &repeats);

    if (repeats.error != NULL)
        g_propagate_error(error, repeats.error);
    else if (cause == NULL)
        return TRUE;
    else if (g_str_has_prefix(cause->message, POSITION_PREFIX))
        g_set_error(error, PL_AREA_FILE_ERROR, PL_AREA_FILE_ERROR_SYNTAX,
                    _("The file must be JSON, and this is not at line %s"),
                    cause->message + strlen(POSITION_PREFIX));
    else
        g_set_error(error, PL_AREA_FILE_ERROR, PL_AREA_FILE_ERROR_SYNTAX,
                    _("The file must be JSON, and this is not: %s"), cause->message);
    return FALSE;
}

JsonNode *pl_json_parse(GBytes *bytes, GError **error)
{
    gsize size = 0;
    const char *data = g_bytes_get_data(bytes, &size);

    if (size > PL_AREA_FILE_MAX_SIZE) {
        refuse_size(error);
        return NULL;
    }

    g_autoptr(GString) text = g_string_new_len(data, (gssize)size);
    g_autoptr(JsonParser) parser = json_parser_new();
    /* json-glib refuses what is not UTF-8 before it reads any. */
    if (g_utf8_validate_len(text->str, size, NULL) && !look_over(text->str, error))
        return NULL;
    if (size > 0 && !load(parser, text->str, size, error))
        return NULL;

    JsonNode *root = json_parser_steal_root(parser);
    if (root == NULL)
        g_set_error_literal(error, PL_AREA_FILE_ERROR, PL_AREA_FILE_ERROR_SYNTAX,
                            _("The file is empty."));
    return root;
}

/* The members of an object */

void pl_json_reader_fail(PlJsonReader *reader, const char *format, ...)
{
    va_list arguments;

    if (reader->error != NULL)
        return;
    va_start(arguments, format);
    reader->error =
        g_error_new_valist(PL_AREA_FILE_ERROR, PL_AREA_FILE_ERROR_VALUE, format, arguments);
    va_end(arguments);
    /* Translators: where in a file the mistake is; the mistake follows. */
    g_prefix_error(&reader->error, _("%s: "), reader->where);
}

void pl_json_reader_init(PlJsonReader *reader, JsonNode *node, char *where)
{
    *reader = (PlJsonReader){ .where = where, .asked = { COMMENT }, .n_asked = 1 };
    if (node != NULL && JSON_NODE_HOLDS_OBJECT(node))
        reader->object = json_node_get_object(node);
    else
        pl_json_reader_fail(reader, _("it must be members between { and }."));
}

void pl_json_reader_describe(PlJsonReader *reader, const char *detail)
{
    g_autofree char *before = reader->where;

    reader->where = g_strdup_printf("%s (%s)", before, detail);
}

gboolean pl_json_reader_finish(PlJsonReader *reader, GError **error)
{
    g_autoptr(GList) members =
        reader->error == NULL ? json_object_get_members(reader->object) : NULL;

    for (GList *member = members; member != NULL; member = member->next) {
        if (!g_strv_contains(reader->asked, member->data))
            pl_json_reader_fail(reader, _("“%s” does not belong here. Notes go in “%s”."),
                                (char *)member->data, COMMENT);
    }
    g_clear_pointer(&reader->where, g_free);
    if (reader->error == NULL)
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&reader->error));
    return FALSE;
}

void pl_json_reader_finish_into(PlJsonReader *inner, PlJsonReader *outer)
{
    pl_json_reader_finish(inner, outer->error == NULL ? &outer->error : NULL);
}

gboolean pl_json_reader_has(PlJsonReader *reader, const char *member)
{
    return reader->error == NULL && json_object_has_member(reader->object, member);
}

JsonNode *pl_json_reader_node(PlJsonReader *reader, const char *member)
{
    g_return_val_if_fail(reader->n_asked < PL_JSON_MAX_MEMBERS, NULL);

    if (!pl_json_reader_has(reader, member)) {
        pl_json_reader_fail(reader, _("“%s” is missing."), member);
        return NULL;
    }
    reader->asked[reader->n_asked++] = member;
    return json_object_get_member(reader->object, member);
}

static gboolean holds(JsonNode *node, GType type)
{
    return node != NULL && json_node_get_value_type(node) == type;
}

/* Takes @wanted. */
static void refuse(PlJsonReader *reader, const char *member, JsonNode *node, char *wanted)
{
    g_autofree char *found = node != NULL ? json_to_string(node, FALSE) : g_strdup("");

    if (node != NULL && !JSON_NODE_HOLDS_VALUE(node) && !JSON_NODE_HOLDS_NULL(node))
        pl_json_reader_fail(reader, _("“%s” must be %s."), member, wanted);
    else
        pl_json_reader_fail(reader, _("“%s” is %s, but must be %s."), member, found, wanted);
    g_free(wanted);
}

int pl_json_reader_int(PlJsonReader *reader, const char *member, int min, int max)
{
    JsonNode *node = pl_json_reader_node(reader, member);

    if (holds(node, G_TYPE_INT64) || holds(node, G_TYPE_DOUBLE)) {
        double value = json_node_get_double(node);

        if (value >= min && value <= max && value == (int)value)
            return (int)value;
    }
    gint64 quoted = 0;
    g_autofree char *digits = holds(node, G_TYPE_STRING) ? json_node_dup_string(node) : NULL;
    if (digits != NULL && g_ascii_string_to_signed(g_strstrip(digits), 10, min, max, &quoted, NULL))
        return (int)quoted;

    refuse(reader, member, node,
           min == max ? g_strdup_printf("%d", min)
                      : g_strdup_printf(_("a whole number from %d to %d"), min, max));
    return min;
}

gboolean pl_json_reader_boolean(PlJsonReader *reader, const char *member)
{
    JsonNode *node = pl_json_reader_node(reader, member);

    if (holds(node, G_TYPE_BOOLEAN))
        return json_node_get_boolean(node);
    refuse(reader, member, node, g_strdup(_("true or false")));
    return FALSE;
}

/* Returns: (transfer full): @text as names are spelled: in lower case, with hyphens, not padded */
static char *spell_name(const char *text)
{
    return g_strdelimit(g_strstrip(g_ascii_strdown(text, -1)), " _", '-');
}

char *pl_json_reader_name(PlJsonReader *reader, const char *member)
{
    JsonNode *node = pl_json_reader_node(reader, member);

    if (holds(node, G_TYPE_STRING))
        return spell_name(json_node_get_string(node));
    refuse(reader, member, node, g_strdup(_("text in quotation marks")));
    return g_strdup("");
}

guint pl_json_reader_choice(PlJsonReader *reader, const char *member, const PlName *names,
                            guint n_names)
{
    JsonNode *node = pl_json_reader_node(reader, member);
    /* Some names are digits, and people leave the quotation marks off those. */
    g_autofree char *id = holds(node, G_TYPE_INT64)    ? json_to_string(node, FALSE)
                          : holds(node, G_TYPE_STRING) ? spell_name(json_node_get_string(node))
                                                       : NULL;
    g_autoptr(GString) list = g_string_new(NULL);

    for (guint i = 0; i < n_names; i++) {
        if (g_strcmp0(id, names[i].id) == 0)
            return i;
        g_string_append_printf(list, "%s\"%s\"", i > 0 ? ", " : "", names[i].id);
    }
    refuse(reader, member, node, g_strdup_printf(_("one of %s"), list->str));
    return 0;
}

JsonArray *pl_json_reader_array(PlJsonReader *reader, const char *member)
{
    JsonNode *node = pl_json_reader_node(reader, member);

    if (node != NULL && JSON_NODE_HOLDS_ARRAY(node) &&
        json_array_get_length(json_node_get_array(node)) <= PL_AREA_FILE_MAX_ITEMS)
        return json_node_get_array(node);
    refuse(
        reader, member, node,
        g_strdup_printf(_("a list between [ and ] of at most %d things"), PL_AREA_FILE_MAX_ITEMS));
    return NULL;
}

static gboolean parse_byte(const char *text, guint64 *byte)
{
    gsize prefix = g_str_has_prefix(text, "0x") ? 2 : text[0] == '$';

    return prefix > 0 && g_ascii_string_to_unsigned(text + prefix, 16, 0, G_MAXUINT8, byte, NULL);
}

guint8 pl_json_reader_metatile(PlJsonReader *reader, const char *member)
{
    g_autofree char *text = pl_json_reader_name(reader, member);
    guint64 metatile = 0;

    if (!parse_byte(text, &metatile))
        pl_json_reader_fail(reader, _("“%s” is \"%s\", but must be a metatile such as \"0x89\"."),
                            member, text);
    return metatile;
}

guint8 pl_json_reader_pointer(PlJsonReader *reader, const char *member)
{
    g_autofree char *text = pl_json_reader_name(reader, member);
    guint64 pointer = 0;

    if (!parse_byte(text, &pointer))
        pl_json_reader_fail(reader,
                            _("“%s” is \"%s\", but must be an area pointer such as \"0x25\"."),
                            member, text);
    return pointer;
}

GBytes *pl_json_reader_hex(PlJsonReader *reader, const char *member)
{
    g_autofree char *text = pl_json_reader_name(reader, member);
    const char *digits = text;
    g_autoptr(GByteArray) bytes = g_byte_array_new();

    /* The name has hyphens for any spaces between the pairs. */
    for (; g_ascii_isxdigit(digits[0]) && g_ascii_isxdigit(digits[1]);
         digits += 2 + strspn(digits + 2, "-")) {
        guint8 byte = g_ascii_xdigit_value(digits[0]) << 4 | g_ascii_xdigit_value(digits[1]);
        g_byte_array_append(bytes, &byte, 1);
    }
    if (*digits != '\0')
        pl_json_reader_fail(reader, _("“%s” must be pairs of hex digits."), member);
    return reader->error == NULL ? g_byte_array_free_to_bytes(g_steal_pointer(&bytes)) : NULL;
}
