#include "game/screens/pl-passage.h"

#include <glib/gi18n.h>

#include "game/screens/pl-font.h"

#define USUAL_NAME_WIDTH 5
#define COLUMN_GAP 2
#define DECIMAL 10
#define MAX_PLACE_DIGITS 2

/* More than any screen can show, with each tile as a number. */
#define LONGEST_TEXT 8192

static const char *const field_names[] = {
    [PL_TEXT_FIELD_PLAYER] = "{player}",   [PL_TEXT_FIELD_WORLD] = "{world}",
    [PL_TEXT_FIELD_LEVEL] = "{level}",     [PL_TEXT_FIELD_LIVES] = "{lives}",
    [PL_TEXT_FIELD_PROBLEM] = "{problem}", [PL_TEXT_FIELD_CODE] = "{code}",
};

const char *pl_text_field_spell(PlTextField field)
{
    g_return_val_if_fail(field < G_N_ELEMENTS(field_names), "");

    return field_names[field];
}

int pl_text_line_locate(const PlTextLine *line, const PlLettering *lettering, guint index)
{
    int column = line->column;

    for (guint i = 0; i < index; i++)
        column += (int)pl_lettering_measure(lettering, line->items[i]);
    return column;
}

int pl_text_line_find_centre(const PlTextLine *line, const PlLettering *lettering)
{
    guint width = 0;

    for (guint i = 0; i < line->n_items; i++)
        width += line->items[i] == PL_NAME_ITEM ? USUAL_NAME_WIDTH
                                                : pl_lettering_measure(lettering, line->items[i]);
    return (PL_NAMETABLE_COLUMNS + 1 - (int)MIN(width, PL_NAMETABLE_COLUMNS)) / 2;
}

/* Parsing */

static gboolean is_tile_number(const char *at)
{
    return g_ascii_isxdigit(at[1]) && g_ascii_isxdigit(at[2]) && at[3] == '}';
}

static gboolean starts_word(const PlTextLine *line, const PlLettering *lettering, guint index)
{
    return index == 0 || line->items[index - 1] == lettering->blank;
}

/* Returns: the item at *@text, which comes after those of @line; or -1 */
static int read_item(const PlTextLine *line, const PlLettering *lettering, const char **text,
                     GError **error)
{
    int opening_quote = pl_font_find_tile(lettering->layout, L'“');

    for (guint field = 0; field < G_N_ELEMENTS(field_names); field++) {
        if (g_ascii_strncasecmp(*text, field_names[field], strlen(field_names[field])) == 0) {
            *text += strlen(field_names[field]);
            return (int)(PL_FIRST_FIELD_ITEM + field);
        }
    }
    if (**text == '{' && !is_tile_number(*text)) {
        pl_game_fail(error,
                     _("Braces hold a field such as {player}, a tile such as {2E}, or at the "
                       "start of a line its column and row, such as {4,12}."));
        return -1;
    }
    if (**text == '"' && starts_word(line, lettering, line->n_items) && opening_quote >= 0) {
        ++*text;
        return opening_quote;
    }
    return pl_font_read_tile(lettering->layout, text, error);
}

char *pl_text_normalise(const char *text, GError **error)
{
    if (!g_utf8_validate(text, -1, NULL))
        pl_game_fail(error, _("This is not text in UTF-8."));
    else if (strlen(text) > LONGEST_TEXT)
        pl_game_fail(error, _("This is more than a screen holds."));
    else
        return g_utf8_normalize(text, -1, G_NORMALIZE_ALL_COMPOSE);
    return NULL;
}

gboolean pl_text_line_parse(PlTextLine *line, const PlLettering *lettering, const char *text,
                            GError **error)
{
    g_autofree char *plain = pl_text_normalise(text, error);

    for (const char *at = plain; at != NULL && *at != '\0';) {
        int item = read_item(line, lettering, &at, error);

        if (item < 0)
            return FALSE;
        if (line->n_items == G_N_ELEMENTS(line->items))
            return pl_game_fail(error,
                                _("A line holds at most 32 characters. A bar, |, starts another."));
        line->items[line->n_items++] = item;
    }
    return plain != NULL;
}

