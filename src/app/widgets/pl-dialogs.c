#include "app/widgets/pl-dialogs.h"

#include <glib/gi18n.h>

#include "app/widgets/pl-later.h"

/* The parent owns its chooser, which GTK leaves to the caller, under this key. */
#define CHOOSER_KEY "pl-file-chooser"

typedef struct {
    GtkWindow *parent; /* weak */
    PlResponseFunc on_response;
    PlFileFunc on_file;
    gpointer data;
    GDestroyNotify destroy;
} Callback;

static void free_callback(gpointer data, GClosure *closure)
{
    Callback *callback = data;

    g_clear_weak_pointer(&callback->parent);
    if (callback->destroy != NULL)
        callback->destroy(callback->data);
    g_free(callback);
}

static void connect_response(gpointer dialog, GtkWindow *parent, GCallback handler, Callback model)
{
    Callback *callback = g_memdup2(&model, sizeof model);

    g_set_weak_pointer(&callback->parent, parent);
    g_signal_connect_data(dialog, "response", handler, callback, free_callback, 0);
}

static void pass_response(AdwMessageDialog *dialog, const char *response, Callback *callback)
{
    if (callback->parent != NULL && callback->on_response != NULL)
        callback->on_response(callback->parent, response, callback->data);
}

static void present_dialogs(GtkWindow *parent)
{
    g_autoptr(GList) windows = gtk_window_list_toplevels();

    for (GList *link = windows; link != NULL; link = link->next) {
        if (ADW_IS_MESSAGE_DIALOG(link->data) && gtk_window_get_transient_for(link->data) == parent)
            gtk_window_present(link->data);
    }
}

void pl_dialog_ask(gpointer parent, const PlQuestion *question, PlResponseFunc func, gpointer data,
                   GDestroyNotify destroy)
{
    AdwMessageDialog *dialog =
        ADW_MESSAGE_DIALOG(adw_message_dialog_new(parent, question->heading, question->body));

    adw_message_dialog_set_close_response(dialog, question->responses[0].id);
    adw_message_dialog_set_default_response(dialog, question->responses[0].id);
    for (gsize i = 0; i < G_N_ELEMENTS(question->responses) && question->responses[i].id; i++) {
        const PlResponse *response = &question->responses[i];

        adw_message_dialog_add_response(dialog, response->id, response->label);
        adw_message_dialog_set_response_appearance(dialog, response->id, response->appearance);
        if (response->appearance == ADW_RESPONSE_SUGGESTED)
            adw_message_dialog_set_default_response(dialog, response->id);
    }
    adw_message_dialog_set_extra_child(dialog, question->extra);
    gtk_window_set_title(GTK_WINDOW(dialog), question->heading);
    connect_response(dialog, parent, G_CALLBACK(pass_response),
                     (Callback){ .on_response = func, .data = data, .destroy = destroy });
    /* A window opens its file before it is shown, and would then cover what was said about it. */
    if (gtk_widget_get_visible(parent))
        gtk_window_present(GTK_WINDOW(dialog));
    else
        pl_later(parent, G_CALLBACK(present_dialogs));
}

void pl_dialog_tell(gpointer parent, const char *heading, const char *body)
{
    pl_dialog_ask(parent, &(PlQuestion){ heading, body, { { "close", _("_Close") } } }, NULL, NULL,
                  NULL);
}

static void pass_file(GtkFileChooser *chooser, int response, Callback *callback)
{
    /* The callback may ask for the next file, which takes this chooser's place. */
    G_GNUC_UNUSED g_autoptr(GObject) keep =
        g_object_steal_data(G_OBJECT(callback->parent), CHOOSER_KEY);
    g_autoptr(GFile) file =
        response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file(chooser) : NULL;

    callback->on_file(callback->parent, file, callback->data);
}

static void add_filters(GtkFileChooser *chooser, const PlFileType *type)
{
    g_autoptr(GtkFileFilter) wanted = gtk_file_filter_new();
    g_autoptr(GtkFileFilter) all = gtk_file_filter_new();

    gtk_file_filter_set_name(wanted, _(type->name));
    for (gsize i = 0; i < G_N_ELEMENTS(type->suffixes) && type->suffixes[i] != NULL; i++)
        gtk_file_filter_add_suffix(wanted, type->suffixes[i]);
    gtk_file_filter_set_name(all, _("All Files"));
    gtk_file_filter_add_pattern(all, "*");
    gtk_file_chooser_add_filter(chooser, wanted);
    gtk_file_chooser_add_filter(chooser, all);
}

void pl_choose_file(gpointer parent, const PlFileRequest *request, PlFileFunc func, gpointer data,
                    GDestroyNotify destroy)
{
    GtkFileChooserNative *native =
        gtk_file_chooser_native_new(request->title, parent, request->action, NULL, NULL);
    GtkFileChooser *chooser = GTK_FILE_CHOOSER(native);

    if (request->type != NULL)
        add_filters(chooser, request->type);
    if (request->folder != NULL)
        gtk_file_chooser_set_current_folder(chooser, request->folder, NULL);
    if (request->name != NULL)
        gtk_file_chooser_set_current_name(chooser, request->name);
    connect_response(native, parent, G_CALLBACK(pass_file),
                     (Callback){ .on_file = func, .data = data, .destroy = destroy });
    g_object_set_data_full(parent, CHOOSER_KEY, native, g_object_unref);
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(native), TRUE);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(native));
}
