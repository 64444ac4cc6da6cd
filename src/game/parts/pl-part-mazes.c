/* The checks of the castle mazes as a part of the game. Each is kept in the area that it is for.
 *
 * The game has them in four tables, keyed by world. jGreatEd keys those by area pointer, and
 * GreatEd has a list for each area instead. A lifted ROM has pl-own-checks.h as well.
 */
#include <glib/gi18n.h>

#include "game/model/pl-maze-owners.h"
#include "game/model/pl-mazes.h"
#include "game/model/pl-routes.h"
#include "game/parts/pl-merging.h"
#include "game/parts/pl-own-checks.h"
#include "game/parts/pl-parts.h"

/* Its area, world, page, height and restart page, and then its source. */
#define CHECK_TYPE "(uyyyybyy)"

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
    const PlStream *objects = pl_game_get_stream(game, area->id, PL_STREAM_OBJECTS);

    return g_array_index(objects->restarts, guint, index);
}

/* Tables */

static guint count_slots(const PlLayout *layout)
{
    return MIN(pl_layout_size(layout, PL_SYMBOL_LOOP_WORLDS), PL_TABLE_REACH);
}

static gboolean has_pointers_for_keys(const PlGame *game)
{
    return pl_game_get_traits(game, 0).mazes == PL_MAZES_BY_LEVEL;
}

static guint8 get_key(const PlGame *game, const PlArea *area, const PlLoop *loop)
{
    return has_pointers_for_keys(game) ? pl_game_get_pointer(game, area->id) : loop->world;
}

static void read_entries(const PlLayout *layout, PlMazeEntry *entries)
{
    for (guint slot = 0; slot < count_slots(layout); slot++)
        entries[slot] = (PlMazeEntry){ pl_layout_read(layout, PL_SYMBOL_LOOP_WORLDS, slot),
                                       pl_layout_read(layout, PL_SYMBOL_LOOP_PAGES, slot),
                                       pl_layout_read(layout, PL_SYMBOL_LOOP_OFFSETS, slot) };
}

/* Makes each key the pointer of its owner, with the series in it, as it will be saved. */
static void tell_series_apart(const PlGame *game, PlMazeEntry *entries, guint n_slots)
{
    pl_maze_find_levels(game, entries, n_slots);
    for (PlMazeEntry *entry = entries; entry < entries + n_slots; entry++) {
        if (entry->owner != PL_NO_ID)
            entry->world = pl_game_get_pointer(game, entry->owner);
        entry->owner = PL_NO_ID;
    }
}

/* The game searches from the end, so of two slots for one page the first is as good as spare. */
static void drop_hidden_entries(PlMazeEntry *entries, guint n_slots)
{
    for (guint slot = 0; slot < n_slots; slot++) {
        for (guint earlier = 0; earlier < slot; earlier++) {
            if (entries[earlier].world == entries[slot].world &&
                entries[earlier].page == entries[slot].page)
                entries[earlier].world = PL_SPARE_BYTE;
        }
    }
}

/* Returns: the slot of the same maze's next check from @page on, or -1 */
static int find_slot_from(const PlMazeEntry *entries, guint n_entries, const PlMazeEntry *maze,
                          guint page)
{
    int next = -1;

    for (guint slot = 0; slot < n_entries; slot++) {
        const PlMazeEntry *entry = &entries[slot];

        if (entry->owner == maze->owner && entry->world == maze->world && entry->page >= page &&
            (next < 0 || entry->page < entries[next].page))
            next = (int)slot;
    }
    return next;
}

/* Counts the maze's checks as the game does. A group that the table leaves open stays so.
 * Returns: the page of the check that gives the verdict on @entry */
static guint find_last_page(const PlLayout *layout, const PlMazeEntry *entries,
                            const PlMazeEntry *entry, guint world)
{
    guint size = pl_layout_get_traits(layout, world).maze_group_size;
    guint count = 0, page = 0;

    for (int slot; (slot = find_slot_from(entries, count_slots(layout), entry, page + 1)) >= 0;) {
        page = entries[slot].page;
        if (++count != (size != PL_ANY_GROUP_SIZE
                            ? size
                            : pl_layout_read(layout, PL_SYMBOL_LOOP_GROUPS, slot)))
            continue;
        if (page >= entry->page)
            return page;
        count = 0;
    }
    return page + (size == PL_ANY_GROUP_SIZE);
}

