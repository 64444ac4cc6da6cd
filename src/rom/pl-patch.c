#include "rom/pl-patch.h"

#include "rom/pl-bps.h"
#include "rom/pl-disk.h"
#include "rom/pl-ips.h"

#include <glib/gi18n.h>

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

gboolean pl_patch_check_format(PlPatchFormat format, const PlRom *base, const PlRom *hack,
                               GError **error)
{
    if (format != PL_PATCH_IPS || pl_rom_is_disk(base) == pl_rom_is_disk(hack))
        return TRUE;
    g_set_error_literal(error, PL_ROM_ERROR, PL_ROM_ERROR_FOREIGN,
                        _("An IPS patch between a disk and a cartridge would hold the whole game. "
                          "Choose a name that ends in .bps."));
    return FALSE;
}

char *pl_patch_describe_base(const PlRom *base)
{
    g_autofree char *sha1 = g_compute_checksum_for_bytes(G_CHECKSUM_SHA1, base->image);

    return g_strdup_printf(_("%s, %zu bytes, CRC32 %08X, SHA-1 %s"),
                           pl_rom_form_get_label(base->form), base->size,
                           pl_crc32(base->data, base->size), sha1);
}

void pl_patch_set_misfit(GError **error, const char *reason)
{
    /* Translators: %s is a sentence such as "It is for another disk." */
    g_set_error(error, PL_ROM_ERROR, PL_ROM_ERROR_WRONG_BASE,
                _("The patch was made for another base ROM. %s"), reason);
}

/* Other dumps of one game */

static gboolean differ_in_shape(const PlRom *a, const PlRom *b)
{
    return pl_rom_is_disk(a) && pl_rom_is_disk(b) &&
           (a->form == PL_ROM_FORM_QD) != (b->form == PL_ROM_FORM_QD);
}

/* Returns: (transfer full) (nullable): the disk as a .qd image, or as an .fds without header */
static PlRom *reshape(const PlRom *disk, gboolean as_qd, GError **error)
{
    g_autoptr(GBytes) image = pl_disk_reshape(disk, as_qd, error);

    return image ? pl_rom_new(image, error) : NULL;
}

/* Returns: (transfer full) (nullable): the disk as a .qd in which every checksum is right */
static PlRom *fill_checksums(const PlRom *disk)
{
    g_autoptr(PlRom) plain = reshape(disk, FALSE, NULL);

    return plain ? reshape(plain, TRUE, NULL) : NULL;
}

/* Returns: (transfer full): @base, wrapped so that its content starts where that of @hack does */
static PlRom *align(PlRom *base, const PlRom *hack)
{
    if (pl_rom_is_disk(base) != pl_rom_is_disk(hack))
        return pl_rom_ref(base);

    gboolean is_qd = hack->form == PL_ROM_FORM_QD;
    g_autoptr(PlRom) shaped =
        is_qd == (base->form == PL_ROM_FORM_QD) ? pl_rom_ref(base) : reshape(base, is_qd, NULL);
    if (shaped == NULL || shaped->content.offset == hack->content.offset)
        return pl_rom_ref(shaped ? shaped : base);

    g_autoptr(GBytes) image =
        g_byte_array_free_to_bytes(pl_rom_rewrap(shaped, pl_rom_get_wrap(hack)));
    PlRom *aligned = pl_rom_new(image, NULL);
    return aligned ? aligned : pl_rom_ref(base);
}

/* As pl_rom_new(), but blames the base for a failure. */
static PlRom *parse_result(GBytes *image, GError **error)
{
    PlRom *rom = pl_rom_new(image, NULL);

    if (rom == NULL)
        g_set_error_literal(error, PL_ROM_ERROR, PL_ROM_ERROR_WRONG_BASE,
                            _("The patch does not give a whole NES ROM. It was probably made for "
                              "another base ROM."));
    return rom;
}

