#include "app/window/pl-window.h"

#include <glib/gi18n.h>

#include "app/music/pl-import-dialog.h"
#include "app/pages/pl-pages.h"
#include "app/panels/pl-panels.h"
#include "app/play/pl-play-view.h"
#include "app/widgets/pl-dialogs.h"
#include "app/widgets/pl-settings.h"
#include "app/widgets/pl-shortcuts.h"
#include "app/window/pl-field-keys.h"
#include "app/window/pl-play-controller.h"
#include "edit/commands/pl-route-commands.h"
#include "edit/session/pl-advice.h"
#include "edit/session/pl-asset-actions.h"
#include "edit/session/pl-folder-actions.h"
#include "edit/session/pl-game-actions.h"
#include "edit/session/pl-opening.h"
#include "edit/session/pl-piece-actions.h"
#include "edit/session/pl-recent.h"
#include "edit/session/pl-saver.h"
#include "edit/session/pl-starting.h"
#include "edit/session/pl-transfer.h"

struct _PlWindow {
    AdwApplicationWindow parent_instance;

    PlSession *session;             /* owned */
    PlPlayController *play;         /* owned */
    PlRom *playable;                /* owned; nullable: the last ROM that had no levels */
    AdwToast *notices[PL_N_TOPICS]; /* weak */
    GQueue early_toasts;            /* owned: they wait for the first picture */

    /* Template children */
    AdwSplitButton *open_button;
    GtkWidget *undo_button, *redo_button;
    GtkMenuButton *menu_button;
    GMenuModel *main_menu, *open_menu;
    GMenu *recent_section;
    AdwWindowTitle *title;
    AdwBin *preview_slot, *play_slot, *editor_slot, *no_game_slot, *rom_slot;
    AdwToastOverlay *toasts;
    GtkStack *pages;
};

G_DEFINE_FINAL_TYPE(PlWindow, pl_window, ADW_TYPE_APPLICATION_WINDOW)

PlSession *pl_window_get_session(PlWindow *self)
{
    return self->session;
}

PlDocument *pl_window_get_document(PlWindow *self)
{
    return pl_session_get_document(self->session);
}

PlWorkspace *pl_window_get_workspace(PlWindow *self)
{
    return pl_session_get_workspace(self->session);
}

PlEditorView *pl_window_get_editor(PlWindow *self)
{
    return PL_EDITOR_VIEW(adw_bin_get_child(self->editor_slot));
}

/* Pages */

/* Only the editor and the page for no game are kept while another is shown. */
static void show_page(PlWindow *self, AdwBin *slot)
{
    if (slot != self->rom_slot)
        adw_bin_set_child(self->rom_slot, NULL);
    gtk_stack_set_visible_child(self->pages, GTK_WIDGET(slot));
    pl_bin_focus_child(slot);
}

static void leave_rom(PlWindow *self)
{
    show_page(self, self->no_game_slot);
}

static void play_rom(PlWindow *self)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PlPlaytest) playtest = pl_playtest_new_for_rom(self->playable, &error);

    if (playtest == NULL) {
        pl_dialog_tell(self, _("Could Not Play"), error->message);
        return;
    }
    adw_bin_set_child(self->rom_slot, pl_play_view_new(playtest));
    pl_listen(self, adw_bin_get_child(self->rom_slot), "closed", G_CALLBACK(leave_rom));
    show_page(self, self->rom_slot);
}

static void show_no_game(gpointer window, const char *heading, const char *body, PlRom *playable)
{
    PlWindow *self = window;
    g_autoptr(GtkBuilder) builder =
        gtk_builder_new_from_resource("/plumbline/ui/pl-no-game-page.ui");
    GObject *page = gtk_builder_get_object(builder, "page");
    GObject *play_button = gtk_builder_get_object(builder, "play_button");
    g_autofree char *markup = g_markup_escape_text(body, -1);

    g_clear_pointer(&self->playable, pl_rom_unref);
    self->playable = playable != NULL ? pl_rom_ref(playable) : NULL;
    g_object_set(page, "title", heading, "description", markup, "icon-name",
                 playable != NULL ? "input-gaming-symbolic" : "dialog-warning-symbolic", NULL);
    gtk_widget_set_visible(GTK_WIDGET(play_button), playable != NULL);
    g_signal_connect_swapped(play_button, "clicked", G_CALLBACK(play_rom), self);
    adw_bin_set_child(self->no_game_slot, GTK_WIDGET(page));
    show_page(self, self->no_game_slot);
}

