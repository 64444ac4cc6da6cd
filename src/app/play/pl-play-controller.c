#include "app/play/pl-play-controller.h"

#include <glib/gi18n.h>

#include "app/play/pl-play-button.h"
#include "app/play/pl-play-view.h"
#include "app/play/pl-preferences.h"
#include "app/play/pl-trail-painter.h"
#include "app/widgets/pl-dialogs.h"
#include "app/widgets/pl-settings.h"

struct _PlPlayController {
    GObject parent_instance;
    GtkWindow *window;
    AdwBin *button_slot;
    PlCanvas *canvas;       /* NULL while there is no document */
    PlPlaySession *session; /* owned */
    PlPlayView *view;       /* owned; while the game is shown */
};

G_DEFINE_FINAL_TYPE(PlPlayController, pl_play_controller, G_TYPE_OBJECT)

/* Actions */

static void play_action(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    pl_play_session_start(PL_PLAY_CONTROLLER(self)->session, PL_START_BEGINNING);
}

static void play_here_action(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    PlPlayController *self = data;
    int column, row;

    pl_canvas_get_target(self->canvas, &column, &row);
    pl_play_session_start_at(self->session, column, row);
}

static void play_halfway_action(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    pl_play_session_start(PL_PLAY_CONTROLLER(self)->session, PL_START_HALFWAY);
}

static void play_power_on_action(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    pl_play_session_start(PL_PLAY_CONTROLLER(self)->session, PL_START_POWER_ON);
}

static void play_outside_action(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    PlPlayController *self = data;
    g_autofree char *command = g_settings_get_string(pl_settings_get(), "outside-emulator");

    if (!pl_play_session_play_outside(self->session, command))
        pl_preferences_ask_for_emulator(self->window);
}

static void resume_action(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    pl_play_session_resume(PL_PLAY_CONTROLLER(self)->session);
}

static void stop_action(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    pl_play_session_stop(PL_PLAY_CONTROLLER(self)->session);
}

static void clear_trail_action(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    pl_play_session_forget(PL_PLAY_CONTROLLER(self)->session);
}

static void preferences_action(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    pl_preferences_show(PL_PLAY_CONTROLLER(self)->window);
}

static const GActionEntry start_actions[] = {
    { "play", play_action },
    { "play-here", play_here_action },
    { "play-halfway", play_halfway_action },
    { "play-power-on", play_power_on_action },
    { "play-outside", play_outside_action },
};

static const GActionEntry other_actions[] = {
    { "resume", resume_action },
    { "stop", stop_action },
    { "clear-trail", clear_trail_action },
    { "preferences", preferences_action },
};

/* Each of these settings is also an action of the same name. */
static const char *const options[] = { "play-power", "play-second-quest", "play-invincible" };

static void follow_options(PlPlaySession *session, const char *key, GSettings *settings)
{
    pl_play_session_set_options(session, g_settings_get_enum(settings, "play-power"),
                                g_settings_get_boolean(settings, "play-second-quest"),
                                g_settings_get_boolean(settings, "play-invincible"));
}

static void enable(PlPlayController *self, const char *name, gboolean enabled)
{
    GAction *action = g_action_map_lookup_action(G_ACTION_MAP(self->window), name);

    g_simple_action_set_enabled(G_SIMPLE_ACTION(action), enabled);
}

/* Showing the session */

static void show_playtest(PlPlayController *self, PlPlaytest *playtest)
{
    g_clear_object(&self->view);
    if (playtest != NULL) {
        self->view = PL_PLAY_VIEW(g_object_ref_sink(pl_play_view_new(playtest)));
        g_signal_connect_object(self->view, "closed", G_CALLBACK(pl_play_session_stop),
                                self->session, G_CONNECT_SWAPPED);
    }
    g_signal_emit_by_name(self, "stage", self->view);
}

