#include "app/music/pl-piano-roll.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/widgets/pl-keyboard.h"
#include "app/widgets/pl-shortcuts.h"
#include "app/widgets/pl-widget.h"
#include "edit/music/pl-music-words.h"
#include "edit/music/pl-note-commands.h"
#include "edit/music/pl-note-grid.h"

/* The widths of a beat, in pixels. A pattern is fitted only as far as it stays easy to edit. */
#define NARROWEST_BEAT 8.0
#define NARROWEST_FITTED_BEAT 56.0
#define WIDEST_FITTED_BEAT 280.0
#define WIDEST_BEAT 800.0
#define ZOOM_STEP 1.4
#define SPARE_WIDTH 48 /* past the end, where a click adds a note */
#define GRIP_WIDTH 8
#define DRAG_THRESHOLD 4

struct _PlPianoRoll {
    GtkWidget parent_instance;
    PlTuneEditor *editor;   /* owned */
    PlTransport *transport; /* owned */
    PlNoteDrag *drag;       /* owned; nullable */
    gboolean is_pressed;
    gboolean is_dragging;   /* the pointer has left where it was pressed */
    GskRenderNode *picture; /* owned; nullable: all but the playhead */

    GtkAdjustment *adjustments[2]; /* owned; by GtkOrientation */
    double beat_width;             /* 0 fits the pattern */
    double pointer_x;

    /* What was last brought into view; the first is PL_N_TUNES until something was. */
    PlTuneId id;
    PlVoice voice;
    guint place, cursor, pitch;

    gboolean is_piano;
    guint piano_start,
        piano_pitch; /* its lowest C, which stays while the cursor is where it typed */
};

G_DEFINE_FINAL_TYPE_WITH_CODE(PlPianoRoll, pl_piano_roll, GTK_TYPE_WIDGET,
                              G_IMPLEMENT_INTERFACE(GTK_TYPE_SCROLLABLE, NULL))

enum {
    PROP_HADJUSTMENT = 1,
    PROP_VADJUSTMENT,
    PROP_HSCROLL_POLICY,
    PROP_VSCROLL_POLICY
};

static const PlTuneState *get_state(PlPianoRoll *self)
{
    return pl_tune_editor_get_state(self->editor);
}

static void redraw(PlPianoRoll *self)
{
    g_clear_pointer(&self->picture, gsk_render_node_unref);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

/* What is in view */

static double fit_beat(PlPianoRoll *self)
{
    const PlTuneState *state = get_state(self);
    int room = gtk_widget_get_width(GTK_WIDGET(self)) - PL_ROLL_KEYS_WIDTH - SPARE_WIDTH;

    return (double)room * state->beat / MAX(state->frames, state->beat * state->metre);
}

PlRollView pl_piano_roll_get_view(PlPianoRoll *self)
{
    const PlTuneState *state = get_state(self);
    double fitted = CLAMP(fit_beat(self), NARROWEST_FITTED_BEAT, WIDEST_FITTED_BEAT);
    PlRollView view = {
        .width = gtk_widget_get_width(GTK_WIDGET(self)),
        .height = gtk_widget_get_height(GTK_WIDGET(self)),
        .left = (int)gtk_adjustment_get_value(self->adjustments[GTK_ORIENTATION_HORIZONTAL]),
        .top = (int)gtk_adjustment_get_value(self->adjustments[GTK_ORIENTATION_VERTICAL]),
        .scale = (self->beat_width > 0 ? self->beat_width : fitted) / state->beat,
        .has_drums = state->kit->voices[PL_VOICE_DRUMS].plays,
    };

    pl_grid_get_range(state, &view.lowest, &view.highest);
    return view;
}

static void configure(GtkAdjustment *adjustment, double size, double page)
{
    gtk_adjustment_configure(adjustment, gtk_adjustment_get_value(adjustment), 0, MAX(size, page),
                             PL_ROLL_ROW_HEIGHT, page / 2, page);
}

/* Brings all from @from to @to into view, or else its middle. With @centres it goes there anyway.
 */
static void reveal(GtkAdjustment *adjustment, double from, double to, gboolean centres)
{
    double page = gtk_adjustment_get_page_size(adjustment);

    if (centres || to - from > page)
        gtk_adjustment_set_value(adjustment, (from + to - page) / 2);
    else
        gtk_adjustment_clamp_page(adjustment, from, to);
}

/* @voices: a bit for each of those whose notes are to be seen */
static void reveal_notes(PlPianoRoll *self, const PlRollView *view, guint voices, gboolean centres)
{
    const PlTuneState *state = get_state(self);
    int lowest = PL_N_PITCHES, highest = 0;

    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        gboolean counts = voice != PL_VOICE_DRUMS && voices & 1U << voice;

        for (guint i = 0; counts && i < state->notes[voice]->len; i++) {
            lowest = MIN(lowest, pl_notes_get(state->notes[voice], i)->pitch);
            highest = MAX(highest, pl_notes_get(state->notes[voice], i)->pitch);
        }
    }
    if (highest == 0 && state->voice == PL_VOICE_DRUMS)
        return;
    if (highest == 0)
        lowest = highest = (int)state->pitch;
    reveal(self->adjustments[GTK_ORIENTATION_VERTICAL],
           (view->highest - highest) * PL_ROLL_ROW_HEIGHT,
           (view->highest - lowest + 1) * PL_ROLL_ROW_HEIGHT, centres);
}

