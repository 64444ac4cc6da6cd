#include "edit/folder/pl-unpacking.h"

#include <glib/gi18n.h>

#include "edit/folder/pl-area-texts.h"
#include "edit/folder/pl-folder.h"
#include "edit/folder/pl-look-files.h"
#include "edit/folder/pl-worlds-file.h"
#include "edit/music/pl-tune-files.h"
#include "music/text/pl-tune-text.h"
#include "render/pl-png-reader.h"
#include "rom/pl-file.h"

typedef struct {
    PlUnpacking *result;
    const PlGame *game;
    gboolean is_ours; /* the folder has a hack.json */
    PlRoster *old, *roster;
} Unpacker;

static void unpacker_clear(Unpacker *self)
{
    g_clear_pointer(&self->result, pl_unpacking_free);
    g_clear_pointer(&self->old, pl_roster_free);
    g_clear_pointer(&self->roster, pl_roster_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Unpacker, unpacker_clear)

static void clear_file(gpointer data)
{
    PlUnpackedFile *file = data;

    g_free(file->name);
    g_bytes_unref(file->contents);
}

void pl_unpacking_free(PlUnpacking *unpacking)
{
    g_object_unref(unpacking->folder);
    g_array_unref(unpacking->files);
    g_string_free(unpacking->notes, TRUE);
    g_free(unpacking);
}

guint pl_unpacking_count(const PlUnpacking *unpacking, PlFileFate fate)
{
    guint count = 0;

    for (guint i = 0; i < unpacking->files->len; i++)
        count += g_array_index(unpacking->files, PlUnpackedFile, i).fate == fate;
    return count;
}

/* Whether a file says the same already. It then keeps its comments, its layout and its date. */

static void push_member(JsonObject *object, const char *name, JsonNode *node, gpointer stack)
{
    g_ptr_array_add(stack, node);
}

static void push_element(JsonArray *array, guint index, JsonNode *node, gpointer stack)
{
    g_ptr_array_add(stack, node);
}

/* Returns: (transfer full) (nullable): the JSON in @contents, without its comments and spaces */
static char *condense(GBytes *contents)
{
    g_autoptr(JsonNode) root = pl_json_parse(contents, NULL);
    g_autoptr(GPtrArray) stack = g_ptr_array_new();

    if (root == NULL)
        return NULL;
    for (g_ptr_array_add(stack, root); stack->len > 0;) {
        JsonNode *node = g_ptr_array_steal_index(stack, stack->len - 1);

        if (JSON_NODE_HOLDS_ARRAY(node)) {
            json_array_foreach_element(json_node_get_array(node), push_element, stack);
        } else if (JSON_NODE_HOLDS_OBJECT(node)) {
            json_object_remove_member(json_node_get_object(node), "comment");
            json_object_foreach_member(json_node_get_object(node), push_member, stack);
        }
    }
    return json_to_string(root, FALSE);
}

static gboolean is_same_json(GBytes *old, GBytes *contents)
{
    g_autofree char *first = condense(old);
    g_autofree char *second = condense(contents);

    return first != NULL && g_strcmp0(first, second) == 0;
}

/* Each paint program, and each version of zlib, has other bytes for one picture. */
static gboolean is_same_picture(const PlGame *game, const PlLookFile *file, GBytes *old)
{
    g_autoptr(PlGame) trial = pl_game_copy(game);
    g_autoptr(GString) notes = g_string_new(NULL);

    return pl_look_file_import(file, trial, old, notes, NULL) && notes->len == 0 &&
           pl_game_equal(trial, game);
}

/* Planning */

static gboolean is_link(GFile *folder, const char *name)
{
    g_autoptr(GFile) file = g_file_resolve_relative_path(folder, name);

    return g_file_query_file_type(file, G_FILE_QUERY_INFO_NOFOLLOW_SYMLINKS, NULL) ==
           G_FILE_TYPE_SYMBOLIC_LINK;
}

/* A folder may be a stranger's checkout, and a link in it may lead anywhere. */
static gboolean check_no_link(GFile *folder, const char *name, GError **error)
{
    return !is_link(folder, name) ||
           pl_game_fail(error, _("%s is a symbolic link, and what it leads to would be changed."),
                        name);
}

/* @contents are nullable. */
static gboolean plan(Unpacker *self, const char *name, PlFileFate fate, GBytes *contents,
                     GError **error)
{
    GFile *folder = self->result->folder;
    g_autoptr(GFile) file = g_file_resolve_relative_path(folder, name);
    PlUnpackedFile planned = { g_strdup(name), fate, contents ? g_bytes_ref(contents) : NULL };

    g_array_append_val(self->result->files, planned);
    if (fate == PL_FILE_KEPT || fate == PL_FILE_ADDED)
        return TRUE;
    if (!self->is_ours)
        return pl_game_fail(error,
                            _("%s would be lost, and the folder has no %s to show that Plumbline "
                              "wrote it. Choose an empty folder."),
                            name, PL_FOLDER_HACK);
    return check_no_link(folder, name, error) && pl_file_check_writable(file, error);
}

/* Takes @contents. @look is nullable. */
static gboolean plan_file(Unpacker *self, const char *name, GBytes *contents,
                          const PlLookFile *look, GError **error)
{
    g_autoptr(GBytes) wanted = contents;
    g_autoptr(GBytes) old = NULL;

    if (!pl_folder_read(self->result->folder, name, &old, error))
        return FALSE;
    if (old == NULL)
        return plan(self, name, PL_FILE_ADDED, wanted, error);

    gboolean is_same = g_bytes_equal(old, wanted) ||
                       (pl_png_is_png(wanted) ? is_same_picture(self->game, look, old)
                                              : is_same_json(old, wanted));
    return plan(self, name, is_same ? PL_FILE_KEPT : PL_FILE_REPLACED, wanted, error);
}

/* One that a merge has spoilt is still ours, but tells nothing. */
static gboolean read_hack_file(Unpacker *self, PlAreaCounts *counts, GError **error)
{
    g_autoptr(GBytes) contents = NULL;
    g_autoptr(GError) cause = NULL;
    PlHackFile hack;

    if (!pl_folder_read(self->result->folder, PL_FOLDER_HACK, &contents, error))
        return FALSE;
    self->is_ours = contents != NULL && pl_folder_mentions(contents, PL_HACK_FILE_FORMAT);
    if (!self->is_ours)
        return TRUE;
    if (pl_hack_file_read(contents, &hack, &cause)) {
        *counts = hack.counts;
        return pl_hack_file_check_game(hack.game, self->game, error) ||
               pl_folder_blame(PL_FOLDER_HACK, error);
    }
    if (!g_error_matches(cause, PL_AREA_FILE_ERROR, PL_AREA_FILE_ERROR_VERSION))
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&cause));
    return pl_folder_blame(PL_FOLDER_HACK, error);
}

