/* pl-ppu-private.h: what the parts of the PPU share. Spans of dots are [from, to). */
#pragma once

#include "nes/pl-console.h"

enum {
    PL_CONTROL_NAMETABLE = 0x03,
    PL_CONTROL_STEP_DOWN = 0x04,
    PL_CONTROL_SPRITE_TABLE = 0x08,
    PL_CONTROL_TILE_TABLE = 0x10,
    PL_CONTROL_TALL_SPRITES = 0x20,
    PL_CONTROL_NMI = 0x80,
};

enum {
    PL_MASK_GREY = 0x01,
    PL_MASK_LEFT_TILES = 0x02,
    PL_MASK_LEFT_SPRITES = 0x04,
    PL_MASK_TILES = 0x08,
    PL_MASK_SPRITES = 0x10,
};

enum {
    PL_STATUS_OVERFLOW = 0x20,
    PL_STATUS_HIT = 0x40,
    PL_STATUS_VBLANK = 0x80,
    PL_STATUS_BITS = 0xE0,
};

enum {
    PL_V_COARSE_X = 0x001F,
    PL_V_COARSE_Y = 0x03E0,
    PL_V_NAMETABLE_X = 0x0400,
    PL_V_NAMETABLE_Y = 0x0800,
    PL_V_FINE_Y = 0x7000,
    PL_V_HORIZONTAL = PL_V_COARSE_X | PL_V_NAMETABLE_X,
    PL_V_VERTICAL = PL_V_COARSE_Y | PL_V_NAMETABLE_Y | PL_V_FINE_Y,
};

enum {
    PL_OAM_Y,
    PL_OAM_TILE,
    PL_OAM_ATTRIBUTES,
    PL_OAM_X,
    PL_OAM_ENTRY_SIZE
};

#define PL_VBLANK_LINE 241
#define PL_DOT_SPRITE_SEARCH 65
#define PL_DOT_SPRITE_FETCH 257
#define PL_DOT_PREFETCH 321
#define PL_DOT_PREFETCH_END 337

#define PL_PATTERN_TABLE_SIZE 0x1000
#define PL_PATTERN_SIZE 16
#define PL_COLOUR_BITS 0x3F
#define PL_GREY_BITS 0x30
/** Marks a pixel in the line buffers, whose other bits are its colour. */
#define PL_OPAQUE 0x80

static inline bool pl_ppu_is_enabled(const PlPpu *ppu)
{
    return (ppu->mask & (PL_MASK_TILES | PL_MASK_SPRITES)) != 0;
}

static inline bool pl_ppu_is_fetching(const PlNes *nes)
{
    const PlPpu *ppu = &nes->state.ppu;

    return pl_ppu_is_enabled(ppu) &&
           (ppu->line < PL_NES_HEIGHT || ppu->line == nes->timing.pre_render_line);
}

static inline guint8 pl_ppu_get_colour_bits(const PlPpu *ppu)
{
    return ppu->mask & PL_MASK_GREY ? PL_GREY_BITS : PL_COLOUR_BITS;
}

/** Returns: a tile's row at @address; its second plane is PL_TILE_SIZE further */
static inline const guint8 *pl_ppu_get_pattern(const PlNes *nes, guint address)
{
    return nes->chr_pages[address / PL_CHR_PAGE_SIZE] + address % PL_CHR_PAGE_SIZE;
}

/** Returns: the CPU cycle by whose end the PPU's clock has reached @clock */
static inline guint64 pl_ppu_get_cycle(const PlNes *nes, guint64 clock)
{
    return (clock * 5 + nes->timing.dots_per_5_cycles - 1) / nes->timing.dots_per_5_cycles;
}

/** Returns: @v moved right by up to 32 tiles, into the next nametable if need be */
static inline guint16 pl_ppu_move_right(guint16 v, guint tiles)
{
    guint x = (v & PL_V_COARSE_X) + tiles;

    return ((v & ~PL_V_COARSE_X) | (x & PL_V_COARSE_X)) ^
           (x > PL_V_COARSE_X ? PL_V_NAMETABLE_X : 0);
}

guint16 pl_ppu_move_down(guint16 v);
/** Returns: how many dots are surely done before the one at @line and @dot next comes */
guint pl_ppu_count_dots_until(const PlNes *nes, guint line, guint dot);
/** Sets the two bits that drive the NMI line, at the PPU's present clock. */
void pl_ppu_set_nmi_inputs(PlNes *nes, guint8 control, guint8 status);
void pl_ppu_age_latch(PlPpu *ppu);

/** Fills @count slots of the line buffer from the tile that v points at. */
void pl_ppu_fetch_tiles(PlNes *nes, guint slot, guint count);
void pl_ppu_detect_hit(PlNes *nes, guint from_x, guint to_x);
void pl_ppu_draw(PlNes *nes, guint from_x, guint to_x);

void pl_ppu_index_sprites(PlNes *nes);
void pl_ppu_detect_overflow(PlNes *nes, guint from, guint to);
void pl_ppu_fetch_sprites(PlNes *nes);
/** Returns: how many dots are surely done before a sprite changes the status */
guint pl_ppu_count_quiet_dots(PlNes *nes);

void pl_ppu_set_a12(PlNes *nes, bool high, guint64 clock);
void pl_ppu_run_a12(PlNes *nes, guint from, guint to);
/** Returns: how many dots are surely done before A12 has risen @rises times */
guint pl_ppu_count_dots_until_rises(const PlPpu *ppu, guint rises);
