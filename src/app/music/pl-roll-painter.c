#include "app/music/pl-roll-painter.h"

#include <adwaita.h>
#include <math.h>

#include "app/music/pl-voice-marks.h"
#include "edit/music/pl-music-words.h"
#include "edit/music/pl-note-commands.h"
#include "edit/music/pl-note-grid.h"

#define LANE_HEIGHT 18
#define LANES_GAP 3
#define BLACK_KEYS 0x54A /* a bit for each semitone from C */
#define BLACK_KEY_WIDTH 32
#define FONT_PIXELS 10
#define PADDING 4
#define CORNER 3
#define MARK_RADIUS 3.5
#define HATCH_SPACING 7
#define MIN_LINE_SPACING 7
#define MIN_BAR_NUMBER_SPACING 32
#define MIN_BEAT_NUMBER_SPACING 96

/* For a light ground and for a dark one. */
static const guint32 white_key_colours[2] = { 0xFFFFFF, 0xDEDDDA };
#define BLACK_KEY_COLOUR 0x241F31

/* Places */

double pl_roll_view_get_x(const PlRollView *view, double time)
{
    return PL_ROLL_KEYS_WIDTH + round(time * view->scale) - view->left;
}

int pl_roll_view_get_y(const PlRollView *view, int row, gboolean is_drum)
{
    return is_drum ? view->height - (row + 1) * LANE_HEIGHT
                   : PL_ROLL_RULER_HEIGHT + (view->highest - row) * PL_ROLL_ROW_HEIGHT - view->top;
}

int pl_roll_view_get_bottom(const PlRollView *view)
{
    return view->height - (view->has_drums ? PL_N_DRUMS * LANE_HEIGHT + LANES_GAP : 0);
}

PlRollPoint pl_roll_view_find(const PlRollView *view, double x, double y, gboolean is_drum)
{
    int lane = (int)floor((view->height - y) / LANE_HEIGHT);
    int row =
        view->highest - (int)floor((y - PL_ROLL_RULER_HEIGHT + view->top) / PL_ROLL_ROW_HEIGHT);

    return (PlRollPoint){
        (x - PL_ROLL_KEYS_WIDTH + view->left) / view->scale,
        is_drum ? CLAMP(lane, 0, PL_N_DRUMS - 1) : CLAMP(row, view->lowest, view->highest),
        is_drum,
    };
}

/* Strokes */

typedef struct {
    cairo_t *cr;
    PangoLayout *layout;
    const PlRollView *view;
    const PlTuneState *state;
    const PlNoteDrag *drag;
    guint heard;
    GdkRGBA text, ground, accent;
    gboolean has_focus;
} Painter;

static gboolean is_dark(void)
{
    return adw_style_manager_get_dark(adw_style_manager_get_default());
}

static GdkRGBA unpack(guint32 colour)
{
    return (GdkRGBA){ (colour >> 16) / 255.0F, (colour >> 8 & 0xFF) / 255.0F,
                      (colour & 0xFF) / 255.0F, 1 };
}

static GdkRGBA look_up(GtkWidget *widget, const char *name)
{
    GdkRGBA colour = { 0 };

    gtk_style_context_lookup_color(gtk_widget_get_style_context(widget), name, &colour);
    return colour;
}

static void set_ink(cairo_t *cr, GdkRGBA colour, double alpha)
{
    cairo_set_source_rgba(cr, colour.red, colour.green, colour.blue, colour.alpha * alpha);
}

static void fill(cairo_t *cr, double x, double y, double width, double height)
{
    cairo_rectangle(cr, x, y, width, height);
    cairo_fill(cr);
}

static void clip(cairo_t *cr, int left, int top, int right, int bottom)
{
    cairo_save(cr);
    cairo_rectangle(cr, left, top, right - left, MAX(bottom - top, 0));
    cairo_clip(cr);
}

