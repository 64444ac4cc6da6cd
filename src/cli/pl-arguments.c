/* What the words on the command line stand for: numbers, files, areas and contexts. */
#include "cli/pl-command.h"

#include <glib/gi18n.h>

#include "game/io/pl-glitch.h"
#include "game/io/pl-open.h"
#include "game/layout/pl-release.h"
#include "game/storage/pl-damage.h"
#include "rom/pl-rom-file.h"

#define DEMO "demo"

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

static void note_damage(PlRom *rom, const char *path)
{
    g_autoptr(PlGame) game = pl_rom_is_disk(rom) ? pl_game_new(rom, NULL) : NULL;

    if (game != NULL && pl_game_get_damage(game) != NULL)
        pl_report_note("%s: %s", path, pl_game_get_damage(game));
}

PlRom *pl_invocation_load_rom(PlInvocation *self, const char *path, GError **error)
{
    if (g_str_equal(path, DEMO))
        return pl_demo_rom_new();

    g_autoptr(GBytes) image = read_input(self, path, PL_WANT_ROM, error);
    if (image == NULL)
        return NULL;

    PlRom *rom = pl_rom_new(image, error);
    if (rom == NULL)
        g_prefix_error(error, "%s: ", path);
    else if (!self->reports_damage)
        note_damage(rom, path);
    return rom;
}

PlGame *pl_invocation_load_game(PlInvocation *self, const char *path, GError **error)
{
    g_autoptr(PlRom) rom = pl_invocation_load_rom(self, path, error);
    if (rom == NULL)
        return NULL;

    PlGame *game = pl_game_new(rom, error);
    if (game == NULL)
        g_prefix_error(error, "%s: ", path);
    return game;
}

GBytes *pl_invocation_load_patch(PlInvocation *self, const char *path, GError **error)
{
    return read_input(self, path, PL_WANT_PATCH, error);
}

gboolean pl_invocation_get_context(PlInvocation *self, const PlGame *game, const PlArea *area,
                                   const PlPlace *place, PlContext *context, GError **error)
{
    guint world = place->world;

    if (self->world != NULL && !pl_game_parse_world(game, self->world, &world)) {
        g_autofree char *last = pl_game_get_last_world_name(game);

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

PlScene *pl_invocation_build_scene(PlInvocation *self, const PlGame *game, const char *name,
                                   PlBuilder builder, guint n_columns, GError **error)
{
    PlPlace place;
    PlContext context;

    if (!pl_game_parse_place(game, name, &place, error))
        return NULL;

    g_autoptr(PlArea) area = pl_place_get_area(game, &place, error);
    if (area == NULL || !pl_invocation_get_context(self, game, area, &place, &context, error))
        return NULL;
    return pl_scene_new(game, area, &context, builder, n_columns);
}
