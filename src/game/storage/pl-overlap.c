#include "game/storage/pl-overlap.h"

#include "game/model/pl-reach.h"
#include "game/storage/pl-lookup.h"
#include "game/storage/pl-uses.h"
#include "level/model/pl-links.h"

/* How far the game reads */

/** The first column of an area whose records the game never takes. */
typedef struct {
    gboolean is_played;
    int column;
} Horizon;

static Horizon find_horizon(const PlGame *game, GArray **routes, PlId id)
{
    Horizon horizon = { FALSE, 0 };

    if (*routes == NULL)
        *routes = pl_game_find_reach(game);
    for (guint i = 0; i < (*routes)->len; i++) {
        const PlRoute *route = pl_route_at(*routes, i);

        if (route->area == id && route->extent.is_reached)
            horizon = (Horizon){ TRUE, MAX(horizon.column,
                                           MAX(route->extent.build_end, route->extent.spawn_end)) };
    }
    return horizon;
}

static const PlRecord *record_at(const PlStream *stream, guint index)
{
    return &g_array_index(stream->records, PlRecord, index);
}

/* The game takes records in order, so it waits for ever at the first thing beyond the horizon.
 * Returns: the bytes up to and with that record, or with the last whole one within @least */
static guint measure_read(const PlStream *stream, int horizon, guint least)
{
    gboolean is_waiting = FALSE;

    for (guint i = 0; i < stream->records->len; i++) {
        const PlRecord *record = record_at(stream, i);

        if (is_waiting && record->offset + record->size > least)
            return record->offset;
        is_waiting |= record->item != PL_NO_ID && record->column >= horizon;
    }
    return g_bytes_get_size(stream->bytes);
}

/* Returns: how many bytes of that stream of area @id must be kept, which are at least @least */
static guint measure_used(const PlGame *game, GArray **routes, PlId id, PlStreamKind kind,
                          guint least)
{
    const PlOverlap *overlap = &pl_origin_find_area(pl_game_get_origin(game), id)->overlaps[kind];
    const PlStream *stream = pl_game_get_stream(game, id, kind);
    guint size = g_bytes_get_size(stream->bytes);
    Horizon horizon = find_horizon(game, routes, id);

    if (overlap->runs_on) {
        /* Where nothing shows how much is its own, it is what a player would see of it. */
        if (!horizon.is_played && overlap->own_size == 0)
            horizon.column = pl_area_get_reach(pl_game_get_area(game, id), 0) + PL_FIRST_COLUMNS;
        return measure_read(stream, horizon.column, least);
    }
    /* A tail that is shared on purpose is there to be played. */
    if (!horizon.is_played || measure_read(stream, horizon.column, 0) > overlap->own_size)
        return size;
    return measure_read(stream, horizon.column, least);
}

/* The survey */

typedef struct {
    gssize start, end;
    PlStreamKind kind;
    gboolean is_ended;
    gboolean follows_marker;
    gboolean overruns; /* it has no end, or passes that of another and goes on into the next */
    gboolean is_stray; /* it starts in the middle of another, and is not the tail of that */
} Piece;

typedef struct {
    const guint8 *image;
    Piece pieces[PL_N_POINTERS * PL_N_STREAMS];
    guint count;
} Survey;

static Piece make_piece(const PlGame *game, const PlLocation *location, PlStreamKind kind)
{
    if (location->offset < 0)
        return (Piece){ -1, -1, kind, .is_ended = TRUE };

    g_autoptr(GBytes) stream = pl_lookup_bytes(game, location);
    const guint8 *bytes = g_bytes_get_data(stream, NULL);
    PlStreamEnd end = kind == PL_STREAM_OBJECTS ? pl_object_stream_find_end(bytes, location->size)
                                                : pl_enemy_stream_find_end(bytes, location->size);
    guint8 before = location->offset > 0 ? pl_game_get_rom_data(game)[location->offset - 1] : 0;

    return (Piece){ location->offset, location->offset + location->size, kind,
                    .is_ended = end == PL_STREAM_END_MARKED,
                    .follows_marker =
                        before == PL_OBJECT_STREAM_END || before == PL_ENEMY_STREAM_END };
}

/* An empty enemy stream is any byte that ends one, and says nothing of its neighbours. */
static gboolean starts_inside(const Piece *inner, const Piece *outer)
{
    return inner->end - inner->start > 1 && inner->start > outer->start &&
           inner->start < outer->end;
}

static gboolean is_tail_of(const Piece *inner, const Piece *outer)
{
    return inner->kind == outer->kind && inner->end == outer->end;
}

static void judge_pieces(Survey *survey)
{
    for (Piece *piece = survey->pieces; piece < survey->pieces + survey->count; piece++) {
        piece->overruns = !piece->is_ended;
        for (const Piece *other = survey->pieces; other < survey->pieces + survey->count; other++)
            piece->overruns |= other->follows_marker && starts_inside(other, piece);
    }
    for (Piece *piece = survey->pieces; piece < survey->pieces + survey->count; piece++) {
        for (const Piece *other = survey->pieces; other < survey->pieces + survey->count; other++)
            piece->is_stray |= !piece->follows_marker && !other->overruns &&
                               starts_inside(piece, other) && !is_tail_of(piece, other);
    }
}

