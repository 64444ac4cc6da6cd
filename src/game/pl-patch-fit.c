#include "game/pl-patch-fit.h"

#include <glib/gi18n.h>

#include "game/pl-damage.h"
#include "game/pl-rom-console.h"
#include "nes/pl-nes-inspect.h"
#include "nes/pl-trace.h"
#include "rom/pl-ips.h"
#include "rom/pl-patch.h"

/* The trace can be misled by a branch that is always taken, so new code may have a few faults. */
#define FIRST_FAULTS 2
#define INSTRUCTIONS_PER_FIRST_FAULT 16
#define INSTRUCTIONS_PER_FAULT 128
/* A patch that brings a whole program leaves gaps only where its own base has the same bytes. */
#define INSTRUCTIONS_AS_WHOLE_PROGRAM 5000
#define TOLERATED_FAULTS_IN_GAPS 1

/* The vectors of the NMI and of reset are the first two of a program's last three words. */
#define VECTORS_SIZE 6
#define N_TRACED_VECTORS 2
#define DISK_BIOS_ADDRESS 0xE000

/* The trial, in frames. A hack that misses Start goes on to play its demo. */
#define START_FRAME 60
#define JUMP_FRAMES 24
#define TRIAL_FRAMES 1200
#define FRAMES_AS_HANG 600

/* The code */

static gboolean has_fixed_program(PlRom *rom)
{
    return pl_rom_is_disk(rom) || pl_rom_find_part(rom, PL_ROM_PART_PRG)->size <= PL_PROGRAM_SIZE;
}

/* Leaves out what a disk loads files over, which holds code in one world and levels in the next. */
static PlTrace *trace_program(PlRom *rom, const PlLayout *base)
{
    g_autoptr(PlNes) nes = pl_rom_console_new_for_layout(rom, NULL, NULL);
    guint start = pl_rom_is_disk(rom) ? PL_NES_WRAM_ADDRESS : PL_PROGRAM_ADDRESS;
    guint end = pl_rom_is_disk(rom) ? DISK_BIOS_ADDRESS : PL_ADDRESS_SPACE;

    if (nes == NULL || !has_fixed_program(rom))
        return NULL;

    PlTrace *trace = g_new0(PlTrace, 1);
    for (guint address = start; address < end; address++) {
        trace->memory[address] = pl_nes_peek(nes, address);
        trace->is_program[address] = pl_layout_find_top_segment(base, address).bank == 0;
    }
    for (gsize i = 0; i < N_TRACED_VECTORS; i++) {
        const guint8 *vector = trace->memory + end - VECTORS_SIZE + 2 * i;
        pl_trace_follow(trace, vector[0] | vector[1] << 8);
    }
    return trace;
}

typedef struct {
    gboolean is_same;
    guint n_new_instructions;
    guint n_new_faults;
    guint n_faults_in_gaps;
} CodeChange;

/* Returns: no finding at all for a program in banks, or one that has moved between disk and board
 */
static CodeChange compare_code(PlRom *patched, const PlGame *base)
{
    PlRom *rom = pl_game_get_rom(base);
    g_autofree PlTrace *before = trace_program(rom, pl_game_get_layout(base));
    g_autofree PlTrace *after = trace_program(patched, pl_game_get_layout(base));

    if (before == NULL || after == NULL || pl_rom_is_disk(patched) != pl_rom_is_disk(rom))
        return (CodeChange){ FALSE };

    guint old_faults = pl_trace_count_faults(before);
    CodeChange change = { .n_new_instructions = pl_trace_count_new(after, before),
                          .n_new_faults =
                              MAX(pl_trace_count_faults(after), old_faults) - old_faults };
    change.n_faults_in_gaps = pl_trace_count_faults_in_old_bytes(after, before);
    change.is_same = change.n_new_instructions == 0 && pl_trace_count_new(before, after) == 0;
    return change;
}

