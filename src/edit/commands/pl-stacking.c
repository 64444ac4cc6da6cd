#include "edit/commands/pl-stacking.h"

#include <glib/gi18n.h>

#include "edit/commands/pl-selection.h"
#include "game/build/pl-likeness.h"
#include "level/build/pl-builder.h"

/* Two empty records and a change of order reach every arrangement of three slots. */
#define MAX_STEPS 3
#define MAX_TRIALS 2000

/** An attempt to have one object drawn over another. */
typedef struct {
    const PlGame *game;
    const PlScene *before;
    PlObject upper, lower;
    PlStackWay way;  /* of the one that is selected, which may pass others on its way */
    GArray *entries; /* PlEntry */
} Swap;

static PlScene *build(const PlGame *game, const PlScene *model, const PlArea *area,
                      PlBuilder builder)
{
    return pl_scene_new(game, area, &model->context, builder, model->grid->n_columns);
}

static PlId get_writer(const PlScene *scene, const PlGrid *grid, int column, int row)
{
    const PlObject *object =
        pl_scene_get_writer_object(scene, grid->columns[column].cells[row].writer);

    return object != NULL ? object->id : PL_NO_ID;
}

/* Judging a change */

/* Returns: how many cells have gone from the lower object to the upper; -1 if one has changed for
 * any reason but that the selected object has moved */
static int count_won(const Swap *swap, const PlGrid *old, const PlScene *after, const PlGrid *new)
{
    int count = 0;

    for (int column = 0; column < (int)old->n_columns; column++) {
        const PlColumn *was = &old->columns[column], *is = &new->columns[column];

        if (memcmp(&was->scenery, &is->scenery, sizeof is->scenery) != 0)
            return -1;
        for (int row = 0; row < PL_ROWS; row++) {
            if (was->cells[row].metatile == is->cells[row].metatile)
                continue;

            PlId loser = get_writer(swap->before, old, column, row);
            PlId winner = get_writer(after, new, column, row);
            if (loser == winner || loser == PL_NO_ID || winner == PL_NO_ID ||
                (swap->way == PL_STACK_FORWARD ? winner != swap->upper.id
                                               : loser != swap->lower.id))
                return -1;
            count += loser == swap->lower.id && winner == swap->upper.id;
        }
    }
    return count;
}

static gboolean loses_the_same(const PlScene *before, const PlScene *after)
{
    for (guint i = 0; i < after->area->objects->len; i++) {
        PlId id = pl_area_object(after->area, i)->id;
        gboolean is_old = pl_area_find_object(before->area, id) != NULL;

        if (pl_scene_is_missing(after, id) != (is_old && pl_scene_is_missing(before, id)))
            return FALSE;
    }
    return TRUE;
}

/* Players who enter late find other slots free. */
static gboolean suits_entry(const Swap *swap, const PlScene *after, const PlEntry *entry)
{
    g_autoptr(PlGrid) was = pl_entry_build(swap->game, swap->before, entry);
    g_autoptr(PlGrid) is = pl_entry_build(swap->game, after, entry);

    return was->hangs_on_entry == is->hangs_on_entry && count_won(swap, was, after, is) >= 0 &&
           pl_entry_meets_same_checks(swap->game, swap->before->area, after->area, entry);
}

static gboolean is_swapped(const Swap *swap, const PlArea *area, PlBuilder builder)
{
    g_autoptr(PlScene) after = build(swap->game, swap->before, area, builder);

    if (count_won(swap, swap->before->grid, after, after->grid) <= 0 ||
        after->objects->excess > swap->before->objects->excess ||
        !loses_the_same(swap->before, after))
        return FALSE;
    for (guint i = 0; swap->entries != NULL && i < swap->entries->len; i++) {
        if (!suits_entry(swap, after, &g_array_index(swap->entries, PlEntry, i)))
            return FALSE;
    }
    return TRUE;
}

/* Looking for one */

typedef enum {
    STEP_REMOVE_FILLER, /* in order of cost */
    STEP_PUT_LAST,
    STEP_ADD_FILLER,
    N_STEPS,
} Step;

static gboolean holds_slot_at(const PlObject *object, PlStyle style, int column)
{
    PlRect bounds = pl_object_get_bounds(object, style);

    return column >= bounds.column && column < bounds.column + bounds.width;
}

static gboolean is_last_of_column(const PlArea *area, guint index)
{
    for (guint i = index + 1; i < area->objects->len; i++) {
        if (pl_area_object(area, i)->column == pl_area_object(area, index)->column)
            return FALSE;
    }
    return TRUE;
}

