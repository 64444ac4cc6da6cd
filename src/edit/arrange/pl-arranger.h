/* pl-arranger.h: making one of a game's tunes from a MIDI file. docs/midi.md says how. */
#pragma once

#include "edit/score/pl-arranger-choices.h"
#include "game/music/pl-music.h"
#include "music/midi/pl-midi.h"

/** Returns: choices that are all PL_AUTOMATIC */
PlArrangerChoices pl_arranger_choices_default(void);

typedef struct {
    PlTune *tune;              /* which pl_game_set_only_tune() takes */
    PlArrangerChoices choices; /* as they were made: none is PL_AUTOMATIC */
    guint n_bars;              /* in the whole file */
    double beats_a_minute;     /* as it is played at its start */
    /* It is too large for the pool only if the choices left nothing out that would help. */
    PlMusicSpace space;
    GStrv notes;    /* a translated sentence for each thing that was dropped or moved */
    char *shortage; /* the one of them that says what to do if it is too large; otherwise %NULL */
    gboolean wants_expand; /* it did not fit as it was, and Expand would give more room */

    /* How true it is. What the file has t seconds after @start_seconds is played (t × @stretch)
     * seconds into the tune, give or take @largest_shift frames. */
    double start_seconds, stretch, largest_shift;
    guint n_moved; /* notes that are in another octave than the rest of their voice */
} PlArrangement;

/** Safe on any thread. Returns: (transfer full) (nullable): the file as tune @id of @music */
PlArrangement *pl_arrange_midi(const PlMidi *midi, const PlMusic *music, PlTuneId id,
                               const PlArrangerChoices *choices, GError **error);
void pl_arrangement_free(PlArrangement *arrangement);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlArrangement, pl_arrangement_free)

/** Returns: (transfer full): for people: "2: Flute (124 notes)"; parts count from 1 there */
char *pl_arranger_describe_part(const PlMidi *midi, guint part);
