#include "game/pl-mazes.h"

#include <glib/gi18n.h>

#include "game/pl-place.h"

#define GROUPING_WORLD 6
#define GROUP_SIZE 3

/* The last column in which a command can stand; see PL_UNENCODED_END_MARKER. */
#define COMMAND_COLUMN 14

/* Returns: how many checks the first game counts together in @world */
static guint get_group_size(const PlGame *game, guint world)
{
    const PlLayout *layout = pl_game_get_layout(game);

    return world == GROUPING_WORLD && pl_layout_has(layout, PL_SYMBOL_LOOP_CHECKS) &&
                   !pl_layout_has(layout, PL_SYMBOL_AREA_LOOPS)
               ? GROUP_SIZE
               : 1;
}

static gboolean count_together(const PlLoop *a, const PlLoop *b)
{
    return a->world == b->world && a->restart_page == b->restart_page;
}

guint pl_maze_count_group(const PlArea *area, const PlLoop *loop)
{
    guint count = 0;

    for (guint i = 0; i < area->loops->len; i++)
        count += count_together(pl_area_loop(area, i), loop);
    return count;
}

/* Returns: the page of the check before @loop, or 0 */
static int find_previous_page(const PlArea *area, const PlLoop *loop)
{
    int page = 0;

    for (guint i = 0; i < area->loops->len; i++) {
        const PlLoop *other = pl_area_loop(area, i);

        if (other->world == loop->world && other->page < loop->page)
            page = MAX(page, other->page);
    }
    return page;
}

/* A command arms the check for as long as it is next in the stream, and each check disarms. */
gboolean pl_maze_is_armed(const PlArea *area, const PlLoop *loop)
{
    int check = loop->page * PL_PAGE_COLUMNS;
    int since = MAX(find_previous_page(area, loop), loop->restart_page) * PL_PAGE_COLUMNS;
    const PlObject *next = NULL;

    for (guint i = 0; i < area->objects->len; i++) {
        const PlObject *object = pl_area_object(area, i);

        if (object->kind == PL_OBJECT_LOOP && object->column >= since && object->column < check)
            return TRUE;
        if (object->column >= check && (next == NULL || object->column < next->column))
            next = object;
    }
    return next != NULL && next->kind == PL_OBJECT_LOOP;
}

void pl_maze_arm(PlArea *area, const PlLoop *loop)
{
    PlObject command =
        pl_object_make(PL_OBJECT_LOOP, (loop->page - 1) * PL_PAGE_COLUMNS + COMMAND_COLUMN, 0);

    if (loop->page > 0 && !pl_maze_is_armed(area, loop))
        pl_area_add_object(area, &command);
}

static int compare_pages(gconstpointer a, gconstpointer b)
{
    return (*(const PlLoop *const *)a)->page - (*(const PlLoop *const *)b)->page;
}

static void group_checks(PlArea *area, guint world, guint size)
{
    g_autoptr(GPtrArray) loops = g_ptr_array_new();

    for (guint i = 0; size > 1 && i < area->loops->len; i++) {
        if (pl_area_loop(area, i)->world == world)
            g_ptr_array_add(loops, pl_area_loop(area, i));
    }
    g_ptr_array_sort(loops, compare_pages);
    for (guint i = 0; i < loops->len; i++) {
        const PlLoop *last = loops->pdata[MIN(i - i % size + size, loops->len) - 1];

        ((PlLoop *)loops->pdata[i])->restart_page = pl_loop_find_restart_page(last->page);
    }
}

/* The checks that counted together with @old still do, as far as a failure takes the player back.
 */
static void keep_group(PlArea *area, const PlLoop *old)
{
    int last_page = 0;

    for (guint i = 0; i < area->loops->len; i++) {
        if (count_together(pl_area_loop(area, i), old))
            last_page = MAX(last_page, pl_area_loop(area, i)->page);
    }
    for (guint i = 0; i < area->loops->len; i++) {
        PlLoop *loop = pl_area_loop(area, i);

        if (count_together(loop, old))
            loop->restart_page = pl_loop_find_restart_page(
                loop->page + PL_LOOP_PAGES > last_page ? last_page : loop->page);
    }
}

