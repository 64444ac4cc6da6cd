#include "edit/files/pl-clean-roms.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "game/finder/pl-directory.h"
#include "game/finder/pl-finder.h"
#include "game/io/pl-open.h"
#include "game/layout/pl-release.h"
#include "rom/pl-bps.h"
#include "rom/pl-patch.h"
#include "rom/pl-rom-file.h"

#define PRIVATE_MODE 0700
/* The files' names, the latest first, a line each. */
#define INDEX_NAME "index"

static GFile *get_file(const char *name)
{
    return g_file_new_build_filename(g_get_user_data_dir(), "plumbline", "clean-roms", name, NULL);
}

static GStrv read_index(void)
{
    g_autoptr(GFile) file = get_file(INDEX_NAME);
    g_autofree char *text = NULL;

    g_file_load_contents(file, NULL, &text, NULL, NULL, NULL);
    return g_strsplit(text != NULL ? g_strchomp(text) : "", "\n", -1);
}

static gboolean store(const char *name, GBytes *contents, GError **error)
{
    g_autoptr(GFile) folder = get_file(NULL), file = get_file(name);
    g_autoptr(GBytes) old = pl_file_read(file, PL_ROM_MAX_SIZE, NULL);

    g_mkdir_with_parents(g_file_peek_path(folder), PRIVATE_MODE);
    return (old != NULL && g_bytes_equal(old, contents)) || pl_file_write(file, contents, error);
}

gboolean pl_clean_roms_remember(PlRom *rom, GError **error)
{
    g_autofree char *name = g_strdup_printf("%08x%s", pl_rom_get_content_crc32(rom),
                                            pl_rom_form_get_suffix(pl_rom_get_form(rom)));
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
        g_autoptr(GFile) file = get_file(names[i]);
        PlRom *rom = pl_rom_load(file, NULL, NULL);

        if (rom != NULL)
            g_ptr_array_add(roms, rom);
    }
    if (with_demo)
        g_ptr_array_add(roms, pl_demo_rom_new());
    return roms;
}

static gboolean is_same_release(const PlGame *a, const PlGame *b)
{
    const PlLayout *first = pl_game_get_layout(a), *second = pl_game_get_layout(b);

    return first->catalogue == second->catalogue && first->region == second->region &&
           first->shares_cartridge == second->shares_cartridge &&
           pl_layout_is_of_disk(first, pl_game_get_rom(a)) ==
               pl_layout_is_of_disk(second, pl_game_get_rom(b));
}

/* Ports, and the bases that are built from source, have little in common but the game. */
static gboolean is_base_of(const PlGame *base, const PlGame *game)
{
    const PlLayout *layout = pl_game_get_layout(base);
    gboolean is_same_board =
        layout->prg_size == pl_game_get_layout(game)->prg_size &&
        pl_rom_get_mapper(pl_game_get_rom(base)) == pl_rom_get_mapper(pl_game_get_rom(game));

    return is_same_release(base, game) &&
           (layout->prg_size <= PL_PROGRAM_SIZE || layout->is_known_dump || is_same_board);
}

PlGame *pl_clean_roms_find_base(const PlGame *game)
{
    g_autoptr(GPtrArray) roms = load_all(TRUE);

    for (guint i = 0; i < roms->len; i++) {
        g_autoptr(PlGame) base = pl_game_new(roms->pdata[i], NULL);
        if (base != NULL && is_base_of(base, game))
            return g_steal_pointer(&base);
    }
    return NULL;
}

char *pl_clean_roms_describe(PlRom *rom)
{
    g_autoptr(PlLayout) layout = pl_layout_find(rom, NULL);

    return layout != NULL ? g_strdup(_(layout->release)) : pl_patch_describe_base(rom);
}

static GArray *new_fits(void)
{
    GArray *fits = g_array_new(FALSE, FALSE, sizeof(PlPatchFit));

    g_array_set_clear_func(fits, (GDestroyNotify)pl_patch_fit_clear);
    return fits;
}

/* Returns: whether @fit makes @other needless. The cleaner code decides only within one game: on
 * another, the patch may have missed the code altogether. */
static gboolean outdoes(const PlPatchFit *fit, const PlPatchFit *other, gboolean is_later_copy)
{
    if (pl_patch_fit_is_exact(fit) != pl_patch_fit_is_exact(other))
        return pl_patch_fit_is_exact(fit);

    g_autoptr(PlGame) a = pl_game_new(fit->base, NULL);
    g_autoptr(PlGame) b = pl_game_new(other->base, NULL);

    if (a == NULL || b == NULL ||
        pl_game_get_layout(a)->catalogue != pl_game_get_layout(b)->catalogue ||
        pl_rom_is_disk(fit->base) != pl_rom_is_disk(other->base))
        return FALSE;
    return fit->effect.n_faults < other->effect.n_faults ||
           (fit->effect.n_faults == other->effect.n_faults && is_later_copy &&
            is_same_release(a, b));
}

static void drop_needless(GArray *fits)
{
    for (guint i = fits->len; i-- > 0;) {
        for (guint j = 0; j < fits->len; j++) {
            if (j != i && outdoes(&g_array_index(fits, PlPatchFit, j),
                                  &g_array_index(fits, PlPatchFit, i), j < i)) {
                g_array_remove_index(fits, i);
                break;
            }
        }
    }
}

GArray *pl_clean_roms_apply(GBytes *patch, GError **error)
{
    /* IPS goes on any file, so it is never tried on the demo. */
    g_autoptr(GPtrArray) roms = load_all(pl_bps_sniff(patch));
    g_autoptr(GArray) fits = new_fits();

    for (guint i = 0; i < roms->len; i++) {
        g_autoptr(GError) cause = NULL;
        PlPatchFit fit;

        if (pl_patch_fit(patch, roms->pdata[i], &fit, &cause)) {
            g_array_append_val(fits, fit);
        } else if (!g_error_matches(cause, PL_ROM_ERROR, PL_ROM_ERROR_WRONG_BASE)) {
            g_propagate_error(error, g_steal_pointer(&cause));
            return NULL;
        }
    }
    drop_needless(fits);
    if (fits->len > 0)
        return g_steal_pointer(&fits);

    g_auto(GStrv) names = read_index();
    g_set_error_literal(error, PL_ROM_ERROR, PL_ROM_ERROR_WRONG_BASE,
                        names[0] == NULL
                            ? _("A patch holds only what a hack has changed, so it needs the clean "
                                "ROM that it was made from.")
                            : _("This patch fits none of the games that you have opened. It needs "
                                "the ROM that it was made from."));
    return NULL;
}

GArray *pl_clean_roms_force(GBytes *patch, PlRom *base)
{
    g_autoptr(GPtrArray) roms = base != NULL ? g_ptr_array_new() : load_all(FALSE);
    GArray *fits = new_fits();

    if (base != NULL)
        g_ptr_array_add(roms, base);
    for (guint i = 0; i < roms->len; i++) {
        PlPatchFit fit;

        if (pl_patch_force(patch, roms->pdata[i], &fit, NULL))
            g_array_append_val(fits, fit);
    }
    drop_needless(fits);
    return fits;
}
