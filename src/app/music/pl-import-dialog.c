#include "app/music/pl-import-dialog.h"

#include "app/music/pl-import-choices.h"
#include "app/music/pl-import-picture.h"
#include "app/music/pl-tune-player.h"
#include "app/widgets/pl-dialogs.h"
#include "app/widgets/pl-widget.h"
#include "edit/music/pl-music-words.h"

#include <glib/gi18n.h>

#define WIDTH 900
#define HEIGHT 680
#define MARGIN_IN_PARENT 24

G_DECLARE_FINAL_TYPE(PlImportDialog, pl_import_dialog, PL, IMPORT_DIALOG, AdwWindow)
struct _PlImportDialog {
    AdwWindow parent_instance;
    PlTuneImport *import; /* owned */
    PlTunePlayer *player; /* owned */
    /* What was asked for before the arrangement was ready. */
    gboolean is_to_play, is_to_import;

    /* Template children */
    AdwWindowTitle *heading;
    GtkWidget *import_button, *play_button, *expand_button;
    PlImportPicture *picture;
    AdwButtonContent *play;
    GtkLabel *summary, *room, *problem, *notes;
    GtkSpinner *spinner;
    GtkLevelBar *level;
    PlImportChoices *choices;
};

G_DEFINE_FINAL_TYPE(PlImportDialog, pl_import_dialog, ADW_TYPE_WINDOW)

/* Listening */

static void show_progress(PlImportDialog *self)
{
    pl_import_picture_set_frame(self->picture, pl_tune_player_tell(self->player));
}

static void show_player(PlImportDialog *self)
{
    gboolean is_playing = pl_tune_player_is_playing(self->player);

    adw_button_content_set_label(self->play, is_playing ? _("Sto_p") : _("_Play"));
    adw_button_content_set_icon_name(self->play, is_playing ? "media-playback-stop-symbolic"
                                                            : "media-playback-start-symbolic");
    show_progress(self);
}

static void play_from(PlImportDialog *self, guint frame)
{
    g_autoptr(GError) error = NULL;
    PlJukebox *jukebox = pl_tune_import_get_arrangement(self->import) != NULL
                             ? pl_tune_import_new_jukebox(self->import, &error)
                             : NULL;

    if (jukebox != NULL) {
        pl_jukebox_seek(jukebox, frame);
        pl_tune_player_play(self->player, jukebox);
    } else {
        pl_tune_player_stop(self->player);
    }
    show_player(self);
    if (error != NULL)
        pl_dialog_tell(self, _("Could Not Play the Tune"), error->message);
}

static void play_action(GtkWidget *widget, const char *name, GVariant *parameter)
{
    PlImportDialog *self = PL_IMPORT_DIALOG(widget);

    pl_import_choices_commit(self->choices);
    if (pl_tune_player_is_playing(self->player))
        pl_tune_player_stop(self->player);
    else if (pl_tune_import_is_busy(self->import))
        self->is_to_play = !self->is_to_play;
    else
        play_from(self, 0);
}

/* Importing */

/* The import follows the document, and so arranges the file again. */
static void expand_action(GtkWidget *widget, const char *name, GVariant *parameter)
{
    gtk_widget_grab_focus(PL_IMPORT_DIALOG(widget)->play_button);
    gtk_widget_activate_action(GTK_WIDGET(gtk_window_get_transient_for(GTK_WINDOW(widget))),
                               "win.expand", NULL);
}

static void import_action(GtkWidget *widget, const char *name, GVariant *parameter)
{
    PlImportDialog *self = PL_IMPORT_DIALOG(widget);
    g_autoptr(GError) error = NULL;

    pl_import_choices_commit(self->choices);
    self->is_to_import = pl_tune_import_is_busy(self->import);
    if (self->is_to_import)
        return;
    if (pl_tune_import_apply(self->import, &error))
        gtk_window_close(GTK_WINDOW(self));
    else
        pl_label_show_text(self->problem, error->message);
}

