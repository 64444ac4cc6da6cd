#include <glib/gi18n.h>

#include "app/music/pl-music-menus.h"
#include "app/music/pl-music-panels.h"
#include "app/music/pl-voice-marks.h"
#include "app/widgets/pl-expand-note.h"
#include "edit/music/pl-music-words.h"
#include "edit/music/pl-tune-uses.h"

G_DECLARE_FINAL_TYPE(PlTunePanel, pl_tune_panel, PL, TUNE_PANEL, PlPanel)

typedef struct {
    GtkWidget *row, *lack, *buttons;
    GtkToggleButton *mute, *solo;
} VoiceRow;

struct _PlTunePanel {
    PlPanel parent_instance;
    const PlMusicDesk *desk;
    GtkLabel *durations[PL_N_TUNES];
    VoiceRow voice_rows[PL_N_VOICES];

    /* Template children */
    GtkViewport *viewport;
    GtkListBox *tunes, *voices;
    GtkMenuButton *areas_button;
    GMenu *areas_menu;
    GtkLevelBar *room_bar;
    GtkLabel *uses, *room, *more;
    GtkWidget *silence;
    PlExpandNote *expand_note;
};

G_DEFINE_FINAL_TYPE(PlTunePanel, pl_tune_panel, PL_TYPE_PANEL)

/* The user's doing */

static void choose_row(PlTunePanel *self, GtkListBoxRow *row, GtkListBox *list)
{
    if (row == NULL || pl_panel_is_refreshing(self))
        return;
    if (list == self->tunes)
        pl_tune_editor_show_tune(self->desk->editor, gtk_list_box_row_get_index(row));
    else
        pl_tune_editor_set_voice(self->desk->editor, gtk_list_box_row_get_index(row));
}

static void focus_roll(PlTunePanel *self)
{
    gtk_widget_grab_focus(GTK_WIDGET(self->desk->roll));
}

static void toggle_voice(PlTunePanel *self)
{
    if (pl_panel_is_refreshing(self))
        return;

    PlListening listening = pl_transport_get_listening(self->desk->transport);

    listening.muted = listening.soloed = 0;
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        listening.muted |= gtk_toggle_button_get_active(self->voice_rows[voice].mute) << voice;
        listening.soloed |= gtk_toggle_button_get_active(self->voice_rows[voice].solo) << voice;
    }
    pl_transport_set_listening(self->desk->transport, listening);
}

/* Showing */

static void reveal_tune(PlTunePanel *self)
{
    GtkWidget *row = GTK_WIDGET(gtk_list_box_get_selected_row(self->tunes));
    graphene_rect_t box;

    if (gtk_widget_compute_bounds(row, GTK_WIDGET(self->tunes), &box))
        gtk_adjustment_clamp_page(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(self->viewport)),
                                  box.origin.y, box.origin.y + 2 * box.size.height);
}

static void show_tunes(PlTunePanel *self, const PlTuneState *state)
{
    for (PlTuneId id = 0; id < PL_N_TUNES; id++) {
        GtkListBoxRow *row = gtk_list_box_get_row_at_index(self->tunes, (int)id);
        g_autofree char *duration = pl_words_for_duration(pl_music_get_tune(state->music, id),
                                                          pl_music_get_kit(state->music, id));

        gtk_widget_set_visible(GTK_WIDGET(row),
                               pl_music_offers(state->music, id) || id == state->id);
        gtk_label_set_label(self->durations[id],
                            pl_tune_id_is_extra(id) && !pl_music_lists(state->music, id)
                                ? C_("tune", "empty")
                                : duration);
        if (id == state->id && !gtk_list_box_row_is_selected(row)) {
            gtk_list_box_select_row(self->tunes, row);
            pl_later(self, G_CALLBACK(reveal_tune));
        }
    }
}

static void show_voices(PlTunePanel *self, const PlTuneState *state)
{
    PlListening listening = pl_transport_get_listening(self->desk->transport);

    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        const VoiceRow *row = &self->voice_rows[voice];
        const char *lack = pl_words_for_lack(state->kit, voice);

        gtk_widget_set_sensitive(row->row, lack == NULL);
        gtk_widget_set_tooltip_text(row->row, lack);
        gtk_widget_set_visible(row->lack, lack != NULL);
        gtk_widget_set_visible(row->buttons, lack == NULL);
        gtk_toggle_button_set_active(row->mute, listening.muted >> voice & 1);
        gtk_toggle_button_set_active(row->solo, listening.soloed >> voice & 1);
    }
    gtk_widget_set_visible(self->voice_rows[PL_VOICE_WAVE].row,
                           pl_music_get_kit(state->music, PL_TUNE_ENDING)->is_for_disk);
    gtk_widget_set_visible(self->silence,
                           state->kit->is_for_disk &&
                               !pl_rom_is_disk(pl_game_get_rom(pl_panel_get_game(self))));
    gtk_list_box_select_row(self->voices, GTK_LIST_BOX_ROW(self->voice_rows[state->voice].row));
}

static void show_room(PlTunePanel *self)
{
    if (pl_tune_editor_get_state(self->desk->editor)->music == NULL)
        return;

    PlMusicSpace space = pl_tune_editor_get_space(self->desk->editor);
    const char *title = pl_tune_id_is_extra(pl_tune_editor_get_state(self->desk->editor)->id)
                            ? _("Room for This Tune")
                            : _("Room for All Tunes");
    guint left = space.size - MIN(space.used, space.size);
    g_autofree char *text = g_strdup_printf(
        ngettext("%u byte left of %u", "%u bytes left of %u", left), left, space.size);

    gtk_label_set_label(self->room, text);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->room), title);
    pl_widget_set_accessible_label(self->room_bar, title);
    gtk_level_bar_set_value(self->room_bar, 1 - (double)left / MAX(space.size, 1));
}