static void reveal_cursor(PlPianoRoll *self, const PlRollView *view)
{
    const PlTuneState *state = get_state(self);
    double x = state->cursor * view->scale;
    int y = (view->highest - (int)state->pitch) * PL_ROLL_ROW_HEIGHT;

    gtk_adjustment_clamp_page(self->adjustments[GTK_ORIENTATION_HORIZONTAL], x - SPARE_WIDTH,
                              x + SPARE_WIDTH);
    if (state->voice != PL_VOICE_DRUMS)
        gtk_adjustment_clamp_page(self->adjustments[GTK_ORIENTATION_VERTICAL], y,
                                  y + PL_ROLL_ROW_HEIGHT);
}

static void reveal_news(PlPianoRoll *self, const PlRollView *view)
{
    const PlTuneState *state = get_state(self);
    gboolean is_other = state->id != self->id || state->place != self->place;

    if (is_other) {
        gtk_adjustment_set_value(self->adjustments[GTK_ORIENTATION_HORIZONTAL], 0);
        reveal_notes(self, view, PL_ALL_VOICES, state->id != self->id);
    }
    if (is_other || state->voice != self->voice)
        reveal_notes(self, view, 1U << state->voice, FALSE);
    else if (state->cursor != self->cursor || state->pitch != self->pitch)
        reveal_cursor(self, view);
}

static void note_shown(PlPianoRoll *self)
{
    const PlTuneState *state = get_state(self);

    self->id = state->id;
    self->place = state->place;
    self->voice = state->voice;
    self->cursor = state->cursor;
    self->pitch = state->pitch;
}

/* With @reveals, what has changed comes into view. That is not for the pointer's doing. */
static void update_view(PlPianoRoll *self, gboolean reveals)
{
    redraw(self);
    if (get_state(self)->music == NULL || gtk_widget_get_height(GTK_WIDGET(self)) == 0)
        return;

    PlRollView view = pl_piano_roll_get_view(self);

    configure(self->adjustments[GTK_ORIENTATION_HORIZONTAL],
              floor(get_state(self)->frames * view.scale) + SPARE_WIDTH,
              MAX(view.width - PL_ROLL_KEYS_WIDTH, 1));
    configure(self->adjustments[GTK_ORIENTATION_VERTICAL],
              (view.highest - view.lowest + 1) * PL_ROLL_ROW_HEIGHT,
              MAX(pl_roll_view_get_bottom(&view) - PL_ROLL_RULER_HEIGHT, 1));
    if (reveals)
        reveal_news(self, &view);
    note_shown(self);
}

/* What is at @x stays there. */
static void zoom_at(PlPianoRoll *self, double factor, double x)
{
    PlRollView view = pl_piano_roll_get_view(self);
    double time = pl_roll_view_find(&view, x, 0, FALSE).time;
    double width = view.scale * get_state(self)->beat * factor;

    self->beat_width = CLAMP(width, NARROWEST_BEAT, WIDEST_BEAT);
    update_view(self, FALSE);
    gtk_adjustment_set_value(self->adjustments[GTK_ORIENTATION_HORIZONTAL],
                             time * self->beat_width / get_state(self)->beat -
                                 (x - PL_ROLL_KEYS_WIDTH));
}

void pl_piano_roll_zoom(PlPianoRoll *self, int direction)
{
    PlRollView view = pl_piano_roll_get_view(self);
    double x = pl_roll_view_get_x(&view, get_state(self)->cursor);

    if (direction != 0) {
        zoom_at(self, pow(ZOOM_STEP, direction), CLAMP(x, PL_ROLL_KEYS_WIDTH, view.width));
        return;
    }
    self->beat_width = fit_beat(self) < NARROWEST_FITTED_BEAT ? MAX(fit_beat(self), 1) : 0;
    update_view(self, FALSE);
}

