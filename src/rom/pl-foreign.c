/* Says what a file is, when it is not a ROM. */
#include "rom/pl-rom-private.h"

#include <gio/gio.h>
#include <glib/gi18n.h>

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

static char *describe(const guint8 *data, gsize size)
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

void pl_foreign_set_error(const guint8 *data, gsize size, GError **error)
{
    if (error == NULL)
        return;

    g_autofree char *what = describe(data, size);
    /* Translators: %s is a sentence such as "This is a Game Boy ROM." */
    g_set_error(error, PL_ROM_ERROR, PL_ROM_ERROR_FOREIGN,
                _("%s Plumbline needs Super Mario Bros. for the NES, as a .nes, .fds or .qd file "
                  "or in a zip."),
                what);
}
