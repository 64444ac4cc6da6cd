#include "music/midi/pl-midi-notes.h"

#include "music/midi/pl-midi-part.h"

/* Controllers. The changes of mode, which follow the second, end all notes as well. */
enum {
    ALL_SOUND_OFF = 120,
    ALL_NOTES_OFF = 123
};

typedef struct {
    GQueue sounding;  /* indices of notes, from the oldest */
    int n_unreleased; /* by how many its strikes exceed its releases */
} Key;

/* One channel of one track. */
typedef struct {
    GArray *notes; /* nullable */
    guint number;  /* counted through all ports */
    guint n_sounding;
    Key keys[PL_N_PITCHES];
} Channel;

typedef struct {
    const PlSmfEvent *event;
    Channel *channel;
} Touch;

static gboolean is_strike(const PlSmfEvent *event)
{
    return event->kind == PL_SMF_NOTE_ON && event->second > 0;
}

static gboolean is_release(const PlSmfEvent *event)
{
    return event->kind == PL_SMF_NOTE_OFF || (event->kind == PL_SMF_NOTE_ON && event->second == 0);
}

static gboolean ends_all(const PlSmfEvent *event)
{
    return event->kind == PL_SMF_CONTROL &&
           (event->first == ALL_SOUND_OFF || event->first >= ALL_NOTES_OFF);
}

/* Names a key whatever its track. */
static gpointer identify(const Channel *channel, guint8 pitch)
{
    return GUINT_TO_POINTER(channel->number * PL_N_PITCHES + pitch);
}

/* Returns: (nullable) */
static PlMidiNote *find_oldest(Channel *channel, guint8 pitch)
{
    const GList *oldest = channel->keys[pitch].sounding.head;

    if (oldest == NULL)
        return NULL;
    return &g_array_index(channel->notes, PlMidiNote, GPOINTER_TO_UINT(oldest->data));
}

static void end_oldest(Channel *channel, guint8 pitch, guint64 time)
{
    find_oldest(channel, pitch)->end = time;
    g_queue_pop_head(&channel->keys[pitch].sounding);
    channel->n_sounding--;
}

/* For an end that is not one of the key's own releases. */
static void cut_oldest(Channel *channel, guint8 pitch, guint64 time)
{
    end_oldest(channel, pitch, time);
    channel->keys[pitch].n_unreleased--;
}

static void cut_all(Channel *channel, guint64 time)
{
    for (guint pitch = 0; channel->n_sounding > 0; pitch++) {
        while (find_oldest(channel, pitch) != NULL)
            cut_oldest(channel, pitch, time);
    }
}

/* @strikers: for each key, the Channel that struck it last */
static void strike(Channel *channel, const PlSmfEvent *event, GHashTable *strikers)
{
    Key *key = &channel->keys[event->first];
    PlMidiNote note = { event->time, event->time, event->first, event->second };

    if (key->sounding.length > 0 && key->n_unreleased > 0)
        cut_oldest(channel, note.pitch, event->time);
    if (channel->notes == NULL)
        channel->notes = g_array_new(FALSE, FALSE, sizeof(PlMidiNote));
    g_queue_push_tail(&key->sounding, GUINT_TO_POINTER(channel->notes->len));
    g_array_append_val(channel->notes, note);
    channel->n_sounding++;
    g_hash_table_insert(strikers, identify(channel, note.pitch), channel);
}

static void release(Channel *channel, const PlSmfEvent *event, GHashTable *strikers)
{
    guint8 pitch = event->first;

    if (find_oldest(channel, pitch) != NULL) {
        end_oldest(channel, pitch, event->time);
        return;
    }

    Channel *other = g_hash_table_lookup(strikers, identify(channel, pitch));
    const PlMidiNote *note = other != NULL ? find_oldest(other, pitch) : NULL;

    channel->keys[pitch].n_unreleased++;
    if (note != NULL && note->start < event->time)
        cut_oldest(other, pitch, event->time);
}

/* @channels: the track's, which are made as they are needed */
static void list_touches(const GArray *track, Channel **channels, GArray *touches)
{
    guint port = pl_smf_track_get_port(track);

    for (guint i = 0; i < track->len; i++) {
        const PlSmfEvent *event = &g_array_index(track, PlSmfEvent, i);
        Channel **channel = &channels[event->channel];

        if (!is_strike(event) && !is_release(event) && !ends_all(event))
            continue;
        if (*channel == NULL) {
            *channel = g_new0(Channel, 1);
            (*channel)->number = port * PL_SMF_N_CHANNELS + event->channel;
        }
        (*channel)->keys[event->first].n_unreleased += is_strike(event) - is_release(event);
        g_array_append_vals(touches, &(Touch){ event, *channel }, 1);
    }
}

static int compare_touches(gconstpointer a, gconstpointer b)
{
    guint64 first = ((const Touch *)a)->event->time, second = ((const Touch *)b)->event->time;

    return (first > second) - (first < second);
}

static void play_touches(GArray *touches)
{
    g_autoptr(GHashTable) strikers = g_hash_table_new(NULL, NULL);

    g_array_sort(touches, compare_touches);
    for (guint i = 0; i < touches->len; i++) {
        const Touch *touch = &g_array_index(touches, Touch, i);

        if (is_strike(touch->event))
            strike(touch->channel, touch->event, strikers);
        else if (is_release(touch->event))
            release(touch->channel, touch->event, strikers);
        else
            cut_all(touch->channel, touch->event->time);
    }
}

static int compare_notes(gconstpointer a, gconstpointer b)
{
    const PlMidiNote *first = a, *second = b;

    if (first->start != second->start)
        return first->start < second->start ? -1 : 1;
    return second->pitch - first->pitch;
}

PlTrackNotes *pl_midi_pair_notes(const PlSmf *smf)
{
    guint n_channels = smf->tracks->len * PL_SMF_N_CHANNELS;
    PlTrackNotes *tracks = g_new0(PlTrackNotes, smf->tracks->len);
    g_autofree Channel **channels = g_new0(Channel *, n_channels);
    g_autoptr(GArray) touches = g_array_new(FALSE, FALSE, sizeof(Touch));

    for (guint i = 0; i < smf->tracks->len; i++)
        list_touches(smf->tracks->pdata[i], &channels[i * PL_SMF_N_CHANNELS], touches);
    play_touches(touches);
    for (guint i = 0; i < n_channels; i++) {
        g_autofree Channel *channel = channels[i];
        guint track = i / PL_SMF_N_CHANNELS;

        if (channel == NULL || channel->notes == NULL)
            continue;
        cut_all(channel, pl_smf_track_get_end(smf->tracks->pdata[track]));
        g_array_sort(channel->notes, compare_notes);
        tracks[track].channels[i % PL_SMF_N_CHANNELS] = channel->notes;
    }
    return tracks;
}
