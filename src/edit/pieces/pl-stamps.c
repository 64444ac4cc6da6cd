#include "edit/pieces/pl-stamps.h"

#include <glib/gi18n.h>

#include "level/format/pl-area-file.h"
#include "level/format/pl-json-reader.h"
#include "rom/pl-file.h"

#define FORMAT "plumbline-stamp"
#define VERSION 1
#define EXTENSION ".json"

struct _PlStamps {
    GObject parent_instance;
    GPtrArray *earlier; /* PlPiece: what renaming and deleting have replaced, the latest last */
};

G_DEFINE_FINAL_TYPE(PlStamps, pl_stamps, G_TYPE_OBJECT)

static guint changed_signal;

static void pl_stamps_class_init(PlStampsClass *klass)
{
    changed_signal = g_signal_new("changed", PL_TYPE_STAMPS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 0);
}

static GPtrArray *pieces_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)pl_piece_unref);
}

static void pl_stamps_init(PlStamps *self)
{
    self->earlier = pieces_new();
}

PlStamps *pl_stamps_get(void)
{
    static PlStamps *stamps;

    if (stamps == NULL)
        stamps = g_object_new(PL_TYPE_STAMPS, NULL);
    return stamps;
}

/* Names */

/* Returns: (transfer full) (nullable): @text as a name */
static char *clean_name(const char *text, GError **error)
{
    g_autofree char *name = g_strstrip(g_utf8_make_valid(text, -1));
    gboolean is_sound = *name != '\0' && g_utf8_strlen(name, -1) <= PL_STAMP_MAX_NAME;

    for (const char *next = name; is_sound && *next != '\0'; next = g_utf8_next_char(next))
        is_sound = !g_unichar_iscntrl(g_utf8_get_char(next));
    if (is_sound)
        return g_steal_pointer(&name);
    g_set_error(error, PL_PIECE_ERROR, PL_PIECE_ERROR_BAD_NAME,
                _("A stamp needs a name of 1 to %d characters, on one line."), PL_STAMP_MAX_NAME);
    return NULL;
}

static char *fold_name(const char *name)
{
    g_autofree char *valid = g_strstrip(g_utf8_make_valid(name, -1));
    g_autofree char *folded = g_utf8_casefold(valid, -1);

    return g_utf8_normalize(folded, -1, G_NORMALIZE_DEFAULT);
}

/* @except is the nullable id of a stamp to pass over. */
static const PlPiece *find_name(const GPtrArray *stamps, const char *name, const char *except)
{
    g_autofree char *wanted = fold_name(name);

    for (guint i = 0; i < stamps->len; i++) {
        const PlPiece *stamp = stamps->pdata[i];
        g_autofree char *own = fold_name(stamp->name);

        if (g_str_equal(own, wanted) && g_strcmp0(stamp->id, except) != 0)
            return stamp;
    }
    return NULL;
}

/* Files */

/* Without an @id, this is the folder. */
static GFile *get_file(const char *id)
{
    return g_file_new_build_filename(g_get_user_data_dir(), "plumbline", "stamps", id, NULL);
}

static char *read_name(PlJsonReader *reader)
{
    JsonNode *node = pl_json_reader_node(reader, "name");
    gboolean is_text = node != NULL && json_node_get_value_type(node) == G_TYPE_STRING;
    g_autoptr(GError) error = NULL;
    char *name = clean_name(is_text ? json_node_get_string(node) : "", &error);

    if (name == NULL)
        pl_json_reader_fail(reader, "%s", error->message);
    return name;
}

/* An area file that one game can read, all can. */
static GBytes *read_clip(PlJsonReader *reader)
{
    JsonNode *node = pl_json_reader_node(reader, "area");
    if (node == NULL)
        return NULL;

    char *text = json_to_string(node, FALSE);
    GBytes *clip = g_bytes_new_take(text, strlen(text));
    g_autoptr(GError) error = NULL;
    g_autoptr(PlArea) area =
        pl_area_file_read(clip, pl_catalogue_get(PL_CATALOGUE_SMB), NULL, &error);

    if (area == NULL)
        pl_json_reader_fail(reader, "%s", error->message);
    else if (pl_thing_count(area) == 0)
        pl_json_reader_fail(reader, _("It holds no objects or enemies."));
    return clip;
}

