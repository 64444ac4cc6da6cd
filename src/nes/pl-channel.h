/* pl-channel.h: the timer, envelope and length of a sound channel, in the APU or in an MMC5. */
#pragma once

#include "nes/pl-console.h"

#define PL_MAX_TIMER 0x7FF

/* A channel's registers. The DMC's are its rate, level, address and length. */
enum {
    PL_REG_CONTROL,
    PL_REG_SWEEP,
    PL_REG_TIMER,
    PL_REG_LENGTH,
};

enum {
    PL_CONTROL_VOLUME = 0x0F, /* or the envelope's period */
    PL_CONTROL_CONSTANT = 0x10,
    PL_CONTROL_LOOP = 0x20,
};

static inline int pl_channel_get_timer(const PlChannel *channel)
{
    return (channel->regs[PL_REG_LENGTH] << 8 | channel->regs[PL_REG_TIMER]) & PL_MAX_TIMER;
}

static inline guint pl_channel_get_volume(const PlChannel *channel)
{
    guint8 control = channel->regs[PL_REG_CONTROL];

    return control & PL_CONTROL_CONSTANT ? control & PL_CONTROL_VOLUME : channel->decay;
}

static inline bool pl_channel_pulse_is_high(const PlChannel *pulse)
{
    /* A bit for each of the eight phases. */
    static const guint8 duties[4] = { 0x02, 0x06, 0x1E, 0xF9 };

    return (duties[pulse->regs[PL_REG_CONTROL] >> 6] >> (pulse->phase % 8)) & 1;
}

void pl_channel_enable(PlChannel *channel, bool enabled);
/** Follows a write to %PL_REG_LENGTH. */
void pl_channel_start_note(PlChannel *channel);
void pl_channel_clock_envelope(PlChannel *channel);
void pl_channel_clock_length(PlChannel *channel, guint8 hold_bit);
