/* pl-ppu.h: the picture processor.
 *
 * It runs in spans: any stretch of one line during which the CPU did not touch it. The result does
 * not depend on where spans are cut. Flags, scrolling and A12 are exact to the dot; a tile is
 * fetched whole at the last of its eight dots, and a line's sprites all at dot 257.
 *
 * pl-ppu.c keeps time, pl-ppu-ports.c faces the CPU, pl-ppu-draw.c makes pixels, pl-ppu-sprites.c
 * finds each line's sprites and pl-ppu-a12.c shows a mapper the address line that it counts.
 */
#pragma once

#include "nes/pl-nes-inspect.h"

#include <stdbool.h>

#define PL_PPU_STATUS_ADDRESS 0x2002
#define PL_PPU_OAM_DATA_ADDRESS 0x2004

#define PL_CHR_PAGE_SIZE 0x400
#define PL_N_CHR_PAGES 8
#define PL_NAMETABLE_SIZE 0x400
#define PL_N_NAMETABLES 4
#define PL_PALETTE_SIZE 32
#define PL_DOTS_PER_LINE 341
#define PL_TILE_SIZE 8
#define PL_SPRITES_PER_LINE 8
#define PL_TILES_PER_LINE 34

typedef struct {
    guint64 clock;         /* dots done */
    guint64 a12_low_since; /* PL_NEVER while high */
    guint16 line;
    guint16 dot; /* the next to do */
    guint16 line_length;
    guint16 v, t; /* the address in use and the one waiting, as 0yyyNNYYYYYXXXXX */
    guint8 fine_x;
    bool second_write;
    bool odd_frame;
    bool vblank_suppressed;

    guint8 control, mask, status;
    guint8 oam_address;
    guint8 read_buffer;
    guint8 latch;        /* what lingers on the data bus */
    guint8 latch_age[8]; /* of each bit, in frames */

    guint8 palette[PL_PALETTE_SIZE];
    guint8 oam[PL_NES_OAM_SIZE];
    guint8 vram[PL_N_NAMETABLES][PL_NAMETABLE_SIZE];
} PlPpu;

typedef struct {
    guint8 x;
    bool behind;
    guint8 pixels[PL_TILE_SIZE];
} PlLineSprite;

/** Work in progress and caches. None outlives a frame, so snapshots leave them out. */
typedef struct {
    guint8 background[PL_TILES_PER_LINE * PL_TILE_SIZE];
    PlLineSprite sprites[PL_SPRITES_PER_LINE];
    guint n_sprites;
    bool may_hit; /* sprites[0] is sprite 0, and is not blank */

    bool index_is_valid;
    guint64 sprites_in_range[PL_NES_HEIGHT]; /* a bit for each */
    guint8 n_in_range[PL_NES_HEIGHT];

    bool inks_are_valid;
    guint64 inks[4][4];
} PlPpuScratch;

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

/** Returns: the byte of tiles, nametables or palette at @address */
guint8 *pl_ppu_locate(const PlNes *nes, guint16 address);
/** Stores as the CPU can, which leaves CHR ROM alone. */
void pl_ppu_store(PlNes *nes, guint16 address, guint8 value);
