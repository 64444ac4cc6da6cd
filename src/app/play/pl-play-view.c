#include "app/play/pl-play-view-private.h"

#include <glib/gi18n.h>

#include "app/play/pl-gamepad.h"
#include "app/play/pl-speaker.h"
#include "app/widgets/pl-settings.h"

#define MESSAGE_MILLISECONDS 2000
#define CHARACTER_MILLISECONDS 60
#define DEVICE_DELAY_MILLISECONDS 50

G_DEFINE_FINAL_TYPE(PlPlayView, pl_play_view, ADW_TYPE_BIN)

static const char *describe_state(PlPlayView *self)
{
    if (self->message != NULL)
        return self->message;

    switch (pl_playtest_get_speed(self->playtest)) {
    case PL_SPEED_PAUSED:
        return self->paused ? _("Paused") : _("Paused: press a game button or click here to go on");
    case PL_SPEED_SLOW:
        return _("Slow Motion");
    case PL_SPEED_FAST:
        return _("Fast-Forward");
    case PL_SPEED_REWIND:
        return _("Rewinding");
    default:
        return NULL;
    }
}

static void update_badge(PlPlayView *self)
{
    const char *state = describe_state(self);

    gtk_label_set_text(self->badge, state != NULL ? state : "");
    gtk_widget_set_visible(GTK_WIDGET(self->badge), state != NULL);
}

static void end_message(gpointer data)
{
    PlPlayView *self = data;

    self->message_timeout = 0;
    g_clear_pointer(&self->message, g_free);
    update_badge(self);
}

void pl_play_view_say(PlPlayView *self, const char *text)
{
    guint time = MAX(MESSAGE_MILLISECONDS, CHARACTER_MILLISECONDS * g_utf8_strlen(text, -1));

    g_free(self->message);
    self->message = g_strdup(text);
    g_clear_handle_id(&self->message_timeout, g_source_remove);
    self->message_timeout = g_timeout_add_once(time, end_message, self);
    update_badge(self);
}

static PlSpeed choose_speed(PlPlayView *self)
{
    if (self->held & PL_CONTROL_BIT(PL_CONTROL_REWIND))
        return PL_SPEED_REWIND;
    if (self->held & PL_CONTROL_BIT(PL_CONTROL_FAST))
        return PL_SPEED_FAST;
    if (self->paused || self->away)
        return PL_SPEED_PAUSED;
    return self->slow ? PL_SPEED_SLOW : PL_SPEED_NORMAL;
}

/* The desktop takes no notice of a gamepad. SDL would see to this only for a window of its own. */
static void update_inhibitor(PlPlayView *self)
{
    GtkApplication *application = GTK_APPLICATION(g_application_get_default());
    gboolean is_running = gtk_widget_get_mapped(GTK_WIDGET(self)) &&
                          pl_playtest_get_speed(self->playtest) != PL_SPEED_PAUSED &&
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

void pl_play_view_update_speed(PlPlayView *self)
{
    PlSpeed speed = choose_speed(self);

    if (speed != PL_SPEED_NORMAL && pl_playtest_get_speed(self->playtest) == PL_SPEED_NORMAL)
        pl_speaker_stop();
    pl_playtest_set_speed(self->playtest, speed);
    update_badge(self);
    update_inhibitor(self);
}

void pl_play_view_refresh(PlPlayView *self)
{
    g_return_if_fail(PL_IS_PLAY_VIEW(self));

    g_autoptr(GError) error = NULL;

    pl_screen_set_picture(self->screen, pl_playtest_get_picture(self->playtest));
    if (!pl_playtest_check_running(self->playtest, &error)) {
        g_autofree char *markup = g_markup_escape_text(error->message, -1);

        adw_status_page_set_description(self->failure, markup);
    }
    gtk_widget_set_visible(GTK_WIDGET(self->failure), error != NULL);
    update_inhibitor(self);
}

static double play_sound(const PlNesSound *sound, gpointer data)
{
    PlPlayView *self = data;
    gboolean muted = gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(self->mute_button));

    return pl_speaker_play(sound, muted ? 0 : gtk_adjustment_get_value(self->volume));
}

