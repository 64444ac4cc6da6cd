#include "edit/document/pl-document.h"

#include "edit/things/pl-change.h"
#include "edit/things/pl-thing.h"
#include "game/io/pl-glitch.h"
#include "game/io/pl-lifting.h"
#include "game/model/pl-routes.h"
#include "game/storage/pl-overlap.h"

/* Empty pages shown after the last thing, to build on. */
#define SPARE_PAGES 2
#define MIN_SHOWN_PAGES 12

#define NEVER_SAVED G_MAXUINT

/** Where the user is, or was. */
typedef struct {
    PlPlace place;
    GArray *selection; /* PlId; never changed, so that it can be shared */
} Viewpoint;

/** A game shares what has not changed, so each step keeps a whole one. */
typedef struct {
    char *label;
    PlGame *game; /* after the step */
    Viewpoint before, after;
} Step;

struct _PlDocument {
    GObject parent_instance;

    PlGame *opened;
    GArray *steps; /* the undo stack; its first Step holds only the game as it was opened */
    guint position, saved_position;
    gboolean may_merge;
    Step edit; /* under way while it has a game */

    Viewpoint viewpoint;
    PlPreview preview;
    const PlRect *change; /* while an undo or redo is announced */

    /* What the scene is made from, as listeners last heard of it. */
    PlRevision rom_revision;
    PlArea *area;
    PlContext context;
    PlScene *scene; /* built when it is first asked for */
};

G_DEFINE_FINAL_TYPE(PlDocument, pl_document, G_TYPE_OBJECT)

typedef enum {
    CHANGED,
    PLACE_CHANGED,
    SCENE_CHANGED,
    SELECTION_CHANGED,
    HISTORY_CHANGED,
    N_SIGNALS,
} Signal;

#define NEWS(signal) (1U << (signal))

static guint signals[N_SIGNALS];

/* The undo stack */

static Step *step_at(const PlDocument *self, guint position)
{
    return &g_array_index(self->steps, Step, position);
}

static void step_clear(Step *step)
{
    g_clear_pointer(&step->label, g_free);
    g_clear_pointer(&step->game, pl_game_free);
    g_clear_pointer(&step->before.selection, g_array_unref);
    g_clear_pointer(&step->after.selection, g_array_unref);
}

static gboolean selections_equal(const GArray *a, const GArray *b)
{
    return a->len == b->len &&
           (a->len == 0 || memcmp(a->data, b->data, a->len * sizeof(PlId)) == 0);
}

/* Returns: whether the edit does the same as the last step, to the same selection */
static gboolean continues_last_step(const PlDocument *self)
{
    const Step *last = step_at(self, self->position);

    return self->may_merge && g_strcmp0(last->label, self->edit.label) == 0 &&
           last->after.place.area == self->edit.before.place.area &&
           selections_equal(last->after.selection, self->edit.before.selection);
}

/* Takes the last step off the stack, and lets the edit start where that one did. */
static void absorb_last_step(PlDocument *self)
{
    Step *last = step_at(self, self->position);
    Viewpoint start = last->before;

    last->before = self->edit.before;
    self->edit.before = start;
    g_array_set_size(self->steps, self->position--);
    self->may_merge = FALSE;
}

static void push_edit(PlDocument *self, gboolean merge)
{
    if (merge && continues_last_step(self))
        absorb_last_step(self);
    if (pl_game_equal(self->edit.game, step_at(self, self->position)->game)) {
        step_clear(&self->edit);
        return;
    }

    if (self->saved_position > self->position)
        self->saved_position = NEVER_SAVED;
    g_array_set_size(self->steps, ++self->position);
    g_array_append_val(self->steps, self->edit);
    self->edit = (Step){ 0 };
    self->may_merge = merge;
}

/* Keeping what is shown in step with the game */

static gboolean places_equal(const PlPlace *a, const PlPlace *b)
{
    return a->area == b->area && a->pointer == b->pointer && a->role == b->role &&
           a->world == b->world && a->level == b->level && a->area_number == b->area_number;
}

/* An edit may have moved the level, given it another area or deleted the area. */
static PlPlace find_nearest_place(const PlGame *game, const PlPlace *old)
{
    g_autoptr(GArray) places = pl_game_list_places(game);
    PlPlace nearest = g_array_index(places, PlPlace, 0);
    int best_score = 0;

    for (guint i = 0; i < places->len; i++) {
        const PlPlace *place = &g_array_index(places, PlPlace, i);
        gboolean same_level = place->world == old->world && place->level == old->level;
        int score = 4 * (place->area == old->area) + 2 * same_level + (place->role == old->role);

        if (score > best_score) {
            nearest = *place;
            best_score = score;
        }
    }
    return nearest;
}

