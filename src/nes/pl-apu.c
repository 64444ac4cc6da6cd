#include "nes/pl-apu.h"

#include <math.h>

#include "nes/pl-channel.h"
#include "nes/pl-synth.h"

#define MIN_PULSE_TIMER 8
#define MIN_TRIANGLE_TIMER 2
#define MAX_DMC_LEVEL 127
#define N_SEQUENCE_STEPS 6
#define FIRST_IRQ_STEP 3
#define SAMPLE_BASE 0xC000
#define SAMPLE_ALIGNMENT 64
#define SAMPLE_UNIT 16
#define TRIANGLE_LOWEST_PHASE 16

/* The bits of the registers. */
enum {
    SWEEP_SHIFT = 0x07,
    SWEEP_DOWN = 0x08,
    SWEEP_ENABLED = 0x80,

    TRIANGLE_COUNT = 0x7F,
    TRIANGLE_HOLD = 0x80,

    NOISE_RATE = 0x0F,
    NOISE_SHORT = 0x80,

    DMC_RATE = 0x0F,
    DMC_LOOP = 0x40,
    DMC_IRQ = 0x80,

    FRAME_NO_IRQ = 0x40,
    FRAME_FIVE_STEPS = 0x80,

    STATUS_OPEN_BIT = 0x20,
    STATUS_FRAME_IRQ = 0x40,
    STATUS_DMC_IRQ = 0x80,
};

/* The channels' timers and the mixer
 *
 * The mixer is not linear, so channels that are heard must step in order of time. The others jump
 * to the end by arithmetic.
 */

static const guint16 noise_periods[][16] = {
    [PL_NES_REGION_NTSC] = { 4, 8, 16, 32, 64, 96, 128, 160, 202, 254, 380, 508, 762, 1016, 2034,
                             4068 },
    [PL_NES_REGION_PAL] = { 4, 8, 14, 30, 60, 88, 118, 148, 188, 236, 354, 472, 708, 944, 1890,
                            3778 },
};

static const guint16 dmc_periods[][16] = {
    [PL_NES_REGION_NTSC] = { 428, 380, 340, 320, 286, 254, 226, 214, 190, 160, 142, 128, 106, 84,
                             72, 54 },
    [PL_NES_REGION_PAL] = { 398, 354, 316, 298, 276, 236, 210, 198, 176, 148, 132, 118, 98, 78, 66,
                            50 },
};

typedef struct {
    guint period[PL_N_CHANNELS];
    guint volume[PL_N_CHANNELS]; /* 0 while the channel's output cannot change */
    guint output[PL_N_CHANNELS];
} Voices;

/* The first pulse negates in ones' complement.
 * Returns: the timer value that a pulse would sweep to, or -1 if the sweep unit mutes it */
static int get_sweep_target(const PlApu *apu, PlChannelId id)
{
    guint8 sweep = apu->channels[id].regs[PL_REG_SWEEP];
    int timer = pl_channel_get_timer(&apu->channels[id]);
    int change = timer >> (sweep & SWEEP_SHIFT);
    int target = sweep & SWEEP_DOWN ? timer - change - (id == PL_PULSE_1) : timer + change;

    return timer < MIN_PULSE_TIMER || target > PL_MAX_TIMER ? -1 : MAX(target, 0);
}

/* Returns: the cycles from one step of a channel to the next */
static inline guint get_period(const PlNes *nes, PlChannelId id)
{
    const PlChannel *channel = &nes->state.apu.channels[id];

    if (id == PL_DMC)
        return dmc_periods[nes->region][channel->regs[PL_REG_CONTROL] & DMC_RATE];
    if (id == PL_NOISE)
        return noise_periods[nes->region][channel->regs[PL_REG_TIMER] & NOISE_RATE];
    return (pl_channel_get_timer(channel) + 1) * (id == PL_TRIANGLE ? 1 : 2);
}

/* A triangle above hearing is held, as the console's filters would leave little of it. So
 * is one that is muted, which therefore makes no click. */
