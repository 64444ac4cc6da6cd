/* The files that a command makes. All are checked before the first is written. */
#include "cli/pl-command.h"

#include <glib/gi18n.h>

#include "game/pl-atlas.h"
#include "game/pl-save.h"
#include "rom/pl-file.h"

typedef struct {
    GFile *file;
    GBytes *contents;
    gboolean in_folder; /* the one that -o names */
    gboolean may_replace_input;
} Output;

static void free_output(gpointer data)
{
    Output *output = data;

    g_object_unref(output->file);
    g_bytes_unref(output->contents);
    g_free(output);
}

static void add(PlInvocation *self, Output output)
{
    if (self->outputs == NULL)
        self->outputs = g_ptr_array_new_with_free_func(free_output);
    g_ptr_array_add(self->outputs, g_memdup2(&output, sizeof output));
}

void pl_invocation_add_output(PlInvocation *self, const char *path, GBytes *contents)
{
    if (path == NULL)
        g_bytes_unref(contents);
    else
        add(self, (Output){ g_file_new_for_path(path), contents,
                            .may_replace_input = g_strcmp0(path, self->output) == 0 });
}

gboolean pl_invocation_add_game_output(PlInvocation *self, const PlGame *game, PlRom *original,
                                       GError **error)
{
    g_autoptr(PlRom) rom = pl_game_build_rom(game, error);
    if (rom == NULL)
        return FALSE;

    g_autofree char *change = pl_describe_minus_world_change(original, rom);
    if (change != NULL)
        pl_report_note("%s", change);
    pl_invocation_add_output(self, self->output, g_bytes_ref(pl_rom_get_bytes(rom)));
    return TRUE;
}

void pl_invocation_add_folder_output(PlInvocation *self, const char *name, GBytes *contents)
{
    add(self, (Output){ g_file_new_build_filename(self->output, name, NULL), contents,
                        .in_folder = TRUE });
}

static gboolean is_among(GPtrArray *files, GFile *file)
{
    return g_ptr_array_find_with_equal_func(files, file, (GEqualFunc)pl_file_is_same, NULL);
}

static gboolean check(PlInvocation *self, const Output *output, GPtrArray *earlier, GError **error)
{
    g_autofree char *name = pl_file_get_display_name(output->file);

    if (is_among(output->may_replace_input ? self->zips : self->inputs, output->file))
        return pl_usage_error(error, _("%s is an input, and would be lost. Choose another name."),
                              name);
    if (is_among(earlier, output->file))
        return pl_usage_error(error, _("%s is named for two results."), name);
    g_ptr_array_add(earlier, output->file);
    return pl_file_check_writable(output->file, error);
}

/* Adds what it makes to @created. */
static gboolean write_all(PlInvocation *self, GPtrArray *created, GError **error)
{
    g_autoptr(GPtrArray) checked = g_ptr_array_new();
    const Output *first = self->outputs->pdata[0];
    g_autoptr(GFile) folder = first->in_folder ? g_file_get_parent(first->file) : NULL;

    if (folder != NULL && !g_file_query_exists(folder, NULL)) {
        if (!g_file_make_directory_with_parents(folder, NULL, error))
            return FALSE;
        g_ptr_array_add(created, g_object_ref(folder));
    }
    for (guint i = 0; i < self->outputs->len; i++) {
        if (!check(self, self->outputs->pdata[i], checked, error))
            return FALSE;
    }
    for (guint i = 0; i < self->outputs->len; i++) {
        const Output *output = self->outputs->pdata[i];

        if (!g_file_query_exists(output->file, NULL))
            g_ptr_array_add(created, g_object_ref(output->file));
        if (!pl_file_write(output->file, output->contents, error))
            return FALSE;
    }
    return TRUE;
}

gboolean pl_invocation_write_outputs(PlInvocation *self, GError **error)
{
    g_autoptr(GPtrArray) created = g_ptr_array_new_with_free_func(g_object_unref);

    if (self->outputs == NULL || write_all(self, created, error))
        return TRUE;
    for (guint i = created->len; i-- > 0;)
        g_file_delete(created->pdata[i], NULL, NULL);
    return FALSE;
}
