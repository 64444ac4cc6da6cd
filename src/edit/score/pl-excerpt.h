/* pl-excerpt.h: the bars of a MIDI file, and the stretch of them that is to become a tune. */
#pragma once

#include "edit/score/pl-arranger-choices.h"
#include "music/midi/pl-midi.h"
#include "music/model/pl-kit.h"

/** Times are ticks, and bars count from 1. */
typedef struct {
    const PlMidi *midi;
    GArray *metre_bars; /* doubles: the bar in which each of its metres starts */
    guint n_bars;

    double frame_rate; /* frames for a second of the file, at the chosen tempo */
    gboolean is_exact; /* as pl_midi_keeps_to_frames() says */

    guint first_bar, last_bar;
    guint wanted_last_bar; /* later, in a file that is far longer than any tune can be */
    double start, end, loop;
    double pickup;           /* how long before a bar line it starts, and so also ends */
    gboolean has_loop_marks; /* that are heeded */
    gboolean has_tail;       /* notes follow the end of the marked loop */
    GArray *cuts;            /* doubles: where markers start patterns, in order */
} PlExcerpt;

/** @midi: must outlive it. Returns: (transfer full) (nullable): the bars that @choices ask for */
PlExcerpt *pl_excerpt_new(const PlMidi *midi, const PlKit *kit, const PlArrangerChoices *choices,
                          GError **error);
void pl_excerpt_free(PlExcerpt *excerpt);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlExcerpt, pl_excerpt_free)

guint pl_excerpt_find_bar(const PlExcerpt *excerpt, double tick);
double pl_excerpt_get_bar_start(const PlExcerpt *excerpt, guint bar);
double pl_excerpt_get_bar_length(const PlExcerpt *excerpt, guint bar);

/** Returns: where the tune ends if @bar is its last */
double pl_excerpt_get_end(const PlExcerpt *excerpt, guint bar);

/** Returns: by how many ticks a note may come before its beat, and still belong to it */
double pl_excerpt_get_slack(const PlExcerpt *excerpt);

/** Returns: the index of the first of the PlMidiNotes in @notes that starts at @tick or later */
guint pl_midi_notes_find(const GArray *notes, double tick);
