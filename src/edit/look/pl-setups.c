#include "edit/look/pl-setups.h"

#include <glib/gi18n.h>

#include "game/art/pl-tiles.h"
#include "game/io/pl-gain.h"
#include "game/music/pl-tune-choices.h"
#include "level/model/pl-language.h"
#include "render/pl-art.h"

/* Sets of tiles */

gboolean pl_game_provide_tile_set(PlGame *game, guint set, guint model, GError **error)
{
    if (pl_layout_has_set(pl_game_get_layout(game), set))
        return TRUE;
    return pl_game_gain(game, PL_ABILITY_TILE_SETS, error) &&
           (pl_game_copy_tile_set(game, set, model) ||
            pl_game_fail(error, _("This ROM has no room for another tile set.")));
}

/* An area may have been brought in with a set that is not here, and would change with it. */
guint pl_game_add_tile_set(PlGame *game, guint model, GError **error)
{
    for (guint set = 1; set < PL_N_TILE_SETS; set++) {
        if (!pl_layout_has_set(pl_game_get_layout(game), set) &&
            (set == model || pl_game_count_tile_set_users(game, set) == 0))
            return pl_game_provide_tile_set(game, set, model, error) ? set : 0;
    }
    pl_game_fail(error, _("This ROM has no room for another tile set."));
    return 0;
}

gboolean pl_game_check_tile_set(const PlGame *game, guint set, GError **error)
{
    return pl_layout_has_set(pl_game_get_layout(game), set) ||
           pl_game_fail(error, _("Tile set %u has not been made."), set + 1);
}

guint pl_game_count_tile_set_users(const PlGame *game, guint set)
{
    guint count = 0;

    for (guint i = 0; i < pl_game_get_n_areas(game); i++)
        count += pl_game_get_area_at(game, i)->header.setup.tile_set == set;
    return count;
}

guint pl_document_get_tile_set(PlDocument *document)
{
    guint set = pl_document_get_area(document)->header.setup.tile_set;

    return pl_layout_has_set(pl_game_get_layout(pl_document_get_game(document)), set) ? set : 0;
}

void pl_command_remove_tile_set(PlDocument *document)
{
    guint set = pl_document_get_tile_set(document);

    if (set == 0 || !pl_document_can_edit(document))
        return;
    pl_game_remove_tile_set(pl_document_begin_edit(document, _("Remove Tile Set")), set);
    pl_document_commit(document);
}

/* The keys of colours */

/* Returns: (transfer full) (nullable): that of colour @index of a setup, if it counts */
static char *name_colour(int index)
{
    for (PlColourSource source = PL_SOURCE_AREA; source <= PL_SOURCE_AREA_BOWSER; source++) {
        for (guint slot = 0; slot < PL_N_COLOUR_SLOTS; slot++) {
            if (pl_setup_find_colour(source, slot) == index)
                return pl_colour_get_key(&(PlColour){ source, slot });
        }
    }
    return NULL;
}

static int find_colour(const char *key)
{
    for (int index = 0; index < PL_SETUP_COLOURS; index++) {
        g_autofree char *name = name_colour(index);

        if (g_strcmp0(name, key) == 0)
            return index;
    }
    return -1;
}

gboolean pl_setup_names_colour(const char *key)
{
    return find_colour(key) >= 0;
}

GArray *pl_setup_list(const PlArea *area)
{
    const PlSetup *setup = &area->header.setup;
    GArray *list = pl_assignments_new();

    pl_assignments_add(list, g_strdup(PL_SETUP_KEY_TIME),
                       setup->time != 0 ? g_strdup_printf("%u", setup->time)
                                        : g_strdup(PL_SETUP_USUAL));
    pl_assignments_add(list, g_strdup(PL_SETUP_KEY_TILE_SET),
                       g_strdup_printf("%u", setup->tile_set + 1U));
    pl_assignments_add(list, g_strdup(PL_SETUP_KEY_TUNE),
                       g_strdup(pl_setup_tune_names()[setup->tune].id));
    pl_assignments_add(list, g_strdup(PL_SETUP_KEY_COLOURS),
                       g_strdup(setup->has_colours ? PL_SETUP_OWN : PL_SETUP_USUAL));
    for (int index = 0; setup->has_colours && index < PL_SETUP_COLOURS; index++) {
        char *key = name_colour(index);

        if (key != NULL)
            pl_assignments_add(list, key, pl_colour_format(setup->colours[index]));
    }
    return list;
}

