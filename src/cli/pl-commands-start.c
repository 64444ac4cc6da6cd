/* The commands that make a new hack, level or room. */
#include "cli/pl-command.h"

#include <glib/gi18n.h>

#include "game/io/pl-glitch.h"
#include "game/io/pl-save.h"
#include "game/starts/pl-new-hack.h"
#include "game/starts/pl-new-level.h"
#include "game/starts/pl-new-room.h"
#include "game/storage/pl-space.h"
#include "level/model/pl-links.h"
#include "rom/pl-file.h"

static char *worlds_option, *kind_option;

/* new */

const GOptionEntry pl_cli_new_options[] = {
    { "worlds", 0, 0, G_OPTION_ARG_STRING, &worlds_option,
      N_("End the game after this many worlds; else after as many as it can have"), "N" },
    G_OPTION_ENTRY_NULL,
};

/* Other commands replace a ROM and keep a backup, but this one leaves none of its levels. */
static gboolean check_is_unused(const char *path, GError **error)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GBytes) start =
        g_file_query_file_type(file, G_FILE_QUERY_INFO_NONE, NULL) == G_FILE_TYPE_REGULAR
            ? pl_file_read_start(file, 1, NULL)
            : NULL;
    g_autofree char *name = pl_file_get_display_name(file);

    return start == NULL || g_bytes_get_size(start) == 0 ||
           pl_usage_error(error, _("%s is there already, and would be lost. Choose another name."),
                          name);
}

gboolean pl_cli_new(PlInvocation *invocation, GError **error)
{
    guint n_worlds = pl_new_hack_get_range(invocation->game).most;

    if (!pl_parse_number("--worlds", worlds_option, 1, n_worlds, &n_worlds, error) ||
        !check_is_unused(invocation->output, error))
        return FALSE;

    g_autoptr(PlGame) hack = pl_new_hack(invocation->game, n_worlds, error);
    g_autoptr(PlRom) rom = hack != NULL ? pl_game_build_rom(hack, error) : NULL;
    if (rom == NULL)
        return FALSE;

    g_autofree char *summary = pl_new_hack_describe(hack);
    g_autofree char *caveats = pl_new_hack_list_caveats(hack);

    if (caveats != NULL)
        pl_report_note("%s", caveats);
    g_string_append_printf(invocation->text, "%s\n", summary);
    json_object_set_int_member(invocation->report, "worlds", n_worlds);
    json_object_set_int_member(invocation->report, "levels",
                               (gint64)n_worlds * pl_new_hack_count_levels(hack, n_worlds));
    json_object_set_int_member(invocation->report, "free_space", pl_game_get_free_space(hack));
    pl_invocation_add_rom_output(invocation, rom);
    return TRUE;
}

static gboolean report_area(PlInvocation *invocation, PlId id, GError **error)
{
    PlPlace place = pl_game_get_first_place(invocation->game, id);
    g_autofree char *level = pl_place_get_level_name(invocation->game, &place);
    g_autofree char *name = pl_game_describe_area(invocation->game, id);

    g_string_append_printf(invocation->text, _("New: %s\n"), name);
    pl_report_set_pointer(invocation->report, place.pointer);
    if (place.role != PL_PLACE_UNUSED)
        json_object_set_string_member(invocation->report, "level", level);
    return pl_invocation_add_game_output(invocation, invocation->game, error);
}

/* new-level */

const GOptionEntry pl_cli_new_level_options[] = {
    { "kind", 0, 0, G_OPTION_ARG_STRING, &kind_option,
      N_("overworld, which is the default, underground, water or castle"), N_("KIND") },
    G_OPTION_ENTRY_NULL,
};

gboolean pl_cli_new_level(PlInvocation *invocation, GError **error)
{
    PlAreaType type = PL_AREA_OVERWORLD;
    PlPlace place;

    if (kind_option != NULL && !pl_area_type_from_id(kind_option, &type))
        return pl_usage_error(error, _("KIND must be overworld, underground, water or castle."));
    if (!pl_game_parse_place(invocation->game, invocation->arguments[1], &place, error))
        return FALSE;
    if (!pl_place_has_stage(invocation->game, &place))
        return pl_usage_error(error, _("LEVEL must be a level of the game, such as 1-2."));

    PlStagePosition position = { place.world, place.area_number + 1 };
    PlId id = pl_game_add_level(invocation->game, type, &position, error);
    return id != PL_NO_ID && report_area(invocation, id, error);
}

/* new-room */

const GOptionEntry pl_cli_new_room_options[] = {
    { "kind", 0, 0, G_OPTION_ARG_STRING, &kind_option,
      N_("underground, clouds, water, overworld or castle; else clouds for a vine, and "
         "underground for a pipe"),
      N_("KIND") },
    G_OPTION_ENTRY_NULL,
};

static gboolean open_door(PlGame *game, const PlPlace *place, int column, PlDoor *door,
                          GError **error)
{
    const PlArea *area = pl_game_get_area(game, place->area);

    for (guint i = 0; area != NULL && i < area->objects->len; i++) {
        const PlObject *object = pl_area_object(area, i);
        PlRect bounds = pl_object_get_bounds(object, area->header.style);

        if (pl_area_can_be_door(area, object) && pl_rect_contains(&bounds, column, bounds.row)) {
            *door = pl_game_open_door(game, area->id, object->id,
                                      1U << place->world | pl_game_get_area_worlds(game, area->id));
            return TRUE;
        }
    }
    g_set_error(error, PL_GAME_ERROR, PL_GAME_ERROR_INVALID,
                _("Column %d has no pipe or vine that can lead to a room."), column);
    return FALSE;
}

gboolean pl_cli_new_room(PlInvocation *invocation, GError **error)
{
    PlPlace place;
    PlDoor door;
    guint column = 0;

    if (!pl_game_parse_place(invocation->game, invocation->arguments[1], &place, error) ||
        !pl_parse_number(_("COLUMN"), invocation->arguments[2], 0, PL_MAX_COLUMNS - 1, &column,
                         error) ||
        !open_door(invocation->game, &place, (int)column, &door, error))
        return FALSE;

    PlRoomKind kind = pl_door_get_usual_room(&door);
    if (kind_option != NULL && !pl_room_kind_from_id(kind_option, &kind))
        return pl_usage_error(error,
                              _("KIND must be underground, clouds, water, overworld or castle."));

    gboolean is_clear = FALSE;
    PlId id = pl_game_add_room(invocation->game, kind, &door, &is_clear, error);
    if (id != PL_NO_ID && !is_clear)
        pl_report_note(_("Pipes and vines less than a screen apart may lead to the same place"));
    return id != PL_NO_ID && report_area(invocation, id, error);
}