/* Writes @text from @x, or up to it if @room is negative, unless it is wider than that. */
static void write_text(const Painter *p, const char *text, double x, double middle, double room)
{
    int width, height;

    pango_layout_set_text(p->layout, text, -1);
    pango_layout_get_pixel_size(p->layout, &width, &height);
    if (width > fabs(room))
        return;
    cairo_move_to(p->cr, room < 0 ? x - width : x, round(middle - height / 2.0));
    pango_cairo_show_layout(p->cr, p->layout);
    cairo_new_path(p->cr);
}

static void trace_box(cairo_t *cr, const GdkRectangle *box, double inset)
{
    double radius = MIN(CORNER, box->width / 2.0);
    double left = box->x + inset + radius, right = box->x + box->width - inset - radius;
    double top = box->y + inset + radius, bottom = box->y + box->height - inset - radius;

    cairo_new_path(cr);
    cairo_arc(cr, right, top, radius, -G_PI_2, 0);
    cairo_arc(cr, right, bottom, radius, 0, G_PI_2);
    cairo_arc(cr, left, bottom, radius, G_PI_2, G_PI);
    cairo_arc(cr, left, top, radius, G_PI, 3 * G_PI_2);
    cairo_close_path(cr);
}

/* The ground */

static gboolean is_black(int pitch)
{
    return BLACK_KEYS >> pitch % PL_OCTAVE & 1;
}

static gboolean is_lacking(const Painter *p, int pitch)
{
    return p->state->voice != PL_VOICE_DRUMS && !pl_grid_has_row(p->state, pitch);
}

static gboolean is_in_sight(const Painter *p, int y)
{
    return y + PL_ROLL_ROW_HEIGHT > 0 && y < p->view->height;
}

static cairo_pattern_t *make_hatching(const Painter *p)
{
    cairo_surface_t *tile =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, HATCH_SPACING, HATCH_SPACING);
    cairo_pattern_t *hatching = cairo_pattern_create_for_surface(tile);
    cairo_t *cr = cairo_create(tile);

    set_ink(cr, unpack(0), is_dark() ? 0.45 : 0.08);
    cairo_paint(cr);
    set_ink(cr, p->text, 0.16);
    for (int i = 0; i < HATCH_SPACING; i++)
        fill(cr, i, HATCH_SPACING - 1 - i, 1, 1);
    cairo_destroy(cr);
    cairo_surface_destroy(tile);
    cairo_pattern_set_extend(hatching, CAIRO_EXTEND_REPEAT);
    cairo_pattern_set_filter(hatching, CAIRO_FILTER_NEAREST);
    return hatching;
}

static void draw_rows(const Painter *p)
{
    cairo_pattern_t *hatching = make_hatching(p);

    for (int pitch = p->view->lowest; pitch <= p->view->highest; pitch++) {
        int y = pl_roll_view_get_y(p->view, pitch, FALSE);

        if (!is_in_sight(p, y))
            continue;
        set_ink(p->cr, p->text, 0.045);
        if (is_lacking(p, pitch))
            cairo_set_source(p->cr, hatching);
        if (is_lacking(p, pitch) || is_black(pitch))
            fill(p->cr, 0, y, p->view->width, PL_ROLL_ROW_HEIGHT);
        set_ink(p->cr, p->text, pitch % PL_OCTAVE == 0 ? 0.18 : 0.05);
        fill(p->cr, 0, y + PL_ROLL_ROW_HEIGHT - 1, p->view->width, 1);
    }
    cairo_pattern_destroy(hatching);
}

static void draw_lanes(const Painter *p)
{
    set_ink(p->cr, p->text, 0.07);
    for (int lane = 0; lane < PL_N_DRUMS; lane++)
        fill(p->cr, 0, pl_roll_view_get_y(p->view, lane, TRUE) - 1, p->view->width, 1);
}