/* Toasts */

static void add_toast(PlWindow *self, AdwToast *toast)
{
    PlEditorView *editor = pl_window_get_editor(self);
    AdwToastOverlay *over_canvas = editor != NULL ? pl_editor_view_get_toasts(editor) : NULL;

    adw_toast_overlay_add_toast(over_canvas != NULL ? over_canvas : self->toasts, toast);
}

static void notify(gpointer window, const PlNotice *notice)
{
    PlWindow *self = window;
    AdwToast **last = &self->notices[notice->topic];

    if (*last != NULL)
        adw_toast_dismiss(*last);
    g_clear_weak_pointer(last);
    if (notice->text == NULL)
        return;

    g_autofree char *markup = g_markup_escape_text(notice->text, -1);
    AdwToast *toast = adw_toast_new(markup);

    adw_toast_set_button_label(toast, notice->button);
    adw_toast_set_detailed_action_name(toast, notice->action);
    if (notice->is_urgent)
        adw_toast_set_priority(toast, ADW_TOAST_PRIORITY_HIGH);
    if (notice->topic != PL_TOPIC_NONE)
        g_set_weak_pointer(last, toast);
    if (notice->topic != PL_TOPIC_NONE || gtk_widget_get_visible(window))
        add_toast(self, toast);
    else
        g_queue_push_tail(&self->early_toasts, toast);
}

/* Other windows */

static void close_window(gpointer window)
{
    gtk_window_close(window);
}

static PlSession *open_another(gpointer window)
{
    PlWindow *other = pl_window_new(gtk_window_get_application(window));

    gtk_window_present(GTK_WINDOW(other));
    return other->session;
}

static gboolean present_holder(gpointer window, GFile *file)
{
    GList *windows = gtk_application_get_windows(gtk_window_get_application(window));

    for (GList *link = windows; link != NULL; link = link->next) {
        if (PL_IS_WINDOW(link->data) && pl_session_holds(PL_WINDOW(link->data)->session, file)) {
            gtk_window_present(link->data);
            return TRUE;
        }
    }
    return FALSE;
}

static const PlSessionView session_view = {
    .ask = pl_dialog_ask,
    .choose_file = pl_choose_file,
    .notify = notify,
    .show_no_game = show_no_game,
    .close = close_window,
    .open_another = open_another,
    .present_holder = present_holder,
};

/* The actions that need a widget. The session has the others. */

static void show_panel_action(GSimpleAction *action, GVariant *name, gpointer self)
{
    pl_editor_view_show_panel(pl_window_get_editor(self), g_variant_get_string(name, NULL));
}

static void show_page_action(GSimpleAction *action, GVariant *name, gpointer self)
{
    pl_editor_view_show_page(pl_window_get_editor(self), g_variant_get_string(name, NULL));
}

static void show_look_action(GSimpleAction *action, GVariant *name, gpointer self)
{
    pl_editor_view_show_look(pl_window_get_editor(self),
                             name != NULL ? g_variant_get_string(name, NULL) : NULL);
}

static void focus_canvas_action(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    pl_editor_view_show_page(pl_window_get_editor(self), NULL);
    gtk_widget_activate_action(GTK_WIDGET(pl_window_get_editor(self)), "canvas.focus", NULL);
}

static void shortcuts_action(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    pl_shortcuts_show_window(self);
}

static void link_action(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    pl_link_window_show(self, pl_window_get_workspace(self));
}

