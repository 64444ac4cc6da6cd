/* pl-window-private.h: what the files that make up PlWindow share. */
#pragma once

#include "app/window/pl-window.h"
#include "edit/files/pl-recovery.h"

typedef struct PlWindowPlay PlWindowPlay;

struct _PlWindow {
    AdwApplicationWindow parent_instance;

    PlWorkspace *workspace;         /* owned; NULL while there is no document */
    GSignalGroup *document_signals; /* owned; follows the current document */
    char *file_name;
    AdwToast *notice; /* weak: the workspace's last notice, which the next one replaces */
    PlWindowPlay *play;

    PlRecovery *recovery; /* owned; leads to the storage of the document */
    gboolean is_asking_about_conflict, is_asking_about_closing;
    AdwToast *loss_notice; /* weak: says that the file has lost the game */

    AdwToast *room_advice; /* weak */
    gboolean lacked_room, warned_of_title;

    /* Template children */
    AdwSplitButton *open_button;
    GtkWidget *undo_button, *redo_button;
    GtkMenuButton *menu_button;
    GMenuModel *main_menu;
    AdwWindowTitle *title;
    AdwBin *preview_slot, *play_slot, *editor_slot;
    AdwToastOverlay *toasts;
    GtkStack *pages;
    GMenu *file_section;
};

/* pl-window-play.c */
void pl_window_init_play(PlWindow *self);

/* pl-window-actions.c */
void pl_window_init_actions(PlWindow *self);
void pl_window_update_actions(PlWindow *self);
void pl_window_enable_action(PlWindow *self, const char *name, gboolean enabled);

/* pl-window-worlds.c */
void pl_window_init_worlds(PlWindow *self);

/** Asks whether to expand the ROM because of @cause, and if so activates the action @then. */
void pl_window_offer_expansion(PlWindow *self, const char *cause, const char *then);

/* pl-window-files.c */
void pl_window_init_files(PlWindow *self);
