#include "music/format/pl-songbook.h"

#include <glib/gi18n.h>

#include "music/format/pl-banked-pool.h"
#include "music/format/pl-shelf.h"
#include "music/model/pl-notes.h"

PlSongbook *pl_songbook_new(PlDriver *driver)
{
    g_autoptr(PlSongbook) book = g_new0(PlSongbook, 1);

    book->driver = driver;
    book->stored = g_array_new(FALSE, FALSE, sizeof(PlStoredPattern));
    pl_driver_make_kits(driver, book->kits);
    for (PlTuneId id = 0; id < PL_N_TUNES; id++) {
        if (!pl_driver_plays(driver, id))
            continue;
        book->tunes[id] = pl_driver_is_blank(driver)
                              ? pl_tune_new_silent(&book->kits[id])
                              : pl_tune_decode(driver, &book->kits[id], book->stored);
        if (book->tunes[id] == NULL || book->tunes[id]->patterns->len > PL_MAX_PATTERNS)
            return NULL;
    }
    return g_steal_pointer(&book);
}

void pl_songbook_free(PlSongbook *book)
{
    if (book == NULL)
        return;
    for (PlTuneId id = 0; id < PL_N_TUNES; id++)
        pl_tune_free(book->tunes[id]);
    g_array_unref(book->stored);
    g_free(book->driver);
    g_free(book);
}

/* A plan has an item for each pattern that differs from all others, and a seat on its shelf for it.
 */

typedef struct {
    const PlPattern *pattern;
    const PlKit *kit;
    guint number;                  /* of the pattern, in the first tune that has it */
    const PlStoredPattern *stored; /* nullable: it keeps those bytes */
    PlPatternBytes bytes;          /* or else it gets these */
    guint address;
} Item;

typedef struct {
    const PlSongbook *book;
    const PlTune *const *tunes;
    const guint8 *is_foreign;

    Item items[PL_SHELF_SEATS];
    guint n_items;
    guint8 items_of_headers[PL_SHELF_SEATS], offsets_of_headers[PL_SHELF_SEATS];
    guint n_headers;
    guint8 first_headers[PL_N_TUNES]; /* a tune's others follow */
    guint headers_end;                /* from the start of the pool */

    PlRows *rows;
    PlShelf *shelf;
    PlDriver *result;
    PlMusicSpace space;
    GError *error;
} Plan;

static void clear_plan(Plan *plan)
{
    for (guint i = 0; i < plan->n_items; i++)
        pl_pattern_bytes_clear(&plan->items[i].bytes);
    g_clear_pointer(&plan->rows, pl_rows_free);
    g_free(plan->shelf);
    g_free(plan->result);
    g_clear_error(&plan->error);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Plan, clear_plan)

static gboolean is_empty(const PlPattern *pattern)
{
    return pattern->voices[PL_VOICE_MELODY]->len == 0;
}

static gboolean can_share(const PlSongbook *book, const PlPattern *a, PlTuneId a_id,
                          const PlPattern *b, PlTuneId b_id)
{
    return pl_pattern_equal(a, b) &&
           (is_empty(a) || (book->kits[a_id].hurries == book->kits[b_id].hurries &&
                            book->kits[a_id].voices[PL_VOICE_DRUMS].plays ==
                                book->kits[b_id].voices[PL_VOICE_DRUMS].plays &&
                            pl_driver_get_row_bias(book->driver, a_id) ==
                                pl_driver_get_row_bias(book->driver, b_id)));
}

static guint find_item(Plan *plan, PlTuneId id, guint number)
{
    const PlPattern *pattern = pl_tune_get_pattern(plan->tunes[id], number);

    for (guint i = 0; i < plan->n_items; i++) {
        if (can_share(plan->book, pattern, id, plan->items[i].pattern, plan->items[i].kit->id))
            return i;
    }
    plan->items[plan->n_items] = (Item){ pattern, &plan->book->kits[id], number };
    return plan->n_items++;
}

static guint measure_header(const Item *item)
{
    if (item->kit->is_for_disk)
        return PL_MAX_HEADER_SIZE;
    if (is_empty(item->pattern))
        return PL_HEADER_HIGH + 1;
    return (item->kit->voices[PL_VOICE_DRUMS].plays ? PL_HEADER_DRUMS : PL_HEADER_HARMONY) + 1;
}