static gboolean check_no_file(GFile *folder, GError **error)
{
    g_autofree char *name = pl_file_get_display_name(folder);
    GFileType type = g_file_query_file_type(folder, G_FILE_QUERY_INFO_NONE, NULL);

    return type == G_FILE_TYPE_UNKNOWN || type == G_FILE_TYPE_DIRECTORY ||
           pl_game_fail(error, _("“%s” is a file. Name a folder."), name);
}

static gboolean survey_folder(Unpacker *self, GError **error)
{
    GFile *folder = self->result->folder;
    PlAreaCounts counts = pl_game_count_ranks(self->game);

    if (!check_no_file(folder, error) || !check_no_link(folder, PL_FOLDER_AREAS, error) ||
        !read_hack_file(self, &counts, error))
        return FALSE;
    self->old = pl_roster_read(folder, self->game, self->result->notes, error);
    if (self->old == NULL || !pl_roster_seat(self->old, &counts, error))
        return FALSE;
    self->old->stated = counts;
    return TRUE;
}

static gboolean plan_areas(Unpacker *self, GError **error)
{
    for (guint i = 0; i < self->roster->files->len; i++) {
        const PlListedArea *listed = self->roster->files->pdata[i];
        const PlListedArea *old = pl_roster_find(self->old, listed->name);
        g_autofree char *name = pl_folder_name_area(listed->name);
        g_autoptr(GBytes) text = pl_area_texts_write(self->game, self->roster, listed, old);
        PlFileFate fate = old == NULL ? PL_FILE_ADDED : PL_FILE_REPLACED;

        if (!plan(self, name, text != NULL ? fate : PL_FILE_KEPT, text, error))
            return FALSE;
    }
    return TRUE;
}

