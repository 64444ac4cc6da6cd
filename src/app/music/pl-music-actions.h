/* pl-music-actions.h: the actions `music.…`, which the page's buttons, menus and keys share. */
#pragma once

#include "app/music/pl-piano-roll.h"

/** What they act on. It must outlast them. */
typedef struct {
    PlTuneEditor *editor;
    PlTransport *transport;
    PlPianoRoll *roll;
} PlMusicDesk;

/** Returns: (transfer full): actions that must be used only while the editor has music */
GActionGroup *pl_music_actions_new(PlMusicDesk *desk);

/** Brings up to date which are enabled, and their states. */
void pl_music_actions_update(GActionGroup *actions, const PlMusicDesk *desk);

/** Imports the file at @uri as the shown tune, or asks for one if that is empty. */
void pl_music_desk_import(const PlMusicDesk *desk, const char *uri);

/** Gives the roll the focus whenever the menu of @button closes, so that notes can be typed on. */
void pl_music_desk_add_menu(const PlMusicDesk *desk, GtkMenuButton *button);
