/* Bytes alone cannot be merged where they are levels: either side may have moved every stream. So
 * the levels are merged as levels, and the rest of the file comes from the other tool. */
#include "game/io/pl-merge.h"

#include <glib/gi18n.h>

#include "game/io/pl-differences.h"
#include "game/io/pl-edits-file.h"
#include "game/io/pl-likeness.h"
#include "game/model/pl-place.h"
#include "game/model/pl-worlds.h"
#include "game/parts/pl-merge-area.h"
#include "level/model/pl-phrase.h"

G_DEFINE_QUARK(pl_merge_error, pl_merge_error)

typedef struct {
    const PlGame *ours, *base, *theirs;
    PlMergeChoice choice;
    GString *conflicts; /* their names */
} Merge;

/* Comparing. Ids mean nothing between games, so everything goes by pointer. */

static const PlArea *find_counterpart(const PlGame *game, const PlGame *other, const PlArea *area)
{
    return pl_game_get_area(game, pl_game_find_pointer(game, pl_game_get_pointer(other, area->id)));
}

static gboolean has_pointers_of(const PlGame *game, const PlGame *other)
{
    for (guint i = 0; i < pl_game_get_n_areas(other); i++) {
        if (find_counterpart(game, other, pl_game_get_area_at(other, i)) == NULL)
            return FALSE;
    }
    return TRUE;
}

/* Returns: (transfer full): the worlds with pointers for ids, and zeros wherever nothing counts */
static PlWorlds *spell_worlds(const PlGame *game)
{
    const PlWorlds *worlds = pl_game_get_worlds(game);
    PlWorlds *spelled = g_new0(PlWorlds, 1);

    spelled->n_worlds = worlds->n_worlds;
    spelled->last_world = worlds->last_world;
    memcpy(spelled->warps, worlds->warps, sizeof worlds->warps);
    for (guint i = 0; i < worlds->n_worlds; i++) {
        const PlWorld *world = &worlds->worlds[i];
        PlWorld *copy = &spelled->worlds[i];

        copy->n_stages = world->n_stages;
        copy->coin_quota = world->coin_quota;
        memcpy(copy->halfway_pages, world->halfway_pages, sizeof world->halfway_pages);
        for (guint stage = 0; stage < world->n_stages; stage++)
            copy->stages[stage].pointer = pl_game_get_stage_pointer(game, &world->stages[stage]);
    }
    return spelled;
}

static gboolean have_same_levels(const PlGame *a, const PlGame *b)
{
    g_autofree PlWorlds *first = spell_worlds(a);
    g_autofree PlWorlds *second = spell_worlds(b);
    gboolean same =
        pl_worlds_equal(first, second) && has_pointers_of(a, b) && has_pointers_of(b, a);

    for (guint i = 0; same && i < pl_game_get_n_areas(a); i++) {
        const PlArea *area = pl_game_get_area_at(a, i);
        same = pl_area_compare(area, find_counterpart(b, a, area), pl_game_get_catalogue(a)) == 0;
    }
    return same;
}

static gboolean have_same_size(const PlGame *a, const PlGame *b)
{
    return g_bytes_get_size(pl_rom_get_bytes(pl_game_get_rom(a))) ==
           g_bytes_get_size(pl_rom_get_bytes(pl_game_get_rom(b)));
}

/* Our levels into their game */

/* Where one side has put another level, the other's changes mean nothing. */
static gboolean are_one_level(const PlArea *ours, const PlArea *base, const PlArea *theirs,
                              const PlCatalogue *catalogue)
{
    return pl_area_compare(theirs, base, catalogue) == 0 ||
           !(pl_area_compare(theirs, ours, catalogue) & PL_DIFFERS_IN_OBJECTS) ||
           (pl_area_is_version_of(ours, base) && pl_area_is_version_of(theirs, base));
}

