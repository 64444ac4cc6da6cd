/* pl-recording.h: the title's demo, as steps that each hold some buttons for some frames.
 *
 * As text, it is the steps with spaces between: "right:66 right+a:13 wait:30".
 */
#pragma once

#include "game/model/pl-game.h"
#include "nes/pl-nes.h"

#define PL_RECORDING_KEY "title-demo"

/* The game counts both in a byte, and the end takes the place of a step. */
#define PL_MAX_STEPS 254
#define PL_MAX_RECORDED_STEP_FRAMES 255

/** The game reads Start and Select from the real pad, so they do nothing in a demo. */
#define PL_STEP_BUTTONS (G_MAXUINT8 & ~(PL_NES_BUTTON_START | PL_NES_BUTTON_SELECT))

typedef struct {
    guint8 buttons; /* PlNesButton flags */
    guint8 frames;  /* from 1 */
} PlRecordedStep;

typedef struct {
    guint n_steps;
    PlRecordedStep steps[PL_MAX_STEPS];
} PlRecording;

/** Returns: how many steps the ROM can hold, whatever it holds now; 0 if its demo is not found */
guint pl_recording_get_room(const PlLayout *layout);

/** Returns: the translated reason for a room of 0 */
const char *pl_recording_explain_absence(void);

void pl_recording_read(PlRecording *recording, const PlLayout *layout);

/** Returns: the byte by which the game knows the #PlNesButton flags in @buttons, or the reverse */
guint8 pl_recording_mirror_buttons(guint8 buttons);

guint pl_recording_count_frames(const PlRecording *recording);

/** Returns: (transfer full): the text */
char *pl_recording_spell(const PlRecording *recording);

/** Reads @text into at most @room steps. One that is too long becomes several. */
gboolean pl_recording_parse(PlRecording *recording, const char *text, guint room, GError **error);
