#include "level/model/pl-area.h"

#define PLAIN_FLOOR 1
#define TIMER_400 1
#define ENTRANCE_ON_GROUND 2

/* Objects, enemies and loops all begin with their id, so one set of list functions serves. */
G_STATIC_ASSERT(offsetof(PlObject, id) == 0 && offsetof(PlEnemy, id) == 0 &&
                offsetof(PlLoop, id) == 0);

static PlId *item_at(GArray *list, guint index)
{
    return (PlId *)(void *)(list->data + (gsize)index * g_array_get_element_size(list));
}

/* Things are added at the end under rising ids, so this finds nearly all. */
static int bisect(GArray *list, PlId id)
{
    gsize stride = g_array_get_element_size(list) / sizeof(PlId);
    const PlId *ids = item_at(list, 0);

    for (guint low = 0, high = list->len; low < high;) {
        guint middle = (low + high) / 2;

        if (ids[middle * stride] == id)
            return (int)middle;
        if (ids[middle * stride] < id)
            low = middle + 1;
        else
            high = middle;
    }
    return -1;
}

static int scan(GArray *list, PlId id)
{
    gsize stride = g_array_get_element_size(list) / sizeof(PlId);
    const PlId *ids = item_at(list, 0);

    for (guint i = 0; i < list->len; i++) {
        if (ids[i * stride] == id)
            return (int)i;
    }
    return -1;
}

/* No id is in two lists of an area. */
static int find_index(const PlArea *area, GArray *list, PlId id)
{
    if (list->len == 0)
        return -1;

    GArray *other = list == area->objects ? area->enemies : area->objects;
    int index = bisect(list, id);
    return index >= 0 || (other->len > 0 && bisect(other, id) >= 0) ? index : scan(list, id);
}

static void *find_item(const PlArea *area, GArray *list, PlId id)
{
    int index = find_index(area, list, id);

    return index >= 0 ? item_at(list, index) : NULL;
}

/* @item must be a copy, since the original may lie in the list that is about to grow. */
static PlId add_item(PlArea *area, GArray *list, const void *item)
{
    g_array_append_vals(list, item, 1);
    *item_at(list, list->len - 1) = ++area->last_item_id;
    return area->last_item_id;
}

static gboolean remove_item(PlArea *area, GArray *list, PlId id)
{
    int index = find_index(area, list, id);

    if (index >= 0)
        g_array_remove_index(list, index);
    return index >= 0;
}

PlRevision pl_revision_new(void)
{
    static _Atomic PlRevision last;

    return ++last;
}

PlArea *pl_area_new(PlAreaType type)
{
    PlArea *area = g_atomic_rc_box_new0(PlArea);

    area->revision = pl_revision_new();
    area->type = type;
    area->header =
        (PlHeader){ .timer = TIMER_400, .entrance = ENTRANCE_ON_GROUND, .floor = PLAIN_FLOOR };
    area->objects = g_array_new(FALSE, FALSE, sizeof(PlObject));
    area->enemies = g_array_new(FALSE, FALSE, sizeof(PlEnemy));
    area->loops = g_array_new(FALSE, FALSE, sizeof(PlLoop));
    return area;
}

static GBytes *ref_source(GBytes *source)
{
    return source != NULL ? g_bytes_ref(source) : NULL;
}

PlArea *pl_area_copy(const PlArea *area)
{
    PlArea *copy = g_atomic_rc_box_new(PlArea);

    *copy = *area;
    copy->revision = pl_revision_new();
    copy->objects = g_array_copy(area->objects);
    copy->enemies = g_array_copy(area->enemies);
    copy->loops = g_array_copy(area->loops);
    copy->object_source = ref_source(area->object_source);
    copy->enemy_source = ref_source(area->enemy_source);
    return copy;
}

PlArea *pl_area_ref(const PlArea *area)
{
    return g_atomic_rc_box_acquire((PlArea *)area);
}

static void clear_area(gpointer data)
{
    PlArea *area = data;

    g_array_unref(area->objects);
    g_array_unref(area->enemies);
    g_array_unref(area->loops);
    pl_area_drop_sources(area);
}

