#include "game/music/pl-music-source.h"

#include "game/layout/pl-engine-symbols.h"
#include "game/layout/pl-music-symbols.h"
#include "game/storage/pl-references.h"
#include "music/format/pl-banked-pool.h"
#include "music/format/pl-decode.h"
#include "music/format/pl-songbook.h"

#define MAX_OPERANDS 5

G_STATIC_ASSERT(PL_N_TUNES - PL_N_GAME_TUNES == PL_N_EXTRA_TUNES);

typedef struct {
    PlSymbol first, last; /* all that must be known */
    PlSymbol pool, lengths, order_end;
} Symbols;

static const Symbols symbols[PL_MUSIC_SOURCE_FIRST_EXTRA] = {
    [PL_MUSIC_SOURCE_MAIN] = { PL_SYMBOL_MUSIC_POOL, PL_SYMBOL_MUSIC_HURRY, PL_SYMBOL_MUSIC_POOL,
                               PL_SYMBOL_MUSIC_LENGTHS, PL_SYMBOL_MUSIC_ORDER_END },
    [PL_MUSIC_SOURCE_FINALE] = { PL_SYMBOL_FINALE_POOL, PL_SYMBOL_FINALE_TIMBRES,
                                 PL_SYMBOL_FINALE_POOL, PL_SYMBOL_FINALE_LENGTHS,
                                 PL_SYMBOL_FINALE_ORDER_END },
};

static const PlLayout *get_view(const PlGame *game, PlMusicSource source)
{
    const PlLayout *layout = pl_game_get_layout(game);

    return source == PL_MUSIC_SOURCE_MAIN ? layout : layout->ending;
}

static gssize locate(const PlLayout *view, PlMusicSource source, guint address)
{
    return pl_layout_locate_beside(view, symbols[source].pool, address);
}

/* Returns: how many there are */
static guint list_operands(const PlLayout *view, PlMusicSource source,
                           guint addresses[MAX_OPERANDS])
{
    guint count = 0;

    addresses[count++] = pl_layout_address(view, symbols[source].lengths);
    addresses[count++] = (guint16)(addresses[0] + 1);
    addresses[count++] = pl_layout_address(view, symbols[source].order_end);
    if (source == PL_MUSIC_SOURCE_MAIN) {
        addresses[count++] = pl_layout_address(view, PL_SYMBOL_MUSIC_ORDER_START);
        addresses[count++] = pl_layout_address(view, PL_SYMBOL_MUSIC_ORDER_LOOP);
    }
    return count;
}

static gboolean is_known(const PlLayout *view, PlMusicSource source)
{
    for (PlSymbol symbol = symbols[source].first; symbol <= symbols[source].last; symbol++) {
        if (view == NULL || !pl_layout_has(view, symbol))
            return FALSE;
    }
    return pl_layout_has(view, PL_SYMBOL_MUSIC_PERIODS);
}

/* The pool must be one stretch of the file. */
static gboolean is_in_file(const PlLayout *view, PlMusicSource source)
{
    guint start = pl_layout_address(view, symbols[source].pool),
          size = pl_layout_size(view, symbols[source].pool);
    guint operands[MAX_OPERANDS];

    for (guint i = list_operands(view, source, operands); i-- > 0;) {
        if (locate(view, source, operands[i]) < 0)
            return FALSE;
    }
    return size >= PL_DRIVER_REACH && start + size <= PL_ADDRESS_SPACE &&
           locate(view, source, start) >= 0 &&
           locate(view, source, start + size - 1) == locate(view, source, start) + (gssize)size - 1;
}

static PlDriver *read_driver(const PlLayout *view, PlMusicSource source)
{
    const Symbols *own = &symbols[source];

    if (!is_known(view, source) || !is_in_file(view, source))
        return NULL;

    g_autofree PlDriver *driver = g_new0(PlDriver, 1);
    for (guint at = 0; at < PL_ADDRESS_SPACE; at += PL_BANK_SIZE)
        memcpy(driver->memory + at, pl_layout_get_window(view, own->pool, at), PL_BANK_SIZE);
    driver->is_for_disk = source == PL_MUSIC_SOURCE_FINALE;
    driver->has_moved =
        source == PL_MUSIC_SOURCE_MAIN && pl_layout_has(view, PL_SYMBOL_OLD_MUSIC_POOL);
    driver->is_pal = view->region == PL_NES_REGION_PAL;
    driver->pool_start = pl_layout_address(view, own->pool);
    driver->pool_end = driver->pool_start + pl_layout_size(view, own->pool);
    driver->order_end = pl_layout_address(view, own->order_end);
    driver->lengths = pl_layout_address(view, own->lengths);
    driver->lengths_size = MIN(pl_layout_size(view, own->lengths), PL_MAX_READY_ROWS * PL_ROW_SIZE);
    driver->periods = pl_layout_address(view, PL_SYMBOL_MUSIC_PERIODS);
    driver->periods_size = pl_layout_size(view, PL_SYMBOL_MUSIC_PERIODS);
    driver->wave_periods = pl_layout_address(view, PL_SYMBOL_FINALE_WAVE_PERIODS);
    if (source == PL_MUSIC_SOURCE_MAIN) {
        driver->order_start = pl_layout_address(view, PL_SYMBOL_MUSIC_ORDER_START);
        driver->order_loop = pl_layout_address(view, PL_SYMBOL_MUSIC_ORDER_LOOP);
        driver->drum_tunes = pl_layout_read(view, PL_SYMBOL_MUSIC_DRUM_TUNES, 0);
        driver->held_tunes = pl_layout_read(view, PL_SYMBOL_MUSIC_HELD_TUNES, 0);
        if (pl_layout_has(view, PL_SYMBOL_MUSIC_HURRY_STEP))
            driver->hurry_step = pl_layout_read(view, PL_SYMBOL_MUSIC_HURRY_STEP, 0);
    }
    return pl_driver_is_usual(driver) ? g_steal_pointer(&driver) : NULL;
}

