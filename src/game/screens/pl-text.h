/* pl-text.h: the screens of text as the game shows them, drawn from the ROM's own lists.
 *
 * Fields show the first player at the start of 1-1.
 */
#pragma once

#include "game/layout/pl-packets.h"
#include "game/screens/pl-script.h"

/** Sets @used for each of the background's tiles that the text and the status bar can show. */
void pl_text_mark_tiles(const PlLayout *layout, gboolean used[256]);

/** Draws the status bar as the title screen has it: its tiles, and the attributes of its rows. */
void pl_text_draw_status_bar(const PlLayout *layout, PlNametable *nametable);

/** Makes @nametable all of @screen, without the area that it may be shown over. */
void pl_text_draw_screen(const PlLayout *layout, PlTextScreen screen, PlNametable *nametable);

/** Stores @count @colours from the first on, as the screen of a disk's error has it. */
void pl_text_get_disk_colours(const PlLayout *layout, guint8 *colours, guint count);
