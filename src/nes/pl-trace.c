#include "nes/pl-trace.h"

enum {
    CLC = 0x18,
    JSR = 0x20,
    BIT_ZERO_PAGE = 0x24,
    BIT_ABSOLUTE = 0x2C,
    SEC = 0x38,
    RTI = 0x40,
    JMP = 0x4C,
    RTS = 0x60,
    JMP_INDIRECT = 0x6C,
    LDY_IMMEDIATE = 0xA0,
    LDX_IMMEDIATE = 0xA2,
    LDA_IMMEDIATE = 0xA9,
    CPY_IMMEDIATE = 0xC0,
    CPX_IMMEDIATE = 0xE0,

    /* Of the instructions that work on A */
    MODE_MASK = 0x1F,
    MODE_IMMEDIATE = 0x09,

    BPL = 0x10,
    BMI = 0x30,
    BCC = 0x90,
    BCS = 0xB0,
    BNE = 0xD0,
    BEQ = 0xF0,

    BRANCH_MASK = 0x1F,
    BRANCH = 0x10,
    BRANCH_IF_SET = 0x20,
};

#define MAX_LENGTH 3

/* The length of each opcode, sixteen to a row; 0 for BRK and for the undocumented ones. */
/* clang-format off */
static const char lengths[] =
    "0200022012100330" "2200022013000330" "3200222012103330" "2200022013000330"
    "1200022012103330" "2200022013000330" "1200022012103330" "2200022013000330"
    "0200222010103330" "2200222013100300" "2220222012103330" "2200222013103330"
    "2200222012103330" "2200022013000330" "2200222012103330" "2200022013000330";
/* clang-format on */

/* ASL, TAY, PLA: a routine that jumps through the table of addresses that follows its call. */
static const guint8 dispatcher[] = { 0x0A, 0xA8, 0x68 };

static guint16 read_word(const PlTrace *trace, guint16 address)
{
    return trace->memory[address] | trace->memory[(guint16)(address + 1)] << 8;
}

static gboolean is_dispatcher(const PlTrace *trace, guint16 address)
{
    return address + sizeof dispatcher <= PL_TRACE_SPACE &&
           memcmp(trace->memory + address, dispatcher, sizeof dispatcher) == 0;
}

/* The table has no stated length. It ends where one of its routines begins, at the latest. */
static void queue_table(const PlTrace *trace, guint address, GArray *queue)
{
    guint end = MIN(address + G_MAXUINT8, PL_TRACE_SPACE - 1);

    for (; address < end && trace->is_program[read_word(trace, address)]; address += 2) {
        guint16 target = read_word(trace, address);

        g_array_append_val(queue, target);
        if (target > address)
            end = MIN(end, target);
    }
}

/* Programs save a byte by jumping with a branch whose flag the instruction before has settled. */
static gboolean is_always_taken(const PlTrace *trace, guint8 branch, guint16 previous)
{
    guint8 opcode = trace->memory[previous];
    gint8 value = (gint8)trace->memory[(guint16)(previous + 1)];

    if (opcode == LDA_IMMEDIATE || opcode == LDX_IMMEDIATE || opcode == LDY_IMMEDIATE)
        return branch == (value == 0 ? BEQ : BNE) || branch == (value < 0 ? BMI : BPL);
    if (opcode == CLC || opcode == SEC)
        return branch == (opcode == SEC ? BCS : BCC);
    return branch == (opcode ^ BRANCH_IF_SET);
}

/* Queues where the instruction may jump. Returns: whether the next one may follow it */
static gboolean step(const PlTrace *trace, guint16 address, guint16 previous, GArray *queue)
{
    guint8 opcode = trace->memory[address];
    guint16 target = read_word(trace, address + 1);

    if ((opcode & BRANCH_MASK) == BRANCH) {
        target = address + trace->lengths[address] + (gint8)target;
        g_array_append_val(queue, target);
        return !is_always_taken(trace, opcode, previous);
    }
    if (opcode == JMP || opcode == JSR)
        g_array_append_val(queue, target);
    if (opcode != JSR)
        return opcode != JMP && opcode != JMP_INDIRECT && opcode != RTS && opcode != RTI;
    if (is_dispatcher(trace, target)) {
        queue_table(trace, address + trace->lengths[address], queue);
        return FALSE;
    }
    /* A routine that cannot be seen may take its arguments from after the call, as the BIOS does.
     */
    return trace->is_program[target];
}

static void follow_run(PlTrace *trace, guint16 address, GArray *queue)
{
    for (guint16 previous = address; trace->is_program[address] && trace->lengths[address] == 0;) {
        trace->lengths[address] = lengths[trace->memory[address]] - '0';
        trace->is_fault[address] = trace->lengths[address] == 0;
        if (trace->is_fault[address] || !step(trace, address, previous, queue))
            return;
        previous = address;
        address += trace->lengths[address];
    }
}

void pl_trace_follow(PlTrace *trace, guint16 entry)
{
    g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(guint16));

    g_array_append_val(queue, entry);
    for (guint next = 0; next < queue->len; next++)
        follow_run(trace, g_array_index(queue, guint16, next), queue);
}

/* Programs do hide an instruction in the operand of a BIT, in order to skip it. */
static gboolean is_entered_inside(const PlTrace *trace, guint address)
{
    if (trace->memory[address] == BIT_ZERO_PAGE || trace->memory[address] == BIT_ABSOLUTE)
        return FALSE;
    for (guint i = 1; i < trace->lengths[address]; i++) {
        if (trace->lengths[(guint16)(address + i)] != 0)
            return TRUE;
    }
    return FALSE;
}

guint pl_trace_count_faults(const PlTrace *trace)
{
    guint count = 0;

    for (guint address = 0; address < PL_TRACE_SPACE; address++)
        count += trace->is_fault[address] || is_entered_inside(trace, address);
    return count;
}

guint pl_trace_count_faults_in_old_bytes(const PlTrace *trace, const PlTrace *other)
{
    guint count = 0;

    for (guint address = 0; address < PL_TRACE_SPACE; address++)
        count += trace->is_fault[address] && !other->is_fault[address] &&
                 trace->memory[address] == other->memory[address];
    return count;
}

static gboolean has_constant(guint8 opcode)
{
    return (opcode & MODE_MASK) == MODE_IMMEDIATE || opcode == LDX_IMMEDIATE ||
           opcode == LDY_IMMEDIATE || opcode == CPX_IMMEDIATE || opcode == CPY_IMMEDIATE;
}

guint pl_trace_count_new(const PlTrace *trace, const PlTrace *other)
{
    guint count = 0;

    for (guint address = 0; address <= PL_TRACE_SPACE - MAX_LENGTH; address++) {
        guint length = trace->lengths[address];
        guint compared = has_constant(trace->memory[address]) ? 1 : length;

        count += length != 0 &&
                 (other->lengths[address] != length ||
                  memcmp(trace->memory + address, other->memory + address, compared) != 0);
    }
    return count;
}