static gboolean scroll(PlPianoRoll *self, double right, double down, GtkEventController *wheel)
{
    if (!(gtk_event_controller_get_current_event_state(wheel) & GDK_CONTROL_MASK))
        return GDK_EVENT_PROPAGATE;
    zoom_at(self, pow(ZOOM_STEP, -CLAMP(down, -1, 1)), MAX(self->pointer_x, PL_ROLL_KEYS_WIDTH));
    return GDK_EVENT_STOP;
}

/* Following */

gboolean pl_piano_roll_cancel(PlPianoRoll *self)
{
    gboolean had_drag = self->drag != NULL;

    g_clear_pointer(&self->drag, pl_note_drag_free);
    redraw(self);
    return had_drag;
}

static void follow_editor(PlPianoRoll *self)
{
    const PlTuneState *state = get_state(self);

    if (state->music == NULL)
        return;
    if (state->id != self->id || state->place != self->place || state->voice != self->voice)
        pl_piano_roll_cancel(self);
    if (state->id != self->id)
        self->beat_width = 0;
    update_view(self, !self->is_pressed);

    g_autofree char *description =
        state->remark != NULL ? g_strdup(state->remark) : pl_words_for_cursor(state);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   description, -1);
}

/* Returns: (nullable): where the playhead is, if that is in the shown pattern */
static const PlMoment *get_playhead(PlPianoRoll *self)
{
    const PlMoment *moment = pl_transport_get_moment(self->transport);
    const PlTuneState *state = get_state(self);

    return moment != NULL && moment->place < state->tune->order->len &&
                   state->tune->order->data[moment->place] == state->pattern
               ? moment
               : NULL;
}

/* It turns whole pages, which are easier to read than a roll that keeps moving. */
static void follow_playhead(PlPianoRoll *self)
{
    gtk_widget_queue_draw(GTK_WIDGET(self));
    if (get_playhead(self) == NULL || !pl_transport_follows(self->transport) || self->is_pressed)
        return;

    PlRollView view = pl_piano_roll_get_view(self);
    double x = pl_roll_view_get_x(&view, get_playhead(self)->time);

    if (x < PL_ROLL_KEYS_WIDTH || x > view.width)
        gtk_adjustment_set_value(self->adjustments[GTK_ORIENTATION_HORIZONTAL],
                                 view.left + x - PL_ROLL_KEYS_WIDTH);
}

/* The pointer */

static PlRollPoint find_point(const PlRollView *view, double x, double y)
{
    return pl_roll_view_find(view, x, y, view->has_drums && y >= pl_roll_view_get_bottom(view));
}

static void move_pointer(PlPianoRoll *self, double x, double y)
{
    static const char *const cursors[] = {
        [PL_NOTE_DRAG_PLACE] = NULL,
        [PL_NOTE_DRAG_MOVE] = "move",
        [PL_NOTE_DRAG_RESIZE] = "ew-resize",
    };

    self->pointer_x = x;
    if (self->is_pressed || get_state(self)->music == NULL)
        return;

    PlRollView view = pl_piano_roll_get_view(self);
    PlNoteDragKind kind =
        pl_note_drag_foresee(get_state(self), find_point(&view, x, y), GRIP_WIDTH / view.scale);
    gboolean is_edge = x < PL_ROLL_KEYS_WIDTH || y < PL_ROLL_RULER_HEIGHT;

    gtk_widget_set_cursor_from_name(GTK_WIDGET(self), is_edge ? "pointer" : cursors[kind]);
}

static void press_ruler(PlPianoRoll *self, double time)
{
    const PlTuneState *state = get_state(self);

    pl_tune_editor_set_cursor(self->editor, pl_grid_floor(state, time), state->pitch);
    pl_transport_play(self->transport, (PlMoment){ state->place, state->cursor });
}

static void press(PlPianoRoll *self, double x, double y, GtkGestureSingle *gesture)
{
    PlRollView view = pl_piano_roll_get_view(self);
    PlRollPoint point = find_point(&view, x, y);
    GdkModifierType held =
        gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(gesture));
    guint button = gtk_gesture_single_get_current_button(gesture);

    gtk_widget_grab_focus(GTK_WIDGET(self));
    gtk_gesture_set_state(GTK_GESTURE(gesture), GTK_EVENT_SEQUENCE_CLAIMED);
    pl_piano_roll_cancel(self);
    pl_transport_hold(self->transport, TRUE);
    self->is_pressed = TRUE;
    self->is_dragging = FALSE;
    if (y < PL_ROLL_RULER_HEIGHT)
        press_ruler(self, point.time);
    else if (x < PL_ROLL_KEYS_WIDTH)
        pl_note_try(self->editor, point);
    else if (button == GDK_BUTTON_SECONDARY)
        pl_note_erase(self->editor, point);
    else if (button == GDK_BUTTON_PRIMARY)
        self->drag = pl_note_drag_new(self->editor, point, GRIP_WIDTH / view.scale,
                                      (held & (GDK_SHIFT_MASK | GDK_CONTROL_MASK)) != 0);
}

