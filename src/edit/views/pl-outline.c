#include "edit/views/pl-outline.h"
#include "level/model/pl-language.h"

#include <glib/gi18n.h>

static void entry_clear(gpointer data)
{
    PlOutlineEntry *entry = data;

    g_free(entry->heading);
    g_free(entry->title);
    g_free(entry->detail);
    g_free(entry->sharers);
}

static gboolean same_level(const PlPlace *a, const PlPlace *b)
{
    return a->world == b->world && a->level == b->level;
}

static gboolean same_place(const PlPlace *a, const PlPlace *b)
{
    return a->area == b->area && a->role == b->role && same_level(a, b);
}

static char *make_heading(const PlGame *game, const PlPlace *place)
{
    if (place->role == PL_PLACE_UNUSED)
        return g_strdup(_("Unused Areas"));

    g_autofree char *world = pl_game_get_world_name(game, place->world);
    return g_strdup_printf(_("World %s"), world);
}

static char *make_title(const PlGame *game, const PlPlace *place)
{
    switch (place->role) {
    case PL_PLACE_INTRO:
        return g_strdup(_("Intro"));
    case PL_PLACE_ROOM:
        return g_strdup_printf(_("Room $%02X"), place->pointer);
    case PL_PLACE_UNUSED:
        return g_strdup_printf(_("Area $%02X"), place->pointer);
    default:
        return pl_place_get_level_name(game, place);
    }
}

static char *make_detail(const PlGame *game, const PlPlace *place)
{
    const PlArea *area = pl_game_get_area(game, place->area);

    if (area == NULL)
        return g_strdup_printf(_("Glitch $%02X"), place->pointer);
    if (area->header.style == PL_STYLE_CLOUD)
        return g_strdup(_("Cloud"));
    return g_strdup(_(pl_area_type_name(area->type)->label));
}

/* The places of one level are together in the list, so each level is named once. */
static char *list_sharers(const PlGame *game, const GArray *places, const PlPlace *place)
{
    g_autoptr(GString) names = g_string_new(NULL);
    const PlPlace *last = place;

    for (guint i = 0; place->area != PL_NO_ID && i < places->len; i++) {
        const PlPlace *other = &g_array_index(places, PlPlace, i);
        if (other->area != place->area || same_level(other, place) || same_level(other, last))
            continue;

        g_autofree char *name = pl_place_get_level_name(game, other);
        pl_phrase_add_item(names, name);
        last = other;
    }
    return names->len > 0 ? g_strdup(names->str) : NULL;
}

char *pl_outline_list_sharers(const PlGame *game, const PlPlace *place)
{
    g_autoptr(GArray) places = pl_game_list_places(game);

    return list_sharers(game, places, place);
}

GArray *pl_outline_new(const PlGame *game)
{
    g_autoptr(GArray) places = pl_game_list_places(game);
    GArray *outline = g_array_sized_new(FALSE, FALSE, sizeof(PlOutlineEntry), places->len);

    g_array_set_clear_func(outline, entry_clear);
    for (guint i = 0; i < places->len; i++) {
        const PlPlace *place = &g_array_index(places, PlPlace, i);
        PlOutlineEntry entry = { *place, make_heading(game, place), make_title(game, place),
                                 make_detail(game, place), list_sharers(game, places, place) };

        g_array_append_val(outline, entry);
    }
    return outline;
}

gboolean pl_outline_entry_equal(const PlOutlineEntry *a, const PlOutlineEntry *b)
{
    return same_place(&a->place, &b->place) && a->place.pointer == b->place.pointer &&
           a->place.area_number == b->place.area_number && g_str_equal(a->detail, b->detail) &&
           g_strcmp0(a->sharers, b->sharers) == 0;
}

int pl_outline_find(const GArray *outline, const PlPlace *place)
{
    for (guint i = 0; i < outline->len; i++) {
        if (same_place(&g_array_index(outline, PlOutlineEntry, i).place, place))
            return (int)i;
    }
    return -1;
}

char *pl_outline_name_pointer(const PlGame *game, guint8 pointer)
{
    PlId id = pl_game_find_pointer(game, pointer);
    if (id == PL_NO_ID)
        return g_strdup_printf(_("Glitch $%02X"), pointer);

    PlPlace place = pl_game_get_first_place(game, id);
    if (place.role != PL_PLACE_ROOM && place.role != PL_PLACE_INTRO)
        return make_title(game, &place);

    g_autofree char *level = pl_place_get_level_name(game, &place);
    if (place.role == PL_PLACE_ROOM)
        return g_strdup_printf(_("Room $%02X"), pointer);
    return g_strdup_printf(_("Intro of %s"), level);
}
