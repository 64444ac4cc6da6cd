/* The files that a command makes. All are checked before the first is written. */
#include "cli/pl-command.h"

#include <glib/gi18n.h>

#include "edit/files/pl-output.h"
#include "game/build/pl-atlas.h"
#include "game/io/pl-save.h"

typedef struct {
    GFile *file;
    GBytes *contents;
    PlOutputKind kind;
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
        add(self, (Output){ g_file_new_for_path(path), contents, PL_OUTPUT_OTHER,
                            .may_replace_input = g_strcmp0(path, self->output) == 0 });
}

void pl_invocation_add_rom_output(PlInvocation *self, const PlRom *rom)
{
    add(self, (Output){ g_file_new_for_path(self->output), g_bytes_ref(pl_rom_get_bytes(rom)),
                        PL_OUTPUT_ROM, .may_replace_input = TRUE });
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
    pl_report_new_errors(game, original);
    pl_invocation_add_rom_output(self, rom);
    return TRUE;
}

void pl_invocation_add_folder_output(PlInvocation *self, const char *name, GBytes *contents)
{
    add(self, (Output){ g_file_new_build_filename(self->output, name, NULL), contents,
                        PL_OUTPUT_OTHER, .in_folder = TRUE });
}

static gboolean check(PlInvocation *self, const Output *output, GPtrArray *earlier, GError **error)
{
    g_autofree char *name = pl_file_get_display_name(output->file);

    if (!output->may_replace_input && pl_file_is_among(output->file, self->inputs))
        return pl_usage_error(error, _("%s is an input, and would be lost. Choose another name."),
                              name);
    if (pl_file_is_among(output->file, earlier))
        return pl_usage_error(error, _("%s is named for two results."), name);
    g_ptr_array_add(earlier, output->file);
    return pl_output_check(output->file, output->kind, error);
}

static gboolean write_one(PlInvocation *self, const Output *output, GError **error)
{
    return output->kind == PL_OUTPUT_ROM
               ? pl_output_write_rom(output->file, output->contents, self->inputs, error)
               : pl_output_write(output->file, output->contents, error);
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
        if (!write_one(self, output, error))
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
