/* pl-resume.h: carrying edits into a game that is being played. */
#pragma once

#include "play/pl-run.h"

typedef enum {
    PL_RESUME_FAILED,
    PL_RESUME_UNCHANGED, /* the ROM is the same */
    PL_RESUME_PATCHED,   /* all is as it was, but for the edit */
    PL_RESUME_REENTERED, /* the player is as he was, among enemies and blocks that are new again */
    PL_RESUME_RESTARTED, /* from power-on, because no area was being played */
} PlResumeResult;

/**
 * pl_resume:
 * @game: what @run's game has become
 *
 * Lets @run go on from the same spot in @game. It gets another console. Changes of cells, all
 * changes ahead of the screen, and those of the look alone are patched in. For others, such as an
 * enemy in view or the area's header, the area is entered anew. Any change to the tunes starts the
 * one that is playing again.
 *
 * Returns: how; with %PL_RESUME_FAILED, @run is still in its old game
 */
PlResumeResult pl_resume(PlRun *run, const PlGame *game, GError **error);

/** Returns: whether two states of a game differ in their look at most, and not in their levels */
gboolean pl_resume_is_restyling(const PlGame *game, const PlGame *other);
