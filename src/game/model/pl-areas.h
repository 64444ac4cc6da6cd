/* pl-areas.h: the areas of a game, and the pointers by which it knows them.
 *
 * An area's pointer is its type and its place among that type's areas. So making, deleting or
 * retyping one may change the pointers of others, and levels and links follow.
 */
#pragma once

#include "game/model/pl-game.h"

#define PL_POINTER_MASK (PL_N_POINTERS - 1)

/** An area with its streams, which are encoded when first asked for. Games share these. */
typedef struct PlEncodedArea PlEncodedArea;

/** The state of PL_PART_AREAS. */
typedef struct {
    PlEncodedArea *list[PL_N_POINTERS]; /* in order of pointer, which is by rank and this order */
    guint count;
    PlId last_id;
} PlAreas;

void pl_areas_share(gpointer areas);
void pl_areas_clear(gpointer areas);

/** Returns: what orders the areas: their series, and then their type */
static inline guint pl_area_get_rank(const PlArea *area)
{
    return area->series * PL_N_AREA_TYPES + area->type;
}

/* The real areas, in order of pointer. Each lasts until it is edited; ref it to keep it. */
guint pl_game_get_n_areas(const PlGame *game);
const PlArea *pl_game_get_area_at(const PlGame *game, guint index);

/** Returns: (nullable): the area with this id */
const PlArea *pl_game_get_area(const PlGame *game, PlId id);

/** Returns: whether both have the same areas, with the same ids and maze checks */
gboolean pl_game_has_equal_areas(const PlGame *a, const PlGame *b);

/** Returns: the index of area @id, or -1 */
int pl_game_find_index(const PlGame *game, PlId id);

/** Returns: (transfer none): a fresh copy of the area, now in its place, to change at once */
PlArea *pl_game_edit_area(PlGame *game, PlId id);

/** Gives area @id all of @contents but its type and series, and finds its links' targets. */
void pl_game_replace_area(PlGame *game, PlId id, const PlArea *contents);

/** Returns: (transfer none): a stream of area @id as it would be saved, until that is edited */
const PlStream *pl_game_get_stream(const PlGame *game, PlId id, PlStreamKind kind);

/* Pointers */

static inline PlAreaType pl_pointer_get_type(guint8 pointer)
{
    return (PlAreaType)((pointer & PL_POINTER_MASK) / PL_AREAS_PER_TYPE);
}

static inline guint pl_pointer_get_index(guint8 pointer)
{
    return pointer % PL_AREAS_PER_TYPE;
}

static inline guint8 pl_make_pointer(PlAreaType type, guint index)
{
    return type * PL_AREAS_PER_TYPE + index;
}

/* In a game with two series, the editor keeps the series in the top bit, which the game ignores. */
static inline guint8 pl_pointer_in_series(guint8 pointer, guint series)
{
    return series * PL_N_POINTERS | (pointer & PL_POINTER_MASK);
}

static inline guint pl_pointer_get_series(guint8 pointer)
{
    return pointer / PL_N_POINTERS;
}

/** Returns: the pointer, with the series in it; see pl_pointer_in_series() */
guint8 pl_game_get_pointer(const PlGame *game, PlId id);

/** Sets both the pointer and the target of @link from @pointer. The two must never disagree. */
void pl_game_aim_link(const PlGame *game, PlLink *link, guint8 pointer);

/** Returns: the real area that @pointer names, or PL_NO_ID; bit 7 is the series, if any */
PlId pl_game_find_pointer(const PlGame *game, guint8 pointer);

/** Gives each link of @area the target that its pointer names. */
void pl_game_resolve_links(const PlGame *game, PlArea *area);

/* Making, deleting and retyping */

/* How many areas a series has, of all types together, and how many its tables can hold. */
guint pl_game_count_areas(const PlGame *game, guint series);
guint pl_game_get_area_capacity(const PlGame *game, guint series);

/** Adds a copy of @contents, of its type and series. Returns: the new id, or else PL_NO_ID */
PlId pl_game_add_area(PlGame *game, const PlArea *contents, GError **error);

/** Also deletes the links that lead to the area. No level may have it as its own. */
void pl_game_remove_area(PlGame *game, PlId id);

gboolean pl_game_set_area_type(PlGame *game, PlId id, PlAreaType type, GError **error);

/** Removes every object, enemy and loop of the area, and keeps its header. */
void pl_game_clear_area(PlGame *game, PlId id);

/** For reading a game: takes @area, with its id, to be that at @index, or a new last one. */
void pl_game_put_area(PlGame *game, guint index, PlArea *area);
