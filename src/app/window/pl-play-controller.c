#include "app/window/pl-play-controller.h"

#include <glib/gi18n.h>

#include "app/play/pl-play-view.h"
#include "app/play/pl-preferences.h"
#include "app/play/pl-trail-painter.h"
#include "app/widgets/pl-settings.h"
#include "app/widgets/pl-widget.h"

struct PlPlayController {
    GtkWindow *window;
    PlSession *session;
    PlEditorView *editor; /* NULL while there is no document */
    PlPlayView *view;     /* in the canvas's place, while the game is shown */
    PlPlaySession *play;  /* owned */
    GtkBuilder *builder;  /* owned; of the button and its menu */
    AdwSplitButton *button;
    GArray *places; /* owned; the PlPlaces of the shown area, by the state of "play-as" */
};

/* Actions */

static void play_action(GSimpleAction *action, GVariant *parameter, gpointer play)
{
    pl_play_session_start(play, PL_START_BEGINNING);
}

static void play_halfway_action(GSimpleAction *action, GVariant *parameter, gpointer play)
{
    pl_play_session_start(play, PL_START_HALFWAY);
}

static void play_power_on_action(GSimpleAction *action, GVariant *parameter, gpointer play)
{
    pl_play_session_start(play, PL_START_POWER_ON);
}

static void resume_action(GSimpleAction *action, GVariant *parameter, gpointer play)
{
    pl_play_session_resume(play);
}

static void stop_action(GSimpleAction *action, GVariant *parameter, gpointer play)
{
    pl_play_session_stop(play);
}

static void clear_trail_action(GSimpleAction *action, GVariant *parameter, gpointer play)
{
    pl_play_session_forget(play);
}

static void watch_demo_action(GSimpleAction *action, GVariant *parameter, gpointer play)
{
    pl_play_session_start_demo(play, FALSE);
}

static void record_demo_action(GSimpleAction *action, GVariant *parameter, gpointer play)
{
    pl_play_session_start_demo(play, TRUE);
}

static void keep_demo_action(GSimpleAction *action, GVariant *parameter, gpointer play)
{
    pl_play_session_keep_recording(play);
}

static void discard_demo_action(GSimpleAction *action, GVariant *parameter, gpointer play)
{
    pl_play_session_discard_recording(play);
}

static void play_here_action(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    PlPlayController *self = data;
    PlRect cell = pl_canvas_get_target(pl_editor_view_get_canvas(self->editor));

    pl_play_session_start_at(self->play, cell.column, cell.row);
}

static void play_as_action(GSimpleAction *action, GVariant *index, gpointer data)
{
    PlPlayController *self = data;
    guint i = g_variant_get_uint32(index);

    if (i >= self->places->len)
        return;
    pl_document_set_place(pl_session_get_document(self->session),
                          &g_array_index(self->places, PlPlace, i), NULL);
    pl_play_session_start(self->play, PL_START_BEGINNING);
}

static void play_outside_action(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    PlPlayController *self = data;
    g_autofree char *command = g_settings_get_string(pl_settings_get(), "outside-emulator");

    if (!pl_play_session_play_outside(self->play, command))
        pl_preferences_ask_for_emulator(self->window);
}

static void preferences_action(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    pl_preferences_show(((PlPlayController *)data)->window);
}

static const GActionEntry session_actions[] = {
    { "play", play_action },
    { "play-halfway", play_halfway_action },
    { "play-power-on", play_power_on_action },
    { "resume", resume_action },
    { "stop", stop_action },
    { "clear-trail", clear_trail_action },
    { "watch-demo", watch_demo_action },
    { "record-demo", record_demo_action },
    { "keep-demo", keep_demo_action },
    { "discard-demo", discard_demo_action },
};

static const GActionEntry own_actions[] = {
    { "play-here", play_here_action },
    { "play-as", play_as_action, "u", "uint32 0" },
    { "play-outside", play_outside_action },
    { "preferences", preferences_action },
};

static void follow_options(PlPlaySession *play, const char *key, GSettings *settings)
{
    pl_play_session_set_options(play, g_settings_get_enum(settings, "play-power"),
                                g_settings_get_boolean(settings, "play-second-quest"),
                                g_settings_get_boolean(settings, "play-invincible"));
}

/* The button */

static void add_place(PlPlayController *self, GMenu *menu, const PlPlace *place,
                      const PlPlace *shown)
{
    g_autofree char *name = pl_place_get_level_name(pl_session_get_game(self->session), place);
    g_autoptr(GMenuItem) item = g_menu_item_new(name, NULL);

    g_menu_item_set_action_and_target(item, "win.play-as", "u", self->places->len);
    g_menu_append_item(menu, item);
    if (place->world == shown->world && place->level == shown->level)
        g_action_group_change_action_state(G_ACTION_GROUP(self->window), "play-as",
                                           g_variant_new_uint32(self->places->len));
    g_array_append_val(self->places, *place);
}

static void list_places(PlPlayController *self)
{
    const PlPlace *shown = pl_document_get_place(pl_session_get_document(self->session));
    GMenu *section = G_MENU(gtk_builder_get_object(self->builder, "places_section"));
    g_autoptr(GArray) all = pl_game_list_places(pl_session_get_game(self->session));
    g_autoptr(GMenu) menu = g_menu_new();

    g_array_set_size(self->places, 0);
    for (guint i = 0; i < all->len && shown->area != PL_NO_ID; i++) {
        if (g_array_index(all, PlPlace, i).area == shown->area)
            add_place(self, menu, &g_array_index(all, PlPlace, i), shown);
    }
    g_menu_remove_all(section);
    if (self->places->len > 1)
        g_menu_append_submenu(section, _("Play This Shared Area _As"), G_MENU_MODEL(menu));
}

