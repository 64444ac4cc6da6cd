#include "edit/files/pl-output.h"

#include <glib/gi18n.h>

#include "rom/pl-zip.h"

typedef enum {
    HOLDS_NOTHING, /* it is absent, empty, or a pipe or device */
    HOLDS_ROM,
    HOLDS_ZIP,
    HOLDS_OTHER,
} Holding;

static gboolean is_rom(GBytes *contents)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PlRom) rom = pl_rom_new(contents, &error);

    return rom != NULL || g_error_matches(error, PL_ROM_ERROR, PL_ROM_ERROR_DAMAGED);
}

static gboolean examine(GFile *file, Holding *holding, GError **error)
{
    *holding = HOLDS_NOTHING;
    if (g_file_query_file_type(file, G_FILE_QUERY_INFO_NONE, NULL) != G_FILE_TYPE_REGULAR)
        return TRUE;

    g_autoptr(GBytes) start = pl_file_read_start(file, PL_ROM_MAX_SIZE, error);
    if (start == NULL)
        return FALSE;
    if (pl_zip_sniff(start))
        *holding = HOLDS_ZIP;
    else if (is_rom(start))
        *holding = HOLDS_ROM;
    else if (g_bytes_get_size(start) > 0)
        *holding = HOLDS_OTHER;
    return TRUE;
}

static gboolean may_replace(PlOutputKind kind, Holding holding)
{
    return holding != HOLDS_ZIP && (holding != HOLDS_ROM || kind == PL_OUTPUT_ROM);
}

gboolean pl_output_check(GFile *file, PlOutputKind kind, GError **error)
{
    g_return_val_if_fail(G_IS_FILE(file), FALSE);

    Holding holding;
    if (!pl_file_check_writable(file, error) || !examine(file, &holding, error))
        return FALSE;
    if (may_replace(kind, holding))
        return TRUE;

    g_autofree char *name = pl_file_get_display_name(file);
    g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_EXIST,
                holding == HOLDS_ROM ? _("“%s” is a ROM, and would be lost. Choose another name.")
                                     : _("“%s” is a zip, and would be lost. Choose another name."),
                name);
    return FALSE;
}

gboolean pl_output_write(GFile *file, GBytes *contents, GError **error)
{
    return pl_output_check(file, PL_OUTPUT_OTHER, error) && pl_file_write(file, contents, error);
}

/* Returns: (transfer full): where to keep @old, the contents of @file */
static GFile *find_backup(GFile *file, GBytes *old, GPtrArray *inputs)
{
    g_autoptr(GFile) folder = g_file_get_parent(file);
    g_autofree char *name = g_file_get_basename(file);
    g_autofree char *backup_name = g_strconcat(name, PL_BACKUP_SUFFIX, NULL);
    g_autoptr(GFile) backup = g_file_get_child(folder, backup_name);
    Holding holding;

    if (examine(backup, &holding, NULL) &&
        may_replace(is_rom(old) ? PL_OUTPUT_ROM : PL_OUTPUT_OTHER, holding) &&
        !pl_file_is_among(backup, inputs))
        return g_steal_pointer(&backup);
    return pl_file_find_unused(folder, name, PL_BACKUP_SUFFIX);
}

static gboolean back_up(GFile *file, GBytes *replacement, GPtrArray *inputs, GError **error)
{
    if (g_file_query_file_type(file, G_FILE_QUERY_INFO_NONE, NULL) != G_FILE_TYPE_REGULAR)
        return TRUE;

    g_autoptr(GBytes) old = pl_file_read(file, PL_ZIP_MAX_SIZE, error);
    if (old == NULL)
        return FALSE;

    /* Saving twice must not cost the version before. */
    if (g_bytes_get_size(old) == 0 || g_bytes_equal(old, replacement))
        return TRUE;

    g_autoptr(GFile) target = pl_file_get_target(file);
    g_autoptr(GFile) backup = find_backup(target, old, inputs);
    return pl_file_write_like(backup, old, file, error);
}

/* A file that holds no ROM yet is known by its name, as is one that is named for a cartridge. */
static gboolean is_for_disk(GFile *file)
{
    g_autofree char *name = g_file_get_basename(file);
    g_autofree char *lower = g_ascii_strdown(name, -1);
    g_autoptr(GBytes) old =
        g_file_query_file_type(file, G_FILE_QUERY_INFO_NONE, NULL) == G_FILE_TYPE_REGULAR
            ? pl_file_read(file, PL_ROM_MAX_SIZE, NULL)
            : NULL;
    g_autoptr(PlRom) rom = old != NULL ? pl_rom_new(old, NULL) : NULL;

    if (rom != NULL && !g_str_has_suffix(lower, pl_rom_form_get_suffix(PL_ROM_FORM_INES)))
        return pl_rom_is_disk(rom);
    return g_str_has_suffix(lower, pl_rom_form_get_suffix(PL_ROM_FORM_FDS)) ||
           g_str_has_suffix(lower, pl_rom_form_get_suffix(PL_ROM_FORM_QD));
}

static gboolean check_medium(GFile *file, GBytes *image, GError **error)
{
    g_autoptr(PlRom) rom = pl_rom_new(image, NULL);

    if (rom == NULL || pl_rom_is_disk(rom) || !is_for_disk(file))
        return TRUE;

    g_autofree char *name = pl_file_get_display_name(file);
    g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_EXIST,
                _("“%s” is for a disk, and this game is on a cartridge. Choose another name, "
                  "ending in .nes."),
                name);
    return FALSE;
}

gboolean pl_output_write_rom(GFile *file, GBytes *image, GPtrArray *inputs, GError **error)
{
    return pl_output_check(file, PL_OUTPUT_ROM, error) && check_medium(file, image, error) &&
           back_up(file, image, inputs, error) && pl_file_write(file, image, error);
}
