/* Opening: ROMs, zips, the demo, and files that are none of these. */
#include "app/window/pl-window-files.h"

#include <glib/gi18n.h>

#include "app/widgets/pl-later.h"
#include "app/window/pl-recent.h"
#include "edit/files/pl-clean-roms.h"
#include "game/io/pl-open.h"
#include "game/layout/pl-release.h"
#include "game/storage/pl-damage.h"
#include "rom/pl-patch.h"

#define BUTTON_SPACING 12
#define ENTRY_LIST_HEIGHT 280

static const PlFileType openable_type = {
    N_("ROMs and Patches"),
    { "nes", "fds", "qd", "unh", "zip", "ips", "bps" },
};

/* Pages for what cannot be edited */

static GtkWidget *add_button(GtkWidget *box, const char *label, const char *action)
{
    GtkWidget *button = gtk_button_new_with_mnemonic(label);

    gtk_widget_add_css_class(button, "pill");
    if (gtk_widget_get_first_child(box) == NULL)
        gtk_widget_add_css_class(button, "suggested-action");
    gtk_actionable_set_action_name(GTK_ACTIONABLE(button), action);
    gtk_box_append(GTK_BOX(box), button);
    return button;
}

static void play_rom(GtkWidget *button, PlRom *rom)
{
    pl_window_play_rom(PL_WINDOW(gtk_widget_get_root(button)), rom);
}

static void release_rom(gpointer rom, GClosure *closure)
{
    pl_rom_unref(rom);
}

static void show_status(PlWindow *self, const char *title, const char *text, PlRom *playable)
{
    AdwStatusPage *page = ADW_STATUS_PAGE(adw_status_page_new());
    GtkWidget *buttons = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, BUTTON_SPACING);
    g_autofree char *markup = g_markup_escape_text(text, -1);

    add_button(buttons, _("Open _Another File…"), "win.open");
    if (playable != NULL)
        g_signal_connect_data(add_button(buttons, _("Play _It"), NULL), "clicked",
                              G_CALLBACK(play_rom), pl_rom_ref(playable), release_rom, 0);
    add_button(buttons, _("Open the _Demo"), "win.open-demo");
    gtk_widget_set_halign(buttons, GTK_ALIGN_CENTER);

    adw_status_page_set_icon_name(page, playable != NULL ? "input-gaming-symbolic"
                                                         : "dialog-warning-symbolic");
    adw_status_page_set_title(page, title);
    adw_status_page_set_description(page, markup);
    adw_status_page_set_child(page, buttons);
    pl_window_take_recovery(self, NULL);
    pl_window_show_page(self, GTK_WIDGET(page));
    gtk_widget_grab_focus(gtk_widget_get_first_child(buttons));
}

void pl_window_show_failure(PlWindow *self, const GError *error)
{
    if (pl_window_get_document(self) != NULL)
        pl_dialog_tell(self, _("Could Not Open the File"), error->message);
    else
        show_status(self, _("Could Not Open the File"), error->message, NULL);
}

static void tell_of_damage(PlWindow *self)
{
    g_autofree char *damage =
        pl_game_explain_damage(pl_document_get_game(pl_window_get_document(self)));

    if (damage != NULL)
        pl_dialog_tell(self, _("Problem With the Disk"), damage);
}

PlWindow *pl_window_open_rom(PlWindow *self, PlRom *rom, const PlFileOrigin *origin)
{
    g_autoptr(GError) error = NULL;
    PlGame *game = pl_game_new(rom, &error);

    pl_recent_add(origin->file);
    if (game == NULL) {
        g_autofree char *title = g_strdup_printf(_("No Levels Found in “%s”"), origin->name);
        show_status(pl_window_get_vacant(self), title, error->message, rom);
        return NULL;
    }

    /* Whoever opens the clean game is never asked for it, and never saves over it by habit. */
    PlFileOrigin guarded = *origin;
    if (pl_layout_is_clean_release(pl_game_get_layout(game))) {
        pl_clean_roms_remember(rom, NULL);
        guarded.is_ours = FALSE;
    }
    PlWindow *window = pl_window_show_game(self, game, &guarded);
    tell_of_damage(window);
    return window;
}

/* Zips */

typedef struct {
    GFile *file;
    GStrv names;
    GtkListBox *list;
    PlEntryFunc func;
} EntryChoice;

static void free_entry_choice(gpointer data)
{
    EntryChoice *choice = data;

    g_object_unref(choice->file);
    g_strfreev(choice->names);
    g_free(choice);
}

static void entry_chosen(gpointer self, const char *response, gpointer data)
{
    EntryChoice *choice = data;
    GtkListBoxRow *row = gtk_list_box_get_selected_row(choice->list);

    if (g_str_equal(response, "open") && row != NULL)
        choice->func(self, choice->file, choice->names[gtk_list_box_row_get_index(row)]);
}

static GtkListBox *new_entry_list(GStrv names)
{
    GtkListBox *list = GTK_LIST_BOX(gtk_list_box_new());

    for (guint i = 0; names[i] != NULL; i++)
        gtk_list_box_append(list, g_object_new(GTK_TYPE_LABEL, "label", names[i], "xalign", 0.0,
                                               "ellipsize", PANGO_ELLIPSIZE_START, NULL));
    gtk_widget_add_css_class(GTK_WIDGET(list), "navigation-sidebar");
    gtk_list_box_set_selection_mode(list, GTK_SELECTION_BROWSE);
    gtk_list_box_set_activate_on_single_click(list, FALSE);
    gtk_list_box_select_row(list, gtk_list_box_get_row_at_index(list, 0));
    g_signal_connect(list, "row-activated", G_CALLBACK(gtk_widget_activate_default), NULL);
    return list;
}

