#include "nes/pl-ppu-private.h"

#define DOT_FLAGS 1
#define DOT_MOVE_DOWN 256
#define DOT_COPY_VERTICAL 280
#define DOT_COPY_VERTICAL_END 305
#define DOT_SKIP_DECISION 338
#define LAST_TILE_ROW 29
#define PREFETCHED_TILES 2

/* What one console was found to hold; no program should rely on it. */
static const guint8 power_on_palette[PL_PALETTE_SIZE] = {
    0x09, 0x01, 0x00, 0x01, 0x00, 0x02, 0x02, 0x0D, 0x08, 0x10, 0x08, 0x24, 0x00, 0x00, 0x04, 0x2C,
    0x09, 0x01, 0x34, 0x03, 0x00, 0x04, 0x00, 0x14, 0x08, 0x3A, 0x00, 0x02, 0x00, 0x20, 0x2C, 0x08,
};

static bool covers(guint from, guint to, guint dot)
{
    return from <= dot && dot < to;
}

guint16 pl_ppu_move_down(guint16 v)
{
    guint row = (v & PL_V_COARSE_Y) >> 5;

    if ((v & PL_V_FINE_Y) != PL_V_FINE_Y)
        return v + (1 << 12);
    v &= ~(PL_V_FINE_Y | PL_V_COARSE_Y);
    return row == LAST_TILE_ROW ? v ^ PL_V_NAMETABLE_Y : v | (((row + 1) << 5) & PL_V_COARSE_Y);
}

/* The CPU samples the line once a cycle, so a pulse that ends within the cycle is lost. */
void pl_ppu_set_nmi_inputs(PlNes *nes, guint8 control, guint8 status)
{
    PlPpu *ppu = &nes->state.ppu;
    bool was_active = (ppu->control & PL_CONTROL_NMI) && (ppu->status & PL_STATUS_VBLANK);
    bool is_active = (control & PL_CONTROL_NMI) && (status & PL_STATUS_VBLANK);

    ppu->control = control;
    ppu->status = status;
    if (is_active == was_active)
        return;

    guint64 cycle = pl_ppu_get_cycle(nes, ppu->clock);
    if (is_active)
        nes->state.nmi_at = MIN(nes->state.nmi_at, cycle);
    else if (nes->state.nmi_at >= cycle)
        nes->state.nmi_at = PL_NEVER;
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
        pl_ppu_fetch_tiles(nes, slot + done, count);
    if (pl_ppu_is_enabled(ppu))
        ppu->v = pl_ppu_move_right(ppu->v, count);
}

static void run_pixels(PlNes *nes, guint from, guint to)
{
    guint from_x = MAX(from, 1) - 1;
    guint to_x = MIN(to - 1, PL_NES_WIDTH);

    if (from_x >= to_x)
        return;
    if (nes->scratch.may_hit)
        pl_ppu_detect_hit(nes, from_x, to_x);
    if (nes->picture != NULL)
        pl_ppu_draw(nes, from_x, to_x);
}

static void run_scrolling(PlPpu *ppu, guint from, guint to)
{
    if (covers(from, to, DOT_MOVE_DOWN))
        ppu->v = pl_ppu_move_down(ppu->v);
    if (covers(from, to, PL_DOT_SPRITE_FETCH))
        ppu->v = (ppu->v & ~PL_V_HORIZONTAL) | (ppu->t & PL_V_HORIZONTAL);
    if (ppu->line >= PL_NES_HEIGHT && from < DOT_COPY_VERTICAL_END && to > DOT_COPY_VERTICAL)
        ppu->v = (ppu->v & ~PL_V_VERTICAL) | (ppu->t & PL_V_VERTICAL);
    if (from < PL_DOT_PREFETCH && to > PL_DOT_SPRITE_FETCH)
        ppu->oam_address = 0;
}

static void run_fetching_line(PlNes *nes, guint from, guint to)
{
    PlPpu *ppu = &nes->state.ppu;

    run_tile_fetches(nes, from, to, 1, PL_DOT_SPRITE_FETCH, PREFETCHED_TILES);
    if (ppu->line < PL_NES_HEIGHT)
        run_pixels(nes, from, to);
    if (pl_ppu_is_enabled(ppu)) {
        if (!nes->scratch.index_is_valid)
            pl_ppu_index_sprites(nes);
        if (ppu->line < PL_NES_HEIGHT && nes->scratch.n_in_range[ppu->line] >= PL_SPRITES_PER_LINE)
            pl_ppu_detect_overflow(nes, from, to);
        if (nes->board.mapper->count_a12 != NULL)
            pl_ppu_run_a12(nes, from, to);
        run_scrolling(ppu, from, to);
    }
    if (covers(from, to, PL_DOT_SPRITE_FETCH))
        pl_ppu_fetch_sprites(nes);
    run_tile_fetches(nes, from, to, PL_DOT_PREFETCH, PL_DOT_PREFETCH_END, 0);
}