/* Each pattern of an order has a header of its own, so that two which are alike stay two. */
static gboolean list_headers(Plan *plan, PlTuneId id)
{
    plan->first_headers[id] = plan->n_headers;
    for (guint number = 0; number < plan->tunes[id]->patterns->len; number++) {
        guint item = find_item(plan, id, number);
        const guint8 *same = memchr(plan->items_of_headers, (int)item, plan->n_headers);

        if (same != NULL && !plan->book->kits[id].has_order) {
            plan->first_headers[id] = same - plan->items_of_headers;
        } else if (plan->headers_end >= PL_DRIVER_REACH) {
            return pl_music_fail(
                &plan->error, PL_MUSIC_ERROR_TOO_LONG,
                _("The game cannot reach so many patterns. Join some, or shorten the order."));
        } else {
            plan->items_of_headers[plan->n_headers] = item;
            plan->offsets_of_headers[plan->n_headers++] = plan->headers_end;
            plan->headers_end += measure_header(&plan->items[item]);
        }
    }
    return TRUE;
}

static PlTuneId get_ordered_tune(const Plan *plan)
{
    if (plan->book->driver->extra != 0)
        return plan->book->driver->extra;
    return plan->book->driver->is_for_disk ? PL_TUNE_ENDING : PL_TUNE_OVERWORLD;
}

static gboolean list_items(Plan *plan)
{
    plan->headers_end = pl_driver_locate_order(plan->book->driver) +
                        plan->tunes[get_ordered_tune(plan)]->order->len;
    for (PlTuneId id = 0; id < PL_N_TUNES; id++) {
        if (plan->book->tunes[id] != NULL && !list_headers(plan, id))
            return FALSE;
    }
    return TRUE;
}

/* Giving each item its bytes */

static guint find_stored_end(const PlStoredPattern *stored)
{
    guint size = 0;

    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++)
        size = MAX(size, (guint)stored->spans[voice].start + stored->spans[voice].size);
    return stored->address + size;
}

/* A hack may keep patterns anywhere. */
static gboolean stays_outside(const Plan *plan, const Item *item)
{
    const PlDriver *driver = plan->book->driver;

    return item->stored != NULL && !driver->has_moved &&
           (item->stored->address >= driver->pool_end ||
            find_stored_end(item->stored) <= driver->pool_start);
}

static const PlStoredPattern *find_stored(const PlSongbook *book, const Item *item)
{
    for (guint i = 0; i < book->stored->len; i++) {
        const PlStoredPattern *stored = &g_array_index(book->stored, PlStoredPattern, i);

        if (find_stored_end(stored) <= PL_DRIVER_MEMORY &&
            can_share(book, item->pattern, item->kit->id, stored->pattern, stored->tune))
            return stored;
    }
    return NULL;
}

static gboolean can_encode(const PlSongbook *book, const Item *item)
{
    guint size = pl_songbook_measure_pattern(book, item->kit->id, item->pattern);

    return size > 0 && size <= PL_MAX_PATTERN_BYTES;
}

static void keep_stored(Plan *plan, PlMusicPacking packing)
{
    const PlStoredPattern *shelved[PL_SHELF_SEATS] = { 0 };

    for (guint i = 0; i < plan->n_items; i++) {
        Item *item = &plan->items[i];

        if (packing == PL_PACKING_STAYING || !can_encode(plan->book, item))
            item->stored = find_stored(plan->book, item);
        if (item->stored != NULL)
            item->bytes.row = pl_rows_keep(plan->rows, item->kit, &item->stored->row);
        shelved[i] = stays_outside(plan, item) ? NULL : item->stored;
    }
    pl_shelf_stock(plan->shelf, plan->book->driver, shelved);
}

static guint count_bytes(const PlPatternBytes *bytes)
{
    guint size = 0;

    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++)
        size += bytes->voices[voice] != NULL ? bytes->voices[voice]->len : 0;
    return size;
}

static const PlStoredPattern *find_predecessor(const PlSongbook *book, const Item *item)
{
    for (guint i = 0, number = 0; i < book->stored->len; i++) {
        const PlStoredPattern *stored = &g_array_index(book->stored, PlStoredPattern, i);

        if (stored->tune == item->kit->id && number++ == item->number)
            return stored;
    }
    return NULL;
}

static gboolean shelve(Plan *plan, guint seat, PlMusicPacking packing)
{
    Item *item = &plan->items[seat];
    const PlStoredPattern *before =
        packing == PL_PACKING_STAYING ? find_predecessor(plan->book, item) : NULL;

    if (pl_pattern_encode(item->pattern, item->kit, before, plan->rows, &item->bytes,
                          &plan->error)) {
        if (pl_shelf_add(plan->shelf, seat, &item->bytes))
            return TRUE;
        pl_music_fail(&plan->error, PL_MUSIC_ERROR_TOO_LONG,
                      _("One pattern can take %d bytes, and this takes %u."), PL_MAX_PATTERN_BYTES,
                      count_bytes(&item->bytes));
    }
    pl_kit_prefix_error(item->kit, item->number, &plan->error);
    g_prefix_error(&plan->error, "%s: ", pl_tune_id_get_label(item->kit->id));
    return FALSE;
}

