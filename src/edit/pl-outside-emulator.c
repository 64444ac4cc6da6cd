#include "edit/pl-outside-emulator.h"

#include "game/pl-expand.h"

#include <glib/gi18n.h>

#define PRIVATE_FOLDER 0700
#define PRIVATE_FILE 0600

static char *write_rom(const PlGame *game, GError **error)
{
    g_autoptr(PlRom) rom = pl_game_build_playable_rom(game, error);
    g_autofree char *folder = g_build_filename(g_get_user_cache_dir(), "plumbline", NULL);

    if (rom == NULL)
        return NULL;

    g_autofree char *path =
        g_build_filename(folder, pl_rom_is_disk(rom) ? "playtest.fds" : "playtest.nes", NULL);
    gsize size;
    const char *data = g_bytes_get_data(pl_rom_get_bytes(rom), &size);

    g_mkdir_with_parents(folder,
                         PRIVATE_FOLDER); /* if this fails, so does the write, with the cause */
    if (!g_file_set_contents_full(path, data, (gssize)size, G_FILE_SET_CONTENTS_CONSISTENT,
                                  PRIVATE_FILE, error))
        return NULL;
    return g_steal_pointer(&path);
}

GSubprocess *pl_outside_emulator_launch(const PlGame *game, const char *command, GError **error)
{
    g_return_val_if_fail(game != NULL && command != NULL, NULL);

    g_auto(GStrv) words = NULL;

    if (!g_shell_parse_argv(command, NULL, &words, error)) {
        g_prefix_error(error, _("The emulator’s command cannot be read: "));
        return NULL;
    }

    g_autofree char *path = write_rom(game, error);
    if (path == NULL)
        return NULL;

    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)words);
    g_strv_builder_add(builder, path);

    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    return g_subprocess_newv((const char *const *)arguments, G_SUBPROCESS_FLAGS_NONE, error);
}
