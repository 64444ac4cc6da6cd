/* Paint: the pencil, the rectangle and the fill, with a material or with the eraser. */
#include <glib/gi18n.h>

#include "edit/commands/pl-painting.h"
#include "edit/commands/pl-selection.h"
#include "edit/things/pl-cells.h"
#include "edit/tools/pl-draft.h"
#include "game/build/pl-fitting.h"

typedef struct {
    PlDraft draft;
    PlPainting painting; /* as it was at the press */
    PlScene *scene;      /* likewise: what a fill looks at */
    PlHidden hidden;     /* likewise: what the eraser passes over */
    PlPointer last;
    gboolean is_cut; /* a fill has stopped at the edges of a page */
} Paint;

static PlCursorShape claim_paint(const PlGesture *gesture, const PlPointer *pointer)
{
    const PlRect everywhere = { 0, 0, PL_MAX_COLUMNS, PL_ROWS };

    return pl_workspace_get_painting(gesture->workspace) != NULL &&
                   pl_document_is_editable(gesture->document) &&
                   pl_rect_contains(&everywhere, pointer->column, pointer->row)
               ? PL_CURSOR_PLACE
               : PL_CURSOR_NONE;
}

static void clear_paint(gpointer state)
{
    Paint *self = state;

    pl_draft_clear(&self->draft);
    g_clear_pointer(&self->scene, pl_scene_unref);
}

/* A fill that is dragged takes in each region on its way, as the pencil does each cell. */
static void add_regions(Paint *self, PlStroke *stroke, const PlDrag *drag)
{
    const PlRect rect = pl_drag_get_rect(drag);
    PlStroke way = { 0 };

    pl_cells_add_line(&way, drag);
    for (int column = rect.column; column < rect.column + rect.width; column++)
        for (int row = rect.row; row < rect.row + rect.height; row++)
            if (pl_cells_have(&way, column, row) && !pl_cells_have(stroke, column, row))
                self->is_cut |= pl_cells_add_region(
                    stroke, self->scene, pl_game_get_catalogue(self->draft.game), column, row);
}

static int measure_enemies(const PlGame *game, const PlArea *area)
{
    g_autoptr(PlStream) stream = pl_enemy_stream_encode(area, pl_game_get_catalogue(game));

    return (int)g_bytes_get_size(stream->bytes);
}

/* Links and commands have markers, and are in no cell. */
static void erase_enemies(const Paint *self, const PlStroke *stroke, PlFit *fit)
{
    const PlArea *area = self->draft.area;

    for (guint i = 0; i < area->enemies->len; i++) {
        PlThing thing = { PL_SORT_ENEMY, .enemy = *pl_area_enemy(area, i) };
        PlRect cells = pl_thing_get_cells(&thing, area);

        if (!pl_thing_is_marker(&thing) && !pl_thing_is_hidden(&thing, self->hidden) &&
            pl_cells_meet(stroke, &cells))
            pl_area_remove(fit->area, thing.id);
    }
    if (fit->area->enemies->len == area->enemies->len)
        return;
    fit->has_changed = TRUE;
    fit->growth +=
        measure_enemies(self->draft.game, fit->area) - measure_enemies(self->draft.game, area);
}

/* Takes @stroke, which began at @start, on to @pointer. Returns: whether it had to be fitted */
static gboolean extend(Paint *self, PlStroke *stroke, const PlPointer *start,
                       const PlPointer *pointer)
{
    const PlPointer *from = self->painting.tool == PL_PAINT_RECTANGLE ? start : &self->last;
    const PlDrag drag = { from->column, from->row, pointer->column, pointer->row };
    PlDraft *draft = &self->draft;

    if (self->painting.tool == PL_PAINT_RECTANGLE) {
        PlRect rect = pl_drag_get_rect(&drag);

        memset(stroke->cells, 0, sizeof stroke->cells);
        pl_stroke_add(stroke, &rect);
    } else if (self->painting.tool == PL_PAINT_FILL) {
        add_regions(self, stroke, &drag);
    } else {
        pl_cells_add_line(stroke, &drag);
    }
    self->last = *pointer;
    if (draft->fit != NULL && memcmp(stroke, &draft->stroke, sizeof *stroke) == 0)
        return FALSE;

    PlFit *fit = pl_game_fit_stroke(draft->game, &draft->site, draft->area, stroke);
    if (self->painting.erases)
        erase_enemies(self, stroke, fit);
    pl_draft_set(draft, stroke, fit);
    return TRUE;
}

static void start(Paint *self, PlGesture *gesture, const PlPointer *pointer)
{
    if (self->hidden != gesture->hidden)
        pl_draft_clear(&self->draft);
    self->hidden = gesture->hidden;
    self->painting = *pl_workspace_get_painting(gesture->workspace);
    self->last = *pointer;
    self->is_cut = FALSE;
    g_clear_pointer(&self->scene, pl_scene_unref);
    self->scene = pl_scene_ref(pl_document_get_scene(gesture->document));
    pl_draft_begin(&self->draft, gesture->document);
    extend(self,
           &(PlStroke){ pl_painting_get_material(&self->painting),
                        .metatile = self->painting.metatile },
           pointer, pointer);
    gesture->feedback.is_cut = self->is_cut;
}

static void hover_paint(gpointer state, PlGesture *gesture, const PlPointer *pointer)
{
    Paint *self = state;

    /* Another edit may be telling of its progress. */
    if (pl_document_is_editing(gesture->document))
        return;
    start(self, gesture, pointer);
    pl_draft_show(&self->draft, gesture);
}

static void apply(const Paint *self, PlGesture *gesture)
{
    gesture->feedback.is_cut = self->is_cut;
    pl_draft_apply(&self->draft, gesture, self->painting.erases ? _("Erase") : _("Paint"));
}

static void press_paint(gpointer state, PlGesture *gesture, const PlPointer *pointer)
{
    start(state, gesture, pointer);
    apply(state, gesture);
    pl_selection_clear(gesture->document);
    pl_workspace_set_marks(gesture->workspace, NULL);
}

static void drag_paint(gpointer state, PlGesture *gesture, const PlPointer *pointer)
{
    Paint *self = state;
    PlStroke stroke = self->draft.stroke;

    if (extend(self, &stroke, &gesture->start, pointer))
        apply(self, gesture);
}

static void release_paint(gpointer state, PlGesture *gesture)
{
    pl_draft_finish(&((Paint *)state)->draft, gesture);
}

const PlTool pl_paint_tool = { claim_paint,   hover_paint,   press_paint, drag_paint,
                               release_paint, sizeof(Paint), clear_paint, .previews = TRUE };
