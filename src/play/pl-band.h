/* pl-band.h: a console that runs one of a game's music drivers once a frame, and nothing else. */
#pragma once

#include "game/model/pl-game.h"
#include "music/model/pl-kit.h"
#include "nes/pl-nes-inspect.h"

typedef struct {
    PlNes *nes;
    guint16 driver, area_queue, jingle_queue, hurry; /* addresses */
    guint16 own_tune, tune_place;                    /* more, for an extra tune */
    guint8 hurry_step;
} PlBand;

/** Returns: (transfer full): the driver that plays the tune of @kit, which is one of @game. It is
 * silent until it is asked. */
PlBand *pl_band_new(const PlGame *game, const PlKit *kit);
void pl_band_free(PlBand *band);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlBand, pl_band_free)

/** Has the tune of @kit start in the next frame. The driver stays hurried until a jingle comes. */
void pl_band_ask(PlBand *band, const PlKit *kit, PlSpeed speed);

/** Returns: %FALSE if the driver hangs. @sound: (nullable) */
gboolean pl_band_play_frame(PlBand *band, PlNesSound *sound);

/** The same far quicker, but the sound chips stand still, so notes do not die away. */
gboolean pl_band_skip_frame(PlBand *band);
