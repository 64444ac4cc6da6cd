/* pl-cpu-ops.h: what instructions compute, apart from how they reach their operands.
 *
 * An operation takes the operand, if its kind has one, and returns the byte to store or push, or
 * whether to branch. Unofficial ones have their usual names.
 */
#pragma once

#include "nes/pl-cpu.h"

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
