#include "level/model/pl-needs.h"

#include <glib/gi18n.h>

#include "level/model/pl-language.h"

G_STATIC_ASSERT(PL_ABILITY_LARGE_TITLE == 1 << (PL_N_ABILITIES - 1));

static const PlName names[PL_N_ABILITIES] = {
    { "wide-areas", N_("large areas with any metatile in any cell") },
    { "plants", N_("a plant or none for each pipe") },
    { "own-links", N_("a destination for each pipe") },
    { "mazes", N_("mazes in any level") },
    { "time", N_("an area’s own time") },
    { "colours", N_("an area’s own colours") },
    { "tile-sets", N_("an area’s own tiles") },
    { "tune", N_("an area’s own tune") },
    { "more-tunes", N_("more tunes") },
    { "metatiles", N_("new metatiles") },
    { "long-text", N_("longer text") },
    { "large-title", N_("a larger title") },
};

const PlName *pl_ability_name(guint bit)
{
    g_return_val_if_fail(bit < PL_N_ABILITIES, names);

    return &names[bit];
}

static void list_abilities(GString *list, PlAbilities abilities)
{
    for (guint bit = 0; bit < PL_N_ABILITIES; bit++) {
        if (abilities & 1U << bit)
            pl_phrase_add_item(list, _(names[bit].label));
    }
}

char *pl_abilities_describe(PlAbilities abilities)
{
    GString *list = g_string_new(NULL);

    list_abilities(list, abilities);
    return g_string_free(list, FALSE);
}

static guint count_things(const PlArea *area, PlId after, PlAbilities ability)
{
    guint count = 0;

    for (guint i = 0; i < area->objects->len; i++)
        count += pl_area_object(area, i)->id > after &&
                 (pl_object_get_needs(pl_area_object(area, i)) & ability) != 0;
    for (guint i = 0; i < area->enemies->len; i++)
        count += pl_area_enemy(area, i)->id > after &&
                 (pl_enemy_get_needs(pl_area_enemy(area, i)) & ability) != 0;
    return count;
}

static char *name_things(PlAbility ability, guint count)
{
    if (ability == PL_ABILITY_WIDE_AREAS)
        return g_strdup_printf(ngettext("%u single metatile", "%u single metatiles", count), count);
    if (ability == PL_ABILITY_PLANTS)
        return g_strdup_printf(
            ngettext("the choice of plant of %u pipe", "the choice of plant of %u pipes", count),
            count);
    return g_strdup_printf(
        ngettext("the own destination of %u exit", "the own destinations of %u exits", count),
        count);
}

PlAbilities pl_area_list_needs(const PlArea *area, const PlArea *before, PlAbilities lacking,
                               GString *list)
{
    static const PlAbility of_things[] = { PL_ABILITY_WIDE_AREAS, PL_ABILITY_PLANTS,
                                           PL_ABILITY_OWN_LINKS };
    PlAbilities of_setup = before == NULL ? pl_setup_get_needs(&area->header.setup) & lacking : 0;
    PlAbilities needs = of_setup;

    for (gsize i = 0; i < G_N_ELEMENTS(of_things); i++) {
        guint count = count_things(area, before != NULL ? before->last_item_id : PL_NO_ID,
                                   of_things[i] & lacking);
        if (count == 0)
            continue;

        g_autofree char *item = name_things(of_things[i], count);
        pl_phrase_add_item(list, item);
        needs |= of_things[i];
    }
    list_abilities(list, of_setup);
    return needs;
}
