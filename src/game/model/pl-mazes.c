#include "game/model/pl-mazes.h"

#include "game/layout/pl-engine-symbols.h"
#include "game/model/pl-maze-course.h"
#include "game/model/pl-routes.h"

/* The last column of a page in which a command can stand; see PL_UNENCODED_END_MARKER. */
#define LAST_COMMAND_COLUMN 14

gboolean pl_game_keys_mazes_by_area(const PlGame *game)
{
    PlMazeKeys keys = pl_game_get_traits(game, 0).mazes;

    return keys == PL_MAZES_BY_AREA || keys == PL_MAZES_BY_LEVEL;
}

gboolean pl_maze_has_check_in(const PlGame *game, const PlLoop *loop, guint world)
{
    return loop->world == world || pl_game_keys_mazes_by_area(game);
}

const PlLoop *pl_maze_find_check(const PlGame *game, const PlArea *area, guint world, guint page)
{
    for (guint i = 0; i < area->loops->len; i++) {
        const PlLoop *loop = pl_area_loop(area, i);

        if (loop->page == page && pl_maze_has_check_in(game, loop, world))
            return loop;
    }
    return NULL;
}

gboolean pl_maze_has_commands(const PlArea *area)
{
    for (guint i = 0; i < area->objects->len; i++) {
        if (pl_area_object(area, i)->kind == PL_OBJECT_LOOP)
            return TRUE;
    }
    return FALSE;
}

static int compare_pages(gconstpointer a, gconstpointer b)
{
    return (*(const PlLoop *const *)a)->page - (*(const PlLoop *const *)b)->page;
}

/* Returns: (transfer container): the checks of @area in @world, in order of page */
static GPtrArray *list_checks(const PlGame *game, const PlArea *area, guint world)
{
    GPtrArray *checks = g_ptr_array_new();

    for (guint i = 0; i < area->loops->len; i++) {
        if (pl_maze_has_check_in(game, pl_area_loop(area, i), world))
            g_ptr_array_add(checks, pl_area_loop(area, i));
    }
    g_ptr_array_sort(checks, compare_pages);
    return checks;
}

static PlLoop *check_at(const GPtrArray *checks, guint index)
{
    return g_ptr_array_index(checks, index);
}

/* Whose they are */

static gboolean was_read_as_own(const PlGame *game, const PlStoredArea *stored)
{
    const PlLayout *layout = pl_game_get_layout(game);

    return pl_layout_has(layout, PL_SYMBOL_CHECK_COUNTS) &&
           pl_layout_read(layout, PL_SYMBOL_CHECK_COUNTS, stored->pointer) != 0;
}

/* The game's table can take a new height, whatever else it holds. */
static gboolean has_places_of(const PlGame *game, const PlArea *area, const PlArea *other)
{
    for (guint i = 0; i < other->loops->len; i++) {
        const PlLoop *loop = pl_area_loop(other, i);
        const PlLoop *twin = pl_maze_find_check(game, area, loop->world, loop->page);

        if (twin == NULL || twin->restart_page != loop->restart_page)
            return FALSE;
    }
    return area->loops->len == other->loops->len;
}

/* While a game is being opened it has no original, and only such checks as the first test finds. */
static gboolean has_left_table(const PlGame *game, const PlArea *area)
{
    const PlStoredArea *stored = pl_origin_find_area(pl_game_get_origin(game), area->id);

    if (area->loops->len == 0 || !pl_game_is_able(game, PL_ABILITY_MAZES))
        return FALSE;
    return stored == NULL || was_read_as_own(game, stored) ||
           !has_places_of(game, area, pl_game_get_area(pl_game_get_original(game), area->id));
}

/* The game's table tells a check's area by an offset, which a wide stream does not have. */
gboolean pl_maze_is_own(const PlGame *game, const PlArea *area)
{
    if (has_left_table(game, area))
        return TRUE;
    return area->loops->len > 0 && pl_game_is_able(game, PL_ABILITY_MAZES) &&
           pl_game_get_area(game, area->id) == area &&
           pl_game_get_stream(game, area->id, PL_STREAM_OBJECTS)->is_wide;
}

