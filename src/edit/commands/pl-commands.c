#include "edit/commands/pl-commands.h"

#include <glib/gi18n.h>

#include "edit/commands/pl-route-commands.h"
#include "edit/things/pl-arrange.h"
#include "edit/things/pl-brushes.h"
#include "game/build/pl-misfits.h"
#include "game/model/pl-exchange.h"
#include "level/format/pl-area-file.h"
#include "level/model/pl-language.h"

typedef struct {
    PlArea *area;
    const GArray *ids; /* the selection as the edit began, which lasts until it ends */
} Edit;

/* Returns: an edit without an area if there is nothing to do */
static Edit begin(PlDocument *document, const char *label)
{
    if (!pl_document_can_edit(document) || pl_selection_count(document) == 0)
        return (Edit){ NULL };
    return (Edit){ pl_document_begin_area_edit(document, label),
                   pl_document_get_selection(document) };
}

void pl_command_delete(PlDocument *document)
{
    const PlLoop *check = pl_selection_get_check(document);
    Edit edit = begin(document, _("Delete"));

    if (check != NULL)
        pl_maze_check_remove(document, check->id);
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
    Edit edit = begin(document, _("Nudge"));

    if (edit.area == NULL)
        return;
    if (edit.ids->len == 1) {
        PlThing thing = pl_thing_find_nth(edit.area, edit.ids, 0);
        rows = count_rows_to_next_place(&thing, rows);
    }
    pl_arrange_move_with_links(edit.area, edit.ids, columns, rows);
    pl_document_commit_merging(document);
}

void pl_command_resize(PlDocument *document, int columns, int rows)
{
    Edit edit = begin(document, _("Change Length"));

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
    Edit edit = begin(document, _("Change Kind"));

    if (edit.area == NULL)
        return;
    for (guint i = 0; i < edit.ids->len; i++) {
        PlThing thing = pl_thing_find_nth(edit.area, edit.ids, i);
        if (thing.sort == model->sort)
            pl_arrange_retype(&thing, model);
        pl_thing_store(&thing, edit.area);
    }
    pl_document_commit(document);
}

void pl_command_step_kind(PlDocument *document, int step)
{
    Edit edit = begin(document, _("Step Through Kinds"));

    if (edit.area == NULL)
        return;
    for (guint i = 0; i < edit.ids->len; i++) {
        PlThing thing = pl_thing_find_nth(edit.area, edit.ids, i);
        PlThing next = thing;

        pl_brushes_step(pl_document_get_game(document), &next, step);
        /* The kinds passed on the way must not cost the thing its row or its length. */
        if (!pl_thing_same_kind(&next, &thing)) {
            thing = pl_thing_find(pl_document_get_run_start(document), thing.id);
            pl_arrange_retype(&thing, &next);
            next = thing;
        }
        pl_thing_store(&next, edit.area);
    }
    pl_document_commit_merging(document);
}

void pl_command_duplicate(PlDocument *document)
{
    Edit edit = begin(document, _("Duplicate"));

    if (edit.area == NULL)
        return;
    g_autoptr(GArray) copies = pl_things_copy(edit.area, edit.ids, edit.area);
    pl_arrange_move(edit.area, copies, pl_arrange_get_cells(edit.area, copies).width, 0);
    pl_document_update(document);
    pl_selection_set(document, copies);
    pl_document_commit(document);
}

static PlEnemy *find_true_enemy(const PlArea *area, const GArray *ids, guint index)
{
    PlEnemy *enemy = pl_area_find_enemy(area, g_array_index(ids, PlId, index));

    return enemy != NULL && enemy->kind != PL_ENEMY_LINK ? enemy : NULL;
}

gboolean pl_command_can_toggle_hard_only(PlDocument *document)
{
    const GArray *ids = pl_document_get_selection(document);

    for (guint i = 0; i < ids->len; i++)
        if (find_true_enemy(pl_document_get_area(document), ids, i) != NULL)
            return TRUE;
    return FALSE;
}