static guint measure_own(const Survey *survey, const Piece *piece)
{
    gssize end = piece->end;

    if (piece->is_stray)
        return 0;
    for (const Piece *other = survey->pieces; other < survey->pieces + survey->count; other++) {
        if (!other->is_stray && starts_inside(other, piece) &&
            (piece->overruns || is_tail_of(other, piece)))
            end = MIN(end, other->start);
    }
    if (!piece->overruns)
        return end - piece->start;
    if (end == piece->end)
        return 0;
    /* Free bytes before the next stream read as records too. */
    while (end - piece->start >= PL_RECORD_SIZE && pl_byte_is_filler(survey->image[end - 1]) &&
           pl_byte_is_filler(survey->image[end - 2]))
        end--;
    return end - piece->start;
}

static gssize find_knot(const Survey *survey, const Piece *piece)
{
    gssize knot = piece->start;

    for (guint i = 0; i < survey->count; i++) {
        if (survey->pieces[i].start < knot && survey->pieces[i].end > knot) {
            knot = survey->pieces[i].start;
            i = G_MAXUINT; /* an earlier one may reach into that */
        }
    }
    return knot;
}

void pl_overlap_survey(const PlGame *game)
{
    PlOrigin *origin = pl_game_get_origin(game);
    Survey survey = { pl_game_get_rom_data(game), .count = origin->n_areas * PL_N_STREAMS };
    g_autoptr(GArray) routes = NULL;

    for (guint i = 0; i < survey.count; i++)
        survey.pieces[i] = make_piece(game, pl_origin_get_location(origin, i), i % PL_N_STREAMS);
    judge_pieces(&survey);
    for (guint i = 0; i < survey.count; i++) {
        const Piece *piece = &survey.pieces[i];
        PlOverlap *overlap = &origin->areas[i / PL_N_STREAMS].overlaps[piece->kind];

        *overlap = (PlOverlap){ piece->overruns || piece->is_stray, measure_own(&survey, piece),
                                piece->end - piece->start, find_knot(&survey, piece) };
        if (overlap->own_size < overlap->used_size)
            overlap->used_size =
                measure_used(game, &routes, i / PL_N_STREAMS + 1, piece->kind, overlap->own_size);
    }
}

/* Changing streams */

gboolean pl_stream_begins_with(const PlStream *stream, GBytes *bytes)
{
    gsize size = g_bytes_get_size(bytes);

    return size <= g_bytes_get_size(stream->bytes) &&
           memcmp(g_bytes_get_data(stream->bytes, NULL), g_bytes_get_data(bytes, NULL), size) == 0;
}

void pl_game_read_stream(PlGame *game, PlId id, PlStreamKind kind, GBytes *bytes)
{
    PlArea *area = pl_game_edit_area(game, id);

    if (kind == PL_STREAM_OBJECTS)
        pl_object_stream_decode(area, pl_game_get_catalogue(game), bytes);
    else
        pl_enemy_stream_decode(area, pl_game_get_catalogue(game), bytes);
    pl_game_resolve_links(game, area);
}

/* Returns: the last thing of @area that is the same as @item of @old and is not among @taken. What
 * was placed since has a higher id, and is never taken for it */
static PlId find_same_thing(const PlArea *area, const PlArea *old, PlId item, GHashTable *taken)
{
    const PlObject *object = pl_area_find_object(old, item);
    const PlEnemy *enemy = pl_area_find_enemy(old, item);

    for (guint i = object != NULL ? area->objects->len : area->enemies->len; i-- > 0;) {
        PlId id = object != NULL ? pl_area_object(area, i)->id : pl_area_enemy(area, i)->id;

        if (id <= old->last_item_id && !g_hash_table_contains(taken, GUINT_TO_POINTER(id)) &&
            (object != NULL ? pl_object_equal(pl_area_object(area, i), object)
                            : pl_enemy_equal(pl_area_enemy(area, i), enemy)))
            return id;
    }
    return PL_NO_ID;
}

static void remove_thing(gpointer id, gpointer same_id, gpointer area)
{
    pl_area_remove(area, GPOINTER_TO_UINT(id));
}

/* Removes the things of area @id whose records in the ROM end after @size bytes. */
static void remove_things(PlGame *game, PlId id, PlStreamKind kind, guint size, gboolean needs_most)
{
    const PlGame *original = pl_game_get_original(game);
    const PlStream *old = pl_game_get_stream(original, id, kind);
    g_autoptr(GHashTable) found = g_hash_table_new(NULL, NULL);
    guint count = 0;

    for (guint i = 0; i < old->records->len; i++) {
        const PlRecord *record = record_at(old, i);

        if (record->item == PL_NO_ID || record->offset + record->size <= size)
            continue;

        PlId same = find_same_thing(pl_game_get_area(game, id), pl_game_get_area(original, id),
                                    record->item, found);
        if (same != PL_NO_ID)
            g_hash_table_add(found, GUINT_TO_POINTER(same));
        count++;
    }
    if (g_hash_table_size(found) > 0 && (!needs_most || 2 * g_hash_table_size(found) >= count))
        g_hash_table_foreach(found, remove_thing, pl_game_edit_area(game, id));
}

