#include "game/starts/pl-new-hack.h"

#include <glib/gi18n.h>

#include "game/io/pl-expand.h"
#include "game/model/pl-stages.h"
#include "game/starts/pl-blanks.h"
#include "game/storage/pl-damage.h"
#include "game/storage/pl-space.h"
#include "level/model/pl-language.h"

/* As many as have a halfway page of their own, and as the endless world counts before it repeats.
 */
#define USUAL_LEVELS PL_PACKED_HALFWAYS

/* The second level is under water in every third world. That spares world 8, whose water has
 * masonry for a floor. */
#define WATER_PERIOD 3

static gboolean has_fixed_worlds(const PlGame *game)
{
    return pl_layout_count_fixed_worlds(pl_game_get_layout(game)) > 0;
}

/* Returns: how many worlds a player goes through from power-on to the ending */
static guint count_played_worlds(const PlGame *game)
{
    return pl_game_get_last_world(game) + 1;
}

/* Returns: the levels of a world that the ROM keeps although it was not asked for */
static guint count_spare_levels(const PlGame *game, guint world)
{
    return pl_game_get_traits(game, world).is_endless ? USUAL_LEVELS : 1;
}

static guint count_all_worlds(const PlGame *game, guint n_played)
{
    return has_fixed_worlds(game) ? pl_game_get_n_worlds(game) : n_played;
}

guint pl_new_hack_count_levels(const PlGame *game, guint n_worlds)
{
    g_return_val_if_fail(n_worlds > 0, 0);

    guint entries = MIN(pl_game_get_area_capacity(game, 0), pl_game_get_stage_capacity(game, 0));

    for (guint world = n_worlds; world < count_all_worlds(game, n_worlds); world++) {
        if (pl_game_get_traits(game, world).series == 0)
            entries -= MIN(entries, count_spare_levels(game, world));
    }
    return MIN(entries / n_worlds, USUAL_LEVELS);
}

PlWorldRange pl_new_hack_get_range(const PlGame *game)
{
    if (!pl_game_can_set_last_world(game))
        return (PlWorldRange){ count_played_worlds(game), count_played_worlds(game) };

    /* Links count in no more worlds than that. */
    guint most =
        MIN(pl_layout_size(pl_game_get_layout(game), PL_SYMBOL_WORLD_OFFSETS), PL_LINK_WORLDS);
    return (PlWorldRange){ 1, has_fixed_worlds(game)
                                  ? MIN(pl_game_get_n_worlds(game), PL_LINK_WORLDS)
                                  : most };
}

static gboolean check_request(const PlGame *game, guint n_worlds, GError **error)
{
    PlWorldRange range = pl_new_hack_get_range(game);
    g_autofree char *damage = pl_game_explain_damage(game);

    if (damage != NULL)
        g_set_error(error, PL_GAME_ERROR, PL_GAME_ERROR_INVALID,
                    _("%s Start from a sound copy of the disk."), damage);
    else if (range.fewest == range.most && n_worlds != range.most)
        g_set_error(error, PL_GAME_ERROR, PL_GAME_ERROR_UNSUPPORTED,
                    _("Plumbline cannot change where this ROM ends, which is after world %u. Ask "
                      "for that many worlds."),
                    range.most);
    else if (n_worlds < range.fewest || n_worlds > range.most)
        g_set_error(error, PL_GAME_ERROR, PL_GAME_ERROR_INVALID,
                    _("A hack of this game can have from %u to %u worlds."), range.fewest,
                    range.most);
    else if (pl_new_hack_count_levels(game, n_worlds) == 0)
        g_set_error(error, PL_GAME_ERROR, PL_GAME_ERROR_TABLE_FULL,
                    _("This ROM’s tables are too short for %u worlds. Ask for fewer."), n_worlds);
    else
        return TRUE;
    return FALSE;
}

static PlAreaType choose_type(guint world_number, guint level, guint n_levels)
{
    if (level + 1 == n_levels)
        return PL_AREA_CASTLE;
    if (level != 1)
        return PL_AREA_OVERWORLD;
    return (world_number + 1) % WATER_PERIOD == 0 ? PL_AREA_WATER : PL_AREA_UNDERGROUND;
}

