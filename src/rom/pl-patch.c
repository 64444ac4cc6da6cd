#include "rom/pl-patch.h"

#include "rom/pl-bps.h"
#include "rom/pl-disk-blocks.h"
#include "rom/pl-file.h"
#include "rom/pl-ips.h"
#include "rom/pl-patch-private.h"

#include <glib/gi18n.h>

/* The bytes of an iNES header from FIRST_VARIANT_BYTE on, as other dumps of one game have them. */
#define FIRST_VARIANT_BYTE 7
static const guint8 header_variants[][PL_ROM_HEADER_SIZE - FIRST_VARIANT_BYTE] = {
    { 0 },
    { 0, 0, 1 },                      /* iNES, PAL */
    { 0x08, 0, 0, 0, 0, 0, 0, 0, 1 }, /* NES 2.0 with the usual controllers: NTSC, */
    { 0x08, 0, 0, 0, 0, 1, 0, 0, 1 }, /* PAL, */
    { 0x08, 0, 0, 0, 0, 2, 0, 0, 1 }, /* and either */
    { 0x08 },
    { 'D', 'i', 's', 'k', 'D', 'u', 'd', 'e', '!' },
    { 'd', 'e', 'm', 'i', 'f', 'o', 'r', 'c', 'e' },
};

gboolean pl_patch_sniff(GBytes *bytes)
{
    return pl_ips_sniff(bytes) || pl_bps_sniff(bytes);
}

gboolean pl_patch_format_from_name(const char *name, PlPatchFormat *format, GError **error)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);

    *format = g_str_has_suffix(lower, ".ips") ? PL_PATCH_IPS : PL_PATCH_BPS;
    if (*format == PL_PATCH_IPS || g_str_has_suffix(lower, ".bps"))
        return TRUE;
    g_set_error_literal(error, PL_ROM_ERROR, PL_ROM_ERROR_FOREIGN,
                        _("The name of a patch must end in .bps or .ips, which sets its format."));
    return FALSE;
}

char *pl_patch_describe_base(const PlRom *base)
{
    g_autofree char *sha1 = g_compute_checksum_for_bytes(G_CHECKSUM_SHA1, base->image);

    return g_strdup_printf(_("%s, %zu bytes, CRC32 %08X, SHA-1 %s"),
                           pl_rom_form_get_label(base->form), base->size,
                           pl_crc32(base->data, base->size), sha1);
}

static gboolean differ_in_shape(const PlRom *a, const PlRom *b)
{
    return pl_rom_is_disk(a) && pl_rom_is_disk(b) &&
           (a->form == PL_ROM_FORM_QD) != (b->form == PL_ROM_FORM_QD);
}

GBytes *pl_patch_create(PlPatchFormat format, PlRom *base, PlRom *hack, PlRom **needed)
{
    g_return_val_if_fail(base != NULL && hack != NULL, NULL);

    g_autoptr(PlRom) source = format == PL_PATCH_IPS || differ_in_shape(base, hack)
                                  ? pl_patch_align_ips_base(base, hack)
                                  : pl_rom_ref(base);
    if (needed != NULL)
        *needed = pl_rom_ref(source);
    if (format == PL_PATCH_IPS)
        return pl_patch_create_ips(source, hack);
    return pl_bps_create(source->image, hack->image);
}

static gboolean is_source(const PlBpsInfo *info, const guint8 *data, gsize size)
{
    return size == info->source_size && pl_crc32(data, size) == info->source_crc32;
}

/* Leaves in @image the variant of its header that makes it the source, if there is one. */
static gboolean try_header_variants(const PlBpsInfo *info, GByteArray *image)
{
    guint8 *tail = image->data + FIRST_VARIANT_BYTE;
    guint8 mapper_bits = tail[0];

    for (gsize i = 0; i < G_N_ELEMENTS(header_variants); i++) {
        memcpy(tail, header_variants[i], sizeof header_variants[i]);
        tail[0] |= mapper_bits;
        if (is_source(info, image->data, image->len))
            return TRUE;
    }
    return FALSE;
}

/* Returns: (transfer full) (nullable): the .qd with all checksums or none, if that is the source */
static GBytes *try_checksums(const PlBpsInfo *info, const PlRom *base)
{
    g_autoptr(PlRom) full = pl_patch_fill_checksums(base);

    if (full == NULL)
        return NULL;
    if (is_source(info, full->data, full->size))
        return g_bytes_ref(full->image);

    g_autofree guint8 *bare = g_memdup2(full->data, full->size);
    for (guint i = 0; i < full->blocks->len; i++) {
        PlRomSpan block = g_array_index(full->blocks, PlRomSpan, i);
        memset(bare + block.offset + block.size, 0, pl_disk_get_shape(full).checksum_size);
    }
    return is_source(info, bare, full->size) ? g_bytes_new(bare, full->size) : NULL;
}

