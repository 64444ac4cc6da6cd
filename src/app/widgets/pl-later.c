#include "app/widgets/pl-later.h"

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
