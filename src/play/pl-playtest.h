/* pl-playtest.h: trying a game out, with control over time.
 *
 * A front end holds the buttons, calls pl_playtest_tick() for each frame of its display, and shows
 * the picture. A playtest has its own copy of the game, so edits reach it only through
 * pl_playtest_update(). A death restarts at once, except in a playtest from power-on. One of
 * the title's demo stands still once that has ended.
 */
#pragma once

#include "play/pl-attract.h"
#include "play/pl-start.h"
#include "play/pl-trail.h"

#define PL_PLAYTEST_REWIND_BYTES ((gsize)60 * 1000 * 1000)

typedef enum {
    PL_PLAY_NORMAL,
    PL_PLAY_PAUSED,
    PL_PLAY_SLOW,
    PL_PLAY_FAST,
    PL_PLAY_REWIND,
} PlPlaySpeed;

typedef struct PlPlaytest PlPlaytest;

/** Takes one frame's sound. Returns: the sample rate for the next, by which drift is corrected */
typedef double (*PlSoundFunc)(const PlNesSound *sound, gpointer user_data);

/** Returns: (transfer full) (nullable): a playtest as pl_start() begins it */
PlPlaytest *pl_playtest_new(const PlGame *game, const PlPlace *place, const PlStartOptions *options,
                            GError **error);

/** The same from power-on for any ROM. It has no trail and takes no updates. */
PlPlaytest *pl_playtest_new_for_rom(PlRom *rom, GError **error);

/** The same for watching the title's demo, or for recording it from the first button on. An update
 * plays it again as far as it has come, and drops the quick save. */
PlPlaytest *pl_playtest_new_for_demo(const PlGame *game, gboolean records, GError **error);

PlPlaytest *pl_playtest_ref(PlPlaytest *self);
void pl_playtest_unref(PlPlaytest *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlPlaytest, pl_playtest_unref)

/** @func hears the frames that run at normal speed. */
void pl_playtest_set_sound_func(PlPlaytest *self, PlSoundFunc func, gpointer user_data);

/** Holds these #PlNesButton flags. A press counts even if it is over before the next frame. */
void pl_playtest_set_buttons(PlPlaytest *self, guint8 buttons);
void pl_playtest_set_invincible(PlPlaytest *self, gboolean invincible);

PlPlaySpeed pl_playtest_get_speed(const PlPlaytest *self);
void pl_playtest_set_speed(PlPlaytest *self, PlPlaySpeed speed);

/** Runs the frames that are due at @time, in microseconds. Returns: how many those were */
guint pl_playtest_tick(PlPlaytest *self, gint64 time);

/** Runs one frame, whatever the speed. */
void pl_playtest_step(PlPlaytest *self);

/** Goes back one frame. Returns: %FALSE at the start of the history, which an edit cuts off */
gboolean pl_playtest_step_back(PlPlaytest *self);

/** Goes back to where the playtest began, in the game as it now is. */
gboolean pl_playtest_restart(PlPlaytest *self, GError **error);

void pl_playtest_quick_save(PlPlaytest *self);
gboolean pl_playtest_has_quick_save(const PlPlaytest *self);

/** Goes back to the quick save, with the edits since then in place. */
gboolean pl_playtest_quick_load(PlPlaytest *self, GError **error);

/** Sets the context of the first area, or its own with %NULL, from the next update on. */
void pl_playtest_set_context(PlPlaytest *self, const PlContext *context);

/** Goes on from the same spot in @game; see pl_resume(). On failure nothing has changed. */
gboolean pl_playtest_update(PlPlaytest *self, const PlGame *game, GError **error);

/** Returns: whether that would change only the look, so that play goes on as it is */
gboolean pl_playtest_can_restyle(const PlPlaytest *self, const PlGame *game);

/** Returns: %FALSE with what has stopped the game, such as a jammed CPU */
gboolean pl_playtest_check_running(const PlPlaytest *self, GError **error);

/** Returns: (transfer none) (nullable): how far the demo has come, in a playtest of that */
const PlAttract *pl_playtest_get_demo(const PlPlaytest *self);

/** Returns: whether that has ended a recording, which was under way and had begun */
gboolean pl_playtest_stop_recording(PlPlaytest *self);

const PlPlace *pl_playtest_get_first_place(const PlPlaytest *self);
const PlNesPicture *pl_playtest_get_picture(const PlPlaytest *self);
const PlTrail *pl_playtest_get_trail(const PlPlaytest *self);
PlPlayer pl_playtest_get_player(const PlPlaytest *self);

/** Returns: (transfer none): the console, until the next update */
PlNes *pl_playtest_get_console(const PlPlaytest *self);

/** Returns: how many frames back the history reaches, with the memory that it takes in @bytes */
guint pl_playtest_get_history(const PlPlaytest *self, gsize *bytes);

/** Finds where in @game the player last was: his area, in his world if that uses it. */
gboolean pl_playtest_find_place(const PlPlaytest *self, const PlGame *game, PlPlace *place);
