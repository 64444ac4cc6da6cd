/* The CPU's two shortcuts: running whole instructions, and skipping idle loops. */
#include "nes/pl-cpu.h"
#include "nes/pl-ppu.h"

/* Whole instructions on plain memory, where dummy accesses cannot be observed
 *
 * An instruction that would touch anything else returns false before it changes anything. The loop
 * then makes no calls, and the compiler keeps the 6502's registers in the host's.
 */

#define INLINE G_ALWAYS_INLINE static inline
#define KIND(name) INLINE bool run_##name(Run *run, PlCpuOp op, PlCpuMode mode)

/* Up to here, an instruction and the opcode after it lie in one page. */
#define LAST_OFFSET (PL_PAGE_SIZE - 4)

typedef struct {
    PlCpu cpu;
    PlNes *nes;
    const guint8 *code; /* the instruction at pc */
    gint64 cycles_left;
} Run;

typedef struct {
    guint16 address;
    guint size;   /* of the instruction */
    guint cycles; /* of a store */
    guint saved;  /* by a load that needs no carry */
} Operand;

INLINE guint8 *ram(Run *run)
{
    return run->nes->state.ram;
}

INLINE guint16 code_word(const Run *run)
{
    return run->code[1] | run->code[2] << 8;
}

INLINE guint16 zero_page_word(Run *run, guint8 address)
{
    return ram(run)[address] | ram(run)[(guint8)(address + 1)] << 8;
}

INLINE guint8 *stack_slot(Run *run, int offset)
{
    return &ram(run)[PL_CPU_STACK + (guint8)(run->cpu.s + offset)];
}

INLINE bool advance(Run *run, guint size, guint cycles)
{
    run->cpu.pc += size;
    run->code += size;
    run->cycles_left -= cycles;
    return true;
}

INLINE bool jump(Run *run, guint16 target, guint cycles)
{
    const guint8 *page = run->nes->readable[target / PL_PAGE_SIZE];

    if (G_UNLIKELY(page == NULL))
        return false;
    run->cpu.pc = target;
    run->code = page + target % PL_PAGE_SIZE;
    run->cycles_left -= cycles;
    return true;
}

INLINE Operand indexed(guint16 base, guint8 index, guint size, guint cycles)
{
    return (Operand){ base + index, size, cycles, (base & 0xFF) + index <= 0xFF };
}

INLINE Operand resolve(Run *run, PlCpuMode mode)
{
    switch (mode) {
    case PL_MODE_ZP:
        return (Operand){ run->code[1], 2, 3 };
    case PL_MODE_ZP_X:
        return (Operand){ (guint8)(run->code[1] + run->cpu.x), 2, 4 };
    case PL_MODE_ZP_Y:
        return (Operand){ (guint8)(run->code[1] + run->cpu.y), 2, 4 };
    case PL_MODE_ABS_X:
        return indexed(code_word(run), run->cpu.x, 3, 5);
    case PL_MODE_ABS_Y:
        return indexed(code_word(run), run->cpu.y, 3, 5);
    case PL_MODE_IND_X:
        return (Operand){ zero_page_word(run, run->code[1] + run->cpu.x), 2, 6 };
    case PL_MODE_IND_Y:
        return indexed(zero_page_word(run, run->code[1]), run->cpu.y, 2, 6);
    default:
        return (Operand){ code_word(run), 3, 4 };
    }
}

INLINE guint8 *find_page(Run *run, guint8 *const *pages, PlCpuMode mode, guint16 address)
{
    return mode < PL_MODE_ABS ? ram(run) : pages[address / PL_PAGE_SIZE];
}

KIND(immediate)
{
    op(&run->cpu, run->code[1]);
    return advance(run, 2, 2);
}

KIND(load)
{
    Operand operand = resolve(run, mode);
    const guint8 *page = find_page(run, run->nes->readable, mode, operand.address);

    if (G_UNLIKELY(page == NULL))
        return false;
    op(&run->cpu, page[operand.address % PL_PAGE_SIZE]);
    return advance(run, operand.size, operand.cycles - operand.saved);
}

INLINE bool update(Run *run, PlCpuOp op, PlCpuMode mode, guint extra_cycles)
{
    Operand operand = resolve(run, mode);
    guint8 *page = find_page(run, run->nes->writable, mode, operand.address);

    if (G_UNLIKELY(page == NULL))
        return false;
    guint8 *byte = &page[operand.address % PL_PAGE_SIZE];
    *byte = op(&run->cpu, *byte);
    return advance(run, operand.size, operand.cycles + extra_cycles);
}

KIND(store)
{
    return update(run, op, mode, 0);
}

KIND(modify)
{
    return update(run, op, mode, 2);
}

KIND(implied)
{
    op(&run->cpu, 0);
    return advance(run, 1, 2);
}

KIND(accumulator)
{
    run->cpu.a = op(&run->cpu, run->cpu.a);
    return advance(run, 1, 2);
}

KIND(branch)
{
    if (!op(&run->cpu, 0))
        return advance(run, 2, 2);

    int offset = 2 + (gint8)run->code[1];
    guint16 target = run->cpu.pc + offset;

    if (G_UNLIKELY((target ^ (run->cpu.pc + 2)) > 0xFF))
        return jump(run, target, 4);
    run->cpu.pc = target;
    run->code += offset;
    run->cycles_left -= 3;
    return true;
}