static PlArea *get_place_area(const PlGame *game, const PlPlace *place)
{
    if (place->area == PL_NO_ID)
        return pl_place_get_area(game, place, NULL);

    const PlArea *area = pl_game_get_area(game, place->area);
    return area != NULL ? pl_area_ref(area) : NULL;
}

static guint show_place(PlDocument *self, const PlPlace *place)
{
    if (places_equal(place, &self->viewpoint.place))
        return 0;
    self->viewpoint.place = *place;
    return NEWS(PLACE_CHANGED) | NEWS(SCENE_CHANGED);
}

/* Takes @selection. */
static guint show_selection(PlDocument *self, GArray *selection)
{
    g_autoptr(GArray) old = self->viewpoint.selection;

    self->viewpoint.selection = selection;
    return selections_equal(old, selection) ? 0 : NEWS(SELECTION_CHANGED);
}

/* In a game that was opened anew, the id of a thing may have become that of a maze check. */
static guint select_existing(PlDocument *self, const PlArea *area, const PlId *items, guint n_items)
{
    GArray *selection = g_array_sized_new(FALSE, FALSE, sizeof(PlId), n_items);

    for (guint i = 0; i < n_items; i++) {
        gboolean exists = pl_thing_find(area, items[i]).sort != PL_SORT_NONE ||
                          (n_items == 1 && pl_area_find_loop(area, items[i]) != NULL);

        if (exists && pl_ids_find(selection, items[i]) < 0)
            g_array_append_val(selection, items[i]);
    }
    return show_selection(self, selection);
}

static guint follow_game(PlDocument *self)
{
    const PlGame *game = pl_document_get_game(self);
    PlPlace place = self->viewpoint.place;
    g_autoptr(PlArea) area = get_place_area(game, &place);

    if (area == NULL || place.role != PL_PLACE_GLITCH) {
        place = find_nearest_place(game, &place);
        g_clear_pointer(&area, pl_area_unref);
        area = get_place_area(game, &place);
    }

    const GArray *selection = self->viewpoint.selection;
    guint n_kept = place.area == self->viewpoint.place.area ? selection->len : 0;
    guint news = select_existing(self, area, (const PlId *)(void *)selection->data, n_kept);
    news |= show_place(self, &place);

    if (self->area == NULL || area->revision != self->area->revision ||
        pl_game_get_rom_revision(game) != self->rom_revision) {
        g_clear_pointer(&self->area, pl_area_unref);
        self->area = g_steal_pointer(&area);
        self->rom_revision = pl_game_get_rom_revision(game);
        news |= NEWS(SCENE_CHANGED);
    }
    return news;
}

static guint follow_preview(PlDocument *self)
{
    const PlPreview *preview = &self->preview;
    PlContext old = self->context;

    self->context = pl_area_get_context(self->area, self->viewpoint.place.world);
    if (preview->has_type)
        self->context.type = preview->type;
    if (preview->has_cloud)
        self->context.cloud = preview->cloud;
    if (preview->world_8)
        self->context.world = PL_WORLD_8;
    return pl_context_equal(&old, &self->context) ? 0 : NEWS(SCENE_CHANGED);
}

/* Brings all that is derived up to date, and only then tells the listeners. */
static void announce(PlDocument *self, guint news)
{
    if (news & (NEWS(CHANGED) | NEWS(PLACE_CHANGED)))
        news |= follow_game(self);
    news |= follow_preview(self);
    if (news & NEWS(SCENE_CHANGED))
        g_clear_pointer(&self->scene, pl_scene_unref);

    for (Signal signal = 0; signal < N_SIGNALS; signal++) {
        if (news & NEWS(signal))
            g_signal_emit(self, signals[signal], 0);
    }
}

static Viewpoint share_viewpoint(const Viewpoint *viewpoint)
{
    return (Viewpoint){ viewpoint->place, g_array_ref(viewpoint->selection) };
}

static guint return_to(PlDocument *self, const Viewpoint *viewpoint)
{
    return show_place(self, &viewpoint->place) |
           show_selection(self, g_array_ref(viewpoint->selection));
}

/* The object */

static void pl_document_finalize(GObject *object)
{
    PlDocument *self = PL_DOCUMENT(object);

    step_clear(&self->edit);
    g_clear_pointer(&self->opened, pl_game_free);
    g_clear_pointer(&self->steps, g_array_unref);
    g_clear_pointer(&self->viewpoint.selection, g_array_unref);
    g_clear_pointer(&self->scene, pl_scene_unref);
    g_clear_pointer(&self->area, pl_area_unref);
    G_OBJECT_CLASS(pl_document_parent_class)->finalize(object);
}

