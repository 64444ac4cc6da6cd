/* pl-fds.h: the Famicom Disk System, without its BIOS or its drive.
 *
 * pl-fds.c is the adapter: RAM, timer and ports. pl-fds-sound.c is its sound channel. The disk, in
 * pl-fds-disk.c, is a list of files that load at once. pl-fds-bios.c does in C what the BIOS's
 * start-up, interrupt handlers and routines are documented to do.
 */
#pragma once

#include "nes/pl-nes.h"

#include <stdbool.h>

#define PL_FDS_CONTROL_ADDRESS 0x4025
#define PL_FDS_WAVE_ADDRESS 0x4040
#define PL_FDS_BIOS_ADDRESS 0xE000
#define PL_FDS_BIOS_SIZE 0x2000
#define PL_FDS_WAVE_SIZE 64
#define PL_DISK_MAX_FILES 255

typedef struct {
    guint32 wait; /* cycles */
    guint8 control;
    guint8 gain;
} PlFdsEnvelope;

typedef struct {
    guint64 cycle;
    guint32 wave_position, modulation_position; /* 16 bits of fraction */
    guint8 regs[16];
    guint8 wave[PL_FDS_WAVE_SIZE];
    guint8 modulation[PL_FDS_WAVE_SIZE];
    PlFdsEnvelope volume, depth;
    gint8 bias;
    guint8 output;
} PlFdsSound;

typedef struct {
    guint16 timer_period; /* the mapper's due cycle is when the timer runs out */
    guint8 timer_control;
    guint8 enables;
    guint8 control;
    PlFdsSound sound;
} PlFds;

typedef struct {
    guint8 id;
    PlNesFileKind kind;
    guint16 address;
    guint offset, size; /* in the disk's bytes */
} PlDiskEntry;

typedef struct {
    PlDiskEntry *files; /* room for PL_DISK_MAX_FILES */
    guint n_files;
    guint8 boot_id;
    guint8 *bytes;
    guint8 *bios;
} PlDisk;

typedef struct {
    bool wanted[G_MAXUINT8 + 1];
} PlDiskIds;

bool pl_disk_init(PlDisk *disk, const PlNesCartridge *cartridge, GError **error);
void pl_disk_clear(PlDisk *disk);
/** These load files in the disk's order. Returns: how many */
guint pl_disk_load(PlNes *nes, const PlDiskIds *ids);
guint pl_disk_load_boot_files(PlNes *nes);
/**
 * Makes @file, whose offset is ignored, the disk's last, at @index. Its bytes come from @source.
 * Returns: %FALSE if it does not fit
 */
bool pl_disk_write(PlNes *nes, guint index, PlDiskEntry file, guint16 source, bool from_video);

/** Returns: (transfer full): what the CPU reads at $E000: jam opcodes, and vectors to them */
guint8 *pl_fds_bios_new(void);
bool pl_fds_bios_stand_in(PlNes *nes);

void pl_fds_sound_power(PlFdsSound *sound);
void pl_fds_sound_catch_up(PlNes *nes);
guint8 pl_fds_sound_read(PlNes *nes, guint16 address);
void pl_fds_sound_write(PlNes *nes, guint16 address, guint8 value);