gboolean pl_game_has_own_mazes(const PlGame *game)
{
    for (guint i = 0; i < pl_game_get_n_areas(game); i++) {
        if (pl_maze_is_own(game, pl_game_get_area_at(game, i)))
            return TRUE;
    }
    return FALSE;
}

/* Groups */

gboolean pl_game_lets_checks_join(const PlGame *game, guint world)
{
    return pl_game_is_able(game, PL_ABILITY_MAZES) ||
           pl_game_get_traits(game, world).maze_group_size == PL_ANY_GROUP_SIZE;
}

static gboolean count_together(const PlGame *game, const PlLoop *loop, const PlLoop *other)
{
    return pl_maze_has_check_in(game, other, loop->world) &&
           other->restart_page == loop->restart_page;
}

static guint count_members(const PlGame *game, const PlArea *area, const PlLoop *loop)
{
    guint count = 0;

    for (guint i = 0; i < area->loops->len; i++)
        count += count_together(game, loop, pl_area_loop(area, i));
    return count;
}

/* A group whose last check does not decide waits for one more, as a ROM's table may have it. */
guint pl_maze_count_group(const PlGame *game, const PlArea *area, const PlLoop *loop)
{
    guint size = pl_game_get_traits(game, loop->world).maze_group_size;
    const PlLoop *last =
        pl_maze_find_check(game, area, loop->world, loop->restart_page + PL_LOOP_PAGES);

    if (size != PL_ANY_GROUP_SIZE && !pl_maze_is_own(game, area))
        return size;
    return count_members(game, area, loop) + (last == NULL || !count_together(game, loop, last));
}

gboolean pl_maze_has_whole_group(const PlGame *game, const PlArea *area, const PlLoop *loop)
{
    return count_members(game, area, loop) >= pl_maze_count_group(game, area, loop);
}

/* Where the author chooses, a check joins a later one with its restart page, and so do those
 * between them. A failure must take the player back before them all.
 * Returns: the index of the last check that counts together with that at @first */
static guint find_group_end(const GPtrArray *checks, guint first, guint size)
{
    const PlLoop *loop = check_at(checks, first);
    guint last = first;

    if (size != PL_ANY_GROUP_SIZE)
        return MIN(first + size, checks->len) - 1;
    for (guint i = first + 1; i < checks->len; i++) {
        if (check_at(checks, i)->restart_page == loop->restart_page &&
            check_at(checks, i)->page < loop->page + PL_LOOP_PAGES)
            last = i;
    }
    return last;
}

static void regroup_world(const PlGame *game, PlArea *area, guint world, gboolean is_own)
{
    g_autoptr(GPtrArray) checks = list_checks(game, area, world);
    guint size = is_own ? PL_ANY_GROUP_SIZE : pl_game_get_traits(game, world).maze_group_size;

    for (guint next = 0; next < checks->len;) {
        guint last = find_group_end(checks, next, size);

        for (; next <= last; next++)
            check_at(checks, next)->restart_page =
                pl_loop_find_restart_page(check_at(checks, last)->page);
    }
}

void pl_maze_regroup(const PlGame *game, PlArea *area)
{
    gboolean is_done[PL_N_WORLD_NUMBERS] = { 0 };
    gboolean is_own = has_left_table(game, area);

    for (guint i = 0; i < area->loops->len; i++) {
        guint world = pl_area_loop(area, i)->world;

        if (!is_done[world])
            regroup_world(game, area, world, is_own);
        is_done[world] = TRUE;
    }
}

static guint find_check_worlds(const PlArea *area)
{
    guint worlds = 0;

    for (guint i = 0; i < area->loops->len; i++) {
        if (pl_area_loop(area, i)->world < PL_MAX_WORLDS)
            worlds |= 1U << pl_area_loop(area, i)->world;
    }
    return worlds;
}

static gboolean has_world(guint worlds, guint world)
{
    return world < PL_MAX_WORLDS && worlds >> world & 1;
}

/* Returns: a bit for each world that lists area @id among its levels and rooms. A level in which
 * those of other worlds end, as they do in 1-1, is not theirs. */
static guint find_home_worlds(const GArray *places, PlId id)
{
    guint worlds = 0;

    for (guint i = 0; i < places->len; i++) {
        const PlPlace *place = &g_array_index(places, PlPlace, i);

        if (place->area == id && place->role != PL_PLACE_UNUSED)
            worlds |= 1U << place->world;
    }
    return worlds;
}

