#include "edit/folder/pl-music-files.h"

#include <glib/gi18n.h>

#include "edit/folder/pl-folder.h"
#include "edit/music/pl-tune-files.h"
#include "game/io/pl-tune-room.h"
#include "music/text/pl-tune-text.h"

typedef struct {
    const PlMusic *music;
    GFile *folder;
    GPtrArray *files;
} Reader;

/* Leaves @tune alone unless its file has a change. A hack's spoilt tune is none to that hack. */
static gboolean read_tune(const Reader *self, PlTuneId id, PlTune **tune, GError **error)
{
    g_autofree char *name = pl_folder_name_tune(id);
    g_autoptr(GBytes) contents = NULL;

    if (!pl_folder_read(self->folder, name, &contents, error))
        return FALSE;
    if (contents == NULL)
        return TRUE;
    g_ptr_array_add(self->files, g_strdup(name));
    if (pl_tune_file_says_same(contents, self->music, id))
        return TRUE;
    if (pl_folder_check_merged(contents, error))
        *tune = pl_tune_read_text(contents, pl_music_get_kit(self->music, id), error);
    return *tune != NULL || pl_folder_blame(name, error);
}

static gboolean has_tunes(GFile *folder)
{
    for (PlTuneId id = 0; id < PL_N_TUNES; id++) {
        g_autofree char *name = pl_folder_name_tune(id);
        g_autoptr(GFile) file = g_file_resolve_relative_path(folder, name);

        if (g_file_query_exists(file, NULL))
            return TRUE;
    }
    return FALSE;
}

gboolean pl_music_files_import(PlGame *game, GFile *folder, GPtrArray *files, GString *notes,
                               GError **error)
{
    if (!has_tunes(folder))
        return TRUE;

    g_autoptr(GError) cause = NULL;
    g_autoptr(PlMusic) music = pl_music_new(game, &cause);
    if (music == NULL) {
        pl_folder_note(notes, _("%s is not read. %s"), PL_FOLDER_MUSIC "/", cause->message);
        return TRUE;
    }

    g_autoptr(GPtrArray) tunes = g_ptr_array_new_with_free_func((GDestroyNotify)pl_tune_free);
    for (PlTuneId id = 0; id < PL_N_TUNES; id++) {
        PlTune *tune = NULL;

        if (!read_tune(&(Reader){ music, folder, files }, id, &tune, error))
            return FALSE;
        g_ptr_array_add(tunes, tune);
    }
    return pl_game_put_tunes(game, (const PlTune *const *)tunes->pdata, error) ||
           pl_folder_blame(PL_FOLDER_MUSIC "/", error);
}
