#include "game/model/pl-maze-owners.h"

#include <glib/gi18n.h>

#include "game/model/pl-maze-course.h"
#include "game/model/pl-mazes.h"
#include "game/model/pl-routes.h"
#include "game/model/pl-worlds.h"

/* How well a restart offset suits a stream, from the worst. */
typedef enum {
    FIT_NONE,
    FIT_RECORD,     /* it is that of the first record from the restart page on */
    FIT_ANY_SKIP,   /* it is at or just after a page skip */
    FIT_SKIP,       /* both */
    FIT_MAZE_SKIP,  /* and it has some mark, or a page flag would have done */
    FIT_GROUP_MARK, /* the mark for a later check, with which it may count together */
    FIT_OWN_MARK,   /* see pl_restart_mark() */
} Fit;

/* How sure it is that an entry is an area's, from the least. */
typedef enum {
    RANK_NONE,
    RANK_IN_OTHER_WORLD,
    RANK_LIKELY,
    RANK_PLAYED,
    RANK_MARKED,
    RANK_PLAYED_WITH_SKIP,
} Rank;

/* What speaks for an area. */
typedef struct {
    Rank rank;
    Fit fit;
    gboolean is_in_world, is_unused, has_commands;
    gboolean arms;  /* it would make the check if it were entered at its start */
    gboolean plays; /* it does make it */
} Claim;

typedef struct {
    const PlGame *game;
    const GArray *routes;
    PlMazeEntry *entries;
    guint n_entries;
} Search;

static int get_record_page(const PlStream *stream, guint index)
{
    return index < stream->records->len
               ? g_array_index(stream->records, PlRecord, index).column / PL_PAGE_COLUMNS
               : PL_N_PAGE_NUMBERS;
}

static gboolean is_skip(const PlStream *stream, guint index)
{
    return index < stream->records->len &&
           g_array_index(stream->records, PlRecord, index).item == PL_NO_ID;
}

/* Checks that count together restart where the last of them does, and so share its offset. */
static gboolean may_restart_with(const PlMazeEntry *entry, const PlMazeEntry *other)
{
    return other->world == entry->world && other->offset == entry->offset &&
           other->page >= entry->page;
}

static int get_mark(const PlStream *stream, guint index)
{
    const guint8 *records = (const guint8 *)g_bytes_get_data(stream->bytes, NULL) + PL_HEADER_SIZE;

    return pl_record_column(records + index * PL_RECORD_SIZE);
}

/* A page skip that has some mark, or for which a page flag would have done */
static gboolean is_maze_skip(const PlStream *stream, guint index)
{
    int page_before = index > 0 ? get_record_page(stream, index - 1) : 0;

    return is_skip(stream, index) &&
           (get_mark(stream, index) != 0 || get_record_page(stream, index) <= page_before + 1);
}

static Fit measure_fit_at(const PlStream *stream, guint index, guint world, int restart_page)
{
    int page = get_record_page(stream, index);
    int page_before = index > 0 ? get_record_page(stream, index - 1) : -1;
    gboolean is_first = page_before < restart_page && page >= restart_page;

    if (!is_skip(stream, index))
        return is_first ? FIT_RECORD : FIT_NONE;
    if (!is_first)
        return FIT_ANY_SKIP;
    if (get_mark(stream, index) == pl_restart_mark(world, restart_page))
        return FIT_OWN_MARK;
    return is_maze_skip(stream, index) ? FIT_MAZE_SKIP : FIT_SKIP;
}

static Fit measure_fit(const Search *search, const PlMazeEntry *entry, const PlStream *stream)
{
    guint index = entry->offset / PL_RECORD_SIZE;
    Fit best = FIT_NONE;

    if (entry->offset % PL_RECORD_SIZE != 0 || index > stream->records->len)
        return FIT_NONE;
    if (index > 0 && is_skip(stream, index - 1) && !is_skip(stream, index))
        index--;
    for (guint i = 0; i < search->n_entries; i++) {
        if (!may_restart_with(entry, &search->entries[i]))
            continue;

        Fit fit = measure_fit_at(stream, index, entry->world,
                                 pl_loop_find_restart_page(search->entries[i].page));
        if (search->entries[i].page != entry->page)
            fit = MIN(fit, FIT_GROUP_MARK);
        best = MAX(best, fit);
    }
    return best;
}

