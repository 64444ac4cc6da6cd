#include "edit/views/pl-marks.h"

#include <glib/gi18n.h>

#include "edit/commands/pl-painting.h"
#include "edit/things/pl-cells.h"
#include "edit/views/pl-piece-swatches.h"
#include "game/art/pl-metatiles.h"
#include "game/io/pl-gain.h"

static void add_unseen(GArray *list, PlStroke *seen, const GArray *marks)
{
    for (guint i = 0; marks != NULL && i < marks->len; i++) {
        const PlMark *mark = &g_array_index(marks, PlMark, i);

        if (!pl_cells_have(seen, mark->column, mark->row))
            g_array_append_vals(list, mark, 1);
        pl_stroke_add(seen, &(PlRect){ mark->column, mark->row, 1, 1 });
    }
}

GArray *pl_marks_list(PlWorkspace *workspace, const PlFeedback *feedback)
{
    GArray *list = g_array_new(FALSE, FALSE, sizeof(PlMark));
    PlStroke seen = { 0 };

    add_unseen(list, &seen, feedback->fit != NULL ? feedback->fit->marks : NULL);
    add_unseen(list, &seen, pl_workspace_get_marks(workspace));
    return list;
}

void pl_marks_keep_within(GArray *marks, int first_column, int last_column)
{
    guint n_kept = 0;

    for (guint i = 0; i < marks->len; i++) {
        PlMark mark = g_array_index(marks, PlMark, i);

        if (mark.column >= first_column && mark.column <= last_column)
            g_array_index(marks, PlMark, n_kept++) = mark;
    }
    g_array_set_size(marks, n_kept);
}

int pl_marks_place_reasons(const GArray *marks, int pointed_row, int n_rows)
{
    guint taken = 1U << pointed_row, band = (1U << n_rows) - 1;
    int lowest = PL_ROWS - n_rows;

    for (guint i = 0; i < marks->len; i++)
        taken |= 1U << g_array_index(marks, PlMark, i).row;
    if ((taken >> lowest & band) == 0)
        return lowest;
    for (int row = 1; row < lowest; row++) {
        if ((taken >> row & band) == 0)
            return row;
    }
    return lowest;
}

char *pl_marks_describe(const GArray *marks, PlMarkReason reason)
{
    guint count = 0;

    for (guint i = 0; i < marks->len; i++)
        count += g_array_index(marks, PlMark, i).reason == reason;
    if (count == 0 || reason == PL_MARK_FOLLOWS)
        return NULL;
    /* Translators: %s says why these cells are not as they were painted. */
    return g_strdup_printf(ngettext("%s (%u cell)", "%s (%u cells)", count),
                           _(pl_mark_reason_name(reason)->label), count);
}

const char *pl_marks_advise(PlWorkspace *workspace, const GArray *marks)
{
    const PlGame *game = pl_document_get_game(pl_workspace_get_document(workspace));
    gboolean falls_short = FALSE;

    for (guint i = 0; i < marks->len; i++)
        falls_short |= g_array_index(marks, PlMark, i).reason != PL_MARK_FOLLOWS;
    return falls_short && pl_game_needs_expand_for(game, PL_ABILITY_WIDE_AREAS)
               ? _("After Expand, any cell can have any metatile.")
               : NULL;
}

char *pl_marks_describe_cell(PlWorkspace *workspace, int column, int row)
{
    const GArray *marks = pl_workspace_get_marks(workspace);

    for (guint i = 0; marks != NULL && i < marks->len; i++) {
        const PlMark *mark = &g_array_index(marks, PlMark, i);

        if (mark->column == column && mark->row == row)
            return g_strdup_printf(_("Column %d, row %d is not as painted: %s"), column, row,
                                   _(pl_mark_reason_name(mark->reason)->label));
    }
    return NULL;
}

static char *describe_growth(const PlFit *fit)
{
    guint bytes = ABS(fit->growth);

    if (!fit->has_changed)
        return g_strdup(_("no change"));
    if (fit->growth < 0)
        return g_strdup_printf(ngettext("−%u byte", "−%u bytes", bytes), bytes);
    return g_strdup_printf(ngettext("+%u byte", "+%u bytes", bytes), bytes);
}

static char *name_material(PlDocument *document, const PlStroke *stroke)
{
    if (stroke->material != PL_MATERIAL_METATILE)
        return g_strdup(pl_painting_get_label(document, stroke->material));
    return pl_metatile_describe(pl_game_get_layout(pl_document_get_game(document)),
                                stroke->metatile);
}

char *pl_marks_describe_cost(PlWorkspace *workspace, const PlFeedback *feedback)
{
    if (feedback->fit == NULL)
        return NULL;
    if (pl_workspace_get_painting(workspace) == NULL)
        return describe_growth(feedback->fit);

    g_autofree char *growth = describe_growth(feedback->fit);
    g_autofree char *material =
        name_material(pl_workspace_get_document(workspace), feedback->stroke);
    /* Translators: a material, and what painting with it costs: "Bricks: +4 bytes". */
    return g_strdup_printf(feedback->is_cut ? _("%s, to the edges of the page: %s") : _("%s: %s"),
                           material, growth);
}

/* Takes @sentence. */
static void say(GString *text, char *sentence)
{
    if (sentence != NULL)
        g_string_append_printf(text, g_str_has_suffix(sentence, ".") ? " %s" : " %s.", sentence);
    g_free(sentence);
}

char *pl_marks_describe_all(PlWorkspace *workspace, const PlFeedback *feedback)
{
    const PlPainting *painting = pl_workspace_get_painting(workspace);
    g_autoptr(GArray) marks = pl_marks_list(workspace, feedback);
    GString *text = g_string_new(NULL);
    int column, row;

    if (painting != NULL)
        say(text, g_strdup(_(pl_paint_tool_name(painting->tool)->label)));
    say(text, pl_marks_describe_cost(workspace, feedback));
    if (feedback->placement != NULL)
        say(text, pl_placement_describe(feedback->placement));
    if (pl_workspace_get_cell(workspace, &column, &row))
        say(text, pl_marks_describe_cell(workspace, column, row));
    for (PlMarkReason reason = 0; reason < PL_N_MARK_REASONS; reason++)
        say(text, pl_marks_describe(marks, reason));
    say(text, g_strdup(pl_marks_advise(workspace, marks)));
    return g_string_free(text, FALSE);
}
