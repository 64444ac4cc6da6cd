#include "edit/files/pl-document-file.h"

#include <glib/gi18n.h>

#include "game/io/pl-open.h"
#include "game/io/pl-save.h"
#include "game/storage/pl-damage.h"
#include "rom/pl-patch.h"
#include "rom/pl-rom-file.h"

/* Tools write a file in several steps; it is read once they have been quiet for this long. */
#define SETTLE_MS 300

struct _PlDocumentFile {
    GObject parent_instance;

    PlDocument *document;
    PlFileOrigin origin;
    PlRom *first_rom;
    PlFileState state;
    PlGame *saved;       /* the document's game when it last matched the file; or NULL */
    PlRom *unmerged;     /* what the file held when merging last failed; or NULL */
    char *etag;          /* of a zip or patch as it was opened; or NULL */
    GPtrArray *monitors; /* GFileMonitor */
    guint settle_source;
};

G_DEFINE_FINAL_TYPE(PlDocumentFile, pl_document_file, G_TYPE_OBJECT)

static guint changed_signal, changed_on_disk_signal;

PlFileOrigin pl_file_origin_copy(const PlFileOrigin *origin)
{
    return (PlFileOrigin){
        .name = g_strdup(origin->name),
        .file = origin->file != NULL ? g_object_ref(origin->file) : NULL,
        .on_disk = origin->on_disk != NULL ? pl_rom_ref(origin->on_disk) : NULL,
        .is_ours = origin->is_ours,
        .folder = origin->folder != NULL ? g_object_ref(origin->folder) : NULL,
    };
}

void pl_file_origin_clear(PlFileOrigin *origin)
{
    g_clear_pointer(&origin->name, g_free);
    g_clear_object(&origin->file);
    g_clear_object(&origin->folder);
    g_clear_pointer(&origin->on_disk, pl_rom_unref);
}

/* Watching */

static void watch(PlDocumentFile *self);

static gboolean report_change(gpointer data)
{
    PlDocumentFile *self = data;

    if (pl_document_is_editing(self->document))
        return G_SOURCE_CONTINUE;
    self->settle_source = 0;
    watch(self); /* a link may lead elsewhere by now */
    g_signal_emit(self, changed_on_disk_signal, 0);
    return G_SOURCE_REMOVE;
}

void pl_document_file_look_soon(PlDocumentFile *self)
{
    g_clear_handle_id(&self->settle_source, g_source_remove);
    self->settle_source = g_timeout_add(SETTLE_MS, report_change, self);
}

static void drop_monitor(gpointer monitor)
{
    g_file_monitor_cancel(monitor);
    g_object_unref(monitor);
}

/* A monitor hears only of the name that it is given, and not of what a link leads to. */
static void watch(PlDocumentFile *self)
{
    g_ptr_array_set_size(self->monitors, 0);
    if (self->origin.file == NULL)
        return;

    g_autoptr(GPtrArray) names = pl_file_follow_links(self->origin.file);
    for (guint i = 0; i < names->len; i++) {
        GFileMonitor *monitor =
            g_file_monitor_file(names->pdata[i], G_FILE_MONITOR_NONE, NULL, NULL);

        if (monitor == NULL)
            continue;
        g_signal_connect_object(monitor, "changed", G_CALLBACK(pl_document_file_look_soon), self,
                                G_CONNECT_SWAPPED);
        g_ptr_array_add(self->monitors, monitor);
    }
}

/* The file and the document's mark */

static void set_state(PlDocumentFile *self, PlFileState state)
{
    if (state == self->state)
        return;
    self->state = state;
    if (state != PL_FILE_HAS_GAME)
        pl_document_mark_unsaved(self->document);
    else if (self->saved != NULL &&
             pl_game_equal(self->saved, pl_document_get_game(self->document)))
        pl_document_mark_saved(self->document);
    g_signal_emit(self, changed_signal, 0);
}

