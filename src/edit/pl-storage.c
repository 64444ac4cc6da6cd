#include "edit/pl-storage.h"

#include <glib/gi18n.h>

#include "game/pl-save.h"
#include "rom/pl-file.h"
#include "rom/pl-zip.h"

/* Tools write a file in several steps; it is read once they have been quiet for this long. */
#define SETTLE_MS 300

struct _PlStorage {
    GObject parent_instance;

    PlDocument *document;
    PlFileOrigin origin;
    GFileMonitor *monitor;
    guint settle_source;
};

G_DEFINE_FINAL_TYPE(PlStorage, pl_storage, G_TYPE_OBJECT)

static guint origin_changed_signal, changed_on_disk_signal;

PlFileOrigin pl_file_origin_copy(const PlFileOrigin *origin)
{
    return (PlFileOrigin){
        .name = g_strdup(origin->name),
        .file = origin->file != NULL ? g_object_ref(origin->file) : NULL,
        .on_disk = origin->on_disk != NULL ? pl_rom_ref(origin->on_disk) : NULL,
        .is_ours = origin->is_ours,
    };
}

void pl_file_origin_clear(PlFileOrigin *origin)
{
    g_clear_pointer(&origin->name, g_free);
    g_clear_object(&origin->file);
    g_clear_pointer(&origin->on_disk, pl_rom_unref);
}

/* Watching */

static gboolean report_change(gpointer data)
{
    PlStorage *self = data;

    if (pl_document_is_editing(self->document))
        return G_SOURCE_CONTINUE;
    self->settle_source = 0;
    g_signal_emit(self, changed_on_disk_signal, 0);
    return G_SOURCE_REMOVE;
}

static void wait_until_settled(PlStorage *self)
{
    g_clear_handle_id(&self->settle_source, g_source_remove);
    self->settle_source = g_timeout_add(SETTLE_MS, report_change, self);
}

static void stop_watching(PlStorage *self)
{
    if (self->monitor != NULL)
        g_file_monitor_cancel(self->monitor);
    g_clear_object(&self->monitor);
    g_clear_handle_id(&self->settle_source, g_source_remove);
}

static void set_origin(PlStorage *self, const PlFileOrigin *origin)
{
    PlFileOrigin copy = pl_file_origin_copy(origin); /* which may borrow from the old one */

    pl_file_origin_clear(&self->origin);
    self->origin = copy;
    stop_watching(self);
    if (copy.on_disk != NULL)
        self->monitor = g_file_monitor_file(copy.file, G_FILE_MONITOR_NONE, NULL, NULL);
    if (self->monitor != NULL)
        g_signal_connect_object(self->monitor, "changed", G_CALLBACK(wait_until_settled), self,
                                G_CONNECT_SWAPPED);
    g_signal_emit(self, origin_changed_signal, 0);
}

/* The object */

static void pl_storage_finalize(GObject *object)
{
    PlStorage *self = PL_STORAGE(object);

    stop_watching(self);
    pl_file_origin_clear(&self->origin);
    g_clear_object(&self->document);
    G_OBJECT_CLASS(pl_storage_parent_class)->finalize(object);
}

