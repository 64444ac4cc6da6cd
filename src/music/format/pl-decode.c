#include "music/format/pl-decode.h"

#include "music/format/pl-codes.h"

/* What a counter that holds 0 counts down from. */
static const PlLength longest = { { PL_MAX_STEP_FRAMES, PL_MAX_STEP_FRAMES } };

typedef struct {
    const PlDriver *driver;
    const PlKit *kit;
    PlLength lengths[PL_N_VOICES]; /* as they were last stated, in any pattern */
    /* The pattern may follow other things than it does now. It is then read as far as any length
     * that a voice inherits could make the driver go. */
    gboolean may_follow_others;

    PlStoredPattern stored;
    guint ends[PL_N_SPEEDS];
} Reader;

/** How far one voice has been read. */
typedef struct {
    PlVoice voice;
    guint start, offset; /* which goes on past the 255 at which the driver's wraps */
    guint times[PL_N_SPEEDS];
    gboolean has_stated, has_length, is_stated_ahead;
} Cursor;

static guint8 read_header(const Reader *reader, guint place)
{
    return pl_driver_read(reader->driver, reader->stored.header + place);
}

static guint8 read_byte(Reader *reader, Cursor *cursor)
{
    PlByteRun *span = &reader->stored.spans[cursor->voice];
    guint offset = cursor->offset++;

    *span = (PlByteRun){ cursor->start, MAX(span->size, cursor->offset - cursor->start) };
    return pl_driver_read(reader->driver, reader->stored.address + offset % PL_DRIVER_REACH);
}

static PlLength read_length(Reader *reader, guint index)
{
    const PlDriver *driver = reader->driver;
    guint sum = read_header(reader, PL_HEADER_ROW) + index;
    PlLength length;

    /* The driver adds twice, and lets the carry in. */
    sum += sum / PL_DRIVER_REACH + pl_driver_get_row_bias(driver, reader->kit->id);
    for (PlSpeed speed = 0; speed < PL_N_SPEEDS; speed++) {
        guint step = reader->kit->hurries ? speed * driver->hurry_step : 0;

        length.frames[speed] = pl_driver_read_frames(driver, pl_driver_get_row_base(driver) +
                                                                 (sum + step) % PL_DRIVER_REACH);
        reader->stored.row.frames[index + step] = length.frames[speed];
    }
    return length;
}

static void set_code(const Reader *reader, PlVoice voice, guint8 code, PlStep *step)
{
    const PlInstrument *instrument = &reader->kit->voices[voice];

    step->pitch = instrument->pitches[code];
    if (instrument->codes[step->pitch] != code) {
        step->marks |= PL_MARK_CODED;
        step->code = code;
    }
}

/* Each of the next two returns whether there is a step. */

static gboolean read_stated_step(Reader *reader, Cursor *cursor, PlStep *step)
{
    PlLength *length = &reader->lengths[cursor->voice], before = *length;
    guint8 code = read_byte(reader, cursor);
    gboolean states = (code & PL_CODE_IS_LENGTH) != 0;

    if (code == PL_CODE_ZERO && cursor->voice == PL_VOICE_MELODY)
        return FALSE;
    if (states) {
        *length = read_length(reader, code & PL_CODE_LENGTH_BITS);
        code = read_byte(reader, cursor);
    }
    if (code == PL_CODE_ZERO && cursor->voice == PL_VOICE_BASS) {
        *step = (PlStep){ PL_REST, longest, PL_MARK_STOPS | (states ? PL_MARK_RESTATES : 0) };
        cursor->is_stated_ahead |= states;
    } else {
        gboolean is_known =
            cursor->is_stated_ahead || (cursor->has_length && pl_length_equal(*length, before));

        *step = (PlStep){ .length = *length };
        set_code(reader, cursor->voice, code, step);
        if (states && is_known && !(cursor->has_stated && pl_code_needs_length(code)))
            step->marks |= PL_MARK_RESTATES;
        if (!states && !is_known)
            step->marks |= PL_MARK_INHERITS;
        cursor->has_length = TRUE;
        cursor->is_stated_ahead = FALSE;
    }
    cursor->has_stated |= states;
    return TRUE;
}

