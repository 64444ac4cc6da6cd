/* pl-demo-verdict.h: what becomes of the player in the title's demo.
 *
 * Only playing it tells, which takes many times as long as all other checks together. So the
 * checker leaves this one out, and those who show problems add it.
 */
#pragma once

#include "edit/check/pl-problem.h"
#include "play/pl-attract.h"

/** It never changes, so threads may share it. */
typedef struct {
    PlGame *game; /* a copy of the one that was played */
    PlAttract end;
} PlDemoVerdict;

/** Plays the demo of @game, on any thread. Returns: (transfer full): how it went */
PlDemoVerdict *pl_demo_verdict_new(const PlGame *game);
PlDemoVerdict *pl_demo_verdict_ref(PlDemoVerdict *verdict);
void pl_demo_verdict_unref(PlDemoVerdict *verdict);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlDemoVerdict, pl_demo_verdict_unref)

/** Returns: whether @game differs from the one that was played in nothing that the demo meets */
gboolean pl_demo_verdict_holds(const PlDemoVerdict *verdict, const PlGame *game);

/** Returns: whether the player dies before the end, and not as he does in a release */
gboolean pl_demo_verdict_is_problem(const PlDemoVerdict *verdict);

/** Either may be %NULL, which is no problem. Returns: whether both are the same problem, or none */
gboolean pl_demo_verdicts_agree(const PlDemoVerdict *a, const PlDemoVerdict *b);

/** Puts its problem, if it is one, first among the warnings in the @problems of @game. */
void pl_demo_verdict_report(const PlDemoVerdict *verdict, const PlGame *game, GArray *problems);

/** Returns: (transfer full): a short sentence on the player's fate */
char *pl_demo_verdict_describe(const PlDemoVerdict *verdict);
