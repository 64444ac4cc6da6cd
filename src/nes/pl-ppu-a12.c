/* Address line 12, which is high while the PPU reads the second pattern table. The MMC3 counts
 * lines by its rises, and ignores those that follow a short low.
 */
#include "nes/pl-ppu-private.h"

#define SHORTEST_LOW 10
#define DOTS_PER_FETCH 8
/* Of each fetch's eight dots, the last four read the pattern; the address is out a dot early. */
#define PATTERN_DOTS 4
#define LEAD 0
#define MAX_RISES_PER_TALL_LINE 6

void pl_ppu_set_a12(PlNes *nes, bool high, guint64 clock)
{
    guint64 *low_since = &nes->state.ppu.a12_low_since;

    if (high && *low_since + SHORTEST_LOW <= clock)
        nes->board.mapper->count_a12(nes, pl_ppu_get_cycle(nes, clock));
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
    guint from = MAX(span->from, first - LEAD);
    guint to = MIN(span->to, end - LEAD);

    if (!second_table)
        to = MIN(to, from + 1);
    for (guint dot = from; dot < to; dot++) {
        pl_ppu_set_a12(span->nes, second_table && ((dot + LEAD - first) & PATTERN_DOTS),
                       line_start + dot);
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

    for (guint dot = PL_DOT_SPRITE_FETCH; dot < PL_DOT_PREFETCH; dot += DOTS_PER_FETCH) {
        guint8 tile =
            left != 0 ? ppu->oam[__builtin_ctzll(left) * PL_OAM_ENTRY_SIZE + PL_OAM_TILE] : 0xFF;

        run_fetches(span, dot, dot + DOTS_PER_FETCH, tile & 1);
        left &= left - 1;
    }
}

void pl_ppu_run_a12(PlNes *nes, guint from, guint to)
{
    const Span span = { nes, from, to };
    guint8 control = nes->state.ppu.control;

    run_fetches(&span, 1, PL_DOT_SPRITE_FETCH, control & PL_CONTROL_TILE_TABLE);
    if (control & PL_CONTROL_TALL_SPRITES)
        run_tall_sprites(&span);
    else
        run_fetches(&span, PL_DOT_SPRITE_FETCH, PL_DOT_PREFETCH, control & PL_CONTROL_SPRITE_TABLE);
    run_fetches(&span, PL_DOT_PREFETCH, PL_DOT_PREFETCH_END, control & PL_CONTROL_TILE_TABLE);
    run_fetches(&span, PL_DOT_PREFETCH_END, PL_DOTS_PER_LINE + LEAD, false);
}

/* Three rises may come almost at once: this line's, and one for each pause in the fetching. */
guint pl_ppu_count_dots_until_rises(const PlPpu *ppu, guint rises)
{
    guint per_line = ppu->control & PL_CONTROL_TALL_SPRITES ? MAX_RISES_PER_TALL_LINE : 1;

    return (MAX(rises, 3) - 3) / per_line * (PL_DOTS_PER_LINE - 1);
}
