/* pl-title-picture.h: the title screen as the game shows it, but for the player. */
#pragma once

#include "game/screens/pl-title-screen.h"
#include "render/pl-render.h"

typedef struct {
    PlGame *game; /* owned: a copy */
    PlArt *art;   /* owned: that of the first level */
    PlTitleFixtures fixtures;
    PlNametable level; /* its first screen, and the status bar */
    PlNametable title;
    PlNametable shown; /* the one over the other, with the cursor and the top score */
} PlTitlePicture;

/** Returns: (transfer full): the picture; just the level if the title was not found */
PlTitlePicture *pl_title_picture_new(const PlGame *game);

void pl_title_picture_free(PlTitlePicture *picture);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlTitlePicture, pl_title_picture_free)

/** Returns: (transfer full): its 256 by 240 pixels */
PlImage *pl_title_picture_render(const PlTitlePicture *picture);

/** Returns: the colour that @palette has at @index, as 0xAARRGGBB */
guint32 pl_title_picture_get_colour(const PlTitlePicture *picture, guint palette, guint index);

/* For those who make another @title to go in its place */

/** Returns: the palette that the tile in @cell would be shown in */
guint pl_title_picture_get_palette(const PlTitlePicture *picture, const PlNametable *title,
                                   guint cell);

/** Gives that tile and the three beside it @palette, and changes that of no other. */
void pl_title_picture_set_palette(const PlTitlePicture *picture, PlNametable *title, guint cell,
                                  guint palette);

/** Returns: whether @screen has only sky in those four */
gboolean pl_title_picture_is_sky(const PlTitlePicture *picture, const PlNametable *screen,
                                 guint cell);

/** Leaves @cell to the level, and its palette too once the title has nothing left around it. */
void pl_title_picture_erase(const PlTitlePicture *picture, PlNametable *title, guint cell);