static void follow_session(PlPlayController *self)
{
    gboolean is_playing = pl_play_session_is_playing(self->session);
    PlPlaytest *playtest = pl_play_session_get_playtest(self->session);

    if (is_playing && self->view != NULL && pl_play_view_get_playtest(self->view) == playtest)
        pl_play_view_refresh(self->view);
    else if (is_playing || self->view != NULL)
        show_playtest(self, is_playing ? playtest : NULL);

    for (gsize i = 0; i < G_N_ELEMENTS(start_actions); i++)
        enable(self, start_actions[i].name, self->canvas != NULL);
    enable(self, "resume", playtest != NULL && !is_playing);
    enable(self, "clear-trail", playtest != NULL && !is_playing);
    enable(self, "stop", is_playing);
    if (self->canvas != NULL) {
        pl_play_button_set_playing(PL_PLAY_BUTTON(adw_bin_get_child(self->button_slot)),
                                   is_playing);
        gtk_widget_queue_draw(GTK_WIDGET(self->canvas));
    }
}

static void tell_of_failure(PlPlayController *self, const char *cause)
{
    pl_dialog_tell(self->window, _("Could Not Play"), cause);
}

static void toast(PlPlayController *self, const char *text)
{
    g_signal_emit_by_name(self, "toast", text);
}

void pl_play_controller_set_editor(PlPlayController *self, PlWorkspace *workspace, PlCanvas *canvas)
{

    g_return_if_fail(PL_IS_PLAY_CONTROLLER(self) && (workspace == NULL) == (canvas == NULL));

    g_clear_object(&self->view); /* whose stage has gone with the last editor */
    self->canvas = canvas;
    adw_bin_set_child(self->button_slot,
                      canvas != NULL ? pl_play_button_new(pl_workspace_get_document(workspace))
                                     : NULL);
    if (canvas != NULL)
        pl_canvas_add_layer(canvas, pl_trail_paint, self->session);
    pl_play_session_set_workspace(self->session, workspace);
}

GtkWidget *pl_play_controller_play_rom(PlPlayController *self, PlRom *rom)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PlPlaytest) playtest = pl_playtest_new_for_rom(rom, &error);

    if (playtest != NULL)
        return pl_play_view_new(playtest);
    tell_of_failure(self, error->message);
    return NULL;
}

/* The object */

PlPlayController *pl_play_controller_new(GtkApplicationWindow *window, AdwBin *button_slot)
{
    g_return_val_if_fail(GTK_IS_APPLICATION_WINDOW(window) && ADW_IS_BIN(button_slot), NULL);

    PlPlayController *self = g_object_new(PL_TYPE_PLAY_CONTROLLER, NULL);
    GActionMap *map = G_ACTION_MAP(window);

    self->window = GTK_WINDOW(window);
    self->button_slot = button_slot;
    g_action_map_add_action_entries(map, start_actions, G_N_ELEMENTS(start_actions), self);
    g_action_map_add_action_entries(map, other_actions, G_N_ELEMENTS(other_actions), self);
    for (gsize i = 0; i < G_N_ELEMENTS(options); i++) {
        g_autoptr(GAction) action = g_settings_create_action(pl_settings_get(), options[i]);

        g_action_map_add_action(map, action);
    }
    follow_session(self);
    return self;
}

static void pl_play_controller_dispose(GObject *object)
{
    g_clear_object(&PL_PLAY_CONTROLLER(object)->view);
    g_clear_object(&PL_PLAY_CONTROLLER(object)->session);
    G_OBJECT_CLASS(pl_play_controller_parent_class)->dispose(object);
}

static void pl_play_controller_class_init(PlPlayControllerClass *klass)
{
    GType type = PL_TYPE_PLAY_CONTROLLER;

    G_OBJECT_CLASS(klass)->dispose = pl_play_controller_dispose;
    g_signal_new("stage", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                 GTK_TYPE_WIDGET);
    g_signal_new("toast", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                 G_TYPE_STRING);
}

static void pl_play_controller_init(PlPlayController *self)
{
    self->session = pl_play_session_new();
    g_signal_connect_swapped(self->session, "changed", G_CALLBACK(follow_session), self);
    g_signal_connect_swapped(self->session, "failed", G_CALLBACK(tell_of_failure), self);
    g_signal_connect_swapped(self->session, "notice", G_CALLBACK(toast), self);
    g_signal_connect_object(pl_settings_get(), "changed", G_CALLBACK(follow_options), self->session,
                            G_CONNECT_SWAPPED);
    follow_options(self->session, NULL, pl_settings_get());
}
