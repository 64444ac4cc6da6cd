/* Gives each castle loop to the area that it is meant for, and writes them back.
 *
 * The game keeps loops in four tables, keyed by world. GreatEd keeps a list for each area instead.
 */
#include "game/pl-game-private.h"
#include "game/pl-mazes.h"
#include "game/pl-place.h"

/* An entry of a list: the page, the height, whether the next check counts together with this one,
 * and the restart offset. The lists follow a table with the address of each. */
enum {
    LIST_PAGE,
    LIST_HEIGHT,
    LIST_JOINED,
    LIST_OFFSET,
    LIST_ENTRY_SIZE
};
#define LIST_ADDRESSES_SIZE (2 * PL_N_POINTERS)

static void add_loop(PlArea *area, guint world, guint page, guint height, guint last_page,
                     guint8 offset)
{
    guint8 restart_page = pl_loop_find_restart_page(last_page);
    PlLoop loop = { PL_NO_ID, world, page, height, restart_page, { TRUE, restart_page, offset } };

    pl_area_add_loop(area, &loop);
}

static guint get_restart_offset(const PlGame *game, const PlArea *area, guint index)
{
    return g_array_index(pl_game_get_stream(game, area->id, PL_STREAM_OBJECTS)->restarts, guint,
                         index);
}

/* Tables */

/* Returns: how far the area's nearest loop command lies from @page, or G_MAXINT without one */
static int distance_to_command(const PlArea *area, int page)
{
    int nearest = G_MAXINT;

    for (guint i = 0; i < area->objects->len; i++) {
        const PlObject *object = pl_area_object(area, i);

        if (object->kind == PL_OBJECT_LOOP)
            nearest = MIN(nearest, ABS(object->column / PL_PAGE_COLUMNS - page));
    }
    return nearest;
}

/* A maze that was taken out of the level table keeps its checks, unless one in play wants them. */
static PlArea *find_owner(const PlGame *game, const GArray *places, guint world, int page)
{
    PlArea *owner = NULL;
    int nearest = G_MAXINT;

    for (guint i = 0; i < places->len; i++) {
        const PlPlace *place = &g_array_index(places, PlPlace, i);
        gboolean is_unused = place->role == PL_PLACE_UNUSED;

        if (place->area == PL_NO_ID || (place->world != world && !is_unused))
            continue;
        PlArea *area = pl_game_sheaf(game, pl_game_find_index(game, place->area))->area;
        int distance = distance_to_command(area, page);
        if (distance < G_MAXINT && is_unused)
            distance += PL_LOOP_PAGES;
        if (distance < nearest) {
            owner = area;
            nearest = distance;
        }
    }
    return owner;
}

/* Checks on neighbouring pages that restart at one offset count together. */
static guint find_last_page(const PlLayout *layout, guint slot)
{
    guint page = pl_layout_read(layout, PL_SYMBOL_LOOP_PAGES, slot);
    guint last = page;

    for (guint other = 0; other < pl_layout_size(layout, PL_SYMBOL_LOOP_WORLDS); other++) {
        guint other_page = pl_layout_read(layout, PL_SYMBOL_LOOP_PAGES, other);

        if (pl_layout_read(layout, PL_SYMBOL_LOOP_WORLDS, other) ==
                pl_layout_read(layout, PL_SYMBOL_LOOP_WORLDS, slot) &&
            pl_layout_read(layout, PL_SYMBOL_LOOP_OFFSETS, other) ==
                pl_layout_read(layout, PL_SYMBOL_LOOP_OFFSETS, slot) &&
            other_page < page + PL_LOOP_PAGES)
            last = MAX(last, other_page);
    }
    return last;
}

static guint count_slots(const PlLayout *layout)
{
    return MIN(pl_layout_size(layout, PL_SYMBOL_LOOP_WORLDS), PL_TABLE_REACH);
}