static void draw_lines(const Painter *p, double frames, double alpha)
{
    double spacing = frames * p->view->scale;

    set_ink(p->cr, p->text, alpha);
    for (int i = (int)(p->view->left / spacing);
         spacing >= MIN_LINE_SPACING && i * spacing < p->view->left + p->view->width; i++)
        fill(p->cr, pl_roll_view_get_x(p->view, round(i * frames)), 0, 1, p->view->height);
}

static void draw_time(const Painter *p)
{
    double end = pl_roll_view_get_x(p->view, p->state->frames);

    draw_lines(p, pl_grid_get_unit(p->state), 0.06);
    draw_lines(p, p->state->beat, 0.12);
    draw_lines(p, p->state->beat * p->state->metre, 0.25);
    if (end >= p->view->width)
        return;
    set_ink(p->cr, p->ground, 0.6);
    fill(p->cr, end, 0, p->view->width - end, p->view->height);
    set_ink(p->cr, p->text, 0.08);
    fill(p->cr, end, 0, p->view->width - end, p->view->height);
    set_ink(p->cr, p->text, 0.5);
    fill(p->cr, end, 0, 2, p->view->height);
}

/* Notes */

static GdkRectangle locate(const Painter *p, PlVoice voice, const PlNote *note)
{
    gboolean is_drum = voice == PL_VOICE_DRUMS;
    int x = (int)pl_roll_view_get_x(p->view, note->start);

    return (GdkRectangle){
        x + 1,
        pl_roll_view_get_y(p->view, pl_voice_get_row(voice, note->pitch), is_drum),
        MAX((int)pl_roll_view_get_x(p->view, pl_note_get_end(note)) - x - 1, 2),
        (is_drum ? LANE_HEIGHT : PL_ROLL_ROW_HEIGHT) - 1,
    };
}

static void draw_slide(const Painter *p, const GdkRectangle *box)
{
    set_ink(p->cr, pl_voice_get_colour(PL_VOICE_HARMONY), 1);
    cairo_set_line_width(p->cr, 1.5);
    cairo_move_to(p->cr, box->x + 1, box->y + box->height);
    cairo_rel_line_to(p->cr, MIN(box->width, 2 * box->height), box->height / 2.0);
    cairo_stroke(p->cr);
}

static void draw_behind(const Painter *p, PlVoice voice, const GdkRectangle *box)
{
    gboolean is_heard = (p->heard & 1U << voice) != 0;

    set_ink(p->cr, pl_voice_get_colour(voice), is_heard ? 0.3 : 0.12);
    trace_box(p->cr, box, 0);
    cairo_fill(p->cr);
    set_ink(p->cr, pl_voice_get_colour(voice), is_heard ? 0.95 : 0.35);
    pl_voice_trace_mark(p->cr, voice, box->x + MIN(box->width, box->height) / 2.0,
                        box->y + box->height / 2.0, MIN(MARK_RADIUS, box->width / 2.0));
    cairo_fill(p->cr);
}

static void draw_in_front(const Painter *p, const PlNote *note, gboolean is_selected)
{
    PlVoice voice = p->state->voice;
    GdkRectangle box = locate(p, voice, note);
    g_autofree char *name = pl_words_for_pitch(voice, note->pitch);

    set_ink(p->cr, pl_voice_get_colour(voice), 1);
    trace_box(p->cr, &box, 0);
    cairo_fill(p->cr);
    if (is_selected) {
        set_ink(p->cr, p->text, 1);
        trace_box(p->cr, &box, -1);
        cairo_set_line_width(p->cr, 2);
        cairo_stroke(p->cr);
    }
    set_ink(p->cr, p->ground, 1);
    if (voice != PL_VOICE_DRUMS)
        write_text(p, name, box.x + CORNER, box.y + box.height / 2.0, MAX(box.width - PADDING, 0));
}

