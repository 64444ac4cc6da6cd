#include "music/text/pl-tune-script.h"

#include <glib/gi18n.h>

#include "music/text/pl-step-word.h"

#define BYTE_ORDER_MARK 0xFEFF
#define COMMENT '#'
#define KIB 1024

typedef struct {
    char *name;
    guint line;
} Place;

typedef struct Parser Parser;
typedef gboolean WordReader(Parser *self, const char *word, GError **error);

struct Parser {
    PlTuneScript *script;
    guint line;
    WordReader *read; /* for the next word, unless that starts a line and is a heading */
    PlVoice voice;
    PlLength lengths[PL_N_VOICES]; /* of the step before */
    Place places[PL_MAX_ORDER];
    guint n_places;
    gboolean has_loop, has_voice;
};

static void clear_parser(Parser *self)
{
    for (guint i = 0; i < self->n_places; i++)
        g_free(self->places[i].name);
    g_clear_pointer(&self->script, pl_tune_script_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Parser, clear_parser)

void pl_tune_script_free(PlTuneScript *script)
{
    for (guint i = 0; i < PL_MAX_PATTERNS; i++) {
        g_free(script->patterns[i].name);
        for (PlVoice voice = 0; voice < PL_N_VOICES; voice++)
            g_clear_pointer(&script->patterns[i].voices[voice].lines, g_array_unref);
    }
    pl_tune_free(script->tune);
    g_free(script);
}

gboolean pl_tune_script_blame(guint line, GError **error)
{
    g_prefix_error(error, _("Line %u: "), line);
    return FALSE;
}

gboolean pl_tune_script_implies_voice(const PlTune *tune, const PlKit *kit, PlVoice voice)
{
    gboolean is_implied =
        voice != PL_VOICE_WAVE && (voice != PL_VOICE_HARMONY || !kit->needs_no_harmony);

    for (guint i = 0; i < tune->patterns->len; i++)
        is_implied |= pl_tune_get_pattern(tune, i)->voices[voice] != NULL;
    return is_implied && kit->voices[voice].plays;
}

static gboolean is_word(const char *word, const char *known)
{
    return g_ascii_strcasecmp(word, known) == 0;
}

static gboolean refuse_many_patterns(GError **error)
{
    return pl_music_fail(
        error, PL_MUSIC_ERROR_TOO_LONG,
        _("The game cannot reach so many patterns. Join some, or shorten the order."));
}

/* Patterns */

static int find_pattern(const PlTuneScript *script, const char *name)
{
    for (guint i = 0; i < script->tune->patterns->len; i++) {
        if (is_word(name, script->patterns[i].name))
            return (int)i;
    }
    return -1;
}

static void add_pattern(Parser *self, const char *name)
{
    PlTuneScript *script = self->script;
    PlScriptPattern *pattern = &script->patterns[script->tune->patterns->len];

    pattern->name = g_strdup(name);
    pattern->line = self->line;
    g_ptr_array_add(script->tune->patterns, pl_pattern_new());
}

/* A tune of one pattern need not name it. Returns: the index of the one that is being read */
static guint enter_pattern(Parser *self)
{
    g_autofree char *first = self->script->tune->patterns->len == 0 ? pl_pattern_name(0) : NULL;

    if (first != NULL)
        add_pattern(self, first);
    return self->script->tune->patterns->len - 1;
}

/* What may follow each heading */

static gboolean read_stray(Parser *self, const char *word, GError **error)
{
    return pl_word_refuse(word, _("A line must start with a voice here, such as “melody”."), error);
}

static gboolean read_version(Parser *self, const char *word, GError **error)
{
    guint64 version = 0;

    self->read = read_stray;
    if (!g_ascii_string_to_unsigned(word, 10, 1, G_MAXINT, &version, NULL))
        return pl_word_refuse(word, _("A number must come here."), error);
    return version <= PL_TUNE_TEXT_VERSION ||
           pl_music_fail(error, PL_MUSIC_ERROR_INVALID,
                         _("This file has version %d, which needs a newer Plumbline."),
                         (int)version);
}

static gboolean read_place(Parser *self, const char *word, GError **error)
{
    if (!is_word(word, PL_WORD_LOOP)) {
        if (self->n_places == PL_MAX_ORDER)
            return refuse_many_patterns(error);
        self->places[self->n_places++] = (Place){ g_strdup(word), self->line };
        return TRUE;
    }
    if (self->has_loop)
        return pl_word_refuse(word, _("A tune loops to only one place."), error);
    self->has_loop = TRUE;
    self->script->tune->loop = self->n_places;
    self->script->order_line = self->line;
    return TRUE;
}

static gboolean read_name(Parser *self, const char *word, GError **error)
{
    self->read = read_stray;
    if (find_pattern(self->script, word) >= 0)
        return pl_word_refuse(word, _("Another pattern has this name."), error);
    if (self->script->tune->patterns->len == PL_MAX_PATTERNS)
        return refuse_many_patterns(error);
    add_pattern(self, word);
    return TRUE;
}

static gboolean read_hurried(Parser *self, const char *word, GError **error)
{
    guint16 *hurried = self->script->patterns[enter_pattern(self)].hurried;
    PlLength length = { 0 };

    if (!pl_length_read_word(word, &length, NULL) || length.frames[PL_SPEED_HURRIED] == PL_UNSTATED)
        return pl_word_refuse(
            word, _("Give the usual and the hurried frames of a length, such as 18/12."), error);
    if (hurried[length.frames[PL_SPEED_USUAL]] != PL_UNSTATED)
        return pl_word_refuse(word, _("This length is given twice."), error);
    hurried[length.frames[PL_SPEED_USUAL]] = length.frames[PL_SPEED_HURRIED];
    return TRUE;
}

static gboolean read_timbre(Parser *self, const char *word, GError **error)
{
    guint64 timbre = 0;

    self->read = read_stray;
    if (!g_ascii_string_to_unsigned(word, 10, 0, G_MAXUINT8, &timbre, NULL))
        return pl_word_refuse(word, _("A number must come here."), error);
    pl_tune_get_pattern(self->script->tune, enter_pattern(self))->timbre = timbre;
    return TRUE;
}

static PlVoiceEnd find_end(const char *word)
{
    return is_word(word, PL_WORD_REPEAT)     ? PL_VOICE_END_REPEAT
           : is_word(word, PL_WORD_ABSENT)   ? PL_VOICE_END_ABSENT
           : is_word(word, PL_WORD_VERBATIM) ? PL_VOICE_END_VERBATIM
                                             : PL_VOICE_END_OPEN;
}

static gboolean check_end(const Parser *self, const char *word, guint n_steps, GError **error)
{
    if (find_end(word) == PL_VOICE_END_REPEAT && (self->voice != PL_VOICE_DRUMS || n_steps == 0))
        return pl_word_refuse(word, _("Only drums repeat, and they must come before this."), error);
    if (find_end(word) == PL_VOICE_END_ABSENT && (self->voice == PL_VOICE_MELODY || n_steps > 0))
        return pl_word_refuse(word, _("Neither the melody nor a voice with notes can be absent."),
                              error);
    return TRUE;
}

static gboolean carry_length(Parser *self, const char *word, PlStep *step, GError **error)
{
    if (step->marks & PL_MARK_STOPS)
        return TRUE;
    if (step->length.frames[PL_SPEED_USUAL] == PL_UNSTATED)
        step->length = self->lengths[self->voice];
    self->lengths[self->voice] = step->length;
    return step->length.frames[PL_SPEED_USUAL] != PL_UNSTATED ||
           pl_word_refuse(word, _("A voice must start with a length in frames, as in C4:18."),
                          error);
}

static gboolean read_step(Parser *self, const char *word, GError **error)
{
    guint index = enter_pattern(self);
    PlScriptVoice *voice = &self->script->patterns[index].voices[self->voice];
    GArray *steps = pl_tune_get_pattern(self->script->tune, index)->voices[self->voice];
    PlStep step = { 0 };

    if (voice->end != PL_VOICE_END_OPEN)
        return pl_word_refuse(word, _("This voice has ended already."), error);
    voice->end = find_end(word);
    if (voice->end != PL_VOICE_END_OPEN)
        return check_end(self, word, steps->len, error);
    if (!pl_step_read_word(word, self->voice, &step, error) ||
        !carry_length(self, word, &step, error))
        return FALSE;
    /* Drums that repeat take no more bytes. */
    if (steps->len == PL_MAX_PATTERN_BYTES && self->voice != PL_VOICE_DRUMS)
        return pl_music_fail(error, PL_MUSIC_ERROR_TOO_LONG,
                             _("One pattern can take %d bytes, and each note or rest takes one."),
                             PL_MAX_PATTERN_BYTES);
    g_array_append_val(steps, step);
    g_array_append_val(voice->lines, self->line);
    return TRUE;
}

/* Lines */

static void enter_voice(Parser *self, PlVoice voice)
{
    guint index = enter_pattern(self);
    PlScriptVoice *own = &self->script->patterns[index].voices[voice];

    self->voice = voice;
    self->read = read_step;
    self->has_voice = TRUE;
    if (own->line > 0)
        return;
    *own = (PlScriptVoice){ self->line, g_array_new(FALSE, FALSE, sizeof(guint)) };
    pl_pattern_take_voice(pl_tune_get_pattern(self->script->tune, index), voice, pl_steps_new());
}

/* People put a colon after a heading. */
static gboolean is_heading(const char *word, const char *heading)
{
    gsize length = strlen(heading);

    return g_ascii_strncasecmp(word, heading, length) == 0 &&
           (word[length] == '\0' || g_str_equal(word + length, ":"));
}

/* Returns: whether @word is one. A line without any goes on with what was before. */
static gboolean read_heading(Parser *self, const char *word)
{
    static const struct {
        const char *word;
        WordReader *read;
    } headings[] = {
        { PL_TUNE_TEXT_FORMAT, read_version }, { PL_WORD_ORDER, read_place },
        { PL_WORD_PATTERN, read_name },        { PL_WORD_HURRIED, read_hurried },
        { PL_WORD_TIMBRE, read_timbre },
    };

    for (gsize i = 0; i < G_N_ELEMENTS(headings); i++) {
        if (is_heading(word, headings[i].word)) {
            self->read = headings[i].read;
            return TRUE;
        }
    }
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        if (is_heading(word, pl_voice_get_name(voice))) {
            enter_voice(self, voice);
            return TRUE;
        }
    }
    return FALSE;
}

