/* pl-lift.h: a ROM whose engine is being given new abilities, and the tools with which each is
 * added. See docs/expansion.md.
 *
 * A step looks for its places in the game's code, adds its module, and turns the game to that. One
 * that fails may stop anywhere, since all that it has done is then taken back.
 */
#pragma once

#include "game/layout/pl-engine-symbols.h"
#include "game/layout/pl-pattern.h"

/** How much of the cartridge's RAM a game without a disk has filled from ROM at reset. */
#define PL_LIFT_IMAGE_SIZE 0x1600

typedef struct {
    PlLayout *layout; /* the new one; its memory is the program being changed */
    GByteArray *prg;  /* of its final size. The banks that the memory shows are filled in last */
    GByteArray *chr;
    PlExtent program;  /* where the game's own code is looked for */
    PlExtent room;     /* free for code and tables, and always in the CPU's sight */
    PlExtent *ram;     /* free for variables, and 0 after a reset; it may be @room */
    guint end_of_data; /* the first bank that streams cannot have */
} PlLift;

typedef struct {
    PlAbility ability;
    PlAbilities needs; /* of earlier steps */
    gboolean (*add)(PlLift *lift);
} PlLiftStep;

/** Frees what @lift owns; it may be all zeros. */
void pl_lift_clear(PlLift *lift);

/** Follows the first of @signatures that the game has. Returns: its address, or 0 */
guint pl_lift_find(PlLift *lift, const PlSignature *signatures, gsize n_signatures);
#define PL_LIFT_FIND(lift, signatures) pl_lift_find(lift, signatures, G_N_ELEMENTS(signatures))

/* Each returns the address of @size bytes, or the number of a bank; 0 if there are none left. */
guint pl_lift_take_room(PlLift *lift, guint size);
guint pl_lift_take_ram(PlLift *lift, guint size);
guint pl_lift_take_bank(PlLift *lift);

static inline guint8 *pl_lift_get_bank(const PlLift *lift, guint bank)
{
    return lift->prg->data + (gsize)bank * PL_BANK_SIZE;
}

/** Leaves the banks that are not taken to the streams, and writes the descriptor into @bank. */
void pl_lift_describe(const PlLift *lift, guint bank);

/** Gives a game that lacks @variable a byte that a module can use in its place. */
void pl_lift_supply_variable(PlLift *lift, PlSymbol variable);

/** Returns: whether engine/@name.s found its imports and room, so that its exports are defined */
gboolean pl_lift_add_module(PlLift *lift, const char *name);

/** Puts an instruction for @target, and then NOPs, in the place of the @size bytes at @address. */
void pl_lift_patch(PlLift *lift, guint address, guint size, guint8 opcode, PlSymbol target);

/** Makes the call or jump at @address lead to @target. */
void pl_lift_redirect(PlLift *lift, guint address, PlSymbol target);

/** Defines @routine anew as a copy of its first @size bytes, which go on into the rest, so that
 * those can be patched. They must be whole instructions, and no branches.
 * Returns: the old address, or 0 if there is no room */
guint pl_lift_displace(PlLift *lift, PlSymbol routine, guint size);

/** Has @routine called whenever an area's streams have been found, before its header is read.
 * Returns: whether there was room */
gboolean pl_lift_call_on_opening(PlLift *lift, PlSymbol routine);
