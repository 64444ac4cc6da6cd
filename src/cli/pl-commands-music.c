/* The commands for a hack's own music. */
#include "cli/pl-commands-music.h"

#include <glib/gi18n.h>

#include "cli/pl-command.h"
#include "cli/pl-midi-choices.h"
#include "edit/music/pl-tune-files.h"
#include "edit/music/pl-tune-uses.h"
#include "game/io/pl-open.h"
#include "game/io/pl-tune-room.h"
#include "level/model/pl-language.h"
#include "music/model/pl-notes.h"
#include "rom/pl-rom-file.h"
#include "rom/pl-zip.h"

#define TUNE_PREFIX PL_CLI_MUSIC "/"
#define TUNE_WIDTH 20
#define COUNT_WIDTH 10

static PlMidiOptions midi_options;
static char *from_option;
static gboolean hurried_option;

const GOptionEntry pl_cli_export_options[] = {
    { "hurried", 0, 0, G_OPTION_ARG_NONE, &hurried_option,
      N_("Record a tune as it plays once time runs low") },
    G_OPTION_ENTRY_NULL,
};

const GOptionEntry pl_cli_import_options[] = {
    { "melody", 0, 0, G_OPTION_ARG_STRING, &midi_options.voices[PL_VOICE_MELODY],
      N_("The part of a MIDI file, its note of each chord, and octaves, as in 1,highest,+1"),
      N_("CHOICE") },
    { "harmony", 0, 0, G_OPTION_ARG_STRING, &midi_options.voices[PL_VOICE_HARMONY],
      N_("The same for this voice, or none"), N_("CHOICE") },
    { "bass", 0, 0, G_OPTION_ARG_STRING, &midi_options.voices[PL_VOICE_BASS],
      N_("The same for this voice, or none"), N_("CHOICE") },
    { "drums", 0, 0, G_OPTION_ARG_STRING, &midi_options.voices[PL_VOICE_DRUMS],
      N_("The same for this voice, or none"), N_("CHOICE") },
    { "wave", 0, 0, G_OPTION_ARG_STRING, &midi_options.voices[PL_VOICE_WAVE],
      N_("The same for this voice, or none"), N_("CHOICE") },
    { "transpose", 0, 0, G_OPTION_ARG_STRING, &midi_options.transposition,
      N_("Move a MIDI file by so many semitones"), "N" },
    { "tempo", 0, 0, G_OPTION_ARG_STRING, &midi_options.tempo,
      N_("Play it at so many per cent of its tempo"), "N" },
    { "bars", 0, 0, G_OPTION_ARG_STRING, &midi_options.bars, N_("Take only these of its bars"),
      "N-N" },
    { "from", 0, 0, G_OPTION_ARG_STRING, &from_option,
      N_("Take this tune of a ROM, and not that of the same name"), N_("TUNE") },
    G_OPTION_ENTRY_NULL,
};

/* Arguments */

static gboolean is_all_music(const char *name)
{
    return g_ascii_strcasecmp(name, PL_CLI_MUSIC) == 0 ||
           g_ascii_strcasecmp(name, TUNE_PREFIX) == 0;
}

static gboolean has_tune_prefix(const char *name)
{
    return g_ascii_strncasecmp(name, TUNE_PREFIX, strlen(TUNE_PREFIX)) == 0;
}

/* No area or part has the name of a tune, so people may leave the prefix out. */
gboolean pl_cli_names_music(const char *name)
{
    PlTuneId id = 0;

    return is_all_music(name) || has_tune_prefix(name) || pl_tune_id_parse(name, &id);
}

static gboolean parse_tune(const PlMusic *music, const char *name, PlTuneId *id, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);

    if (pl_tune_id_parse(name + (has_tune_prefix(name) ? strlen(TUNE_PREFIX) : 0), id))
        return TRUE;
    for (PlTuneId one = 0; one < PL_N_TUNES; one++) {
        if (pl_music_offers(music, one))
            pl_phrase_add_item(names, pl_tune_id_get_name(one));
    }
    return pl_usage_error(error, _("“%s” is not a tune. Write music/ and one of: %s."), name,
                          names->str);
}

static gboolean check_no_midi_options(GError **error)
{
    return !pl_midi_options_are_given(&midi_options) ||
           pl_usage_error(error, _("Voices, --transpose, --tempo and --bars are for MIDI files."));
}

static gboolean check_no_from(GError **error)
{
    return from_option == NULL ||
           pl_usage_error(error, _("--from is for taking one tune from a ROM."));
}

static gboolean check_not_hurried(GError **error)
{
    return !hurried_option || pl_usage_error(error, _("--hurried is for a tune’s .wav file."));
}