static inline guint get_volume(const PlNes *nes, PlChannelId id)
{
    const PlApu *apu = &nes->state.apu;
    const PlChannel *channel = &apu->channels[id];

    if (id == PL_DMC)
        return apu->dmc.playing || apu->dmc.buffer_is_full;
    if (channel->length == 0 || (nes->muted & 1U << id) ||
        (id < PL_TRIANGLE && get_sweep_target(apu, id) < 0))
        return 0;
    if (id == PL_TRIANGLE)
        return channel->decay > 0 && pl_channel_get_timer(channel) >= MIN_TRIANGLE_TIMER;
    return pl_channel_get_volume(channel);
}

static inline guint get_output(const PlApu *apu, PlChannelId id, guint volume)
{
    const PlChannel *channel = &apu->channels[id];

    if (id == PL_DMC)
        return apu->dmc.level;
    if (id == PL_NOISE)
        return (~apu->noise & 1) * volume;
    if (id == PL_TRIANGLE)
        return (channel->phase & 16 ? channel->phase : ~channel->phase) & 15;
    return pl_channel_pulse_is_high(channel) * volume;
}

static void step_noise(PlApu *apu)
{
    guint tap = apu->channels[PL_NOISE].regs[PL_REG_TIMER] & NOISE_SHORT ? 6 : 1;

    apu->noise = apu->noise >> 1 | ((apu->noise ^ apu->noise >> tap) & 1) << 14;
}

static void step_dmc(PlDmc *dmc, guint64 cycle)
{
    int level = dmc->level + (dmc->bits & 1 ? 2 : -2);

    if (dmc->playing) {
        dmc->level = level >= 0 && level <= MAX_DMC_LEVEL ? level : dmc->level;
        dmc->bits >>= 1;
    }
    if (--dmc->bits_left > 0)
        return;
    dmc->bits_left = 8;
    dmc->playing = dmc->buffer_is_full;
    dmc->buffer_is_full = false;
    if (dmc->playing) {
        dmc->bits = dmc->buffer;
        dmc->dma_at = dmc->bytes_left > 0 ? cycle : PL_NEVER;
    }
}

static inline void step_channel(PlApu *apu, PlChannelId id, guint period)
{
    PlChannel *channel = &apu->channels[id];

    if (id == PL_DMC)
        step_dmc(&apu->dmc, channel->next_step);
    else if (id == PL_NOISE)
        step_noise(apu);
    else
        channel->phase++;
    channel->next_step += period;
}

/* Silent noise stands still: nobody can tell one stretch of it from another. */
static inline void run_unheard(PlNes *nes, PlChannelId id, guint64 until)
{
    PlApu *apu = &nes->state.apu;
    PlChannel *channel = &apu->channels[id];
    guint period = get_period(nes, id);

    if (id >= PL_NOISE && get_volume(nes, id) > 0) {
        while (channel->next_step <= until)
            step_channel(apu, id, period);
        return;
    }

    guint steps = (guint)(until - channel->next_step) / period + 1;
    channel->next_step += steps * period;
    if (id == PL_DMC)
        apu->dmc.bits_left = (apu->dmc.bits_left - 1 - steps) % 8 + 1;
    else if (id < PL_TRIANGLE || get_volume(nes, id) > 0)
        channel->phase += steps;
}

/* The usual fit to the console's two resistor networks. */
static float mix(const guint *output)
{
    float pulses = output[PL_PULSE_1] + output[PL_PULSE_2];
    float others = output[PL_TRIANGLE] * (1 / 8227.0F) + output[PL_NOISE] * (1 / 12241.0F) +
                   output[PL_DMC] * (1 / 22638.0F);

    return 95.88F * pulses / (8128 + 100 * pulses) + 159.79F * others / (1 + 100 * others);
}

