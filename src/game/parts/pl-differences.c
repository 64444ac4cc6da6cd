#include "game/parts/pl-differences.h"

#include <glib/gi18n.h>

#include "game/finder/pl-directory.h"
#include "game/model/pl-place.h"
#include "level/model/pl-language.h"

typedef PlStream *Encoder(const PlArea *area, const PlCatalogue *catalogue);

static gboolean streams_differ(Encoder *encode, gsize start, const PlArea *a, const PlArea *b,
                               const PlCatalogue *catalogue)
{
    g_autoptr(PlStream) first = encode(a, catalogue);
    g_autoptr(PlStream) second = encode(b, catalogue);
    gsize size = 0;
    const guint8 *data = g_bytes_get_data(first->bytes, &size);
    const guint8 *other = g_bytes_get_data(second->bytes, NULL);

    return size != g_bytes_get_size(second->bytes) ||
           first->unencoded->len != second->unencoded->len ||
           (size > start && memcmp(data + start, other + start, size - start) != 0);
}

static gboolean loops_differ(const PlArea *a, const PlArea *b)
{
    gboolean differ = a->loops->len != b->loops->len;

    for (guint i = 0; !differ && i < a->loops->len; i++)
        differ = !pl_loop_equal(pl_area_loop(a, i), pl_area_loop(b, i));
    return differ;
}

/* An annex follows the header and what its game can do, and neither is a difference of the things.
 * Returns: (transfer full): @area, such that its streams hold all that it has */
static PlArea *level_out(const PlArea *area, PlAbilities abilities)
{
    if (abilities == 0)
        return pl_area_ref(area);

    PlArea *copy = pl_area_copy(area);
    copy->header = (PlHeader){ 0 };
    copy->abilities = abilities | PL_ABILITY_WIDE_AREAS;
    return copy;
}

PlDiffers pl_area_compare(const PlArea *area, const PlArea *other, const PlCatalogue *catalogue)
{
    PlAbilities abilities =
        area->abilities | other->abilities | pl_area_get_needs(area) | pl_area_get_needs(other);
    g_autoptr(PlArea) first = level_out(area, abilities);
    g_autoptr(PlArea) second = level_out(other, abilities);
    PlDiffers differs = 0;

    if (area->type != other->type || !pl_header_equal(&area->header, &other->header))
        differs |= PL_DIFFERS_IN_HEADER;
    if (streams_differ(pl_object_stream_encode, PL_HEADER_SIZE, first, second, catalogue))
        differs |= PL_DIFFERS_IN_OBJECTS;
    if (streams_differ(pl_enemy_stream_encode, 0, first, second, catalogue))
        differs |= PL_DIFFERS_IN_ENEMIES;
    if (loops_differ(area, other))
        differs |= PL_DIFFERS_IN_LOOPS;
    return differs;
}

const PlArea *pl_game_find_counterpart(const PlGame *game, const PlGame *other, const PlArea *area)
{
    return pl_game_get_area(game, pl_game_find_pointer(game, pl_game_get_pointer(other, area->id)));
}

gboolean pl_game_has_pointers_of(const PlGame *game, const PlGame *other)
{
    for (guint i = 0; i < pl_game_get_n_areas(other); i++) {
        if (pl_game_find_counterpart(game, other, pl_game_get_area_at(other, i)) == NULL)
            return FALSE;
    }
    return TRUE;
}

gboolean pl_game_areas_match(const PlGame *a, const PlGame *b, PlDiffers aspects)
{
    gboolean match = pl_game_has_pointers_of(a, b) && pl_game_has_pointers_of(b, a);

    for (guint i = 0; match && i < pl_game_get_n_areas(a); i++) {
        const PlArea *area = pl_game_get_area_at(a, i);
        const PlArea *other = pl_game_find_counterpart(b, a, area);

        match = (pl_area_compare(area, other, pl_game_get_catalogue(a)) & aspects) == 0;
    }
    return match;
}

PlDiffers pl_game_compare_area(const PlGame *game, PlId id, const PlGame *base)
{
    const PlCatalogue *catalogue = pl_game_get_catalogue(game);
    const PlArea *area = pl_game_get_area(game, id);
    const PlArea *counterpart = pl_game_find_counterpart(base, game, area);
    PlDiffers differs =
        counterpart != NULL ? pl_area_compare(area, counterpart, catalogue) : PL_DIFFERS_AS_NEW;

    /* Removing an area renumbers those after it. A copy under a new number is new all the same. */
    for (guint i = 0; counterpart != NULL && differs != 0 && i < pl_game_get_n_areas(base); i++) {
        const PlArea *candidate = pl_game_get_area_at(base, i);
        const PlArea *successor = pl_game_find_counterpart(game, base, candidate);

        if (pl_area_compare(area, candidate, catalogue) == 0 &&
            (successor == NULL || pl_area_compare(successor, candidate, catalogue) != 0))
            return 0;
    }
    return differs;
}

