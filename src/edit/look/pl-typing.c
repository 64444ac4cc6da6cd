#include "edit/look/pl-typing.h"

#include <glib/gi18n.h>

#include "edit/look/pl-making-room.h"
#include "game/screens/pl-text.h"
#include "render/pl-render.h"

#define MIDDLE_COLUMN (PL_NAMETABLE_COLUMNS / 2)
#define LINE_SPACING 2

/* The picture */

static PlTheme find_theme(const PlLayout *layout, PlTextScreen screen)
{
    PlTheme castle = { .context.type = PL_AREA_CASTLE };

    switch (screen) {
    case PL_SCREEN_STATUS:
        return (PlTheme){ .context.type = PL_AREA_OVERWORLD };
    case PL_SCREEN_WARP_ZONE:
        return (PlTheme){ .context.type = PL_AREA_UNDERGROUND };
    case PL_SCREEN_CASTLE:
    case PL_SCREEN_SECOND_CASTLE:
        return castle;
    case PL_SCREEN_ENDING:
    case PL_SCREEN_FADED_ENDING:
        castle.occasion =
            layout->catalogue == PL_CATALOGUE_PLUMB_BOB ? PL_OCCASION_CARD : PL_OCCASION_ENDING;
        return castle;
    default:
        return (PlTheme){ .context.type = PL_AREA_OVERWORLD, .occasion = PL_OCCASION_CARD };
    }
}

/* The fade of a disk's last room brings out the text of the first palette, and hides the rest. */
static void fade(PlArt *art, const PlLayout *layout)
{
    PlColour faded[PL_N_COLOUR_SLOTS], skies[PL_N_COLOUR_SLOTS];

    pl_colour_source_read(PL_SOURCE_FADE, layout, faded);
    pl_colour_source_read(PL_SOURCE_FADE_SKIES, layout, skies);
    for (guint slot = 0; slot < PL_N_PALETTES * PL_PALETTE_COLOURS; slot++) {
        if (faded[slot].is_set)
            art->colours.background[slot / PL_PALETTE_COLOURS][slot % PL_PALETTE_COLOURS] =
                faded[slot].value;
    }
    for (guint step = 0; step < PL_N_COLOUR_SLOTS && skies[step].is_set; step++)
        art->colours.background[0][0] = skies[step].value;
}

PlImage *pl_typing_render(const PlLayout *layout, PlTextScreen screen)
{
    PlTheme theme = find_theme(layout, screen);
    g_autoptr(PlArt) art = pl_art_new(layout, &theme);
    PlNametable nametable;

    if (screen == PL_SCREEN_FADED_ENDING)
        fade(art, layout);
    if (screen == PL_SCREEN_DISK_ERROR)
        pl_text_get_disk_colours(layout, art->colours.background[0], PL_PALETTE_COLOURS);
    pl_text_draw_screen(layout, screen, &nametable);
    return pl_render_nametable(art, &nametable);
}

/* The caret */

static gboolean is_editable(const PlWording *wording, PlTextScreen screen, PlTextId id)
{
    return (wording->map.script->screens[screen] & PL_TEXT_BIT(id)) != 0 &&
           pl_text_map_has(&wording->map, id);
}

/* Returns: the line of text @id that a caret at a cell is in, or -1. Where a row has several, one
 * space after a line is still its own. */
static int find_line(const PlWording *wording, PlTextId id, int column, int row)
{
    PlLettering lettering = pl_wording_get_lettering(wording, id);
    const PlPassage *passage = &wording->passages[id];

    for (guint i = passage->n_lines; i-- > 0;) {
        const PlTextLine *line = &passage->lines[i];
        gboolean is_near = column >= line->column &&
                           column <= pl_text_line_locate(line, &lettering, line->n_items) + 1;

        if (line->row == row && (is_near || !lettering.has_columns))
            return (int)i;
    }
    return -1;
}

/* Returns: how many items of @line end at or before @column */
static guint find_index(const PlTextLine *line, const PlLettering *lettering, int column)
{
    guint index = 0;

    while (index < line->n_items && pl_text_line_locate(line, lettering, index + 1) <= column)
        index++;
    return index;
}

gboolean pl_caret_find_line(const PlCaret *caret, const PlWording *wording, PlExtent *extent)
{
    int index =
        caret->text < PL_N_TEXTS ? find_line(wording, caret->text, caret->column, caret->row) : -1;

    if (index < 0)
        return FALSE;

    PlLettering lettering = pl_wording_get_lettering(wording, caret->text);
    const PlTextLine *line = &wording->passages[caret->text].lines[index];
    *extent = (PlExtent){ line->column, pl_text_line_locate(line, &lettering, line->n_items) };
    return TRUE;
}