/* Assigning */

typedef struct {
    PlGame *game;
    const PlPlace *place;
    const PlAssignment *assignment;
    PlSetup setup;
} Change;

static gboolean is_word(const Change *change, const char *word)
{
    g_autofree char *value = g_strstrip(g_strdup(change->assignment->value));

    return g_ascii_strcasecmp(value, word) == 0;
}

/* Saving brings a ROM of the first expanded layout to the second. */
static gboolean check_able(const Change *change, PlAbility ability, GError **error)
{
    const char *inability = pl_game_explain_inability(change->game, ability);

    return inability == NULL || pl_assignment_refuse(change->assignment, error, "%s", inability);
}

static gboolean read_time(Change *change, GError **error)
{
    guint time = 0;

    if (!is_word(change, PL_SETUP_USUAL) &&
        (!pl_setting_parse_number(change->assignment->value, PL_SETUP_MAX_TIME, &time) ||
         time == 0))
        return pl_assignment_refuse(change->assignment, error,
                                    _("It must be a number from 1 to %u, or “%s”."),
                                    PL_SETUP_MAX_TIME, PL_SETUP_USUAL);
    change->setup.time = time;
    return time == 0 || check_able(change, PL_ABILITY_TIME, error);
}

static gboolean read_tile_set(Change *change, GError **error)
{
    guint number = 0;

    if (is_word(change, PL_SETUP_NEW)) {
        change->setup.tile_set = pl_game_add_tile_set(change->game, change->setup.tile_set, error);
        return change->setup.tile_set != 0;
    }
    if (!pl_setting_parse_number(change->assignment->value, PL_N_TILE_SETS, &number) || number == 0)
        return pl_assignment_refuse(change->assignment, error,
                                    _("It must be a number from 1 to %u, or “%s”."), PL_N_TILE_SETS,
                                    PL_SETUP_NEW);
    change->setup.tile_set = number - 1;
    return number == 1 || (check_able(change, PL_ABILITY_TILE_SETS, error) &&
                           pl_game_check_tile_set(change->game, number - 1, error));
}

static gboolean read_tune(Change *change, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);
    PlTuneId id = 0;

    if (is_word(change, PL_SETUP_USUAL)) {
        change->setup.tune = 0;
        return TRUE;
    }
    if (pl_tune_id_parse(change->assignment->value, &id) && !pl_tune_id_is_jingle(id)) {
        change->setup.tune = pl_tune_id_to_setup(id);
        return check_able(change, pl_tune_id_is_extra(id) ? PL_ABILITY_MORE_TUNES : PL_ABILITY_TUNE,
                          error);
    }
    for (guint tune = 0; tune < PL_N_SETUP_TUNES; tune++)
        pl_phrase_add_item(names, pl_setup_tune_names()[tune].id);
    return pl_assignment_refuse(change->assignment, error, _("It must be one of: %s."), names->str);
}

static gboolean take_colours(Change *change, GError **error)
{
    const PlArea *area = pl_game_get_area(change->game, change->place->area);

    if (change->setup.has_colours)
        return TRUE;
    if (!check_able(change, PL_ABILITY_COLOURS, error))
        return FALSE;

    PlContext context = pl_area_get_context(area, change->place->world);
    g_autoptr(PlScene) scene =
        pl_scene_new(change->game, area, &context, PL_BUILDER_AUTOMATIC, PL_THEME_COLUMNS + 1);
    PlTheme theme = pl_theme_for_scene(scene, change->place);
    PlColouring colouring = pl_theme_get_colouring(&theme, FALSE);

    pl_setup_take_colours(&change->setup, &colouring, pl_game_get_layout(change->game));
    return TRUE;
}

