/* The title screen as settings: one for each row of tiles, and one for each row of attributes. */
#include <glib/gi18n.h>

#include "game/parts/pl-keys.h"
#include "game/parts/pl-parts.h"
#include "game/screens/pl-font.h"
#include "game/screens/pl-passage.h"
#include "game/screens/pl-title-screen.h"

#define PALETTES_KEY "title.palettes-"
#define DECIMAL 10

/* Stands for what the title leaves to the level. */
#define LEFT_ALONE '_'

/* A byte of attributes is spelt as the palettes of its top half, a slash, and its bottom half. */
#define SQUARE_TILES 4
#define SQUARES_IN_ROW (PL_NAMETABLE_COLUMNS / SQUARE_TILES)
#define SQUARE_PATTERN "^[0-3][0-3]/[0-3][0-3]$"
#define HALF_SQUARE (SQUARE_TILES / 2)

static void list_bytes(const PlGame *game, PlByteSet *bytes)
{
    pl_title_screen_list_bytes(pl_game_get_layout(game), bytes);
}

/* Listing */

static char *spell_tiles(const PlLayout *layout, const PlNametable *title, guint row)
{
    GString *text = g_string_new(NULL);

    for (guint cell = row * PL_NAMETABLE_COLUMNS; cell < (row + 1) * PL_NAMETABLE_COLUMNS; cell++) {
        if (title->is_written[cell])
            pl_font_append_tile(text, layout, title->bytes[cell]);
        else
            g_string_append_c(text, LEFT_ALONE);
    }
    return g_string_free(text, FALSE);
}

static char *spell_palettes(const PlNametable *title, guint row)
{
    GString *text = g_string_new(NULL);

    for (guint column = 0; column < PL_NAMETABLE_COLUMNS; column += SQUARE_TILES) {
        guint right = column + HALF_SQUARE, below = row + HALF_SQUARE;

        if (column > 0)
            g_string_append_c(text, ' ');
        if (title->is_written[pl_nametable_find_attributes(column, row)])
            g_string_append_printf(text, "%u%u/%u%u", pl_nametable_get_palette(title, column, row),
                                   pl_nametable_get_palette(title, right, row),
                                   pl_nametable_get_palette(title, column, below),
                                   pl_nametable_get_palette(title, right, below));
        else
            g_string_append_c(text, LEFT_ALONE);
    }
    return g_string_free(text, FALSE);
}

static void list_settings(const PlGame *game, GArray *settings)
{
    const PlLayout *layout = pl_game_get_layout(game);
    const char *reason = pl_title_screen_explain(layout);
    PlNametable title;

    pl_title_screen_read(layout, &title);
    for (guint row = PL_TITLE_TOP_ROW; row < PL_NAMETABLE_ROWS; row++) {
        char *key = g_strdup_printf(PL_TITLE_ROW_KEY, row);
        char *label = g_strdup_printf(_("Row %u of the title"), row);

        if (reason != NULL)
            pl_settings_add_missing(settings, key, label, reason);
        else
            pl_settings_add(settings, key, label, spell_tiles(layout, &title, row));
    }
    for (guint row = PL_TITLE_TOP_ROW; row < PL_NAMETABLE_ROWS; row += SQUARE_TILES) {
        char *key = g_strdup_printf(PALETTES_KEY "%02u", row);
        char *label = g_strdup_printf(_("Palettes of rows %u to %u of the title"), row,
                                      MIN(row + SQUARE_TILES, PL_NAMETABLE_ROWS) - 1);

        if (reason != NULL)
            pl_settings_add_missing(settings, key, label, reason);
        else
            pl_settings_add(settings, key, label, spell_palettes(&title, row));
    }
}

/* Assigning */

typedef struct {
    const PlLayout *layout;
    PlTitleFixtures fixtures;
    PlNametable title;
} Draft;

static guint get_row(const PlAssignment *assignment)
{
    return g_ascii_strtoull(strrchr(assignment->key, '-') + 1, NULL, DECIMAL);
}

