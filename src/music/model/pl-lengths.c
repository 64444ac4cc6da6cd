#include "music/model/pl-lengths.h"

#define NEVER (G_MAXUINT / 2)

int pl_lengths_find(const PlLengths *lengths, PlLength length)
{
    for (guint i = 0; i < lengths->count; i++) {
        if (pl_length_equal(lengths->items[i], length))
            return (int)i;
    }
    return -1;
}

int pl_lengths_find_frames(const PlLengths *lengths, guint frames)
{
    for (guint i = 0; i < lengths->count; i++) {
        if (lengths->items[i].frames[PL_SPEED_USUAL] == frames)
            return (int)i;
    }
    return -1;
}

gboolean pl_lengths_add(PlLengths *lengths, PlLength length)
{
    if (pl_lengths_find(lengths, length) >= 0)
        return TRUE;
    if (lengths->count == PL_MAX_LENGTHS)
        return FALSE;
    lengths->items[lengths->count++] = length;
    return TRUE;
}

gboolean pl_lengths_add_all(PlLengths *lengths, const PlLengths *more)
{
    gboolean has_room = TRUE;

    for (guint i = 0; i < more->count; i++)
        has_room &= pl_lengths_add(lengths, more->items[i]);
    return has_room;
}

gboolean pl_lengths_contain(const PlLengths *lengths, const PlLengths *part)
{
    for (guint i = 0; i < part->count; i++) {
        if (pl_lengths_find(lengths, part->items[i]) < 0)
            return FALSE;
    }
    return TRUE;
}

PlLength pl_lengths_get_longest(const PlLengths *lengths)
{
    PlLength longest = lengths->items[0];

    for (guint i = 1; i < lengths->count; i++) {
        if (lengths->items[i].frames[PL_SPEED_USUAL] > longest.frames[PL_SPEED_USUAL])
            longest = lengths->items[i];
    }
    return longest;
}

double pl_lengths_get_pace(const PlLengths *lengths)
{
    if (lengths->count == 0)
        return 1;

    PlLength longest = pl_lengths_get_longest(lengths);
    return (double)longest.frames[PL_SPEED_HURRIED] / longest.frames[PL_SPEED_USUAL];
}

guint pl_frames_find_unit(guint a, guint b)
{
    while (b > 0) {
        guint left = a % b;

        a = b;
        b = left;
    }
    return a;
}

static gboolean add_voice(PlLengths *lengths, const GArray *steps)
{
    const PlStep *inherited = NULL;
    gboolean has_room = TRUE;

    for (guint i = 0; steps != NULL && i < steps->len; i++) {
        const PlStep *step = pl_steps_get(steps, i);

        if (step->marks & PL_MARK_INHERITS)
            inherited = step;
        else if (step->marks & PL_MARK_RESTATES)
            inherited = NULL;
        if ((step->marks & PL_MARK_STOPS) ||
            (inherited != NULL && pl_length_equal(step->length, inherited->length)))
            continue;
        inherited = NULL;
        has_room &= pl_lengths_add(lengths, step->length);
    }
    return has_room;
}

gboolean pl_lengths_add_pattern(PlLengths *lengths, const PlPattern *pattern)
{
    gboolean has_room = TRUE;

    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++)
        has_room &= add_voice(lengths, pattern->voices[voice]);
    return has_room;
}

/* Returns: the index of the length below @limit that leaves the fewest rests of @frames, or -1 */
static int choose_rest(const PlLengths *lengths, const guint *fewest, guint frames, guint limit)
{
    guint best_count = NEVER, best_frames = 0;
    int best = -1;

    for (guint i = 0; i < lengths->count; i++) {
        guint one = lengths->items[i].frames[PL_SPEED_USUAL];
        guint count = one <= frames && one < limit ? fewest[frames - one] : NEVER;

        if (count < best_count || (count == best_count && count < NEVER && one > best_frames)) {
            best = (int)i;
            best_count = count;
            best_frames = one;
        }
    }
    return best;
}

gboolean pl_steps_add_rests(GArray *steps, guint frames, const PlLengths *lengths,
                            guint first_below)
{
    g_autofree guint *fewest = g_new0(guint, frames + 1);

    for (guint time = 1; time <= frames; time++) {
        int best = choose_rest(lengths, fewest, time, NEVER);

        fewest[time] =
            best < 0 ? NEVER : fewest[time - lengths->items[best].frames[PL_SPEED_USUAL]] + 1;
    }
    if (fewest[frames] == NEVER)
        return FALSE;
    for (guint limit = first_below; frames > 0; limit = 0) {
        int best = choose_rest(lengths, fewest, frames, limit);
        PlStep rest = {
            PL_REST, lengths->items[best >= 0 ? best : choose_rest(lengths, fewest, frames, NEVER)]
        };

        g_array_append_val(steps, rest);
        frames -= rest.length.frames[PL_SPEED_USUAL];
    }
    return TRUE;
}
