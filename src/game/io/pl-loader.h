/* pl-loader.h: the 6502 code that an expanded ROM gains, made to fit one ROM. */
#pragma once

#include <glib.h>

/* In the order of the list in loader/loader.s. */
typedef enum {
    PL_LOADER_ORIGIN,
    PL_LOADER_OLD_RESET,
    PL_LOADER_MIRRORING,
    PL_LOADER_AREA_POINTER,
    PL_LOADER_AREA_BANKS,
    PL_LOADER_OBJECT_HIGH,
    PL_LOADER_OBJECT_STREAM,
    PL_LOADER_ENEMY_STREAM,
    PL_N_LOADER_PARAMETERS,
} PlLoaderParameter;

/** Offsets in the code. */
typedef struct {
    guint gate, gate_end; /* where the console starts; a copy of this part may stand anywhere */
    guint load_streams;
    guint size;
} PlLoaderParts;

PlLoaderParts pl_loader_get_parts(void);

/** Writes the code to @code, with its holes filled from @parameters. */
void pl_loader_link(const guint parameters[PL_N_LOADER_PARAMETERS], guint8 *code);
