/* Reads Famicom Disk System images, as far as their blocks can be followed. */
#include "rom/pl-disk-blocks.h"

#include <glib/gi18n.h>

/* The drive's CRC-16, low bit first. It takes in the mark that ends the gap before a block. */
#define CHECKSUM_POLYNOMIAL 0x8408
#define GAP_END_MARK 0x80

gboolean pl_disk_sniff(const guint8 *head, gsize size)
{
    return pl_has_magic(head, size, PL_DISK_HEADER_MAGIC) ||
           pl_has_magic(head, size, PL_DISK_SIDE_MAGIC);
}

static guint16 add_to_checksum(guint16 checksum, guint8 byte)
{
    checksum ^= byte;
    for (int bit = 0; bit < 8; bit++)
        checksum = checksum >> 1 ^ (checksum & 1 ? CHECKSUM_POLYNOMIAL : 0);
    return checksum;
}

guint16 pl_disk_compute_checksum(const guint8 *image, PlRomSpan block)
{
    guint16 checksum = add_to_checksum(0, GAP_END_MARK);

    for (gsize i = 0; i < block.size; i++)
        checksum = add_to_checksum(checksum, image[block.offset + i]);
    return checksum;
}

gboolean pl_disk_checksum_holds(const guint8 *image, PlRomSpan block)
{
    guint16 checksum = pl_disk_read_checksum(image, block);

    return checksum == 0 || checksum == pl_disk_compute_checksum(image, block);
}

/* A walk along the blocks of one side. */
typedef struct {
    PlRom *rom;
    guint side;
    gsize at, end;
    gsize checksum_size;
} Walk;

/* The first fault is kept, since later ones tend to follow from it. */
G_GNUC_PRINTF(2, 3) static void note_damage(PlRom *rom, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    if (rom->damage == NULL)
        rom->damage = g_strdup_vprintf(format, arguments);
    va_end(arguments);
}

static gboolean has_block(const Walk *walk, gsize at, guint8 code, gsize size)
{
    return at + size + walk->checksum_size <= walk->end && walk->rom->data[at] == code;
}

/* Returns: whether the block's checksum holds */
static gboolean take_block(Walk *walk, gsize size)
{
    PlRomSpan block = { walk->at, size };

    g_array_append_val(walk->rom->blocks, block);
    walk->at += size + walk->checksum_size;
    return walk->checksum_size == 0 || pl_disk_checksum_holds(walk->rom->data, block);
}

static guint16 read_word(const guint8 *bytes)
{
    return bytes[0] | bytes[1] << 8;
}

static gsize get_data_block(const Walk *walk)
{
    return walk->at + PL_FILE_END + walk->checksum_size;
}

/* Returns: %FALSE if the side has no room for another file */
static gboolean read_file_header(const Walk *walk, PlRomSection *part)
{
    static const PlRomSectionKind kinds[] = { PL_ROM_SECTION_PRG, PL_ROM_SECTION_CHR,
                                              PL_ROM_SECTION_NAMETABLE };

    if (get_data_block(walk) >= walk->end)
        return FALSE;

    const guint8 *file = walk->rom->data + walk->at;
    *part = (PlRomSection){ .kind = kinds[MIN(file[PL_FILE_KIND], G_N_ELEMENTS(kinds) - 1)],
                            .id = file[PL_FILE_ID],
                            .side = walk->side,
                            .load_address = read_word(file + PL_FILE_ADDRESS),
                            .offset = get_data_block(walk) + PL_DATA_BYTES,
                            .size = read_word(file + PL_FILE_SIZE) };
    for (int i = 0; i < PL_ROM_SECTION_NAME_LENGTH; i++) {
        guint8 letter = file[PL_FILE_NAME + i];
        part->name[i] = g_ascii_isprint(letter) ? (char)letter : ' ';
    }
    g_strchomp(part->name);
    return TRUE;
}