static void run_heard(PlNes *nes, guint64 until)
{
    PlApu *apu = &nes->state.apu;
    Voices voices;
    /* Each heard channel's next step, with the channel in the low bits: the least is the next. */
    guint64 queue[PL_N_CHANNELS];

    for (PlChannelId id = 0; id < PL_N_CHANNELS; id++) {
        voices.period[id] = get_period(nes, id);
        voices.volume[id] = get_volume(nes, id);
        voices.output[id] = get_output(apu, id, voices.volume[id]);
        queue[id] = voices.volume[id] > 0 ? apu->channels[id].next_step * 8 + id : PL_NEVER;
    }
    pl_synth_set_level(&nes->synth, PL_SOURCE_APU, apu->cycle, mix(voices.output));

    for (;;) {
        guint64 next = MIN(MIN(MIN(queue[0], queue[1]), MIN(queue[2], queue[3])), queue[4]);
        PlChannelId id = next % 8;

        if (next / 8 > until)
            return;
        step_channel(apu, id, voices.period[id]);
        queue[id] += voices.period[id] * 8;

        guint output = get_output(apu, id, voices.volume[id]);
        if (output != voices.output[id]) {
            voices.output[id] = output;
            pl_synth_set_level(&nes->synth, PL_SOURCE_APU, next / 8, mix(voices.output));
        }
    }
}

/* Runs the timers through cycle @until; nothing else may happen before then. */
static void run_waves(PlNes *nes, guint64 until)
{
    PlApu *apu = &nes->state.apu;

    if (nes->sounding)
        run_heard(nes, until);
#pragma GCC unroll 5
    for (PlChannelId id = 0; id < PL_N_CHANNELS; id++) {
        if (apu->channels[id].next_step <= until)
            run_unheard(nes, id, until);
    }
    apu->cycle = until;
}

/* The frame counter */

typedef enum {
    NO_BEAT,
    QUARTER_BEAT,
    HALF_BEAT
} Beat;

/* The frame counter's events: their cycles by region and mode, and what each clocks. */
static const guint16 sequence_cycles[][2][N_SEQUENCE_STEPS] = {
    [PL_NES_REGION_NTSC] = { { 7457, 14913, 22371, 29828, 29829, 29830 },
                             { 7457, 14913, 22371, 29829, 37281, 37282 } },
    [PL_NES_REGION_PAL] = { { 8313, 16627, 24939, 33252, 33253, 33254 },
                            { 8313, 16627, 24939, 33253, 41565, 41566 } },
};
static const Beat sequence_beats[N_SEQUENCE_STEPS] = {
    QUARTER_BEAT, HALF_BEAT, QUARTER_BEAT, NO_BEAT, HALF_BEAT, NO_BEAT,
};

static void clock_linear_counter(PlChannel *triangle)
{
    if (triangle->restart_decay)
        triangle->decay = triangle->regs[PL_REG_CONTROL] & TRIANGLE_COUNT;
    else if (triangle->decay > 0)
        triangle->decay--;
    if (!(triangle->regs[PL_REG_CONTROL] & TRIANGLE_HOLD))
        triangle->restart_decay = false;
}

static void clock_sweep(PlApu *apu, PlChannelId id)
{
    PlChannel *pulse = &apu->channels[id];
    guint8 sweep = pulse->regs[PL_REG_SWEEP];
    int target = get_sweep_target(apu, id);

    if (pulse->sweep_divider == 0 && (sweep & SWEEP_ENABLED) && (sweep & SWEEP_SHIFT) &&
        target >= 0) {
        pulse->regs[PL_REG_TIMER] = target;
        pulse->regs[PL_REG_LENGTH] = target >> 8;
    }
    if (pulse->sweep_divider == 0 || pulse->restart_sweep)
        pulse->sweep_divider = (sweep >> 4) & 7;
    else
        pulse->sweep_divider--;
    pulse->restart_sweep = false;
}

static void clock_beat(PlApu *apu, Beat beat)
{
    if (beat == NO_BEAT)
        return;
    pl_channel_clock_envelope(&apu->channels[PL_PULSE_1]);
    pl_channel_clock_envelope(&apu->channels[PL_PULSE_2]);
    pl_channel_clock_envelope(&apu->channels[PL_NOISE]);
    clock_linear_counter(&apu->channels[PL_TRIANGLE]);
    if (beat == QUARTER_BEAT)
        return;
    for (PlChannelId id = 0; id < PL_DMC; id++)
        pl_channel_clock_length(&apu->channels[id],
                                id == PL_TRIANGLE ? TRIANGLE_HOLD : PL_CONTROL_LOOP);
    clock_sweep(apu, PL_PULSE_1);
    clock_sweep(apu, PL_PULSE_2);
}

