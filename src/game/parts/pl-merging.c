#include "game/parts/pl-merging.h"

#include "game/model/pl-place.h"
#include "level/model/pl-language.h"

gboolean pl_merge_value(const PlMerge *merge, const void *ours, const void *base, void *theirs,
                        gsize size)
{
    if (memcmp(ours, base, size) == 0 || memcmp(ours, theirs, size) == 0)
        return TRUE;

    gboolean is_free = memcmp(theirs, base, size) == 0;
    if (is_free || merge->choice != PL_MERGE_TAKE_THEIRS)
        memcpy(theirs, ours, size);
    return is_free;
}

gboolean pl_merge_has_same_pointers(const PlMerge *merge)
{
    return pl_game_has_pointers_of(merge->ours, merge->base) &&
           pl_game_has_pointers_of(merge->base, merge->ours) &&
           pl_game_has_pointers_of(merge->theirs, merge->ours);
}

/* Areas */

/* One of an area's lists. Its items begin with their id. */
typedef struct {
    PlDiffers aspect;
    gsize list_offset;
    GEqualFunc equal;
} List;

G_STATIC_ASSERT(offsetof(PlObject, id) == 0 && offsetof(PlEnemy, id) == 0 &&
                offsetof(PlLoop, id) == 0);

static const List lists[] = {
    { PL_DIFFERS_IN_OBJECTS, offsetof(PlArea, objects), (GEqualFunc)pl_object_equal },
    { PL_DIFFERS_IN_ENEMIES, offsetof(PlArea, enemies), (GEqualFunc)pl_enemy_equal },
    { PL_DIFFERS_IN_LOOPS, offsetof(PlArea, loops), (GEqualFunc)pl_loop_equal },
};

static GArray *get_list(const PlArea *area, const List *which)
{
    return G_STRUCT_MEMBER(GArray *, area, which->list_offset);
}

static PlId *get_item(GArray *list, guint index)
{
    return (PlId *)(list->data + (gsize)index * g_array_get_element_size(list));
}

static gboolean remove_item(GArray *list, gconstpointer item, const List *which)
{
    for (guint i = 0; i < list->len; i++) {
        if (which->equal(get_item(list, i), item)) {
            g_array_remove_index(list, i);
            return TRUE;
        }
    }
    return FALSE;
}

/* To them a changed thing is one removed and one added; we must still have what they removed. */
static gboolean merge_list(PlArea *merged, const PlArea *base, const PlArea *theirs,
                           const List *which)
{
    GArray *list = get_list(merged, which);
    GArray *before = get_list(base, which);
    g_autoptr(GArray) added = g_array_copy(get_list(theirs, which));

    for (guint i = 0; i < before->len; i++) {
        if (!remove_item(added, get_item(before, i), which) &&
            !remove_item(list, get_item(before, i), which))
            return FALSE;
    }
    for (guint i = 0; i < added->len; i++)
        *get_item(added, i) = ++merged->last_item_id;
    g_array_append_vals(list, added->data, added->len);
    return TRUE;
}

/* Returns: whether no more than one side has changed those bytes of a setup */
static gboolean merge_member(PlSetup *merged, const PlSetup *base, const PlSetup *theirs,
                             gsize offset, gsize size)
{
    const PlMerge taking_theirs = { .choice = PL_MERGE_TAKE_THEIRS };

    return pl_merge_value(&taking_theirs, G_STRUCT_MEMBER_P(theirs, offset),
                          G_STRUCT_MEMBER_P(base, offset), G_STRUCT_MEMBER_P(merged, offset), size);
}

#define MEMBER(name) offsetof(PlSetup, name), G_SIZEOF_MEMBER(PlSetup, name)