PlDriver *pl_music_source_read_main(const PlLayout *layout)
{
    return read_driver(layout, PL_MUSIC_SOURCE_MAIN);
}

/* Extra tunes */

static gboolean is_extra(PlMusicSource source)
{
    return source >= PL_MUSIC_SOURCE_FIRST_EXTRA;
}

static PlSymbol get_slot(PlMusicSource source)
{
    return PL_SYMBOL_TUNE_SLOTS + source - PL_MUSIC_SOURCE_FIRST_EXTRA;
}

/* Returns: its offset in the file, or -1 */
static gssize locate_slot(const PlLayout *layout, PlMusicSource source)
{
    guint address = pl_layout_address(layout, get_slot(source));

    return address % PL_TUNE_SLOT_SIZE == 0 &&
                   pl_layout_is_switched(layout, get_slot(source), address)
               ? pl_layout_locate_entry(layout, get_slot(source), 0)
               : -1;
}

static PlDriver *read_extra(const PlGame *game, PlMusicSource source)
{
    const PlLayout *layout = pl_game_get_layout(game);
    PlDriver *driver = pl_music_source_read_main(layout);
    PlTuneId id = PL_TUNE_FIRST_EXTRA + source - PL_MUSIC_SOURCE_FIRST_EXTRA;
    gssize slot = locate_slot(layout, source);

    if (driver != NULL && slot >= 0)
        pl_driver_turn_to_extra(driver, id, pl_layout_address(layout, get_slot(source)),
                                pl_game_get_rom_data(game) + slot);
    else if (driver != NULL)
        pl_driver_turn_to_extra(driver, id, PL_TUNE_SLOT_SIZE, NULL); /* where no ROM is */
    return driver;
}

void pl_music_source_clear(PlGame *game, PlMusicSource source)
{
    guint8 *data = pl_game_copy_rom_data(game);

    memset(data + locate_slot(pl_game_get_layout(game), source), PL_FREE_MUSIC_BYTE,
           PL_TUNE_SLOT_SIZE);
    pl_game_take_rom_data(game, data);
}

static void write_extra(PlGame *game, PlMusicSource source, const PlDriver *driver)
{
    guint8 *data = pl_game_copy_rom_data(game);

    memcpy(data + locate_slot(pl_game_get_layout(game), source),
           driver->memory + driver->pool_start, PL_TUNE_SLOT_SIZE);
    pl_game_take_rom_data(game, data);
}

/* Any source */

PlDriver *pl_music_source_read(const PlGame *game, PlMusicSource source)
{
    return is_extra(source) ? read_extra(game, source)
                            : read_driver(get_view(game, source), source);
}

gboolean pl_music_source_has_place(const PlGame *game, PlMusicSource source)
{
    return !is_extra(source) || locate_slot(pl_game_get_layout(game), source) >= 0;
}

void pl_music_source_write(PlGame *game, PlMusicSource source, const PlDriver *driver)
{
    if (is_extra(source)) {
        write_extra(game, source, driver);
        return;
    }

    const PlLayout *view = get_view(game, source);
    guint8 *data = pl_game_copy_rom_data(game);
    guint operands[MAX_OPERANDS];

    memcpy(data + locate(view, source, driver->pool_start), driver->memory + driver->pool_start,
           driver->pool_end - driver->pool_start);
    for (guint i = list_operands(view, source, operands); i-- > 0;)
        data[locate(view, source, operands[i])] = driver->memory[operands[i]];
    pl_game_take_rom_data(game, data);
}

static void add_table(PlByteSet *bytes, const PlLayout *view, PlSymbol table)
{
    pl_byte_set_add(bytes, pl_layout_locate_entry(view, table, 0), pl_layout_size(view, table));
}

void pl_music_source_list_bytes(const PlGame *game, PlMusicSource source, PlByteSet *bytes)
{
    if (is_extra(source)) {
        add_table(bytes, pl_game_get_layout(game), get_slot(source));
        return;
    }

    const PlLayout *view = get_view(game, source);
    guint operands[MAX_OPERANDS];

    if (!is_known(view, source))
        return;
    add_table(bytes, view, symbols[source].pool);
    add_table(bytes, view, PL_SYMBOL_OLD_MUSIC_POOL);
    for (guint i = list_operands(view, source, operands); i-- > 0;)
        pl_byte_set_add(bytes, locate(view, source, operands[i]), 1);
}

