/* pl-cpu.h: the 6502, without decimal mode.
 *
 * pl_cpu_step() is the definition: it makes every bus access of one instruction, cycle by cycle.
 * The two shortcuts reach the same state sooner, and stop wherever more than plain memory is
 * involved. All three take what an instruction does from pl-cpu-opcodes.h and pl-cpu-ops.h.
 */
#pragma once

#include "nes/pl-nes.h"

#include <stdbool.h>

#define PL_CPU_STACK 0x0100
#define PL_CPU_NMI_VECTOR 0xFFFA
#define PL_CPU_RESET_VECTOR 0xFFFC
#define PL_CPU_IRQ_VECTOR 0xFFFE
#define PL_CPU_LONGEST_INSTRUCTION 8 /* cycles */

enum {
    PL_FLAG_C = 0x01,
    PL_FLAG_Z = 0x02,
    PL_FLAG_I = 0x04,
    PL_FLAG_D = 0x08,
    PL_FLAG_B = 0x10,
    PL_FLAG_ONE = 0x20,
    PL_FLAG_V = 0x40,
    PL_FLAG_N = 0x80,
};

typedef struct {
    guint16 pc;
    guint16 nz; /* the last result: Z if its low byte is 0, N if either byte is negative */
    guint8 a, x, y, s;
    guint8 carry; /* 0 or 1 */
    guint8 flags; /* I, D and V */
} PlCpu;

/** What the CPU saw of the interrupt lines during an instruction. */
typedef struct {
    guint64 cycle;
    bool irq_masked;
} PlCpuPoll;

/** Runs the reset sequence. */
void pl_cpu_reset(PlNes *nes);
PlCpuPoll pl_cpu_step(PlNes *nes);
/** Enters the handler of an interrupt that @poll saw, if any. Chips must be up to date. */
void pl_cpu_take_interrupt(PlNes *nes, PlCpuPoll poll);

/** Runs instructions that begin before @limit. Returns: %FALSE if one needs pl_cpu_step() */
bool pl_cpu_run_fast(PlNes *nes, guint64 limit);
/** If the CPU is in a loop that changes nothing, skips turns of it, stopping short of @limit. */
void pl_cpu_skip_idle(PlNes *nes, guint64 limit);