void pl_command_toggle_hard_only(PlDocument *document)
{
    Edit edit = begin(document, _("Change Hard Mode"));
    gboolean hard_only = FALSE;
    PlEnemy *enemy;

    if (edit.area == NULL)
        return;
    for (guint i = 0; i < edit.ids->len; i++)
        if ((enemy = find_true_enemy(edit.area, edit.ids, i)) != NULL)
            hard_only |= !enemy->hard_only;
    for (guint i = 0; i < edit.ids->len; i++)
        if ((enemy = find_true_enemy(edit.area, edit.ids, i)) != NULL)
            enemy->hard_only = hard_only;
    pl_document_commit(document);
}

void pl_command_clear_area(PlDocument *document)
{
    if (!pl_document_can_edit(document))
        return;

    pl_game_clear_area(pl_document_begin_edit(document, _("Clear Area")),
                       pl_document_get_place(document)->area);
    pl_document_commit(document);
}

/* The clipboard */

char *pl_command_copy(PlDocument *document)
{
    const PlCatalogue *catalogue = pl_game_get_catalogue(pl_document_get_game(document));
    const PlArea *area = pl_document_get_area(document);
    g_autoptr(PlArea) clip = pl_area_new(area->type);
    g_autoptr(GArray) ids = pl_things_copy(area, pl_document_get_selection(document), clip);

    clip->header = area->header;
    clip->header.setup = (PlSetup){ 0 }; /* or older releases could not paste a plain brick */
    return ids->len > 0 ? pl_area_file_write(clip, catalogue) : NULL;
}

GArray *pl_clip_add(const PlArea *clip, const PlGame *game, PlArea *area)
{
    GArray *ids = g_array_new(FALSE, FALSE, sizeof(PlId));

    for (guint i = 0; i < pl_thing_count(clip); i++) {
        PlThing thing = pl_thing_at(clip, i);
        PlLink *link = &thing.enemy.link;
        if (!pl_thing_is_in(&thing, pl_game_get_catalogue(game)))
            continue;
        if (pl_thing_is_link(&thing))
            pl_game_aim_link(game, link, pl_pointer_in_series(link->pointer, area->series));
        PlId id = pl_thing_add(&thing, area);
        g_array_append_val(ids, id);
    }
    return ids;
}

char *pl_clip_describe(const PlArea *clip, const PlGame *game, const PlArea *before)
{
    g_autoptr(PlArea) things = pl_area_copy(clip);

    things->type = before->type; /* which is no news for a few things */

    g_autofree char *caveats = pl_game_describe_import(game, before->id, things);
    g_autofree char *misfits = pl_game_describe_misfits(game, before->id, before, NULL);
    GString *note = g_string_new(caveats);

    if (misfits != NULL)
        pl_phrase_add_sentence(note, misfits);
    return g_string_free(note, note->len == 0);
}

gboolean pl_command_paste(PlDocument *document, const char *text, int column, char **note,
                          GError **error)
{
    g_return_val_if_fail(pl_document_can_edit(document), FALSE);

    if (text == NULL || strstr(text, PL_AREA_FILE_FORMAT) == NULL) {
        g_set_error_literal(error, PL_AREA_FILE_ERROR, PL_AREA_FILE_ERROR_SYNTAX,
                            _("The clipboard holds no objects or enemies"));
        return FALSE;
    }
    const PlCatalogue *catalogue = pl_game_get_catalogue(pl_document_get_game(document));
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    g_autoptr(PlArea) clip =
        pl_area_file_read(bytes, catalogue, pl_document_get_area(document), error);
    if (clip == NULL)
        return FALSE;

    g_autoptr(PlArea) before = pl_area_ref(pl_document_get_area(document));
    PlArea *area = pl_document_begin_area_edit(document, _("Paste"));
    g_autoptr(GArray) ids = pl_clip_add(clip, pl_document_get_game(document), area);
    pl_arrange_move(area, ids, column - pl_arrange_get_cells(area, ids).column, 0);
    pl_document_update(document);
    pl_selection_set(document, ids);
    pl_document_commit(document);
    *note = pl_clip_describe(clip, pl_document_get_game(document), before);
    return TRUE;
}
