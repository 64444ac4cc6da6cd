#include "music/midi/pl-midi-sounds.h"

#define N_PORTS 256
#define BANK_SELECT 0
#define UNSET (-1)
#define ANY 0xFF

/* The banks of General MIDI 2, and the first of XG's two with kits. In GS, those are not drums. */
enum {
    GM2_DRUM_BANK = 120,
    GM2_MELODY_BANK = 121,
    XG_DRUM_BANK = 126
};

/* Synthesizers */

/* What a track's event does to a channel. Any track may set up any channel of its port. */
typedef struct {
    guint64 time;
    guint channel; /* counted through all ports */
    int program, is_drums;
    PlMidiPart *starts; /* nullable: the event is this part's first note */
} Change;

typedef struct {
    GArray *parts;
    GArray *changes;
    gboolean is_xg;
    guint next_part;
} Survey;

static gboolean is_sysex(const PlSmfEvent *event, const guint8 *start, guint size)
{
    if (event->kind != PL_SMF_SYSEX || event->size <= size)
        return FALSE;
    for (guint i = 0; i < size; i++) {
        if (start[i] != ANY && start[i] != event->data[i])
            return FALSE;
    }
    return TRUE;
}

/* GS numbers the drums' usual part first. */
static guint get_gs_channel(guint block)
{
    if (block == 0)
        return PL_MIDI_DRUM_CHANNEL;
    return block <= PL_MIDI_DRUM_CHANNEL ? block - 1 : block;
}

static void read_sysex(Survey *survey, const PlSmfEvent *event, Change *change)
{
    static const guint8 gs_rhythm_part[] = { 0x41, ANY, 0x42, 0x12, 0x40, ANY, 0x15 };
    static const guint8 xg_part_mode[] = { 0x43, ANY, 0x4C, 0x08, ANY, 0x07 };
    static const guint8 xg_on[] = { 0x43, ANY, 0x4C, 0x00, 0x00, 0x7E };
    enum {
        GS_BLOCK = 5,
        GS_FIRST_BLOCK = 0x10,
        XG_PART = 4
    };

    if (is_sysex(event, gs_rhythm_part, sizeof gs_rhythm_part) &&
        (guint)(event->data[GS_BLOCK] - GS_FIRST_BLOCK) < PL_SMF_N_CHANNELS) {
        change->channel += get_gs_channel(event->data[GS_BLOCK] - GS_FIRST_BLOCK);
        change->is_drums = event->data[sizeof gs_rhythm_part] != 0;
    } else if (is_sysex(event, xg_part_mode, sizeof xg_part_mode) &&
               event->data[XG_PART] < PL_SMF_N_CHANNELS) {
        change->channel += event->data[XG_PART];
        change->is_drums = event->data[sizeof xg_part_mode] != 0;
    }
    survey->is_xg |= is_sysex(event, xg_on, sizeof xg_on);
}

static int read_bank(const Survey *survey, guint bank)
{
    if (bank == GM2_DRUM_BANK || (survey->is_xg && bank >= XG_DRUM_BANK))
        return TRUE;
    return bank == GM2_MELODY_BANK ? FALSE : UNSET;
}

static void survey_track(Survey *survey, const GArray *track, guint index)
{
    PlMidiPart *unstarted[PL_SMF_N_CHANNELS] = { 0 };
    guint port = pl_smf_track_get_port(track);

    for (; survey->next_part < survey->parts->len; survey->next_part++) {
        PlMidiPart *part = &g_array_index(survey->parts, PlMidiPart, survey->next_part);

        if (part->track != index)
            break;
        unstarted[part->channel] = part;
    }
    for (guint i = 0; i < track->len; i++) {
        const PlSmfEvent *event = &g_array_index(track, PlSmfEvent, i);
        Change change = { event->time, port * PL_SMF_N_CHANNELS + event->channel, UNSET, UNSET };

        if (event->kind == PL_SMF_SYSEX)
            read_sysex(survey, event, &change);
        else if (event->kind == PL_SMF_CONTROL && event->first == BANK_SELECT)
            change.is_drums = read_bank(survey, event->second);
        else if (event->kind == PL_SMF_PROGRAM)
            change.program = event->first;
        else if (event->kind == PL_SMF_NOTE_ON && event->second > 0)
            change.starts = g_steal_pointer(&unstarted[event->channel]);
        if (change.program != UNSET || change.is_drums != UNSET || change.starts != NULL)
            g_array_append_val(survey->changes, change);
    }
}

static int compare_changes(gconstpointer a, gconstpointer b)
{
    const Change *first = a, *second = b;

    if (first->time != second->time)
        return first->time < second->time ? -1 : 1;
    return (first->starts != NULL) - (second->starts != NULL);
}

