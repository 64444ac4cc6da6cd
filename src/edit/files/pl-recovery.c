#include "edit/files/pl-recovery.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>

#include "edit/files/pl-recovery-file.h"
#include "game/io/pl-save.h"
#include "rom/pl-file.h"

#define WORK_NAME "work.json"
#define PRIVATE_MODE 0700
/* The longest that an edit waits before it is written. */
#define DELAY_MS 500

struct _PlRecovery {
    GObject parent_instance;

    PlDocumentFile *document_file;
    GDateTime *time;
    char *folder;
    int lock; /* the folder, open and locked; -1 while there is none */
    guint due_source;
    GThread *writer;       /* at most one, so that writes keep their order */
    GCancellable *reports; /* of the writes, which may come after this is gone */
    gboolean is_failing;
};

G_DEFINE_FINAL_TYPE(PlRecovery, pl_recovery, G_TYPE_OBJECT)

static guint failed_signal;

/* Folders */

static char *get_root(void)
{
    return g_build_filename(g_get_user_state_dir(), "plumbline", "recovery", NULL);
}

/* Returns: the locked descriptor, or -1 */
static int lock_folder(const char *folder)
{
    int descriptor = g_open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC, 0);

    if (descriptor >= 0 && flock(descriptor, LOCK_EX | LOCK_NB) != 0) {
        g_close(descriptor, NULL);
        return -1;
    }
    return descriptor;
}

/* A write that was cut short leaves a temporary file, so there may be more than the work. */
static void remove_folder(const char *folder)
{
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);

    for (const char *name; files != NULL && (name = g_dir_read_name(files)) != NULL;) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_unlink(path);
    }
    g_rmdir(folder);
}

/* Writing */

static void report_write(GObject *file, GAsyncResult *task, gpointer data)
{
    PlRecovery *self = data;
    g_autoptr(GError) error = NULL;

    g_task_propagate_boolean(G_TASK(task), &error);
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return;

    gboolean was_failing = self->is_failing;
    self->is_failing = error != NULL;
    if (self->is_failing && !was_failing)
        g_signal_emit(self, failed_signal, 0, error->message);
}

static gpointer run_writer(gpointer data)
{
    g_autoptr(GTask) task = data;
    GError *error = NULL;

    if (pl_file_write(g_task_get_source_object(task), g_task_get_task_data(task), &error))
        g_task_return_boolean(task, TRUE);
    else
        g_task_return_error(task, error);
    return NULL;
}

static void write_work(gpointer data)
{
    PlRecovery *self = data;
    g_autoptr(GFile) file = g_file_new_build_filename(self->folder, WORK_NAME, NULL);
    GTask *task = g_task_new(file, self->reports, report_write, self);

    g_clear_handle_id(&self->due_source, g_source_remove);
    if (self->lock < 0) {
        g_mkdir_with_parents(self->folder, PRIVATE_MODE);
        self->lock = lock_folder(self->folder);
    }
    g_task_set_task_data(task, pl_recovery_file_write(self->document_file),
                         (GDestroyNotify)g_bytes_unref);
    g_clear_pointer(&self->writer, g_thread_join);
    self->writer = g_thread_new("recovery", run_writer, task);
}

static void remove_work(PlRecovery *self)
{
    g_clear_handle_id(&self->due_source, g_source_remove);
    g_clear_pointer(&self->writer, g_thread_join);
    if (self->lock < 0)
        return;
    remove_folder(self->folder);
    g_close(self->lock, NULL);
    self->lock = -1;
}

static void follow_document(PlRecovery *self)
{
    if (!pl_document_is_modified(pl_document_file_get_document(self->document_file)))
        remove_work(self);
    else if (self->due_source == 0)
        self->due_source = g_timeout_add_once(DELAY_MS, write_work, self);
}

void pl_recovery_flush(PlRecovery *self)
{
    g_return_if_fail(PL_IS_RECOVERY(self));

    if (self->due_source != 0)
        write_work(self);
    g_clear_pointer(&self->writer, g_thread_join);
}

void pl_recovery_discard(PlRecovery *self)
{
    g_return_if_fail(PL_IS_RECOVERY(self));

    g_signal_handlers_disconnect_by_data(pl_document_file_get_document(self->document_file), self);
    remove_work(self);
}

/* The object */

