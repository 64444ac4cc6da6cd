#include "music/format/pl-encode.h"

#include <glib/gi18n.h>

#include "music/format/pl-codes.h"
#include "music/model/pl-notes.h"

typedef struct {
    const PlKit *kit;
    PlRow row;
} Writer;

static void put(GByteArray *bytes, guint8 byte)
{
    g_byte_array_append(bytes, &byte, 1);
}

static guint find_index(const Writer *writer, PlLength length, guint first)
{
    int index = pl_row_find(&writer->row, length, writer->kit->hurries, first);

    return MAX(index, 0);
}

/* A stop has no length of its own to state, so it states that of the next note. */
static const PlStep *skip_stops(const GArray *steps, guint index)
{
    while (index + 1 < steps->len && (pl_steps_get(steps, index)->marks & PL_MARK_STOPS))
        index++;
    return pl_steps_get(steps, index);
}

static GByteArray *write_stated_voice(const Writer *writer, PlVoice voice, const GArray *steps)
{
    GByteArray *bytes = g_byte_array_new();
    PlLength length = { 0 };

    for (guint i = 0; i < steps->len; i++) {
        const PlStep *step = pl_steps_get(steps, i);
        gboolean stops = (step->marks & PL_MARK_STOPS) != 0;
        guint8 code = stops ? PL_CODE_ZERO : pl_kit_get_code(writer->kit, voice, step);

        if (step->marks & PL_MARK_INHERITS)
            length = step->length;
        if ((step->marks & PL_MARK_RESTATES) ||
            (!stops && (!pl_length_equal(step->length, length) ||
                        (pl_code_needs_length(code) &&
                         (code != PL_CODE_ZERO || voice == PL_VOICE_MELODY))))) {
            length = skip_stops(steps, i)->length;
            put(bytes, PL_CODE_IS_LENGTH | find_index(writer, length, 0));
        }
        put(bytes, code);
    }
    if (voice == PL_VOICE_MELODY)
        put(bytes, PL_CODE_ZERO);
    return bytes;
}

static GByteArray *write_joint_voice(const Writer *writer, PlVoice voice, const GArray *steps)
{
    GByteArray *bytes = g_byte_array_new();

    for (guint i = 0; i < steps->len; i++) {
        const PlStep *step = pl_steps_get(steps, i);
        guint8 code = pl_kit_get_code(writer->kit, voice, step);

        if (step->marks & PL_MARK_SWEEPS)
            put(bytes, PL_CODE_ZERO);
        put(bytes,
            pl_joint_code_make(code, find_index(writer, step->length, code == PL_CODE_ZERO)));
    }
    return bytes;
}

static GByteArray *fold_beats(const GByteArray *beats, guint period)
{
    if (period + 1 >= beats->len)
        period = beats->len;

    GByteArray *bytes = g_byte_array_append(g_byte_array_new(), beats->data, period);
    if (period < beats->len)
        put(bytes, PL_CODE_ZERO);
    return bytes;
}

/* With the first length of a row, the note whose code is 0 would be a zero. */
static guint find_never_first(const PlPattern *pattern, const PlKit *kit, const PlLengths *lengths)
{
    guint never_first = 0;

    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        const GArray *steps = pl_voice_has_joint_codes(voice) ? pattern->voices[voice] : NULL;

        for (guint i = 0; steps != NULL && i < steps->len; i++) {
            if (pl_kit_get_code(kit, voice, pl_steps_get(steps, i)) == PL_CODE_ZERO)
                never_first |=
                    1U << MAX(pl_lengths_find(lengths, pl_steps_get(steps, i)->length), 0);
        }
    }
    return never_first;
}

/* Gives each length the place in @habit of the one that the same step had in @before. */
static void follow_voice(const PlStoredPattern *before, const PlKit *kit, PlVoice voice,
                         const GArray *steps, PlRow *habit)
{
    const GArray *old = before->pattern->voices[voice];

    for (guint i = 0; steps != NULL && old != NULL && i < MIN(steps->len, old->len); i++) {
        const PlStep *step = pl_steps_get(steps, i);
        int index = pl_row_find(&before->row, pl_steps_get(old, i)->length, kit->hurries, 0);

        if (step->pitch != pl_steps_get(old, i)->pitch || (step->marks & PL_MARK_STOPS))
            return;
        if (index < 0 || habit->frames[index] != 0 ||
            pl_row_find(habit, step->length, kit->hurries, 0) >= 0)
            continue;
        habit->frames[index] = step->length.frames[PL_SPEED_USUAL];
        if (kit->hurries)
            habit->frames[PL_ROW_SIZE + index] = step->length.frames[PL_SPEED_HURRIED];
    }
}

gboolean pl_pattern_encode(const PlPattern *pattern, const PlKit *kit,
                           const PlStoredPattern *before, PlRows *rows, PlPatternBytes *bytes,
                           GError **error)
{
    Writer writer = { kit };
    PlRow habit = { 0 };
    PlLengths lengths = { 0 };

    if (!pl_pattern_check(pattern, kit, error))
        return FALSE;
    pl_lengths_add_pattern(&lengths, pattern);
    for (PlVoice voice = 0; voice < PL_N_VOICES && before != NULL; voice++)
        follow_voice(before, kit, voice, pattern->voices[voice], &habit);
    if (!pl_rows_choose(rows, kit, &lengths, find_never_first(pattern, kit, &lengths), &habit,
                        &bytes->row, &writer.row))
        return pl_music_fail(error, PL_MUSIC_ERROR_INVALID,
                             _("The game cannot play these notes with so many lengths."));
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        const GArray *steps = pattern->voices[voice];

        if (voice != PL_VOICE_MELODY && (steps == NULL || steps->len == 0))
            continue;
        bytes->voices[voice] =
            (pl_voice_has_joint_codes(voice) ? write_joint_voice
                                             : write_stated_voice)(&writer, voice, steps);
        bytes->least_offsets[voice] = voice != PL_VOICE_BASS || kit->is_for_disk;
    }
    if (bytes->voices[PL_VOICE_DRUMS] != NULL) {
        bytes->beats = bytes->voices[PL_VOICE_DRUMS];
        bytes->voices[PL_VOICE_DRUMS] =
            fold_beats(bytes->beats, pl_steps_find_period(pattern->voices[PL_VOICE_DRUMS]));
    }
    return TRUE;
}

void pl_pattern_bytes_clear(PlPatternBytes *bytes)
{
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++)
        g_clear_pointer(&bytes->voices[voice], g_byte_array_unref);
    g_clear_pointer(&bytes->beats, g_byte_array_unref);
}
