#include "app/play/pl-play-view.h"

#include <glib/gi18n.h>

#include "app/play/pl-controls.h"
#include "app/play/pl-demo-banner.h"
#include "app/play/pl-screen.h"
#include "app/play/pl-speaker.h"
#include "app/widgets/pl-settings.h"
#include "app/widgets/pl-widget.h"

#define MESSAGE_MILLISECONDS 2000
#define CHARACTER_MILLISECONDS 60
#define DEVICE_DELAY_MILLISECONDS 50
#define FIRST_TOOLBAR_CONTROL PL_CONTROL_PAUSE
#define CONSOLE_BUTTONS (PL_CONTROL_BIT(PL_CONTROL_RIGHT + 1) - 1)
#define HORIZONTAL (PL_NES_BUTTON_LEFT | PL_NES_BUTTON_RIGHT)
#define VERTICAL (PL_NES_BUTTON_UP | PL_NES_BUTTON_DOWN)
#define HELD_CONTROLS \
    (CONSOLE_BUTTONS | PL_CONTROL_BIT(PL_CONTROL_FAST) | PL_CONTROL_BIT(PL_CONTROL_REWIND))

G_STATIC_ASSERT(PL_CONTROL_BIT(PL_CONTROL_RIGHT) == PL_NES_BUTTON_RIGHT);

struct _PlPlayView {
    AdwBin parent_instance;

    PlPlaytest *playtest;        /* owned */
    GSimpleActionGroup *actions; /* owned */
    guint tick, opening, starting, message_timeout;
    guint inhibitor; /* GTK's cookie, while the screen is kept awake */
    gboolean keeps_awake;
    gboolean paused, slow;
    gboolean away; /* paused by a loss of focus, until the player is back */

    /* The PL_CONTROL_BIT() of what each holds, and of what they hold together */
    guint by_keys, by_gamepad, by_pointer, held;

    /* Template children. The toolbar has more, named after their controls. */
    PlDemoBanner *banner;
    PlScreen *screen;
    GtkLabel *badge, *hint;
    AdwStatusPage *failure;
    GtkAdjustment *volume;
};

G_DEFINE_FINAL_TYPE(PlPlayView, pl_play_view, ADW_TYPE_BIN)

static GtkWidget *get_button(PlPlayView *self, PlControl control)
{
    return GTK_WIDGET(gtk_widget_get_template_child(GTK_WIDGET(self), PL_TYPE_PLAY_VIEW,
                                                    pl_control_get_id(control)));
}

/* Showing the state */

static const char *describe_state(PlPlayView *self)
{
    switch (pl_playtest_get_speed(self->playtest)) {
    case PL_PLAY_PAUSED:
        return self->paused ? _("Paused") : _("Paused: press a game button or click here to go on");
    case PL_PLAY_SLOW:
        return _("Slow Motion");
    case PL_PLAY_FAST:
        return _("Fast-Forward");
    case PL_PLAY_REWIND:
        return _("Rewinding");
    default:
        return NULL;
    }
}

static void end_message(gpointer data)
{
    PlPlayView *self = data;

    self->message_timeout = 0;
    pl_label_show_text(self->badge, describe_state(self));
}

/* Shows @text over the picture for long enough to read it. */
static void say(PlPlayView *self, const char *text)
{
    guint time = MAX(MESSAGE_MILLISECONDS, CHARACTER_MILLISECONDS * g_utf8_strlen(text, -1));

    g_clear_handle_id(&self->message_timeout, g_source_remove);
    self->message_timeout = g_timeout_add_once(time, end_message, self);
    pl_label_show_text(self->badge, text);
}

static PlPlaySpeed choose_speed(PlPlayView *self)
{
    if (self->held & PL_CONTROL_BIT(PL_CONTROL_REWIND))
        return PL_PLAY_REWIND;
    if (self->held & PL_CONTROL_BIT(PL_CONTROL_FAST))
        return PL_PLAY_FAST;
    if (self->paused || self->away)
        return PL_PLAY_PAUSED;
    return self->slow ? PL_PLAY_SLOW : PL_PLAY_NORMAL;
}

/* The desktop takes no notice of a gamepad. SDL would see to this only for a window of its own. */
static void update_inhibitor(PlPlayView *self)
{
    GtkApplication *application = GTK_APPLICATION(g_application_get_default());
    gboolean is_running = gtk_widget_get_mapped(GTK_WIDGET(self)) &&
                          pl_playtest_get_speed(self->playtest) != PL_PLAY_PAUSED &&
                          pl_playtest_check_running(self->playtest, NULL);

    if (is_running == self->keeps_awake)
        return;
    self->keeps_awake = is_running;
    if (is_running)
        self->inhibitor =
            gtk_application_inhibit(application, GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self))),
                                    GTK_APPLICATION_INHIBIT_IDLE, _("Playing a game"));
    else if (self->inhibitor != 0)
        gtk_application_uninhibit(application, self->inhibitor);
}

