/* pl-nes-types.h: what goes into the console and comes out of it, and where its memories are.
 *
 * A cartridge is a plain description that borrows its bytes. The console copies what it needs, so
 * they may be freed as soon as it is made. Reading ROM files is another layer's job.
 */
#pragma once

#include <glib.h>

#define PL_NES_RAM_SIZE 0x800
#define PL_NES_WRAM_ADDRESS 0x6000
#define PL_NES_WRAM_SIZE 0x2000
#define PL_NES_OAM_SIZE 0x100
#define PL_NES_NAMETABLE_ADDRESS 0x2000
#define PL_NES_PALETTE_ADDRESS 0x3F00
#define PL_NES_TRAINER_SIZE 512
#define PL_NES_N_PADS 2
#define PL_NES_MAX_FRAME_SAMPLES 2048
/** The iNES number of the Famicom Disk System, whose "cartridge" is a list of files. */
#define PL_NES_MAPPER_DISK 20

typedef enum {
    PL_NES_REGION_NTSC,
    PL_NES_REGION_PAL,
} PlNesRegion;

typedef enum {
    PL_NES_MIRROR_HORIZONTAL,
    PL_NES_MIRROR_VERTICAL,
    PL_NES_MIRROR_FOUR_SCREEN,
    PL_NES_MIRROR_FIRST,
    PL_NES_MIRROR_SECOND,
} PlNesMirroring;

/** The values are those of a disk's file headers. */
typedef enum {
    PL_NES_FILE_PROGRAM,
    PL_NES_FILE_TILES,
    PL_NES_FILE_NAMETABLE,
} PlNesFileKind;

typedef struct {
    guint8 id;
    PlNesFileKind kind;
    guint16 address; /* on the CPU's bus for a program, else on the PPU's */
    const guint8 *data;
    gsize size;
} PlNesDiskFile;

typedef struct {
    guint mapper;
    PlNesMirroring mirroring;
    PlNesRegion region;

    const guint8 *prg;
    gsize prg_size;
    const guint8 *chr;
    gsize chr_size;        /* 0 gives 8 KiB of CHR RAM */
    const guint8 *trainer; /* nullable; PL_NES_TRAINER_SIZE bytes for $7000 */

    /* For PL_NES_MAPPER_DISK, in place of PRG and CHR. */
    const PlNesDiskFile *files; /* in the disk's order */
    gsize n_files;
    guint8 boot_id; /* files up to this id are loaded at power-on */
} PlNesCartridge;

/** One frame's sound, in mono. */
typedef struct {
    gint16 samples[PL_NES_MAX_FRAME_SAMPLES];
    guint n_samples;
} PlNesSound;

typedef struct PlNes PlNes;