static void show_uses(PlTunePanel *self)
{
    g_autofree char *uses = pl_tune_describe_uses(pl_panel_get_game(self),
                                                  pl_tune_editor_get_state(self->desk->editor)->id);

    pl_label_show_text(self->uses, uses);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->uses), uses);
}

static void pl_tune_panel_refresh(PlPanel *panel)
{
    PlTunePanel *self = PL_TUNE_PANEL(panel);
    const PlTuneState *state = pl_tune_editor_get_state(self->desk->editor);

    if (state->music == NULL)
        return;
    show_tunes(self, state);
    show_voices(self, state);
    pl_expand_note_set(self->expand_note, pl_panel_get_game(self), PL_ABILITY_MORE_TUNES);
    gtk_widget_set_visible(GTK_WIDGET(self->more),
                           gtk_widget_get_visible(GTK_WIDGET(self->expand_note)));
    pl_later(self, G_CALLBACK(show_uses));
    /* That packs all the tunes, which an edit should not wait for to be seen. */
    pl_later(self, G_CALLBACK(show_room));
}

/* Building */

static void add_tune_row(PlTunePanel *self, PlTuneId id)
{
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource("/plumbline/ui/pl-tune-row.ui");

    g_object_set(gtk_builder_get_object(builder, "name"), "label", pl_tune_id_get_label(id), NULL);
    self->durations[id] = GTK_LABEL(gtk_builder_get_object(builder, "duration"));
    gtk_list_box_append(self->tunes, GTK_WIDGET(gtk_builder_get_object(builder, "row")));
}

static GtkToggleButton *set_up_toggle(PlTunePanel *self, GObject *button, const char *label)
{
    gtk_widget_set_tooltip_text(GTK_WIDGET(button), label);
    pl_widget_set_accessible_label(button, label);
    pl_listen(self, button, "toggled", G_CALLBACK(toggle_voice));
    return GTK_TOGGLE_BUTTON(button);
}

static void add_voice_row(PlTunePanel *self, PlVoice voice)
{
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource("/plumbline/ui/pl-voice-row.ui");
    /* Translators: %s is a voice, such as the melody. */
    g_autofree char *mute = g_strdup_printf(_("Mute %s"), pl_voice_get_label(voice));
    g_autofree char *solo = g_strdup_printf(_("Solo %s"), pl_voice_get_label(voice));

    g_object_set(gtk_builder_get_object(builder, "name"), "label", pl_voice_get_label(voice), NULL);
    gtk_box_prepend(GTK_BOX(gtk_builder_get_object(builder, "box")), pl_voice_mark_new(voice));
    self->voice_rows[voice] = (VoiceRow){
        GTK_WIDGET(gtk_builder_get_object(builder, "row")),
        GTK_WIDGET(gtk_builder_get_object(builder, "lack")),
        GTK_WIDGET(gtk_builder_get_object(builder, "buttons")),
        set_up_toggle(self, gtk_builder_get_object(builder, "mute"), mute),
        set_up_toggle(self, gtk_builder_get_object(builder, "solo"), solo),
    };
    gtk_list_box_append(self->voices, self->voice_rows[voice].row);
}

static void pl_tune_panel_class_init(PlTunePanelClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    PL_PANEL_CLASS(klass)->refresh = pl_tune_panel_refresh;
    g_type_ensure(PL_TYPE_EXPAND_NOTE);
    gtk_widget_class_set_template_from_resource(widget_class, "/plumbline/ui/pl-tune-panel.ui");
    gtk_widget_class_bind_template_child(widget_class, PlTunePanel, viewport);
    gtk_widget_class_bind_template_child(widget_class, PlTunePanel, tunes);
    gtk_widget_class_bind_template_child(widget_class, PlTunePanel, voices);
    gtk_widget_class_bind_template_child(widget_class, PlTunePanel, areas_button);
    gtk_widget_class_bind_template_child(widget_class, PlTunePanel, areas_menu);
    gtk_widget_class_bind_template_child(widget_class, PlTunePanel, room_bar);
    gtk_widget_class_bind_template_child(widget_class, PlTunePanel, room);
    gtk_widget_class_bind_template_child(widget_class, PlTunePanel, uses);
    gtk_widget_class_bind_template_child(widget_class, PlTunePanel, more);
    gtk_widget_class_bind_template_child(widget_class, PlTunePanel, silence);
    gtk_widget_class_bind_template_child(widget_class, PlTunePanel, expand_note);
    gtk_widget_class_bind_template_callback(widget_class, choose_row);
    gtk_widget_class_bind_template_callback(widget_class, focus_roll);
}

static void pl_tune_panel_init(PlTunePanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_level_bar_remove_offset_value(self->room_bar, GTK_LEVEL_BAR_OFFSET_LOW);
    gtk_level_bar_remove_offset_value(self->room_bar, GTK_LEVEL_BAR_OFFSET_FULL);
    for (PlTuneId id = 0; id < PL_N_TUNES; id++)
        add_tune_row(self, id);
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++)
        add_voice_row(self, voice);
}

GtkWidget *pl_tune_panel_new(PlWorkspace *workspace, const PlMusicDesk *desk)
{
    PlTunePanel *self = pl_panel_new(pl_tune_panel_get_type(), workspace, "history-changed", NULL);

    self->desk = desk;
    pl_music_menu_attach(self->areas_button, self->areas_menu, PL_MUSIC_MENU_AREAS, desk);
    pl_listen(self, desk->editor, "changed", G_CALLBACK(pl_panel_queue_refresh));
    pl_listen(self, desk->transport, "changed", G_CALLBACK(pl_panel_queue_refresh));
    return GTK_WIDGET(self);
}
