#include "level/format/pl-stream.h"

#include <glib/gi18n.h>

#include "level/format/pl-paging.h"
#include "level/model/pl-phrase.h"

/* The game counts pages in a byte. */
#define MAX_SHOWN_PAGES 256

static PlStream *stream_new(void)
{
    PlStream *stream = g_new0(PlStream, 1);

    stream->records = g_array_new(FALSE, FALSE, sizeof(PlRecord));
    stream->unencoded = g_array_new(FALSE, FALSE, sizeof(PlUnencoded));
    stream->restarts = g_array_new(FALSE, FALSE, sizeof(guint));
    return stream;
}

void pl_stream_free(PlStream *stream)
{
    g_bytes_unref(stream->bytes);
    g_array_unref(stream->records);
    g_array_unref(stream->unencoded);
    g_array_unref(stream->restarts);
    g_free(stream);
}

static const PlRecord *record_at(const PlStream *stream, guint index)
{
    return &g_array_index(stream->records, PlRecord, index);
}

int pl_stream_find_item(const PlStream *stream, PlId item)
{
    for (guint i = 0; i < stream->records->len; i++) {
        if (record_at(stream, i)->item == item)
            return (int)i;
    }
    return -1;
}

char *pl_unencoded_explain(const PlUnencoded *unencoded, const PlArea *area,
                           const PlCatalogue *catalogue)
{
    const PlObject *object = pl_area_find_object(area, unencoded->item);
    const PlEnemy *enemy = pl_area_find_enemy(area, unencoded->item);
    const char *name = object != NULL ? pl_object_kind_label(object->kind, area->header.style)
                                      : pl_catalogue_enemy_label(catalogue, enemy->kind);
    int column = object != NULL ? object->column : enemy->column;

    switch (unencoded->reason) {
    case PL_UNENCODED_END_MARKER:
        return g_strdup_printf(_("%s cannot be saved in column %d, the last of its page: the game "
                                 "would take it for the end of the area."),
                               name, column);
    case PL_UNENCODED_TOO_FAR:
        return g_strdup_printf(_("%s cannot be saved as far out as column %d unless the page "
                                 "before it has an object too."),
                               name, column);
    default:
        return g_strdup_printf(_("%s in column %d cannot be saved: this game does not have it."),
                               name, column);
    }
}

char *pl_stream_explain_unencoded(const PlStream *stream, const PlArea *area,
                                  const PlCatalogue *catalogue)
{
    if (stream->unencoded->len == 0)
        return NULL;

    guint n_more = stream->unencoded->len - 1;
    g_autofree char *first =
        pl_unencoded_explain(&g_array_index(stream->unencoded, PlUnencoded, 0), area, catalogue);
    g_autofree char *more =
        g_strdup_printf(ngettext("%u other thing cannot be saved either.",
                                 "%u other things cannot be saved either.", n_more),
                        n_more);
    GString *text = g_string_new(first);

    if (n_more > 0)
        pl_phrase_add_sentence(text, more);
    return g_string_free(text, FALSE);
}

guint pl_object_stream_count_columns(const PlStream *objects)
{
    int highest_page = 0;

    for (guint i = 0; i < objects->records->len; i++)
        highest_page = MAX(highest_page, record_at(objects, i)->column / PL_PAGE_COLUMNS);
    return MIN(highest_page + 2, MAX_SHOWN_PAGES) * PL_PAGE_COLUMNS;
}

/* The sequels have a use for every code, so there the filler sets the foreground that is in force.
 */
PlObject pl_object_stream_make_filler(const PlArea *area, const PlCatalogue *catalogue, int column)
{
    if (pl_catalogue_has_object(catalogue, PL_OBJECT_NOTHING))
        return pl_object_make(PL_OBJECT_NOTHING, column, 0);

    PlObject filler = pl_object_make(PL_OBJECT_FOREGROUND_CHANGE, column, 0);
    guint foreground = area->header.foreground;
    int since = 0;

    for (guint i = 0; i < area->objects->len; i++) {
        const PlObject *change = pl_area_object(area, i);

        if (change->kind == filler.kind && change->column >= since && change->column < column) {
            foreground = change->foreground;
            since = change->column;
        }
    }
    filler.foreground = foreground < PL_COLOURS_NIGHT ? foreground : PL_FOREGROUND_NONE;
    return filler;
}