static PlPiece *parse_stamp(const char *id, GBytes *contents, GError **error)
{
    g_autoptr(JsonNode) root = pl_json_parse(contents, error);
    PlJsonReader reader;

    if (root == NULL)
        return NULL;
    pl_json_reader_init(&reader, root, g_strdup(_("Stamp")));

    g_autofree char *format = pl_json_reader_name(&reader, "format");
    if (!g_str_equal(format, FORMAT))
        pl_json_reader_fail(&reader, _("“format” must be \"%s\"."), FORMAT);
    if (pl_json_reader_int(&reader, "version", 1, G_MAXINT) > VERSION)
        pl_json_reader_fail(&reader, _("It needs a newer Plumbline."));

    g_autofree char *name = read_name(&reader);
    g_autoptr(GBytes) clip = read_clip(&reader);
    return pl_json_reader_finish(&reader, error) ? pl_piece_new_stamp(id, name, clip) : NULL;
}

static PlPiece *read_stamp(const char *id, GError **error)
{
    g_autoptr(GFile) file = get_file(id);
    g_autoptr(GBytes) contents = pl_file_read(file, PL_AREA_FILE_MAX_SIZE, error);
    PlPiece *stamp = contents != NULL ? parse_stamp(id, contents, error) : NULL;

    if (contents != NULL && stamp == NULL)
        pl_file_prefix_error(file, error);
    return stamp;
}

static GBytes *format_stamp(const PlPiece *stamp)
{
    g_autoptr(JsonNode) node = json_node_init_string(json_node_alloc(), stamp->name);
    g_autofree char *name = json_to_string(node, FALSE);
    GString *text = g_string_new(NULL);

    g_string_printf(text,
                    "{ \"format\": \"" FORMAT "\", \"version\": %d, \"name\": %s, \"area\":\n",
                    VERSION, name);
    g_string_append_len(text, g_bytes_get_data(stamp->clip, NULL),
                        (gssize)g_bytes_get_size(stamp->clip));
    return g_string_free_to_bytes(g_string_append(text, "}\n"));
}

static gboolean write_stamp(const PlPiece *stamp, GError **error)
{
    g_autoptr(GFile) folder = get_file(NULL);
    g_autoptr(GFile) file = get_file(stamp->id);
    g_autoptr(GBytes) contents = format_stamp(stamp);
    /* If there is no folder after this, writing says why. */
    g_file_make_directory_with_parents(folder, NULL, NULL);
    return pl_file_write(file, contents, error);
}

/* Listing */

static int compare_names(gconstpointer a, gconstpointer b)
{
    return g_utf8_collate((*(const PlPiece *const *)a)->name, (*(const PlPiece *const *)b)->name);
}

static void add_fault(GPtrArray *faults, GFile *folder, const GError *error)
{
    g_autofree char *path = g_file_get_parse_name(folder);

    if (faults != NULL)
        /* Translators: a folder, and what is wrong with a file in it. */
        g_ptr_array_add(faults,
                        g_strdup_printf(_("A stamp in %s is left out. %s"), path, error->message));
}

GPtrArray *pl_stamps_list(PlStamps *self, GPtrArray *faults)
{
    g_autoptr(GFile) folder = get_file(NULL);
    g_autoptr(GError) failure = NULL;
    g_autoptr(GDir) entries = g_dir_open(g_file_peek_path(folder), 0, &failure);
    GPtrArray *stamps = pieces_new();
    const char *id;

    if (entries == NULL && !g_error_matches(failure, G_FILE_ERROR, G_FILE_ERROR_NOENT))
        add_fault(faults, folder, failure);
    while (entries != NULL && (id = g_dir_read_name(entries)) != NULL) {
        g_autoptr(GError) error = NULL;
        PlPiece *stamp = g_str_has_suffix(id, EXTENSION) ? read_stamp(id, &error) : NULL;

        if (stamp != NULL)
            g_ptr_array_add(stamps, stamp);
        else if (error != NULL)
            add_fault(faults, folder, error);
    }
    g_ptr_array_sort(stamps, compare_names);
    return stamps;
}

