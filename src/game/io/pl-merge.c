/* Bytes alone cannot be merged where they are levels: either side may have moved every stream. So
 * each part merges itself, and the rest of the file comes from the other tool. */
#include "game/io/pl-merge.h"

#include <glib/gi18n.h>

#include "game/io/pl-claim.h"
#include "game/io/pl-expand.h"
#include "game/io/pl-open.h"
#include "game/storage/pl-overlap.h"

G_DEFINE_QUARK(pl_merge_error, pl_merge_error)

/* Our parts into their game */

/* Returns: whether the result has our changes now, or else conflicts over them */
static gboolean merge_into_theirs(PlMerge *merge)
{
    /* Their ROM must have the room that we have made. */
    if (pl_game_get_rom_size(merge->ours) != pl_game_get_rom_size(merge->base) &&
        pl_game_get_rom_size(merge->ours) != pl_game_get_rom_size(merge->theirs))
        return FALSE;
    merge->result = pl_game_carry_claims(merge->ours, merge->base, merge->theirs);
    for (PlPartId id = 0; id < PL_N_PARTS; id++) {
        const PlPart *part = pl_game_get_part(merge->ours, id);

        if (!part->matches(merge->ours, merge->base) &&
            !part->matches(merge->ours, merge->theirs) && !part->merge(merge))
            return FALSE;
    }
    return TRUE;
}

/* A new area comes last in its type, so the others keep their pointers. Once both other games have
 * ours too, all three have the same. Returns: whether they could be given them */
static gboolean hand_over_new_areas(const PlGame *ours, PlGame *base, PlGame *theirs)
{
    for (guint i = 0; i < pl_game_get_n_areas(ours); i++) {
        const PlArea *area = pl_game_get_area_at(ours, i);
        guint8 pointer = pl_game_get_pointer(ours, area->id);

        if (pl_game_find_pointer(base, pointer) == PL_NO_ID &&
            (pl_game_find_pointer(theirs, pointer) != PL_NO_ID ||
             pl_game_add_area(base, area, NULL) == PL_NO_ID ||
             pl_game_add_area(theirs, area, NULL) == PL_NO_ID))
            return FALSE;
    }
    return TRUE;
}

static gboolean merge_with_new_areas(PlMerge *merge)
{
    g_autoptr(PlGame) base = pl_game_copy(merge->base);
    g_autoptr(PlGame) theirs = pl_game_copy(merge->theirs);
    PlMerge widened = { merge->ours, base, theirs, merge->choice, .conflicts = merge->conflicts };

    if (pl_game_get_n_areas(merge->ours) <= pl_game_get_n_areas(base) ||
        !hand_over_new_areas(merge->ours, base, theirs))
        return FALSE;

    gboolean is_merged = merge_into_theirs(&widened);
    pl_game_free(merge->result);
    merge->result = widened.result;
    return is_merged;
}

/* Their bytes under our game: for when we have rearranged areas, or expanded the ROM */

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
        const PlRomSection *our_section = pl_rom_get_section(ours, i);
        const PlRomSection *their_section = pl_rom_get_section(theirs, i);

        if (their_section->size != before->size)
            return NULL;
        if (memcmp(their_section->data, before->data, before->size) != 0 &&
            (our_section->size != before->size ||
             !merge_bytes(bytes + our_section->offset, before->data, their_section->data,
                          before->size)))
            return NULL;
    }
    return pl_rom_revise(ours, image, NULL);
}

static gboolean merge_in_place(PlMerge *merge)
{
    for (PlPartId id = 0; id < PL_N_PARTS; id++) {
        const PlPart *part = pl_game_get_part(merge->ours, id);

        if (pl_part_is_in_place(part) && !part->merge(merge))
            return FALSE;
    }
    return TRUE;
}

static gboolean merge_into_ours(PlMerge *merge)
{
    for (PlPartId id = 0; id < PL_N_PARTS; id++) {
        const PlPart *part = pl_game_get_part(merge->ours, id);

        if (!pl_part_is_in_place(part) && !part->matches(merge->theirs, merge->base))
            return FALSE;
    }

    /* The parts merge themselves, so their changes to those are taken out of the bytes. */
    g_autoptr(PlGame) rest = pl_game_copy(merge->theirs);
    PlMerge undoing = { .ours = merge->base,
                        .base = merge->theirs,
                        .theirs = merge->theirs,
                        .result = rest,
                        .conflicts = merge->conflicts };
    if (!merge_in_place(&undoing))
        return FALSE;

    g_autoptr(PlRom) rom = merge_roms(pl_game_get_rom(merge->ours), pl_game_get_rom(merge->base),
                                      pl_game_get_rom(rest));
    pl_game_free(merge->result);
    merge->result = rom != NULL ? pl_game_move_to_rom(merge->ours, rom) : NULL;
    return merge->result != NULL && merge_in_place(merge);
}

/* Either */

static PlGame *merge_games(PlMerge *merge, GError **error)
{
    const PlGame *ours = merge->ours;
    g_autoptr(PlGame) as_saved = pl_game_take_spill(ours, merge->base);

    merge->ours = as_saved;
    gboolean is_merged = merge_into_theirs(merge);
    merge->ours = ours;
    if (is_merged || merge_into_ours(merge) || merge_with_new_areas(merge)) {
        if (merge->conflicts->len == 0 || merge->choice != PL_MERGE_ASK)
            return pl_game_copy(merge->result);
        g_set_error(error, PL_MERGE_ERROR, PL_MERGE_ERROR_CONFLICT,
                    _("You have both changed the same thing in: %s. Whose should stay there? All "
                      "other changes of both are kept."),
                    merge->conflicts->str);
        return NULL;
    }
    if (merge->choice != PL_MERGE_ASK)
        return pl_game_copy(merge->choice == PL_MERGE_KEEP_OURS ? merge->ours : merge->theirs);

    g_set_error_literal(error, PL_MERGE_ERROR, PL_MERGE_ERROR_CONFLICT,
                        _("You have both rearranged the same bytes, so only one version can stay. "
                          "Taking theirs can be undone; if you keep yours, theirs becomes the "
                          "backup when you save."));
    return NULL;
}

/* Parts can be merged only where all have the same room and abilities. Returns: (transfer full):
 * @game, on a layout that is expanded as far as that of @other, if it can be */
static PlGame *expand_like(const PlGame *game, const PlGame *other)
{
    PlGame *expanded = NULL;

    if (pl_game_get_layout(other)->is_lifted)
        expanded = pl_game_expand(game, NULL);
    else if (pl_game_is_expanded(other))
        expanded = pl_game_expand_room(game, NULL);
    return expanded != NULL ? expanded : pl_game_copy(game);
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

    g_autoptr(PlGame) our_game = expand_like(ours, theirs);
    g_autoptr(PlGame) their_game = expand_like(theirs, ours);
    g_autoptr(PlGame) common = expand_like(base_game, our_game);
    PlMerge merge = { our_game, common, their_game, choice, .conflicts = conflicts };
    PlGame *merged = merge_games(&merge, error);
    pl_game_free(merge.result);
    return merged;
}