gboolean pl_cli_check_no_tune_options(GError **error)
{
    return check_no_midi_options(error) && check_no_from(error) && check_not_hurried(error);
}

/* Room */

/* Returns: whether it is known: a hack's tunes may be past packing */
static gboolean count_free(const PlMusic *music, PlTuneId id, const PlTune *tune, int *free_space)
{
    PlMusicSpace space = { 0 };

    pl_music_measure(music, id, tune, &space, NULL);
    *free_space = (int)space.size - (int)space.used;
    return space.size > 0;
}

static void report_space(PlInvocation *invocation, const PlMusic *music, PlTuneId id,
                         const char *member, const char *label)
{
    int free_space = 0;

    json_object_set_null_member(invocation->report, member);
    if (!count_free(music, id, NULL, &free_space))
        return;
    json_object_set_int_member(invocation->report, member, free_space);
    g_string_append_printf(invocation->text, "%s: %d\n", label, free_space);
}

static void report_spaces(PlInvocation *invocation, const PlMusic *music)
{
    report_space(invocation, music, PL_TUNE_OVERWORLD, "free_space", _("Bytes left for tunes"));
    if (pl_music_get_kit(music, PL_TUNE_ENDING)->is_for_disk)
        report_space(invocation, music, PL_TUNE_ENDING, "ending_free_space",
                     _("Bytes left for the ending, which has its own"));
}

static void report_areas(JsonObject *entry, const PlGame *game, PlTuneId id)
{
    JsonArray *list = pl_report_add_array(entry, "areas");
    g_autoptr(GArray) areas = pl_tune_list_areas(game, id);

    for (guint i = 0; i < areas->len; i++)
        pl_report_set_pointer(pl_report_append_object(list),
                              pl_game_get_pointer(game, g_array_index(areas, PlId, i)));
}

static gboolean add_game(PlInvocation *invocation, const char *notes, GError **error)
{
    g_autoptr(PlMusic) music = pl_music_new(invocation->game, error);

    if (music == NULL)
        return FALSE;
    pl_report_notes(invocation->report, notes);
    report_spaces(invocation, music);
    return pl_invocation_add_game_output(invocation, invocation->game, error);
}

/* tunes */

static void report_count(GString *text, JsonObject *entry, const char *member, int count)
{
    json_object_set_int_member(entry, member, count);
    g_string_append_printf(text, "%-*d", COUNT_WIDTH, count);
}

/* Tunes share bytes, so the size of one is what clearing it would win. */
static void report_size(GString *text, JsonObject *entry, const PlMusic *music, PlTuneId id)
{
    g_autoptr(PlTune) silence = pl_tune_new_silent(pl_music_get_kit(music, id));
    int with = 0, without = 0;

    if (count_free(music, id, NULL, &with) && count_free(music, id, silence, &without)) {
        report_count(text, entry, "bytes", MAX(without - with, 0));
    } else {
        json_object_set_null_member(entry, "bytes");
        pl_report_append_cell(text, "?", COUNT_WIDTH);
    }
}

static void report_voices(GString *text, JsonObject *entry, const PlKit *kit)
{
    JsonArray *voices = pl_report_add_array(entry, "voices");

    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        if (!kit->voices[voice].plays)
            continue;
        json_array_add_string_element(voices, pl_voice_get_name(voice));
        g_string_append_printf(text, "%s%s", voice > 0 ? " " : "", pl_voice_get_name(voice));
    }
    g_string_append_c(text, '\n');
}

static void report_tune(GString *text, JsonObject *entry, const PlMusic *music, PlTuneId id)
{
    const PlTune *tune = pl_music_get_tune(music, id);
    const PlKit *kit = pl_music_get_kit(music, id);
    guint frames = pl_tune_find_start(tune, tune->order->len, PL_SPEED_USUAL);
    g_autofree char *name = g_strconcat(TUNE_PREFIX, pl_tune_id_get_name(id), NULL);

    json_object_set_string_member(entry, "tune", name);
    json_object_set_string_member(entry, "label", pl_tune_id_get_label(id));
    json_object_set_int_member(entry, "frames", frames);
    json_object_set_double_member(entry, "seconds", frames / kit->frame_rate);
    json_object_set_boolean_member(entry, "loops", kit->loops);
    report_areas(entry, pl_music_get_game(music), id);
    pl_report_append_cell(text, name, TUNE_WIDTH);
    g_string_append_printf(text, "%-*.1f", COUNT_WIDTH, frames / kit->frame_rate);
    report_count(text, entry, "patterns", (int)tune->patterns->len);
    report_size(text, entry, music, id);
    report_voices(text, entry, kit);
}

