/* The disk adapter's sound: a wave of 64 steps, whose pitch a second table bends.
 *
 * It is run in ticks of 16 cycles, as the chip's own accumulators are.
 */
#include "nes/pl-console.h"

#define TICK 16
#define REGS_ADDRESS 0x4080
#define VOLUME_GAIN_ADDRESS 0x4090
#define DEPTH_GAIN_ADDRESS 0x4092
#define FRACTION_BITS 16
#define POSITION_MASK ((PL_FDS_WAVE_SIZE << FRACTION_BITS) - 1)
#define SIX_BITS 0x3F
#define MAX_GAIN 32
#define DEFAULT_ENVELOPE_SPEED 0xE8
#define RESET_BIAS 4
/* At its loudest the channel is 2.4 times a pulse, which is 0.149 of the APU's range. */
#define LOUDNESS (2.4F * 0.149F / (SIX_BITS * MAX_GAIN))

enum {
    VOLUME = 0,
    PITCH_LOW = 2,
    PITCH_HIGH,
    DEPTH,
    BIAS,
    RATE_LOW,
    RATE_HIGH,
    MODULATION,
    MASTER,
    ENVELOPE_SPEED,
};
enum {
    ENVELOPE_UP = 0x40,
    ENVELOPE_OFF = 0x80
};
enum {
    HOLD_ENVELOPES = 0x40,
    HALT = 0x80
};
enum {
    MASTER_VOLUME = 0x03,
    WAVE_WRITABLE = 0x80
};

static const gint8 bias_changes[8] = { 0, 1, 2, 4, 0, -4, -2, -1 };
static const float master_volumes[4] = { 1, 2 / 3.0F, 2 / 4.0F, 2 / 5.0F };

static int get_frequency(const PlFdsSound *sound, guint low)
{
    return (sound->regs[low + 1] & 0x0F) << 8 | sound->regs[low];
}

static gint8 wrap_bias(int bias)
{
    return (gint8)(((bias + 64) & 0x7F) - 64);
}

static guint32 get_envelope_period(const PlFdsSound *sound, const PlFdsEnvelope *envelope)
{
    return 8 * ((envelope->control & SIX_BITS) + 1) * sound->regs[ENVELOPE_SPEED];
}

static void tick_envelope(const PlFdsSound *sound, PlFdsEnvelope *envelope)
{
    if (envelope->control & ENVELOPE_OFF)
        return;
    if (envelope->wait > TICK) {
        envelope->wait -= TICK;
        return;
    }
    envelope->wait = get_envelope_period(sound, envelope);
    if (envelope->control & ENVELOPE_UP)
        envelope->gain += envelope->gain < MAX_GAIN;
    else
        envelope->gain -= envelope->gain > 0;
}

static void tick_modulation(PlFdsSound *sound)
{
    guint before = sound->modulation_position >> FRACTION_BITS;
    guint8 entry = sound->modulation[before];

    sound->modulation_position += TICK * get_frequency(sound, RATE_LOW);
    sound->modulation_position &= POSITION_MASK;
    if (sound->modulation_position >> FRACTION_BITS != before)
        sound->bias = entry == RESET_BIAS ? 0 : wrap_bias(sound->bias + bias_changes[entry]);
}

/* The chip multiplies in few bits: it rounds oddly, and large bends wrap round. */
static guint get_bent_pitch(const PlFdsSound *sound)
{
    int product = sound->bias * sound->depth.gain;

    if ((product & 0x0F) != 0 && !(product & 0x800))
        product += 0x20;
    return get_frequency(sound, PITCH_LOW) * (((guint)(product + 0x400) >> 4) & 0xFF) / 64;
}

static void tick(PlFdsSound *sound)
{
    bool halted = sound->regs[PITCH_HIGH] & HALT;

    if (!halted && !(sound->regs[PITCH_HIGH] & HOLD_ENVELOPES) &&
        sound->regs[ENVELOPE_SPEED] != 0) {
        tick_envelope(sound, &sound->volume);
        tick_envelope(sound, &sound->depth);
    }
    if (!(sound->regs[RATE_HIGH] & HALT))
        tick_modulation(sound);
    if (!halted)
        sound->wave_position =
            (sound->wave_position + TICK * get_bent_pitch(sound)) & POSITION_MASK;
    if (!(sound->regs[MASTER] & WAVE_WRITABLE))
        sound->output = sound->wave[sound->wave_position >> FRACTION_BITS];
}