/* Returns: the number at *@text, and moves past it and its spaces; or -1 if there is none */
static int read_number(const char **text)
{
    const char *start = *text + strspn(*text, " ");
    gsize n_digits = strspn(start, "0123456789");

    *text = start + n_digits + strspn(start + n_digits, " ");
    if (n_digits == 0)
        return -1;
    return n_digits > MAX_PLACE_DIGITS ? PL_TEXT_CENTRED - 1
                                       : (int)g_ascii_strtoull(start, NULL, DECIMAL);
}

/* Returns: what follows the place with which @text starts, if it does */
static const char *read_place(const char *text, PlTextHome *home)
{
    const char *at = text + 1;
    int column = *text == '{' ? read_number(&at) : -1;

    if (*text != '{' || *at++ != ',')
        return text;

    int row = read_number(&at);
    if (row < 0 || *at != '}')
        return text;
    *home = (PlTextHome){ column >= 0 ? column : PL_TEXT_CENTRED, row };
    return at + 1;
}

static gboolean parse_line(PlTextLine *line, const PlLettering *lettering, char *text,
                           PlTextHome home, GError **error)
{
    const char *rest = read_place(g_strstrip(text), &home);

    if (home.column == PL_TEXT_CENTRED)
        rest += strspn(rest, " ");
    *line = (PlTextLine){ home.column, home.row };
    if (!pl_text_line_parse(line, lettering, rest, error))
        return FALSE;
    if (home.column == PL_TEXT_CENTRED)
        line->column = pl_text_line_find_centre(line, lettering);
    return TRUE;
}

gboolean pl_passage_parse(PlPassage *passage, const PlLettering *lettering, const char *text,
                          GError **error)
{
    g_autofree char *plain = pl_text_normalise(text, error);
    g_auto(GStrv) lines = plain != NULL ? g_strsplit_set(plain, "|\n", -1) : NULL;
    PlTextLine line = { 0 };

    passage->n_lines = 0;
    for (guint i = 0; lines != NULL && lines[i] != NULL; i++) {
        PlTextHome home = pl_text_spec_find_home(lettering->spec, i, line.row);

        if (!parse_line(&line, lettering, lines[i], home, error))
            return FALSE;
        if (line.n_items > 0 && passage->n_lines == PL_MAX_LINES)
            return pl_game_fail(error, _("This is more than a screen holds."));
        if (line.n_items > 0)
            passage->lines[passage->n_lines++] = line;
    }
    return lines != NULL;
}

/* Spelling */

/* Any keyboard has what this gives, wherever that is read back as the same tile. */
static void spell_item(GString *text, const PlTextLine *line, const PlLettering *lettering,
                       guint index)
{
    guint16 item = line->items[index];
    gunichar character =
        item < PL_FIRST_FIELD_ITEM ? pl_font_find_character(lettering->layout, item) : 0;

    if (item >= PL_FIRST_FIELD_ITEM)
        g_string_append(text, pl_text_field_spell(item - PL_FIRST_FIELD_ITEM));
    else if (character == L'×')
        g_string_append_c(text, '*');
    else if (character == (starts_word(line, lettering, index) ? L'“' : L'”'))
        g_string_append_c(text, '"');
    else
        pl_font_append_tile(text, lettering->layout, item);
}

static void spell_line(GString *text, const PlTextLine *line, const PlLettering *lettering,
                       PlTextHome home)
{
    gboolean is_centred = line->column == pl_text_line_find_centre(line, lettering);
    gboolean is_in_column =
        home.column == PL_TEXT_CENTRED ? is_centred : line->column == home.column;

    if (!is_in_column || line->row != home.row) {
        g_string_append_c(text, '{');
        if (!is_centred || lettering->has_columns)
            g_string_append_printf(text, "%d", line->column);
        g_string_append_printf(text, ",%d}", line->row);
    }
    for (guint i = 0; i < line->n_items; i++)
        spell_item(text, line, lettering, i);
}