static void draw_voice(const Painter *p, PlVoice voice)
{
    const GArray *notes = p->state->notes[voice];
    guint sweep = voice == PL_VOICE_HARMONY ? pl_notes_find_sweep(p->state) : G_MAXUINT;
    gboolean has_ghosts = p->drag != NULL && p->drag->ghosts != NULL;

    for (guint i = 0; i < notes->len; i++) {
        const PlNote *note = pl_notes_get(notes, i);
        GdkRectangle box = locate(p, voice, note);
        gboolean is_selected = pl_tune_state_is_selected(p->state, note);

        if (box.x > p->view->width || box.x + box.width < 0)
            continue;
        if (note->start >= sweep)
            draw_slide(p, &box);
        if (voice != p->state->voice || (is_selected && has_ghosts))
            draw_behind(p, voice, &box);
        else
            draw_in_front(p, note, is_selected);
    }
}

static void draw_band(const Painter *p)
{
    const PlRollPoint *from = &p->drag->from, *to = &p->drag->to;
    double left = pl_roll_view_get_x(p->view, MIN(from->time, to->time));
    double right = pl_roll_view_get_x(p->view, MAX(from->time, to->time));
    int top = pl_roll_view_get_y(p->view, MAX(from->row, to->row), from->is_drum);
    int bottom = pl_roll_view_get_y(p->view, MIN(from->row, to->row) - 1, from->is_drum);

    cairo_rectangle(p->cr, left + 0.5, top + 0.5, right - left, bottom - top - 1);
    set_ink(p->cr, p->accent, 0.15);
    cairo_fill_preserve(p->cr);
    set_ink(p->cr, p->accent, 1);
    cairo_set_line_width(p->cr, 1);
    cairo_stroke(p->cr);
}

/* It has the shape of the note that would be placed. */
static void draw_cursor(const Painter *p)
{
    const PlTuneState *state = p->state;
    GdkRectangle box =
        locate(p, state->voice, &(PlNote){ state->cursor, state->length, state->pitch });

    set_ink(p->cr, p->accent, p->has_focus ? 0.6 : 0.3);
    fill(p->cr, box.x - 1, 0, 1, p->view->height);
    if (state->selection->len > 0)
        return;
    set_ink(p->cr, p->text, p->has_focus ? 0.9 : 0.4);
    cairo_set_dash(p->cr, (double[]){ 3, 2 }, 2, 0);
    cairo_set_line_width(p->cr, 1);
    trace_box(p->cr, &box, -0.5);
    cairo_stroke(p->cr);
    cairo_set_dash(p->cr, NULL, 0, 0);
}

static void draw_notes(const Painter *p, gboolean of_drums)
{
    for (guint i = 1; i <= PL_N_VOICES; i++) {
        PlVoice voice = (p->state->voice + i) % PL_N_VOICES;

        if ((voice == PL_VOICE_DRUMS) == of_drums)
            draw_voice(p, voice);
    }
    if ((p->state->voice == PL_VOICE_DRUMS) != of_drums)
        return;
    if (p->drag == NULL)
        draw_cursor(p);
    else if (p->drag->kind == PL_NOTE_DRAG_BAND)
        draw_band(p);
    for (guint i = 0; p->drag != NULL && p->drag->ghosts != NULL && i < p->drag->ghosts->len; i++)
        draw_in_front(p, pl_notes_get(p->drag->ghosts, i), TRUE);
}

/* The edges */