static char *query_etag(GFile *file)
{
    g_autoptr(GFileInfo) info =
        g_file_query_info(file, G_FILE_ATTRIBUTE_ETAG_VALUE, G_FILE_QUERY_INFO_NONE, NULL, NULL);

    return info != NULL ? g_strdup(g_file_info_get_etag(info)) : NULL;
}

/* The document's mark must already say whether it matches the file. */
static void set_origin(PlDocumentFile *self, const PlFileOrigin *origin)
{
    PlFileOrigin copy = pl_file_origin_copy(origin); /* which may borrow from the old one */

    pl_file_origin_clear(&self->origin);
    self->origin = copy;
    g_clear_pointer(&self->unmerged, pl_rom_unref);
    g_clear_pointer(&self->saved, pl_game_free);
    if (!pl_document_is_modified(self->document))
        self->saved = pl_game_copy(pl_document_get_game(self->document));
    watch(self);
    set_state(self, PL_FILE_HAS_GAME);
    g_signal_emit(self, changed_signal, 0);
}

/* The object */

static void pl_document_file_finalize(GObject *object)
{
    PlDocumentFile *self = PL_DOCUMENT_FILE(object);

    g_ptr_array_unref(self->monitors);
    g_clear_handle_id(&self->settle_source, g_source_remove);
    g_clear_pointer(&self->saved, pl_game_free);
    g_clear_pointer(&self->unmerged, pl_rom_unref);
    g_free(self->etag);
    g_clear_pointer(&self->first_rom, pl_rom_unref);
    pl_file_origin_clear(&self->origin);
    g_clear_object(&self->document);
    G_OBJECT_CLASS(pl_document_file_parent_class)->finalize(object);
}