/* No halfway page is set: one that loses its last object would freeze the game. */
static gboolean fill_world(PlGame *game, guint number, guint n_levels, GError **error)
{
    PlTraits traits = pl_game_get_traits(game, number);
    PlWorld world = { n_levels, .coin_quota = pl_game_get_worlds(game)->worlds[number].coin_quota };

    for (guint level = 0; level < n_levels; level++) {
        PlAreaType type = choose_type(traits.number, level, n_levels);
        g_autoptr(PlArea) area =
            pl_blank_level_new(type, type == PL_AREA_CASTLE && !traits.is_endless);

        area->series = traits.series;

        PlId id = pl_game_add_area(game, area, error);
        if (id == PL_NO_ID)
            return FALSE;
        world.stages[level] = (PlStage){ id, pl_game_get_pointer(game, id) & PL_POINTER_MASK };
    }
    pl_game_edit_worlds(game)->worlds[number] = world;
    return TRUE;
}

/* A warp zone that is added later must not lead past the ending. Warps count worlds from 1. */
static void shorten_warps(PlWorlds *worlds, guint n_worlds)
{
    for (guint i = 0; i < PL_MAX_WARPS; i++) {
        if (worlds->warps[i] > n_worlds && worlds->warps[i] <= PL_LINK_WORLDS)
            worlds->warps[i] = n_worlds;
    }
}

PlGame *pl_new_hack(const PlGame *game, guint n_worlds, GError **error)
{
    if (!check_request(game, n_worlds, error))
        return NULL;

    g_autoptr(PlGame) hack = pl_game_copy(game);
    guint n_all = count_all_worlds(game, n_worlds);
    PlWorlds *worlds = pl_game_edit_worlds(hack);

    worlds->n_worlds = n_all;
    memset(worlds->worlds + n_all, 0, (PL_MAX_WORLDS - n_all) * sizeof(PlWorld));
    shorten_warps(worlds, n_worlds);
    if (pl_game_can_set_last_world(hack))
        pl_game_set_last_world(hack, n_worlds - 1);
    pl_areas_clear(pl_game_edit_state(hack, PL_PART_AREAS));
    for (guint world = 0; world < n_all; world++) {
        guint n_levels = world < n_worlds ? pl_new_hack_count_levels(game, n_worlds)
                                          : count_spare_levels(game, world);

        if (!fill_world(hack, world, n_levels, error))
            return NULL;
    }
    return pl_game_check_space(hack, error) ? g_steal_pointer(&hack) : NULL;
}

/* Words */

static guint count_free_numbers(const PlGame *game)
{
    return pl_game_get_area_capacity(game, 0) - pl_game_count_areas(game, 0);
}

char *pl_new_hack_describe(const PlGame *hack)
{
    guint n_levels = count_played_worlds(hack) * pl_game_get_worlds(hack)->worlds[0].n_stages;
    guint n_bytes = pl_game_get_free_space(hack), n_numbers = count_free_numbers(hack);
    g_autofree char *levels =
        g_strdup_printf(ngettext("%u empty level", "%u empty levels", n_levels), n_levels);
    g_autofree char *bytes = g_strdup_printf(ngettext("%u byte", "%u bytes", n_bytes), n_bytes);
    g_autofree char *numbers =
        g_strdup_printf(ngettext("%u more area", "%u more areas", n_numbers), n_numbers);

    /* Translators: “8 empty levels, with room for 4000 bytes and 26 more areas”. */
    return g_strdup_printf(_("%s, with room for %s and %s"), levels, bytes, numbers);
}

char *pl_new_hack_list_caveats(const PlGame *hack)
{
    GString *text = g_string_new(NULL);
    guint n_played = count_played_worlds(hack);
    guint n_levels = pl_game_get_worlds(hack)->worlds[0].n_stages;
    g_autofree char *few =
        g_strdup_printf(ngettext("This ROM’s tables allow each world only %u level.",
                                 "This ROM’s tables allow each world only %u levels.", n_levels),
                        n_levels);
    g_autofree char *spare = g_strdup_printf(
        _("The ending comes after world %u. This game cannot drop its other worlds, so they have "
          "as few levels as it allows."),
        n_played);

    if (n_levels < USUAL_LEVELS)
        pl_phrase_add_sentence(text, few);
    if (n_levels < USUAL_LEVELS && pl_game_can_expand(hack))
        pl_phrase_add_sentence(text, _("Expand it to add more."));
    if (pl_game_get_n_worlds(hack) > n_played)
        pl_phrase_add_sentence(text, spare);
    return g_string_free(text, text->len == 0);
}