/* Returns: (transfer full) (nullable): @area after @step, if that can be done to this object */
static PlArea *take_step(const Swap *swap, const PlArea *area, guint index, Step step)
{
    PlObject object = *pl_area_object(area, index);

    if (object.kind == PL_OBJECT_TILE ||
        (!holds_slot_at(&object, area->header.style, swap->upper.column) &&
         !holds_slot_at(&object, area->header.style, swap->lower.column)))
        return NULL;

    PlObject filler =
        pl_object_stream_make_filler(area, pl_game_get_catalogue(swap->game), object.column);
    if ((step == STEP_REMOVE_FILLER) != pl_object_equal(&object, &filler) ||
        (step == STEP_PUT_LAST && is_last_of_column(area, index)))
        return NULL;

    PlArea *changed = pl_area_copy(area);
    if (step == STEP_ADD_FILLER) {
        filler.id = ++changed->last_item_id;
        g_array_insert_val(changed->objects, index, filler);
    } else {
        g_array_remove_index(changed->objects, index);
    }
    if (step == STEP_PUT_LAST)
        g_array_append_val(changed->objects, object);
    return changed;
}

static void add_trials(const Swap *swap, const PlArea *area, GPtrArray *trials)
{
    for (Step step = 0; step < N_STEPS; step++) {
        for (guint i = 0; i < area->objects->len && trials->len < MAX_TRIALS; i++) {
            PlArea *changed = take_step(swap, area, i, step);

            if (changed != NULL)
                g_ptr_array_add(trials, changed);
        }
    }
}

/* Returns: (transfer full): the area with the upper object last, after @n_fillers */
static PlArea *put_last(const Swap *swap, guint n_fillers)
{
    PlArea *area = pl_area_copy(swap->before->area);
    PlObject filler =
        pl_object_stream_make_filler(area, pl_game_get_catalogue(swap->game), swap->upper.column);

    pl_area_remove(area, swap->upper.id);
    for (guint i = 0; i < n_fillers; i++)
        pl_area_add_object(area, &filler);
    g_array_append_val(area->objects, swap->upper);
    return area;
}

/* Tiles are drawn after all objects, in their order. A wide area may have many slots to pass. */
static void list_trials(const Swap *swap, GPtrArray *trials)
{
    guint next = 0;

    if (swap->lower.kind == PL_OBJECT_TILE) {
        if (swap->upper.kind == PL_OBJECT_TILE)
            g_ptr_array_add(trials, put_last(swap, 0));
        return;
    }
    g_ptr_array_add(trials, pl_area_ref(swap->before->area));
    for (int depth = 0; depth < MAX_STEPS; depth++) {
        for (guint end = trials->len; next < end; next++)
            add_trials(swap, trials->pdata[next], trials);
    }
    for (guint count = MAX_STEPS; swap->before->objects->is_wide && count < PL_WIDE_SLOTS; count++)
        g_ptr_array_add(trials, put_last(swap, count));
}

static int compare_sizes(gconstpointer a, gconstpointer b)
{
    return (int)(*(PlArea *const *)a)->objects->len - (int)(*(PlArea *const *)b)->objects->len;
}

/* The ROM's own code is slow, so it judges only what the native builder lets pass.
 * Returns: (transfer full) (nullable): the area with the fewest records in which the swap holds */
static PlArea *search(const Swap *swap)
{
    g_autoptr(GPtrArray) trials = g_ptr_array_new_with_free_func((GDestroyNotify)pl_area_unref);
    g_autoptr(PlScene) native =
        build(swap->game, swap->before, swap->before->area, PL_BUILDER_NATIVE);
    Swap sketch = *swap;

    sketch.before = native;
    list_trials(swap, trials);
    g_ptr_array_sort(trials, compare_sizes);
    for (guint i = 0; i < trials->len; i++) {
        if (is_swapped(&sketch, trials->pdata[i], PL_BUILDER_NATIVE) &&
            is_swapped(&(Swap){ swap->game, swap->before, swap->upper, swap->lower, swap->way },
                       trials->pdata[i], PL_BUILDER_AUTOMATIC))
            return pl_area_ref(trials->pdata[i]);
    }
    return NULL;
}

/* Which objects are in each other's way */

/* Returns: (transfer full): @scene with no objects but @first and @second, which may be the same */
static PlScene *isolate(const PlGame *game, const PlScene *scene, PlId first, PlId second)
{
    g_autoptr(PlArea) area = pl_area_copy(scene->area);

    for (guint i = area->objects->len; i-- > 0;) {
        if (pl_area_object(area, i)->id != first && pl_area_object(area, i)->id != second)
            g_array_remove_index(area->objects, i);
    }
    return build(game, scene, area, PL_BUILDER_NATIVE);
}

/* Returns: whether the lower object is seen somewhere in the place of the upper */
static gboolean is_due(const Swap *swap)
{
    const PlScene *scene = swap->before;
    PlRect cells = pl_object_get_bounds(&swap->upper, scene->header.style);
    int end = MIN(cells.column + cells.width, (int)scene->grid->n_columns);

    if (!holds_slot_at(&swap->upper, scene->header.style, swap->lower.column) &&
        !holds_slot_at(&swap->lower, scene->header.style, swap->upper.column))
        return FALSE;

    g_autoptr(PlScene) alone = isolate(swap->game, scene, swap->upper.id, swap->upper.id);
    for (int column = cells.column; column < end; column++) {
        for (int row = 0; row < PL_ROWS; row++) {
            if (get_writer(alone, alone->grid, column, row) == swap->upper.id &&
                get_writer(scene, scene->grid, column, row) == swap->lower.id &&
                alone->grid->columns[column].cells[row].metatile !=
                    scene->grid->columns[column].cells[row].metatile)
                return TRUE;
        }
    }
    return FALSE;
}

