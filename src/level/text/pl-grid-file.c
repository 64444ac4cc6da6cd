#include "level/text/pl-grid-file.h"

#include <glib/gi18n.h>

#include "level/format/pl-json-reader.h"

#define LETTERS "-XS?QoE<>[]Bb"
#define PATH_LETTER 'x' /* in the corpus's Paths: air through which a player goes */
#define LAYERED_GROUND '#'
#define HEX_DIGITS "0123456789abcdefABCDEF"
#define SPACES " \t"
#define COLUMNS_MEMBER "columns"
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define USUAL_LINES 14
#define LETTER_ROWS (PL_LAST_LETTER_ROW + 1)

PlGridFile *pl_grid_file_new(PlGridForm form, guint n_columns)
{
    PlGridFile *grid = g_new(PlGridFile, 1);

    *grid = (PlGridFile){ form, n_columns, g_malloc_n(n_columns, PL_ROWS) };
    memset(grid->cells, form == PL_GRID_LETTERS ? PL_LETTER_AIR : 0, (gsize)n_columns * PL_ROWS);
    return grid;
}

void pl_grid_file_free(PlGridFile *grid)
{
    g_free(grid->cells);
    g_free(grid);
}

/* From bytes to lines */

/* Returns: (transfer full) (nullable): UTF-8 with \n alone between lines, if the bytes are text */
static char *decode(GBytes *bytes)
{
    gsize size = 0, length = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    gboolean is_wide =
        size >= 2 && (memcmp(data, "\xFF\xFE", 2) == 0 || memcmp(data, "\xFE\xFF", 2) == 0);
    g_autofree char *text = g_convert(size > 0 ? data : "", (gssize)size, "UTF-8",
                                      is_wide ? "UTF-16" : "UTF-8", NULL, &length, NULL);

    if (text == NULL || !g_utf8_validate_len(text, length, NULL))
        return NULL;

    char *to = text;
    for (const char *at =
             text + (g_str_has_prefix(text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0);
         *at != '\0'; at++) {
        if (at[0] != '\r' || at[1] != '\n')
            *to++ = (char)(*at == '\r' ? '\n' : *at);
    }
    *to = '\0';
    return g_strchomp(g_steal_pointer(&text));
}

static const char *skip_blanks(const char *text)
{
    return text + strspn(text, SPACES "\n");
}

/** The lines from the first that has anything to the last. */
typedef struct {
    GStrv all;
    guint first, count;
} Lines;

static void lines_clear(Lines *lines)
{
    g_strfreev(lines->all);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Lines, lines_clear)

/* Past @limit, the rest is one line. */
static Lines split(const char *text, guint limit)
{
    Lines lines = { 0 };
    const char *start = text;

    for (const char *at = text, *end = skip_blanks(text); at < end; at++) {
        if (*at == '\n') {
            lines.first++;
            start = at + 1;
        }
    }
    lines.all = g_strsplit(start, "\n", (int)limit + 1);
    lines.count = g_strv_length(lines.all);
    return lines;
}

static gboolean G_GNUC_PRINTF(5, 6) refuse_at(GError **error, const Lines *lines, guint index,
                                              const char *at, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_set_error(error, PL_AREA_FILE_ERROR, PL_AREA_FILE_ERROR_SYNTAX, _("Line %u, column %ld: %s"),
                lines->first + index + 1, g_utf8_pointer_to_offset(lines->all[index], at) + 1,
                cause);
    return FALSE;
}

/* Returns: (transfer full): the character at @at, by its number if it cannot be seen */
static char *quote_character(const char *at)
{
    gunichar character = g_utf8_get_char(at);

    return g_unichar_isgraph(character)
               ? g_strdup_printf("“%.*s”", (int)(g_utf8_next_char(at) - at), at)
               : g_strdup_printf("U+%04X", character);
}

/* Metatiles */

static gboolean read_column(const Lines *lines, guint index, guint8 *cells, GError **error)
{
    const char *at = lines->all[index];
    guint n_digits = 0;

    for (at += strspn(at, SPACES); *at != '\0' && n_digits < 2 * PL_ROWS; n_digits++) {
        if (!g_ascii_isxdigit(*at)) {
            g_autofree char *character = quote_character(at);
            return refuse_at(error, lines, index, at, _("%s is no hex digit."), character);
        }
        cells[n_digits / 2] = cells[n_digits / 2] << 4 | g_ascii_xdigit_value(*at++);
        if (n_digits % 2 == 1)
            at += strspn(at, SPACES);
    }
    return (n_digits == 2 * PL_ROWS && *at == '\0') ||
           refuse_at(error, lines, index, at,
                     _("a line must have %d metatiles, of two hex digits each."), PL_ROWS);
}

static PlGridFile *read_metatiles(const Lines *lines, GError **error)
{
    if (lines->count > PL_MAX_COLUMNS) {
        refuse_at(error, lines, PL_MAX_COLUMNS, lines->all[PL_MAX_COLUMNS],
                  _("an area has at most %d columns."), PL_MAX_COLUMNS);
        return NULL;
    }

    g_autoptr(PlGridFile) grid = pl_grid_file_new(PL_GRID_METATILES, lines->count);
    for (guint i = 0; i < lines->count; i++) {
        if (!read_column(lines, i, grid->cells[i], error))
            return NULL;
    }
    return g_steal_pointer(&grid);
}

/* Returns: (nullable): the array that `tiles --json` prints */
static JsonArray *find_columns(JsonNode *root)
{
    JsonNode *columns = root != NULL && JSON_NODE_HOLDS_OBJECT(root)
                            ? json_object_get_member(json_node_get_object(root), COLUMNS_MEMBER)
                            : NULL;

    return columns != NULL && JSON_NODE_HOLDS_ARRAY(columns) ? json_node_get_array(columns) : NULL;
}

static JsonNode *parse_json(const char *text, GError **error)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));

    return pl_json_parse(bytes, error);
}