static void pl_document_class_init(PlDocumentClass *klass)
{
    static const char *const names[N_SIGNALS] = {
        [CHANGED] = "changed",
        [PLACE_CHANGED] = "place-changed",
        [SCENE_CHANGED] = "scene-changed",
        [SELECTION_CHANGED] = "selection-changed",
        [HISTORY_CHANGED] = "history-changed",
    };

    G_OBJECT_CLASS(klass)->finalize = pl_document_finalize;
    for (Signal signal = 0; signal < N_SIGNALS; signal++)
        signals[signal] = g_signal_new(names[signal], PL_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL,
                                       NULL, NULL, G_TYPE_NONE, 0);
}

static void pl_document_init(PlDocument *self)
{
    self->steps = g_array_new(FALSE, FALSE, sizeof(Step));
    g_array_set_clear_func(self->steps, (GDestroyNotify)step_clear);
    self->viewpoint.selection = g_array_new(FALSE, FALSE, sizeof(PlId));
}

PlDocument *pl_document_new(PlGame *game)
{
    g_return_val_if_fail(game != NULL, NULL);

    return pl_document_new_resumed(game, pl_game_copy(pl_game_get_original(game)));
}

PlDocument *pl_document_new_resumed(PlGame *game, PlGame *opened)
{
    g_return_val_if_fail(game != NULL && opened != NULL && pl_game_get_n_areas(game) > 0, NULL);

    PlDocument *self = g_object_new(PL_TYPE_DOCUMENT, NULL);
    g_autoptr(GArray) places = pl_game_list_places(game);

    self->opened = opened;
    g_array_append_vals(self->steps, &(Step){ .game = game }, 1);
    self->viewpoint.place = g_array_index(places, PlPlace, 0);
    announce(self, NEWS(CHANGED));
    return self;
}

const PlGame *pl_document_get_game(PlDocument *self)
{
    g_return_val_if_fail(PL_IS_DOCUMENT(self), NULL);

    return self->edit.game != NULL ? self->edit.game : step_at(self, self->position)->game;
}

const PlGame *pl_document_get_opened_game(PlDocument *self)
{
    g_return_val_if_fail(PL_IS_DOCUMENT(self), NULL);

    return self->opened;
}

/* Editing */

gboolean pl_document_is_editing(PlDocument *self)
{
    g_return_val_if_fail(PL_IS_DOCUMENT(self), FALSE);

    return self->edit.game != NULL;
}

PlGame *pl_document_begin_edit(PlDocument *self, const char *label)
{
    g_return_val_if_fail(PL_IS_DOCUMENT(self) && !pl_document_is_editing(self), NULL);

    self->edit = (Step){
        .label = g_strdup(label),
        .game = pl_game_copy(step_at(self, self->position)->game),
        .before = share_viewpoint(&self->viewpoint),
    };
    return self->edit.game;
}

PlArea *pl_document_begin_area_edit(PlDocument *self, const char *label)
{
    g_return_val_if_fail(pl_document_can_edit(self), NULL);

    return pl_game_edit_area(pl_document_begin_edit(self, label), self->viewpoint.place.area);
}

PlGame *pl_document_restart_edit(PlDocument *self)
{
    g_return_val_if_fail(pl_document_is_editing(self), NULL);

    pl_game_free(self->edit.game);
    self->edit.game = pl_game_copy(step_at(self, self->position)->game);
    return self->edit.game;
}

/* An exit takes its own link along, whichever tool or command has moved or deleted it. */
static void follow_exits(PlDocument *self)
{
    pl_game_follow_exits(self->edit.game, step_at(self, self->position)->game,
                         self->edit.before.place.area);
}

void pl_document_update(PlDocument *self)
{
    g_return_if_fail(pl_document_is_editing(self));

    follow_exits(self);
    announce(self, NEWS(CHANGED));
}

/* Saving and playing would do it too, but each time anew. */
static void lift_if_needed(PlGame *game)
{
    g_autoptr(PlGame) lifted = pl_game_needs_lifting(game) ? pl_game_lift(game) : NULL;

    if (lifted != NULL)
        pl_game_swap(game, lifted);
}

static void commit(PlDocument *self, gboolean merge, guint news)
{
    lift_if_needed(self->edit.game);
    pl_game_drop_spill(self->edit.game);
    news |= follow_game(self);
    self->edit.after = share_viewpoint(&self->viewpoint);
    push_edit(self, merge);
    announce(self, news | NEWS(CHANGED) | NEWS(HISTORY_CHANGED));
}

