/* Idle loops: a few instructions that only read, and come back to where they began with the same
 * registers. Until memory or the PPU's status changes, every turn is the same as the first, so a
 * trial turn on a copy of the registers is enough to know them all.
 */
#include "nes/pl-bus.h"
#include "nes/pl-cpu-opcodes.h"
#include "nes/pl-cpu-ops.h"

#define MAX_LOOP_INSTRUCTIONS 4

typedef struct {
    PlNes *nes;
    PlCpu cpu;
    guint cycles;
    guint64 limit;
} Trial;

typedef bool (*TryFunc)(Trial *trial, PlCpuOp op, PlCpuMode mode, guint16 operand);

static bool advance(Trial *trial, guint size, guint cycles)
{
    trial->cpu.pc += size;
    trial->cycles += cycles;
    return true;
}

static bool try_immediate(Trial *trial, PlCpuOp op, PlCpuMode mode, guint16 operand)
{
    op(&trial->cpu, operand);
    return advance(trial, 2, 2);
}

static bool try_load(Trial *trial, PlCpuOp op, PlCpuMode mode, guint16 operand)
{
    guint16 address = mode == PL_MODE_ZP ? operand & 0xFF : operand;
    guint8 value = pl_bus_peek(trial->nes, address);

    if (mode != PL_MODE_ZP && mode != PL_MODE_ABS)
        return false;
    if (address == PL_PPU_STATUS_ADDRESS) {
        guint64 change = pl_ppu_predict_status(trial->nes, &value);

        trial->limit = MIN(trial->limit, change);
    } else if (trial->nes->readable[address / PL_PAGE_SIZE] == NULL) {
        return false;
    }
    op(&trial->cpu, value);
    return mode == PL_MODE_ZP ? advance(trial, 2, 3) : advance(trial, 3, 4);
}

static bool try_branch(Trial *trial, PlCpuOp op, PlCpuMode mode, guint16 operand)
{
    guint16 next = trial->cpu.pc + 2;
    guint16 target = next + (gint8)operand;

    if (!op(&trial->cpu, 0))
        return advance(trial, 2, 2);
    trial->cpu.pc = target;
    return advance(trial, 0, target >> 8 == next >> 8 ? 3 : 4);
}

static bool try_jmp(Trial *trial, PlCpuOp op, PlCpuMode mode, guint16 operand)
{
    trial->cpu.pc = operand;
    return advance(trial, 0, 3);
}

#define try_accumulator NULL
#define try_brk NULL
#define try_implied NULL
#define try_jam NULL
#define try_jmp_indirect NULL
#define try_jsr NULL
#define try_mask NULL
#define try_modify NULL
#define try_pull NULL
#define try_pull_status NULL
#define try_push NULL
#define try_rti NULL
#define try_rts NULL
#define try_store NULL
#define try_store_high NULL

static const struct {
    TryFunc try;
    PlCpuOp op;
    PlCpuMode mode;
} instructions[] = {
#define ENTRY(code, kind, operation, mode) [code] = { try_##kind, op_##operation, PL_MODE_##mode },
    PL_CPU_OPCODES(ENTRY)
#undef ENTRY
};

static bool try_instruction(Trial *trial)
{
    const guint8 *page = trial->nes->readable[trial->cpu.pc / PL_PAGE_SIZE];
    guint offset = trial->cpu.pc % PL_PAGE_SIZE;

    if (page == NULL || offset + 2 >= PL_PAGE_SIZE)
        return false;

    guint8 opcode = page[offset];
    guint16 operand = page[offset + 1] | page[offset + 2] << 8;
    TryFunc try = instructions[opcode].try;

    return try != NULL && try(trial, instructions[opcode].op, instructions[opcode].mode, operand);
}

static bool try_turn(Trial *trial)
{
    const PlCpu *start = &trial->nes->state.cpu;

    for (guint i = 0; i < MAX_LOOP_INSTRUCTIONS && try_instruction(trial); i++) {
        if (trial->cpu.pc == start->pc)
            return memcmp(&trial->cpu, start, sizeof *start) == 0;
    }
    return false;
}

void pl_cpu_skip_idle(PlNes *nes, guint64 limit)
{
    Trial trial = { .nes = nes, .cpu = nes->state.cpu, .limit = limit };

    if (!try_turn(&trial) || trial.limit <= nes->state.cycle + trial.cycles)
        return;

    /* The last turn is left to run, so that its reads leave their traces on the buses. */
    guint64 turns = (trial.limit - nes->state.cycle) / trial.cycles - 1;
    nes->state.cycle += turns * trial.cycles;
}
