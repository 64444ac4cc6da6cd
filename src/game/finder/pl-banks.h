/* pl-banks.h: the banks of a cartridge, and which of them the CPU sees together.
 *
 * All is worked out from the bytes, so it does not matter which mapper does the switching. A bank
 * runs where its calls land on its own routines, and beside the banks on whose routines its other
 * calls land. The areas are in the banks in which their addresses lead to streams.
 */
#pragma once

#include "game/layout/pl-pattern.h"

typedef struct PlBanks PlBanks;

/** Returns: (transfer full): the banks of @prg, which must outlive them */
PlBanks *pl_banks_new(const PlRomSection *prg);
void pl_banks_free(PlBanks *banks);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlBanks, pl_banks_free)

/** Returns: a block for each bank that holds code; valid as long as @banks */
PlProgram pl_banks_get_program(const PlBanks *banks);

/**
 * pl_banks_find_areas:
 * @layout: with the symbols that the loader names
 * @banking: (inout): what the loader's bank runs beside; then, the banks with the areas
 *
 * Returns: whether the tables of areas lead to streams in any banks
 */
gboolean pl_banks_find_areas(const PlBanks *banks, const PlLayout *layout, PlBanking *banking);

/** Returns: whether the memory of @layout has its code where that runs, and its streams too */
gboolean pl_banks_agree(const PlBanks *banks, const PlLayout *layout);

/** Corrects the banks of the palettes. Code that is always there sends them, from any bank. */
void pl_banks_find_palettes(const PlBanks *banks, PlLayout *layout);