void pl_document_commit(PlDocument *self)
{
    g_return_if_fail(pl_document_is_editing(self));

    follow_exits(self);
    commit(self, FALSE, 0);
}

void pl_document_commit_merging(PlDocument *self)
{
    g_return_if_fail(pl_document_is_editing(self));

    follow_exits(self);
    commit(self, TRUE, 0);
}

const PlGame *pl_document_get_merged_start(PlDocument *self)
{
    g_return_val_if_fail(pl_document_is_editing(self), NULL);

    return step_at(self, self->position - continues_last_step(self))->game;
}

const PlArea *pl_document_get_run_start(PlDocument *self)
{
    g_return_val_if_fail(pl_document_is_editing(self), NULL);

    const Step *start = step_at(self, self->position - continues_last_step(self));
    return pl_game_get_area(start->game, self->viewpoint.place.area);
}

void pl_document_cancel(PlDocument *self)
{
    g_return_if_fail(pl_document_is_editing(self));

    guint news = return_to(self, &self->edit.before);
    step_clear(&self->edit);
    announce(self, news | NEWS(CHANGED));
}

/* A game that was opened anew has given out its ids anew, so one may now be another thing's. */
static guint keep_same_selected(PlDocument *self, const PlArea *area)
{
    g_autoptr(GArray) kept = g_array_new(FALSE, FALSE, sizeof(PlId));
    const GArray *ids = pl_document_get_selection(self);

    for (guint i = 0; area != NULL && i < ids->len; i++) {
        PlThing before = pl_thing_find_nth(self->area, ids, i);
        PlThing after = pl_thing_find_nth(area, ids, i);

        if (before.sort != PL_SORT_NONE && pl_thing_equal(&before, &after))
            g_array_append_val(kept, g_array_index(ids, PlId, i));
    }
    return show_selection(self, g_steal_pointer(&kept));
}

void pl_document_replace_game(PlDocument *self, PlGame *game, const char *label)
{
    g_return_if_fail(game != NULL && !pl_document_is_editing(self));

    pl_game_free(pl_document_begin_edit(self, label));
    self->edit.game = game;
    commit(self, FALSE,
           keep_same_selected(self, pl_game_get_area(game, self->viewpoint.place.area)));
}

/* History */

const char *pl_document_get_undo_label(PlDocument *self)
{
    g_return_val_if_fail(PL_IS_DOCUMENT(self), NULL);

    return step_at(self, self->position)->label;
}

const char *pl_document_get_redo_label(PlDocument *self)
{
    g_return_val_if_fail(PL_IS_DOCUMENT(self), NULL);

    return self->position + 1 < self->steps->len ? step_at(self, self->position + 1)->label : NULL;
}

/* A fix or a change from outside may have been made to another area than the one shown then. */
static guint show_changed_area(PlDocument *self, const PlGame *before)
{
    const PlGame *game = pl_document_get_game(self);
    PlId area = pl_change_find_area(before, game, self->viewpoint.place.area);

    if (area == self->viewpoint.place.area)
        return 0;

    PlPlace place = pl_game_get_first_place(game, area);
    return show_place(self, &place) | show_selection(self, g_array_new(FALSE, FALSE, sizeof(PlId)));
}

/* The keys work in the middle of a drag too, where there is no step to take yet. */
static void travel(PlDocument *self, int direction)
{
    const PlGame *before = pl_document_get_game(self);
    guint position = self->position + direction;

    if (pl_document_is_editing(self) || position >= self->steps->len)
        return;

    const Step *step = step_at(self, MAX(position, self->position));
    self->position = position;
    self->may_merge = FALSE;

    guint news = return_to(self, direction < 0 ? &step->before : &step->after);
    news |= show_changed_area(self, before);

    PlRect change =
        pl_change_find_cells(before, pl_document_get_game(self), &self->viewpoint.place);
    self->change = &change;
    announce(self, news | NEWS(CHANGED) | NEWS(HISTORY_CHANGED));
    self->change = NULL;
}

void pl_document_undo(PlDocument *self)
{
    g_return_if_fail(PL_IS_DOCUMENT(self));

    travel(self, -1);
}

void pl_document_redo(PlDocument *self)
{
    g_return_if_fail(PL_IS_DOCUMENT(self));

    travel(self, 1);
}

const PlRect *pl_document_get_change(PlDocument *self)
{
    g_return_val_if_fail(PL_IS_DOCUMENT(self), NULL);

    return self->change;
}