static GBytes *find_bps_source(const PlBpsInfo *info, const PlRom *base)
{
    if (is_source(info, base->data, base->size))
        return g_bytes_ref(base->image);

    for (PlRomWrap wrap = 0; wrap < PL_ROM_N_WRAPS; wrap++) {
        g_autoptr(GByteArray) image = pl_rom_rewrap(base, wrap);
        gboolean has_ines_header = wrap != PL_ROM_WRAP_NONE && !pl_rom_is_disk(base);
        if (has_ines_header ? try_header_variants(info, image)
                            : is_source(info, image->data, image->len))
            return g_byte_array_free_to_bytes(g_steal_pointer(&image));
    }
    return base->form == PL_ROM_FORM_QD ? try_checksums(info, base) : NULL;
}

static void explain_wrong_base(const PlBpsInfo *info, const PlRom *base, GError **error)
{
    guint32 crc32 = pl_crc32(base->data, base->size);

    if (crc32 == info->target_crc32)
        g_set_error_literal(error, PL_ROM_ERROR, PL_ROM_ERROR_WRONG_BASE,
                            _("Wrong base ROM: this one already has the patch applied."));
    else
        g_set_error(error, PL_ROM_ERROR, PL_ROM_ERROR_WRONG_BASE,
                    _("Wrong base ROM: the patch was made for a file of %zu bytes with CRC32 "
                      "%08X. This one has %zu bytes and CRC32 %08X, and does not match with "
                      "another header either."),
                    info->source_size, info->source_crc32, base->size, crc32);
}

void pl_patch_set_misfit(GError **error, const char *reason)
{
    /* Translators: %s is a sentence such as "It is for another disk." */
    g_set_error(error, PL_ROM_ERROR, PL_ROM_ERROR_WRONG_BASE,
                _("The patch was made for another base ROM. %s"), reason);
}

PlRom *pl_patch_reshape(const PlRom *disk, gboolean as_qd, GError **error)
{
    g_autoptr(GBytes) image = pl_disk_reshape(disk, as_qd, error);

    return image ? pl_rom_new(image, error) : NULL;
}

PlRom *pl_patch_fill_checksums(const PlRom *disk)
{
    g_autoptr(PlRom) plain = pl_patch_reshape(disk, FALSE, NULL);

    return plain ? pl_patch_reshape(plain, TRUE, NULL) : NULL;
}

PlRom *pl_patch_parse_result(GBytes *image, GError **error)
{
    PlRom *rom = pl_rom_new(image, NULL);

    if (rom == NULL)
        g_set_error_literal(error, PL_ROM_ERROR, PL_ROM_ERROR_WRONG_BASE,
                            _("The patch does not give a whole NES ROM. It was probably made for "
                              "another base ROM."));
    return rom;
}

static PlRom *apply_bps(GBytes *patch, const PlRom *base, GError **error)
{
    PlBpsInfo info;
    if (!pl_bps_inspect(patch, &info, error))
        return NULL;

    g_autoptr(GBytes) source = find_bps_source(&info, base);
    if (source == NULL) {
        explain_wrong_base(&info, base, error);
        return NULL;
    }
    g_autoptr(GBytes) target = pl_bps_apply(patch, source, error);
    return target ? pl_patch_parse_result(target, error) : NULL;
}

static PlRom *apply(GBytes *patch, const PlRom *base, PlPatchManner manner, GError **error)
{
    return pl_ips_sniff(patch) ? pl_patch_apply_ips(patch, base, manner, error)
                               : apply_bps(patch, base, error);
}

/* Returns: (transfer full) (nullable): the disk in the other shape, if the patch was made from that
 */
static PlRom *find_other_shape(GBytes *patch, const PlRom *disk)
{
    gboolean is_qd = disk->form == PL_ROM_FORM_QD;
    g_autoptr(PlRom) other = pl_patch_reshape(disk, !is_qd, NULL);
    PlBpsInfo info;

    if (other == NULL)
        return NULL;
    if (pl_ips_sniff(patch))
        return pl_patch_ips_is_for_qd(patch, disk) != is_qd ? g_steal_pointer(&other) : NULL;

    g_autoptr(GBytes) source =
        pl_bps_inspect(patch, &info, NULL) ? find_bps_source(&info, other) : NULL;
    return source != NULL ? g_steal_pointer(&other) : NULL;
}

PlRom *pl_patch_apply_as(GBytes *patch, PlRom *base, PlPatchManner manner, GError **error)
{
    g_return_val_if_fail(patch != NULL && base != NULL, NULL);

    if (!pl_file_check_size(g_bytes_get_size(patch), PL_PATCH_MAX_SIZE, error))
        return NULL;
    if (!pl_patch_sniff(patch)) {
        g_set_error_literal(error, PL_ROM_ERROR, PL_ROM_ERROR_FOREIGN,
                            _("This file is not an IPS or BPS patch."));
        return NULL;
    }

    g_autoptr(PlRom) other = pl_rom_is_disk(base) ? find_other_shape(patch, base) : NULL;
    g_autoptr(PlRom) patched = apply(patch, other ? other : base, manner, error);
    if (patched == NULL || !differ_in_shape(patched, base))
        return g_steal_pointer(&patched);

    g_autoptr(PlRom) reshaped = pl_patch_reshape(patched, base->form == PL_ROM_FORM_QD, error);
    return reshaped ? pl_patch_align_ips_base(reshaped, base) : NULL;
}

PlRom *pl_patch_apply(GBytes *patch, PlRom *base, GError **error)
{
    return pl_patch_apply_as(patch, base, PL_PATCH_USUAL, error);
}
