#include "game/model/pl-areas.h"

#include <glib/gi18n.h>

struct PlEncodedArea {
    PlArea *area;
    PlStream *streams[PL_N_STREAMS];
};

static void clear_encoded(gpointer data)
{
    PlEncodedArea *encoded = data;

    pl_area_unref(encoded->area);
    for (PlStreamKind kind = 0; kind < PL_N_STREAMS; kind++)
        g_clear_pointer(&encoded->streams[kind], pl_stream_free);
}

static void release_encoded(PlEncodedArea *encoded)
{
    g_atomic_rc_box_release_full(encoded, clear_encoded);
}

void pl_areas_share(gpointer areas)
{
    const PlAreas *self = areas;

    for (guint i = 0; i < self->count; i++)
        g_atomic_rc_box_acquire(self->list[i]);
}

void pl_areas_clear(gpointer areas)
{
    for (PlAreas *self = areas; self->count > 0;)
        release_encoded(self->list[--self->count]);
}

static const PlAreas *get_areas(const PlGame *game)
{
    return pl_game_get_state(game, PL_PART_AREAS);
}

guint pl_game_get_n_areas(const PlGame *game)
{
    return get_areas(game)->count;
}

const PlArea *pl_game_get_area_at(const PlGame *game, guint index)
{
    g_return_val_if_fail(index < get_areas(game)->count, NULL);

    return get_areas(game)->list[index]->area;
}

gboolean pl_game_has_equal_areas(const PlGame *a, const PlGame *b)
{
    gboolean same = pl_game_get_n_areas(a) == pl_game_get_n_areas(b);

    for (guint i = 0; same && i < pl_game_get_n_areas(a); i++) {
        const PlArea *area = pl_game_get_area_at(a, i), *other = pl_game_get_area_at(b, i);

        same = area->id == other->id && pl_area_equal(area, other);
    }
    return same;
}

int pl_game_find_index(const PlGame *game, PlId id)
{
    const PlAreas *areas = get_areas(game);

    for (guint i = 0; i < areas->count; i++) {
        if (areas->list[i]->area->id == id)
            return (int)i;
    }
    return -1;
}

const PlArea *pl_game_get_area(const PlGame *game, PlId id)
{
    int index = pl_game_find_index(game, id);

    return index >= 0 ? get_areas(game)->list[index]->area : NULL;
}

const PlStream *pl_game_get_stream(const PlGame *game, PlId id, PlStreamKind kind)
{
    int index = pl_game_find_index(game, id);

    g_return_val_if_fail(index >= 0, NULL);

    PlEncodedArea *encoded = get_areas(game)->list[index];
    PlStream *stream = g_atomic_pointer_get(&encoded->streams[kind]);
    if (stream != NULL)
        return stream;

    const PlCatalogue *catalogue = pl_game_get_catalogue(game);
    stream = kind == PL_STREAM_OBJECTS ? pl_object_stream_encode(encoded->area, catalogue)
                                       : pl_enemy_stream_encode(encoded->area, catalogue);
    if (!g_atomic_pointer_compare_and_exchange(&encoded->streams[kind], NULL, stream))
        pl_stream_free(stream);
    return encoded->streams[kind];
}

void pl_game_put_area(PlGame *game, guint index, PlArea *area)
{
    PlAreas *areas = pl_game_edit_state(game, PL_PART_AREAS);

    g_return_if_fail(index <= areas->count && index < PL_N_POINTERS);

    if (index < areas->count)
        release_encoded(areas->list[index]);
    areas->list[index] = g_atomic_rc_box_new0(PlEncodedArea);
    areas->list[index]->area = area;
    area->is_copied = pl_layout_has(pl_game_get_layout(game), PL_SYMBOL_STREAMS_COPIED);
    area->abilities = pl_game_get_layout(game)->abilities;
    areas->count = MAX(areas->count, index + 1);
    areas->last_id = MAX(areas->last_id, area->id);
}

