#include "edit/pl-clean-roms.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "rom/pl-bps.h"
#include "rom/pl-patch.h"
#include "rom/pl-rom-file.h"

#define PRIVATE_MODE 0700
/* The files' names, the latest first, a line each. */
#define INDEX_NAME "index"

static char *get_path(const char *name)
{
    return g_build_filename(g_get_user_data_dir(), "plumbline", "clean-roms", name, NULL);
}

static GStrv read_index(void)
{
    g_autofree char *path = get_path(INDEX_NAME);
    g_autofree char *text = NULL;

    return g_strsplit(g_file_get_contents(path, &text, NULL, NULL) ? g_strchomp(text) : "", "\n",
                      -1);
}

static PlRom *load(const char *name)
{
    g_autofree char *path = get_path(name);
    g_autoptr(GFile) file = g_file_new_for_path(path);

    return pl_rom_load(file, NULL, NULL);
}

static gboolean store(const char *name, GBytes *contents, GError **error)
{
    g_autofree char *folder = get_path(NULL);
    g_autoptr(GFile) file = g_file_new_build_filename(folder, name, NULL);
    g_autoptr(GBytes) old = pl_file_read(file, PL_ROM_MAX_SIZE, NULL);

    g_mkdir_with_parents(folder, PRIVATE_MODE);
    return (old != NULL && g_bytes_equal(old, contents)) || pl_file_write(file, contents, error);
}

gboolean pl_clean_roms_remember(PlRom *rom, GError **error)
{
    g_autofree char *name = g_strdup_printf("%08x.%s", pl_rom_get_content_crc32(rom),
                                            pl_rom_is_disk(rom) ? "fds" : "nes");
    g_auto(GStrv) names = read_index();
    GString *text = g_string_new(name);

    for (guint i = 0; names[i] != NULL; i++) {
        if (!g_str_equal(names[i], name))
            g_string_append_printf(text, "\n%s", names[i]);
    }
    g_autoptr(GBytes) index = g_string_free_to_bytes(g_string_append_c(text, '\n'));
    return store(name, pl_rom_get_bytes(rom), error) && store(INDEX_NAME, index, error);
}

/* Returns: (transfer full) (element-type PlRom): the remembered ROMs, and last the demo */
static GPtrArray *load_all(gboolean with_demo)
{
    GPtrArray *roms = g_ptr_array_new_with_free_func((GDestroyNotify)pl_rom_unref);
    g_auto(GStrv) names = read_index();

    for (guint i = 0; names[i] != NULL; i++) {
        PlRom *rom = load(names[i]);
        if (rom != NULL)
            g_ptr_array_add(roms, rom);
    }
    if (with_demo)
        g_ptr_array_add(roms, pl_demo_rom_new());
    return roms;
}

static gboolean is_same_release(const PlGame *a, const PlGame *b)
{
    const PlLayout *first = pl_game_get_layout(a);
    const PlLayout *second = pl_game_get_layout(b);

    return first->catalogue == second->catalogue && first->region == second->region &&
           first->shares_cartridge == second->shares_cartridge &&
           pl_rom_is_disk(pl_game_get_rom(a)) == pl_rom_is_disk(pl_game_get_rom(b));
}

PlGame *pl_clean_roms_find_base(const PlGame *game)
{
    g_autoptr(GPtrArray) roms = load_all(TRUE);

    for (guint i = 0; i < roms->len; i++) {
        g_autoptr(PlGame) base = pl_game_new(roms->pdata[i], NULL);
        if (base != NULL && is_same_release(base, game))
            return g_steal_pointer(&base);
    }
    return NULL;
}

static gboolean is_game(PlRom *rom)
{
    g_autoptr(PlGame) game = pl_game_new(rom, NULL);

    return game != NULL;
}

PlRom *pl_clean_roms_apply(GBytes *patch, PlRom **base, GError **error)
{
    /* IPS goes on any file, so it is never tried on the demo, and must give a game to count. */
    gboolean has_checksums = pl_bps_sniff(patch);
    g_autoptr(GPtrArray) roms = load_all(has_checksums);

    for (guint i = 0; i < roms->len; i++) {
        g_autoptr(GError) cause = NULL;
        g_autoptr(PlRom) rom = pl_patch_apply(patch, roms->pdata[i], &cause);

        if (rom != NULL && (has_checksums || is_game(rom))) {
            *base = pl_rom_ref(roms->pdata[i]);
            return g_steal_pointer(&rom);
        }
        if (rom == NULL && !g_error_matches(cause, PL_ROM_ERROR, PL_ROM_ERROR_WRONG_BASE)) {
            g_propagate_error(error, g_steal_pointer(&cause));
            return NULL;
        }
    }
    g_set_error_literal(error, PL_ROM_ERROR, PL_ROM_ERROR_WRONG_BASE,
                        _("A patch holds only what a hack has changed, so it needs the clean ROM "
                          "that it was made from."));
    return NULL;
}
