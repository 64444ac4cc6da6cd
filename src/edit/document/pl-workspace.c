#include "edit/document/pl-workspace.h"

#include "edit/check/pl-baseline.h"

#define FIRST_METATILE 0x89 /* to paint with: one that every game has, and no material */
#define NOWHERE (-1)

struct _PlWorkspace {
    GObject parent_instance;
    PlDocument *document; /* owned */
    PlPiece *piece;       /* owned; may be NULL */
    PlThing brush, browsed;
    PlSubject subject;
    int column, row; /* or NOWHERE */

    PlPainting painting;
    gboolean paints;
    GArray *marks;     /* owned; may be NULL */
    PlRevision marked; /* the area that they are for */

    PlChecker *checker;
    PlDemoJudge *judge;           /* owned; made when it is first asked for */
    PlDemoVerdict *demo;          /* owned; nullable: the one whose problem is listed */
    PlBaseline *baseline;         /* made when problems are first asked for */
    GArray *problems, *own, *old; /* as they were last asked for */
    PlRevision checked, checked_rom;
    gboolean shows_old;
    guint announcement;
};

G_DEFINE_FINAL_TYPE(PlWorkspace, pl_workspace, G_TYPE_OBJECT)

enum {
    BRUSH_CHANGED,
    BROWSED_CHANGED,
    CELL_CHANGED,
    SUBJECT_CHANGED,
    MARKS_CHANGED,
    PROBLEMS_CHANGED,
    REVEAL,
    NOTICE,
    REFUSED,
    N_SIGNALS,
};
static guint signals[N_SIGNALS];

static void forget_problems(PlWorkspace *self)
{
    g_clear_pointer(&self->problems, g_array_unref);
    g_clear_pointer(&self->own, g_array_unref);
    g_clear_pointer(&self->old, g_array_unref);
}

static void pl_workspace_finalize(GObject *object)
{
    PlWorkspace *self = PL_WORKSPACE(object);

    g_clear_handle_id(&self->announcement, g_source_remove);
    forget_problems(self);
    g_clear_pointer(&self->baseline, pl_baseline_free);
    g_clear_pointer(&self->marks, g_array_unref);
    pl_checker_free(self->checker);
    g_clear_object(&self->judge);
    g_clear_pointer(&self->demo, pl_demo_verdict_unref);
    g_clear_pointer(&self->piece, pl_piece_unref);
    g_object_unref(self->document);
    G_OBJECT_CLASS(pl_workspace_parent_class)->finalize(object);
}

static guint new_signal(const char *name, GType argument)
{
    return g_signal_newv(name, PL_TYPE_WORKSPACE, G_SIGNAL_RUN_LAST, NULL, NULL, NULL, NULL,
                         G_TYPE_NONE, argument != G_TYPE_NONE, &argument);
}

static void pl_workspace_class_init(PlWorkspaceClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = pl_workspace_finalize;
    signals[BRUSH_CHANGED] = new_signal("brush-changed", G_TYPE_NONE);
    signals[BROWSED_CHANGED] = new_signal("browsed-changed", G_TYPE_NONE);
    signals[CELL_CHANGED] = new_signal("cell-changed", G_TYPE_NONE);
    signals[SUBJECT_CHANGED] = new_signal("subject-changed", G_TYPE_NONE);
    signals[MARKS_CHANGED] = new_signal("marks-changed", G_TYPE_NONE);
    signals[PROBLEMS_CHANGED] = new_signal("problems-changed", G_TYPE_NONE);
    signals[REVEAL] = new_signal("reveal", G_TYPE_INT);
    signals[NOTICE] = new_signal("notice", G_TYPE_STRING);
    signals[REFUSED] = g_signal_new("refused", PL_TYPE_WORKSPACE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                    NULL, G_TYPE_NONE, 3, G_TYPE_ERROR, G_TYPE_INT, G_TYPE_INT);
}

static void pl_workspace_init(PlWorkspace *self)
{
    self->column = self->row = NOWHERE;
    self->painting =
        (PlPainting){ PL_PAINT_PENCIL, PL_MATERIAL_BRICKS, .metatile = FIRST_METATILE };
    self->checker = pl_checker_new();
}

static void announce_problems(gpointer data)
{
    PlWorkspace *self = data;

    self->announcement = 0;
    g_signal_emit(self, signals[PROBLEMS_CHANGED], 0);
}

static void announce_problems_soon(PlWorkspace *self)
{
    if (self->announcement == 0)
        self->announcement = g_idle_add_once(announce_problems, self);
}

