/* pl-play-session.h: the playtest of a document: when it starts, stops and takes in edits.
 *
 * Stopping keeps the playtest, for its trail and so that it can be resumed with the edits made
 * meanwhile. Edits made while the game is played, in the inspector or by undo, reach it at once.
 * Nothing starts or resumes in the middle of a drag, but a running game follows one that changes
 * only the look.
 *
 * Signals, whose texts are no markup:
 *   changed: play has started or stopped, or the playtest has been changed or forgotten
 *   failed (const char *cause): the game cannot be played
 *   notice (const char *text): the outside emulator has failed, areas are left out of play, or a
 *     recording is kept or discarded
 */
#pragma once

#include "edit/document/pl-workspace.h"
#include "play/pl-playtest.h"

#define PL_TYPE_PLAY_SESSION (pl_play_session_get_type())
G_DECLARE_FINAL_TYPE(PlPlaySession, pl_play_session, PL, PLAY_SESSION, GObject)

PlPlaySession *pl_play_session_new(void);

/** Forgets the playtest. With a %NULL @workspace, nothing can be played. */
void pl_play_session_set_workspace(PlPlaySession *self, PlWorkspace *workspace);

/** Invincibility holds at once, and the others from the next start. */
void pl_play_session_set_options(PlPlaySession *self, PlPower power, gboolean second_quest,
                                 gboolean invincible);

/* Each plays the shown place, as it is previewed. On failure the last playtest stays. */
void pl_play_session_start(PlPlaySession *self, PlStartFrom from);
void pl_play_session_start_at(PlPlaySession *self, int column, int row);

void pl_play_session_resume(PlPlaySession *self);

/** Has the document show where the player last was. A recording that is under way only ends, so
 * that it can be kept; stopping once more discards it. */
void pl_play_session_stop(PlPlaySession *self);

/** Watches the title's demo, or records a new one. */
void pl_play_session_start_demo(PlPlaySession *self, gboolean records);

/** Returns: whether a recording is being shown, under way or ended */
gboolean pl_play_session_is_recording(PlPlaySession *self);

/* Each stops. The first makes the recording the game's demo, as one undo step, unless it is empty.
 * After the second it can still be resumed. */
void pl_play_session_keep_recording(PlPlaySession *self);
void pl_play_session_discard_recording(PlPlaySession *self);

/** Keeps a recording that was neither kept nor discarded, shown or not. So does all that replaces
 * or forgets the playtest of a document. */
void pl_play_session_rescue_recording(PlPlaySession *self);

void pl_play_session_forget(PlPlaySession *self);

/** Returns: %FALSE if @command is blank, so that the user must be asked for one */
gboolean pl_play_session_play_outside(PlPlaySession *self, const char *command);

gboolean pl_play_session_is_playing(PlPlaySession *self);

/** Returns: (transfer none) (nullable): the last playtest, whether or not it is being played */
PlPlaytest *pl_play_session_get_playtest(PlPlaySession *self);