static void read_tables(PlGame *game)
{
    const PlLayout *layout = pl_game_get_layout(game);
    g_autoptr(GArray) places = pl_game_list_places(game);

    for (guint slot = 0; slot < count_slots(layout); slot++) {
        guint world = pl_layout_read(layout, PL_SYMBOL_LOOP_WORLDS, slot);
        guint page = pl_layout_read(layout, PL_SYMBOL_LOOP_PAGES, slot);
        PlArea *owner = world < PL_MAX_WORLDS ? find_owner(game, places, world, (int)page) : NULL;

        if (owner == NULL)
            continue;
        game->origin->owned_loops[slot] = TRUE;
        add_loop(owner, world, page, pl_layout_read(layout, PL_SYMBOL_LOOP_HEIGHTS, slot),
                 find_last_page(layout, slot),
                 pl_layout_read(layout, PL_SYMBOL_LOOP_OFFSETS, slot));
    }
}

/* How well a slot suits a loop, from the worst. */
typedef enum {
    SLOT_TAKEN,
    SLOT_OF_NO_AREA,
    SLOT_FREE,
    SLOT_ITS_OWN,
} SlotRating;

static SlotRating rate_slot(const PlOrigin *origin, guint slot, const PlLoop *loop)
{
    guint world = pl_layout_read(origin->layout, PL_SYMBOL_LOOP_WORLDS, slot);

    if (world == loop->world &&
        pl_layout_read(origin->layout, PL_SYMBOL_LOOP_PAGES, slot) == loop->page)
        return SLOT_ITS_OWN;
    return origin->owned_loops[slot] || world == PL_SPARE_BYTE ? SLOT_FREE : SLOT_OF_NO_AREA;
}

static void write_to_slot(const PlGame *game, PlImage *image, gboolean *taken, const PlArea *area,
                          guint index)
{
    const PlOrigin *origin = game->origin;
    const PlLoop *loop = pl_area_loop(area, index);
    guint best = 0;
    SlotRating best_rating = SLOT_TAKEN;

    for (guint slot = 0; slot < count_slots(origin->layout); slot++) {
        SlotRating rating = taken[slot] ? SLOT_TAKEN : rate_slot(origin, slot, loop);

        if (rating > best_rating) {
            best = slot;
            best_rating = rating;
        }
    }
    taken[best] = TRUE;
    pl_image_write(image, PL_SYMBOL_LOOP_WORLDS, best, loop->world);
    pl_image_write(image, PL_SYMBOL_LOOP_PAGES, best, loop->page);
    pl_image_write(image, PL_SYMBOL_LOOP_HEIGHTS, best, loop->height);
    pl_image_write(image, PL_SYMBOL_LOOP_OFFSETS, best, get_restart_offset(game, area, index));
    pl_image_write(image, PL_SYMBOL_LOOP_GROUPS, best, pl_maze_count_group(area, loop));
}

static void write_tables(const PlGame *game, PlImage *image)
{
    gboolean taken[PL_TABLE_REACH] = { 0 };

    for (guint i = 0; i < pl_game_get_n_areas(game); i++) {
        const PlArea *area = pl_game_get_area_at(game, i);

        for (guint j = 0; j < area->loops->len; j++)
            write_to_slot(game, image, taken, area, j);
    }
    for (guint slot = 0; slot < count_slots(image->layout); slot++) {
        if (game->origin->owned_loops[slot] && !taken[slot])
            pl_image_write(image, PL_SYMBOL_LOOP_WORLDS, slot, PL_SPARE_BYTE);
    }
}

/* Lists */

/* Returns: the bytes from the table of lists to the end of its bank; none if there is no such */
static PlSegment find_lists(const PlLayout *layout)
{
    guint address = pl_layout_address(layout, PL_SYMBOL_AREA_LOOPS);
    PlSegment bank =
        pl_layout_find_segment(layout, pl_layout_address(layout, PL_SYMBOL_TABLE_BANK), address);
    guint end = bank.address + bank.size;

    if (!pl_layout_has(layout, PL_SYMBOL_AREA_LOOPS) ||
        end <= address + LIST_ADDRESSES_SIZE + PL_N_POINTERS)
        return (PlSegment){ 0 };
    return (PlSegment){ pl_segment_locate(&bank, address), address, end - address, bank.bank };
}