gboolean pl_cli_tunes(PlInvocation *invocation, GError **error)
{
    g_autoptr(PlMusic) music = pl_music_new(invocation->game, error);
    JsonArray *tunes = pl_report_add_array(invocation->report, "tunes");
    GString *text = invocation->text;

    if (music == NULL)
        return FALSE;
    pl_report_append_cell(text, _("Tune"), TUNE_WIDTH);
    pl_report_append_cell(text, _("Seconds"), COUNT_WIDTH);
    pl_report_append_cell(text, _("Patterns"), COUNT_WIDTH);
    pl_report_append_cell(text, _("Bytes"), COUNT_WIDTH);
    g_string_append_printf(text, "%s\n", _("Voices"));
    for (PlTuneId id = 0; id < PL_N_TUNES; id++) {
        if (pl_music_offers(music, id))
            report_tune(text, pl_report_append_object(tunes), music, id);
    }
    report_spaces(invocation, music);
    return TRUE;
}

/* midi */

static void report_part(GString *text, JsonObject *entry, const PlMidi *midi, guint index)
{
    const PlMidiPart *part = &g_array_index(midi->parts, PlMidiPart, index);
    g_autofree char *description = pl_arranger_describe_part(midi, index);
    guint lowest = PL_N_PITCHES, highest = 0;

    for (guint i = 0; i < part->notes->len; i++) {
        lowest = MIN(lowest, g_array_index(part->notes, PlMidiNote, i).pitch);
        highest = MAX(highest, g_array_index(part->notes, PlMidiNote, i).pitch);
    }
    json_object_set_int_member(entry, "part", index + 1);
    json_object_set_string_member(entry, "name", part->name);
    json_object_set_int_member(entry, "track", part->track + 1);
    json_object_set_int_member(entry, "channel", part->channel + 1);
    json_object_set_boolean_member(entry, "drums", part->is_drums);
    json_object_set_int_member(entry, "notes", part->notes->len);
    json_object_set_int_member(entry, "lowest", lowest);
    json_object_set_int_member(entry, "highest", highest);

    g_autofree char *low = pl_pitch_name(PL_VOICE_MELODY, lowest);
    g_autofree char *high = pl_pitch_name(PL_VOICE_MELODY, highest);
    g_string_append(text, description);
    if (!part->is_drums)
        g_string_append_printf(text, "  %s–%s", low, high);
    g_string_append_c(text, '\n');
}

gboolean pl_cli_midi(PlInvocation *invocation, GError **error)
{
    g_autoptr(GFile) file = pl_invocation_add_input(invocation, invocation->arguments[0]);
    g_autoptr(GBytes) contents = pl_file_read(file, PL_MIDI_MAX_SIZE, error);

    if (contents == NULL)
        return FALSE;

    g_autoptr(PlMidi) midi = pl_midi_read(contents, error);
    if (midi == NULL) {
        pl_file_prefix_error(file, error);
        return FALSE;
    }

    JsonArray *parts = pl_report_add_array(invocation->report, "parts");
    double seconds = pl_midi_get_seconds(midi, midi->end);
    for (guint i = 0; i < midi->parts->len; i++)
        report_part(invocation->text, pl_report_append_object(parts), midi, i);
    json_object_set_double_member(invocation->report, "seconds", seconds);
    g_string_append_printf(invocation->text, "%s: %.1f\n", _("Seconds"), seconds);
    return TRUE;
}

/* clear */

gboolean pl_cli_clear(PlInvocation *invocation, GError **error)
{
    g_autoptr(PlMusic) music = pl_music_new(invocation->game, error);
    g_autoptr(GPtrArray) tunes = g_ptr_array_new_with_free_func((GDestroyNotify)pl_tune_free);

    if (music == NULL)
        return FALSE;
    g_ptr_array_set_size(tunes, PL_N_TUNES);
    for (GStrv name = invocation->arguments + 1; *name != NULL; name++) {
        PlTuneId id = 0;

        if (!parse_tune(music, *name, &id, error))
            return FALSE;
        if (tunes->pdata[id] == NULL)
            tunes->pdata[id] = pl_tune_new_silent(pl_music_get_kit(music, id));
    }
    return pl_game_put_tunes(invocation->game, (const PlTune *const *)tunes->pdata, error) &&
           add_game(invocation, "", error);
}

/* export */

GBytes *pl_cli_export_music(PlInvocation *invocation, GError **error)
{
    g_autoptr(PlMusic) music = pl_music_new(invocation->game, error);
    g_autofree char *name = g_ascii_strdown(invocation->output ? invocation->output : "", -1);
    PlTuneId id = 0;

    if (music == NULL || !parse_tune(music, invocation->arguments[1], &id, error) ||
        !(g_str_has_suffix(name, ".wav") || check_not_hurried(error)))
        return NULL;
    if (hurried_option && !pl_music_get_kit(music, id)->hurries) {
        pl_game_fail(error, _("This tune has only one speed."));
        return NULL;
    }
    return pl_tune_file_export(invocation->game, id, invocation->output,
                               hurried_option ? PL_SPEED_HURRIED : PL_SPEED_USUAL, error);
}

