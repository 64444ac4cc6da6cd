#include "level/format/pl-json-text.h"

#include <glib/gi18n.h>

#include "level/format/pl-area-file.h"

/* What json-glib calls the text in a message, before the line and column. */
#define POSITION_PREFIX "<data>:"
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define HEX_DIGITS "0123456789abcdefABCDEF"
#define ESCAPE_DIGITS 4

/* json-glib recurses without a limit, lets the last of several documents win, and trusts every \u.
 * So the text is looked over first. That also blanks the comments and last commas that people type.
 */
typedef struct {
    char *text;
    guint depth;
    gboolean has_opened;
    char *comma; /* if it is the last thing that was read */
} Survey;

static gboolean refuse_size(GError **error)
{
    g_set_error(error, PL_AREA_FILE_ERROR, PL_AREA_FILE_ERROR_TOO_LARGE,
                _("This is too much for an area file. The limits are %d KiB, %d things in a "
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
                *stray == '{' ? _("An area file holds one area, but a second starts at line %u.")
                              : _("An area file must be JSON, and this has stray text at line %u."),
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
                    _("An area file must be JSON, and this is not at line %s"),
                    cause->message + strlen(POSITION_PREFIX));
    else
        g_set_error(error, PL_AREA_FILE_ERROR, PL_AREA_FILE_ERROR_SYNTAX,
                    _("An area file must be JSON, and this is not: %s"), cause->message);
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
                            _("The area file is empty."));
    return root;
}
