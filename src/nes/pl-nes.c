#include "nes/pl-nes.h"

#include "nes/pl-apu.h"
#include "nes/pl-bus.h"
#include "nes/pl-cpu.h"
#include "nes/pl-fds-bios.h"
#include "nes/pl-mapper.h"
#include "nes/pl-ppu.h"

#include <glib/gi18n.h>

#include "nes/pl-synth.h"

/* How long the CPU runs between checks for an idle loop. */
#define SLICE_CYCLES 1024
#define BLACK 0x0F
#define MAX_ROM_SIZE (8 * PL_KIB * PL_KIB)
#define SMALLEST_ROM_SIZE (8 * PL_KIB)
#define CHR_RAM_SIZE (8 * PL_KIB)
/* A mapper has whole units of state. One is enough for mere registers, or for none. */
#define BOARD_STATE_UNIT 64

G_DEFINE_QUARK(pl_nes_error, pl_nes_error)

static const PlTiming timings[] = {
    [PL_NES_REGION_NTSC] = { 236250000.0 / 11 / 12, 262 * PL_DOTS_PER_LINE - 0.5, 15, 261, true },
    [PL_NES_REGION_PAL] = { 26601712.5 / 16, 312 * PL_DOTS_PER_LINE, 16, 311, false },
};

/* Making a console */

static const struct {
    guint number;
    const PlMapper *mapper;
} mappers[] = {
#define ENTRY(number, name) { number, &pl_mapper_##name },
    PL_MAPPERS(ENTRY)
#undef ENTRY
};

/* A cartridge's header can name the disk system's number too, but that makes it no disk. */
static const PlMapper *find_mapper(const PlNesCartridge *cartridge, GError **error)
{
    guint number = cartridge->mapper;
    bool is_cartridge = cartridge->prg != NULL && cartridge->files == NULL;

    for (gsize i = 0; i < G_N_ELEMENTS(mappers); i++) {
        if (mappers[i].number == number && !(is_cartridge && number == PL_NES_MAPPER_DISK))
            return mappers[i].mapper;
    }

    g_autoptr(GString) known = g_string_new(NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(mappers); i++) {
        if (mappers[i].number != PL_NES_MAPPER_DISK)
            g_string_append_printf(known, "%s%u", i > 0 ? ", " : "", mappers[i].number);
    }
    g_set_error(error, PL_NES_ERROR, PL_NES_ERROR_UNKNOWN_MAPPER,
                _("This ROM needs mapper %u, and the built-in console has only these: %s. "
                  "Play it in another emulator."),
                number, known->str);
    return NULL;
}

static guint8 *copy_rom(const guint8 *bytes, gsize size, gsize *padded_size)
{
    *padded_size = (size + SMALLEST_ROM_SIZE - 1) / SMALLEST_ROM_SIZE * SMALLEST_ROM_SIZE;
    return size > 0 ? memcpy(g_malloc0(*padded_size), bytes, size) : NULL;
}

static bool insert_disk(PlBoard *board, const PlNesCartridge *cartridge, GError **error)
{
    if (pl_fds_bios_install(board, cartridge))
        return true;
    g_set_error_literal(error, PL_NES_ERROR, PL_NES_ERROR_BAD_CARTRIDGE,
                        _("This disk has no files, or more than a disk can hold."));
    return false;
}

static bool insert_cartridge(PlBoard *board, const PlNesCartridge *cartridge, GError **error)
{
    if (cartridge->prg_size == 0 || MAX(cartridge->prg_size, cartridge->chr_size) > MAX_ROM_SIZE) {
        g_set_error_literal(error, PL_NES_ERROR, PL_NES_ERROR_BAD_CARTRIDGE,
                            _("This ROM has no program, or is larger than any cartridge."));
        return false;
    }
    board->prg = copy_rom(cartridge->prg, cartridge->prg_size, &board->prg_size);
    board->chr = copy_rom(cartridge->chr, cartridge->chr_size, &board->chr_size);
    board->trainer = g_memdup2(cartridge->trainer, PL_NES_TRAINER_SIZE);
    return true;
}

static void allocate_board_state(PlBoard *board)
{
    gsize mapper_size = (board->mapper->state_size / BOARD_STATE_UNIT + 1) * BOARD_STATE_UNIT;

    board->chr_is_ram = board->chr == NULL;
    board->state_size = mapper_size + (board->chr_is_ram ? CHR_RAM_SIZE : 0);
    board->state = g_malloc(board->state_size);
    if (board->chr_is_ram) {
        board->chr = (guint8 *)board->state + mapper_size;
        board->chr_size = CHR_RAM_SIZE;
    }
}

