#include "cli/pl-invocation.h"

#include <glib/gi18n.h>

#include "cli/pl-report.h"
#include "edit/files/pl-output.h"
#include "game/build/pl-atlas.h"
#include "game/build/pl-misfits.h"
#include "game/io/pl-expand.h"
#include "game/io/pl-glitch.h"
#include "game/io/pl-open.h"
#include "game/io/pl-save.h"
#include "game/layout/pl-release.h"
#include "game/storage/pl-damage.h"
#include "game/storage/pl-space.h"
#include "rom/pl-rom-file.h"

#define DEMO "demo"

typedef struct {
    GFile *file;
    GBytes *contents;
    PlOutputKind kind;
    gboolean in_folder; /* the one that -o names */
    gboolean may_replace_input;
} Output;

static void clear_output(gpointer data)
{
    Output *output = data;

    g_object_unref(output->file);
    g_bytes_unref(output->contents);
}

void pl_invocation_init(PlInvocation *self)
{
    *self = (PlInvocation){
        .text = g_string_new(NULL),
        .report = json_object_new(),
        .inputs = g_ptr_array_new_with_free_func(g_object_unref),
        .outputs = g_array_new(FALSE, FALSE, sizeof(Output)),
    };
    g_array_set_clear_func(self->outputs, clear_output);
}

void pl_invocation_clear(PlInvocation *self)
{
    g_strfreev(self->arguments);
    g_free(self->output);
    g_free(self->type);
    g_free(self->world);
    g_clear_pointer(&self->game, pl_game_free);
    g_string_free(self->text, TRUE);
    json_object_unref(self->report);
    g_ptr_array_unref(self->inputs);
    g_array_unref(self->outputs);
}

/* Arguments */

gboolean pl_usage_error(GError **error, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_propagate_error(error,
                      g_error_new_valist(G_OPTION_ERROR, G_OPTION_ERROR_FAILED, format, arguments));
    va_end(arguments);
    return FALSE;
}

/* G_OPTION_ARG_INT would take 010 for eight. */
gboolean pl_parse_number(const char *name, const char *text, guint min, guint max, guint *value,
                         GError **error)
{
    guint64 number = *value;

    if (text != NULL && !g_ascii_string_to_unsigned(text, 10, min, max, &number, NULL))
        return pl_usage_error(error, _("%s is “%s”, but must be a whole number from %u to %u."),
                              name, text, min, max);
    *value = number;
    return TRUE;
}

GFile *pl_invocation_add_input(PlInvocation *self, const char *path)
{
    GFile *file = g_file_new_for_path(path);

    g_ptr_array_add(self->inputs, g_object_ref(file));
    return file;
}

