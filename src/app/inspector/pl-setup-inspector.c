#include "app/inspector/pl-setup-inspector.h"

#include <glib/gi18n.h>

#include "app/inspector/pl-tile-set-chooser.h"
#include "app/inspector/pl-tune-chooser.h"
#include "app/widgets/pl-expand-note.h"
#include "edit/look/pl-setups.h"
#include "game/rules/pl-rule-hints.h"

#define FIRST_TIME 400 /* for an area whose header sets none */
#define DECIMAL 10

struct _PlSetupInspector {
    PlPanel parent_instance;

    /* Template children */
    GtkWidget *grid;
    PlExpandNote *expand_note;
    GtkCheckButton *has_time, *has_colours;
    GtkSpinButton *time;
    GtkLabel *time_note;
    AdwBin *tile_set_slot, *tune_slot;
};

G_DEFINE_FINAL_TYPE(PlSetupInspector, pl_setup_inspector, PL_TYPE_PANEL)

static guint64 get_time(const PlGame *game, const PlHeader *header)
{
    g_autofree char *name = pl_game_name_header_value(game, PL_FIELD_TIMER, header->timer);
    guint64 usual = FIRST_TIME;

    g_ascii_string_to_unsigned(name, DECIMAL, 1, PL_SETUP_MAX_TIME, &usual, NULL);
    return header->setup.time != 0 ? header->setup.time : usual;
}

/* What a ROM cannot hold can still be taken away. */
static void show_check(PlSetupInspector *self, GtkCheckButton *check, gboolean is_on,
                       PlAbility ability)
{
    gtk_check_button_set_active(check, is_on);
    gtk_widget_set_sensitive(GTK_WIDGET(check),
                             is_on || pl_game_is_able(pl_panel_get_game(self), ability));
}

static void pl_setup_inspector_refresh(PlPanel *panel)
{
    PlSetupInspector *self = PL_SETUP_INSPECTOR(panel);
    PlDocument *document = pl_panel_get_document(self);
    const PlGame *game = pl_document_get_game(document);
    const PlHeader *header = &pl_document_get_area(document)->header;
    gboolean has_time = header->setup.time != 0;

    gtk_widget_set_sensitive(self->grid, pl_document_is_editable(document));
    pl_expand_note_set(self->expand_note, game,
                       PL_ABILITY_TIME | PL_ABILITY_COLOURS | PL_ABILITY_TILE_SETS |
                           PL_ABILITY_TUNE);
    show_check(self, self->has_time, has_time, PL_ABILITY_TIME);
    show_check(self, self->has_colours, header->setup.has_colours, PL_ABILITY_COLOURS);
    gtk_spin_button_set_value(self->time, (double)get_time(game, header));
    gtk_widget_set_sensitive(GTK_WIDGET(self->time),
                             has_time && pl_game_is_able(game, PL_ABILITY_TIME));
    gtk_widget_set_visible(GTK_WIDGET(self->time_note),
                           has_time && pl_document_get_place(document)->role == PL_PLACE_ROOM);
}

static void change(PlSetupInspector *self, const char *key, const char *value)
{
    g_autoptr(GError) error = NULL;

    if (pl_panel_is_refreshing(self))
        return;
    if (!pl_command_set_setup(pl_panel_get_document(self), key, value, &error))
        pl_workspace_notice(pl_panel_get_workspace(self), error->message);
    pl_panel_queue_refresh(self);
}

static void change_time(PlSetupInspector *self)
{
    g_autofree char *time = g_strdup_printf("%d", gtk_spin_button_get_value_as_int(self->time));

    change(self, PL_SETUP_KEY_TIME,
           gtk_check_button_get_active(self->has_time) ? time : PL_SETUP_USUAL);
}

static void change_colours(PlSetupInspector *self)
{
    change(self, PL_SETUP_KEY_COLOURS,
           gtk_check_button_get_active(self->has_colours) ? PL_SETUP_OWN : PL_SETUP_USUAL);
}

static void pl_setup_inspector_class_init(PlSetupInspectorClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    PL_PANEL_CLASS(klass)->refresh = pl_setup_inspector_refresh;

    g_type_ensure(PL_TYPE_EXPAND_NOTE);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                "/plumbline/ui/pl-setup-inspector.ui");
    gtk_widget_class_bind_template_child(widget_class, PlSetupInspector, grid);
    gtk_widget_class_bind_template_child(widget_class, PlSetupInspector, expand_note);
    gtk_widget_class_bind_template_child(widget_class, PlSetupInspector, has_time);
    gtk_widget_class_bind_template_child(widget_class, PlSetupInspector, has_colours);
    gtk_widget_class_bind_template_child(widget_class, PlSetupInspector, time);
    gtk_widget_class_bind_template_child(widget_class, PlSetupInspector, time_note);
    gtk_widget_class_bind_template_child(widget_class, PlSetupInspector, tile_set_slot);
    gtk_widget_class_bind_template_child(widget_class, PlSetupInspector, tune_slot);
    gtk_widget_class_bind_template_callback(widget_class, change_time);
    gtk_widget_class_bind_template_callback(widget_class, change_colours);
}

static void pl_setup_inspector_init(PlSetupInspector *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *pl_setup_inspector_new(PlWorkspace *workspace)
{
    PlSetupInspector *self =
        pl_panel_new(PL_TYPE_SETUP_INSPECTOR, workspace, "history-changed", "place-changed", NULL);

    adw_bin_set_child(self->tile_set_slot, pl_tile_set_chooser_new(workspace));
    adw_bin_set_child(self->tune_slot, pl_tune_chooser_new(workspace));
    return GTK_WIDGET(self);
}