/* IPS
 *
 * The format does not say what its base was, so whether its offsets count a header or a trainer has
 * to be inferred. Our own patches tell by restating the start of the file. Other patchers begin and
 * end each record on a byte that changes, which a large patch does on one wrap only. Failing both,
 * convention decides. A patch between .qd images gives itself away by changing their checksums
 * rightly.
 */

/* Enough to hold the signature, the sizes and the trainer flag. */
#define RESTATED_SIZE 7

/* With fewer record edges than this, a wrong wrap can fit by chance. */
#define MIN_EDGES_AS_EVIDENCE 100

/* A header and a trainer, whose bytes in the author's dump nobody knows. */
#define LONGEST_WRAP 528

/* Some dumps end with a title of this many bytes, which their patches may write. */
#define LONGEST_TITLE 128

/* Makes a stretch of @source differ from @hack, so that the patch has to write all of it. */
static void force(GByteArray *source, const PlRom *hack, gsize start, gsize end)
{
    for (gsize i = start; i < MIN(end, MIN(source->len, hack->size)); i++)
        source->data[i] = ~hack->data[i];
}

static gboolean same_header(const guint8 *a, const guint8 *b, PlRomWrap wrap)
{
    return wrap == PL_ROM_WRAP_NONE || memcmp(a, b, PL_ROM_HEADER_SIZE) == 0;
}

/* The label says which game the patch is for, and whole checksums that it is for a .qd. */
static void force_marks_of_disk(GByteArray *source, const PlRom *hack)
{
    gsize checksum_size = pl_disk_get_shape(hack).checksum_size;
    gsize id = hack->content.offset + PL_DISK_ID_OFFSET;

    force(source, hack, id, id + PL_DISK_ID_SIZE);
    for (guint i = 0; i < hack->blocks->len; i++) {
        PlDiskBlock block = pl_disk_get_block(hack, i);
        force(source, hack, block.offset + block.size, block.offset + block.size + checksum_size);
    }
}

static GBytes *create_ips(const PlRom *base, const PlRom *hack)
{
    if (g_bytes_equal(base->image, hack->image))
        return pl_ips_create(base->image, hack->image, NULL);

    GByteArray *source = g_byte_array_append(g_byte_array_new(), base->data, base->size);
    PlRomWrap wrap = pl_rom_get_wrap(base);

    /* A new board must inherit nothing from another dump's header or trailing bytes. */
    if (!same_header(base->data, hack->data, wrap)) {
        force(source, hack, 0, PL_ROM_HEADER_SIZE);
        force(source, hack, base->content.offset + base->content.size, base->size);
    }
    if (pl_rom_is_disk(hack))
        force_marks_of_disk(source, hack);
    g_autoptr(GBytes) bytes = g_byte_array_free_to_bytes(source);
    g_autoptr(GBytes) start = g_bytes_new(base->data, RESTATED_SIZE);
    return pl_ips_create(bytes, hack->image, start);
}

/* Returns: the user's own file if it is wrapped so, or else a plain one */
static GBytes *wrap_base(const PlRom *base, PlRomWrap wrap)
{
    if (wrap == pl_rom_get_wrap(base))
        return g_bytes_ref(base->image);
    return g_byte_array_free_to_bytes(pl_rom_rewrap(base, wrap));
}

gboolean pl_patch_is_marked_for_disk(GBytes *patch, const PlRom *disk)
{
    for (PlRomWrap wrap = 0; wrap < PL_ROM_N_WRAPS; wrap++) {
        g_autoptr(GBytes) source = wrap_base(disk, wrap);

        if (pl_ips_measure_fit(patch, source, LONGEST_WRAP).n_restated >= RESTATED_SIZE)
            return TRUE;
    }
    return FALSE;
}

