/* pl-problem.h: something wrong with a game, in terms of what the player would experience. */
#pragma once

#include "game/model/pl-game.h"

typedef enum {
    /* Errors: the game cannot be saved, wherever the cause lies. */
    PL_PROBLEM_TOO_MANY_OBJECTS,
    PL_PROBLEM_TOO_MANY_ENEMY_BYTES,
    PL_PROBLEM_OUT_OF_SPACE,
    PL_PROBLEM_TABLE_FULL,
    PL_PROBLEM_UNENCODABLE,
    PL_PROBLEM_CLASHING_LOOPS,
    PL_PROBLEM_DAMAGED_DISK,

    /* Errors if a player can run into them: the game crashes or hangs, cannot be played on, or
     * differs from the picture. */
    PL_FIRST_IN_PLAY,
    PL_PROBLEM_LOST_OBJECT = PL_FIRST_IN_PLAY,
    PL_PROBLEM_UNDEFINED_RECORD,
    PL_PROBLEM_OVERLAPPING_STAIRS,
    PL_PROBLEM_STREAM_HANGS,
    PL_PROBLEM_FATAL_ENEMY,
    PL_PROBLEM_CODE_NOT_LOADED,
    PL_PROBLEM_EMPTY_ENTRY_PAGE,
    PL_PROBLEM_EMPTY_HALFWAY_PAGE,
    PL_PROBLEM_JUNK_LINK,
    PL_PROBLEM_JUNK_LEVEL,
    PL_PROBLEM_NO_LINK,
    PL_PROBLEM_NO_FINISH,
    PL_PROBLEM_BLOCKED_FINISH,
    PL_PROBLEM_NO_WORLD_END,
    PL_PROBLEM_START_OVER_PIT,
    PL_PROBLEM_NO_TIME,
    PL_PROBLEM_JUNK_WARP,
    PL_PROBLEM_STRAY_LOOP,
    PL_PROBLEM_MISCOUNTED_LOOP,
    PL_PROBLEM_WRONG_LANDING,
    PL_PROBLEM_UNREACHABLE_CHECK,
    PL_PROBLEM_SPLIT_LOST,

    /* Warnings: probably a mistake. */
    PL_FIRST_WARNING,
    PL_PROBLEM_MISPLACED_BRIDGE = PL_FIRST_WARNING,
    PL_PROBLEM_GARBLED_TITLE,
    PL_PROBLEM_DEMO_DIES, /* from pl-demo-verdict.h, and not from the checker */
    PL_PROBLEM_ENEMY_NEVER_SPAWNS,
    PL_PROBLEM_TOO_MANY_ENEMIES,
    PL_PROBLEM_LONE_BALANCE_LIFT,
    PL_PROBLEM_HIDDEN_OBJECT,
    PL_PROBLEM_SECOND_HIDDEN_ONE_UP,
    PL_PROBLEM_SILENT_CANNON,
    PL_PROBLEM_MISSING_TILE_SET,
    PL_PROBLEM_DEAD_VINE,
    PL_PROBLEM_UNARMED_LOOP,
    PL_PROBLEM_ODD_STREAM,
    PL_PROBLEM_MISLEADING_TILE,
    PL_PROBLEM_UNDEFINED_TILE,
    PL_PROBLEM_LAG, /* as far as the column in `value` */
    PL_N_PROBLEM_KINDS,
} PlProblemKind;

typedef enum {
    PL_FIX_NONE,
    PL_FIX_DELETE,
    PL_FIX_MOVE,      /* to the column in `value` */
    PL_FIX_FIND_ROOM, /* in the nearest column in which fewer objects are lost */
    PL_FIX_ADD_RECORD,
    PL_FIX_ADD_FLAGPOLE, /* with a castle, in the PL_ENDING_COLUMNS from that in `value` */
    PL_FIX_ADD_AXE,      /* with stairs up to it, in the same */
    PL_FIX_REMOVE_LOCKS, /* that serve nothing; those two do so too if `item` is one */
    PL_FIX_COPY_LINK,    /* from another world, for the worlds in `value` */
    PL_FIX_SET_TIMER,
    PL_FIX_ARM_LOOP,
    PL_FIX_REARM_MAZE,
    PL_FIX_REMOVE_CHECK,
    PL_FIX_EXPAND,      /* for a lost object, this does the next too */
    PL_FIX_WIDEN,       /* lets an area that is as it came have the slots of a wide one */
    PL_FIX_RECORD_DEMO, /* which only the user can do, in the window */
} PlFix;

#define PL_ENDING_COLUMNS 13

typedef struct {
    PlProblemKind kind;
    PlId area;  /* PL_NO_ID for the game as a whole */
    PlId item;  /* or PL_NO_ID */
    int column; /* or -1 */
    char *message;
    PlFix fix;
    int value;
    /* Its kind can be an error, but here it breaks nothing, or no player runs into it. */
    gboolean is_harmless;
    guint n_more; /* things that it spoils besides its own */
} PlProblem;

/** Returns: (transfer full): an empty array of PlProblem that owns their messages */
GArray *pl_problems_new(void);

/** Appends @problem with a message made from @format. */
void pl_problems_add(GArray *problems, PlProblem problem, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/** Makes the problem at @index harmless, and has it say that no player gets there. */
void pl_problems_excuse(GArray *problems, guint index);

guint pl_problems_count_errors(const GArray *problems);

/** Returns: whether both would be shown and fixed alike */
gboolean pl_problem_equal(const PlProblem *a, const PlProblem *b);

/** Returns: the word by which programs know @kind */
const char *pl_problem_kind_get_id(PlProblemKind kind);

static inline gboolean pl_problem_is_error(const PlProblem *problem)
{
    return problem->kind < PL_FIRST_WARNING && !problem->is_harmless;
}

static inline const PlProblem *pl_problem_at(const GArray *problems, guint index)
{
    return &g_array_index(problems, PlProblem, index);
}