void pl_window_choose_entry(PlWindow *self, GFile *file, PlWant want, PlEntryFunc func)
{
    g_autoptr(GError) error = NULL;
    GStrv names = pl_rom_file_list(file, want, &error);

    if (names == NULL) {
        pl_window_show_failure(self, error);
        return;
    }

    EntryChoice choice = { g_object_ref(file), names, new_entry_list(names), func };
    g_autofree char *name = pl_file_get_display_name(file);
    g_autofree char *body = g_strdup_printf(_("“%s” holds more than one."), name);
    PlQuestion question = {
        _("Which File?"),
        body,
        { { "cancel", _("_Cancel") }, { "open", _("_Open"), ADW_RESPONSE_SUGGESTED } },
        g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", choice.list, "hscrollbar-policy",
                     GTK_POLICY_NEVER, "propagate-natural-height", TRUE, "max-content-height",
                     ENTRY_LIST_HEIGHT, NULL),
    };
    pl_dialog_ask(self, &question, entry_chosen, g_memdup2(&choice, sizeof choice),
                  free_entry_choice);
    gtk_widget_grab_focus(GTK_WIDGET(gtk_list_box_get_selected_row(choice.list)));
}

/* Files */

static gboolean open_contents(PlWindow *self, GBytes *contents, GFile *file, const char *entry,
                              GError **error)
{
    g_autofree char *name =
        entry != NULL ? g_path_get_basename(entry) : pl_file_get_display_name(file);
    PlFileOrigin origin = { name, file };

    if (pl_patch_sniff(contents)) {
        pl_window_open_patch(self, contents, &origin);
        return TRUE;
    }

    g_autoptr(PlRom) rom = pl_rom_new(contents, error);
    if (rom == NULL) {
        pl_file_prefix_error(file, error);
        return FALSE;
    }
    if (entry == NULL) {
        origin.on_disk = rom;
        origin.is_ours = pl_recent_was_saved(file);
    }
    pl_window_open_rom(self, rom, &origin);
    return TRUE;
}

static void open_entry(PlWindow *self, GFile *file, const char *entry)
{
    const PlWant want = PL_WANT_ROM | PL_WANT_PATCH;
    g_autoptr(GError) error = NULL;
    g_autofree char *found = NULL;
    g_autoptr(GBytes) contents = pl_rom_file_read(file, entry, want, &found, &error);

    if (contents != NULL && open_contents(self, contents, file, found, &error))
        return;
    if (g_error_matches(error, PL_ROM_ERROR, PL_ROM_ERROR_AMBIGUOUS)) {
        pl_window_choose_entry(self, file, want, open_entry);
        return;
    }
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
        pl_recent_remove(file);
    pl_window_show_failure(self, error);
}

static GtkWindow *find_window_with(GtkApplication *application, GFile *file)
{
    for (GList *link = gtk_application_get_windows(application); link != NULL; link = link->next) {
        PlDocumentFile *storage =
            PL_IS_WINDOW(link->data) ? pl_window_get_storage(link->data) : NULL;
        const PlFileOrigin *origin = storage != NULL ? pl_document_file_get_origin(storage) : NULL;

        if (origin != NULL && origin->is_ours && pl_file_is_same(origin->file, file) &&
            pl_document_file_get_state(storage) != PL_FILE_HAS_OTHER_GAME)
            return link->data;
    }
    return NULL;
}

static void introduce_demo(PlWindow *self)
{
    AdwToast *toast = pl_window_toast(self, _("This is Plumb Bob, a demo game to try things on"));

    adw_toast_set_button_label(toast, _("Open _Your ROM…"));
    adw_toast_set_action_name(toast, "win.open");
}

void pl_window_open_demo(PlWindow *self)
{
    g_autoptr(PlRom) rom = pl_demo_rom_new();
    PlWindow *window =
        pl_window_show_game(self, pl_game_new(rom, NULL), &(PlFileOrigin){ _("Demo Cartridge") });

    if (pl_recent_is_empty())
        pl_later(window, G_CALLBACK(introduce_demo));
}

void pl_window_open(PlWindow *self, GFile *file)
{
    g_return_if_fail(PL_IS_WINDOW(self));

    if (file == NULL) {
        pl_window_open_demo(self);
        return;
    }

    /* Two windows that save into one file would keep taking in each other's changes. */
    GtkWindow *holder = find_window_with(gtk_window_get_application(GTK_WINDOW(self)), file);
    if (holder != NULL && pl_window_get_document(self) != NULL)
        gtk_window_present(holder);
    else
        open_entry(self, file, NULL);
}

static void file_chosen(gpointer self, GFile *file, gpointer data)
{
    if (file != NULL)
        pl_window_open(self, file);
}

void pl_window_choose_and_open(PlWindow *self)
{
    PlDocumentFile *storage = pl_window_get_storage(self);
    g_autoptr(GFile) folder = storage != NULL ? pl_document_file_get_folder(storage) : NULL;

    pl_choose_file(
        self, &(PlFileRequest){ _("Open"), GTK_FILE_CHOOSER_ACTION_OPEN, &openable_type, folder },
        file_chosen, NULL, NULL);
}
