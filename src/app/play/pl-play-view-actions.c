/* The play view's actions, which its toolbar, the keys and the gamepad share. */
#include "app/play/pl-play-view-private.h"

#include <glib/gi18n.h>

#include "app/widgets/pl-settings.h"

static void change_pause(GSimpleAction *action, GVariant *state, gpointer data)
{
    PlPlayView *self = data;

    g_simple_action_set_state(action, state);
    self->paused = g_variant_get_boolean(state);
    self->away = FALSE;
    pl_play_view_update_speed(self);
}

/* What looks paused is resumed, whatever paused it. */
static void pause_action(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    PlPlayView *self = data;

    g_action_change_state(G_ACTION(action), g_variant_new_boolean(!self->paused && !self->away));
}

static void change_slow(GSimpleAction *action, GVariant *state, gpointer data)
{
    PlPlayView *self = data;

    g_simple_action_set_state(action, state);
    self->slow = g_variant_get_boolean(state);
    pl_play_view_update_speed(self);
}

static void step_action(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    PlPlayView *self = data;

    g_action_group_change_action_state(G_ACTION_GROUP(self->actions), "pause",
                                       g_variant_new_boolean(TRUE));
    pl_playtest_step(self->playtest);
    pl_play_view_refresh(self);
}

static void restart_action(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    PlPlayView *self = data;
    g_autoptr(GError) error = NULL;

    if (!pl_playtest_restart(self->playtest, &error))
        pl_play_view_say(self, error->message);
    pl_play_view_refresh(self);
}

static void quick_save_action(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    PlPlayView *self = data;

    pl_playtest_quick_save(self->playtest);
    pl_play_view_say(self, _("Moment Saved"));
}

static void quick_load_action(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    PlPlayView *self = data;
    g_autoptr(GError) error = NULL;

    if (!pl_playtest_has_quick_save(self->playtest))
        pl_play_view_say(self, _("There is no quick save yet"));
    else if (!pl_playtest_quick_load(self->playtest, &error))
        pl_play_view_say(self, error->message);
    pl_play_view_refresh(self);
}

static void close_action(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    g_signal_emit_by_name(data, "closed");
}

static const GActionEntry actions[] = {
    { "pause", pause_action, NULL, "false", change_pause },
    { "slow", NULL, NULL, "false", change_slow },
    { "step", step_action },
    { "restart", restart_action },
    { "quick-save", quick_save_action },
    { "quick-load", quick_load_action },
    { "close", close_action },
};

void pl_play_view_init_actions(PlPlayView *self)
{
    g_autoptr(GAction) mute = g_settings_create_action(pl_settings_get(), "mute");

    self->actions = g_simple_action_group_new();
    g_action_map_add_action_entries(G_ACTION_MAP(self->actions), actions, G_N_ELEMENTS(actions),
                                    self);
    g_action_map_add_action(G_ACTION_MAP(self->actions), mute);
    gtk_widget_insert_action_group(GTK_WIDGET(self), "play", G_ACTION_GROUP(self->actions));
}
