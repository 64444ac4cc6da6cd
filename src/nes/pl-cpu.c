#include "nes/pl-cpu.h"

#include "nes/pl-bus.h"
#include "nes/pl-ppu.h"

typedef struct {
    PlNes *nes;
    PlCpu *cpu;
    PlCpuOp op;
    PlCpuMode mode;
    guint poll_lead; /* how many cycles before its end the instruction looks for interrupts */
    bool irq_masked;
} Step;

/* Accesses */

static guint8 fetch(Step *step)
{
    return pl_bus_read(step->nes, step->cpu->pc++);
}

static guint16 fetch_word(Step *step)
{
    guint8 low = fetch(step);

    return fetch(step) << 8 | low;
}

/* The 6502 has no idle cycle: while it works inside, it reads something and ignores it. */
static void wait_at_pc(Step *step)
{
    pl_bus_read(step->nes, step->cpu->pc);
}

static void wait_at_stack(Step *step)
{
    pl_bus_read(step->nes, PL_CPU_STACK | step->cpu->s);
}

static void push(Step *step, guint8 value)
{
    pl_bus_write(step->nes, PL_CPU_STACK | step->cpu->s--, value);
}

static guint8 pull(Step *step)
{
    return pl_bus_read(step->nes, PL_CPU_STACK | ++step->cpu->s);
}

static void push_pc(Step *step)
{
    push(step, step->cpu->pc >> 8);
    push(step, step->cpu->pc);
}

static void pull_pc(Step *step)
{
    guint8 low = pull(step);

    step->cpu->pc = pull(step) << 8 | low;
}

/* A pointer's second byte comes from the same page as its first. */
static guint16 read_pointer(Step *step, guint16 address)
{
    guint8 low = pl_bus_read(step->nes, address);

    return pl_bus_read(step->nes, (address & 0xFF00) | ((address + 1) & 0xFF)) << 8 | low;
}

static guint8 index_zero_page(Step *step, guint8 index)
{
    guint8 base = fetch(step);

    pl_bus_read(step->nes, base);
    return base + index;
}

/* The carry into the high byte takes a cycle, which only a load can leave out. */
static guint16 add_index(Step *step, guint16 base, guint8 index, bool loading)
{
    guint16 address = base + index;
    guint16 uncarried = (base & 0xFF00) | (address & 0xFF);

    if (!loading || uncarried != address)
        pl_bus_read(step->nes, uncarried);
    return address;
}

static guint16 resolve(Step *step, bool loading)
{
    switch (step->mode) {
    case PL_MODE_ZP:
        return fetch(step);
    case PL_MODE_ZP_X:
        return index_zero_page(step, step->cpu->x);
    case PL_MODE_ZP_Y:
        return index_zero_page(step, step->cpu->y);
    case PL_MODE_ABS_X:
        return add_index(step, fetch_word(step), step->cpu->x, loading);
    case PL_MODE_ABS_Y:
        return add_index(step, fetch_word(step), step->cpu->y, loading);
    case PL_MODE_IND_X:
        return read_pointer(step, index_zero_page(step, step->cpu->x));
    case PL_MODE_IND_Y:
        return add_index(step, read_pointer(step, fetch(step)), step->cpu->y, loading);
    default:
        return fetch_word(step);
    }
}

static guint8 read_operand(Step *step, guint16 address)
{
    if (step->nes->call != NULL)
        step->nes->call->watch(step->nes, false, address, pl_bus_peek(step->nes, address));
    return pl_bus_read(step->nes, address);
}

static void write_operand(Step *step, guint16 address, guint8 value)
{
    if (step->nes->call != NULL)
        step->nes->call->watch(step->nes, true, address, value);
    pl_bus_write(step->nes, address, value);
}

/* An NMI that arrives while the address is being pushed takes over a BRK or an IRQ. */
static void enter_handler(Step *step, guint8 break_flag)
{
    PlState *state = &step->nes->state;
    guint16 vector = PL_CPU_IRQ_VECTOR;

    push_pc(step);
    if (step->nes->call == NULL) {
        pl_ppu_catch_up(step->nes);
        if (state->nmi_at <= state->cycle) {
            state->nmi_at = PL_NEVER;
            vector = PL_CPU_NMI_VECTOR;
            if (step->nes->board.mapper->notice != NULL)
                step->nes->board.mapper->notice(step->nes, PL_SIGN_NMI_TAKEN, state->cycle);
        }
    }
    push(step, pl_cpu_get_status(step->cpu) | break_flag);
    step->cpu->flags |= PL_FLAG_I;
    step->cpu->pc = read_pointer(step, vector);
}

/* The kinds of instruction */

static void run_immediate(Step *step)
{
    step->op(step->cpu, fetch(step));
}

static void run_load(Step *step)
{
    step->op(step->cpu, read_operand(step, resolve(step, true)));
}

static void run_store(Step *step)
{
    write_operand(step, resolve(step, false), step->op(step->cpu, 0));
}

