#include "game/layout/pl-packets.h"

#define RUNS_DOWN 0x80
#define REPEATS 0x40
#define PPU_ADDRESS_SPACE 0x4000
#define N_NAMETABLES 4

#define ATTRIBUTE_TILES 4 /* a side */
#define PALETTE_BITS 2
#define PALETTE_MASK 3U

gboolean pl_packet_read(const guint8 *list, gsize size, gsize *at, PlPacket *packet)
{
    if (*at + PL_PACKET_HEADER_SIZE > size || list[*at] == 0 || list[*at] << 8 >= PPU_ADDRESS_SPACE)
        return FALSE;

    const guint8 *header = list + *at;
    guint count = header[2] & PL_PACKET_MAX_COUNT;

    /* The game counts down in a byte, and tests afterwards. */
    *packet = (PlPacket){ header[0] << 8 | header[1], count > 0 ? count : G_MAXUINT8 + 1,
                          (header[2] & RUNS_DOWN) != 0, (header[2] & REPEATS) != 0,
                          *at + PL_PACKET_HEADER_SIZE };

    gsize end = pl_packet_get_source(packet, packet->count - 1) + 1;
    if (end > size)
        return FALSE;
    *at = end;
    return TRUE;
}

void pl_packet_append(GByteArray *list, const PlPacket *packet, const guint8 *data)
{
    g_return_if_fail(packet->count >= 1 && packet->count <= PL_PACKET_MAX_COUNT);

    const guint8 header[PL_PACKET_HEADER_SIZE] = {
        packet->address >> 8,
        packet->address & G_MAXUINT8,
        packet->count | (packet->runs_down ? RUNS_DOWN : 0) | (packet->repeats ? REPEATS : 0),
    };

    g_byte_array_append(list, header, sizeof header);
    g_byte_array_append(list, data, packet->repeats ? 1 : packet->count);
}

gsize pl_nametable_draw(PlNametable *nametable, const guint8 *list, gsize size)
{
    PlPacket packet;
    gsize at = 0;

    while (pl_packet_read(list, size, &at, &packet)) {
        for (guint i = 0; i < packet.count; i++) {
            guint target = pl_packet_get_target(&packet, i) - PL_NAMETABLE_ADDRESS;

            if (target >= N_NAMETABLES * PL_NAMETABLE_SIZE)
                continue;
            nametable->bytes[target % PL_NAMETABLE_SIZE] = list[pl_packet_get_source(&packet, i)];
            nametable->is_written[target % PL_NAMETABLE_SIZE] = TRUE;
        }
    }
    return at;
}

guint pl_nametable_find_attributes(guint column, guint row)
{
    return PL_NAMETABLE_TILES + row / ATTRIBUTE_TILES * (PL_NAMETABLE_COLUMNS / ATTRIBUTE_TILES) +
           column / ATTRIBUTE_TILES;
}

static guint find_shift(guint column, guint row)
{
    return PALETTE_BITS * (row / 2 % 2 * 2 + column / 2 % 2);
}

guint pl_nametable_get_palette(const PlNametable *nametable, guint column, guint row)
{
    return nametable->bytes[pl_nametable_find_attributes(column, row)] >> find_shift(column, row) &
           PALETTE_MASK;
}

void pl_nametable_set_palette(PlNametable *nametable, guint column, guint row, guint palette)
{
    guint index = pl_nametable_find_attributes(column, row), shift = find_shift(column, row);

    nametable->bytes[index] = (nametable->bytes[index] & ~(PALETTE_MASK << shift)) | palette
                                                                                         << shift;
    nametable->is_written[index] = TRUE;
}
