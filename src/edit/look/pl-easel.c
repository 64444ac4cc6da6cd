#include "edit/look/pl-easel.h"

#include <glib/gi18n.h>

#define FIRST_COLOUR 1

typedef enum {
    STROKE_NONE,
    STROKE_PENCIL,
    STROKE_LINE,
    STROKE_FILL,
    STROKE_MOVE,
    STROKE_FRAME, /* drags out a selection, and edits nothing */
} Stroke;

struct _PlEasel {
    GObject parent_instance;
    PlDocument *document; /* owned */
    PlMotifBook *book;    /* owned */
    PlEaselState state;
    PlEaselTool drawing_tool; /* the last that was held */
    PlSketch sketch;
    PlRevision shown; /* the art of the scene that the sketch was read in; 0 for another motif */

    Stroke stroke;
    int start_x, start_y; /* where it began; of a move, from the selection's corner */
    int last_x, last_y;

    /* A line or a floating selection is laid on the same ground each time that it moves. */
    PlSketch ground;
    PlClip clip;
    PlRevision floating; /* of the ROM as the floating selection left it; 0 if none floats */
};

G_DEFINE_FINAL_TYPE(PlEasel, pl_easel, G_TYPE_OBJECT)

static guint changed_signal;

static void announce(PlEasel *self)
{
    g_signal_emit(self, changed_signal, 0);
}

static void set_remark(PlEasel *self, const char *remark)
{
    g_free(self->state.remark);
    self->state.remark = g_strdup(remark);
}

const PlEaselState *pl_easel_get_state(PlEasel *self)
{
    return &self->state;
}

const PlSketch *pl_easel_get_sketch(PlEasel *self)
{
    PlRevision revision = pl_art_revision(pl_document_get_scene(self->document)->revision);

    if (revision != self->shown)
        pl_motif_read(&self->state.motif, self->book, &self->sketch);
    self->shown = revision;
    return &self->sketch;
}

PlMotifBook *pl_easel_get_book(PlEasel *self)
{
    return self->book;
}

char *pl_easel_describe_cursor(PlEasel *self)
{
    const PlSketch *sketch = pl_easel_get_sketch(self);
    int x = self->state.x, y = self->state.y;
    const PlSketchPiece *piece = pl_sketch_find_piece(sketch, x, y);
    const char *lock = pl_sketch_explain_lock(sketch, x, y);
    g_autofree char *tile = piece != NULL ? pl_tile_describe(piece->place.tile) : NULL;
    g_autofree char *more = NULL;

    if (piece != NULL && lock == NULL && piece->place.tile < PL_N_TILES && !sketch->view.is_ending)
        more = pl_tile_users_describe(pl_motif_book_get_users(self->book), piece->place.tile);
    else
        more = lock != NULL ? g_strdup(lock) : pl_motif_get_title(&self->state.motif, self->book);
    /* Translators: a tile, such as "Sprite tile $3A"; and who uses it, or why it is locked. */
    return g_strdup_printf(_("%s, at x %d, y %d. %s"), tile != NULL ? tile : _("Padding"), x, y,
                           more);
}

static void move_cursor(PlEasel *self, int x, int y)
{
    const PlSketch *sketch = pl_easel_get_sketch(self);

    self->state.x = CLAMP(x, 0, sketch->width - 1);
    self->state.y = CLAMP(y, 0, sketch->height - 1);
}

/* Edits */

static PlRevision get_revision(PlEasel *self)
{
    return pl_game_get_rom_revision(pl_document_get_game(self->document));
}

static gboolean is_idle(PlEasel *self)
{
    return self->stroke == STROKE_NONE && !pl_document_is_editing(self->document);
}

static void begin_edit(PlEasel *self, const char *label)
{
    set_remark(self, NULL);
    pl_document_begin_edit(self->document, label);
}

/* Makes the edit that is under way the ground with the clip on it. */
static void lay_clip(PlEasel *self)
{
    PlSketch sketch = self->ground;
    const char *why = pl_sketch_lay(&sketch, &self->clip);
    g_autoptr(GError) error = NULL;

    pl_sketch_write(&sketch, pl_document_restart_edit(self->document), &error);
    set_remark(self, error != NULL ? error->message : why);
}

/* An edit that changed nothing leaves the game as it was, revision and all. */
static void commit_floating(PlEasel *self, gboolean merges)
{
    if (merges)
        pl_document_commit_merging(self->document);
    else
        pl_document_commit(self->document);
    self->floating = get_revision(self);
}

/* The selection */

static gboolean has_selection(const PlEasel *self)
{
    return self->state.selection.width > 0;
}

