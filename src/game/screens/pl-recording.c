#include "game/screens/pl-recording.h"

#include <glib/gi18n.h>

#include "game/layout/pl-recording-symbols.h"
#include "game/parts/pl-keys.h"

#define BYTE_BITS 8
#define MOST_QUOTED 40 /* characters of a mistake */
#define NO_BUTTONS "wait"
#define SEPARATORS " \t\r\n,;"

/* In the order in which they are spelt. */
static const struct {
    const char *name;
    guint8 flag;
} button_names[] = {
    { "left", PL_NES_BUTTON_LEFT }, { "right", PL_NES_BUTTON_RIGHT }, { "up", PL_NES_BUTTON_UP },
    { "down", PL_NES_BUTTON_DOWN }, { "a", PL_NES_BUTTON_A },         { "b", PL_NES_BUTTON_B },
};

/* In the ROM */

static gboolean is_in_one_piece(const PlLayout *layout, PlSymbol table, guint size)
{
    gssize first = pl_layout_locate_entry(layout, table, 0);

    return first >= 0 && pl_layout_locate_entry(layout, table, size - 1) == first + size - 1;
}

guint pl_recording_get_room(const PlLayout *layout)
{
    for (PlSymbol symbol = PL_SYMBOL_RECORDING_BUTTONS; symbol <= PL_SYMBOL_RECORDING_COUNTDOWN;
         symbol++) {
        if (!pl_layout_has(layout, symbol))
            return 0;
    }

    guint buttons = pl_layout_address(layout, PL_SYMBOL_RECORDING_BUTTONS);
    guint lengths = pl_layout_address(layout, PL_SYMBOL_RECORDING_LENGTHS);
    guint room = lengths >= buttons ? lengths - buttons : buttons - lengths - 1;

    /* The last 0 is never edited. Without it, there is something else between the tables. */
    if (room == 0 || room > PL_MAX_STEPS ||
        !is_in_one_piece(layout, PL_SYMBOL_RECORDING_BUTTONS, room) ||
        !is_in_one_piece(layout, PL_SYMBOL_RECORDING_LENGTHS, room + 1) ||
        pl_layout_read(layout, PL_SYMBOL_RECORDING_LENGTHS, room) != 0)
        return 0;
    return room;
}

const char *pl_recording_explain_absence(void)
{
    return _("Plumbline cannot find the title’s demo in this ROM.");
}

guint8 pl_recording_mirror_buttons(guint8 buttons)
{
    guint mirrored = 0;

    for (guint bit = 0; bit < BYTE_BITS; bit++)
        mirrored = mirrored << 1 | (buttons >> bit & 1U);
    return (guint8)mirrored;
}

void pl_recording_read(PlRecording *recording, const PlLayout *layout)
{
    guint room = pl_recording_get_room(layout);

    *recording = (PlRecording){ 0 };
    for (guint i = 0; i < room && pl_layout_read(layout, PL_SYMBOL_RECORDING_LENGTHS, i) != 0; i++)
        recording->steps[recording->n_steps++] = (PlRecordedStep){
            pl_recording_mirror_buttons(pl_layout_read(layout, PL_SYMBOL_RECORDING_BUTTONS, i)) &
                PL_STEP_BUTTONS,
            pl_layout_read(layout, PL_SYMBOL_RECORDING_LENGTHS, i),
        };
}

guint pl_recording_count_frames(const PlRecording *recording)
{
    guint count = 0;

    for (guint i = 0; i < recording->n_steps; i++)
        count += recording->steps[i].frames;
    return count;
}

/* As text */

static void spell_step(GString *text, PlRecordedStep step)
{
    gsize start = text->len;

    for (gsize i = 0; i < G_N_ELEMENTS(button_names); i++) {
        if (step.buttons & button_names[i].flag)
            g_string_append_printf(text, "%s%s", text->len > start ? "+" : "",
                                   button_names[i].name);
    }
    g_string_append_printf(text, "%s:%u", step.buttons == 0 ? NO_BUTTONS : "", step.frames);
}

