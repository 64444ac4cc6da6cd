/* pl-trace.h: a program followed from its entry points along every branch, without running it.
 *
 * A sound program has next to no faults. One in which foreign bytes were written has many, for the
 * trace then meets data, or enters an instruction in the middle.
 */
#pragma once

#include <glib.h>

#define PL_TRACE_SPACE 0x10000

typedef struct {
    /* Filled in by the caller */
    guint8 memory[PL_TRACE_SPACE];
    guint8 is_program[PL_TRACE_SPACE]; /* the trace goes nowhere else */

    /* The result */
    guint8 lengths[PL_TRACE_SPACE]; /* of the instruction that starts there, or 0 */
    guint8 is_fault[PL_TRACE_SPACE];
} PlTrace;

/** Follows the code at @entry, and adds what it finds to the result. */
void pl_trace_follow(PlTrace *trace, guint16 entry);

guint pl_trace_count_faults(const PlTrace *trace);

/** Returns: how many times @trace stops on a byte that @other has too, but does not stop on */
guint pl_trace_count_faults_in_old_bytes(const PlTrace *trace, const PlTrace *other);

/** Returns: how many instructions of @trace are not in their place in @other, constants aside */
guint pl_trace_count_new(const PlTrace *trace, const PlTrace *other);