/* A file that hack.json does not count was put there by hand, or by a merge. */
static gboolean plan_removals(Unpacker *self, GError **error)
{
    for (guint i = 0; i < self->old->files->len; i++) {
        const PlListedArea *old = self->old->files->pdata[i];
        g_autofree char *name = pl_folder_name_area(old->name);
        gboolean was_written =
            old->area != NULL && pl_area_counts_hold(&self->old->stated, old->pointer);

        if (pl_roster_find(self->roster, old->name) != NULL)
            continue;
        if (!plan(self, name, was_written ? PL_FILE_REMOVED : PL_FILE_SET_ASIDE, NULL, error))
            return FALSE;
        if (!was_written)
            pl_folder_note(self->result->notes,
                           _("%s is for no area of this game, and is kept as a .bak file."), name);
    }
    return TRUE;
}

/* It would bring a set of tiles back that has been removed. */
static gboolean plan_spare_file(Unpacker *self, const char *name, GError **error)
{
    g_autoptr(GFile) file = g_file_get_child(self->result->folder, name);

    if (!g_file_query_exists(file, NULL))
        return TRUE;
    pl_folder_note(self->result->notes,
                   _("%s is for no tile set of this game, and is kept as a .bak file."), name);
    return plan(self, name, PL_FILE_SET_ASIDE, NULL, error);
}

static gboolean plan_look_file(Unpacker *self, const PlLookFile *file, GError **error)
{
    if (pl_look_file_is_spare(file, self->game))
        return plan_spare_file(self, file->name, error);

    g_autoptr(GError) cause = NULL;
    GBytes *contents = pl_look_file_export(file, self->game, &cause);
    if (contents != NULL)
        return plan_file(self, file->name, contents, file, error);
    pl_folder_note(self->result->notes, _("%s is not written. %s"), file->name, cause->message);
    return TRUE;
}

static gboolean plan_look(Unpacker *self, GError **error)
{
    g_autoptr(GArray) files = pl_look_files_list(self->game);

    for (guint i = 0; i < files->len; i++) {
        if (!plan_look_file(self, &g_array_index(files, PlLookFile, i), error))
            return FALSE;
    }
    return TRUE;
}

/* The game has no use for the tune, as when a spare jingle has been cleared. */
static gboolean plan_stale_tune(Unpacker *self, const char *name, GBytes *old, GError **error)
{
    if (pl_folder_mentions(old, PL_TUNE_TEXT_FORMAT))
        return plan(self, name, PL_FILE_REMOVED, NULL, error);
    pl_folder_note(self->result->notes,
                   _("%s is for no tune of this game, and is kept as a .bak file."), name);
    return plan(self, name, PL_FILE_SET_ASIDE, NULL, error);
}

/* An empty extra tune has one too, or else packing would keep whatever the base has there. */
static gboolean has_file(const PlGame *game, const PlMusic *music, PlTuneId id)
{
    return pl_game_get_layout(game)->is_lifted ? pl_music_offers(music, id)
                                               : pl_music_lists(music, id);
}

