#include "music/model/pl-tune.h"

#include <glib/gi18n.h>

#define N_LETTERS 26

G_DEFINE_QUARK(pl_music_error, pl_music_error)

gboolean pl_music_fail(GError **error, PlMusicError code, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(PL_MUSIC_ERROR, code, format, arguments));
    va_end(arguments);
    return FALSE;
}

/* Voices */

static const struct {
    const char *name, *label;
} voices[PL_N_VOICES] = {
    [PL_VOICE_MELODY] = { "melody", N_("Melody") },
    [PL_VOICE_HARMONY] = { "harmony", N_("Harmony") },
    [PL_VOICE_BASS] = { "bass", N_("Bass") },
    [PL_VOICE_DRUMS] = { "drums", N_("Drums") },
    [PL_VOICE_WAVE] = { "wave", N_("Wave") },
};

const char *pl_voice_get_name(PlVoice voice)
{
    return voices[voice].name;
}

const char *pl_voice_get_label(PlVoice voice)
{
    return _(voices[voice].label);
}

GArray *pl_steps_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(PlStep));
}

static guint count_steps(const GArray *steps)
{
    return steps != NULL ? steps->len : 0;
}

guint pl_steps_count_frames(const GArray *steps, PlSpeed speed)
{
    guint frames = 0;

    for (guint i = 0; i < count_steps(steps); i++)
        frames += pl_steps_get(steps, i)->length.frames[speed];
    return frames;
}

static gboolean start_alike(const GArray *first, const GArray *second, guint count)
{
    for (guint i = 0; i < count; i++) {
        if (!pl_step_equal(pl_steps_get(first, i), pl_steps_get(second, i)))
            return FALSE;
    }
    return TRUE;
}

/* Patterns */

PlPattern *pl_pattern_new(void)
{
    PlPattern *pattern = g_new0(PlPattern, 1);

    pattern->voices[PL_VOICE_MELODY] = pl_steps_new();
    return pattern;
}

PlPattern *pl_pattern_copy(const PlPattern *pattern)
{
    PlPattern *copy = g_new0(PlPattern, 1);

    copy->timbre = pattern->timbre;
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        const GArray *steps = pattern->voices[voice];

        if (steps != NULL)
            copy->voices[voice] = g_array_append_vals(pl_steps_new(), steps->data, steps->len);
    }
    return copy;
}

void pl_pattern_take_voice(PlPattern *pattern, PlVoice voice, GArray *steps)
{
    g_clear_pointer(&pattern->voices[voice], g_array_unref);
    pattern->voices[voice] = steps;
}

void pl_pattern_free(PlPattern *pattern)
{
    for (PlVoice voice = 0; pattern != NULL && voice < PL_N_VOICES; voice++)
        pl_pattern_take_voice(pattern, voice, NULL);
    g_free(pattern);
}

guint pl_pattern_count_frames(const PlPattern *pattern, PlSpeed speed)
{
    return pl_steps_count_frames(pattern->voices[PL_VOICE_MELODY], speed);
}

guint pl_pattern_count_played(const PlPattern *pattern, PlVoice voice)
{
    const GArray *steps = pattern->voices[voice];
    guint most = 0;

    for (PlSpeed speed = 0; speed < PL_N_SPEEDS; speed++) {
        guint end = pl_pattern_count_frames(pattern, speed), count = 0;

        for (guint time = 0; time < end && count < count_steps(steps); count++)
            time += pl_steps_get(steps, count)->length.frames[speed];
        most = MAX(most, count);
    }
    return most;
}

gboolean pl_pattern_equal(const PlPattern *a, const PlPattern *b)
{
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        guint count = count_steps(a->voices[voice]);

        if (count != count_steps(b->voices[voice]) ||
            !start_alike(a->voices[voice], b->voices[voice], count))
            return FALSE;
    }
    return a->timbre == b->timbre;
}

static gboolean pattern_plays_like(const PlPattern *a, const PlPattern *b)
{
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        guint count = pl_pattern_count_played(a, voice);

        if (count != pl_pattern_count_played(b, voice) ||
            !start_alike(a->voices[voice], b->voices[voice], count))
            return FALSE;
    }
    return a->timbre == b->timbre;
}

char *pl_pattern_name(guint index)
{
    char last = (char)('A' + index % N_LETTERS);

    return index < N_LETTERS ? g_strdup_printf("%c", last)
                             : g_strdup_printf("%c%c", 'A' + index / N_LETTERS - 1, last);
}

/* Tunes */

static GPtrArray *new_patterns(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)pl_pattern_free);
}

PlTune *pl_tune_new(void)
{
    return g_memdup2(&(PlTune){ new_patterns(), g_byte_array_new() }, sizeof(PlTune));
}

PlTune *pl_tune_copy(const PlTune *tune)
{
    PlTune *copy = pl_tune_new();

    for (guint i = 0; i < tune->patterns->len; i++)
        g_ptr_array_add(copy->patterns, pl_pattern_copy(pl_tune_get_pattern(tune, i)));
    g_byte_array_append(copy->order, tune->order->data, tune->order->len);
    copy->loop = tune->loop;
    return copy;
}

void pl_tune_free(PlTune *tune)
{
    if (tune == NULL)
        return;
    g_ptr_array_unref(tune->patterns);
    g_byte_array_unref(tune->order);
    g_free(tune);
}

void pl_tune_append(PlTune *tune, PlPattern *pattern)
{
    g_byte_array_append(tune->order, &(guint8){ tune->patterns->len }, 1);
    g_ptr_array_add(tune->patterns, pattern);
}

guint pl_tune_find_start(const PlTune *tune, guint place, PlSpeed speed)
{
    guint frames = 0;

    for (guint i = 0; i < place; i++)
        frames += pl_pattern_count_frames(pl_tune_get_played(tune, i), speed);
    return frames;
}

void pl_tune_renumber(PlTune *tune)
{
    g_autoptr(GPtrArray) old = tune->patterns;
    guint8 numbers[G_MAXUINT8 + 1] = { 0 };

    tune->patterns = new_patterns();
    for (guint place = 0; place < tune->order->len; place++) {
        guint8 index = tune->order->data[place];

        if (old->pdata[index] != NULL) {
            numbers[index] = tune->patterns->len;
            g_ptr_array_add(tune->patterns, g_steal_pointer(&old->pdata[index]));
        }
        tune->order->data[place] = numbers[index];
    }
}

static gboolean compare(const PlTune *a, const PlTune *b,
                        gboolean (*are_alike)(const PlPattern *a, const PlPattern *b))
{
    if (a->loop != b->loop || a->patterns->len != b->patterns->len ||
        a->order->len != b->order->len)
        return FALSE;
    for (guint place = 0; place < a->order->len; place++) {
        if (a->order->data[place] != b->order->data[place])
            return FALSE;
    }
    for (guint i = 0; i < a->patterns->len; i++) {
        if (!are_alike(pl_tune_get_pattern(a, i), pl_tune_get_pattern(b, i)))
            return FALSE;
    }
    return TRUE;
}

gboolean pl_tune_equal(const PlTune *a, const PlTune *b)
{
    return compare(a, b, pl_pattern_equal);
}

gboolean pl_tune_plays_like(const PlTune *a, const PlTune *b)
{
    return compare(a, b, pattern_plays_like);
}
