#include "edit/things/pl-brushes.h"

#include <glib/gi18n.h>

#include "edit/things/pl-arrange.h"
#include "game/art/pl-metatiles.h"

/* Objects have one group more than their kinds do, and it comes first. */
#define COMMON_GROUP 0

static const PlObjectKind common_objects[] = {
    PL_OBJECT_BRICK_ROW, PL_OBJECT_SOLID_ROW, PL_OBJECT_QUESTION_COIN,  PL_OBJECT_QUESTION_POWER_UP,
    PL_OBJECT_COIN_ROW,  PL_OBJECT_PIPE,      PL_OBJECT_ENTERABLE_PIPE, PL_OBJECT_HOLE,
    PL_OBJECT_STAIRS,    PL_OBJECT_LEDGE,     PL_OBJECT_SPRING,         PL_OBJECT_FLAGPOLE,
};

guint pl_brushes_count_groups(PlSort sort)
{
    return sort == PL_SORT_OBJECT ? PL_N_OBJECT_GROUPS + 1 : PL_N_ENEMY_GROUPS;
}

const char *pl_brushes_get_group_label(PlSort sort, guint group)
{
    if (sort == PL_SORT_ENEMY)
        return _(pl_enemy_group_name(group)->label);
    return group == COMMON_GROUP ? _("Common") : _(pl_object_group_name(group - 1)->label);
}

static guint get_group(const PlThing *thing)
{
    if (thing->sort == PL_SORT_OBJECT)
        return pl_object_info(thing->object.kind)->group + 1;
    return pl_enemy_info(thing->enemy.kind)->group;
}

static void append_group(GArray *list, const PlGame *game, PlSort sort, guint group)
{
    guint n_kinds = sort == PL_SORT_OBJECT ? PL_N_OBJECT_KINDS : PL_N_ENEMY_KINDS;

    for (guint kind = 0; kind < n_kinds; kind++) {
        PlThing brush = pl_thing_for_kind(sort, kind);

        if (get_group(&brush) == group && pl_thing_is_in(&brush, pl_game_get_catalogue(game)))
            g_array_append_val(list, brush);
    }
}

GArray *pl_brushes_list_group(const PlGame *game, PlSort sort, guint group)
{
    GArray *list = g_array_new(FALSE, FALSE, sizeof(PlThing));

    if (sort == PL_SORT_ENEMY || group != COMMON_GROUP) {
        append_group(list, game, sort, group);
        return list;
    }
    for (gsize i = 0; i < G_N_ELEMENTS(common_objects); i++) {
        PlThing brush = pl_thing_for_object(common_objects[i]);
        g_array_append_val(list, brush);
    }
    return list;
}

GArray *pl_brushes_list_all(const PlGame *game, PlSort sort)
{
    GArray *list = g_array_new(FALSE, FALSE, sizeof(PlThing));

    for (guint group = 0; group < pl_brushes_count_groups(sort); group++)
        append_group(list, game, sort, group);
    return list;
}

static gboolean matches(const PlGame *game, const PlThing *brush, PlStyle style, const char *text)
{
    const PlName *name = brush->sort == PL_SORT_OBJECT ? &pl_object_info(brush->object.kind)->name
                                                       : &pl_enemy_info(brush->enemy.kind)->name;
    const char *label = pl_thing_get_label(brush, pl_game_get_catalogue(game), style);
    g_autofree char *words =
        g_strjoin(" ", label, _(name->label), name->id,
                  pl_brushes_get_group_label(brush->sort, get_group(brush)), NULL);
    g_autofree char *stripped = g_strstrip(g_strdup(text));

    /* Punctuation, as in "? block", is no word; nor has every script spaces between its words. */
    if (!g_unichar_isalnum(g_utf8_get_char(stripped)) && strchr(label, stripped[0]) == NULL)
        return FALSE;
    return g_str_match_string(text, words, TRUE) ||
           (!g_str_is_ascii(stripped) && strstr(label, stripped) != NULL);
}

GArray *pl_brushes_search(const PlGame *game, PlSort first, PlStyle style, const char *text)
{
    const PlSort sorts[] = { first, first == PL_SORT_OBJECT ? PL_SORT_ENEMY : PL_SORT_OBJECT };
    GArray *found = g_array_new(FALSE, FALSE, sizeof(PlThing));

    for (gsize i = 0; i < G_N_ELEMENTS(sorts); i++) {
        g_autoptr(GArray) brushes = pl_brushes_list_all(game, sorts[i]);

        for (guint j = 0; j < brushes->len; j++) {
            const PlThing *brush = &g_array_index(brushes, PlThing, j);

            if (matches(game, brush, style, text))
                g_array_append_val(found, *brush);
        }
    }
    return found;
}

gboolean pl_brushes_has_behaviour(const PlGame *game, const PlThing *thing)
{
    return thing->sort != PL_SORT_ENEMY ||
           pl_layout_has_enemy(pl_game_get_layout(game), thing->enemy.kind);
}

void pl_brushes_step(const PlGame *game, PlThing *thing, int step)
{
    if (!pl_thing_is_tile(thing)) {
        pl_arrange_step_kind(thing, pl_game_get_catalogue(game), step);
        return;
    }
    for (guint tried = 0; tried < PL_N_METATILES; tried++) {
        thing->object.metatile += step;
        if (pl_metatile_exists(pl_game_get_layout(game), thing->object.metatile))
            return;
    }
}
