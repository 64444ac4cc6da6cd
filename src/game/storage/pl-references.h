/* pl-references.h: the addresses that a ROM's program runs, reads or points to.
 *
 * The program is followed from its vectors. Where that is not possible, as in banks that it
 * switches in, anything that looks like an instruction counts.
 */
#pragma once

#include "game/layout/pl-layout.h"

typedef enum {
    PL_REFERENCE_CODE,  /* an instruction stands there */
    PL_REFERENCE_BYTE,  /* an instruction names that address */
    PL_REFERENCE_TABLE, /* it is indexed or pointed to, so an unknown number of bytes follow */
    PL_REFERENCE_ENTRY, /* the same, if what the instruction reads is a table of addresses */
    PL_REFERENCE_GUESS, /* the same, from bytes that may lie past the end of that table */
} PlReferenceKind;

typedef struct {
    PlReferenceKind kind;
    guint16 address, size; /* the most that it can reach */
    gboolean is_traced;    /* or else it only looks like an instruction */
    gsize from;            /* the offset of the instruction in the ROM's file */
} PlReference;

/** Appends to @references each PlReference of the program that @view shows. */
void pl_references_find(PlRom *rom, const PlLayout *view, GArray *references);