static gboolean is_full(const Swap *swap)
{
    const PlStream *stream = swap->before->objects;
    guint cost = pl_game_is_able(swap->game, PL_ABILITY_WIDE_AREAS) ? PL_RECORD_SIZE : 1;

    return stream->used + cost > stream->budget;
}

static char *explain_failure(const Swap *swap)
{
    PlStyle style = swap->before->header.style;
    const char *upper = pl_object_kind_label(swap->upper.kind, style);
    const char *lower = pl_object_kind_label(swap->lower.kind, style);
    g_autoptr(PlScene) pair = isolate(swap->game, swap->before, swap->upper.id, swap->lower.id);
    Swap alone = { swap->game, pair, swap->upper, swap->lower, swap->way };
    g_autoptr(PlArea) found = search(&alone);

    if (pl_scene_is_missing(swap->before, swap->upper.id))
        return g_strdup_printf(_("The game loses %s, so it is not drawn at all"), upper);
    if (swap->lower.kind == PL_OBJECT_TILE)
        return g_strdup(_("A single metatile is always drawn over objects"));
    if (found == NULL && is_due(&alone))
        return g_strdup_printf(_("The game never draws %s over %s here, in either order"), upper,
                               lower);
    if (is_full(swap))
        return g_strdup_printf(_("Drawing %s over %s takes one more record, and the area is full"),
                               upper, lower);
    return g_strdup_printf(_("No slot is free to draw %s over %s without changing something else"),
                           upper, lower);
}

/* The command */

typedef struct {
    PlDocument *document;
    PlStackWay way;
    PlScene *scene; /* so far */
    GArray *entries;
    gboolean has_overlap;
    char *failure; /* the first */
} Restack;

static void pass(Restack *self, const PlObject *selected, const PlObject *other)
{
    const PlGame *game = pl_document_get_game(self->document);
    gboolean rises = self->way == PL_STACK_FORWARD;
    Swap swap = { game,      self->scene,  rises ? *selected : *other, rises ? *other : *selected,
                  self->way, self->entries };

    if (!is_due(&swap))
        return;
    self->has_overlap = TRUE;

    g_autoptr(PlArea) area = search(&swap);
    if (area != NULL) {
        g_autoptr(PlScene) old = self->scene;
        self->scene = build(game, old, area, PL_BUILDER_AUTOMATIC);
    } else if (self->failure == NULL) {
        self->failure = explain_failure(&swap);
    }
}

static void pass_all(Restack *self, const PlArea *area, const PlObject *selected)
{
    for (guint i = 0; i < area->objects->len; i++) {
        if (!pl_document_is_selected(self->document, pl_area_object(area, i)->id))
            pass(self, selected, pl_area_object(area, i));
    }
}

static char *describe_cost(const PlScene *before, const PlScene *after)
{
    int growth = (int)g_bytes_get_size(after->objects->bytes) -
                 (int)g_bytes_get_size(before->objects->bytes);

    return growth <= 0
               ? NULL
               : g_strdup_printf(ngettext("Drawing in this order takes %d byte more",
                                          "Drawing in this order takes %d bytes more", growth),
                                 growth);
}

char *pl_command_restack(PlDocument *document, PlStackWay way)
{
    if (!pl_document_can_edit(document) || pl_selection_count(document) == 0)
        return NULL;

    g_autoptr(PlScene) before = pl_scene_ref(pl_document_get_scene(document));
    g_autoptr(GArray) entries =
        pl_game_list_entries(pl_document_get_game(document), before->area->id, NULL);
    Restack self = { document, way, pl_scene_ref(before), entries };
    gboolean has_object = FALSE;

    for (guint i = 0; i < before->area->objects->len; i++) {
        if (pl_document_is_selected(document, pl_area_object(before->area, i)->id)) {
            has_object = TRUE;
            pass_all(&self, before->area, pl_area_object(before->area, i));
        }
    }

    g_autoptr(PlScene) after = self.scene;
    if (!has_object)
        return g_strdup(_("Enemies have no order: the game draws them apart from the objects"));
    if (!self.has_overlap)
        return g_strdup(way == PL_STACK_FORWARD ? _("No other object covers the selection")
                                                : _("The selection covers no other object"));
    if (after != before) {
        const char *label = way == PL_STACK_FORWARD ? _("Bring Forward") : _("Send Back");

        pl_game_replace_area(pl_document_begin_edit(document, label), before->area->id,
                             after->area);
        pl_document_commit(document);
    }
    return self.failure != NULL ? self.failure : describe_cost(before, after);
}