static void select_box(PlEasel *self, PlBox box)
{
    self->state.selection = box;
    self->floating = 0;
}

static PlBox get_target(PlEasel *self)
{
    return has_selection(self) ? self->state.selection
                               : pl_sketch_get_box(pl_easel_get_sketch(self));
}

static gboolean is_floating(PlEasel *self)
{
    return self->floating == get_revision(self);
}

/* Takes the target into the clip, and leaves the ground clear there. */
static void lift(PlEasel *self)
{
    if (is_floating(self))
        return;
    self->ground = *pl_easel_get_sketch(self);
    pl_clip_init(&self->clip, get_target(self), 0);
    pl_sketch_lay(&self->ground, &self->clip);
    pl_sketch_copy(pl_easel_get_sketch(self), get_target(self), &self->clip);
}

/* Some of it always stays on the sketch, to be taken hold of. */
static void move_clip(PlEasel *self, int x, int y)
{
    PlBox *box = &self->clip.box;

    box->x = CLAMP(x, 1 - box->width, self->ground.width - 1);
    box->y = CLAMP(y, 1 - box->height, self->ground.height - 1);
    self->state.selection = *box;
    lay_clip(self);
}

/* Strokes */

static Stroke choose_stroke(const PlEasel *self, int x, int y)
{
    switch (self->state.tool) {
    case PL_EASEL_PENCIL:
        return STROKE_PENCIL;
    case PL_EASEL_LINE:
        return STROKE_LINE;
    case PL_EASEL_FILL:
        return STROKE_FILL;
    default:
        return pl_box_contains(&self->state.selection, x, y) ? STROKE_MOVE : STROKE_FRAME;
    }
}

static gboolean stroke_edits(Stroke stroke)
{
    return stroke != STROKE_NONE && stroke != STROKE_FRAME;
}

static void drag_frame(PlEasel *self)
{
    int x = self->state.x, y = self->state.y;

    select_box(self, (PlBox){ MIN(x, self->start_x), MIN(y, self->start_y),
                              ABS(x - self->start_x) + 1, ABS(y - self->start_y) + 1 });
}

static void follow_stroke(PlEasel *self, int x, int y)
{
    if (self->stroke == STROKE_MOVE) {
        move_clip(self, x - self->start_x, y - self->start_y);
    } else if (self->stroke == STROKE_LINE) {
        pl_clip_init(&self->clip, self->clip.box, PL_CLIP_HOLE);
        pl_clip_draw_line(&self->clip, self->start_x, self->start_y, x, y, self->state.colour);
        lay_clip(self);
    } else {
        pl_clip_draw_line(&self->clip, self->last_x, self->last_y, x, y, self->state.colour);
        lay_clip(self);
    }
    pl_document_update(self->document);
}

static void begin_drawing(PlEasel *self, int x, int y)
{
    self->ground = *pl_easel_get_sketch(self);
    self->floating = 0;
    if (self->stroke == STROKE_FILL)
        pl_sketch_find_region(&self->ground, x, y, self->state.colour, &self->clip);
    else
        pl_clip_init(&self->clip, pl_sketch_get_box(&self->ground), PL_CLIP_HOLE);
    begin_edit(self, self->stroke == STROKE_FILL ? _("Fill Pixels") : _("Draw"));
    follow_stroke(self, x, y);
}

static void begin_stroke(PlEasel *self, int x, int y)
{
    self->stroke = choose_stroke(self, x, y);
    self->start_x = self->last_x = x;
    self->start_y = self->last_y = y;
    if (self->stroke == STROKE_FRAME) {
        select_box(self, (PlBox){ 0 });
    } else if (self->stroke == STROKE_MOVE) {
        lift(self);
        self->start_x -= self->clip.box.x;
        self->start_y -= self->clip.box.y;
        begin_edit(self, _("Move Pixels"));
    } else {
        begin_drawing(self, x, y);
    }
}

void pl_easel_press(PlEasel *self, int x, int y)
{
    PlBox whole = pl_sketch_get_box(pl_easel_get_sketch(self));

    if (!is_idle(self) || !pl_box_contains(&whole, x, y))
        return;
    move_cursor(self, x, y);
    if (self->state.tool == PL_EASEL_PICK) {
        self->state.tool = self->drawing_tool;
        pl_easel_pick(self);
        return;
    }
    begin_stroke(self, x, y);
    announce(self);
}

void pl_easel_point(PlEasel *self, int x, int y)
{
    gboolean is_pressed = self->stroke != STROKE_NONE;

    if (is_pressed ? x == self->last_x && y == self->last_y
                   : x == self->state.x && y == self->state.y)
        return;
    move_cursor(self, x, y);
    if (self->stroke == STROKE_FRAME)
        drag_frame(self);
    else if (is_pressed && self->stroke != STROKE_FILL)
        follow_stroke(self, x, y);
    self->last_x = x;
    self->last_y = y;
    announce(self);
}

