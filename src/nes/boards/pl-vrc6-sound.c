#include "nes/boards/pl-vrc6-sound.h"

#include "nes/pl-synth.h"

#define SAWTOOTH 2
#define PULSE_PHASES 16
#define SAWTOOTH_PHASES 14
#define SAWTOOTH_FRACTION_BITS 3
/* A pulse is as loud as one of the APU's, and goes the other way. */
#define STEP (-PL_SYNTH_PULSE_LEVEL / PULSE_VOLUME)

enum {
    CONTROL,
    TIMER_LOW,
    TIMER_HIGH
};
enum {
    PULSE_VOLUME = 0x0F,
    PULSE_DUTY = 0x70,
    PULSE_STAYS_HIGH = 0x80,
    SAWTOOTH_RATE = 0x3F,

    TIMER_BITS = 0x0F,
    ENABLED = 0x80,

    HALT = 0x01,
    TIMES_16 = 0x02,
    TIMES_256 = 0x04,
};

static guint get_period(const PlVrc6Sound *sound, const PlVrc6Channel *channel)
{
    guint timer = (channel->regs[TIMER_HIGH] & TIMER_BITS) << 8 | channel->regs[TIMER_LOW];

    if (sound->speed & TIMES_256)
        return timer / 256 + 1;
    return (sound->speed & TIMES_16 ? timer / 16 : timer) + 1;
}

static guint get_output(const PlVrc6Channel *channel, bool is_sawtooth)
{
    guint8 control = channel->regs[CONTROL];
    guint duty = (control & PULSE_DUTY) >> 4;

    if (!(channel->regs[TIMER_HIGH] & ENABLED))
        return 0;
    if (is_sawtooth)
        return channel->sum >> SAWTOOTH_FRACTION_BITS;
    if ((control & PULSE_STAYS_HIGH) || channel->phase + duty >= PULSE_PHASES - 1)
        return control & PULSE_VOLUME;
    return 0;
}

static guint count_phases(bool is_sawtooth)
{
    return is_sawtooth ? SAWTOOTH_PHASES : PULSE_PHASES;
}

static void step(PlVrc6Channel *channel, bool is_sawtooth)
{
    channel->phase = (channel->phase + 1) % count_phases(is_sawtooth);
    if (channel->phase == 0)
        channel->sum = 0;
    else if (is_sawtooth && channel->phase % 2 == 0)
        channel->sum += channel->regs[CONTROL] & SAWTOOTH_RATE;
}

static void play(PlNes *nes, const PlVrc6Sound *sound, guint index, guint64 cycle)
{
    if (nes->sounding)
        pl_synth_set_level(&nes->synth, PL_SOURCE_MAPPER + index, cycle,
                           get_output(&sound->channels[index], index == SAWTOOTH) * STEP);
}

static void run_channel(PlNes *nes, PlVrc6Sound *sound, guint index)
{
    PlVrc6Channel *channel = &sound->channels[index];
    guint period = get_period(sound, channel);
    guint wave_cycles = period * count_phases(index == SAWTOOTH);
    guint64 now = nes->state.cycle;
    guint64 next = sound->cycle + channel->wait + 1;

    play(nes, sound, index, sound->cycle);
    if ((sound->speed & HALT) || !(channel->regs[TIMER_HIGH] & ENABLED))
        return;
    /* A whole wave leaves nothing of those before it. */
    if (!nes->sounding && next + wave_cycles < now)
        next += ((now - next) / wave_cycles - 1) * wave_cycles;
    for (; next <= now; next += period) {
        step(channel, index == SAWTOOTH);
        play(nes, sound, index, next);
    }
    channel->wait = next - now - 1;
}

void pl_vrc6_sound_run(PlNes *nes, PlVrc6Sound *sound)
{
    for (guint i = 0; i < PL_VRC6_N_CHANNELS; i++)
        run_channel(nes, sound, i);
    sound->cycle = nes->state.cycle;
}

void pl_vrc6_sound_write(PlNes *nes, PlVrc6Sound *sound, guint index, guint reg, guint8 value)
{
    PlVrc6Channel *channel = &sound->channels[index];

    pl_vrc6_sound_run(nes, sound);
    channel->regs[reg] = value;
    if (!(channel->regs[TIMER_HIGH] & ENABLED))
        channel->phase = channel->sum = 0;
}

void pl_vrc6_sound_set_speed(PlNes *nes, PlVrc6Sound *sound, guint8 value)
{
    pl_vrc6_sound_run(nes, sound);
    sound->speed = value;
}
