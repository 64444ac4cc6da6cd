/* Finding sprites. Those in range of one line are fetched at its end and shown on the next. */
#include "nes/pl-ppu-private.h"

#define N_SPRITES (PL_NES_OAM_SIZE / PL_OAM_ENTRY_SIZE)
#define DOTS_TO_PASS 2
#define DOTS_TO_COPY 8

enum {
    PALETTE_BITS = 0x03,
    BEHIND = 0x20,
    FLIP_X = 0x40,
    FLIP_Y = 0x80
};

static guint get_height(const PlPpu *ppu)
{
    return ppu->control & PL_CONTROL_TALL_SPRITES ? 2 * PL_TILE_SIZE : PL_TILE_SIZE;
}

static bool is_in_range(const PlPpu *ppu, guint8 y)
{
    return (guint)(ppu->line - y) < get_height(ppu);
}

void pl_ppu_index_sprites(PlNes *nes)
{
    const PlPpu *ppu = &nes->state.ppu;
    PlPpuScratch *scratch = &nes->scratch;
    guint height = get_height(ppu);

    memset(scratch->sprites_in_range, 0, sizeof scratch->sprites_in_range);
    memset(scratch->n_in_range, 0, sizeof scratch->n_in_range);
    for (guint i = 0; i < N_SPRITES; i++) {
        guint top = ppu->oam[i * PL_OAM_ENTRY_SIZE + PL_OAM_Y];

        for (guint line = top; line < MIN(top + height, PL_NES_HEIGHT); line++) {
            scratch->sprites_in_range[line] |= G_GUINT64_CONSTANT(1) << i;
            scratch->n_in_range[line]++;
        }
    }
    scratch->index_is_valid = true;
}

/* After eight sprites the search goes wrong: it moves a byte further into each entry, and takes
 * whatever is there for a Y. */
void pl_ppu_detect_overflow(PlNes *nes, guint from, guint to)
{
    PlPpu *ppu = &nes->state.ppu;
    guint dot = PL_DOT_SPRITE_SEARCH + 1;
    guint found = 0;
    guint skew = 0;

    for (guint i = 0; i < N_SPRITES && dot < to; i++) {
        if (!is_in_range(ppu, ppu->oam[i * PL_OAM_ENTRY_SIZE + skew])) {
            skew = found == PL_SPRITES_PER_LINE ? (skew + 1) % PL_OAM_ENTRY_SIZE : 0;
            dot += DOTS_TO_PASS;
        } else if (found++ < PL_SPRITES_PER_LINE) {
            dot += DOTS_TO_COPY;
        } else {
            ppu->status |= dot >= from ? PL_STATUS_OVERFLOW : 0;
            return;
        }
    }
}

static const guint8 *find_pattern(const PlNes *nes, const guint8 *entry, guint line)
{
    const PlPpu *ppu = &nes->state.ppu;
    guint row = line - entry[PL_OAM_Y];
    guint tile = entry[PL_OAM_TILE];
    guint table = (ppu->control & PL_CONTROL_SPRITE_TABLE) != 0;

    if (entry[PL_OAM_ATTRIBUTES] & FLIP_Y)
        row = get_height(ppu) - 1 - row;
    if (ppu->control & PL_CONTROL_TALL_SPRITES) {
        table = tile & 1;
        tile = (tile & ~1U) + row / PL_TILE_SIZE;
    }
    return pl_ppu_get_pattern(nes, table * PL_PATTERN_TABLE_SIZE + tile * PL_PATTERN_SIZE +
                                       row % PL_TILE_SIZE);
}

static bool is_blank(const guint8 *pattern)
{
    return (pattern[0] | pattern[PL_TILE_SIZE]) == 0;
}

