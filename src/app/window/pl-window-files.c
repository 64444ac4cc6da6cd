/* The window's actions for files, and the file that it holds. */
#include "app/window/pl-window-files.h"

#include <glib/gi18n.h>

#include "app/widgets/pl-later.h"
#include "app/window/pl-recent.h"

const PlFileType pl_rom_file_type = { N_("ROMs"), { "nes", "fds", "qd", "unh", "zip" } };

typedef enum {
    NEEDS_NOTHING,
    NEEDS_DOCUMENT,
    NEEDS_REAL_AREA
} Need;

typedef struct {
    const char *name;
    Need need;
    void (*run)(PlWindow *self);
} FileAction;

static void export_patch(PlWindow *self, gpointer unused)
{
    pl_window_export_patch(self);
}

/* An error that was saved as work in progress is still none to hand to players. */
static void check_and_export_patch(PlWindow *self)
{
    pl_window_ask_about_errors(self, pl_document_file_get_first_rom(pl_window_get_storage(self)),
                               _("_Export Anyway"), export_patch, NULL);
}

static const FileAction actions[] = {
    { "open", NEEDS_NOTHING, pl_window_choose_and_open },
    { "open-demo", NEEDS_NOTHING, pl_window_open_demo },
    { "save", NEEDS_DOCUMENT, pl_window_save },
    { "save-as", NEEDS_DOCUMENT, pl_window_save_as },
    { "import-area", NEEDS_REAL_AREA, pl_window_choose_import },
    { "export-area", NEEDS_DOCUMENT, pl_window_export_area },
    { "export-picture", NEEDS_DOCUMENT, pl_window_export_area_picture },
    { "export-pictures", NEEDS_DOCUMENT, pl_window_export_game_pictures },
    { "export-patch", NEEDS_DOCUMENT, check_and_export_patch },
    { "show-differences", NEEDS_DOCUMENT, pl_window_show_differences },
    { "choose-clean-rom", NEEDS_NOTHING, pl_window_choose_clean_rom },
};

static void run_action(GAction *action, GVariant *parameter, PlWindow *self)
{
    PlDocument *document = pl_window_get_document(self);

    /* A shortcut can come in the middle of a drag. */
    if (document != NULL && pl_document_is_editing(document))
        return;
    for (gsize i = 0; i < G_N_ELEMENTS(actions); i++) {
        if (g_str_equal(actions[i].name, g_action_get_name(action)))
            actions[i].run(self);
    }
}

static void open_uri_action(GSimpleAction *action, GVariant *uri, gpointer self)
{
    g_autoptr(GFile) file = g_file_new_for_uri(g_variant_get_string(uri, NULL));

    pl_window_open(self, file);
}

static void update_actions(PlWindow *self)
{
    PlDocument *document = self->recovery != NULL ? pl_window_get_document(self) : NULL;
    Need met = NEEDS_NOTHING;

    if (document != NULL)
        met = pl_document_is_editable(document) ? NEEDS_REAL_AREA : NEEDS_DOCUMENT;
    for (gsize i = 0; i < G_N_ELEMENTS(actions); i++)
        pl_window_enable_action(self, actions[i].name, actions[i].need <= met);
}

PlDocumentFile *pl_window_get_storage(PlWindow *self)
{
    return self->recovery != NULL ? pl_recovery_get_storage(self->recovery) : NULL;
}

PlWindow *pl_window_get_vacant(PlWindow *self)
{
    if (!pl_window_has_unsaved_work(self))
        return self;

    PlWindow *window = pl_window_new(gtk_window_get_application(GTK_WINDOW(self)));
    gtk_window_present(GTK_WINDOW(window));
    return window;
}

static void warn_of_no_recovery(PlWindow *self, const char *message)
{
    pl_window_toast_printf(self, _("Unsaved work would not survive a crash. %s"), message);
}

static void follow(PlWindow *self, gpointer object, const char *signal, GCallback handler)
{
    g_signal_connect_object(object, signal, handler, self, G_CONNECT_SWAPPED);
}

void pl_window_take_recovery(PlWindow *self, PlRecovery *recovery)
{
    if (self->recovery != NULL)
        g_signal_handlers_disconnect_by_data(pl_window_get_storage(self), self);
    g_set_object(&self->recovery, recovery);

    PlDocumentFile *storage = pl_window_get_storage(self);
    if (storage != NULL) {
        follow(self, storage, "origin-changed", G_CALLBACK(pl_window_show_file_state));
        follow(self, storage, "state-changed", G_CALLBACK(pl_window_show_file_state));
        follow(self, storage, "changed-on-disk", G_CALLBACK(pl_window_take_in_changes));
        follow(self, recovery, "failed", G_CALLBACK(warn_of_no_recovery));
    }
    pl_window_set_document(self, storage != NULL ? pl_document_file_get_document(storage) : NULL);
    pl_window_show_file_state(self);
}

