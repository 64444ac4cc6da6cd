#include "edit/check/pl-demo-verdict.h"

#include <glib/gi18n.h>

#include "game/model/pl-worlds.h"
#include "game/parts/pl-keys.h"
#include "game/storage/pl-damage.h"

typedef struct {
    guint n_frames; /* of the whole demo */
    guint frame;
    int column;
} Death;

/* These releases were sold with a demo in which the player dies. */
static const Death sold_deaths[] = {
    { 1119, 673, 44 },  /* Super Mario Bros. in Europe */
    { 961, 609, 36 },   /* The Lost Levels */
    { 1184, 1061, 44 }, /* All Night Nippon */
};

PlDemoVerdict *pl_demo_verdict_new(const PlGame *game)
{
    PlDemoVerdict *verdict = g_atomic_rc_box_new0(PlDemoVerdict);

    verdict->game = pl_game_copy(game);
    if (pl_game_has_lost_levels(game))
        verdict->end.state = PL_ATTRACT_FAILED;
    else
        pl_attract_play_through(&verdict->end, game);
    return verdict;
}

PlDemoVerdict *pl_demo_verdict_ref(PlDemoVerdict *verdict)
{
    return g_atomic_rc_box_acquire(verdict);
}

static void clear(gpointer verdict)
{
    pl_game_free(((PlDemoVerdict *)verdict)->game);
}

void pl_demo_verdict_unref(PlDemoVerdict *verdict)
{
    g_atomic_rc_box_release_full(verdict, clear);
}

/* What it depends on */

/* Returns: (nullable): the area that the title screen shows, if the game starts in @world */
static const PlArea *get_first_area(const PlGame *game, guint world)
{
    if (world >= pl_game_get_n_worlds(game))
        return NULL;
    return pl_game_get_area(game, pl_game_get_worlds(game)->worlds[world].stages[0].area);
}

static gboolean has_same_area(const PlDemoVerdict *verdict, const PlGame *game)
{
    const PlArea *then = get_first_area(verdict->game, verdict->end.player.world);
    const PlArea *now = get_first_area(game, verdict->end.player.world);

    return then != NULL && now != NULL && then->id == verdict->end.player.area &&
           now->id == then->id && pl_area_equal(then, now);
}

static gboolean has_same_code(const PlGame *a, const PlGame *b)
{
    return pl_game_get_rom_revision(pl_game_get_original(a)) ==
           pl_game_get_rom_revision(pl_game_get_original(b));
}

gboolean pl_demo_verdict_holds(const PlDemoVerdict *verdict, const PlGame *game)
{
    if (pl_game_get_revision(verdict->game) == pl_game_get_revision(game))
        return TRUE;
    /* Any edit may mend a game that does not run. */
    return verdict->end.state != PL_ATTRACT_FAILED && has_same_code(verdict->game, game) &&
           has_same_area(verdict, game) &&
           pl_keyed_part_matches(PL_PART_RECORDING, verdict->game, game) &&
           pl_keyed_part_matches(PL_PART_RULES, verdict->game, game);
}

/* The problem */

static Death get_death(const PlDemoVerdict *verdict)
{
    const PlAttract *end = &verdict->end;

    return (Death){ pl_recording_count_frames(&end->recording), end->frame,
                    CLAMP(end->player.x / PL_RUN_CELL, 0, PL_MAX_COLUMNS - 1) };
}

static gboolean deaths_equal(Death a, Death b)
{
    return a.n_frames == b.n_frames && a.frame == b.frame && a.column == b.column;
}

static gboolean dies_as_sold(const PlDemoVerdict *verdict)
{
    for (gsize i = 0; i < G_N_ELEMENTS(sold_deaths); i++) {
        if (deaths_equal(get_death(verdict), sold_deaths[i]))
            return TRUE;
    }
    return FALSE;
}

/* A recording that was kept although the player died ends in that very frame. */
gboolean pl_demo_verdict_is_problem(const PlDemoVerdict *verdict)
{
    Death death = get_death(verdict);

    return verdict->end.state == PL_ATTRACT_DIED && death.frame < death.n_frames &&
           !dies_as_sold(verdict);
}

gboolean pl_demo_verdicts_agree(const PlDemoVerdict *a, const PlDemoVerdict *b)
{
    gboolean has_first = a != NULL && pl_demo_verdict_is_problem(a);
    gboolean has_second = b != NULL && pl_demo_verdict_is_problem(b);

    if (!has_first || !has_second)
        return has_first == has_second;
    return deaths_equal(get_death(a), get_death(b));
}

void pl_demo_verdict_report(const PlDemoVerdict *verdict, const PlGame *game, GArray *problems)
{
    if (!pl_demo_verdict_is_problem(verdict))
        return;

    Death death = get_death(verdict);
    PlProblem problem = { PL_PROBLEM_DEMO_DIES, .column = -1 };

    if (pl_game_get_area(game, verdict->end.player.area) != NULL) {
        problem.area = verdict->end.player.area;
        problem.column = death.column;
    }
    if (death.frame == 0) {
        problem.message =
            g_strdup(_("The player dies on the title screen, before its demo starts."));
    } else {
        problem.fix = PL_FIX_RECORD_DEMO;
        problem.message =
            g_strdup_printf(_("In the title’s demo the player dies here, after %.1f of its %.1f "
                              "seconds."),
                            pl_attract_to_seconds(&verdict->end, death.frame),
                            pl_attract_to_seconds(&verdict->end, death.n_frames));
    }
    g_array_insert_val(problems, pl_problems_count_errors(problems), problem);
}

/* Words */

static char *describe_death(const PlDemoVerdict *verdict)
{
    Death death = get_death(verdict);
    double seconds = pl_attract_to_seconds(&verdict->end, death.frame);

    if (death.frame == 0)
        return g_strdup(_("The player dies before it starts"));
    if (death.frame >= death.n_frames)
        return g_strdup(_("It ends with the player’s death"));
    if (dies_as_sold(verdict))
        return g_strdup(_("The player dies, as in the original game"));
    return g_strdup_printf(_("The player dies after %.1f s, in column %d"), seconds, death.column);
}

char *pl_demo_verdict_describe(const PlDemoVerdict *verdict)
{
    switch (verdict->end.state) {
    case PL_ATTRACT_DIED:
        return describe_death(verdict);
    case PL_ATTRACT_LEFT:
        return g_strdup_printf(_("The player leaves the area after %.1f s"),
                               pl_attract_to_seconds(&verdict->end, verdict->end.frame));
    case PL_ATTRACT_FAILED:
        return g_strdup(_("The game cannot play it"));
    default:
        return g_strdup(_("The player survives"));
    }
}
