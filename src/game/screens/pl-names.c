#include "game/screens/pl-names.h"

#include <glib/gi18n.h>

#include "game/screens/pl-font.h"
#include "game/screens/pl-title-screen.h"
#include "game/screens/pl-wording.h"

#define COLUMNS PL_NAMETABLE_COLUMNS
#define N_PLAYERS 2

typedef struct {
    const PlLayout *layout;
    PlWord before[N_PLAYERS], after[N_PLAYERS];
    PlTitleFixtures fixtures;
    PlNametable title;
    guint n_found;   /* places that spell a name */
    guint n_changed; /* those whose name is new */
} Renaming;

/* One row of the title */

typedef struct {
    const PlLayout *layout;
    const guint8 *roles;
    guint8 *tiles, *is_written;
    guint8 palettes[COLUMNS];
} Row;

static Row get_row(Renaming *renaming, guint number)
{
    guint first = number * COLUMNS;
    Row row = { renaming->layout, renaming->fixtures.roles + first, renaming->title.bytes + first,
                renaming->title.is_written + first };

    for (guint column = 0; column < COLUMNS; column++)
        row.palettes[column] = pl_nametable_get_palette(&renaming->title, column, number);
    return row;
}

/* Returns: what the title shows there: a space if it is left to the level, or 0 if it is no text */
static gunichar get_character(const Row *row, guint column)
{
    if (column >= COLUMNS || row->roles[column] != PL_TITLE_ROLE_NONE)
        return 0;
    return row->is_written[column] ? pl_font_find_character(row->layout, row->tiles[column]) : ' ';
}

static gboolean spells(const Row *row, guint start, const PlWord *name)
{
    guint end = start + name->length;

    return name->length > 0 && end <= COLUMNS &&
           memcmp(row->tiles + start, name->tiles, name->length) == 0 &&
           memchr(row->is_written + start, FALSE, name->length) == NULL &&
           !g_unichar_isalnum(get_character(row, start - 1)) &&
           !g_unichar_isalnum(get_character(row, end));
}

/* A line goes on across single spaces. */
static guint find_line_end(const Row *row, guint column)
{
    while (get_character(row, column) > ' ' ||
           (get_character(row, column) == ' ' && get_character(row, column + 1) > ' '))
        column++;
    return column;
}

/* Returns: whether @line can go to @new_end, covering nothing and keeping its colours */
static gboolean can_end_at(const Row *row, PlExtent line, guint new_end)
{
    for (guint column = line.start; new_end != line.end && column < MAX(line.end, new_end);
         column++) {
        if ((column >= line.end && get_character(row, column) != ' ') ||
            row->palettes[column] != row->palettes[line.start])
            return FALSE;
    }
    return TRUE;
}

/* The rest of the line closes up, or makes way. Returns: whether it can */
static gboolean replace(Row *row, guint start, const PlWord *old, const PlWord *name)
{
    guint from = start + old->length, to = start + name->length;
    guint end = find_line_end(row, from), new_end = end - from + to;

    if (!can_end_at(row, (PlExtent){ start, end }, new_end))
        return FALSE;
    memmove(row->tiles + to, row->tiles + from, end - from);
    memmove(row->is_written + to, row->is_written + from, end - from);
    memcpy(row->tiles + start, name->tiles, name->length);
    memset(row->is_written + start, TRUE, name->length);
    for (guint column = new_end; column < end; column++) {
        row->tiles[column] = pl_font_get_blank(row->layout);
        row->is_written[column] = end < COLUMNS && row->is_written[end];
    }
    return TRUE;
}

/* The whole title */

/* Returns: whose name starts at @column, or -1. Of namesakes, the first player comes first. */
static int find_player(const Renaming *renaming, const Row *row, guint column)
{
    const PlWord *names = renaming->before;
    gboolean is_first = spells(row, column, &names[0]), is_second = spells(row, column, &names[1]);

    if (is_first && is_second)
        return names[0].length == names[1].length ? renaming->n_found > 0
                                                  : names[1].length > names[0].length;
    return is_first || is_second ? is_second : -1;
}

