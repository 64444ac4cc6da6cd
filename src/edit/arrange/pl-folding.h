/* pl-folding.h: finding what repeats in a piece, and where to cut it into patterns. */
#pragma once

#include "edit/score/pl-stave.h"

/* Frames that differ by less were only rounded in other ways. */
#define PL_SAME_TIME 0.02
#define PL_USUAL_HEADER_BYTES 6

/** Where a pattern may start. */
typedef struct {
    double frame;
    gboolean is_cut; /* one must */
    guint8 timbre;   /* from here on */
} PlSeam;

/** The notes of one pattern. */
typedef struct {
    GArray *lines[PL_N_VOICES]; /* PlTones, in frames from its start, and cut at its end */
    double frames;
    guint8 timbre;
    guint n_uses;
} PlStrain;

typedef struct {
    double start; /* in frames */
    guint strain;
} PlStrainUse;

typedef struct {
    GPtrArray *strains;
    GArray *order; /* PlStrainUses */
    guint bytes;   /* roughly, with headers and the order */
} PlFolding;

typedef struct {
    GArray *const *lines; /* for each voice, PlTones in frames */
    const GArray *seams;  /* PlSeams, from the start to the end */
    /* Of a pattern, roughly. With 0, only the seams that must be are cuts. */
    guint most_bytes;
    gboolean needs_one_period; /* if all of it repeats */
} PlFoldingPlan;

PlFolding *pl_folding_new(const PlFoldingPlan *plan);
void pl_folding_free(PlFolding *folding);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlFolding, pl_folding_free)

static inline PlStrain *pl_folding_get_strain(const PlFolding *folding, guint index)
{
    return g_ptr_array_index(folding->strains, index);
}

static inline PlStrainUse *pl_folding_get_use(const PlFolding *folding, guint place)
{
    return &g_array_index(folding->order, PlStrainUse, place);
}
