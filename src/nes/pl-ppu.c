/* In order: memory and addresses, pixels, sprites, address line 12, time, and the registers. */
#include "nes/pl-ppu.h"

/* The registers, and their bits. */
enum {
    CONTROL,
    MASK,
    STATUS,
    OAM_ADDRESS,
    OAM_DATA,
    SCROLL,
    ADDRESS,
    DATA,
    N_PORTS
};
enum {
    CONTROL_NAMETABLE = 0x03,
    CONTROL_STEP_DOWN = 0x04,
    CONTROL_SPRITE_TABLE = 0x08,
    CONTROL_TILE_TABLE = 0x10,
    CONTROL_TALL_SPRITES = 0x20,
    CONTROL_NMI = 0x80,

    MASK_GREY = 0x01,
    MASK_LEFT_TILES = 0x02,
    MASK_LEFT_SPRITES = 0x04,
    MASK_TILES = 0x08,
    MASK_SPRITES = 0x10,

    STATUS_OVERFLOW = 0x20,
    STATUS_HIT = 0x40,
    STATUS_VBLANK = 0x80,
    STATUS_BITS = 0xE0,
};

/* The fields of an address in v or t. */
enum {
    V_COARSE_X = 0x001F,
    V_COARSE_Y = 0x03E0,
    V_NAMETABLE_X = 0x0400,
    V_NAMETABLE_Y = 0x0800,
    V_FINE_Y = 0x7000,
    V_HORIZONTAL = V_COARSE_X | V_NAMETABLE_X,
    V_VERTICAL = V_COARSE_Y | V_NAMETABLE_Y | V_FINE_Y,
};

/* The bytes of a sprite, and the bits of its attributes. */
enum {
    OAM_Y,
    OAM_TILE,
    OAM_ATTRIBUTES,
    OAM_X,
    OAM_ENTRY_SIZE
};
enum {
    SPRITE_PALETTE = 0x03,
    SPRITE_BEHIND = 0x20,
    SPRITE_FLIP_X = 0x40,
    SPRITE_FLIP_Y = 0x80
};

/* The dots of a line at which things happen. A span of dots is [from, to). */
enum {
    DOT_FLAGS = 1,
    DOT_LINE_SHOWS = 4, /* to a board, by the fetch that follows three alike */
    DOT_SPRITE_SEARCH = 65,
    DOT_MOVE_DOWN = 256,
    DOT_SPRITE_FETCH = 257,
    DOT_COPY_VERTICAL = 280,
    DOT_COPY_VERTICAL_END = 305,
    DOT_PREFETCH = 321,
    DOT_PREFETCH_END = 337,
    DOT_SKIP_DECISION = 338,
};

#define VBLANK_LINE 241
#define LAST_TILE_ROW 29
#define PREFETCHED_TILES 2
#define ADDRESS_BITS 0x3FFF
#define V_BITS 0x7FFF
#define OAM_ATTRIBUTE_BITS 0xE3
/* The data bus holds its charge for about half a second. */
#define LATCH_FRAMES 30
#define COLOUR_BITS 0x3F
#define GREY_BITS 0x30
/* Marks a pixel in the line buffers, whose other bits are its colour. */
#define OPAQUE 0x80

static inline bool is_enabled(const PlPpu *ppu)
{
    return (ppu->mask & (MASK_TILES | MASK_SPRITES)) != 0;
}

static inline bool is_fetching(const PlNes *nes)
{
    const PlPpu *ppu = &nes->state.ppu;

    return is_enabled(ppu) &&
           (ppu->line < PL_NES_HEIGHT || ppu->line == nes->timing.pre_render_line);
}

static inline guint8 get_colour_bits(const PlPpu *ppu)
{
    return ppu->mask & MASK_GREY ? GREY_BITS : COLOUR_BITS;
}

/* Returns: the CPU cycle by whose end the PPU's clock has reached @clock */
static inline guint64 get_cycle(const PlNes *nes, guint64 clock)
{
    return (clock * 5 + nes->timing.dots_per_5_cycles - 1) / nes->timing.dots_per_5_cycles;
}

/* Returns: how many dots are surely done before the one at @line and @dot next comes */
static guint count_dots_until(const PlNes *nes, guint line, guint dot)
{
    const PlPpu *ppu = &nes->state.ppu;
    guint now = ppu->line * PL_DOTS_PER_LINE + ppu->dot;
    guint then = line * PL_DOTS_PER_LINE + dot;
    guint short_frame = (nes->timing.pre_render_line + 1) * PL_DOTS_PER_LINE - 1;

    return then >= now ? then - now : then + short_frame - now;
}

/* Memory and addresses */

/* Returns: a tile's row at @address; its second plane is PL_TILE_SIZE further */
static inline guint8 *get_pattern(const PlNes *nes, PlChrReader reader, guint address)
{
    return nes->chr_pages[reader][address / PL_CHR_PAGE_SIZE] + address % PL_CHR_PAGE_SIZE;
}

guint pl_ppu_get_pattern_table(const PlNes *nes, gboolean of_sprites)
{
    guint8 bit = of_sprites ? CONTROL_SPRITE_TABLE : CONTROL_TILE_TABLE;

    if (of_sprites && pl_ppu_has_tall_sprites(nes))
        return 0;
    return nes->state.ppu.control & bit ? PL_PATTERN_TABLE_SIZE : 0;
}

guint8 *pl_ppu_locate(const PlNes *nes, guint16 address)
{
    address &= ADDRESS_BITS;
    if (address < PL_NES_NAMETABLE_ADDRESS)
        return get_pattern(nes, PL_CHR_FOR_CPU, address);
    if (address < PL_NES_PALETTE_ADDRESS)
        return nes->nametables[address / PL_NAMETABLE_SIZE % PL_N_NAMETABLES] +
               address % PL_NAMETABLE_SIZE;

    /* Sprites have no first colours of their own; those addresses reach the background's. */
    guint index = address % (address % 4 == 0 ? PL_PALETTE_SIZE / 2 : PL_PALETTE_SIZE);
    return (guint8 *)&nes->state.ppu.palette[index];
}

