/* pl-rom-private.h: what the container formats share. Not for use outside this folder. */
#pragma once

#include "rom/pl-rom.h"

/* Both iNES and FDS headers have this size, and begin with a signature of four bytes. */
#define PL_ROM_HEADER_SIZE 16
#define PL_ROM_MAGIC_SIZE 4

/* A stretch of a file. */
typedef struct {
    gsize offset;
    gsize size;
} PlRomSpan;

struct PlRom {
    GBytes *image;
    const guint8 *data; /* of the image */
    gsize size;
    PlRomForm form;
    PlRomBoard board;
    PlRomRegion region;
    GArray *parts; /* PlRomSection */
    PlRomSpan content;
    GArray *blocks; /* of a disk: the PlRomSpan of each, without its checksum */
    char *damage;
};

/* Where the content starts in a file. Dumps of one release differ in this, and so do patches. */
typedef enum {
    PL_ROM_WRAP_HEADER,
    PL_ROM_WRAP_TRAINER, /* a header and a trainer; a disk has only the header */
    PL_ROM_WRAP_NONE,
    PL_ROM_N_WRAPS,
} PlRomWrap;

gboolean pl_has_magic(const guint8 *data, gsize size, const char *magic);

/** Returns: whether a file of @size bytes that begins with @head is worth parsing as a ROM */
gboolean pl_rom_sniff(const guint8 head[PL_ROM_HEADER_SIZE], gsize size);

void pl_rom_add_section(PlRom *rom, PlRomSection part);

/** Appends the new contents of @part if @changes has any, or else the old. Returns: their size */
gsize pl_rom_append_section(GByteArray *image, const PlRomSection *part, const PlRomChange *changes,
                            guint n_changes);

PlRomWrap pl_rom_get_wrap(const PlRom *rom);

/** Returns: (transfer full): the content, wrapped anew with the plainest possible header */
GByteArray *pl_rom_rewrap(const PlRom *rom, PlRomWrap wrap);

/* Each format fills in a ROM that has only its image, and builds the image of a derived one. */

gboolean pl_cartridge_sniff(const guint8 *head, gsize size);
gboolean pl_cartridge_parse(PlRom *rom, GError **error);
gboolean pl_cartridge_build(const PlRom *rom, const PlRomChange *changes, guint n_changes,
                            PlRomBoard board, GByteArray *image, GError **error);
void pl_cartridge_append_wrap(const PlRom *rom, PlRomWrap wrap, GByteArray *image);

gboolean pl_disk_sniff(const guint8 *head, gsize size);
gboolean pl_disk_parse(PlRom *rom, GError **error);
gboolean pl_disk_build(const PlRom *rom, const PlRomChange *changes, guint n_changes,
                       GByteArray *image, GError **error);
void pl_disk_append_wrap(const PlRom *rom, GByteArray *image);

/** Renews the checksums in @image, a changed copy of the bytes of @rom. */
void pl_disk_seal(const PlRom *rom, guint8 *image);

/** Returns: (transfer full) (nullable): the sides as a .qd image has them, or as an .fds does */
GBytes *pl_disk_reshape(const PlRom *rom, gboolean as_qd, GError **error);

/** Returns: whether @rom has another label than @old, while its program still names that of @old */
gboolean pl_disk_asks_for_old_label(const PlRom *rom, const PlRom *old);

/** Sets an error that says what the file is instead of a ROM, and what is needed. */
void pl_foreign_set_error(const guint8 *data, gsize size, GError **error);

/** Grows @array to @size with zeros, or shortens it. */
void pl_byte_array_resize(GByteArray *array, gsize size);
