/* pl-arranger.h: making one of a game's tunes from a MIDI file. docs/midi.md says how. */
#pragma once

#include "game/music/pl-music.h"
#include "music/midi/pl-midi.h"

/* For any of the choices: the arranger decides. */
#define PL_AUTOMATIC G_MININT
#define PL_NO_PART (-1)
#define PL_MOST_TRANSPOSITION 48

typedef enum {
    PL_LINE_HIGHEST,
    PL_LINE_SECOND, /* the next below that, where several notes sound together */
    PL_LINE_LOWEST,
    PL_N_LINES,
} PlLine;

typedef struct {
    int part;    /* an index into the file's parts, or PL_NO_PART for silence */
    int line;    /* a PlLine: which note it takes of a chord */
    int octaves; /* by which the voice is moved, besides the transposition */
} PlVoiceChoice;

typedef struct {
    PlVoiceChoice voices[PL_N_VOICES];
    int transposition;       /* of all but the drums, in semitones */
    int tempo;               /* in per cent of the file's */
    int first_bar, last_bar; /* from 1 */
} PlArrangerChoices;

/** Returns: choices that are all PL_AUTOMATIC */
PlArrangerChoices pl_arranger_choices_default(void);

typedef struct {
    PlTune *tune;              /* which pl_game_set_only_tune() takes */
    PlArrangerChoices choices; /* as they were made: none is PL_AUTOMATIC */
    guint n_bars;              /* in the whole file */
    double beats_a_minute;     /* as it is played at its start */
    /* It is too large for the pool only if the choices left nothing out that would help. */
    PlMusicSpace space;
    GStrv notes; /* a translated sentence for each thing that was dropped or moved */
} PlArrangement;

/** Safe on any thread. Returns: (transfer full) (nullable): the file as tune @id of @music */
PlArrangement *pl_arrange_midi(const PlMidi *midi, const PlMusic *music, PlTuneId id,
                               const PlArrangerChoices *choices, GError **error);
void pl_arrangement_free(PlArrangement *arrangement);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlArrangement, pl_arrangement_free)

/** Returns: (transfer full): for people: "2: Flute (124 notes)"; parts count from 1 there */
char *pl_arranger_describe_part(const PlMidi *midi, guint part);