static guint64 get_step_cycle(const PlNes *nes, guint step)
{
    const PlApu *apu = &nes->state.apu;

    return apu->sequence_start + sequence_cycles[nes->region][apu->five_steps][step];
}

static bool sequence_interrupts(const PlApu *apu)
{
    return !apu->five_steps && !(apu->frame_control & FRAME_NO_IRQ);
}

static void run_sequence_step(PlNes *nes)
{
    PlApu *apu = &nes->state.apu;

    if (apu->sequence_step >= FIRST_IRQ_STEP && sequence_interrupts(apu))
        pl_irq_raise(nes, PL_IRQ_FRAME, apu->cycle);
    clock_beat(apu, sequence_beats[apu->sequence_step]);
    if (++apu->sequence_step == N_SEQUENCE_STEPS) {
        apu->sequence_step = 0;
        apu->sequence_start = apu->cycle;
    }
}

static void restart_sequence(PlApu *apu)
{
    apu->restart_at = PL_NEVER;
    apu->sequence_start = apu->cycle;
    apu->sequence_step = 0;
    apu->five_steps = apu->frame_control & FRAME_FIVE_STEPS;
    if (apu->five_steps)
        clock_beat(apu, HALF_BEAT);
}

static void run(PlNes *nes)
{
    PlApu *apu = &nes->state.apu;

    while (apu->cycle < nes->state.cycle) {
        guint64 step_at = get_step_cycle(nes, apu->sequence_step);

        run_waves(nes, MIN(nes->state.cycle, MIN(step_at, apu->restart_at)));
        if (apu->cycle == step_at)
            run_sequence_step(nes);
        if (apu->cycle == apu->restart_at)
            restart_sequence(apu);
    }
}

static void schedule(PlNes *nes)
{
    const PlApu *apu = &nes->state.apu;
    guint64 due = apu->dmc.dma_at;

    if (apu->dmc.bytes_left > 0 && apu->dmc.buffer_is_full)
        due = apu->channels[PL_DMC].next_step + (apu->dmc.bits_left - 1) * get_period(nes, PL_DMC);
    if (!(apu->frame_control & FRAME_NO_IRQ))
        due = MIN(due, apu->restart_at);
    if (sequence_interrupts(apu) && !pl_irq_is_raised(nes, PL_IRQ_FRAME))
        due = MIN(due, get_step_cycle(nes, FIRST_IRQ_STEP));
    nes->state.due[PL_CHIP_APU] = due;
}

void pl_apu_catch_up(PlNes *nes)
{
    run(nes);
    schedule(nes);
}

/* What the CPU and DMA do to it */

static void restart_sample(PlApu *apu)
{
    const guint8 *regs = apu->channels[PL_DMC].regs;

    apu->dmc.address = SAMPLE_BASE + regs[PL_REG_TIMER] * SAMPLE_ALIGNMENT;
    apu->dmc.bytes_left = regs[PL_REG_LENGTH] * SAMPLE_UNIT + 1;
}

void pl_apu_deliver_sample(PlNes *nes, guint8 byte)
{
    PlApu *apu = &nes->state.apu;
    guint8 control = apu->channels[PL_DMC].regs[PL_REG_CONTROL];

    run(nes);
    apu->dmc.dma_at = PL_NEVER;
    apu->dmc.buffer = byte;
    apu->dmc.buffer_is_full = true;
    apu->dmc.address = (apu->dmc.address + 1) | PL_BUS_PRG;
    if (--apu->dmc.bytes_left == 0) {
        if (control & DMC_LOOP)
            restart_sample(apu);
        else if (control & DMC_IRQ)
            pl_irq_raise(nes, PL_IRQ_DMC, nes->state.cycle);
    }
    schedule(nes);
}

