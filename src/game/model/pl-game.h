/* pl-game.h: a ROM seen as the game: its areas, the levels that use them, and its tables.
 *
 * A PlGame is a value. Copies are cheap, because they share the ROM, the layout and every area that
 * neither has edited; undo keeps such copies. Area pointers and addresses are derived.
 */
#pragma once

#include "game/layout/pl-layout.h"
#include "game/layout/pl-lookup.h"
#include "game/layout/pl-traits.h"
#include "level/build/pl-tables.h"
#include "level/format/pl-stream.h"
#include "rom/pl-rom.h"

#define PL_GAME_ERROR (pl_game_error_quark())
GQuark pl_game_error_quark(void);

typedef enum {
    PL_GAME_ERROR_NOT_THE_GAME, /* no levels were found; the ROM may still be played */
    PL_GAME_ERROR_NO_SUCH_AREA,
    PL_GAME_ERROR_OVER_BUDGET,
    PL_GAME_ERROR_UNSUPPORTED,
    PL_GAME_ERROR_TABLE_FULL,
    PL_GAME_ERROR_IN_USE,
    PL_GAME_ERROR_INVALID,
} PlGameError;

typedef struct PlGame PlGame;

/** Returns: (transfer full) (nullable): the game, or %NULL with what @rom is and what is needed */
PlGame *pl_game_new(PlRom *rom, GError **error);

/** Returns: (transfer full): the demo cartridge, which is built into the program */
PlRom *pl_demo_rom_new(void);

PlGame *pl_game_copy(const PlGame *game);
void pl_game_free(PlGame *game);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlGame, pl_game_free)

/** Returns: whether both hold the same; quick where they share their areas */
gboolean pl_game_equal(const PlGame *a, const PlGame *b);

/** Returns: whether the game differs from its ROM */
gboolean pl_game_is_edited(const PlGame *game);

/* Each changes with any edit: of the game, of the bytes of its ROM, and of its worlds. An area has
 * a revision of its own. */
PlRevision pl_game_get_revision(const PlGame *game);
PlRevision pl_game_get_rom_revision(const PlGame *game);
PlRevision pl_game_get_worlds_revision(const PlGame *game);

/** Returns: (transfer none): the ROM that the edits apply to, without them */
PlRom *pl_game_get_rom(const PlGame *game);
const PlLayout *pl_game_get_layout(const PlGame *game);
const PlCatalogue *pl_game_get_catalogue(const PlGame *game);
const PlTables *pl_game_get_tables(const PlGame *game);
PlTraits pl_game_get_traits(const PlGame *game, guint world);

/* The real areas, in order of pointer. A result lasts until the area is edited; ref it to keep it.
 */
guint pl_game_get_n_areas(const PlGame *game);
const PlArea *pl_game_get_area_at(const PlGame *game, guint index);

/** Returns: (nullable): the area with this id */
const PlArea *pl_game_get_area(const PlGame *game, PlId id);

/** Returns: (transfer none): a fresh copy of the area, now in its place, to change at once */
PlArea *pl_game_edit_area(PlGame *game, PlId id);

/**
 * pl_game_replace_area:
 *
 * Gives area @id the header, things and sources of @contents, and finds its links' targets. The
 * area keeps its type and series.
 */
void pl_game_replace_area(PlGame *game, PlId id, const PlArea *contents);

/** Returns: (transfer none): a stream of area @id as it would be saved, until that is edited */
const PlStream *pl_game_get_stream(const PlGame *game, PlId id, PlStreamKind kind);

/** Returns: the pointer, with the series in it; see pl_pointer_in_series() */
guint8 pl_game_get_pointer(const PlGame *game, PlId id);

/** Sets both the pointer and the target of @link from @pointer. The two must never disagree. */
void pl_game_aim_link(const PlGame *game, PlLink *link, guint8 pointer);

/** Returns: the real area that @pointer names, or PL_NO_ID; bit 7 is the series, if any */
PlId pl_game_find_pointer(const PlGame *game, guint8 pointer);
