#include "edit/check/pl-baseline.h"

#include "edit/things/pl-thing.h"
#include "game/model/pl-areas.h"

struct PlBaseline {
    PlGame *game;
    GArray *problems;
};

PlBaseline *pl_baseline_new(const PlGame *game, GArray *problems)
{
    PlBaseline baseline = { pl_game_copy(game), g_array_ref(problems) };

    return g_memdup2(&baseline, sizeof baseline);
}

void pl_baseline_free(PlBaseline *baseline)
{
    pl_game_free(baseline->game);
    g_array_unref(baseline->problems);
    g_free(baseline);
}

/* Telling whether two problems are one
 *
 * Edits change columns and pointers, but keep ids. Recovery and changes from outside keep columns
 * and pointers, but give out ids anew. So no one sign will do, and the surest are tried first.
 */

/** A problem with what it is about. */
typedef struct {
    const PlProblem *problem;
    const PlArea *area; /* NULL for the game as a whole */
    guint8 pointer;
    gboolean is_paired;
} Case;

static gboolean are_of_one_kind(const PlThing *a, const PlThing *b)
{
    if (a->sort != b->sort)
        return FALSE;
    return a->sort == PL_SORT_OBJECT ? a->object.kind == b->object.kind
                                     : a->sort == PL_SORT_NONE || a->enemy.kind == b->enemy.kind;
}

static gboolean is_about_like_things(const Case *now, const Case *then)
{
    if (now->area == NULL)
        return TRUE;

    PlThing a = pl_thing_find(now->area, now->problem->item);
    PlThing b = pl_thing_find(then->area, then->problem->item);
    return are_of_one_kind(&a, &b);
}

/* Returns: whether some id has passed to another kind of thing, which shows that all are new */
static gboolean has_new_ids(const PlArea *now, const PlArea *then)
{
    for (guint i = 0; i < pl_thing_count(then); i++) {
        PlThing before = pl_thing_at(then, i);
        PlThing after = pl_thing_find(now, before.id);

        if (after.sort != PL_SORT_NONE && !are_of_one_kind(&before, &after))
            return TRUE;
    }
    return now->last_item_id < then->last_item_id;
}

static gboolean has_same_item(const Case *now, const Case *then)
{
    return now->problem->item == then->problem->item;
}

static gboolean has_same_words(const Case *now, const Case *then)
{
    return g_str_equal(now->problem->message, then->problem->message);
}

static gboolean is_unchanged(const Case *now, const Case *then)
{
    return now->problem->column == then->problem->column && has_same_item(now, then) &&
           has_same_words(now, then);
}

static gboolean has_stayed(const Case *now, const Case *then)
{
    return now->problem->column == then->problem->column && is_about_like_things(now, then);
}

static gboolean has_moved(const Case *now, const Case *then)
{
    return has_same_item(now, then) &&
           (now->problem->item == PL_NO_ID ? has_same_words(now, then)
                                           : is_about_like_things(now, then));
}

static gboolean has_moved_under_new_id(const Case *now, const Case *then)
{
    return now->problem->item != PL_NO_ID && then->problem->item != PL_NO_ID &&
           is_about_like_things(now, then) && has_new_ids(now->area, then->area);
}

typedef gboolean (*Sign)(const Case *now, const Case *then);

static const Sign signs[] = { is_unchanged, has_stayed, has_moved, has_moved_under_new_id };

static gboolean can_be_one(const Case *now, const Case *then)
{
    if (now->problem->kind != then->problem->kind || now->problem->n_more > then->problem->n_more ||
        pl_problem_is_error(now->problem) > pl_problem_is_error(then->problem))
        return FALSE;
    if (now->area == NULL || then->area == NULL)
        return now->area == then->area;
    return now->area->id == then->area->id || now->pointer == then->pointer;
}

/* Pairing */

static Case *list_cases(const PlGame *game, const GArray *problems)
{
    Case *cases = g_new(Case, problems->len);

    for (guint i = 0; i < problems->len; i++) {
        const PlProblem *problem = pl_problem_at(problems, i);
        const PlArea *area = pl_game_get_area(game, problem->area);

        cases[i] = (Case){ problem, area, area != NULL ? pl_game_get_pointer(game, area->id) : 0 };
    }
    return cases;
}

/* Takes the first of @unpaired that is @now by @sign out of it. Both lists have the same order, so
 * as a rule that is the first of all. */
static void pair(Case *now, GQueue *unpaired, Sign sign)
{
    for (GList *link = unpaired->head; link != NULL; link = link->next) {
        if (can_be_one(now, link->data) && sign(now, link->data)) {
            now->is_paired = TRUE;
            g_queue_delete_link(unpaired, link);
            return;
        }
    }
}

void pl_baseline_divide(const PlBaseline *baseline, const PlGame *game, const GArray *problems,
                        GArray *fresh, GArray *old)
{
    g_autofree Case *then = list_cases(baseline->game, baseline->problems);
    g_autofree Case *now = list_cases(game, problems);
    g_auto(GQueue) unpaired = G_QUEUE_INIT;

    for (guint i = 0; i < baseline->problems->len; i++)
        g_queue_push_tail(&unpaired, &then[i]);
    for (gsize sign = 0; sign < G_N_ELEMENTS(signs); sign++) {
        for (guint i = 0; i < problems->len; i++) {
            if (!now[i].is_paired)
                pair(&now[i], &unpaired, signs[sign]);
        }
    }
    for (guint i = 0; i < problems->len; i++)
        pl_problems_add(now[i].is_paired ? old : fresh, *now[i].problem, "%s",
                        now[i].problem->message);
}
