#include "music/format/pl-banked-pool.h"

/* A slot has a pool, the table of lengths, and then these; as in game/lift/engine/tunes.s. */
#define SLOT_ORDER_END (PL_TUNE_SLOT_SIZE - 2)
#define SLOT_ORDER_LOOP (PL_TUNE_SLOT_SIZE - 1)

static void read_bytes(const PlDriver *driver, guint address, guint8 *bytes, guint size)
{
    for (guint i = 0; i < size; i++)
        bytes[i] = pl_driver_read(driver, address + i);
}

/* A hack's headers may lead past the table of lengths, so all that they can reach goes along. */
void pl_driver_move_pool(PlDriver *driver, guint window)
{
    guint8 bank[PL_MUSIC_BANK_SIZE];
    guint size = sizeof bank - PL_DRIVER_REACH, base = pl_driver_get_row_base(driver),
          rows = size - (pl_driver_locate_own_rows(driver) - base);

    memset(bank, PL_FREE_MUSIC_BYTE, sizeof bank);
    read_bytes(driver, driver->pool_start, bank, PL_DRIVER_REACH + PL_MAX_HEADER_SIZE);
    read_bytes(driver, base, bank + rows, PL_DRIVER_REACH);
    memcpy(driver->memory + window, bank, sizeof bank);
    driver->has_moved = TRUE;
    driver->pool_start = window;
    driver->pool_end = window + size;
    pl_driver_set_row_base(driver, driver->memory, window + rows);
}

gboolean pl_driver_has_patterns_in(const PlDriver *driver, guint window)
{
    guint n_entries = MAX(pl_driver_read(driver, driver->order_end) - 1, PL_N_GAME_TUNES);

    for (guint entry = 0; entry < n_entries; entry++) {
        guint header = driver->pool_start + pl_driver_read(driver, driver->pool_start + entry);
        guint address = pl_driver_read(driver, header + PL_HEADER_LOW) |
                        pl_driver_read(driver, header + PL_HEADER_HIGH) << 8;

        if (address + PL_DRIVER_REACH > window && address < window + PL_MUSIC_BANK_SIZE)
            return TRUE;
    }
    return FALSE;
}

void pl_driver_turn_to_extra(PlDriver *driver, PlTuneId id, guint address, const guint8 *slot)
{
    guint8 blank[PL_TUNE_SLOT_SIZE];
    guint size = SLOT_ORDER_END - driver->lengths_size;

    if (slot == NULL || slot[SLOT_ORDER_END] == PL_FREE_MUSIC_BYTE) {
        slot = memset(blank, PL_FREE_MUSIC_BYTE, sizeof blank);
        read_bytes(driver, pl_driver_locate_own_rows(driver), blank + size, driver->lengths_size);
    }
    memcpy(driver->memory + address, slot, PL_TUNE_SLOT_SIZE);
    driver->extra = id;
    driver->pool_start = address;
    driver->pool_end = address + size;
    driver->order_end = address + SLOT_ORDER_END;
    driver->order_loop = address + SLOT_ORDER_LOOP;
}

gboolean pl_driver_is_blank(const PlDriver *driver)
{
    return driver->extra != 0 && driver->memory[driver->order_end] == PL_FREE_MUSIC_BYTE;
}
