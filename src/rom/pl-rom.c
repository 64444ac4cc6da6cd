#include "rom/pl-rom.h"

#include "rom/pl-cartridge.h"
#include "rom/pl-disk.h"

#include <gio/gio.h>
#include <glib/gi18n.h>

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

/* Saying what a file is, when it is not a ROM */

/* What people mistake for the game, and the system's list of file types may not know. */
static const struct {
    gsize offset;
    const char *magic;
    const char *message;
} relatives[] = {
    { 0, "PATCH", N_("This is an IPS patch, which holds only changes to a ROM.") },
    { 0, "BPS1", N_("This is a BPS patch, which holds only changes to a ROM.") },
    { 0, "UPS1", N_("This is a UPS patch, which another program must apply first.") },
    { 0, "UNIF", N_("This is a NES ROM in UNIF format, which is not supported.") },
    { 0, "NESM\x1a", N_("This is an NSF file, which holds only a game’s music.") },
    { 0x04, "\x24\xff\xae\x51", N_("This is a Game Boy Advance ROM.") },
    { 0x104, "\xce\xed\x66\x66", N_("This is a Game Boy ROM.") },
};

/* A Super NES ROM has no signature, but it has a checksum beside its complement. */
static gboolean is_snes(const guint8 *data, gsize size)
{
    /* LoROM and HiROM, each without and with a copier's header. */
    static const gsize places[] = { 0x7fdc, 0xffdc, 0x81dc, 0x101dc };

    for (gsize i = 0; i < G_N_ELEMENTS(places) && places[i] + 4 <= size; i++) {
        const guint8 *sums = data + places[i];
        if ((sums[0] ^ sums[2]) == 0xff && (sums[1] ^ sums[3]) == 0xff)
            return TRUE;
    }
    return FALSE;
}

static char *describe_foreign(const guint8 *data, gsize size)
{
    if (size == 0)
        return g_strdup(_("This file is empty."));
    for (gsize i = 0; i < G_N_ELEMENTS(relatives); i++) {
        gsize offset = relatives[i].offset;
        if (offset < size && pl_has_magic(data + offset, size - offset, relatives[i].magic))
            return g_strdup(_(relatives[i].message));
    }
    if (is_snes(data, size))
        return g_strdup(_("This is a Super NES (SNES) ROM."));

    g_autofree char *type = g_content_type_guess(NULL, data, size, NULL);
    if (g_content_type_is_unknown(type))
        return g_strdup(_("This file is not a NES ROM."));
    g_autofree char *description = g_content_type_get_description(type);
    /* Translators: %s is a type of file, such as "PNG image". */
    return g_strdup_printf(_("This file is not a NES ROM; its type is “%s”."), description);
}

static void explain_foreign(const guint8 *data, gsize size, GError **error)
{
    if (error == NULL)
        return;

    g_autofree char *what = describe_foreign(data, size);
    /* Translators: %s is a sentence such as "This is a Game Boy ROM." */
    g_set_error(error, PL_ROM_ERROR, PL_ROM_ERROR_FOREIGN,
                _("%s Plumbline needs Super Mario Bros. for the NES, as a .nes, .fds or .qd file "
                  "or in a zip."),
                what);
}

/* Reading */

gboolean pl_rom_sniff(const guint8 head[PL_ROM_HEADER_SIZE], gsize size)
{
    return pl_disk_sniff(head, size) || pl_cartridge_sniff(head, size);
}

static gboolean parse(PlRom *rom, const PlRom *original, GError **error)
{
    if (!pl_check_size(rom->size, PL_ROM_MAX_SIZE, error))
        return FALSE;
    if (pl_disk_sniff(rom->data, rom->size))
        return pl_disk_parse(rom, original, error);
    if (pl_cartridge_recognise(rom->data, rom->size))
        return pl_cartridge_parse(rom, error);
    explain_foreign(rom->data, rom->size, error);
    return FALSE;
}

