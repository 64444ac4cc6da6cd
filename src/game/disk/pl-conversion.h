/* pl-conversion.h: a disk game that is being moved to a cartridge, and the tools with which its
 * code is changed. See docs/lost-levels.md.
 *
 * The program keeps its addresses. An address is that of a PlFileList: of the first for all that is
 * there at power-on, and of a later one for what its file brings.
 */
#pragma once

#include "game/lift/pl-lift.h"
#include "game/model/pl-game.h"

/* The CPU's windows. The last was the BIOS's. */
#define PL_STREAM_BANK_ADDRESS 0xA000
#define PL_FILE_BANK_ADDRESS 0xC000
#define PL_BIOS_ADDRESS 0xE000

/** One of the game's that has a whole address. */
typedef struct {
    PlFileList list;
    guint16 address;
    guint8 opcode;
    guint16 operand;  /* on the disk */
    gboolean is_sure; /* or else the trace may have strayed into data */
} PlInstruction;

typedef struct {
    const PlGame *game;
    PlLift lift;
    PlExtent ram;                      /* what `lift.ram` leads to */
    PlLayout *views[PL_N_FILE_LISTS];  /* the lift's layout, and its views */
    PlExtent extents[PL_N_FILE_LISTS]; /* what each list brings */
    GArray *instructions;              /* PlInstruction */
} PlConversion;

/** Says that the disk cannot be expanded. Returns: %FALSE */
gboolean pl_conversion_refuse(GError **error, const char *reason);

static inline gboolean pl_extent_has(PlExtent extent, guint address)
{
    return address >= extent.start && address < extent.end;
}

static inline guint8 *pl_conversion_at(const PlConversion *self, PlFileList list, guint address)
{
    return self->views[list]->memory + address;
}

/** Follows @signature in the bytes of @list, for the lift's layout. Returns: its address, or 0 */
guint pl_conversion_find(PlConversion *self, PlFileList list, const PlSignature *signature);

/** Puts a call of @routine, and then NOPs, in the place of the @size bytes at @address. */
void pl_conversion_call(PlConversion *self, PlFileList list, guint address, guint size,
                        PlSymbol routine);

/** Has all instructions that read or write the bytes @from of @list use those at @to instead.
 * Returns: how many there are */
guint pl_conversion_redirect(PlConversion *self, PlFileList list, PlExtent from, guint to);

/** Does that, copies the bytes there, and takes along the symbols that are among them. */
void pl_conversion_move(PlConversion *self, PlFileList list, PlExtent from, guint to);