static PlGridFile *read_json(const char *text, GError **error)
{
    g_autoptr(JsonNode) root = parse_json(text, error);
    JsonArray *columns = find_columns(root);

    if (root == NULL)
        return NULL;
    if (columns == NULL || json_array_get_length(columns) == 0) {
        g_set_error_literal(error, PL_AREA_FILE_ERROR, PL_AREA_FILE_ERROR_FOREIGN,
                            _("This JSON has no “columns”, so it is no grid. An area file is for "
                              "“import”."));
        return NULL;
    }

    g_auto(Lines) lines = { .count = MIN(json_array_get_length(columns), PL_MAX_COLUMNS + 1) };
    lines.all = g_new0(char *, lines.count + 1);
    for (guint i = 0; i < lines.count; i++) {
        JsonNode *node = json_array_get_element(columns, i);
        gboolean is_string = json_node_get_value_type(node) == G_TYPE_STRING;

        lines.all[i] = g_utf8_make_valid(is_string ? json_node_get_string(node) : "", -1);
    }

    PlGridFile *grid = read_metatiles(&lines, error);
    if (grid == NULL)
        g_prefix_error(error, "“" COLUMNS_MEMBER "”: ");
    return grid;
}

/* Letters */

static gboolean refuse_letter(const Lines *lines, guint index, const char *at, GError **error)
{
    g_autofree char *character = quote_character(at);

    if (strchr(lines->all[lines->count - 1], LAYERED_GROUND) != NULL)
        return refuse_at(error, lines, index, at,
                         _("%s is none of the letters %s. The corpus’s Multi-layer levels have "
                           "other letters; take the level from its folder Processed."),
                         character, LETTERS);
    return refuse_at(error, lines, index, at, _("%s is none of the letters %s."), character,
                     LETTERS);
}

/* Returns: how many letters a line has; the first is at @start */
static guint find_letters(const Lines *lines, guint index, const char **start)
{
    *start = lines->all[index] + strspn(lines->all[index], SPACES);
    return strspn(*start, LETTERS "x");
}

static gboolean check_letters(const Lines *lines, guint index, guint n_columns, GError **error)
{
    const char *start;
    guint count = find_letters(lines, index, &start);

    if (count > PL_MAX_COLUMNS)
        return refuse_at(error, lines, index, start + PL_MAX_COLUMNS,
                         _("an area has at most %d columns."), PL_MAX_COLUMNS);
    if (*skip_blanks(start + count) != '\0')
        return refuse_letter(lines, index, start + count, error);
    return count == n_columns ||
           refuse_at(error, lines, index, start + MIN(count, n_columns),
                     _("all lines must be equally long, but this has %u letters and the first %u."),
                     count, n_columns);
}

/* What has one top does not get a second. */
static PlLetter get_letter_below(PlLetter letter)
{
    switch (letter) {
    case PL_LETTER_LEFT_RIM:
        return PL_LETTER_LEFT_SHAFT;
    case PL_LETTER_RIGHT_RIM:
        return PL_LETTER_RIGHT_SHAFT;
    case PL_LETTER_CANNON:
        return PL_LETTER_CANNON_BASE;
    case PL_LETTER_ENEMY:
        return PL_LETTER_AIR;
    default:
        return letter;
    }
}

