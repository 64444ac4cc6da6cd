/* pl-rom.h: a cartridge or disk image in memory. Knows the container, nothing about the game.
 *
 * A ROM is immutable and may be shared between threads. It is the bytes of a file plus a list of
 * the parts found in them: trainer, PRG and CHR for a cartridge, the files for a disk. Whatever
 * lies outside the parts, such as an odd header or text after the last bank, is kept as it is.
 *
 * To change bytes in place, copy pl_rom_get_bytes(), write at a part's `offset` and call
 * pl_rom_revise(). To change a part's size or the mapper, use pl_rom_derive().
 *
 * Reading files and zips is in pl-rom-file.h; patches are in pl-patch.h.
 */
#pragma once

#include <glib.h>

#define PL_ROM_ERROR (pl_rom_error_quark())

typedef enum {
    PL_ROM_ERROR_FOREIGN,    /* some other kind of file */
    PL_ROM_ERROR_DAMAGED,    /* the right kind of file, but cut short or inconsistent */
    PL_ROM_ERROR_TOO_LARGE,  /* past a stated limit, or more than the container can hold */
    PL_ROM_ERROR_AMBIGUOUS,  /* a zip with several ROMs, of which none was named */
    PL_ROM_ERROR_WRONG_BASE, /* a patch that was made for another file */
} PlRomError;

typedef enum {
    PL_ROM_FORM_INES,
    PL_ROM_FORM_NES2,
    PL_ROM_FORM_BARE_CARTRIDGE, /* no header; the board is inferred from the size */
    PL_ROM_FORM_FDS,
    PL_ROM_FORM_BARE_DISK,
    PL_ROM_FORM_QD, /* a disk that keeps the checksum of each block */
} PlRomForm;

typedef enum {
    PL_ROM_MIRRORING_HORIZONTAL,
    PL_ROM_MIRRORING_VERTICAL,
    PL_ROM_MIRRORING_FOUR_SCREEN,
} PlRomMirroring;

typedef enum {
    PL_ROM_REGION_UNSTATED, /* most dumps, European ones too: only their code can tell */
    PL_ROM_REGION_NTSC,
    PL_ROM_REGION_PAL,
} PlRomRegion;

typedef enum {
    PL_ROM_SECTION_TRAINER,
    PL_ROM_SECTION_PRG,       /* all PRG banks of a cartridge, or a disk file that the CPU loads */
    PL_ROM_SECTION_CHR,       /* all CHR banks of a cartridge, or a disk file of tiles */
    PL_ROM_SECTION_NAMETABLE, /* disks only */
} PlRomSectionKind;

/* The number that iNES reserves for the disk adapter. */
#define PL_ROM_MAPPER_DISK 20
#define PL_ROM_SECTION_NAME_LENGTH 8
#define PL_ROM_MAX_SIZE ((gsize)16 << 20)

typedef struct {
    PlRomSectionKind kind;
    char name[PL_ROM_SECTION_NAME_LENGTH + 1]; /* printable ASCII: "PRG", "CHR", "SM2MAIN"... */
    guint8 id;            /* disk: the number by which the game loads the file */
    guint8 side;          /* disk: from 0 */
    gboolean boots;       /* disk: loaded at power-on */
    gboolean is_hidden;   /* disk: past the count of files, where the BIOS does not look */
    guint16 load_address; /* disk file or trainer: CPU or PPU address */
    gsize offset;         /* of the first byte, in pl_rom_get_bytes() */
    gsize size;
    const guint8 *data; /* owned by the ROM */
} PlRomSection;

/* New contents, of any size, for a part. */
typedef struct {
    const PlRomSection *part;
    GBytes *contents;
} PlRomChange;

/* How a cartridge is wired. */
typedef struct {
    guint mapper;
    PlRomMirroring mirroring;
    gboolean battery;
} PlRomBoard;

typedef struct PlRom PlRom;

/**
 * pl_rom_new:
 * @image: (transfer none): the whole file, header included; referenced, never changed
 *
 * Returns: (transfer full) (nullable): the ROM, or %NULL with a %PL_ROM_ERROR that says what the
 *   file is instead
 */
PlRom *pl_rom_new(GBytes *image, GError **error);
PlRom *pl_rom_ref(PlRom *rom);
void pl_rom_unref(PlRom *rom);

/** Returns: (transfer none): the whole file */
GBytes *pl_rom_get_bytes(const PlRom *rom);
PlRomForm pl_rom_get_form(const PlRom *rom);
gboolean pl_rom_is_disk(const PlRom *rom);
guint pl_rom_get_mapper(const PlRom *rom);
PlRomMirroring pl_rom_get_mirroring(const PlRom *rom);
PlRomBoard pl_rom_get_board(const PlRom *rom);
PlRomRegion pl_rom_get_region(const PlRom *rom);

/**
 * pl_rom_get_damage:
 *
 * A disk opens as long as any of its files can be read.
 *
 * Returns: (nullable): a sentence that says which file cannot be, or fails its checksum
 */
const char *pl_rom_get_damage(const PlRom *rom);

/** Returns: the offset of the blank that follows the last file of a disk */
gsize pl_disk_get_end_of_files(const PlRom *rom);

/* Parts come in file order. A cartridge always has PRG; it has no CHR if it uses CHR RAM. */
guint pl_rom_get_n_sections(const PlRom *rom);
const PlRomSection *pl_rom_get_section(const PlRom *rom, guint index);

/** Returns: (nullable): the first part of that kind */
const PlRomSection *pl_rom_find_section(const PlRom *rom, PlRomSectionKind kind);

/** Returns: (nullable): the first part of that name */
const PlRomSection *pl_rom_find_named_section(const PlRom *rom, const char *name);

/**
 * pl_rom_revise:
 * @image: (transfer none): a copy of the bytes of @rom, changed only within its parts or the blank
 *
 * As pl_rom_new(), and renews the checksums that the changes have outdated.
 */
PlRom *pl_rom_revise(const PlRom *rom, GBytes *image, GError **error);

/**
 * pl_rom_derive:
 * @changes: (array length=n_changes): parts of @rom to replace
 * @board: (nullable): another board for a cartridge, or %NULL to keep it
 *
 * Makes a ROM of the same form, in which only those header bytes differ that must. The exception
 * is a cartridge with no header, which gains one when its size or board changes.
 *
 * Returns: (transfer full) (nullable): the new ROM, or %NULL if the container cannot hold it
 */
PlRom *pl_rom_derive(const PlRom *rom, const PlRomChange *changes, guint n_changes,
                     const PlRomBoard *board, GError **error);

/**
 * pl_rom_get_content:
 *
 * Returns: (transfer full): what all dumps of one release share, and so what to checksum: PRG and
 *   CHR of a cartridge, or the sides of a disk, without header, trainer, checksums or trailing
 * bytes
 */
GBytes *pl_rom_get_content(const PlRom *rom);

/** Returns: the CRC-32 of pl_rom_get_content() */
guint32 pl_rom_get_content_crc32(const PlRom *rom);

/** Returns: the CRC-32 of any bytes. For other digests there is g_compute_checksum_for_bytes(). */
guint32 pl_crc32(gconstpointer data, gsize size);

/** Returns: a stable, untranslated name such as "ines" */
const char *pl_rom_form_get_id(PlRomForm form);

/** Returns: how the name of such a file ends, such as ".nes" */
const char *pl_rom_form_get_suffix(PlRomForm form);

/** Returns: a translated name such as "NES 2.0" */
const char *pl_rom_form_get_label(PlRomForm form);

GQuark pl_rom_error_quark(void);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlRom, pl_rom_unref)
