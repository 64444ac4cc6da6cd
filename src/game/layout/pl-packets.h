/* pl-packets.h: the form in which the game keeps palettes, text and its title: writes to the PPU.
 *
 * A packet is an address, high byte first, a control byte, and data. A list of them ends where a
 * high byte is none of the PPU's: at 0, or at $FF among the first game's texts.
 */
#pragma once

#include <glib.h>

#define PL_PACKET_HEADER_SIZE 3
#define PL_PACKET_MAX_COUNT 63

#define PL_NAMETABLE_ADDRESS 0x2000
#define PL_NAMETABLE_SIZE 0x400
#define PL_NAMETABLE_COLUMNS 32
#define PL_NAMETABLE_ROWS 30
#define PL_NAMETABLE_TILES (PL_NAMETABLE_COLUMNS * PL_NAMETABLE_ROWS)

typedef struct {
    guint16 address;
    guint count; /* of writes */
    gboolean runs_down;
    gboolean repeats; /* one byte of data */
    gsize data;       /* where that starts in the list */
} PlPacket;

/** Reads the packet at *@at of @list, and moves on. Returns: %FALSE at the end, or past @size */
gboolean pl_packet_read(const guint8 *list, gsize size, gsize *at, PlPacket *packet);

/** Appends @packet, whose own `data` does not count, to @list. */
void pl_packet_append(GByteArray *list, const PlPacket *packet, const guint8 *data);

/** Returns: where write @index goes */
static inline guint pl_packet_get_target(const PlPacket *packet, guint index)
{
    return packet->address + index * (packet->runs_down ? PL_NAMETABLE_COLUMNS : 1);
}

/** Returns: where in the list its byte is */
static inline gsize pl_packet_get_source(const PlPacket *packet, guint index)
{
    return packet->data + (packet->repeats ? 0 : index);
}

/** One screen of the background: its tiles row by row, and then its attributes. */
typedef struct {
    guint8 bytes[PL_NAMETABLE_SIZE];
    guint8 is_written[PL_NAMETABLE_SIZE];
} PlNametable;

/** Makes those writes of @list that go to either nametable. Returns: its size without the end */
gsize pl_nametable_draw(PlNametable *nametable, const guint8 *list, gsize size);

/** Returns: the index in `bytes` of the attributes of the tile at @column and @row */
guint pl_nametable_find_attributes(guint column, guint row);

/* The palette of the 2 by 2 tiles around one. */
guint pl_nametable_get_palette(const PlNametable *nametable, guint column, guint row);
void pl_nametable_set_palette(PlNametable *nametable, guint column, guint row, guint palette);
