#include "edit/check/pl-problem.h"

#include <glib/gi18n.h>

#include "level/model/pl-language.h"

static const char *const ids[PL_N_PROBLEM_KINDS] = {
    [PL_PROBLEM_LOST_OBJECT] = "lost-object",
    [PL_PROBLEM_UNENCODABLE] = "unencodable",
    [PL_PROBLEM_UNDEFINED_RECORD] = "undefined-record",
    [PL_PROBLEM_STREAM_HANGS] = "stream-hangs",
    [PL_PROBLEM_FATAL_ENEMY] = "fatal-enemy",
    [PL_PROBLEM_CODE_NOT_LOADED] = "code-not-loaded",
    [PL_PROBLEM_EMPTY_ENTRY_PAGE] = "empty-entry-page",
    [PL_PROBLEM_EMPTY_HALFWAY_PAGE] = "empty-halfway-page",
    [PL_PROBLEM_JUNK_LINK] = "junk-link",
    [PL_PROBLEM_JUNK_LEVEL] = "junk-level",
    [PL_PROBLEM_TOO_MANY_OBJECTS] = "too-many-objects",
    [PL_PROBLEM_TOO_MANY_ENEMY_BYTES] = "too-many-enemy-bytes",
    [PL_PROBLEM_OUT_OF_SPACE] = "out-of-space",
    [PL_PROBLEM_TABLE_FULL] = "table-full",
    [PL_PROBLEM_CLASHING_LOOPS] = "clashing-loops",
    [PL_PROBLEM_STRAY_LOOP] = "stray-loop",
    [PL_PROBLEM_MISCOUNTED_LOOP] = "miscounted-loop",
    [PL_PROBLEM_WRONG_LANDING] = "wrong-landing",
    [PL_PROBLEM_DAMAGED_DISK] = "damaged-disk",
    [PL_PROBLEM_UNREACHABLE_CHECK] = "unreachable-check",
    [PL_PROBLEM_JUNK_WARP] = "junk-warp",
    [PL_PROBLEM_BLOCKED_FINISH] = "blocked-finish",
    [PL_PROBLEM_SPLIT_LOST] = "split-lost",
    [PL_PROBLEM_GARBLED_TITLE] = "garbled-title",
    [PL_PROBLEM_DEMO_DIES] = "demo-dies",
    [PL_PROBLEM_NO_LINK] = "no-link",
    [PL_PROBLEM_NO_FINISH] = "no-finish",
    [PL_PROBLEM_NO_WORLD_END] = "no-world-end",
    [PL_PROBLEM_MISPLACED_BRIDGE] = "misplaced-bridge",
    [PL_PROBLEM_START_OVER_PIT] = "start-over-pit",
    [PL_PROBLEM_NO_TIME] = "no-time",
    [PL_PROBLEM_OVERLAPPING_STAIRS] = "overlapping-stairs",
    [PL_PROBLEM_ENEMY_NEVER_SPAWNS] = "enemy-never-spawns",
    [PL_PROBLEM_TOO_MANY_ENEMIES] = "too-many-enemies",
    [PL_PROBLEM_LONE_BALANCE_LIFT] = "lone-balance-lift",
    [PL_PROBLEM_HIDDEN_OBJECT] = "hidden-object",
    [PL_PROBLEM_SECOND_HIDDEN_ONE_UP] = "second-hidden-one-up",
    [PL_PROBLEM_SILENT_CANNON] = "silent-cannon",
    [PL_PROBLEM_MISSING_TILE_SET] = "missing-tile-set",
    [PL_PROBLEM_DEAD_VINE] = "dead-vine",
    [PL_PROBLEM_UNARMED_LOOP] = "unarmed-loop",
    [PL_PROBLEM_ODD_STREAM] = "odd-stream",
    [PL_PROBLEM_MISLEADING_TILE] = "misleading-tile",
    [PL_PROBLEM_UNDEFINED_TILE] = "undefined-tile",
    [PL_PROBLEM_LAG] = "lag",
};

static void clear_problem(gpointer problem)
{
    g_free(((PlProblem *)problem)->message);
}

GArray *pl_problems_new(void)
{
    GArray *problems = g_array_new(FALSE, FALSE, sizeof(PlProblem));

    g_array_set_clear_func(problems, clear_problem);
    return problems;
}

void pl_problems_add(GArray *problems, PlProblem problem, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    problem.message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_array_append_val(problems, problem);
}

void pl_problems_excuse(GArray *problems, guint index)
{
    PlProblem *problem = &g_array_index(problems, PlProblem, index);
    GString *message = g_string_new(problem->message);

    pl_phrase_add_sentence(message, _("No player gets there."));
    g_free(problem->message);
    problem->message = g_string_free(message, FALSE);
    problem->is_harmless = TRUE;
}

guint pl_problems_count_errors(const GArray *problems)
{
    guint count = 0;

    for (guint i = 0; i < problems->len; i++)
        count += pl_problem_is_error(pl_problem_at(problems, i));
    return count;
}

gboolean pl_problem_equal(const PlProblem *a, const PlProblem *b)
{
    return a->kind == b->kind && a->area == b->area && a->item == b->item &&
           a->column == b->column && a->fix == b->fix && a->value == b->value &&
           a->is_harmless == b->is_harmless && g_str_equal(a->message, b->message);
}

const char *pl_problem_kind_get_id(PlProblemKind kind)
{
    return ids[kind];
}