/* Returns: (transfer full): as much of @path as is a plain file, or else all of it */
static char *find_container(const char *path)
{
    for (const char *slash = strchr(path, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        g_autofree char *start = g_strndup(path, slash - path);
        if (g_file_test(start, G_FILE_TEST_IS_REGULAR))
            return g_steal_pointer(&start);
    }
    return g_strdup(path);
}

static GBytes *read_input(PlInvocation *self, const char *path, PlWant want, GError **error)
{
    g_autofree char *container = find_container(path);
    const char *entry = g_str_equal(container, path) ? NULL : path + strlen(container) + 1;
    g_autoptr(GFile) file = pl_invocation_add_input(self, container);
    g_autoptr(GError) cause = NULL;
    g_autofree char *found = NULL;
    g_autoptr(GBytes) contents = pl_rom_file_read(file, entry, want, &found, &cause);

    if (g_error_matches(cause, PL_ROM_ERROR, PL_ROM_ERROR_AMBIGUOUS))
        g_set_error(error, cause->domain, cause->code, _("%s\nName one as %s/NAME."),
                    cause->message, container);
    else if (cause != NULL)
        g_propagate_error(error, g_steal_pointer(&cause));
    else if (entry != NULL && found == NULL) {
        pl_usage_error(error, _("%s is neither a folder nor a zip."), container);
        return NULL;
    }
    return g_steal_pointer(&contents);
}

static PlRom *read_rom(PlInvocation *self, const char *path, GError **error)
{
    if (g_str_equal(path, DEMO))
        return pl_demo_rom_new();

    g_autoptr(GBytes) image = read_input(self, path, PL_WANT_ROM, error);
    PlRom *rom = image != NULL ? pl_rom_new(image, error) : NULL;
    if (image != NULL && rom == NULL)
        g_prefix_error(error, "%s: ", path);
    return rom;
}

static PlGame *find_game(PlInvocation *self, PlRom *rom, const char *path, GError **error)
{
    PlGame *game = pl_game_new(rom, error);

    if (game == NULL)
        g_prefix_error(error, "%s: ", path);
    else if (!self->lists_damage && pl_game_get_damage(game) != NULL)
        pl_report_note("%s: %s", path, pl_game_get_damage(game));
    return game;
}

PlRom *pl_invocation_load_rom(PlInvocation *self, const char *path, PlGame **game, GError **error)
{
    PlRom *rom = read_rom(self, path, error);
    gboolean needs_game = rom != NULL && (game != NULL || pl_rom_is_disk(rom));
    g_autoptr(PlGame) found = needs_game ? find_game(self, rom, path, NULL) : NULL;

    if (game != NULL)
        *game = g_steal_pointer(&found);
    return rom;
}

GBytes *pl_invocation_load_patch(PlInvocation *self, const char *path, GError **error)
{
    return read_input(self, path, PL_WANT_PATCH, error);
}

gboolean pl_invocation_open_game(PlInvocation *self, GError **error)
{
    g_autoptr(PlRom) rom = read_rom(self, self->arguments[0], error);

    self->game = rom != NULL ? find_game(self, rom, self->arguments[0], error) : NULL;
    return self->game != NULL;
}

PlArea *pl_invocation_find_area(PlInvocation *self, const char *name, PlPlace *place,
                                GError **error)
{
    if (!pl_game_parse_place(self->game, name, place, error))
        return NULL;
    return pl_place_get_area(self->game, place, error);
}

gboolean pl_invocation_get_context(const PlInvocation *self, const PlArea *area,
                                   const PlPlace *place, PlContext *context, GError **error)
{
    guint world = place->world;

    if (self->world != NULL && !pl_game_parse_world(self->game, self->world, &world)) {
        g_autofree char *last = pl_game_get_last_world_name(self->game);

        return pl_usage_error(error, _("--world is “%s”, but must be a world from 1 to %s."),
                              self->world, last);
    }

    *context = pl_area_get_context(area, world);
    context->cloud |= self->cloud;
    if (self->type != NULL && !pl_area_type_from_id(self->type, &context->type))
        return pl_usage_error(
            error, _("--type is “%s”, but must be water, overworld, underground or castle."),
            self->type);
    return TRUE;
}

/* Outputs. All are checked before the first is written. */

static void add(PlInvocation *self, Output output)
{
    g_array_append_val(self->outputs, output);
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

gboolean pl_invocation_add_game_output(PlInvocation *self, const PlGame *game, GError **error)
{
    PlRom *original = pl_game_get_rom(pl_game_get_original(self->game));
    g_autoptr(PlRom) rom = pl_game_build_rom(game, error);

    if (rom == NULL && pl_game_has_outgrown_engine(game))
        pl_report_note(_("“expand” makes a ROM that can hold this."));
    else if (rom == NULL && !pl_game_fits(game) && pl_game_can_expand(game))
        pl_report_note(_("“expand” makes room for every area at full size."));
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
    const Output *outputs = &g_array_index(self->outputs, Output, 0);
    g_autoptr(GFile) folder = outputs->in_folder ? g_file_get_parent(outputs->file) : NULL;

    if (folder != NULL && !g_file_query_exists(folder, NULL)) {
        if (!g_file_make_directory_with_parents(folder, NULL, error))
            return FALSE;
        g_ptr_array_add(created, g_object_ref(folder));
    }
    for (guint i = 0; i < self->outputs->len; i++) {
        if (!check(self, &outputs[i], checked, error))
            return FALSE;
    }
    for (guint i = 0; i < self->outputs->len; i++) {
        if (!g_file_query_exists(outputs[i].file, NULL))
            g_ptr_array_add(created, g_object_ref(outputs[i].file));
        if (!write_one(self, &outputs[i], error))
            return FALSE;
    }
    return TRUE;
}

gboolean pl_invocation_write_outputs(PlInvocation *self, GError **error)
{
    g_autoptr(GPtrArray) created = g_ptr_array_new_with_free_func(g_object_unref);

    if (self->outputs->len == 0 || write_all(self, created, error))
        return TRUE;
    for (guint i = created->len; i-- > 0;)
        g_file_delete(created->pdata[i], NULL, NULL);
    return FALSE;
}