static void drag(PlPianoRoll *self, double right, double down, GtkGestureDrag *gesture)
{
    double x, y;

    self->is_dragging |= MAX(fabs(right), fabs(down)) >= DRAG_THRESHOLD;
    if (self->drag == NULL || !self->is_dragging ||
        !gtk_gesture_drag_get_start_point(gesture, &x, &y))
        return;

    PlRollView view = pl_piano_roll_get_view(self);

    pl_note_drag_move(self->drag,
                      pl_roll_view_find(&view, x + right, y + down, self->drag->from.is_drum));
    redraw(self);
}

static void release(PlPianoRoll *self)
{
    g_autoptr(PlNoteDrag) finished = g_steal_pointer(&self->drag);

    if (finished != NULL)
        pl_note_drag_release(finished);
    self->is_pressed = FALSE;
    pl_transport_hold(self->transport, FALSE);
    redraw(self);
}

/* Typing notes */

/* Returns: the place of the key with @name among @keys, or -1 */
static int find_key(const char *keys, guint name)
{
    const char *key = name > GDK_KEY_space && name <= GDK_KEY_z ? strchr(keys, (int)name) : NULL;

    return key != NULL ? (int)(key - keys) : -1;
}

static void play_piano(PlPianoRoll *self, guint semitones)
{
    const PlTuneState *state = get_state(self);

    if (state->voice == PL_VOICE_DRUMS) {
        pl_notes_type(self->editor, semitones);
        return;
    }
    if (state->pitch != self->piano_pitch)
        self->piano_start = state->pitch - state->pitch % PL_OCTAVE;
    pl_notes_place(self->editor, state->cursor, self->piano_start + semitones);
    self->piano_pitch = state->pitch;
}

static gboolean press_key(PlPianoRoll *self, guint keyval, guint keycode, GdkModifierType held)
{
    int semitones = self->is_piano
                        ? find_key("zsxdcvgbhnjmq2w3er5t6y7ui9o0p", pl_keyboard_place(keycode))
                        : find_key("c d ef g a b", pl_keyboard_name(keycode));

    if (semitones < 0 || held & gtk_accelerator_get_default_mod_mask() & ~GDK_SHIFT_MASK)
        return GDK_EVENT_PROPAGATE;
    if (self->is_piano)
        play_piano(self, semitones);
    else
        pl_notes_type(self->editor, semitones + ((held & GDK_SHIFT_MASK) != 0));
    return GDK_EVENT_STOP;
}

void pl_piano_roll_set_piano(PlPianoRoll *self, gboolean is_piano)
{
    self->is_piano = is_piano;
    self->piano_pitch = PL_REST;
}

/* The widget */

static GskRenderNode *paint(PlPianoRoll *self, const PlRollView *view)
{
    GtkSnapshot *snapshot = gtk_snapshot_new();
    PlListening listening = pl_transport_get_listening(self->transport);
    PlRollPicture picture = { GTK_WIDGET(self), *view, get_state(self), self->drag,
                              pl_listening_get_voices(&listening, get_state(self)->kit) };

    pl_roll_paint(&picture, snapshot);
    return gtk_snapshot_free_to_node(snapshot);
}

static void pl_piano_roll_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    PlPianoRoll *self = PL_PIANO_ROLL(widget);

    if (get_state(self)->music == NULL)
        return;

    PlRollView view = pl_piano_roll_get_view(self);

    if (self->picture == NULL)
        self->picture = paint(self, &view);
    gtk_snapshot_append_node(snapshot, self->picture);
    if (get_playhead(self) != NULL)
        pl_roll_paint_playhead(widget, &view, get_playhead(self)->time, snapshot);
}

static void pl_piano_roll_size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    update_view(PL_PIANO_ROLL(widget), TRUE);
}

static void set_adjustment(PlPianoRoll *self, GtkAdjustment **field, GtkAdjustment *adjustment)
{
    if (*field != NULL)
        g_signal_handlers_disconnect_by_data(*field, self);
    g_clear_object(field);
    *field =
        g_object_ref_sink(adjustment != NULL ? adjustment : gtk_adjustment_new(0, 0, 0, 0, 0, 0));
    pl_listen(self, *field, "value-changed", G_CALLBACK(redraw));
}