static Rank rank_claim(const Claim *claim)
{
    if (claim->plays)
        return claim->fit >= FIT_ANY_SKIP ? RANK_PLAYED_WITH_SKIP : RANK_PLAYED;

    gboolean fits = claim->fit >= (claim->has_commands ? FIT_ANY_SKIP : FIT_MAZE_SKIP);
    if (!claim->is_in_world && !claim->is_unused)
        return fits ? RANK_IN_OTHER_WORLD : RANK_NONE;
    if (claim->fit >= FIT_GROUP_MARK)
        return RANK_MARKED;
    return fits || claim->arms ? RANK_LIKELY : RANK_NONE;
}

static gboolean is_stronger(const Claim *a, const Claim *b)
{
    const int leads[] = { (int)a->rank - (int)b->rank, (int)a->fit - (int)b->fit,
                          a->is_in_world - b->is_in_world, a->arms - b->arms,
                          a->has_commands - b->has_commands };

    for (gsize i = 0; i < G_N_ELEMENTS(leads); i++) {
        if (leads[i] != 0)
            return leads[i] > 0;
    }
    return FALSE;
}

static guint find_worlds(const GArray *routes, PlId area)
{
    guint worlds = 0;

    for (guint i = 0; i < routes->len; i++)
        worlds |= (guint)(pl_route_at(routes, i)->area == area) << pl_route_at(routes, i)->world;
    return worlds;
}

/* Gives @area those entries of @world to which it has a stronger claim than @best. */
static void press_claims(const Search *search, const PlArea *area, guint world, Claim *best)
{
    const PlStream *stream = pl_game_get_stream(search->game, area->id, PL_STREAM_OBJECTS);
    guint worlds = find_worlds(search->routes, area->id);
    Claim claim = { .is_in_world = worlds >> world & 1,
                    .is_unused = worlds == 0,
                    .has_commands = pl_maze_has_commands(area) };
    PlTally from_start = { 0 }, as_played = { 0 };

    if ((claim.is_in_world || claim.is_unused) && claim.has_commands) {
        g_autoptr(PlCourse) course = pl_course_new(search->game, area, world);
        PlPageSet checks = { 0 };

        for (guint i = 0; i < search->n_entries; i++)
            checks.has[search->entries[i].page] |= search->entries[i].world == world;
        pl_tally_add(&from_start, pl_course_enter(course, &checks, 0, G_MAXINT16));
        as_played = pl_course_tally(course, &checks, search->routes);
    }
    for (guint i = 0; i < search->n_entries; i++) {
        PlMazeEntry *entry = &search->entries[i];

        if (entry->world != world || entry->page < PL_FIRST_CHECK_PAGE)
            continue;
        claim.arms = from_start.made.has[entry->page];
        claim.plays = as_played.made.has[entry->page];
        claim.fit = measure_fit(search, entry, stream);
        claim.rank = rank_claim(&claim);
        if (claim.rank != RANK_NONE && is_stronger(&claim, &best[i])) {
            best[i] = claim;
            entry->owner = area->id;
        }
    }
}

/* By rank_claim(), an area without commands needs FIT_MAZE_SKIP or better for any claim. */
gboolean pl_maze_involves_area(const PlGame *game, const PlArea *area)
{
    const PlStream *stream = pl_game_get_stream(game, area->id, PL_STREAM_OBJECTS);

    for (guint i = 0; i < stream->records->len; i++) {
        if (is_maze_skip(stream, i))
            return TRUE;
    }
    return area->loops->len > 0 || pl_maze_has_commands(area);
}

