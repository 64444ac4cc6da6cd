#include "rom/pl-disk.h"
#include "rom/pl-bytes.h"

#include <glib/gi18n.h>

#define HEADER_MAGIC "FDS\x1a"
#define SIDE_MAGIC "\x01*NINTENDO-HVC*"
#define HEADER_SIDES 4
#define GAP_END_MARK 0x80

/* Each block begins with its code. */
enum {
    BLOCK_COUNT = 2,
    BLOCK_FILE = 3,
    BLOCK_DATA = 4,
};

/* Offsets in each kind of block. */
enum {
    LABEL_LAST_BOOT_ID = 25,
    LABEL_END = 56,

    COUNT_FILES = 1,
    COUNT_END,

    FILE_ID = 2,
    FILE_NAME,
    FILE_ADDRESS = FILE_NAME + PL_ROM_SECTION_NAME_LENGTH,
    FILE_SIZE = FILE_ADDRESS + 2,
    FILE_KIND = FILE_SIZE + 2,
    FILE_END,

    DATA_BYTES = 1,
};

static const PlDiskShape fds_shape = { 65500, 0 };
static const PlDiskShape qd_shape = { 65536, 2 };

PlDiskShape pl_disk_get_shape(const PlRom *rom)
{
    return rom->form == PL_ROM_FORM_QD ? qd_shape : fds_shape;
}

/* Checksums */

/* The drive's CRC-16, low bit first: eight steps of its polynomial, $8408, at once. */
static guint16 add_to_checksum(guint16 checksum, guint8 byte)
{
    byte ^= checksum;
    byte ^= byte << 4;
    return checksum >> 8 ^ byte << 8 ^ byte << 3 ^ byte >> 4;
}

/* It takes in the mark that ends the gap before a block. */
static guint16 compute_checksum(const guint8 *image, PlDiskBlock block)
{
    guint16 checksum = add_to_checksum(0, GAP_END_MARK);

    for (gsize i = 0; i < block.size; i++)
        checksum = add_to_checksum(checksum, image[block.offset + i]);
    return checksum;
}

guint16 pl_disk_read_checksum(const guint8 *image, PlDiskBlock block)
{
    return pl_read_word(image + block.offset + block.size);
}

/* A zero is no checksum: some of Nintendo's own images have only those. */
static gboolean checksum_holds(const guint8 *image, PlDiskBlock block)
{
    guint16 checksum = pl_disk_read_checksum(image, block);

    return checksum == 0 || checksum == compute_checksum(image, block);
}

/* A block that is as it was keeps its checksum, and so does one whose checksum was wrong: a right
 * one would vouch for damaged bytes. */
static void seal(const PlRom *rom, PlDiskBlock old, guint8 *image, PlDiskBlock block)
{
    gboolean keeps = rom->form == PL_ROM_FORM_QD &&
                     ((block.size == old.size &&
                       memcmp(image + block.offset, rom->data + old.offset, old.size) == 0) ||
                      !old.is_sound);

    pl_write_word(image + block.offset + block.size,
                  keeps ? pl_disk_read_checksum(rom->data, old) : compute_checksum(image, block));
}

void pl_disk_seal(const PlRom *rom, guint8 *image)
{
    for (guint i = 0; i < rom->blocks->len; i++) {
        PlDiskBlock block = pl_disk_get_block(rom, i);
        seal(rom, block, image, block);
    }
}

/* Reading */

gboolean pl_disk_sniff(const guint8 *head, gsize size)
{
    return pl_has_magic(head, size, HEADER_MAGIC) || pl_has_magic(head, size, SIDE_MAGIC);
}

