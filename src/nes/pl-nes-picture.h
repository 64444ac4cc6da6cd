/* pl-nes-picture.h: the console's picture, and the colours that its numbers stand for. */
#pragma once

#include <glib.h>

#define PL_NES_WIDTH 256
#define PL_NES_HEIGHT 240
#define PL_NES_N_COLOURS 64

typedef struct {
    guint8 pixels[PL_NES_HEIGHT][PL_NES_WIDTH]; /* indices into pl_nes_palette */
    guint8 emphasis[PL_NES_HEIGHT];             /* of each line: 1 red, 2 green, 4 blue */
} PlNesPicture;

/* A master palette has the colours as opaque 0xAARRGGBB, which is cairo's ARGB32 and RGB24. */

/** What a television shows. A file that must not depend on preferences is written with this. */
extern const guint32 pl_nes_default_palette[PL_NES_N_COLOURS];

/** The one in use. Any thread may read it: a table that it has pointed to never changes or goes. */
extern const guint32 *_Atomic pl_nes_palette;

/** Puts a copy of @colours in use. Only the main thread may. */
void pl_nes_set_palette(const guint32 colours[PL_NES_N_COLOURS]);

/** Returns: how often that has changed a colour */
guint pl_nes_count_palette_changes(void);

/** Writes @picture as 0xAARRGGBB, with @stride bytes from one line of @rgb to the next. */
void pl_nes_picture_to_rgb(const PlNesPicture *picture, guint32 *rgb, gsize stride);