static void draw_key(const Painter *p, int pitch, int y)
{
    gboolean is_cursor = p->state->voice != PL_VOICE_DRUMS && pitch == (int)p->state->pitch;
    double strength = is_lacking(p, pitch) ? 0.3 : 1, middle = y + PL_ROLL_ROW_HEIGHT / 2.0;
    GdkRGBA black = unpack(BLACK_KEY_COLOUR);

    set_ink(p->cr, black, is_lacking(p, pitch) ? 0.16 : 0);
    fill(p->cr, 0, y, PL_ROLL_KEYS_WIDTH, PL_ROLL_ROW_HEIGHT);
    set_ink(p->cr, black, 0.25);
    if (is_black(pitch))
        fill(p->cr, BLACK_KEY_WIDTH, middle, PL_ROLL_KEYS_WIDTH - BLACK_KEY_WIDTH, 1);
    else if (!is_black(pitch + PL_OCTAVE - 1))
        fill(p->cr, 0, y + PL_ROLL_ROW_HEIGHT - 1, PL_ROLL_KEYS_WIDTH, 1);
    set_ink(p->cr, black, strength);
    if (is_black(pitch))
        fill(p->cr, 0, y + 1, BLACK_KEY_WIDTH, PL_ROLL_ROW_HEIGHT - 2);
    if (is_cursor) {
        set_ink(p->cr, pl_voice_get_colour(p->state->voice), 1);
        fill(p->cr, 0, y, PL_ROLL_KEYS_WIDTH, PL_ROLL_ROW_HEIGHT);
        set_ink(p->cr, p->ground, 1);
    }
    if (is_cursor || pitch % PL_OCTAVE == 0) {
        g_autofree char *name = pl_words_for_pitch(PL_VOICE_MELODY, pitch);

        write_text(p, name, PL_ROLL_KEYS_WIDTH - PADDING, middle, -PL_ROLL_KEYS_WIDTH);
    }
}

static void draw_keys(const Painter *p)
{
    set_ink(p->cr, unpack(white_key_colours[is_dark()]), 1);
    cairo_paint(p->cr);
    for (int pitch = p->view->lowest; pitch <= p->view->highest; pitch++) {
        int y = pl_roll_view_get_y(p->view, pitch, FALSE);

        if (is_in_sight(p, y))
            draw_key(p, pitch, y);
    }
}

static void draw_drum_names(const Painter *p)
{
    set_ink(p->cr, p->text, 0.2);
    fill(p->cr, 0, pl_roll_view_get_bottom(p->view), p->view->width, LANES_GAP);
    set_ink(p->cr, p->text, 0.9);
    for (int lane = 0; lane < PL_N_DRUMS; lane++) {
        g_autofree char *name =
            pl_words_for_pitch(PL_VOICE_DRUMS, pl_voice_get_pitch(PL_VOICE_DRUMS, lane));

        write_text(p, name, PL_ROLL_KEYS_WIDTH - PADDING,
                   pl_roll_view_get_y(p->view, lane, TRUE) + LANE_HEIGHT / 2.0,
                   -PL_ROLL_KEYS_WIDTH);
    }
}

/* Returns: (transfer full): "5" for the first beat of that bar, and "5.2" for its second */
static char *number_beat(const PlTuneState *state, guint beat)
{
    guint bar = pl_tune_state_get_first_bar(state) + beat / state->metre;

    return beat % state->metre == 0 ? g_strdup_printf("%u", bar)
                                    : g_strdup_printf("%u.%u", bar, beat % state->metre + 1);
}

/* Returns: how many beats apart the numbers are, so that they do not crowd each other */
static guint space_numbers(const Painter *p)
{
    double beat_width = p->state->beat * p->view->scale;

    if (beat_width >= MIN_BEAT_NUMBER_SPACING)
        return 1;
    return p->state->metre * (guint)ceil(MIN_BAR_NUMBER_SPACING / (beat_width * p->state->metre));
}

static void draw_ruler(const Painter *p)
{
    const PlTuneState *state = p->state;
    double spacing = state->beat * p->view->scale;
    guint apart = space_numbers(p);

    for (guint i = (guint)(p->view->left / spacing);
         i * spacing < p->view->left + p->view->width && i * state->beat <= state->frames; i++) {
        double x = pl_roll_view_get_x(p->view, i * state->beat);
        gboolean is_bar = i % state->metre == 0;

        if (i % apart == 0 && i * state->beat < state->frames) {
            g_autofree char *number = number_beat(state, i);

            set_ink(p->cr, p->text, is_bar ? 1 : 0.55);
            write_text(p, number, x + PADDING, PL_ROLL_RULER_HEIGHT / 2.0, p->view->width);
        }
        set_ink(p->cr, p->text, 0.4);
        if (is_bar || spacing >= MIN_LINE_SPACING)
            fill(p->cr, x, is_bar ? PADDING : PL_ROLL_RULER_HEIGHT - 2 * PADDING, 1,
                 PL_ROLL_RULER_HEIGHT);
    }
}