static gboolean fill_shelf(Plan *plan, PlMusicPacking packing)
{
    plan->rows = pl_rows_new(plan->book->driver);
    plan->shelf = pl_shelf_new(plan->n_items);
    keep_stored(plan, packing);
    for (guint i = 0; i < plan->n_items; i++) {
        if (plan->items[i].stored == NULL && !shelve(plan, i, packing))
            return FALSE;
    }
    for (guint i = 0; i < plan->n_items; i++) {
        if (plan->items[i].stored == NULL)
            pl_shelf_improve(plan->shelf, i, &plan->items[i].bytes);
    }
    return pl_rows_check(plan->rows, &plan->error);
}

/* Laying all out in the pool */

/* Returns: the address at which @size bytes were free, and are now taken; 0 if there is none */
static guint take_room(const PlDriver *driver, guint8 *is_taken, guint size)
{
    for (guint at = 0, run = 0; at < driver->pool_end - driver->pool_start; at++) {
        run = is_taken[at] ? 0 : run + 1;
        if (run == size) {
            memset(is_taken + at + 1 - size, TRUE, size);
            return driver->pool_start + at + 1 - size;
        }
    }
    return 0;
}

static gboolean take_fixed_room(guint8 *is_taken, guint size)
{
    gboolean is_free = memchr(is_taken, TRUE, size) == NULL;

    memset(is_taken, TRUE, size);
    return is_free;
}

static gboolean place_shelf(Plan *plan, guint8 *is_taken)
{
    const PlShelf *shelf = plan->shelf;

    for (guint start = 0, end = 0; start < shelf->size; start = end) {
        end = pl_shelf_find_cut(shelf, start);

        guint address = take_room(plan->result, is_taken, end - start);
        if (address == 0)
            return FALSE;
        memcpy(plan->result->memory + address, shelf->bytes + start, end - start);
        for (guint i = 0; i < plan->n_items; i++) {
            guint melody = shelf->seats[i].voices[PL_VOICE_MELODY].start;

            if (melody >= start && melody < end)
                plan->items[i].address = address + melody - start;
        }
    }
    return TRUE;
}

static gboolean refuse_size(Plan *plan)
{
    guint lack = plan->space.used - plan->space.size;

    if (plan->book->driver->extra != 0)
        return pl_music_fail(&plan->error, PL_MUSIC_ERROR_NO_ROOM,
                             _("An extra tune can take %u bytes, and this takes %u."),
                             plan->space.size, plan->space.used);
    return pl_music_fail(
        &plan->error, PL_MUSIC_ERROR_NO_ROOM,
        ngettext("The tunes would take %u byte more than there is. Shorten or clear one of them.",
                 "The tunes would take %u bytes more than there are. Shorten or clear one of them.",
                 lack),
        lack);
}

static gboolean lay_out(Plan *plan)
{
    const PlDriver *driver = plan->book->driver;
    guint size = driver->pool_end - driver->pool_start, rows_size = pl_rows_measure(plan->rows);
    g_autofree guint8 *is_taken =
        plan->is_foreign != NULL ? g_memdup2(plan->is_foreign, size) : g_malloc0(size);

    plan->result = g_memdup2(driver, sizeof *driver);
    for (guint at = 0; at < size; at++) {
        plan->space.size += !is_taken[at];
        if (!is_taken[at])
            plan->result->memory[driver->pool_start + at] = PL_FREE_MUSIC_BYTE;
    }
    plan->space.used = plan->headers_end + plan->shelf->size + rows_size;
    if (plan->space.used > plan->space.size)
        return refuse_size(plan);
    return (take_fixed_room(is_taken, plan->headers_end) &&
            take_fixed_room(is_taken + size - rows_size, rows_size) &&
            place_shelf(plan, is_taken)) ||
           pl_music_fail(&plan->error, PL_MUSIC_ERROR_NO_ROOM,
                         _("The tunes do not fit around the code that this hack keeps among them. "
                           "Shorten or clear one."));
}

