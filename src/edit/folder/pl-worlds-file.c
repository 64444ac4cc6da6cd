/* Git finds a conflict in changes to lines that touch, so each level has lines of its own. */
#include "edit/folder/pl-worlds-file.h"

#include <glib/gi18n.h>

#include "edit/folder/pl-folder.h"
#include "edit/folder/pl-roster.h"
#include "game/model/pl-mazes.h"
#include "game/model/pl-stages.h"
#include "game/model/pl-warps.h"

#define FORMAT "plumbline-worlds"
#define TOP_BIT PL_N_POINTERS
#define ZONE_ROW_SIZE (PL_MAX_WARP_PIPES + 1)

/* The members for a row of the table of warps. The spare byte ends the text of the signs. */
typedef struct {
    const char *members[ZONE_ROW_SIZE];
    guint size;
} ZoneForm;

static ZoneForm get_zone_form(const PlGame *game)
{
    if (pl_layout_number(pl_game_get_layout(game), PL_SYMBOL_WARP_PIPES, PL_MAX_WARP_PIPES) == 1)
        return (ZoneForm){ { "to" }, 1 };
    return (ZoneForm){ { "left", "middle", "right", "spare" }, ZONE_ROW_SIZE };
}

/* The lettered worlds use the quotas of the numbered ones, and a ninth world has none. */
static gboolean has_own_quota(const PlGame *game, guint world)
{
    return pl_game_get_traits(game, world).series == 0 &&
           world < pl_layout_size(pl_game_get_layout(game), PL_SYMBOL_COIN_QUOTAS);
}

/* Writing */

static void write_target(GString *text, const PlGame *game, const PlRoster *roster, guint number,
                         guint index)
{
    const PlStage *stage = &pl_game_get_worlds(game)->worlds[number].stages[index];
    guint8 pointer = pl_game_get_stage_target(game, number, index);
    const char *file = roster != NULL ? pl_roster_cite(roster, pointer) : NULL;

    if (stage->area == PL_NO_ID) {
        g_string_append_printf(text, "          \"glitch\": \"0x%02x\"", stage->pointer);
        return;
    }
    g_string_append_printf(text, "          \"area\": \"0x%02x\"", pointer);
    if (file != NULL)
        g_string_append_printf(text, ",\n          \"file\": \"%s\"", file);
    if (stage->pointer & TOP_BIT)
        g_string_append(text, ",\n          \"top-bit\": true");
}

/* Returns: how many levels the world has */
static guint write_levels(GString *text, const PlGame *game, const PlRoster *roster, guint number)
{
    const PlWorld *world = &pl_game_get_worlds(game)->worlds[number];
    guint level = 0;

    g_string_append(text, ",\n      \"levels\": [");
    for (guint i = 0; i < world->n_stages; i++) {
        gboolean is_intro = pl_game_is_intro(game, &world->stages[i]);

        g_string_append(text, i > 0 ? ",\n        {\n" : "\n        {\n");
        write_target(text, game, roster, number, i);
        if (!is_intro && level < pl_game_count_halfways(game))
            g_string_append_printf(text, ",\n          \"halfway\": %u",
                                   world->halfway_pages[level]);
        g_string_append(text, "\n        }");
        level += !is_intro;
    }
    g_string_append(text, "\n      ]");
    return level;
}

/* A world without an axe runs on into the levels of the next, which then use these. */
static void write_spare_halfways(GString *text, const PlWorld *world, guint first, guint end)
{
    while (end > first && world->halfway_pages[end - 1] == 0)
        end--;
    for (guint level = first; level < end; level++)
        g_string_append_printf(text, "%s%u%s",
                               level == first ? ",\n      \"spare-halfways\": [" : ", ",
                               world->halfway_pages[level], level + 1 == end ? "]" : "");
}

static void write_world(GString *text, const PlGame *game, const PlRoster *roster, guint number)
{
    const PlWorld *world = &pl_game_get_worlds(game)->worlds[number];
    g_autofree char *name = pl_game_get_world_name(game, number);

    g_string_append_printf(text, "%s\n    {\n      \"world\": \"%s\"", number > 0 ? "," : "", name);
    if (has_own_quota(game, number))
        g_string_append_printf(text, ",\n      \"coin-quota\": %u", world->coin_quota);

    guint n_levels = write_levels(text, game, roster, number);
    write_spare_halfways(text, world, n_levels, pl_game_count_halfways(game));
    g_string_append(text, "\n    }");
}