/* Gives the checks of each world outside @homes to one of @takers that has none. */
static void hand_over(PlArea *area, guint homes, guint takers)
{
    for (guint i = 0; i < area->loops->len; i++) {
        guint world = pl_area_loop(area, i)->world;
        guint vacant = takers & ~find_check_worlds(area);

        if (has_world(homes, world) || vacant == 0)
            continue;
        for (guint j = 0; j < area->loops->len; j++) {
            if (pl_area_loop(area, j)->world == world)
                pl_area_loop(area, j)->world = g_bit_nth_lsf(vacant, -1);
        }
    }
}

void pl_maze_adopt(const PlGame *game, PlArea *area, const PlArea *replaced, const PlPlace *place)
{
    g_autoptr(GArray) places = pl_game_list_places(game);
    guint taker = place->role != PL_PLACE_UNUSED ? 1U << place->world : 0;
    /* Where checks hold in every world, an area can take only one world's. */
    guint homes = pl_game_keys_mazes_by_area(game)
                      ? taker
                      : taker | find_home_worlds(places, area->id) | find_check_worlds(replaced);

    hand_over(area, homes, taker);
    for (guint i = area->loops->len; taker != 0 && i-- > 0;) {
        if (!has_world(homes, pl_area_loop(area, i)->world))
            g_array_remove_index(area->loops, i);
    }
    pl_maze_regroup(game, area);
}

static gboolean has_commands_of(const PlArea *area, const PlArea *other)
{
    for (guint i = 0; i < other->objects->len; i++) {
        const PlObject *command = pl_area_object(other, i);

        if (command->kind == PL_OBJECT_LOOP && pl_area_find_equal_object(area, command) == NULL)
            return FALSE;
    }
    return pl_maze_has_commands(other);
}

/* A copy that has taken the place of a maze would make its checks, so they are now the copy's. */
static void leave_to_copy(PlGame *game, const GArray *places, PlId id, guint world)
{
    for (guint i = 0; i < places->len; i++) {
        const PlPlace *place = &g_array_index(places, PlPlace, i);
        const PlArea *heir = pl_game_get_area(game, place->area);

        if (heir == NULL || place->world != world || place->role == PL_PLACE_UNUSED ||
            has_world(find_check_worlds(heir), world) ||
            !has_commands_of(heir, pl_game_get_area(game, id)))
            continue;

        PlArea *copy = pl_game_edit_area(game, place->area);
        PlArea *area = pl_game_edit_area(game, id);
        for (guint j = 0; j < area->loops->len;) {
            PlLoop loop = *pl_area_loop(area, j);

            if (loop.world != world) {
                j++;
                continue;
            }
            loop.source.known = FALSE;
            pl_area_add_loop(copy, &loop);
            g_array_remove_index(area->loops, j);
        }
        return;
    }
}

void pl_game_carry_mazes(PlGame *game, const PlGame *before)
{
    g_autoptr(GArray) old_places = pl_game_list_places(before);
    g_autoptr(GArray) places = pl_game_list_places(game);

    for (guint i = 0; i < pl_game_get_n_areas(game); i++) {
        PlId id = pl_game_get_area_at(game, i)->id;
        guint homes = find_home_worlds(places, id);
        guint left = find_check_worlds(pl_game_get_area_at(game, i)) & ~homes;

        if (left == 0 || homes == find_home_worlds(old_places, id))
            continue;

        PlArea *area = pl_game_edit_area(game, id);
        hand_over(area, homes, homes);
        pl_maze_regroup(game, area);
        left = find_check_worlds(area) & ~homes;
        for (int world = -1; (world = g_bit_nth_lsf(left, world)) >= 0;)
            leave_to_copy(game, places, id, world);
    }
}

/* Commands */

static gboolean has_object_in(const PlArea *area, int start, int end)
{
    for (guint i = 0; i < area->objects->len; i++) {
        if (pl_area_object(area, i)->column >= start && pl_area_object(area, i)->column < end)
            return TRUE;
    }
    return FALSE;
}

/* Adds @object, which draws nothing, as far right from @first to @last as it changes no cell.
 * Returns: its column */