static void pl_storage_class_init(PlStorageClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = pl_storage_finalize;
    origin_changed_signal = g_signal_new("origin-changed", PL_TYPE_STORAGE, G_SIGNAL_RUN_LAST, 0,
                                         NULL, NULL, NULL, G_TYPE_NONE, 0);
    changed_on_disk_signal = g_signal_new("changed-on-disk", PL_TYPE_STORAGE, G_SIGNAL_RUN_LAST, 0,
                                          NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void pl_storage_init(PlStorage *self)
{
}

PlStorage *pl_storage_new(PlDocument *document, const PlFileOrigin *origin)
{
    g_return_val_if_fail(PL_IS_DOCUMENT(document) && origin->name != NULL, NULL);

    PlStorage *self = g_object_new(PL_TYPE_STORAGE, NULL);
    self->document = g_object_ref(document);
    set_origin(self, origin);
    return self;
}

PlDocument *pl_storage_get_document(PlStorage *self)
{
    return self->document;
}

const PlFileOrigin *pl_storage_get_origin(PlStorage *self)
{
    return &self->origin;
}

/* Names */

char *pl_storage_get_stem(PlStorage *self)
{
    const char *name = self->origin.name;
    const char *dot = strrchr(name, '.');
    /* "Super Mario Bros. (World)" has a dot, but no extension. */
    gboolean has_extension = dot != NULL && dot != name && strchr(dot, ' ') == NULL;

    return g_strndup(name, has_extension ? (gsize)(dot - name) : strlen(name));
}

GFile *pl_storage_get_folder(PlStorage *self)
{
    return self->origin.file != NULL ? g_file_get_parent(self->origin.file)
                                     : g_file_new_for_path(g_get_home_dir());
}

GFile *pl_storage_suggest_file(PlStorage *self)
{
    g_autoptr(GFile) folder = pl_storage_get_folder(self);
    g_autofree char *stem = pl_storage_get_stem(self);
    /* Translators: the name suggested for a changed copy of the file %s. */
    g_autofree char *edited = g_strdup_printf(_("%s (edited)"), stem);
    PlRomForm form = pl_rom_get_form(pl_game_get_rom(pl_document_get_game(self->document)));

    return pl_file_find_unused(folder, self->origin.on_disk != NULL ? edited : stem,
                               pl_rom_form_get_suffix(form));
}

/* Reading and writing */

static void adopt(PlStorage *self, PlGame *merged, PlRom *theirs)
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

gboolean pl_storage_take_in(PlStorage *self, PlMergeChoice choice, gboolean *changed,
                            GError **error)
{
    g_return_val_if_fail(PL_IS_STORAGE(self) && !pl_document_is_editing(self->document), FALSE);

    PlRom *base = self->origin.on_disk;
    g_autoptr(GBytes) image =
        base != NULL ? pl_file_read(self->origin.file, PL_ROM_MAX_SIZE, NULL) : NULL;
    gboolean differs = image != NULL && !g_bytes_equal(image, pl_rom_get_bytes(base));

    if (changed != NULL)
        *changed = differs;
    if (!differs)
        return TRUE;

    /* What is no ROM any more has nothing to take in; saving keeps it as the backup. */
    g_autoptr(PlRom) theirs = pl_rom_new(image, NULL);
    g_autoptr(PlGame) their_game = theirs != NULL ? pl_game_new(theirs, NULL) : NULL;
    if (their_game == NULL) {
        if (changed != NULL)
            *changed = FALSE;
        pl_document_mark_unsaved(self->document);
        return TRUE;
    }

    PlGame *merged =
        pl_merge(pl_document_get_game(self->document), base, their_game, choice, error);
    if (merged != NULL)
        adopt(self, merged, theirs);
    return merged != NULL;
}

static gboolean back_up(GFile *file, GBytes *replacement, GError **error)
{
    if (g_file_query_file_type(file, G_FILE_QUERY_INFO_NONE, NULL) != G_FILE_TYPE_REGULAR)
        return TRUE;

    g_autoptr(GBytes) old = pl_file_read(file, PL_ZIP_MAX_SIZE, error);
    if (old == NULL)
        return FALSE;

    /* Saving twice must not cost the version before. */
    if (g_bytes_equal(old, replacement))
        return TRUE;

    g_autoptr(GFile) folder = g_file_get_parent(file);
    g_autofree char *name = g_file_get_basename(file);
    g_autofree char *backup_name = g_strconcat(name, PL_BACKUP_SUFFIX, NULL);
    g_autoptr(GFile) backup = g_file_get_child(folder, backup_name);
    return pl_file_write(backup, old, error);
}

gboolean pl_storage_save(PlStorage *self, GFile *file, GError **error)
{
    g_return_val_if_fail(PL_IS_STORAGE(self) && !pl_document_is_editing(self->document), FALSE);

    if (self->origin.file != NULL && pl_file_is_same(file, self->origin.file) &&
        !pl_storage_take_in(self, PL_MERGE_ASK, NULL, error))
        return FALSE;

    g_autoptr(PlRom) rom = pl_game_build_rom(pl_document_get_game(self->document), error);
    if (rom == NULL || !pl_file_check_writable(file, error) ||
        !back_up(file, pl_rom_get_bytes(rom), error) ||
        !pl_file_write(file, pl_rom_get_bytes(rom), error))
        return FALSE;

    g_autofree char *name = pl_file_get_display_name(file);
    pl_document_mark_saved(self->document);
    set_origin(self, &(PlFileOrigin){ name, file, rom, .is_ours = TRUE });
    return TRUE;
}