static void write_zone(GString *text, const PlGame *game, const ZoneForm *form, guint first)
{
    g_string_append(text, first > 0 ? ",\n    {" : "\n    {");
    for (guint i = 0; i < form->size && first + i < pl_game_count_warps(game); i++) {
        guint8 destination = pl_game_get_worlds(game)->warps[first + i];
        g_autofree char *name = pl_game_name_warp(game, destination);

        if (i < PL_MAX_WARP_PIPES || destination != 0)
            g_string_append_printf(text, "%s\n      \"%s\": \"%s\"", i > 0 ? "," : "",
                                   form->members[i], name);
    }
    g_string_append(text, "\n    }");
}

GBytes *pl_worlds_export_listed(const PlGame *game, const PlRoster *roster)
{
    GString *text = pl_hack_file_begin(FORMAT, game);
    ZoneForm form = get_zone_form(game);

    g_string_append_printf(text, ",\n  \"last-world\": %u,\n  \"worlds\": [",
                           pl_game_get_last_world(game) + 1);
    for (guint number = 0; number < pl_game_get_n_worlds(game); number++)
        write_world(text, game, roster, number);
    g_string_append(text, "\n  ],\n  \"warp-zones\": [");
    for (guint first = 0; first < pl_game_count_warps(game); first += form.size)
        write_zone(text, game, &form, first);
    return g_string_free_to_bytes(g_string_append(text, "\n  ]\n}\n"));
}

GBytes *pl_worlds_export(const PlGame *game)
{
    return pl_worlds_export_listed(game, NULL);
}

/* Reading */

typedef struct {
    const PlGame *game;
    const PlRoster *roster; /* nullable */
    GString *notes;
    PlWorlds worlds;
    guint number, level; /* of the world and the level that are being read */
} Import;

typedef void ItemReader(PlJsonReader *reader, Import *import, guint index);

static void read_list(PlJsonReader *parent, JsonArray *list, const char *noun,
                      ItemReader *read_item, Import *import)
{
    for (guint i = 0; parent->error == NULL && i < json_array_get_length(list); i++) {
        PlJsonReader reader;

        pl_json_reader_init(&reader, json_array_get_element(list, i),
                            g_strdup_printf("%s %u", noun, i + 1));
        read_item(&reader, import, i);
        pl_json_reader_finish_into(&reader, parent);
    }
}

/* Returns: (transfer full): a name such as "5" or "B", with or without its quotation marks */
static char *read_world_name(PlJsonReader *reader, const char *member)
{
    JsonNode *node = pl_json_reader_node(reader, member);

    if (node != NULL && json_node_get_value_type(node) == G_TYPE_INT64)
        return json_to_string(node, FALSE);
    return pl_json_reader_name(reader, member);
}

static PlStage read_stage(PlJsonReader *reader, const Import *import)
{
    guint series = pl_game_get_traits(import->game, import->number).series;

    if (pl_json_reader_has(reader, "glitch")) {
        guint8 byte = pl_json_reader_pointer(reader, "glitch");

        return (PlStage){ pl_game_find_pointer(import->game, pl_pointer_in_series(byte, series)),
                          byte };
    }

    guint8 pointer = pl_json_reader_pointer(reader, "area");
    g_autofree char *file =
        pl_json_reader_has(reader, "file") ? pl_json_reader_name(reader, "file") : NULL;
    gboolean has_top_bit =
        pl_json_reader_has(reader, "top-bit") && pl_json_reader_boolean(reader, "top-bit");
    g_autoptr(GError) cause = NULL;

    if (import->roster != NULL && !pl_roster_resolve(import->roster, &pointer, file, &cause))
        pl_json_reader_fail(reader, "%s", cause->message);

    PlId area = pl_game_find_pointer(import->game, pointer);
    if (area == PL_NO_ID || pl_pointer_get_series(pointer) != series)
        pl_json_reader_fail(reader, _("there is no area 0x%02x for this world."), pointer);
    return (PlStage){ area, pl_pointer_in_series(pointer, has_top_bit) };
}

static void read_halfway(PlJsonReader *reader, Import *import, gboolean is_intro)
{
    const PlGame *game = import->game;
    gboolean has_own = !is_intro && import->level < pl_game_count_halfways(game);
    int most = has_own ? (int)pl_game_get_max_halfway(game) : G_MAXUINT8;
    guint8 *pages = import->worlds.worlds[import->number].halfway_pages;

    /* A table with a byte for each level may hold more than the editor would put there. */
    if (most > PL_MAX_PACKED_HALFWAY)
        most = G_MAXUINT8;

    int page = pl_json_reader_int(reader, "halfway", 0, most);
    if (has_own)
        pages[import->level] = page;
    else if (page != 0)
        pl_folder_note(import->notes,
                       _("%s: this can have no halfway page of its own, so page %d is left out."),
                       reader->where, page);
}