static void add_maze_check_action(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    PlRect cell = pl_canvas_get_target(pl_editor_view_get_canvas(pl_window_get_editor(self)));

    pl_maze_check_add(pl_window_get_workspace(self), cell.column, MIN(cell.row + 1, PL_ROWS - 1));
}

static void add_actions(PlWindow *self)
{
    static const GActionEntry at_any_time[] = {
        { "show-panel", show_panel_action, "s" },
        { "focus-canvas", focus_canvas_action },
        { "shortcuts", shortcuts_action },
    };
    static const GActionEntry between_drags[] = {
        { "show-page", show_page_action, "s" },      { "show-look", show_look_action, "s" },
        { "close-look", show_look_action },          { "link", link_action },
        { "add-maze-check", add_maze_check_action },
    };
    /* Each of these settings is also an action of the same name. */
    static const char *const settings[] = {
        "show-levels",  "show-inspector",    "show-grid",       "show-screen-guide",
        "show-enemies", "show-paths",        "show-markers",    "show-minimap",
        "play-power",   "play-second-quest", "play-invincible",
    };

    g_action_map_add_action_entries(G_ACTION_MAP(self), at_any_time, G_N_ELEMENTS(at_any_time),
                                    self);
    pl_session_add_actions(self->session, between_drags, G_N_ELEMENTS(between_drags), self);
    for (gsize i = 0; i < G_N_ELEMENTS(settings); i++) {
        g_autoptr(GAction) action = g_settings_create_action(pl_settings_get(), settings[i]);
        g_action_map_add_action(G_ACTION_MAP(self), action);
    }
}

static void update_actions(PlWindow *self)
{
    PlDocument *document = pl_window_get_document(self);
    gboolean is_real = document != NULL && pl_document_is_editable(document);

    pl_session_enable(self->session, document != NULL, "show-panel", "show-page", "show-look",
                      "close-look", "focus-canvas", NULL);
    pl_session_enable(self->session, is_real && pl_exit_get_selected(document), "link", NULL);
    pl_session_enable(self->session, is_real && pl_maze_check_can_add(document), "add-maze-check",
                      NULL);
}

/* Following the session */

static gboolean shows_music(PlWindow *self)
{
    PlEditorView *editor = pl_window_get_editor(self);

    return editor != NULL && pl_editor_view_shows_music(editor);
}

/* Returns: (transfer full): what is being edited */
static char *describe_place(PlWindow *self)
{
    return shows_music(self) ? g_strdup(_("Music")) : pl_session_describe_place(self->session);
}

static void update_header(PlWindow *self)
{
    PlDocument *document = pl_window_get_document(self);
    const char *program = g_get_application_name();
    g_autofree char *file = document != NULL ? pl_session_describe_file(self->session) : NULL;
    g_autofree char *place = document != NULL ? describe_place(self) : NULL;
    g_autofree char *title =
        document != NULL ? g_strdup_printf("%s (%s) – %s", file, place, program) : NULL;
    const char *undo = document != NULL ? pl_document_get_undo_label(document) : NULL;
    const char *redo = document != NULL ? pl_document_get_redo_label(document) : NULL;
    /* Translators: %s is the name of an edit, such as "Move". */
    g_autofree char *undo_tip = undo != NULL ? g_strdup_printf(_("Undo “%s”"), undo) : NULL;
    g_autofree char *redo_tip = redo != NULL ? g_strdup_printf(_("Redo “%s”"), redo) : NULL;

    adw_window_title_set_title(self->title, place != NULL ? place : program);
    adw_window_title_set_subtitle(self->title, file != NULL ? file : "");
    gtk_window_set_title(GTK_WINDOW(self), title != NULL ? title : program);
    gtk_widget_set_tooltip_text(self->undo_button, undo_tip != NULL ? undo_tip : _("Undo"));
    gtk_widget_set_tooltip_text(self->redo_button, redo_tip != NULL ? redo_tip : _("Redo"));
    gtk_widget_set_visible(GTK_WIDGET(self->preview_slot), !shows_music(self));
    update_actions(self);
}