PlNes *pl_nes_new(const PlNesCartridge *cartridge, GError **error)
{
    g_return_val_if_fail(cartridge != NULL, NULL);
    g_return_val_if_fail(cartridge->region < G_N_ELEMENTS(timings), NULL);
    g_return_val_if_fail(cartridge->mirroring <= PL_NES_MIRROR_SECOND, NULL);

    g_autoptr(PlNes) nes = g_new0(PlNes, 1);
    bool is_disk = cartridge->mapper == PL_NES_MAPPER_DISK;

    nes->board = (PlBoard){ find_mapper(cartridge, error), cartridge->mirroring };
    if (nes->board.mapper == NULL ||
        !(is_disk ? insert_disk : insert_cartridge)(&nes->board, cartridge, error))
        return NULL;
    allocate_board_state(&nes->board);
    nes->board.counts_lines =
        nes->board.mapper->count_a12 != NULL || nes->board.mapper->notice != NULL;
    nes->region = cartridge->region;
    nes->timing = timings[cartridge->region];
    nes->shortcuts = true;
    pl_nes_set_sample_rate(nes, PL_NES_SAMPLE_RATE);
    pl_nes_power(nes);
    return g_steal_pointer(&nes);
}

void pl_nes_free(PlNes *nes)
{
    if (nes == NULL)
        return;
    if (!nes->board.chr_is_ram)
        g_free(nes->board.chr);
    g_free(nes->board.prg);
    g_free(nes->board.trainer);
    g_free(nes->board.disk);
    g_free(nes->board.state);
    g_free(nes);
}

/* Running */

void pl_nes_power(PlNes *nes)
{
    g_return_if_fail(nes != NULL);

    memset(&nes->state, 0, sizeof nes->state);
    nes->state.cpu.nz = 1;
    for (PlIrq irq = 0; irq < PL_N_IRQS; irq++)
        nes->state.irq_at[irq] = PL_NEVER;
    pl_ppu_power(nes);
    pl_apu_power(nes);
    pl_mapper_power(nes);
    pl_nes_reset(nes);
}

void pl_nes_reset(PlNes *nes)
{
    g_return_if_fail(nes != NULL);

    nes->state.in_reset = true;
    nes->state.jammed = false;
    nes->state.oam_dma_wanted = false;
    nes->state.nmi_at = PL_NEVER;
    pl_ppu_reset(nes);
    pl_apu_reset(nes);
    pl_cpu_reset(nes);
    pl_apu_catch_up(nes);
    pl_mapper_catch_up(nes);
}

void pl_nes_set_buttons(PlNes *nes, guint pad, guint8 buttons)
{
    g_return_if_fail(nes != NULL && pad < PL_NES_N_PADS);

    nes->state.pads.held[pad] = buttons;
}

static guint64 get_next_due(const PlState *state)
{
    return MIN(state->due[PL_CHIP_PPU], MIN(state->due[PL_CHIP_APU], state->due[PL_CHIP_MAPPER]));
}

static void wake_due_chips(PlNes *nes)
{
    if (nes->state.cycle >= nes->state.due[PL_CHIP_PPU])
        pl_ppu_catch_up(nes);
    if (nes->state.cycle >= nes->state.due[PL_CHIP_APU])
        pl_apu_catch_up(nes);
    if (nes->state.cycle >= nes->state.due[PL_CHIP_MAPPER])
        pl_mapper_catch_up(nes);
}

/* Runs the CPU alone for as long as nothing can disturb it. */
static void take_shortcuts(PlNes *nes)
{
    const PlState *state = &nes->state;
    guint64 irq_at = state->cpu.flags & PL_FLAG_I ? PL_NEVER : pl_irq_get_start(nes);
    guint64 event = MIN(get_next_due(state), MIN(state->nmi_at, irq_at));
    guint64 limit = event - MIN(event, PL_CPU_LONGEST_INSTRUCTION);

    while (state->cycle < limit && !state->oam_dma_wanted) {
        pl_cpu_skip_idle(nes, limit);
        if (!pl_cpu_run_fast(nes, MIN(limit, state->cycle + SLICE_CYCLES)))
            return;
    }
}

static void run_instruction(PlNes *nes)
{
    if (nes->shortcuts)
        take_shortcuts(nes);

    PlCpuPoll poll = pl_cpu_step(nes);
    wake_due_chips(nes);
    if (!nes->state.jammed)
        pl_cpu_take_interrupt(nes, poll);
}

