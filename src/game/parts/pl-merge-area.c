#include "game/parts/pl-merge-area.h"

#include "game/io/pl-differences.h"

/* One of an area's lists. Its items begin with their id. */
typedef struct {
    PlDiffers part;
    gsize list_offset;
    GEqualFunc equal;
} Part;

G_STATIC_ASSERT(offsetof(PlObject, id) == 0 && offsetof(PlEnemy, id) == 0 &&
                offsetof(PlLoop, id) == 0);

static const Part parts[] = {
    { PL_DIFFERS_IN_OBJECTS, offsetof(PlArea, objects), (GEqualFunc)pl_object_equal },
    { PL_DIFFERS_IN_ENEMIES, offsetof(PlArea, enemies), (GEqualFunc)pl_enemy_equal },
    { PL_DIFFERS_IN_LOOPS, offsetof(PlArea, loops), (GEqualFunc)pl_loop_equal },
};

static GArray *get_list(const PlArea *area, const Part *part)
{
    return G_STRUCT_MEMBER(GArray *, area, part->list_offset);
}

static PlId *get_item(GArray *list, guint index)
{
    return (PlId *)(list->data + (gsize)index * g_array_get_element_size(list));
}

static gboolean remove_item(GArray *list, gconstpointer item, const Part *part)
{
    for (guint i = 0; i < list->len; i++) {
        if (part->equal(get_item(list, i), item)) {
            g_array_remove_index(list, i);
            return TRUE;
        }
    }
    return FALSE;
}

/* To them a changed thing is one removed and one added; we must still have what they removed. */
static gboolean merge_list(PlArea *merged, const PlArea *base, const PlArea *theirs,
                           const Part *part)
{
    GArray *list = get_list(merged, part);
    GArray *before = get_list(base, part);
    g_autoptr(GArray) added = g_array_copy(get_list(theirs, part));

    for (guint i = 0; i < before->len; i++) {
        if (!remove_item(added, get_item(before, i), part) &&
            !remove_item(list, get_item(before, i), part))
            return FALSE;
    }
    for (guint i = 0; i < added->len; i++)
        *get_item(added, i) = ++merged->last_item_id;
    g_array_append_vals(list, added->data, added->len);
    return TRUE;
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
    return TRUE;
}

PlArea *pl_merge_area(const PlArea *ours, const PlArea *base, const PlArea *theirs,
                      const PlCatalogue *catalogue)
{
    PlDiffers news =
        pl_area_compare(theirs, base, catalogue) & pl_area_compare(theirs, ours, catalogue);
    g_autoptr(PlArea) merged = pl_area_copy(ours);

    for (gsize i = 0; i < G_N_ELEMENTS(parts); i++) {
        if ((news & parts[i].part) && !merge_list(merged, base, theirs, &parts[i]))
            return NULL;
    }
    if (!merge_header(&merged->header, &base->header, &theirs->header))
        return NULL;
    return g_steal_pointer(&merged);
}