static void pl_piano_roll_set_property(GObject *object, guint id, const GValue *value,
                                       GParamSpec *spec)
{
    PlPianoRoll *self = PL_PIANO_ROLL(object);

    if (id <= PROP_VADJUSTMENT)
        set_adjustment(self, &self->adjustments[id - PROP_HADJUSTMENT], g_value_get_object(value));
}

static void pl_piano_roll_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
    if (id <= PROP_VADJUSTMENT)
        g_value_set_object(value, PL_PIANO_ROLL(object)->adjustments[id - PROP_HADJUSTMENT]);
    else
        g_value_set_enum(value, GTK_SCROLL_MINIMUM);
}

static void pl_piano_roll_finalize(GObject *object)
{
    PlPianoRoll *self = PL_PIANO_ROLL(object);

    g_clear_pointer(&self->drag, pl_note_drag_free);
    g_clear_pointer(&self->picture, gsk_render_node_unref);
    g_object_unref(self->adjustments[GTK_ORIENTATION_HORIZONTAL]);
    g_object_unref(self->adjustments[GTK_ORIENTATION_VERTICAL]);
    g_object_unref(self->transport);
    g_object_unref(self->editor);
    G_OBJECT_CLASS(pl_piano_roll_parent_class)->finalize(object);
}

static void pl_piano_roll_class_init(PlPianoRollClass *klass)
{
    GObjectClass *object_class = G_OBJECT_CLASS(klass);
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    object_class->set_property = pl_piano_roll_set_property;
    object_class->get_property = pl_piano_roll_get_property;
    object_class->finalize = pl_piano_roll_finalize;
    widget_class->snapshot = pl_piano_roll_snapshot;
    widget_class->size_allocate = pl_piano_roll_size_allocate;
    g_object_class_override_property(object_class, PROP_HADJUSTMENT, "hadjustment");
    g_object_class_override_property(object_class, PROP_VADJUSTMENT, "vadjustment");
    g_object_class_override_property(object_class, PROP_HSCROLL_POLICY, "hscroll-policy");
    g_object_class_override_property(object_class, PROP_VSCROLL_POLICY, "vscroll-policy");
    gtk_widget_class_set_css_name(widget_class, "roll");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void add_controller(PlPianoRoll *self, gpointer controller, const char *signal,
                           GCallback func)
{
    pl_listen(self, controller, signal, func);
    gtk_widget_add_controller(GTK_WIDGET(self), controller);
}

static void pl_piano_roll_init(PlPianoRoll *self)
{
    GtkGesture *gesture = gtk_gesture_drag_new();

    self->id = PL_N_TUNES;
    gtk_widget_set_focusable(GTK_WIDGET(self), TRUE);
    gtk_widget_set_overflow(GTK_WIDGET(self), GTK_OVERFLOW_HIDDEN);
    pl_widget_set_accessible_label(self, _("Piano Roll"));
    pl_shortcuts_add_to_piano_roll(GTK_WIDGET(self));

    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(gesture), 0);
    pl_listen(self, gesture, "drag-update", G_CALLBACK(drag));
    pl_listen(self, gesture, "cancel", G_CALLBACK(pl_piano_roll_cancel));
    pl_listen(self, gesture, "drag-end", G_CALLBACK(release));
    add_controller(self, gesture, "drag-begin", G_CALLBACK(press));
    add_controller(self, gtk_event_controller_motion_new(), "motion", G_CALLBACK(move_pointer));
    add_controller(self, gtk_event_controller_key_new(), "key-pressed", G_CALLBACK(press_key));
    add_controller(self, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL),
                   "scroll", G_CALLBACK(scroll));
    add_controller(self, gtk_event_controller_focus_new(), "notify::is-focus", G_CALLBACK(redraw));
    pl_listen(self, adw_style_manager_get_default(), "notify::dark", G_CALLBACK(redraw));
}

PlPianoRoll *pl_piano_roll_new(PlTuneEditor *editor, PlTransport *transport)
{
    PlPianoRoll *self = g_object_new(PL_TYPE_PIANO_ROLL, NULL);

    self->editor = g_object_ref(editor);
    self->transport = g_object_ref(transport);
    follow_editor(self);
    pl_listen(self, editor, "tunes-changed", G_CALLBACK(pl_piano_roll_cancel));
    pl_listen(self, editor, "changed", G_CALLBACK(follow_editor));
    pl_listen(self, transport, "changed", G_CALLBACK(redraw));
    pl_listen(self, transport, "moved", G_CALLBACK(follow_playhead));
    return self;
}
