#include "app/inspector/pl-tune-chooser.h"

#include <glib/gi18n.h>

#include "edit/look/pl-setups.h"
#include "game/music/pl-music.h"
#include "game/music/pl-tune-choices.h"

G_DECLARE_FINAL_TYPE(PlTuneChooser, pl_tune_chooser, PL, TUNE_CHOOSER, PlPanel)

struct _PlTuneChooser {
    PlPanel parent_instance;
    PlRevision rom_revision; /* for which the names were listed, */
    PlTuneId usual;          /* with this */

    /* Template children */
    GtkDropDown *tunes;
    GtkStringList *names;
};

G_DEFINE_FINAL_TYPE(PlTuneChooser, pl_tune_chooser, PL_TYPE_PANEL)

/* @music: (nullable) */
static char *name_choice(const PlMusic *music, guint choice, PlTuneId usual)
{
    if (choice == 0 && usual == PL_N_TUNES)
        return g_strdup(C_("tune", "Usual"));
    if (choice == 0)
        /* Translators: %s is the tune that an area gets by its type. */
        return g_strdup_printf(C_("tune", "Usual (%s)"), pl_tune_id_get_label(usual));

    PlTuneId id = pl_tune_id_from_setup(choice);
    if (pl_tune_id_is_extra(id) && music != NULL && !pl_music_lists(music, id))
        return g_strdup_printf(C_("tune", "%s (empty)"), pl_tune_id_get_label(id));
    return g_strdup(pl_tune_id_get_label(id));
}

static void list_choices(PlTuneChooser *self, const PlGame *game, PlTuneId usual)
{
    if (self->rom_revision == pl_game_get_rom_revision(game) && self->usual == usual)
        return;
    self->rom_revision = pl_game_get_rom_revision(game);
    self->usual = usual;

    g_autoptr(PlMusic) music =
        pl_game_is_able(game, PL_ABILITY_MORE_TUNES) ? pl_music_new(game, NULL) : NULL;
    for (guint choice = 0; choice < PL_N_SETUP_TUNES; choice++) {
        g_autofree char *name = name_choice(music, choice, usual);
        const char *old = gtk_string_list_get_string(self->names, choice);

        if (g_strcmp0(name, old) != 0)
            gtk_string_list_splice(self->names, choice, old != NULL,
                                   (const char *[]){ name, NULL });
    }
}

/* What a ROM cannot hold can still be taken away. */
static void pl_tune_chooser_refresh(PlPanel *panel)
{
    PlTuneChooser *self = PL_TUNE_CHOOSER(panel);
    const PlGame *game = pl_panel_get_game(self);
    const PlArea *area = pl_document_get_area(pl_panel_get_document(self));

    list_choices(self, game, pl_area_get_usual_tune(area, game));
    gtk_drop_down_set_selected(self->tunes, area->header.setup.tune);
    gtk_widget_set_sensitive(GTK_WIDGET(self->tunes), area->header.setup.tune != 0 ||
                                                          pl_game_is_able(game, PL_ABILITY_TUNE));
}

static void choose_tune(PlTuneChooser *self)
{
    guint choice = gtk_drop_down_get_selected(self->tunes);
    g_autoptr(GError) error = NULL;

    if (pl_panel_is_refreshing(self) || choice >= PL_N_SETUP_TUNES)
        return;
    if (!pl_command_set_setup(pl_panel_get_document(self), PL_SETUP_KEY_TUNE,
                              pl_setup_tune_names()[choice].id, &error))
        pl_workspace_notice(pl_panel_get_workspace(self), error->message);
    pl_panel_queue_refresh(self);
}

static void pl_tune_chooser_class_init(PlTuneChooserClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    PL_PANEL_CLASS(klass)->is_text = TRUE;
    PL_PANEL_CLASS(klass)->refresh = pl_tune_chooser_refresh;

    gtk_widget_class_set_template_from_resource(widget_class, "/plumbline/ui/pl-tune-chooser.ui");
    gtk_widget_class_bind_template_child(widget_class, PlTuneChooser, tunes);
    gtk_widget_class_bind_template_child(widget_class, PlTuneChooser, names);
    gtk_widget_class_bind_template_callback(widget_class, choose_tune);
}

static void pl_tune_chooser_init(PlTuneChooser *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    pl_widget_set_accessible_label(gtk_widget_get_first_child(GTK_WIDGET(self->tunes)), _("Tune"));
}

GtkWidget *pl_tune_chooser_new(PlWorkspace *workspace)
{
    return pl_panel_new(pl_tune_chooser_get_type(), workspace, "history-changed", "place-changed",
                        NULL);
}
