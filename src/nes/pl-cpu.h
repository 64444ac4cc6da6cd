/* pl-cpu.h: the 6502, without decimal mode.
 *
 * pl_cpu_step() is the definition: it makes every bus access of one instruction, cycle by cycle.
 * The two shortcuts, in pl-cpu-fast.c, reach the same state sooner, and stop wherever more than
 * plain memory is involved. All three are made from the operations and opcodes below.
 */
#pragma once

#include "nes/pl-console.h"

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

/* Operations: what instructions compute, apart from how they reach their operands
 *
 * An operation takes the operand, if its kind has one, and returns the byte to store or push, or
 * whether to branch. Unofficial ones have their usual names.
 */

typedef guint8 (*PlCpuOp)(PlCpu *cpu, guint8 value);

#define PL_OP(name) static inline guint8 op_##name(PlCpu *cpu, guint8 value)
#define PL_SHORT_OP(name, result) \
    PL_OP(name)                   \
    {                             \
        return (result);          \
    }

/* The bits that XAA's bus conflict leaves set vary between chips; this is the common value. */
#define PL_XAA_NOISE 0xEE

static inline guint8 pl_cpu_result(PlCpu *cpu, guint8 value)
{
    cpu->nz = value;
    return value;
}

static inline bool pl_cpu_is_zero(const PlCpu *cpu)
{
    return (cpu->nz & 0xFF) == 0;
}

static inline bool pl_cpu_is_negative(const PlCpu *cpu)
{
    return (cpu->nz & 0x8080) != 0;
}

static inline guint8 pl_cpu_get_status(const PlCpu *cpu)
{
    return cpu->flags | cpu->carry | PL_FLAG_ONE | (pl_cpu_is_zero(cpu) ? PL_FLAG_Z : 0) |
           (pl_cpu_is_negative(cpu) ? PL_FLAG_N : 0);
}

static inline void pl_cpu_set_overflow(PlCpu *cpu, guint8 bits)
{
    cpu->flags = (cpu->flags & ~PL_FLAG_V) | (bits & PL_FLAG_V);
}

static inline guint8 pl_cpu_compare(PlCpu *cpu, guint8 left, guint8 right)
{
    cpu->carry = left >= right;
    return pl_cpu_result(cpu, left - right);
}

static inline guint8 pl_cpu_shift_left(PlCpu *cpu, guint8 value, guint8 incoming)
{
    cpu->carry = value >> 7;
    return pl_cpu_result(cpu, value << 1 | incoming);
}

static inline guint8 pl_cpu_shift_right(PlCpu *cpu, guint8 value, guint8 incoming)
{
    cpu->carry = value & 1;
    return pl_cpu_result(cpu, value >> 1 | incoming << 7);
}

PL_OP(adc)
{
    guint sum = cpu->a + value + cpu->carry;

    pl_cpu_set_overflow(cpu, ((cpu->a ^ sum) & (value ^ sum)) >> 1);
    cpu->carry = sum >> 8;
    return cpu->a = pl_cpu_result(cpu, sum);
}

PL_OP(bit)
{
    pl_cpu_set_overflow(cpu, value);
    cpu->nz = (value & PL_FLAG_N) << 8 | (cpu->a & value);
    return value;
}

PL_OP(plp)
{
    cpu->flags = value & (PL_FLAG_I | PL_FLAG_D | PL_FLAG_V);
    cpu->carry = value & PL_FLAG_C;
    cpu->nz = (value & PL_FLAG_N) << 8 | (~value & PL_FLAG_Z);
    return value;
}

PL_OP(arr)
{
    cpu->a = pl_cpu_shift_right(cpu, cpu->a & value, cpu->carry);
    cpu->carry = (cpu->a >> 6) & 1;
    pl_cpu_set_overflow(cpu, cpu->a ^ cpu->a << 1);
    return cpu->a;
}

/* clang-format off */
PL_SHORT_OP(nop, value)
PL_SHORT_OP(lda, cpu->a = pl_cpu_result(cpu, value))
PL_SHORT_OP(ldx, cpu->x = pl_cpu_result(cpu, value))
PL_SHORT_OP(ldy, cpu->y = pl_cpu_result(cpu, value))
PL_SHORT_OP(sta, cpu->a)
PL_SHORT_OP(stx, cpu->x)
PL_SHORT_OP(sty, cpu->y)
PL_SHORT_OP(php, pl_cpu_get_status(cpu) | PL_FLAG_B)

