/* pl-area.h: the model of one area: a header, and things at absolute positions.
 *
 * The lists may be in any order of column; within a column their order is the stream's. Areas are
 * reference-counted so that undo snapshots can share them: change only one that you alone hold.
 */
#pragma once

#include "level/model/pl-enemy.h"
#include "level/model/pl-object.h"

/** How far back a failed loop check sends the player. */
#define PL_LOOP_PAGES 4
#define PL_LOOP_COLUMNS (PL_LOOP_PAGES * PL_PAGE_COLUMNS)

/** The game makes a check with the player about this far left of the check's page. */
#define PL_LOOP_LEAD_COLUMNS 17

/** Pixels of height for each row. */
#define PL_LOOP_ROW_HEIGHT 16

/** A height at which nobody can stand, so that the only way on is a pipe. */
#define PL_LOOP_NEVER 0xF0

/** One check of a castle maze, made as the game starts to build @page. */
typedef struct {
    PlId id;
    guint8 world;
    guint8 page;
    guint8 height;       /* the y at which the player must stand: 16 times the row */
    guint8 restart_page; /* PL_LOOP_PAGES before the last check that counts together with this */
    /* What the ROM held. It stays in use while the stream keeps its paging and this page. */
    struct {
        gboolean known;
        guint8 restart_page, restart_offset;
    } source;
} PlLoop;

/** Returns: where a failure leads, for checks of which the last is on @last_page */
static inline guint8 pl_loop_find_restart_page(guint last_page)
{
    return MAX(last_page, PL_LOOP_PAGES) - PL_LOOP_PAGES;
}

/** Returns: whether @loop is the last of those that count together, where a failure shows */
static inline gboolean pl_loop_decides(const PlLoop *loop)
{
    return loop->restart_page + PL_LOOP_PAGES == loop->page;
}

/** Returns: whether @loop leaves the verdict to a later check */
static inline gboolean pl_loop_is_joined(const PlLoop *loop)
{
    return loop->restart_page + PL_LOOP_PAGES > loop->page;
}

/** The height must be met exactly, so it has to be that of a row. */
static inline gboolean pl_loop_can_be_passed(const PlLoop *loop)
{
    return loop->height % PL_LOOP_ROW_HEIGHT == 0 && loop->height / PL_LOOP_ROW_HEIGHT < PL_ROWS;
}

/** Returns: where the player is when the game makes @loop; people know a check by this column */
static inline int pl_loop_get_column(const PlLoop *loop)
{
    return MAX(loop->page * PL_PAGE_COLUMNS - PL_LOOP_LEAD_COLUMNS, 0);
}

/** Returns: the page of the check that is made nearest to @column */
static inline int pl_loop_find_page(int column)
{
    return (column + PL_LOOP_LEAD_COLUMNS + PL_PAGE_COLUMNS / 2) / PL_PAGE_COLUMNS;
}

/** Names one state of something that can be edited. No number is given twice, and undo brings the
 * old one back with the old state. So a cache keeps the revisions of what it was made from, and is
 * good for as long as they are the same. None is 0. */
typedef guint64 PlRevision;

PlRevision pl_revision_new(void);

typedef struct {
    PlId id;
    PlRevision revision; /* a copy has a new one */
    PlAreaType type;
    guint series; /* of worlds, whose tables have it; 0 in a game with only one */
    /* Its game copies each stream as far as the first byte that is like its end marker. */
    gboolean is_copied;
    PlAbilities abilities; /* of its game */
    PlHeader header;
    GArray *objects; /* PlObject */
    GArray *enemies; /* PlEnemy */
    GArray *loops;   /* PlLoop */
    /* The streams as they were read, or NULL. While the things stay in their columns, the encoder
     * keeps the paging and order of these, however odd. The annex of a wide one is left empty. */
    GBytes *object_source, *enemy_source;
    PlId last_item_id;
} PlArea;

/** Returns: whether both are the same in all but id and source */
gboolean pl_loop_equal(const PlLoop *a, const PlLoop *b);

/** Returns: (transfer full): an area with a plain floor and nothing on it */
PlArea *pl_area_new(PlAreaType type);

/** Returns: (transfer full): an area of its own, with the same ids */
PlArea *pl_area_copy(const PlArea *area);

PlArea *pl_area_ref(const PlArea *area);
void pl_area_unref(PlArea *area);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlArea, pl_area_unref)

/** Returns: whether both have the same contents, spellings and sources; ids do not count */
gboolean pl_area_equal(const PlArea *a, const PlArea *b);

/* Each adds a copy at the end of its list, under a new id, and returns that id. */
PlId pl_area_add_object(PlArea *area, const PlObject *object);
PlId pl_area_add_enemy(PlArea *area, const PlEnemy *enemy);
PlId pl_area_add_loop(PlArea *area, const PlLoop *loop);

/* Each returns NULL if @id is not of its sort. The result lasts until the list changes. */
PlObject *pl_area_find_object(const PlArea *area, PlId id);
PlEnemy *pl_area_find_enemy(const PlArea *area, PlId id);
PlLoop *pl_area_find_loop(const PlArea *area, PlId id);

/** Returns: (nullable): the first object of @area that is the same as @object, whatever its id */
const PlObject *pl_area_find_equal_object(const PlArea *area, const PlObject *object);

/** Returns: (nullable): the leftmost object of @kind from column @first to @last */
const PlObject *pl_area_find_kind(const PlArea *area, PlObjectKind kind, int first, int last);

static inline gboolean pl_area_has_kind(const PlArea *area, PlObjectKind kind)
{
    return pl_area_find_kind(area, kind, G_MININT, G_MAXINT) != NULL;
}

/** Returns: whether there was an object, enemy or loop with this id to remove */
gboolean pl_area_remove(PlArea *area, PlId id);

/** Forgets the sources, so that both streams get the shortest paging, in order of column. */
void pl_area_drop_sources(PlArea *area);

/** Returns: what a game must be able to do for the area's setup and things, however few they are */
PlAbilities pl_area_get_needs(const PlArea *area);

/** Returns: the area's own context in @world */
PlContext pl_area_get_context(const PlArea *area, guint world);

static inline PlObject *pl_area_object(const PlArea *area, guint index)
{
    return &g_array_index(area->objects, PlObject, index);
}

static inline PlEnemy *pl_area_enemy(const PlArea *area, guint index)
{
    return &g_array_index(area->enemies, PlEnemy, index);
}

static inline PlLoop *pl_area_loop(const PlArea *area, guint index)
{
    return &g_array_index(area->loops, PlLoop, index);
}
