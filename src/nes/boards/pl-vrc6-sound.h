/* pl-vrc6-sound.h: the VRC6's two pulses and its sawtooth. */
#pragma once

#include "nes/pl-console.h"

#define PL_VRC6_N_CHANNELS 3
#define PL_VRC6_N_CHANNEL_REGS 3

typedef struct {
    guint16 wait; /* the cycles that pass before the one of its next step */
    guint8 regs[PL_VRC6_N_CHANNEL_REGS];
    guint8 phase;
    guint8 sum; /* the sawtooth's */
} PlVrc6Channel;

typedef struct {
    guint64 cycle; /* run up to and including this one */
    PlVrc6Channel channels[PL_VRC6_N_CHANNELS];
    guint8 speed;
} PlVrc6Sound;

/** Runs through the CPU's present cycle. The functions below do that first. */
void pl_vrc6_sound_run(PlNes *nes, PlVrc6Sound *sound);
void pl_vrc6_sound_write(PlNes *nes, PlVrc6Sound *sound, guint index, guint reg, guint8 value);
/** Takes the register that halts all three channels, or speeds them up. */
void pl_vrc6_sound_set_speed(PlNes *nes, PlVrc6Sound *sound, guint8 value);
