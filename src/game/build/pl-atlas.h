/* pl-atlas.h: where every world number and every area pointer leads, step by step.
 *
 * The game checks none of its indices, so past the real worlds and areas it reads neighbouring
 * tables. The atlas is of the ROM as it would be saved, since moving a stream changes those.
 */
#pragma once

#include "game/model/pl-place.h"

/** The world number that a warp to the blank destination leads to. */
#define PL_MINUS_WORLD 35

typedef enum {
    PL_VERDICT_REAL,
    PL_VERDICT_WRONG_TYPE, /* the objects of a real area, under another type */
    PL_VERDICT_JUNK,
    PL_VERDICT_CRASHES,
    PL_VERDICT_OUTSIDE, /* its objects are not in the ROM */
    PL_N_VERDICTS,
} PlVerdict;

typedef struct {
    guint8 base; /* of the pointer's type, in the address tables */
    PlLocation location;
    int owner; /* the pointer of the real area that has this stream, or -1 */
} PlStreamTrace;

typedef struct {
    guint8 pointer;
    PlStreamTrace streams[PL_N_STREAMS];
    PlVerdict verdict;
} PlPointerTrace;

typedef struct {
    guint world, area_number;
    guint8 offset, entry; /* the world's byte, and with the area number the level table's index */
    guint8 byte;          /* of the level table, top bit included */
} PlWorldTrace;

typedef struct PlAtlas PlAtlas;

/** Returns: (transfer full): the atlas of @game as it is now */
PlAtlas *pl_atlas_new(const PlGame *game);
void pl_atlas_free(PlAtlas *atlas);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlAtlas, pl_atlas_free)

/** Returns: (transfer none): the game as it would be saved; its area ids are its own */
const PlGame *pl_atlas_get_game(const PlAtlas *atlas);

PlWorldTrace pl_atlas_trace_world(const PlAtlas *atlas, guint world, guint area_number);

/** Returns: (transfer none): the trace, which is made when it is first asked for */
const PlPointerTrace *pl_atlas_trace_pointer(PlAtlas *atlas, guint8 pointer);

/** Returns: (transfer full) (nullable): what the game reads for @pointer; %NULL if not from ROM */
PlArea *pl_atlas_get_area(PlAtlas *atlas, guint8 pointer);

/** Returns: (transfer full): @trace in words, a line for each step; @world may be %NULL */
char *pl_atlas_describe(const PlAtlas *atlas, const PlWorldTrace *world,
                        const PlPointerTrace *trace);

const PlName *pl_verdict_name(PlVerdict verdict);

/** Returns: (transfer full): the sign that the game shows for a world: "9", "A", "␣" or "#37" */
char *pl_world_get_sign(guint world);

/** Returns: (transfer full) (nullable): how the minus world of @after differs from @before's */
char *pl_describe_minus_world_change(PlRom *before, PlRom *after);

/** Returns: whether world numbers past the last lead anywhere; the sequels stop there */
static inline gboolean pl_game_has_glitch_worlds(const PlGame *game)
{
    return pl_layout_count_fixed_worlds(pl_game_get_layout(game)) == 0;
}