static gboolean has_file(const Walk *walk, PlRomSection *part)
{
    return read_file_header(walk, part) && has_block(walk, walk->at, PL_BLOCK_FILE, PL_FILE_END) &&
           has_block(walk, get_data_block(walk), PL_BLOCK_DATA, PL_DATA_BYTES + part->size);
}

/* Either block's code, with a name, shows that a file was meant to begin where the walk stopped. */
static gboolean has_broken_file(const Walk *walk, PlRomSection *part)
{
    return read_file_header(walk, part) && g_ascii_isalnum(part->name[0]) &&
           (walk->rom->data[walk->at] == PL_BLOCK_FILE ||
            walk->rom->data[get_data_block(walk)] == PL_BLOCK_DATA);
}

static void explain_stop(const Walk *walk, guint n_files, guint count)
{
    PlRom *rom = walk->rom;
    PlRomSection part;

    if (has_broken_file(walk, &part))
        note_damage(rom, _("The file %s cannot be read: its size or a block code is wrong."),
                    part.name);
    else if (n_files == 0)
        note_damage(rom, _("No file on side %u can be read."), walk->side + 1);
    else
        note_damage(rom,
                    _("Side %u counts %u files, but none can be read after %s: that file’s size or "
                      "the count is wrong, or the next file is lost."),
                    walk->side + 1, count, pl_rom_get_section(rom, rom->parts->len - 1)->name);
}

/* Files past the stated count are listed too: games hid them there from copiers. */
static void walk_files(Walk *walk, guint count, guint8 last_boot_id)
{
    guint n_files = 0;

    for (PlRomSection part; n_files <= G_MAXUINT8 && has_file(walk, &part); n_files++) {
        gboolean header_holds = take_block(walk, PL_FILE_END);
        gboolean data_holds = take_block(walk, PL_DATA_BYTES + part.size);

        part.is_hidden = n_files >= count;
        part.boots = !part.is_hidden && part.id <= last_boot_id;
        pl_rom_add_section(walk->rom, part);
        if (!header_holds || !data_holds)
            note_damage(walk->rom, _("The file %s does not match its checksum."), part.name);
    }
    if (n_files < count)
        explain_stop(walk, n_files, count);
}

static void walk_side(Walk *walk)
{
    const guint8 *label = walk->rom->data + walk->at;
    gsize count_block = walk->at + PL_LABEL_END + walk->checksum_size;
    gboolean has_label = pl_has_magic(label, walk->end - walk->at, PL_DISK_SIDE_MAGIC);

    if (!has_label && walk->side > 0)
        return; /* a later side may be blank */
    if (!has_label || !has_block(walk, count_block, PL_BLOCK_COUNT, PL_COUNT_END)) {
        note_damage(walk->rom, _("The label or the count of files on side %u cannot be read."),
                    walk->side + 1);
        return;
    }

    gboolean label_holds = take_block(walk, PL_LABEL_END);
    gboolean count_holds = take_block(walk, PL_COUNT_END);
    if (!label_holds || !count_holds)
        note_damage(walk->rom,
                    _("The label or the count of files on side %u does not match its checksum."),
                    walk->side + 1);
    walk_files(walk, walk->rom->data[count_block + PL_COUNT_FILES], label[PL_LABEL_LAST_BOOT_ID]);
}

/* The label's checksum may begin with the very code that follows the label of an .fds image. */
static gboolean is_qd(const guint8 *side, gsize size)
{
    gsize count_block = PL_LABEL_END + pl_disk_shape(TRUE).checksum_size;
    gsize file_block = count_block + PL_COUNT_END + pl_disk_shape(TRUE).checksum_size;

    return size > file_block && side[count_block] == PL_BLOCK_COUNT &&
           (side[PL_LABEL_END] != PL_BLOCK_COUNT || side[file_block] == PL_BLOCK_FILE);
}