/* The stored byte collides with the address's high byte, and replaces it after a carry. */
static void run_store_high(Step *step)
{
    guint16 address = resolve(step, false);
    guint16 base = address - (step->mode == PL_MODE_ABS_X ? step->cpu->x : step->cpu->y);
    guint8 value = step->op(step->cpu, 0) & ((base >> 8) + 1);

    if (base >> 8 != address >> 8)
        address = value << 8 | (address & 0xFF);
    write_operand(step, address, value);
}

static void run_modify(Step *step)
{
    guint16 address = resolve(step, false);
    guint8 value = read_operand(step, address);

    pl_bus_write(step->nes, address, value);
    write_operand(step, address, step->op(step->cpu, value));
}

static void run_implied(Step *step)
{
    wait_at_pc(step);
    step->op(step->cpu, 0);
}

static void run_accumulator(Step *step)
{
    wait_at_pc(step);
    step->cpu->a = step->op(step->cpu, step->cpu->a);
}

static void run_branch(Step *step)
{
    PlCpu *cpu = step->cpu;
    gint8 offset = (gint8)fetch(step);
    guint16 target = cpu->pc + offset;

    if (!step->op(cpu, 0))
        return;
    wait_at_pc(step);
    if (target >> 8 != cpu->pc >> 8)
        pl_bus_read(step->nes, (cpu->pc & 0xFF00) | (target & 0xFF));
    else
        step->poll_lead = 2;
    cpu->pc = target;
}

static void run_push(Step *step)
{
    wait_at_pc(step);
    push(step, step->op(step->cpu, 0));
}

static void run_pull(Step *step)
{
    wait_at_pc(step);
    wait_at_stack(step);
    step->op(step->cpu, pull(step));
}

static void run_jmp(Step *step)
{
    step->cpu->pc = fetch_word(step);
}

static void run_jmp_indirect(Step *step)
{
    step->cpu->pc = read_pointer(step, fetch_word(step));
}

static void run_jsr(Step *step)
{
    guint8 low = fetch(step);

    wait_at_stack(step);
    push_pc(step);
    step->cpu->pc = pl_bus_read(step->nes, step->cpu->pc) << 8 | low;
}

static void run_rts(Step *step)
{
    wait_at_pc(step);
    wait_at_stack(step);
    pull_pc(step);
    fetch(step);
}

/* Unlike CLI, SEI and PLP, this changes the mask before it looks for interrupts. */
static void run_rti(Step *step)
{
    run_pull(step);
    pull_pc(step);
    step->irq_masked = step->cpu->flags & PL_FLAG_I;
}

/* A handler's first instruction always runs, so nothing since this one began is seen. */
static void run_brk(Step *step)
{
    fetch(step);
    enter_handler(step, PL_FLAG_B);
    step->poll_lead = 7;
    step->irq_masked = true;
}

static void run_jam(Step *step)
{
    const PlMapper *mapper = step->nes->board.mapper;

    step->cpu->pc--;
    step->nes->state.jammed = mapper->stand_in == NULL || !mapper->stand_in(step->nes);
}

/* Only the shortcuts tell these apart. */
#define run_mask run_implied
#define run_pull_status run_pull

static const struct {
    void (*run)(Step *step);
    PlCpuOp op;
    PlCpuMode mode;
} instructions[] = {
#define ENTRY(code, kind, operation, mode) [code] = { run_##kind, op_##operation, PL_MODE_##mode },
    PL_CPU_OPCODES(ENTRY)
#undef ENTRY
};
G_STATIC_ASSERT(G_N_ELEMENTS(instructions) == 256);

PlCpuPoll pl_cpu_step(PlNes *nes)
{
    PlCpu *cpu = &nes->state.cpu;
    guint8 opcode = pl_bus_read(nes, cpu->pc++);
    Step step = {
        .nes = nes,
        .cpu = cpu,
        .op = instructions[opcode].op,
        .mode = instructions[opcode].mode,
        .poll_lead = 1,
        .irq_masked = cpu->flags & PL_FLAG_I,
    };

    instructions[opcode].run(&step);
    return (PlCpuPoll){ nes->state.cycle - step.poll_lead, step.irq_masked };
}

void pl_cpu_take_interrupt(PlNes *nes, PlCpuPoll poll)
{
    Step step = { .nes = nes, .cpu = &nes->state.cpu };
    bool irq = pl_irq_get_start(nes) <= poll.cycle || nes->state.irq_dropped_at > poll.cycle;

    if (nes->state.nmi_at > poll.cycle && (!irq || poll.irq_masked))
        return;
    wait_at_pc(&step);
    wait_at_pc(&step);
    enter_handler(&step, 0);
}

/* Reset is an interrupt whose three pushes are turned into reads. */
void pl_cpu_reset(PlNes *nes)
{
    Step step = { .nes = nes, .cpu = &nes->state.cpu };

    nes->state.cycle += 5;
    step.cpu->s -= 3;
    step.cpu->flags |= PL_FLAG_I;
    step.cpu->pc = read_pointer(&step, PL_CPU_RESET_VECTOR);
}
