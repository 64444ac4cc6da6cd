/* pl-captions.h: the words on the canvas and in the status bar. Each is a new string. */
#pragma once

#include "edit/document/pl-document.h"
#include "edit/things/pl-hit.h"

/** Returns: where @link, which may be %NULL, leads: "Room $42, page 2" */
char *pl_caption_link(const PlGame *game, const PlEnemy *link);

/** Returns: where @object, an exit or a warp pipe of @area, leads in @place */
char *pl_caption_exit(const PlGame *game, const PlPlace *place, const PlArea *area,
                      const PlObject *object);

/** Returns: how many objects a column can have; an area gets more slots as soon as it needs them */
guint pl_caption_count_slots(const PlScene *scene);

/** Returns: how full the object slots are in @column, which must be one of the scene's */
char *pl_caption_slots(PlDocument *document, int column);

/** Returns: (nullable): what the game's picture does not tell about a cell of the scene */
char *pl_caption_cell(PlDocument *document, int column, int row, PlHidden hidden);

/** Returns: (nullable): a cell's metatile, rule and origin; %NULL outside the grid */
char *pl_caption_metatile(PlDocument *document, int column, int row);

typedef enum {
    PL_BUDGET_OBJECTS, /* records of the shown area; its bytes in a game with wide areas */
    PL_BUDGET_ENEMIES, /* bytes of the shown area */
    PL_BUDGET_SPACE,   /* bytes of the whole game */
    PL_N_BUDGETS,
} PlBudget;

/** Returns: how much is used or left or, if it is @exceeded and so bars saving, by how much */
char *pl_caption_budget(PlDocument *document, PlBudget budget, gboolean *exceeded);

/** Returns: "12 bytes free", or "3 bytes over" if @space is negative */
char *pl_caption_space(gssize space);