PlArea *pl_game_edit_area(PlGame *game, PlId id)
{
    int index = pl_game_find_index(game, id);

    g_return_val_if_fail(index >= 0, NULL);

    PlArea *area = pl_area_copy(pl_game_get_area_at(game, index));
    pl_game_put_area(game, index, area);
    return area;
}

void pl_game_resolve_links(const PlGame *game, PlArea *area)
{
    for (guint i = 0; i < area->enemies->len; i++) {
        PlEnemy *enemy = pl_area_enemy(area, i);

        if (enemy->kind == PL_ENEMY_LINK)
            pl_game_aim_link(game, &enemy->link,
                             pl_pointer_in_series(enemy->link.pointer, area->series));
    }
}

void pl_game_replace_area(PlGame *game, PlId id, const PlArea *contents)
{
    int index = pl_game_find_index(game, id);

    g_return_if_fail(index >= 0);

    PlArea *area = pl_area_copy(contents);
    area->id = id;
    area->type = pl_game_get_area_at(game, index)->type;
    area->series = pl_game_get_area_at(game, index)->series;
    pl_game_put_area(game, index, area);
    pl_game_resolve_links(game, area);
}

/* Pointers */

guint8 pl_game_get_pointer(const PlGame *game, PlId id)
{
    int index = pl_game_find_index(game, id);

    g_return_val_if_fail(index >= 0, 0);

    const PlArea *area = pl_game_get_area_at(game, index);
    int first = index;
    while (first > 0 &&
           pl_area_get_rank(pl_game_get_area_at(game, first - 1)) == pl_area_get_rank(area))
        first--;
    return pl_pointer_in_series(pl_make_pointer(area->type, index - first), area->series);
}

static guint get_series(const PlGame *game, guint8 pointer)
{
    return pl_pointer_get_series(pointer) % pl_layout_count_series(pl_game_get_layout(game));
}

PlId pl_game_find_pointer(const PlGame *game, guint8 pointer)
{
    guint series = get_series(game, pointer);
    guint earlier = 0;
    const PlAreas *areas = get_areas(game);

    for (guint i = 0; i < areas->count; i++) {
        const PlArea *area = areas->list[i]->area;

        if (area->series == series && area->type == pl_pointer_get_type(pointer) &&
            earlier++ == pl_pointer_get_index(pointer))
            return area->id;
    }
    return PL_NO_ID;
}

void pl_game_aim_link(const PlGame *game, PlLink *link, guint8 pointer)
{
    link->pointer = pointer & PL_POINTER_MASK;
    link->series = get_series(game, pointer);
    link->target = pl_game_find_pointer(game, pointer);
}

/* Making, deleting and retyping */

guint pl_game_count_areas(const PlGame *game, guint series)
{
    guint count = 0;

    for (guint i = 0; i < pl_game_get_n_areas(game); i++)
        count += pl_game_get_area_at(game, i)->series == series;
    return count;
}

guint pl_game_get_area_capacity(const PlGame *game, guint series)
{
    const PlLayout *layout = pl_layout_for_series(pl_game_get_layout(game), series);
    guint capacity = MIN(pl_layout_size(layout, PL_SYMBOL_OBJECT_LOW),
                         pl_layout_size(layout, PL_SYMBOL_ENEMY_LOW));

    return MIN(capacity, PL_N_POINTERS / pl_layout_count_series(pl_game_get_layout(game)));
}

static gboolean check_room_in_type(const PlGame *game, guint series, PlAreaType type,
                                   GError **error)
{
    guint8 last = pl_pointer_in_series(pl_make_pointer(type, PL_AREAS_PER_TYPE - 1), series);

    if (pl_game_find_pointer(game, last) == PL_NO_ID)
        return TRUE;
    g_set_error(error, PL_GAME_ERROR, PL_GAME_ERROR_INVALID,
                _("The game can have no more than %d areas of one type. Delete one, or give one "
                  "another type."),
                PL_AREAS_PER_TYPE);
    return FALSE;
}

/* Returns: whether @link, which is brought up to date, had to change */
static gboolean follow_target(const PlGame *game, PlLink *link)
{
    PlLink old = *link;

    pl_game_aim_link(game, link,
                     link->target != PL_NO_ID ? pl_game_get_pointer(game, link->target)
                                              : pl_link_get_pointer(link));
    return link->pointer != old.pointer || link->target != old.target;
}

