#include "app/play/pl-demo-banner.h"

#include <glib/gi18n.h>

#include "app/play/pl-controls.h"
#include "app/widgets/pl-widget.h"

struct _PlDemoBanner {
    AdwBin parent_instance;

    /* Template children */
    GtkImage *icon;
    GtkInscription *heading, *detail;
    GtkWidget *record, *discard, *keep;
};

G_DEFINE_FINAL_TYPE(PlDemoBanner, pl_demo_banner, ADW_TYPE_BIN)

static char *count_steps_left(const PlAttract *demo)
{
    guint n_left = demo->room - demo->recording.n_steps;

    return g_strdup_printf(ngettext("Recording: %u step left", "Recording: %u steps left", n_left),
                           n_left);
}

static char *make_heading(const PlAttract *demo)
{
    switch (demo->state) {
    case PL_ATTRACT_RUNNING:
        return demo->records ? count_steps_left(demo) : g_strdup(_("Watching the demo"));
    case PL_ATTRACT_OVER:
        return g_strdup(demo->records ? _("No steps are left") : _("The demo is over"));
    case PL_ATTRACT_DIED:
        return g_strdup(_("The player has died"));
    case PL_ATTRACT_LEFT:
        return g_strdup(_("The player has left the area"));
    case PL_ATTRACT_STOPPED:
        return g_strdup(_("Recording stopped"));
    default:
        return g_strdup(_("The game hangs"));
    }
}

static char *make_detail(const PlAttract *demo)
{
    double seconds = pl_attract_to_seconds(demo, demo->frame);

    if (!demo->records)
        return g_strdup_printf(
            _("%.1f of %.1f s"), seconds,
            pl_attract_to_seconds(demo, pl_recording_count_frames(&demo->recording)));
    if (demo->frame == 0)
        return g_strdup(_("It starts with your first button"));
    if (demo->state == PL_ATTRACT_RUNNING)
        return g_strdup_printf(_("%.1f s · Each change of buttons takes a step"), seconds);
    return g_strdup_printf(_("%.1f s · Keep it, or rewind and play on"), seconds);
}

static void name_keep_button(PlDemoBanner *self)
{
    g_autofree char *key = pl_control_describe_binding(PL_CONTROL_START, PL_DEVICE_KEYBOARD);
    const char *label = _("Make This the Title’s Demo");
    g_autofree char *tip = key != NULL ? g_strdup_printf("%s (%s)", label, key) : g_strdup(label);

    gtk_widget_set_tooltip_text(self->keep, tip);
}

void pl_demo_banner_show(PlDemoBanner *self, const PlAttract *demo)
{
    gtk_widget_set_visible(GTK_WIDGET(self), demo != NULL);
    if (demo == NULL)
        return;

    gboolean is_running = demo->state == PL_ATTRACT_RUNNING;
    g_autofree char *heading = make_heading(demo);
    g_autofree char *detail = make_detail(demo);
    const char *icon = !is_running     ? "media-playback-stop-symbolic"
                       : demo->records ? "media-record-symbolic"
                                       : "media-playback-start-symbolic";

    /* Setting the same one again would lay the window out in every frame. */
    if (g_strcmp0(icon, gtk_image_get_icon_name(self->icon)) != 0)
        gtk_image_set_from_icon_name(self->icon, icon);
    pl_widget_set_style(self->icon, "error", is_running && demo->records);
    gtk_inscription_set_text(self->heading, heading);
    gtk_inscription_set_text(self->detail, detail);
    gtk_widget_set_visible(self->record, !demo->records);
    gtk_widget_set_visible(self->discard, demo->records);
    gtk_widget_set_visible(self->keep, demo->records);
    gtk_widget_set_sensitive(self->keep, demo->frame > 0);
    pl_widget_set_style(self->keep, "suggested-action", !is_running);
}

static void pl_demo_banner_dispose(GObject *object)
{
    gtk_widget_dispose_template(GTK_WIDGET(object), PL_TYPE_DEMO_BANNER);
    G_OBJECT_CLASS(pl_demo_banner_parent_class)->dispose(object);
}

static void pl_demo_banner_class_init(PlDemoBannerClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = pl_demo_banner_dispose;
    gtk_widget_class_set_template_from_resource(widget_class, "/plumbline/ui/pl-demo-banner.ui");
    gtk_widget_class_bind_template_child(widget_class, PlDemoBanner, icon);
    gtk_widget_class_bind_template_child(widget_class, PlDemoBanner, heading);
    gtk_widget_class_bind_template_child(widget_class, PlDemoBanner, detail);
    gtk_widget_class_bind_template_child(widget_class, PlDemoBanner, record);
    gtk_widget_class_bind_template_child(widget_class, PlDemoBanner, discard);
    gtk_widget_class_bind_template_child(widget_class, PlDemoBanner, keep);
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
}

static void pl_demo_banner_init(PlDemoBanner *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    name_keep_button(self);
}