/* Returns: whether each new name has a place */
static gboolean rename_row(Renaming *renaming, guint number)
{
    Row row = get_row(renaming, number);

    for (guint column = 0; column < COLUMNS; column++) {
        int player = find_player(renaming, &row, column);

        if (player < 0)
            continue;

        const PlWord *old = &renaming->before[player], *name = &renaming->after[player];
        renaming->n_found++;
        renaming->n_changed += !pl_word_equal(old, name);
        if (!replace(&row, column, old, name))
            return FALSE;
        column += name->length;
    }
    return TRUE;
}

static gboolean is_given(guint row, const PlAssignment *assignments, guint n_assignments)
{
    g_autofree char *key = g_strdup_printf(PL_TITLE_ROW_KEY, row);

    for (guint i = 0; i < n_assignments; i++) {
        if (g_str_equal(assignments[i].key, key))
            return TRUE;
    }
    return FALSE;
}

static void rename_in_title(Renaming *renaming, PlGame *game, const PlAssignment *assignments,
                            guint n_assignments, GString *notes)
{
    gboolean fits = TRUE;

    pl_title_screen_read(renaming->layout, &renaming->title);
    pl_title_screen_find_fixtures(renaming->layout, &renaming->fixtures);
    for (guint row = PL_TITLE_TOP_ROW; row < PL_NAMETABLE_ROWS && fits; row++)
        fits = is_given(row, assignments, n_assignments) || rename_row(renaming, row);
    if (renaming->n_changed > 0)
        g_string_append_printf(notes, "%s\n",
                               fits && pl_title_screen_write(game, &renaming->title, NULL)
                                   ? _("The title screen has the new name too.")
                                   : _("The title screen keeps the old name, since the new one "
                                       "does not fit there."));
}

/* Gaps */

static gboolean goes_on_after_name(const PlPassage *passage)
{
    for (const PlTextLine *line = passage->lines; line < passage->lines + passage->n_lines;
         line++) {
        for (guint i = 0; i + 1 < line->n_items; i++) {
            if (line->items[i] == PL_NAME_ITEM)
                return TRUE;
        }
    }
    return FALSE;
}

static void note_gap(const PlWording *wording, GString *notes)
{
    const PlScript *script = wording->map.script;

    if (script->n_players < N_PLAYERS ||
        wording->words[PL_WORD_PLAYER_1].length == wording->words[PL_WORD_PLAYER_2].length)
        return;
    for (PlTextId id = 0; id < PL_N_TEXTS; id++) {
        if (script->texts[id].flags & PL_TEXT_NAME_AS_WORD ||
            !goes_on_after_name(&wording->passages[id]))
            continue;
        /* Translators: leave {player} as it is. */
        g_string_append_printf(notes,
                               _("The game pads the shorter name with spaces, which leaves a gap "
                                 "in “%s”. End that line with {player}, or give both names the "
                                 "same length."),
                               pl_text_get_label(id));
        g_string_append_c(notes, '\n');
        return;
    }
}

gboolean pl_names_assign(PlGame *game, const PlAssignment *assignments, guint n_assignments,
                         GString *notes, GError **error)
{
    g_autoptr(PlGame) old = pl_game_copy(game);

    if (!pl_game_assign(game, assignments, n_assignments, error))
        return FALSE;

    /* It keeps its layout, which @game gives up when its title changes. */
    g_autoptr(PlGame) assigned = pl_game_copy(game);
    g_autofree PlWording *before = pl_wording_new(pl_game_get_layout(old));
    g_autofree PlWording *after = pl_wording_new(pl_game_get_layout(assigned));
    Renaming renaming = { after->map.layout };

    if (pl_wording_names_equal(before, after))
        return TRUE;
    for (PlWordId id = PL_WORD_PLAYER_1; id <= PL_WORD_PLAYER_2; id++) {
        renaming.before[id] = pl_wording_get_bare_name(before, id);
        renaming.after[id] = pl_wording_get_bare_name(after, id);
    }
    rename_in_title(&renaming, game, assignments, n_assignments, notes);
    note_gap(after, notes);
    return TRUE;
}
