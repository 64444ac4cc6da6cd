#include "music/format/pl-rows.h"

#include <glib/gi18n.h>

#define N_ENTRIES (PL_N_SPEEDS * PL_ROW_SIZE)
#define FREE 0
/* An entry past the end of the ROM's table, which no length matches. */
#define TAKEN G_MAXUINT16

struct PlRows {
    const PlDriver *driver;
    GArray *added;
};

PlRows *pl_rows_new(const PlDriver *driver)
{
    return g_memdup2(&(PlRows){ driver, g_array_new(FALSE, TRUE, sizeof(PlRow)) }, sizeof(PlRows));
}

void pl_rows_free(PlRows *rows)
{
    g_array_unref(rows->added);
    g_free(rows);
}

/* One row */

int pl_row_find(const PlRow *row, PlLength length, gboolean hurries, guint first)
{
    for (guint i = first; i < PL_ROW_SIZE; i++) {
        if (row->frames[i] == length.frames[PL_SPEED_USUAL] &&
            (!hurries || row->frames[PL_ROW_SIZE + i] == length.frames[PL_SPEED_HURRIED]))
            return (int)i;
    }
    return -1;
}

static gboolean allows(guint16 entry, guint16 frames)
{
    return entry == FREE || entry == frames;
}

static gboolean add_length(PlRow *row, PlLength length, gboolean hurries, guint first)
{
    if (pl_row_find(row, length, hurries, first) >= 0)
        return TRUE;
    for (guint i = first; i < PL_ROW_SIZE; i++) {
        if (allows(row->frames[i], length.frames[PL_SPEED_USUAL]) &&
            (!hurries || allows(row->frames[PL_ROW_SIZE + i], length.frames[PL_SPEED_HURRIED]))) {
            row->frames[i] = length.frames[PL_SPEED_USUAL];
            if (hurries)
                row->frames[PL_ROW_SIZE + i] = length.frames[PL_SPEED_HURRIED];
            return TRUE;
        }
    }
    return FALSE;
}

static guint measure_row(const PlRow *row)
{
    guint size = N_ENTRIES;

    while (size > 0 && row->frames[size - 1] == FREE)
        size--;
    return size;
}

static guint count_entries(const PlRow *row)
{
    guint count = 0;

    for (guint i = 0; i < N_ENTRIES; i++)
        count += row->frames[i] != FREE;
    return count;
}

/* What a pattern asks of a row: either entries in their places, or lengths anywhere */

typedef struct {
    const PlKit *kit;
    const PlRow *entries;
    const PlLengths *lengths;
    guint never_first;
} Wish;

static gboolean add_entries(PlRow *row, const PlRow *entries)
{
    for (guint i = 0; i < N_ENTRIES; i++) {
        if (entries->frames[i] == FREE)
            continue;
        if (!allows(row->frames[i], entries->frames[i]))
            return FALSE;
        row->frames[i] = entries->frames[i];
    }
    return TRUE;
}

/* Returns: whether @row has it now; if not, it is spoilt */
static gboolean grant(const Wish *wish, PlRow *row)
{
    if (wish->entries != NULL)
        return add_entries(row, wish->entries);
    for (guint i = 0; i < wish->lengths->count; i++) {
        if (!add_length(row, wish->lengths->items[i], wish->kit->hurries,
                        wish->never_first >> i & 1))
            return FALSE;
    }
    return TRUE;
}

/* The table's rows come first, and then what lies across two of them. */
static gboolean find_own_row(const PlDriver *driver, const Wish *wish, PlRowPlace *place,
                             PlRow *row)
{
    guint own = pl_driver_locate_own_rows(driver);

    for (guint shift = 0; shift < PL_ROW_SIZE; shift++) {
        for (guint start = place->bias + shift; start < driver->lengths_size;
             start += PL_ROW_SIZE) {
            for (guint i = 0; i < N_ENTRIES; i++)
                row->frames[i] = start + i < driver->lengths_size
                                     ? pl_driver_read_frames(driver, own + start + i)
                                     : TAKEN;
            place->index = start;
            if (grant(wish, row))
                return TRUE;
        }
    }
    return FALSE;
}