PlWindow *pl_window_show_game(PlWindow *self, PlGame *game, const PlFileOrigin *origin)
{
    g_autoptr(PlDocument) document = pl_document_new(game);
    g_autoptr(PlDocumentFile) storage = pl_document_file_new(document, origin);
    g_autoptr(PlRecovery) recovery = pl_recovery_new(storage);
    PlWindow *window = pl_window_get_vacant(self);

    pl_window_take_recovery(window, recovery);
    return window;
}

void pl_window_toast_printf(PlWindow *self, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    pl_window_toast(self, text);
}

void pl_window_choose_output(PlWindow *self, const char *title, const PlFileType *type,
                             const char *name, PlFileFunc func)
{
    g_autoptr(GFile) folder = pl_document_file_get_folder(pl_window_get_storage(self));

    pl_choose_file(self,
                   &(PlFileRequest){ title, GTK_FILE_CHOOSER_ACTION_SAVE, type, folder, name },
                   func, NULL, NULL);
}

gboolean pl_window_write_output(PlWindow *self, GFile *file, GBytes *contents)
{
    g_autoptr(GError) error = NULL;
    GFile *own = pl_document_file_get_origin(pl_window_get_storage(self))->file;

    if (own != NULL && pl_file_is_same(file, own))
        pl_dialog_tell(self, _("Could Not Export"),
                       _("That is the open game’s own file. Choose another name."));
    else if (!pl_output_write(file, contents, &error))
        pl_dialog_tell(self, _("Could Not Export"), error->message);
    else
        return TRUE;
    return FALSE;
}

static gboolean is_area_file(GFile *file)
{
    g_autofree char *name = pl_file_get_display_name(file);
    g_autofree char *lower = g_ascii_strdown(name, -1);
    g_autoptr(PlRom) rom = pl_rom_load(file, NULL, NULL);

    return rom == NULL && (g_str_has_suffix(lower, ".json") || g_str_has_suffix(lower, ".bin"));
}

static gboolean drop_file(PlWindow *self, const GValue *value)
{
    GFile *file = g_value_get_object(value);

    if (g_action_group_get_action_enabled(G_ACTION_GROUP(self), "import-area") &&
        is_area_file(file))
        pl_window_import(self, file);
    else
        pl_window_open(self, file);
    return TRUE;
}

static void add_menus(PlWindow *self)
{
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource("/plumbline/ui/pl-file-menus.ui");
    GMenu *open_menu = G_MENU(gtk_builder_get_object(builder, "open_menu"));
    g_autoptr(GMenuModel) recent = pl_recent_menu_new();

    g_menu_prepend_section(open_menu, NULL, recent);
    adw_split_button_set_menu_model(self->open_button, G_MENU_MODEL(open_menu));
    g_menu_append_section(self->file_section, NULL,
                          G_MENU_MODEL(gtk_builder_get_object(builder, "file_menu")));
    gtk_menu_button_set_menu_model(self->menu_button, self->main_menu);
}

/* No monitor hears of a folder further up being moved, or of changes from another machine. */
static void look_on_return(PlWindow *self)
{
    if (self->recovery != NULL && gtk_window_is_active(GTK_WINDOW(self)))
        pl_document_file_look_soon(pl_window_get_storage(self));
}

void pl_window_init_files(PlWindow *self)
{
    static const GActionEntry open_uri = { "open-uri", open_uri_action, "s" };
    GtkDropTarget *drop = gtk_drop_target_new(G_TYPE_FILE, GDK_ACTION_COPY);

    for (gsize i = 0; i < G_N_ELEMENTS(actions); i++) {
        g_autoptr(GSimpleAction) action = g_simple_action_new(actions[i].name, NULL);
        g_signal_connect(action, "activate", G_CALLBACK(run_action), self);
        g_action_map_add_action(G_ACTION_MAP(self), G_ACTION(action));
    }
    g_action_map_add_action_entries(G_ACTION_MAP(self), &open_uri, 1, self);
    update_actions(self);
    pl_later(self, G_CALLBACK(add_menus));

    g_signal_connect_swapped(drop, "drop", G_CALLBACK(drop_file), self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(drop));
    g_signal_connect(self, "close-request", G_CALLBACK(pl_window_ask_before_closing), NULL);
    g_signal_connect(self, "notify::is-active", G_CALLBACK(look_on_return), NULL);
    g_signal_connect(self, "document-changed", G_CALLBACK(update_actions), NULL);
    g_signal_group_connect_swapped(self->document_signals, "place-changed",
                                   G_CALLBACK(update_actions), self);
}
