#include "app/window/pl-window-private.h"

#include <glib/gi18n.h>

#include "app/panels/pl-preview-button.h"
#include "app/widgets/pl-panel.h"
#include "app/widgets/pl-settings.h"

G_DEFINE_FINAL_TYPE(PlWindow, pl_window, ADW_TYPE_APPLICATION_WINDOW)

static guint document_changed_signal;

static char *describe_place(PlDocument *document)
{
    const PlPlace *place = pl_document_get_place(document);
    const char *type = _(pl_area_type_name(pl_document_get_area(document)->type)->label);

    if (place->role == PL_PLACE_UNUSED)
        return g_strdup_printf(_("Unused Area · %s"), type);

    g_autofree char *level = pl_place_get_level_name(pl_document_get_game(document), place);
    if (place->role == PL_PLACE_ROOM)
        return g_strdup_printf(_("%s · Room $%02X · %s"), level, place->pointer, type);
    return g_strdup_printf("%s · %s", level, place->role == PL_PLACE_INTRO ? _("Intro") : type);
}

static void update_title(PlWindow *self)
{
    PlDocument *document = pl_window_get_document(self);
    const char *name = self->file_name != NULL ? self->file_name : "";
    gboolean modified = document != NULL && pl_document_is_modified(document);
    g_autofree char *file = g_strconcat(modified ? "• " : "", name, NULL);
    g_autofree char *place =
        document != NULL ? describe_place(document) : g_strdup(g_get_application_name());
    g_autofree char *title = g_strdup_printf("%s (%s) – %s", file, place, g_get_application_name());

    adw_window_title_set_title(self->title, place);
    adw_window_title_set_subtitle(self->title, file);
    gtk_window_set_title(GTK_WINDOW(self), document != NULL ? title : place);
}

static void update_header(PlWindow *self)
{
    update_title(self);
    pl_window_update_actions(self);
}

static void show_notice(PlWindow *self, const char *text)
{
    if (self->notice != NULL)
        adw_toast_dismiss(self->notice);
    g_set_weak_pointer(&self->notice, pl_window_toast(self, text));
}

static void remove_editor(PlWindow *self)
{
    adw_bin_set_child(self->preview_slot, NULL);
    adw_bin_set_child(self->editor_slot, NULL);
    if (self->workspace != NULL)
        g_signal_handlers_disconnect_by_data(self->workspace, self);
    g_clear_object(&self->workspace);
}

static void add_editor(PlWindow *self, PlDocument *document)
{
    self->workspace = pl_workspace_new(document);
    g_signal_connect_object(self->workspace, "notice", G_CALLBACK(show_notice), self,
                            G_CONNECT_SWAPPED);
    adw_bin_set_child(self->editor_slot, pl_editor_view_new(self->workspace));
    adw_bin_set_child(self->preview_slot, pl_preview_button_new(self->workspace));
    pl_window_show_page(self, NULL);
    gtk_widget_grab_focus(adw_bin_get_child(self->editor_slot));
}

void pl_window_set_document(PlWindow *self, PlDocument *document)
{
    g_return_if_fail(PL_IS_WINDOW(self));

    remove_editor(self);
    if (document != NULL)
        add_editor(self, document);
    g_signal_group_set_target(self->document_signals, document);
    update_header(self);
    g_signal_emit(self, document_changed_signal, 0);
}

void pl_window_set_file_name(PlWindow *self, const char *name)
{
    g_return_if_fail(PL_IS_WINDOW(self));

    g_free(self->file_name);
    self->file_name = g_strdup(name);
    update_title(self);
}

PlDocument *pl_window_get_document(PlWindow *self)
{
    return self->workspace != NULL ? pl_workspace_get_document(self->workspace) : NULL;
}

PlWorkspace *pl_window_get_workspace(PlWindow *self)
{
    return self->workspace;
}

PlEditorView *pl_window_get_editor(PlWindow *self)
{
    return self->workspace != NULL ? PL_EDITOR_VIEW(adw_bin_get_child(self->editor_slot)) : NULL;
}

void pl_window_show_page(PlWindow *self, GtkWidget *page)
{
    GtkWidget *old_page = gtk_stack_get_child_by_name(self->pages, "page");

    if (old_page != NULL)
        gtk_stack_remove(self->pages, old_page);
    if (page != NULL)
        gtk_stack_add_named(self->pages, page, "page");
    gtk_stack_set_visible_child_name(self->pages, page != NULL ? "page" : "editor");
}