static gboolean read_joint_step(Reader *reader, Cursor *cursor, PlStep *step)
{
    guint8 code = PL_CODE_ZERO;

    *step = (PlStep){ 0 };
    if (cursor->voice == PL_VOICE_DRUMS) {
        code = read_byte(reader, cursor);
        if (code == PL_CODE_ZERO)
            cursor->offset = cursor->start;
        if (code == PL_CODE_ZERO && cursor->start > 0)
            code = read_byte(reader, cursor);
        /* The driver hangs here. */
        if (code == PL_CODE_ZERO && cursor->start > 0)
            return FALSE;
    } else {
        /* An offset that has wrapped to 0 says that there is no harmony. */
        if (cursor->offset >= PL_DRIVER_REACH)
            return FALSE;
        while ((code = read_byte(reader, cursor)) == PL_CODE_ZERO && !reader->kit->is_for_disk &&
               cursor->offset < PL_DRIVER_REACH)
            step->marks |= PL_MARK_SWEEPS;
    }
    step->length = read_length(reader, pl_joint_code_get_length(code));
    set_code(reader, cursor->voice, code & PL_CODE_NOTE_BITS, step);
    return TRUE;
}

static gboolean is_over(const Reader *reader, const Cursor *cursor, guint n_steps)
{
    if (cursor->voice == PL_VOICE_MELODY)
        return cursor->offset >= PL_DRIVER_REACH;
    /* Only drums, which repeat, can have more steps than that. */
    return (cursor->voice != PL_VOICE_DRUMS && n_steps >= PL_DRIVER_REACH) ||
           (cursor->times[PL_SPEED_USUAL] >= reader->ends[PL_SPEED_USUAL] &&
            cursor->times[PL_SPEED_HURRIED] >= reader->ends[PL_SPEED_HURRIED]);
}

static GArray *read_voice(Reader *reader, PlVoice voice, guint start)
{
    GArray *steps = pl_steps_new();
    Cursor cursor = { voice, start, start };
    PlLength if_inherited = voice == PL_VOICE_MELODY ? longest : (PlLength){ { 1, 1 } };
    gboolean is_joint = pl_voice_has_joint_codes(voice);
    PlStep step;

    while (!is_over(reader, &cursor, steps->len) &&
           (is_joint ? read_joint_step : read_stated_step)(reader, &cursor, &step)) {
        gboolean is_unsure = reader->may_follow_others && !is_joint && !cursor.has_stated &&
                             !(step.marks & PL_MARK_STOPS);

        g_array_append_val(steps, step);
        for (PlSpeed speed = 0; speed < PL_N_SPEEDS; speed++)
            cursor.times[speed] += (is_unsure ? if_inherited : step.length).frames[speed];
    }
    if (voice == PL_VOICE_MELODY)
        memcpy(reader->ends, cursor.times, sizeof reader->ends);
    return steps;
}

/* Bytes that are read round the end of a pattern's reach must all stay as far apart as they are. */
static void bind_wrapped_spans(PlStoredPattern *stored)
{
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        PlByteRun *span = &stored->spans[voice];

        if (span->start + span->size + (voice == PL_VOICE_HARMONY) > PL_DRIVER_REACH) {
            span->size = PL_DRIVER_REACH - span->start;
            stored->spans[PL_VOICE_MELODY].size = PL_DRIVER_REACH;
        }
    }
}

static gboolean is_skipped_at_zero(const PlKit *kit, PlVoice voice)
{
    return voice != PL_VOICE_DRUMS && (voice != PL_VOICE_BASS || kit->is_for_disk);
}

/* A voice leaves the length of its last step that is played, though more may have been read. */
static void leave_length(Reader *reader, const PlPattern *pattern, PlVoice voice, PlLength length)
{
    const GArray *steps = pattern->voices[voice];

    for (PlSpeed speed = 0; speed < PL_N_SPEEDS; speed++) {
        guint end = pl_pattern_count_frames(pattern, speed), i = 0;

        for (guint time = 0; i < steps->len && time < end; i++) {
            const PlStep *step = pl_steps_get(steps, i);

            if (!(step->marks & PL_MARK_STOPS))
                length.frames[speed] = step->length.frames[speed];
            time += step->length.frames[speed];
        }
        if (i < steps->len)
            reader->lengths[voice].frames[speed] = length.frames[speed];
    }
}

