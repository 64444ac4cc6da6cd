/* The Famicom Disk System's adapter: RAM, a timer and a sound channel. It has no drive. */
#include "nes/pl-apu.h"
#include "nes/pl-fds-bios.h"
#include "nes/pl-mapper.h"
#include "nes/pl-synth.h"

#define RAM_SIZE (24 * PL_KIB)
#define WAVE_SIZE 64

typedef struct {
    guint32 wait; /* cycles */
    guint8 control;
    guint8 gain;
} Envelope;

typedef struct {
    guint64 cycle;
    guint32 wave_position, modulation_position; /* 16 bits of fraction */
    guint8 regs[16];
    guint8 wave[WAVE_SIZE];
    guint8 modulation[WAVE_SIZE];
    Envelope volume, depth;
    gint8 bias;
    guint8 output;
} Sound;

typedef struct {
    guint16 timer_period; /* the mapper's due cycle is when the timer runs out */
    guint8 timer_control;
    guint8 enables;
    guint8 control;
    Sound sound;
    guint8 ram[RAM_SIZE];
} Fds;

/* Sound
 *
 * A wave of 64 steps, whose pitch a second table bends. It is run in ticks of 16 cycles, as the
 * chip's own accumulators are.
 */

#define TICK 16
#define WAVE_ADDRESS 0x4040
#define REGS_ADDRESS 0x4080
#define VOLUME_GAIN_ADDRESS 0x4090
#define DEPTH_GAIN_ADDRESS 0x4092
#define FRACTION_BITS 16
#define POSITION_MASK ((WAVE_SIZE << FRACTION_BITS) - 1)
#define SIX_BITS 0x3F
#define MAX_GAIN 32
#define DEFAULT_ENVELOPE_SPEED 0xE8
#define RESET_BIAS 4
/* At its loudest the channel is 2.4 times a pulse. */
#define LOUDNESS (2.4F * PL_SYNTH_PULSE_LEVEL / (SIX_BITS * MAX_GAIN))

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
    ENVELOPE_OFF = 0x80,

    HOLD_ENVELOPES = 0x40,
    HALT = 0x80,

    MASTER_VOLUME = 0x03,
    WAVE_WRITABLE = 0x80
};

static const gint8 bias_changes[8] = { 0, 1, 2, 4, 0, -4, -2, -1 };
static const float master_volumes[4] = { 1, 2 / 3.0F, 2 / 4.0F, 2 / 5.0F };

static int get_frequency(const Sound *sound, guint low)
{
    return (sound->regs[low + 1] & 0x0F) << 8 | sound->regs[low];
}

static gint8 wrap_bias(int bias)
{
    return (gint8)(((bias + 64) & 0x7F) - 64);
}

static guint32 get_envelope_period(const Sound *sound, const Envelope *envelope)
{
    return 8 * ((envelope->control & SIX_BITS) + 1) * sound->regs[ENVELOPE_SPEED];
}

static void tick_envelope(const Sound *sound, Envelope *envelope)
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

static void tick_modulation(Sound *sound)
{
    guint before = sound->modulation_position >> FRACTION_BITS;
    guint8 entry = sound->modulation[before];

    sound->modulation_position += TICK * get_frequency(sound, RATE_LOW);
    sound->modulation_position &= POSITION_MASK;
    if (sound->modulation_position >> FRACTION_BITS != before)
        sound->bias = entry == RESET_BIAS ? 0 : wrap_bias(sound->bias + bias_changes[entry]);
}

/* The chip multiplies in few bits: it rounds oddly, and large bends wrap round. */
static guint get_bent_pitch(const Sound *sound)
{
    int product = sound->bias * sound->depth.gain;

    if ((product & 0x0F) != 0 && !(product & 0x800))
        product += 0x20;
    return get_frequency(sound, PITCH_LOW) * (((guint)(product + 0x400) >> 4) & 0xFF) / 64;
}

static void tick(Sound *sound)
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

static float get_level(const Sound *sound)
{
    return sound->output * MIN(sound->volume.gain, MAX_GAIN) * LOUDNESS *
           master_volumes[sound->regs[MASTER] & MASTER_VOLUME];
}

static void run_sound(PlNes *nes, Sound *sound)
{
    bool at_rest = sound->regs[PITCH_HIGH] & sound->regs[RATE_HIGH] & HALT;

    while (sound->cycle + TICK <= nes->state.cycle) {
        sound->cycle += TICK;
        tick(sound);
        if (nes->sounding)
            pl_synth_set_level(&nes->synth, PL_SOURCE_MAPPER, sound->cycle,
                               nes->muted & PL_MUTES_DISK ? 0 : get_level(sound));
        if (at_rest)
            sound->cycle += (nes->state.cycle - sound->cycle) / TICK * TICK;
    }
}

static guint8 read_sound(PlNes *nes, Sound *sound, guint16 address)
{
    guint8 open_bits = nes->state.open_bus & ~SIX_BITS;

    run_sound(nes, sound);
    if (address >= WAVE_ADDRESS && address < REGS_ADDRESS)
        return open_bits | sound->wave[address - WAVE_ADDRESS];
    if (address == VOLUME_GAIN_ADDRESS)
        return open_bits | sound->volume.gain;
    if (address == DEPTH_GAIN_ADDRESS)
        return open_bits | sound->depth.gain;
    return nes->state.open_bus;
}

static void write_envelope(const Sound *sound, Envelope *envelope, guint8 value)
{
    envelope->control = value;
    envelope->wait = get_envelope_period(sound, envelope);
    if (value & ENVELOPE_OFF)
        envelope->gain = value & SIX_BITS;
}

