/* pl-mmc5-sound.h: the MMC5's two pulses, which are the APU's without a sweep, and its DAC. */
#pragma once

#include "nes/pl-console.h"

#define PL_MMC5_N_PULSES 2

typedef struct {
    guint64 cycle; /* run up to and including this one */
    PlChannel pulses[PL_MMC5_N_PULSES];
    guint8 sample;
} PlMmc5Sound;

/** Runs through the CPU's present cycle. The functions below do that first. */
void pl_mmc5_sound_run(PlNes *nes, PlMmc5Sound *sound);
/** @index counts the registers of both pulses. */
void pl_mmc5_sound_write_pulse(PlNes *nes, PlMmc5Sound *sound, guint index, guint8 value);
void pl_mmc5_sound_enable_pulses(PlNes *nes, PlMmc5Sound *sound, guint8 bits);
/** Returns: a bit for each pulse whose note has not ended */
guint8 pl_mmc5_sound_get_playing(PlNes *nes, PlMmc5Sound *sound);
void pl_mmc5_sound_set_sample(PlNes *nes, PlMmc5Sound *sound, guint8 sample);