/* The game counts checks as they come, so one in the midst of a group belongs to it. */
static void join_group(PlArea *area, PlLoop *loop)
{
    int previous_page = find_previous_page(area, loop);

    for (guint i = 0; i < area->loops->len; i++) {
        const PlLoop *other = pl_area_loop(area, i);

        if (other->world == loop->world && other->page == previous_page &&
            other->restart_page + PL_LOOP_PAGES > loop->page)
            loop->restart_page = other->restart_page;
    }
}

static gboolean has_group_table(const PlGame *game)
{
    return pl_layout_has(pl_game_get_layout(game), PL_SYMBOL_LOOP_GROUPS);
}

PlId pl_maze_set_check(PlGame *game, PlId area_id, PlId id, guint world, guint page, guint8 height)
{
    PlArea *area = pl_game_edit_area(game, area_id);
    if (id == PL_NO_ID)
        id = pl_area_add_loop(
            area, &(PlLoop){ .world = world, .page = G_MAXUINT8, .restart_page = G_MAXUINT8 });

    PlLoop *loop = pl_area_find_loop(area, id);
    PlLoop old = *loop;

    loop->height = height;
    loop->page = CLAMP(page, MIN(old.page, PL_LOOP_PAGES), PL_MAX_PAGES - 1);
    if (loop->page == old.page)
        return id;
    if (has_group_table(game)) {
        keep_group(area, &old);
        join_group(area, loop);
    } else {
        loop->restart_page = pl_loop_find_restart_page(loop->page);
        group_checks(area, loop->world, get_group_size(game, loop->world));
    }
    for (guint i = 0; i < area->loops->len; i++)
        pl_maze_arm(area, pl_area_loop(area, i));
    return id;
}

void pl_maze_remove_check(PlGame *game, PlId area_id, PlId id)
{
    PlArea *area = pl_game_edit_area(game, area_id);
    PlLoop old = *pl_area_find_loop(area, id);

    pl_area_remove(area, id);
    if (has_group_table(game))
        keep_group(area, &old);
    else
        group_checks(area, old.world, get_group_size(game, old.world));
}

const PlLoop *pl_maze_find_check(const PlArea *area, guint world, guint page)
{
    for (guint i = 0; i < area->loops->len; i++) {
        if (pl_area_loop(area, i)->world == world && pl_area_loop(area, i)->page == page)
            return pl_area_loop(area, i);
    }
    return NULL;
}

static gboolean keep_apart(const PlGame *game, const PlArea *a, const PlArea *b, GError **error)
{
    for (guint i = 0; i < a->loops->len; i++) {
        const PlLoop *loop = pl_area_loop(a, i);

        if (pl_maze_find_check(b, loop->world, loop->page) == NULL)
            continue;

        g_autofree char *first = pl_game_describe_area(game, a->id);
        g_autofree char *second = pl_game_describe_area(game, b->id);
        g_set_error(error, PL_GAME_ERROR, PL_GAME_ERROR_INVALID,
                    _("%s and %s both have a maze check on page %u, and the game keeps only one "
                      "for each page of a world. Move or remove one."),
                    first, second, loop->page);
        return FALSE;
    }
    return TRUE;
}

gboolean pl_game_check_mazes(const PlGame *game, GError **error)
{
    guint count = pl_game_get_n_areas(game);

    if (pl_layout_has(pl_game_get_layout(game), PL_SYMBOL_AREA_LOOPS))
        return TRUE;
    for (guint i = 0; i < count; i++) {
        const PlArea *area = pl_game_get_area_at(game, i);

        for (guint j = i + 1; j < count && area->loops->len > 0; j++) {
            if (!keep_apart(game, area, pl_game_get_area_at(game, j), error))
                return FALSE;
        }
    }
    return TRUE;
}