KIND(push)
{
    *stack_slot(run, 0) = op(&run->cpu, 0);
    run->cpu.s--;
    return advance(run, 1, 3);
}

KIND(pull)
{
    run->cpu.s++;
    op(&run->cpu, *stack_slot(run, 0));
    return advance(run, 1, 4);
}

KIND(jmp)
{
    return jump(run, code_word(run), 3);
}

KIND(jmp_indirect)
{
    guint16 pointer = code_word(run);

    return pointer <= 0xFF && jump(run, zero_page_word(run, pointer), 5);
}

/* In RAM, the pushes could overwrite the instruction before its last byte is read. */
KIND(jsr)
{
    guint16 last_byte = run->cpu.pc + 2;

    if (G_UNLIKELY(last_byte < PL_NES_WRAM_ADDRESS) || !jump(run, code_word(run), 6))
        return false;
    *stack_slot(run, 0) = last_byte >> 8;
    *stack_slot(run, -1) = last_byte;
    run->cpu.s -= 2;
    return true;
}

KIND(rts)
{
    if (!jump(run, (*stack_slot(run, 1) | *stack_slot(run, 2) << 8) + 1, 6))
        return false;
    run->cpu.s += 2;
    return true;
}

/* These bear on interrupts, or are too rare to matter. */
KIND(slowly)
{
    return false;
}
#define run_mask run_slowly
#define run_pull_status run_slowly
#define run_rti run_slowly
#define run_brk run_slowly
#define run_jam run_slowly
#define run_store_high run_slowly

INLINE bool run_instruction(Run *run)
{
    switch (run->code[0]) {
#define CASE(code, kind, operation, mode) \
    case code:                            \
        return run_##kind(run, op_##operation, PL_MODE_##mode);
        PL_CPU_OPCODES(CASE) /* NOLINT(bugprone-branch-clone): some opcodes are alike */
#undef CASE
    }
    return false;
}

bool pl_cpu_run_fast(PlNes *nes, guint64 limit)
{
    Run run = { nes->state.cpu, nes, NULL, (gint64)(limit - nes->state.cycle) };

    if (!jump(&run, run.cpu.pc, 0))
        return false;
    while (run.cycles_left > 0 && run.cpu.pc % PL_PAGE_SIZE <= LAST_OFFSET) {
        if (!run_instruction(&run))
            break;
    }
    nes->state.cpu = run.cpu;
    nes->state.cycle = limit - run.cycles_left;
    return run.cycles_left <= 0;
}

/* Idle loops
 *
 * These are a few instructions that only read, and come back to where they began with the same
 * registers. Until memory or the PPU's status changes, every turn is the same as the first, so a
 * trial turn on a copy of the registers is enough to know them all.
 */

#define MAX_LOOP_INSTRUCTIONS 4

static const struct {
    bool (*run)(Run *run, PlCpuOp op, PlCpuMode mode);
    PlCpuOp op;
    PlCpuMode mode;
} instructions[] = {
#define ENTRY(code, kind, operation, mode) [code] = { run_##kind, op_##operation, PL_MODE_##mode },
    PL_CPU_OPCODES(ENTRY)
#undef ENTRY
};

/* Reading the PPU's status brings @limit forward to when that may change. */
static bool try_instruction(Run *run, guint64 *limit)
{
    if (!jump(run, run->cpu.pc, 0) || run->cpu.pc % PL_PAGE_SIZE + 2 >= PL_PAGE_SIZE)
        return false;

    bool (*kind)(Run *, PlCpuOp, PlCpuMode) = instructions[run->code[0]].run;
    PlCpuOp op = instructions[run->code[0]].op;
    PlCpuMode mode = instructions[run->code[0]].mode;
    bool loads = kind == run_load && (mode == PL_MODE_ZP || mode == PL_MODE_ABS);

    if (loads && mode == PL_MODE_ABS && code_word(run) == PL_PPU_STATUS_ADDRESS) {
        guint8 status;
        guint64 change = pl_ppu_predict_status(run->nes, &status);

        *limit = MIN(*limit, change);
        op(&run->cpu, status);
        return advance(run, 3, 4);
    }
    return (loads || kind == run_immediate || kind == run_branch || kind == run_jmp) &&
           kind(run, op, mode);
}

/* Returns: the cycles of one turn, or 0 if the CPU is in no such loop */
static guint try_turn(PlNes *nes, guint64 *limit)
{
    const PlCpu *start = &nes->state.cpu;
    Run run = { *start, nes };

    for (guint i = 0; i < MAX_LOOP_INSTRUCTIONS && try_instruction(&run, limit); i++) {
        if (run.cpu.pc == start->pc)
            return memcmp(&run.cpu, start, sizeof *start) == 0 ? -run.cycles_left : 0;
    }
    return 0;
}

void pl_cpu_skip_idle(PlNes *nes, guint64 limit)
{
    guint cycles = try_turn(nes, &limit);

    /* The last turn is left to run, so that its reads leave their traces on the buses. */
    if (cycles > 0 && limit > nes->state.cycle + cycles)
        nes->state.cycle += ((limit - nes->state.cycle) / cycles - 1) * cycles;
}
