#include "level/format/pl-paging.h"

const PlPaging pl_object_paging = {
    .header_size = PL_HEADER_SIZE,
    .window = PL_STREAM_WINDOW,
    .end_marker = PL_OBJECT_STREAM_END,
    .skip_row = PL_OBJECT_SKIP_ROW,
    .skip_pages = PL_OBJECT_SKIP_PAGES,
};

const PlPaging pl_enemy_paging = {
    .window = PL_MAX_ENEMY_BYTES + 1,
    .end_marker = PL_ENEMY_STREAM_END,
    .skip_row = PL_ENEMY_SKIP_ROW,
    .skip_pages = PL_ENEMY_SKIP_PAGES,
    .skip_settles_page = TRUE,
    .has_links = TRUE,
};

/* Reading */

static void follow_paging(PlWalk *walk, const guint8 *record)
{
    const PlPaging *paging = walk->paging;
    gboolean flagged = pl_record_has_page_flag(record);

    if (!paging->skip_settles_page) {
        walk->is_skip = pl_object_record_is_skip(record);
    } else if (walk->is_skip) {
        walk->is_skip = flagged = FALSE;
    } else {
        walk->is_skip = pl_record_row(record) == paging->skip_row && !flagged;
    }

    if (flagged)
        walk->page++;
    else if (walk->is_skip)
        walk->page = record[1] % paging->skip_pages;
}

gboolean pl_walk_next(PlWalk *walk)
{
    gsize offset = MAX(walk->end, walk->paging->header_size);

    walk->end = walk->size;
    if (offset >= walk->size)
        return FALSE;

    const guint8 *record = walk->data + offset;
    if (record[0] == walk->paging->end_marker) {
        walk->end = offset + 1;
        return FALSE;
    }

    gboolean is_link = walk->paging->has_links && pl_record_row(record) == PL_ENEMY_LINK_ROW;
    guint size = is_link ? PL_LINK_RECORD_SIZE : PL_RECORD_SIZE;
    if (offset + size > walk->size)
        return FALSE;

    follow_paging(walk, record);
    walk->end = offset + size;
    walk->record = (PlRecord){
        .offset = offset,
        .size = size,
        .column = walk->page * PL_PAGE_COLUMNS + (walk->is_skip ? 0 : pl_record_column(record)),
    };
    return TRUE;
}

/* Keeping the paging of a source */

static gboolean looks_like_skip(const PlPaging *paging, const guint8 *record)
{
    return paging->skip_settles_page && pl_record_row(record) == paging->skip_row;
}

static gboolean fits(const PlPaging *paging, const PlDraft *draft, const PlRecord *record,
                     const guint8 *bytes)
{
    return draft->column == record->column && draft->size == record->size &&
           (!looks_like_skip(paging, draft->bytes) || looks_like_skip(paging, bytes));
}

static int compare_indices_by_column(gconstpointer a, gconstpointer b, gpointer records)
{
    const PlRecord *first = &g_array_index((GArray *)records, PlRecord, *(const guint *)a);
    const PlRecord *second = &g_array_index((GArray *)records, PlRecord, *(const guint *)b);

    return first->column - second->column;
}

GByteArray *pl_paging_reuse(const PlPaging *paging, GBytes *source, GArray *drafts,
                            PlStream *stream)
{
    gsize size = 0;
    const guint8 *data = source != NULL ? g_bytes_get_data(source, &size) : NULL;

    if (size <= paging->header_size || size > paging->window)
        return NULL;

    g_autoptr(GArray) records = g_array_sized_new(FALSE, FALSE, sizeof(PlRecord), size / 2);
    g_autoptr(GArray) things = g_array_sized_new(FALSE, FALSE, sizeof(guint), size / 2);
    for (PlWalk walk = { paging, data, size }; pl_walk_next(&walk);) {
        if (!walk.is_skip)
            g_array_append_val(things, records->len);
        g_array_append_val(records, walk.record);
    }
    if (things->len != drafts->len)
        return NULL;
    g_array_sort_with_data(things, compare_indices_by_column, records);

    g_autoptr(GByteArray) bytes = g_byte_array_append(g_byte_array_new(), data, size);
    for (guint i = 0; i < drafts->len; i++) {
        const PlDraft *draft = &g_array_index(drafts, PlDraft, i);
        PlRecord *record = &g_array_index(records, PlRecord, g_array_index(things, guint, i));

        if (!fits(paging, draft, record, data + record->offset))
            return NULL;
        memcpy(bytes->data + record->offset, draft->bytes, draft->size);
        bytes->data[record->offset + 1] |= data[record->offset + 1] & PL_PAGE_FLAG;
        record->item = draft->item;
    }
    g_array_append_vals(stream->records, records->data, records->len);
    return g_steal_pointer(&bytes);
}

/* Paging afresh */

typedef struct {
    const PlPaging *paging;
    PlStream *stream;
    GByteArray *bytes;
    int page;
} Writer;

static void write_record(Writer *writer, const PlDraft *draft)
{
    PlRecord record = { draft->item, writer->bytes->len, draft->size, draft->column };

    g_array_append_val(writer->stream->records, record);
    g_byte_array_append(writer->bytes, draft->bytes, draft->size);
}

static void write_skip(Writer *writer, int page, guint8 mark)
{
    write_record(writer, &(PlDraft){ .column = page * PL_PAGE_COLUMNS,
                                     .size = PL_RECORD_SIZE,
                                     .bytes = { mark << 4 | writer->paging->skip_row, page } });
    writer->page = page;
}

/* Returns: whether the draft's page could be reached */
static gboolean write_draft(Writer *writer, PlDraft draft)
{
    const PlPaging *paging = writer->paging;
    int page = draft.column / PL_PAGE_COLUMNS;
    int gap = page - writer->page;
    /* A page flag after a skip reaches one page further, in the stream where it counts. */
    gboolean skip_reaches = page < paging->skip_pages + !paging->skip_settles_page;
    gboolean needs_skip = gap > 1 || (gap == 0 && looks_like_skip(paging, draft.bytes));

    if (needs_skip && !skip_reaches)
        return FALSE;
    if (needs_skip || (draft.restart_mark != 0 && skip_reaches))
        write_skip(writer, MIN(page, paging->skip_pages - 1), draft.restart_mark);
    if (draft.size == 0)
        return TRUE;

    if (page > writer->page)
        draft.bytes[1] |= PL_PAGE_FLAG;
    write_record(writer, &draft);
    writer->page = page;
    return TRUE;
}

GByteArray *pl_paging_write(const PlPaging *paging, GArray *drafts, PlStream *stream)
{
    Writer writer = { paging, stream, g_byte_array_sized_new(paging->window) };

    g_byte_array_set_size(writer.bytes, paging->header_size);
    for (guint i = 0; i < drafts->len; i++) {
        const PlDraft *draft = &g_array_index(drafts, PlDraft, i);
        PlUnencoded too_far = { draft->item, PL_UNENCODED_TOO_FAR };

        if (!write_draft(&writer, *draft))
            g_array_append_val(stream->unencoded, too_far);
    }
    return g_byte_array_append(writer.bytes, &paging->end_marker, 1);
}

gboolean pl_paging_is_whole(const PlPaging *paging, const guint8 *data, gsize size)
{
    PlWalk walk = { paging, data, size };
    gsize end = paging->header_size;

    while (pl_walk_next(&walk))
        end = walk.end;
    return end + 1 == size && data[end] == paging->end_marker;
}
