/* pl-overlap.h: streams that share bytes, or run on into bytes that are not theirs.
 *
 * A stream's *spill* is what comes after its own bytes and after all that the game can read of it
 * while anyone plays. The editor shows the spill, but it takes no room and is not kept.
 */
#pragma once

#include "game/model/pl-areas.h"

/** While the game is being opened: gives each stream in its origin a PlOverlap. */
void pl_overlap_survey(const PlGame *game);

/** Returns: whether the first bytes of @stream are @bytes */
gboolean pl_stream_begins_with(const PlStream *stream, GBytes *bytes);

/** Makes @bytes that stream of area @id. They need no end marker. */
void pl_game_read_stream(PlGame *game, PlId id, PlStreamKind kind, GBytes *bytes);

/** Ends each stream whose records an edit has rearranged before what was its spill, since sorting
 * would bring that into play. */
void pl_game_drop_spill(PlGame *game);

/** Removes from a stream of area @id the unchanged things that it read from bytes of others. */
void pl_game_end_stream(PlGame *game, PlId id, PlStreamKind kind);

/** Returns: (transfer full): the game as it is stored, in which no stream has any spill */
PlGame *pl_game_cut_streams(const PlGame *game);

/** Returns: (transfer full): @game with the spill that @saved has, where the rest is the same. So a
 * spill that has changed with its neighbours is not taken for an edit */
PlGame *pl_game_take_spill(const PlGame *game, const PlGame *saved);