char *pl_passage_spell(const PlPassage *passage, const PlLettering *lettering)
{
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < passage->n_lines; i++) {
        guint last_row = i > 0 ? passage->lines[i - 1].row : 0;

        if (i > 0)
            g_string_append_c(text, '|');
        spell_line(text, &passage->lines[i], lettering,
                   pl_text_spec_find_home(lettering->spec, i, last_row));
    }
    return g_string_free(text, FALSE);
}

gboolean pl_passage_equal(const PlPassage *a, const PlPassage *b)
{
    for (guint i = 0; a->n_lines == b->n_lines && i < a->n_lines; i++) {
        const PlTextLine *first = &a->lines[i], *second = &b->lines[i];

        if (first->column != second->column || first->row != second->row ||
            first->n_items != second->n_items ||
            memcmp(first->items, second->items, first->n_items * sizeof *first->items) != 0)
            return FALSE;
    }
    return a->n_lines == b->n_lines;
}

guint pl_passage_count(const PlPassage *passage, PlTextField field)
{
    guint count = 0;

    for (const PlTextLine *line = passage->lines; line < passage->lines + passage->n_lines;
         line++) {
        for (guint i = 0; i < line->n_items; i++)
            count += line->items[i] == PL_FIRST_FIELD_ITEM + field;
    }
    return count;
}

/* On the screen */

static gboolean add_item(PlPrint *print, guint column, guint row, guint16 item,
                         const PlLettering *lettering)
{
    guint width = MIN(pl_lettering_measure(lettering, item), PL_NAMETABLE_COLUMNS - column);
    PlTextField field = item - PL_FIRST_FIELD_ITEM;
    gboolean was_free = TRUE;

    for (guint i = 0; i < width; i++) {
        was_free &= print->roles[row][column + i] == PL_ROLE_NONE;
        if (item < PL_FIRST_FIELD_ITEM)
            pl_print_set(print, column, row, item,
                         item == lettering->blank ? PL_ROLE_SPACE : PL_ROLE_TILE);
        else
            pl_print_set(print, column + i, row,
                         field == PL_TEXT_FIELD_PLAYER ? lettering->name[i] : lettering->blank,
                         PL_ROLE_FIELD + field);
    }
    return was_free;
}

gboolean pl_print_add(PlPrint *print, const PlPassage *passage, const PlLettering *lettering)
{
    gboolean was_free = TRUE;

    for (const PlTextLine *line = passage->lines; line < passage->lines + passage->n_lines;
         line++) {
        guint column = line->column;

        for (guint i = 0; i < line->n_items && column < PL_NAMETABLE_COLUMNS; i++) {
            was_free &= add_item(print, column, line->row, line->items[i], lettering);
            column += pl_lettering_measure(lettering, line->items[i]);
        }
    }
    return was_free;
}

static void read_row(const PlPrint *print, guint row, const PlLettering *lettering,
                     PlPassage *passage)
{
    PlTextLine *line = NULL;
    guint gap = 0;

    for (guint column = 0; column < PL_NAMETABLE_COLUMNS;) {
        PlRole role = print->roles[row][column];
        guint16 item = role >= PL_ROLE_FIELD ? PL_FIRST_FIELD_ITEM + role - PL_ROLE_FIELD
                                             : print->tiles[row][column];

        if ((role != PL_ROLE_TILE && role < PL_ROLE_FIELD) || item == lettering->blank) {
            gap++;
            column++;
            continue;
        }
        if (line == NULL || (lettering->has_columns && gap >= COLUMN_GAP)) {
            if (passage->n_lines == PL_MAX_LINES)
                return;
            line = &passage->lines[passage->n_lines++];
            *line = (PlTextLine){ (int)column, (int)row };
            gap = 0;
        }
        for (; gap > 0; gap--)
            line->items[line->n_items++] = lettering->blank;
        line->items[line->n_items++] = item;
        column += MAX(pl_lettering_measure(lettering, item), 1);
    }
}

void pl_print_read(const PlPrint *print, guint32 rows, const PlLettering *lettering,
                   PlPassage *passage)
{
    passage->n_lines = 0;
    for (guint row = 0; row < PL_NAMETABLE_ROWS; row++) {
        if (rows & print->rows & 1U << row)
            read_row(print, row, lettering, passage);
    }
}