static float get_level(const PlFdsSound *sound)
{
    return sound->output * MIN(sound->volume.gain, MAX_GAIN) * LOUDNESS *
           master_volumes[sound->regs[MASTER] & MASTER_VOLUME];
}

void pl_fds_sound_catch_up(PlNes *nes)
{
    PlFdsSound *sound = &nes->state.mapper.fds.sound;
    bool at_rest = sound->regs[PITCH_HIGH] & sound->regs[RATE_HIGH] & HALT;

    while (sound->cycle + TICK <= nes->state.cycle) {
        sound->cycle += TICK;
        tick(sound);
        if (nes->sounding)
            pl_synth_set_level(&nes->synth, PL_SOURCE_DISK, sound->cycle, get_level(sound));
        if (at_rest)
            sound->cycle += (nes->state.cycle - sound->cycle) / TICK * TICK;
    }
}

void pl_fds_sound_power(PlFdsSound *sound)
{
    sound->regs[PITCH_HIGH] = sound->regs[RATE_HIGH] = HALT;
    sound->regs[ENVELOPE_SPEED] = DEFAULT_ENVELOPE_SPEED;
}

guint8 pl_fds_sound_read(PlNes *nes, guint16 address)
{
    const PlFdsSound *sound = &nes->state.mapper.fds.sound;
    guint8 open_bits = nes->state.open_bus & ~SIX_BITS;

    pl_fds_sound_catch_up(nes);
    if (address >= PL_FDS_WAVE_ADDRESS && address < REGS_ADDRESS)
        return open_bits | sound->wave[address - PL_FDS_WAVE_ADDRESS];
    if (address == VOLUME_GAIN_ADDRESS)
        return open_bits | sound->volume.gain;
    if (address == DEPTH_GAIN_ADDRESS)
        return open_bits | sound->depth.gain;
    return nes->state.open_bus;
}

static void write_envelope(const PlFdsSound *sound, PlFdsEnvelope *envelope, guint8 value)
{
    envelope->control = value;
    envelope->wait = get_envelope_period(sound, envelope);
    if (value & ENVELOPE_OFF)
        envelope->gain = value & SIX_BITS;
}

/* Each write fills two steps of the table, and moves on. */
static void append_modulation(PlFdsSound *sound, guint8 value)
{
    for (guint i = 0; i < 2; i++) {
        sound->modulation[sound->modulation_position >> FRACTION_BITS] =
            value % G_N_ELEMENTS(bias_changes);
        sound->modulation_position =
            (sound->modulation_position + (1 << FRACTION_BITS)) & POSITION_MASK;
    }
}

static void write_register(PlFdsSound *sound, guint reg, guint8 value)
{
    sound->regs[reg] = value;
    if (reg == VOLUME || reg == DEPTH)
        write_envelope(sound, reg == VOLUME ? &sound->volume : &sound->depth, value);
    else if (reg == PITCH_HIGH && (value & HALT))
        sound->wave_position = 0;
    else if (reg == BIAS)
        sound->bias = wrap_bias(value);
    else if (reg == MODULATION && (sound->regs[RATE_HIGH] & HALT))
        append_modulation(sound, value);
}

void pl_fds_sound_write(PlNes *nes, guint16 address, guint8 value)
{
    PlFdsSound *sound = &nes->state.mapper.fds.sound;

    if (address >= REGS_ADDRESS && address <= REGS_ADDRESS + ENVELOPE_SPEED)
        write_register(sound, address - REGS_ADDRESS, value);
    else if (address >= PL_FDS_WAVE_ADDRESS && address < REGS_ADDRESS &&
             (sound->regs[MASTER] & WAVE_WRITABLE))
        sound->wave[address - PL_FDS_WAVE_ADDRESS] = value & SIX_BITS;
}
