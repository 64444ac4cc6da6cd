/* pl-captions.h: the words on the canvas's tags and in its tooltips. Each is a new string. */
#pragma once

#include "edit/document/pl-document.h"
#include "edit/things/pl-hit.h"

/** Returns: where @link, which may be %NULL, leads: "Room $42, page 2" */
char *pl_caption_link(const PlGame *game, const PlEnemy *link);

/** Returns: where @object, an exit or a warp pipe of @area, leads in the shown world */
char *pl_caption_exit(PlDocument *document, const PlArea *area, const PlObject *object);

/** Returns: how full the object slots are in @column, which must be one of the scene's */
char *pl_caption_slots(PlDocument *document, int column);

/** Returns: (nullable): what the game's picture does not tell about a cell of the scene */
char *pl_caption_cell(PlDocument *document, int column, int row, PlHidden hidden);
