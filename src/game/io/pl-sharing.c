#include "game/io/pl-sharing.h"

#include <glib/gi18n.h>

#include "game/io/pl-claim.h"
#include "game/io/pl-open.h"
#include "game/model/pl-place.h"
#include "game/storage/pl-overlap.h"
#include "game/storage/pl-space.h"
#include "level/model/pl-language.h"

/* Streams are counted as in pl_origin_get_location(). */

static guint count_streams(const PlGame *game)
{
    return pl_game_get_origin(game)->n_areas * PL_N_STREAMS;
}

static PlId area_of(guint index)
{
    return index / PL_N_STREAMS + 1;
}

static const PlStream *get_stream(const PlGame *game, guint index)
{
    return pl_game_get_stream(game, area_of(index), index % PL_N_STREAMS);
}

static const PlLocation *get_location(const PlGame *game, guint index)
{
    return pl_origin_get_location(pl_game_get_origin(game), index);
}

static const PlOverlap *get_overlap(const PlGame *game, guint index)
{
    return pl_origin_get_overlap(pl_game_get_origin(game), index);
}

static gboolean is_stored(const PlGame *game, guint index)
{
    return get_location(game, index)->offset >= 0 && pl_game_get_area(game, area_of(index)) != NULL;
}

static gboolean is_edited(const PlGame *game, guint index)
{
    return !g_bytes_equal(get_stream(game, index)->bytes,
                          get_stream(pl_game_get_original(game), index)->bytes);
}

static gboolean shares_bytes(const PlGame *game, guint index)
{
    for (guint i = 0; i < count_streams(game); i++) {
        if (i != index && get_location(game, i)->size > 1 &&
            get_overlap(game, i)->knot == get_overlap(game, index)->knot)
            return TRUE;
    }
    return FALSE;
}

/* Returns: whether the stream may need more room than before, though the edit added nothing */
static gboolean is_parted(const PlGame *game, guint index)
{
    if (!is_stored(game, index) || !is_edited(game, index))
        return FALSE;
    return get_overlap(game, index)->runs_on ||
           (shares_bytes(game, index) &&
            g_bytes_get_size(get_stream(game, index)->bytes) <= get_location(game, index)->size);
}

/* Junk that is put in order of column may be more than a stream can hold. */
static gboolean is_encoded(const PlGame *game, guint index)
{
    return get_stream(game, index)->excess == 0 && get_stream(game, index)->unencoded->len == 0;
}

static gboolean is_settled(const PlGame *game)
{
    for (guint i = 0; i < count_streams(game); i++) {
        if (is_stored(game, i) && get_overlap(game, i)->runs_on && !is_encoded(game, i))
            return FALSE;
    }
    return pl_game_fits(game);
}

/* Remedies. Each returns (transfer full) (nullable) a changed game, and says in @effect how. */

typedef PlGame *Remedy(const PlGame *game, guint index, char **effect);

static PlGame *end_at_own_bytes(const PlGame *game, guint index, char **effect)
{
    if (!get_overlap(game, index)->runs_on)
        return NULL;

    g_autofree char *name = pl_game_describe_area(game, area_of(index));
    PlGame *ended = pl_game_copy(game);

    pl_game_end_stream(ended, area_of(index), index % PL_N_STREAMS);
    *effect = g_strdup_printf(
        index % PL_N_STREAMS == PL_STREAM_OBJECTS
            ? _("%s loses the objects that it read from bytes which are not its own.")
            : _("%s loses the enemies that it read from bytes which are not its own."),
        name);
    return ended;
}

static gboolean is_level_data(const PlGame *game, gsize offset)
{
    const GArray *spans = pl_game_get_origin(game)->spans;

    for (guint i = 0; i < spans->len; i++) {
        if (offset - g_array_index(spans, PlSegment, i).offset <
            g_array_index(spans, PlSegment, i).size)
            return TRUE;
    }
    return FALSE;
}

/* Returns: (transfer full) (nullable): the game in the ROM with that stream in its old place */
static PlGame *open_overwritten(const PlGame *game, guint index)
{
    GBytes *stream = get_stream(game, index)->bytes;
    const guint8 *bytes = g_bytes_get_data(stream, NULL);
    gsize size = pl_game_get_rom_size(game);
    guint8 *changed = g_memdup2(pl_game_get_rom_data(game), size);
    g_autoptr(GBytes) image = g_bytes_new_take(changed, size);

    for (gsize i = 0; i < g_bytes_get_size(stream); i++) {
        gsize offset = pl_location_locate(get_location(game, index), i);

        if (offset >= size || (changed[offset] != bytes[i] && !is_level_data(game, offset)))
            return NULL;
        changed[offset] = bytes[i];
    }

    g_autoptr(PlRom) rom = pl_rom_revise(pl_game_get_rom(game), image, NULL);
    return rom != NULL ? pl_game_new(rom, NULL) : NULL;
}