/* Takes the added row that gains the fewest entries, or else a new one. */
static gboolean find_added_row(PlRows *rows, const Wish *wish, PlRowPlace *place, PlRow *row)
{
    guint least_gain = G_MAXUINT;

    for (guint i = 0; i <= rows->added->len; i++) {
        PlRow trial = i < rows->added->len ? g_array_index(rows->added, PlRow, i) : (PlRow){ 0 };
        guint before = count_entries(&trial);

        if (grant(wish, &trial) && count_entries(&trial) - before < least_gain) {
            least_gain = count_entries(&trial) - before;
            place->index = i;
            *row = trial;
        }
    }
    if (least_gain == G_MAXUINT)
        return FALSE;
    place->is_added = TRUE;
    g_array_set_size(rows->added, MAX(rows->added->len, place->index + 1));
    g_array_index(rows->added, PlRow, place->index) = *row;
    return TRUE;
}

PlRowPlace pl_rows_keep(PlRows *rows, const PlKit *kit, const PlRow *row)
{
    const Wish wish = { kit, row };
    PlRowPlace place = { .bias = pl_driver_get_row_bias(rows->driver, kit->id) };
    PlRow found;

    if (!find_own_row(rows->driver, &wish, &place, &found))
        find_added_row(rows, &wish, &place, &found);
    return place;
}

gboolean pl_rows_choose(PlRows *rows, const PlKit *kit, const PlLengths *lengths, guint never_first,
                        const PlRow *habit, PlRowPlace *place, PlRow *row)
{
    const Wish wish = { kit, NULL, lengths, never_first };
    PlRow entries = *habit;

    *place = (PlRowPlace){ .bias = pl_driver_get_row_bias(rows->driver, kit->id) };
    if (find_own_row(rows->driver, &wish, place, row))
        return TRUE;
    if (count_entries(&entries) == 0 || !grant(&wish, &entries))
        return find_added_row(rows, &wish, place, row);
    return find_added_row(rows, &(Wish){ kit, &entries }, place, row);
}

/* Once all are chosen */

static guint measure_from(const PlRows *rows, guint first)
{
    guint size = 0;

    for (guint i = first; i < rows->added->len; i++)
        size += measure_row(&g_array_index(rows->added, PlRow, i));
    return size;
}

guint pl_rows_measure(const PlRows *rows)
{
    return measure_from(rows, 0);
}

gboolean pl_rows_check(const PlRows *rows, GError **error)
{
    const PlDriver *driver = rows->driver;
    guint base = pl_driver_find_moved_base(driver);

    if (rows->added->len == 0)
        return TRUE;
    if (base == 0)
        return pl_music_fail(error, PL_MUSIC_ERROR_INVALID,
                             _("In this ROM, the lengths of a pattern must all be in one row of "
                               "the game’s own table."));
    return base + driver->hurry_step + pl_rows_measure(rows) <= driver->pool_end ||
           pl_music_fail(error, PL_MUSIC_ERROR_TOO_LONG,
                         _("The tunes have more sets of lengths than the game can reach. Give some "
                           "the same tempo."));
}

static guint get_base(const PlRows *rows)
{
    return rows->added->len > 0 || rows->driver->extra != 0
               ? pl_driver_find_moved_base(rows->driver)
               : pl_driver_locate_own_rows(rows->driver);
}

static guint locate_added(const PlRows *rows, guint index)
{
    return rows->driver->pool_end - measure_from(rows, index);
}

guint8 pl_rows_get_offset(const PlRows *rows, PlRowPlace place)
{
    guint address = place.is_added ? locate_added(rows, place.index)
                                   : pl_driver_locate_own_rows(rows->driver) + place.index;

    return address - get_base(rows) - place.bias;
}

void pl_rows_write(const PlRows *rows, guint8 *memory)
{
    if (rows->driver->extra == 0)
        pl_driver_set_row_base(rows->driver, memory, get_base(rows));
    for (guint i = 0; i < rows->added->len; i++) {
        const PlRow *row = &g_array_index(rows->added, PlRow, i);

        for (guint entry = 0; entry < measure_row(row); entry++)
            memory[locate_added(rows, i) + entry] = row->frames[entry] % PL_MAX_STEP_FRAMES;
    }
}
