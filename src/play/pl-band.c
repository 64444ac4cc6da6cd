#include "play/pl-band.h"

#include "game/layout/pl-engine-symbols.h"
#include "game/layout/pl-music-symbols.h"
#include "game/layout/pl-routine.h"
#include "game/music/pl-tune-choices.h"
#include "nes/pl-opcodes.h"

/* A call of the driver, and then a jump on the spot. They lie where a game keeps its sprites. The
 * driver has to run in the console's own time: it restarts the APU's frame counter, and a drum
 * would be half as long if that took effect after its other writes. */
#define CALL_ADDRESS 0x0200
#define IDLE_ADDRESS (CALL_ADDRESS + 3)
#define STACK_TOP 0xFF
#define INTERRUPTS_OFF 0x04

#define DISK_RAM_SIZE 0x8000
#define DISK_ENABLES 0x4023
#define DISK_SOUND_ON 0x02

/* The first two frames after power-on are not as long as the others. */
#define N_ODD_FRAMES 2
/* A long run of empty patterns makes a driver late. One that is later than this hangs. */
#define MAX_LATE_FRAMES 30
#define CYCLES_PER_FRAME 29780

static PlNes *switch_on_disk_system(const PlLayout *view)
{
    const PlNesDiskFile file = { .address = PL_NES_WRAM_ADDRESS,
                                 .data = view->memory + PL_NES_WRAM_ADDRESS,
                                 .size = DISK_RAM_SIZE };
    PlNes *nes = pl_nes_new(
        &(PlNesCartridge){ .mapper = PL_NES_MAPPER_DISK, .files = &file, .n_files = 1 }, NULL);

    pl_nes_write(nes, DISK_ENABLES, DISK_SOUND_ON);
    return nes;
}

static void put_instruction(PlNes *nes, guint16 at, guint8 opcode, guint16 operand)
{
    pl_nes_poke(nes, at, opcode);
    pl_nes_poke(nes, at + 1, operand & G_MAXUINT8);
    pl_nes_poke(nes, at + 2, operand >> CHAR_BIT);
}

static void go_to(PlNes *nes, guint16 address)
{
    pl_nes_set_registers(nes,
                         &(PlNesRegisters){ .pc = address, .s = STACK_TOP, .p = INTERRUPTS_OFF });
}

PlBand *pl_band_new(const PlGame *game, const PlKit *kit)
{
    const PlLayout *layout = pl_game_get_layout(game);
    const PlLayout *view = kit->is_for_disk ? layout->ending : layout;
    PlSymbol driver = kit->is_for_disk ? PL_SYMBOL_FINALE_DRIVER : PL_SYMBOL_MUSIC_DRIVER;
    /* This console switches no banks. */
    PlSymbol banked = pl_tune_id_is_extra(kit->id)
                          ? PL_SYMBOL_TUNE_SLOTS + kit->id - PL_TUNE_FIRST_EXTRA
                          : driver;
    PlRom *rom = pl_game_get_rom(game);
    PlBand *band = g_new(PlBand, 1);

    *band = (PlBand){
        .nes = pl_rom_is_disk(rom) ? switch_on_disk_system(view)
                                   : pl_routine_new_console(rom, view, banked),
        .driver = pl_layout_address(view, driver),
        .area_queue = pl_layout_address(layout, PL_SYMBOL_MUSIC_AREA_QUEUE),
        .jingle_queue = pl_layout_address(layout, PL_SYMBOL_MUSIC_JINGLE_QUEUE),
        .hurry = pl_layout_address(layout, PL_SYMBOL_MUSIC_HURRY),
        .own_tune = pl_layout_address(layout, PL_SYMBOL_OWN_TUNE),
        .tune_place = pl_layout_address(layout, PL_SYMBOL_TUNE_PLACE),
        .hurry_step = pl_layout_read(layout, PL_SYMBOL_MUSIC_HURRY_STEP, 0),
    };
    put_instruction(band->nes, CALL_ADDRESS, PL_OPCODE_JSR, band->driver);
    put_instruction(band->nes, IDLE_ADDRESS, PL_OPCODE_JMP, IDLE_ADDRESS);
    pl_nes_poke(band->nes, pl_layout_address(layout, PL_SYMBOL_MODE), PL_MODE_PLAY);
    go_to(band->nes, IDLE_ADDRESS);
    for (guint i = 0; i < N_ODD_FRAMES; i++)
        pl_nes_run_frame(band->nes, NULL, NULL);
    return band;
}

void pl_band_free(PlBand *band)
{
    if (band == NULL)
        return;
    pl_nes_free(band->nes);
    g_free(band);
}

void pl_band_ask(PlBand *band, const PlKit *kit, PlSpeed speed)
{
    gboolean is_jingle = pl_tune_id_is_jingle(kit->id) && !kit->is_for_disk;

    pl_nes_poke(band->nes, is_jingle ? band->jingle_queue : band->area_queue,
                kit->is_for_disk ? 1 : pl_tune_id_get_bit(kit->id));
    if (pl_tune_id_is_extra(kit->id)) {
        pl_nes_poke(band->nes, band->own_tune, pl_tune_id_to_setup(kit->id));
        pl_nes_poke(band->nes, band->tune_place, 0);
    }
    if (kit->hurries && speed == PL_SPEED_HURRIED)
        pl_nes_poke(band->nes, band->hurry, band->hurry_step);
}

static gboolean is_idle(const PlBand *band)
{
    return pl_nes_get_registers(band->nes).pc == IDLE_ADDRESS;
}

gboolean pl_band_play_frame(PlBand *band, PlNesSound *sound)
{
    go_to(band->nes, CALL_ADDRESS);
    pl_nes_run_frame(band->nes, NULL, sound);
    for (guint i = 0; i < MAX_LATE_FRAMES && !is_idle(band); i++)
        pl_nes_run_frame(band->nes, NULL, NULL);
    return is_idle(band);
}

gboolean pl_band_skip_frame(PlBand *band)
{
    const PlNesCall call = { .address = band->driver,
                             .max_cycles = (guint64)MAX_LATE_FRAMES * CYCLES_PER_FRAME };

    return pl_nes_call(band->nes, &call, NULL) == PL_NES_CALL_RETURNED;
}
