/* IPS between ROMs. The format does not say what its base was, so whether its offsets count a
 * header or a trainer has to be inferred. Our own patches tell by restating the start of the file.
 * Other patchers begin and end each record on a byte that changes, which a large patch does on one
 * wrap only. Failing both, convention decides. A patch between .qd images gives itself away by
 * changing their checksums rightly.
 */
#include "rom/pl-disk-blocks.h"
#include "rom/pl-ips.h"
#include "rom/pl-patch-private.h"
#include "rom/pl-patch.h"

#include <glib/gi18n.h>

/* Enough to hold the signature, the sizes and the trainer flag. */
#define RESTATED_SIZE 7

/* With fewer record edges than this, a wrong wrap can fit by chance. */
#define MIN_EDGES_AS_EVIDENCE 100

/* A header and a trainer, whose bytes in the author's dump nobody knows. */
#define LONGEST_WRAP 528

/* Some dumps end with a title of this many bytes, which their patches may write. */
#define LONGEST_TITLE 128

/* Cartridge patches count a header by convention. Disk patches have no convention. */
static PlRomWrap likeliest_wrap(const PlRom *base)
{
    return pl_rom_is_disk(base) ? pl_rom_get_wrap(base) : PL_ROM_WRAP_HEADER;
}

PlRom *pl_patch_align_ips_base(PlRom *base, const PlRom *hack)
{
    if (pl_rom_is_disk(base) != pl_rom_is_disk(hack))
        return pl_rom_ref(base);

    gboolean is_qd = hack->form == PL_ROM_FORM_QD;
    g_autoptr(PlRom) shaped = is_qd == (base->form == PL_ROM_FORM_QD)
                                  ? pl_rom_ref(base)
                                  : pl_patch_reshape(base, is_qd, NULL);
    if (shaped == NULL || shaped->content.offset == hack->content.offset)
        return pl_rom_ref(shaped ? shaped : base);

    g_autoptr(GBytes) image =
        g_byte_array_free_to_bytes(pl_rom_rewrap(shaped, pl_rom_get_wrap(hack)));
    PlRom *aligned = pl_rom_new(image, NULL);
    return aligned ? aligned : pl_rom_ref(base);
}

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

    force(source, hack, hack->content.offset + PL_LABEL_ID,
          hack->content.offset + PL_LABEL_LAST_BOOT_ID);
    for (guint i = 0; i < hack->blocks->len; i++) {
        PlRomSpan block = g_array_index(hack->blocks, PlRomSpan, i);
        force(source, hack, block.offset + block.size, block.offset + block.size + checksum_size);
    }
}

GBytes *pl_patch_create_ips(const PlRom *base, const PlRom *hack)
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

    /* On a shifted base a few percent of the edges are idle; on a patched one, most are. */
    PlRomWrap likeliest = likeliest_wrap(base);
    PlIpsFit fit = fits[likeliest];
    if (fit.n_edges < MIN_EDGES_AS_EVIDENCE || fit.n_idle == 0 || fit.n_idle > fit.n_edges / 4)
        return likeliest;
    for (PlRomWrap wrap = 0; wrap < PL_ROM_N_WRAPS; wrap++)
        if (fits[wrap].n_idle <= fit.n_idle / 4) /* the author's dump may have a few odd bytes */
            return wrap;
    return likeliest;
}

/* Puts the content of @patched back in the user's own header, trainer and trailing bytes. */
static GBytes *restore_wrap(const PlRom *base, const PlRom *patched)
{
    guint8 *image = g_memdup2(base->data, base->size);

    memcpy(image + base->content.offset, patched->data + patched->content.offset,
           base->content.size);
    return g_bytes_new_take(image, base->size);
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

    return image ? pl_patch_parse_result(image, error) : NULL;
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

    g_autoptr(GBytes) restored = restore_wrap(base, patched);
    return pl_patch_parse_result(restored, error);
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

PlRom *pl_patch_apply_ips(GBytes *patch, const PlRom *base, PlPatchManner manner, GError **error)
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

gboolean pl_patch_ips_is_for_qd(GBytes *patch, const PlRom *base)
{
    g_autoptr(PlRom) before = pl_patch_fill_checksums(base);
    g_autoptr(PlRom) patched = before != NULL ? apply_to(patch, before->image, NULL) : NULL;

    if (patched == NULL || patched->form != PL_ROM_FORM_QD || patched->damage != NULL)
        return FALSE;

    for (guint i = 0; i < MIN(before->blocks->len, patched->blocks->len); i++) {
        guint16 old =
            pl_disk_read_checksum(before->data, g_array_index(before->blocks, PlRomSpan, i));
        guint16 now =
            pl_disk_read_checksum(patched->data, g_array_index(patched->blocks, PlRomSpan, i));
        if (now != old)
            return TRUE;
    }
    return FALSE;
}