PlPiece *pl_stamps_find(PlStamps *self, const char *name)
{
    g_autoptr(GPtrArray) stamps = pl_stamps_list(self, NULL);
    const PlPiece *found = find_name(stamps, name, NULL);

    return found != NULL ? pl_piece_ref(found) : NULL;
}

PlPiece *pl_stamps_find_namesake(PlStamps *self, const PlPiece *stamp)
{
    g_autoptr(GPtrArray) stamps = pl_stamps_list(self, NULL);
    const PlPiece *found = find_name(stamps, stamp->name, stamp->id);

    return found != NULL ? pl_piece_ref(found) : NULL;
}

char *pl_stamps_suggest_name(PlStamps *self)
{
    g_autoptr(GPtrArray) stamps = pl_stamps_list(self, NULL);

    for (guint number = stamps->len + 1;; number++) {
        g_autofree char *name = g_strdup_printf(_("Stamp %u"), number);

        if (find_name(stamps, name, NULL) == NULL)
            return g_steal_pointer(&name);
    }
}

/* Changing */

/* @replaced is nullable. */
static void announce(PlStamps *self, const PlPiece *replaced)
{
    if (replaced != NULL)
        g_ptr_array_add(self->earlier, pl_piece_ref(replaced));
    g_signal_emit(self, changed_signal, 0);
}

static gboolean check_name_is_free(PlStamps *self, const PlPiece *stamp, GError **error)
{
    g_autoptr(PlPiece) namesake = pl_stamps_find_namesake(self, stamp);

    if (namesake != NULL)
        g_set_error(error, PL_PIECE_ERROR, PL_PIECE_ERROR_BAD_NAME,
                    _("Another stamp is called “%s”."), namesake->name);
    return namesake == NULL;
}

static PlPiece *store(PlStamps *self, const char *id, const char *text, GBytes *clip,
                      GError **error)
{
    g_autofree char *name = clean_name(text, error);
    g_autoptr(PlPiece) stamp = name != NULL ? pl_piece_new_stamp(id, name, clip) : NULL;

    if (stamp == NULL || !check_name_is_free(self, stamp, error) || !write_stamp(stamp, error))
        return NULL;
    return g_steal_pointer(&stamp);
}

PlPiece *pl_stamps_keep(PlStamps *self, const char *name, const char *clip, GError **error)
{
    g_return_val_if_fail(PL_IS_STAMPS(self) && name != NULL && clip != NULL, NULL);

    g_autofree char *stem = g_uuid_string_random();
    g_autofree char *id = g_strconcat(stem, EXTENSION, NULL);
    g_autoptr(GBytes) bytes = g_bytes_new(clip, strlen(clip));
    PlPiece *stamp = store(self, id, name, bytes, error);

    if (stamp != NULL)
        announce(self, NULL);
    return stamp;
}

PlPiece *pl_stamps_rename(PlStamps *self, const PlPiece *stamp, const char *name, GError **error)
{
    g_return_val_if_fail(PL_IS_STAMPS(self) && stamp->kind == PL_PIECE_STAMP, NULL);

    PlPiece *renamed = store(self, stamp->id, name, stamp->clip, error);
    if (renamed != NULL && !pl_piece_equal(renamed, stamp))
        announce(self, stamp);
    return renamed;
}

gboolean pl_stamps_delete(PlStamps *self, const PlPiece *stamp, GError **error)
{
    g_return_val_if_fail(PL_IS_STAMPS(self) && stamp->kind == PL_PIECE_STAMP, FALSE);

    g_autoptr(GFile) file = get_file(stamp->id);
    if (!g_file_delete(file, NULL, error))
        return FALSE;
    announce(self, stamp);
    return TRUE;
}

const PlPiece *pl_stamps_peek_undo(PlStamps *self)
{
    return self->earlier->len > 0 ? self->earlier->pdata[self->earlier->len - 1] : NULL;
}

gboolean pl_stamps_undo(PlStamps *self, GError **error)
{
    g_return_val_if_fail(pl_stamps_peek_undo(self) != NULL, FALSE);

    if (!write_stamp(pl_stamps_peek_undo(self), error))
        return FALSE;
    g_ptr_array_remove_index(self->earlier, self->earlier->len - 1);
    announce(self, NULL);
    return TRUE;
}