/* Links to an area that is gone go too. The areas that need no change stay shared. */
static void follow_pointers(PlGame *game)
{
    for (guint i = 0; i < pl_game_get_n_areas(game); i++) {
        const PlArea *area = pl_game_get_area_at(game, i);

        for (guint j = area->enemies->len; j-- > 0;) {
            PlEnemy enemy = *pl_area_enemy(area, j);
            gboolean is_dangling =
                enemy.link.target != PL_NO_ID && pl_game_find_index(game, enemy.link.target) < 0;

            if (enemy.kind != PL_ENEMY_LINK || !(is_dangling || follow_target(game, &enemy.link)))
                continue;
            PlArea *edited = pl_game_edit_area(game, area->id);
            if (is_dangling)
                pl_area_remove(edited, enemy.id);
            else
                *pl_area_enemy(edited, j) = enemy;
            area = edited;
        }
    }
}

/* Takes @area. It comes last in its type, so that the others of that type keep their pointers. */
static void insert_area(PlGame *game, PlArea *area)
{
    guint index = 0;

    while (index < pl_game_get_n_areas(game) &&
           pl_area_get_rank(pl_game_get_area_at(game, index)) <= pl_area_get_rank(area))
        index++;
    pl_game_put_area(game, pl_game_get_n_areas(game), area);

    PlAreas *areas = pl_game_edit_state(game, PL_PART_AREAS);
    PlEncodedArea *added = areas->list[areas->count - 1];
    for (guint i = areas->count - 1; i > index; i--)
        areas->list[i] = areas->list[i - 1];
    areas->list[index] = added;
    follow_pointers(game);
}

static void remove_at(PlGame *game, guint index)
{
    PlAreas *areas = pl_game_edit_state(game, PL_PART_AREAS);

    release_encoded(areas->list[index]);
    for (areas->count--; index < areas->count; index++)
        areas->list[index] = areas->list[index + 1];
}

PlId pl_game_add_area(PlGame *game, const PlArea *contents, GError **error)
{
    if (!check_room_in_type(game, contents->series, contents->type, error))
        return PL_NO_ID;
    if (pl_game_count_areas(game, contents->series) >=
            pl_game_get_area_capacity(game, contents->series) ||
        pl_game_get_n_areas(game) == PL_N_POINTERS) {
        g_set_error(error, PL_GAME_ERROR, PL_GAME_ERROR_TABLE_FULL,
                    _("This ROM’s tables hold %u areas, and all are taken."),
                    pl_game_get_area_capacity(game, contents->series));
        return PL_NO_ID;
    }

    PlArea *area = pl_area_copy(contents);
    area->id = get_areas(game)->last_id + 1;
    pl_game_resolve_links(game, area);
    insert_area(game, area);
    return get_areas(game)->last_id;
}

void pl_game_remove_area(PlGame *game, PlId id)
{
    int index = pl_game_find_index(game, id);

    g_return_if_fail(index >= 0);

    remove_at(game, index);
    follow_pointers(game);
}

gboolean pl_game_set_area_type(PlGame *game, PlId id, PlAreaType type, GError **error)
{
    int index = pl_game_find_index(game, id);

    g_return_val_if_fail(index >= 0 && type < PL_N_AREA_TYPES, FALSE);

    if (pl_game_get_area_at(game, index)->type == type)
        return TRUE;
    if (!check_room_in_type(game, pl_game_get_area_at(game, index)->series, type, error))
        return FALSE;

    PlArea *area = pl_area_copy(pl_game_get_area_at(game, index));
    area->type = type;
    remove_at(game, index);
    insert_area(game, area);
    return TRUE;
}

void pl_game_clear_area(PlGame *game, PlId id)
{
    PlArea *area = pl_game_edit_area(game, id);

    g_array_set_size(area->objects, 0);
    g_array_set_size(area->enemies, 0);
    g_array_set_size(area->loops, 0);
    pl_area_drop_sources(area);
}