/* The result */

static char *summarise(const PlArrangement *arrangement, const PlKit *kit)
{
    g_autofree char *duration = pl_words_for_duration(arrangement->tune, kit);

    /* Translators: how long it lasts comes first. */
    return g_strdup_printf(_("%s at %.0f beats a minute, bars %d–%d of %u"), duration,
                           arrangement->beats_a_minute, arrangement->choices.first_bar,
                           arrangement->choices.last_bar, arrangement->n_bars);
}

static void show_room(PlImportDialog *self)
{
    PlMusicSpace space = pl_tune_import_get_space(self->import);
    gboolean fits = space.used <= space.size;
    g_autofree char *text =
        fits ? g_strdup_printf(
                   ngettext("Needs %u byte, leaving %u", "Needs %u bytes, leaving %u", space.used),
                   space.used, space.size - space.used)
             : g_strdup_printf(ngettext("Needs %u byte, with room for %u",
                                        "Needs %u bytes, with room for %u", space.used),
                               space.used, space.size);

    gtk_label_set_text(self->room, text);
    pl_widget_set_style(self->room, "exceeded", !fits);
    gtk_level_bar_set_value(self->level, MIN((double)space.used / MAX(space.size, 1), 1));
}

static void show_arrangement(PlImportDialog *self, const PlArrangement *arrangement)
{
    g_autofree char *summary = summarise(arrangement, pl_tune_import_get_kit(self->import));
    g_autofree char *notes = g_strjoinv("\n", arrangement->notes);

    gtk_label_set_text(self->summary, summary);
    gtk_label_set_text(self->notes, *notes != '\0' ? notes : _("Nothing was dropped or moved."));
    show_room(self);
}

static void show_result(PlImportDialog *self)
{
    const PlArrangement *arrangement = pl_tune_import_get_arrangement(self->import);
    const char *problem = pl_tune_import_get_problem(self->import);

    if (arrangement != NULL) {
        show_arrangement(self, arrangement);
    } else {
        gtk_label_set_text(self->summary, "");
        gtk_label_set_text(self->room, "");
        gtk_label_set_text(self->notes, "");
        gtk_level_bar_set_value(self->level, 0);
    }
    pl_import_picture_set_tune(self->picture, arrangement != NULL ? arrangement->tune : NULL,
                               pl_tune_import_get_kit(self->import));
    gtk_spinner_stop(self->spinner);
    gtk_widget_set_visible(self->expand_button, arrangement != NULL && arrangement->wants_expand);
    pl_label_show_text(self->problem, problem);
    gtk_widget_set_tooltip_text(self->import_button, problem);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "import.accept", problem == NULL);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "import.play", arrangement != NULL);
}

static void follow_import(PlImportDialog *self)
{
    gboolean plays = self->is_to_play;
    gboolean imports = self->is_to_import && pl_tune_import_get_problem(self->import) == NULL;

    self->is_to_play = self->is_to_import = FALSE;
    show_result(self);
    if (imports)
        import_action(GTK_WIDGET(self), NULL, NULL);
    else if (pl_tune_player_is_playing(self->player))
        play_from(self,
                  pl_tune_import_follow_frame(self->import, pl_tune_player_tell(self->player)));
    else if (plays)
        play_from(self, 0);
}

/* The window */

/* Nothing is played or imported from here on, whoever still holds the window. */
static void pl_import_dialog_unmap(GtkWidget *widget)
{
    PlImportDialog *self = PL_IMPORT_DIALOG(widget);

    self->is_to_play = self->is_to_import = FALSE;
    pl_tune_player_stop(self->player);
    GTK_WIDGET_CLASS(pl_import_dialog_parent_class)->unmap(widget);
}