guint8 pl_apu_read_status(PlNes *nes)
{
    const PlApu *apu = &nes->state.apu;
    guint8 status = nes->state.open_bus & STATUS_OPEN_BIT;

    run(nes);
    for (PlChannelId id = 0; id < PL_DMC; id++)
        status |= (apu->channels[id].length > 0) << id;
    status |= (apu->dmc.bytes_left > 0) << PL_DMC;
    status |= pl_irq_is_raised(nes, PL_IRQ_FRAME) ? STATUS_FRAME_IRQ : 0;
    status |= pl_irq_is_raised(nes, PL_IRQ_DMC) ? STATUS_DMC_IRQ : 0;
    pl_irq_drop(nes, PL_IRQ_FRAME);
    schedule(nes);
    return status;
}

/* The APU runs at half the CPU's rate, so some writes wait a cycle more than others. */
static guint64 get_aligned_cycle(const PlNes *nes, guint delay)
{
    return nes->state.cycle + delay + nes->state.cycle % 2;
}

static void write_enables(PlNes *nes, guint8 value)
{
    PlApu *apu = &nes->state.apu;

    for (PlChannelId id = 0; id < PL_DMC; id++)
        pl_channel_enable(&apu->channels[id], value & (1U << id));
    pl_irq_drop(nes, PL_IRQ_DMC);
    if (!(value & (1U << PL_DMC))) {
        apu->dmc.bytes_left = 0;
        apu->dmc.dma_at = PL_NEVER;
    } else if (apu->dmc.bytes_left == 0) {
        restart_sample(apu);
        apu->dmc.dma_at = apu->dmc.buffer_is_full ? PL_NEVER : get_aligned_cycle(nes, 2);
    }
}

static void write_frame_control(PlNes *nes, guint8 value)
{
    nes->state.apu.frame_control = value;
    nes->state.apu.restart_at = get_aligned_cycle(nes, 3);
    if (value & FRAME_NO_IRQ)
        pl_irq_drop(nes, PL_IRQ_FRAME);
}

static void write_dmc(PlNes *nes, guint reg, guint8 value)
{
    if (reg == PL_REG_CONTROL && !(value & DMC_IRQ))
        pl_irq_drop(nes, PL_IRQ_DMC);
    else if (reg == PL_REG_SWEEP)
        nes->state.apu.dmc.level = value & 0x7F;
}

static void write_channel(PlNes *nes, PlChannelId id, guint reg, guint8 value)
{
    PlChannel *channel = &nes->state.apu.channels[id];

    channel->regs[reg] = value;
    if (id == PL_DMC) {
        write_dmc(nes, reg, value);
    } else if (reg == PL_REG_SWEEP) {
        channel->restart_sweep = true;
    } else if (reg == PL_REG_LENGTH) {
        pl_channel_start_note(channel);
        if (id != PL_TRIANGLE)
            channel->phase = 0;
    }
}

void pl_apu_write(PlNes *nes, guint16 address, guint8 value)
{
    guint index = address - PL_BUS_APU;

    run(nes);
    if (index < PL_N_CHANNELS * PL_N_CHANNEL_REGS)
        write_channel(nes, index / PL_N_CHANNEL_REGS, index % PL_N_CHANNEL_REGS, value);
    else if (address == PL_APU_STATUS_ADDRESS)
        write_enables(nes, value);
    else
        write_frame_control(nes, value);
    schedule(nes);
}

void pl_apu_power(PlNes *nes)
{
    PlApu *apu = &nes->state.apu;

    apu->noise = 1;
    apu->dmc.bits_left = 8;
    apu->channels[PL_TRIANGLE].phase = TRIANGLE_LOWEST_PHASE;
    /* Timers run out on the cycles in which DMA reads, so a sample's fetch takes four cycles. */
    for (PlChannelId id = 0; id < PL_N_CHANNELS; id++)
        apu->channels[id].next_step = get_period(nes, id) + 1;
}

/* Reset silences the channels, and repeats the last write to the frame counter. */
void pl_apu_reset(PlNes *nes)
{
    PlApu *apu = &nes->state.apu;

    write_enables(nes, 0);
    pl_irq_drop(nes, PL_IRQ_FRAME);
    apu->frame_control &= FRAME_FIVE_STEPS;
    restart_sequence(apu);
    schedule(nes);
}
