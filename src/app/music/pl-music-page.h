/* pl-music-page.h: the page on which tunes are edited and heard. */
#pragma once

#include "app/music/pl-music-panels.h"

#define PL_TYPE_MUSIC_PAGE (pl_music_page_get_type())
G_DECLARE_FINAL_TYPE(PlMusicPage, pl_music_page, PL, MUSIC_PAGE, PlPanel)

GtkWidget *pl_music_page_new(PlWorkspace *workspace);

const PlMusicDesk *pl_music_page_get_desk(PlMusicPage *self);
