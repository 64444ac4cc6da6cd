/* pl-speaker.h: the sound card, which all windows share. Without one, all is silently accepted. */
#pragma once

#include "nes/pl-nes.h"

/** Opens the default device, unless it is open. Returns: whether there is one */
gboolean pl_speaker_open(void);

/**
 * pl_speaker_play:
 * @volume: from 0 to 1, as the ear would have it
 *
 * Returns: the sample rate at which to make the next frame's sound
 */
double pl_speaker_play(const PlNesSound *sound, double volume);

/** Drops what has not been heard yet, and lets the device rest until the next sound. */
void pl_speaker_stop(void);

void pl_speaker_close(void);
