/* pl-place.h: where in the game each area is played, and the names that it has from that. */
#pragma once

#include "game/model/pl-worlds.h"

typedef enum {
    PL_PLACE_LEVEL, /* the main area of a level */
    PL_PLACE_INTRO, /* the scene that walks into a level's pipe */
    PL_PLACE_ROOM,  /* reached from the level through a link */
    PL_PLACE_UNUSED,
    PL_PLACE_GLITCH, /* where an unchecked table leads; it cannot be edited */
} PlPlaceRole;

/** An area as part of one level. An area that levels share has several places. */
typedef struct {
    PlId area;      /* PL_NO_ID unless it is a real area under its own type */
    guint8 pointer; /* as derived when the place was made */
    PlPlaceRole role;
    guint world, level; /* from 0 */
    guint area_number;  /* of the level within its world; an intro takes one of its own */
} PlPlace;

/** Returns: (transfer full): every PlPlace: each level with its rooms, and then unused areas */
GArray *pl_game_list_places(const PlGame *game);

/** Returns: (transfer full): the PlId of every area, once, in the order of the list above */
GArray *pl_game_list_areas_as_played(const PlGame *game);

/** Returns: (transfer full): those of them that @world could use: the areas of its series */
GArray *pl_game_list_areas_of_world(const PlGame *game, guint world);

/** Returns: the place of area @id in the first world that uses it */
PlPlace pl_game_get_first_place(const PlGame *game, PlId id);

/** Returns: whether @place belongs to an entry of the level table */
gboolean pl_place_has_stage(const PlGame *game, const PlPlace *place);

/** Returns: a bit for each world that can get to area @id, by its levels or through links */
guint pl_game_get_area_worlds(const PlGame *game, PlId id);

/** Gives pl_game_get_area_worlds() of each area, by index. */
void pl_game_list_area_worlds(const PlGame *game, guint worlds[PL_N_POINTERS]);

/** Returns: the bank in which the ROM has area @id, or else the first of its series */
guint pl_game_get_stored_bank(const PlGame *game, PlId id);

/** Returns: whether the disk has a pointer for area @id, but no area until it is edited or used */
gboolean pl_game_is_placeholder(const PlGame *game, PlId id);

/** Returns: (transfer full): what people call a world, counted from 0: "1", or "A" */
char *pl_game_get_world_name(const PlGame *game, guint world);

/** Returns: whether @text is such a name, of a real world or a glitch world */
gboolean pl_game_parse_world(const PlGame *game, const char *text, guint *world);

/** Returns: (transfer full): the last of those names: "256", or "D" */
char *pl_game_get_last_world_name(const PlGame *game);

/** Returns: (transfer full): the name of the place's level, such as "1-2" */
char *pl_place_get_level_name(const PlGame *game, const PlPlace *place);

/** Returns: (transfer full): what people call area @id: "1-3, 5-3", "Room of 1-1" or "Area $2A" */
char *pl_game_describe_area(const PlGame *game, PlId id);