void pl_easel_release(PlEasel *self)
{
    Stroke stroke = self->stroke;

    self->stroke = STROKE_NONE;
    if (stroke == STROKE_MOVE)
        commit_floating(self, FALSE);
    else if (stroke_edits(stroke))
        pl_document_commit(self->document);
    if (stroke != STROKE_NONE)
        announce(self);
}

gboolean pl_easel_is_pressed(PlEasel *self)
{
    return self->stroke != STROKE_NONE;
}

gboolean pl_easel_cancel(PlEasel *self)
{
    Stroke stroke = self->stroke;

    if (stroke == STROKE_NONE && !has_selection(self))
        return FALSE;
    self->stroke = STROKE_NONE;
    select_box(self, (PlBox){ 0 });
    set_remark(self, NULL);
    if (stroke_edits(stroke))
        pl_document_cancel(self->document);
    announce(self);
    return TRUE;
}

void pl_easel_pick(PlEasel *self)
{
    pl_easel_set_colour(
        self, pl_sketch_get_colour(pl_easel_get_sketch(self), self->state.x, self->state.y));
}

static void nudge(PlEasel *self, int right, int down)
{
    lift(self);
    begin_edit(self, _("Move Pixels"));
    move_clip(self, self->clip.box.x + right, self->clip.box.y + down);
    commit_floating(self, TRUE);
    announce(self);
}

void pl_easel_step(PlEasel *self, int right, int down, PlEaselStep step)
{
    if (step != PL_EASEL_STEP_STROKE) {
        pl_easel_release(self);
    } else if (is_idle(self)) {
        select_box(self, (PlBox){ 0 });
        pl_easel_press(self, self->state.x, self->state.y);
    }
    if (step == PL_EASEL_STEP_ANY && has_selection(self) && is_idle(self))
        nudge(self, right, down);
    else
        pl_easel_point(self, CLAMP(self->state.x + right, 0, pl_easel_get_sketch(self)->width - 1),
                       CLAMP(self->state.y + down, 0, pl_easel_get_sketch(self)->height - 1));
}

/* Commands */

void pl_easel_select_all(PlEasel *self)
{
    if (!is_idle(self))
        return;
    self->state.tool = PL_EASEL_SELECT;
    select_box(self, pl_sketch_get_box(pl_easel_get_sketch(self)));
    announce(self);
}

void pl_easel_delete(PlEasel *self)
{
    if (!is_idle(self))
        return;
    if (!is_floating(self))
        self->ground = *pl_easel_get_sketch(self);
    pl_clip_init(&self->clip, get_target(self), is_floating(self) ? PL_CLIP_HOLE : 0);
    begin_edit(self, _("Delete Pixels"));
    lay_clip(self);
    select_box(self, (PlBox){ 0 });
    pl_document_commit(self->document);
    announce(self);
}

void pl_easel_flip(PlEasel *self, gboolean vertically)
{
    if (!is_idle(self))
        return;
    lift(self);
    pl_clip_flip(&self->clip, vertically);
    begin_edit(self, _("Flip Pixels"));
    lay_clip(self);
    commit_floating(self, FALSE);
    if (!has_selection(self))
        self->floating = 0;
    announce(self);
}

PlImage *pl_easel_copy(PlEasel *self, PlClip *clip)
{
    pl_sketch_copy(pl_easel_get_sketch(self), get_target(self), clip);
    return pl_sketch_render(pl_easel_get_sketch(self), clip->box);
}

static PlBox find_landing(PlEasel *self, PlBox box)
{
    const PlSketch *sketch = pl_easel_get_sketch(self);
    PlBox wish = has_selection(self) ? self->state.selection : box;

    box.x = MAX(MIN(wish.x, sketch->width - box.width), 0);
    box.y = MAX(MIN(wish.y, sketch->height - box.height), 0);
    return box;
}

static void paste_clip(PlEasel *self, const char *remark)
{
    const PlBox *box = &self->clip.box;

    self->ground = *pl_easel_get_sketch(self);
    self->state.tool = PL_EASEL_SELECT;
    begin_edit(self, _("Paste Pixels"));
    move_clip(self, box->x, box->y);
    commit_floating(self, FALSE);
    if (box->width > self->ground.width || box->height > self->ground.height)
        remark = _("What was pasted is larger than this drawing. Move it to choose what shows.");
    if (self->state.remark == NULL)
        set_remark(self, remark);
    announce(self);
}