/* Each series has restart offsets of its own, if it has mazes at all. */
static void follow_pointer(const PlGame *game, PlMazeEntry *entry, guint slot)
{
    const PlLayout *view =
        pl_layout_for_series(pl_game_get_layout(game), pl_pointer_get_series(entry->world));

    if (entry->world == PL_SPARE_BYTE || !pl_layout_has(view, PL_SYMBOL_LOOP_OFFSETS))
        return;
    entry->owner = pl_game_find_pointer(game, entry->world);
    entry->offset = pl_layout_read(view, PL_SYMBOL_LOOP_OFFSETS, slot);
}

static void find_owners(const PlGame *game, PlMazeEntry *entries, guint n_slots)
{
    if (has_pointers_for_keys(game)) {
        for (guint slot = 0; slot < n_slots; slot++)
            follow_pointer(game, &entries[slot], slot);
        return;
    }

    g_autoptr(GArray) routes = pl_game_list_routes(game);
    pl_maze_find_owners(game, routes, entries, n_slots);
}

static void read_tables(PlGame *game)
{
    const PlLayout *layout = pl_game_get_layout(game);
    PlMazeEntry entries[PL_TABLE_REACH] = { 0 };

    read_entries(layout, entries);
    if (has_pointers_for_keys(game))
        tell_series_apart(game, entries, count_slots(layout));
    drop_hidden_entries(entries, count_slots(layout));
    find_owners(game, entries, count_slots(layout));
    for (guint slot = 0; slot < count_slots(layout); slot++) {
        const PlMazeEntry *entry = &entries[slot];

        if (entry->owner == PL_NO_ID)
            continue;

        guint world = has_pointers_for_keys(game)
                          ? pl_game_get_first_place(game, entry->owner).world
                          : entry->world;
        pl_game_get_origin(game)->owned_loops[slot] = TRUE;
        add_loop(pl_game_edit_area(game, entry->owner), world, entry->page,
                 pl_layout_read(layout, PL_SYMBOL_LOOP_HEIGHTS, slot),
                 find_last_page(layout, entries, entry, world), entry->offset);
    }
}

/* How well a slot suits a loop, from the worst. */
typedef enum {
    SLOT_TAKEN,
    SLOT_OF_NO_AREA,
    SLOT_FREE,
    SLOT_ITS_OWN,
} SlotRating;

static SlotRating rate_slot(const PlGame *game, guint slot, guint8 key, guint8 page)
{
    const PlLayout *layout = pl_game_get_layout(game);
    guint world = pl_layout_read(layout, PL_SYMBOL_LOOP_WORLDS, slot);

    if (world == key && pl_layout_read(layout, PL_SYMBOL_LOOP_PAGES, slot) == page)
        return SLOT_ITS_OWN;
    return pl_game_get_origin(game)->owned_loops[slot] || world == PL_SPARE_BYTE ? SLOT_FREE
                                                                                 : SLOT_OF_NO_AREA;
}

static void write_to_slot(const PlGame *game, PlRomWriter *writer, PlMazeEntry *entries,
                          const PlArea *area, guint index)
{
    const PlLoop *loop = pl_area_loop(area, index);
    guint8 key = get_key(game, area, loop);
    guint best = 0;
    SlotRating best_rating = SLOT_TAKEN;

    for (guint slot = 0; slot < count_slots(writer->layout); slot++) {
        SlotRating rating =
            entries[slot].owner != PL_NO_ID ? SLOT_TAKEN : rate_slot(game, slot, key, loop->page);

        if (rating > best_rating) {
            best = slot;
            best_rating = rating;
        }
    }
    entries[best] =
        (PlMazeEntry){ key, loop->page, get_restart_offset(game, area, index), area->id };
    pl_rom_writer_set(writer, PL_SYMBOL_LOOP_WORLDS, best, key);
    pl_rom_writer_set(writer, PL_SYMBOL_LOOP_PAGES, best, loop->page);
    pl_rom_writer_set(writer, PL_SYMBOL_LOOP_HEIGHTS, best, loop->height);
    pl_rom_writer_set(writer, PL_SYMBOL_LOOP_GROUPS, best, pl_maze_count_group(game, area, loop));
    for (guint series = 0; series < pl_layout_count_series(writer->layout); series++) {
        PlRomWriter tables = pl_rom_writer_for_series(writer, series);

        pl_rom_writer_set(&tables, PL_SYMBOL_LOOP_OFFSETS, best, entries[best].offset);
    }
}