/* Returns: whether @caret is in a line, and so now between two of its items */
static gboolean snap(PlCaret *caret, const PlWording *wording)
{
    PlLettering lettering = pl_wording_get_lettering(wording, caret->text);
    int index = find_line(wording, caret->text, caret->column, caret->row);

    if (index < 0)
        return FALSE;

    const PlTextLine *line = &wording->passages[caret->text].lines[index];
    int end = pl_text_line_locate(line, &lettering, line->n_items);
    if (!lettering.has_columns || caret->column <= end)
        caret->column =
            pl_text_line_locate(line, &lettering, find_index(line, &lettering, caret->column));
    caret->centres =
        !lettering.has_columns && line->column == pl_text_line_find_centre(line, &lettering);
    return TRUE;
}

/* Returns: how far a caret at a cell is from the line of text @id there; more if there is none */
static int measure_distance(const PlCaret *caret, const PlWording *wording, PlTextId id)
{
    const PlTextSpec *spec = &wording->map.script->texts[id];
    PlCaret there = { caret->screen, id, caret->column, caret->row };
    PlExtent line;

    if (pl_caret_find_line(&there, wording, &line))
        return MAX(0, MAX((int)line.start - caret->column, caret->column - (int)line.end));
    if (wording->passages[id].n_lines == 0 && spec->homes[0].row == caret->row)
        return PL_NAMETABLE_COLUMNS;
    return PL_NAMETABLE_COLUMNS + 1 + (id != pl_script_get_host(wording->map.script, caret->text));
}

void pl_caret_place(PlCaret *caret, const PlWording *wording, int column, int row)
{
    if (caret->text == PL_N_TEXTS)
        return;

    const PlScript *script = wording->map.script;
    const PlTextSpec *spec = &script->texts[pl_script_get_host(script, caret->text)];
    PlTextId nearest = caret->text;

    caret->column = CLAMP(column, 0, PL_NAMETABLE_COLUMNS);
    caret->row = CLAMP(row, (int)spec->first_row, (int)spec->last_row);
    for (PlTextId id = 0; id < PL_N_TEXTS; id++) {
        if (is_editable(wording, caret->screen, id) &&
            measure_distance(caret, wording, id) < measure_distance(caret, wording, nearest))
            nearest = id;
    }
    caret->text = nearest;
    if (snap(caret, wording))
        return;

    PlTextHome home = script->texts[nearest].homes[0];
    if (script->texts[nearest].source == PL_TEXT_IN_ITS_ROW)
        caret->column = home.column;
    caret->centres = nearest != PL_TEXT_STATUS && ABS(caret->column - MIDDLE_COLUMN) <= 1;
    caret->column = caret->centres ? MIDDLE_COLUMN : MIN(caret->column, PL_NAMETABLE_COLUMNS - 1);
}

/* Puts @caret at the end of the first line of its text, or where one would be. */
static void enter_text(PlCaret *caret, const PlWording *wording)
{
    const PlPassage *passage = &wording->passages[caret->text];
    PlTextHome home = wording->map.script->texts[caret->text].homes[0];
    PlLettering lettering = pl_wording_get_lettering(wording, caret->text);
    const PlTextLine *line = &passage->lines[0];

    caret->centres = home.column == PL_TEXT_CENTRED;
    caret->column = caret->centres ? MIDDLE_COLUMN : home.column;
    caret->row = home.row;
    if (passage->n_lines == 0)
        return;
    caret->column = pl_text_line_locate(line, &lettering, line->n_items);
    caret->row = line->row;
    snap(caret, wording);
}

void pl_caret_follow(PlCaret *caret, const PlWording *wording)
{
    if (caret->text == PL_N_TEXTS || !is_editable(wording, caret->screen, caret->text))
        *caret = pl_caret_for_screen(wording, caret->screen);
    else if (!snap(caret, wording))
        enter_text(caret, wording);
}

PlCaret pl_caret_for_screen(const PlWording *wording, PlTextScreen screen)
{
    PlCaret caret = { screen, PL_N_TEXTS };
    PlTexts earlier = 0;

    for (PlTextScreen other = 0; other < screen; other++)
        earlier |= wording->map.script->screens[other];
    for (PlTextId id = PL_N_TEXTS; id-- > 0;) {
        if (is_editable(wording, screen, id) && !(earlier & PL_TEXT_BIT(id)))
            caret.text = id;
    }
    if (caret.text < PL_N_TEXTS)
        enter_text(&caret, wording);
    return caret;
}

/* A field is passed in one step. */
static void step_right(PlCaret *caret, const PlWording *wording)
{
    int start = caret->column;

    for (int column = start + 1; column <= PL_NAMETABLE_COLUMNS && caret->column <= start; column++)
        pl_caret_place(caret, wording, column, caret->row);
}