/* Junk that was put in order of column would spoil all of what it lies in. */
static PlGame *write_in_place(const PlGame *game, guint index, char **effect)
{
    if (get_overlap(game, index)->runs_on && !get_stream(game, index)->keeps_source)
        return NULL;

    g_autoptr(PlGame) result = open_overwritten(game, index);
    g_autoptr(PlGame) cut = pl_game_cut_streams(game);
    g_autoptr(GString) others = g_string_new(NULL);

    if (result == NULL || count_streams(result) != count_streams(game))
        return NULL;
    pl_game_take_states(result, game);
    for (guint i = 0; i < count_streams(game); i++) {
        if (!is_stored(game, i) || is_edited(game, i) || !is_edited(result, i))
            continue;

        const PlStream *now = get_stream(pl_game_get_original(result), i);
        g_autofree char *other = pl_game_describe_area(game, area_of(i));
        if (!pl_stream_begins_with(now, get_stream(cut, i)->bytes))
            pl_phrase_add_item(others, other);
        pl_game_read_stream(result, area_of(i), i % PL_N_STREAMS, now->bytes);
    }

    g_autofree char *name = pl_game_describe_area(game, area_of(index));
    /* Translators: each %s names areas, such as "1-3, 5-3". */
    *effect = others->len > 0
                  ? g_strdup_printf(_("The edit of %s also changes what reads the same bytes: %s."),
                                    name, others->str)
                  : g_strdup_printf(_("%s is written in its old place."), name);
    return g_steal_pointer(&result);
}

/* Trying them */

/* Replaces @game by what @remedy makes of it, if that is nearer to being saved. */
static void try_remedy(PlGame **game, guint index, Remedy *remedy, GString *effects)
{
    g_autofree char *effect = NULL;
    g_autoptr(PlGame) trial = remedy(*game, index, &effect);

    if (trial == NULL || !is_encoded(trial, index) ||
        (is_encoded(*game, index) && !is_settled(trial) &&
         pl_game_get_free_space(trial) <= pl_game_get_free_space(*game)))
        return;
    pl_phrase_add_sentence(effects, effect);
    pl_game_free(*game);
    *game = g_steal_pointer(&trial);
}

/* Returns: (transfer full) (nullable): a game that is settled by those of @remedies that it needs
 */
static PlGame *settle(const PlGame *game, Remedy *const *remedies, GString *effects)
{
    g_autoptr(PlGame) result = pl_game_copy(game);

    for (; *remedies != NULL; remedies++) {
        for (guint i = 0; i < count_streams(game); i++) {
            if (is_parted(result, i) && !is_settled(result))
                try_remedy(&result, i, *remedies, effects);
        }
    }
    return is_settled(result) ? g_steal_pointer(&result) : NULL;
}

static char *describe_claim(const PlGame *claimed, const PlGame *game)
{
    guint gain = pl_game_get_total_space(claimed) - pl_game_get_total_space(game);

    return g_strdup_printf(ngettext("%u leftover byte, which nothing refers to, is claimed.",
                                    "%u leftover bytes, which nothing refers to, are claimed.",
                                    gain),
                           gain);
}

static gboolean has_parted_streams(const PlGame *game)
{
    for (guint i = 0; i < count_streams(game); i++) {
        if (is_parted(game, i))
            return TRUE;
    }
    return FALSE;
}

PlGame *pl_game_share_edits(const PlGame *game, char **effects)
{
    /* From the least harm to the most. */
    static const struct {
        gboolean claims;
        Remedy *remedies[3];
    } attempts[] = {
        { TRUE },
        { FALSE, { end_at_own_bytes } },
        { TRUE, { end_at_own_bytes } },
        { FALSE, { write_in_place, end_at_own_bytes } },
        { TRUE, { write_in_place, end_at_own_bytes } },
    };
    g_autoptr(PlGame) plain = pl_game_copy(game);

    pl_game_drop_spill(plain);
    if (!has_parted_streams(plain) || is_settled(plain))
        return NULL;

    g_autoptr(PlGame) claimed = pl_game_claim(plain, PL_ALL_LEFTOVERS, NULL);
    g_autofree char *claim = claimed != NULL ? describe_claim(claimed, plain) : NULL;
    for (gsize i = 0; i < G_N_ELEMENTS(attempts); i++) {
        const PlGame *start = attempts[i].claims ? claimed : plain;
        g_autoptr(GString) text = g_string_new(attempts[i].claims ? claim : NULL);
        PlGame *result = start != NULL ? settle(start, attempts[i].remedies, text) : NULL;

        if (result != NULL && effects != NULL)
            *effects = g_strdup(text->str);
        if (result != NULL)
            return result;
    }
    return NULL;
}
