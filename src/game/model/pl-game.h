/* pl-game.h: a game being edited: a ROM, and the state of each of its parts.
 *
 * A PlGame is a value. Copies are cheap, because they share all that neither has edited; undo keeps
 * such copies. pl-open.h makes one, and pl-save.h makes a ROM of it again.
 */
#pragma once

#include "game/model/pl-origin.h"
#include "game/model/pl-part.h"
#include "level/build/pl-tables.h"

PlGame *pl_game_copy(const PlGame *game);
void pl_game_free(PlGame *game);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlGame, pl_game_free)

/** For an edit that may fail halfway: make it in a copy, and then change places with that. */
void pl_game_swap(PlGame *a, PlGame *b);

/** Returns: whether both hold the same; quick where they share their parts */
gboolean pl_game_equal(const PlGame *a, const PlGame *b);

/** Returns: (transfer none): the game as it was opened */
const PlGame *pl_game_get_original(const PlGame *game);
gboolean pl_game_is_edited(const PlGame *game);

/** Returns: a number that changes with any edit */
PlRevision pl_game_get_revision(const PlGame *game);

/* The ROM. All of these last until its revision changes. */

/** Returns: (transfer none): the ROM with the edits that are made in place, but not the others */
PlRom *pl_game_get_rom(const PlGame *game);
const guint8 *pl_game_get_rom_data(const PlGame *game); /* its whole file */
gsize pl_game_get_rom_size(const PlGame *game);
PlRevision pl_game_get_rom_revision(const PlGame *game);
const PlLayout *pl_game_get_layout(const PlGame *game);
const PlCatalogue *pl_game_get_catalogue(const PlGame *game);
const PlTables *pl_game_get_tables(const PlGame *game);
/** Returns: whether it has all of @abilities, or would have once pl_game_lift() has been called */
gboolean pl_game_is_able(const PlGame *game, PlAbilities abilities);
PlTraits pl_game_get_traits(const PlGame *game, guint world);

/* For the parts, and for those who walk them */

const PlPart *pl_game_get_part(const PlGame *game, PlPartId id);
gconstpointer pl_game_get_state(const PlGame *game, PlPartId id);
PlRevision pl_game_get_part_revision(const PlGame *game, PlPartId id);

/** Returns: (transfer none): the state, which no other game shares, to change at once */
gpointer pl_game_edit_state(PlGame *game, PlPartId id);

#define PL_PART_BIT(id) (1U << (id))
#define PL_ALL_PARTS (PL_PART_BIT(PL_N_PARTS) - 1)

/** Returns: whether one of @parts, each a PL_PART_BIT(), holds the byte at @offset of the file */
gboolean pl_game_is_byte_held(const PlGame *game, guint parts, gsize offset);

/**
 * Changes bytes of the ROM, which some part must hold. They must be data: what was learnt from the
 * game's code when it was opened is not learnt again.
 */
void pl_game_write_rom(PlGame *game, gsize offset, const guint8 *bytes, gsize size);

/* The same for many places at once, at the cost of one: change a copy of the file, and hand it
 * back. */
guint8 *pl_game_copy_rom_data(const PlGame *game);
void pl_game_take_rom_data(PlGame *game, guint8 *data);

/** Only those who open the game may change it. */
PlOrigin *pl_game_get_origin(const PlGame *game);

/** Returns: (transfer full): a game that owns @layout, and whose @parts are yet to be read */
PlGame *pl_game_begin(PlRom *rom, PlLayout *layout, const PlPart *const parts[PL_N_PARTS]);

/** Makes the game as it is now its own original. */
void pl_game_finish(PlGame *game);

/** Gives @game the states of @other, whose ROM must have been read with the same ids. */
void pl_game_take_states(PlGame *game, const PlGame *other);