static void show_document(PlWindow *self)
{
    PlWorkspace *workspace = pl_window_get_workspace(self);

    pl_play_controller_set_editor(self->play, NULL);
    adw_bin_set_child(self->preview_slot, NULL);
    adw_bin_set_child(self->editor_slot, NULL);
    adw_bin_set_child(self->no_game_slot, NULL);
    if (workspace != NULL) {
        adw_bin_set_child(self->editor_slot, pl_editor_view_new(workspace));
        adw_bin_set_child(self->preview_slot, pl_preview_button_new(workspace));
        pl_listen(self, pl_window_get_editor(self), "page-changed", G_CALLBACK(update_header));
        show_page(self, self->editor_slot);
        pl_play_controller_set_editor(self->play, pl_window_get_editor(self));
    }
    update_header(self);
}

static void add_session(PlWindow *self)
{
    PlSession *session = pl_session_new(&session_view, self, pl_settings_get());

    self->session = session;
    g_signal_connect_swapped(session, "document-changed", G_CALLBACK(show_document), self);
    pl_session_follow(session, "place-changed", G_CALLBACK(update_header), self);
    pl_session_follow(session, "history-changed", G_CALLBACK(update_header), self);
    pl_session_follow(session, "selection-changed", G_CALLBACK(update_actions), self);
    pl_session_follow_file(session, "changed", G_CALLBACK(update_header), self);

    pl_opening_attach(session);
    pl_starting_attach(session);
    pl_transfer_attach(session);
    pl_folder_actions_attach(session);
    pl_game_actions_attach(session);
    pl_advice_attach(session);
    pl_piece_actions_attach(session);
    pl_asset_actions_attach(session);
    pl_tune_actions_attach(session, pl_import_dialog_present, self);
    g_signal_connect_swapped(self, "close-request", G_CALLBACK(pl_saver_ask_before_closing),
                             pl_saver_attach(session));
}

/* Input */

static gboolean drop_file(PlWindow *self, const GValue *file)
{
    pl_transfer_drop(self->session, g_value_get_object(file));
    return TRUE;
}

/* No monitor hears of a folder further up being moved, or of changes from another machine. */
static void look_on_return(PlWindow *self)
{
    if (self->session != NULL && pl_window_get_document(self) != NULL &&
        gtk_window_is_active(GTK_WINDOW(self)))
        pl_document_file_look_soon(pl_session_get_file(self->session));
}

/* For an Esc that the focused widget has had no use for. */
static gboolean escape(GtkWidget *widget, GVariant *arguments, gpointer data)
{
    PlWindow *self = PL_WINDOW(widget);

    if (pl_window_get_editor(self) == NULL)
        return GDK_EVENT_PROPAGATE;
    pl_field_keys_drop_typing(GTK_WINDOW(self));
    pl_workspace_set_brush(pl_window_get_workspace(self), NULL);
    pl_session_activate(self->session, "stop");
    pl_session_activate(self->session, "focus-canvas");
    return GDK_EVENT_STOP;
}

/* The object */

/* Windows that are open already keep their own size. */
static void remember(PlWindow *self, const char *property, const char *key)
{
    g_settings_bind(pl_settings_get(), key, self, property,
                    G_SETTINGS_BIND_GET | G_SETTINGS_BIND_SET | G_SETTINGS_BIND_GET_NO_CHANGES);
}

static void pl_window_dispose(GObject *object)
{
    PlWindow *self = PL_WINDOW(object);

    g_clear_pointer(&self->play, pl_play_controller_free);
    g_clear_object(&self->session);
    g_clear_pointer(&self->playable, pl_rom_unref);
    g_queue_clear_full(&self->early_toasts, g_object_unref);
    for (PlTopic topic = 0; topic < PL_N_TOPICS; topic++)
        g_clear_weak_pointer(&self->notices[topic]);
    G_OBJECT_CLASS(pl_window_parent_class)->dispose(object);
}