gboolean pl_document_is_modified(PlDocument *self)
{
    g_return_val_if_fail(PL_IS_DOCUMENT(self), FALSE);

    return self->position != self->saved_position;
}

void pl_document_mark_saved(PlDocument *self)
{
    g_return_if_fail(PL_IS_DOCUMENT(self));

    /* What was saved in the middle of a drag is no step that undo could come back to. */
    self->saved_position = pl_document_is_editing(self) ? NEVER_SAVED : self->position;
    self->may_merge = FALSE; /* or the saved step would change */
    announce(self, NEWS(HISTORY_CHANGED));
}

void pl_document_mark_unsaved(PlDocument *self)
{
    g_return_if_fail(PL_IS_DOCUMENT(self));

    self->saved_position = NEVER_SAVED;
    self->may_merge = FALSE;
    announce(self, NEWS(HISTORY_CHANGED));
}

/* What is shown */

const PlPlace *pl_document_get_place(PlDocument *self)
{
    g_return_val_if_fail(PL_IS_DOCUMENT(self), NULL);

    return &self->viewpoint.place;
}

gboolean pl_document_set_place(PlDocument *self, const PlPlace *place, GError **error)
{
    g_return_val_if_fail(PL_IS_DOCUMENT(self) && place != NULL, FALSE);

    g_autoptr(PlArea) area = pl_place_get_area(pl_document_get_game(self), place, error);
    if (area == NULL)
        return FALSE;

    guint news = show_place(self, place);
    if (news != 0)
        announce(self, news | select_existing(self, area, NULL, 0));
    return TRUE;
}

const PlArea *pl_document_get_area(PlDocument *self)
{
    g_return_val_if_fail(PL_IS_DOCUMENT(self), NULL);

    const PlArea *real = pl_game_get_area(pl_document_get_game(self), self->viewpoint.place.area);
    return real != NULL ? real : self->area;
}

gboolean pl_document_is_editable(PlDocument *self)
{
    g_return_val_if_fail(PL_IS_DOCUMENT(self), FALSE);

    return self->viewpoint.place.area != PL_NO_ID;
}

gboolean pl_document_can_edit(PlDocument *self)
{
    return pl_document_is_editable(self) && !pl_document_is_editing(self);
}

const PlPreview *pl_document_get_preview(PlDocument *self)
{
    g_return_val_if_fail(PL_IS_DOCUMENT(self), NULL);

    return &self->preview;
}

void pl_document_set_preview(PlDocument *self, const PlPreview *preview)
{
    g_return_if_fail(PL_IS_DOCUMENT(self) && preview != NULL);

    if (memcmp(&self->preview, preview, sizeof *preview) == 0)
        return;
    self->preview = *preview;
    announce(self, NEWS(SCENE_CHANGED));
}

PlContext pl_document_get_context(PlDocument *self)
{
    g_return_val_if_fail(PL_IS_DOCUMENT(self), (PlContext){ 0 });

    return self->context;
}

static guint count_shown_columns(const PlArea *area)
{
    int last_column = 0;

    for (guint i = 0; i < area->objects->len; i++)
        last_column = MAX(last_column, pl_area_object(area, i)->column);
    for (guint i = 0; i < area->enemies->len; i++)
        last_column = MAX(last_column, pl_area_enemy(area, i)->column);
    return MAX(last_column / PL_PAGE_COLUMNS + 1 + SPARE_PAGES, MIN_SHOWN_PAGES) * PL_PAGE_COLUMNS;
}

const PlScene *pl_document_get_scene(PlDocument *self)
{
    g_return_val_if_fail(PL_IS_DOCUMENT(self), NULL);

    if (self->scene == NULL)
        self->scene = pl_scene_new(pl_document_get_game(self), self->area, &self->context,
                                   PL_BUILDER_AUTOMATIC, count_shown_columns(self->area));
    return self->scene;
}

/* The selection */

GArray *pl_document_get_selection(PlDocument *self)
{
    g_return_val_if_fail(PL_IS_DOCUMENT(self), NULL);

    return self->viewpoint.selection;
}

void pl_document_set_selection(PlDocument *self, const PlId *items, guint n_items)
{
    g_return_if_fail(PL_IS_DOCUMENT(self));

    announce(self, select_existing(self, pl_document_get_area(self), items, n_items));
}

gboolean pl_document_is_selected(PlDocument *self, PlId item)
{
    g_return_val_if_fail(PL_IS_DOCUMENT(self), FALSE);

    return pl_ids_find(self->viewpoint.selection, item) >= 0;
}