/* Each write fills two steps of the table, and moves on. */
static void append_modulation(Sound *sound, guint8 value)
{
    for (guint i = 0; i < 2; i++) {
        sound->modulation[sound->modulation_position >> FRACTION_BITS] =
            value % G_N_ELEMENTS(bias_changes);
        sound->modulation_position =
            (sound->modulation_position + (1 << FRACTION_BITS)) & POSITION_MASK;
    }
}

static void write_sound_register(Sound *sound, guint reg, guint8 value)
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

static void write_sound(Sound *sound, guint16 address, guint8 value)
{
    if (address >= REGS_ADDRESS && address <= REGS_ADDRESS + ENVELOPE_SPEED)
        write_sound_register(sound, address - REGS_ADDRESS, value);
    else if (address >= WAVE_ADDRESS && address < REGS_ADDRESS &&
             (sound->regs[MASTER] & WAVE_WRITABLE))
        sound->wave[address - WAVE_ADDRESS] = value & SIX_BITS;
}

/* Memory, timer and ports */

enum {
    TIMER_LOW = 0x4020,
    TIMER_HIGH = 0x4021,
    TIMER_CONTROL = 0x4022,
    ENABLES = 0x4023,
    CONTROL = 0x4025,
    STATUS = 0x4030,
    DRIVE_STATUS = 0x4032,
    BATTERY = 0x4033,
};
enum {
    TIMER_REPEAT = 0x01,
    TIMER_ENABLED = 0x02,

    ENABLE_DISK = 0x01,
    ENABLE_SOUND = 0x02,

    CONTROL_HORIZONTAL = 0x08,

    /* The disk is in and may be written, and the motor is never running. */
    DRIVE_IDLE = 0x02,
    DRIVE_BITS = 0x07,
    BATTERY_GOOD = 0x80
};

static void arrange(PlNes *nes)
{
    Fds *fds = nes->board.state;
    bool horizontal = fds->control & CONTROL_HORIZONTAL;

    pl_mapper_map_ram(nes, PL_BUS_PRG, RAM_SIZE, fds->ram);
    pl_mapper_map_prg(nes, PL_FDS_BIOS_ADDRESS, PL_FDS_BIOS_SIZE, 0);
    pl_mapper_map_chr(nes, 0, 8 * PL_KIB, 0);
    pl_mapper_mirror(nes, horizontal ? PL_NES_MIRROR_HORIZONTAL : PL_NES_MIRROR_VERTICAL);
}

static void power(PlNes *nes)
{
    Fds *fds = nes->board.state;

    fds->control = CONTROL_HORIZONTAL;
    fds->sound.regs[PITCH_HIGH] = fds->sound.regs[RATE_HIGH] = HALT;
    fds->sound.regs[ENVELOPE_SPEED] = DEFAULT_ENVELOPE_SPEED;
    arrange(nes);
    pl_fds_bios_load_boot_files(nes);
}

static void catch_up(PlNes *nes)
{
    Fds *fds = nes->board.state;
    guint64 *due = &nes->state.due[PL_CHIP_MAPPER];

    while (*due <= nes->state.cycle) {
        pl_irq_raise(nes, PL_IRQ_MAPPER, *due);
        *due = fds->timer_control & TIMER_REPEAT ? *due + fds->timer_period + 1 : PL_NEVER;
    }
    run_sound(nes, &fds->sound);
}

static guint8 read_status(PlNes *nes)
{
    bool expired = pl_irq_is_raised(nes, PL_IRQ_MAPPER);

    pl_irq_drop(nes, PL_IRQ_MAPPER);
    return expired;
}

static guint8 read_register(PlNes *nes, guint16 address)
{
    Fds *fds = nes->board.state;

    switch (address) {
    case STATUS:
        catch_up(nes);
        return read_status(nes);
    case DRIVE_STATUS:
        return (nes->state.open_bus & ~DRIVE_BITS) | DRIVE_IDLE;
    case BATTERY:
        return BATTERY_GOOD;
    default:
        return read_sound(nes, &fds->sound, address);
    }
}

static void control_timer(PlNes *nes, guint8 value)
{
    Fds *fds = nes->board.state;
    bool running = (value & TIMER_ENABLED) && (fds->enables & ENABLE_DISK);

    fds->timer_control = value;
    nes->state.due[PL_CHIP_MAPPER] = running ? nes->state.cycle + fds->timer_period + 1 : PL_NEVER;
    if (!running)
        pl_irq_drop(nes, PL_IRQ_MAPPER);
}

static bool write_register(PlNes *nes, guint16 address, guint8 value)
{
    Fds *fds = nes->board.state;

    catch_up(nes);
    if (address == TIMER_LOW) {
        fds->timer_period = (fds->timer_period & 0xFF00) | value;
    } else if (address == TIMER_HIGH) {
        fds->timer_period = (fds->timer_period & 0x00FF) | value << 8;
    } else if (address == TIMER_CONTROL) {
        control_timer(nes, value);
    } else if (address == ENABLES) {
        fds->enables = value;
        if (!(value & ENABLE_DISK))
            control_timer(nes, 0);
    } else if (address == CONTROL) {
        fds->control = value;
    } else if (fds->enables & ENABLE_SOUND) {
        write_sound(&fds->sound, address, value);
    }
    return address == CONTROL;
}

const PlMapper pl_mapper_fds = {
    .state_size = sizeof(Fds),
    .arrange = arrange,
    .power = power,
    .read = read_register,
    .write = write_register,
    .catch_up = catch_up,
    .stand_in = pl_fds_bios_stand_in,
};