static bool is_writable(const PlNes *nes, guint16 address)
{
    if (address < PL_NES_NAMETABLE_ADDRESS)
        return nes->board.chr_is_ram;
    return address >= PL_NES_PALETTE_ADDRESS ||
           !nes->nametable_is_rom[address / PL_NAMETABLE_SIZE % PL_N_NAMETABLES];
}

void pl_ppu_store(PlNes *nes, guint16 address, guint8 value)
{
    address &= ADDRESS_BITS;
    if (address >= PL_NES_PALETTE_ADDRESS) {
        value &= COLOUR_BITS;
        nes->scratch.inks_are_valid = false;
    }
    if (is_writable(nes, address))
        *pl_ppu_locate(nes, address) = value;
}

/* Returns: @v moved right by up to 32 tiles, into the next nametable if need be */
static inline guint16 move_right(guint16 v, guint tiles)
{
    guint x = (v & V_COARSE_X) + tiles;

    return ((v & ~V_COARSE_X) | (x & V_COARSE_X)) ^ (x > V_COARSE_X ? V_NAMETABLE_X : 0);
}

static guint16 move_down(guint16 v)
{
    guint row = (v & V_COARSE_Y) >> 5;

    if ((v & V_FINE_Y) != V_FINE_Y)
        return v + (1 << 12);
    v &= ~(V_FINE_Y | V_COARSE_Y);
    return row == LAST_TILE_ROW ? v ^ V_NAMETABLE_Y : v | (((row + 1) << 5) & V_COARSE_Y);
}

/* Pixels
 *
 * The background is coloured eight pixels at a time, one to each byte of a 64-bit word.
 */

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

