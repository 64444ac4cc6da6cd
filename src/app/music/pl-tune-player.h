/* pl-tune-player.h: plays a jukebox in real time, at the user's volume, even with no sound card.
 *
 * One thing sounds at a time: a player stops when another starts, or a playtest runs.
 *
 * Signals, both without arguments: "progressed" after some frames were played; "stopped" whenever
 * it falls silent, be it at the end, by pl_tune_player_stop(), or for another sound.
 */
#pragma once

#include <glib-object.h>

#include "play/pl-jukebox.h"

#define PL_TYPE_TUNE_PLAYER (pl_tune_player_get_type())
G_DECLARE_FINAL_TYPE(PlTunePlayer, pl_tune_player, PL, TUNE_PLAYER, GObject)

PlTunePlayer *pl_tune_player_new(void);

/** @jukebox: (transfer full): is played from where it is, in the place of any other */
void pl_tune_player_play(PlTunePlayer *self, PlJukebox *jukebox);

void pl_tune_player_stop(PlTunePlayer *self);
gboolean pl_tune_player_is_playing(PlTunePlayer *self);

/** Returns: as pl_jukebox_tell(); 0 if nothing plays */
guint pl_tune_player_tell(PlTunePlayer *self);

/** Returns: whether it last stopped because the tune was over */
gboolean pl_tune_player_has_ended(PlTunePlayer *self);

/** As pl_jukebox_set_voices(), for this jukebox and those that follow. */
void pl_tune_player_set_voices(PlTunePlayer *self, guint voices);

/** @once: whether a tune that loops ends where it would go back. At first it does not. */
void pl_tune_player_set_once(PlTunePlayer *self, gboolean once);
