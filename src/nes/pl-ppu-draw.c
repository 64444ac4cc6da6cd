/* Pixels. The background is coloured eight pixels at a time, one to each byte of a 64-bit word. */
#include "nes/pl-ppu-private.h"

#define ATTRIBUTE_OFFSET 0x3C0
#define EVERY_BYTE G_GUINT64_CONSTANT(0x0101010101010101)
#define EMPHASIS_SHIFT 5

/* Each bit of a pattern byte, from the left, as a whole byte. */
#define BIT(n, bit) ((n) & (bit) ? 0xFF : 0)
#define ROW_1(n)                                                                          \
    {                                                                                     \
        BIT(n, 128), BIT(n, 64), BIT(n, 32), BIT(n, 16), BIT(n, 8), BIT(n, 4), BIT(n, 2), \
            BIT(n, 1)                                                                     \
    }
#define ROW_4(n) ROW_1(n), ROW_1((n) + 1), ROW_1((n) + 2), ROW_1((n) + 3)
#define ROW_16(n) ROW_4(n), ROW_4((n) + 4), ROW_4((n) + 8), ROW_4((n) + 12)
#define ROW_64(n) ROW_16(n), ROW_16((n) + 16), ROW_16((n) + 32), ROW_16((n) + 48)
static const guint8 spread_bits[256][8] = { ROW_64(0), ROW_64(64), ROW_64(128), ROW_64(192) };

static inline guint64 load_word(const guint8 *bytes)
{
    guint64 word;

    memcpy(&word, bytes, sizeof word);
    return word;
}

static inline void store_word(guint8 *bytes, guint64 word)
{
    memcpy(bytes, &word, sizeof word);
}

/* A pixel is ink 0, XORed with ink 1 for its low bit, ink 2 for its high bit, ink 3 for both. */
static void mix_inks(PlNes *nes)
{
    const guint8 *palette = nes->state.ppu.palette;

    for (guint i = 0; i < 4; i++) {
        const guint8 *colours = &palette[4 * i];
        guint64 *inks = nes->scratch.inks[i];

        inks[0] = EVERY_BYTE * palette[0];
        inks[1] = EVERY_BYTE * (colours[1] | PL_OPAQUE) ^ inks[0];
        inks[2] = EVERY_BYTE * (colours[2] | PL_OPAQUE) ^ inks[0];
        inks[3] = EVERY_BYTE * (colours[3] | PL_OPAQUE) ^ inks[0] ^ inks[1] ^ inks[2];
    }
    nes->scratch.inks_are_valid = true;
}

static inline guint64 colour_row(const guint8 *pattern, const guint64 *inks)
{
    guint64 low = load_word(spread_bits[pattern[0]]);
    guint64 high = load_word(spread_bits[pattern[PL_TILE_SIZE]]);

    return inks[0] ^ (low & inks[1]) ^ (high & (inks[2] ^ (low & inks[3])));
}

/* The tiles must all lie in one nametable. */
static void fetch_from_nametable(PlNes *nes, guint16 v, guint8 *out, guint count)
{
    const guint8 *nametable = nes->nametables[v / PL_NAMETABLE_SIZE % PL_N_NAMETABLES];
    guint row = (v & PL_V_COARSE_Y) >> 5;
    const guint8 *tiles = nametable + (v & PL_V_COARSE_Y);
    const guint8 *attributes = nametable + ATTRIBUTE_OFFSET + row / 4 * 8;
    guint row_shift = (row & 2) * 2;
    guint table = nes->state.ppu.control & PL_CONTROL_TILE_TABLE ? PL_PATTERN_TABLE_SIZE : 0;
    guint first_pattern = table + (v >> 12);
    guint first = v & PL_V_COARSE_X;

    for (guint x = first; x < first + count; x++, out += PL_TILE_SIZE) {
        guint palette = (attributes[x / 4] >> (row_shift + (x & 2))) & 3;
        const guint8 *pattern = pl_ppu_get_pattern(nes, first_pattern + tiles[x] * PL_PATTERN_SIZE);

        store_word(out, colour_row(pattern, nes->scratch.inks[palette]));
    }
}

void pl_ppu_fetch_tiles(PlNes *nes, guint slot, guint count)
{
    const PlPpu *ppu = &nes->state.ppu;
    guint8 *out = nes->scratch.background + slot * PL_TILE_SIZE;
    guint to_edge = PL_V_COARSE_X + 1 - (ppu->v & PL_V_COARSE_X);

    if (!pl_ppu_is_enabled(ppu)) {
        memset(out, ppu->palette[0], count * PL_TILE_SIZE);
        return;
    }
    if (!nes->scratch.inks_are_valid)
        mix_inks(nes);
    fetch_from_nametable(nes, ppu->v, out, MIN(count, to_edge));
    if (count > to_edge)
        fetch_from_nametable(nes, pl_ppu_move_right(ppu->v, to_edge), out + to_edge * PL_TILE_SIZE,
                             count - to_edge);
}