static void run_until_frame_ends(PlNes *nes)
{
    pl_ppu_begin_frame(nes);
    while (!nes->frame_ended && !nes->state.jammed) {
        run_instruction(nes);
        wake_due_chips(nes);
    }
    while (!nes->frame_ended) {
        nes->state.cycle = MAX(nes->state.cycle + 1, nes->state.due[PL_CHIP_PPU]);
        pl_ppu_catch_up(nes);
    }
    pl_ppu_catch_up(nes);
    pl_apu_catch_up(nes);
    pl_mapper_catch_up(nes);
}

/* The reset line stays low for the first frame, and no chip runs. With it, programs start on the
 * same frame as in FCEUX, whose movies then need no offset. Returns: the cycles that it lasts */
static guint run_reset_frame(PlNes *nes)
{
    nes->state.in_reset = false;
    if (nes->picture != NULL) {
        memset(nes->picture->pixels, BLACK, sizeof nes->picture->pixels);
        memset(nes->picture->emphasis, 0, sizeof nes->picture->emphasis);
    }
    return nes->timing.cycles_per_second / pl_nes_get_frame_rate(nes);
}

void pl_nes_run_frame(PlNes *nes, PlNesPicture *picture, PlNesSound *sound)
{
    g_return_if_fail(nes != NULL && nes->call == NULL);

    guint uncounted_cycles = 0;

    nes->picture = picture;
    nes->sounding = sound != NULL;
    nes->state.pads.were_read = false;
    if (sound != NULL)
        pl_synth_begin_frame(&nes->synth, nes->state.cycle);
    if (nes->state.in_reset)
        uncounted_cycles = run_reset_frame(nes);
    else
        run_until_frame_ends(nes);
    if (sound != NULL)
        pl_synth_end_frame(&nes->synth, nes->state.cycle + uncounted_cycles, sound);
    nes->state.frame++;
    nes->picture = NULL;
    nes->sounding = false;
}

gboolean pl_nes_check_running(const PlNes *nes, GError **error)
{
    g_return_val_if_fail(nes != NULL, FALSE);

    guint16 pc = nes->state.cpu.pc;

    if (!nes->state.jammed)
        return TRUE;
    if (nes->board.disk != NULL && pc >= PL_FDS_BIOS_ADDRESS)
        g_set_error(error, PL_NES_ERROR, PL_NES_ERROR_JAMMED,
                    _("The game jumped to $%04X in the disk system’s BIOS, where the built-in "
                      "console has no routine."),
                    pc);
    else
        g_set_error(error, PL_NES_ERROR, PL_NES_ERROR_JAMMED,
                    _("The game has crashed: the processor stopped on opcode $%02X at $%04X."),
                    pl_bus_peek(nes, pc), pc);
    return FALSE;
}

gboolean pl_nes_pads_were_read(const PlNes *nes)
{
    return nes->state.pads.were_read;
}

guint64 pl_nes_get_frame_count(const PlNes *nes)
{
    return nes->state.frame;
}

double pl_nes_get_frame_rate(const PlNes *nes)
{
    const PlTiming *timing = &nes->timing;

    return timing->cycles_per_second * timing->dots_per_5_cycles / 5 / timing->dots_per_frame;
}

PlNesRegion pl_nes_get_region(const PlNes *nes)
{
    return nes->region;
}

void pl_nes_set_sample_rate(PlNes *nes, double rate)
{
    g_return_if_fail(rate >= PL_NES_MIN_SAMPLE_RATE && rate <= PL_NES_MAX_SAMPLE_RATE);

    pl_synth_set_rates(&nes->synth, nes->timing.cycles_per_second, rate);
}

void pl_nes_set_shortcuts(PlNes *nes, gboolean enabled)
{
    nes->shortcuts = enabled;
}

/* Snapshots */

gsize pl_nes_get_snapshot_size(const PlNes *nes)
{
    return sizeof(PlState) + nes->board.state_size;
}

void pl_nes_save_snapshot(const PlNes *nes, void *snapshot)
{
    g_return_if_fail(nes != NULL && snapshot != NULL);

    memcpy(snapshot, &nes->state, sizeof(PlState));
    memcpy((guint8 *)snapshot + sizeof(PlState), nes->board.state, nes->board.state_size);
}

void pl_nes_load_snapshot(PlNes *nes, const void *snapshot)
{
    g_return_if_fail(nes != NULL && snapshot != NULL);

    memcpy(&nes->state, snapshot, sizeof(PlState));
    memcpy(nes->board.state, (const guint8 *)snapshot + sizeof(PlState), nes->board.state_size);
    nes->board.mapper->arrange(nes);
}
