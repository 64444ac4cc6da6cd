#include "music/format/pl-shelf.h"

#include "music/format/pl-codes.h"

#define REACH PL_MAX_PATTERN_BYTES
#define N_OTHER_VOICES (PL_N_VOICES - 1)
/* A melody is tried at a seam within another pattern only if it saves so many bytes there. */
#define LEAST_MELODY_SAVING 3

/** One way to have a string on the shelf: new bytes at a seam, between those that it shares. */
typedef struct {
    PlByteRun span;
    guint seam;
    guint n_before, n_new;
} Spot;

PlShelf *pl_shelf_new(guint n_seats)
{
    PlShelf *shelf = g_new0(PlShelf, 1);

    shelf->n_seats = n_seats;
    return shelf;
}

static void copy_shelf(PlShelf *to, const PlShelf *from)
{
    memcpy(to, from, offsetof(PlShelf, bytes) + from->size);
}

static guint get_start(const PlSeat *seat)
{
    return seat->voices[PL_VOICE_MELODY].start;
}

/* The harmony needs a byte to spare, as it falls silent when its offset wraps to 0. */
static guint get_end(PlVoice voice, PlByteRun span)
{
    return span.size > 0 ? span.start + span.size + (voice == PL_VOICE_HARMONY) : 0;
}

static guint find_end(const PlSeat *seat)
{
    guint end = 0;

    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++)
        end = MAX(end, get_end(voice, seat->voices[voice]));
    return end;
}

/* Leaving bytes out */

/* Keeps those of @size @bytes that a voice reads. The seats count from @bytes until then. */
static void take_read_bytes(PlShelf *shelf, const guint8 *bytes, guint size)
{
    g_autofree guint16 *places = g_new0(guint16, size + 1);

    for (const PlSeat *seat = shelf->seats; seat < shelf->seats + shelf->n_seats; seat++) {
        for (const PlByteRun *span = seat->voices; span < seat->voices + PL_N_VOICES; span++) {
            for (guint i = 0; i < span->size; i++)
                places[span->start + i] = TRUE;
        }
    }
    shelf->size = 0;
    for (guint at = 0; at < size; at++) {
        gboolean is_read = places[at];

        places[at] = shelf->size;
        if (is_read)
            shelf->bytes[shelf->size++] = bytes[at];
    }
    for (PlSeat *seat = shelf->seats; seat < shelf->seats + shelf->n_seats; seat++) {
        for (PlByteRun *span = seat->voices; span < seat->voices + PL_N_VOICES; span++)
            span->start = span->size > 0 ? places[span->start] : 0;
    }
}

void pl_shelf_stock(PlShelf *shelf, const PlDriver *driver, const PlStoredPattern *const *stored)
{
    guint first = PL_DRIVER_MEMORY, end = 0;

    for (guint i = 0; i < shelf->n_seats; i++) {
        first = stored[i] != NULL ? MIN(first, stored[i]->address) : first;
        end = stored[i] != NULL ? MAX(end, stored[i]->address + REACH) : end;
    }
    for (guint i = 0; i < shelf->n_seats; i++) {
        for (PlVoice voice = 0; stored[i] != NULL && voice < PL_N_VOICES; voice++) {
            PlByteRun span = stored[i]->spans[voice];

            shelf->seats[i].voices[voice] =
                (PlByteRun){ stored[i]->address - first + span.start, span.size };
        }
    }
    if (first < end)
        take_read_bytes(shelf, driver->memory + first, MIN(end, PL_DRIVER_MEMORY) - first);
}

/* Seams */

static void mark_within(guint16 *room, guint first, guint last, PlByteRun span, guint most)
{
    guint end = MIN(span.start + span.size, last + 1);

    for (guint at = MAX(span.start + 1U, first); at < end; at++)
        room[at - first] = MIN(room[at - first], most);
}

/* Gives each place from @first to @last the most bytes that may go in there. */
static void find_room(const PlShelf *shelf, guint first, guint last, guint16 *room)
{
    for (guint at = first; at <= last; at++)
        room[at - first] = REACH;
    for (const PlSeat *seat = shelf->seats; seat < shelf->seats + shelf->n_seats; seat++) {
        guint start = get_start(seat), end = find_end(seat);

        if (end <= first || start >= last)
            continue;
        mark_within(room, first, last, (PlByteRun){ start, end - start },
                    REACH - MIN(end - start, REACH));
        for (PlVoice voice = 0; voice < PL_N_VOICES; voice++)
            mark_within(room, first, last, seat->voices[voice], 0);
    }
}

