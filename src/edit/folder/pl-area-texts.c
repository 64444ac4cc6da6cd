#include "edit/folder/pl-area-texts.h"

#include "edit/folder/pl-folder.h"
#include "game/model/pl-place.h"

/* Names */

/* Returns: the page of the first link of its level to the room in @place; or -1 */
static int find_door_page(const PlGame *game, const PlPlace *place)
{
    const PlWorld *world = &pl_game_get_worlds(game)->worlds[place->world];
    const PlArea *level = pl_game_get_area(game, world->stages[place->area_number].area);

    for (guint i = 0; level != NULL && i < level->enemies->len; i++) {
        const PlEnemy *enemy = pl_area_enemy(level, i);

        if (enemy->kind == PL_ENEMY_LINK && enemy->link.target == place->area)
            return enemy->column / PL_PAGE_COLUMNS;
    }
    return -1;
}

static char *label_area(const PlGame *game, PlId id)
{
    PlPlace place = pl_game_get_first_place(game, id);
    g_autofree char *name = pl_place_get_level_name(game, &place);
    g_autofree char *level = g_ascii_strdown(name, -1);

    if (place.role == PL_PLACE_UNUSED)
        return g_strdup("unused");
    if (place.role != PL_PLACE_ROOM)
        return g_strconcat("level-", level, NULL);

    int page = find_door_page(game, &place);
    return page >= 0 ? g_strdup_printf("room-of-%s-page-%d", level, page)
                     : g_strconcat("room-of-", level, NULL);
}

static gboolean is_taken(GFile *folder, const char *file)
{
    g_autofree char *name = pl_folder_name_area(file);
    g_autoptr(GFile) child = g_file_resolve_relative_path(folder, name);

    return g_file_query_exists(child, NULL);
}

static char *name_new_area(const PlGame *game, guint8 pointer, GFile *folder, gboolean is_late)
{
    g_autofree char *label = label_area(game, pl_game_find_pointer(game, pointer));
    char *name = is_late ? NULL : pl_roster_name_plainly(pointer);

    for (guint copy = 1; name == NULL || is_taken(folder, name); copy++) {
        g_free(name);
        name = copy == 1 ? g_strdup_printf("0x%02x-%s.json", pointer, label)
                         : g_strdup_printf("0x%02x-%s-%u.json", pointer, label, copy);
    }
    return name;
}

PlRoster *pl_area_texts_name(const PlGame *game, GFile *folder, const PlRoster *old)
{
    PlRoster *roster = pl_roster_new();

    for (guint rank = 0; rank < PL_N_RANKS; rank++) {
        PlAreaRow before = pl_roster_get_row(old, rank), after = pl_game_get_area_row(game, rank);
        guint first = rank * PL_AREAS_PER_TYPE;
        int origins[PL_AREAS_PER_TYPE];

        pl_area_row_follow(&before, &after, origins);
        for (guint i = 0; i < after.count; i++) {
            const PlListedArea *kept = origins[i] >= 0 ? old->seats[first + origins[i]] : NULL;

            pl_roster_add(roster,
                          kept != NULL ? g_strdup(kept->name)
                                       : name_new_area(game, first + i, folder, origins[i] < 0),
                          first + i);
        }
    }
    return roster;
}

/* Texts */

static GBytes **find_source(PlArea *area, PlStreamKind kind)
{
    return kind == PL_STREAM_OBJECTS ? &area->object_source : &area->enemy_source;
}

/* Gives @area the nullable @source if that changes none of its bytes. Returns: whether it did */
static gboolean try_source(PlArea *area, PlStreamKind kind, GBytes *source,
                           const PlCatalogue *catalogue)
{
    g_autoptr(PlArea) trial = pl_area_copy(area);
    GBytes *own = *find_source(trial, kind);

    *find_source(trial, kind) = source != NULL ? g_bytes_ref(source) : NULL;
    g_bytes_unref(own);
    if (!pl_area_has_same_stream(area, trial, kind, catalogue))
        return FALSE;
    own = *find_source(area, kind);
    *find_source(area, kind) = *find_source(trial, kind);
    *find_source(trial, kind) = own;
    return TRUE;
}

/* A source is one line that changes with every edit, so any two edits would conflict. Only its
 * paging counts: it is left out where that is the usual one, and else stays as it was if it can. */
static void calm_sources(PlArea *area, PlArea *old, const PlCatalogue *catalogue)
{
    for (PlStreamKind kind = 0; kind < PL_N_STREAMS; kind++) {
        if (pl_area_is_cut_short(area, kind))
            g_clear_pointer(find_source(area, kind), g_bytes_unref);
        else if (!try_source(area, kind, NULL, catalogue) && old != NULL)
            try_source(area, kind, *find_source(old, kind), catalogue);
    }
    for (guint i = 0; area->object_source == NULL && i < area->loops->len; i++)
        pl_area_loop(area, i)->source.known = FALSE;
}

static PlAreaTies tie_area(const PlRoster *roster, const PlListedArea *listed, const PlArea *area)
{
    PlAreaTies ties = pl_area_ties_make();

    if (pl_roster_cite(roster, listed->pointer) != NULL)
        ties.pointer = listed->pointer;
    for (guint i = 0; i < area->enemies->len; i++) {
        const PlEnemy *enemy = pl_area_enemy(area, i);

        if (enemy->kind == PL_ENEMY_LINK)
            g_hash_table_insert(
                ties.files, GUINT_TO_POINTER(enemy->id),
                g_strdup(pl_roster_cite(roster, pl_link_get_pointer(&enemy->link))));
    }
    return ties;
}

static char *write_area(const PlArea *area, const PlAreaTies *ties, PlArea *old,
                        const PlCatalogue *catalogue)
{
    g_autoptr(PlArea) sorted = pl_area_copy_sorted(area);

    calm_sources(sorted, old, catalogue);
    return pl_area_file_write_tied(sorted, catalogue, ties);
}

GBytes *pl_area_texts_write(const PlGame *game, const PlRoster *roster, const PlListedArea *listed,
                            const PlListedArea *old)
{
    const PlCatalogue *catalogue = pl_game_get_catalogue(game);
    const PlArea *area = pl_game_get_area(game, pl_game_find_pointer(game, listed->pointer));
    PlArea *old_area = old != NULL ? old->area : NULL;
    g_auto(PlAreaTies) ties = tie_area(roster, listed, area);
    g_autofree char *text = write_area(area, &ties, old_area, catalogue);
    g_autofree char *old_text = NULL;

    if (old_area != NULL) {
        old_area->is_copied = area->is_copied;
        old_area->abilities = area->abilities;
        old_text = write_area(old_area, &old->ties, NULL, catalogue);
    }
    return g_strcmp0(text, old_text) != 0 ? g_bytes_new(text, strlen(text)) : NULL;
}