static void play_changes(GArray *changes)
{
    g_autofree Change *channels = g_new0(Change, N_PORTS * PL_SMF_N_CHANNELS);

    for (guint port = 0; port < N_PORTS; port++)
        channels[port * PL_SMF_N_CHANNELS + PL_MIDI_DRUM_CHANNEL].is_drums = TRUE;
    g_array_sort(changes, compare_changes);
    for (guint i = 0; i < changes->len; i++) {
        const Change *change = &g_array_index(changes, Change, i);
        Change *channel = &channels[change->channel];

        if (change->program != UNSET)
            channel->program = change->program;
        if (change->is_drums != UNSET)
            channel->is_drums = change->is_drums;
        if (change->starts != NULL) {
            change->starts->program = channel->program;
            change->starts->is_drums = channel->is_drums;
        }
    }
}

/* FamiStudio deals out channels in turn, with no regard for the tenth, and names each track after
 * its channel of the console. The keys of its noise and samples are not those of General MIDI. */

#define FAMISTUDIO_FIRST_TRACK "Control Track"
#define FAMISTUDIO_KEY_OFFSET 11
#define N_NOISE_PITCHES 16
#define FIRST_SNARE_NOISE 6
#define FIRST_HI_HAT_NOISE 11
#define SNARE 38

static gboolean has_name(const GArray *track, const char *name)
{
    const PlSmfEvent *event = track->len > 0 ? &g_array_index(track, PlSmfEvent, 0) : NULL;

    return event != NULL && pl_smf_event_is_meta(event, PL_SMF_TRACK_NAME) &&
           event->size == strlen(name) && memcmp(event->data, name, event->size) == 0;
}

static void turn_noise_to_drums(PlMidiPart *part)
{
    for (guint i = 0; i < part->notes->len; i++) {
        PlMidiNote *note = &g_array_index(part->notes, PlMidiNote, i);
        guint noise = (guint)(note->pitch - FAMISTUDIO_KEY_OFFSET) % N_NOISE_PITCHES;

        if (noise >= FIRST_HI_HAT_NOISE)
            note->pitch = PL_DRUM_SHORT;
        else
            note->pitch = noise >= FIRST_SNARE_NOISE ? SNARE : PL_DRUM_LOW;
    }
}

/* The file does not say what a sample is. The lowest key is taken for the bass drum. */
static void turn_samples_to_drums(PlMidiPart *part)
{
    guint8 lowest = PL_SMF_MAX_DATA;

    for (guint i = 0; i < part->notes->len; i++)
        lowest = MIN(lowest, g_array_index(part->notes, PlMidiNote, i).pitch);
    for (guint i = 0; i < part->notes->len; i++) {
        PlMidiNote *note = &g_array_index(part->notes, PlMidiNote, i);

        note->pitch = note->pitch == lowest ? PL_DRUM_LOW : SNARE;
    }
}

static gboolean is_one_voice(const PlMidiPart *part)
{
    for (guint i = 1; i < part->notes->len; i++) {
        const PlMidiNote *note = &g_array_index(part->notes, PlMidiNote, i);

        if (note->start == note[-1].start)
            return FALSE;
    }
    return TRUE;
}

static void read_as_famistudio(PlMidiPart *part)
{
    const char *name = part->name != NULL ? part->name : "";

    if (g_str_equal(name, "Noise")) {
        part->is_drums = TRUE;
        turn_noise_to_drums(part);
    } else if (g_str_equal(name, "DPCM") || g_str_has_prefix(name, "EPSMRythm")) {
        part->is_drums = TRUE;
        turn_samples_to_drums(part);
    } else if (g_regex_match_simple("^(VRC[67]|FDS|MMC5|N163|S5B|EPSM)", name, 0, 0)) {
        part->is_drums = FALSE;
    }
}

static gboolean is_from_famistudio(const GArray *parts, const PlSmf *smf)
{
    for (guint i = 0; i < parts->len; i++) {
        if (!is_one_voice(&g_array_index(parts, PlMidiPart, i)))
            return FALSE;
    }
    return smf->tracks->len > 0 && has_name(smf->tracks->pdata[0], FAMISTUDIO_FIRST_TRACK);
}

void pl_midi_find_sounds(GArray *parts, const PlSmf *smf)
{
    g_autoptr(GArray) changes = g_array_new(FALSE, FALSE, sizeof(Change));
    Survey survey = { parts, changes };

    for (guint i = 0; i < smf->tracks->len; i++)
        survey_track(&survey, smf->tracks->pdata[i], i);
    play_changes(changes);
    if (!is_from_famistudio(parts, smf))
        return;
    for (guint i = 0; i < parts->len; i++)
        read_as_famistudio(&g_array_index(parts, PlMidiPart, i));
}