PL_SHORT_OP(ora, op_lda(cpu, cpu->a | value))
PL_SHORT_OP(and, op_lda(cpu, cpu->a & value))
PL_SHORT_OP(eor, op_lda(cpu, cpu->a ^ value))
PL_SHORT_OP(sbc, op_adc(cpu, ~value))
PL_SHORT_OP(cmp, pl_cpu_compare(cpu, cpu->a, value))
PL_SHORT_OP(cpx, pl_cpu_compare(cpu, cpu->x, value))
PL_SHORT_OP(cpy, pl_cpu_compare(cpu, cpu->y, value))

PL_SHORT_OP(asl, pl_cpu_shift_left(cpu, value, 0))
PL_SHORT_OP(rol, pl_cpu_shift_left(cpu, value, cpu->carry))
PL_SHORT_OP(lsr, pl_cpu_shift_right(cpu, value, 0))
PL_SHORT_OP(ror, pl_cpu_shift_right(cpu, value, cpu->carry))
PL_SHORT_OP(inc, pl_cpu_result(cpu, value + 1))
PL_SHORT_OP(dec, pl_cpu_result(cpu, value - 1))

PL_SHORT_OP(inx, op_ldx(cpu, cpu->x + 1))
PL_SHORT_OP(dex, op_ldx(cpu, cpu->x - 1))
PL_SHORT_OP(iny, op_ldy(cpu, cpu->y + 1))
PL_SHORT_OP(dey, op_ldy(cpu, cpu->y - 1))
PL_SHORT_OP(tax, op_ldx(cpu, cpu->a))
PL_SHORT_OP(tay, op_ldy(cpu, cpu->a))
PL_SHORT_OP(txa, op_lda(cpu, cpu->x))
PL_SHORT_OP(tya, op_lda(cpu, cpu->y))
PL_SHORT_OP(tsx, op_ldx(cpu, cpu->s))
PL_SHORT_OP(txs, cpu->s = cpu->x)

PL_SHORT_OP(clc, cpu->carry = 0)
PL_SHORT_OP(sec, cpu->carry = 1)
PL_SHORT_OP(cli, cpu->flags &= ~PL_FLAG_I)
PL_SHORT_OP(sei, cpu->flags |= PL_FLAG_I)
PL_SHORT_OP(cld, cpu->flags &= ~PL_FLAG_D)
PL_SHORT_OP(sed, cpu->flags |= PL_FLAG_D)
PL_SHORT_OP(clv, cpu->flags &= ~PL_FLAG_V)

PL_SHORT_OP(bpl, !pl_cpu_is_negative(cpu))
PL_SHORT_OP(bmi, pl_cpu_is_negative(cpu))
PL_SHORT_OP(bne, !pl_cpu_is_zero(cpu))
PL_SHORT_OP(beq, pl_cpu_is_zero(cpu))
PL_SHORT_OP(bcc, !cpu->carry)
PL_SHORT_OP(bcs, cpu->carry)
PL_SHORT_OP(bvc, !(cpu->flags & PL_FLAG_V))
PL_SHORT_OP(bvs, cpu->flags & PL_FLAG_V)

PL_SHORT_OP(lax, cpu->x = op_lda(cpu, value))
PL_SHORT_OP(las, cpu->s = op_lax(cpu, cpu->s & value))
PL_SHORT_OP(sax, cpu->a & cpu->x)
PL_SHORT_OP(tas, cpu->s = cpu->a & cpu->x)
PL_SHORT_OP(anc, cpu->carry = op_and(cpu, value) >> 7)
PL_SHORT_OP(alr, cpu->a = op_lsr(cpu, cpu->a & value))
PL_SHORT_OP(axs, cpu->x = pl_cpu_compare(cpu, cpu->a & cpu->x, value))
PL_SHORT_OP(xaa, op_lda(cpu, (cpu->a | PL_XAA_NOISE) & cpu->x & value))

