/* pl-differences.h: how two games differ. Ids mean nothing between them, so pointers count. */
#pragma once

#include "game/model/pl-areas.h"

typedef enum {
    PL_DIFFERS_IN_HEADER = 1 << 0,
    PL_DIFFERS_IN_OBJECTS = 1 << 1,
    PL_DIFFERS_IN_ENEMIES = 1 << 2, /* links too */
    PL_DIFFERS_IN_LOOPS = 1 << 3,
    PL_DIFFERS_AS_NEW = 1 << 4,
} PlDiffers;

/** Returns: how @area differs from @other, in what the ROM would hold; 0 if it does not */
PlDiffers pl_area_compare(const PlArea *area, const PlArea *other, const PlCatalogue *catalogue);

/** Returns: (nullable): the area of @game with the pointer that @area has in @other */
const PlArea *pl_game_find_counterpart(const PlGame *game, const PlGame *other, const PlArea *area);

/** Returns: whether each area of @other has a counterpart in @game */
gboolean pl_game_has_pointers_of(const PlGame *game, const PlGame *other);

/** Returns: whether both have the same pointers, and their areas differ in none of @aspects */
gboolean pl_game_areas_match(const PlGame *a, const PlGame *b, PlDiffers aspects);

/** Returns: how area @id differs from the one of @base with its pointer; 0 if it only moved */
PlDiffers pl_game_compare_area(const PlGame *game, PlId id, const PlGame *base);

/* The list of changes */

typedef struct {
    PlId area;     /* PL_NO_ID for a change that is in none */
    GString *text; /* what differs: "Objects, Enemies", or "Worlds" */
    PlPartId part; /* if @text is just the label of one; else PL_N_PARTS */
} PlDifference;

/** Returns: (transfer full): the PlChanges from @base to @game: areas as played, then the rest */
GArray *pl_game_list_differences(const PlGame *game, const PlGame *base);

/* For the parts. An area has one entry, however many of them have changed it. */
void pl_differences_add(GArray *changes, PlId area, const char *label);
void pl_differences_add_areas(GArray *changes, const PlGame *game, const PlGame *base,
                              PlDiffers aspects);

/* Whether something is a changed version of what it was, or another thing altogether. Nothing in a
 * ROM names a level or a hack, so they are known by their objects. */

/** Returns: whether at least half of the objects of @original are in @area, where they were */
gboolean pl_area_is_version_of(const PlArea *area, const PlArea *original);

/** Returns: whether both are the same one of the games, for the same console */
gboolean pl_game_is_same_title(const PlGame *a, const PlGame *b);

/** Returns: whether @game is the same title, with versions of at least half of @original's areas */
gboolean pl_game_is_version_of(const PlGame *game, const PlGame *original);