static void pl_window_class_init(PlWindowClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = pl_window_dispose;
    gtk_widget_class_add_binding(widget_class, GDK_KEY_Escape, 0, escape, NULL);

    gtk_widget_class_set_template_from_resource(widget_class, "/plumbline/ui/pl-window.ui");
    gtk_widget_class_bind_template_child(widget_class, PlWindow, open_button);
    gtk_widget_class_bind_template_child(widget_class, PlWindow, undo_button);
    gtk_widget_class_bind_template_child(widget_class, PlWindow, redo_button);
    gtk_widget_class_bind_template_child(widget_class, PlWindow, title);
    gtk_widget_class_bind_template_child(widget_class, PlWindow, menu_button);
    gtk_widget_class_bind_template_child(widget_class, PlWindow, main_menu);
    gtk_widget_class_bind_template_child(widget_class, PlWindow, open_menu);
    gtk_widget_class_bind_template_child(widget_class, PlWindow, recent_section);
    gtk_widget_class_bind_template_child(widget_class, PlWindow, preview_slot);
    gtk_widget_class_bind_template_child(widget_class, PlWindow, play_slot);
    gtk_widget_class_bind_template_child(widget_class, PlWindow, editor_slot);
    gtk_widget_class_bind_template_child(widget_class, PlWindow, no_game_slot);
    gtk_widget_class_bind_template_child(widget_class, PlWindow, rom_slot);
    gtk_widget_class_bind_template_child(widget_class, PlWindow, toasts);
    gtk_widget_class_bind_template_child(widget_class, PlWindow, pages);
}

/* GTK 4.8 can leave the focus in a menu that has closed from a submenu, where every key is lost. */
static void rescue_focus(gpointer window)
{
    GtkWidget *focus = gtk_window_get_focus(window);
    GtkWidget *menu = focus != NULL ? gtk_widget_get_ancestor(focus, GTK_TYPE_POPOVER_MENU) : NULL;

    if (menu != NULL && !gtk_widget_get_visible(menu))
        gtk_widget_grab_focus(gtk_widget_get_parent(menu));
}

static void watch_focus(PlWindow *self)
{
    GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(self));

    if (focus != NULL && gtk_widget_get_ancestor(focus, GTK_TYPE_POPOVER_MENU) != NULL)
        pl_later(self, G_CALLBACK(rescue_focus));
}

static void add_surroundings(PlWindow *self)
{
    pl_recent_bind_menu(pl_settings_get(), self->recent_section);
    adw_split_button_set_menu_model(self->open_button, self->open_menu);
    gtk_menu_button_set_menu_model(self->menu_button, self->main_menu);
    pl_play_controller_add_menu(self->play);
    while (!g_queue_is_empty(&self->early_toasts))
        add_toast(self, g_queue_pop_head(&self->early_toasts));
}

static void pl_window_init(PlWindow *self)
{
    GtkDropTarget *drop = gtk_drop_target_new(G_TYPE_FILE, GDK_ACTION_COPY);

    gtk_widget_init_template(GTK_WIDGET(self));
    pl_split_button_name_arrow(self->open_button);
    remember(self, "default-width", "window-width");
    remember(self, "default-height", "window-height");
    remember(self, "maximized", "window-maximized");

    add_session(self);
    add_actions(self);
    g_signal_connect(self, "notify::focus-widget", G_CALLBACK(watch_focus), NULL);
    self->play = pl_play_controller_new(GTK_WINDOW(self), self->session, self->play_slot);
    update_header(self);
    pl_later(self, G_CALLBACK(add_surroundings));

    pl_field_keys_attach(GTK_WINDOW(self), self->session);
    g_signal_connect_swapped(drop, "drop", G_CALLBACK(drop_file), self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(drop));
    g_signal_connect(self, "notify::is-active", G_CALLBACK(look_on_return), NULL);
}

PlWindow *pl_window_new(GtkApplication *application)
{
    return g_object_new(PL_TYPE_WINDOW, "application", application, NULL);
}
