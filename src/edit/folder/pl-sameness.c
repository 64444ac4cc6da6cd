#include "edit/folder/pl-sameness.h"

#include "game/parts/pl-differences.h"
#include "level/format/pl-crowding.h"

static int compare_objects(gconstpointer a, gconstpointer b)
{
    return ((const PlObject *)a)->column - ((const PlObject *)b)->column;
}

static int compare_enemies(gconstpointer a, gconstpointer b)
{
    return ((const PlEnemy *)a)->column - ((const PlEnemy *)b)->column;
}

static int compare_loops(gconstpointer a, gconstpointer b)
{
    const PlLoop *first = a, *second = b;

    return first->world != second->world ? first->world - second->world
                                         : first->page - second->page;
}

/* g_array_sort() is stable, which keeps the order within a column. */
PlArea *pl_area_copy_sorted(const PlArea *area)
{
    PlArea *copy = pl_area_copy(area);

    g_array_sort(copy->objects, compare_objects);
    g_array_sort(copy->enemies, compare_enemies);
    g_array_sort(copy->loops, compare_loops);
    return copy;
}

static PlStream *encode(const PlArea *area, PlStreamKind kind, const PlCatalogue *catalogue)
{
    return kind == PL_STREAM_OBJECTS ? pl_object_stream_encode(area, catalogue)
                                     : pl_enemy_stream_encode(area, catalogue);
}

gboolean pl_area_has_same_stream(const PlArea *a, const PlArea *b, PlStreamKind kind,
                                 const PlCatalogue *catalogue)
{
    g_autoptr(PlStream) first = encode(a, kind, catalogue);
    g_autoptr(PlStream) second = encode(b, kind, catalogue);
    gboolean same = g_bytes_equal(first->bytes, second->bytes) && first->excess == second->excess &&
                    first->restarts->len == second->restarts->len;

    for (guint i = 0; same && i < first->restarts->len; i++)
        same =
            g_array_index(first->restarts, guint, i) == g_array_index(second->restarts, guint, i);
    return same;
}

gboolean pl_area_is_cut_short(const PlArea *area, PlStreamKind kind)
{
    GBytes *source = kind == PL_STREAM_OBJECTS ? area->object_source : area->enemy_source;
    gsize size = 0;
    const guint8 *data = source != NULL ? g_bytes_get_data(source, &size) : NULL;

    return source != NULL && (kind == PL_STREAM_OBJECTS
                                  ? pl_object_stream_find_end(data, size)
                                  : pl_enemy_stream_find_end(data, size)) == PL_STREAM_END_WRONG;
}

gboolean pl_area_is_unchanged(const PlArea *read, const PlArea *own, const PlCatalogue *catalogue)
{
    g_autoptr(PlArea) first = pl_area_copy_sorted(read);
    g_autoptr(PlArea) second = pl_area_copy_sorted(own);

    first->is_copied = second->is_copied;
    first->abilities = second->abilities;
    for (PlStreamKind kind = 0; kind < PL_N_STREAMS; kind++) {
        if (!pl_area_is_cut_short(own, kind) &&
            !pl_area_has_same_stream(first, second, kind, catalogue))
            return FALSE;
    }
    pl_area_drop_sources(first);
    pl_area_drop_sources(second);
    return pl_area_equal(first, second);
}

void pl_area_keep_losses(PlArea *area, const PlCatalogue *catalogue)
{
    g_autoptr(PlArea) unable = pl_area_copy(area);

    unable->abilities = 0;

    g_autoptr(PlStream) stream = pl_object_stream_encode(unable, catalogue);
    if (stream->excess > 0 || stream->unencoded->len > 0 ||
        !pl_records_are_crowded(catalogue, g_bytes_get_data(stream->bytes, NULL), stream->records))
        return;
    g_clear_pointer(&area->object_source, g_bytes_unref);
    area->object_source = g_bytes_ref(stream->bytes);
    for (guint i = 0; i < area->loops->len; i++) {
        PlLoop *loop = pl_area_loop(area, i);

        loop->source.known = TRUE;
        loop->source.restart_page = loop->restart_page;
        loop->source.restart_offset = g_array_index(stream->restarts, guint, i);
    }
}

/* Following areas through deletions */

PlAreaRow pl_game_get_area_row(const PlGame *game, guint rank)
{
    PlAreaRow row = { 0 };

    for (guint i = 0; i < pl_game_get_n_areas(game); i++) {
        if (pl_area_get_rank(pl_game_get_area_at(game, i)) == rank)
            row.areas[row.count++] = pl_game_get_area_at(game, i);
    }
    return row;
}

/* Any likeness outweighs all pairs that have none. Links do not count: a deletion changes them.
 * An empty area that has things now has most likely given its number to a new one. */
static guint weigh_pair(const PlArea *before, const PlArea *after)
{
    if (before == NULL || after == NULL || !pl_area_is_version_of(after, before))
        return 1;
    if (before->objects->len == 0)
        return after->objects->len == 0;

    gboolean is_near = pl_area_is_version_of(before, after);
    gboolean is_alike = is_near && before->objects->len == after->objects->len &&
                        before->enemies->len == after->enemies->len &&
                        pl_header_equal(&before->header, &after->header);
    return 1 + (1 + is_near + is_alike) * PL_AREAS_PER_TYPE;
}

void pl_area_row_follow(const PlAreaRow *before, const PlAreaRow *after,
                        int origins[PL_AREAS_PER_TYPE])
{
    /* The most weight that the areas from these two indices on can have, and whether they pair. */
    guint best[PL_AREAS_PER_TYPE + 1][PL_AREAS_PER_TYPE + 1] = { 0 };
    gboolean pairs[PL_AREAS_PER_TYPE][PL_AREAS_PER_TYPE] = { 0 };

    for (guint old = before->count; old-- > 0;) {
        for (guint now = 0; now <= old && now < after->count; now++) {
            guint weight = weigh_pair(before->areas[old], after->areas[now]);
            guint paired = weight + best[old + 1][now + 1];

            pairs[old][now] = paired + (weight > 0) > best[old + 1][now];
            best[old][now] = MAX(paired, best[old + 1][now]);
        }
    }
    for (guint now = 0, old = 0; now < after->count; now++, old++) {
        while (old < before->count && !pairs[old][now])
            old++;
        origins[now] = old < before->count ? (int)old : -1;
    }
}