void pl_caret_step(PlCaret *caret, const PlWording *wording, PlCaretStep step)
{
    PlExtent line = { 0, PL_NAMETABLE_COLUMNS };
    gboolean is_in_line = pl_caret_find_line(caret, wording, &line);
    int row = caret->row + (step == PL_CARET_DOWN) - (step == PL_CARET_UP);

    if (step == PL_CARET_HOME || step == PL_CARET_END) {
        pl_caret_place(caret, wording, (int)(step == PL_CARET_HOME ? line.start : line.end), row);
    } else if (step == PL_CARET_UP || step == PL_CARET_DOWN) {
        pl_caret_place(caret, wording, caret->centres ? MIDDLE_COLUMN : caret->column, row);
    } else if (!is_in_line && caret->centres) {
        pl_caret_place(caret, wording, MIDDLE_COLUMN + (step == PL_CARET_LEFT ? -2 : 2), row);
    } else if (step == PL_CARET_LEFT) {
        pl_caret_place(caret, wording, caret->column - 1, row);
    } else {
        step_right(caret, wording);
    }
}

/* Edits */

/* Each key starts anew from where the step began. So what a value is on its way, such as another
 * word of the title, leaves no trace. */
static gboolean set(PlDocument *document, const PlAssignment *assignment, const char *label,
                    GString *notes, GError **error)
{
    g_autofree char *step = g_strdup_printf(_("Change “%s”"), label);
    g_autofree char *prefix = g_strconcat(assignment->key, ": ", NULL);
    g_autoptr(GError) cause = NULL;

    if (pl_document_is_editing(document))
        return pl_game_fail(error, _("Another edit is under way."));

    PlGame *edited = pl_document_begin_edit(document, step);
    g_autoptr(PlGame) game = pl_game_copy(pl_document_get_merged_start(document));
    if (!pl_game_assign_making_room(game, assignment, 1, notes, &cause)) {
        pl_document_cancel(document);
        return pl_game_fail(error, "%s",
                            cause->message +
                                (g_str_has_prefix(cause->message, prefix) ? strlen(prefix) : 0));
    }
    pl_game_swap(edited, game);
    pl_document_commit_merging(document);
    return TRUE;
}

gboolean pl_typing_set_text(PlDocument *document, PlTextId id, const char *value, GError **error)
{
    g_autoptr(GString) notes = g_string_new(NULL); /* only a name has any */

    return set(document, &(PlAssignment){ pl_text_get_key(id), value }, pl_text_get_label(id),
               notes, error);
}

gboolean pl_typing_set_word(PlDocument *document, PlWordId id, const char *value, GString *notes,
                            GError **error)
{
    return set(document, &(PlAssignment){ pl_word_get_key(id), value }, pl_word_get_label(id),
               notes, error);
}

/** The text at the caret, to be changed. Its line reaches as far as the caret. */
typedef struct {
    PlLettering lettering;
    PlPassage passage;
    PlTextLine *line;
    guint index; /* of the item after the caret */
    PlCaret caret;
} Draft;

static gboolean refuse_edge(GError **error)
{
    return pl_game_fail(error, _("The line would run past the edge of the screen."));
}

static gboolean begin(Draft *draft, PlDocument *document, const PlCaret *caret, GError **error)
{
    g_autofree PlWording *wording =
        pl_wording_new(pl_game_get_layout(pl_document_get_game(document)));

    /* One more line may be started at the caret, and another by breaking that. */
    if (caret->text == PL_N_TEXTS || wording->passages[caret->text].n_lines + 2 > PL_MAX_LINES) {
        pl_game_fail(error, "%s",
                     caret->text == PL_N_TEXTS ? pl_wording_explain_absence()
                                               : _("This is more than a screen holds."));
        return FALSE;
    }

    int number = find_line(wording, caret->text, caret->column, caret->row);
    *draft = (Draft){ pl_wording_get_lettering(wording, caret->text),
                      wording->passages[caret->text], .caret = *caret };
    draft->line = &draft->passage.lines[number >= 0 ? (guint)number : draft->passage.n_lines++];

    PlTextLine *line = draft->line;
    if (number < 0)
        *line = (PlTextLine){ caret->column, caret->row };
    while (line->n_items < G_N_ELEMENTS(line->items) &&
           pl_text_line_locate(line, &draft->lettering, line->n_items) < caret->column)
        line->items[line->n_items++] = draft->lettering.blank;
    draft->index = find_index(line, &draft->lettering, caret->column);
    return TRUE;
}

static void remove_items(PlTextLine *line, guint start, guint count)
{
    line->n_items -= count;
    memmove(line->items + start, line->items + start + count,
            (line->n_items - start) * sizeof *line->items);
}

