/* pl-speaker.h: the sound card, which all windows share. Without one, all is silently accepted. */
#pragma once

#include "nes/pl-nes.h"

/** Opens the default device, unless it is open. Returns: whether there is one */
gboolean pl_speaker_open(void);

typedef void (*PlSpeakerLostFunc)(gpointer owner);

/**
 * pl_speaker_claim:
 * @lost: (nullable): is called when another claims it
 *
 * One thing sounds at a time: @owner, until it releases the speaker or loses it.
 */
void pl_speaker_claim(gpointer owner, PlSpeakerLostFunc lost);

/** Unless the sound is another's, drops what has not been heard yet, and lets the device rest. */
void pl_speaker_release(gconstpointer owner);

/**
 * pl_speaker_play:
 * @volume: from 0 to 1, as the ear would have it
 *
 * Returns: the sample rate at which to make the next frame's sound
 */
double pl_speaker_play(const PlNesSound *sound, double volume);

void pl_speaker_close(void);
