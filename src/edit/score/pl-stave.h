/* pl-stave.h: the notes of one part, put on a grid if they were played by hand, and drawing single
 * lines from its chords. */
#pragma once

#include "edit/score/pl-excerpt.h"

/** A note on its way from the file into a tune. */
typedef struct {
    double start, end; /* in ticks; in frames once it is in a draft */
    double tick;       /* on which the file has it */
    guint part;
    guint8 pitch, velocity;
    guint8 takers;   /* in a stave: a bit for each PlLine that a voice has taken it for */
    gboolean sweeps; /* as after PL_MARK_SWEEPS */
} PlTone;

static inline GArray *pl_tones_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(PlTone));
}

static inline PlTone *pl_tones_get(const GArray *tones, guint index)
{
    return &g_array_index(tones, PlTone, index);
}

/** Returns: the index of the first that starts at @time or later */
guint pl_tones_find(const GArray *tones, double time);

/** By start, and then from the highest. */
void pl_tones_sort(GArray *tones);

/** How many notes something befell, and where in the file the first and the last are. */
typedef struct {
    guint count;
    double first, last;
} PlLoss;

void pl_loss_add(PlLoss *loss, const PlTone *tone);

typedef struct {
    const PlMidiPart *part;
    guint index;
    double beat;   /* in ticks */
    GArray *tones; /* sorted */
    gboolean has_chords;
    gboolean is_quantised; /* here, since the file's was not */
    guint divide;          /* the pitch between its two hands; 0 if it seems not to have two */
} PlStave;

/** Returns: (transfer full): what part @index has within @excerpt */
PlStave *pl_stave_new(const PlExcerpt *excerpt, guint index);
void pl_stave_free(PlStave *stave);

typedef struct {
    PlLine line;
    double start, end;
    gboolean is_one_hand; /* another voice has the line at the other edge of the part */
} PlPick;

/** Returns: (transfer full): the PlTones of that line, but none that is taken for another */
GArray *pl_stave_pick(const PlStave *stave, const PlPick *pick);

/** The same, and they are taken now. */
GArray *pl_stave_take(PlStave *stave, const PlPick *pick);