static void read_list(PlGame *game, PlArea *area, const guint8 *list, const guint8 *end)
{
    guint world = pl_game_get_first_place(game, area->id).world;

    for (const guint8 *entry = list; entry + LIST_ENTRY_SIZE < end && *entry != PL_SPARE_BYTE;
         entry += LIST_ENTRY_SIZE) {
        const guint8 *last = entry;

        while (last[LIST_JOINED] && last + 2 * LIST_ENTRY_SIZE < end &&
               last[LIST_ENTRY_SIZE] != PL_SPARE_BYTE)
            last += LIST_ENTRY_SIZE;
        add_loop(area, world, entry[LIST_PAGE], entry[LIST_HEIGHT], last[LIST_PAGE],
                 entry[LIST_OFFSET]);
    }
}

static void read_lists(PlGame *game, const PlSegment *lists)
{
    const guint8 *image = g_bytes_get_data(pl_rom_get_bytes(pl_game_get_rom(game)), NULL);
    const guint8 *table = image + lists->offset;

    for (guint i = 0; i < pl_game_get_n_areas(game); i++) {
        PlArea *area = pl_game_sheaf(game, i)->area;
        const guint8 *word = table + 2 * pl_game_get_pointer(game, area->id);
        guint start = (word[0] | word[1] << 8) - lists->address;

        if (start < lists->size)
            read_list(game, area, table + start,
                      table + MIN(lists->size, start + PL_MAX_PAGES * LIST_ENTRY_SIZE));
    }
}

static guint8 *write_list(const PlGame *game, const PlArea *area, guint8 *entry)
{
    for (guint page = 0; page < PL_SPARE_BYTE; page++) {
        for (guint i = 0; i < area->loops->len; i++) {
            const PlLoop *loop = pl_area_loop(area, i);

            if (loop->page != page)
                continue;
            entry[LIST_PAGE] = page;
            entry[LIST_HEIGHT] = loop->height;
            entry[LIST_JOINED] =
                loop->restart_page + PL_LOOP_PAGES > loop->page && loop->page >= PL_LOOP_PAGES;
            entry[LIST_OFFSET] = get_restart_offset(game, area, i);
            entry += LIST_ENTRY_SIZE;
        }
    }
    *entry = PL_SPARE_BYTE;
    return entry + 1;
}

static void write_lists(const PlGame *game, PlImage *image, const PlSegment *lists)
{
    guint8 *table = image->bytes + lists->offset;
    guint8 *next = table + LIST_ADDRESSES_SIZE;

    memset(table, 0, LIST_ADDRESSES_SIZE);
    for (guint i = 0; i < pl_game_get_n_areas(game); i++) {
        const PlArea *area = pl_game_get_area_at(game, i);
        guint8 *word = table + 2 * pl_game_get_pointer(game, area->id);
        guint address = lists->address + (next - table);

        if (area->loops->len == 0)
            continue;
        word[0] = address & G_MAXUINT8;
        word[1] = address >> 8;
        next = write_list(game, area, next);
    }
}

/* Either */

guint pl_game_get_loop_capacity(const PlGame *game)
{
    PlSegment lists = find_lists(pl_game_get_layout(game));

    if (lists.size == 0)
        return count_slots(pl_game_get_layout(game));
    return (lists.size - LIST_ADDRESSES_SIZE - PL_N_POINTERS) / LIST_ENTRY_SIZE;
}

guint pl_game_count_loops(const PlGame *game)
{
    guint count = 0;

    for (guint i = 0; i < pl_game_get_n_areas(game); i++)
        count += pl_game_get_area_at(game, i)->loops->len;
    return count;
}

void pl_loop_tables_read(PlGame *game)
{
    PlSegment lists = find_lists(pl_game_get_layout(game));

    if (lists.size > 0)
        read_lists(game, &lists);
    else
        read_tables(game);
}

void pl_loop_tables_write(const PlGame *game, PlImage *image)
{
    PlSegment lists = find_lists(image->layout);

    if (lists.size > 0)
        write_lists(game, image, &lists);
    else
        write_tables(game, image);
}
