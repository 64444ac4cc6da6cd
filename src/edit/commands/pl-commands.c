#include "edit/commands/pl-commands.h"

#include <glib/gi18n.h>

#include "edit/things/pl-arrange.h"
#include "game/model/pl-areas.h"

gboolean pl_command_can_edit(PlDocument *document)
{
    return pl_document_is_editable(document) && !pl_document_is_editing(document);
}

typedef struct {
    PlArea *area;
    GArray *ids; /* of the selection */
} Edit;

static void edit_clear(Edit *edit)
{
    g_clear_pointer(&edit->ids, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Edit, edit_clear)

/* Returns: an edit without an area if there is nothing to do */
static Edit begin(PlDocument *document, const char *label)
{
    if (!pl_command_can_edit(document) || pl_selection_count(document) == 0)
        return (Edit){ NULL };
    return (Edit){ pl_document_begin_area_edit(document, label), pl_selection_dup(document) };
}

static PlThing get_thing(const Edit *edit, guint index)
{
    return pl_thing_find(edit->area, g_array_index(edit->ids, PlId, index));
}

void pl_command_delete(PlDocument *document)
{
    g_auto(Edit) edit = begin(document, _("Delete"));

    if (edit.area == NULL)
        return;
    for (guint i = 0; i < edit.ids->len; i++)
        pl_area_remove(edit.area, g_array_index(edit.ids, PlId, i));
    pl_document_commit(document);
}

/* The variants of a bridge or a row of ? blocks can be several rows apart. */
static int count_rows_to_next_place(const PlThing *thing, int step)
{
    for (int rows = step; step != 0 && ABS(rows) < PL_ROWS; rows += step) {
        PlThing moved = *thing;
        pl_thing_move_to(&moved, pl_thing_get_column(thing), pl_thing_get_row(thing) + rows);
        if (!pl_thing_equal(&moved, thing))
            return rows;
    }
    return 0;
}

void pl_command_nudge(PlDocument *document, int columns, int rows)
{
    g_auto(Edit) edit = begin(document, _("Nudge"));

    if (edit.area == NULL)
        return;
    if (edit.ids->len == 1) {
        PlThing thing = get_thing(&edit, 0);
        rows = count_rows_to_next_place(&thing, rows);
    }
    pl_arrange_move_with_links(edit.area, edit.ids, columns, rows);
    pl_document_commit_merging(document);
}

void pl_command_resize(PlDocument *document, int columns, int rows)
{
    g_auto(Edit) edit = begin(document, _("Change Length"));

    if (edit.area == NULL)
        return;
    PlStyle style = edit.area->header.style;
    for (guint i = 0; i < edit.ids->len; i++) {
        PlObject *object = pl_area_find_object(edit.area, g_array_index(edit.ids, PlId, i));
        if (object != NULL)
            pl_arrange_resize(object, style, PL_HANDLE_END,
                              pl_object_get_axis(object, style) == PL_AXIS_X ? columns : rows);
    }
    pl_document_commit_merging(document);
}

void pl_command_retype(PlDocument *document, const PlThing *model)
{
    g_auto(Edit) edit = begin(document, _("Change Kind"));

    if (edit.area == NULL)
        return;
    for (guint i = 0; i < edit.ids->len; i++) {
        PlThing thing = get_thing(&edit, i);
        if (thing.sort == model->sort)
            pl_arrange_retype(&thing, model);
        pl_thing_store(&thing, edit.area);
    }
    pl_document_commit(document);
}

void pl_command_step_kind(PlDocument *document, int step)
{
    const PlCatalogue *catalogue = pl_game_get_catalogue(pl_document_get_game(document));
    g_auto(Edit) edit = begin(document, _("Step Through Kinds"));

    if (edit.area == NULL)
        return;
    for (guint i = 0; i < edit.ids->len; i++) {
        PlThing thing = get_thing(&edit, i);
        PlThing next = thing;

        pl_arrange_step_kind(&next, catalogue, step);
        /* The kinds passed on the way must not cost the thing its row or its length. */
        if (!pl_thing_same_kind(&next, &thing)) {
            thing = pl_thing_find(pl_document_get_run_start(document), pl_thing_get_id(&thing));
            pl_arrange_retype(&thing, &next);
            next = thing;
        }
        pl_thing_store(&next, edit.area);
    }
    pl_document_commit_merging(document);
}

void pl_command_duplicate(PlDocument *document)
{
    g_auto(Edit) edit = begin(document, _("Duplicate"));

    if (edit.area == NULL)
        return;
    g_autoptr(GArray) copies = pl_arrange_duplicate(edit.area, edit.ids);
    pl_arrange_move(edit.area, copies, pl_arrange_get_cells(edit.area, copies).width, 0);
    pl_document_update(document);
    pl_selection_set(document, copies);
    pl_document_commit(document);
}

static PlEnemy *get_true_enemy(const Edit *edit, guint index)
{
    PlEnemy *enemy = pl_area_find_enemy(edit->area, g_array_index(edit->ids, PlId, index));

    return enemy != NULL && enemy->kind != PL_ENEMY_LINK ? enemy : NULL;
}

void pl_command_toggle_hard_only(PlDocument *document)
{
    g_auto(Edit) edit = begin(document, _("Change Hard Mode"));
    gboolean hard_only = FALSE;

    if (edit.area == NULL)
        return;
    for (guint i = 0; i < edit.ids->len; i++)
        hard_only |= get_true_enemy(&edit, i) != NULL && !get_true_enemy(&edit, i)->hard_only;
    for (guint i = 0; i < edit.ids->len; i++)
        if (get_true_enemy(&edit, i) != NULL)
            get_true_enemy(&edit, i)->hard_only = hard_only;
    pl_document_commit(document);
}

void pl_command_clear_area(PlDocument *document)
{
    if (!pl_command_can_edit(document))
        return;

    pl_game_clear_area(pl_document_begin_edit(document, _("Clear Area")),
                       pl_document_get_place(document)->area);
    pl_document_commit(document);
}