static void update_speed(PlPlayView *self)
{
    PlPlaySpeed speed = choose_speed(self);

    if (speed != PL_PLAY_NORMAL && pl_playtest_get_speed(self->playtest) == PL_PLAY_NORMAL)
        pl_speaker_release(self);
    pl_playtest_set_speed(self->playtest, speed);
    if (self->message_timeout == 0)
        pl_label_show_text(self->badge, describe_state(self));
    update_inhibitor(self);
}

void pl_play_view_refresh(PlPlayView *self)
{
    g_return_if_fail(PL_IS_PLAY_VIEW(self));

    g_autoptr(GError) error = NULL;

    pl_screen_set_picture(self->screen, pl_playtest_get_picture(self->playtest));
    pl_demo_banner_show(self->banner, pl_playtest_get_demo(self->playtest));
    if (!pl_playtest_check_running(self->playtest, &error)) {
        g_autofree char *markup = g_markup_escape_text(error->message, -1);

        adw_status_page_set_description(self->failure, markup);
    }
    gtk_widget_set_visible(GTK_WIDGET(self->failure), error != NULL);
    update_inhibitor(self);
}

/* Actions, which the toolbar, the keys and the gamepad share */

static void change_pause(GSimpleAction *action, GVariant *state, gpointer data)
{
    PlPlayView *self = data;

    g_simple_action_set_state(action, state);
    self->paused = g_variant_get_boolean(state);
    self->away = FALSE;
    update_speed(self);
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
    update_speed(self);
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
        say(self, error->message);
    pl_play_view_refresh(self);
}

static void quick_save_action(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    PlPlayView *self = data;

    pl_playtest_quick_save(self->playtest);
    say(self, _("Moment Saved"));
}

