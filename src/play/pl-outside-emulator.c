#include "play/pl-outside-emulator.h"

#include <glib/gi18n.h>

#include "game/io/pl-expand.h"

#define PRIVATE_FOLDER 0700
#define PRIVATE_FILE 0600
#define PREFIX "playtest"
#define DIGEST_LENGTH 12

/* FCEUX files its states and its copy of a written disk under the ROM's name, and loads that copy
 * in the place of the ROM. It also takes the region from the name, unless the header is NES 2.0. */
static char *name_file(GBytes *image, gboolean is_disk, gboolean is_pal)
{
    g_autofree char *digest = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, image);

    return g_strdup_printf(PREFIX "-%.*s%s.%s", DIGEST_LENGTH, digest, is_pal ? "(Europe)" : "",
                           is_disk ? "fds" : "nes");
}

static int compare_newest_first(gconstpointer a, gconstpointer b)
{
    g_autoptr(GDateTime) first = g_file_info_get_modification_date_time(*(GFileInfo *const *)a);
    g_autoptr(GDateTime) second = g_file_info_get_modification_date_time(*(GFileInfo *const *)b);

    return g_date_time_compare(second, first);
}

/* Returns: (transfer full): the GFileInfo of each playtest but @current, the newest first */
static GPtrArray *list_earlier_files(GFile *folder, const char *current)
{
    g_autoptr(GFileEnumerator) children =
        g_file_enumerate_children(folder, G_FILE_ATTRIBUTE_STANDARD_NAME ",time::*",
                                  G_FILE_QUERY_INFO_NOFOLLOW_SYMLINKS, NULL, NULL);
    GPtrArray *files = g_ptr_array_new_with_free_func(g_object_unref);
    GFileInfo *info = NULL;

    while (children != NULL && g_file_enumerator_iterate(children, &info, NULL, NULL, NULL) &&
           info != NULL) {
        const char *name = g_file_info_get_name(info);

        if (g_str_has_prefix(name, PREFIX) && !g_str_equal(name, current))
            g_ptr_array_add(files, g_object_ref(info));
    }
    g_ptr_array_sort(files, compare_newest_first);
    return files;
}

/* What emulators have put beside the old games goes with them. */
static void remove_old_files(const char *path, const char *current)
{
    g_autoptr(GFile) folder = g_file_new_for_path(path);
    g_autoptr(GPtrArray) files = list_earlier_files(folder, current);
    guint n_kept = 1;

    for (guint i = 0; i < files->len; i++) {
        const char *name = g_file_info_get_name(files->pdata[i]);
        g_autoptr(GFile) file = g_file_get_child(folder, name);

        if (n_kept == PL_OUTSIDE_EMULATOR_KEPT_GAMES)
            g_file_delete(file, NULL, NULL);
        else if (g_str_has_suffix(name, ".nes") || g_str_has_suffix(name, ".fds"))
            n_kept++;
    }
}

static char *write_rom(const PlGame *game, GError **error)
{
    g_autoptr(PlRom) rom = pl_game_build_playable_rom(game, error);

    if (rom == NULL)
        return NULL;

    gboolean is_pal = pl_game_get_layout(game)->region == PL_NES_REGION_PAL;
    g_autoptr(GBytes) image = pl_rom_export(rom, is_pal);
    g_autofree char *folder = g_build_filename(g_get_user_cache_dir(), "plumbline", NULL);
    g_autofree char *name = name_file(image, pl_rom_is_disk(rom), is_pal);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    gsize size;
    const char *data = g_bytes_get_data(image, &size);

    /* If this fails, so does the write, with the cause. */
    g_mkdir_with_parents(folder, PRIVATE_FOLDER);
    if (!g_file_set_contents_full(path, data, (gssize)size, G_FILE_SET_CONTENTS_CONSISTENT,
                                  PRIVATE_FILE, error))
        return NULL;
    remove_old_files(folder, name);
    return g_steal_pointer(&path);
}

static char *expand_home(const char *word)
{
    static const char *const spellings[] = { "~", "$HOME", "${HOME}" };

    for (gsize i = 0; i < G_N_ELEMENTS(spellings); i++) {
        if (!g_str_has_prefix(word, spellings[i]))
            continue;

        const char *rest = word + strlen(spellings[i]);
        if (*rest == '\0' || *rest == G_DIR_SEPARATOR)
            return g_strconcat(g_get_home_dir(), rest, NULL);
    }
    return g_strdup(word);
}

GSubprocess *pl_outside_emulator_launch(const PlGame *game, const char *command, GError **error)
{
    g_return_val_if_fail(game != NULL && command != NULL, NULL);

    g_auto(GStrv) words = NULL;

    if (!g_shell_parse_argv(command, NULL, &words, error)) {
        g_prefix_error(error, _("The emulator’s command cannot be read: "));
        return NULL;
    }

    char *path = write_rom(game, error);
    if (path == NULL)
        return NULL;

    g_autoptr(GPtrArray) arguments = g_ptr_array_new_null_terminated(0, g_free, TRUE);
    for (char **word = words; *word != NULL; word++)
        g_ptr_array_add(arguments, expand_home(*word));
    g_ptr_array_add(arguments, path);
    return g_subprocess_newv((const char *const *)arguments->pdata, G_SUBPROCESS_FLAGS_NONE, error);
}
