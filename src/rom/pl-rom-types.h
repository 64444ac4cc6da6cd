/* pl-rom-types.h: the terms in which a cartridge or disk image is described. */
#pragma once

#include "rom/pl-bytes.h"

typedef enum {
    PL_ROM_FORM_INES,
    PL_ROM_FORM_NES2,
    PL_ROM_FORM_BARE_CARTRIDGE, /* no header; the board is inferred from the size */
    PL_ROM_FORM_FDS,
    PL_ROM_FORM_BARE_DISK,
    PL_ROM_FORM_QD, /* a disk that keeps the checksum of each block */
} PlRomForm;

/* Where the content starts in a file. Dumps of one release differ in this, and so do patches. */
typedef enum {
    PL_ROM_WRAP_HEADER,
    PL_ROM_WRAP_TRAINER, /* a header and a trainer; a disk has only the header */
    PL_ROM_WRAP_NONE,
    PL_ROM_N_WRAPS,
} PlRomWrap;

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
#define PL_ROM_HEADER_SIZE 16 /* of both iNES and FDS */
#define PL_ROM_SECTION_NAME_LENGTH 8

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

/* New contents, of any size, for a section. */
typedef struct {
    const PlRomSection *section;
    GBytes *contents;
} PlRomChange;

/* How a cartridge is wired. */
typedef struct {
    guint mapper;
    PlRomMirroring mirroring;
    gboolean battery;
} PlRomBoard;

typedef struct PlRom PlRom;