/* The list of changes */

void pl_differences_add(GArray *changes, PlId area, const char *label)
{
    for (guint i = 0; area != PL_NO_ID && i < changes->len; i++) {
        if (g_array_index(changes, PlDifference, i).area == area) {
            pl_phrase_add_item(g_array_index(changes, PlDifference, i).text, label);
            return;
        }
    }
    g_array_append_vals(changes, &(PlDifference){ area, g_string_new(label), PL_N_PARTS }, 1);
}

void pl_differences_add_areas(GArray *changes, const PlGame *game, const PlGame *base,
                              PlDiffers aspects)
{
    static const char *const labels[] = {
        N_("Header"), N_("Objects"), N_("Enemies"), N_("Maze Checks"), N_("New Area"),
    };

    for (guint i = 0; i < pl_game_get_n_areas(game); i++) {
        PlId id = pl_game_get_area_at(game, i)->id;
        PlDiffers differs = pl_game_compare_area(game, id, base) & aspects;

        for (guint bit = 0; bit < G_N_ELEMENTS(labels); bit++) {
            if (differs & 1U << bit)
                pl_differences_add(changes, id, _(labels[bit]));
        }
    }
}

static void clear_change(gpointer change)
{
    g_string_free(((PlDifference *)change)->text, TRUE);
}

GArray *pl_game_list_differences(const PlGame *game, const PlGame *base)
{
    g_autoptr(GArray) areas = pl_game_list_areas_as_played(game);
    GArray *changes = g_array_new(FALSE, FALSE, sizeof(PlDifference));

    g_array_set_clear_func(changes, clear_change);
    for (guint i = 0; i < areas->len; i++)
        pl_differences_add(changes, g_array_index(areas, PlId, i), "");
    for (PlPartId id = 0; id < PL_N_PARTS; id++) {
        const PlPart *part = pl_game_get_part(game, id);

        if (part->list_differences != NULL)
            part->list_differences(game, base, changes);
        else if (!part->matches(game, base))
            g_array_append_vals(changes,
                                &(PlDifference){ PL_NO_ID, g_string_new(_(part->label)), id }, 1);
    }
    for (guint i = areas->len; i-- > 0;) {
        if (g_array_index(changes, PlDifference, i).text->len == 0)
            g_array_remove_index(changes, i);
    }
    return changes;
}

/* Versions */

gboolean pl_area_is_version_of(const PlArea *area, const PlArea *original)
{
    guint n_gone = 0;

    for (guint i = 0; i < original->objects->len; i++) {
        if (pl_area_find_equal_object(area, pl_area_object(original, i)) == NULL &&
            2 * ++n_gone > original->objects->len)
            return FALSE;
    }
    return TRUE;
}

gboolean pl_game_is_same_title(const PlGame *a, const PlGame *b)
{
    return pl_game_get_layout(a)->catalogue == pl_game_get_layout(b)->catalogue &&
           pl_game_get_layout(a)->region == pl_game_get_layout(b)->region &&
           pl_layout_is_of_disk(pl_game_get_layout(a), pl_game_get_rom(a)) ==
               pl_layout_is_of_disk(pl_game_get_layout(b), pl_game_get_rom(b));
}

/* Under any pointer, since removing an area renumbers those after it. */
static gboolean has_version_of(const PlGame *game, const PlArea *original)
{
    for (guint i = 0; i < pl_game_get_n_areas(game); i++) {
        if (pl_area_is_version_of(pl_game_get_area_at(game, i), original))
            return TRUE;
    }
    return FALSE;
}

gboolean pl_game_is_version_of(const PlGame *game, const PlGame *original)
{
    guint n_kept = 0, n_gone = 0;

    if (!pl_game_is_same_title(game, original))
        return FALSE;
    for (guint i = 0; i < pl_game_get_n_areas(original); i++) {
        const PlArea *area = pl_game_get_area_at(original, i);

        if (!has_version_of(game, area))
            n_gone++;
        else if (area->objects->len > 0)
            n_kept++;
    }
    return n_kept >= n_gone;
}