/* @original: (nullable): as for pl_disk_parse() */
static PlRom *read_image(GBytes *image, const PlRom *original, GError **error)
{
    g_autoptr(PlRom) rom = g_atomic_rc_box_new0(PlRom);
    rom->image = g_bytes_ref(image);
    rom->data = g_bytes_get_data(image, &rom->size);
    rom->sections = g_array_new(FALSE, FALSE, sizeof(PlRomSection));
    rom->blocks = g_array_new(FALSE, FALSE, sizeof(PlDiskBlock));
    return parse(rom, original, error) ? g_steal_pointer(&rom) : NULL;
}

PlRom *pl_rom_new(GBytes *image, GError **error)
{
    g_return_val_if_fail(image != NULL, NULL);

    return read_image(image, NULL, error);
}

PlRom *pl_rom_ref(PlRom *rom)
{
    return g_atomic_rc_box_acquire(rom);
}

static void clear(gpointer data)
{
    PlRom *rom = data;

    g_bytes_unref(rom->image);
    g_array_unref(rom->sections);
    g_array_unref(rom->blocks);
    g_free(rom->damage);
}

void pl_rom_unref(PlRom *rom)
{
    g_atomic_rc_box_release_full(rom, clear);
}

/* What it holds */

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

gsize pl_rom_get_end_of_files(const PlRom *rom)
{
    g_return_val_if_fail(rom->blocks->len > 0, rom->size);

    PlDiskBlock last = pl_disk_get_block(rom, rom->blocks->len - 1);
    return last.offset + last.size + pl_disk_get_shape(rom).checksum_size;
}

guint pl_rom_get_n_sections(const PlRom *rom)
{
    return rom->sections->len;
}

const PlRomSection *pl_rom_get_section(const PlRom *rom, guint index)
{
    g_return_val_if_fail(index < rom->sections->len, NULL);

    return &g_array_index(rom->sections, PlRomSection, index);
}

const PlRomSection *pl_rom_find_section(const PlRom *rom, PlRomSectionKind kind)
{
    for (guint i = 0; i < rom->sections->len; i++)
        if (pl_rom_get_section(rom, i)->kind == kind)
            return pl_rom_get_section(rom, i);
    return NULL;
}

const PlRomSection *pl_rom_find_named_section(const PlRom *rom, const char *name)
{
    for (guint i = 0; i < rom->sections->len; i++)
        if (g_str_equal(pl_rom_get_section(rom, i)->name, name))
            return pl_rom_get_section(rom, i);
    return NULL;
}

/* Other images made from it */

PlRom *pl_rom_revise(const PlRom *rom, GBytes *image, GError **error)
{
    g_return_val_if_fail(rom != NULL && g_bytes_get_size(image) == rom->size, NULL);

    if (rom->form != PL_ROM_FORM_QD)
        return pl_rom_new(image, error);

    guint8 *bytes = g_memdup2(g_bytes_get_data(image, NULL), rom->size);
    pl_disk_seal(rom, bytes);
    g_autoptr(GBytes) sealed = g_bytes_new_take(bytes, rom->size);
    return read_image(sealed, rom, error);
}

PlRom *pl_rom_derive(const PlRom *rom, const PlRomChange *changes, guint n_changes,
                     const PlRomBoard *board, GError **error)
{
    g_return_val_if_fail(rom != NULL, NULL);
    g_return_val_if_fail(board == NULL || !pl_rom_is_disk(rom), NULL);

    g_autoptr(GByteArray) image = g_byte_array_new();
    PlRomBoard wiring = board != NULL ? *board : rom->board;
    if (pl_rom_is_disk(rom) ? !pl_disk_build(rom, changes, n_changes, image, error)
                            : !pl_cartridge_build(rom, changes, n_changes, wiring, image, error))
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

GBytes *pl_rom_export(const PlRom *rom, gboolean is_pal)
{
    g_return_val_if_fail(rom != NULL, NULL);

    /* The bare sides are a form that all emulators read. */
    if (pl_rom_is_disk(rom))
        return rom->form == PL_ROM_FORM_FDS ? g_bytes_ref(rom->image) : pl_rom_get_content(rom);
    return pl_cartridge_export(rom, is_pal);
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