static PlRomWrap choose_wrap(GBytes *patch, const PlRom *base)
{
    PlIpsFit fits[PL_ROM_N_WRAPS];

    for (PlRomWrap wrap = 0; wrap < PL_ROM_N_WRAPS; wrap++) {
        g_autoptr(GBytes) source = wrap_base(base, wrap);
        fits[wrap] = pl_ips_measure_fit(patch, source, LONGEST_WRAP);
        if (fits[wrap].n_restated >= RESTATED_SIZE)
            return wrap;
    }

    /* Cartridge patches count a header by convention. Disk patches have no convention. */
    PlRomWrap likeliest = pl_rom_is_disk(base) ? pl_rom_get_wrap(base) : PL_ROM_WRAP_HEADER;
    /* On a shifted base a few percent of the edges are idle; on a patched one, most are. */
    PlIpsFit fit = fits[likeliest];
    if (fit.n_edges < MIN_EDGES_AS_EVIDENCE || fit.n_idle == 0 || fit.n_idle > fit.n_edges / 4)
        return likeliest;
    for (PlRomWrap wrap = 0; wrap < PL_ROM_N_WRAPS; wrap++)
        if (fits[wrap].n_idle <= fit.n_idle / 4) /* the author's dump may have a few odd bytes */
            return wrap;
    return likeliest;
}

static gboolean only_content_differs(const PlRom *patched, GBytes *source, const PlRom *base)
{
    return patched->size == g_bytes_get_size(source) &&
           patched->content.size == base->content.size &&
           memcmp(patched->data, g_bytes_get_data(source, NULL), patched->content.offset) == 0;
}

static PlRom *apply_to(GBytes *patch, GBytes *source, GError **error)
{
    g_autoptr(GBytes) image = pl_ips_apply(patch, source, error);

    return image ? parse_result(image, error) : NULL;
}

static PlRom *apply_in_wrap(GBytes *patch, const PlRom *base, PlRomWrap wrap, GError **error)
{
    g_autoptr(GBytes) plain = g_byte_array_free_to_bytes(pl_rom_rewrap(base, wrap));
    g_autoptr(PlRom) patched = apply_to(patch, plain, error);

    /* A patch for a new board rewrites only some header bytes, and expects the rest to be zero. */
    if (patched == NULL || !same_header(patched->data, g_bytes_get_data(plain, NULL), wrap))
        return g_steal_pointer(&patched);
    if (wrap == pl_rom_get_wrap(base))
        return apply_to(patch, base->image, error);
    if (!only_content_differs(patched, plain, base))
        return g_steal_pointer(&patched);

    /* The content goes back in the user's own header, trainer and trailing bytes. */
    guint8 *image = g_memdup2(base->data, base->size);
    memcpy(image + base->content.offset, patched->data + patched->content.offset,
           base->content.size);
    g_autoptr(GBytes) restored = g_bytes_new_take(image, base->size);
    return parse_result(restored, error);
}

/* Returns: (nullable): what shows that @patched is not what the patch's author had */
static const char *find_misfit(const PlRom *patched, const PlRom *base)
{
    gsize old_excess = base->size - base->content.offset - base->content.size;
    gsize excess = patched->size - patched->content.offset - patched->content.size;

    if (patched->damage != NULL && base->damage == NULL)
        return _("It would break the files of the disk.");
    if (pl_rom_is_disk(base) && pl_rom_is_disk(patched))
        return pl_disk_asks_for_old_label(patched, base) ? _("It is for another disk.") : NULL;
    if (pl_rom_is_disk(base) && excess > LONGEST_TITLE)
        return _("It is for a cartridge, and this is a disk.");
    if (patched->content.size == base->content.size && excess > old_excess + LONGEST_TITLE)
        return _("It is for a larger file, such as a disk.");
    return NULL;
}

static PlRom *apply_ips(GBytes *patch, const PlRom *base, PlPatchManner manner, GError **error)
{
    PlRomWrap wrap = base->form == PL_ROM_FORM_QD ? PL_ROM_WRAP_NONE : choose_wrap(patch, base);

    if (manner == PL_PATCH_SHIFTED)
        wrap = wrap == PL_ROM_WRAP_NONE ? PL_ROM_WRAP_HEADER : PL_ROM_WRAP_NONE;

    g_autoptr(PlRom) patched = apply_in_wrap(patch, base, wrap, error);
    const char *misfit =
        patched != NULL && manner != PL_PATCH_FORCED ? find_misfit(patched, base) : NULL;
    if (misfit == NULL)
        return g_steal_pointer(&patched);
    pl_patch_set_misfit(error, misfit);
    return NULL;
}