/* What else is in the pool */

static void mark_own(const PlDriver *driver, guint8 *is_own, guint address, guint size)
{
    for (guint at = MAX(address, driver->pool_start); at < MIN(address + size, driver->pool_end);
         at++)
        is_own[at - driver->pool_start] = TRUE;
}

/* Returns: (transfer full): for each byte of the pool, whether it is the driver's */
static guint8 *find_own(const PlSongbook *book)
{
    const PlDriver *driver = book->driver;
    guint8 *is_own = g_malloc0(driver->pool_end - driver->pool_start);

    for (guint i = 0; i < book->stored->len; i++) {
        const PlStoredPattern *stored = &g_array_index(book->stored, PlStoredPattern, i);

        mark_own(driver, is_own, driver->pool_start,
                 stored->header + PL_MAX_HEADER_SIZE - driver->pool_start);
        for (const PlByteRun *span = stored->spans; span < stored->spans + PL_N_VOICES; span++)
            mark_own(driver, is_own, stored->address + span->start, span->size);
    }
    if (pl_driver_get_row_base(driver) != pl_driver_locate_own_rows(driver))
        mark_own(driver, is_own, pl_driver_get_row_base(driver), PL_DRIVER_REACH);
    return is_own;
}

/* The trace strays into data here and there, and finds tables that are none. A true one is more
 * than a spare byte between two voices, or the filler of a pool, and it ends where a pattern
 * starts. */
static guint measure_table(const PlDriver *driver, const guint8 *is_own,
                           const PlReference *reference)
{
    guint end = reference->address,
          limit = MIN(reference->address + reference->size, driver->pool_end);
    gboolean is_filler = TRUE;

    for (; end < limit && !is_own[end - driver->pool_start]; end++)
        is_filler &= driver->memory[end] == PL_FREE_MUSIC_BYTE;
    return is_filler || (reference->kind == PL_REFERENCE_TABLE && end == reference->address + 1U)
               ? 0
               : end - reference->address;
}

/* A hack may have moved a level there, or text. */
static void mark_other_parts(const PlGame *game, gsize pool, guint size, const guint8 *is_own,
                             guint8 *is_foreign)
{
    const PlOrigin *origin = pl_game_get_origin(game);

    for (guint i = 0; i < origin->n_areas * PL_N_STREAMS; i++) {
        const PlLocation *location = pl_origin_get_location(origin, i);

        for (guint at = 0; location->offset >= 0 && at < location->size; at++) {
            if (pl_location_locate(location, at) - pool < size)
                is_foreign[pl_location_locate(location, at) - pool] = TRUE;
        }
    }
    for (guint at = 0; at < size; at++)
        is_foreign[at] |=
            !is_own[at] &&
            pl_game_is_byte_held(game, PL_ALL_PARTS & ~PL_PART_BIT(PL_PART_MUSIC), pool + at);
}

static guint8 *find_foreign(const PlGame *game)
{
    const PlMusicSource source = PL_MUSIC_SOURCE_MAIN;
    const PlLayout *view = get_view(game, source);
    guint start = pl_layout_address(view, symbols[source].pool),
          size = pl_layout_size(view, symbols[source].pool);
    guint8 *is_foreign = g_malloc0(size);
    PlDriver *driver = pl_music_source_read(game, source);
    g_autoptr(PlSongbook) book = driver != NULL ? pl_songbook_new(driver) : NULL;

    if (book == NULL)
        return is_foreign;

    g_autoptr(GArray) references = g_array_new(FALSE, FALSE, sizeof(PlReference));
    g_autofree guint8 *is_own = find_own(book);
    mark_other_parts(game, locate(view, source, start), size, is_own, is_foreign);
    /* The program is traced only in the banks that it starts with. */
    if (locate(view, source, start) != pl_layout_locate(view, start))
        return is_foreign;
    pl_references_find(pl_game_get_rom(game), view, references);
    for (guint i = 0; i < references->len; i++) {
        const PlReference *reference = &g_array_index(references, PlReference, i);
        guint first = reference->address - start;

        if (!reference->is_traced || reference->kind > PL_REFERENCE_TABLE || first >= size)
            continue;
        /* Code counts even where a spoilt pattern runs through it. */
        memset(is_foreign + first, TRUE,
               reference->kind == PL_REFERENCE_CODE ? MIN(reference->size, size - first)
                                                    : measure_table(driver, is_own, reference));
    }
    return is_foreign;
}

const guint8 *pl_music_source_get_foreign(const PlGame *game, PlMusicSource source)
{
    PlOrigin *origin = pl_game_get_origin(game);

    if (source != PL_MUSIC_SOURCE_MAIN ||
        pl_layout_has(pl_game_get_layout(game), PL_SYMBOL_OLD_MUSIC_POOL))
        return NULL;

    g_return_val_if_fail(is_known(get_view(game, source), source), NULL);

    if (g_once_init_enter(&origin->foreign_music))
        g_once_init_leave(&origin->foreign_music, find_foreign(pl_game_get_original(game)));
    return origin->foreign_music;
}
