#include "nes/pl-channel.h"

#define MAX_DECAY 15

static const guint8 lengths[32] = {
    10, 254, 20, 2,  40, 4,  80, 6,  160, 8,  60, 10, 14, 12, 26, 14,
    12, 16,  24, 18, 48, 20, 96, 22, 192, 24, 72, 26, 16, 28, 32, 30,
};

void pl_channel_enable(PlChannel *channel, bool enabled)
{
    channel->enabled = enabled;
    if (!enabled)
        channel->length = 0;
}

void pl_channel_start_note(PlChannel *channel)
{
    channel->length = channel->enabled ? lengths[channel->regs[PL_REG_LENGTH] >> 3] : 0;
    channel->restart_decay = true;
}

void pl_channel_clock_envelope(PlChannel *channel)
{
    guint8 control = channel->regs[PL_REG_CONTROL];

    if (!channel->restart_decay && channel->decay_divider > 0) {
        channel->decay_divider--;
        return;
    }
    channel->decay_divider = control & PL_CONTROL_VOLUME;
    if (channel->restart_decay || (channel->decay == 0 && (control & PL_CONTROL_LOOP)))
        channel->decay = MAX_DECAY;
    else if (channel->decay > 0)
        channel->decay--;
    channel->restart_decay = false;
}

void pl_channel_clock_length(PlChannel *channel, guint8 hold_bit)
{
    if (channel->length > 0 && !(channel->regs[PL_REG_CONTROL] & hold_bit))
        channel->length--;
}
