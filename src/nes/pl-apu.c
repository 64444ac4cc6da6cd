#include "nes/pl-bus.h"

#define N_SEQUENCE_STEPS 6
#define FIRST_IRQ_STEP 3
#define MAX_DECAY 15
#define SAMPLE_BASE 0xC000
#define SAMPLE_ALIGNMENT 64
#define SAMPLE_UNIT 16
#define TRIANGLE_LOWEST_PHASE 16

enum {
    CONTROL_PERIOD = 0x0F,
    CONTROL_LOOP = 0x20,
    TRIANGLE_COUNT = 0x7F,
    TRIANGLE_HOLD = 0x80
};
enum {
    SWEEP_SHIFT = 0x07,
    SWEEP_ENABLED = 0x80
};
enum {
    FRAME_NO_IRQ = 0x40,
    FRAME_FIVE_STEPS = 0x80
};
enum {
    STATUS_OPEN_BIT = 0x20,
    STATUS_FRAME_IRQ = 0x40,
    STATUS_DMC_IRQ = 0x80
};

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

static const guint8 lengths[32] = {
    10, 254, 20, 2,  40, 4,  80, 6,  160, 8,  60, 10, 14, 12, 26, 14,
    12, 16,  24, 18, 48, 20, 96, 22, 192, 24, 72, 26, 16, 28, 32, 30,
};

static void clock_envelope(PlChannel *channel)
{
    guint8 control = channel->regs[PL_REG_CONTROL];

    if (!channel->restart_decay && channel->decay_divider > 0) {
        channel->decay_divider--;
        return;
    }
    channel->decay_divider = control & CONTROL_PERIOD;
    if (channel->restart_decay || (channel->decay == 0 && (control & CONTROL_LOOP)))
        channel->decay = MAX_DECAY;
    else if (channel->decay > 0)
        channel->decay--;
    channel->restart_decay = false;
}

static void clock_linear_counter(PlChannel *triangle)
{
    if (triangle->restart_decay)
        triangle->decay = triangle->regs[PL_REG_CONTROL] & TRIANGLE_COUNT;
    else if (triangle->decay > 0)
        triangle->decay--;
    if (!(triangle->regs[PL_REG_CONTROL] & TRIANGLE_HOLD))
        triangle->restart_decay = false;
}

static void clock_length(PlChannel *channel, guint8 hold_bit)
{
    if (channel->length > 0 && !(channel->regs[PL_REG_CONTROL] & hold_bit))
        channel->length--;
}

static void clock_sweep(PlApu *apu, PlChannelId id)
{
    PlChannel *pulse = &apu->channels[id];
    guint8 sweep = pulse->regs[PL_REG_SWEEP];
    int target = pl_apu_get_sweep_target(apu, id);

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
    clock_envelope(&apu->channels[PL_PULSE_1]);
    clock_envelope(&apu->channels[PL_PULSE_2]);
    clock_envelope(&apu->channels[PL_NOISE]);
    clock_linear_counter(&apu->channels[PL_TRIANGLE]);
    if (beat == QUARTER_BEAT)
        return;
    for (PlChannelId id = 0; id < PL_DMC; id++)
        clock_length(&apu->channels[id], id == PL_TRIANGLE ? TRIANGLE_HOLD : CONTROL_LOOP);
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

        pl_apu_run_waves(nes, MIN(nes->state.cycle, MIN(step_at, apu->restart_at)));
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
        due = apu->channels[PL_DMC].next_step +
              (apu->dmc.bits_left - 1) * pl_apu_get_period(nes, PL_DMC);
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
        if (control & PL_DMC_LOOP)
            restart_sample(apu);
        else if (control & PL_DMC_IRQ)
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

    for (PlChannelId id = 0; id < PL_DMC; id++) {
        apu->channels[id].enabled = value & (1U << id);
        if (!apu->channels[id].enabled)
            apu->channels[id].length = 0;
    }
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
    if (reg == PL_REG_CONTROL && !(value & PL_DMC_IRQ))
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
        channel->length = channel->enabled ? lengths[value >> 3] : 0;
        channel->restart_decay = true;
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
        apu->channels[id].next_step = pl_apu_get_period(nes, id) + 1;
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