/* As a rule nothing has been edited yet, and the game's own problems serve. */
static PlBaseline *make_baseline(PlWorkspace *self, const PlGame *game)
{
    const PlGame *opened = pl_document_get_opened_game(self->document);
    g_autoptr(GArray) problems = pl_game_get_revision(opened) == pl_game_get_revision(game)
                                     ? g_array_ref(self->problems)
                                     : pl_game_check(opened);

    return pl_baseline_new(opened, problems);
}

static void update_problems(PlWorkspace *self)
{
    const PlGame *game = pl_document_get_game(self->document);

    if (self->checked == pl_game_get_revision(game))
        return;
    /* A stroke on the look, or a colour that is being tried, is checked when it ends. */
    if (self->problems != NULL && pl_document_is_editing(self->document) &&
        self->checked_rom != pl_game_get_rom_revision(game))
        return;
    forget_problems(self);
    self->checked = pl_game_get_revision(game);
    self->checked_rom = pl_game_get_rom_revision(game);
    self->problems = pl_checker_run(self->checker, game);
    self->own = pl_problems_new();
    self->old = pl_problems_new();
    if (self->baseline == NULL)
        self->baseline = make_baseline(self, game);
    pl_baseline_divide(self->baseline, game, self->problems, self->own, self->old);
    if (self->demo == NULL)
        return;
    pl_demo_verdict_report(self->demo, game, self->problems);
    pl_demo_verdict_report(self->demo, game,
                           pl_demo_judge_is_old_problem(self->judge) ? self->old : self->own);
}

static void follow_judge(PlWorkspace *self)
{
    PlDemoVerdict *verdict = pl_demo_judge_get_verdict(self->judge);
    g_autoptr(PlDemoVerdict) last = self->demo;

    self->demo = verdict != NULL ? pl_demo_verdict_ref(verdict) : NULL;
    if (pl_demo_verdicts_agree(last, verdict))
        return;
    self->checked = 0;
    announce_problems_soon(self);
}

PlDemoJudge *pl_workspace_get_demo_judge(PlWorkspace *self)
{
    if (self->judge == NULL) {
        self->judge = pl_demo_judge_new(self->document);
        g_signal_connect_object(self->judge, "changed", G_CALLBACK(follow_judge), self,
                                G_CONNECT_SWAPPED);
    }
    return self->judge;
}

GArray *pl_workspace_get_problems(PlWorkspace *self)
{
    update_problems(self);
    return self->problems;
}

GArray *pl_workspace_get_own_problems(PlWorkspace *self)
{
    update_problems(self);
    return self->own;
}

GArray *pl_workspace_get_old_problems(PlWorkspace *self)
{
    update_problems(self);
    return self->old;
}

gboolean pl_workspace_shows_old_problems(PlWorkspace *self)
{
    return self->shows_old;
}

void pl_workspace_show_old_problems(PlWorkspace *self, gboolean shown)
{
    if (shown == self->shows_old)
        return;
    self->shows_old = shown;
    g_signal_emit(self, signals[PROBLEMS_CHANGED], 0);
}

GArray *pl_workspace_get_shown_problems(PlWorkspace *self)
{
    return self->shows_old ? pl_workspace_get_problems(self) : pl_workspace_get_own_problems(self);
}

static gboolean is_previewing(PlDocument *document)
{
    PlContext shown = pl_document_get_context(document);
    PlContext own =
        pl_area_get_context(pl_document_get_area(document), pl_document_get_place(document)->world);

    return !pl_context_equal(&shown, &own);
}

static void follow_scene(PlWorkspace *self)
{
    if (self->paints && (!pl_document_is_editable(self->document) || is_previewing(self->document)))
        pl_workspace_set_brush(self, NULL);
}

PlWorkspace *pl_workspace_new(PlDocument *document)
{
    g_return_val_if_fail(PL_IS_DOCUMENT(document), NULL);

    PlWorkspace *self = g_object_new(PL_TYPE_WORKSPACE, NULL);
    self->document = g_object_ref(document);
    g_signal_connect_object(document, "changed", G_CALLBACK(announce_problems_soon), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "scene-changed", G_CALLBACK(follow_scene), self,
                            G_CONNECT_SWAPPED);
    announce_problems_soon(self);
    return self;
}

PlDocument *pl_workspace_get_document(PlWorkspace *self)
{
    return self->document;
}

static const PlThing *or_null(const PlThing *thing)
{
    return thing->sort == PL_SORT_NONE ? NULL : thing;
}

static void set_thing(PlWorkspace *self, PlThing *field, const PlThing *thing, guint signal)
{
    PlThing value = thing != NULL ? *thing : (PlThing){ PL_SORT_NONE };

    if (pl_thing_equal(field, &value))
        return;
    *field = value;
    g_signal_emit(self, signals[signal], 0);
}

const PlThing *pl_workspace_get_brush(PlWorkspace *self)
{
    return or_null(&self->brush);
}