static gboolean plan_tune(Unpacker *self, const PlMusic *music, PlTuneId id, GError **error)
{
    g_autofree char *name = pl_folder_name_tune(id);
    g_autoptr(GBytes) old = NULL;

    if (!pl_folder_read(self->result->folder, name, &old, error))
        return FALSE;
    if (!has_file(self->game, music, id))
        return old == NULL || plan_stale_tune(self, name, old, error);
    if (old != NULL && pl_tune_file_says_same(old, music, id))
        return plan(self, name, PL_FILE_KEPT, NULL, error);

    char *text = pl_tune_write_text(pl_music_get_tune(music, id), pl_music_get_kit(music, id));
    g_autoptr(GBytes) contents = g_bytes_new_take(text, strlen(text));
    return plan(self, name, old != NULL ? PL_FILE_REPLACED : PL_FILE_ADDED, contents, error);
}

static gboolean plan_music(Unpacker *self, GError **error)
{
    g_autoptr(GFile) tunes = g_file_get_child(self->result->folder, PL_FOLDER_MUSIC);
    g_autoptr(GError) cause = NULL;
    g_autoptr(PlMusic) music = pl_music_new(self->game, &cause);

    if (music == NULL) {
        pl_folder_note(self->result->notes, _("%s is not written. %s"), PL_FOLDER_MUSIC "/",
                       cause->message);
        return TRUE;
    }
    if (!check_no_link(self->result->folder, PL_FOLDER_MUSIC, error) ||
        !check_no_file(tunes, error))
        return FALSE;
    for (PlTuneId id = 0; id < PL_N_TUNES; id++) {
        if (!plan_tune(self, music, id, error))
            return FALSE;
    }
    return TRUE;
}

PlUnpacking *pl_unpacking_new(const PlGame *game, GFile *folder, GError **error)
{
    g_auto(Unpacker) self = { g_new(PlUnpacking, 1), game };

    *self.result =
        (PlUnpacking){ g_object_ref(folder), g_array_new(FALSE, FALSE, sizeof(PlUnpackedFile)),
                       g_string_new(NULL) };
    g_array_set_clear_func(self.result->files, clear_file);

    if (!survey_folder(&self, error))
        return NULL;
    self.roster = pl_area_texts_name(game, folder, self.old);

    /* hack.json comes first, so that a folder which is left half written can be finished. */
    if (!plan_file(&self, PL_FOLDER_HACK, pl_hack_file_write(game), NULL, error) ||
        !plan_file(&self, PL_FOLDER_WORLDS, pl_worlds_export_listed(game, self.roster), NULL,
                   error) ||
        !plan_areas(&self, error) || !plan_look(&self, error) || !plan_music(&self, error) ||
        !plan_removals(&self, error))
        return NULL;
    return g_steal_pointer(&self.result);
}

/* Writing */

static gboolean set_aside(GFile *file, GError **error)
{
    g_autoptr(GFile) folder = g_file_get_parent(file);
    g_autofree char *name = g_file_get_basename(file);
    g_autoptr(GFile) backup = pl_file_find_unused(folder, name, ".bak");

    return g_file_move(file, backup, G_FILE_COPY_NONE, NULL, NULL, NULL, error);
}

static gboolean make_parent(GFile *file, GError **error)
{
    g_autoptr(GFile) parent = g_file_get_parent(file);

    return g_file_query_exists(parent, NULL) ||
           g_file_make_directory_with_parents(parent, NULL, error);
}

static gboolean carry_out(GFile *folder, const PlUnpackedFile *planned, GError **error)
{
    g_autoptr(GFile) file = g_file_resolve_relative_path(folder, planned->name);

    switch (planned->fate) {
    case PL_FILE_KEPT:
        return TRUE;
    case PL_FILE_REMOVED:
        return g_file_delete(file, NULL, error);
    case PL_FILE_SET_ASIDE:
        return set_aside(file, error);
    default:
        return make_parent(file, error) && pl_file_write_like(file, planned->contents, file, error);
    }
}

gboolean pl_unpacking_write(const PlUnpacking *unpacking, GError **error)
{
    for (guint i = 0; i < unpacking->files->len; i++) {
        if (!carry_out(unpacking->folder, &g_array_index(unpacking->files, PlUnpackedFile, i),
                       error))
            return FALSE;
    }
    return TRUE;
}