static void pl_import_dialog_dispose(GObject *object)
{
    PlImportDialog *self = PL_IMPORT_DIALOG(object);

    G_OBJECT_CLASS(pl_import_dialog_parent_class)->dispose(object);
    g_clear_object(&self->player);
    g_clear_object(&self->import);
}

static void pl_import_dialog_class_init(PlImportDialogClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = pl_import_dialog_dispose;
    widget_class->unmap = pl_import_dialog_unmap;
    g_type_ensure(PL_TYPE_IMPORT_CHOICES);
    g_type_ensure(PL_TYPE_IMPORT_PICTURE);
    gtk_widget_class_set_template_from_resource(widget_class, "/plumbline/ui/pl-import-dialog.ui");
    gtk_widget_class_bind_template_child(widget_class, PlImportDialog, heading);
    gtk_widget_class_bind_template_child(widget_class, PlImportDialog, import_button);
    gtk_widget_class_bind_template_child(widget_class, PlImportDialog, play_button);
    gtk_widget_class_bind_template_child(widget_class, PlImportDialog, picture);
    gtk_widget_class_bind_template_child(widget_class, PlImportDialog, play);
    gtk_widget_class_bind_template_child(widget_class, PlImportDialog, summary);
    gtk_widget_class_bind_template_child(widget_class, PlImportDialog, room);
    gtk_widget_class_bind_template_child(widget_class, PlImportDialog, problem);
    gtk_widget_class_bind_template_child(widget_class, PlImportDialog, expand_button);
    gtk_widget_class_bind_template_child(widget_class, PlImportDialog, notes);
    gtk_widget_class_bind_template_child(widget_class, PlImportDialog, spinner);
    gtk_widget_class_bind_template_child(widget_class, PlImportDialog, level);
    gtk_widget_class_bind_template_child(widget_class, PlImportDialog, choices);
    gtk_widget_class_install_action(widget_class, "import.play", NULL, play_action);
    gtk_widget_class_install_action(widget_class, "import.accept", NULL, import_action);
    gtk_widget_class_install_action(widget_class, "import.expand", NULL, expand_action);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void pl_import_dialog_init(PlImportDialog *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_level_bar_remove_offset_value(self->level, GTK_LEVEL_BAR_OFFSET_LOW);
    gtk_level_bar_remove_offset_value(self->level, GTK_LEVEL_BAR_OFFSET_FULL);
    self->player = pl_tune_player_new();
    pl_listen(self, self->player, "progressed", G_CALLBACK(show_progress));
    pl_listen(self, self->player, "stopped", G_CALLBACK(show_player));
}

void pl_import_dialog_present(PlSession *session, gpointer window, PlTuneId id,
                              const char *file_name, PlMidi *midi)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *name = g_utf8_make_valid(file_name, -1);
    PlTuneImport *import = pl_tune_import_new(pl_session_get_document(session), id, midi, &error);

    if (import == NULL) {
        pl_dialog_tell(window, _("Could Not Import"), error->message);
        return;
    }

    g_autofree char *title = g_strdup_printf(_("Import as “%s”"), pl_tune_id_get_label(id));
    PlImportDialog *self =
        g_object_new(pl_import_dialog_get_type(), "transient-for", window, "title", title, NULL);

    self->import = import;
    adw_window_title_set_title(self->heading, title);
    adw_window_title_set_subtitle(self->heading, name);
    pl_import_choices_set_import(self->choices, import);
    pl_listen(self->spinner, import, "started", G_CALLBACK(gtk_spinner_start));
    pl_listen(self, import, "arranged", G_CALLBACK(follow_import));
    pl_listen(self, session, "document-changed", G_CALLBACK(gtk_window_close));
    gtk_window_set_default_size(GTK_WINDOW(self), WIDTH,
                                CLAMP(gtk_widget_get_height(window) - MARGIN_IN_PARENT, 1, HEIGHT));
    gtk_window_present(GTK_WINDOW(self));
    gtk_widget_grab_focus(self->play_button);
}
