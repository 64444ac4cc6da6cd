#include "edit/arrange/pl-room.h"

#include <glib/gi18n.h>

#include "music/model/pl-notes.h"

#define MOST_ROWS 4
/* What the packer may save by sharing, and so when it is worth asking. */
#define MOST_SHARING 1.6
#define LEAST_SHARED_BYTES 64
/* The size of a larger tune is only guessed. */
#define MOST_MEASURED_BYTES 4000
/* What the index and the other tunes take even when all of those are silent. */
#define CLEARED_POOL_BYTES 160
/* The tune ends at a phrase if that keeps such a share of the bars that would fit. */
#define LONGEST_PHRASE 8
#define PHRASE_SHARE 0.75

#define ALL_THRIFT (2 * PL_THRIFT_NO_BASS - 1)
/* These are for the sake of a few bars, and not of more. */
#define LAST_THRIFT (PL_THRIFT_READY_TEMPO | PL_THRIFT_NO_BASS)
/* These are only worth it if the tune then comes in whole. */
#define WHOLE_THRIFT (PL_THRIFT_ROUND_TEMPO | PL_THRIFT_NO_DRUMS)

typedef struct {
    const PlScore *score;
    PlRenditionLimits limits;
    PlFitted *best;
} Search;

/* Returns: the PlThrifts that could help, and that the choices allow */
static guint list_thrifts(const PlScore *score)
{
    const PlExcerpt *excerpt = score->excerpt;
    guint thrift = ALL_THRIFT;

    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        if (score->lines[voice]->len == 0 || score->asked.voices[voice].part != PL_AUTOMATIC)
            thrift &= ~pl_thrift_for_voice(voice);
    }
    if (score->lines[PL_VOICE_HARMONY]->len == 0)
        thrift &= ~PL_THRIFT_THIN_HARMONY;
    if (score->lines[PL_VOICE_DRUMS]->len == 0)
        thrift &= ~PL_THRIFT_SIMPLE_DRUMS;
    if (score->asked.tempo != PL_AUTOMATIC)
        thrift &= ~(PL_THRIFT_ROUND_TEMPO | PL_THRIFT_READY_TEMPO);
    if (excerpt->midi->tempos->len == 1)
        thrift &= ~PL_THRIFT_EVEN_TEMPO;
    if (excerpt->cuts->len == 0 && !excerpt->has_loop_marks)
        thrift &= ~PL_THRIFT_OWN_CUTS;
    return excerpt->is_exact ? thrift & ~PL_THRIFT_NEAR_TEMPO : thrift;
}

/* Returns: (transfer full): a rendition, with no tune unless it lacks at most room in the pool.
 * Other tunes may have left it fewer rows than it would like. */
static PlRendition *render(const Search *search, guint thrift, guint last_bar, PlMusicSpace *space,
                           gboolean *fits)
{
    PlRenditionLimits limits = search->limits;

    for (;;) {
        guint needed =
            limits.most_rows == 0 && !search->score->excerpt->is_exact ? PL_THRIFT_READY_TEMPO : 0;
        PlRendition *rendition =
            pl_rendition_new(pl_version_new(search->score, thrift | needed, last_bar), &limits);
        g_autoptr(GError) error = NULL;

        if (rendition->bytes > limits.most_bytes)
            g_clear_pointer(&rendition->tune, pl_tune_free);
        *fits = rendition->tune != NULL && pl_music_measure(limits.music, search->score->kit->id,
                                                            rendition->tune, space, &error);
        if (error == NULL || error->code == PL_MUSIC_ERROR_NO_ROOM)
            return rendition;
        g_clear_pointer(&rendition->tune, pl_tune_free);
        if (rendition->n_added_rows == 0)
            return rendition;
        limits.most_rows = rendition->n_added_rows - 1;
        pl_rendition_free(rendition);
    }
}

static void keep(Search *search, PlRendition *rendition, PlMusicSpace space)
{
    pl_rendition_free(search->best->rendition);
    search->best->rendition = rendition;
    search->best->space = space;
}

/* Returns: whether it fits; it is then the best so far */
static gboolean try(Search *search, guint thrift, guint last_bar)
{
    PlMusicSpace space;
    gboolean fits;
    g_autoptr(PlRendition) rendition = render(search, thrift, last_bar, &space, &fits);

    if (fits)
        keep(search, g_steal_pointer(&rendition), space);
    return fits;
}

/* It fits with all of @thrift. Takes back what it can, and the dearest first. */
static void take_back(Search *search, guint thrift, guint last_bar)
{
    for (guint one = PL_THRIFT_NO_BASS; one > 0; one >>= 1) {
        if ((thrift & one) && try(search, thrift & ~one, last_bar))
            thrift &= ~one;
    }
}