static void quick_load_action(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    PlPlayView *self = data;
    g_autoptr(GError) error = NULL;

    if (!pl_playtest_has_quick_save(self->playtest))
        say(self, _("There is no quick save yet"));
    else if (!pl_playtest_quick_load(self->playtest, &error))
        say(self, error->message);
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

/* Input */

/* Fingers overlap on a keyboard, but the console's pad cannot press opposite directions. */
static guint8 get_buttons(guint held)
{
    if ((held & HORIZONTAL) == HORIZONTAL)
        held &= ~HORIZONTAL;
    if ((held & VERTICAL) == VERTICAL)
        held &= ~VERTICAL;
    return held & CONSOLE_BUTTONS;
}

/* A demo has no use for Start. It ends a recording, and then keeps it, which closes the view. */
static void heed_start(gpointer data)
{
    PlPlayView *self = data;

    self->starting = 0;
    if (pl_playtest_stop_recording(self->playtest))
        pl_play_view_refresh(self);
    else
        gtk_widget_activate_action(GTK_WIDGET(self), "win.keep-demo", NULL);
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
    update_speed(self);
    pl_playtest_set_buttons(self->playtest, get_buttons(held));
    if (pressed & PL_CONTROL_BIT(PL_CONTROL_START) && self->starting == 0 &&
        pl_playtest_get_demo(self->playtest) != NULL)
        self->starting = g_idle_add_once(heed_start, self);

    for (PlControl control = 0; control < PL_N_CONTROLS; control++) {
        if (pressed & ~HELD_CONTROLS & PL_CONTROL_BIT(control))
            g_action_group_activate_action(G_ACTION_GROUP(self->actions),
                                           pl_control_get_id(control), NULL);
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
    say(self, text);
}

static void read_gamepad(PlPlayView *self)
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

/* Lets go of every key and pauses, since their releases will go to someone else. */
static void lose_focus(PlPlayView *self)
{
    self->by_keys = self->by_gamepad = self->by_pointer = 0;
    self->away = TRUE;
    update_held(self);
    update_speed(self);
}

static gboolean press_key(PlPlayView *self, guint keyval, guint keycode)
{
    guint control = pl_controls_from_key(keycode);

    if (keyval == GDK_KEY_Escape)
        return gtk_widget_activate_action(GTK_WIDGET(self), "play.close", NULL);
    /* Tab leads to the toolbar, whose buttons need their own keys. */
    if (control == 0 || !gtk_widget_is_focus(GTK_WIDGET(self)))
        return GDK_EVENT_PROPAGATE;

    if (control == PL_CONTROL_BIT(PL_CONTROL_STEP)) /* so that the key repeats */
        self->held &= ~control;
    self->by_keys |= control;
    update_held(self);
    return GDK_EVENT_STOP;
}

static void release_key(PlPlayView *self, guint keyval, guint keycode)
{
    self->by_keys &= ~pl_controls_from_key(keycode);
    update_held(self);
}

static void follow_held_buttons(PlPlayView *self)
{
    self->by_pointer = 0;
    for (PlControl control = PL_CONTROL_FAST; control <= PL_CONTROL_REWIND; control++) {
        if (gtk_widget_get_state_flags(get_button(self, control)) & GTK_STATE_FLAG_ACTIVE)
            self->by_pointer |= PL_CONTROL_BIT(control);
    }
    update_held(self);
}

static void click_screen(PlPlayView *self)
{
    gtk_widget_grab_focus(GTK_WIDGET(self));
    self->away = FALSE;
    update_speed(self);
}

static void follow_focus(PlPlayView *self, GParamSpec *property, GtkEventControllerFocus *focus)
{
    if (gtk_widget_get_mapped(GTK_WIDGET(self)) && !gtk_event_controller_focus_is_focus(focus))
        lose_focus(self);
}

static void follow_window(PlPlayView *self, GParamSpec *property, GtkWindow *window)
{
    if (!gtk_window_is_active(window))
        lose_focus(self);
}

/* Running */

static double play_sound(const PlNesSound *sound, gpointer data)
{
    PlPlayView *self = data;
    gboolean muted =
        gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(get_button(self, PL_CONTROL_MUTE)));

    pl_speaker_claim(self, NULL);
    return pl_speaker_play(sound, muted ? 0 : gtk_adjustment_get_value(self->volume));
}

static gboolean tick(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
    PlPlayView *self = PL_PLAY_VIEW(widget);

    read_gamepad(self);
    /* A stopped game would only push the moments before it out of the history. */
    if (pl_playtest_get_speed(self->playtest) != PL_PLAY_REWIND &&
        !pl_playtest_check_running(self->playtest, NULL))
        return G_SOURCE_CONTINUE;
    if (pl_playtest_tick(self->playtest, gdk_frame_clock_get_frame_time(clock)) > 0)
        pl_play_view_refresh(self);
    return G_SOURCE_CONTINUE;
}

static void open_devices(gpointer data)
{
    PL_PLAY_VIEW(data)->opening = 0;
    pl_speaker_open();
    pl_gamepad_open();
}

static void pl_play_view_map(GtkWidget *widget)
{
    PlPlayView *self = PL_PLAY_VIEW(widget);

    GTK_WIDGET_CLASS(pl_play_view_parent_class)->map(widget);
    g_signal_connect_swapped(gtk_widget_get_root(widget), "notify::is-active",
                             G_CALLBACK(follow_window), self);
    pl_playtest_set_sound_func(self->playtest, play_sound, self);
    update_speed(self);
    self->tick = gtk_widget_add_tick_callback(widget, tick, NULL, NULL);
    /* They can take a while, and the first picture need not wait. */
    self->opening = g_timeout_add_once(DEVICE_DELAY_MILLISECONDS, open_devices, self);
}

static void pl_play_view_unmap(GtkWidget *widget)
{
    PlPlayView *self = PL_PLAY_VIEW(widget);

    gtk_widget_remove_tick_callback(widget, self->tick);
    g_clear_handle_id(&self->opening, g_source_remove);
    g_clear_handle_id(&self->starting, g_source_remove);
    g_signal_handlers_disconnect_by_func(gtk_widget_get_root(widget), follow_window, self);
    pl_playtest_set_sound_func(self->playtest, NULL, NULL);
    lose_focus(self);
    GTK_WIDGET_CLASS(pl_play_view_parent_class)->unmap(widget);
}

/* The widget */

static void name_button(GtkWidget *button, PlControl control)
{
    g_autofree char *key = pl_control_describe_binding(control, PL_DEVICE_KEYBOARD);
    const char *label = pl_control_get_label(control);
    g_autofree char *tip = key != NULL ? g_strdup_printf("%s (%s)", label, key) : g_strdup(label);

    gtk_widget_set_tooltip_text(button, tip);
    pl_widget_set_accessible_label(button, label);
}

static void show_keys(PlPlayView *self)
{
    g_autofree char *jump = pl_control_describe_binding(PL_CONTROL_A, PL_DEVICE_KEYBOARD);
    g_autofree char *run = pl_control_describe_binding(PL_CONTROL_B, PL_DEVICE_KEYBOARD);
    /* Translators: each %s is the name of a key. */
    g_autofree char *hint = jump != NULL && run != NULL
                                ? g_strdup_printf(_("%s jumps · %s runs"), jump, run)
                                : g_strdup("");

    gtk_label_set_text(self->hint, hint);
    for (PlControl control = FIRST_TOOLBAR_CONTROL; control < PL_N_CONTROLS; control++)
        name_button(get_button(self, control), control);
}

static char *choose_mute_icon(gpointer self, gboolean muted)
{
    return g_strdup(muted ? "audio-volume-muted-symbolic" : "audio-volume-high-symbolic");
}

GtkWidget *pl_play_view_new(PlPlaytest *playtest)
{
    g_return_val_if_fail(playtest != NULL, NULL);

    PlPlayView *self = g_object_new(PL_TYPE_PLAY_VIEW, NULL);

    self->playtest = pl_playtest_ref(playtest);
    pl_play_view_refresh(self);
    return GTK_WIDGET(self);
}

PlPlaytest *pl_play_view_get_playtest(PlPlayView *self)
{
    return self->playtest;
}

static void pl_play_view_dispose(GObject *object)
{
    PlPlayView *self = PL_PLAY_VIEW(object);

    g_clear_handle_id(&self->message_timeout, g_source_remove);
    g_clear_object(&self->actions);
    gtk_widget_dispose_template(GTK_WIDGET(self), PL_TYPE_PLAY_VIEW);
    G_OBJECT_CLASS(pl_play_view_parent_class)->dispose(object);
}

static void pl_play_view_finalize(GObject *object)
{
    g_clear_pointer(&PL_PLAY_VIEW(object)->playtest, pl_playtest_unref);
    G_OBJECT_CLASS(pl_play_view_parent_class)->finalize(object);
}

static void pl_play_view_class_init(PlPlayViewClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = pl_play_view_dispose;
    G_OBJECT_CLASS(klass)->finalize = pl_play_view_finalize;
    widget_class->map = pl_play_view_map;
    widget_class->unmap = pl_play_view_unmap;
    g_signal_new("closed", PL_TYPE_PLAY_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 0);

    g_type_ensure(PL_TYPE_DEMO_BANNER);
    g_type_ensure(PL_TYPE_SCREEN);
    gtk_widget_class_set_template_from_resource(widget_class, "/plumbline/ui/pl-play-view.ui");
    gtk_widget_class_bind_template_child(widget_class, PlPlayView, banner);
    gtk_widget_class_bind_template_child(widget_class, PlPlayView, screen);
    gtk_widget_class_bind_template_child(widget_class, PlPlayView, badge);
    gtk_widget_class_bind_template_child(widget_class, PlPlayView, hint);
    gtk_widget_class_bind_template_child(widget_class, PlPlayView, failure);
    gtk_widget_class_bind_template_child(widget_class, PlPlayView, volume);
    for (PlControl control = FIRST_TOOLBAR_CONTROL; control < PL_N_CONTROLS; control++)
        gtk_widget_class_bind_template_child_full(widget_class, pl_control_get_id(control), FALSE,
                                                  0);
    gtk_widget_class_bind_template_callback(widget_class, choose_mute_icon);
    gtk_widget_class_bind_template_callback(widget_class, press_key);
    gtk_widget_class_bind_template_callback(widget_class, release_key);
    gtk_widget_class_bind_template_callback(widget_class, follow_focus);
    gtk_widget_class_bind_template_callback(widget_class, click_screen);
    gtk_widget_class_bind_template_callback(widget_class, follow_held_buttons);
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
}

static void pl_play_view_init(PlPlayView *self)
{
    GSettings *settings = pl_settings_get();
    g_autoptr(GAction) mute = g_settings_create_action(settings, "mute");

    gtk_widget_init_template(GTK_WIDGET(self));
    self->actions = g_simple_action_group_new();
    g_action_map_add_action_entries(G_ACTION_MAP(self->actions), actions, G_N_ELEMENTS(actions),
                                    self);
    g_action_map_add_action(G_ACTION_MAP(self->actions), mute);
    gtk_widget_insert_action_group(GTK_WIDGET(self), "play", G_ACTION_GROUP(self->actions));

    g_settings_bind(settings, "volume", self->volume, "value", G_SETTINGS_BIND_DEFAULT);
    pl_listen(self, settings, "changed::play-keys", G_CALLBACK(show_keys));
    show_keys(self);
}