void pl_maze_find_owners(const PlGame *game, const GArray *routes, PlMazeEntry *entries,
                         guint n_entries)
{
    g_autofree Claim *best = g_new0(Claim, n_entries);
    Search search = { game, routes, entries, n_entries };
    guint worlds = 0;

    for (guint i = 0; i < n_entries; i++) {
        entries[i].owner = PL_NO_ID;
        if (entries[i].world < PL_MAX_WORLDS)
            worlds |= 1U << entries[i].world;
    }
    for (guint world = 0; world < PL_MAX_WORLDS; world++) {
        for (guint i = 0; worlds >> world & 1 && i < pl_game_get_n_areas(game); i++) {
            if (!pl_maze_is_own(game, pl_game_get_area_at(game, i)))
                press_claims(&search, pl_game_get_area_at(game, i), world, best);
        }
    }
}

/* Returns: whether @area has more commands before the page of @entry than earlier entries need */
static gboolean has_spare_command(const Search *search, const PlMazeEntry *entry,
                                  const PlArea *area)
{
    int n_spare = 0;

    for (guint i = 0; i < area->objects->len; i++) {
        const PlObject *object = pl_area_object(area, i);

        n_spare += object->kind == PL_OBJECT_LOOP && object->column < entry->page * PL_PAGE_COLUMNS;
    }
    for (const PlMazeEntry *other = search->entries; other < entry; other++)
        n_spare -= other->owner == area->id && other->page <= entry->page;
    return n_spare > 0;
}

/* jGreatEd writes one entry for each loop command, with the offset of a page skip. */
static Claim claim_for_level(const Search *search, const PlMazeEntry *entry, PlId id)
{
    const PlArea *area = pl_game_get_area(search->game, id);

    return (Claim){
        .rank = has_spare_command(search, entry, area) ? RANK_LIKELY : RANK_NONE,
        .fit = measure_fit(search, entry, pl_game_get_stream(search->game, id, PL_STREAM_OBJECTS)),
        .is_in_world = TRUE,
        .has_commands = pl_maze_has_commands(area),
    };
}

void pl_maze_find_levels(const PlGame *game, PlMazeEntry *entries, guint n_entries)
{
    const PlWorlds *worlds = pl_game_get_worlds(game);
    Search search = { game, NULL, entries, n_entries };

    for (PlMazeEntry *entry = entries; entry < entries + n_entries; entry++) {
        Claim best = { RANK_NONE };

        /* A key that no level has may still name a room. */
        entry->owner = pl_game_find_pointer(game, entry->world);
        for (const PlWorld *world = worlds->worlds; world < worlds->worlds + worlds->n_worlds;
             world++) {
            for (const PlStage *stage = world->stages; stage < world->stages + world->n_stages;
                 stage++) {
                if (stage->pointer != entry->world || stage->area == PL_NO_ID)
                    continue;

                Claim claim = claim_for_level(&search, entry, stage->area);
                if (is_stronger(&claim, &best)) {
                    best = claim;
                    entry->owner = stage->area;
                }
            }
        }
    }
}

/* Conflicts */

/* Returns: (transfer full): the PlMazeEntry of each check of the game's, with its true owner */
static GArray *list_entries(const PlGame *game)
{
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(PlMazeEntry));

    for (guint i = 0; i < pl_game_get_n_areas(game); i++) {
        const PlArea *area = pl_game_get_area_at(game, i);
        guint n_checks = pl_maze_is_own(game, area) ? 0 : area->loops->len;

        for (guint j = 0; j < n_checks; j++) {
            const GArray *restarts =
                pl_game_get_stream(game, area->id, PL_STREAM_OBJECTS)->restarts;
            const PlLoop *loop = pl_area_loop(area, j);
            PlMazeEntry entry = { loop->world, loop->page, g_array_index(restarts, guint, j),
                                  area->id, loop->id };

            g_array_append_val(entries, entry);
        }
    }
    return entries;
}

