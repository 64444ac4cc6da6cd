#include "cli/pl-command.h"

#include <glib/gi18n.h>

#include "game/build/pl-atlas.h"
#include "game/model/pl-routes.h"
#include "game/model/pl-worlds.h"

/* No real world has more, and in a glitch world the rest are those of its neighbours. */
#define AREA_NUMBERS 5

#define NAME_WIDTH 8
#define TYPE_WIDTH 13

static gboolean all;

static const GOptionEntry options[] = {
    { "all", 0, 0, G_OPTION_ARG_NONE, &all, N_("Resolve all 256 world numbers") },
    { NULL },
};

static void report_start(GString *text, JsonObject *entry, const PlGame *game, const PlRoute *route)
{
    const PlWorld *world = &pl_game_get_worlds(game)->worlds[route->world];
    gboolean is_intro = pl_game_is_intro(game, &world->stages[route->stage]);
    g_autofree char *name =
        pl_place_get_level_name(game, &(PlPlace){ .world = route->world, .level = route->level });
    const char *type = pl_area_type_name(pl_pointer_get_type(route->pointer))->id;

    json_object_set_string_member(entry, "level", name);
    json_object_set_int_member(entry, "area_number", route->stage);
    pl_report_set_pointer(entry, route->pointer);
    json_object_set_string_member(entry, "type", type);
    json_object_set_boolean_member(entry, "intro", is_intro);
    json_object_set_int_member(entry, "halfway_page", 0);
    pl_report_add_array(entry, "links");

    pl_report_append_cell(text, name, NAME_WIDTH);
    g_string_append_printf(text, "0x%02x  %s%s\n", route->pointer, type,
                           is_intro ? _(", intro") : "");
}

static void report_link(GString *text, JsonObject *entry, const PlGame *game, const PlRoute *route)
{
    const PlArea *from = pl_game_get_area(game, route->from_area);
    const PlObject *exit_object = pl_area_find_object(from, route->exit_object);
    int column =
        exit_object != NULL ? exit_object->column : pl_area_find_enemy(from, route->link)->column;
    const char *by = exit_object != NULL ? pl_object_info(exit_object->kind)->name.id : "fall";
    g_autofree char *source = g_strdup_printf("0x%02x", pl_game_get_pointer(game, from->id));

    json_object_set_string_member(entry, "from", source);
    json_object_set_string_member(entry, "by", by);
    json_object_set_int_member(entry, "column", column);
    pl_report_set_pointer(entry, route->pointer);
    json_object_set_int_member(entry, "page", route->page);
    g_string_append_printf(text, _("        %s, %s in column %d, leads to 0x%02x, page %u\n"),
                           source, by, column, route->pointer, route->page);
}

static void report_levels(PlInvocation *invocation, const PlGame *game)
{
    g_autoptr(GArray) routes = pl_game_list_routes(game);
    JsonArray *levels = pl_report_add_array(invocation->report, "levels");
    JsonObject *level = NULL;

    for (guint i = 0; i < routes->len; i++) {
        const PlRoute *route = pl_route_at(routes, i);

        if (route->kind == PL_ROUTE_START) {
            level = pl_report_append_object(levels);
            report_start(invocation->text, level, game, route);
        } else if (route->kind == PL_ROUTE_HALFWAY) {
            json_object_set_int_member(level, "halfway_page", route->page);
            g_string_append_printf(invocation->text, _("        restarts on page %u\n"),
                                   route->page);
        } else {
            report_link(invocation->text,
                        pl_report_append_object(json_object_get_array_member(level, "links")), game,
                        route);
        }
    }
    json_object_set_int_member(invocation->report, "last_world",
                               pl_game_get_worlds(game)->last_world + 1);
}

static void report_world(GString *text, JsonObject *entry, PlAtlas *atlas,
                         const PlWorldTrace *world)
{
    const PlPointerTrace *trace = pl_atlas_trace_pointer(atlas, world->byte);
    g_autofree char *name = g_strdup_printf("%u-%u", world->world + 1, world->area_number + 1);
    PlAreaType type = pl_pointer_get_type(world->byte);
    guint objects = trace->streams[PL_STREAM_OBJECTS].location.address;
    guint enemies = trace->streams[PL_STREAM_ENEMIES].location.address;

    json_object_set_int_member(entry, "world", world->world);
    json_object_set_int_member(entry, "area_number", world->area_number);
    json_object_set_int_member(entry, "area_pointer", world->byte);
    json_object_set_int_member(entry, "area_type", type);
    json_object_set_int_member(entry, "object_addr", objects);
    json_object_set_int_member(entry, "enemy_addr", enemies);
    json_object_set_string_member(entry, "verdict", pl_verdict_name(trace->verdict)->id);

    pl_report_append_cell(text, name, NAME_WIDTH);
    g_string_append_printf(text, "0x%02x  ", world->byte);
    pl_report_append_cell(text, pl_area_type_name(type)->id, TYPE_WIDTH);
    g_string_append_printf(text, "$%04X  $%04X  %s\n", objects, enemies,
                           _(pl_verdict_name(trace->verdict)->label));
}

static void report_all_worlds(PlInvocation *invocation, const PlGame *game)
{
    g_autoptr(PlAtlas) atlas = pl_atlas_new(game);
    JsonArray *worlds = pl_report_add_array(invocation->report, "worlds");

    g_string_append(invocation->text,
                    _("\nWorld and area number from 1, pointer, type, objects, enemies:\n"));
    for (guint i = 0; i < PL_N_WORLD_NUMBERS * AREA_NUMBERS; i++) {
        PlWorldTrace world = pl_atlas_trace_world(atlas, i / AREA_NUMBERS, i % AREA_NUMBERS);

        report_world(invocation->text, pl_report_append_object(worlds), atlas, &world);
    }
}

static gboolean run(PlInvocation *invocation, GError **error)
{
    g_autoptr(PlGame) game = pl_invocation_load_game(invocation, invocation->arguments[0], error);

    if (game == NULL)
        return FALSE;
    if (all && !pl_game_has_glitch_worlds(game))
        return pl_usage_error(
            error, _("This game stops after its last world, so it has no glitch worlds."));
    report_levels(invocation, game);
    if (all)
        report_all_worlds(invocation, game);
    return TRUE;
}

const PlCommand pl_cli_worlds = {
    .name = "worlds",
    .usage = N_("ROM"),
    .summary = N_("List the levels and where their pipes lead"),
    .min_arguments = 1,
    .max_arguments = 1,
    .flags = PL_COMMAND_REPORTS,
    .options = options,
    .run = run,
};