static gboolean is_garbled(const CodeChange *code)
{
    guint count = code->n_new_instructions;

    if (count >= INSTRUCTIONS_AS_WHOLE_PROGRAM && code->n_faults_in_gaps > TOLERATED_FAULTS_IN_GAPS)
        return TRUE;
    return code->n_new_faults >
           MIN(count / INSTRUCTIONS_PER_FIRST_FAULT, FIRST_FAULTS) + count / INSTRUCTIONS_PER_FAULT;
}

/* Play */

static guint8 get_trial_buttons(guint frame)
{
    if (frame <= START_FRAME)
        return frame == START_FRAME ? PL_NES_BUTTON_START : 0;
    return PL_NES_BUTTON_RIGHT | PL_NES_BUTTON_B | (frame / JUMP_FRAMES % 2 ? PL_NES_BUTTON_A : 0);
}

/* A board or a routine of the BIOS that the console lacks says nothing against the game. */
static gboolean fails_in_play(PlRom *rom)
{
    g_autoptr(PlNes) nes = pl_rom_console_new(rom, NULL);
    guint n_deaf_frames = 0;

    for (guint frame = 0; nes != NULL && frame < TRIAL_FRAMES; frame++) {
        pl_nes_set_buttons(nes, 0, get_trial_buttons(frame));
        pl_nes_run_frame(nes, NULL, NULL);
        if (!pl_nes_check_running(nes, NULL))
            return !pl_rom_is_disk(rom) || pl_nes_get_registers(nes).pc < DISK_BIOS_ADDRESS;
        n_deaf_frames = pl_nes_pads_were_read(nes) ? 0 : n_deaf_frames + 1;
    }
    return n_deaf_frames >= FRAMES_AS_HANG;
}

/* The whole */

static gboolean damages_disk(PlRom *patched, const PlGame *base)
{
    g_autoptr(PlGame) game = pl_rom_is_disk(patched) ? pl_game_new(patched, NULL) : NULL;

    return game != NULL && pl_game_get_damage(game) != NULL && pl_game_get_damage(base) == NULL;
}

/* Returns: (nullable): what is broken in @patched */
static const char *examine(PlRom *patched, const PlGame *base, guint *n_faults)
{
    CodeChange code = compare_code(patched, base);

    *n_faults = code.n_new_faults;
    if (is_garbled(&code))
        return _("It would write over the wrong parts of the game’s program.");
    if (damages_disk(patched, base))
        return _("It would write over the wrong parts of the disk’s files.");
    /* A level that stops the game is no sign of a wrong base, and must open to be mended. */
    if (!code.is_same && fails_in_play(patched) && !fails_in_play(pl_game_get_rom(base)))
        return _("The game that it gives crashes or hangs.");
    return NULL;
}

/* The second guess has to be flawless, or it would only double the chance of a wrong fit. */
static PlRom *try_shifted(GBytes *patch, const PlGame *base)
{
    g_autoptr(PlRom) patched = pl_patch_apply_shifted(patch, pl_game_get_rom(base), NULL);
    guint n_faults = 0;

    if (patched == NULL || examine(patched, base, &n_faults) != NULL || n_faults > 0)
        return NULL;
    return g_steal_pointer(&patched);
}

PlRom *pl_patch_apply_to_game(GBytes *patch, PlRom *base, guint *n_faults, GError **error)
{
    g_return_val_if_fail(patch != NULL && base != NULL, NULL);

    g_autoptr(PlGame) game = pl_ips_sniff(patch) ? pl_game_new(base, NULL) : NULL;
    g_autoptr(GError) cause = NULL;
    g_autoptr(PlRom) patched = pl_patch_apply(patch, base, &cause);
    guint count = 0;
    const char *misfit = patched != NULL && game != NULL ? examine(patched, game, &count) : NULL;

    if (misfit != NULL) {
        pl_patch_set_misfit(&cause, misfit);
        g_clear_pointer(&patched, pl_rom_unref);
    }
    if (patched == NULL && game != NULL && pl_rom_is_disk(base)) {
        patched = try_shifted(patch, game);
        count = 0;
    }
    if (patched == NULL)
        g_propagate_error(error, g_steal_pointer(&cause));
    if (n_faults != NULL)
        *n_faults = count;
    return g_steal_pointer(&patched);
}
