#include "music/midi/pl-midi.h"

#include "music/midi/pl-midi-notes.h"
#include "music/midi/pl-midi-sounds.h"

#include <glib/gi18n.h>
#include <math.h>

#define USUAL_BEAT_SECONDS 0.5
#define MAX_TEXT_CHARACTERS 100
#define MAX_UNIT_POWER 6
#define CENTRE_OF_BEND 0x40
#define SEQUENCES_FORMAT 2
#define DROP_FRAME_CODE 29
#define DROP_FRAME_RATE (30 / 1.001)

/* Texts */

/* A file does not name its encoding. The bytes that lead kana are all but unused in the West. */
static const char *guess_encoding(const char *text, gsize size)
{
    if (g_utf8_validate_len(text, size, NULL))
        return "UTF-8";
    return strpbrk(text, "\x81\x82\x83") != NULL ? "CP932" : "WINDOWS-1252";
}

/* Returns: (transfer full) (nullable): %NULL for one that is blank */
static char *read_text(const PlSmfEvent *event)
{
    g_autofree char *raw = g_strndup((const char *)event->data, event->size);
    g_autofree char *converted =
        g_convert(raw, -1, "UTF-8", guess_encoding(raw, strlen(raw)), NULL, NULL, NULL);
    g_autofree char *valid = g_utf8_make_valid(converted != NULL ? converted : raw, -1);
    GString *text = g_string_new(NULL);
    const char *at = g_strchug(valid);

    for (guint i = 0; i < MAX_TEXT_CHARACTERS && *at != '\0'; i++, at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);

        g_string_append_unichar(text, g_unichar_iscntrl(character) ? ' ' : character);
    }
    return g_string_free(text, *g_strstrip(text->str) == '\0');
}

static void clear_text(gpointer text)
{
    g_free(((PlMidiText *)text)->text);
}

static GArray *new_texts(void)
{
    GArray *texts = g_array_new(FALSE, FALSE, sizeof(PlMidiText));

    g_array_set_clear_func(texts, clear_text);
    return texts;
}

static void add_text(GArray *texts, const PlSmfEvent *event)
{
    PlMidiText text = { event->time, read_text(event) };

    if (text.text != NULL)
        g_array_append_val(texts, text);
}

/* Tracks */

enum {
    WHOLE_TRACK = PL_SMF_N_CHANNELS
};

typedef struct {
    /* By the channel that a prefix gave them, or else at WHOLE_TRACK */
    char *names[WHOLE_TRACK + 1], *instruments[WHOLE_TRACK + 1];
    guint prefix;
    guint n_bends[PL_SMF_N_CHANNELS];
    GArray *texts;
} Track;

static void read_name(char **name, const PlSmfEvent *event)
{
    if (*name != NULL)
        return;
    *name = read_text(event);
    /* LilyPond joins the names of a staff and a voice with this, even where there are none. */
    if (*name != NULL && g_str_has_suffix(*name, ":"))
        (*name)[strlen(*name) - 1] = '\0';
    if (g_strcmp0(*name, "") == 0)
        g_clear_pointer(name, g_free);
}

static void read_tempo(PlMidi *midi, const PlSmfEvent *event)
{
    const guint8 *data = event->data;
    guint microseconds = event->size >= 3 ? data[0] << 16 | data[1] << 8 | data[2] : 0;
    PlMidiTempo tempo = { event->time, 0, (double)microseconds / G_USEC_PER_SEC };

    if (microseconds > 0)
        g_array_append_val(midi->tempos, tempo);
}

static void read_metre(PlMidi *midi, const PlSmfEvent *event)
{
    if (event->size >= 2 && event->data[0] > 0 && event->data[1] <= MAX_UNIT_POWER)
        g_array_append_vals(midi->metres,
                            &(PlMidiMetre){ event->time, event->data[0], 1U << event->data[1] }, 1);
}

static void read_meta(PlMidi *midi, Track *track, const PlSmfEvent *event)
{
    switch (event->first) {
    case PL_SMF_TEXT:
        add_text(track->texts, event);
        break;
    case PL_SMF_TRACK_NAME:
        read_name(&track->names[track->prefix], event);
        break;
    case PL_SMF_INSTRUMENT_NAME:
        read_name(&track->instruments[track->prefix], event);
        break;
    case PL_SMF_MARKER:
    case PL_SMF_CUE_POINT:
        add_text(midi->markers, event);
        break;
    case PL_SMF_CHANNEL_PREFIX:
        track->prefix = event->size > 0 ? MIN(event->data[0], WHOLE_TRACK) : WHOLE_TRACK;
        break;
    case PL_SMF_TEMPO:
        read_tempo(midi, event);
        break;
    case PL_SMF_METRE:
        read_metre(midi, event);
        break;
    default:
        break;
    }
}

