#include "app/play/pl-speaker.h"

#include <SDL.h>

#include "play/pl-pacer.h"

#define DEVICE_SAMPLES 512
/* Past this the card has stalled, and sound would lag behind the picture. */
#define MAX_QUEUED (4 * PL_SOUND_QUEUE_TARGET)

static struct {
    SDL_AudioDeviceID device;
    double average_queued;
    double gain;
    gpointer owner;
    PlSpeakerLostFunc lost;
} speaker;

gboolean pl_speaker_open(void)
{
    const SDL_AudioSpec wanted = {
        .freq = PL_NES_SAMPLE_RATE, .format = AUDIO_S16SYS, .channels = 1, .samples = DEVICE_SAMPLES
    };

    if (speaker.device != 0 && SDL_GetAudioDeviceStatus(speaker.device) != SDL_AUDIO_STOPPED)
        return TRUE;
    pl_speaker_close(); /* it may have been unplugged */

    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_AUDIO_DEVICE_APP_NAME, g_get_application_name());
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0) {
        speaker.device = SDL_OpenAudioDevice(NULL, FALSE, &wanted, NULL, 0);
        if (speaker.device == 0)
            SDL_QuitSubSystem(SDL_INIT_AUDIO);
    }
    return speaker.device != 0;
}

void pl_speaker_close(void)
{
    if (speaker.device == 0)
        return;
    SDL_CloseAudioDevice(speaker.device);
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    speaker.device = 0;
}

void pl_speaker_claim(gpointer owner, PlSpeakerLostFunc lost)
{
    if (speaker.owner != owner && speaker.lost != NULL)
        speaker.lost(speaker.owner);
    speaker.owner = owner;
    speaker.lost = lost;
}

void pl_speaker_release(gconstpointer owner)
{
    if (speaker.owner != owner)
        return;
    speaker.owner = NULL;
    speaker.lost = NULL;
    if (speaker.device == 0)
        return;
    SDL_PauseAudioDevice(speaker.device, TRUE);
    SDL_ClearQueuedAudio(speaker.device);
}

/* One gap is better than the crackle of a queue that keeps running dry. */
static void start_with_silence(void)
{
    static const gint16 silence[PL_SOUND_QUEUE_TARGET];

    SDL_QueueAudio(speaker.device, silence, sizeof silence);
    SDL_PauseAudioDevice(speaker.device, FALSE);
    speaker.average_queued = PL_SOUND_QUEUE_TARGET;
    speaker.gain = 0;
}

/* The gain glides over the frame, since a step would click. */
static void queue(const PlNesSound *sound, double gain)
{
    gint16 samples[PL_NES_MAX_FRAME_SAMPLES];

    for (guint i = 0; i < sound->n_samples; i++)
        samples[i] = (gint16)(sound->samples[i] *
                              (speaker.gain + (gain - speaker.gain) * i / sound->n_samples));
    speaker.gain = gain;
    SDL_QueueAudio(speaker.device, samples, sound->n_samples * sizeof *samples);
}

double pl_speaker_play(const PlNesSound *sound, double volume)
{
    if (speaker.device == 0)
        return PL_NES_SAMPLE_RATE;
    if (SDL_GetQueuedAudioSize(speaker.device) == 0)
        start_with_silence();

    guint queued = SDL_GetQueuedAudioSize(speaker.device) / sizeof(gint16);

    if (queued < MAX_QUEUED)
        queue(sound, volume * volume);
    return pl_pacer_steer_sound(&speaker.average_queued, queued);
}
