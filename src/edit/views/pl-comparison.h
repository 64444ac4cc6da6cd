/* pl-comparison.h: a thing or a floor in each of the contexts that choose other metatiles. */
#pragma once

#include "edit/things/pl-thing.h"
#include "render/pl-render.h"

typedef enum {
    PL_CASE_OVERWORLD,
    PL_CASE_UNDERGROUND,
    PL_CASE_WATER,
    PL_CASE_CASTLE,
    PL_CASE_CLOUD,
    PL_CASE_UNDERGROUND_CLOUD,
    PL_CASE_WORLD_8_WATER,
    PL_N_CASES,
} PlCase;

/** For pl_comparison_new_floor(): every pattern, side by side. */
#define PL_ALL_FLOORS PL_N_FLOORS

typedef enum {
    PL_STRENGTH_NONE, /* the player passes through it */
    PL_STRENGTH_BREAKABLE,
    PL_STRENGTH_UNBREAKABLE,
} PlStrength;

typedef struct {
    const char *title; /* translated */
    PlContext context;
    PlImage *image; /* NULL if the game shows nothing */
    guint32 backdrop;
    gboolean differs; /* from the usual context's, in metatiles or an enemy's picture */
    char *reason;     /* a line for each rule that applies; may be empty */
    PlStrength strength;
} PlComparisonEntry;

typedef struct {
    PlComparisonEntry entries[PL_N_CASES];
} PlComparison;

/* Each returns (transfer full) how its subject looks, set against how it does in @usual. */
PlComparison *pl_comparison_new_thing(const PlGame *game, const PlThing *thing, PlStyle style,
                                      const PlContext *usual);
PlComparison *pl_comparison_new_floor(const PlGame *game, guint floor, const PlContext *usual);

void pl_comparison_free(PlComparison *comparison);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlComparison, pl_comparison_free)

/** Returns: the translated words for @strength, which are empty for PL_STRENGTH_NONE */
const char *pl_strength_get_label(PlStrength strength);

/** Returns: (transfer full): the entry's title, marked if it differs */
char *pl_comparison_entry_get_heading(const PlComparisonEntry *entry);

/** Returns: (transfer full): its heading, reason and strength, each on lines of its own */
char *pl_comparison_entry_describe(const PlComparisonEntry *entry);