static gboolean read_colours(Change *change, GError **error)
{
    if (is_word(change, PL_SETUP_OWN))
        return take_colours(change, error);
    if (!is_word(change, PL_SETUP_USUAL))
        return pl_assignment_refuse(change->assignment, error, _("It must be “%s” or “%s”."),
                                    PL_SETUP_OWN, PL_SETUP_USUAL);
    change->setup.has_colours = FALSE;
    memset(change->setup.colours, 0, sizeof change->setup.colours);
    return TRUE;
}

static gboolean read_colour(Change *change, int index, GError **error)
{
    const PlAssignment *assignment = change->assignment;
    guint8 *colours = change->setup.colours;
    guint value = 0;

    if (!pl_setting_parse_number(assignment->value, PL_SETUP_MAX_COLOUR, &value))
        return pl_assignment_refuse(assignment, error,
                                    _("“%s” is not one of the console’s colours, 0x00 to 0x3F."),
                                    assignment->value);
    if (!take_colours(change, error))
        return FALSE;
    if (value == PL_UNSAFE_COLOUR && colours[index] != value)
        return pl_assignment_refuse(assignment, error, "%s", pl_colour_get_unsafe_reason());
    colours[index] = value;
    /* The first colour of every palette is the sky. */
    for (guint slot = 0; index == PL_SKY_SLOT && slot < PL_SETUP_COLOURS;
         slot += PL_PALETTE_COLOURS)
        colours[slot] = value;
    return TRUE;
}

static gboolean read_assignment(Change *change, GError **error)
{
    const char *key = change->assignment->key;
    int colour = find_colour(key);

    if (g_str_equal(key, PL_SETUP_KEY_TIME))
        return read_time(change, error);
    if (g_str_equal(key, PL_SETUP_KEY_TILE_SET))
        return read_tile_set(change, error);
    if (g_str_equal(key, PL_SETUP_KEY_COLOURS))
        return read_colours(change, error);
    if (g_str_equal(key, PL_SETUP_KEY_TUNE))
        return read_tune(change, error);
    if (colour >= 0)
        return read_colour(change, colour, error);
    return pl_game_fail(error, _("An area has no setting “%s”."), key);
}

gboolean pl_setup_assign(PlGame *game, const PlPlace *place, const PlAssignment *assignment,
                         GError **error)
{
    const PlSetup old = pl_game_get_area(game, place->area)->header.setup;
    Change change = { game, place, assignment, old };

    if (!read_assignment(&change, error))
        return FALSE;
    if (memcmp(&old, &change.setup, sizeof old) != 0)
        pl_game_edit_area(game, place->area)->header.setup = change.setup;
    return TRUE;
}

static const char *name_step(const char *key, const char *value)
{
    if (g_str_equal(key, PL_SETUP_KEY_TIME))
        return _("Change Timer");
    if (g_str_equal(key, PL_SETUP_KEY_TILE_SET))
        return g_str_equal(value, PL_SETUP_NEW) ? _("New Tile Set") : _("Change Tile Set");
    return g_str_equal(key, PL_SETUP_KEY_TUNE) ? _("Change Tune") : _("Change Own Colours");
}

gboolean pl_command_set_setup(PlDocument *document, const char *key, const char *value,
                              GError **error)
{
    if (!pl_document_can_edit(document))
        return TRUE;
    if (!pl_setup_assign(pl_document_begin_edit(document, name_step(key, value)),
                         pl_document_get_place(document), &(PlAssignment){ key, value }, error)) {
        pl_document_cancel(document);
        return FALSE;
    }
    if (g_str_equal(key, PL_SETUP_KEY_TIME))
        pl_document_commit_merging(document);
    else
        pl_document_commit(document);
    return TRUE;
}