static void write_header(const Plan *plan, guint number)
{
    const Item *item = &plan->items[plan->items_of_headers[number]];
    const PlByteRun *spans = plan->shelf->seats[plan->items_of_headers[number]].voices;
    guint address = item->address;

    if (stays_outside(plan, item)) {
        spans = item->stored->spans;
        address = item->stored->address;
    }

    guint8 header[PL_MAX_HEADER_SIZE] = {
        [PL_HEADER_ROW] = pl_rows_get_offset(plan->rows, item->bytes.row),
        [PL_HEADER_LOW] = address & G_MAXUINT8,
        [PL_HEADER_HIGH] = address >> 8,
        [PL_HEADER_TIMBRE] = item->pattern->timbre,
    };
    for (PlVoice voice = PL_VOICE_MELODY + 1; voice < PL_N_VOICES; voice++)
        header[pl_header_locate_voice(voice)] =
            spans[voice].size > 0 ? spans[voice].start - spans[PL_VOICE_MELODY].start : 0;
    memcpy(plan->result->memory + plan->result->pool_start + plan->offsets_of_headers[number],
           header, measure_header(item));
}

static void write_index(const Plan *plan)
{
    PlDriver *driver = plan->result;
    PlTuneId ordered = get_ordered_tune(plan);
    const PlTune *tune = plan->tunes[ordered];
    guint8 *index = driver->memory + driver->pool_start;
    guint start = pl_driver_locate_order(driver);

    for (guint place = 0; place < tune->order->len; place++)
        index[start + place] =
            plan->offsets_of_headers[plan->first_headers[ordered] + tune->order->data[place]];
    driver->memory[driver->order_end] = start + tune->order->len + 1;
    if (!driver->is_for_disk)
        driver->memory[driver->order_loop] = start + tune->loop;
    if (pl_driver_has_one_tune(driver))
        return;
    driver->memory[driver->order_start] = start;
    for (PlTuneId id = 0; id < PL_N_GAME_TUNES; id++)
        index[pl_index_locate_tune(id)] = plan->offsets_of_headers[plan->first_headers[id]];
}

static gboolean reads_back(Plan *plan)
{
    for (PlTuneId id = 0; id < PL_N_TUNES; id++) {
        if (plan->book->tunes[id] == NULL)
            continue;

        g_autoptr(PlTune) tune = pl_tune_decode(plan->result, &plan->book->kits[id], NULL);
        if (tune == NULL || !pl_tune_plays_like(tune, plan->tunes[id]))
            return pl_music_fail(&plan->error, PL_MUSIC_ERROR_INVALID,
                                 _("%s: The game would not play this as it is written. Look at the "
                                   "marks of its notes."),
                                 pl_tune_id_get_label(id));
    }
    return TRUE;
}

static void make_plan(Plan *plan, PlMusicPacking packing)
{
    if (!list_items(plan) || !fill_shelf(plan, packing) || !lay_out(plan))
        return;
    for (guint i = 0; i < plan->n_headers; i++)
        write_header(plan, i);
    write_index(plan);
    pl_rows_write(plan->rows, plan->result->memory);
    reads_back(plan);
}

static guint get_cost(const Plan *plan)
{
    if (plan->error == NULL)
        return plan->space.used;
    return plan->error->code == PL_MUSIC_ERROR_NO_ROOM ? PL_DRIVER_MEMORY + plan->space.used
                                                       : G_MAXUINT;
}

PlDriver *pl_songbook_pack(const PlSongbook *book, const PlTune *const tunes[PL_N_TUNES],
                           const guint8 *is_foreign, PlMusicPacking packing, PlMusicSpace *space,
                           GError **error)
{
    g_auto(Plan) first = { book, tunes, is_foreign };
    g_auto(Plan) second = { book, tunes, is_foreign };
    Plan *best = &first;

    make_plan(&first, packing == PL_PACKING_BEST ? PL_PACKING_STAYING : packing);
    if (packing == PL_PACKING_BEST) {
        make_plan(&second, PL_PACKING_AFRESH);
        best = get_cost(&second) < get_cost(&first) ? &second : &first;
    }
    *space = best->space;
    if (best->error == NULL)
        return g_steal_pointer(&best->result);
    g_propagate_error(error, g_steal_pointer(&best->error));
    return NULL;
}

guint pl_songbook_measure_pattern(const PlSongbook *book, PlTuneId id, const PlPattern *pattern)
{
    g_autoptr(PlRows) rows = pl_rows_new(book->driver);
    g_autofree PlShelf *shelf = pl_shelf_new(1);
    g_auto(PlPatternBytes) bytes = { 0 };

    if (!pl_pattern_encode(pattern, &book->kits[id], NULL, rows, &bytes, NULL))
        return 0;
    return pl_shelf_add(shelf, 0, &bytes) ? shelf->size
                                          : MAX(count_bytes(&bytes), PL_MAX_PATTERN_BYTES + 1);
}
