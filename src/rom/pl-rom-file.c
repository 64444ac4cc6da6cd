#include "rom/pl-rom-file.h"

#include "rom/pl-patch.h"
#include "rom/pl-zip.h"

#include <glib/gi18n.h>

static gboolean may_be_wanted(const guint8 head[PL_ZIP_HEAD_SIZE], gsize size, gpointer data)
{
    PlWant want = *(PlWant *)data;
    g_autoptr(GBytes) start = g_bytes_new_static(head, PL_ZIP_HEAD_SIZE);

    return ((want & PL_WANT_ROM) && pl_rom_sniff(head, size)) ||
           ((want & PL_WANT_PATCH) && pl_patch_sniff(start));
}

/* A stray file may merely have the size of a ROM with no header. A damaged ROM stays listed, so
 * that opening it says what is wrong. */
static gboolean is_stray(const PlZipEntry *entry)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PlRom) rom = pl_rom_new(entry->contents, &error);

    return rom == NULL && g_error_matches(error, PL_ROM_ERROR, PL_ROM_ERROR_FOREIGN) &&
           !pl_patch_sniff(entry->contents);
}

static GPtrArray *unpack(GBytes *zip, PlWant want, GError **error)
{
    GPtrArray *entries = pl_zip_unpack(zip, may_be_wanted, &want, error);

    for (guint i = entries ? entries->len : 0; i-- > 0;)
        if (is_stray(entries->pdata[i]))
            g_ptr_array_remove_index(entries, i);
    return entries;
}

static GStrv get_names(GPtrArray *entries)
{
    GStrv names = g_new0(char *, entries->len + 1);

    for (guint i = 0; i < entries->len; i++)
        names[i] = g_strdup(((PlZipEntry *)entries->pdata[i])->name);
    return names;
}

/* Returns: the entry of that full name, or the only one of that name in any folder */
static PlZipEntry *find_entry(GPtrArray *entries, const char *name)
{
    PlZipEntry *match = NULL;
    guint n_matches = 0;

    for (guint i = 0; i < entries->len; i++) {
        PlZipEntry *entry = entries->pdata[i];
        g_autofree char *basename = g_path_get_basename(entry->name);
        if (g_strcmp0(entry->name, name) == 0)
            return entry;
        if (name == NULL || g_str_equal(basename, name)) {
            match = entry;
            n_matches++;
        }
    }
    return n_matches == 1 ? match : NULL;
}

static void explain_no_match(GPtrArray *entries, const char *name, PlWant want, GError **error)
{
    g_auto(GStrv) names = get_names(entries);
    g_autofree char *list = g_strjoinv("\n  ", names);

    if (entries->len == 0)
        g_set_error_literal(error, PL_ROM_ERROR, PL_ROM_ERROR_FOREIGN,
                            want & PL_WANT_ROM
                                ? _("This zip holds no NES ROM. Plumbline needs Super Mario Bros. "
                                    "as a .nes, .fds or .qd file.")
                                : _("This zip holds no IPS or BPS patch."));
    else if (name != NULL)
        g_set_error(error, PL_ROM_ERROR, PL_ROM_ERROR_AMBIGUOUS,
                    _("“%s” does not name one file of this zip, which holds:\n  %s"), name, list);
    else
        g_set_error(error, PL_ROM_ERROR, PL_ROM_ERROR_AMBIGUOUS,
                    _("This zip holds several files to choose from:\n  %s"), list);
}

GBytes *pl_rom_file_read(GFile *file, const char *entry, PlWant want, char **found, GError **error)
{
    g_autoptr(GBytes) contents = pl_file_read(file, PL_ZIP_MAX_SIZE, error);

    if (found != NULL)
        *found = NULL;
    if (contents == NULL || !pl_zip_sniff(contents))
        return g_steal_pointer(&contents);

    g_autoptr(GPtrArray) entries = unpack(contents, want, error);
    PlZipEntry *match = entries != NULL ? find_entry(entries, entry) : NULL;
    if (match == NULL) {
        if (entries != NULL)
            explain_no_match(entries, entry, want, error);
        pl_file_prefix_error(file, error);
        return NULL;
    }
    if (found != NULL)
        *found = g_strdup(match->name);
    return g_bytes_ref(match->contents);
}

GStrv pl_rom_file_list(GFile *file, PlWant want, GError **error)
{
    g_autoptr(GBytes) zip = pl_file_read(file, PL_ZIP_MAX_SIZE, error);
    if (zip == NULL)
        return NULL;

    g_autoptr(GPtrArray) entries = unpack(zip, want, error);
    if (entries == NULL)
        pl_file_prefix_error(file, error);
    return entries ? get_names(entries) : NULL;
}

PlRom *pl_rom_load(GFile *file, const char *entry, GError **error)
{
    g_autoptr(GBytes) image = pl_rom_file_read(file, entry, PL_WANT_ROM, NULL, error);
    if (image == NULL)
        return NULL;

    PlRom *rom = pl_rom_new(image, error);
    if (rom == NULL)
        pl_file_prefix_error(file, error);
    return rom;
}