/* Spaces may run across the game's own cells. Anything else would be lost there. */
static gboolean read_tile(Draft *draft, const PlAssignment *assignment, const char **text,
                          guint cell, GError **error)
{
    g_autoptr(GError) cause = NULL;
    PlTitleRole role = draft->fixtures.roles[cell];
    int tile = pl_font_read_tile(draft->layout, text, &cause);

    if (tile < 0)
        return pl_assignment_refuse(assignment, error, "%s", cause->message);
    if (pl_title_role_is_fixed(role) && tile != pl_font_get_blank(draft->layout))
        return pl_assignment_refuse(assignment, error, _("Column %u must be “%c”. %s"),
                                    cell % PL_NAMETABLE_COLUMNS, LEFT_ALONE,
                                    pl_title_role_explain(role));
    draft->title.bytes[cell] = tile;
    draft->title.is_written[cell] = TRUE;
    return TRUE;
}

static gboolean read_tiles(Draft *draft, const PlAssignment *assignment, GError **error)
{
    guint first = get_row(assignment) * PL_NAMETABLE_COLUMNS;
    g_autoptr(GError) cause = NULL;
    g_autofree char *plain = pl_text_normalise(assignment->value, &cause);
    const char *text = plain;

    if (plain == NULL)
        return pl_assignment_refuse(assignment, error, "%s", cause->message);
    memset(draft->title.is_written + first, FALSE, PL_NAMETABLE_COLUMNS);
    for (guint column = 0; text[strspn(text, "\r\n")] != '\0'; column++) {
        if (*text == LEFT_ALONE)
            text++;
        else if (column >= PL_NAMETABLE_COLUMNS)
            return pl_assignment_refuse(assignment, error, _("A row has only %u tiles."),
                                        PL_NAMETABLE_COLUMNS);
        else if (!read_tile(draft, assignment, &text, first + column, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean read_square(PlNametable *title, const char *word, guint column, guint row)
{
    if (word[0] == LEFT_ALONE && word[1] == '\0')
        return TRUE;
    if (!g_regex_match_simple(SQUARE_PATTERN, word, 0, 0))
        return FALSE;
    for (guint i = 0; i < SQUARE_TILES; i++)
        pl_nametable_set_palette(title, column + i % 2 * HALF_SQUARE, row + i / 2 * HALF_SQUARE,
                                 g_ascii_digit_value(word[i + i / 2]));
    return TRUE;
}

static gboolean read_palettes(Draft *draft, const PlAssignment *assignment, GError **error)
{
    g_auto(GStrv) words = g_strsplit_set(assignment->value, " \t", -1);
    guint row = get_row(assignment), column = 0;

    memset(draft->title.is_written + pl_nametable_find_attributes(0, row), FALSE, SQUARES_IN_ROW);
    for (GStrv word = words; *word != NULL; word++) {
        if (**word == '\0')
            continue;
        if (column == PL_NAMETABLE_COLUMNS || !read_square(&draft->title, *word, column, row))
            return pl_assignment_refuse(
                assignment, error,
                _("Give up to %u squares with spaces between. Each is four palettes from 0 to 3, "
                  "such as 11/22, or “%c” for the level’s."),
                SQUARES_IN_ROW, LEFT_ALONE);
        column += SQUARE_TILES;
    }
    return TRUE;
}

static gboolean assign(PlGame *game, const PlAssignment *assignments, guint n_assignments,
                       GError **error)
{
    Draft draft = { pl_game_get_layout(game) };

    pl_title_screen_read(draft.layout, &draft.title);
    pl_title_screen_find_fixtures(draft.layout, &draft.fixtures);
    for (const PlAssignment *one = assignments; one < assignments + n_assignments; one++) {
        if (g_str_has_prefix(one->key, PL_TITLE_ROW_PREFIX) ? !read_tiles(&draft, one, error)
                                                            : !read_palettes(&draft, one, error))
            return FALSE;
    }
    return pl_title_screen_write(game, &draft.title, error);
}

PL_DEFINE_KEYED_PART(pl_part_title, PL_PART_TITLE, N_("Title Screen"), list_bytes, list_settings,
                     assign);