void pl_easel_paste(PlEasel *self, const PlClip *clip)
{
    if (!is_idle(self))
        return;
    self->clip = *clip;
    self->clip.box = find_landing(self, clip->box);
    paste_clip(self, NULL);
}

/* Returns: whether each pixel had one of the colours of the piece that it lands on */
static gboolean take_picture(PlEasel *self, PlImage *picture, int factor)
{
    PlBox box = find_landing(self, (PlBox){ 0, 0, cairo_image_surface_get_width(picture) / factor,
                                            cairo_image_surface_get_height(picture) / factor });
    gboolean has_gaps = pl_picture_has_gaps(picture), is_exact = TRUE;

    pl_clip_init(&self->clip, box, 0);
    for (int y = 0; y < box.height; y++) {
        for (int x = 0; x < box.width; x++)
            self->clip.colours[y][x] = pl_inks_find_nearest(
                pl_sketch_get_inks(pl_easel_get_sketch(self), box.x + x, box.y + y),
                pl_image_get_line(picture, y * factor)[x * factor], has_gaps, &is_exact);
    }
    return is_exact;
}

void pl_easel_paste_picture(PlEasel *self, PlImage *picture)
{
    const PlSketch *sketch = pl_easel_get_sketch(self);
    g_autoptr(GError) error = NULL;
    int factor;

    if (!is_idle(self))
        return;
    if (picture == NULL ||
        !pl_clip_fit_picture(picture, sketch->width, sketch->height, &factor, &error)) {
        set_remark(self, error != NULL ? error->message : _("The clipboard holds no picture."));
        announce(self);
    } else if (take_picture(self, picture, factor)) {
        paste_clip(self, NULL);
    } else {
        paste_clip(self,
                   _("The picture had other colours. Each became the nearest of these four."));
    }
}

/* What is in hand */

void pl_easel_set_motif(PlEasel *self, const PlMotif *motif)
{
    pl_easel_release(self);
    self->state.motif = *motif;
    self->shown = 0;
    select_box(self, (PlBox){ 0 });
    set_remark(self, NULL);
    move_cursor(self, self->state.x, self->state.y);
    announce(self);
}

void pl_easel_step_frame(PlEasel *self, int step)
{
    PlMotif motif = pl_motif_step(&self->state.motif, self->book, step);

    pl_easel_set_motif(self, &motif);
}

void pl_easel_set_tool(PlEasel *self, PlEaselTool tool)
{
    g_return_if_fail(tool < PL_N_EASEL_TOOLS);

    pl_easel_release(self);
    self->state.tool = tool;
    if (tool != PL_EASEL_SELECT)
        select_box(self, (PlBox){ 0 });
    if (tool != PL_EASEL_SELECT && tool != PL_EASEL_PICK)
        self->drawing_tool = tool;
    announce(self);
}

void pl_easel_set_colour(PlEasel *self, guint8 colour)
{
    g_return_if_fail(colour < PL_PALETTE_COLOURS);

    pl_easel_release(self);
    self->state.colour = colour;
    announce(self);
}

/* The object */

static void drop_selection(PlEasel *self)
{
    select_box(self, (PlBox){ 0 });
    set_remark(self, NULL);
    announce(self);
}

/* After an undo the selection would frame other pixels than those that it took there. */
static void follow_history(PlEasel *self)
{
    if (pl_document_get_change(self->document) != NULL)
        drop_selection(self);
}

static void pl_easel_dispose(GObject *object)
{
    PlEasel *self = PL_EASEL(object);

    pl_easel_release(self);
    g_clear_object(&self->document);
    g_clear_pointer(&self->book, pl_motif_book_free);
    g_clear_pointer(&self->state.remark, g_free);
    G_OBJECT_CLASS(pl_easel_parent_class)->dispose(object);
}

static void pl_easel_class_init(PlEaselClass *klass)
{
    G_OBJECT_CLASS(klass)->dispose = pl_easel_dispose;
    changed_signal = g_signal_new("changed", PL_TYPE_EASEL, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 0);
}

static void pl_easel_init(PlEasel *self)
{
    self->state.colour = FIRST_COLOUR;
}

PlEasel *pl_easel_new(PlDocument *document)
{
    g_return_val_if_fail(PL_IS_DOCUMENT(document), NULL);

    PlEasel *self = g_object_new(PL_TYPE_EASEL, NULL);
    self->document = g_object_ref(document);
    self->book = pl_motif_book_new(document);
    self->state.motif = pl_motif_get_first(self->book);
    g_signal_connect_object(document, "place-changed", G_CALLBACK(drop_selection), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "history-changed", G_CALLBACK(follow_history), self,
                            G_CONNECT_SWAPPED);
    return self;
}