static void read_level(PlJsonReader *reader, Import *import, guint index)
{
    PlWorld *world = &import->worlds.worlds[import->number];
    PlStage stage = read_stage(reader, import);
    PlStage *old = &world->stages[index];
    gboolean is_intro = pl_game_is_intro(import->game, &stage);

    /* The other bits count for nothing while there is an area, and would only pass for an edit. */
    if (stage.area == PL_NO_ID || stage.area != old->area ||
        (stage.pointer ^ old->pointer) & TOP_BIT)
        *old = stage;
    if (pl_json_reader_has(reader, "halfway"))
        read_halfway(reader, import, is_intro);
    import->level += !is_intro;
}

static void read_spare_halfways(PlJsonReader *reader, Import *import)
{
    JsonArray *list = pl_json_reader_array(reader, "spare-halfways");
    guint most = pl_game_get_max_halfway(import->game);

    for (guint i = 0; reader->error == NULL && i < json_array_get_length(list); i++) {
        JsonNode *node = json_array_get_element(list, i);
        gint64 page = json_node_get_value_type(node) == G_TYPE_INT64 ? json_node_get_int(node) : -1;

        if (page < 0 || page > most)
            pl_json_reader_fail(reader, _("“%s” must be pages from 0 to %u."), "spare-halfways",
                                most);
        else if (import->level + i < pl_game_count_halfways(import->game))
            import->worlds.worlds[import->number].halfway_pages[import->level + i] = page;
    }
}

static void read_quota(PlJsonReader *reader, Import *import)
{
    const PlGame *game = import->game;
    PlTraits traits = pl_game_get_traits(game, import->number);
    guint8 *quota = &import->worlds.worlds[import->number].coin_quota;

    if (traits.series > 0)
        *quota = import->worlds.worlds[traits.number].coin_quota;
    else if (import->number >= pl_game_get_n_worlds(game))
        *quota = pl_layout_read(pl_game_get_layout(game), PL_SYMBOL_COIN_QUOTAS, traits.number);
    if (!pl_json_reader_has(reader, "coin-quota"))
        return;

    int wanted = pl_json_reader_int(reader, "coin-quota", 0, G_MAXUINT8);
    if (has_own_quota(game, import->number))
        *quota = wanted;
    else
        pl_folder_note(import->notes,
                       _("%s: this can have no coin quota of its own, so that is left out."),
                       reader->where);
}

static void check_world_name(PlJsonReader *reader, const char *name)
{
    g_autofree char *given = read_world_name(reader, "world");

    if (g_ascii_strcasecmp(name, given) != 0)
        pl_json_reader_fail(reader, _("“world” is \"%s\", but world %s comes here."), given, name);
}

static void read_world(PlJsonReader *reader, Import *import, guint number)
{
    PlWorld *world = &import->worlds.worlds[number];
    g_autofree char *name = pl_game_get_world_name(import->game, number);
    /* Translators: a number follows, which counts the entries of that world's list of levels. */
    g_autofree char *noun = g_strdup_printf(_("World %s, entry"), name);

    import->number = number;
    import->level = 0;
    if (pl_json_reader_has(reader, "world"))
        check_world_name(reader, name);
    read_quota(reader, import);

    JsonArray *levels = pl_json_reader_array(reader, "levels");
    world->n_stages = levels != NULL ? json_array_get_length(levels) : 0;
    if (world->n_stages < 1 || world->n_stages > PL_MAX_STAGES)
        pl_json_reader_fail(reader, _("“levels” must have from 1 to %d entries."), PL_MAX_STAGES);
    memset(world->halfway_pages, 0, sizeof world->halfway_pages);
    read_list(reader, levels, noun, read_level, import);
    if (pl_json_reader_has(reader, "spare-halfways"))
        read_spare_halfways(reader, import);
}

