/* pl-demo-judge.h: keeps a verdict on the title's demo of a document, without making anyone wait.
 *
 * Once the user has paused between two edits, and if the demo can be affected, it is played on
 * another thread. Until then the last verdict stands.
 *
 * Signals:
 *   changed: it has begun to play the demo, or has a new verdict
 */
#pragma once

#include "edit/check/pl-demo-verdict.h"
#include "edit/document/pl-document.h"

#define PL_TYPE_DEMO_JUDGE (pl_demo_judge_get_type())
G_DECLARE_FINAL_TYPE(PlDemoJudge, pl_demo_judge, PL, DEMO_JUDGE, GObject)

/** Returns: (transfer full): a judge that holds a reference to @document */
PlDemoJudge *pl_demo_judge_new(PlDocument *document);

/** Returns: (transfer none) (nullable): the last verdict */
PlDemoVerdict *pl_demo_judge_get_verdict(PlDemoJudge *self);

/** Returns: whether the game had the same problem when it was opened */
gboolean pl_demo_judge_is_old_problem(PlDemoJudge *self);

/** Returns: whether it is playing the demo now */
gboolean pl_demo_judge_is_busy(PlDemoJudge *self);
