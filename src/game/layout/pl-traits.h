/* pl-traits.h: what a game does differently from world to world. */
#pragma once

#include "game/layout/pl-layout.h"

typedef enum {
    PL_TINT_USUAL, /* as the game's table of sprites has it */
    PL_TINT_GREEN,
    PL_TINT_RED,
} PlTint;

typedef enum {
    PL_MAZES_NONE,
    PL_MAZES_BY_WORLD, /* a table gives the checks of each world, for any area that arms them */
    PL_MAZES_BY_AREA,  /* GreatEd's: each area has a list, which holds in every world */
} PlMazeKeys;

/** In the place of a number of checks that count together: the author chooses. */
#define PL_ANY_GROUP_SIZE 0

typedef struct {
    guint series;
    guint number;        /* as the game counts it: from 0 in each series */
    guint link_world;    /* that of the links that count here, or PL_LINK_ANY_WORLD */
    gboolean is_endless; /* it starts again after its last flagpole */
    PlMazeKeys mazes;
    guint maze_group_size;      /* how many checks count together, or PL_ANY_GROUP_SIZE */
    guint first_hard_level;     /* from 0, of secondary hard mode; G_MAXUINT if it has none */
    gboolean first_pipes_empty; /* its first level has no plants */
    PlTint springs;             /* green ones throw the player out of sight */
    PlTint plants;              /* red ones come out with the player beside the pipe */
} PlTraits;

PlTraits pl_layout_get_traits(const PlLayout *layout, guint world);

/** Returns: the world that the game knows by @number in @series */
guint pl_layout_find_world(const PlLayout *layout, guint series, guint number);

/* Whether the code for a kind is in memory in @world. Where it is not, the game runs junk. */
gboolean pl_layout_can_run_object(const PlLayout *layout, guint world, PlObjectKind kind);
gboolean pl_layout_can_run_enemy(const PlLayout *layout, guint world, PlEnemyKind kind);