static void store_line(PlGridFile *grid, const char *letters, int row)
{
    grid->n_lines_above += row < 0;
    for (guint column = 0; column < grid->n_columns; column++) {
        PlLetter letter =
            letters[column] == PATH_LETTER ? PL_LETTER_AIR : (PlLetter)letters[column];

        if (row < 0)
            grid->n_cells_above += letter != PL_LETTER_AIR;
        else
            grid->cells[column][row] = letter;
        if (row == PL_LAST_LETTER_ROW)
            grid->cells[column][row + 1] = get_letter_below(letter);
    }
}

static PlGridFile *read_letters(const Lines *lines, GError **error)
{
    const char *start;
    guint n_columns = find_letters(lines, 0, &start);

    if (lines->count > PL_GRID_FILE_MAX_LINES) {
        refuse_at(error, lines, PL_GRID_FILE_MAX_LINES, lines->all[PL_GRID_FILE_MAX_LINES],
                  _("a level in letters has at most %d lines, one for each row."),
                  PL_GRID_FILE_MAX_LINES);
        return NULL;
    }
    for (guint i = 0; i < lines->count; i++) {
        if (!check_letters(lines, i, n_columns, error))
            return NULL;
    }

    PlGridFile *grid = pl_grid_file_new(PL_GRID_LETTERS, n_columns);
    for (guint i = 0; i < lines->count; i++) {
        find_letters(lines, i, &start);
        store_line(grid, start, LETTER_ROWS - (int)lines->count + (int)i);
    }
    return grid;
}

char *pl_grid_file_write_letters(const PlGridFile *grid)
{
    g_return_val_if_fail(grid->form == PL_GRID_LETTERS, NULL);

    GString *text = g_string_new(NULL);
    for (int row = LETTER_ROWS - USUAL_LINES; row < LETTER_ROWS; row++) {
        for (guint column = 0; column < grid->n_columns; column++)
            g_string_append_c(text, (char)(row < 0 ? PL_LETTER_AIR : grid->cells[column][row]));
        g_string_append_c(text, '\n');
    }
    return g_string_free(text, FALSE);
}

/* Either form */

/* By the whole text, so that a mistake anywhere gets the message of the form that was meant. */
static gboolean is_hex(const char *text)
{
    int lead = 0;

    for (const char *at = text; *at != '\0'; at++)
        lead += g_ascii_isdigit(*at) - (!g_ascii_isxdigit(*at) && strchr(LETTERS, *at) != NULL);
    return lead > 0 || text[strspn(text, HEX_DIGITS SPACES "\n")] == '\0';
}

/* It may start with a comment. */
static gboolean is_json(const char *start)
{
    return *start == '{' || *start == '/';
}

static gboolean is_only_a_path(const char *text)
{
    return strchr(text, PATH_LETTER) != NULL && text[strspn(text, "-x\n" SPACES)] == '\0';
}

gboolean pl_grid_file_is_named(const char *name)
{
    g_autofree char *lower = name != NULL ? g_ascii_strdown(name, -1) : NULL;

    return lower != NULL && g_str_has_suffix(lower, ".txt");
}

gboolean pl_grid_file_sniff(GBytes *bytes, const char *name)
{
    g_autofree char *text = decode(bytes);
    const char *start = text != NULL ? skip_blanks(text) : "";

    if (is_json(start)) {
        g_autoptr(JsonNode) root = parse_json(text, NULL);
        return find_columns(root) != NULL;
    }
    /* A bracket alone is the start of a JSON array. */
    return (text != NULL && pl_grid_file_is_named(name)) ||
           strspn(start, LETTERS HEX_DIGITS "x") > strspn(start, "[]");
}

/* Returns: (nullable): why the text is no grid at all */
static const char *find_fault(const char *text)
{
    if (text == NULL)
        return _("A grid must be text, in UTF-8 or UTF-16.");
    if (*text == '\0')
        return _("The grid is empty.");
    return is_only_a_path(text) ? _("This is only a player’s path, without its level.") : NULL;
}

PlGridFile *pl_grid_file_read(GBytes *bytes, GError **error)
{
    if (g_bytes_get_size(bytes) > PL_AREA_FILE_MAX_SIZE) {
        g_set_error(error, PL_AREA_FILE_ERROR, PL_AREA_FILE_ERROR_TOO_LARGE,
                    _("This is too much for a grid. The limit is %d KiB."),
                    PL_AREA_FILE_MAX_SIZE / 1024);
        return NULL;
    }

    g_autofree char *text = decode(bytes);
    const char *fault = find_fault(text);
    if (fault != NULL) {
        g_set_error_literal(error, PL_AREA_FILE_ERROR, PL_AREA_FILE_ERROR_SYNTAX, fault);
        return NULL;
    }
    if (is_json(skip_blanks(text)))
        return read_json(text, error);

    g_auto(Lines) lines = split(text, PL_MAX_COLUMNS);
    return is_hex(text) ? read_metatiles(&lines, error) : read_letters(&lines, error);
}
