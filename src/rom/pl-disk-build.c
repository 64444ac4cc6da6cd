/* Writes disk images: with other files, in the other shape, or with their checksums renewed. */
#include "rom/pl-disk-blocks.h"

#include <glib/gi18n.h>

#define HEADER_SIDES 4

static void write_word(guint8 *bytes, gsize word)
{
    bytes[0] = word & 0xff;
    bytes[1] = word >> 8 & 0xff;
}

static guint count_sides(const PlRom *rom)
{
    return rom->content.size / pl_disk_get_shape(rom).side_size;
}

void pl_disk_append_wrap(const PlRom *rom, GByteArray *image)
{
    guint8 header[PL_ROM_HEADER_SIZE] = PL_DISK_HEADER_MAGIC;

    header[HEADER_SIDES] = count_sides(rom);
    g_byte_array_append(image, header, sizeof header);
}

/* A block that is as it was keeps its checksum, and so does one whose checksum was wrong: a right
 * one would vouch for damaged bytes. */
static void seal(const PlRom *rom, PlRomSpan old, guint8 *image, PlRomSpan block)
{
    gboolean keeps = rom->form == PL_ROM_FORM_QD &&
                     ((block.size == old.size &&
                       memcmp(image + block.offset, rom->data + old.offset, old.size) == 0) ||
                      !pl_disk_checksum_holds(rom->data, old));

    write_word(image + block.offset + block.size, keeps ? pl_disk_read_checksum(rom->data, old)
                                                        : pl_disk_compute_checksum(image, block));
}

void pl_disk_seal(const PlRom *rom, guint8 *image)
{
    for (guint i = 0; rom->form == PL_ROM_FORM_QD && i < rom->blocks->len; i++) {
        PlRomSpan block = g_array_index(rom->blocks, PlRomSpan, i);
        seal(rom, block, image, block);
    }
}

typedef struct {
    const PlRom *rom;
    const PlRomChange *changes;
    guint n_changes;
    PlDiskShape shape; /* of the new image */
    GByteArray *image;
} Build;

/* Returns: (nullable): the new contents of the file whose data block begins at @offset */
static GBytes *find_change(const Build *build, gsize offset)
{
    for (guint i = 0; i < build->n_changes; i++)
        if (build->changes[i].part->offset == offset + PL_DATA_BYTES)
            return build->changes[i].contents;
    return NULL;
}

static void append_block(const Build *build, PlRomSpan old)
{
    const guint8 *bytes = build->rom->data + old.offset;
    gsize next = old.offset + old.size + pl_disk_get_shape(build->rom).checksum_size;
    GBytes *contents = find_change(build, bytes[0] == PL_BLOCK_FILE ? next : old.offset);
    GByteArray *image = build->image;
    gsize start = image->len;

    if (contents != NULL && bytes[0] == PL_BLOCK_DATA) {
        g_byte_array_append(image, bytes, PL_DATA_BYTES);
        g_byte_array_append(image, g_bytes_get_data(contents, NULL), g_bytes_get_size(contents));
    } else {
        g_byte_array_append(image, bytes, old.size);
    }
    if (contents != NULL && bytes[0] == PL_BLOCK_FILE)
        write_word(image->data + start + PL_FILE_SIZE, g_bytes_get_size(contents));

    PlRomSpan block = { start, image->len - start };
    pl_byte_array_resize(image, image->len + build->shape.checksum_size);
    if (build->shape.checksum_size > 0)
        seal(build->rom, old, image->data, block);
}

static gboolean append_side(const Build *build, guint side, GError **error)
{
    const PlRom *rom = build->rom;
    PlDiskShape old_shape = pl_disk_get_shape(rom);
    gsize old_at = rom->content.offset + side * old_shape.side_size;
    gsize old_end = old_at + old_shape.side_size;
    gsize end = build->image->len + build->shape.side_size;

    for (guint i = 0; i < rom->blocks->len; i++) {
        PlRomSpan block = g_array_index(rom->blocks, PlRomSpan, i);
        if (block.offset < old_at || block.offset >= old_end)
            continue;
        append_block(build, block);
        old_at = block.offset + block.size + old_shape.checksum_size;
    }
    if (build->image->len > end) {
        g_set_error(error, PL_ROM_ERROR, PL_ROM_ERROR_TOO_LARGE,
                    _("The files need %zu bytes more than side %u of the disk holds."),
                    build->image->len - end, side + 1);
        return FALSE;
    }
    g_byte_array_append(build->image, rom->data + old_at, old_end - old_at);
    pl_byte_array_resize(build->image, end);
    return TRUE;
}

static gboolean append_sides(const Build *build, GError **error)
{
    for (guint side = 0; side < count_sides(build->rom); side++)
        if (!append_side(build, side, error))
            return FALSE;
    return TRUE;
}

gboolean pl_disk_build(const PlRom *rom, const PlRomChange *changes, guint n_changes,
                       GByteArray *image, GError **error)
{
    g_byte_array_append(image, rom->data, rom->content.offset);
    return append_sides(&(Build){ rom, changes, n_changes, pl_disk_get_shape(rom), image }, error);
}

GBytes *pl_disk_reshape(const PlRom *rom, gboolean as_qd, GError **error)
{
    g_autoptr(GByteArray) image = g_byte_array_new();

    if (!append_sides(&(Build){ rom, .shape = pl_disk_shape(as_qd), image }, error))
        return NULL;
    return g_byte_array_free_to_bytes(g_steal_pointer(&image));
}
