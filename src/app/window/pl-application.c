#include "config.h"

#include "app/window/pl-application.h"

#include <glib/gi18n.h>

#include "app/widgets/pl-shortcuts.h"
#include "app/window/pl-window.h"

struct _PlApplication {
    AdwApplication parent_instance;
};

G_DEFINE_FINAL_TYPE(PlApplication, pl_application, ADW_TYPE_APPLICATION)

static void open_window(PlApplication *self, GFile *file)
{
    PlWindow *window = pl_window_new(GTK_APPLICATION(self));
    gboolean is_first = gtk_application_get_windows(GTK_APPLICATION(self))->next == NULL;

    pl_window_open(window, file);
    gtk_window_present(GTK_WINDOW(window));
    if (is_first)
        pl_window_offer_recovery(window);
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

static void pl_application_startup(GApplication *application)
{
    G_APPLICATION_CLASS(pl_application_parent_class)->startup(application);

    g_action_map_add_action_entries(G_ACTION_MAP(application), actions, G_N_ELEMENTS(actions),
                                    application);
    pl_shortcuts_install(GTK_APPLICATION(application));
}

static void pl_application_activate(GApplication *application)
{
    open_window(PL_APPLICATION(application), NULL);
}

static void pl_application_open(GApplication *application, GFile **files, int n_files,
                                const char *hint)
{
    for (int i = 0; i < n_files; i++)
        open_window(PL_APPLICATION(application), files[i]);
}

static int pl_application_handle_local_options(GApplication *application, GVariantDict *options)
{
    const int carry_on = -1;

    if (!g_variant_dict_contains(options, "version"))
        return carry_on;
    g_print("plumbline %s\n", PL_VERSION);
    return EXIT_SUCCESS;
}

static void pl_application_class_init(PlApplicationClass *klass)
{
    GApplicationClass *application_class = G_APPLICATION_CLASS(klass);

    application_class->startup = pl_application_startup;
    application_class->activate = pl_application_activate;
    application_class->open = pl_application_open;
    application_class->handle_local_options = pl_application_handle_local_options;
}

static void pl_application_init(PlApplication *self)
{
    g_application_set_option_context_parameter_string(G_APPLICATION(self), _("[FILE…]"));
    g_application_add_main_option(G_APPLICATION(self), "version", 0, G_OPTION_FLAG_NONE,
                                  G_OPTION_ARG_NONE, _("Print the version"), NULL);
}

PlApplication *pl_application_new(void)
{
    PlApplication *self = g_object_new(PL_TYPE_APPLICATION, "application-id", PL_APP_ID, "flags",
                                       G_APPLICATION_HANDLES_OPEN, NULL);

    g_application_set_resource_base_path(G_APPLICATION(self), "/plumbline/ui");
    return self;
}