static gboolean merge_setup(PlSetup *merged, const PlSetup *base, const PlSetup *theirs)
{
    gboolean all_have_colours = merged->has_colours && base->has_colours && theirs->has_colours;
    gsize step = all_have_colours ? 1 : PL_SETUP_COLOURS;
    gboolean is_merged = merge_member(merged, base, theirs, MEMBER(time)) &&
                         merge_member(merged, base, theirs, MEMBER(tune)) &&
                         merge_member(merged, base, theirs, MEMBER(tile_set)) &&
                         merge_member(merged, base, theirs, MEMBER(has_colours));

    for (gsize i = 0; is_merged && i < PL_SETUP_COLOURS; i += step)
        is_merged = merge_member(merged, base, theirs, offsetof(PlSetup, colours) + i, step);
    return is_merged;
}

static gboolean merge_header(PlHeader *merged, const PlHeader *base, const PlHeader *theirs)
{
    for (PlField field = 0; field < PL_N_FIELDS; field++) {
        guint before = pl_header_get(base, field);
        guint our_value = pl_header_get(merged, field);
        guint their_value = pl_header_get(theirs, field);

        if (our_value == before)
            pl_header_set(merged, field, their_value);
        else if (their_value != before && their_value != our_value)
            return FALSE;
    }
    return merge_setup(&merged->setup, &base->setup, &theirs->setup);
}

/* Returns: (nullable): @ours with what @theirs changed of @base, unless both changed one thing */
static PlArea *merge_things(const PlArea *ours, const PlArea *base, const PlArea *theirs,
                            const PlCatalogue *catalogue)
{
    PlDiffers news =
        pl_area_compare(theirs, base, catalogue) & pl_area_compare(theirs, ours, catalogue);
    g_autoptr(PlArea) merged = pl_area_copy(ours);

    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++) {
        if ((news & lists[i].aspect) && !merge_list(merged, base, theirs, &lists[i]))
            return NULL;
    }
    if (!merge_header(&merged->header, &base->header, &theirs->header))
        return NULL;
    return g_steal_pointer(&merged);
}

/* Where one side has put another level, the other's changes mean nothing. */
static gboolean are_one_level(const PlArea *ours, const PlArea *base, const PlArea *theirs,
                              const PlCatalogue *catalogue)
{
    return pl_area_compare(theirs, base, catalogue) == 0 ||
           !(pl_area_compare(theirs, ours, catalogue) & PL_DIFFERS_IN_OBJECTS) ||
           (pl_area_is_version_of(ours, base) && pl_area_is_version_of(theirs, base));
}

static void merge_area(PlMerge *merge, const PlArea *ours, const PlArea *base)
{
    const PlCatalogue *catalogue = pl_game_get_catalogue(merge->result);
    const PlArea *theirs = pl_game_find_counterpart(merge->theirs, merge->ours, ours);
    g_autoptr(PlArea) area = are_one_level(ours, base, theirs, catalogue)
                                 ? merge_things(ours, base, theirs, catalogue)
                                 : NULL;
    if (area == NULL) {
        g_autofree char *name = pl_game_describe_area(merge->ours, ours->id);
        pl_phrase_add_item(merge->conflicts, name);
    }
    if (area != NULL || merge->choice != PL_MERGE_TAKE_THEIRS)
        pl_game_replace_area(merge->result, theirs->id, area != NULL ? area : ours);
}

gboolean pl_merge_areas(PlMerge *merge, PlDiffers aspects)
{
    if (!pl_merge_has_same_pointers(merge))
        return FALSE;
    for (guint i = 0; i < pl_game_get_n_areas(merge->ours); i++) {
        const PlArea *ours = pl_game_get_area_at(merge->ours, i);
        const PlArea *base = pl_game_find_counterpart(merge->base, merge->ours, ours);

        if (!merge->is_area_done[i] &&
            pl_area_compare(ours, base, pl_game_get_catalogue(merge->ours)) & aspects) {
            merge_area(merge, ours, base);
            merge->is_area_done[i] = TRUE;
        }
    }
    return TRUE;
}
