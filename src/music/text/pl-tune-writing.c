/* A tune as text. Each line states its first length, so that it means the same after a merge. */
#include "music/model/pl-beat.h"
#include "music/model/pl-notes.h"
#include "music/text/pl-step-word.h"
#include "music/text/pl-tune-script.h"
#include "music/text/pl-tune-text.h"

#define HEADING_WIDTH 7
#define BEATS_PER_LINE 4
#define MOST_STEPS_PER_LINE 16
#define PLACES_PER_LINE 8

typedef struct {
    GString *text;
    const PlTune *tune;
    const PlKit *kit;
    const PlPattern *pattern;
    guint16 hurried[PL_MAX_STEP_FRAMES + 1]; /* by usual frames, as its line says */
} Writer;

static void start_line(Writer *self, const char *heading)
{
    g_string_append_printf(self->text, "\n%-*s", HEADING_WIDTH, heading);
}

static void write_order(Writer *self)
{
    const PlTune *tune = self->tune;

    g_string_append_c(self->text, '\n');
    for (guint place = 0; place < tune->order->len; place++) {
        g_autofree char *name = pl_pattern_name(tune->order->data[place]);

        if ((place < tune->loop ? place : place - tune->loop) % PLACES_PER_LINE == 0)
            start_line(self, PL_WORD_ORDER);
        if (place == tune->loop && self->kit->loops)
            g_string_append(self->text, " " PL_WORD_LOOP);
        g_string_append_printf(self->text, " %s", name);
    }
}

static void list_hurried(Writer *self)
{
    memset(self->hurried, PL_UNSTATED, sizeof self->hurried);
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        const GArray *steps = self->pattern->voices[voice];

        for (guint i = 0; steps != NULL && i < steps->len; i++) {
            const PlStep *step = pl_steps_get(steps, i);
            guint16 *hurried = &self->hurried[step->length.frames[PL_SPEED_USUAL]];

            if (*hurried == PL_UNSTATED && !(step->marks & PL_MARK_STOPS))
                *hurried = step->length.frames[PL_SPEED_HURRIED];
        }
    }
}

/* They are stated even where they could be worked out, since another ROM may do that otherwise. */
static void write_hurried(Writer *self)
{
    guint count = 0;

    for (guint frames = 1; frames <= PL_MAX_STEP_FRAMES; frames++) {
        if (self->hurried[frames] == PL_UNSTATED)
            continue;
        if (count++ == 0)
            start_line(self, PL_WORD_HURRIED);
        pl_length_write_word((PlLength){ { frames, self->hurried[frames] } },
                             g_string_append_c(self->text, ' '));
    }
}

/* @before is the length that the line has come to. */
static void write_step(Writer *self, PlVoice voice, PlStep step, PlLength *before)
{
    PlLength length = step.length;

    if (self->hurried[length.frames[PL_SPEED_USUAL]] == length.frames[PL_SPEED_HURRIED])
        step.length.frames[PL_SPEED_HURRIED] = PL_UNSTATED;
    if (pl_length_equal(length, *before))
        step.length.frames[PL_SPEED_USUAL] = PL_UNSTATED;
    if (!(step.marks & PL_MARK_STOPS))
        *before = length;
    pl_step_write_word(&step, voice, g_string_append_c(self->text, ' '));
}

static void write_steps(Writer *self, PlVoice voice, guint count)
{
    guint bar_frames = BEATS_PER_LINE * pl_pattern_guess_beat(self->pattern);
    PlLength before = { 0 };

    for (guint i = 0, time = 0, line_end = 0, first = 0; i < count; i++) {
        const PlStep *step = pl_steps_get(self->pattern->voices[voice], i);

        if (time >= line_end || i - first == MOST_STEPS_PER_LINE) {
            start_line(self, pl_voice_get_name(voice));
            line_end = (time / bar_frames + 1) * bar_frames;
            first = i;
            before = (PlLength){ 0 };
        }
        write_step(self, voice, *step, &before);
        time += step->length.frames[PL_SPEED_USUAL];
    }
}

/* Returns: after how many steps they start again; all of them if they do not come twice */
static guint find_period(const GArray *steps)
{
    guint period = pl_steps_find_period(steps);

    return 2 * period <= steps->len ? period : steps->len;
}

static gboolean is_short(const PlPattern *pattern, PlVoice voice)
{
    for (PlSpeed speed = 0; speed < PL_N_SPEEDS; speed++) {
        if (pl_steps_count_frames(pattern->voices[voice], speed) <
            pl_pattern_count_frames(pattern, speed))
            return TRUE;
    }
    return FALSE;
}

static void end_voice(Writer *self, PlVoice voice, const char *word)
{
    start_line(self, pl_voice_get_name(voice));
    g_string_append_printf(self->text, " %s", word);
}

static void write_voice(Writer *self, PlVoice voice)
{
    const GArray *steps = self->pattern->voices[voice];
    gboolean is_verbatim = is_short(self->pattern, voice) ||
                           pl_pattern_count_played(self->pattern, voice) < steps->len;
    guint count = voice == PL_VOICE_DRUMS && !is_verbatim ? find_period(steps) : steps->len;

    write_steps(self, voice, count);
    if (is_verbatim || count < steps->len)
        end_voice(self, voice, is_verbatim ? PL_WORD_VERBATIM : PL_WORD_REPEAT);
    else if (count == 0)
        g_string_append_printf(self->text, "\n%s", pl_voice_get_name(voice));
}

static void write_pattern(Writer *self, guint index)
{
    g_autofree char *name = pl_pattern_name(index);

    self->pattern = pl_tune_get_pattern(self->tune, index);
    if (self->kit->has_order)
        g_string_append_printf(self->text, "\n\n" PL_WORD_PATTERN " %s", name);
    if (self->pattern->timbre != 0) {
        start_line(self, PL_WORD_TIMBRE);
        g_string_append_printf(self->text, " %u", self->pattern->timbre);
    }
    list_hurried(self);
    if (self->kit->hurries)
        write_hurried(self);
    /* Git finds a conflict in changes to lines that touch, so an empty one parts the voices. */
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        if (self->pattern->voices[voice] != NULL) {
            g_string_append_c(self->text, '\n');
            write_voice(self, voice);
        } else if (pl_pattern_count_frames(self->pattern, PL_SPEED_USUAL) > 0 &&
                   pl_tune_script_implies_voice(self->tune, self->kit, voice)) {
            g_string_append_c(self->text, '\n');
            end_voice(self, voice, PL_WORD_ABSENT);
        }
    }
}

char *pl_tune_write_text(const PlTune *tune, const PlKit *kit)
{
    Writer self = { g_string_new(NULL), tune, kit };

    g_string_printf(self.text, PL_TUNE_TEXT_FORMAT " %d", PL_TUNE_TEXT_VERSION);
    if (kit->has_order)
        write_order(&self);
    for (guint i = 0; i < tune->patterns->len; i++)
        write_pattern(&self, i);
    return g_string_free(g_string_append_c(self.text, '\n'), FALSE);
}
