/* pl-driver.h: the program that plays a ROM's tunes: its memory, and where it keeps what.
 *
 * A *pool* holds the index, the patterns' headers, their bytes, and any rows of lengths beyond the
 * ROM's own table. See docs/music-format.md.
 */
#pragma once

#include "music/model/pl-kit.h"

#define PL_DRIVER_MEMORY 0x10000
/* What a byte can add to an address. */
#define PL_DRIVER_REACH 256
#define PL_ROW_SIZE PL_MAX_LENGTHS
#define PL_FREE_MUSIC_BYTE 0xFF

/* A header is a row, an address, and then what the driver reads of these. */
enum {
    PL_HEADER_ROW,
    PL_HEADER_LOW,
    PL_HEADER_HIGH,
    PL_HEADER_BASS,
    PL_HEADER_HARMONY,
    PL_HEADER_DRUMS,
    PL_HEADER_WAVE,
    PL_HEADER_TIMBRE,
    PL_MAX_HEADER_SIZE,
};

typedef struct {
    guint8 memory[PL_DRIVER_MEMORY];
    gboolean is_for_disk; /* it plays a disk's ending, and no other tune */
    gboolean is_pal;
    gboolean has_moved; /* to a bank. Packing brings along the patterns that were left behind */
    /* Unless 0, the only tune that it plays; see pl-banked-pool.h. It has no operand for the start
     * of its order, nor for its lengths. */
    PlTuneId extra;

    guint pool_start, pool_end; /* the index comes first */
    /* The addresses of operands. That for the disk has only the end of its order, and the lengths.
     */
    guint16 order_start, order_end, order_loop;
    guint16 lengths; /* two bytes */
    guint lengths_size;

    guint16 periods, wave_periods;
    guint periods_size;
    guint8 hurry_step; /* PL_ROW_SIZE, or 0 where a hack has put an end to hurrying */
    guint8 drum_tunes,
        held_tunes; /* the bits of the area tunes with drums; with a bass that holds */
} PlDriver;

static inline guint8 pl_driver_read(const PlDriver *driver, guint address)
{
    return driver->memory[address % PL_DRIVER_MEMORY];
}

static inline gboolean pl_driver_plays(const PlDriver *driver, PlTuneId id)
{
    if (driver->extra != 0)
        return id == driver->extra;
    return driver->is_for_disk ? id == PL_TUNE_ENDING : !pl_tune_id_is_extra(id);
}

/** Returns: whether its index is only an order */
static inline gboolean pl_driver_has_one_tune(const PlDriver *driver)
{
    return driver->is_for_disk || driver->extra != 0;
}

/** Returns: whether its lengths are laid out as all that follows takes them to be */
gboolean pl_driver_is_usual(const PlDriver *driver);

/** Returns: the place of @voice's offset in a header; the melody has none */
guint pl_header_locate_voice(PlVoice voice);

/** Returns: the place in the index of a tune that has no order */
guint pl_index_locate_tune(PlTuneId id);

/** Returns: the place in the index at which an order starts, once it has been written */
guint pl_driver_locate_order(const PlDriver *driver);

/** Returns: the address from which headers count their rows */
guint pl_driver_get_row_base(const PlDriver *driver);

/** Changes that in @memory, which is the driver's or a copy. */
void pl_driver_set_row_base(const PlDriver *driver, guint8 *memory, guint base);

/** Returns: that of the ROM's own table of lengths. The base lies before it once rows are added. */
guint pl_driver_locate_own_rows(const PlDriver *driver);

/** Returns: the base that reaches furthest into the pool, and still all of that table; 0 if none
 * does */
guint pl_driver_find_moved_base(const PlDriver *driver);

/** Returns: what the driver adds to the row of each of this tune's headers, even at the usual speed
 */
guint pl_driver_get_row_bias(const PlDriver *driver, PlTuneId id);

/** Returns: the frames for which the byte at @address of a table of lengths stands */
guint pl_driver_read_frames(const PlDriver *driver, guint address);

/** Fills in those of the tunes that @driver plays. */
void pl_driver_make_kits(const PlDriver *driver, PlKit kits[PL_N_TUNES]);
