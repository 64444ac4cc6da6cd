/* pl-task.h: one stretch of an area as a puzzle for the search, and what each choice costs. */
#pragma once

#include "level/fit/pl-shapes.h"

/* Costs below that of a record only choose between answers of the same length. */
typedef gint64 PlCost;
#define PL_COST_RECORD ((PlCost)4096)
/* One more record is better than an object that some players do not see; a missed cell is not. */
#define PL_COST_CROSSING (PL_COST_RECORD + PL_COST_RECORD / 2)
#define PL_COST_NEAR (8 * PL_COST_RECORD)
/* A tile has at most the bytes of a record and a half, but an object follows the context and acts.
 */
#define PL_COST_TILE (3 * PL_COST_RECORD)
#define PL_COST_MISS (16 * PL_COST_NEAR)
#define PL_COST_FIRM (4096 * PL_COST_MISS)
#define PL_COST_NEVER (4096 * PL_COST_FIRM)

/** An object that the area has already. */
typedef struct {
    PlObject object;
    gboolean stays; /* else it is only one more choice, and wins a tie */
} PlGiven;

typedef struct {
    const PlSite *site;
    PlShapes *shapes;
    const PlWishes *wishes; /* past its last column all is right */
    const GArray *loops;    /* PlLoop: the encoder puts a page skip where each restarts */

    int first, end;         /* of the stretch */
    int from, to;           /* new objects start in these columns, and before those */
    GArray *given;          /* PlGiven: those of the stretch, in the order of the stream */
    gboolean keeps_scenery; /* no change of it is added */
    PlKinds kinds;          /* of new objects */

    guint n_slots; /* that may be used; of a wide area's, those that have the first turns */
    const PlObject *under_way[PL_MAX_SLOTS]; /* as @first begins, by turn; NULL for a free slot */

    PlCost start_costs[PL_N_SCENERIES]; /* of each as the one in force at @first */
    int page_before;                    /* of the last record before the stretch, or 0 */
    int page_after;                     /* of the first after it, or -1 */
    gboolean joins;                     /* what follows needs free slots and @end_scenery */
    PlSceneryId end_scenery;

    /* The given objects, after the scenery that starts at no cost, spoil nothing that is firm. */
    gboolean is_safe_as_given;

    int effort;           /* about how many attempts the search may try, which bounds its time */
    PlCost near_cost;     /* of a cell that is only near */
    PlCost miss_cost;     /* of one that is wrong, and not firm */
    PlCost crossing_cost; /* of a new object that reaches over a seam */
    PlCost crowding_cost; /* of a record that the game's own few slots cannot take */
} PlTask;

/** Returns: whether some players come to @page without passing the one before, or leave there */
static inline gboolean pl_task_has_seam(const PlTask *task, int page)
{
    for (guint i = 0; i < task->loops->len; i++) {
        const PlLoop *loop = &g_array_index(task->loops, PlLoop, i);

        if (page == loop->restart_page || (page == loop->page && pl_loop_decides(loop)))
            return TRUE;
    }
    return pl_site_is_entered(task->site, page);
}

/** Returns: the cost of a column in which these rows are @right and @near */
static inline PlCost pl_task_rate(const PlTask *task, const PlColumnWish *wish, PlRows right,
                                  PlRows near)
{
    PlRows wrong = PL_ALL_ROWS & ~near;

    return pl_rows_count(near & ~right) * task->near_cost +
           pl_rows_count(wrong & ~wish->firm) * task->miss_cost +
           pl_rows_count(wrong & wish->firm) * PL_COST_FIRM;
}

static inline PlCost pl_task_rate_cell(const PlTask *task, int column, int row, guint8 metatile)
{
    PlGrade grade = pl_wishes_grade(task->wishes, column, row, metatile);

    return grade == PL_GRADE_RIGHT ? 0 : grade == PL_GRADE_NEAR ? PL_COST_NEAR : PL_COST_MISS;
}

static inline gboolean pl_object_sets_scenery(const PlObject *object)
{
    return object->kind == PL_OBJECT_FLOOR_CHANGE ||
           (object->kind == PL_OBJECT_FOREGROUND_CHANGE && object->foreground < PL_COLOURS_NIGHT);
}

/** Returns: whether @object does what no cell shows */
static inline gboolean pl_object_commands(const PlObject *object)
{
    return (pl_object_info(object->kind)->flags & PL_OBJECT_IS_COMMAND) &&
           !pl_object_sets_scenery(object) && object->kind != PL_OBJECT_NOTHING;
}
