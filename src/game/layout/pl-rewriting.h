/* pl-rewriting.h: putting other instructions in the place of the game's. */
#pragma once

#include "game/layout/pl-layout.h"
#include "nes/pl-opcodes.h"

/** The two bytes of an operand, in a list of code. */
#define PL_ADDRESS_BYTES(address) (address) & G_MAXUINT8, (address) >> 8

static inline void pl_rom_writer_set_code(PlRomWriter *writer, PlSymbol symbol, const guint8 *code,
                                          guint size)
{
    for (guint i = 0; i < size; i++)
        pl_rom_writer_set(writer, symbol, i, code[i]);
}
