/* pl-font.h: the background's tiles as characters.
 *
 * A tile that is no character of the game is written as its number in braces, such as {2E}.
 */
#pragma once

#include "game/layout/pl-layout.h"

/** Returns: the tile of @character, in either case, or -1 if the game has none */
int pl_font_find_tile(const PlLayout *layout, gunichar character);

/** Returns: the character that @tile shows, or 0 */
gunichar pl_font_find_character(const PlLayout *layout, guint8 tile);

/** Returns: the tile of a space, with which the game clears the screen */
guint8 pl_font_get_blank(const PlLayout *layout);

void pl_font_append_tile(GString *text, const PlLayout *layout, guint8 tile);

/** Reads one character or number of UTF-8 @text, and moves on. Returns: its tile, or -1 */
int pl_font_read_tile(const PlLayout *layout, const char **text, GError **error);