/* Returns: the x from which a layer shows */
static guint get_left_edge(guint8 mask, guint8 shown, guint8 shown_at_left)
{
    if (!(mask & shown))
        return PL_NES_WIDTH;
    return mask & shown_at_left ? 0 : PL_TILE_SIZE;
}

void pl_ppu_detect_hit(PlNes *nes, guint from_x, guint to_x)
{
    PlPpu *ppu = &nes->state.ppu;
    const PlLineSprite *sprite = &nes->scratch.sprites[0];
    const guint8 *background = nes->scratch.background + ppu->fine_x;
    guint tiles_edge = get_left_edge(ppu->mask, PL_MASK_TILES, PL_MASK_LEFT_TILES);
    guint sprites_edge = get_left_edge(ppu->mask, PL_MASK_SPRITES, PL_MASK_LEFT_SPRITES);
    guint first = MAX(MAX(from_x, sprite->x), MAX(tiles_edge, sprites_edge));
    /* The last column never hits. */
    guint end = MIN(MIN(to_x, PL_NES_WIDTH - 1U), sprite->x + (guint)PL_TILE_SIZE);

    for (guint x = first; x < end; x++) {
        if (sprite->pixels[x - sprite->x] & background[x] & PL_OPAQUE)
            ppu->status |= PL_STATUS_HIT;
    }
}

/* With drawing off, an address in the palette shows its colour. */
static guint8 get_backdrop(const PlNes *nes)
{
    const PlPpu *ppu = &nes->state.ppu;
    bool in_palette = (ppu->v & PL_NES_PALETTE_ADDRESS) == PL_NES_PALETTE_ADDRESS;

    return in_palette && !pl_ppu_is_enabled(ppu) ? *pl_ppu_locate(nes, ppu->v) : ppu->palette[0];
}

static void copy_colours(guint8 *restrict out, const guint8 *restrict in, guint count, guint8 bits)
{
    enum {
        BLOCK = 16
    }; /* a fixed size lets the compiler use vectors */

    for (; count >= BLOCK; count -= BLOCK, in += BLOCK, out += BLOCK) {
        for (guint i = 0; i < BLOCK; i++)
            out[i] = in[i] & bits;
    }
    for (guint i = 0; i < count; i++)
        out[i] = in[i] & bits;
}

/* Sprites go last to first. One that is behind the background still hides the later ones. */
static void draw_sprites(const PlNes *nes, guint8 *out, guint from_x, guint to_x, guint tiles_edge)
{
    const PlPpu *ppu = &nes->state.ppu;
    const guint8 *background = nes->scratch.background + ppu->fine_x;
    guint8 bits = pl_ppu_get_colour_bits(ppu);

    for (guint i = nes->scratch.n_sprites; i-- > 0;) {
        const PlLineSprite *sprite = &nes->scratch.sprites[i];
        guint end = MIN(to_x, sprite->x + (guint)PL_TILE_SIZE);

        for (guint x = MAX(from_x, sprite->x); x < end; x++) {
            guint8 pixel = sprite->pixels[x - sprite->x];
            bool hidden = sprite->behind && x >= tiles_edge && (background[x] & PL_OPAQUE);
            guint8 colour = (hidden ? background[x] : pixel) & bits;

            out[x] = pixel & PL_OPAQUE ? colour : out[x];
        }
    }
}

/* The PAL chip has red and green the other way round. */
static guint8 get_emphasis(const PlNes *nes)
{
    guint8 bits = nes->state.ppu.mask >> EMPHASIS_SHIFT;

    return nes->region == PL_NES_REGION_PAL ? (bits & 4) | (bits & 1) << 1 | (bits & 2) >> 1 : bits;
}

void pl_ppu_draw(PlNes *nes, guint from_x, guint to_x)
{
    const PlPpu *ppu = &nes->state.ppu;
    guint8 *out = nes->picture->pixels[ppu->line];
    guint8 bits = pl_ppu_get_colour_bits(ppu);
    guint tiles_edge = get_left_edge(ppu->mask, PL_MASK_TILES, PL_MASK_LEFT_TILES);
    guint sprites_edge = get_left_edge(ppu->mask, PL_MASK_SPRITES, PL_MASK_LEFT_SPRITES);
    guint split = CLAMP(tiles_edge, from_x, to_x);

    if (split > from_x)
        memset(out + from_x, get_backdrop(nes) & bits, split - from_x);
    copy_colours(out + split, nes->scratch.background + ppu->fine_x + split, to_x - split, bits);
    draw_sprites(nes, out, MAX(from_x, sprites_edge), to_x, tiles_edge);
    nes->picture->emphasis[ppu->line] = get_emphasis(nes);
}
