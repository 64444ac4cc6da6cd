/* An area's own tune, and more tunes with more room: engine/own-tune.s and engine/tunes.s. */
#include "game/layout/pl-music-symbols.h"
#include "game/lift/pl-steps.h"
#include "game/music/pl-music-source.h"
#include "music/format/pl-banked-pool.h"
#include "nes/pl-opcodes.h"
#include "nes/pl-trace.h"
#include "rom/pl-bytes.h"

#define SLOTS_PER_BANK (PL_BANK_SIZE / PL_TUNE_SLOT_SIZE)
#define HEADER_SIZE (PL_HEADER_DRUMS + 1)
G_STATIC_ASSERT(PL_MUSIC_BANK_SIZE == PL_BANK_SIZE);

static const PlSignature choosing = { "AC .... AD .... F0 02 A0 .. ^B9 wwww 8D .... 60",
                                      { PL_TAKE(MUSIC_SCRATCH), PL_TAKE(USUAL_TUNES) } };

/* Nintendo's way, and then the demo's. The reads of the header follow. */
static const PlSignature index_reads[] = {
    { "4A 90 FC ^B9 wwww A8 B9", { PL_TAKE(MUSIC_SCRATCH), PL_TAKE(TUNE_INDEX) } },
    { "^BE wwww BD .... 8D .... 8D .... BD .... 8D .... BD",
      { PL_TAKE(MUSIC_SCRATCH), PL_TAKE(TUNE_INDEX) } },
};

/* Returns: the address that the first capture of one of @signatures marks, or 0 */
static guint find_mark(PlLift *lift, const PlSignature *signatures, gsize n_signatures)
{
    guint mark = pl_lift_find(lift, signatures, n_signatures) != 0
                     ? pl_layout_address(lift->layout, PL_SYMBOL_MUSIC_SCRATCH)
                     : 0;

    pl_layout_forget(lift->layout, PL_SYMBOL_MUSIC_SCRATCH);
    return mark;
}

gboolean pl_lift_own_tune(PlLift *lift)
{
    guint choice = find_mark(lift, &choosing, 1);

    if (choice == 0 || !pl_lift_add_module(lift, "own-tune"))
        return FALSE;
    pl_lift_patch(lift, choice, PL_JUMP_SIZE, PL_OPCODE_JSR, PL_SYMBOL_CHOOSE_TUNE);
    return pl_lift_call_on_opening(lift, PL_SYMBOL_READ_OWN_TUNE);
}

/* The driver's code */

static PlTrace *trace_driver(const PlLayout *layout)
{
    PlTrace *trace = g_new0(PlTrace, 1);

    memcpy(trace->memory, layout->memory, PL_ADDRESS_SPACE);
    memset(trace->is_program + PL_NES_WRAM_ADDRESS, TRUE,
           PL_ADDRESS_SPACE - PL_NES_WRAM_ADDRESS - PL_JUMP_SIZE);
    pl_trace_follow(trace, pl_layout_address(layout, PL_SYMBOL_MUSIC_DRIVER));
    return trace;
}

static gboolean runs(const PlTrace *trace, guint16 address, guint8 opcode)
{
    return trace->lengths[address] != 0 && trace->memory[address] == opcode;
}

/* A hack may have given it code or tables there. */
static gboolean needs_window(const PlTrace *trace, guint window)
{
    for (guint at = 0; at < PL_ADDRESS_SPACE; at++) {
        if (trace->lengths[at] != 0 && at - window < PL_BANK_SIZE)
            return TRUE;
        if (trace->lengths[at] == PL_JUMP_SIZE &&
            (trace->memory[at] == PL_OPCODE_JMP_INDIRECT ||
             pl_read_word(trace->memory + at + 1) - window < PL_BANK_SIZE))
            return TRUE;
    }
    return FALSE;
}

/* Returns: whether all of the header is read by the instructions that follow @at */
static gboolean redirect_header(PlLayout *layout, const PlTrace *trace, guint at, guint pool)
{
    guint n_read = 0;

    for (; n_read < HEADER_SIZE && trace->lengths[at] != 0; at += trace->lengths[at]) {
        guint place = pl_read_word(trace->memory + at + 1) - pool;

        if (trace->lengths[at] == PL_JUMP_SIZE && place < HEADER_SIZE) {
            pl_write_word(layout->memory + at + 1,
                          pl_layout_address(layout, PL_SYMBOL_PATTERN_HEADER) + place);
            n_read++;
        }
    }
    return n_read == HEADER_SIZE;
}

