/* pl-step-word.h: one step of a voice as a word, such as "C#4:18/12+sweep". */
#pragma once

#include "music/model/pl-kit.h"

/* In the place of frames that a word does not state. */
#define PL_UNSTATED 0

/** Appends @length as "18", or as "18/12" if it states its hurried frames. */
void pl_length_write_word(PlLength length, GString *text);
gboolean pl_length_read_word(const char *word, PlLength *length, GError **error);

/** Appends @step, with as much of its length as it states. */
void pl_step_write_word(const PlStep *step, PlVoice voice, GString *text);

/** @word is in any case. Whether a driver can play the step is not looked at. */
gboolean pl_step_read_word(const char *word, PlVoice voice, PlStep *step, GError **error);

/** Fails with @word, cut short if it is long, and the @cause. Returns: %FALSE */
gboolean pl_word_refuse(const char *word, const char *cause, GError **error);
