#include "rom/pl-rom-private.h"

#include "rom/pl-file.h"

#include <glib/gi18n.h>
#include <zlib.h>

G_DEFINE_QUARK(pl_rom_error, pl_rom_error)

static const struct {
    const char *id;
    const char *suffix;
    const char *label;
} forms[] = {
    [PL_ROM_FORM_INES] = { "ines", ".nes", N_("iNES") },
    [PL_ROM_FORM_NES2] = { "nes2", ".nes", N_("NES 2.0") },
    [PL_ROM_FORM_BARE_CARTRIDGE] = { "headerless", ".nes", N_("cartridge without header") },
    [PL_ROM_FORM_FDS] = { "fds", ".fds", N_("disk with header") },
    [PL_ROM_FORM_BARE_DISK] = { "fds-headerless", ".fds", N_("disk without header") },
    [PL_ROM_FORM_QD] = { "qd", ".qd", N_("disk with checksums (QD)") },
};

gboolean pl_has_magic(const guint8 *data, gsize size, const char *magic)
{
    return size >= strlen(magic) && memcmp(data, magic, strlen(magic)) == 0;
}

void pl_byte_array_resize(GByteArray *array, gsize size)
{
    gsize old_size = array->len;

    g_byte_array_set_size(array, size);
    if (size > old_size)
        memset(array->data + old_size, 0, size - old_size);
}

gboolean pl_rom_sniff(const guint8 head[PL_ROM_HEADER_SIZE], gsize size)
{
    return pl_disk_sniff(head, size) || pl_cartridge_sniff(head, size);
}

static gboolean parse(PlRom *rom, GError **error)
{
    if (!pl_file_check_size(rom->size, PL_ROM_MAX_SIZE, error))
        return FALSE;
    if (pl_disk_sniff(rom->data, rom->size))
        return pl_disk_parse(rom, error);
    if (pl_cartridge_sniff(rom->data, rom->size))
        return pl_cartridge_parse(rom, error);
    pl_foreign_set_error(rom->data, rom->size, error);
    return FALSE;
}

PlRom *pl_rom_new(GBytes *image, GError **error)
{
    g_return_val_if_fail(image != NULL, NULL);

    g_autoptr(PlRom) rom = g_atomic_rc_box_new0(PlRom);
    rom->image = g_bytes_ref(image);
    rom->data = g_bytes_get_data(image, &rom->size);
    rom->parts = g_array_new(FALSE, FALSE, sizeof(PlRomSection));
    rom->blocks = g_array_new(FALSE, FALSE, sizeof(PlRomSpan));
    return parse(rom, error) ? g_steal_pointer(&rom) : NULL;
}

PlRom *pl_rom_ref(PlRom *rom)
{
    return g_atomic_rc_box_acquire(rom);
}

static void clear(gpointer data)
{
    PlRom *rom = data;

    g_bytes_unref(rom->image);
    g_array_unref(rom->parts);
    g_array_unref(rom->blocks);
    g_free(rom->damage);
}

void pl_rom_unref(PlRom *rom)
{
    g_atomic_rc_box_release_full(rom, clear);
}

GBytes *pl_rom_get_bytes(const PlRom *rom)
{
    return rom->image;
}

PlRomForm pl_rom_get_form(const PlRom *rom)
{
    return rom->form;
}

gboolean pl_rom_is_disk(const PlRom *rom)
{
    return rom->form == PL_ROM_FORM_FDS || rom->form == PL_ROM_FORM_BARE_DISK ||
           rom->form == PL_ROM_FORM_QD;
}

guint pl_rom_get_mapper(const PlRom *rom)
{
    return rom->board.mapper;
}

PlRomMirroring pl_rom_get_mirroring(const PlRom *rom)
{
    return rom->board.mirroring;
}

PlRomBoard pl_rom_get_board(const PlRom *rom)
{
    return rom->board;
}

PlRomRegion pl_rom_get_region(const PlRom *rom)
{
    return rom->region;
}

const char *pl_rom_get_damage(const PlRom *rom)
{
    return rom->damage;
}

void pl_rom_add_section(PlRom *rom, PlRomSection part)
{
    part.data = rom->data + part.offset;
    g_array_append_val(rom->parts, part);
}

guint pl_rom_get_n_sections(const PlRom *rom)
{
    return rom->parts->len;
}

const PlRomSection *pl_rom_get_section(const PlRom *rom, guint index)
{
    g_return_val_if_fail(index < rom->parts->len, NULL);

    return &g_array_index(rom->parts, PlRomSection, index);
}