static void fetch_sprite(PlNes *nes, const guint8 *entry)
{
    const PlPpu *ppu = &nes->state.ppu;
    const guint8 *pattern = find_pattern(nes, entry, ppu->line);
    guint8 attributes = entry[PL_OAM_ATTRIBUTES];
    const guint8 *palette = &ppu->palette[PL_PALETTE_SIZE / 2 + (attributes & PALETTE_BITS) * 4];
    const guint8 colours[] = { 0, palette[1] | PL_OPAQUE, palette[2] | PL_OPAQUE,
                               palette[3] | PL_OPAQUE };
    guint planes = pattern[0] | pattern[PL_TILE_SIZE] << 9;
    guint flip = attributes & FLIP_X ? 0 : PL_TILE_SIZE - 1;

    if (planes == 0)
        return;

    PlLineSprite *sprite = &nes->scratch.sprites[nes->scratch.n_sprites++];
    sprite->x = entry[PL_OAM_X];
    sprite->behind = attributes & BEHIND;
    for (guint bit = 0; bit < PL_TILE_SIZE; bit++, planes >>= 1)
        sprite->pixels[bit ^ flip] = colours[(planes & 1) | (planes >> 8 & 2)];
    nes->scratch.may_hit |= entry == ppu->oam;
}

void pl_ppu_fetch_sprites(PlNes *nes)
{
    const PlPpu *ppu = &nes->state.ppu;

    nes->scratch.n_sprites = 0;
    nes->scratch.may_hit = false;
    if (!pl_ppu_is_enabled(ppu) || ppu->line >= PL_NES_HEIGHT)
        return;

    /* Without a picture, only sprite 0 has any effect. */
    guint64 wanted =
        nes->scratch.sprites_in_range[ppu->line] & (nes->picture != NULL ? G_MAXUINT64 : 1);
    for (guint i = 0; wanted != 0 && i < PL_SPRITES_PER_LINE; i++, wanted &= wanted - 1)
        fetch_sprite(nes, &ppu->oam[__builtin_ctzll(wanted) * PL_OAM_ENTRY_SIZE]);
}

/* Of the row of sprite 0 that has been fetched already. */
static guint count_dots_until_fetched_hit(const PlNes *nes)
{
    guint dot = nes->state.ppu.dot;
    guint first = nes->scratch.sprites[0].x + 1;

    if (dot > PL_DOT_SPRITE_FETCH)
        return PL_DOTS_PER_LINE - dot + first;
    if (dot < first + PL_TILE_SIZE)
        return first - MIN(first, dot);
    return G_MAXUINT;
}

static guint count_dots_until_hit(const PlNes *nes, guint first_line)
{
    const PlPpu *ppu = &nes->state.ppu;
    guint top = ppu->oam[PL_OAM_Y];
    guint fetched = nes->scratch.may_hit ? count_dots_until_fetched_hit(nes) : G_MAXUINT;

    for (guint line = MAX(first_line, top); line < MIN(top + get_height(ppu), PL_NES_HEIGHT);
         line++) {
        if (!is_blank(find_pattern(nes, ppu->oam, line)))
            return MIN(fetched, pl_ppu_count_dots_until(nes, line + 1, ppu->oam[PL_OAM_X] + 1));
    }
    return fetched;
}

guint pl_ppu_count_quiet_dots(PlNes *nes)
{
    const PlPpu *ppu = &nes->state.ppu;
    guint line = ppu->line < PL_NES_HEIGHT ? ppu->line : 0;
    guint to_hit = ppu->status & PL_STATUS_HIT ? G_MAXUINT : count_dots_until_hit(nes, line);

    if (ppu->status & PL_STATUS_OVERFLOW)
        return to_hit;
    if (!nes->scratch.index_is_valid)
        pl_ppu_index_sprites(nes);
    while (line < PL_NES_HEIGHT && nes->scratch.n_in_range[line] < PL_SPRITES_PER_LINE)
        line++;
    return line == ppu->line ? 0 : MIN(to_hit, pl_ppu_count_dots_until(nes, line, 0));
}
