/* pl-apu.h: the sound processor.
 *
 * The frame counter clocks the envelopes, lengths and sweeps. Between two such events, or two
 * accesses by the CPU, only the five channels' timers run.
 */
#pragma once

#include "nes/pl-console.h"

#define PL_APU_STATUS_ADDRESS 0x4015
#define PL_APU_END_ADDRESS 0x4018

void pl_apu_power(PlNes *nes);
void pl_apu_reset(PlNes *nes);
/** Runs through the CPU's present cycle, and works out the APU's due cycle anew. */
void pl_apu_catch_up(PlNes *nes);
guint8 pl_apu_read_status(PlNes *nes);
void pl_apu_write(PlNes *nes, guint16 address, guint8 value);
/** Hands the DMC the byte that DMA has read for it. */
void pl_apu_deliver_sample(PlNes *nes, guint8 byte);