/* These modify memory, then use the new byte as the operand of a second operation. */
#define PL_DOUBLE_OP(name, first, second) \
    PL_OP(name) { value = op_##first(cpu, value); op_##second(cpu, value); return value; }

PL_DOUBLE_OP(slo, asl, ora)
PL_DOUBLE_OP(rla, rol, and)
PL_DOUBLE_OP(sre, lsr, eor)
PL_DOUBLE_OP(rra, ror, adc)
PL_DOUBLE_OP(dcp, dec, cmp)
PL_DOUBLE_OP(isc, inc, sbc)
/* clang-format on */

/* All 256 opcodes, as X(code, kind, operation, addressing mode)
 *
 * The kind is the pattern of bus accesses; each way of running the CPU has a function for each.
 */

typedef enum {
    PL_MODE_NONE,
    PL_MODE_ZP,
    PL_MODE_ZP_X,
    PL_MODE_ZP_Y,
    PL_MODE_ABS,
    PL_MODE_ABS_X,
    PL_MODE_ABS_Y,
    PL_MODE_IND_X,
    PL_MODE_IND_Y,
} PlCpuMode;

/* clang-format off */
#define PL_CPU_OPCODES(X) \
    X(0x00, brk, nop, NONE)                 X(0x01, load, ora, IND_X)                \
    X(0x02, jam, nop, NONE)                 X(0x03, modify, slo, IND_X)              \
    X(0x04, load, nop, ZP)                  X(0x05, load, ora, ZP)                   \
    X(0x06, modify, asl, ZP)                X(0x07, modify, slo, ZP)                 \
    X(0x08, push, php, NONE)                X(0x09, immediate, ora, NONE)            \
    X(0x0A, accumulator, asl, NONE)         X(0x0B, immediate, anc, NONE)            \
    X(0x0C, load, nop, ABS)                 X(0x0D, load, ora, ABS)                  \
    X(0x0E, modify, asl, ABS)               X(0x0F, modify, slo, ABS)                \
    X(0x10, branch, bpl, NONE)              X(0x11, load, ora, IND_Y)                \
    X(0x12, jam, nop, NONE)                 X(0x13, modify, slo, IND_Y)              \
    X(0x14, load, nop, ZP_X)                X(0x15, load, ora, ZP_X)                 \
    X(0x16, modify, asl, ZP_X)              X(0x17, modify, slo, ZP_X)               \
    X(0x18, implied, clc, NONE)             X(0x19, load, ora, ABS_Y)                \
    X(0x1A, implied, nop, NONE)             X(0x1B, modify, slo, ABS_Y)              \
    X(0x1C, load, nop, ABS_X)               X(0x1D, load, ora, ABS_X)                \
    X(0x1E, modify, asl, ABS_X)             X(0x1F, modify, slo, ABS_X)              \
    X(0x20, jsr, nop, NONE)                 X(0x21, load, and, IND_X)                \
    X(0x22, jam, nop, NONE)                 X(0x23, modify, rla, IND_X)              \
    X(0x24, load, bit, ZP)                  X(0x25, load, and, ZP)                   \
    X(0x26, modify, rol, ZP)                X(0x27, modify, rla, ZP)                 \
    X(0x28, pull_status, plp, NONE)         X(0x29, immediate, and, NONE)            \
    X(0x2A, accumulator, rol, NONE)         X(0x2B, immediate, anc, NONE)            \
    X(0x2C, load, bit, ABS)                 X(0x2D, load, and, ABS)                  \
    X(0x2E, modify, rol, ABS)               X(0x2F, modify, rla, ABS)                \
    X(0x30, branch, bmi, NONE)              X(0x31, load, and, IND_Y)                \
    X(0x32, jam, nop, NONE)                 X(0x33, modify, rla, IND_Y)              \
    X(0x34, load, nop, ZP_X)                X(0x35, load, and, ZP_X)                 \
    X(0x36, modify, rol, ZP_X)              X(0x37, modify, rla, ZP_X)               \
    X(0x38, implied, sec, NONE)             X(0x39, load, and, ABS_Y)                \
    X(0x3A, implied, nop, NONE)             X(0x3B, modify, rla, ABS_Y)              \
    X(0x3C, load, nop, ABS_X)               X(0x3D, load, and, ABS_X)                \
    X(0x3E, modify, rol, ABS_X)             X(0x3F, modify, rla, ABS_X)              \
    X(0x40, rti, plp, NONE)                 X(0x41, load, eor, IND_X)                \
    X(0x42, jam, nop, NONE)                 X(0x43, modify, sre, IND_X)              \
    X(0x44, load, nop, ZP)                  X(0x45, load, eor, ZP)                   \
    X(0x46, modify, lsr, ZP)                X(0x47, modify, sre, ZP)                 \
    X(0x48, push, sta, NONE)                X(0x49, immediate, eor, NONE)            \
    X(0x4A, accumulator, lsr, NONE)         X(0x4B, immediate, alr, NONE)            \
    X(0x4C, jmp, nop, NONE)                 X(0x4D, load, eor, ABS)                  \
    X(0x4E, modify, lsr, ABS)               X(0x4F, modify, sre, ABS)                \
    X(0x50, branch, bvc, NONE)              X(0x51, load, eor, IND_Y)                \
    X(0x52, jam, nop, NONE)                 X(0x53, modify, sre, IND_Y)              \
    X(0x54, load, nop, ZP_X)                X(0x55, load, eor, ZP_X)                 \
    X(0x56, modify, lsr, ZP_X)              X(0x57, modify, sre, ZP_X)               \
    X(0x58, mask, cli, NONE)                X(0x59, load, eor, ABS_Y)                \
    X(0x5A, implied, nop, NONE)             X(0x5B, modify, sre, ABS_Y)              \
    X(0x5C, load, nop, ABS_X)               X(0x5D, load, eor, ABS_X)                \
    X(0x5E, modify, lsr, ABS_X)             X(0x5F, modify, sre, ABS_X)              \
    X(0x60, rts, nop, NONE)                 X(0x61, load, adc, IND_X)                \
    X(0x62, jam, nop, NONE)                 X(0x63, modify, rra, IND_X)              \
    X(0x64, load, nop, ZP)                  X(0x65, load, adc, ZP)                   \
    X(0x66, modify, ror, ZP)                X(0x67, modify, rra, ZP)                 \
    X(0x68, pull, lda, NONE)                X(0x69, immediate, adc, NONE)            \
    X(0x6A, accumulator, ror, NONE)         X(0x6B, immediate, arr, NONE)            \
    X(0x6C, jmp_indirect, nop, NONE)        X(0x6D, load, adc, ABS)                  \
    X(0x6E, modify, ror, ABS)               X(0x6F, modify, rra, ABS)                \
    X(0x70, branch, bvs, NONE)              X(0x71, load, adc, IND_Y)                \
    X(0x72, jam, nop, NONE)                 X(0x73, modify, rra, IND_Y)              \
    X(0x74, load, nop, ZP_X)                X(0x75, load, adc, ZP_X)                 \
    X(0x76, modify, ror, ZP_X)              X(0x77, modify, rra, ZP_X)               \
    X(0x78, mask, sei, NONE)                X(0x79, load, adc, ABS_Y)                \
    X(0x7A, implied, nop, NONE)             X(0x7B, modify, rra, ABS_Y)              \
    X(0x7C, load, nop, ABS_X)               X(0x7D, load, adc, ABS_X)                \
    X(0x7E, modify, ror, ABS_X)             X(0x7F, modify, rra, ABS_X)              \
    X(0x80, immediate, nop, NONE)           X(0x81, store, sta, IND_X)               \
    X(0x82, immediate, nop, NONE)           X(0x83, store, sax, IND_X)               \
    X(0x84, store, sty, ZP)                 X(0x85, store, sta, ZP)                  \
    X(0x86, store, stx, ZP)                 X(0x87, store, sax, ZP)                  \
    X(0x88, implied, dey, NONE)             X(0x89, immediate, nop, NONE)            \
    X(0x8A, implied, txa, NONE)             X(0x8B, immediate, xaa, NONE)            \
    X(0x8C, store, sty, ABS)                X(0x8D, store, sta, ABS)                 \
    X(0x8E, store, stx, ABS)                X(0x8F, store, sax, ABS)                 \
    X(0x90, branch, bcc, NONE)              X(0x91, store, sta, IND_Y)               \
    X(0x92, jam, nop, NONE)                 X(0x93, store_high, sax, IND_Y)          \
    X(0x94, store, sty, ZP_X)               X(0x95, store, sta, ZP_X)                \
    X(0x96, store, stx, ZP_Y)               X(0x97, store, sax, ZP_Y)                \
    X(0x98, implied, tya, NONE)             X(0x99, store, sta, ABS_Y)               \
    X(0x9A, implied, txs, NONE)             X(0x9B, store_high, tas, ABS_Y)          \
    X(0x9C, store_high, sty, ABS_X)         X(0x9D, store, sta, ABS_X)               \
    X(0x9E, store_high, stx, ABS_Y)         X(0x9F, store_high, sax, ABS_Y)          \
    X(0xA0, immediate, ldy, NONE)           X(0xA1, load, lda, IND_X)                \
    X(0xA2, immediate, ldx, NONE)           X(0xA3, load, lax, IND_X)                \
    X(0xA4, load, ldy, ZP)                  X(0xA5, load, lda, ZP)                   \
    X(0xA6, load, ldx, ZP)                  X(0xA7, load, lax, ZP)                   \
    X(0xA8, implied, tay, NONE)             X(0xA9, immediate, lda, NONE)            \
    X(0xAA, implied, tax, NONE)             X(0xAB, immediate, lax, NONE)            \
    X(0xAC, load, ldy, ABS)                 X(0xAD, load, lda, ABS)                  \
    X(0xAE, load, ldx, ABS)                 X(0xAF, load, lax, ABS)                  \
    X(0xB0, branch, bcs, NONE)              X(0xB1, load, lda, IND_Y)                \
    X(0xB2, jam, nop, NONE)                 X(0xB3, load, lax, IND_Y)                \
    X(0xB4, load, ldy, ZP_X)                X(0xB5, load, lda, ZP_X)                 \
    X(0xB6, load, ldx, ZP_Y)                X(0xB7, load, lax, ZP_Y)                 \
    X(0xB8, implied, clv, NONE)             X(0xB9, load, lda, ABS_Y)                \
    X(0xBA, implied, tsx, NONE)             X(0xBB, load, las, ABS_Y)                \
    X(0xBC, load, ldy, ABS_X)               X(0xBD, load, lda, ABS_X)                \
    X(0xBE, load, ldx, ABS_Y)               X(0xBF, load, lax, ABS_Y)                \
    X(0xC0, immediate, cpy, NONE)           X(0xC1, load, cmp, IND_X)                \
    X(0xC2, immediate, nop, NONE)           X(0xC3, modify, dcp, IND_X)              \
    X(0xC4, load, cpy, ZP)                  X(0xC5, load, cmp, ZP)                   \
    X(0xC6, modify, dec, ZP)                X(0xC7, modify, dcp, ZP)                 \
    X(0xC8, implied, iny, NONE)             X(0xC9, immediate, cmp, NONE)            \
    X(0xCA, implied, dex, NONE)             X(0xCB, immediate, axs, NONE)            \
    X(0xCC, load, cpy, ABS)                 X(0xCD, load, cmp, ABS)                  \
    X(0xCE, modify, dec, ABS)               X(0xCF, modify, dcp, ABS)                \
    X(0xD0, branch, bne, NONE)              X(0xD1, load, cmp, IND_Y)                \
    X(0xD2, jam, nop, NONE)                 X(0xD3, modify, dcp, IND_Y)              \
    X(0xD4, load, nop, ZP_X)                X(0xD5, load, cmp, ZP_X)                 \
    X(0xD6, modify, dec, ZP_X)              X(0xD7, modify, dcp, ZP_X)               \
    X(0xD8, implied, cld, NONE)             X(0xD9, load, cmp, ABS_Y)                \
    X(0xDA, implied, nop, NONE)             X(0xDB, modify, dcp, ABS_Y)              \
    X(0xDC, load, nop, ABS_X)               X(0xDD, load, cmp, ABS_X)                \
    X(0xDE, modify, dec, ABS_X)             X(0xDF, modify, dcp, ABS_X)              \
    X(0xE0, immediate, cpx, NONE)           X(0xE1, load, sbc, IND_X)                \
    X(0xE2, immediate, nop, NONE)           X(0xE3, modify, isc, IND_X)              \
    X(0xE4, load, cpx, ZP)                  X(0xE5, load, sbc, ZP)                   \
    X(0xE6, modify, inc, ZP)                X(0xE7, modify, isc, ZP)                 \
    X(0xE8, implied, inx, NONE)             X(0xE9, immediate, sbc, NONE)            \
    X(0xEA, implied, nop, NONE)             X(0xEB, immediate, sbc, NONE)            \
    X(0xEC, load, cpx, ABS)                 X(0xED, load, sbc, ABS)                  \
    X(0xEE, modify, inc, ABS)               X(0xEF, modify, isc, ABS)                \
    X(0xF0, branch, beq, NONE)              X(0xF1, load, sbc, IND_Y)                \
    X(0xF2, jam, nop, NONE)                 X(0xF3, modify, isc, IND_Y)              \
    X(0xF4, load, nop, ZP_X)                X(0xF5, load, sbc, ZP_X)                 \
    X(0xF6, modify, inc, ZP_X)              X(0xF7, modify, isc, ZP_X)               \
    X(0xF8, implied, sed, NONE)             X(0xF9, load, sbc, ABS_Y)                \
    X(0xFA, implied, nop, NONE)             X(0xFB, modify, isc, ABS_Y)              \
    X(0xFC, load, nop, ABS_X)               X(0xFD, load, sbc, ABS_X)                \
    X(0xFE, modify, inc, ABS_X)             X(0xFF, modify, isc, ABS_X)
/* clang-format on */