/* @first: the string may start no sooner */
static Spot fit_seam(const PlShelf *shelf, const GByteArray *string, guint seam, guint first)
{
    const guint8 *here = shelf->bytes + seam;
    guint before = MIN(string->len - 1, seam - first);

    while (before > 0 && (here[-1] != string->data[before - 1] ||
                          memcmp(here - before, string->data, before) != 0))
        before--;

    guint after = MIN(string->len - 1 - before, shelf->size - seam);
    while (after > 0 && (here[0] != string->data[string->len - after] ||
                         memcmp(here, string->data + string->len - after, after) != 0))
        after--;
    return (Spot){ { seam - before, string->len }, seam, before, string->len - before - after };
}

static void take_spot(PlShelf *shelf, guint seat, PlVoice voice, const GByteArray *string,
                      Spot spot)
{
    guint8 *seam = shelf->bytes + spot.seam;

    memmove(seam + spot.n_new, seam, shelf->size - spot.seam);
    memcpy(seam, string->data + spot.n_before, spot.n_new);
    shelf->size += spot.n_new;
    for (PlSeat *other = shelf->seats; other < shelf->seats + shelf->n_seats; other++) {
        for (PlByteRun *span = other->voices; span < other->voices + PL_N_VOICES; span++)
            span->start += span->size > 0 && span->start >= spot.seam ? spot.n_new : 0;
    }
    shelf->seats[seat].voices[voice] = spot.span;
}

/* Bytes that are there already */

static gboolean is_there(const PlShelf *shelf, const GByteArray *string, guint at)
{
    return at + string->len <= shelf->size && shelf->bytes[at] == string->data[0] &&
           memcmp(shelf->bytes + at, string->data, string->len) == 0;
}

/* Returns: how many bytes from @start give @beats as the driver repeats them; 0 if they do not */
static guint match_beats(const PlShelf *shelf, const GByteArray *beats, guint start)
{
    guint size = 0;

    for (guint i = 0, at = start; i < beats->len; i++, at++) {
        if (at < shelf->size && shelf->bytes[at] == PL_CODE_ZERO) {
            size = at + 1 - start;
            at = start;
        }
        if (at >= shelf->size || shelf->bytes[at] != beats->data[i])
            return 0;
        size = MAX(size, at + 1 - start);
    }
    return size;
}

static PlByteRun match(const PlShelf *shelf, const PlPatternBytes *bytes, PlVoice voice, guint at)
{
    if (voice == PL_VOICE_DRUMS)
        return (PlByteRun){ at, match_beats(shelf, bytes->beats, at) };
    return (PlByteRun){ at,
                        is_there(shelf, bytes->voices[voice], at) ? bytes->voices[voice]->len : 0 };
}

/* Adding a pattern */

/* Its melody is in place. Returns: whether @voice found one too */
static gboolean add_voice(PlShelf *shelf, guint seat, const PlPatternBytes *bytes, PlVoice voice)
{
    guint start = get_start(&shelf->seats[seat]), limit = start + REACH,
          last = MIN(limit, shelf->size);
    guint first = start + bytes->least_offsets[voice];
    Spot best = { .n_new = G_MAXUINT };
    guint16 room[REACH + 1];

    for (guint at = first; at < last; at++) {
        PlByteRun span = match(shelf, bytes, voice, at);

        if (span.size > 0 && get_end(voice, span) <= limit) {
            shelf->seats[seat].voices[voice] = span;
            return TRUE;
        }
    }
    find_room(shelf, start, last, room);
    for (guint seam = start + 1; seam <= last; seam++) {
        if (room[seam - start] == 0)
            continue;

        Spot spot = fit_seam(shelf, bytes->voices[voice], seam, first);
        if (spot.n_new < best.n_new && spot.n_new <= room[seam - start] &&
            get_end(voice, spot.span) <= limit)
            best = spot;
    }
    if (best.n_new == G_MAXUINT)
        return FALSE;
    take_spot(shelf, seat, voice, bytes->voices[voice], best);
    return TRUE;
}

typedef struct {
    const PlShelf *shelf;
    guint seat;
    const PlPatternBytes *bytes;
    const PlVoice *voices; /* in the order in which they are added */
    PlShelf *trial, *best; /* which has no size until one has worked */
} Search;

static gboolean is_worse(const Search *search)
{
    return search->best->size > 0 && search->trial->size >= search->best->size;
}