static gboolean is_gap(gunichar character)
{
    return g_unichar_isspace(character) || g_unichar_iscntrl(character) || character == '|' ||
           character == ',' || character == BYTE_ORDER_MARK;
}

/* Returns: (transfer full) (nullable): the word at @text, which moves past it; none in a comment */
static char *take_word(const char **text, const char *end)
{
    while (*text < end && is_gap(g_utf8_get_char(*text)))
        *text = g_utf8_next_char(*text);

    const char *start = *text;
    while (*text < end && !is_gap(g_utf8_get_char(*text)))
        *text = g_utf8_next_char(*text);
    return *text > start && *start != COMMENT ? g_strndup(start, *text - start) : NULL;
}

static gboolean read_line(Parser *self, const char *text, const char *end, GError **error)
{
    for (gboolean is_first = TRUE;; is_first = FALSE) {
        g_autofree char *word = take_word(&text, end);

        if (word == NULL)
            break;
        if (!(is_first && read_heading(self, word)) && !self->read(self, word, error))
            return FALSE;
    }
    if (self->read == read_name)
        return pl_word_refuse(PL_WORD_PATTERN, _("A name must follow."), error);
    if (self->read == read_version || self->read == read_timbre)
        return pl_music_fail(error, PL_MUSIC_ERROR_INVALID, _("A number must come here."));
    return TRUE;
}

