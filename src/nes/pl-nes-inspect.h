/* pl-nes-inspect.h: looking inside the console between frames, changing it, and calling its code.
 *
 * Peeks and pokes take no emulated time and have no side effects.
 */
#pragma once

#include "nes/pl-nes.h"

/* These point into the console, may be written, and stay valid as long as it does. */
guint8 *pl_nes_get_ram(PlNes *nes);
guint8 *pl_nes_get_wram(PlNes *nes);
guint8 *pl_nes_get_oam(PlNes *nes);

/** Returns: the byte of RAM or ROM that is mapped at @address, or 0 where there is none */
guint8 pl_nes_peek(const PlNes *nes, guint16 address);
/** Changes the byte of RAM, or of the console's own copy of the ROM, mapped at @address. */
void pl_nes_poke(PlNes *nes, guint16 address, guint8 value);

/** The same on the PPU's bus: tiles, nametables and palette. */
guint8 pl_nes_peek_video(const PlNes *nes, guint16 address);
void pl_nes_poke_video(PlNes *nes, guint16 address, guint8 value);

/** Returns: the offset in PRG ROM of what is mapped at @address now, or -1 if it is not that */
gssize pl_nes_find_in_prg(const PlNes *nes, guint16 address);

typedef enum {
    PL_NES_LAYER_BACKGROUND,
    PL_NES_LAYER_SPRITES,
} PlNesLayer;

/** Returns: whether sprites are two tiles high now, and so take theirs from both pattern tables */
gboolean pl_nes_has_tall_sprites(const PlNes *nes);

/** Returns: the address of the pattern table that @layer has now; the first for tall sprites */
guint16 pl_nes_get_pattern_table(const PlNes *nes, PlNesLayer layer);

/**
 * pl_nes_find_in_chr:
 * @address: in the pattern tables, below %PL_NES_NAMETABLE_ADDRESS
 *
 * Returns: the offset in CHR ROM from which @layer would fetch @address now, or -1 for CHR RAM
 */
gssize pl_nes_find_in_chr(const PlNes *nes, PlNesLayer layer, guint16 address);

/** Writes as a store instruction would, side effects included: this is how to switch a bank. */
void pl_nes_write(PlNes *nes, guint16 address, guint8 value);

typedef enum {
    PL_NES_CHANNEL_PULSE_1 = 1 << 0,
    PL_NES_CHANNEL_PULSE_2 = 1 << 1,
    PL_NES_CHANNEL_TRIANGLE = 1 << 2,
    PL_NES_CHANNEL_NOISE = 1 << 3,
    PL_NES_CHANNEL_DISK = 1 << 5,
} PlNesChannel;

/** Keeps the #PlNesChannel flags in @channels, and no others, from the mixer. No program can tell.
 */
void pl_nes_mute(PlNes *nes, guint channels);

/** Runs before each write to a register of the APU, or of the disk system's sound. */
typedef void (*PlNesListener)(guint16 address, guint8 value, gpointer user_data);

/** @listener: (nullable) */
void pl_nes_set_listener(PlNes *nes, PlNesListener listener, gpointer user_data);

/** Loads each file of the disk that has @id, at once. Returns: whether there was one */
gboolean pl_nes_load_disk_file(PlNes *nes, guint8 id);

typedef struct {
    guint16 pc;
    guint8 a, x, y, s, p;
} PlNesRegisters;

PlNesRegisters pl_nes_get_registers(const PlNes *nes);
void pl_nes_set_registers(PlNes *nes, const PlNesRegisters *registers);
/** Returns: the CPU cycles since power-on, those of calls included */
guint64 pl_nes_get_cycle_count(const PlNes *nes);

typedef enum {
    PL_NES_ACCESS_READ = 1 << 0, /* of an operand; not dummy reads, pointers or the stack */
    PL_NES_ACCESS_WRITE = 1 << 1,
    PL_NES_ACCESS_EXECUTE = 1 << 2,
} PlNesAccessKind;

typedef struct {
    PlNesAccessKind kind;
    guint16 address;
    guint8 value;             /* read, about to be written, or the opcode */
    PlNesRegisters registers; /* as the instruction found them; pc is its address */
} PlNesAccess;

/** Runs before the access, so a peek gives the old value. It must not run the console. */
typedef void (*PlNesWatchFunc)(PlNes *nes, const PlNesAccess *access, gpointer user_data);

typedef struct {
    guint16 first, last; /* inclusive */
    guint kinds;         /* PlNesAccessKind flags */
} PlNesWatch;

typedef struct {
    guint16 address;
    guint8 a, x, y;
    guint64 max_cycles;

    const PlNesWatch *watches; /* nullable */
    gsize n_watches;
    PlNesWatchFunc func;
    gpointer user_data;
} PlNesCall;

typedef enum {
    PL_NES_CALL_RETURNED,
    PL_NES_CALL_TIMED_OUT,
    PL_NES_CALL_JAMMED,
} PlNesCallResult;

/**
 * pl_nes_call:
 * @registers: (out) (optional): the registers when the subroutine ended
 *
 * Runs a subroutine on the present stack, with interrupts held off, then restores the CPU's
 * registers whatever the result. The other chips take its writes but stand still, so play goes on
 * afterwards from the same moment, and a routine that waits for the PPU times out.
 */
PlNesCallResult pl_nes_call(PlNes *nes, const PlNesCall *call, PlNesRegisters *registers);
