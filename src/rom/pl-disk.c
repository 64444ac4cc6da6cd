/* Famicom Disk System images. Each side is a run of blocks, with neither gaps nor checksums: the
 * disk's description, the number of files, and then a header block and a data block for each file.
 */
#include "rom/pl-rom-private.h"

#include <glib/gi18n.h>

#define HEADER_MAGIC "FDS\x1a"
#define SIDE_MAGIC "\x01*NINTENDO-HVC*"
#define SIDE_SIZE 65500
#define HEADER_SIDES 4

enum {
    BLOCK_COUNT = 2,
    BLOCK_FILE = 3,
    BLOCK_DATA = 4,
};

/* Offsets in a side. */
enum {
    SIDE_LAST_BOOT_ID = 25,
    SIDE_COUNT_BLOCK = 56,
    SIDE_FILE_COUNT,
    SIDE_FILES,
};

/* Offsets from the start of a file's header block. */
enum {
    FILE_ID = 2,
    FILE_NAME,
    FILE_ADDRESS = FILE_NAME + PL_ROM_PART_NAME_LENGTH,
    FILE_SIZE = FILE_ADDRESS + 2,
    FILE_KIND = FILE_SIZE + 2,
    FILE_DATA_BLOCK,
    FILE_DATA,
};

gboolean pl_disk_sniff(const guint8 *head, gsize size)
{
    return pl_has_magic(head, size, HEADER_MAGIC) || pl_has_magic(head, size, SIDE_MAGIC);
}

static guint16 read_word(const guint8 *bytes)
{
    return bytes[0] | bytes[1] << 8;
}

static gboolean has_file_at(const guint8 *side, gsize at)
{
    return at + FILE_DATA <= SIDE_SIZE && side[at] == BLOCK_FILE &&
           side[at + FILE_DATA_BLOCK] == BLOCK_DATA &&
           at + FILE_DATA + read_word(side + at + FILE_SIZE) <= SIDE_SIZE;
}

static PlRomPart read_file_header(const guint8 *file)
{
    static const PlRomPartKind kinds[] = { PL_ROM_PART_PRG, PL_ROM_PART_CHR,
                                           PL_ROM_PART_NAMETABLE };
    PlRomPart part = { .kind = kinds[MIN(file[FILE_KIND], G_N_ELEMENTS(kinds) - 1)],
                       .id = file[FILE_ID],
                       .load_address = read_word(file + FILE_ADDRESS),
                       .size = read_word(file + FILE_SIZE) };

    for (int i = 0; i < PL_ROM_PART_NAME_LENGTH; i++)
        part.name[i] = g_ascii_isprint(file[FILE_NAME + i]) ? (char)file[FILE_NAME + i] : ' ';
    g_strchomp(part.name);
    return part;
}

/* Files past the stated count are listed too: games hid them there from copiers. */
static gboolean parse_side(PlRom *rom, guint number, gsize offset)
{
    const guint8 *side = rom->data + offset;
    guint n_files = 0;

    if (!pl_has_magic(side, SIDE_SIZE, SIDE_MAGIC))
        return number > 0; /* a later side may be blank */
    if (side[SIDE_COUNT_BLOCK] != BLOCK_COUNT)
        return FALSE;

    for (gsize at = SIDE_FILES; n_files <= G_MAXUINT8 && has_file_at(side, at); n_files++) {
        PlRomPart part = read_file_header(side + at);
        part.side = number;
        part.boots = n_files < side[SIDE_FILE_COUNT] && part.id <= side[SIDE_LAST_BOOT_ID];
        part.offset = offset + at + FILE_DATA;
        pl_rom_add_part(rom, part);
        at += FILE_DATA + part.size;
    }
    return n_files >= side[SIDE_FILE_COUNT];
}

gboolean pl_disk_parse(PlRom *rom, GError **error)
{
    gsize start = pl_has_magic(rom->data, rom->size, HEADER_MAGIC) ? PL_ROM_HEADER_SIZE : 0;

    if (rom->size < start + SIDE_SIZE) {
        g_set_error(error, PL_ROM_ERROR, PL_ROM_ERROR_DAMAGED,
                    _("This disk image is truncated: it should have %zu bytes but has %zu. "
                      "Try another copy."),
                    start + SIDE_SIZE, rom->size);
        return FALSE;
    }

    guint n_sides = MIN((rom->size - start) / SIDE_SIZE, G_MAXUINT8);
    rom->form = start > 0 ? PL_ROM_FORM_FDS : PL_ROM_FORM_BARE_DISK;
    rom->board = (PlRomBoard){ PL_ROM_MAPPER_DISK, PL_ROM_MIRRORING_HORIZONTAL };
    rom->region = PL_ROM_REGION_NTSC;
    rom->content = (PlRomSpan){ start, n_sides * SIDE_SIZE };
    for (guint side = 0; side < n_sides; side++) {
        if (parse_side(rom, side, start + side * SIDE_SIZE))
            continue;
        g_set_error(error, PL_ROM_ERROR, PL_ROM_ERROR_DAMAGED,
                    _("The files on side %u of this disk image cannot be read. It is damaged, or "
                      "not in .fds format. Try another copy."),
                    side + 1);
        return FALSE;
    }
    return TRUE;
}

void pl_disk_append_wrap(const PlRom *rom, GByteArray *image)
{
    guint8 header[PL_ROM_HEADER_SIZE] = HEADER_MAGIC;

    header[HEADER_SIDES] = rom->content.size / SIDE_SIZE;
    g_byte_array_append(image, header, sizeof header);
}

static void append_file(GByteArray *image, const PlRomPart *part, const PlRomChange *changes,
                        guint n_changes)
{
    gsize header = image->len;

    g_byte_array_append(image, part->data - FILE_DATA, FILE_DATA);
    gsize size = pl_rom_append_part(image, part, changes, n_changes);
    image->data[header + FILE_SIZE] = size & 0xff;
    image->data[header + FILE_SIZE + 1] = size >> 8 & 0xff;
}

static gboolean append_side(const PlRom *rom, guint side, const PlRomChange *changes,
                            guint n_changes, GByteArray *image, GError **error)
{
    gsize start = image->len;
    gsize end = start + SIDE_SIZE;
    gsize old_end_of_files = start + SIDE_FILES;

    g_byte_array_append(image, rom->data + start, SIDE_FILES);
    for (guint i = 0; i < rom->parts->len; i++) {
        const PlRomPart *part = pl_rom_get_part(rom, i);
        if (part->side != side)
            continue;
        append_file(image, part, changes, n_changes);
        old_end_of_files = part->offset + part->size;
    }
    if (image->len > end) {
        g_set_error(error, PL_ROM_ERROR, PL_ROM_ERROR_TOO_LARGE,
                    _("The files need %zu bytes more than side %u of the disk holds."),
                    image->len - end, side + 1);
        return FALSE;
    }
    g_byte_array_append(image, rom->data + old_end_of_files, end - old_end_of_files);
    pl_byte_array_resize(image, end);
    return TRUE;
}

gboolean pl_disk_build(const PlRom *rom, const PlRomChange *changes, guint n_changes,
                       GByteArray *image, GError **error)
{
    g_byte_array_append(image, rom->data, rom->content.offset);
    for (guint side = 0; side < rom->content.size / SIDE_SIZE; side++)
        if (!append_side(rom, side, changes, n_changes, image, error))
            return FALSE;
    return TRUE;
}
