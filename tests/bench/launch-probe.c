/* Preloaded into a GTK program by bench-launch, so that the program needs no code to be measured.
 *
 * It waits for the first frame with a widget of the type that PL_PROBE_TYPE names, and then for the
 * program to come to rest. It prints the monotonic time and the CPU time of that frame, both in
 * microseconds, and the peak resident memory in KiB, and ends the program.
 */
#include <gtk/gtk.h>
#include <stdio.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#define REST_MS 500

static gboolean shows(GtkWidget *root, const char *type_name)
{
    GtkWidget *widget = root;

    while (widget != NULL && !g_str_equal(G_OBJECT_TYPE_NAME(widget), type_name)) {
        GtkWidget *next = gtk_widget_get_first_child(widget);

        for (; next == NULL && widget != root; widget = gtk_widget_get_parent(widget))
            next = gtk_widget_get_next_sibling(widget);
        widget = next;
    }
    return widget != NULL && gtk_widget_get_mapped(widget) && gtk_widget_get_width(widget) > 0;
}

static void finish(gpointer data)
{
    struct rusage usage;

    getrusage(RUSAGE_SELF, &usage);
    g_print("%ld\n", usage.ru_maxrss);
    _exit(EXIT_SUCCESS);
}

static gboolean after_paint(GSignalInvocationHint *hint, guint n_values, const GValue *values,
                            gpointer data)
{
    GList *windows = gtk_application_get_windows(GTK_APPLICATION(g_application_get_default()));

    if (windows == NULL || !shows(windows->data, g_getenv("PL_PROBE_TYPE")))
        return TRUE;
    gdk_display_sync(gdk_display_get_default());
    g_print("%" G_GINT64_FORMAT " %ld ", g_get_monotonic_time(), (long)clock());
    g_timeout_add_once(REST_MS, finish, NULL);
    return FALSE;
}

__attribute__((constructor)) static void install(void)
{
    g_unsetenv("LD_PRELOAD");
    g_type_class_ref(GDK_TYPE_FRAME_CLOCK);
    g_signal_add_emission_hook(g_signal_lookup("after-paint", GDK_TYPE_FRAME_CLOCK), 0, after_paint,
                               NULL, NULL);
}
