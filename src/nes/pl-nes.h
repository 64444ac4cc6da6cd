/* pl-nes.h: the console.
 *
 *     g_autoptr(PlNes) nes = pl_nes_new(&cartridge, error);
 *     pl_nes_set_buttons(nes, 0, PL_NES_BUTTON_RIGHT | PL_NES_BUTTON_A);
 *     pl_nes_run_frame(nes, &picture, &sound);
 *
 * A frame ends just after the last visible line, shortly before the NMI, and always ends, whatever
 * the program does. The same cartridge and buttons always give the same run; asking for picture or
 * sound does not change it. Nothing is allocated while running, and consoles share nothing, so each
 * may have its own thread.
 *
 * pl-nes-inspect.h looks inside the console and calls its code; pl-movie.h replays recorded input.
 */
#pragma once

#include "nes/pl-nes-picture.h"
#include "nes/pl-nes-types.h"

#define PL_NES_SAMPLE_RATE 48000
#define PL_NES_MIN_SAMPLE_RATE 8000
#define PL_NES_MAX_SAMPLE_RATE 96000

#define PL_NES_ERROR (pl_nes_error_quark())
typedef enum {
    PL_NES_ERROR_UNKNOWN_MAPPER,
    PL_NES_ERROR_BAD_CARTRIDGE,
    PL_NES_ERROR_JAMMED,
} PlNesError;

/** In the order in which the console reads them. Opposite directions may be held together. */
typedef enum {
    PL_NES_BUTTON_A = 1 << 0,
    PL_NES_BUTTON_B = 1 << 1,
    PL_NES_BUTTON_SELECT = 1 << 2,
    PL_NES_BUTTON_START = 1 << 3,
    PL_NES_BUTTON_UP = 1 << 4,
    PL_NES_BUTTON_DOWN = 1 << 5,
    PL_NES_BUTTON_LEFT = 1 << 6,
    PL_NES_BUTTON_RIGHT = 1 << 7,
} PlNesButton;

GQuark pl_nes_error_quark(void);

/** Returns: (transfer full) (nullable): a console just switched on; errors are %PL_NES_ERROR */
PlNes *pl_nes_new(const PlNesCartridge *cartridge, GError **error);
void pl_nes_free(PlNes *nes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlNes, pl_nes_free)

/** Switches off and on again, which clears all RAM. */
void pl_nes_power(PlNes *nes);
/** Presses Reset, which keeps RAM. */
void pl_nes_reset(PlNes *nes);

/** Holds the #PlNesButton flags in @buttons on @pad, from 0, until the next call. */
void pl_nes_set_buttons(PlNes *nes, guint pad, guint8 buttons);

/**
 * pl_nes_run_frame:
 * @picture: (out caller-allocates) (nullable): %NULL is faster
 * @sound: (out caller-allocates) (nullable): %NULL is faster
 */
void pl_nes_run_frame(PlNes *nes, PlNesPicture *picture, PlNesSound *sound);

/** Returns: %FALSE with %PL_NES_ERROR_JAMMED if the CPU has stopped; only a reset restarts it */
gboolean pl_nes_check_running(const PlNes *nes, GError **error);

/** Returns: whether the program read a pad in the last frame; if not, that was a lag frame */
gboolean pl_nes_pads_were_read(const PlNes *nes);
/** Returns: the frames run since power-on */
guint64 pl_nes_get_frame_count(const PlNes *nes);
/** Returns: frames a second, about 60.1 or 50.0 */
double pl_nes_get_frame_rate(const PlNes *nes);
PlNesRegion pl_nes_get_region(const PlNes *nes);

/** Sets the samples per emulated second. Small changes between frames correct drift unheard. */
void pl_nes_set_sample_rate(PlNes *nes, double rate);

/** Without shortcuts every cycle and dot is run: the same results, slowly. They start enabled. */
void pl_nes_set_shortcuts(PlNes *nes, gboolean enabled);

/* A snapshot is plain bytes with a fixed layout, so that successive ones differ in few places. It
 * suits any console of the same mapper, region and kind of CHR in this process; it is not a file
 * format. It holds neither ROM nor the files of a disk. */

/** Returns: the bytes in a snapshot, a multiple of 8 that never changes for one console */
gsize pl_nes_get_snapshot_size(const PlNes *nes);
void pl_nes_save_snapshot(const PlNes *nes, void *snapshot);
void pl_nes_load_snapshot(PlNes *nes, const void *snapshot);
