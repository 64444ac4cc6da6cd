/* pl-music-menus.h: the menus of the Music page that depend on the tune. Each is made as it opens.
 */
#pragma once

#include "app/music/pl-music-actions.h"

typedef enum {
    PL_MUSIC_MENU_LENGTHS,
    PL_MUSIC_MENU_PATTERNS,    /* that the place can play */
    PL_MUSIC_MENU_OTHER_TUNES, /* to copy from */
    PL_MUSIC_MENU_AREAS,
} PlMusicMenu;

/** Has @section, which is or is in the menu of @button, filled anew whenever that opens. */
void pl_music_menu_attach(GtkMenuButton *button, GMenu *section, PlMusicMenu kind,
                          const PlMusicDesk *desk);
