#include "app/music/pl-import-picture.h"

#include <math.h>

#include "app/music/pl-voice-marks.h"
#include "edit/music/pl-note-grid.h"

#define MARGIN 8
#define FEWEST_ROWS 24
#define THINNEST_NOTE 2
#define DRUM_WIDTH 2
#define DRUM_ROW 3
#define DRUM_LANE ((PL_N_DRUMS + 1) * DRUM_ROW)
#define HEAD_WIDTH 2
#define BORDER_ALPHA 0.15F

struct _PlImportPicture {
    GtkWidget parent_instance;
    PlTune *tune; /* nullable */
    PlKit kit;
    guint n_frames, frame;
    guint lowest, highest;
    GskRenderNode *notes; /* nullable: kept, since the mark moves in every frame */
};

G_DEFINE_FINAL_TYPE(PlImportPicture, pl_import_picture, GTK_TYPE_WIDGET)

static GArray *list_notes(PlImportPicture *self, guint place, PlVoice voice)
{
    return pl_pattern_list_notes(pl_tune_get_played(self->tune, place), &self->kit, voice,
                                 PL_SPEED_USUAL);
}

static void find_range(PlImportPicture *self)
{
    self->lowest = PL_N_PITCHES;
    self->highest = 0;
    for (guint place = 0; place < self->tune->order->len; place++) {
        for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
            g_autoptr(GArray) notes = list_notes(self, place, voice);

            for (guint i = 0; i < notes->len && voice != PL_VOICE_DRUMS; i++) {
                self->lowest = MIN(self->lowest, pl_notes_get(notes, i)->pitch);
                self->highest = MAX(self->highest, pl_notes_get(notes, i)->pitch);
            }
        }
    }
}

static float get_x(PlImportPicture *self, guint frame)
{
    double width = gtk_widget_get_width(GTK_WIDGET(self)) - 2 * MARGIN;

    return (float)round(MARGIN + width * frame / MAX(self->n_frames, 1));
}

static graphene_rect_t place_note(PlImportPicture *self, PlVoice voice, const PlNote *note,
                                  guint start)
{
    float x = get_x(self, start + note->start);
    float bottom = (float)(gtk_widget_get_height(GTK_WIDGET(self)) - MARGIN);

    if (voice == PL_VOICE_DRUMS) {
        int row = 1 + pl_voice_get_row(voice, note->pitch);

        return GRAPHENE_RECT_INIT(x, bottom - (float)(row * DRUM_ROW), DRUM_WIDTH, DRUM_ROW);
    }

    guint n_used = self->highest - self->lowest + 1, n_rows = MAX(n_used, FEWEST_ROWS);
    guint row = self->highest - note->pitch + (n_rows - n_used) / 2;
    float height = (bottom - DRUM_LANE - MARGIN) / (float)n_rows;
    float width = get_x(self, start + note->start + note->frames) - x - 1;

    return GRAPHENE_RECT_INIT(x, roundf(MARGIN + (float)row * height), MAX(width, 1),
                              MAX(floorf(height), THINNEST_NOTE));
}

static void draw_line(PlImportPicture *self, GtkSnapshot *snapshot, guint frame, float width,
                      float alpha)
{
    float height = (float)gtk_widget_get_height(GTK_WIDGET(self));
    GdkRGBA colour;

    gtk_style_context_get_color(gtk_widget_get_style_context(GTK_WIDGET(self)), &colour);
    colour.alpha *= alpha;
    gtk_snapshot_append_color(snapshot, &colour,
                              &GRAPHENE_RECT_INIT(get_x(self, frame) - 1, 0, width, height));
}

static GskRenderNode *draw_notes(PlImportPicture *self)
{
    GtkSnapshot *snapshot = gtk_snapshot_new();

    for (guint place = 0, start = 0; place < self->tune->order->len; place++) {
        if (place > 0)
            draw_line(self, snapshot, start, 1, BORDER_ALPHA);
        for (PlVoice voice = PL_N_VOICES; voice-- > 0;) {
            g_autoptr(GArray) notes = list_notes(self, place, voice);
            GdkRGBA colour = pl_voice_get_colour(voice);

            for (guint i = 0; i < notes->len; i++) {
                graphene_rect_t box = place_note(self, voice, pl_notes_get(notes, i), start);

                gtk_snapshot_append_color(snapshot, &colour, &box);
            }
        }
        start += pl_pattern_count_frames(pl_tune_get_played(self->tune, place), PL_SPEED_USUAL);
    }
    return gtk_snapshot_free_to_node(snapshot);
}

static void pl_import_picture_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    PlImportPicture *self = PL_IMPORT_PICTURE(widget);

    if (self->tune != NULL && self->notes == NULL)
        self->notes = draw_notes(self);
    if (self->notes != NULL)
        gtk_snapshot_append_node(snapshot, self->notes);
    if (self->frame > 0)
        draw_line(self, snapshot, self->frame, HEAD_WIDTH, 1);
}

static void redraw(GtkWidget *widget)
{
    g_clear_pointer(&PL_IMPORT_PICTURE(widget)->notes, gsk_render_node_unref);
    gtk_widget_queue_draw(widget);
}

static void pl_import_picture_size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    redraw(widget);
}

static void pl_import_picture_css_changed(GtkWidget *widget, GtkCssStyleChange *change)
{
    GTK_WIDGET_CLASS(pl_import_picture_parent_class)->css_changed(widget, change);
    redraw(widget);
}

void pl_import_picture_set_tune(PlImportPicture *self, const PlTune *tune, const PlKit *kit)
{
    g_clear_pointer(&self->tune, pl_tune_free);
    self->kit = *kit;
    if (tune != NULL) {
        self->tune = pl_tune_copy(tune);
        self->n_frames = pl_tune_find_start(tune, tune->order->len, PL_SPEED_USUAL);
        find_range(self);
    }
    redraw(GTK_WIDGET(self));
}

void pl_import_picture_set_frame(PlImportPicture *self, guint frame)
{
    if ((frame == 0) != (self->frame == 0) || get_x(self, frame) != get_x(self, self->frame))
        gtk_widget_queue_draw(GTK_WIDGET(self));
    self->frame = frame;
}

static void pl_import_picture_finalize(GObject *object)
{
    PlImportPicture *self = PL_IMPORT_PICTURE(object);

    g_clear_pointer(&self->tune, pl_tune_free);
    g_clear_pointer(&self->notes, gsk_render_node_unref);
    G_OBJECT_CLASS(pl_import_picture_parent_class)->finalize(object);
}

static void pl_import_picture_class_init(PlImportPictureClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = pl_import_picture_finalize;
    widget_class->snapshot = pl_import_picture_snapshot;
    widget_class->size_allocate = pl_import_picture_size_allocate;
    widget_class->css_changed = pl_import_picture_css_changed;
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void pl_import_picture_init(PlImportPicture *self)
{
}
