/* pl-setups.h: giving an area its own time, colours, set of tiles and tune.
 *
 * Each is a key with a value as text, for the window and the command line alike:
 *
 *     time       1 to 999, or usual
 *     colours    own, which starts from those that the area has, or usual
 *     tile-set   1 to 16; or new, for a copy of the one that the area has
 *     tune       the name of one that is no jingle, or usual
 *
 * An area with its own colours has a key for each too, as pl_colour_get_key() spells them.
 */
#pragma once

#include "edit/document/pl-document.h"
#include "game/art/pl-colour-keys.h"

#define PL_SETUP_KEY_TIME "time"
#define PL_SETUP_KEY_COLOURS "colours"
#define PL_SETUP_KEY_TILE_SET "tile-set"
#define PL_SETUP_KEY_TUNE "tune"

#define PL_SETUP_USUAL "usual"
#define PL_SETUP_OWN "own"
#define PL_SETUP_NEW "new"

/** Returns: (transfer full): a PlAssignment for each key of @area, with the value that it has */
GArray *pl_setup_list(const PlArea *area);

/** Returns: whether @key is that of one of an area's own colours */
gboolean pl_setup_names_colour(const char *key);

/** @place: a real area. Returns: whether it took the value; if not, @game is as it was */
gboolean pl_setup_assign(PlGame *game, const PlPlace *place, const PlAssignment *assignment,
                         GError **error);

/** The same for the shown area, as one undo step. A run of changes of the time is one. */
gboolean pl_command_set_setup(PlDocument *document, const char *key, const char *value,
                              GError **error);

/* Sets of tiles, from 0 */

/** Makes @set a copy of @model, unless it has been made. */
gboolean pl_game_provide_tile_set(PlGame *game, guint set, guint model, GError **error);

/** Returns: the first set that was free, which is now a copy of @model; 0 with an error */
guint pl_game_add_tile_set(PlGame *game, guint model, GError **error);

/** Fails unless @set has been made. */
gboolean pl_game_check_tile_set(const PlGame *game, guint set, GError **error);

/** Returns: how many areas have chosen @set */
guint pl_game_count_tile_set_users(const PlGame *game, guint set);

/** Returns: the set in which the shown area is drawn */
guint pl_document_get_tile_set(PlDocument *document);

/** Removes that set, unless it is the game's own, as one undo step. */
void pl_command_remove_tile_set(PlDocument *document);
