/* The commands that describe a whole game. */
#include "cli/pl-command.h"

#include <glib/gi18n.h>

#include "game/build/pl-atlas.h"
#include "game/io/pl-expand.h"
#include "game/io/pl-gain.h"
#include "game/model/pl-mazes.h"
#include "game/model/pl-routes.h"
#include "game/model/pl-worlds.h"
#include "game/storage/pl-leftovers.h"
#include "game/storage/pl-space.h"
#include "level/model/pl-needs.h"

#define NAME_WIDTH 8
#define POINTER_WIDTH 9
#define TYPE_WIDTH 13
#define COUNT_WIDTH 9

/* info */

static void report_checksums(PlInvocation *invocation, PlRom *rom)
{
    GBytes *image = pl_rom_get_bytes(rom);
    gsize size = g_bytes_get_size(image);
    g_autofree char *crc32 = g_strdup_printf("%08x", pl_crc32(g_bytes_get_data(image, NULL), size));
    g_autofree char *content = g_strdup_printf("%08x", pl_rom_get_content_crc32(rom));
    g_autofree char *md5 = g_compute_checksum_for_bytes(G_CHECKSUM_MD5, image);
    g_autofree char *sha1 = g_compute_checksum_for_bytes(G_CHECKSUM_SHA1, image);

    json_object_set_string_member(invocation->report, "crc32", crc32);
    json_object_set_string_member(invocation->report, "content_crc32", content);
    json_object_set_string_member(invocation->report, "md5", md5);
    json_object_set_string_member(invocation->report, "sha1", sha1);
    pl_report_append_fact(invocation->text, "CRC-32", _("%s (%s without the header)"), crc32,
                          content);
    pl_report_append_fact(invocation->text, "MD5", "%s", md5);
    pl_report_append_fact(invocation->text, "SHA-1", "%s", sha1);
}

static void report_file(PlInvocation *invocation, PlRom *rom, PlNesRegion region)
{
    gsize size = g_bytes_get_size(pl_rom_get_bytes(rom));
    PlRomForm form = pl_rom_get_form(rom);
    gboolean pal = region == PL_NES_REGION_PAL;

    json_object_set_string_member(invocation->report, "form", pl_rom_form_get_id(form));
    json_object_set_int_member(invocation->report, "size", (gint64)size);
    json_object_set_int_member(invocation->report, "mapper", pl_rom_get_mapper(rom));
    json_object_set_string_member(invocation->report, "region", pal ? "pal" : "ntsc");
    pl_report_append_fact(invocation->text, _("File"), _("%s, %zu bytes, mapper %u, %s"),
                          pl_rom_form_get_label(form), size, pl_rom_get_mapper(rom),
                          pal ? "PAL" : "NTSC");
}

static void report_disk_files(PlInvocation *invocation, const PlGame *game)
{
    g_autoptr(GArray) spaces = pl_game_list_spaces(game);
    JsonArray *files = pl_report_add_array(invocation->report, "files");

    for (guint i = 0; i < spaces->len; i++) {
        const PlSpace *space = &g_array_index(spaces, PlSpace, i);

        if (space->name == NULL)
            continue;
        JsonObject *file = pl_report_append_object(files);
        json_object_set_string_member(file, "name", space->name);
        json_object_set_int_member(file, "total_space", (gint64)space->total);
        json_object_set_int_member(file, "free_space", space->free);
        pl_report_append_fact(invocation->text, "", _("%s: %zd of %zu"), space->name, space->free,
                              space->total);
    }
}

static void report_leftovers(PlInvocation *invocation, const PlGame *game)
{
    g_autoptr(GArray) leftovers = pl_game_list_leftovers(game);
    JsonArray *entries = pl_report_add_array(invocation->report, "leftovers");

    for (guint i = 0; i < leftovers->len; i++) {
        const PlLeftover *leftover = &g_array_index(leftovers, PlLeftover, i);
        JsonObject *entry = pl_report_append_object(entries);
        g_autofree char *place = pl_leftover_describe(leftover);
        g_autofree char *reason = pl_leftover_explain(leftover, game);

        json_object_set_int_member(entry, "offset", (gint64)leftover->bytes.offset);
        json_object_set_int_member(entry, "address", leftover->bytes.address);
        json_object_set_int_member(entry, "size", leftover->bytes.size);
        json_object_set_boolean_member(entry, "claimable", pl_leftover_can_be_claimed(leftover));
        json_object_set_string_member(entry, "reason", reason);
        pl_report_append_fact(invocation->text, i == 0 ? _("Leftovers") : "", "%s: %s", place,
                              reason);
    }
}

