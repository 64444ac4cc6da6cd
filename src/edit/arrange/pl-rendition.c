#include "edit/arrange/pl-rendition.h"

#include <math.h>

#include "edit/arrange/pl-row-choice.h"
#include "edit/arrange/pl-spelling.h"
#include "music/model/pl-hurry.h"
#include "music/model/pl-likeness.h"
#include "music/model/pl-notes.h"

/* The folder only guesses at sizes. Where it was wrong, it is given less. */
#define FIRST_PATTERN_BYTES 216
#define LEAST_PATTERN_BYTES 80

/* In frames */
#define MOST_LATENESS 0.75

/* Lengths that are all multiples of this can be hurried without any rounding. */
#define COARSE_UNIT 3

typedef struct {
    double reach, start_worth, end_worth;
} Care;

static Care choose_care(const PlVersion *version, guint unit)
{
    static const Care exact = { 0, 100, 20 }, fine = { 1, 2, 2.5 }, thrifty = { 1.25, 0.2, 0 };
    gboolean is_thrifty = (version->thrift & PL_THRIFT_ENDS) != 0;
    Care care = is_thrifty ? thrifty : fine;

    if (version->clock->is_exact)
        care = (Care){ exact.reach, exact.start_worth, is_thrifty ? 0 : exact.end_worth };
    if (unit > 1)
        care.reach = unit * 2.0 / 3;
    return care;
}

/* Spelling */

static gboolean spell_patterns(const PlRendition *rendition, const GArray *rows, guint unit,
                               PlTune *tune)
{
    const PlFolding *folding = rendition->folding;
    Care care = choose_care(rendition->version, unit);
    guint frame = 0;

    for (guint place = 0; place < folding->order->len; place++) {
        const PlStrainUse *use = pl_folding_get_use(folding, place);
        const PlStrain *strain = pl_folding_get_strain(folding, use->strain);
        double lateness = strain->n_uses == 1 ? frame - use->start : 0, most = MOST_LATENESS * unit;
        PlSpelling spelling = { rendition->version->score->kit,
                                &g_array_index(rows, PlRowChoice, use->strain).lengths,
                                care.reach,
                                care.start_worth,
                                care.end_worth,
                                CLAMP(lateness, -most, most) };

        if (use->strain == tune->patterns->len) {
            PlPattern *pattern = pl_spell_strain(strain, &spelling);

            if (pattern == NULL)
                return FALSE;
            g_ptr_array_add(tune->patterns, pattern);
        }
        g_byte_array_append(tune->order, &(guint8){ use->strain }, 1);
        if (use->start == rendition->version->loop)
            tune->loop = place;
        frame += pl_pattern_count_frames(pl_tune_get_played(tune, place), PL_SPEED_USUAL);
    }
    return TRUE;
}

/* Hurrying */

/* Those that have a row of their own all follow one rule, though a ready row would suit some. */
static void hurry(PlTune *tune, const PlKit *kit, const GArray *rows)
{
    g_autoptr(GPtrArray) patterns = g_ptr_array_new();
    g_autofree PlKit *bare = g_memdup2(kit, sizeof *kit);

    bare->n_ready_rows = 0;
    for (guint i = 0; i < tune->patterns->len; i++) {
        if (!g_array_index(rows, PlRowChoice, i).is_ready)
            g_ptr_array_add(patterns, pl_tune_get_pattern(tune, i));
    }
    if (kit->hurries && patterns->len > 0)
        pl_patterns_hurry((PlPattern *const *)patterns->pdata, patterns->len, bare);
    for (guint i = 0; i < tune->patterns->len; i++) {
        const PlRowChoice *row = &g_array_index(rows, PlRowChoice, i);

        pl_pattern_stretch_ends(pl_tune_get_pattern(tune, i), row->is_ready ? &row->lengths : NULL);
    }
}

/* Notes that are a frame off at the usual speed count for that much, though they are back on their
 * beat in a hurry. Europe's own rows do not add up, and an export of its tunes needs them. */
gboolean pl_rendition_drifts(const PlRendition *rendition)
{
    return rendition->hurried_drift > PL_MOST_DRIFT + 1 &&
           (rendition->n_added_rows > 0 || !rendition->version->clock->is_exact);
}

/* Sets the tune, if there can be one with new lengths that are multiples of @unit. */
static void make_tune(PlRendition *rendition, const PlRenditionLimits *limits, guint unit)
{
    const PlVersion *version = rendition->version;
    const PlKit *kit = pl_music_get_kit(limits->music, version->score->kit->id);
    PlRowWish wish = { kit, version->clock->is_exact && unit == 1,
                       !(version->thrift & PL_THRIFT_ENDS),
                       version->thrift & PL_THRIFT_READY_TEMPO ? 0 : limits->most_rows, unit };
    guint n_added = 0;
    g_autoptr(GArray) rows = pl_choose_rows(rendition->folding, &wish, &n_added);
    g_autoptr(PlTune) tune = pl_tune_new();
    double drift = 0;

    if (!spell_patterns(rendition, rows, unit, tune))
        return;
    for (guint i = 0; i < tune->patterns->len; i++)
        pl_pattern_mark_codes(pl_tune_get_pattern(tune, i), version->score->kit, kit);
    hurry(tune, kit, rows);
    pl_tune_settle(tune, kit);
    for (guint i = 0; i < tune->patterns->len; i++)
        drift = MAX(drift, pl_pattern_measure_drift(pl_tune_get_pattern(tune, i)));
    if (rendition->tune != NULL && drift >= rendition->hurried_drift)
        return;
    pl_tune_free(rendition->tune);
    rendition->tune = g_steal_pointer(&tune);
    rendition->hurried_drift = drift;
    rendition->n_added_rows = n_added;
}