/* Returns: whether @patch is seen to be made between .qd images of the disk @base */
static gboolean ips_is_for_qd(GBytes *patch, const PlRom *base)
{
    g_autoptr(PlRom) before = fill_checksums(base);
    g_autoptr(PlRom) patched = before != NULL ? apply_to(patch, before->image, NULL) : NULL;

    if (patched == NULL || patched->form != PL_ROM_FORM_QD || patched->damage != NULL)
        return FALSE;

    for (guint i = 0; i < MIN(before->blocks->len, patched->blocks->len); i++) {
        guint16 old = pl_disk_read_checksum(before->data, pl_disk_get_block(before, i));
        guint16 now = pl_disk_read_checksum(patched->data, pl_disk_get_block(patched, i));
        if (now != old)
            return TRUE;
    }
    return FALSE;
}

/* BPS, which names its source by size and checksum */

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
    g_autoptr(PlRom) full = fill_checksums(base);

    if (full == NULL)
        return NULL;
    if (is_source(info, full->data, full->size))
        return g_bytes_ref(full->image);

    g_autofree guint8 *bare = g_memdup2(full->data, full->size);
    for (guint i = 0; i < full->blocks->len; i++) {
        PlDiskBlock block = pl_disk_get_block(full, i);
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
    return target ? parse_result(target, error) : NULL;
}

/* Either format */

GBytes *pl_patch_create(PlPatchFormat format, PlRom *base, PlRom *hack, PlRom **needed)
{
    g_return_val_if_fail(base != NULL && hack != NULL, NULL);

    g_autoptr(PlRom) source = format == PL_PATCH_IPS || differ_in_shape(base, hack)
                                  ? align(base, hack)
                                  : pl_rom_ref(base);
    if (needed != NULL)
        *needed = pl_rom_ref(source);
    if (format == PL_PATCH_IPS)
        return create_ips(source, hack);
    return pl_bps_create(source->image, hack->image);
}

/* Returns: (transfer full) (nullable): the disk in the other shape, if the patch is for that */
static PlRom *find_other_shape(GBytes *patch, const PlRom *disk)
{
    gboolean is_qd = disk->form == PL_ROM_FORM_QD;
    g_autoptr(PlRom) other = reshape(disk, !is_qd, NULL);
    PlBpsInfo info;

    if (other == NULL)
        return NULL;
    if (pl_ips_sniff(patch))
        return ips_is_for_qd(patch, disk) != is_qd ? g_steal_pointer(&other) : NULL;

    g_autoptr(GBytes) source =
        pl_bps_inspect(patch, &info, NULL) ? find_bps_source(&info, other) : NULL;
    return source != NULL ? g_steal_pointer(&other) : NULL;
}

PlRom *pl_patch_apply(GBytes *patch, PlRom *base, PlPatchManner manner, GError **error)
{
    g_return_val_if_fail(patch != NULL && base != NULL, NULL);

    if (!pl_check_size(g_bytes_get_size(patch), PL_ROM_MAX_SIZE, error))
        return NULL;
    if (!pl_patch_sniff(patch)) {
        g_set_error_literal(error, PL_ROM_ERROR, PL_ROM_ERROR_FOREIGN,
                            _("This file is not an IPS or BPS patch."));
        return NULL;
    }

    g_autoptr(PlRom) other = pl_rom_is_disk(base) ? find_other_shape(patch, base) : NULL;
    const PlRom *source = other ? other : base;
    g_autoptr(PlRom) patched = pl_ips_sniff(patch) ? apply_ips(patch, source, manner, error)
                                                   : apply_bps(patch, source, error);
    if (patched == NULL || !differ_in_shape(patched, base))
        return g_steal_pointer(&patched);

    g_autoptr(PlRom) reshaped = reshape(patched, base->form == PL_ROM_FORM_QD, error);
    return reshaped ? align(reshaped, base) : NULL;
}