/* Returns: where the driver reads its index, or 0. TUNE_INDEX is then that of the new pool */
static guint find_index_read(PlLift *lift, guint pool, guint window)
{
    PlLayout *layout = lift->layout;
    guint at = find_mark(lift, index_reads, G_N_ELEMENTS(index_reads));
    guint bias = pool - pl_layout_address(layout, PL_SYMBOL_TUNE_INDEX);

    pl_layout_define(layout, PL_SYMBOL_TUNE_INDEX, window - bias, 0);
    return bias <= 1 ? at : 0;
}

static gboolean hook_driver(PlLift *lift, const PlDriver *driver, guint window)
{
    PlLayout *layout = lift->layout;
    g_autofree PlTrace *trace = trace_driver(layout);
    guint start = pl_layout_address(layout, PL_SYMBOL_MUSIC_DRIVER);
    guint index_read = find_index_read(lift, driver->pool_start, window);
    guint16 length_read = driver->lengths - 1;

    pl_layout_define(layout, PL_SYMBOL_GAME_DRIVER, start, 0);
    if (needs_window(trace, window) || index_read == 0 ||
        !runs(trace, start, PL_OPCODE_LDA_ABSOLUTE) || !runs(trace, length_read, PL_OPCODE_LDA_Y) ||
        pl_lift_displace(lift, PL_SYMBOL_GAME_DRIVER, PL_JUMP_SIZE) == 0 ||
        !pl_lift_add_module(lift, "tunes"))
        return FALSE;
    pl_lift_patch(lift, start, PL_JUMP_SIZE, PL_OPCODE_JMP, PL_SYMBOL_PLAY_SOUND);
    pl_lift_patch(lift, index_read, PL_JUMP_SIZE, PL_OPCODE_JSR, PL_SYMBOL_OPEN_PATTERN);
    pl_lift_patch(lift, length_read, PL_JUMP_SIZE, PL_OPCODE_JSR, PL_SYMBOL_READ_LENGTH);
    return redirect_header(layout, trace, index_read + PL_JUMP_SIZE, driver->pool_start);
}

/* The banks */

/* Returns: the first of them, or 0. Each is taken from before the last */
static guint take_banks(PlLift *lift)
{
    guint first = pl_lift_take_bank(lift);

    for (guint i = 0; i < PL_N_EXTRA_TUNES / SLOTS_PER_BANK; i++)
        first = pl_lift_take_bank(lift);
    return first;
}

static void show_bank(PlLayout *layout, PlSymbol symbol, guint window, guint bank)
{
    layout->symbols[symbol].banking.banks[window / PL_BANK_SIZE] = bank + 1;
}

static void move_pool(PlLift *lift, PlDriver *driver, guint window, guint bank)
{
    PlLayout *layout = lift->layout;

    pl_driver_move_pool(driver, window);
    memcpy(pl_lift_get_bank(lift, bank), driver->memory + window, PL_BANK_SIZE);
    pl_write_word(layout->memory + pl_layout_address(layout, PL_SYMBOL_MUSIC_LENGTHS),
                  pl_driver_get_row_base(driver));
    layout->symbols[PL_SYMBOL_MUSIC_LENGTHS].size = driver->lengths_size;
    layout->symbols[PL_SYMBOL_OLD_MUSIC_POOL] = layout->symbols[PL_SYMBOL_MUSIC_POOL];
    pl_layout_define(layout, PL_SYMBOL_MUSIC_POOL, window, driver->pool_end - window);
    show_bank(layout, PL_SYMBOL_MUSIC_POOL, window, bank);
    show_bank(layout, PL_SYMBOL_MUSIC_DRIVER, window, bank);
    for (guint i = 0; i < PL_N_EXTRA_TUNES; i++) {
        pl_layout_define(layout, PL_SYMBOL_TUNE_SLOTS + i,
                         window + i % SLOTS_PER_BANK * PL_TUNE_SLOT_SIZE, PL_TUNE_SLOT_SIZE);
        show_bank(layout, PL_SYMBOL_TUNE_SLOTS + i, window, bank + 1 + i / SLOTS_PER_BANK);
    }
}

gboolean pl_lift_more_tunes(PlLift *lift)
{
    g_autofree PlDriver *driver = pl_music_source_read_main(lift->layout);
    guint window = pl_layout_address(lift->layout, PL_SYMBOL_BANK_WINDOW);
    guint bank = take_banks(lift);

    pl_layout_define(lift->layout, PL_SYMBOL_TUNE_BANK, bank, 0);
    if (driver == NULL || bank == 0 || window % PL_BANK_SIZE != 0 ||
        pl_driver_has_patterns_in(driver, window) || !hook_driver(lift, driver, window))
        return FALSE;
    move_pool(lift, driver, window, bank);
    return TRUE;
}