/* Takes the spaces off the ends of @line. Returns: by how much it has moved to stay centred */
static int tidy(PlTextLine *line, const PlLettering *lettering, gboolean centres)
{
    while (line->n_items > 0 && line->items[line->n_items - 1] == lettering->blank)
        line->n_items--;
    for (; line->n_items > 0 && line->items[0] == lettering->blank; line->column++)
        remove_items(line, 0, 1);

    int shift = centres ? pl_text_line_find_centre(line, lettering) - line->column : 0;
    line->column += shift;
    return shift;
}

static gboolean finish(Draft *draft, PlDocument *document, PlCaret *caret, GError **error)
{
    PlTextLine *line = draft->line;
    PlPassage kept = { 0 };
    int column = pl_text_line_locate(line, &draft->lettering, draft->index);

    column += tidy(line, &draft->lettering, draft->caret.centres);
    draft->caret.column = CLAMP(column, line->column, PL_NAMETABLE_COLUMNS);
    draft->caret.row = line->row;
    if (line->column < 0 || line->row < 0 || line->row >= PL_NAMETABLE_ROWS)
        return refuse_edge(error);
    for (guint i = 0; i < draft->passage.n_lines; i++) {
        if (draft->passage.lines[i].n_items > 0)
            kept.lines[kept.n_lines++] = draft->passage.lines[i];
    }

    g_autofree char *value = pl_passage_spell(&kept, &draft->lettering);
    if (!pl_typing_set_text(document, caret->text, value, error))
        return FALSE;
    *caret = draft->caret;
    return TRUE;
}

gboolean pl_typing_insert(PlDocument *document, PlCaret *caret, const char *text, GError **error)
{
    Draft draft;

    if (!begin(&draft, document, caret, error))
        return FALSE;

    PlTextLine *line = draft.line, old = *line;
    guint n_after = old.n_items - draft.index;
    line->n_items = draft.index;
    if (!pl_text_line_parse(line, &draft.lettering, text, error))
        return FALSE;
    if (line->n_items + n_after > G_N_ELEMENTS(line->items))
        return refuse_edge(error);
    memcpy(line->items + line->n_items, old.items + draft.index, n_after * sizeof *old.items);
    draft.index = line->n_items;
    line->n_items += n_after;
    return finish(&draft, document, caret, error);
}

gboolean pl_typing_delete(PlDocument *document, PlCaret *caret, gboolean forwards, GError **error)
{
    Draft draft;

    if (!begin(&draft, document, caret, error))
        return FALSE;
    if (draft.index == (forwards ? draft.line->n_items : 0))
        return TRUE;
    draft.index -= !forwards;
    remove_items(draft.line, draft.index, 1);
    /* What follows closes up, also where it starts with a space. */
    while (draft.index == 0 && draft.line->n_items > 0 &&
           draft.line->items[0] == draft.lettering.blank)
        remove_items(draft.line, 0, 1);
    return finish(&draft, document, caret, error);
}

gboolean pl_typing_break_line(PlDocument *document, PlCaret *caret, GError **error)
{
    Draft draft;

    if (!begin(&draft, document, caret, error))
        return FALSE;

    PlTextLine *first = draft.line, *second = &draft.passage.lines[draft.passage.n_lines++];
    int row = first->row + (draft.lettering.has_columns ? 1 : LINE_SPACING);
    if (draft.index == first->n_items) {
        g_autofree PlWording *wording = pl_wording_new(draft.lettering.layout);

        pl_caret_place(caret, wording, caret->centres ? MIDDLE_COLUMN : first->column, row);
        return TRUE;
    }
    *second = *first;
    second->row = row;
    remove_items(second, 0, draft.index + (first->items[draft.index] == draft.lettering.blank));
    first->n_items = draft.index;
    tidy(first, &draft.lettering, caret->centres);
    draft.line = second;
    draft.index = 0;
    return finish(&draft, document, caret, error);
}

gboolean pl_typing_move_line(PlDocument *document, PlCaret *caret, int columns, int rows,
                             GError **error)
{
    Draft draft;

    if (!begin(&draft, document, caret, error))
        return FALSE;
    if (draft.line->n_items == 0)
        return TRUE;
    tidy(draft.line, &draft.lettering, FALSE);
    draft.index = MIN(draft.index, draft.line->n_items);
    draft.line->column += columns;
    draft.line->row += rows;
    draft.caret.centres =
        !draft.lettering.has_columns &&
        draft.line->column == pl_text_line_find_centre(draft.line, &draft.lettering);
    return finish(&draft, document, caret, error);
}

gboolean pl_typing_centre_line(PlDocument *document, PlCaret *caret, GError **error)
{
    Draft draft;

    if (!begin(&draft, document, caret, error))
        return FALSE;
    draft.caret.centres = TRUE;
    return finish(&draft, document, caret, error);
}
