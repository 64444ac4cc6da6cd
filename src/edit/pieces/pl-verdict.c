#include "edit/pieces/pl-verdict.h"

#include <glib/gi18n.h>

#include "edit/check/pl-baseline.h"
#include "edit/pieces/pl-design.h"
#include "game/io/pl-expand.h"
#include "game/io/pl-gain.h"
#include "game/model/pl-routes.h"
#include "level/model/pl-language.h"
#include "level/model/pl-links.h"

/* Exits */

/* Inserted pages move the entrances of the area itself, and its links follow them. */
static gboolean lead_alike(const PlTrial *trial, const PlEnemy *old, const PlEnemy *now)
{
    return old == NULL || (now != NULL && old->link.target == now->link.target &&
                           (old->link.page == now->link.page ||
                            (old->id == now->id && old->link.target == trial->area)));
}

/* For a fall from the clouds, @exit_object is %NULL. */
static const PlEnemy *find_link(const PlGame *game, const PlArea *area, const PlObject *exit_object,
                                guint world)
{
    return exit_object != NULL ? pl_game_find_exit_link(game, area, exit_object, world)
                               : pl_game_find_link(game, area, PL_ENDLESS, world);
}

static gboolean keeps_links(const PlTrial *trial, const PlObject *old, const PlObject *now)
{
    const PlArea *before = pl_game_get_area(trial->before, trial->area);
    const PlArea *after = pl_game_get_area(trial->after, trial->area);
    guint worlds = pl_game_get_area_worlds(trial->before, trial->area);
    gboolean is_kept = TRUE;

    for (int world = -1; (world = g_bit_nth_lsf(worlds, world)) >= 0;)
        is_kept &= lead_alike(trial, find_link(trial->before, before, old, world),
                              find_link(trial->after, after, now, world));
    return is_kept;
}

gboolean pl_trial_keeps_exits(const PlTrial *trial, GError **error)
{
    const PlArea *before = pl_game_get_area(trial->before, trial->area);
    const PlArea *after = pl_game_get_area(trial->after, trial->area);

    for (guint i = 0; i < before->objects->len; i++) {
        const PlObject *old = pl_area_object(before, i);
        const PlObject *now = pl_area_find_object(after, old->id);

        if (!pl_area_is_exit(before, old))
            continue;
        if (!pl_area_is_exit(after, now))
            return pl_design_refuse(error, PL_PIECE_ERROR_BAD_SPOT,
                                    _("The pipe in column %d would warp too, as all pipes do from "
                                      "a warp zone on. Choose a spot well after it."),
                                    old->column);
        if (!keeps_links(trial, old, now))
            return pl_design_refuse(error, PL_PIECE_ERROR_BAD_SPOT,
                                    _("The exit in column %d would lead elsewhere. Choose a spot a "
                                      "screen away from it."),
                                    old->column);
    }
    if (before->header.style == PL_STYLE_CLOUD && !keeps_links(trial, NULL, NULL))
        return pl_design_refuse(error, PL_PIECE_ERROR_UNSUITED,
                                _("A fall from these clouds would lead there too. Choose another "
                                  "area."));
    return TRUE;
}

/* Problems */

static gboolean is_of_room(const PlProblem *problem)
{
    return problem->kind == PL_PROBLEM_OUT_OF_SPACE || problem->kind == PL_PROBLEM_TABLE_FULL;
}

static gboolean is_of_the_spot(const PlProblem *problem)
{
    return !is_of_room(problem);
}

static gboolean is_a_loss(const PlProblem *problem)
{
    return problem->kind == PL_PROBLEM_LOST_OBJECT || problem->kind == PL_PROBLEM_UNENCODABLE;
}

/* A baseline knows a problem that has moved by its thing, and that of an entrance has none. */
static gboolean has_only_moved(const PlTrial *trial, const PlProblem *problem)
{
    for (guint i = 0; trial->inserted > 0 && i < trial->problems->len; i++) {
        const PlProblem *old = pl_problem_at(trial->problems, i);

        if (old->kind == problem->kind && old->area == problem->area &&
            old->is_harmless <= problem->is_harmless &&
            old->column + trial->inserted == problem->column)
            return TRUE;
    }
    return FALSE;
}

static GArray *list_new_problems(const PlTrial *trial)
{
    g_autoptr(GArray) problems = pl_checker_run(trial->checker, trial->after);
    g_autoptr(PlBaseline) baseline = pl_baseline_new(trial->before, trial->problems);
    g_autoptr(GArray) old = pl_problems_new();
    GArray *fresh = pl_problems_new();

    pl_baseline_divide(baseline, trial->after, problems, fresh, old);
    return fresh;
}

static void refuse_for_room(const PlTrial *trial, const PlProblem *problem, GError **error)
{
    g_autoptr(GString) text = g_string_new(_("There is no room for this piece."));

    pl_phrase_add_sentence(text, problem->message);
    if (problem->kind == PL_PROBLEM_TABLE_FULL)
        pl_phrase_add_sentence(text, _("Remove a check of another maze."));
    else if (!is_of_room(problem))
        pl_phrase_add_sentence(text, _("Delete something in this area."));
    if (pl_game_can_expand(trial->before))
        pl_phrase_add_sentence(text, _("Or expand the ROM."));
    g_set_error_literal(error, PL_GAME_ERROR, PL_GAME_ERROR_OVER_BUDGET, text->str);
}

static void refuse_for_spot(const PlTrial *trial, const PlProblem *problem, GError **error)
{
    gboolean is_full = problem->kind == PL_PROBLEM_TOO_MANY_OBJECTS ||
                       problem->kind == PL_PROBLEM_TOO_MANY_ENEMY_BYTES;

    if (is_full && pl_game_needs_expand_for(trial->before, PL_ABILITY_WIDE_AREAS)) {
        refuse_for_room(trial, problem, error);
        return;
    }
    /* Translators: a problem, as Problems would list it, and what to do. */
    pl_design_refuse(error, PL_PIECE_ERROR_BAD_SPOT, _("It would bring a problem: %s %s"),
                     problem->message,
                     is_full ? _("Delete something in this area.") : _("Choose another spot."));
}

static gboolean has_none(const PlTrial *trial, const GArray *problems,
                         gboolean (*counts)(const PlProblem *problem), GError **error)
{
    for (guint i = 0; i < problems->len; i++) {
        const PlProblem *problem = pl_problem_at(problems, i);

        if (!counts(problem) || has_only_moved(trial, problem))
            continue;
        if (is_of_room(problem))
            refuse_for_room(trial, problem, error);
        else
            refuse_for_spot(trial, problem, error);
        return FALSE;
    }
    return TRUE;
}

gboolean pl_trial_adds_no_problem(const PlTrial *trial, GError **error)
{
    g_autoptr(GArray) problems = list_new_problems(trial);

    return has_none(trial, problems, is_of_the_spot, error) &&
           has_none(trial, problems, is_of_room, error);
}

gboolean pl_trial_loses_nothing(const PlTrial *trial, GError **error)
{
    g_autoptr(GArray) problems = list_new_problems(trial);

    return has_none(trial, problems, is_a_loss, error);
}