AdwToast *pl_window_toast(PlWindow *self, const char *text)
{
    g_autofree char *markup = g_markup_escape_text(text, -1);
    AdwToast *toast = adw_toast_new(markup);
    PlEditorView *editor = pl_window_get_editor(self);
    AdwToastOverlay *over_canvas = editor != NULL ? pl_editor_view_get_toasts(editor) : NULL;

    adw_toast_overlay_add_toast(over_canvas != NULL ? over_canvas : self->toasts, toast);
    return toast;
}

static void restore_size(GtkWindow *window)
{
    GSettings *settings = pl_settings_get();

    gtk_window_set_default_size(window, g_settings_get_int(settings, "window-width"),
                                g_settings_get_int(settings, "window-height"));
    if (g_settings_get_boolean(settings, "window-maximized"))
        gtk_window_maximize(window);
}

static void pl_window_unmap(GtkWidget *widget)
{
    GSettings *settings = pl_settings_get();
    int width, height;

    gtk_window_get_default_size(GTK_WINDOW(widget), &width, &height);
    g_settings_set_int(settings, "window-width", width);
    g_settings_set_int(settings, "window-height", height);
    g_settings_set_boolean(settings, "window-maximized",
                           gtk_window_is_maximized(GTK_WINDOW(widget)));
    GTK_WIDGET_CLASS(pl_window_parent_class)->unmap(widget);
}

static void pl_window_dispose(GObject *object)
{
    PlWindow *self = PL_WINDOW(object);

    g_clear_object(&self->document_signals);
    g_clear_object(&self->recovery);
    g_clear_object(&self->workspace);
    g_clear_pointer(&self->file_name, g_free);
    g_clear_weak_pointer(&self->notice);
    g_clear_weak_pointer(&self->loss_notice);
    g_clear_weak_pointer(&self->room_advice);
    G_OBJECT_CLASS(pl_window_parent_class)->dispose(object);
}

static void pl_window_class_init(PlWindowClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = pl_window_dispose;
    widget_class->unmap = pl_window_unmap;
    document_changed_signal = g_signal_new("document-changed", PL_TYPE_WINDOW, G_SIGNAL_RUN_LAST, 0,
                                           NULL, NULL, NULL, G_TYPE_NONE, 0);

    gtk_widget_class_set_template_from_resource(widget_class, "/plumbline/ui/pl-window.ui");
    gtk_widget_class_bind_template_child(widget_class, PlWindow, open_button);
    gtk_widget_class_bind_template_child(widget_class, PlWindow, undo_button);
    gtk_widget_class_bind_template_child(widget_class, PlWindow, redo_button);
    gtk_widget_class_bind_template_child(widget_class, PlWindow, title);
    gtk_widget_class_bind_template_child(widget_class, PlWindow, menu_button);
    gtk_widget_class_bind_template_child(widget_class, PlWindow, main_menu);
    gtk_widget_class_bind_template_child(widget_class, PlWindow, preview_slot);
    gtk_widget_class_bind_template_child(widget_class, PlWindow, play_slot);
    gtk_widget_class_bind_template_child(widget_class, PlWindow, editor_slot);
    gtk_widget_class_bind_template_child(widget_class, PlWindow, toasts);
    gtk_widget_class_bind_template_child(widget_class, PlWindow, pages);
    gtk_widget_class_bind_template_child(widget_class, PlWindow, file_section);
}

static void pl_window_init(PlWindow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    pl_split_button_name_arrow(self->open_button);
    restore_size(GTK_WINDOW(self));

    self->document_signals = g_signal_group_new(PL_TYPE_DOCUMENT);
    g_signal_group_connect_swapped(self->document_signals, "place-changed",
                                   G_CALLBACK(update_header), self);
    g_signal_group_connect_swapped(self->document_signals, "history-changed",
                                   G_CALLBACK(update_header), self);

    pl_window_init_actions(self);
    pl_window_init_files(self);
    pl_window_init_worlds(self);
    pl_window_init_play(self);
}

PlWindow *pl_window_new(GtkApplication *application)
{
    return g_object_new(PL_TYPE_WINDOW, "application", application, NULL);
}