static void draw_sweep(const Painter *p)
{
    const PlTuneState *state = p->state;
    guint sweep = pl_notes_find_sweep(state);

    if (sweep == G_MAXUINT)
        return;

    double from = pl_roll_view_get_x(p->view, sweep);
    set_ink(p->cr, pl_voice_get_colour(PL_VOICE_HARMONY), 1);
    fill(p->cr, from, PL_ROLL_RULER_HEIGHT - PADDING,
         pl_roll_view_get_x(p->view, state->frames) - from, PADDING);
}

static void draw_all(const Painter *p)
{
    const PlRollView *view = p->view;
    int bottom = pl_roll_view_get_bottom(view);

    clip(p->cr, PL_ROLL_KEYS_WIDTH, PL_ROLL_RULER_HEIGHT, view->width, bottom);
    draw_rows(p);
    draw_time(p);
    draw_notes(p, FALSE);
    cairo_restore(p->cr);
    if (view->has_drums) {
        clip(p->cr, PL_ROLL_KEYS_WIDTH, bottom + LANES_GAP, view->width, view->height);
        draw_lanes(p);
        draw_time(p);
        draw_notes(p, TRUE);
        cairo_restore(p->cr);
        draw_drum_names(p);
    }
    clip(p->cr, 0, PL_ROLL_RULER_HEIGHT, PL_ROLL_KEYS_WIDTH, bottom);
    draw_keys(p);
    cairo_restore(p->cr);
    clip(p->cr, PL_ROLL_KEYS_WIDTH, 0, view->width, PL_ROLL_RULER_HEIGHT);
    draw_ruler(p);
    draw_sweep(p);
    cairo_restore(p->cr);
    set_ink(p->cr, p->text, 0.25);
    fill(p->cr, 0, PL_ROLL_RULER_HEIGHT - 1, view->width, 1);
    fill(p->cr, PL_ROLL_KEYS_WIDTH - 1, 0, 1, view->height);
}

void pl_roll_paint(const PlRollPicture *picture, GtkSnapshot *snapshot)
{
    GtkWidget *widget = picture->widget;
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(widget, NULL);
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    Painter painter = {
        .cr = gtk_snapshot_append_cairo(
            snapshot, &GRAPHENE_RECT_INIT(0, 0, picture->view.width, picture->view.height)),
        .layout = layout,
        .view = &picture->view,
        .state = picture->state,
        .drag = picture->drag,
        .heard = picture->heard,
        .text = look_up(widget, "view_fg_color"),
        .ground = look_up(widget, "view_bg_color"),
        .accent = look_up(widget, "accent_color"),
        .has_focus = gtk_widget_is_focus(widget),
    };

    pango_attr_list_insert(attributes, pango_attr_size_new_absolute(FONT_PIXELS * PANGO_SCALE));
    pango_layout_set_attributes(layout, attributes);
    draw_all(&painter);
    cairo_destroy(painter.cr);
}

void pl_roll_paint_playhead(GtkWidget *widget, const PlRollView *view, guint time,
                            GtkSnapshot *snapshot)
{
    GdkRGBA colour = look_up(widget, "error_color");
    double x = pl_roll_view_get_x(view, time);

    if (x >= PL_ROLL_KEYS_WIDTH)
        gtk_snapshot_append_color(snapshot, &colour, &GRAPHENE_RECT_INIT(x, 0, 2, view->height));
}