/* A pixel is ink 0, XORed with ink 1 for its low bit, ink 2 for its high bit, ink 3 for both. */
static void mix_inks(PlNes *nes)
{
    const guint8 *palette = nes->state.ppu.palette;

    for (guint i = 0; i < 4; i++) {
        const guint8 *colours = &palette[4 * i];
        guint64 *inks = nes->scratch.inks[i];

        inks[0] = EVERY_BYTE * palette[0];
        inks[1] = EVERY_BYTE * (colours[1] | OPAQUE) ^ inks[0];
        inks[2] = EVERY_BYTE * (colours[2] | OPAQUE) ^ inks[0];
        inks[3] = EVERY_BYTE * (colours[3] | OPAQUE) ^ inks[0] ^ inks[1] ^ inks[2];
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
    guint row = (v & V_COARSE_Y) >> 5;
    const guint8 *tiles = nametable + (v & V_COARSE_Y);
    const guint8 *attributes = nametable + PL_ATTRIBUTE_OFFSET + row / 4 * 8;
    /* Those of the whole row: a byte for four tiles, with two bits for each pair of them. */
    guint64 palettes = GUINT64_FROM_LE(load_word(attributes)) >> (row & 2) * 2;
    guint table = nes->state.ppu.control & CONTROL_TILE_TABLE ? PL_PATTERN_TABLE_SIZE : 0;
    guint first_pattern = table + (v >> 12);
    gsize first = v & V_COARSE_X;

    for (gsize x = first; x < first + count; x++, out += PL_TILE_SIZE) {
        gsize palette = (palettes >> (x / 4 * 8 + (x & 2))) & 3;
        const guint8 *pattern =
            get_pattern(nes, PL_CHR_FOR_TILES, first_pattern + tiles[x] * PL_PATTERN_SIZE);
        guint64 pixels = colour_row(pattern, nes->scratch.inks[palette]);

        memcpy(out, &pixels, sizeof pixels);
    }
}

void pl_ppu_fetch_tile(const PlNes *nes, PlTileFetch *fetch)
{
    guint16 v = fetch->v;
    const guint8 *nametable = nes->nametables[v / PL_NAMETABLE_SIZE % PL_N_NAMETABLES];
    guint table = nes->state.ppu.control & CONTROL_TILE_TABLE ? PL_PATTERN_TABLE_SIZE : 0;
    guint tile = nametable[v % PL_NAMETABLE_SIZE];

    fetch->pattern = get_pattern(nes, PL_CHR_FOR_TILES, table + tile * PL_PATTERN_SIZE + (v >> 12));
    fetch->palette = pl_ppu_get_attribute(nametable, v & V_COARSE_X, (v & V_COARSE_Y) >> 5);
}

/* The first two tiles of a line are fetched at the end of the line before. */
G_NO_INLINE static void fetch_from_board(PlNes *nes, guint slot, guint8 *out, guint count)
{
    const PlPpu *ppu = &nes->state.ppu;
    guint next_line = ppu->line < PL_NES_HEIGHT ? ppu->line + 1 : 0;

    for (guint i = 0; i < count; i++, out += PL_TILE_SIZE) {
        PlTileFetch fetch = { move_right(ppu->v, i), slot + i,
                              slot < PREFETCHED_TILES ? next_line : ppu->line };

        nes->board.mapper->fetch_tile(nes, &fetch);

        guint64 pixels = colour_row(fetch.pattern, nes->scratch.inks[fetch.palette]);
        memcpy(out, &pixels, sizeof pixels);
    }
}

/* Fills @count slots of the line buffer from the tile that v points at. */
static void fetch_tiles(PlNes *nes, guint slot, guint count)
{
    const PlPpu *ppu = &nes->state.ppu;
    guint8 *out = nes->scratch.background + slot * PL_TILE_SIZE;
    guint to_edge = V_COARSE_X + 1 - (ppu->v & V_COARSE_X);

    if (!is_enabled(ppu)) {
        memset(out, ppu->palette[0], count * PL_TILE_SIZE);
        return;
    }
    if (!nes->scratch.inks_are_valid)
        mix_inks(nes);
    if (G_UNLIKELY(nes->board_fetches_tiles)) {
        fetch_from_board(nes, slot, out, count);
        return;
    }
    fetch_from_nametable(nes, ppu->v, out, MIN(count, to_edge));
    if (count > to_edge)
        fetch_from_nametable(nes, move_right(ppu->v, to_edge), out + to_edge * PL_TILE_SIZE,
                             count - to_edge);
}

/* Returns: the x from which a layer shows */
static guint get_left_edge(guint8 mask, guint8 shown, guint8 shown_at_left)
{
    if (!(mask & shown))
        return PL_NES_WIDTH;
    return mask & shown_at_left ? 0 : PL_TILE_SIZE;
}

static void detect_hit(PlNes *nes, guint from_x, guint to_x)
{
    PlPpu *ppu = &nes->state.ppu;
    const PlLineSprite *sprite = &nes->scratch.sprites[0];
    const guint8 *background = nes->scratch.background + ppu->fine_x;
    guint tiles_edge = get_left_edge(ppu->mask, MASK_TILES, MASK_LEFT_TILES);
    guint sprites_edge = get_left_edge(ppu->mask, MASK_SPRITES, MASK_LEFT_SPRITES);
    guint first = MAX(MAX(from_x, sprite->x), MAX(tiles_edge, sprites_edge));
    /* The last column never hits. */
    guint end = MIN(MIN(to_x, PL_NES_WIDTH - 1U), sprite->x + (guint)PL_TILE_SIZE);

    for (guint x = first; x < end; x++) {
        if (sprite->pixels[x - sprite->x] & background[x] & OPAQUE)
            ppu->status |= STATUS_HIT;
    }
}

/* With drawing off, an address in the palette shows its colour. */
static guint8 get_backdrop(const PlNes *nes)
{
    const PlPpu *ppu = &nes->state.ppu;
    bool in_palette = (ppu->v & PL_NES_PALETTE_ADDRESS) == PL_NES_PALETTE_ADDRESS;

    return in_palette && !is_enabled(ppu) ? *pl_ppu_locate(nes, ppu->v) : ppu->palette[0];
}

static void copy_colours(guint8 *restrict out, const guint8 *restrict in, guint count, guint8 bits)
{
    const guint block = 16; /* a fixed size lets the compiler use vectors */

    for (; count >= block; count -= block, in += block, out += block) {
        for (guint i = 0; i < block; i++)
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
    guint8 bits = get_colour_bits(ppu);

    for (guint i = nes->scratch.n_sprites; i-- > 0;) {
        const PlLineSprite *sprite = &nes->scratch.sprites[i];
        guint end = MIN(to_x, sprite->x + (guint)PL_TILE_SIZE);

        for (guint x = MAX(from_x, sprite->x); x < end; x++) {
            guint8 pixel = sprite->pixels[x - sprite->x];
            bool hidden = sprite->behind && x >= tiles_edge && (background[x] & OPAQUE);
            guint8 colour = (hidden ? background[x] : pixel) & bits;

            out[x] = pixel & OPAQUE ? colour : out[x];
        }
    }
}

/* The PAL chip has red and green the other way round. */
static guint8 get_emphasis(const PlNes *nes)
{
    guint8 bits = nes->state.ppu.mask >> EMPHASIS_SHIFT;

    return nes->region == PL_NES_REGION_PAL ? (bits & 4) | (bits & 1) << 1 | (bits & 2) >> 1 : bits;
}

static void draw(PlNes *nes, guint from_x, guint to_x)
{
    const PlPpu *ppu = &nes->state.ppu;
    guint8 *out = nes->picture->pixels[ppu->line];
    guint8 bits = get_colour_bits(ppu);
    guint tiles_edge = get_left_edge(ppu->mask, MASK_TILES, MASK_LEFT_TILES);
    guint sprites_edge = get_left_edge(ppu->mask, MASK_SPRITES, MASK_LEFT_SPRITES);
    guint split = CLAMP(tiles_edge, from_x, to_x);

    if (split > from_x)
        memset(out + from_x, get_backdrop(nes) & bits, split - from_x);
    copy_colours(out + split, nes->scratch.background + ppu->fine_x + split, to_x - split, bits);
    draw_sprites(nes, out, MAX(from_x, sprites_edge), to_x, tiles_edge);
    nes->picture->emphasis[ppu->line] = get_emphasis(nes);
}

/* Sprites
 *
 * Those in range of one line are fetched at its end and shown on the next.
 */

#define N_SPRITES (PL_NES_OAM_SIZE / OAM_ENTRY_SIZE)
#define DOTS_TO_PASS 2
#define DOTS_TO_COPY 8

static guint get_sprite_height(const PlPpu *ppu)
{
    return ppu->control & CONTROL_TALL_SPRITES ? 2 * PL_TILE_SIZE : PL_TILE_SIZE;
}

bool pl_ppu_has_tall_sprites(const PlNes *nes)
{
    return nes->state.ppu.control & CONTROL_TALL_SPRITES;
}

static bool is_in_range(const PlPpu *ppu, guint8 y)
{
    return (guint)(ppu->line - y) < get_sprite_height(ppu);
}

static void index_sprites(PlNes *nes)
{
    const PlPpu *ppu = &nes->state.ppu;
    PlPpuScratch *scratch = &nes->scratch;
    guint height = get_sprite_height(ppu);

    memset(scratch->sprites_in_range, 0, sizeof scratch->sprites_in_range);
    memset(scratch->n_in_range, 0, sizeof scratch->n_in_range);
    for (guint i = 0; i < N_SPRITES; i++) {
        guint top = ppu->oam[i * OAM_ENTRY_SIZE + OAM_Y];

        for (guint line = top; line < MIN(top + height, PL_NES_HEIGHT); line++) {
            scratch->sprites_in_range[line] |= G_GUINT64_CONSTANT(1) << i;
            scratch->n_in_range[line]++;
        }
    }
    scratch->index_is_valid = true;
}

/* After eight sprites the search goes wrong: it moves a byte further into each entry, and takes
 * whatever is there for a Y. */
static void detect_overflow(PlNes *nes, guint from, guint to)
{
    PlPpu *ppu = &nes->state.ppu;
    guint dot = DOT_SPRITE_SEARCH + 1;
    guint found = 0;
    guint skew = 0;

    for (guint i = 0; i < N_SPRITES && dot < to; i++) {
        if (!is_in_range(ppu, ppu->oam[i * OAM_ENTRY_SIZE + skew])) {
            skew = found == PL_SPRITES_PER_LINE ? (skew + 1) % OAM_ENTRY_SIZE : 0;
            dot += DOTS_TO_PASS;
        } else if (found++ < PL_SPRITES_PER_LINE) {
            dot += DOTS_TO_COPY;
        } else {
            ppu->status |= dot >= from ? STATUS_OVERFLOW : 0;
            return;
        }
    }
}

static const guint8 *find_sprite_pattern(const PlNes *nes, const guint8 *entry, guint line)
{
    const PlPpu *ppu = &nes->state.ppu;
    guint row = line - entry[OAM_Y];
    guint tile = entry[OAM_TILE];
    guint table = (ppu->control & CONTROL_SPRITE_TABLE) != 0;

    if (entry[OAM_ATTRIBUTES] & SPRITE_FLIP_Y)
        row = get_sprite_height(ppu) - 1 - row;
    if (ppu->control & CONTROL_TALL_SPRITES) {
        table = tile & 1;
        tile = (tile & ~1U) + row / PL_TILE_SIZE;
    }
    return get_pattern(nes, PL_CHR_FOR_SPRITES,
                       table * PL_PATTERN_TABLE_SIZE + tile * PL_PATTERN_SIZE + row % PL_TILE_SIZE);
}

static bool is_blank(const guint8 *pattern)
{
    return (pattern[0] | pattern[PL_TILE_SIZE]) == 0;
}

static void fetch_sprite(PlNes *nes, const guint8 *entry)
{
    const PlPpu *ppu = &nes->state.ppu;
    const guint8 *pattern = find_sprite_pattern(nes, entry, ppu->line);
    guint8 attributes = entry[OAM_ATTRIBUTES];
    const guint8 *palette = &ppu->palette[PL_PALETTE_SIZE / 2 + (attributes & SPRITE_PALETTE) * 4];
    const guint8 colours[] = { 0, palette[1] | OPAQUE, palette[2] | OPAQUE, palette[3] | OPAQUE };
    guint planes = pattern[0] | pattern[PL_TILE_SIZE] << 9;
    guint flip = attributes & SPRITE_FLIP_X ? 0 : PL_TILE_SIZE - 1;

    if (planes == 0)
        return;

    PlLineSprite *sprite = &nes->scratch.sprites[nes->scratch.n_sprites++];
    sprite->x = entry[OAM_X];
    sprite->behind = attributes & SPRITE_BEHIND;
    for (guint bit = 0; bit < PL_TILE_SIZE; bit++, planes >>= 1)
        sprite->pixels[bit ^ flip] = colours[(planes & 1) | (planes >> 8 & 2)];
    nes->scratch.may_hit |= entry == ppu->oam;
}

static void fetch_sprites(PlNes *nes)
{
    const PlPpu *ppu = &nes->state.ppu;

    nes->scratch.n_sprites = 0;
    nes->scratch.may_hit = false;
    if (!is_enabled(ppu) || ppu->line >= PL_NES_HEIGHT)
        return;

    /* Without a picture, only sprite 0 has any effect. */
    guint64 wanted =
        nes->scratch.sprites_in_range[ppu->line] & (nes->picture != NULL ? G_MAXUINT64 : 1);
    for (guint i = 0; wanted != 0 && i < PL_SPRITES_PER_LINE; i++, wanted &= wanted - 1)
        fetch_sprite(nes, &ppu->oam[__builtin_ctzll(wanted) * OAM_ENTRY_SIZE]);
}

/* Of the row of sprite 0 that has been fetched already. */
static guint count_dots_until_fetched_hit(const PlNes *nes)
{
    guint dot = nes->state.ppu.dot;
    guint first = nes->scratch.sprites[0].x + 1;

    if (dot > DOT_SPRITE_FETCH)
        return PL_DOTS_PER_LINE - dot + first;
    if (dot < first + PL_TILE_SIZE)
        return first - MIN(first, dot);
    return G_MAXUINT;
}

static guint count_dots_until_hit(const PlNes *nes, guint first_line)
{
    const PlPpu *ppu = &nes->state.ppu;
    guint top = ppu->oam[OAM_Y];
    guint fetched = nes->scratch.may_hit ? count_dots_until_fetched_hit(nes) : G_MAXUINT;

    for (guint line = MAX(first_line, top); line < MIN(top + get_sprite_height(ppu), PL_NES_HEIGHT);
         line++) {
        if (!is_blank(find_sprite_pattern(nes, ppu->oam, line)))
            return MIN(fetched, count_dots_until(nes, line + 1, ppu->oam[OAM_X] + 1));
    }
    return fetched;
}

/* Returns: how many dots are surely done before a sprite changes the status */
static guint count_quiet_dots(PlNes *nes)
{
    const PlPpu *ppu = &nes->state.ppu;
    guint line = ppu->line < PL_NES_HEIGHT ? ppu->line : 0;
    guint to_hit = ppu->status & STATUS_HIT ? G_MAXUINT : count_dots_until_hit(nes, line);

    if (ppu->status & STATUS_OVERFLOW)
        return to_hit;
    if (!nes->scratch.index_is_valid)
        index_sprites(nes);
    while (line < PL_NES_HEIGHT && nes->scratch.n_in_range[line] < PL_SPRITES_PER_LINE)
        line++;
    return line == ppu->line ? 0 : MIN(to_hit, count_dots_until(nes, line, 0));
}

/* Address line 12
 *
 * It is high while the PPU reads the second pattern table. The MMC3 counts lines by its rises, and
 * ignores those that follow a short low.
 */

#define SHORTEST_LOW 10
#define DOTS_PER_FETCH 8
/* Of each fetch's eight dots, the last four read the pattern. */
#define PATTERN_DOTS 4
#define MAX_RISES_PER_TALL_LINE 6

static void set_a12(PlNes *nes, bool high, guint64 clock)
{
    guint64 *low_since = &nes->state.ppu.a12_low_since;

    if (high && *low_since + SHORTEST_LOW <= clock)
        nes->board.mapper->count_a12(nes, get_cycle(nes, clock));
    *low_since = high ? PL_NEVER : MIN(*low_since, clock);
}

typedef struct {
    PlNes *nes;
    guint from, to;
} Span;

/* Runs what lies in @span of the fetches from dot @first to @end, which all use one table. */
static void run_fetches(const Span *span, guint first, guint end, bool second_table)
{
    PlPpu *ppu = &span->nes->state.ppu;
    guint64 line_start = ppu->clock + 1 - span->from;
    guint from = MAX(span->from, first);
    guint to = MIN(span->to, end);

    if (!second_table)
        to = MIN(to, from + 1);
    for (guint dot = from; dot < to; dot++) {
        set_a12(span->nes, second_table && ((dot - first) & PATTERN_DOTS), line_start + dot);
        /* After one whole fetch the rest repeat it, and none of their rises counts. */
        if (dot == from + DOTS_PER_FETCH) {
            guint skipped = (to - 1 - dot) / DOTS_PER_FETCH * DOTS_PER_FETCH;

            dot += skipped;
            ppu->a12_low_since += ppu->a12_low_since != PL_NEVER ? skipped : 0;
        }
    }
}

/* A tall sprite chooses its own table; an empty slot fetches tile $FF. */
static void run_tall_sprites(const Span *span)
{
    const PlPpu *ppu = &span->nes->state.ppu;
    guint64 left = ppu->line < PL_NES_HEIGHT ? span->nes->scratch.sprites_in_range[ppu->line] : 0;

    for (guint dot = DOT_SPRITE_FETCH; dot < DOT_PREFETCH; dot += DOTS_PER_FETCH) {
        guint8 tile =
            left != 0 ? ppu->oam[__builtin_ctzll(left) * OAM_ENTRY_SIZE + OAM_TILE] : 0xFF;

        run_fetches(span, dot, dot + DOTS_PER_FETCH, tile & 1);
        left &= left - 1;
    }
}

static void run_a12(PlNes *nes, guint from, guint to)
{
    const Span span = { nes, from, to };
    guint8 control = nes->state.ppu.control;

    run_fetches(&span, 1, DOT_SPRITE_FETCH, control & CONTROL_TILE_TABLE);
    if (control & CONTROL_TALL_SPRITES)
        run_tall_sprites(&span);
    else
        run_fetches(&span, DOT_SPRITE_FETCH, DOT_PREFETCH, control & CONTROL_SPRITE_TABLE);
    run_fetches(&span, DOT_PREFETCH, DOT_PREFETCH_END, control & CONTROL_TILE_TABLE);
    run_fetches(&span, DOT_PREFETCH_END, PL_DOTS_PER_LINE, false);
}

/* Three rises may come almost at once: this line's, and one for each pause in the fetching.
 * Returns: how many dots are surely done before A12 has risen @rises times */
static guint count_dots_until_rises(const PlPpu *ppu, guint rises)
{
    guint per_line = ppu->control & CONTROL_TALL_SPRITES ? MAX_RISES_PER_TALL_LINE : 1;

    return (MAX(rises, 3) - 3) / per_line * (PL_DOTS_PER_LINE - 1);
}

/* Time */

/* What one console was found to hold; no program should rely on it. */
static const guint8 power_on_palette[PL_PALETTE_SIZE] = {
    0x09, 0x01, 0x00, 0x01, 0x00, 0x02, 0x02, 0x0D, 0x08, 0x10, 0x08, 0x24, 0x00, 0x00, 0x04, 0x2C,
    0x09, 0x01, 0x34, 0x03, 0x00, 0x04, 0x00, 0x14, 0x08, 0x3A, 0x00, 0x02, 0x00, 0x20, 0x2C, 0x08,
};

static bool covers(guint from, guint to, guint dot)
{
    return from <= dot && dot < to;
}

/* Sets the two bits that drive the NMI line, at the PPU's present clock. The CPU samples the line
 * once a cycle, so a pulse that ends within the cycle is lost. */
static void set_nmi_inputs(PlNes *nes, guint8 control, guint8 status)
{
    PlPpu *ppu = &nes->state.ppu;
    bool was_active = (ppu->control & CONTROL_NMI) && (ppu->status & STATUS_VBLANK);
    bool is_active = (control & CONTROL_NMI) && (status & STATUS_VBLANK);

    ppu->control = control;
    ppu->status = status;
    if (is_active == was_active)
        return;

    guint64 cycle = get_cycle(nes, ppu->clock);
    if (is_active)
        nes->state.nmi_at = MIN(nes->state.nmi_at, cycle);
    else if (nes->state.nmi_at >= cycle)
        nes->state.nmi_at = PL_NEVER;
}

static void age_latch(PlPpu *ppu)
{
    for (guint bit = 0; bit < 8; bit++) {
        if (ppu->latch_age[bit] < LATCH_FRAMES)
            ppu->latch_age[bit]++;
        else
            ppu->latch &= ~(1U << bit);
    }
}

/* A tile arrives on every eighth dot from @first. Only a picture or sprite 0 needs its pixels. */
static inline void run_tile_fetches(PlNes *nes, guint from, guint to, guint first, guint end,
                                    guint slot)
{
    PlPpu *ppu = &nes->state.ppu;
    guint done = (CLAMP(from, first, end) - first) / PL_TILE_SIZE;
    guint count = (CLAMP(to, first, end) - first) / PL_TILE_SIZE - done;

    if (count == 0)
        return;
    if (nes->picture != NULL || nes->scratch.may_hit)
        fetch_tiles(nes, slot + done, count);
    if (is_enabled(ppu))
        ppu->v = move_right(ppu->v, count);
}

static void run_pixels(PlNes *nes, guint from, guint to)
{
    guint from_x = MAX(from, 1) - 1;
    guint to_x = MIN(to - 1, PL_NES_WIDTH);

    if (from_x >= to_x)
        return;
    if (nes->scratch.may_hit)
        detect_hit(nes, from_x, to_x);
    if (nes->picture != NULL)
        draw(nes, from_x, to_x);
}

static void run_scrolling(PlPpu *ppu, guint from, guint to)
{
    if (covers(from, to, DOT_MOVE_DOWN))
        ppu->v = move_down(ppu->v);
    if (covers(from, to, DOT_SPRITE_FETCH))
        ppu->v = (ppu->v & ~V_HORIZONTAL) | (ppu->t & V_HORIZONTAL);
    if (ppu->line >= PL_NES_HEIGHT && from < DOT_COPY_VERTICAL_END && to > DOT_COPY_VERTICAL)
        ppu->v = (ppu->v & ~V_VERTICAL) | (ppu->t & V_VERTICAL);
    if (from < DOT_PREFETCH && to > DOT_SPRITE_FETCH)
        ppu->oam_address = 0;
}

static void show_board(PlNes *nes, PlSign sign, guint64 clock)
{
    if (nes->board.mapper->notice != NULL)
        nes->board.mapper->notice(nes, sign, get_cycle(nes, clock));
}

static void show_board_fetches(PlNes *nes, guint from, guint to)
{
    const PlPpu *ppu = &nes->state.ppu;

    if (nes->board.mapper->count_a12 != NULL)
        run_a12(nes, from, to);
    else if (ppu->line < PL_NES_HEIGHT && covers(from, to, DOT_LINE_SHOWS))
        show_board(nes, PL_SIGN_LINE_BEGINS, ppu->clock + DOT_LINE_SHOWS + 1 - from);
}

static void run_fetching_line(PlNes *nes, guint from, guint to)
{
    PlPpu *ppu = &nes->state.ppu;

    run_tile_fetches(nes, from, to, 1, DOT_SPRITE_FETCH, PREFETCHED_TILES);
    if (ppu->line < PL_NES_HEIGHT)
        run_pixels(nes, from, to);
    if (is_enabled(ppu)) {
        if (!nes->scratch.index_is_valid)
            index_sprites(nes);
        if (ppu->line < PL_NES_HEIGHT && nes->scratch.n_in_range[ppu->line] >= PL_SPRITES_PER_LINE)
            detect_overflow(nes, from, to);
        if (nes->board.counts_lines)
            show_board_fetches(nes, from, to);
        run_scrolling(ppu, from, to);
    }
    if (covers(from, to, DOT_SPRITE_FETCH))
        fetch_sprites(nes);
    run_tile_fetches(nes, from, to, DOT_PREFETCH, DOT_PREFETCH_END, 0);
}

/* Does the dot on which vblank begins or ends, or the picture is over; the clock already counts it.
 */
static void change_flags(PlNes *nes)
{
    PlPpu *ppu = &nes->state.ppu;

    if (ppu->line == nes->timing.pre_render_line) {
        set_nmi_inputs(nes, ppu->control, 0);
    } else if (ppu->line == VBLANK_LINE) {
        if (!ppu->vblank_suppressed)
            set_nmi_inputs(nes, ppu->control, ppu->status | STATUS_VBLANK);
        ppu->vblank_suppressed = false;
        age_latch(ppu);
    } else if (ppu->line == PL_NES_HEIGHT) {
        show_board(nes, PL_SIGN_FETCHING_STOPS, ppu->clock);
    }
}

static void begin_next_line(PlNes *nes)
{
    PlPpu *ppu = &nes->state.ppu;

    ppu->dot = 0;
    ppu->line_length = PL_DOTS_PER_LINE;
    if (ppu->line++ == nes->timing.pre_render_line) {
        ppu->line = 0;
        ppu->odd_frame = !ppu->odd_frame;
    } else if (ppu->line == PL_NES_HEIGHT) {
        nes->frame_ended = true;
    }
}

static void run_pre_render_line(PlNes *nes, guint from, guint to)
{
    PlPpu *ppu = &nes->state.ppu;

    run_fetching_line(nes, from, to);
    if (covers(from, to, DOT_SKIP_DECISION) && ppu->odd_frame && nes->timing.skips_a_dot &&
        is_enabled(ppu))
        ppu->line_length--;
}

/* Outside the picture, spans also end after the dots that change flags or the line's length. */
static guint find_span_end(const PlPpu *ppu)
{
    if (ppu->line < PL_NES_HEIGHT || ppu->dot > DOT_SKIP_DECISION)
        return ppu->line_length;
    return ppu->dot <= DOT_FLAGS ? DOT_FLAGS + 1 : DOT_SKIP_DECISION + 1;
}

/* Returns: how many dots are surely done before the line that follows @lines others shows */
static guint count_dots_until_line_shows(const PlNes *nes, guint lines)
{
    const PlPpu *ppu = &nes->state.ppu;
    guint next = ppu->line + (ppu->dot > DOT_LINE_SHOWS);

    return count_dots_until(nes, next < PL_NES_HEIGHT ? next : 0, DOT_LINE_SHOWS) +
           lines * PL_DOTS_PER_LINE;
}

static void run_until(PlNes *nes, guint64 clock)
{
    PlPpu *ppu = &nes->state.ppu;

    while (ppu->clock < clock) {
        guint from = ppu->dot;
        guint to = MIN(find_span_end(ppu), from + (clock - ppu->clock));

        if (ppu->line < PL_NES_HEIGHT)
            run_fetching_line(nes, from, to);
        else if (ppu->line == nes->timing.pre_render_line)
            run_pre_render_line(nes, from, to);
        ppu->clock += to - from;
        ppu->dot = to;
        if (to == DOT_FLAGS + 1)
            change_flags(nes);
        else if (to == ppu->line_length)
            begin_next_line(nes);
    }
}

void pl_ppu_schedule(PlNes *nes)
{
    const PlPpu *ppu = &nes->state.ppu;
    const PlMapper *mapper = nes->board.mapper;
    guint to_frame_end = count_dots_until(nes, PL_NES_HEIGHT - 1, PL_DOTS_PER_LINE - 1);
    guint to_vblank = count_dots_until(nes, VBLANK_LINE, DOT_FLAGS);
    guint dots = MIN(to_frame_end, to_vblank);

    if (mapper->count_a12 != NULL && is_enabled(ppu)) {
        guint to_irq = count_dots_until_rises(ppu, mapper->get_rises_until_irq(nes));

        dots = MIN(dots, to_irq);
    }
    if (mapper->notice != NULL && is_enabled(ppu)) {
        guint to_irq = count_dots_until_line_shows(nes, mapper->get_quiet_lines(nes));

        dots = MIN(dots, to_irq);
    }
    nes->state.due[PL_CHIP_PPU] = get_cycle(nes, ppu->clock + dots + 1);
}

static guint64 get_clock_at_cycle_end(const PlNes *nes)
{
    return nes->state.cycle * nes->timing.dots_per_5_cycles / 5;
}

void pl_ppu_catch_up(PlNes *nes)
{
    run_until(nes, get_clock_at_cycle_end(nes));
    if (nes->state.cycle >= nes->state.due[PL_CHIP_PPU])
        pl_ppu_schedule(nes);
}

void pl_ppu_catch_up_to_access(PlNes *nes)
{
    run_until(nes, get_clock_at_cycle_end(nes) - 1);
}

guint64 pl_ppu_predict_status(PlNes *nes, guint8 *value)
{
    const PlPpu *ppu = &nes->state.ppu;

    pl_ppu_catch_up(nes);
    *value = ppu->status | (ppu->latch & ~STATUS_BITS);
    if ((ppu->status & STATUS_VBLANK) || ppu->second_write)
        return 0;

    guint to_set = count_dots_until(nes, VBLANK_LINE, DOT_FLAGS);
    guint to_clear = count_dots_until(nes, nes->timing.pre_render_line, DOT_FLAGS);
    guint to_sprite = is_fetching(nes) ? count_quiet_dots(nes) : G_MAXUINT;

    return get_cycle(nes, ppu->clock + MIN(to_sprite, MIN(to_set, to_clear))) - 1;
}

void pl_ppu_begin_frame(PlNes *nes)
{
    nes->scratch.index_is_valid = false;
    nes->scratch.inks_are_valid = false;
    nes->scratch.may_hit = false;
    nes->frame_ended = false;
}

void pl_ppu_power(PlNes *nes)
{
    memcpy(nes->state.ppu.palette, power_on_palette, PL_PALETTE_SIZE);
}

void pl_ppu_reset(PlNes *nes)
{
    PlPpu *ppu = &nes->state.ppu;

    ppu->clock = get_clock_at_cycle_end(nes);
    ppu->line = nes->timing.pre_render_line;
    ppu->line_length = PL_DOTS_PER_LINE;
    ppu->dot = ppu->t = ppu->fine_x = 0;
    ppu->control = ppu->mask = ppu->status = ppu->read_buffer = 0;
    ppu->second_write = ppu->odd_frame = ppu->vblank_suppressed = false;
    show_board(nes, PL_SIGN_FETCHING_STOPS, ppu->clock);
    show_board(nes, PL_SIGN_SPRITES_RESIZED, ppu->clock);
    pl_ppu_schedule(nes);
}

/* The eight registers through which the CPU sees the PPU */

/* Drives @bits of the data bus. Returns: the whole bus */
static inline guint8 drive(PlPpu *ppu, guint8 value, guint8 bits)
{
    for (guint bit = 0; bit < 8; bit++) {
        if (bits & (1U << bit))
            ppu->latch_age[bit] = 0;
    }
    return ppu->latch = (ppu->latch & ~bits) | (value & bits);
}

static void set_address(PlNes *nes, guint16 v)
{
    nes->state.ppu.v = v & V_BITS;
    if (nes->board.mapper->count_a12 != NULL && !is_fetching(nes))
        set_a12(nes, v & PL_PATTERN_TABLE_SIZE, nes->state.ppu.clock);
}

/* While the picture is being made, an access sets off both of the scrolling increments. */
static void step_address(PlNes *nes)
{
    const PlPpu *ppu = &nes->state.ppu;

    if (is_fetching(nes))
        set_address(nes, move_down(move_right(ppu->v, 1)));
    else
        set_address(nes, ppu->v + (ppu->control & CONTROL_STEP_DOWN ? PL_TILES_PER_ROW : 1));
}

static guint8 read_status(PlNes *nes)
{
    PlPpu *ppu = &nes->state.ppu;
    guint8 value = drive(ppu, ppu->status, STATUS_BITS);

    /* A read on the dot before the flag rises keeps it down for the frame. */
    if (ppu->line == VBLANK_LINE && ppu->dot == 1)
        ppu->vblank_suppressed = true;
    ppu->second_write = false;
    set_nmi_inputs(nes, ppu->control, ppu->status & ~STATUS_VBLANK);
    return value;
}

static guint8 read_oam(PlNes *nes)
{
    PlPpu *ppu = &nes->state.ppu;
    bool clearing = is_fetching(nes) && ppu->dot <= DOT_SPRITE_SEARCH;
    guint8 bits = ppu->oam_address % OAM_ENTRY_SIZE == OAM_ATTRIBUTES ? OAM_ATTRIBUTE_BITS : 0xFF;

    return drive(ppu, clearing ? 0xFF : ppu->oam[ppu->oam_address] & bits, 0xFF);
}

/* Memory answers one read late. The palette answers at once, and buffers what lies under it. */
static guint8 read_data(PlNes *nes)
{
    PlPpu *ppu = &nes->state.ppu;
    guint16 address = ppu->v & ADDRESS_BITS;

    if (address >= PL_NES_PALETTE_ADDRESS) {
        drive(ppu, *pl_ppu_locate(nes, address) & get_colour_bits(ppu), COLOUR_BITS);
        address -= PL_N_NAMETABLES * PL_NAMETABLE_SIZE;
    } else {
        drive(ppu, ppu->read_buffer, 0xFF);
    }
    ppu->read_buffer = *pl_ppu_locate(nes, address);
    step_address(nes);
    return ppu->latch;
}

guint8 pl_ppu_read(PlNes *nes, guint16 address)
{
    pl_ppu_catch_up_to_access(nes);
    switch (address % N_PORTS) {
    case STATUS:
        return read_status(nes);
    case OAM_DATA:
        return read_oam(nes);
    case DATA:
        return read_data(nes);
    default:
        return nes->state.ppu.latch;
    }
}

static void write_control(PlNes *nes, guint8 value)
{
    PlPpu *ppu = &nes->state.ppu;
    bool resizes = (ppu->control ^ value) & CONTROL_TALL_SPRITES;

    ppu->t = (ppu->t & ~(V_NAMETABLE_X | V_NAMETABLE_Y)) | (value & CONTROL_NAMETABLE) << 10;
    set_nmi_inputs(nes, value, ppu->status);
    if (resizes) {
        nes->scratch.index_is_valid = false;
        show_board(nes, PL_SIGN_SPRITES_RESIZED, ppu->clock);
    }
}

static void write_mask(PlNes *nes, guint8 value)
{
    PlPpu *ppu = &nes->state.ppu;

    ppu->mask = value;
    if (!is_enabled(ppu))
        show_board(nes, PL_SIGN_FETCHING_STOPS, ppu->clock);
    else if (nes->board.mapper->notice != NULL)
        pl_ppu_schedule(nes);
}

static void write_oam(PlNes *nes, guint8 value)
{
    PlPpu *ppu = &nes->state.ppu;

    if (is_fetching(nes)) {
        ppu->oam_address += OAM_ENTRY_SIZE;
        return;
    }
    ppu->oam[ppu->oam_address++] = value;
    nes->scratch.index_is_valid = false;
}

static void write_scroll(PlPpu *ppu, guint8 value)
{
    if (ppu->second_write) {
        ppu->t = (ppu->t & ~(V_COARSE_Y | V_FINE_Y)) | (value / 8) << 5 | (value % 8) << 12;
    } else {
        ppu->t = (ppu->t & ~V_COARSE_X) | value / 8;
        ppu->fine_x = value % 8;
    }
    ppu->second_write = !ppu->second_write;
}

static void write_address(PlNes *nes, guint8 value)
{
    PlPpu *ppu = &nes->state.ppu;

    if (ppu->second_write) {
        ppu->t = (ppu->t & 0xFF00) | value;
        set_address(nes, ppu->t);
    } else {
        ppu->t = (value << 8 | (ppu->t & 0xFF)) & ADDRESS_BITS;
    }
    ppu->second_write = !ppu->second_write;
}

static void write_port(PlNes *nes, guint port, guint8 value)
{
    PlPpu *ppu = &nes->state.ppu;

    switch (port) {
    case CONTROL:
        write_control(nes, value);
        break;
    case MASK:
        write_mask(nes, value);
        break;
    case OAM_ADDRESS:
        ppu->oam_address = value;
        break;
    case OAM_DATA:
        write_oam(nes, value);
        break;
    case SCROLL:
        write_scroll(ppu, value);
        break;
    case ADDRESS:
        write_address(nes, value);
        break;
    case DATA:
        if (!is_fetching(nes))
            pl_ppu_store(nes, ppu->v, value);
        step_address(nes);
        break;
    default:
        break;
    }
}

void pl_ppu_write(PlNes *nes, guint16 address, guint8 value)
{
    pl_ppu_catch_up_to_access(nes);
    drive(&nes->state.ppu, value, 0xFF);
    write_port(nes, address % N_PORTS, value);
    if (nes->board.mapper->count_a12 != NULL)
        pl_ppu_schedule(nes);
}

bool pl_ppu_fill_oam(PlNes *nes, const guint8 *bytes, guint64 end)
{
    PlPpu *ppu = &nes->state.ppu;

    pl_ppu_catch_up(nes);

    guint to_fetching = count_dots_until(nes, nes->timing.pre_render_line, 0);
    if (is_fetching(nes) || end >= nes->state.due[PL_CHIP_PPU] || ppu->oam_address != 0 ||
        end + 1 >= get_cycle(nes, ppu->clock + to_fetching))
        return false;
    memcpy(ppu->oam, bytes, PL_NES_OAM_SIZE);
    drive(ppu, bytes[PL_NES_OAM_SIZE - 1], 0xFF);
    nes->scratch.index_is_valid = false;
    return true;
}