const PlRomSection *pl_rom_find_section(const PlRom *rom, PlRomSectionKind kind)
{
    for (guint i = 0; i < rom->parts->len; i++)
        if (pl_rom_get_section(rom, i)->kind == kind)
            return pl_rom_get_section(rom, i);
    return NULL;
}

const PlRomSection *pl_rom_find_named_section(const PlRom *rom, const char *name)
{
    for (guint i = 0; i < rom->parts->len; i++)
        if (g_str_equal(pl_rom_get_section(rom, i)->name, name))
            return pl_rom_get_section(rom, i);
    return NULL;
}

gsize pl_rom_append_section(GByteArray *image, const PlRomSection *part, const PlRomChange *changes,
                            guint n_changes)
{
    const guint8 *data = part->data;
    gsize size = part->size;

    for (guint i = 0; i < n_changes; i++)
        if (changes[i].part == part)
            data = g_bytes_get_data(changes[i].contents, &size);
    g_byte_array_append(image, data, size);
    return size;
}

PlRom *pl_rom_revise(const PlRom *rom, GBytes *image, GError **error)
{
    g_return_val_if_fail(rom != NULL && g_bytes_get_size(image) == rom->size, NULL);

    if (rom->form != PL_ROM_FORM_QD)
        return pl_rom_new(image, error);

    guint8 *bytes = g_memdup2(g_bytes_get_data(image, NULL), rom->size);
    pl_disk_seal(rom, bytes);
    g_autoptr(GBytes) sealed = g_bytes_new_take(bytes, rom->size);
    return pl_rom_new(sealed, error);
}

static gboolean build(const PlRom *rom, const PlRomChange *changes, guint n_changes,
                      const PlRomBoard *board, GByteArray *image, GError **error)
{
    if (pl_rom_is_disk(rom))
        return pl_disk_build(rom, changes, n_changes, image, error);
    return pl_cartridge_build(rom, changes, n_changes, board ? *board : rom->board, image, error);
}

PlRom *pl_rom_derive(const PlRom *rom, const PlRomChange *changes, guint n_changes,
                     const PlRomBoard *board, GError **error)
{
    g_return_val_if_fail(rom != NULL, NULL);
    g_return_val_if_fail(board == NULL || !pl_rom_is_disk(rom), NULL);

    g_autoptr(GByteArray) image = g_byte_array_new();
    if (!build(rom, changes, n_changes, board, image, error))
        return NULL;

    gsize end = rom->content.offset + rom->content.size;
    g_byte_array_append(image, rom->data + end, rom->size - end);
    g_autoptr(GBytes) bytes = g_byte_array_free_to_bytes(g_steal_pointer(&image));
    return pl_rom_new(bytes, error);
}

PlRomWrap pl_rom_get_wrap(const PlRom *rom)
{
    if (rom->content.offset == 0)
        return PL_ROM_WRAP_NONE;
    return rom->content.offset == PL_ROM_HEADER_SIZE ? PL_ROM_WRAP_HEADER : PL_ROM_WRAP_TRAINER;
}

GByteArray *pl_rom_rewrap(const PlRom *rom, PlRomWrap wrap)
{
    GByteArray *image = g_byte_array_new();

    if (wrap != PL_ROM_WRAP_NONE && pl_rom_is_disk(rom))
        pl_disk_append_wrap(rom, image);
    else if (wrap != PL_ROM_WRAP_NONE)
        pl_cartridge_append_wrap(rom, wrap, image);
    return g_byte_array_append(image, rom->data + rom->content.offset, rom->content.size);
}

GBytes *pl_rom_get_content(const PlRom *rom)
{
    /* Only a .qd that is fuller than any real disk is too large for an .fds. */
    GBytes *sides = rom->form == PL_ROM_FORM_QD ? pl_disk_reshape(rom, FALSE, NULL) : NULL;

    if (sides != NULL)
        return sides;
    return g_bytes_new_from_bytes(rom->image, rom->content.offset, rom->content.size);
}

guint32 pl_rom_get_content_crc32(const PlRom *rom)
{
    g_autoptr(GBytes) content = pl_rom_get_content(rom);

    return pl_crc32(g_bytes_get_data(content, NULL), g_bytes_get_size(content));
}

guint32 pl_crc32(gconstpointer data, gsize size)
{
    return crc32_z(0, data, size);
}

const char *pl_rom_form_get_id(PlRomForm form)
{
    return forms[form].id;
}

const char *pl_rom_form_get_suffix(PlRomForm form)
{
    return forms[form].suffix;
}

const char *pl_rom_form_get_label(PlRomForm form)
{
    return _(forms[form].label);
}
