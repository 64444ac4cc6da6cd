/* pl-disk.h: Famicom Disk System images, read as far as their blocks can be followed.
 *
 * A side is a run of blocks without gaps: the label, the number of files, and then a header block
 * and a data block for each file. A .qd image has a checksum after each block; an .fds has none.
 */
#pragma once

#include "rom/pl-rom-private.h"

/* Maker, game, version, side and disk: the stretch of the label that a game asks the BIOS for. */
#define PL_DISK_ID_OFFSET 15
#define PL_DISK_ID_SIZE 10

typedef struct {
    gsize side_size;
    gsize checksum_size;
} PlDiskShape;

PlDiskShape pl_disk_get_shape(const PlRom *rom);

static inline PlDiskBlock pl_disk_get_block(const PlRom *rom, guint index)
{
    return g_array_index(rom->blocks, PlDiskBlock, index);
}

/** Returns: the checksum that follows @block in a .qd image */
guint16 pl_disk_read_checksum(const guint8 *image, PlDiskBlock block);

gboolean pl_disk_sniff(const guint8 *head, gsize size);

/**
 * pl_disk_parse:
 * @rom: has only its image, and is filled in
 * @original: (nullable): the ROM with which that image was sealed, whose sound blocks are trusted
 */
gboolean pl_disk_parse(PlRom *rom, const PlRom *original, GError **error);

/** Fills @image with the header and the sides of a derived ROM. */
gboolean pl_disk_build(const PlRom *rom, const PlRomChange *changes, guint n_changes,
                       GByteArray *image, GError **error);
void pl_disk_append_wrap(const PlRom *rom, GByteArray *image);

/** Renews the checksums in @image, a changed copy of the bytes of @rom. */
void pl_disk_seal(const PlRom *rom, guint8 *image);

/** Returns: (transfer full) (nullable): the sides as a .qd image has them, or as an .fds does */
GBytes *pl_disk_reshape(const PlRom *rom, gboolean as_qd, GError **error);

/** Returns: whether @rom has another label than @old, while its program still names that of @old */
gboolean pl_disk_asks_for_old_label(const PlRom *rom, const PlRom *old);