/* A walk along the blocks of one side. */
typedef struct {
    PlRom *rom;
    const PlRom *original; /* nullable */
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

static gboolean was_sound(const Walk *walk, PlDiskBlock block)
{
    guint index = walk->rom->blocks->len;

    if (walk->original == NULL || index >= walk->original->blocks->len)
        return FALSE;

    PlDiskBlock old = pl_disk_get_block(walk->original, index);
    return old.is_sound && old.offset == block.offset && old.size == block.size;
}

/* Returns: whether the block's checksum holds */
static gboolean take_block(Walk *walk, gsize size)
{
    PlDiskBlock block = { walk->at, size };

    block.is_sound = walk->checksum_size == 0 || was_sound(walk, block) ||
                     checksum_holds(walk->rom->data, block);
    g_array_append_val(walk->rom->blocks, block);
    walk->at += size + walk->checksum_size;
    return block.is_sound;
}

static gsize get_data_block(const Walk *walk)
{
    return walk->at + FILE_END + walk->checksum_size;
}

/* Returns: %FALSE if the side has no room for another file */
static gboolean read_file_header(const Walk *walk, PlRomSection *section)
{
    static const PlRomSectionKind kinds[] = { PL_ROM_SECTION_PRG, PL_ROM_SECTION_CHR,
                                              PL_ROM_SECTION_NAMETABLE };

    if (get_data_block(walk) >= walk->end)
        return FALSE;

    const guint8 *file = walk->rom->data + walk->at;
    *section = (PlRomSection){ .kind = kinds[MIN(file[FILE_KIND], G_N_ELEMENTS(kinds) - 1)],
                               .id = file[FILE_ID],
                               .side = walk->side,
                               .load_address = pl_read_word(file + FILE_ADDRESS),
                               .offset = get_data_block(walk) + DATA_BYTES,
                               .size = pl_read_word(file + FILE_SIZE) };
    for (int i = 0; i < PL_ROM_SECTION_NAME_LENGTH; i++) {
        guint8 letter = file[FILE_NAME + i];
        section->name[i] = g_ascii_isprint(letter) ? (char)letter : ' ';
    }
    g_strchomp(section->name);
    return TRUE;
}

static gboolean has_file(const Walk *walk, PlRomSection *section)
{
    return read_file_header(walk, section) && has_block(walk, walk->at, BLOCK_FILE, FILE_END) &&
           has_block(walk, get_data_block(walk), BLOCK_DATA, DATA_BYTES + section->size);
}

/* Either block's code, with a name, shows that a file was meant to begin where the walk stopped. */
static gboolean has_broken_file(const Walk *walk, PlRomSection *section)
{
    return read_file_header(walk, section) && g_ascii_isalnum(section->name[0]) &&
           (walk->rom->data[walk->at] == BLOCK_FILE ||
            walk->rom->data[get_data_block(walk)] == BLOCK_DATA);
}

static const char *get_last_name(const PlRom *rom)
{
    return g_array_index(rom->sections, PlRomSection, rom->sections->len - 1).name;
}

static void explain_stop(const Walk *walk, guint n_files, guint count)
{
    PlRom *rom = walk->rom;
    PlRomSection section;

    if (has_broken_file(walk, &section))
        note_damage(rom, _("The file %s cannot be read: its size or a block code is wrong."),
                    section.name);
    else if (n_files == 0)
        note_damage(rom, _("No file on side %u can be read."), walk->side + 1);
    else
        note_damage(rom,
                    _("Side %u counts %u files, but none can be read after %s: that file’s size or "
                      "the count is wrong, or the next file is lost."),
                    walk->side + 1, count, get_last_name(rom));
}

/* Files past the stated count are listed too: games hid them there from copiers. */
static void walk_files(Walk *walk, guint count, guint8 last_boot_id)
{
    guint n_files = 0;

    for (PlRomSection section; n_files <= G_MAXUINT8 && has_file(walk, &section); n_files++) {
        gboolean header_holds = take_block(walk, FILE_END);
        gboolean data_holds = take_block(walk, DATA_BYTES + section.size);

        section.is_hidden = n_files >= count;
        section.boots = !section.is_hidden && section.id <= last_boot_id;
        pl_rom_add_section(walk->rom, section);
        if (!header_holds || !data_holds)
            note_damage(walk->rom, _("The file %s does not match its checksum."), section.name);
    }
    if (n_files < count)
        explain_stop(walk, n_files, count);
}

static void walk_side(Walk *walk)
{
    const guint8 *label = walk->rom->data + walk->at;
    gsize count_block = walk->at + LABEL_END + walk->checksum_size;
    gboolean has_label = pl_has_magic(label, walk->end - walk->at, SIDE_MAGIC);

    if (!has_label && walk->side > 0)
        return; /* a later side may be blank */
    if (!has_label || !has_block(walk, count_block, BLOCK_COUNT, COUNT_END)) {
        note_damage(walk->rom, _("The label or the count of files on side %u cannot be read."),
                    walk->side + 1);
        return;
    }

    gboolean label_holds = take_block(walk, LABEL_END);
    gboolean count_holds = take_block(walk, COUNT_END);
    if (!label_holds || !count_holds)
        note_damage(walk->rom,
                    _("The label or the count of files on side %u does not match its checksum."),
                    walk->side + 1);
    walk_files(walk, walk->rom->data[count_block + COUNT_FILES], label[LABEL_LAST_BOOT_ID]);
}

/* The label's checksum may begin with the very code that follows the label of an .fds image. */
static gboolean is_qd(const guint8 *side, gsize size)
{
    gsize count_block = LABEL_END + qd_shape.checksum_size;
    gsize file_block = count_block + COUNT_END + qd_shape.checksum_size;

    return size > file_block && side[count_block] == BLOCK_COUNT &&
           (side[LABEL_END] != BLOCK_COUNT || side[file_block] == BLOCK_FILE);
}

static void explain_truncation(const Walk *walk, gsize needed, GError **error)
{
    const PlRom *rom = walk->rom;
    PlRomSection section;

    if (has_broken_file(walk, &section))
        g_set_error(error, PL_ROM_ERROR, PL_ROM_ERROR_DAMAGED,
                    _("This disk image is truncated in its file %s: it should have %zu bytes but "
                      "has %zu. Try another copy."),
                    section.name, needed, rom->size);
    else if (rom->sections->len > 0)
        g_set_error(error, PL_ROM_ERROR, PL_ROM_ERROR_DAMAGED,
                    _("This disk image is truncated after its file %s: it should have %zu bytes "
                      "but has %zu. Try another copy."),
                    get_last_name(rom), needed, rom->size);
    else
        g_set_error(error, PL_ROM_ERROR, PL_ROM_ERROR_DAMAGED,
                    _("This disk image is truncated: it should have %zu bytes but has %zu. "
                      "Try another copy."),
                    needed, rom->size);
}

gboolean pl_disk_parse(PlRom *rom, const PlRom *original, GError **error)
{
    gsize header = pl_has_magic(rom->data, rom->size, HEADER_MAGIC) ? PL_ROM_HEADER_SIZE : 0;
    gsize start = MIN(header, rom->size);

    rom->form = header > 0 ? PL_ROM_FORM_FDS : PL_ROM_FORM_BARE_DISK;
    if (is_qd(rom->data + start, rom->size - start))
        rom->form = PL_ROM_FORM_QD;

    PlDiskShape shape = pl_disk_get_shape(rom);
    guint n_sides = MIN((rom->size - start) / shape.side_size, G_MAXUINT8);
    if (n_sides == 0) {
        Walk walk = { rom, NULL, 0, start, rom->size, shape.checksum_size };
        walk_side(&walk);
        explain_truncation(&walk, header + shape.side_size, error);
        return FALSE;
    }

    rom->board = (PlRomBoard){ PL_ROM_MAPPER_DISK, PL_ROM_MIRRORING_HORIZONTAL };
    rom->region = PL_ROM_REGION_NTSC;
    rom->content.offset = start;
    rom->content.size = n_sides * shape.side_size;
    for (guint side = 0; side < n_sides; side++) {
        gsize at = start + side * shape.side_size;
        walk_side(&(Walk){ rom, original, side, at, at + shape.side_size, shape.checksum_size });
    }
    if (rom->damage == NULL || rom->sections->len > 0)
        return TRUE;
    /* Translators: %s is a sentence such as "No file on side 1 can be read." */
    g_set_error(error, PL_ROM_ERROR, PL_ROM_ERROR_DAMAGED,
                _("This disk image is damaged. %s Try another copy."), rom->damage);
    return FALSE;
}

static gboolean section_contains(const PlRomSection *section, const guint8 *bytes, gsize size)
{
    for (gsize at = 0; at + size <= section->size; at++)
        if (memcmp(section->data + at, bytes, size) == 0)
            return TRUE;
    return FALSE;
}

gboolean pl_disk_asks_for_old_label(const PlRom *rom, const PlRom *old)
{
    const guint8 *id = old->data + old->content.offset + PL_DISK_ID_OFFSET;

    if (memcmp(rom->data + rom->content.offset + PL_DISK_ID_OFFSET, id, PL_DISK_ID_SIZE) == 0)
        return FALSE;
    for (guint i = 0; i < rom->sections->len; i++)
        if (section_contains(&g_array_index(rom->sections, PlRomSection, i), id, PL_DISK_ID_SIZE))
            return TRUE;
    return FALSE;
}

/* Writing, with other files or in the other shape */

static guint count_sides(const PlRom *rom)
{
    return rom->content.size / pl_disk_get_shape(rom).side_size;
}

void pl_disk_append_wrap(const PlRom *rom, GByteArray *image)
{
    guint8 header[PL_ROM_HEADER_SIZE] = HEADER_MAGIC;

    header[HEADER_SIDES] = count_sides(rom);
    g_byte_array_append(image, header, sizeof header);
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
        if (build->changes[i].section->offset == offset + DATA_BYTES)
            return build->changes[i].contents;
    return NULL;
}

static void append_block(const Build *build, PlDiskBlock old)
{
    const guint8 *bytes = build->rom->data + old.offset;
    gsize next = old.offset + old.size + pl_disk_get_shape(build->rom).checksum_size;
    GBytes *contents = find_change(build, bytes[0] == BLOCK_FILE ? next : old.offset);
    GByteArray *image = build->image;
    gsize start = image->len;

    if (contents != NULL && bytes[0] == BLOCK_DATA) {
        g_byte_array_append(image, bytes, DATA_BYTES);
        g_byte_array_append(image, g_bytes_get_data(contents, NULL), g_bytes_get_size(contents));
    } else {
        g_byte_array_append(image, bytes, old.size);
    }
    if (contents != NULL && bytes[0] == BLOCK_FILE)
        pl_write_word(image->data + start + FILE_SIZE, g_bytes_get_size(contents));

    PlDiskBlock block = { start, image->len - start };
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
        PlDiskBlock block = pl_disk_get_block(rom, i);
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

    if (!append_sides(&(Build){ rom, .shape = as_qd ? qd_shape : fds_shape, image }, error))
        return NULL;
    return g_byte_array_free_to_bytes(g_steal_pointer(&image));
}