/* Returns: the area of another of @entries that has the place of @entry, or PL_NO_ID */
static PlId find_clash(const GArray *entries, const PlMazeEntry *entry, gboolean by_area)
{
    for (guint i = 0; i < entries->len; i++) {
        const PlMazeEntry *other = &g_array_index(entries, PlMazeEntry, i);

        if (other != entry && other->page == entry->page &&
            (by_area ? other->owner == entry->owner : other->world == entry->world))
            return other->owner;
    }
    return PL_NO_ID;
}

/* An area's own checks can only be in each other's way. */
static void add_own_clashes(const PlGame *game, const PlArea *area, GArray *conflicts)
{
    for (guint i = 0; i < area->loops->len; i++) {
        const PlLoop *loop = pl_area_loop(area, i);
        PlMazeConflict clash = { PL_MAZE_CLASH, area->id, loop->id, area->id };

        if (pl_maze_find_check(game, area, loop->world, loop->page) != loop)
            g_array_append_val(conflicts, clash);
    }
}

GArray *pl_game_list_maze_conflicts(const PlGame *game)
{
    g_autoptr(GArray) routes = pl_game_list_routes(game);
    gboolean by_area = pl_game_keys_mazes_by_area(game);
    g_autoptr(GArray) meant = list_entries(game);
    g_autoptr(GArray) found = g_array_copy(meant);
    GArray *conflicts = g_array_new(FALSE, FALSE, sizeof(PlMazeConflict));

    if (!by_area)
        pl_maze_find_owners(game, routes, (PlMazeEntry *)(void *)found->data, found->len);
    for (guint i = 0; i < meant->len; i++) {
        const PlMazeEntry *entry = &g_array_index(meant, PlMazeEntry, i);
        PlMazeConflict conflict = { PL_MAZE_CLASH, entry->owner, entry->loop,
                                    find_clash(meant, entry, by_area) };

        if (conflict.other == PL_NO_ID) {
            conflict.other = g_array_index(found, PlMazeEntry, i).owner;
            conflict.fault = conflict.other != PL_NO_ID ? PL_MAZE_AMBIGUOUS : PL_MAZE_TRACELESS;
        }
        if (conflict.fault == PL_MAZE_CLASH || conflict.other != conflict.area)
            g_array_append_val(conflicts, conflict);
    }
    for (guint i = 0; i < pl_game_get_n_areas(game); i++) {
        if (pl_maze_is_own(game, pl_game_get_area_at(game, i)))
            add_own_clashes(game, pl_game_get_area_at(game, i), conflicts);
    }
    return conflicts;
}

char *pl_maze_conflict_describe(const PlGame *game, const PlMazeConflict *conflict)
{
    const PlLoop *loop = pl_area_find_loop(pl_game_get_area(game, conflict->area), conflict->loop);
    int column = pl_loop_get_column(loop);
    g_autofree char *world = pl_game_get_world_name(game, loop->world);
    g_autofree char *name = pl_game_describe_area(game, conflict->area);

    if (conflict->fault == PL_MAZE_TRACELESS)
        return g_strdup_printf(_("The maze check in column %d of %s cannot be saved: the game "
                                 "never makes it, so nothing in the ROM ties it to this area."),
                               column, name);
    if (conflict->other == conflict->area)
        return g_strdup_printf(
            _("%s has two maze checks in column %d, and the game keeps only one. Remove one."),
            name, column);

    g_autofree char *other = pl_game_describe_area(game, conflict->other);
    if (conflict->fault == PL_MAZE_CLASH)
        return g_strdup_printf(_("%s and %s both have a maze check in column %d, and the game "
                                 "keeps only one there for all of world %s. Move or remove one."),
                               name, other, column, world);
    return g_strdup_printf(_("The maze check in column %d of %s cannot be saved: in the ROM it "
                             "would be one of %s, since the game lists checks only by world."),
                           column, name, other);
}