static void read_event(PlMidi *midi, Track *track, const PlSmfEvent *event)
{
    if (event->kind == PL_SMF_META)
        read_meta(midi, track, event);
    else if (event->kind < PL_SMF_SYSEX)
        track->prefix = WHOLE_TRACK;
    if (event->kind == PL_SMF_BEND && (event->first != 0 || event->second != CENTRE_OF_BEND))
        track->n_bends[event->channel]++;
}

/* @is_whole_piece: the track's own name is then a title, and tells no part from another */
static char *choose_name(const Track *track, guint channel, gboolean is_whole_piece)
{
    const char *names[] = {
        track->names[channel],
        is_whole_piece ? NULL : track->names[WHOLE_TRACK],
        track->instruments[channel],
        is_whole_piece ? NULL : track->instruments[WHOLE_TRACK],
    };

    for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
        if (names[i] != NULL)
            return g_strdup(names[i]);
    }
    return NULL;
}

static void read_track(PlMidi *midi, const PlSmf *smf, guint index, GArray *const *notes)
{
    const GArray *events = smf->tracks->pdata[index];
    g_autoptr(GArray) texts = new_texts();
    Track track = { .prefix = WHOLE_TRACK, .texts = texts };
    guint n_parts = 0;

    for (guint i = 0; i < events->len; i++)
        read_event(midi, &track, &g_array_index(events, PlSmfEvent, i));
    midi->end = MAX(midi->end, pl_smf_track_get_end(events));

    for (guint channel = 0; channel < PL_SMF_N_CHANNELS; channel++)
        n_parts += notes[channel] != NULL;
    for (guint channel = 0; channel < PL_SMF_N_CHANNELS; channel++) {
        if (notes[channel] == NULL)
            continue;

        PlMidiPart part = {
            .track = index,
            .channel = channel,
            .name = choose_name(&track, channel, smf->tracks->len == 1 && n_parts > 1),
            .n_bends = track.n_bends[channel],
            .notes = notes[channel],
            .texts = g_array_ref(texts),
        };
        g_array_append_val(midi->parts, part);
    }
    for (guint i = 0; i <= WHOLE_TRACK; i++) {
        g_free(track.names[i]);
        g_free(track.instruments[i]);
    }
}

/* Time */

/* For texts, tempos and metres, each of which starts with its time. */
static int compare_times(gconstpointer a, gconstpointer b)
{
    guint64 first = *(const guint64 *)a, second = *(const guint64 *)b;

    return (first > second) - (first < second);
}

/* Of several tempos at one time, the last holds. */
static void settle_tempos(PlMidi *midi)
{
    guint count = 0;

    g_array_sort(midi->tempos, compare_times);
    PlMidiTempo *all = &g_array_index(midi->tempos, PlMidiTempo, 0);
    for (guint i = 0; i < midi->tempos->len; i++) {
        gboolean is_replaced = i + 1 < midi->tempos->len && all[i + 1].time == all[i].time;

        if (!is_replaced && (count == 0 || all[i].beat_seconds != all[count - 1].beat_seconds))
            all[count++] = all[i];
    }
    for (guint i = 1; i < count; i++) {
        double beats = (double)(all[i].time - all[i - 1].time) / midi->ticks_per_beat;

        all[i].seconds = all[i - 1].seconds + beats * all[i - 1].beat_seconds;
    }
    g_array_set_size(midi->tempos, count);
}

static void settle_metres(PlMidi *midi)
{
    guint count = 0;

    g_array_sort(midi->metres, compare_times);
    PlMidiMetre *all = &g_array_index(midi->metres, PlMidiMetre, 0);
    for (guint i = 0; i < midi->metres->len; i++) {
        gboolean is_replaced = i + 1 < midi->metres->len && all[i + 1].time == all[i].time;

        if (!is_replaced && (count == 0 || all[i].beats != all[count - 1].beats ||
                             all[i].unit != all[count - 1].unit))
            all[count++] = all[i];
    }
    g_array_set_size(midi->metres, count);
}

