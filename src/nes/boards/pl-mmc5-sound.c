#include "nes/boards/pl-mmc5-sound.h"

#include "nes/pl-channel.h"
#include "nes/pl-synth.h"

/* The chip has no frame counter. Envelopes and lengths both go at about 240 Hz. */
#define BEAT_CYCLES 7457
#define DAC_SOURCE (PL_SOURCE_MAPPER + PL_MMC5_N_PULSES)
/* A step is as loud as one of the APU's like channel, and goes the other way. */
#define PULSE_STEP (-PL_SYNTH_PULSE_LEVEL / PL_CONTROL_VOLUME)
#define DAC_STEP (-0.00335F)

static void run_pulse(PlNes *nes, PlMmc5Sound *sound, guint index, guint64 until)
{
    PlChannel *pulse = &sound->pulses[index];
    PlSource source = PL_SOURCE_MAPPER + index;
    guint period = 2 * (pl_channel_get_timer(pulse) + 1);
    float level = pulse->length > 0 ? pl_channel_get_volume(pulse) * PULSE_STEP : 0;

    if (nes->sounding) {
        pl_synth_set_level(&nes->synth, source, sound->cycle,
                           pl_channel_pulse_is_high(pulse) * level);
        for (; level != 0 && pulse->next_step <= until; pulse->next_step += period) {
            pulse->phase++;
            pl_synth_set_level(&nes->synth, source, pulse->next_step,
                               pl_channel_pulse_is_high(pulse) * level);
        }
    }
    if (pulse->next_step <= until) {
        guint64 steps = (until - pulse->next_step) / period + 1;

        pulse->phase += steps;
        pulse->next_step += steps * period;
    }
}

void pl_mmc5_sound_run(PlNes *nes, PlMmc5Sound *sound)
{
    if (nes->sounding)
        pl_synth_set_level(&nes->synth, DAC_SOURCE, sound->cycle, sound->sample * DAC_STEP);
    while (sound->cycle < nes->state.cycle) {
        guint64 beat = (sound->cycle / BEAT_CYCLES + 1) * BEAT_CYCLES;
        guint64 until = MIN(beat, nes->state.cycle);

        for (guint i = 0; i < PL_MMC5_N_PULSES; i++) {
            run_pulse(nes, sound, i, until);
            if (until == beat) {
                pl_channel_clock_envelope(&sound->pulses[i]);
                pl_channel_clock_length(&sound->pulses[i], PL_CONTROL_LOOP);
            }
        }
        sound->cycle = until;
    }
}

void pl_mmc5_sound_write_pulse(PlNes *nes, PlMmc5Sound *sound, guint index, guint8 value)
{
    PlChannel *pulse = &sound->pulses[index / PL_N_CHANNEL_REGS];

    pl_mmc5_sound_run(nes, sound);
    pulse->regs[index % PL_N_CHANNEL_REGS] = value;
    if (index % PL_N_CHANNEL_REGS == PL_REG_LENGTH) {
        pl_channel_start_note(pulse);
        pulse->phase = 0;
    }
}

void pl_mmc5_sound_enable_pulses(PlNes *nes, PlMmc5Sound *sound, guint8 bits)
{
    pl_mmc5_sound_run(nes, sound);
    for (guint i = 0; i < PL_MMC5_N_PULSES; i++)
        pl_channel_enable(&sound->pulses[i], bits & (1U << i));
}

guint8 pl_mmc5_sound_get_playing(PlNes *nes, PlMmc5Sound *sound)
{
    pl_mmc5_sound_run(nes, sound);
    return (sound->pulses[0].length > 0) | (sound->pulses[1].length > 0) << 1;
}

void pl_mmc5_sound_set_sample(PlNes *nes, PlMmc5Sound *sound, guint8 sample)
{
    pl_mmc5_sound_run(nes, sound);
    sound->sample = sample;
}
