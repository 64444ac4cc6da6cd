/* pl-apu.h: the sound processor.
 *
 * pl-apu.c has the registers and the frame counter with the envelopes, lengths and sweeps that it
 * clocks. Between two such events, pl-apu-waves.c runs the five channels' timers.
 */
#pragma once

#include "nes/pl-nes.h"

#include <stdbool.h>

#define PL_APU_STATUS_ADDRESS 0x4015
#define PL_APU_END_ADDRESS 0x4018

typedef enum {
    PL_PULSE_1,
    PL_PULSE_2,
    PL_TRIANGLE,
    PL_NOISE,
    PL_DMC,
    PL_N_CHANNELS
} PlChannelId;

/* A channel's registers. The DMC's are its rate, level, address and length. */
enum {
    PL_REG_CONTROL,
    PL_REG_SWEEP,
    PL_REG_TIMER,
    PL_REG_LENGTH,
    PL_N_CHANNEL_REGS
};

enum {
    PL_DMC_RATE = 0x0F,
    PL_DMC_LOOP = 0x40,
    PL_DMC_IRQ = 0x80
};

typedef struct {
    guint64 next_step; /* the cycle in which the timer runs out */
    guint8 regs[PL_N_CHANNEL_REGS];
    guint8 phase;
    guint8 length;
    guint8 decay; /* the envelope's level, or the triangle's linear counter */
    guint8 decay_divider;
    guint8 sweep_divider;
    bool enabled;
    bool restart_decay;
    bool restart_sweep;
} PlChannel;

typedef struct {
    guint64 dma_at; /* since when a byte has been wanted, or PL_NEVER */
    guint16 address;
    guint16 bytes_left;
    guint8 buffer;
    guint8 bits;
    guint8 bits_left;
    guint8 level;
    bool buffer_is_full;
    bool playing;
} PlDmc;

typedef struct {
    guint64 cycle; /* run up to and including this one */
    guint64 sequence_start;
    guint64 restart_at; /* when a write to the frame counter takes effect, or PL_NEVER */
    guint8 frame_control;
    guint8 sequence_step;
    bool five_steps;
    guint16 noise;
    PlChannel channels[PL_N_CHANNELS];
    PlDmc dmc;
} PlApu;

void pl_apu_power(PlNes *nes);
void pl_apu_reset(PlNes *nes);
/** Runs through the CPU's present cycle, and works out the APU's due cycle anew. */
void pl_apu_catch_up(PlNes *nes);
guint8 pl_apu_read_status(PlNes *nes);
void pl_apu_write(PlNes *nes, guint16 address, guint8 value);
/** Hands the DMC the byte that DMA has read for it. */
void pl_apu_deliver_sample(PlNes *nes, guint8 byte);

/** Runs the timers through cycle @until; nothing else may happen before then. */
void pl_apu_run_waves(PlNes *nes, guint64 until);
/** Returns: the cycles from one step of a channel to the next */
guint pl_apu_get_period(const PlNes *nes, PlChannelId id);
/** Returns: the timer value that a pulse would sweep to, or -1 if the sweep unit mutes it */
int pl_apu_get_sweep_target(const PlApu *apu, PlChannelId id);