static gboolean tick(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
    PlPlayView *self = PL_PLAY_VIEW(widget);

    pl_play_view_read_gamepad(self);
    /* A stopped game would only push the moments before it out of the history. */
    if (pl_playtest_get_speed(self->playtest) != PL_SPEED_REWIND &&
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
    g_signal_group_set_target(self->window_signals, gtk_widget_get_root(widget));
    pl_playtest_set_sound_func(self->playtest, play_sound, self);
    pl_play_view_update_speed(self);
    self->tick = gtk_widget_add_tick_callback(widget, tick, NULL, NULL);
    /* They can take a while, and the first picture need not wait. */
    self->opening = g_timeout_add_once(DEVICE_DELAY_MILLISECONDS, open_devices, self);
}

static void pl_play_view_unmap(GtkWidget *widget)
{
    PlPlayView *self = PL_PLAY_VIEW(widget);

    gtk_widget_remove_tick_callback(widget, self->tick);
    g_clear_handle_id(&self->opening, g_source_remove);
    g_signal_group_set_target(self->window_signals, NULL);
    pl_playtest_set_sound_func(self->playtest, NULL, NULL);
    pl_play_view_lose_focus(self);
    GTK_WIDGET_CLASS(pl_play_view_parent_class)->unmap(widget);
}

static void follow_window(PlPlayView *self, GParamSpec *property, GtkWindow *window)
{
    if (!gtk_window_is_active(window))
        pl_play_view_lose_focus(self);
}

static void name_button(GtkWidget *button, PlControl control)
{
    g_autofree char *key = pl_control_describe_binding(control, PL_DEVICE_KEYBOARD);
    const char *label = pl_control_get_label(control);
    g_autofree char *tip = key != NULL ? g_strdup_printf("%s (%s)", label, key) : g_strdup(label);

    gtk_widget_set_tooltip_text(button, tip);
    gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL, label,
                                   -1);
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
    name_button(self->restart_button, PL_CONTROL_RESTART);
    name_button(self->rewind_button, PL_CONTROL_REWIND);
    name_button(self->pause_button, PL_CONTROL_PAUSE);
    name_button(self->step_button, PL_CONTROL_STEP);
    name_button(self->slow_button, PL_CONTROL_SLOW);
    name_button(self->fast_button, PL_CONTROL_FAST);
    name_button(self->save_button, PL_CONTROL_QUICK_SAVE);
    name_button(self->load_button, PL_CONTROL_QUICK_LOAD);
    name_button(self->mute_button, PL_CONTROL_MUTE);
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
    pl_play_view_init_actions(self);
    pl_play_view_init_input(self);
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
    g_clear_object(&self->window_signals);
    g_clear_object(&self->actions);
    gtk_widget_dispose_template(GTK_WIDGET(self), PL_TYPE_PLAY_VIEW);
    G_OBJECT_CLASS(pl_play_view_parent_class)->dispose(object);
}

static void pl_play_view_finalize(GObject *object)
{
    PlPlayView *self = PL_PLAY_VIEW(object);

    g_clear_pointer(&self->playtest, pl_playtest_unref);
    g_free(self->message);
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

    g_type_ensure(PL_TYPE_SCREEN);
    gtk_widget_class_set_template_from_resource(widget_class, "/plumbline/ui/pl-play-view.ui");
    gtk_widget_class_bind_template_child(widget_class, PlPlayView, screen);
    gtk_widget_class_bind_template_child(widget_class, PlPlayView, badge);
    gtk_widget_class_bind_template_child(widget_class, PlPlayView, hint);
    gtk_widget_class_bind_template_child(widget_class, PlPlayView, failure);
    gtk_widget_class_bind_template_child(widget_class, PlPlayView, restart_button);
    gtk_widget_class_bind_template_child(widget_class, PlPlayView, rewind_button);
    gtk_widget_class_bind_template_child(widget_class, PlPlayView, pause_button);
    gtk_widget_class_bind_template_child(widget_class, PlPlayView, step_button);
    gtk_widget_class_bind_template_child(widget_class, PlPlayView, slow_button);
    gtk_widget_class_bind_template_child(widget_class, PlPlayView, fast_button);
    gtk_widget_class_bind_template_child(widget_class, PlPlayView, save_button);
    gtk_widget_class_bind_template_child(widget_class, PlPlayView, load_button);
    gtk_widget_class_bind_template_child(widget_class, PlPlayView, mute_button);
    gtk_widget_class_bind_template_child(widget_class, PlPlayView, volume);
    gtk_widget_class_bind_template_callback(widget_class, choose_mute_icon);
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
}

static void pl_play_view_init(PlPlayView *self)
{
    GSettings *settings = pl_settings_get();

    gtk_widget_init_template(GTK_WIDGET(self));
    g_settings_bind(settings, "volume", self->volume, "value", G_SETTINGS_BIND_DEFAULT);
    g_signal_connect_object(settings, "changed::play-keys", G_CALLBACK(show_keys), self,
                            G_CONNECT_SWAPPED);
    show_keys(self);

    self->window_signals = g_signal_group_new(GTK_TYPE_WINDOW);
    g_signal_group_connect_swapped(self->window_signals, "notify::is-active",
                                   G_CALLBACK(follow_window), self);
}
