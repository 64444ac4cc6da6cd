/* pl-tune-editor.h: where the user is in the music of a document, and how a changed tune gets
 * there.
 *
 * It shows one pattern at a time. It follows undo and changes from outside to what they changed.
 * The commands are in pl-note-commands.h and pl-tune-commands.h. Times are frames at the usual
 * speed, from the start of the pattern.
 *
 * Signals:
 *   tunes-changed: some tune is another now; "changed" follows
 *   changed:       anything in the state
 *   sounded (guint pitch, guint frames): a note of the chosen voice is to be heard
 */
#pragma once

#include "edit/document/pl-document.h"
#include "game/music/pl-music.h"
#include "music/model/pl-notes.h"

#define PL_MAX_METRE 12

/** All of it lasts until the next signal. Without music there is only the @remark, on why not. */
typedef struct {
    PlMusic *music; /* nullable */
    PlTuneId id;
    const PlTune *tune;
    const PlKit *kit;
    guint beat;  /* the frames of a quarter note */
    guint metre; /* the beats in a bar. A ROM does not keep this. */

    guint place;   /* in the order */
    guint pattern; /* the index of the one that is played there */
    guint frames;  /* which it lasts */
    GArray *notes[PL_N_VOICES];
    GArray *lengths; /* guints, rising: those that a note can have */

    PlVoice voice;     /* one that the tune has */
    guint cursor;      /* a time, up to the end */
    guint pitch;       /* the cursor's, which the voice can play */
    guint length;      /* of a new note */
    GArray *selection; /* guints: the starts of some notes of the voice */

    char *remark; /* nullable: on the last command */
    gboolean is_refusal;
} PlTuneState;

/** Notes that were copied. They start from 0. */
typedef struct {
    GArray *notes;
    guint beat;
    gboolean are_drums;
} PlNoteClip;

#define PL_TYPE_TUNE_EDITOR (pl_tune_editor_get_type())
G_DECLARE_FINAL_TYPE(PlTuneEditor, pl_tune_editor, PL, TUNE_EDITOR, GObject)

PlTuneEditor *pl_tune_editor_new(PlDocument *document);

PlDocument *pl_tune_editor_get_document(PlTuneEditor *self);
const PlTuneState *pl_tune_editor_get_state(PlTuneEditor *self);
PlNoteClip *pl_tune_editor_get_clip(PlTuneEditor *self);

/** Returns: that of the pool which has the tune */
PlMusicSpace pl_tune_editor_get_space(PlTuneEditor *self);

/* These take the nearest that can be had, and end the remark. All else needs there to be music. */

void pl_tune_editor_show_tune(PlTuneEditor *self, PlTuneId id);
void pl_tune_editor_show_place(PlTuneEditor *self, guint place);
void pl_tune_editor_set_voice(PlTuneEditor *self, PlVoice voice);
void pl_tune_editor_set_cursor(PlTuneEditor *self, guint time, guint pitch);
void pl_tune_editor_set_length(PlTuneEditor *self, guint frames);
void pl_tune_editor_set_metre(PlTuneEditor *self, guint metre);

/** @notes: (nullable): PlNotes of the voice */
void pl_tune_editor_select(PlTuneEditor *self, const GArray *notes);

/* For the commands */

/**
 * pl_tune_editor_apply:
 * @tune: what the shown tune becomes, as one undo step
 * @place: of @tune, to show then
 * @beat: that @tune is meant to have, or 0 to guess that and the metre anew
 *
 * Returns: whether it was taken; if not, the remark says why
 */
gboolean pl_tune_editor_apply(PlTuneEditor *self, const char *label, const PlTune *tune,
                              guint place, guint beat);

void pl_tune_editor_remark(PlTuneEditor *self, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Each makes a remark on why a command is refused, and returns %FALSE. */
gboolean pl_tune_editor_refuse(PlTuneEditor *self, const char *format, ...) G_GNUC_PRINTF(2, 3);
gboolean pl_tune_editor_fail(PlTuneEditor *self, const GError *error);

void pl_tune_editor_sound(PlTuneEditor *self, guint pitch, guint frames);

static inline const PlNote *pl_notes_get(const GArray *notes, guint index)
{
    return &g_array_index(notes, PlNote, index);
}

static inline guint pl_note_get_end(const PlNote *note)
{
    return note->start + note->frames;
}

/** Returns: (nullable): the one of @notes that sounds at @time */
const PlNote *pl_notes_find(const GArray *notes, guint time);

gboolean pl_tune_state_is_selected(const PlTuneState *state, const PlNote *note);

/** Returns: the number, in the whole tune, of the bar with which the shown place begins */
guint pl_tune_state_get_first_bar(const PlTuneState *state);

/** Returns: the length nearest to @frames that a note can have */
guint pl_tune_state_find_length(const PlTuneState *state, double frames);
