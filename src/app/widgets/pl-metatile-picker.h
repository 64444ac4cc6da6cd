/* pl-metatile-picker.h: a PlPicker whose choices are the game's metatiles.
 *
 * They are drawn as the shown area has them, and the value of each is its number.
 */
#pragma once

#include "app/widgets/pl-picker.h"

/** Adds every metatile that the game has. Call it on the picker's "fill". */
void pl_metatile_picker_fill(PlPicker *picker, PlDocument *document);

/** Shows @metatile as the one that is chosen; quick enough for every refresh. */
void pl_metatile_picker_set(PlPicker *picker, PlDocument *document, guint8 metatile);