/* Such ticks have a fixed length. The first tempo only tells how many of them make a beat. */
static void use_smpte(PlMidi *midi, guint division)
{
    guint code = 0x100 - (division >> 8);
    double rate = (code == DROP_FRAME_CODE ? DROP_FRAME_RATE : code) * (division & 0xFF);
    PlMidiTempo *tempo = &g_array_index(midi->tempos, PlMidiTempo, 0);

    midi->ticks_per_beat = MAX(lround(tempo->beat_seconds * rate), 1);
    tempo->beat_seconds = midi->ticks_per_beat / rate;
    g_array_set_size(midi->tempos, 1);
}

double pl_midi_get_seconds(const PlMidi *midi, guint64 time)
{
    const PlMidiTempo *tempo = &g_array_index(midi->tempos, PlMidiTempo, 0);

    for (guint count = midi->tempos->len; count > 1; count -= count / 2) {
        if (tempo[count / 2].time <= time)
            tempo += count / 2;
    }
    return tempo->seconds +
           (double)(time - tempo->time) / midi->ticks_per_beat * tempo->beat_seconds;
}

/* The file */

gboolean pl_midi_is_file(GBytes *contents)
{
    return pl_smf_sniff(contents);
}

static void clear_part(gpointer data)
{
    PlMidiPart *part = data;

    g_free(part->name);
    g_array_unref(part->notes);
    g_array_unref(part->texts);
}

static PlMidi *new_midi(const PlSmf *smf)
{
    PlMidi *midi = g_new(PlMidi, 1);

    *midi = (PlMidi){
        .ticks_per_beat = smf->division,
        .parts = g_array_new(FALSE, FALSE, sizeof(PlMidiPart)),
        .tempos = g_array_new(FALSE, FALSE, sizeof(PlMidiTempo)),
        .metres = g_array_new(FALSE, FALSE, sizeof(PlMidiMetre)),
        .markers = new_texts(),
        .n_missing_tracks = smf->n_missing_tracks,
    };
    g_array_set_clear_func(midi->parts, clear_part);
    g_array_append_vals(midi->tempos, &(PlMidiTempo){ 0, 0, USUAL_BEAT_SECONDS }, 1);
    g_array_append_vals(midi->metres, &(PlMidiMetre){ 0, 4, 4 }, 1);
    return midi;
}

static gboolean check_size(GBytes *contents, GError **error)
{
    if (g_bytes_get_size(contents) <= PL_MIDI_MAX_SIZE)
        return TRUE;

    g_autofree char *limit = g_format_size_full(PL_MIDI_MAX_SIZE, G_FORMAT_SIZE_IEC_UNITS);
    return pl_music_fail(error, PL_MUSIC_ERROR_INVALID,
                         _("A MIDI file can be %s at most. Save a copy with just the tracks and "
                           "bars that you want."),
                         limit);
}

static gboolean check_header(const PlSmf *smf, GError **error)
{
    guint ticks = smf->division & PL_SMF_SMPTE ? smf->division & 0xFF : smf->division;

    if (smf->format > SEQUENCES_FORMAT || ticks == 0)
        return pl_music_fail(error, PL_MUSIC_ERROR_INVALID,
                             _("The header of this MIDI file is damaged. Save or download it "
                               "again."));
    if (smf->format == SEQUENCES_FORMAT && smf->tracks->len > 1)
        return pl_music_fail(error, PL_MUSIC_ERROR_INVALID,
                             _("This MIDI file holds several separate pieces (format 2). Save the "
                               "one that you want in format 0 or 1."));
    return TRUE;
}

PlMidi *pl_midi_read(GBytes *contents, GError **error)
{
    g_return_val_if_fail(contents != NULL, NULL);

    g_autoptr(PlSmf) smf = check_size(contents, error) ? pl_smf_read(contents, error) : NULL;
    if (smf == NULL || !check_header(smf, error))
        return NULL;

    PlMidi *midi = new_midi(smf);
    g_autofree PlTrackNotes *notes = pl_midi_pair_notes(smf);

    for (guint i = 0; i < smf->tracks->len; i++)
        read_track(midi, smf, i, notes[i].channels);
    pl_midi_find_sounds(midi->parts, smf);
    g_array_sort(midi->markers, compare_times);
    settle_metres(midi);
    settle_tempos(midi);
    if (smf->division & PL_SMF_SMPTE)
        use_smpte(midi, smf->division);
    return midi;
}

void pl_midi_free(PlMidi *midi)
{
    g_array_unref(midi->parts);
    g_array_unref(midi->tempos);
    g_array_unref(midi->metres);
    g_array_unref(midi->markers);
    g_free(midi);
}
