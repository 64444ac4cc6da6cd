/* pl-midi-choices.h: the arranger's choices, as the options of `import` spell them. */
#pragma once

#include "cli/pl-invocation.h"
#include "edit/arrange/pl-arranger.h"

/** Each is %NULL, or as it was typed. */
typedef struct {
    char *voices[PL_N_VOICES];
    char *transposition, *tempo, *bars;
} PlMidiOptions;

gboolean pl_midi_options_are_given(const PlMidiOptions *options);

/** What is not given is PL_AUTOMATIC. Parts and voices must be those of @midi and @kit. */
gboolean pl_midi_options_parse(const PlMidiOptions *options, const PlMidi *midi, const PlKit *kit,
                               PlArrangerChoices *choices, GError **error);

/** Reports each choice that was made, as the option that would make it. */
void pl_midi_choices_report(PlInvocation *invocation, const PlArrangement *arrangement,
                            const PlMidi *midi, const PlKit *kit);