/* Patterns that the game has already cost nothing more, so those are taken where they will do. */

static const PlPattern *find_in_game(const PlMusic *music, const PlKit *kit,
                                     const PlPattern *pattern)
{
    for (guint i = 0; i < PL_N_TUNES; i++) {
        PlTuneId id = (kit->id + i) % PL_N_TUNES;
        const PlTune *tune = pl_music_get_tune(music, id);

        for (guint j = 0;
             j < tune->patterns->len && pl_music_get_kit(music, id)->hurries == kit->hurries; j++) {
            if (pl_pattern_can_stand_for(pl_tune_get_pattern(tune, j), pattern, kit))
                return pl_tune_get_pattern(tune, j);
        }
    }
    return NULL;
}

static void share_with_game(PlTune *tune, const PlMusic *music, const PlKit *kit)
{
    for (guint i = 0; i < tune->patterns->len; i++) {
        const PlPattern *other = find_in_game(music, kit, pl_tune_get_pattern(tune, i));

        if (other != NULL) {
            pl_pattern_free(pl_tune_get_pattern(tune, i));
            tune->patterns->pdata[i] = pl_pattern_copy(other);
        }
    }
}

/* Counts its bytes. Returns: whether each pattern is within the driver's reach */
static gboolean measure(PlRendition *rendition, const PlMusic *music)
{
    const PlKit *kit = rendition->version->score->kit;
    const PlTune *tune = rendition->tune;
    gboolean is_in_reach = TRUE;

    rendition->bytes = tune->order->len +
                       rendition->n_added_rows * PL_MAX_LENGTHS * (kit->hurries ? PL_N_SPEEDS : 1);
    for (guint i = 0; i < tune->patterns->len; i++) {
        guint bytes = pl_music_measure_pattern(music, kit->id, pl_tune_get_pattern(tune, i));

        rendition->bytes += PL_USUAL_HEADER_BYTES + bytes;
        is_in_reach &= bytes > 0 && bytes <= PL_MAX_PATTERN_BYTES;
    }
    return is_in_reach;
}

/* Returns: whether smaller patterns might do better */
static gboolean try_patterns(PlRendition *rendition, const PlRenditionLimits *limits,
                             guint most_bytes)
{
    const PlVersion *version = rendition->version;
    const PlKit *kit = pl_music_get_kit(limits->music, version->score->kit->id);
    const PlExcerpt *excerpt = version->score->excerpt;
    gboolean is_as_marked = (excerpt->has_loop_marks || version->has_marked_cuts) &&
                            !(version->thrift & PL_THRIFT_OWN_CUTS);
    PlFoldingPlan plan = { version->lines, version->seams, most_bytes,
                           kit->loops && version->loop == 0 && !is_as_marked };

    pl_folding_free(rendition->folding);
    rendition->folding = pl_folding_new(&plan);
    rendition->bytes = rendition->folding->bytes;
    if (rendition->bytes > limits->most_bytes ||
        rendition->folding->strains->len > PL_MAX_PATTERNS ||
        rendition->folding->order->len > PL_MAX_ORDER)
        return FALSE;
    make_tune(rendition, limits, 1);
    if (rendition->tune != NULL && pl_rendition_drifts(rendition) && !version->clock->is_exact)
        make_tune(rendition, limits, COARSE_UNIT);
    if (rendition->tune == NULL)
        return FALSE;
    share_with_game(rendition->tune, limits->music, kit);
    if (measure(rendition, limits->music))
        return FALSE;
    g_clear_pointer(&rendition->tune, pl_tune_free);
    return TRUE;
}

PlRendition *pl_rendition_new(PlVersion *version, const PlRenditionLimits *limits)
{
    PlRendition *rendition = g_new0(PlRendition, 1);
    guint most_bytes =
        version->score->kit->has_order && !version->has_marked_cuts ? FIRST_PATTERN_BYTES : 0;

    rendition->version = version;
    while (try_patterns(rendition, limits, most_bytes) && most_bytes > LEAST_PATTERN_BYTES)
        most_bytes = most_bytes * 2 / 3;
    return rendition;
}

void pl_rendition_free(PlRendition *rendition)
{
    if (rendition == NULL)
        return;
    pl_version_free(rendition->version);
    pl_folding_free(rendition->folding);
    pl_tune_free(rendition->tune);
    g_free(rendition);
}