void pl_play_controller_add_menu(PlPlayController *self)
{
    adw_split_button_set_menu_model(self->button,
                                    G_MENU_MODEL(gtk_builder_get_object(self->builder, "menu")));
    g_signal_connect_swapped(adw_split_button_get_popover(self->button), "show",
                             G_CALLBACK(list_places), self);
}

/* While the game is shown, the button stops it. */
static void update_button(PlPlayController *self, gboolean playing)
{
    g_object_set(adw_split_button_get_child(self->button), "label", playing ? _("Stop") : _("Play"),
                 "icon-name",
                 playing ? "media-playback-stop-symbolic" : "media-playback-start-symbolic", NULL);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(self->button), playing ? "win.stop" : "win.play");
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->button),
                                playing ? _("Return to Editing (Esc)") : _("Play This Area (F5)"));
    gtk_widget_set_visible(GTK_WIDGET(self->button), self->editor != NULL);
}

/* Showing the session */

static void show_playtest(PlPlayController *self, PlPlaytest *playtest)
{
    self->view = playtest != NULL ? PL_PLAY_VIEW(pl_play_view_new(playtest)) : NULL;
    if (self->view != NULL)
        pl_listen(self->play, self->view, "closed", G_CALLBACK(pl_play_session_stop));
    pl_editor_view_replace_canvas(self->editor, GTK_WIDGET(self->view));
}

static gboolean has_demo(PlPlayController *self)
{
    return self->editor != NULL &&
           pl_recording_get_room(pl_game_get_layout(pl_session_get_game(self->session))) > 0;
}

static void follow_play(PlPlayController *self)
{
    gboolean is_playing = pl_play_session_is_playing(self->play);
    PlPlaytest *playtest = pl_play_session_get_playtest(self->play);

    if (is_playing && self->view != NULL && pl_play_view_get_playtest(self->view) == playtest)
        pl_play_view_refresh(self->view);
    else if (is_playing || self->view != NULL)
        show_playtest(self, is_playing ? playtest : NULL);

    pl_session_enable(self->session, self->editor != NULL, "play", "play-here", "play-as",
                      "play-halfway", "play-power-on", "play-outside", NULL);
    pl_session_enable(self->session, playtest != NULL && !is_playing, "resume", "clear-trail",
                      NULL);
    pl_session_enable(self->session, is_playing, "stop", NULL);
    pl_session_enable(self->session, has_demo(self), "watch-demo", "record-demo", NULL);
    pl_session_enable(self->session, pl_play_session_is_recording(self->play), "keep-demo",
                      "discard-demo", NULL);
    update_button(self, is_playing);
    if (self->editor != NULL)
        gtk_widget_queue_draw(GTK_WIDGET(pl_editor_view_get_canvas(self->editor)));
}

static void tell_of_failure(PlSession *session, const char *cause)
{
    pl_session_tell(session, _("Could Not Play"), cause);
}

static void say(PlSession *session, const char *text)
{
    pl_session_say(session, "%s", text);
}

void pl_play_controller_set_editor(PlPlayController *self, PlEditorView *editor)
{
    self->view = NULL; /* which goes with the last editor */
    self->editor = editor;
    g_array_set_size(self->places, 0);
    if (editor != NULL) {
        pl_canvas_add_layer(pl_editor_view_get_canvas(editor), pl_trail_paint, self->play);
        /* From now on, Problems tells of the title's demo too. */
        pl_workspace_get_demo_judge(pl_session_get_workspace(self->session));
    }
    pl_play_session_set_workspace(self->play,
                                  editor != NULL ? pl_session_get_workspace(self->session) : NULL);
}

PlPlayController *pl_play_controller_new(GtkWindow *window, PlSession *session, AdwBin *button_slot)
{
    PlPlayController *self = g_new(PlPlayController, 1);
    GActionMap *map = G_ACTION_MAP(window);

    *self = (PlPlayController){ window, session, .play = pl_play_session_new() };
    self->places = g_array_new(FALSE, FALSE, sizeof(PlPlace));
    self->builder = gtk_builder_new_from_resource("/plumbline/ui/pl-play-button.ui");
    self->button = ADW_SPLIT_BUTTON(gtk_builder_get_object(self->builder, "button"));
    adw_bin_set_child(button_slot, GTK_WIDGET(self->button));
    pl_split_button_name_arrow(self->button);

    g_action_map_add_action_entries(map, session_actions, G_N_ELEMENTS(session_actions),
                                    self->play);
    g_action_map_add_action_entries(map, own_actions, G_N_ELEMENTS(own_actions), self);
    g_signal_connect_swapped(self->play, "changed", G_CALLBACK(follow_play), self);
    pl_listen(self->play, session, "gathering-work", G_CALLBACK(pl_play_session_rescue_recording));
    pl_listen(session, self->play, "failed", G_CALLBACK(tell_of_failure));
    pl_listen(session, self->play, "notice", G_CALLBACK(say));
    pl_listen(self->play, pl_settings_get(), "changed", G_CALLBACK(follow_options));
    follow_options(self->play, NULL, pl_settings_get());
    follow_play(self);
    return self;
}

void pl_play_controller_free(PlPlayController *self)
{
    g_object_unref(self->play);
    g_object_unref(self->builder);
    g_array_unref(self->places);
    g_free(self);
}
