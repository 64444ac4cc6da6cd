#include "config.h"

#include "app/window/pl-application.h"

#include <glib/gi18n.h>

#include "app/play/pl-palette-preference.h"
#include "app/widgets/pl-shortcuts.h"
#include "app/window/pl-window.h"
#include "edit/session/pl-opening.h"

static void open_window(GtkApplication *self, GFile *file)
{
    PlWindow *window = pl_window_new(self);
    gboolean is_first = gtk_application_get_windows(self)->next == NULL;

    pl_opening_open(pl_window_get_session(window), file);
    gtk_window_present(GTK_WINDOW(window));
    if (is_first)
        pl_opening_offer_recovery(pl_window_get_session(window));
}

static void new_window_action(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    open_window(self, NULL);
}

/* Window by window, so that each can ask about its unsaved work. */
static void quit_action(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    g_autoptr(GList) windows = g_list_copy(gtk_application_get_windows(self));

    for (GList *link = windows; link != NULL; link = link->next)
        gtk_window_close(link->data);
}

static void about_action(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    /* clang-format off */
    adw_show_about_window(gtk_application_get_active_window(self),
        "application-name", g_get_application_name(),
        "application-icon", PL_APP_ID,
        "version", PL_VERSION,
        "license-type", GTK_LICENSE_GPL_3_0,
        "comments", _("A level editor for Super Mario Bros. It works on your own ROM; no part of "
                      "Nintendo’s game is included."),
        NULL);
    /* clang-format on */
}

static const GActionEntry actions[] = {
    { "about", about_action },
    { "new-window", new_window_action },
    { "quit", quit_action },
};

static void start_up(GtkApplication *self)
{
    g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
    pl_shortcuts_install(self);
    pl_palette_preference_follow();
}

static void open_files(GtkApplication *self, GFile **files, int n_files)
{
    for (int i = 0; i < n_files; i++)
        open_window(self, files[i]);
}

static int handle_options(GtkApplication *self, GVariantDict *options)
{
    const int carry_on = -1;

    if (!g_variant_dict_contains(options, "version"))
        return carry_on;
    g_print("plumbline %s\n", PL_VERSION);
    return EXIT_SUCCESS;
}

GApplication *pl_application_new(void)
{
    GApplication *self = G_APPLICATION(adw_application_new(PL_APP_ID, G_APPLICATION_HANDLES_OPEN));

    g_application_set_resource_base_path(self, "/plumbline/ui");
    g_application_set_option_context_parameter_string(self, _("[FILE…]"));
    g_application_add_main_option(self, "version", 0, G_OPTION_FLAG_NONE, G_OPTION_ARG_NONE,
                                  _("Print the version"), NULL);
    g_signal_connect(self, "handle-local-options", G_CALLBACK(handle_options), NULL);
    g_signal_connect(self, "startup", G_CALLBACK(start_up), NULL);
    g_signal_connect(self, "activate", G_CALLBACK(open_window), NULL);
    g_signal_connect(self, "open", G_CALLBACK(open_files), NULL);
    return self;
}
