#include "cli/pl-midi-choices.h"

#include <glib/gi18n.h>

#include "cli/pl-report.h"

#define NO_PART "none"
#define MOST_OCTAVES (PL_MOST_TRANSPOSITION / PL_OCTAVE)
#define LEAST_TEMPO 10
#define MOST_TEMPO 1000
#define OPTION_WIDTH 26

static const char *const lines[PL_N_LINES] = {
    [PL_LINE_HIGHEST] = "highest",
    [PL_LINE_SECOND] = "second",
    [PL_LINE_LOWEST] = "lowest",
};

gboolean pl_midi_options_are_given(const PlMidiOptions *options)
{
    gboolean are_given =
        options->transposition != NULL || options->tempo != NULL || options->bars != NULL;

    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++)
        are_given |= options->voices[voice] != NULL;
    return are_given;
}

/* Reading */

static gboolean parse_int(const char *text, int min, int max, int *value)
{
    gint64 number = 0;

    if (!g_ascii_string_to_signed(text, 10, min, max, &number, NULL))
        return FALSE;
    *value = (int)number;
    return TRUE;
}

/* A number with a sign is the octaves, and one without is the part. */
static gboolean parse_voice_word(const char *word, const PlMidi *midi, PlVoiceChoice *choice)
{
    for (PlLine line = 0; line < PL_N_LINES; line++) {
        if (g_ascii_strcasecmp(word, lines[line]) == 0) {
            choice->line = (int)line;
            return TRUE;
        }
    }
    if (*word == '+' || *word == '-' || (g_str_equal(word, "0") && choice->part != PL_AUTOMATIC))
        return parse_int(word, -MOST_OCTAVES, MOST_OCTAVES, &choice->octaves);
    if (choice->part != PL_AUTOMATIC)
        return FALSE;

    int number = 0;
    gboolean is_none = g_ascii_strcasecmp(word, NO_PART) == 0;
    gboolean is_valid = is_none || parse_int(word, 1, (int)midi->parts->len, &number);
    choice->part = is_none ? PL_NO_PART : number - 1;
    return is_valid;
}

static gboolean parse_voice(const char *text, PlVoice voice, const PlMidi *midi,
                            PlVoiceChoice *choice, GError **error)
{
    g_auto(GStrv) words = g_strsplit(text, ",", -1);
    gboolean is_valid = *words != NULL;

    for (GStrv word = words; *word != NULL; word++)
        is_valid &= parse_voice_word(g_strstrip(*word), midi, choice);
    return is_valid ||
           pl_usage_error(error,
                          _("--%s is “%s”, but takes a part from 1 to %u or none; highest, second "
                            "or lowest; and octaves from -%d to +%d, as in 1,highest,+1."),
                          pl_voice_get_name(voice), text, midi->parts->len, MOST_OCTAVES,
                          MOST_OCTAVES);
}

static gboolean parse_range(const char *name, const char *text, int min, int max, int *value,
                            GError **error)
{
    return text == NULL || parse_int(text, min, max, value) ||
           pl_usage_error(error, _("%s is “%s”, but must be a whole number from %d to %d."), name,
                          text, min, max);
}

static gboolean parse_bars(const char *text, PlArrangerChoices *choices, GError **error)
{
    g_auto(GStrv) ends = g_strsplit(text, "-", 2);
    const char *last = ends[0] != NULL && ends[1] != NULL ? ends[1] : ends[0];

    return (last != NULL && parse_int(ends[0], 1, G_MAXINT, &choices->first_bar) &&
            (*last == '\0' || parse_int(last, choices->first_bar, G_MAXINT, &choices->last_bar))) ||
           pl_usage_error(error, _("--bars is “%s”, but must be such as 5-20, or 5- for the rest."),
                          text);
}

gboolean pl_midi_options_parse(const PlMidiOptions *options, const PlMidi *midi, const PlKit *kit,
                               PlArrangerChoices *choices, GError **error)
{
    *choices = pl_arranger_choices_default();
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        const char *text = options->voices[voice];

        if (text != NULL && !parse_voice(text, voice, midi, &choices->voices[voice], error))
            return FALSE;
        if (text != NULL && !kit->voices[voice].plays && choices->voices[voice].part != PL_NO_PART)
            return pl_usage_error(error, "--%s: %s", pl_voice_get_name(voice),
                                  _("The game does not play this voice in this tune."));
    }
    return parse_range("--transpose", options->transposition, -PL_MOST_TRANSPOSITION,
                       PL_MOST_TRANSPOSITION, &choices->transposition, error) &&
           parse_range("--tempo", options->tempo, LEAST_TEMPO, MOST_TEMPO, &choices->tempo,
                       error) &&
           (options->bars == NULL || parse_bars(options->bars, choices, error));
}

/* Reporting */

/* Takes @option and @meaning. */
static void append_choice(GString *text, char *option, char *meaning)
{
    pl_report_append_cell(text, option, OPTION_WIDTH);
    g_string_append_printf(text, "%s\n", meaning);
    g_free(option);
    g_free(meaning);
}

static void report_voice(GString *text, JsonObject *voices, PlVoice voice,
                         const PlVoiceChoice *choice, const PlMidi *midi)
{
    const char *name = pl_voice_get_name(voice);

    if (choice->part == PL_NO_PART) {
        json_object_set_null_member(voices, name);
        append_choice(text, g_strdup_printf("--%s=" NO_PART, name), g_strdup(_("silent")));
        return;
    }

    JsonObject *entry = json_object_new();
    GString *option = g_string_new(NULL);
    json_object_set_object_member(voices, name, entry);
    json_object_set_int_member(entry, "part", choice->part + 1);
    g_string_printf(option, "--%s=%d", name, choice->part + 1);
    if (voice != PL_VOICE_DRUMS) {
        json_object_set_string_member(entry, "line", lines[choice->line]);
        json_object_set_int_member(entry, "octaves", choice->octaves);
        g_string_append_printf(option, ",%s,%+d", lines[choice->line], choice->octaves);
    }
    append_choice(text, g_string_free(option, FALSE),
                  pl_arranger_describe_part(midi, choice->part));
}

void pl_midi_choices_report(PlInvocation *invocation, const PlArrangement *arrangement,
                            const PlMidi *midi, const PlKit *kit)
{
    const PlArrangerChoices *made = &arrangement->choices;
    JsonObject *choices = json_object_new();
    GString *text = invocation->text;

    json_object_set_object_member(invocation->report, "choices", choices);
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        if (kit->voices[voice].plays)
            report_voice(text, choices, voice, &made->voices[voice], midi);
    }
    json_object_set_int_member(choices, "transpose", made->transposition);
    json_object_set_int_member(choices, "tempo", made->tempo);
    json_object_set_int_member(choices, "first_bar", made->first_bar);
    json_object_set_int_member(choices, "last_bar", made->last_bar);
    json_object_set_int_member(invocation->report, "bars", arrangement->n_bars);
    json_object_set_double_member(invocation->report, "beats_a_minute",
                                  arrangement->beats_a_minute);
    append_choice(text, g_strdup_printf("--transpose=%d", made->transposition),
                  g_strdup(_("semitones")));
    append_choice(text, g_strdup_printf("--tempo=%d", made->tempo),
                  g_strdup_printf(_("per cent: %.0f beats a minute"), arrangement->beats_a_minute));
    append_choice(text, g_strdup_printf("--bars=%d-%d", made->first_bar, made->last_bar),
                  g_strdup_printf(_("of %u in the file"), arrangement->n_bars));
}
