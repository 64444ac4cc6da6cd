/* The play view's keys, gamepad and held buttons. */
#include "app/play/pl-play-view-private.h"

#include <glib/gi18n.h>

#include "app/play/pl-joystick.h"

#define CONSOLE_BUTTONS (PL_CONTROL_BIT(PL_CONTROL_RIGHT + 1) - 1)
#define HORIZONTAL (PL_NES_BUTTON_LEFT | PL_NES_BUTTON_RIGHT)
#define VERTICAL (PL_NES_BUTTON_UP | PL_NES_BUTTON_DOWN)
#define HELD_CONTROLS \
    (CONSOLE_BUTTONS | PL_CONTROL_BIT(PL_CONTROL_FAST) | PL_CONTROL_BIT(PL_CONTROL_REWIND))

G_STATIC_ASSERT(PL_CONTROL_BIT(PL_CONTROL_RIGHT) == PL_NES_BUTTON_RIGHT);

/* The controls that act once for each press. */
static const char *const actions[PL_N_CONTROLS] = {
    [PL_CONTROL_PAUSE] = "pause",
    [PL_CONTROL_STEP] = "step",
    [PL_CONTROL_SLOW] = "slow",
    [PL_CONTROL_RESTART] = "restart",
    [PL_CONTROL_QUICK_SAVE] = "quick-save",
    [PL_CONTROL_QUICK_LOAD] = "quick-load",
    [PL_CONTROL_MUTE] = "mute",
};

/* Fingers overlap on a keyboard, but the console's pad cannot press opposite directions. */
static guint8 get_buttons(guint held)
{
    if ((held & HORIZONTAL) == HORIZONTAL)
        held &= ~HORIZONTAL;
    if ((held & VERTICAL) == VERTICAL)
        held &= ~VERTICAL;
    return held & CONSOLE_BUTTONS;
}

static void update_held(PlPlayView *self)
{
    guint held = self->by_keys | self->by_gamepad | self->by_pointer;
    guint pressed = held & ~self->held;

    if (held == self->held)
        return;
    self->held = held;
    if (pressed & HELD_CONTROLS)
        self->away = FALSE;
    pl_play_view_update_speed(self);
    pl_playtest_set_buttons(self->playtest, get_buttons(held));

    for (PlControl control = 0; control < PL_N_CONTROLS; control++) {
        if (pressed & PL_CONTROL_BIT(control) && actions[control] != NULL)
            g_action_group_activate_action(G_ACTION_GROUP(self->actions), actions[control], NULL);
    }
}

static void announce_joystick(PlPlayView *self)
{
    const char *name = pl_joystick_take_new_name();

    if (name == NULL)
        return;

    /* Translators: %s is the name of a joystick. */
    g_autofree char *text = g_strdup_printf(
        _("“%s” is not a known gamepad. If its buttons are wrong, choose them in Preferences."),
        name);
    pl_play_view_say(self, text);
}

void pl_play_view_read_gamepad(PlPlayView *self)
{
    guint held = pl_controls_read_pads();

    announce_joystick(self);
    /* Gamepads know nothing of windows, so one that is used elsewhere is heard here too. */
    if (self->away && !gtk_window_is_active(GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self)))))
        held = 0;
    if (self->away && held != 0)
        gtk_widget_grab_focus(GTK_WIDGET(self));
    self->by_gamepad = held;
    update_held(self);
}

void pl_play_view_lose_focus(PlPlayView *self)
{
    self->by_keys = self->by_gamepad = self->by_pointer = 0;
    self->away = TRUE;
    update_held(self);
    pl_play_view_update_speed(self);
}

static gboolean press_key(PlPlayView *self, guint keyval, guint keycode, GdkModifierType state,
                          GtkEventControllerKey *controller)
{
    guint control = pl_controls_from_key(keycode);

    if (keyval == GDK_KEY_Escape) {
        g_action_group_activate_action(G_ACTION_GROUP(self->actions), "close", NULL);
        return GDK_EVENT_STOP;
    }
    /* Tab leads to the toolbar, whose buttons need their own keys. */
    if (control == 0 || !gtk_widget_is_focus(GTK_WIDGET(self)))
        return GDK_EVENT_PROPAGATE;

    if (control == PL_CONTROL_BIT(PL_CONTROL_STEP)) /* so that the key repeats */
        self->held &= ~control;
    self->by_keys |= control;
    update_held(self);
    return GDK_EVENT_STOP;
}

static void release_key(PlPlayView *self, guint keyval, guint keycode, GdkModifierType state,
                        GtkEventControllerKey *controller)
{
    self->by_keys &= ~pl_controls_from_key(keycode);
    update_held(self);
}

static void follow_held_buttons(PlPlayView *self)
{
    gboolean rewinds = gtk_widget_get_state_flags(self->rewind_button) & GTK_STATE_FLAG_ACTIVE;
    gboolean hurries = gtk_widget_get_state_flags(self->fast_button) & GTK_STATE_FLAG_ACTIVE;

    self->by_pointer = (rewinds ? PL_CONTROL_BIT(PL_CONTROL_REWIND) : 0) |
                       (hurries ? PL_CONTROL_BIT(PL_CONTROL_FAST) : 0);
    update_held(self);
}

static void click_screen(PlPlayView *self)
{
    gtk_widget_grab_focus(GTK_WIDGET(self));
    self->away = FALSE;
    pl_play_view_update_speed(self);
}

static void follow_focus(PlPlayView *self, GParamSpec *property, GtkEventControllerFocus *focus)
{
    if (gtk_widget_get_mapped(GTK_WIDGET(self)) && !gtk_event_controller_focus_is_focus(focus))
        pl_play_view_lose_focus(self);
}

void pl_play_view_init_input(PlPlayView *self)
{
    GtkEventController *keys = gtk_event_controller_key_new();
    GtkEventController *focus = gtk_event_controller_focus_new();
    GtkGesture *click = gtk_gesture_click_new();

    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(press_key), self);
    g_signal_connect_swapped(keys, "key-released", G_CALLBACK(release_key), self);
    gtk_widget_add_controller(GTK_WIDGET(self), keys);
    g_signal_connect_swapped(focus, "notify::is-focus", G_CALLBACK(follow_focus), self);
    gtk_widget_add_controller(GTK_WIDGET(self), focus);
    g_signal_connect_swapped(click, "pressed", G_CALLBACK(click_screen), self);
    gtk_widget_add_controller(GTK_WIDGET(self->screen), GTK_EVENT_CONTROLLER(click));

    g_signal_connect_object(self->rewind_button, "state-flags-changed",
                            G_CALLBACK(follow_held_buttons), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(self->fast_button, "state-flags-changed",
                            G_CALLBACK(follow_held_buttons), self, G_CONNECT_SWAPPED);
}
