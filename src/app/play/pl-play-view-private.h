/* pl-play-view-private.h: what the files that make up PlPlayView share. */
#pragma once

#include "app/play/pl-controls.h"
#include "app/play/pl-play-view.h"
#include "app/play/pl-screen.h"

struct _PlPlayView {
    AdwBin parent_instance;

    PlPlaytest *playtest;         /* owned */
    GSimpleActionGroup *actions;  /* owned */
    GSignalGroup *window_signals; /* owned; follows the root */
    guint tick, opening, message_timeout;
    guint inhibitor; /* GTK's cookie, while the screen is kept awake */
    gboolean keeps_awake;
    gboolean paused, slow;
    gboolean away; /* paused by a loss of focus, until the player is back */
    char *message;

    /* The PL_CONTROL_BIT() of what each holds, and of what they hold together */
    guint by_keys, by_gamepad, by_pointer, held;

    /* Template children */
    PlScreen *screen;
    GtkLabel *badge, *hint;
    AdwStatusPage *failure;
    GtkWidget *restart_button, *rewind_button, *pause_button, *step_button, *slow_button,
        *fast_button;
    GtkWidget *save_button, *load_button, *mute_button;
    GtkAdjustment *volume;
};

/* pl-play-view.c */

/** Gives the playtest the speed that pause, slow motion and the held controls add up to. */
void pl_play_view_update_speed(PlPlayView *self);

/** Shows @text over the picture for long enough to read it. */
void pl_play_view_say(PlPlayView *self, const char *text);

/* pl-play-view-actions.c */
void pl_play_view_init_actions(PlPlayView *self);

/* pl-play-view-input.c */
void pl_play_view_init_input(PlPlayView *self);
void pl_play_view_read_gamepad(PlPlayView *self);

/** Lets go of every key and pauses, since their releases will go to someone else. */
void pl_play_view_lose_focus(PlPlayView *self);
