/* pl-wav.h: the console's sound, collected as a WAV file: 16 bits, mono. */
#pragma once

#include "nes/pl-nes.h"

/** Returns: (transfer full): a file with room for its header, and no sound yet */
GByteArray *pl_wav_begin(void);

void pl_wav_append(GByteArray *wav, const PlNesSound *sound);

/** Takes @wav. Returns: (transfer full): the finished file */
GBytes *pl_wav_finish(GByteArray *wav);
