/* pl-arranger-choices.h: what people can decide about the making of a tune from a MIDI file. */
#pragma once

#include "music/model/pl-tune.h"

/* For any of the choices: the arranger decides. */
#define PL_AUTOMATIC G_MININT
#define PL_NO_PART (-1)
#define PL_MOST_TRANSPOSITION 48
#define PL_MOST_OCTAVES (PL_MOST_TRANSPOSITION / PL_OCTAVE)
#define PL_OWN_TEMPO 100 /* per cent */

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
