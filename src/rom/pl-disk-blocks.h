/* pl-disk-blocks.h: how a side of a Famicom disk is laid out. Not for use outside this folder.
 *
 * A side is a run of blocks without gaps: the label, the number of files, and then a header block
 * and a data block for each file. A .qd image has a checksum after each block; an .fds has none.
 */
#pragma once

#include "rom/pl-rom-private.h"

#define PL_DISK_HEADER_MAGIC "FDS\x1a"
#define PL_DISK_SIDE_MAGIC "\x01*NINTENDO-HVC*"

/* Each block begins with its code. */
enum {
    PL_BLOCK_COUNT = 2,
    PL_BLOCK_FILE = 3,
    PL_BLOCK_DATA = 4,
};

/* Offsets in each kind of block. */
enum {
    PL_LABEL_ID = 15, /* maker, game, version, side and disk: what a game asks the BIOS for */
    PL_LABEL_LAST_BOOT_ID = 25,
    PL_LABEL_END = 56,

    PL_COUNT_FILES = 1,
    PL_COUNT_END,

    PL_FILE_ID = 2,
    PL_FILE_NAME,
    PL_FILE_ADDRESS = PL_FILE_NAME + PL_ROM_SECTION_NAME_LENGTH,
    PL_FILE_SIZE = PL_FILE_ADDRESS + 2,
    PL_FILE_KIND = PL_FILE_SIZE + 2,
    PL_FILE_END,

    PL_DATA_BYTES = 1,
};

typedef struct {
    gsize side_size;
    gsize checksum_size;
} PlDiskShape;

static inline PlDiskShape pl_disk_shape(gboolean is_qd)
{
    return is_qd ? (PlDiskShape){ 65536, 2 } : (PlDiskShape){ 65500, 0 };
}

static inline PlDiskShape pl_disk_get_shape(const PlRom *rom)
{
    return pl_disk_shape(rom->form == PL_ROM_FORM_QD);
}

/** Returns: the checksum that follows @block in a .qd image */
static inline guint16 pl_disk_read_checksum(const guint8 *image, PlRomSpan block)
{
    return image[block.offset + block.size] | image[block.offset + block.size + 1] << 8;
}

/** Returns: the checksum that belongs after @block */
guint16 pl_disk_compute_checksum(const guint8 *image, PlRomSpan block);

/** Returns: whether the two agree, or there is none: some of Nintendo's own images have zeros */
gboolean pl_disk_checksum_holds(const guint8 *image, PlRomSpan block);