/* Entries that came with the ROM and belong to no area are kept for as long as they sleep. One that
 * the edits would wake is a check that nobody has seen, so it goes, with all its world's. */
static void clear_slots(const PlGame *game, PlRomWriter *writer, PlMazeEntry *entries)
{
    guint n_slots = count_slots(writer->layout);
    gboolean is_left_over[PL_TABLE_REACH], wakes[PL_N_WORLD_NUMBERS] = { 0 };

    for (guint slot = 0; slot < n_slots; slot++) {
        is_left_over[slot] = entries[slot].owner == PL_NO_ID;
        if (is_left_over[slot] && pl_game_get_origin(game)->owned_loops[slot])
            entries[slot].world = PL_SPARE_BYTE;
    }
    find_owners(game, entries, n_slots);
    for (guint slot = 0; slot < n_slots; slot++)
        wakes[entries[slot].world] |= is_left_over[slot] && entries[slot].owner != PL_NO_ID;
    for (guint slot = 0; slot < n_slots; slot++) {
        if (is_left_over[slot] &&
            (entries[slot].world == PL_SPARE_BYTE || wakes[entries[slot].world]))
            pl_rom_writer_set(writer, PL_SYMBOL_LOOP_WORLDS, slot, PL_SPARE_BYTE);
    }
}

static void write_tables(const PlGame *game, PlRomWriter *writer)
{
    PlMazeEntry entries[PL_TABLE_REACH] = { 0 };

    read_entries(writer->layout, entries);
    drop_hidden_entries(entries, count_slots(writer->layout));
    for (guint i = 0; i < pl_game_get_n_areas(game); i++) {
        const PlArea *area = pl_game_get_area_at(game, i);

        for (guint j = 0; j < area->loops->len && !pl_maze_is_own(game, area); j++)
            write_to_slot(game, writer, entries, area, j);
    }
    clear_slots(game, writer, entries);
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
    const guint8 *table = pl_game_get_rom_data(game) + lists->offset;

    for (guint i = 0; i < pl_game_get_n_areas(game); i++) {
        PlId id = pl_game_get_area_at(game, i)->id;
        const guint8 *word = table + 2 * pl_game_get_pointer(game, id);
        guint start = (word[0] | word[1] << 8) - lists->address;

        if (start < lists->size)
            read_list(game, pl_game_edit_area(game, id), table + start,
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
            entry[LIST_JOINED] = pl_loop_is_joined(loop);
            entry[LIST_OFFSET] = get_restart_offset(game, area, i);
            entry += LIST_ENTRY_SIZE;
        }
    }
    *entry = PL_SPARE_BYTE;
    return entry + 1;
}