static void try_melody(Search *search, Spot spot)
{
    copy_shelf(search->trial, search->shelf);
    take_spot(search->trial, search->seat, PL_VOICE_MELODY, search->bytes->voices[PL_VOICE_MELODY],
              spot);
    for (const PlVoice *voice = search->voices; voice < search->voices + N_OTHER_VOICES; voice++) {
        if (search->bytes->voices[*voice] != NULL &&
            (is_worse(search) || !add_voice(search->trial, search->seat, search->bytes, *voice)))
            return;
    }
    if (!is_worse(search))
        copy_shelf(search->best, search->trial);
}

static gboolean starts_melody(const PlShelf *shelf, guint at)
{
    for (const PlSeat *seat = shelf->seats; seat < shelf->seats + shelf->n_seats; seat++) {
        if (get_start(seat) == at)
            return TRUE;
    }
    return FALSE;
}

static gboolean is_in_reach(const PlPatternBytes *bytes)
{
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        if (bytes->voices[voice] != NULL && bytes->voices[voice]->len > REACH)
            return FALSE;
    }
    return TRUE;
}

static void try_melodies(Search *search)
{
    const PlShelf *shelf = search->shelf;
    const GByteArray *melody = search->bytes->voices[PL_VOICE_MELODY];
    const guint size = shelf->size;
    g_autofree guint16 *room = g_new0(guint16, size + 1);

    find_room(shelf, 0, size, room);
    for (guint at = 0; at <= size; at++) {
        if (is_there(shelf, melody, at))
            try_melody(search, (Spot){ { at, melody->len }, at });
        if (room[at] == 0)
            continue;

        Spot spot = fit_seam(shelf, melody, at, 0);
        if (spot.n_new <= room[at] && (at == size || starts_melody(shelf, at) ||
                                       spot.n_new + LEAST_MELODY_SAVING <= melody->len))
            try_melody(search, spot);
    }
}

gboolean pl_shelf_add(PlShelf *shelf, guint seat, const PlPatternBytes *bytes)
{
    /* The first nearly always does. Another may let one voice run on through the next. */
    static const PlVoice orders[][N_OTHER_VOICES] = {
        { PL_VOICE_HARMONY, PL_VOICE_BASS, PL_VOICE_DRUMS, PL_VOICE_WAVE },
        { PL_VOICE_BASS, PL_VOICE_HARMONY, PL_VOICE_DRUMS, PL_VOICE_WAVE },
        { PL_VOICE_HARMONY, PL_VOICE_DRUMS, PL_VOICE_BASS, PL_VOICE_WAVE },
        { PL_VOICE_BASS, PL_VOICE_DRUMS, PL_VOICE_HARMONY, PL_VOICE_WAVE },
        { PL_VOICE_DRUMS, PL_VOICE_HARMONY, PL_VOICE_BASS, PL_VOICE_WAVE },
        { PL_VOICE_DRUMS, PL_VOICE_BASS, PL_VOICE_HARMONY, PL_VOICE_WAVE },
    };
    g_autofree PlShelf *trial = g_new(PlShelf, 1);
    g_autofree PlShelf *best = g_new(PlShelf, 1);

    best->size = 0;
    for (gsize i = 0; i < G_N_ELEMENTS(orders) && best->size == 0 && is_in_reach(bytes); i++)
        try_melodies(&(Search){ shelf, seat, bytes, orders[i], trial, best });
    if (best->size > 0)
        copy_shelf(shelf, best);
    return best->size > 0;
}

void pl_shelf_improve(PlShelf *shelf, guint seat, const PlPatternBytes *bytes)
{
    g_autofree PlShelf *trial = g_new(PlShelf, 1);

    copy_shelf(trial, shelf);
    trial->seats[seat] = (PlSeat){ 0 };
    take_read_bytes(trial, shelf->bytes, shelf->size);
    if (pl_shelf_add(trial, seat, bytes) && trial->size <= shelf->size)
        copy_shelf(shelf, trial);
}

guint pl_shelf_find_cut(const PlShelf *shelf, guint start)
{
    guint cut = start + 1;

    for (guint before = start; before != cut;) {
        before = cut;
        for (const PlSeat *seat = shelf->seats; seat < shelf->seats + shelf->n_seats; seat++) {
            for (PlVoice voice = 0; voice < PL_N_VOICES && get_start(seat) < cut; voice++)
                cut = MAX(cut, (guint)seat->voices[voice].start + seat->voices[voice].size);
        }
    }
    return cut;
}