static int slip_in(const PlGame *game, PlArea *area, PlObject object, int first, int last)
{
    g_autoptr(PlCourse) before = pl_course_new(game, area, 0);
    PlObject *added = pl_area_find_object(area, pl_area_add_object(area, &object));

    for (added->column = last; added->column >= first; added->column--) {
        g_autoptr(PlCourse) after = pl_course_new(game, area, 0);
        int index = pl_stream_find_item(after->stream, added->id);

        if (index >= 0 && after->grid->outcomes[index].fate == PL_FATE_BUILT &&
            pl_grid_count_differences(before->grid, after->grid) == 0)
            return added->column;
    }
    return added->column = last;
}

gboolean pl_maze_has_command_on(const PlArea *area, guint page)
{
    for (guint i = 0; i < area->objects->len; i++) {
        const PlObject *object = pl_area_object(area, i);

        if (object->kind == PL_OBJECT_LOOP && object->column / PL_PAGE_COLUMNS == (int)page)
            return TRUE;
    }
    return FALSE;
}

/* A command arms from the moment that it is next in the stream. So some other record must come
 * before it on its page, or it would arm the checks of earlier pages too. GreatEd's commands wait
 * for their column: they need no such record, and a second on one page would change nothing. */
static void add_command(const PlGame *game, PlArea *area, guint check_page)
{
    gboolean waits = pl_game_get_traits(game, 0).mazes == PL_MAZES_BY_AREA;

    if (waits && pl_maze_has_command_on(area, check_page - 1))
        return;

    int start = ((int)check_page - 1) * PL_PAGE_COLUMNS;
    int column = slip_in(game, area, pl_object_make(PL_OBJECT_LOOP, start, 0), start + 2,
                         start + LAST_COMMAND_COLUMN);

    if (!waits && !has_object_in(area, start + 1, column))
        slip_in(game, area,
                pl_object_stream_make_filler(area, pl_game_get_catalogue(game), column - 1),
                start + 1, column - 1);
}

/* Removes the commands from @start to before @end, and the empty records that shielded them. */
static void remove_commands(const PlGame *game, PlArea *area, int start, int end)
{
    for (guint i = area->objects->len; i-- > 0;) {
        PlObject command = *pl_area_object(area, i);

        if (command.kind != PL_OBJECT_LOOP || command.column < start || command.column >= end)
            continue;

        PlObject shield = pl_object_stream_make_filler(area, pl_game_get_catalogue(game),
                                                       MAX(command.column - 1, 0));
        g_array_remove_index(area->objects, i);

        const PlObject *found = pl_area_find_equal_object(area, &shield);
        if (found != NULL)
            pl_area_remove(area, found->id);
        i = area->objects->len;
    }
}

/* Adds a command for each check that is skipped on some route through @area in @world. */
static void arm_world(const PlGame *game, PlArea *area, guint world, const GArray *routes)
{
    g_autoptr(PlCourse) course = pl_course_new(game, area, world);
    g_autoptr(GPtrArray) checks = list_checks(game, area, world);
    PlPageSet pages = { 0 };

    for (guint i = 0; i < checks->len; i++)
        pages.has[check_at(checks, i)->page] = TRUE;

    PlTally tally = pl_course_tally(course, &pages, routes);
    pl_tally_add(&tally, pl_course_enter(course, &pages, 0, G_MAXINT16));
    for (guint i = 0; i < checks->len; i++) {
        if (!pl_loop_decides(check_at(checks, i)))
            continue;
        g_autoptr(PlLanding) landing = pl_course_fail(course, check_at(checks, i), FALSE);
        pl_tally_add(&tally, pl_course_go_on(course, &pages, landing, G_MAXINT16));
    }
    for (guint page = PL_FIRST_CHECK_PAGE; page < PL_MAX_PAGES; page++) {
        if (tally.skipped.has[page])
            add_command(game, area, page);
    }
}

void pl_maze_arm(const PlGame *game, PlArea *area)
{
    g_autoptr(GArray) routes = pl_game_list_routes(game);
    guint worlds = find_check_worlds(area);

    for (guint world = 0; world < PL_MAX_WORLDS; world++) {
        if (has_world(worlds, world))
            arm_world(game, area, world, routes);
    }
}

