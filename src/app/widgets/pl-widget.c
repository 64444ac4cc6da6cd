#include "app/widgets/pl-widget.h"

typedef struct {
    GtkWidget *widget; /* owned once it has had its tick */
    void (*func)(GtkWidget *widget);
} Job;

static gboolean run(gpointer data)
{
    g_autofree Job *job = data;
    g_autoptr(GtkWidget) widget = job->widget;

    if (gtk_widget_get_realized(widget))
        job->func(widget);
    return G_SOURCE_REMOVE;
}

/* A tick comes before its frame is painted, and this priority after. */
static gboolean wait_for_paint(GtkWidget *widget, GdkFrameClock *clock, gpointer job)
{
    g_object_ref(widget);
    g_idle_add_full(GDK_PRIORITY_REDRAW + 1, run, g_memdup2(job, sizeof(Job)), NULL);
    return G_SOURCE_REMOVE;
}

void pl_later(gpointer widget, GCallback func)
{
    Job job = { widget, (void (*)(GtkWidget *))func };

    gtk_widget_add_tick_callback(widget, wait_for_paint, g_memdup2(&job, sizeof job), g_free);
}

void pl_listen(gpointer listener, gpointer source, const char *signal, GCallback func)
{
    g_signal_connect_object(source, signal, func, listener, G_CONNECT_SWAPPED);
}

void pl_bin_focus_child(AdwBin *bin)
{
    if (!gtk_widget_grab_focus(adw_bin_get_child(bin)))
        gtk_widget_child_focus(GTK_WIDGET(bin), GTK_DIR_TAB_FORWARD);
}

void pl_widget_set_style(gpointer widget, const char *name, gboolean on)
{
    if (on)
        gtk_widget_add_css_class(widget, name);
    else
        gtk_widget_remove_css_class(widget, name);
}

void pl_label_show_text(GtkLabel *label, const char *text)
{
    gtk_label_set_label(label, text != NULL ? text : "");
    gtk_widget_set_visible(GTK_WIDGET(label), text != NULL && *text != '\0');
}

void pl_widget_set_accessible_label(gpointer widget, const char *label)
{
    gtk_accessible_update_property(widget, GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
}

void pl_split_button_name_arrow(AdwSplitButton *button)
{
    GtkWidget *arrow = gtk_widget_get_last_child(GTK_WIDGET(button));

    pl_widget_set_accessible_label(arrow, adw_split_button_get_dropdown_tooltip(button));
}
