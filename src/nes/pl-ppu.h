/* pl-ppu.h: the picture processor.
 *
 * It runs in spans: any stretch of one line during which the CPU did not touch it. The result does
 * not depend on where spans are cut. Flags, scrolling and A12 are exact to the dot; a tile is
 * fetched whole at the last of its eight dots, and a line's sprites all at dot 257.
 */
#pragma once

#include "nes/pl-console.h"

#define PL_PPU_STATUS_ADDRESS 0x2002
#define PL_PPU_OAM_DATA_ADDRESS 0x2004

void pl_ppu_power(PlNes *nes);
void pl_ppu_reset(PlNes *nes);
/** Drops the caches, since memory may have been changed from outside. */
void pl_ppu_begin_frame(PlNes *nes);

/** Runs to the end of the CPU's present cycle. */
void pl_ppu_catch_up(PlNes *nes);
/** Runs to the moment within that cycle at which the CPU's access lands. */
void pl_ppu_catch_up_to_access(PlNes *nes);
/** Works out the PPU's due cycle anew. */
void pl_ppu_schedule(PlNes *nes);

guint8 pl_ppu_read(PlNes *nes, guint16 address);
void pl_ppu_write(PlNes *nes, guint16 address, guint8 value);

/** Returns: a cycle before which each read of the status gives @value and changes nothing */
guint64 pl_ppu_predict_status(PlNes *nes, guint8 *value);
/** Does a whole DMA that ends in cycle @end. Returns: %FALSE if drawing might disturb it */
bool pl_ppu_fill_oam(PlNes *nes, const guint8 *bytes, guint64 end);

bool pl_ppu_has_tall_sprites(const PlNes *nes);
/** Fetches a tile as the PPU does without a board's help. */
void pl_ppu_fetch_tile(const PlNes *nes, PlTileFetch *fetch);

/** Returns: the palette of a tile. One byte has those of four squares, each of four tiles */
static inline guint pl_ppu_get_attribute(const guint8 *nametable, guint column, guint row)
{
    guint8 byte = nametable[PL_ATTRIBUTE_OFFSET + row / 4 * 8 + column / 4];

    return (byte >> ((row & 2) * 2 + (column & 2))) & 3;
}

/** Returns: the address of the pattern table of the background, or of sprites; 0 for tall ones */
guint pl_ppu_get_pattern_table(const PlNes *nes, gboolean of_sprites);

/** Returns: the byte of tiles, nametables or palette at @address */
guint8 *pl_ppu_locate(const PlNes *nes, guint16 address);
/** Stores as the CPU can, which leaves ROM alone. */
void pl_ppu_store(PlNes *nes, guint16 address, guint8 value);