void pl_area_unref(PlArea *area)
{
    g_atomic_rc_box_release_full(area, clear_area);
}

static gboolean objects_equal(const PlObject *a, const PlObject *b)
{
    return pl_object_equal(a, b) && a->spelling == b->spelling;
}

gboolean pl_loop_equal(const PlLoop *a, const PlLoop *b)
{
    return a->world == b->world && a->page == b->page && a->height == b->height &&
           a->restart_page == b->restart_page;
}

static gboolean lists_equal(GArray *a, GArray *b, GEqualFunc items_equal)
{
    if (a->len != b->len)
        return FALSE;
    for (guint i = 0; i < a->len; i++) {
        if (!items_equal(item_at(a, i), item_at(b, i)))
            return FALSE;
    }
    return TRUE;
}

static gboolean sources_equal(GBytes *a, GBytes *b)
{
    return a == b || (a != NULL && b != NULL && g_bytes_equal(a, b));
}

gboolean pl_area_equal(const PlArea *a, const PlArea *b)
{
    return a == b || (a->type == b->type && pl_header_equal(&a->header, &b->header) &&
                      lists_equal(a->objects, b->objects, (GEqualFunc)objects_equal) &&
                      lists_equal(a->enemies, b->enemies, (GEqualFunc)pl_enemy_equal) &&
                      lists_equal(a->loops, b->loops, (GEqualFunc)pl_loop_equal) &&
                      sources_equal(a->object_source, b->object_source) &&
                      sources_equal(a->enemy_source, b->enemy_source));
}

PlId pl_area_add_object(PlArea *area, const PlObject *object)
{
    return add_item(area, area->objects, (PlObject[]){ *object });
}

PlId pl_area_add_enemy(PlArea *area, const PlEnemy *enemy)
{
    return add_item(area, area->enemies, (PlEnemy[]){ *enemy });
}

PlId pl_area_add_loop(PlArea *area, const PlLoop *loop)
{
    return add_item(area, area->loops, (PlLoop[]){ *loop });
}

PlObject *pl_area_find_object(const PlArea *area, PlId id)
{
    return find_item(area, area->objects, id);
}

PlEnemy *pl_area_find_enemy(const PlArea *area, PlId id)
{
    return find_item(area, area->enemies, id);
}

PlLoop *pl_area_find_loop(const PlArea *area, PlId id)
{
    return find_item(area, area->loops, id);
}

const PlObject *pl_area_find_equal_object(const PlArea *area, const PlObject *object)
{
    for (guint i = 0; i < area->objects->len; i++) {
        if (pl_object_equal(pl_area_object(area, i), object))
            return pl_area_object(area, i);
    }
    return NULL;
}

const PlObject *pl_area_find_kind(const PlArea *area, PlObjectKind kind, int first, int last)
{
    const PlObject *found = NULL;

    for (guint i = 0; i < area->objects->len; i++) {
        const PlObject *object = pl_area_object(area, i);

        if (object->kind == kind && object->column >= first && object->column <= last &&
            (found == NULL || object->column < found->column))
            found = object;
    }
    return found;
}

gboolean pl_area_remove(PlArea *area, PlId id)
{
    return remove_item(area, area->objects, id) || remove_item(area, area->enemies, id) ||
           remove_item(area, area->loops, id);
}

void pl_area_drop_sources(PlArea *area)
{
    g_clear_pointer(&area->object_source, g_bytes_unref);
    g_clear_pointer(&area->enemy_source, g_bytes_unref);
}

PlAbilities pl_area_get_needs(const PlArea *area)
{
    PlAbilities needs = pl_setup_get_needs(&area->header.setup);

    for (guint i = 0; i < area->objects->len; i++)
        needs |= pl_object_get_needs(pl_area_object(area, i));
    for (guint i = 0; i < area->enemies->len; i++)
        needs |= pl_enemy_get_needs(pl_area_enemy(area, i));
    return needs;
}

PlContext pl_area_get_context(const PlArea *area, guint world)
{
    return (PlContext){ area->type, area->header.style == PL_STYLE_CLOUD, world };
}