static void read_worlds(PlJsonReader *file, Import *import)
{
    const PlLayout *layout = pl_game_get_layout(import->game);
    gboolean is_fixed =
        !pl_layout_has(layout, PL_SYMBOL_LAST_WORLD) || pl_layout_count_fixed_worlds(layout) > 0;
    guint own = pl_game_get_n_worlds(import->game);
    guint most = CLAMP(pl_layout_size(layout, PL_SYMBOL_WORLD_OFFSETS), own, PL_MAX_WORLDS);
    JsonArray *list = pl_json_reader_array(file, "worlds");
    guint count = list != NULL ? json_array_get_length(list) : 0;

    if (is_fixed && count != own)
        pl_json_reader_fail(file, _("this ROM must have %u worlds, and the file has %u."), own,
                            count);
    if (count < 1 || count > most)
        pl_json_reader_fail(file, _("this ROM can have from 1 to %u worlds, and the file has %u."),
                            most, count);
    import->worlds.n_worlds = MIN(count, PL_MAX_WORLDS);
    for (guint number = count; number < PL_MAX_WORLDS; number++)
        import->worlds.worlds[number] = (PlWorld){ 0 };
    read_list(file, list, _("World"), read_world, import);
}

static void read_zone(PlJsonReader *reader, Import *import, guint index)
{
    ZoneForm form = get_zone_form(import->game);
    guint first = index * form.size, n_warps = pl_game_count_warps(import->game);

    if (first >= n_warps)
        pl_json_reader_fail(reader, _("this ROM does not have so many."));
    for (guint i = 0; i < form.size && first + i < n_warps; i++) {
        guint8 *destination = &import->worlds.warps[first + i];

        if (i == PL_MAX_WARP_PIPES)
            *destination = 0;
        if (!pl_json_reader_has(reader, form.members[i]))
            continue;

        g_autofree char *name = read_world_name(reader, form.members[i]);
        if (!pl_game_parse_warp(import->game, name, destination))
            pl_json_reader_fail(reader, _("“%s” is \"%s\", but must be a world."), form.members[i],
                                name);
    }
}

/* Returns: the last world, from 0 */
static guint read_last_world(PlJsonReader *file, const Import *import)
{
    guint own = pl_game_get_last_world(import->game);
    guint last = pl_json_reader_int(file, "last-world", 1, (int)import->worlds.n_worlds) - 1;

    if (last != own && !pl_game_can_end_in(import->game, last))
        pl_json_reader_fail(file, _("this ROM cannot be made to end after world %u."), last + 1);
    return last;
}

/* The whole */

static gboolean has_stranded_check(const PlGame *game)
{
    guint worlds[PL_N_POINTERS];

    pl_game_list_area_worlds(game, worlds);
    for (guint i = 0; i < pl_game_get_n_areas(game); i++) {
        const PlArea *area = pl_game_get_area_at(game, i);

        for (guint j = 0; worlds[i] != 0 && j < area->loops->len; j++) {
            guint world = pl_area_loop(area, j)->world;

            if (world < PL_MAX_WORLDS && !(worlds[i] >> world & 1))
                return TRUE;
        }
    }
    return FALSE;
}

static void take_worlds(PlGame *game, const PlGame *before, const Import *import, guint last_world)
{
    *pl_game_edit_worlds(game) = import->worlds;
    if (last_world != pl_game_get_last_world(game))
        pl_game_set_last_world(game, last_world);
    if (!has_stranded_check(game))
        return;

    g_autoptr(PlGame) stranded = pl_game_copy(game);
    pl_game_carry_mazes(game, before);
    if (!pl_game_has_equal_areas(game, stranded))
        pl_folder_note(import->notes,
                       _("Maze checks have followed their levels into other worlds."));
}

gboolean pl_worlds_import_listed(PlGame *game, const PlGame *before, const PlRoster *roster,
                                 GBytes *contents, GString *notes, GError **error)
{
    g_autoptr(JsonNode) root =
        pl_folder_check_merged(contents, error) ? pl_json_parse(contents, error) : NULL;
    g_autofree Import *import = g_new(Import, 1);
    PlJsonReader file;

    if (root == NULL)
        return FALSE;
    *import = (Import){ game, roster, notes, *pl_game_get_worlds(game) };
    pl_json_reader_init(&file, root, g_strdup(_("Worlds")));

    PlCatalogueId id = pl_hack_file_read_beginning(&file, FORMAT);
    if (file.error == NULL)
        pl_hack_file_check_game(id, game, &file.error);
    read_worlds(&file, import);

    guint last_world = read_last_world(&file, import);
    if (pl_json_reader_has(&file, "warp-zones"))
        read_list(&file, pl_json_reader_array(&file, "warp-zones"), _("Warp Zone"), read_zone,
                  import);
    if (!pl_json_reader_finish(&file, error))
        return FALSE;
    take_worlds(game, before, import, last_world);
    return TRUE;
}

gboolean pl_worlds_import(PlGame *game, GBytes *contents, GString *notes, GError **error)
{
    g_autoptr(PlGame) before = pl_game_copy(game);

    return pl_worlds_import_listed(game, before, NULL, contents, notes, error);
}