static guint find_phrase_end(const PlExcerpt *excerpt, guint last_bar)
{
    guint first = excerpt->first_bar +
                  (pl_excerpt_get_bar_start(excerpt, excerpt->first_bar + 1) - excerpt->start <=
                   pl_excerpt_get_bar_length(excerpt, excerpt->first_bar + 1) / 2);
    guint count = last_bar + 1 - first;

    for (guint phrase = LONGEST_PHRASE; phrase > 1; phrase /= 2) {
        if (count >= phrase && count - count % phrase >= PHRASE_SHARE * count)
            return last_bar - count % phrase;
    }
    return last_bar;
}

/* Returns: whether at least one bar fits with @thrift */
static gboolean end_early(Search *search, guint thrift)
{
    const PlExcerpt *excerpt = search->score->excerpt;
    guint fitting = excerpt->first_bar - 1, too_many = excerpt->last_bar;

    while (too_many - fitting > 1) {
        guint middle = (fitting + too_many) / 2;

        *(try(search, thrift, middle) ? &fitting : &too_many) = middle;
    }
    if (fitting < excerpt->first_bar)
        return FALSE;

    guint phrase_end = find_phrase_end(excerpt, fitting);
    take_back(search, thrift,
              phrase_end < fitting && try(search, thrift, phrase_end) ? phrase_end : fitting);
    return TRUE;
}

static gboolean try_whole(Search *search, guint thrift)
{
    guint last_bar = search->score->excerpt->last_bar;

    if (!try(search, thrift, last_bar))
        return FALSE;
    take_back(search, thrift, last_bar);
    return TRUE;
}

static guint measure_whole(const Search *search)
{
    PlRenditionLimits limits = { search->limits.music, search->limits.most_rows,
                                 MOST_MEASURED_BYTES };
    g_autoptr(PlRendition) whole = pl_rendition_new(
        pl_version_new(search->score, 0, search->score->excerpt->last_bar), &limits);

    return whole->bytes;
}

static gboolean find_fit(Search *search)
{
    const PlScore *score = search->score;
    guint all = list_thrifts(score), usual = all & ~LAST_THRIFT;
    gboolean may_end_early = score->asked.last_bar == PL_AUTOMATIC;

    if (try(search, 0, score->excerpt->last_bar))
        return TRUE;
    search->best->wanted_bytes = measure_whole(search);
    return try_whole(search, usual) ||
           (may_end_early && end_early(search, usual & ~WHOLE_THRIFT)) || try_whole(search, all) ||
           (may_end_early && end_early(search, all));
}

/* The least that the choices allow is still to be heard, in a game with no other tunes. */
static gboolean keep_too_large(Search *search, PlMusicSpace empty, GError **error)
{
    const PlScore *score = search->score;
    gboolean may_end_early = score->asked.last_bar == PL_AUTOMATIC, fits;
    guint most = score->kit->has_order ? empty.size - MIN(empty.size, CLEARED_POOL_BYTES)
                                       : PL_MAX_PATTERN_BYTES;
    PlMusicSpace space;

    search->limits.most_bytes = score->kit->has_order ? most : 2 * most;

    PlRendition *rendition =
        render(search, list_thrifts(score) & ~(may_end_early ? 0 : LAST_THRIFT),
               may_end_early ? score->excerpt->first_bar : score->excerpt->last_bar, &space, &fits);
    guint bytes = rendition->bytes;
    if (rendition->tune != NULL) {
        keep(search, rendition, space);
        return TRUE;
    }
    pl_rendition_free(rendition);
    if (may_end_early)
        return pl_music_fail(error, PL_MUSIC_ERROR_TOO_LONG,
                             _("Bar %u alone is more than a tune can hold."),
                             score->excerpt->first_bar);
    return pl_music_fail(error, PL_MUSIC_ERROR_TOO_LONG,
                         _("These bars are more than this tune can hold: they would take about %u "
                           "bytes. Choose fewer."),
                         bytes);
}

gboolean pl_fit_score(const PlScore *score, const PlMusic *music, PlFitted *fitted, GError **error)
{
    const PlKit *kit = score->kit;
    g_autoptr(PlTune) silence = pl_tune_new_silent(kit);
    Search search = { score, { music, kit->takes_new_rows ? MOST_ROWS : 0 }, .best = fitted };
    PlMusicSpace empty;

    *fitted = (PlFitted){ .game = pl_music_get_game(music) };
    pl_music_measure(music, kit->id, silence, &empty, NULL);
    fitted->room = empty.size - MIN(empty.used, empty.size) +
                   pl_music_measure_pattern(music, kit->id, pl_tune_get_pattern(silence, 0));
    if (!kit->has_order)
        fitted->room = MIN(fitted->room, PL_MAX_PATTERN_BYTES);
    search.limits.most_bytes = (guint)(fitted->room * MOST_SHARING) + LEAST_SHARED_BYTES;
    /* Its patterns may all be those of another tune. */
    if (score->excerpt->is_exact)
        search.limits.most_bytes =
            MAX(search.limits.most_bytes, (guint)(empty.size * MOST_SHARING));
    return find_fit(&search) || keep_too_large(&search, empty, error);
}