static gboolean read_lines(Parser *self, const char *text, GError **error)
{
    for (self->line = 1; *text != '\0'; self->line++) {
        const char *end = text;

        while (*end != '\0' && *end != '\r' && *end != '\n')
            end++;
        if (!read_line(self, text, end, error))
            return pl_tune_script_blame(self->line, error);
        text = end + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
    }
    return self->has_voice ||
           pl_music_fail(error, PL_MUSIC_ERROR_INVALID,
                         _("The file is empty, or has no voice such as “melody”."));
}

/* The order */

static gboolean check_all_played(const PlTuneScript *script, GError **error)
{
    const GByteArray *order = script->tune->order;

    for (guint i = 0; i < script->tune->patterns->len; i++) {
        if (memchr(order->data, (int)i, order->len) == NULL) {
            pl_word_refuse(script->patterns[i].name, _("The order never plays this pattern."),
                           error);
            return pl_tune_script_blame(script->patterns[i].line, error);
        }
    }
    return TRUE;
}

static gboolean make_order(Parser *self, GError **error)
{
    PlTuneScript *script = self->script;
    guint n_patterns = script->tune->patterns->len;

    if (!self->has_loop)
        script->order_line =
            self->n_places > 0 ? self->places[0].line : script->patterns[n_patterns > 1].line;
    for (guint i = 0; self->n_places == 0 && i < n_patterns; i++)
        g_byte_array_append(script->tune->order, &(guint8){ i }, 1);
    for (const Place *place = self->places; place < self->places + self->n_places; place++) {
        int index = find_pattern(script, place->name);

        if (index < 0) {
            pl_word_refuse(place->name, _("No pattern has this name."), error);
            return pl_tune_script_blame(place->line, error);
        }
        g_byte_array_append(script->tune->order, &(guint8){ index }, 1);
    }
    if (script->tune->loop < script->tune->order->len)
        return check_all_played(script, error);
    pl_word_refuse(PL_WORD_LOOP, _("A name must follow."), error);
    return pl_tune_script_blame(script->order_line, error);
}

