/* pl-thing.h: an object or an enemy, by value, for code that treats both alike. */
#pragma once

#include <glib-object.h>

#include "level/model/pl-area.h"
#include "level/model/pl-catalogue.h"

typedef enum {
    PL_SORT_NONE,
    PL_SORT_OBJECT,
    PL_SORT_ENEMY,
} PlSort;

typedef struct {
    PlSort sort;
    union {
        PlObject object;
        PlEnemy enemy;
        PlId id; /* with which both begin */
    };
} PlThing;

/* Boxed, so that a thing can be dragged from a panel and dropped on the canvas. */
#define PL_TYPE_THING (pl_thing_get_type())
GType pl_thing_get_type(void);

/* Each returns a thing of its kind's usual size, without an id. */
PlThing pl_thing_for_object(PlObjectKind kind);
PlThing pl_thing_for_kind(PlSort sort, guint kind);

/* Each returns a copy of the thing with this id; of PL_SORT_NONE if @area has none. */
PlThing pl_thing_find(const PlArea *area, PlId id);
PlThing pl_thing_find_nth(const PlArea *area, const GArray *ids, guint index);

/* An area's objects and then its enemies, as one list. */
guint pl_thing_count(const PlArea *area);
PlThing pl_thing_at(const PlArea *area, guint index);

/** Adds the things @ids of @from to @to, in their order there. Returns: (transfer full): new ids */
GArray *pl_things_copy(const PlArea *from, const GArray *ids, PlArea *to);

/** Returns: the index of @id in an array of PlId, or -1 */
int pl_ids_find(const GArray *ids, PlId id);

/** Returns: (transfer full): @ids as a set, for those who ask about many */
GHashTable *pl_id_set_new(const GArray *ids);

static inline gboolean pl_id_set_has(GHashTable *set, PlId id)
{
    return g_hash_table_contains(set, GUINT_TO_POINTER(id));
}

/** Writes @thing over the one of @area that has its id. */
void pl_thing_store(const PlThing *thing, PlArea *area);

/** Returns: the id under which a copy of @thing was added to @area */
PlId pl_thing_add(const PlThing *thing, PlArea *area);

/** The same, but a tile takes the place of those in its cell, which nobody would see again. */
PlId pl_thing_place(const PlThing *thing, PlArea *area);

guint pl_thing_get_kind(const PlThing *thing);
int pl_thing_get_column(const PlThing *thing);
int pl_thing_get_row(const PlThing *thing);
gboolean pl_thing_is_link(const PlThing *thing);
gboolean pl_thing_is_tile(const PlThing *thing);

/** Returns: what a game must be able to do for @thing, beyond having its kind */
PlAbilities pl_thing_get_needs(const PlThing *thing);

/** Returns: whether the game has @thing; an undefined record is nothing without its bytes */
gboolean pl_thing_is_in(const PlThing *thing, const PlCatalogue *catalogue);

/** Returns: whether both are the same in all but id */
gboolean pl_thing_equal(const PlThing *a, const PlThing *b);
gboolean pl_thing_same_kind(const PlThing *a, const PlThing *b);

/** Returns: the translated name of the thing's kind */
const char *pl_thing_get_label(const PlThing *thing, const PlCatalogue *catalogue, PlStyle style);

/** Returns: whether the thing can be in any row of a range, which is then stored */
gboolean pl_thing_get_row_range(const PlThing *thing, int *min_row, int *max_row);

/** Moves as near to the position as the kind allows; a bridge becomes the variant for the row. */
void pl_thing_move_to(PlThing *thing, int column, int row);