static void pl_recovery_finalize(GObject *object)
{
    PlRecovery *self = PL_RECOVERY(object);

    pl_recovery_flush(self);
    g_cancellable_cancel(self->reports);
    g_object_unref(self->reports);
    if (self->lock >= 0)
        g_close(self->lock, NULL);
    g_clear_object(&self->document_file);
    g_clear_pointer(&self->time, g_date_time_unref);
    g_free(self->folder);
    G_OBJECT_CLASS(pl_recovery_parent_class)->finalize(object);
}

static void pl_recovery_class_init(PlRecoveryClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = pl_recovery_finalize;
    failed_signal = g_signal_new("failed", PL_TYPE_RECOVERY, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void pl_recovery_init(PlRecovery *self)
{
    self->lock = -1;
    self->reports = g_cancellable_new();
}

static PlRecovery *new_in_folder(PlDocumentFile *document_file, const char *folder)
{
    PlRecovery *self = g_object_new(PL_TYPE_RECOVERY, NULL);
    PlDocument *document = pl_document_file_get_document(document_file);

    self->document_file = g_object_ref(document_file);
    self->folder = g_strdup(folder);
    g_signal_connect_object(document, "changed", G_CALLBACK(follow_document), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "history-changed", G_CALLBACK(follow_document), self,
                            G_CONNECT_SWAPPED);
    return self;
}

PlRecovery *pl_recovery_new(PlDocumentFile *document_file)
{
    g_return_val_if_fail(PL_IS_DOCUMENT_FILE(document_file), NULL);

    g_autofree char *root = get_root();
    /* Names sort by age. */
    g_autofree char *name =
        g_strdup_printf("%" G_GINT64_FORMAT "-%08x", g_get_real_time(), g_random_int());
    g_autofree char *folder = g_build_filename(root, name, NULL);
    PlRecovery *self = new_in_folder(document_file, folder);

    follow_document(self);
    return self;
}

PlDocumentFile *pl_recovery_get_file(PlRecovery *self)
{
    return self->document_file;
}

GDateTime *pl_recovery_get_time(PlRecovery *self)
{
    return self->time;
}

/* Claiming */

/* So it is when the editor died between saving and tidying up. */
static gboolean is_saved(PlDocumentFile *document_file)
{
    GFile *file = pl_document_file_get_origin(document_file)->file;
    const PlGame *game = pl_document_get_game(pl_document_file_get_document(document_file));
    g_autoptr(PlRom) rom = pl_game_build_rom(game, NULL);
    g_autoptr(GBytes) image = file != NULL ? pl_file_read(file, PL_ROM_MAX_SIZE, NULL) : NULL;

    return rom != NULL && image != NULL && g_bytes_equal(pl_rom_get_bytes(rom), image);
}

static PlRecovery *claim_folder(const char *folder)
{
    int lock = lock_folder(folder);
    if (lock < 0)
        return NULL;

    g_autoptr(GFile) file = g_file_new_build_filename(folder, WORK_NAME, NULL);
    g_autoptr(GBytes) contents = pl_file_read(file, PL_RECOVERY_FILE_MAX_SIZE, NULL);
    g_autoptr(GDateTime) time = NULL;
    g_autoptr(PlDocumentFile) document_file =
        contents != NULL ? pl_recovery_file_read(contents, &time) : NULL;

    if (document_file != NULL && !is_saved(document_file)) {
        PlRecovery *self = new_in_folder(document_file, folder);
        self->lock = lock;
        self->time = g_steal_pointer(&time);
        return self;
    }
    if (document_file != NULL || !g_file_query_exists(file, NULL))
        remove_folder(folder);
    g_close(lock, NULL);
    return NULL;
}

static int compare_latest_first(gconstpointer a, gconstpointer b)
{
    return strcmp(*(char *const *)b, *(char *const *)a);
}

PlRecovery *pl_recovery_claim(void)
{
    g_autofree char *root = get_root();
    g_autoptr(GDir) names = g_dir_open(root, 0, NULL);
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
    PlRecovery *self = NULL;

    for (const char *name; names != NULL && (name = g_dir_read_name(names)) != NULL;)
        g_ptr_array_add(folders, g_build_filename(root, name, NULL));
    g_ptr_array_sort(folders, compare_latest_first);
    for (guint i = 0; self == NULL && i < folders->len; i++)
        self = claim_folder(folders->pdata[i]);
    return self;
}