static void merge_area(Merge *merge, PlGame *merged, const PlArea *ours)
{
    const PlCatalogue *catalogue = pl_game_get_catalogue(merged);
    const PlArea *base = find_counterpart(merge->base, merge->ours, ours);
    const PlArea *theirs = find_counterpart(merge->theirs, merge->ours, ours);

    if (pl_area_compare(ours, base, catalogue) == 0)
        return;

    g_autoptr(PlArea) area = are_one_level(ours, base, theirs, catalogue)
                                 ? pl_merge_area(ours, base, theirs, catalogue)
                                 : NULL;
    if (area == NULL) {
        g_autofree char *name = pl_game_describe_area(merge->ours, ours->id);
        pl_phrase_add_item(merge->conflicts, name);
    }
    if (area != NULL || merge->choice != PL_MERGE_TAKE_THEIRS)
        pl_game_replace_area(merged, theirs->id, area != NULL ? area : ours);
}

/* @theirs becomes the result. Returns: %FALSE for a conflict */
static gboolean merge_value(const Merge *merge, const void *ours, const void *base, void *theirs,
                            gsize size)
{
    if (memcmp(ours, base, size) == 0 || memcmp(ours, theirs, size) == 0)
        return TRUE;

    gboolean is_free = memcmp(theirs, base, size) == 0;
    if (is_free || merge->choice != PL_MERGE_TAKE_THEIRS)
        memcpy(theirs, ours, size);
    return is_free;
}

static void merge_worlds(Merge *merge, PlGame *merged)
{
    g_autofree PlWorlds *ours = spell_worlds(merge->ours);
    g_autofree PlWorlds *base = spell_worlds(merge->base);
    g_autofree PlWorlds *result = spell_worlds(merge->theirs);
    gboolean agree = TRUE;

#define MERGE(member) \
    merge_value(merge, &ours->member, &base->member, &result->member, sizeof ours->member)
    agree &= MERGE(n_worlds);
    agree &= MERGE(last_world);
    for (guint i = 0; i < PL_MAX_WARPS; i++)
        agree &= MERGE(warps[i]);
    for (guint world = 0; world < PL_MAX_WORLDS; world++)
        agree &= MERGE(worlds[world]);
#undef MERGE
    if (!agree)
        pl_phrase_add_item(merge->conflicts, _("the worlds"));

    for (guint i = 0; i < result->n_worlds; i++) {
        PlWorld *world = &result->worlds[i];
        for (guint stage = 0; stage < world->n_stages; stage++)
            world->stages[stage].area = pl_game_find_pointer(
                merged, pl_pointer_in_series(world->stages[stage].pointer,
                                             pl_game_get_traits(merged, i).series));
    }
    *pl_game_edit_worlds(merged) = *result;
}

static PlGame *merge_levels(Merge *merge, GError **error)
{
    g_autoptr(PlGame) merged = pl_game_copy(merge->theirs);

    for (guint i = 0; i < pl_game_get_n_areas(merge->ours); i++)
        merge_area(merge, merged, pl_game_get_area_at(merge->ours, i));
    merge_worlds(merge, merged);
    if (merge->conflicts->len == 0 || merge->choice != PL_MERGE_ASK)
        return g_steal_pointer(&merged);

    g_set_error(error, PL_MERGE_ERROR, PL_MERGE_ERROR_CONFLICT,
                _("You have both changed the same thing in: %s. Whose should stay there? All "
                  "other changes of both are kept."),
                merge->conflicts->str);
    return NULL;
}

/* Their bytes under our game: for when we have added areas, or expanded the ROM */

static gboolean merge_bytes(guint8 *ours, const guint8 *base, const guint8 *theirs, gsize size)
{
    for (gsize i = 0; i < size; i++) {
        if (ours[i] == base[i])
            ours[i] = theirs[i];
        else if (theirs[i] != base[i] && theirs[i] != ours[i])
            return FALSE;
    }
    return TRUE;
}