static void report_areas(PlInvocation *invocation, const PlGame *game)
{
    PlBuilder builder = pl_game_get_builder(game);
    gssize free_space = pl_game_get_free_space(game);

    json_object_set_string_member(invocation->report, "builder", pl_builder_get_id(builder));
    json_object_set_int_member(invocation->report, "worlds", pl_game_get_n_worlds(game));
    json_object_set_int_member(invocation->report, "areas", pl_game_get_n_areas(game));
    json_object_set_int_member(invocation->report, "free_space", free_space);
    pl_report_append_fact(invocation->text, _("Builder"), "%s",
                          builder == PL_BUILDER_NATIVE
                              ? _("native")
                              : _("cartridge, because this ROM has changed the drawing code"));
    pl_report_append_fact(invocation->text, _("Worlds"), "%u", pl_game_get_n_worlds(game));
    pl_report_append_fact(invocation->text, _("Areas"), "%u", pl_game_get_n_areas(game));
    pl_report_append_fact(invocation->text, _("Free space"),
                          ngettext("%zd byte", "%zd bytes", ABS(free_space)), free_space);
}

static void set_abilities(JsonObject *object, const char *member, PlAbilities abilities)
{
    JsonArray *ids = pl_report_add_array(object, member);

    for (guint bit = 0; bit < PL_N_ABILITIES; bit++) {
        if (abilities & 1U << bit)
            json_array_add_string_element(ids, pl_ability_name(bit)->id);
    }
}

static void report_abilities(PlInvocation *invocation, const char *member, const char *label,
                             PlAbilities abilities)
{
    g_autofree char *list = pl_abilities_describe(abilities);

    set_abilities(invocation->report, member, abilities);
    if (abilities != 0)
        pl_report_append_fact(invocation->text, label, "%s", list);
}

static void report_expansion(PlInvocation *invocation, const PlGame *game)
{
    gboolean is_lifted = pl_game_get_layout(game)->is_lifted;
    int version = is_lifted ? 2 : pl_game_is_expanded(game);
    PlAbilities promise = pl_game_get_promise(game);

    json_object_set_int_member(invocation->report, "expanded_layout", version);
    if (version > 0)
        pl_report_append_fact(invocation->text, _("Layout"), _("expanded, version %d"), version);
    else
        pl_report_append_fact(invocation->text, _("Layout"), "%s", _("not expanded"));
    report_abilities(invocation, "abilities", _("Abilities"), is_lifted ? promise : 0);
    report_abilities(invocation, "expand_adds", _("Expand adds"), is_lifted ? 0 : promise);
    report_abilities(invocation, "ruled_out", _("Ruled out"),
                     version > 0 || pl_game_can_expand(game) ? PL_ALL_ABILITIES & ~promise : 0);
}

gboolean pl_cli_info(PlInvocation *invocation, GError **error)
{
    const PlGame *game = invocation->game;
    const PlLayout *layout = pl_game_get_layout(game);

    json_object_set_string_member(invocation->report, "release", layout->release_id);
    json_object_set_string_member(invocation->report, "name", _(layout->release));
    pl_report_append_fact(invocation->text, _("Release"), "%s", _(layout->release));
    report_file(invocation, pl_game_get_rom(game), layout->region);
    report_checksums(invocation, pl_game_get_rom(game));
    report_areas(invocation, game);
    report_disk_files(invocation, game);
    report_leftovers(invocation, game);
    report_expansion(invocation, game);
    return TRUE;
}

/* list */