/* Decoding */

static gsize measure(const PlPaging *paging, const guint8 *data, gsize size)
{
    PlWalk walk = { paging, data, MIN(size, paging->window) };

    while (pl_walk_next(&walk))
        continue;
    return walk.end;
}

gsize pl_object_stream_measure(const guint8 *data, gsize size)
{
    return measure(&pl_object_paging, data, size);
}

gsize pl_enemy_stream_measure(const guint8 *data, gsize size)
{
    return measure(&pl_enemy_paging, data, size);
}

static PlWalk start_walk(const PlPaging *paging, GBytes *bytes)
{
    return (PlWalk){ paging, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes) };
}

static void keep_source(GBytes **source, const PlWalk *walk)
{
    GBytes *old = *source;

    *source = g_bytes_new(walk->data, walk->end);
    g_bytes_unref(old);
}

void pl_object_stream_decode(PlArea *area, const PlCatalogue *catalogue, GBytes *bytes)
{
    PlWalk walk = start_walk(&pl_object_paging, bytes);

    if (walk.size >= PL_HEADER_SIZE)
        area->header = pl_header_decode(walk.data);
    g_array_set_size(area->objects, 0);
    while (pl_walk_next(&walk)) {
        if (walk.is_skip)
            continue;
        PlObject object =
            pl_object_record_decode(catalogue, walk.data + walk.record.offset, walk.page);
        pl_area_add_object(area, &object);
    }
    keep_source(&area->object_source, &walk);
}

void pl_enemy_stream_decode(PlArea *area, const PlCatalogue *catalogue, GBytes *bytes)
{
    PlWalk walk = start_walk(&pl_enemy_paging, bytes);

    g_array_set_size(area->enemies, 0);
    while (pl_walk_next(&walk)) {
        if (walk.is_skip)
            continue;
        PlEnemy enemy =
            pl_enemy_record_decode(catalogue, walk.data + walk.record.offset, walk.page);
        pl_area_add_enemy(area, &enemy);
    }
    keep_source(&area->enemy_source, &walk);
}

/* Encoding */

static void add_draft(GArray *drafts, const PlDraft *draft, const PlPaging *paging,
                      PlStream *stream)
{
    if (draft->size != 0 && draft->bytes[0] != paging->end_marker) {
        g_array_append_vals(drafts, draft, 1);
        return;
    }

    PlUnencoded unencoded = { draft->item,
                              draft->size == 0 ? PL_UNENCODED_NO_CODE : PL_UNENCODED_END_MARKER };
    g_array_append_val(stream->unencoded, unencoded);
}

/* g_array_sort() is stable, which keeps the order within a column. */
static int compare_columns(gconstpointer a, gconstpointer b)
{
    return ((const PlDraft *)a)->column - ((const PlDraft *)b)->column;
}

static gboolean source_restarts_hold(const PlArea *area)
{
    for (guint i = 0; i < area->loops->len; i++) {
        const PlLoop *loop = pl_area_loop(area, i);

        if (!loop->source.known || loop->source.restart_page != loop->restart_page)
            return FALSE;
    }
    return TRUE;
}

/* A failed loop check sets the stream's cursor, but leaves its page count at a guess. So the record
 * at which it restarts must be a page skip. That also shows whose check it is, so there is one even
 * where no object follows. */