/* The whole */

/* Only comments and names need more than ASCII, so an older encoding does no harm.
 * Returns: (transfer full) (nullable): UTF-8 */
static char *decode(GBytes *contents, GError **error)
{
    gsize size = 0;
    const char *data = g_bytes_get_data(contents, &size);
    g_autofree char *narrowed = NULL;

    if (size > PL_TUNE_TEXT_MAX_SIZE) {
        pl_music_fail(error, PL_MUSIC_ERROR_TOO_LONG,
                      _("This is too much for a tune. The limit is %zu KiB."),
                      PL_TUNE_TEXT_MAX_SIZE / KIB);
        return NULL;
    }
    if (size == 0)
        return g_strdup("");
    if (size >= 2 && (memcmp(data, "\xFF\xFE", 2) == 0 || memcmp(data, "\xFE\xFF", 2) == 0)) {
        narrowed = g_convert(data, (gssize)size, "UTF-8", "UTF-16", NULL, &size, NULL);
        data = narrowed;
    }
    if (data != NULL && memchr(data, '\0', size) == NULL)
        return g_utf8_make_valid(data, (gssize)size);
    pl_music_fail(error, PL_MUSIC_ERROR_INVALID, _("This is not the text of a tune."));
    return NULL;
}

PlTuneScript *pl_tune_script_read(GBytes *contents, GError **error)
{
    g_autofree char *text = decode(contents, error);
    g_auto(Parser) self = { g_new0(PlTuneScript, 1), .read = read_stray };

    self.script->tune = pl_tune_new();
    if (text == NULL || !read_lines(&self, text, error) || !make_order(&self, error))
        return NULL;
    return g_steal_pointer(&self.script);
}
