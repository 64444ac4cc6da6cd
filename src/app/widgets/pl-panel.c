#include "app/widgets/pl-panel.h"

#include "app/widgets/pl-settings.h"

/* Nobody reads numbers that change faster, and each change lays the window out anew. */
#define DRAG_INTERVAL (100 * G_TIME_SPAN_MILLISECOND)

typedef struct {
    PlWorkspace *workspace; /* owned */
    gboolean is_stale, is_refreshing;
    guint tick;
    gint64 period; /* of DRAG_INTERVAL, in which it was last refreshed */
} PlPanelPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE(PlPanel, pl_panel, ADW_TYPE_BIN)

static void refresh(PlPanel *self)
{
    PlPanelPrivate *priv = pl_panel_get_instance_private(self);

    if (!priv->is_stale)
        return;
    priv->is_stale = FALSE;
    priv->is_refreshing = TRUE;
    PL_PANEL_GET_CLASS(self)->refresh(self);
    priv->is_refreshing = FALSE;
}

static gboolean refresh_for_frame(GtkWidget *widget, GdkFrameClock *clock, gpointer user_data)
{
    PlPanelPrivate *priv = pl_panel_get_instance_private(PL_PANEL(widget));

    /* All such panels take the same frame, so that the frames between repaint only the canvas. */
    gint64 period = gdk_frame_clock_get_frame_time(clock) / DRAG_INTERVAL;

    if (PL_PANEL_GET_CLASS(widget)->is_text && period == priv->period &&
        pl_document_is_editing(pl_panel_get_document(widget)))
        return G_SOURCE_CONTINUE;
    priv->period = period;
    priv->tick = 0;
    if (gtk_widget_get_mapped(widget))
        refresh(PL_PANEL(widget));
    return G_SOURCE_REMOVE;
}

void pl_panel_queue_refresh(gpointer self)
{
    PlPanelPrivate *priv = pl_panel_get_instance_private(self);

    priv->is_stale = TRUE;
    if (priv->tick == 0 && gtk_widget_get_mapped(self))
        priv->tick = gtk_widget_add_tick_callback(self, refresh_for_frame, NULL, NULL);
}

static void pl_panel_map(GtkWidget *widget)
{
    refresh(PL_PANEL(widget));
    GTK_WIDGET_CLASS(pl_panel_parent_class)->map(widget);

    PlPanelPrivate *priv = pl_panel_get_instance_private(PL_PANEL(widget));
    if (priv->is_stale)
        pl_panel_queue_refresh(widget);
}

static void pl_panel_dispose(GObject *object)
{
    PlPanelPrivate *priv = pl_panel_get_instance_private(PL_PANEL(object));

    /* Controls that are torn down emit signals too, which are no more the user's doing. */
    priv->is_refreshing = TRUE;
    /* The template would unparent a named child, and leave the bin holding it. */
    adw_bin_set_child(ADW_BIN(object), NULL);
    gtk_widget_dispose_template(GTK_WIDGET(object), G_OBJECT_TYPE(object));
    G_OBJECT_CLASS(pl_panel_parent_class)->dispose(object);
}

static void pl_panel_finalize(GObject *object)
{
    PlPanelPrivate *priv = pl_panel_get_instance_private(PL_PANEL(object));

    g_clear_object(&priv->workspace);
    G_OBJECT_CLASS(pl_panel_parent_class)->finalize(object);
}

static void pl_panel_class_init(PlPanelClass *klass)
{
    G_OBJECT_CLASS(klass)->dispose = pl_panel_dispose;
    G_OBJECT_CLASS(klass)->finalize = pl_panel_finalize;
    GTK_WIDGET_CLASS(klass)->map = pl_panel_map;
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(klass), GTK_ACCESSIBLE_ROLE_GROUP);
}

static void pl_panel_init(PlPanel *self)
{
}

gpointer pl_panel_new(GType type, PlWorkspace *workspace, ...)
{
    g_return_val_if_fail(PL_IS_WORKSPACE(workspace), NULL);

    PlPanel *self = g_object_new(type, NULL);
    PlPanelPrivate *priv = pl_panel_get_instance_private(self);
    va_list signals;

    priv->workspace = g_object_ref(workspace);
    priv->is_stale = TRUE;
    va_start(signals, workspace);
    for (const char *signal; (signal = va_arg(signals, const char *)) != NULL;) {
        gboolean of_document = g_signal_lookup(signal, PL_TYPE_DOCUMENT) != 0;

        pl_listen(self, of_document ? (gpointer)pl_panel_get_document(self) : workspace, signal,
                  G_CALLBACK(pl_panel_queue_refresh));
    }
    va_end(signals);
    pl_settings_follow_palette(self, G_CALLBACK(pl_panel_queue_refresh));
    return self;
}

PlWorkspace *pl_panel_get_workspace(gpointer self)
{
    PlPanelPrivate *priv = pl_panel_get_instance_private(self);

    return priv->workspace;
}

PlDocument *pl_panel_get_document(gpointer self)
{
    return pl_workspace_get_document(pl_panel_get_workspace(self));
}

const PlGame *pl_panel_get_game(gpointer self)
{
    return pl_document_get_game(pl_panel_get_document(self));
}

gboolean pl_panel_is_refreshing(gpointer self)
{
    PlPanelPrivate *priv = pl_panel_get_instance_private(self);

    return priv->is_refreshing || priv->workspace == NULL;
}
