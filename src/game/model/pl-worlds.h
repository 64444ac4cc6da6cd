/* pl-worlds.h: the level table, and what else the game keeps for each world.
 *
 * A stage is one entry of the level table. Most are a level; the scene that walks into a pipe is a
 * stage too, but shares its level number with the one after it.
 */
#pragma once

#include "game/model/pl-areas.h"

#define PL_MAX_STAGES 64 /* in one world */
#define PL_MAX_WARPS 24

/* The usual table gives each world four halfway pages of four bits. */
#define PL_PACKED_HALFWAYS 4
#define PL_MAX_PACKED_HALFWAY 15

typedef struct {
    PlId area;      /* PL_NO_ID where the pointer names no real area */
    guint8 pointer; /* the table's byte; only its unused top bit counts while there is an area */
} PlStage;

typedef struct {
    guint n_stages;
    PlStage stages[PL_MAX_STAGES];
    guint8 halfway_pages[PL_MAX_STAGES]; /* see pl_game_get_halfway() */
    guint8 coin_quota;                   /* for the next world's hidden 1-up */
} PlWorld;

/** The state of PL_PART_WORLDS. */
typedef struct {
    guint n_worlds;
    guint last_world; /* whose castle ends the game; there may be worlds past it */
    PlWorld worlds[PL_MAX_WORLDS];
    guint8 warps[PL_MAX_WARPS]; /* world numbers as displayed; see pl-warps.h */
} PlWorlds;

/** Returns: (transfer none): the worlds, until they are edited */
const PlWorlds *pl_game_get_worlds(const PlGame *game);
guint pl_game_get_n_worlds(const PlGame *game);

/** Returns: (transfer none): the worlds, to change at once */
PlWorlds *pl_game_edit_worlds(PlGame *game);

/** Returns: whether the ending comes before @world; a later series has an ending of its own */
static inline gboolean pl_game_ends_before(const PlGame *game, guint world)
{
    return world > pl_game_get_worlds(game)->last_world &&
           pl_game_get_traits(game, world).series == 0;
}

/** Returns: the byte that the level table would hold for @stage */
guint8 pl_game_get_stage_pointer(const PlGame *game, const PlStage *stage);

/** Returns: the pointer that stage @index of @world leads to, with the series in it */
guint8 pl_game_get_stage_target(const PlGame *game, guint world, guint index);

/** Returns: whether @stage only walks the player into a pipe */
gboolean pl_game_is_intro(const PlGame *game, const PlStage *stage);

/** Returns: how many levels of a world have a halfway page of their own; later ones repeat them */
guint pl_game_count_halfways(const PlGame *game);

/** Returns: the highest page that can be a halfway page */
guint pl_game_get_max_halfway(const PlGame *game);

/** Returns: the page on which a level, as displayed but from 0, restarts; 0 for none */
guint pl_game_get_halfway(const PlGame *game, guint world, guint level);
void pl_game_set_halfway(PlGame *game, guint world, guint level, guint page);

/** Returns: the entries of the level table that the worlds of @series need */
guint pl_game_count_stages(const PlGame *game, guint series);

/** Returns: how many entries of PlWorlds.warps the ROM has */
guint pl_game_count_warps(const PlGame *game);