static void write_lists(const PlGame *game, PlRomWriter *writer, const PlSegment *lists)
{
    guint8 *table = writer->bytes + lists->offset;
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

    if (pl_game_is_able(game, PL_ABILITY_MAZES))
        return PL_MAX_OWN_CHECKS;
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

gboolean pl_game_check_loop_table(const PlGame *game, GError **error)
{
    if (pl_game_count_loops(game) <= pl_game_get_loop_capacity(game))
        return TRUE;
    g_set_error(error, PL_GAME_ERROR, PL_GAME_ERROR_TABLE_FULL,
                _("The mazes have %u checks, and this ROM’s table holds %u."),
                pl_game_count_loops(game), pl_game_get_loop_capacity(game));
    return FALSE;
}

static gboolean read_mazes(PlGame *game, GError **error)
{
    PlSegment lists = find_lists(pl_game_get_layout(game));

    pl_own_checks_read(game);
    if (lists.size > 0)
        read_lists(game, &lists);
    else
        read_tables(game);
    return TRUE;
}

static gboolean write_mazes(const PlGame *game, PlRomWriter *writer, GError **error)
{
    PlSegment lists = find_lists(writer->layout);

    if (!pl_game_check_loop_table(game, error))
        return FALSE;

    g_autoptr(GArray) conflicts = pl_game_list_maze_conflicts(game);
    if (conflicts->len > 0) {
        g_autofree char *cause =
            pl_maze_conflict_describe(game, &g_array_index(conflicts, PlMazeConflict, 0));
        g_set_error_literal(error, PL_GAME_ERROR, PL_GAME_ERROR_INVALID, cause);
        return FALSE;
    }
    pl_own_checks_write(game, writer);
    if (lists.size > 0)
        write_lists(game, writer, &lists);
    else
        write_tables(game, writer);
    return TRUE;
}

static gboolean reads_back(const PlGame *game, const PlGame *saved)
{
    for (guint i = 0; i < pl_game_get_n_areas(game); i++) {
        const PlArea *area = pl_game_get_area_at(game, i);

        for (guint j = 0; j < area->loops->len; j++) {
            const PlLoop *meant = pl_area_loop(area, j);
            const PlLoop *found =
                pl_maze_find_check(saved, pl_game_get_area_at(saved, i), meant->world, meant->page);

            if (found == NULL || found->height != meant->height)
                return FALSE;
        }
    }
    return pl_game_count_loops(game) == pl_game_count_loops(saved);
}

/* Comparing */

static gboolean matches(const PlGame *a, const PlGame *b)
{
    return pl_game_areas_match(a, b, PL_DIFFERS_IN_LOOPS);
}

static void list_differences(const PlGame *game, const PlGame *base, GArray *changes)
{
    pl_differences_add_areas(changes, game, base, PL_DIFFERS_IN_LOOPS);
}

static gboolean merge_mazes(PlMerge *merge)
{
    return pl_merge_areas(merge, PL_DIFFERS_IN_LOOPS);
}

/* Serialising. The checks are few, so all are listed. */

static GVariant *serialise(const PlGame *game)
{
    GVariantBuilder checks = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a" CHECK_TYPE));

    for (guint i = 0; i < pl_game_get_n_areas(game); i++) {
        const PlArea *area = pl_game_get_area_at(game, i);

        for (guint j = 0; j < area->loops->len; j++) {
            const PlLoop *loop = pl_area_loop(area, j);

            g_variant_builder_add(&checks, CHECK_TYPE, area->id, loop->world, loop->page,
                                  loop->height, loop->restart_page, loop->source.known,
                                  loop->source.restart_page, loop->source.restart_offset);
        }
    }
    return g_variant_builder_end(&checks);
}

static gboolean deserialise(PlGame *game, GVariant *checks)
{
    PlArea *areas[PL_N_POINTERS] = { 0 };

    for (guint i = 0; i < pl_game_get_n_areas(game); i++) {
        areas[i] = pl_game_edit_area(game, pl_game_get_area_at(game, i)->id);
        g_array_set_size(areas[i]->loops, 0);
    }
    for (gsize i = 0; i < g_variant_n_children(checks); i++) {
        PlId area = PL_NO_ID;
        PlLoop loop = { 0 };

        g_variant_get_child(checks, i, CHECK_TYPE, &area, &loop.world, &loop.page, &loop.height,
                            &loop.restart_page, &loop.source.known, &loop.source.restart_page,
                            &loop.source.restart_offset);
        int index = pl_game_find_index(game, area);
        if (index < 0)
            return FALSE;
        pl_area_add_loop(areas[index], &loop);
    }
    return TRUE;
}

const PlPart pl_part_mazes = {
    .label = N_("Mazes"),
    .read = read_mazes,
    .write = write_mazes,
    .reads_back = reads_back,
    .equal = pl_game_has_equal_areas,
    .matches = matches,
    .list_differences = list_differences,
    .type = "a" CHECK_TYPE,
    .serialise = serialise,
    .deserialise = deserialise,
    .merge = merge_mazes,
};