void pl_game_end_stream(PlGame *game, PlId id, PlStreamKind kind)
{
    remove_things(game, id, kind,
                  pl_origin_find_area(pl_game_get_origin(game), id)->overlaps[kind].own_size,
                  FALSE);
}

/* Returns: whether that stream shares a sound tail, to which edits have opened the way */
static gboolean is_tail_played(const PlGame *game, GArray **routes, PlId id, PlStreamKind kind)
{
    const PlOverlap *overlap = &pl_origin_find_area(pl_game_get_origin(game), id)->overlaps[kind];

    return !overlap->runs_on &&
           measure_read(pl_game_get_stream(pl_game_get_original(game), id, kind),
                        find_horizon(game, routes, id).column, 0) > overlap->own_size;
}

/* An end marker does the work of the record at which the game waits, so that goes too. Where most
 * of the spill is gone already, what is like the rest of it is so by chance. */
void pl_game_drop_spill(PlGame *game)
{
    const PlOrigin *origin = pl_game_get_origin(game);
    g_autoptr(GArray) routes = NULL;

    for (guint i = 0; i < origin->n_areas * PL_N_STREAMS; i++) {
        PlId id = i / PL_N_STREAMS + 1;
        const PlOverlap *overlap = pl_origin_get_overlap(origin, i);

        if (pl_origin_get_location(origin, i)->offset >= 0 &&
            overlap->used_size < pl_origin_get_location(origin, i)->size &&
            pl_game_get_area(game, id) != NULL &&
            !pl_game_get_stream(game, id, i % PL_N_STREAMS)->keeps_source &&
            !is_tail_played(game, &routes, id, i % PL_N_STREAMS))
            remove_things(game, id, i % PL_N_STREAMS,
                          MAX(overlap->own_size, overlap->used_size - 1), TRUE);
    }
}

/* Returns: the bytes up to the end of the last record that differs from @old; all, if the two do
 * not have their records in the same places */
static guint measure_edited(const PlStream *stream, const PlStream *old)
{
    const guint8 *bytes = g_bytes_get_data(stream->bytes, NULL);
    const guint8 *before = g_bytes_get_data(old->bytes, NULL);
    guint size = g_bytes_get_size(stream->bytes);

    if (!stream->keeps_source || size != g_bytes_get_size(old->bytes))
        return size;
    for (guint i = stream->records->len; i-- > 0;) {
        const PlRecord *record = record_at(stream, i);

        if (memcmp(bytes + record->offset, before + record->offset, record->size) != 0)
            return record->offset + record->size;
    }
    return 0;
}

PlGame *pl_game_cut_streams(const PlGame *game)
{
    const PlOrigin *origin = pl_game_get_origin(game);
    g_autoptr(PlGame) whole = pl_game_copy(game);
    g_autoptr(GArray) routes = NULL;

    pl_game_drop_spill(whole);

    PlGame *cut = pl_game_copy(whole);
    for (guint i = 0; i < origin->n_areas * PL_N_STREAMS; i++) {
        const PlLocation *location = pl_origin_get_location(origin, i);
        guint own = pl_origin_get_overlap(origin, i)->own_size;
        PlId id = i / PL_N_STREAMS + 1;
        PlStreamKind kind = i % PL_N_STREAMS;

        if (location->offset < 0 || own == location->size || pl_game_get_area(game, id) == NULL)
            continue;

        const PlStream *stream = pl_game_get_stream(whole, id, kind);
        guint edited =
            measure_edited(stream, pl_game_get_stream(pl_game_get_original(game), id, kind));
        if (edited == g_bytes_get_size(stream->bytes))
            continue;

        guint used = measure_used(whole, &routes, id, kind, MAX(own, edited));
        g_autoptr(GBytes) head = g_bytes_new_from_bytes(stream->bytes, 0, used);
        if (used < g_bytes_get_size(stream->bytes))
            pl_game_read_stream(cut, id, kind, head);
    }
    return cut;
}

PlGame *pl_game_take_spill(const PlGame *game, const PlGame *saved)
{
    g_autoptr(PlGame) cut = pl_game_cut_streams(game);
    PlGame *result = pl_game_copy(game);

    for (guint i = 0; i < pl_game_get_n_areas(game) * PL_N_STREAMS; i++) {
        PlId id = pl_game_get_area_at(game, i / PL_N_STREAMS)->id;
        PlId other = pl_game_find_pointer(saved, pl_game_get_pointer(game, id));
        PlStreamKind kind = i % PL_N_STREAMS;
        GBytes *used = pl_game_get_stream(cut, id, kind)->bytes;

        if (other == PL_NO_ID || g_bytes_equal(used, pl_game_get_stream(game, id, kind)->bytes))
            continue;

        const PlStream *found = pl_game_get_stream(saved, other, kind);
        if (pl_stream_begins_with(found, used))
            pl_game_read_stream(result, id, kind, found->bytes);
    }
    return result;
}