/* Returns: (transfer full): the names of the levels that use the area, each once */
static GStrv list_levels(const PlGame *game, const GArray *places, PlId area)
{
    GPtrArray *names = g_ptr_array_new();

    for (guint i = 0; i < places->len; i++) {
        const PlPlace *place = &g_array_index(places, PlPlace, i);
        if (place->area != area || place->role == PL_PLACE_UNUSED)
            continue;

        g_autofree char *name = pl_place_get_level_name(game, place);
        if (!g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
            g_ptr_array_add(names, g_steal_pointer(&name));
    }
    g_ptr_array_add(names, NULL);
    return (GStrv)g_ptr_array_free(names, FALSE);
}

static void report_count(GString *text, JsonObject *entry, const char *member, guint count)
{
    json_object_set_int_member(entry, member, count);
    g_string_append_printf(text, "%-*u", COUNT_WIDTH, count);
}

static void report_budget(JsonObject *entry, const char *member, const PlStream *stream,
                          gboolean counts_bytes)
{
    JsonObject *budget = json_object_new();

    json_object_set_int_member(budget, "used", stream->used);
    json_object_set_int_member(budget, "limit", stream->budget);
    json_object_set_string_member(budget, "unit", counts_bytes ? "bytes" : "records");
    json_object_set_object_member(entry, member, budget);
}

static void report_area(GString *text, JsonObject *entry, const PlGame *game, const PlArea *area)
{
    g_autoptr(PlStream) objects = pl_object_stream_encode(area, pl_game_get_catalogue(game));
    g_autoptr(PlStream) enemies = pl_enemy_stream_encode(area, pl_game_get_catalogue(game));
    const char *type = pl_area_type_name(area->type)->id;
    guint object_bytes = g_bytes_get_size(objects->bytes);
    guint enemy_bytes = g_bytes_get_size(enemies->bytes);

    pl_report_set_pointer(entry, pl_game_get_pointer(game, area->id));
    json_object_set_string_member(entry, "type", type);
    pl_report_append_cell(text, json_object_get_string_member(entry, "pointer"), POINTER_WIDTH);
    pl_report_append_cell(text, type, TYPE_WIDTH);
    report_count(text, entry, "columns", pl_object_stream_count_columns(objects));
    report_count(text, entry, "objects", area->objects->len);
    report_count(text, entry, "enemies", area->enemies->len);
    report_count(text, entry, "bytes", object_bytes + enemy_bytes);
    json_object_set_int_member(entry, "object_bytes", object_bytes);
    json_object_set_int_member(entry, "enemy_bytes", enemy_bytes);
    report_budget(entry, "object_budget", objects, pl_game_is_able(game, PL_ABILITY_WIDE_AREAS));
    report_budget(entry, "enemy_budget", enemies, TRUE);
    set_abilities(entry, "needs",
                  pl_area_get_needs(area) | (pl_maze_is_own(game, area) ? PL_ABILITY_MAZES : 0) |
                      (objects->is_wide || enemies->is_wide ? PL_ABILITY_WIDE_AREAS : 0));
}

static void report_users(GString *text, JsonObject *entry, GStrv levels)
{
    JsonArray *array = pl_report_add_array(entry, "levels");
    g_autofree char *joined = g_strjoinv(" ", levels);

    for (guint i = 0; levels[i] != NULL; i++)
        json_array_add_string_element(array, levels[i]);
    g_string_append_printf(text, "%s\n", levels[0] != NULL ? joined : _("unused"));
}

static void append_headings(GString *text)
{
    pl_report_append_cell(text, _("Pointer"), POINTER_WIDTH);
    pl_report_append_cell(text, _("Type"), TYPE_WIDTH);
    pl_report_append_cell(text, _("Columns"), COUNT_WIDTH);
    pl_report_append_cell(text, _("Objects"), COUNT_WIDTH);
    pl_report_append_cell(text, _("Enemies"), COUNT_WIDTH);
    pl_report_append_cell(text, _("Bytes"), COUNT_WIDTH);
    g_string_append_printf(text, "%s\n", _("Levels"));
}

gboolean pl_cli_list(PlInvocation *invocation, GError **error)
{
    const PlGame *game = invocation->game;
    g_autoptr(GArray) places = pl_game_list_places(game);
    JsonArray *areas = pl_report_add_array(invocation->report, "areas");

    append_headings(invocation->text);
    for (guint i = 0; i < pl_game_get_n_areas(game); i++) {
        const PlArea *area = pl_game_get_area_at(game, i);
        g_auto(GStrv) levels = list_levels(game, places, area->id);
        JsonObject *entry = pl_report_append_object(areas);

        report_area(invocation->text, entry, game, area);
        report_users(invocation->text, entry, levels);
    }
    return TRUE;
}

/* worlds */

/* No real world has more, and in a glitch world the rest are those of its neighbours. */
#define AREA_NUMBERS 5

static gboolean all_worlds;

const GOptionEntry pl_cli_worlds_options[] = {
    { "all", 0, 0, G_OPTION_ARG_NONE, &all_worlds, N_("Resolve all 256 world numbers") },
    G_OPTION_ENTRY_NULL,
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

gboolean pl_cli_worlds(PlInvocation *invocation, GError **error)
{
    const PlGame *game = invocation->game;

    if (all_worlds && !pl_game_has_glitch_worlds(game))
        return pl_usage_error(
            error, _("This game stops after its last world, so it has no glitch worlds."));
    report_levels(invocation, game);
    if (all_worlds)
        report_all_worlds(invocation, game);
    return TRUE;
}
