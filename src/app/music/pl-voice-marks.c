#include "app/music/pl-voice-marks.h"

#include <math.h>

#include "app/widgets/pl-widget.h"

#define MARK_WIDTH 16
#define MARK_RADIUS 5

GdkRGBA pl_voice_get_colour(PlVoice voice)
{
    /* From the GNOME palette, for a light ground and for a dark one. */
    static const char *const colours[PL_N_VOICES][2] = {
        [PL_VOICE_MELODY] = { "#1C71D8", "#78AEED" }, [PL_VOICE_HARMONY] = { "#C64600", "#FFA348" },
        [PL_VOICE_BASS] = { "#1B8553", "#57E389" },   [PL_VOICE_DRUMS] = { "#813D9C", "#DC8ADD" },
        [PL_VOICE_WAVE] = { "#9C6E03", "#F8E45C" },
    };
    GdkRGBA colour = { 0 };

    gdk_rgba_parse(&colour,
                   colours[voice][adw_style_manager_get_dark(adw_style_manager_get_default())]);
    return colour;
}

void pl_voice_trace_mark(cairo_t *cr, PlVoice voice, double x, double y, double radius)
{
    static const struct {
        guint n_corners;
        double turn, reach, inner_reach;
    } shapes[PL_N_VOICES] = {
        [PL_VOICE_MELODY] = { 16, 0, 1, 1 },    [PL_VOICE_HARMONY] = { 4, 0.125, 1.25, 1.25 },
        [PL_VOICE_BASS] = { 3, 0, 1.25, 1.25 }, [PL_VOICE_DRUMS] = { 8, 0.125, 1.45, 0.5 },
        [PL_VOICE_WAVE] = { 4, 0, 1.25, 1.25 },
    };

    cairo_new_path(cr);
    for (guint i = 0; i < shapes[voice].n_corners; i++) {
        double angle = 2 * G_PI * (shapes[voice].turn + (double)i / shapes[voice].n_corners);
        double reach = radius * (i % 2 == 0 ? shapes[voice].reach : shapes[voice].inner_reach);

        cairo_line_to(cr, x + reach * sin(angle), y - reach * cos(angle));
    }
}

static void draw_mark(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer voice)
{
    GdkRGBA colour = pl_voice_get_colour(GPOINTER_TO_UINT(voice));

    gdk_cairo_set_source_rgba(cr, &colour);
    pl_voice_trace_mark(cr, GPOINTER_TO_UINT(voice), width / 2.0, height / 2.0, MARK_RADIUS);
    cairo_fill(cr);
}

GtkWidget *pl_voice_mark_new(PlVoice voice)
{
    GtkDrawingArea *mark = g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", MARK_WIDTH,
                                        "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);

    gtk_drawing_area_set_draw_func(mark, draw_mark, GUINT_TO_POINTER(voice), NULL);
    pl_listen(mark, adw_style_manager_get_default(), "notify::dark",
              G_CALLBACK(gtk_widget_queue_draw));
    return GTK_WIDGET(mark);
}
