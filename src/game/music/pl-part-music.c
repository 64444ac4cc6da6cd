/* The tunes as a part of the game. Each is merged as a whole. */
#include <glib/gi18n.h>

#include "game/music/pl-music-source.h"
#include "game/music/pl-music.h"
#include "game/parts/pl-held-bytes.h"
#include "game/parts/pl-parts.h"
#include "level/model/pl-language.h"
#include "music/model/pl-hurry.h"
#include "music/model/pl-notes.h"

static void list_bytes(const PlGame *game, PlByteSet *bytes)
{
    for (PlMusicSource source = 0; source < PL_N_MUSIC_SOURCES; source++)
        pl_music_source_list_bytes(game, source, bytes);
}

static gboolean has_same_tune(const PlMusic *a, const PlMusic *b, PlTuneId id)
{
    return (!pl_music_lists(a, id) && !pl_music_lists(b, id)) ||
           pl_tune_plays_like(pl_music_get_tune(a, id), pl_music_get_tune(b, id));
}

static gboolean matches(const PlGame *a, const PlGame *b)
{
    if (pl_game_get_rom_revision(a) == pl_game_get_rom_revision(b))
        return TRUE;

    g_autoptr(PlMusic) first = pl_music_new(a, NULL);
    g_autoptr(PlMusic) second = pl_music_new(b, NULL);
    if (first == NULL || second == NULL)
        return first == second;
    for (PlTuneId id = 0; id < PL_N_TUNES; id++) {
        if (!has_same_tune(first, second, id))
            return FALSE;
    }
    return TRUE;
}

static void list_differences(const PlGame *game, const PlGame *base, GArray *changes)
{
    if (matches(game, base))
        return;

    g_autoptr(PlMusic) now = pl_music_new(game, NULL);
    g_autoptr(PlMusic) before = pl_music_new(base, NULL);
    g_autoptr(GString) names = g_string_new(NULL);

    for (PlTuneId id = 0; id < PL_N_TUNES && now != NULL && before != NULL; id++) {
        if (!has_same_tune(now, before, id))
            pl_phrase_add_item(names, pl_tune_id_get_label(id));
    }

    g_autofree char *label =
        names->len > 0 ? g_strdup_printf(_("Music: %s"), names->str) : g_strdup(_("Music"));
    pl_differences_add(changes, PL_NO_ID, label);
}

static GVariant *serialise(const PlGame *game)
{
    return pl_held_bytes_serialise(PL_PART_MUSIC, game);
}

static gboolean deserialise(PlGame *game, GVariant *value)
{
    return pl_held_bytes_deserialise(PL_PART_MUSIC, game, value);
}

/* Merging */

typedef struct {
    PlMusic *ours, *base, *theirs;
} Sides;

static gboolean has_drumbeats(const PlTune *tune, const PlKit *kit)
{
    for (guint i = 0; i < tune->patterns->len; i++) {
        g_autoptr(GArray) notes = pl_pattern_list_notes(pl_tune_get_pattern(tune, i), kit,
                                                        PL_VOICE_DRUMS, PL_SPEED_USUAL);

        if (notes->len > 0)
            return TRUE;
    }
    return FALSE;
}

/* Their patch may have changed which tunes have drums, or whether they hurry. Our tune follows
 * that, unless it would lose notes. */
static PlTune *copy_ours(const Sides *sides, PlTuneId id)
{
    const PlKit *old = pl_music_get_kit(sides->ours, id),
                *kit = pl_music_get_kit(sides->theirs, id);
    PlTune *tune = pl_tune_copy(pl_music_get_tune(sides->ours, id));

    if (old->hurries != kit->hurries)
        pl_patterns_hurry((PlPattern *const *)tune->patterns->pdata, tune->patterns->len, kit);
    if (!pl_tune_check(tune, kit, NULL) &&
        pl_tune_check(pl_music_get_tune(sides->ours, id), old, NULL) &&
        (kit->voices[PL_VOICE_DRUMS].plays || !has_drumbeats(tune, old)))
        pl_tune_settle(tune, kit);
    return tune;
}

static gboolean keeps_ours(PlMerge *merge, const Sides *sides, PlTuneId id)
{
    if (has_same_tune(sides->ours, sides->base, id) ||
        has_same_tune(sides->ours, sides->theirs, id))
        return FALSE;
    if (has_same_tune(sides->theirs, sides->base, id))
        return TRUE;

    g_autofree char *label = g_strdup_printf(_("Music: %s"), pl_tune_id_get_label(id));
    pl_phrase_add_item(merge->conflicts, label);
    return merge->choice != PL_MERGE_TAKE_THEIRS;
}

static gboolean set_tunes(PlGame *game, const Sides *sides, const gboolean is_ours[PL_N_TUNES])
{
    g_autoptr(GPtrArray) tunes = g_ptr_array_new_with_free_func((GDestroyNotify)pl_tune_free);

    for (PlTuneId id = 0; id < PL_N_TUNES; id++)
        g_ptr_array_add(tunes, is_ours[id] ? copy_ours(sides, id)
                                           : pl_tune_copy(pl_music_get_tune(sides->theirs, id)));
    return pl_game_set_tunes(game, (const PlTune *const *)tunes->pdata, NULL);
}

static gboolean merge_tunes(PlMerge *merge, const Sides *sides)
{
    gboolean is_ours[PL_N_TUNES];

    for (PlTuneId id = 0; id < PL_N_TUNES; id++)
        is_ours[id] = keeps_ours(merge, sides, id);
    if (set_tunes(merge->result, sides, is_ours))
        return TRUE;

    /* The changes of both do not fit together, so one side has all the music. */
    pl_phrase_add_item(merge->conflicts, _("Music"));
    for (PlTuneId id = 0; id < PL_N_TUNES; id++)
        is_ours[id] = merge->choice != PL_MERGE_TAKE_THEIRS;
    return set_tunes(merge->result, sides, is_ours);
}

static gboolean merge_music(PlMerge *merge)
{
    g_autoptr(PlMusic) ours = pl_music_new(merge->ours, NULL);
    g_autoptr(PlMusic) base = pl_music_new(merge->base, NULL);
    g_autoptr(PlMusic) theirs = pl_music_new(merge->theirs, NULL);
    const PlHeldBytes held = { PL_PART_MUSIC, merge->base };

    /* Their bytes have whatever else they have put in the pool. */
    gboolean has_theirs = pl_held_bytes_copy(&held, merge->theirs, merge->result);
    if (pl_held_bytes_carry(&held, merge))
        return TRUE;
    if (ours == NULL || base == NULL || theirs == NULL)
        return has_theirs && matches(merge->ours, merge->base);
    return merge_tunes(merge, &(Sides){ ours, base, theirs });
}

const PlPart pl_part_music = {
    .label = N_("Music"),
    .list_bytes = list_bytes,
    .matches = matches,
    .list_differences = list_differences,
    .type = PL_HELD_BYTES_TYPE,
    .serialise = serialise,
    .deserialise = deserialise,
    .merge = merge_music,
};