/* import */

typedef struct {
    PlInvocation *invocation;
    const PlMusic *music;
    PlTuneId id;
    GString *notes;
} Import;

static gboolean import_midi(const Import *self, GBytes *contents, GError **error)
{
    const PlKit *kit = pl_music_get_kit(self->music, self->id);
    g_autoptr(PlMidi) midi = pl_midi_read(contents, error);
    PlArrangerChoices choices;

    if (midi == NULL || !pl_midi_options_parse(&midi_options, midi, kit, &choices, error))
        return FALSE;

    g_autoptr(PlArrangement) made = pl_arrange_midi(midi, self->music, self->id, &choices, error);
    if (made != NULL && made->shortage != NULL)
        return pl_music_fail(error, PL_MUSIC_ERROR_NO_ROOM, "%s", made->shortage);
    if (made == NULL || !pl_game_put_tune(self->invocation->game, self->id, made->tune, error))
        return FALSE;
    pl_midi_choices_report(self->invocation, made, midi, kit);
    for (GStrv line = made->notes; *line != NULL; line++)
        g_string_append_printf(self->notes, "%s\n", *line);
    return TRUE;
}

static gboolean import_contents(const Import *self, GBytes *contents, GError **error)
{
    if (pl_midi_is_file(contents))
        return import_midi(self, contents, error);
    return check_no_midi_options(error) && pl_tune_file_import(self->invocation->game, self->id,
                                                               contents, NULL, self->notes, error);
}

static gboolean take_from_rom(const Import *self, gboolean takes_all, GError **error)
{
    PlInvocation *invocation = self->invocation;
    PlTuneId other_id = self->id;

    if (!check_no_midi_options(error) || (takes_all && !check_no_from(error)) ||
        (from_option != NULL && !parse_tune(self->music, from_option, &other_id, error)))
        return FALSE;

    g_autoptr(PlRom) rom =
        pl_invocation_load_rom(invocation, invocation->arguments[2], NULL, error);
    g_autoptr(PlGame) other = rom != NULL ? pl_game_new(rom, error) : NULL;
    if (other == NULL)
        return FALSE;
    return takes_all
               ? pl_music_take(invocation->game, other, self->notes, error)
               : pl_tune_take(invocation->game, self->id, other, other_id, self->notes, error);
}

static gboolean is_rom(GBytes *contents)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(PlRom) rom = pl_rom_new(contents, &cause);

    return !pl_midi_is_file(contents) &&
           (rom != NULL || pl_zip_sniff(contents) ||
            !g_error_matches(cause, PL_ROM_ERROR, PL_ROM_ERROR_FOREIGN));
}

/* What is no file may still name a ROM: the demo, or one in a zip. */
static gboolean import_tune(const Import *self, GFile *file, GError **error)
{
    if (!g_file_query_exists(file, NULL))
        return take_from_rom(self, FALSE, error);

    g_autoptr(GBytes) contents = pl_file_read(file, PL_ZIP_MAX_SIZE, error);
    if (contents == NULL)
        return FALSE;
    if (is_rom(contents))
        return take_from_rom(self, FALSE, error);
    if (check_no_from(error) && import_contents(self, contents, error))
        return TRUE;
    pl_file_prefix_error(file, error);
    return FALSE;
}

static gboolean report_extra_space(PlInvocation *invocation, PlTuneId id, GError **error)
{
    g_autoptr(PlMusic) music = pl_music_new(invocation->game, error);

    if (music != NULL)
        report_space(invocation, music, id, "tune_free_space",
                     _("Bytes left for this tune, which has its own"));
    return music != NULL;
}

gboolean pl_cli_import_music(PlInvocation *invocation, GFile *file, GError **error)
{
    g_autoptr(PlMusic) music = pl_music_new(invocation->game, error);
    g_autoptr(GString) notes = g_string_new(NULL);
    Import self = { invocation, music, .notes = notes };
    const char *name = invocation->arguments[1];

    if (music == NULL)
        return FALSE;
    if (is_all_music(name)
            ? !take_from_rom(&self, TRUE, error)
            : !(parse_tune(music, name, &self.id, error) && import_tune(&self, file, error)))
        return FALSE;
    if (!add_game(invocation, notes->str, error))
        return FALSE;
    return !pl_tune_id_is_extra(self.id) || report_extra_space(invocation, self.id, error);
}