static void ask_for_restart_skip(GArray *drafts, const PlLoop *loop)
{
    PlDraft bare = { .column = loop->restart_page * PL_PAGE_COLUMNS,
                     .restart_mark = pl_restart_mark(loop->world, loop->restart_page) };

    for (guint i = 0; i < drafts->len; i++) {
        PlDraft *draft = &g_array_index(drafts, PlDraft, i);

        if (draft->column >= bare.column) {
            draft->restart_mark =
                draft->restart_mark != 0 ? draft->restart_mark : bare.restart_mark;
            return;
        }
    }
    if (loop->restart_page < PL_OBJECT_SKIP_PAGES)
        g_array_append_val(drafts, bare);
}

static guint find_restart_offset(const PlStream *stream, const PlLoop *loop)
{
    guint index = 0;

    if (stream->keeps_source)
        return loop->source.restart_offset;
    while (index < stream->records->len &&
           record_at(stream, index)->column < loop->restart_page * PL_PAGE_COLUMNS)
        index++;
    return index * PL_OBJECT_RECORD_SIZE;
}

/* @loops may be %NULL. */
static GByteArray *give_pages(const PlPaging *paging, GBytes *source, GArray *drafts,
                              const GArray *loops, PlStream *stream)
{
    GByteArray *bytes = pl_paging_reuse(paging, source, drafts, stream);

    stream->keeps_source = bytes != NULL;
    if (bytes != NULL)
        return bytes;
    for (guint i = 0; loops != NULL && i < loops->len; i++)
        ask_for_restart_skip(drafts, &g_array_index(loops, PlLoop, i));
    return pl_paging_write(paging, drafts, stream);
}

/* A source that never had an end marker is over the budget, yet is saved as it came. */
static void set_budget(PlStream *stream, guint used, guint budget)
{
    stream->used = used;
    stream->excess = used > budget && !stream->keeps_source ? used - budget : 0;
}

PlStream *pl_object_stream_encode(const PlArea *area, const PlCatalogue *catalogue)
{
    PlStream *stream = stream_new();
    g_autoptr(GArray) drafts = g_array_sized_new(FALSE, FALSE, sizeof(PlDraft), area->objects->len);

    for (guint i = 0; i < area->objects->len; i++) {
        const PlObject *object = pl_area_object(area, i);
        PlDraft draft = { object->id, object->column };

        draft.size = pl_object_record_encode(catalogue, object, draft.bytes);
        add_draft(drafts, &draft, &pl_object_paging, stream);
    }
    g_array_sort(drafts, compare_columns);

    GBytes *source = source_restarts_hold(area) ? area->object_source : NULL;
    GByteArray *bytes = give_pages(&pl_object_paging, source, drafts, area->loops, stream);
    pl_header_encode(&area->header, bytes->data);
    stream->bytes = g_byte_array_free_to_bytes(bytes);
    set_budget(stream, stream->records->len, PL_MAX_OBJECT_RECORDS);

    for (guint i = 0; i < area->loops->len; i++) {
        guint offset = find_restart_offset(stream, pl_area_loop(area, i));
        g_array_append_val(stream->restarts, offset);
    }
    return stream;
}

PlStream *pl_enemy_stream_encode(const PlArea *area, const PlCatalogue *catalogue)
{
    PlStream *stream = stream_new();
    g_autoptr(GArray) drafts = g_array_sized_new(FALSE, FALSE, sizeof(PlDraft), area->enemies->len);

    for (guint i = 0; i < area->enemies->len; i++) {
        const PlEnemy *enemy = pl_area_enemy(area, i);
        PlDraft draft = { enemy->id, enemy->column };

        draft.size = pl_enemy_record_encode(catalogue, enemy, draft.bytes);
        add_draft(drafts, &draft, &pl_enemy_paging, stream);
    }
    g_array_sort(drafts, compare_columns);

    GByteArray *bytes = give_pages(&pl_enemy_paging, area->enemy_source, drafts, NULL, stream);
    set_budget(stream, bytes->len - 1, PL_MAX_ENEMY_BYTES);
    stream->bytes = g_byte_array_free_to_bytes(bytes);
    return stream;
}
