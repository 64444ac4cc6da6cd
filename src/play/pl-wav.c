#include "play/pl-wav.h"

#define FORMAT_PCM 1

typedef struct {
    char id[4];
    guint32 size;
} Chunk;

typedef struct {
    guint16 format, n_channels;
    guint32 sample_rate, byte_rate;
    guint16 sample_size, sample_bits;
} Format;

typedef struct {
    Chunk riff;
    char wave[4];
    Chunk format_chunk;
    Format format;
    Chunk data;
} Header;
G_STATIC_ASSERT(sizeof(Header) == 44);

GByteArray *pl_wav_begin(void)
{
    return g_byte_array_set_size(g_byte_array_new(), sizeof(Header));
}

void pl_wav_append(GByteArray *wav, const PlNesSound *sound)
{
    gint16 samples[PL_NES_MAX_FRAME_SAMPLES];

    for (guint i = 0; i < sound->n_samples; i++)
        samples[i] = GINT16_TO_LE(sound->samples[i]);
    g_byte_array_append(wav, (const guint8 *)samples, sound->n_samples * sizeof(gint16));
}

GBytes *pl_wav_finish(GByteArray *wav)
{
    const Header header = {
        .riff = { { 'R', 'I', 'F', 'F' }, GUINT32_TO_LE(wav->len - sizeof(Chunk)) },
        .wave = { 'W', 'A', 'V', 'E' },
        .format_chunk = { { 'f', 'm', 't', ' ' }, GUINT32_TO_LE(sizeof(Format)) },
        .format = { .format = GUINT16_TO_LE(FORMAT_PCM),
                    .n_channels = GUINT16_TO_LE(1),
                    .sample_rate = GUINT32_TO_LE(PL_NES_SAMPLE_RATE),
                    .byte_rate = GUINT32_TO_LE(PL_NES_SAMPLE_RATE * sizeof(gint16)),
                    .sample_size = GUINT16_TO_LE(sizeof(gint16)),
                    .sample_bits = GUINT16_TO_LE(CHAR_BIT * sizeof(gint16)) },
        .data = { { 'd', 'a', 't', 'a' }, GUINT32_TO_LE(wav->len - sizeof(Header)) },
    };

    memcpy(wav->data, &header, sizeof header);
    return g_byte_array_free_to_bytes(wav);
}
