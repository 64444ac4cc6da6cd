/* The title's demo: its length, whether the player survives it, and the buttons that play it. */
#include "app/look/pl-look-pages.h"

#include <glib/gi18n.h>

G_DECLARE_FINAL_TYPE(PlRecordingBar, pl_recording_bar, PL, RECORDING_BAR, PlPanel)
struct _PlRecordingBar {
    PlPanel parent_instance;

    /* Template children */
    GtkLabel *length, *fate;
};

G_DEFINE_FINAL_TYPE(PlRecordingBar, pl_recording_bar, PL_TYPE_PANEL)

/* Only the console knows how long a frame lasts, so this needs some @verdict, however old. */
static void show_length(PlRecordingBar *self, const PlDemoVerdict *verdict)
{
    const PlLayout *layout = pl_game_get_layout(pl_panel_get_game(self));
    PlRecording recording;

    if (verdict == NULL || verdict->end.room == 0) {
        gtk_label_set_text(self->length, _("Title Demo"));
        return;
    }
    pl_recording_read(&recording, layout);

    g_autofree char *text = g_strdup_printf(
        ngettext("Demo: %.1f s, %u of %u step", "Demo: %.1f s, %u of %u steps", verdict->end.room),
        pl_attract_to_seconds(&verdict->end, pl_recording_count_frames(&recording)),
        recording.n_steps, verdict->end.room);
    gtk_label_set_text(self->length, text);
}

static void pl_recording_bar_refresh(PlPanel *panel)
{
    PlRecordingBar *self = PL_RECORDING_BAR(panel);
    guint room = pl_recording_get_room(pl_game_get_layout(pl_panel_get_game(self)));
    PlDemoJudge *judge = pl_workspace_get_demo_judge(pl_panel_get_workspace(self));
    const PlDemoVerdict *verdict =
        pl_demo_judge_is_busy(judge) ? NULL : pl_demo_judge_get_verdict(judge);
    gboolean is_problem = verdict != NULL && pl_demo_verdict_is_problem(verdict);
    g_autofree char *fate =
        verdict != NULL ? pl_demo_verdict_describe(verdict) : g_strdup(_("Trying it out…"));

    show_length(self, pl_demo_judge_get_verdict(judge));
    gtk_label_set_text(self->fate, room > 0 ? fate : pl_recording_explain_absence());
    pl_widget_set_style(self->fate, "warning", is_problem);
    pl_widget_set_style(self->fate, "dim-label", !is_problem);
}

static void pl_recording_bar_class_init(PlRecordingBarClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    PL_PANEL_CLASS(klass)->is_text = TRUE;
    PL_PANEL_CLASS(klass)->refresh = pl_recording_bar_refresh;
    gtk_widget_class_set_template_from_resource(widget_class, "/plumbline/ui/pl-recording-bar.ui");
    gtk_widget_class_bind_template_child(widget_class, PlRecordingBar, length);
    gtk_widget_class_bind_template_child(widget_class, PlRecordingBar, fate);
}

static void pl_recording_bar_init(PlRecordingBar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *pl_recording_bar_new(PlWorkspace *workspace)
{
    GtkWidget *self = pl_panel_new(pl_recording_bar_get_type(), workspace, "changed", NULL);

    pl_listen(self, pl_workspace_get_demo_judge(workspace), "changed",
              G_CALLBACK(pl_panel_queue_refresh));
    return self;
}