static void pl_document_file_class_init(PlDocumentFileClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = pl_document_file_finalize;
    changed_signal = g_signal_new("changed", PL_TYPE_DOCUMENT_FILE, G_SIGNAL_RUN_LAST, 0, NULL,
                                  NULL, NULL, G_TYPE_NONE, 0);
    changed_on_disk_signal = g_signal_new("changed-on-disk", PL_TYPE_DOCUMENT_FILE,
                                          G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void pl_document_file_init(PlDocumentFile *self)
{
    self->monitors = g_ptr_array_new_with_free_func(drop_monitor);
}

PlDocumentFile *pl_document_file_new(PlDocument *document, const PlFileOrigin *origin)
{
    g_return_val_if_fail(PL_IS_DOCUMENT(document) && origin->name != NULL, NULL);

    PlDocumentFile *self = g_object_new(PL_TYPE_DOCUMENT_FILE, NULL);
    self->document = g_object_ref(document);
    self->first_rom = pl_rom_ref(pl_game_get_rom(pl_document_get_opened_game(document)));
    if (origin->file != NULL && origin->on_disk == NULL && !pl_document_is_modified(document))
        self->etag = query_etag(origin->file);
    set_origin(self, origin);
    return self;
}

PlDocument *pl_document_file_get_document(PlDocumentFile *self)
{
    return self->document;
}

const PlFileOrigin *pl_document_file_get_origin(PlDocumentFile *self)
{
    return &self->origin;
}

PlFileState pl_document_file_get_state(PlDocumentFile *self)
{
    return self->state;
}

PlRom *pl_document_file_get_first_rom(PlDocumentFile *self)
{
    return self->first_rom;
}

PlRom *pl_document_file_get_last_rom(PlDocumentFile *self)
{
    return self->origin.on_disk != NULL ? self->origin.on_disk : self->first_rom;
}

gboolean pl_document_file_needs_name(PlDocumentFile *self)
{
    return !self->origin.is_ours ||
           pl_rom_is_disk(pl_document_file_get_last_rom(self)) !=
               pl_rom_is_disk(pl_game_get_rom(pl_document_get_game(self->document)));
}

/* Names */

char *pl_document_file_get_stem(PlDocumentFile *self)
{
    const char *name = self->origin.name;
    const char *dot = strrchr(name, '.');
    /* "Super Mario Bros. (World)" has a dot, but no extension. */
    gboolean has_extension = dot != NULL && dot != name && strchr(dot, ' ') == NULL;

    return g_strndup(name, has_extension ? (gsize)(dot - name) : strlen(name));
}

GFile *pl_document_file_get_folder(PlDocumentFile *self)
{
    g_autoptr(GFile) parent =
        self->origin.file != NULL ? g_file_get_parent(self->origin.file) : NULL;
    GFile *folder = parent != NULL ? parent : self->origin.folder;

    return folder != NULL && g_file_query_exists(folder, NULL)
               ? g_object_ref(folder)
               : g_file_new_for_path(g_get_home_dir());
}

GFile *pl_document_file_suggest_file(PlDocumentFile *self)
{
    g_autoptr(GFile) folder = pl_document_file_get_folder(self);
    g_autofree char *stem = pl_document_file_get_stem(self);
    /* Translators: the name suggested for a changed copy of the file %s. */
    g_autofree char *edited = g_strdup_printf(_("%s (edited)"), stem);
    PlRomForm form = pl_rom_get_form(pl_game_get_rom(pl_document_get_game(self->document)));

    return pl_file_find_unused(folder, self->origin.on_disk != NULL ? edited : stem,
                               pl_rom_form_get_suffix(form));
}

/* Reading and writing */

static void adopt(PlDocumentFile *self, PlGame *merged, PlRom *theirs)
{
    g_autoptr(PlRom) built = pl_game_build_rom(merged, NULL);
    PlFileOrigin origin = self->origin;

    pl_document_replace_game(self->document, merged, _("Take In Changes from Disk"));
    if (built != NULL && g_bytes_equal(pl_rom_get_bytes(built), pl_rom_get_bytes(theirs)))
        pl_document_mark_saved(self->document);
    else
        pl_document_mark_unsaved(self->document);
    origin.on_disk = theirs;
    set_origin(self, &origin);
}

/* A zip or a patch is never taken in, but the document is the only copy without it. */
static gboolean is_source_intact(PlDocumentFile *self)
{
    const PlFileOrigin *origin = &self->origin;
    g_autofree char *etag = query_etag(origin->file);

    /* Unpacking a large zip takes too long to do at every look. */
    if (etag != NULL && g_strcmp0(etag, self->etag) == 0)
        return TRUE;

    g_autoptr(GError) error = NULL;
    g_autofree char *entry = NULL;
    g_autoptr(GBytes) contents =
        pl_rom_file_read(origin->file, origin->name, PL_WANT_ROM | PL_WANT_PATCH, &entry, &error);

    if (contents == NULL)
        return g_error_matches(error, PL_ROM_ERROR, PL_ROM_ERROR_AMBIGUOUS);
    return entry != NULL || pl_patch_sniff(contents);
}

static gboolean is_newly_damaged(PlDocumentFile *self, const PlGame *game)
{
    const char *known = pl_game_get_damage(pl_document_get_game(self->document));

    return pl_game_get_damage(game) != NULL && g_strcmp0(pl_game_get_damage(game), known) != 0;
}

/* @theirs is set if the file holds a game, and not the bytes that it held when last seen. */
static PlFileState read_file(PlDocumentFile *self, PlGame **theirs)
{
    const PlFileOrigin *origin = &self->origin;

    if (origin->file == NULL)
        return PL_FILE_HAS_GAME;

    GFileType type = g_file_query_file_type(origin->file, G_FILE_QUERY_INFO_NONE, NULL);
    if (type == G_FILE_TYPE_SPECIAL) /* a pipe, which can be read only once */
        return PL_FILE_HAS_GAME;
    if (type != G_FILE_TYPE_REGULAR)
        return PL_FILE_IS_GONE;
    if (origin->on_disk == NULL)
        return is_source_intact(self) ? PL_FILE_HAS_GAME : PL_FILE_HAS_NO_GAME;

    g_autoptr(GBytes) image = pl_file_read(origin->file, PL_ROM_MAX_SIZE, NULL);
    if (image != NULL && g_bytes_equal(image, pl_rom_get_bytes(origin->on_disk)))
        return PL_FILE_HAS_GAME;

    g_autoptr(PlRom) rom = image != NULL ? pl_rom_new(image, NULL) : NULL;
    *theirs = rom != NULL ? pl_game_new(rom, NULL) : NULL;
    if (*theirs != NULL && is_newly_damaged(self, *theirs))
        g_clear_pointer(theirs, pl_game_free);
    return *theirs != NULL ? PL_FILE_HAS_GAME : PL_FILE_HAS_NO_GAME;
}

gboolean pl_document_file_take_in(PlDocumentFile *self, PlMergeChoice choice, gboolean *changed,
                                  GError **error)
{
    g_return_val_if_fail(PL_IS_DOCUMENT_FILE(self) && !pl_document_is_editing(self->document),
                         FALSE);

    g_autoptr(PlGame) theirs = NULL;
    PlFileState state = read_file(self, &theirs);
    g_autoptr(PlRom) unmerged = g_steal_pointer(&self->unmerged);

    if (changed != NULL)
        *changed = theirs != NULL;
    if (theirs == NULL) {
        set_state(self, state);
        return TRUE;
    }

    GError *cause = NULL;
    PlGame *merged = pl_merge(pl_document_get_game(self->document), self->origin.on_disk, theirs,
                              choice, &cause);
    if (merged != NULL) {
        adopt(self, merged, pl_game_get_rom(theirs));
        return TRUE;
    }
    self->unmerged = pl_rom_ref(pl_game_get_rom(theirs));
    if (changed != NULL && unmerged != NULL)
        *changed = !g_bytes_equal(pl_rom_get_bytes(unmerged), pl_rom_get_bytes(self->unmerged));
    set_state(self, cause->code == PL_MERGE_ERROR_OTHER_GAME ? PL_FILE_HAS_OTHER_GAME : state);
    g_propagate_error(error, cause);
    return FALSE;
}

static gboolean write_game(PlDocumentFile *self, GFile *file, GError **error)
{
    g_autoptr(PlRom) rom = pl_game_build_rom(pl_document_get_game(self->document), error);
    g_autoptr(GPtrArray) inputs = g_ptr_array_new();

    if (self->origin.file != NULL)
        g_ptr_array_add(inputs, self->origin.file);
    if (rom == NULL || !pl_output_write_rom(file, pl_rom_get_bytes(rom), inputs, error))
        return FALSE;

    g_autofree char *name = pl_file_get_display_name(file);
    pl_document_mark_saved(self->document);
    set_origin(self, &(PlFileOrigin){ name, file, rom, .is_ours = TRUE });
    return TRUE;
}

gboolean pl_document_file_save(PlDocumentFile *self, GFile *file, GError **error)
{
    g_return_val_if_fail(PL_IS_DOCUMENT_FILE(self) && !pl_document_is_editing(self->document),
                         FALSE);

    g_autoptr(GFile) target = g_object_ref(file); /* it may be the origin's, which changes */
    gboolean is_origin = self->origin.file != NULL && pl_file_is_same(file, self->origin.file);
    return (!is_origin || pl_document_file_take_in(self, PL_MERGE_ASK, NULL, error)) &&
           write_game(self, target, error);
}

gboolean pl_document_file_overwrite(PlDocumentFile *self, GError **error)
{
    g_return_val_if_fail(PL_IS_DOCUMENT_FILE(self) && self->origin.file != NULL, FALSE);

    /* Our own game may be back by now, with changes to keep. */
    pl_document_file_take_in(self, PL_MERGE_ASK, NULL, NULL);
    return self->state == PL_FILE_HAS_OTHER_GAME
               ? write_game(self, self->origin.file, error)
               : pl_document_file_save(self, self->origin.file, error);
}
