/* pl-wav.h: the console's sound as a WAV file: 16 bits, mono, at PL_NES_SAMPLE_RATE. */
#pragma once

#include "nes/pl-nes.h"

/** Returns: (transfer full): a file with no sound yet */
GByteArray *pl_wav_begin(void);
void pl_wav_append(GByteArray *wav, const PlNesSound *sound);

/** Takes @wav. Returns: (transfer full): the whole file */
GBytes *pl_wav_finish(GByteArray *wav);