/* Does the dot on which vblank begins or ends; the clock already counts it. */
static void change_flags(PlNes *nes)
{
    PlPpu *ppu = &nes->state.ppu;

    if (ppu->line == nes->timing.pre_render_line) {
        pl_ppu_set_nmi_inputs(nes, ppu->control, 0);
    } else if (ppu->line == PL_VBLANK_LINE) {
        if (!ppu->vblank_suppressed)
            pl_ppu_set_nmi_inputs(nes, ppu->control, ppu->status | PL_STATUS_VBLANK);
        ppu->vblank_suppressed = false;
        pl_ppu_age_latch(ppu);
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

static void run_hidden_line(PlNes *nes, guint from, guint to)
{
    PlPpu *ppu = &nes->state.ppu;

    if (ppu->line == nes->timing.pre_render_line) {
        run_fetching_line(nes, from, to);
        if (covers(from, to, DOT_SKIP_DECISION) && ppu->odd_frame && nes->timing.skips_a_dot &&
            pl_ppu_is_enabled(ppu))
            ppu->line_length--;
    }
}

/* Outside the picture, spans also end after the dots that change flags or the line's length. */
static guint find_span_end(const PlPpu *ppu)
{
    if (ppu->line < PL_NES_HEIGHT || ppu->dot > DOT_SKIP_DECISION)
        return ppu->line_length;
    return ppu->dot <= DOT_FLAGS ? DOT_FLAGS + 1 : DOT_SKIP_DECISION + 1;
}

static void run_until(PlNes *nes, guint64 clock)
{
    PlPpu *ppu = &nes->state.ppu;

    while (ppu->clock < clock) {
        guint from = ppu->dot;
        guint to = MIN(find_span_end(ppu), from + (clock - ppu->clock));

        if (ppu->line < PL_NES_HEIGHT)
            run_fetching_line(nes, from, to);
        else
            run_hidden_line(nes, from, to);
        ppu->clock += to - from;
        ppu->dot = to;
        if (to == DOT_FLAGS + 1)
            change_flags(nes);
        else if (to == ppu->line_length)
            begin_next_line(nes);
    }
}

guint pl_ppu_count_dots_until(const PlNes *nes, guint line, guint dot)
{
    const PlPpu *ppu = &nes->state.ppu;
    guint now = ppu->line * PL_DOTS_PER_LINE + ppu->dot;
    guint then = line * PL_DOTS_PER_LINE + dot;
    guint short_frame = (nes->timing.pre_render_line + 1) * PL_DOTS_PER_LINE - 1;

    return then >= now ? then - now : then + short_frame - now;
}

void pl_ppu_schedule(PlNes *nes)
{
    const PlPpu *ppu = &nes->state.ppu;
    const PlMapper *mapper = nes->board.mapper;
    guint to_frame_end = pl_ppu_count_dots_until(nes, PL_NES_HEIGHT - 1, PL_DOTS_PER_LINE - 1);
    guint to_vblank = pl_ppu_count_dots_until(nes, PL_VBLANK_LINE, DOT_FLAGS);
    guint dots = MIN(to_frame_end, to_vblank);

    if (mapper->count_a12 != NULL && pl_ppu_is_enabled(ppu)) {
        guint to_irq = pl_ppu_count_dots_until_rises(ppu, mapper->get_rises_until_irq(nes));

        dots = MIN(dots, to_irq);
    }
    nes->state.due[PL_CHIP_PPU] = pl_ppu_get_cycle(nes, ppu->clock + dots + 1);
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
    *value = ppu->status | (ppu->latch & ~PL_STATUS_BITS);
    if ((ppu->status & PL_STATUS_VBLANK) || ppu->second_write)
        return 0;

    guint to_set = pl_ppu_count_dots_until(nes, PL_VBLANK_LINE, DOT_FLAGS);
    guint to_clear = pl_ppu_count_dots_until(nes, nes->timing.pre_render_line, DOT_FLAGS);
    guint to_sprite = pl_ppu_is_fetching(nes) ? pl_ppu_count_quiet_dots(nes) : G_MAXUINT;

    return pl_ppu_get_cycle(nes, ppu->clock + MIN(to_sprite, MIN(to_set, to_clear))) - 1;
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
    pl_ppu_schedule(nes);
}