void pl_workspace_set_brush(PlWorkspace *self, const PlThing *brush)
{
    gboolean had_other = self->paints || self->piece != NULL;

    g_clear_pointer(&self->piece, pl_piece_unref);
    self->paints = FALSE;
    set_thing(self, &self->brush, brush, BRUSH_CHANGED);
    if (had_other && or_null(&self->brush) == NULL)
        g_signal_emit(self, signals[BRUSH_CHANGED], 0);
}

const PlPainting *pl_workspace_get_painting(PlWorkspace *self)
{
    return self->paints ? &self->painting : NULL;
}

const PlPainting *pl_workspace_get_last_painting(PlWorkspace *self)
{
    return &self->painting;
}

void pl_workspace_set_painting(PlWorkspace *self, const PlPainting *painting)
{
    g_return_if_fail(painting->tool != PL_PAINT_NONE);

    if (!pl_document_is_editable(self->document) ||
        (self->paints && memcmp(painting, &self->painting, sizeof *painting) == 0))
        return;
    if (!self->paints)
        pl_workspace_set_brush(self, NULL);
    if (is_previewing(self->document))
        pl_document_set_preview(self->document, &(PlPreview){ 0 });
    self->painting = *painting;
    self->paints = TRUE;
    g_signal_emit(self, signals[BRUSH_CHANGED], 0);
}

gboolean pl_workspace_is_holding(PlWorkspace *self)
{
    return self->paints || self->piece != NULL || pl_workspace_get_brush(self) != NULL;
}

const GArray *pl_workspace_get_marks(PlWorkspace *self)
{
    return self->marked == pl_document_get_area(self->document)->revision ? self->marks : NULL;
}

void pl_workspace_set_marks(PlWorkspace *self, GArray *marks)
{
    g_autoptr(GArray) old = self->marks;

    self->marks = marks != NULL && marks->len > 0 ? g_array_ref(marks) : NULL;
    self->marked = pl_document_get_area(self->document)->revision;
    if (old != NULL || self->marks != NULL)
        g_signal_emit(self, signals[MARKS_CHANGED], 0);
}

const PlThing *pl_workspace_get_browsed(PlWorkspace *self)
{
    return or_null(&self->browsed);
}

void pl_workspace_set_browsed(PlWorkspace *self, const PlThing *entry)
{
    set_thing(self, &self->browsed, entry, BROWSED_CHANGED);
}

const PlPiece *pl_workspace_get_piece(PlWorkspace *self)
{
    return self->piece;
}

void pl_workspace_set_piece(PlWorkspace *self, const PlPiece *piece)
{
    PlPiece *held = piece != NULL ? pl_piece_ref(piece) : NULL;

    pl_workspace_set_brush(self, NULL);
    self->piece = held;
    if (held != NULL)
        g_signal_emit(self, signals[BRUSH_CHANGED], 0);
}

void pl_workspace_refuse(PlWorkspace *self, const GError *why, int column, int row)
{
    g_signal_emit(self, signals[REFUSED], 0, why, column, row);
}

const PlSubject *pl_workspace_get_subject(PlWorkspace *self)
{
    return &self->subject;
}

void pl_workspace_set_subject(PlWorkspace *self, const PlSubject *subject)
{
    self->subject = *subject;
    g_signal_emit(self, signals[SUBJECT_CHANGED], 0);
}

gboolean pl_workspace_get_cell(PlWorkspace *self, int *column, int *row)
{
    if (self->column == NOWHERE)
        return FALSE;
    *column = self->column;
    *row = self->row;
    return TRUE;
}

void pl_workspace_set_cell(PlWorkspace *self, int column, int row)
{
    if (column < 0 || row < 0 || row >= PL_ROWS)
        column = row = NOWHERE;
    if (column == self->column && row == self->row)
        return;
    self->column = column;
    self->row = row;
    g_signal_emit(self, signals[CELL_CHANGED], 0);
}

void pl_workspace_unset_cell(PlWorkspace *self)
{
    pl_workspace_set_cell(self, NOWHERE, NOWHERE);
}

PlChecker *pl_workspace_get_checker(PlWorkspace *self)
{
    return self->checker;
}

void pl_workspace_reveal(PlWorkspace *self, int column)
{
    g_signal_emit(self, signals[REVEAL], 0, column);
}

void pl_workspace_reveal_item(PlWorkspace *self, PlId item)
{
    PlThing thing = pl_thing_find(pl_document_get_area(self->document), item);

    if (thing.sort == PL_SORT_NONE)
        return;
    pl_document_set_selection(self->document, &item, 1);
    pl_workspace_reveal(self, pl_thing_get_column(&thing));
}

void pl_workspace_notice(PlWorkspace *self, const char *text)
{
    g_signal_emit(self, signals[NOTICE], 0, text);
}
