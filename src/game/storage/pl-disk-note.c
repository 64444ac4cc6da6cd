/* A note on a disk that says which file holds each area.
 *
 * An area that no world uses has only an address, and the bytes there may make sense in several
 * files. The note is written when they do. It lies in the blank after the last file, where no drive
 * or emulator looks: a heading, and then the bank of each area in order of pointer.
 */
#include "game/model/pl-game-private.h"

#define HEADING "PLUMBLINE FILES 1"
#define NOTE_SIZE (sizeof HEADING + PL_N_POINTERS)
#define GAP 16

/* Returns: the offset of the note, or of the blank for one; -1 if other bytes are there */
static gssize find_note(PlRom *rom)
{
    static const guint8 blank[NOTE_SIZE];
    gsize size = 0;
    const guint8 *image = g_bytes_get_data(pl_rom_get_bytes(rom), &size);
    gsize offset = pl_rom_is_disk(rom) ? pl_disk_get_end_of_files(rom) + GAP : size;

    if (offset + NOTE_SIZE > size)
        return -1;
    return memcmp(image + offset, HEADING, sizeof HEADING) == 0 ||
                   memcmp(image + offset, blank, NOTE_SIZE) == 0
               ? (gssize)offset
               : -1;
}

guint pl_disk_note_read(PlRom *rom, guint index)
{
    const guint8 *image = g_bytes_get_data(pl_rom_get_bytes(rom), NULL);
    gssize offset = find_note(rom);

    return offset >= 0 ? image[offset + sizeof HEADING + index] : 0;
}

void pl_disk_note_write(PlRom *rom, PlRomWriter *image, const guint8 banks[PL_N_POINTERS])
{
    gssize offset = find_note(rom);

    if (offset < 0)
        return;
    memset(image->bytes + offset, 0, NOTE_SIZE);
    if (banks != NULL) {
        memcpy(image->bytes + offset, HEADING, sizeof HEADING);
        memcpy(image->bytes + offset + sizeof HEADING, banks, PL_N_POINTERS);
    }
}