/* Returns: (transfer full) (nullable): @ours with the bytes that @theirs changed of @base */
static PlRom *merge_roms(PlRom *ours, PlRom *base, PlRom *theirs)
{
    gsize size = 0;
    gconstpointer data = g_bytes_get_data(pl_rom_get_bytes(ours), &size);
    guint8 *bytes = g_memdup2(data, size);
    g_autoptr(GBytes) image = g_bytes_new_take(bytes, size);

    if (pl_rom_get_n_sections(ours) != pl_rom_get_n_sections(base) ||
        pl_rom_get_n_sections(theirs) != pl_rom_get_n_sections(base))
        return NULL;

    for (guint i = 0; i < pl_rom_get_n_sections(base); i++) {
        const PlRomSection *before = pl_rom_get_section(base, i);
        const PlRomSection *our_part = pl_rom_get_section(ours, i);
        const PlRomSection *their_part = pl_rom_get_section(theirs, i);

        if (their_part->size != before->size)
            return NULL;
        if (memcmp(their_part->data, before->data, before->size) != 0 &&
            (our_part->size != before->size ||
             !merge_bytes(bytes + our_part->offset, before->data, their_part->data, before->size)))
            return NULL;
    }
    return pl_rom_revise(ours, image, NULL);
}

static PlGame *move_onto_their_bytes(const Merge *merge)
{
    PlRom *our_rom = pl_game_get_rom(merge->ours);
    g_autoptr(PlRom) rom =
        merge_roms(our_rom, pl_game_get_rom(merge->base), pl_game_get_rom(merge->theirs));
    g_autoptr(PlGame) merged = rom != NULL ? pl_game_new(rom, NULL) : NULL;
    g_autofree char *edits = pl_game_to_json(merge->ours);

    if (merged == NULL || !pl_game_load_json(merged, edits, NULL) ||
        !have_same_levels(merged, merge->ours))
        return NULL;
    return g_steal_pointer(&merged);
}

static PlGame *merge_games(Merge *merge, GError **error)
{
    if (have_same_size(merge->ours, merge->base)) {
        if (have_same_levels(merge->ours, merge->base))
            return pl_game_copy(merge->theirs);
        if (has_pointers_of(merge->ours, merge->base) &&
            has_pointers_of(merge->base, merge->ours) &&
            has_pointers_of(merge->theirs, merge->ours))
            return merge_levels(merge, error);
    }
    if (have_same_size(merge->ours, merge->theirs) && have_same_levels(merge->ours, merge->theirs))
        return pl_game_copy(merge->theirs);

    PlGame *merged =
        have_same_levels(merge->theirs, merge->base) ? move_onto_their_bytes(merge) : NULL;
    if (merged != NULL)
        return merged;
    if (merge->choice != PL_MERGE_ASK)
        return pl_game_copy(merge->choice == PL_MERGE_KEEP_OURS ? merge->ours : merge->theirs);

    g_set_error_literal(error, PL_MERGE_ERROR, PL_MERGE_ERROR_CONFLICT,
                        _("You have both rearranged the same bytes, so only one version can stay. "
                          "Taking theirs can be undone; if you keep yours, theirs becomes the "
                          "backup when you save."));
    return NULL;
}

PlGame *pl_merge(const PlGame *ours, PlRom *base, const PlGame *theirs, PlMergeChoice choice,
                 GError **error)
{
    g_autoptr(PlGame) base_game = pl_game_new(base, error);
    g_autoptr(GString) conflicts = g_string_new(NULL);

    if (base_game == NULL)
        return NULL;
    if (!pl_game_is_same_title(theirs, ours) || !pl_game_is_version_of(theirs, base_game)) {
        g_set_error(error, PL_MERGE_ERROR, PL_MERGE_ERROR_OTHER_GAME,
                    pl_game_is_same_title(theirs, ours)
                        ? _("Another program has replaced it with %s, which has other levels.")
                        : _("Another program has replaced it with %s."),
                    _(pl_game_get_layout(theirs)->release));
        return NULL;
    }
    return merge_games(&(Merge){ ours, base_game, theirs, choice, conflicts }, error);
}