void pl_maze_rearm(const PlGame *game, PlArea *area)
{
    /* The ROM's paging goes with the ROM's restart offsets. */
    for (guint i = 0; i < area->loops->len; i++)
        pl_area_loop(area, i)->source.known = FALSE;
    pl_maze_regroup(game, area);
    remove_commands(game, area, 0, G_MAXINT);
    pl_maze_arm(game, area);
}

/* Checks */

/* A command that another world's check shares is put back when the area is armed again. */
static void remove_commands_of(const PlGame *game, PlArea *area, const PlLoop *loop)
{
    int previous = MAX(loop->page - 1, 0);

    while (previous > 0 && pl_maze_find_check(game, area, loop->world, previous) == NULL)
        previous--;
    remove_commands(game, area, previous * PL_PAGE_COLUMNS, loop->page * PL_PAGE_COLUMNS);
}

/* @loop is %NULL for a new check. */
static gboolean counts_alone(const PlGame *game, const PlLoop *loop, guint world)
{
    if (pl_game_is_able(game, PL_ABILITY_MAZES))
        return loop == NULL || !pl_loop_is_joined(loop);
    return pl_game_get_traits(game, world).maze_group_size == 1;
}

PlId pl_maze_set_check(PlGame *game, PlId area_id, PlId id, guint world, guint page, guint8 height)
{
    PlArea *area = pl_game_edit_area(game, area_id);
    const PlLoop *old = pl_area_find_loop(area, id);
    gboolean is_alone = counts_alone(game, old, world);

    if (old == NULL || old->page != page)
        page = CLAMP(page, is_alone ? PL_LOOP_PAGES : PL_FIRST_CHECK_PAGE, PL_MAX_PAGES - 1);

    const PlLoop *occupant = pl_maze_find_check(game, area, world, page);
    PlLoop *loop = pl_area_find_loop(area, id == PL_NO_ID && occupant != NULL ? occupant->id : id);
    if (loop == NULL)
        loop = pl_area_find_loop(
            area, pl_area_add_loop(area, &(PlLoop){ .world = world, .restart_page = G_MAXUINT8 }));
    loop->height = height;
    if (occupant != NULL)
        return loop->id;

    remove_commands_of(game, area, loop);
    loop->page = page;
    pl_maze_regroup(game, area);
    pl_maze_arm(game, area);
    return loop->id;
}

/* Returns: the restart page that @loop and the earlier checks of its group would get, or -1 */
static int find_toggled_restart(const PlGame *game, const PlArea *area, const PlLoop *loop)
{
    g_autoptr(GPtrArray) checks = list_checks(game, area, loop->world);
    guint index = 0, first = 0;

    if (pl_loop_is_joined(loop))
        return loop->page - PL_LOOP_PAGES;
    if (!g_ptr_array_find(checks, loop, &index) || index + 1 == checks->len)
        return -1;
    while (!count_together(game, loop, check_at(checks, first)))
        first++;

    int restart_page = check_at(checks, index + 1)->restart_page;
    return restart_page < check_at(checks, first)->page ? restart_page : -1;
}

gboolean pl_maze_can_toggle_join(const PlGame *game, const PlArea *area, const PlLoop *loop)
{
    return pl_game_lets_checks_join(game, loop->world) &&
           find_toggled_restart(game, area, loop) >= 0;
}

void pl_maze_toggle_join(PlGame *game, PlId area_id, PlId id)
{
    PlArea *area = pl_game_edit_area(game, area_id);
    const PlLoop *loop = pl_area_find_loop(area, id);

    if (!pl_maze_can_toggle_join(game, area, loop))
        return;

    int restart_page = find_toggled_restart(game, area, loop);
    const PlLoop old = *loop;
    for (guint i = 0; i < area->loops->len; i++) {
        PlLoop *member = pl_area_loop(area, i);

        if (count_together(game, &old, member) && member->page <= old.page)
            member->restart_page = restart_page;
    }
    pl_maze_regroup(game, area);
    pl_maze_arm(game, area);
}

void pl_maze_remove_check(PlGame *game, PlId area_id, PlId id)
{
    PlArea *area = pl_game_edit_area(game, area_id);

    remove_commands_of(game, area, pl_area_find_loop(area, id));
    pl_area_remove(area, id);
    pl_maze_regroup(game, area);
    pl_maze_arm(game, area);
}
