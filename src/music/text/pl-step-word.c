#include "music/text/pl-step-word.h"

#include <glib/gi18n.h>

#include "music/model/pl-notes.h"

#define REST "-"
#define STOP "stop"
#define BEFORE_LENGTH ":"
#define BEFORE_HURRIED "/"
#define BEFORE_MARK "+"
#define BEFORE_CODE "0x"
#define HIGHEST_OCTAVE 9
#define MOST_SHOWN 24

static const struct {
    const char *word;
    PlStepMark mark;
} marks[] = {
    { "sweep", PL_MARK_SWEEPS },
    { "restate", PL_MARK_RESTATES },
    { "inherit", PL_MARK_INHERITS },
};

/* Writing */

void pl_length_write_word(PlLength length, GString *text)
{
    g_string_append_printf(text, "%u", length.frames[PL_SPEED_USUAL]);
    if (length.frames[PL_SPEED_HURRIED] != PL_UNSTATED)
        g_string_append_printf(text, BEFORE_HURRIED "%u", length.frames[PL_SPEED_HURRIED]);
}

void pl_step_write_word(const PlStep *step, PlVoice voice, GString *text)
{
    gboolean stops = (step->marks & PL_MARK_STOPS) != 0;
    g_autofree char *name = step->pitch != PL_REST ? pl_pitch_name(voice, step->pitch) : NULL;

    g_string_append(text, stops ? STOP : name != NULL ? name : REST);
    if (!stops && step->length.frames[PL_SPEED_USUAL] != PL_UNSTATED)
        pl_length_write_word(step->length, g_string_append(text, BEFORE_LENGTH));
    for (gsize i = 0; i < G_N_ELEMENTS(marks); i++) {
        if (step->marks & marks[i].mark)
            g_string_append_printf(text, BEFORE_MARK "%s", marks[i].word);
    }
    if (step->marks & PL_MARK_CODED)
        g_string_append_printf(text, BEFORE_MARK BEFORE_CODE "%02X", step->code);
}

/* Reading */

gboolean pl_word_refuse(const char *word, const char *cause, GError **error)
{
    gboolean is_long = g_utf8_strlen(word, -1) > MOST_SHOWN;
    g_autofree char *start = is_long ? g_utf8_substring(word, 0, MOST_SHOWN) : g_strdup(word);
    g_autofree char *shown = g_strconcat(start, is_long ? "…" : "", NULL);

    /* Translators: a word of a file, and a sentence on what is wrong with it. */
    return pl_music_fail(error, PL_MUSIC_ERROR_INVALID, _("“%s”: %s"), shown, cause);
}

/* Ends @text at the first @separator. Returns: (nullable): what followed that */
static char *cut(char *text, const char *separator)
{
    char *found = strstr(text, separator);

    if (found == NULL)
        return NULL;
    *found = '\0';
    return found + strlen(separator);
}

static gboolean parse_frames(const char *digits, guint16 *frames)
{
    guint64 number = PL_UNSTATED;
    gboolean is_valid = digits == NULL || g_ascii_string_to_unsigned(
                                              digits, 10, 1, PL_MAX_STEP_FRAMES, &number, NULL);

    *frames = number;
    return is_valid;
}

static gboolean read_length(char *text, const char *word, PlLength *length, GError **error)
{
    const char *hurried = cut(text, BEFORE_HURRIED);

    if (parse_frames(text, &length->frames[PL_SPEED_USUAL]) &&
        parse_frames(hurried, &length->frames[PL_SPEED_HURRIED]))
        return TRUE;

    g_autofree char *cause =
        g_strdup_printf(_("A note or rest lasts from 1 to %d frames."), PL_MAX_STEP_FRAMES);
    return pl_word_refuse(word, cause, error);
}

gboolean pl_length_read_word(const char *word, PlLength *length, GError **error)
{
    g_autofree char *text = g_strdup(word);

    return read_length(text, word, length, error);
}

/* Returns: the semitones of the sharp or flat at @text, which moves past it */
static int skip_accidental(const char **text)
{
    gunichar sign = g_utf8_get_char(*text);
    int semitones = (sign == '#' || sign == U'♯') - (sign == 'b' || sign == U'♭');

    if (semitones != 0)
        *text = g_utf8_next_char(*text);
    return semitones;
}

static gboolean parse_note(const char *name, guint8 *pitch)
{
    static const char keyboard[PL_OCTAVE + 1] = "c d ef g a b";
    const char *key = g_ascii_isalpha(*name) ? strchr(keyboard, *name++) : NULL;
    int semitones = skip_accidental(&name);
    gint64 octave = 0;

    if (key == NULL || !g_ascii_string_to_signed(name, 10, -1, HIGHEST_OCTAVE, &octave, NULL))
        return FALSE;

    gint64 number = (octave + 1) * PL_OCTAVE + (key - keyboard) + semitones;
    *pitch = number;
    return number > PL_REST && number < PL_N_PITCHES;
}

static gboolean parse_drum(const char *name, guint8 *pitch)
{
    static const guint8 drums[] = { PL_DRUM_LOW, PL_DRUM_SHORT, PL_DRUM_LONG };

    for (gsize i = 0; i < G_N_ELEMENTS(drums); i++) {
        g_autofree char *own = pl_pitch_name(PL_VOICE_DRUMS, drums[i]);

        *pitch = drums[i];
        if (g_str_equal(name, own))
            return TRUE;
    }
    return FALSE;
}

static gboolean parse_sound(const char *name, PlVoice voice, PlStep *step)
{
    if (voice == PL_VOICE_BASS && g_str_equal(name, STOP)) {
        *step = PL_STOP;
        return TRUE;
    }
    *step = (PlStep){ PL_REST };
    return g_strv_contains((const char *const[]){ REST, "–", "r", "rest", NULL }, name) ||
           (voice == PL_VOICE_DRUMS ? parse_drum : parse_note)(name, &step->pitch);
}

static gboolean parse_mark(const char *name, PlStep *step)
{
    guint64 code = 0;

    for (gsize i = 0; i < G_N_ELEMENTS(marks); i++) {
        if (g_str_equal(name, marks[i].word)) {
            step->marks |= marks[i].mark;
            return TRUE;
        }
    }
    if (!g_str_has_prefix(name, BEFORE_CODE) ||
        !g_ascii_string_to_unsigned(name + strlen(BEFORE_CODE), 16, 0, G_MAXUINT8, &code, NULL))
        return FALSE;
    step->marks |= PL_MARK_CODED;
    step->code = code;
    return TRUE;
}

gboolean pl_step_read_word(const char *word, PlVoice voice, PlStep *step, GError **error)
{
    g_autofree char *name = g_ascii_strdown(word, -1);
    char *mark = cut(name, BEFORE_MARK), *length = cut(name, BEFORE_LENGTH);

    if (!parse_sound(name, voice, step))
        return pl_word_refuse(word,
                              voice == PL_VOICE_DRUMS
                                  ? _("A drum is “low”, “short” or “long”, and a rest is “-”.")
                                  : _("A note is written as C#4:18, and a rest as -:18."),
                              error);
    if (length != NULL && (step->marks & PL_MARK_STOPS))
        return pl_word_refuse(word, _("A stop has no length. Write a rest instead."), error);
    if (length != NULL && !read_length(length, word, &step->length, error))
        return FALSE;
    while (mark != NULL) {
        char *next = cut(mark, BEFORE_MARK);

        if (!parse_mark(mark, step))
            return pl_word_refuse(
                word, _("A mark is +sweep, +restate, +inherit, or a code such as +0x4E."), error);
        mark = next;
    }
    return TRUE;
}
