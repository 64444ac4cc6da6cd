/* A record holds only its column within a page. A page flag moves one page on, and a page skip
 * names a page. The two streams differ in details, which a Paging lists. */
#include "level/format/pl-stream.h"

#include <glib/gi18n.h>

#include "level/format/pl-annex.h"
#include "level/format/pl-crowding.h"
#include "level/model/pl-language.h"

/* The game counts pages in a byte. */
#define MAX_SHOWN_PAGES 256

typedef struct {
    gsize header_size;
    gsize window;    /* the most that the game can see, header included */
    gsize wide_size; /* the most of a wide stream */
    guint8 end_marker;
    int skip_row;
    int skip_pages; /* a skip can name the pages below this */
    /* Enemy streams: the record after a skip is never a skip, and its page flag does not count. */
    gboolean skip_settles_page;
    gboolean has_links;
    gboolean is_copied; /* as in PlArea */
    gboolean can_be_wide;
} Paging;

static const Paging object_paging = {
    .header_size = PL_HEADER_SIZE,
    .window = PL_STREAM_WINDOW,
    .wide_size = PL_WIDE_OBJECT_BYTES,
    .end_marker = PL_OBJECT_STREAM_END,
    .skip_row = PL_OBJECT_SKIP_ROW,
    .skip_pages = PL_OBJECT_SKIP_PAGES,
};

static const Paging enemy_paging = {
    .window = PL_MAX_ENEMY_BYTES + 1,
    .wide_size = PL_WIDE_ENEMY_BYTES,
    .end_marker = PL_ENEMY_STREAM_END,
    .skip_row = PL_ENEMY_SKIP_ROW,
    .skip_pages = PL_ENEMY_SKIP_PAGES,
    .skip_settles_page = TRUE,
    .has_links = TRUE,
};

