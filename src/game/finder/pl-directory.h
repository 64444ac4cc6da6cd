/* pl-directory.h: how a cartridge that was made from a disk describes its views.
 *
 * Such a cartridge has a whole bank for each state of the disk's memory, so it has many bytes more
 * than once. The layout leads to only one of them. The others are copies, which are renewed
 * whenever the file changes. See docs/layout.md.
 */
#pragma once

#include "game/layout/pl-engine-symbols.h"
#include "game/layout/pl-layout.h"

/** ROMs store these numbers. An offset counts from the start of PRG. */
typedef enum {
    PL_ENTRY_VIEW,    /* the PlFileList and series of a view, to which the next entries apply */
    PL_ENTRY_ENDING,  /* the same for the layout's `ending` */
    PL_ENTRY_WORLDS,  /* its first world, and the start and size of its series */
    PL_ENTRY_PROGRAM, /* an offset, a size, and the address at which the CPU finds those bytes */
    PL_ENTRY_TILES,   /* the same for the PPU */
    PL_ENTRY_SYMBOL,  /* a symbol, its address and its size */
    PL_ENTRY_LACK,    /* a symbol that the view does not have */
    PL_ENTRY_COPY,    /* an offset, a size, and the offset of a copy of those bytes */
} PlEntryKind;

/** Appends an entry to the bytes of a directory. */
void pl_directory_add(GByteArray *directory, PlEntryKind kind, guint a, guint b, guint c);

/** Gives @layout the memory and views that its directory describes, if it has one. */
void pl_directory_read(PlLayout *layout, PlRom *rom);

/** Brings the copies in @file, which has @layout, up to date. */
void pl_directory_renew_copies(const PlLayout *layout, guint8 *file, gsize size);

/** Returns: whether the game is on a disk, or on a cartridge that Expand made of one */
static inline gboolean pl_layout_is_of_disk(const PlLayout *layout, const PlRom *rom)
{
    return pl_rom_is_disk(rom) || pl_layout_has(layout, PL_SYMBOL_DIRECTORY);
}