char *pl_recording_spell(const PlRecording *recording)
{
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < recording->n_steps; i++) {
        if (i > 0)
            g_string_append_c(text, ' ');
        spell_step(text, recording->steps[i]);
    }
    return g_string_free(text, FALSE);
}

/* Returns: (transfer full): as much of @word as a message can show */
static char *quote(const char *word)
{
    return g_utf8_substring(word, 0, MIN(g_utf8_strlen(word, -1), MOST_QUOTED));
}

static gboolean parse_button(const char *name, guint8 *buttons, GError **error)
{
    for (gsize i = 0; i < G_N_ELEMENTS(button_names); i++) {
        if (g_str_equal(name, button_names[i].name)) {
            *buttons |= button_names[i].flag;
            return TRUE;
        }
    }
    if (g_str_equal(name, NO_BUTTONS))
        return TRUE;

    g_autofree char *quoted = quote(name);
    /* Translators: leave the names of the buttons as they are. */
    g_set_error(error, PL_GAME_ERROR, PL_GAME_ERROR_INVALID,
                _("A demo cannot press “%s”. It has left, right, up, down, a and b, and wait for "
                  "no button."),
                quoted);
    return FALSE;
}

static gboolean parse_step(const char *word, guint8 *buttons, guint *frames, GError **error)
{
    g_auto(GStrv) halves = g_strsplit(word, ":", 2);

    if (*halves[0] == '\0' || halves[1] == NULL ||
        !pl_setting_parse_number(halves[1], G_MAXUINT16, frames) || *frames == 0) {
        g_autofree char *quoted = quote(word);

        /* Translators: leave the example as it is. */
        g_set_error(error, PL_GAME_ERROR, PL_GAME_ERROR_INVALID,
                    _("“%s” is no step. Write buttons, a colon and from 1 to %u frames, such as "
                      "right+a:13."),
                    quoted, G_MAXUINT16);
        return FALSE;
    }

    g_auto(GStrv) names = g_strsplit(halves[0], "+", -1);
    for (GStrv name = names; *name != NULL; name++) {
        if (!parse_button(*name, buttons, error))
            return FALSE;
    }
    return TRUE;
}

/* Returns: (transfer full): the word of each step, and empty ones */
static GStrv split_steps(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *lower = g_ascii_strdown(valid, -1);
    g_autoptr(GRegex) joint = g_regex_new("(?<!\\s)\\s*+([+:])\\s*", 0, 0, NULL);
    g_autofree char *tight = g_regex_replace(joint, lower, -1, 0, "\\1", 0, NULL);

    return g_strsplit_set(tight, SEPARATORS, -1);
}

gboolean pl_recording_parse(PlRecording *recording, const char *text, guint room, GError **error)
{
    g_return_val_if_fail(room <= PL_MAX_STEPS, FALSE);

    g_auto(GStrv) words = split_steps(text);
    guint n_steps = 0;

    *recording = (PlRecording){ 0 };
    for (GStrv word = words; *word != NULL; word++) {
        guint8 buttons = 0;
        guint frames = 0;

        if (**word != '\0' && !parse_step(*word, &buttons, &frames, error))
            return FALSE;
        for (; frames > 0; frames -= MIN(frames, PL_MAX_RECORDED_STEP_FRAMES)) {
            if (n_steps++ < room)
                recording->steps[recording->n_steps++] =
                    (PlRecordedStep){ buttons, MIN(frames, PL_MAX_RECORDED_STEP_FRAMES) };
        }
    }
    if (n_steps > room)
        g_set_error(error, PL_GAME_ERROR, PL_GAME_ERROR_INVALID,
                    _("This takes %u steps, and the ROM has room for %u. A step lasts at most %u "
                      "frames."),
                    n_steps, room, PL_MAX_RECORDED_STEP_FRAMES);
    return n_steps <= room;
}