static void explain_truncation(const Walk *walk, gsize needed, GError **error)
{
    const PlRom *rom = walk->rom;
    PlRomSection part;

    if (has_broken_file(walk, &part))
        g_set_error(error, PL_ROM_ERROR, PL_ROM_ERROR_DAMAGED,
                    _("This disk image is truncated in its file %s: it should have %zu bytes but "
                      "has %zu. Try another copy."),
                    part.name, needed, rom->size);
    else if (rom->parts->len > 0)
        g_set_error(error, PL_ROM_ERROR, PL_ROM_ERROR_DAMAGED,
                    _("This disk image is truncated after its file %s: it should have %zu bytes "
                      "but has %zu. Try another copy."),
                    pl_rom_get_section(rom, rom->parts->len - 1)->name, needed, rom->size);
    else
        g_set_error(error, PL_ROM_ERROR, PL_ROM_ERROR_DAMAGED,
                    _("This disk image is truncated: it should have %zu bytes but has %zu. "
                      "Try another copy."),
                    needed, rom->size);
}

gboolean pl_disk_parse(PlRom *rom, GError **error)
{
    gsize header =
        pl_has_magic(rom->data, rom->size, PL_DISK_HEADER_MAGIC) ? PL_ROM_HEADER_SIZE : 0;
    gsize start = MIN(header, rom->size);

    rom->form = header > 0 ? PL_ROM_FORM_FDS : PL_ROM_FORM_BARE_DISK;
    if (is_qd(rom->data + start, rom->size - start))
        rom->form = PL_ROM_FORM_QD;

    PlDiskShape shape = pl_disk_get_shape(rom);
    guint n_sides = MIN((rom->size - start) / shape.side_size, G_MAXUINT8);
    if (n_sides == 0) {
        Walk walk = { rom, 0, start, rom->size, shape.checksum_size };
        walk_side(&walk);
        explain_truncation(&walk, header + shape.side_size, error);
        return FALSE;
    }

    rom->board = (PlRomBoard){ PL_ROM_MAPPER_DISK, PL_ROM_MIRRORING_HORIZONTAL };
    rom->region = PL_ROM_REGION_NTSC;
    rom->content = (PlRomSpan){ start, n_sides * shape.side_size };
    for (guint side = 0; side < n_sides; side++) {
        gsize at = start + side * shape.side_size;
        walk_side(&(Walk){ rom, side, at, at + shape.side_size, shape.checksum_size });
    }
    if (rom->damage == NULL || rom->parts->len > 0)
        return TRUE;
    /* Translators: %s is a sentence such as "No file on side 1 can be read." */
    g_set_error(error, PL_ROM_ERROR, PL_ROM_ERROR_DAMAGED,
                _("This disk image is damaged. %s Try another copy."), rom->damage);
    return FALSE;
}

gsize pl_disk_get_end_of_files(const PlRom *rom)
{
    g_return_val_if_fail(rom->blocks->len > 0, rom->size);

    PlRomSpan last = g_array_index(rom->blocks, PlRomSpan, rom->blocks->len - 1);
    return last.offset + last.size + pl_disk_get_shape(rom).checksum_size;
}

static gboolean part_contains(const PlRomSection *part, const guint8 *bytes, gsize size)
{
    for (gsize at = 0; at + size <= part->size; at++)
        if (memcmp(part->data + at, bytes, size) == 0)
            return TRUE;
    return FALSE;
}

gboolean pl_disk_asks_for_old_label(const PlRom *rom, const PlRom *old)
{
    const guint8 *id = old->data + old->content.offset + PL_LABEL_ID;
    const gsize size = PL_LABEL_LAST_BOOT_ID - PL_LABEL_ID;

    if (memcmp(rom->data + rom->content.offset + PL_LABEL_ID, id, size) == 0)
        return FALSE;
    for (guint i = 0; i < rom->parts->len; i++)
        if (part_contains(pl_rom_get_section(rom, i), id, size))
            return TRUE;
    return FALSE;
}
