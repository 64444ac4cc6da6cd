#include "music/midi/pl-midi-notes.h"

#include "music/midi/pl-midi.h"

/* Controllers. The changes of mode, which follow the second, end all notes as well. */
enum {
    ALL_SOUND_OFF = 120,
    ALL_NOTES_OFF = 123
};

typedef struct {
    GQueue sounding;  /* indices of notes, from the oldest */
    int n_unreleased; /* how many more strikes than releases the track has */
} Key;

typedef struct {
    GArray *notes;
    guint n_sounding;
    Key keys[PL_N_PITCHES];
} Channel;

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

static void end_oldest(Channel *channel, Key *key, guint64 time)
{
    guint index = GPOINTER_TO_UINT(g_queue_pop_head(&key->sounding));

    g_array_index(channel->notes, PlMidiNote, index).end = time;
    channel->n_sounding--;
}

static void end_all(Channel *channel, guint64 time)
{
    for (Key *key = channel->keys; channel->n_sounding > 0; key++) {
        for (; key->sounding.length > 0; key->n_unreleased--)
            end_oldest(channel, key, time);
    }
}

static void strike(Channel *channel, const PlSmfEvent *event)
{
    Key *key = &channel->keys[event->first];
    PlMidiNote note = { event->time, event->time, event->first, event->second };

    if (key->sounding.length > 0 && key->n_unreleased > 0) {
        end_oldest(channel, key, event->time);
        key->n_unreleased--;
    }
    if (channel->notes == NULL)
        channel->notes = g_array_new(FALSE, FALSE, sizeof(PlMidiNote));
    g_queue_push_tail(&key->sounding, GUINT_TO_POINTER(channel->notes->len));
    g_array_append_val(channel->notes, note);
    channel->n_sounding++;
}

static void release(Channel *channel, const PlSmfEvent *event)
{
    Key *key = &channel->keys[event->first];

    if (key->sounding.length > 0)
        end_oldest(channel, key, event->time);
    else
        key->n_unreleased++;
}

static int compare_notes(gconstpointer a, gconstpointer b)
{
    const PlMidiNote *first = a, *second = b;

    if (first->start != second->start)
        return first->start < second->start ? -1 : 1;
    return second->pitch - first->pitch;
}

void pl_midi_pair_notes(const GArray *track, GArray *notes[PL_SMF_N_CHANNELS])
{
    g_autofree Channel *channels = g_new0(Channel, PL_SMF_N_CHANNELS);

    for (guint i = 0; i < track->len; i++) {
        const PlSmfEvent *event = &g_array_index(track, PlSmfEvent, i);

        if (is_strike(event) || is_release(event))
            channels[event->channel].keys[event->first].n_unreleased += is_strike(event) ? 1 : -1;
    }
    for (guint i = 0; i < track->len; i++) {
        const PlSmfEvent *event = &g_array_index(track, PlSmfEvent, i);

        if (is_strike(event))
            strike(&channels[event->channel], event);
        else if (is_release(event))
            release(&channels[event->channel], event);
        else if (ends_all(event))
            end_all(&channels[event->channel], event->time);
    }
    for (guint i = 0; i < PL_SMF_N_CHANNELS; i++) {
        end_all(&channels[i], pl_smf_track_get_end(track));
        notes[i] = channels[i].notes;
        if (notes[i] != NULL)
            g_array_sort(notes[i], compare_notes);
    }
}
