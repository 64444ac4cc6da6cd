/* pl-rom-private.h: what the container formats fill in. Not for use outside this folder. */
#pragma once

#include "rom/pl-rom-types.h"

typedef struct {
    gsize offset;
    gsize size;        /* without the checksum that follows it in a .qd */
    gboolean is_sound; /* its checksum is right, or it has none */
} PlDiskBlock;

struct PlRom {
    GBytes *image;
    const guint8 *data; /* of the image */
    gsize size;
    PlRomForm form;
    PlRomBoard board;
    PlRomRegion region;
    GArray *sections; /* PlRomSection */
    struct {
        gsize offset, size;
    } content;      /* the banks or the sides */
    GArray *blocks; /* PlDiskBlock */
    char *damage;
};

static inline void pl_rom_add_section(PlRom *rom, PlRomSection section)
{
    section.data = rom->data + section.offset;
    g_array_append_val(rom->sections, section);
}