/* Encoded streams */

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
    case PL_UNENCODED_ENDS_COPY:
        return g_strdup_printf(_("%s in column %d cannot be saved as it is: this game would take "
                                 "one of its bytes for the end of the area."),
                               name, column);
    case PL_UNENCODED_UNABLE:
        return g_strdup_printf(
            area->abilities == 0
                ? _("%s in column %d cannot be saved as it is: that needs Expand.")
                : _("%s in column %d cannot be saved as it is: this ROM’s code rules that out."),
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

const char *pl_header_explain_unencoded(const PlArea *area)
{
    guint8 bytes[PL_HEADER_SIZE];

    if ((pl_setup_get_needs(&area->header.setup) & ~area->abilities) != 0)
        return area->abilities == 0
                   ? _("It has its own colours, tiles, tune or time, and that needs Expand.")
                   : _("It has its own colours, tiles, tune or time, and this ROM’s code rules "
                       "that out.");
    pl_header_encode(&area->header, bytes);
    if (!area->is_copied || memchr(bytes, PL_OBJECT_STREAM_END, sizeof bytes) == NULL)
        return NULL;
    return _("Its settings make a byte that this game takes for the end of the area. "
             "Change its floor or its foreground.");
}

guint pl_object_stream_count_columns(const PlStream *objects)
{
    int highest_page = 0;

    for (guint i = 0; i < objects->records->len; i++)
        highest_page = MAX(highest_page, record_at(objects, i)->column / PL_PAGE_COLUMNS);
    return MIN(highest_page + 2, MAX_SHOWN_PAGES) * PL_PAGE_COLUMNS;
}

/* The sequels use every code, so there the filler sets the foreground that is in force. */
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

/* Reads a stream a record at a time. Start with only the first three members set. */
typedef struct {
    const Paging *paging;
    const guint8 *data;
    gsize size;

    PlRecord record; /* the current one, without an item */
    int page;
    gboolean is_skip;
    gsize end; /* of what has been read, the end marker included */
} Walk;

static void follow_paging(Walk *walk, const guint8 *record)
{
    const Paging *paging = walk->paging;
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

/* Returns: whether there was another record */
static gboolean walk_next(Walk *walk)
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

static gsize measure(const Paging *paging, const guint8 *data, gsize size)
{
    Walk walk = { paging, data, MIN(size, paging->window) };

    while (walk_next(&walk))
        continue;
    return walk.end;
}

gsize pl_object_stream_measure(const guint8 *data, gsize size)
{
    return measure(&object_paging, data, size);
}

gsize pl_enemy_stream_measure(const guint8 *data, gsize size)
{
    return measure(&enemy_paging, data, size);
}

/* Returns: the offset after the end marker, or 0 if there is none */
static gsize pass_marker(const Paging *paging, const guint8 *data, gsize size)
{
    Walk walk = { paging, data, size };
    gsize end = paging->header_size;

    while (walk_next(&walk))
        end = walk.end;
    return end < size && data[end] == paging->end_marker ? end + 1 : 0;
}

static gsize measure_wide(const Paging *paging, const guint8 *data, gsize size)
{
    gsize most = MIN(size, paging->wide_size);
    gsize start = pass_marker(paging, data, most);
    gsize annex_size = start > 0 ? pl_annex_measure(data + start, most - start) : 0;

    return annex_size > 0 ? start + annex_size : measure(paging, data, size);
}

gsize pl_object_stream_measure_wide(const guint8 *data, gsize size)
{
    return measure_wide(&object_paging, data, size);
}

gsize pl_enemy_stream_measure_wide(const guint8 *data, gsize size)
{
    return measure_wide(&enemy_paging, data, size);
}

/* Returns: the offset of the annex with which the @size bytes end, or 0 */
static gsize find_annex(const Paging *paging, const guint8 *data, gsize size)
{
    gsize start = pass_marker(paging, data, size);

    return start > 0 && start < size && pl_annex_measure(data + start, size - start) == size - start
               ? start
               : 0;
}

gsize pl_object_stream_find_annex(GBytes *bytes)
{
    return find_annex(&object_paging, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

static PlStreamEnd find_end(const Paging *paging, const guint8 *data, gsize size)
{
    gsize end = pass_marker(paging, data, size);

    if (end > 0 && (end == size || find_annex(paging, data, size) > 0))
        return PL_STREAM_END_MARKED;
    return size == paging->window && end == 0 ? PL_STREAM_END_UNSEEN : PL_STREAM_END_WRONG;
}

PlStreamEnd pl_object_stream_find_end(const guint8 *data, gsize size)
{
    return find_end(&object_paging, data, size);
}

PlStreamEnd pl_enemy_stream_find_end(const guint8 *data, gsize size)
{
    return find_end(&enemy_paging, data, size);
}

static Walk start_walk(const Paging *paging, GBytes *bytes)
{
    return (Walk){ paging, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes) };
}

/* @walk has come to the end of the records. */
static void finish_decoding(PlArea *area, const Walk *walk, GBytes **source,
                            void (*decode_annex)(PlArea *area, const guint8 *annex, gsize size))
{
    gsize annex = find_annex(walk->paging, walk->data, walk->size);
    GByteArray *kept = g_byte_array_append(g_byte_array_new(), walk->data, walk->end);

    if (annex > 0) {
        decode_annex(area, walk->data + annex, walk->size - annex);
        g_byte_array_append(kept, (guint8[]){ PL_ANNEX_END }, 1);
    }
    g_bytes_unref(*source);
    *source = g_byte_array_free_to_bytes(kept);
}

void pl_object_stream_decode(PlArea *area, const PlCatalogue *catalogue, GBytes *bytes)
{
    Walk walk = start_walk(&object_paging, bytes);

    if (walk.size >= PL_HEADER_SIZE)
        area->header = pl_header_decode(walk.data);
    g_array_set_size(area->objects, 0);
    while (walk_next(&walk)) {
        if (walk.is_skip)
            continue;
        PlObject object =
            pl_object_record_decode(catalogue, walk.data + walk.record.offset, walk.page);
        pl_area_add_object(area, &object);
    }
    finish_decoding(area, &walk, &area->object_source, pl_object_annex_decode);
}

void pl_enemy_stream_decode(PlArea *area, const PlCatalogue *catalogue, GBytes *bytes)
{
    Walk walk = start_walk(&enemy_paging, bytes);

    g_array_set_size(area->enemies, 0);
    while (walk_next(&walk)) {
        if (walk.is_skip)
            continue;
        PlEnemy enemy =
            pl_enemy_record_decode(catalogue, walk.data + walk.record.offset, walk.page);
        pl_area_add_enemy(area, &enemy);
    }
    finish_decoding(area, &walk, &area->enemy_source, pl_enemy_annex_decode);
}

/* Encoding with the paging of a source */

/* A thing's record before it has a page. */
typedef struct {
    PlId item;
    int column;
    guint size; /* 0 for a draft that is only there for its skip */
    guint8 bytes[PL_MAX_RECORD_SIZE];
    /* Unless 0, a loop restarts here, so it cannot lean on the record before: it gets a skip with
     * this mark. */
    guint8 restart_mark;
    /* Unless 0, it is out of order: it follows the records of column @behind, at this place. */
    guint lateness;
    int behind;
} Draft;

static gboolean looks_like_skip(const Paging *paging, const guint8 *record)
{
    return paging->skip_settles_page && pl_record_row(record) == paging->skip_row;
}

/* Returns: whether the record would end the copy if it had a page flag */
static gboolean shuns_flag(const Paging *paging, const Draft *draft)
{
    return paging->is_copied && (draft->bytes[1] | PL_PAGE_FLAG) == paging->end_marker;
}

static gboolean fits(const Paging *paging, const Draft *draft, const PlRecord *record,
                     const guint8 *bytes)
{
    return draft->column == record->column && draft->size == record->size &&
           !(shuns_flag(paging, draft) && pl_record_has_page_flag(bytes)) &&
           (!looks_like_skip(paging, draft->bytes) || looks_like_skip(paging, bytes));
}

static int compare_indices_by_column(gconstpointer a, gconstpointer b, gpointer records)
{
    const PlRecord *first = &g_array_index((GArray *)records, PlRecord, *(const guint *)a);
    const PlRecord *second = &g_array_index((GArray *)records, PlRecord, *(const guint *)b);

    return first->column - second->column;
}

/* Writes @drafts, which are in order of column, over the records of a copy of @source, if those
 * stand in the same columns. Returns: (nullable): the bytes; only then has @stream its records */
static GByteArray *reuse_paging(const Paging *paging, GBytes *source, GArray *drafts,
                                PlStream *stream)
{
    gsize size = 0;
    const guint8 *data = source != NULL ? g_bytes_get_data(source, &size) : NULL;
    gsize annex = find_annex(paging, data, size);

    size = annex > 0 ? annex : size;
    if (size <= paging->header_size ||
        size > (annex > 0 && paging->can_be_wide ? paging->wide_size : paging->window))
        return NULL;

    g_autoptr(GArray) records = g_array_sized_new(FALSE, FALSE, sizeof(PlRecord), size / 2);
    g_autoptr(GArray) things = g_array_sized_new(FALSE, FALSE, sizeof(guint), size / 2);
    for (Walk walk = { paging, data, size }; walk_next(&walk);) {
        if (!walk.is_skip)
            g_array_append_val(things, records->len);
        g_array_append_val(records, walk.record);
    }
    if (things->len != drafts->len)
        return NULL;
    g_array_sort_with_data(things, compare_indices_by_column, records);

    g_autoptr(GByteArray) bytes = g_byte_array_append(g_byte_array_new(), data, size);
    for (guint i = 0; i < drafts->len; i++) {
        const Draft *draft = &g_array_index(drafts, Draft, i);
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

/* Records that are out of order
 *
 * The game loses these, and some after them. Sorting them would change the area far from an edit.
 * So each stays where the source has it, for as long as its thing is as it was. */

static gboolean is_draft_of(const Draft *draft, const Walk *walk)
{
    guint8 bytes[PL_MAX_RECORD_SIZE];

    memcpy(bytes, walk->data + walk->record.offset, walk->record.size);
    bytes[1] &= ~PL_PAGE_FLAG;
    return draft->column == walk->record.column && draft->size == walk->record.size &&
           memcmp(draft->bytes, bytes, draft->size) == 0;
}

/* Returns: the index of the first of @drafts, which are in order, from @column on */
static guint find_column(GArray *drafts, int column)
{
    guint low = 0;

    for (guint high = drafts->len; low < high;) {
        guint middle = (low + high) / 2;

        if (g_array_index(drafts, Draft, middle).column < column)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Returns: (nullable): the first draft of the current record that is not yet @taken; now it is */
static Draft *take_draft(GArray *drafts, gboolean *taken, const Walk *walk)
{
    for (guint i = find_column(drafts, walk->record.column);
         i < drafts->len && g_array_index(drafts, Draft, i).column == walk->record.column; i++) {
        if (!taken[i] && is_draft_of(&g_array_index(drafts, Draft, i), walk)) {
            taken[i] = TRUE;
            return &g_array_index(drafts, Draft, i);
        }
    }
    return NULL;
}

static int compare_places(gconstpointer a, gconstpointer b)
{
    const Draft *first = a, *second = b;
    int gap = (first->lateness > 0 ? first->behind : first->column) -
              (second->lateness > 0 ? second->behind : second->column);

    return gap != 0 ? gap : (int)first->lateness - (int)second->lateness;
}

static void keep_disorder(const Paging *paging, GBytes *source, GArray *drafts)
{
    g_autofree gboolean *taken = g_new0(gboolean, drafts->len);
    gboolean is_late = FALSE;
    int furthest = 0;

    for (Walk walk = start_walk(paging, source); walk_next(&walk);) {
        if (walk.is_skip)
            continue;
        is_late = walk.record.column < furthest + is_late;
        furthest = MAX(furthest, walk.record.column);

        Draft *draft = take_draft(drafts, taken, &walk);
        if (draft != NULL && is_late) {
            draft->lateness = walk.end;
            draft->behind = furthest;
        }
    }
    g_array_sort(drafts, compare_places);
}

/* Encoding with the shortest paging */

typedef struct {
    const Paging *paging;
    PlStream *stream;
    GByteArray *bytes;
    int page;
} Writer;

static void write_record(Writer *writer, const Draft *draft)
{
    PlRecord record = { draft->item, writer->bytes->len, draft->size, draft->column };

    g_array_append_val(writer->stream->records, record);
    g_byte_array_append(writer->bytes, draft->bytes, draft->size);
}

static void write_skip(Writer *writer, int page, guint8 mark)
{
    write_record(writer, &(Draft){ .column = page * PL_PAGE_COLUMNS,
                                   .size = PL_RECORD_SIZE,
                                   .bytes = { mark << 4 | writer->paging->skip_row, page } });
    writer->page = page;
}

/* Returns: whether the draft's page could be reached */
static gboolean write_draft(Writer *writer, Draft draft)
{
    const Paging *paging = writer->paging;
    int page = draft.column / PL_PAGE_COLUMNS;
    int gap = page - writer->page;
    /* A page flag after a skip reaches one page further, in the stream where it counts. */
    gboolean skip_reaches =
        page < paging->skip_pages + (!paging->skip_settles_page && !shuns_flag(paging, &draft));
    gboolean needs_skip = gap > 1 || gap < 0 || (gap == 1 && shuns_flag(paging, &draft)) ||
                          (gap == 0 && looks_like_skip(paging, draft.bytes));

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

/* Returns: the bytes, after room for the header */
static GByteArray *write_drafts(const Paging *paging, GArray *drafts, PlStream *stream)
{
    Writer writer = { paging, stream, g_byte_array_sized_new(paging->window) };

    g_byte_array_set_size(writer.bytes, paging->header_size);
    for (guint i = 0; i < drafts->len; i++) {
        const Draft *draft = &g_array_index(drafts, Draft, i);
        PlUnencoded too_far = { draft->item, PL_UNENCODED_TOO_FAR };

        if (!write_draft(&writer, *draft))
            g_array_append_val(stream->unencoded, too_far);
    }
    return g_byte_array_append(writer.bytes, &paging->end_marker, 1);
}

/* Encoding an area */

static PlStream *stream_new(void)
{
    PlStream *stream = g_new0(PlStream, 1);

    stream->records = g_array_new(FALSE, FALSE, sizeof(PlRecord));
    stream->unencoded = g_array_new(FALSE, FALSE, sizeof(PlUnencoded));
    stream->restarts = g_array_new(FALSE, FALSE, sizeof(guint));
    return stream;
}

static void add_draft(GArray *drafts, const Draft *draft, const Paging *paging, PlStream *stream)
{
    PlUnencoded unencoded = { draft->item };

    if (draft->size == 0) {
        unencoded.reason = PL_UNENCODED_NO_CODE;
    } else if (draft->bytes[0] == paging->end_marker) {
        unencoded.reason = PL_UNENCODED_END_MARKER;
    } else if (paging->is_copied && memchr(draft->bytes, paging->end_marker, draft->size) != NULL) {
        unencoded.reason = PL_UNENCODED_ENDS_COPY;
    } else {
        g_array_append_vals(drafts, draft, 1);
        return;
    }
    g_array_append_val(stream->unencoded, unencoded);
}

/* g_array_sort() is stable, which keeps the order within a column. */
static int compare_columns(gconstpointer a, gconstpointer b)
{
    return ((const Draft *)a)->column - ((const Draft *)b)->column;
}

static gboolean source_restarts_hold(const GArray *loops)
{
    for (guint i = 0; loops != NULL && i < loops->len; i++) {
        const PlLoop *loop = &g_array_index(loops, PlLoop, i);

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
    Draft bare = { .column = loop->restart_page * PL_PAGE_COLUMNS,
                   .restart_mark = pl_restart_mark(loop->world, loop->restart_page) };

    for (guint i = 0; i < drafts->len; i++) {
        Draft *draft = &g_array_index(drafts, Draft, i);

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
    return index * PL_RECORD_SIZE;
}

/* @source and @loops may be %NULL. */
static GByteArray *give_pages(const Paging *paging, GBytes *source, GArray *drafts,
                              const GArray *loops, PlStream *stream)
{
    g_array_sort(drafts, compare_columns);

    GByteArray *bytes =
        source_restarts_hold(loops) ? reuse_paging(paging, source, drafts, stream) : NULL;
    stream->keeps_source = bytes != NULL;
    if (bytes != NULL)
        return bytes;
    if (source != NULL)
        keep_disorder(paging, source, drafts);
    for (guint i = 0; loops != NULL && i < loops->len; i++)
        ask_for_restart_skip(drafts, &g_array_index(loops, PlLoop, i));
    return write_drafts(paging, drafts, stream);
}

/* Returns: whether the game of @area can do all that @item @needs */
static gboolean check_needs(PlStream *stream, const PlArea *area, PlId item, PlAbilities needs)
{
    PlUnencoded unable = { item, PL_UNENCODED_UNABLE };

    if ((needs & ~area->abilities) != 0)
        g_array_append_val(stream->unencoded, unable);
    return (needs & ~area->abilities) == 0;
}

static Paging adapt_paging(const Paging *usual, const PlArea *area)
{
    Paging paging = *usual;

    paging.is_copied = area->is_copied;
    paging.can_be_wide = (area->abilities & PL_ABILITY_WIDE_AREAS) != 0;
    return paging;
}

/* Returns: whether @bytes have the records of @source, and that is not wide. The game then reads
 * them as it always has, even if it loses some, so that Expand changes no level. */
static gboolean is_as_ever(const Paging *paging, const GByteArray *bytes, GBytes *source)
{
    const guint8 *data = source != NULL ? g_bytes_get_data(source, NULL) : NULL;
    gsize start = paging->header_size;

    return data != NULL && g_bytes_get_size(source) == bytes->len && bytes->len <= paging->window &&
           memcmp(data + start, bytes->data + start, bytes->len - start) == 0;
}

/* An annex can only follow an end marker, which an odd source lacks. */
static void make_wide(const Paging *paging, GByteArray *bytes, PlStream *stream)
{
    const PlRecord *last = stream->n_parsed > 0 ? record_at(stream, stream->n_parsed - 1) : NULL;

    g_byte_array_set_size(bytes, last != NULL ? last->offset + last->size : paging->header_size);
    g_byte_array_append(bytes, &paging->end_marker, 1);
    stream->is_wide = TRUE;
}

/* A source that never had an end marker is over the budget, yet is saved as it came. */
static void set_budget(PlStream *stream, guint used, guint budget)
{
    stream->budget = budget;
    stream->used = used;
    stream->excess =
        used > budget && (!stream->keeps_source || stream->is_wide) ? used - budget : 0;
}

/* Returns: whether any object needs the annex */
static gboolean draft_objects(const PlArea *area, const PlCatalogue *catalogue,
                              const Paging *paging, GArray *drafts, PlStream *stream)
{
    gboolean needs_annex = FALSE;

    for (guint i = 0; i < area->objects->len; i++) {
        const PlObject *object = pl_area_object(area, i);
        PlAbilities needs = pl_object_get_needs(object);
        Draft draft = { object->id, object->column };

        needs_annex |= needs != 0 && check_needs(stream, area, object->id, needs);
        if (object->kind == PL_OBJECT_TILE)
            continue;
        draft.size = pl_object_record_encode(catalogue, object, draft.bytes);
        add_draft(drafts, &draft, paging, stream);
    }
    return needs_annex;
}

PlStream *pl_object_stream_encode(const PlArea *area, const PlCatalogue *catalogue)
{
    PlStream *stream = stream_new();
    g_autoptr(GArray) drafts = g_array_sized_new(FALSE, FALSE, sizeof(Draft), area->objects->len);
    Paging paging = adapt_paging(&object_paging, area);
    gboolean needs_annex = draft_objects(area, catalogue, &paging, drafts, stream) ||
                           pl_setup_get_needs(&area->header.setup) != 0;
    GByteArray *bytes = give_pages(&paging, area->object_source, drafts, area->loops, stream);

    pl_header_encode(&area->header, bytes->data);
    stream->n_parsed = stream->records->len;
    for (guint i = 0; i < area->loops->len; i++) {
        guint offset = find_restart_offset(stream, pl_area_loop(area, i));
        g_array_append_val(stream->restarts, offset);
    }

    if (paging.can_be_wide &&
        (needs_annex || (!is_as_ever(&paging, bytes, area->object_source) &&
                         (stream->n_parsed > PL_MAX_OBJECT_RECORDS ||
                          pl_records_are_crowded(catalogue, bytes->data, stream->records))))) {
        make_wide(&paging, bytes, stream);
        pl_object_annex_encode(area, bytes, stream->records);
    }
    /* The copy has 256 bytes, and the header takes the room of a record in it. */
    if (paging.can_be_wide)
        set_budget(stream, bytes->len, PL_WIDE_OBJECT_BYTES);
    else
        set_budget(stream, stream->n_parsed, PL_MAX_OBJECT_RECORDS - area->is_copied);
    stream->bytes = g_byte_array_free_to_bytes(bytes);
    return stream;
}

PlStream *pl_enemy_stream_encode(const PlArea *area, const PlCatalogue *catalogue)
{
    PlStream *stream = stream_new();
    g_autoptr(GArray) drafts = g_array_sized_new(FALSE, FALSE, sizeof(Draft), area->enemies->len);
    Paging paging = adapt_paging(&enemy_paging, area);
    gboolean needs_annex = FALSE;

    for (guint i = 0; i < area->enemies->len; i++) {
        const PlEnemy *enemy = pl_area_enemy(area, i);
        Draft draft = { enemy->id, enemy->column };

        if (pl_enemy_get_needs(enemy) != 0) {
            needs_annex |= check_needs(stream, area, enemy->id, pl_enemy_get_needs(enemy));
            continue;
        }
        draft.size = pl_enemy_record_encode(catalogue, enemy, draft.bytes);
        add_draft(drafts, &draft, &paging, stream);
    }

    GByteArray *bytes = give_pages(&paging, area->enemy_source, drafts, NULL, stream);
    stream->n_parsed = stream->records->len;
    if (paging.can_be_wide && (needs_annex || bytes->len > paging.window)) {
        make_wide(&paging, bytes, stream);
        pl_enemy_annex_encode(area, bytes, stream->records);
    }
    set_budget(stream, bytes->len - 1,
               paging.can_be_wide ? PL_WIDE_ENEMY_BYTES - 1 : PL_MAX_ENEMY_BYTES);
    stream->bytes = g_byte_array_free_to_bytes(bytes);
    return stream;
}