static PlPattern *read_pattern(Reader *reader, guint entry)
{
    const PlDriver *driver = reader->driver;
    PlPattern *pattern = pl_pattern_new();

    reader->stored = (PlStoredPattern){ reader->kit->id, pattern,
                                        driver->pool_start +
                                            pl_driver_read(driver, driver->pool_start + entry) };
    reader->stored.address =
        read_header(reader, PL_HEADER_LOW) | read_header(reader, PL_HEADER_HIGH) << 8;
    pattern->timbre = driver->is_for_disk ? read_header(reader, PL_HEADER_TIMBRE) : 0;
    pl_pattern_take_voice(pattern, PL_VOICE_MELODY, read_voice(reader, PL_VOICE_MELODY, 0));
    for (PlVoice voice = PL_VOICE_MELODY + 1;
         voice < PL_N_VOICES && reader->ends[PL_SPEED_USUAL] > 0; voice++) {
        guint start = read_header(reader, pl_header_locate_voice(voice));
        PlLength inherited = reader->lengths[voice];

        if (!reader->kit->voices[voice].plays ||
            (start == 0 && is_skipped_at_zero(reader->kit, voice)))
            continue;
        pattern->voices[voice] = read_voice(reader, voice, start);
        leave_length(reader, pattern, voice, inherited);
    }
    bind_wrapped_spans(&reader->stored);
    return pattern;
}

/* One header gives two patterns where they inherit other lengths. */
static void add_place(Reader *reader, PlTune *tune, GArray *stored, guint entry)
{
    g_autoptr(PlPattern) pattern = read_pattern(reader, entry);

    for (guint i = 0; i < stored->len; i++) {
        const PlStoredPattern *earlier = &g_array_index(stored, PlStoredPattern, i);

        if (earlier->header == reader->stored.header &&
            pl_pattern_equal(earlier->pattern, pattern)) {
            g_byte_array_append(tune->order, &(guint8){ i }, 1);
            return;
        }
    }
    g_array_append_val(stored, reader->stored);
    pl_tune_append(tune, g_steal_pointer(&pattern));
}

/* Returns: (transfer full) (nullable): the entries of the index that the tune plays */
static GByteArray *list_entries(const PlDriver *driver, const PlKit *kit, guint *loop_place)
{
    guint start = pl_index_locate_tune(kit->id), end = start + 1, loop = start;

    if (kit->has_order) {
        /* The driver counts from 1, and stops before the number that it compares with. */
        start = pl_driver_has_one_tune(driver) ? 0 : pl_driver_read(driver, driver->order_start);
        end = (guint8)(pl_driver_read(driver, driver->order_end) - 1);
        loop = driver->is_for_disk ? 0 : pl_driver_read(driver, driver->order_loop);
    }
    if (start >= end || loop >= end || end - start + (loop < start ? end - loop : 0) > G_MAXUINT8)
        return NULL;

    GByteArray *entries = g_byte_array_new();
    for (guint entry = start; entry < end; entry++)
        g_byte_array_append(entries, &(guint8){ entry }, 1);
    *loop_place = loop < start ? entries->len : loop - start;
    for (guint entry = loop; loop < start && entry < end; entry++)
        g_byte_array_append(entries, &(guint8){ entry }, 1);
    return entries;
}

PlTune *pl_tune_decode(const PlDriver *driver, const PlKit *kit, GArray *stored)
{
    guint loop = 0;
    g_autoptr(GByteArray) entries = list_entries(driver, kit, &loop);
    g_autoptr(GArray) own = g_array_new(FALSE, FALSE, sizeof(PlStoredPattern));
    Reader reader = { driver, kit };

    if (entries == NULL)
        return NULL;

    PlTune *tune = pl_tune_new();
    tune->loop = loop;
    /* As they are when the console has just been switched on. */
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++)
        reader.lengths[voice] = longest;
    for (guint place = 0; place < entries->len; place++) {
        reader.may_follow_others = place == 0 || place == loop;
        add_place(&reader, tune, own, entries->data[place]);
    }
    if (stored != NULL)
        g_array_append_vals(stored, own->data, own->len);
    return tune;
}
