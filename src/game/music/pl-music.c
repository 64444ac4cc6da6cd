#include "game/music/pl-music.h"

#include <glib/gi18n.h>

#include "game/music/pl-music-source.h"
#include "music/format/pl-banked-pool.h"
#include "music/model/pl-notes.h"

struct PlMusic {
    PlSongbook *books[PL_N_MUSIC_SOURCES]; /* only the finale's may be %NULL */
    PlGame *game;
    const guint8 *is_foreign; /* nullable: of the main one's pool */
};

static PlSongbook *read_book(const PlGame *game, PlMusicSource source)
{
    PlDriver *driver = pl_music_source_read(game, source);

    return driver != NULL ? pl_songbook_new(driver) : NULL;
}

/* Rows are added at the very end of the pool. */
static void mind_foreign_bytes(PlSongbook *book, const guint8 *is_foreign)
{
    guint size = book->driver->pool_end - book->driver->pool_start,
          last = PL_N_SPEEDS * PL_ROW_SIZE;

    for (PlTuneId id = 0; id < PL_N_TUNES && is_foreign != NULL; id++)
        book->kits[id].takes_new_rows &= memchr(is_foreign + size - last, TRUE, last) == NULL;
}

static gboolean refuse_driver(GError **error)
{
    g_set_error_literal(
        error, PL_GAME_ERROR, PL_GAME_ERROR_UNSUPPORTED,
        _("This ROM plays its music in a way of its own, so its tunes cannot be edited."));
    return FALSE;
}

static PlMusic *read_music(const PlGame *game, gboolean moves_pool, GError **error)
{
    g_autoptr(PlMusic) music = g_new0(PlMusic, 1);

    music->game = pl_game_copy(game);
    for (PlMusicSource source = 0; source < PL_N_MUSIC_SOURCES; source++) {
        PlDriver *driver = pl_music_source_read(game, source);

        if (driver != NULL && moves_pool && source == PL_MUSIC_SOURCE_MAIN)
            pl_driver_move_pool(driver,
                                pl_layout_address(pl_game_get_layout(game), PL_SYMBOL_BANK_WINDOW));
        music->books[source] = driver != NULL ? pl_songbook_new(driver) : NULL;
        if (music->books[source] == NULL && source != PL_MUSIC_SOURCE_FINALE) {
            refuse_driver(error);
            return NULL;
        }
    }
    if (!moves_pool)
        music->is_foreign = pl_music_source_get_foreign(game, PL_MUSIC_SOURCE_MAIN);
    mind_foreign_bytes(music->books[PL_MUSIC_SOURCE_MAIN], music->is_foreign);
    return g_steal_pointer(&music);
}

PlMusic *pl_music_new(const PlGame *game, GError **error)
{
    return read_music(
        game, pl_game_is_able(game, PL_ABILITY_MORE_TUNES) && !pl_game_get_layout(game)->is_lifted,
        error);
}

void pl_music_free(PlMusic *music)
{
    if (music == NULL)
        return;
    for (PlMusicSource source = 0; source < PL_N_MUSIC_SOURCES; source++)
        pl_songbook_free(music->books[source]);
    pl_game_free(music->game);
    g_free(music);
}

static PlMusicSource get_source(const PlMusic *music, PlTuneId id)
{
    if (pl_tune_id_is_extra(id))
        return PL_MUSIC_SOURCE_FIRST_EXTRA + id - PL_TUNE_FIRST_EXTRA;
    return id == PL_TUNE_ENDING && music->books[PL_MUSIC_SOURCE_FINALE] != NULL
               ? PL_MUSIC_SOURCE_FINALE
               : PL_MUSIC_SOURCE_MAIN;
}

const PlGame *pl_music_get_game(const PlMusic *music)
{
    return music->game;
}

const PlTune *pl_music_get_tune(const PlMusic *music, PlTuneId id)
{
    return music->books[get_source(music, id)]->tunes[id];
}

const PlKit *pl_music_get_kit(const PlMusic *music, PlTuneId id)
{
    return &music->books[get_source(music, id)]->kits[id];
}

static gboolean is_silence(const PlTune *tune, const PlKit *kit)
{
    g_autoptr(PlTune) silence = pl_tune_new_silent(kit);

    return pl_tune_equal(tune, silence);
}

/* The game never asks for these, and they take no room as long as they are the game-over tune.
 * One that loops cannot be empty, so it rests while that is. */
static gboolean follows_game_over(const PlMusic *music, PlTuneId id)
{
    const PlSongbook *book = music->books[PL_MUSIC_SOURCE_MAIN];

    if (id != PL_TUNE_SPARE && get_source(music, id) != PL_MUSIC_SOURCE_FINALE)
        return FALSE;
    return pl_tune_equal(book->tunes[id], book->tunes[PL_TUNE_GAME_OVER]) ||
           (book->kits[id].loops && is_silence(book->tunes[id], &book->kits[id]));
}

gboolean pl_music_lists(const PlMusic *music, PlTuneId id)
{
    if (pl_tune_id_is_extra(id))
        return !is_silence(pl_music_get_tune(music, id), pl_music_get_kit(music, id));
    if (id == PL_TUNE_SILENCE || id == PL_TUNE_AREA_SILENCE)
        return pl_tune_find_start(pl_music_get_tune(music, id), 1, PL_SPEED_USUAL) > 0;
    return id != PL_TUNE_SPARE || !follows_game_over(music, id);
}

gboolean pl_music_offers(const PlMusic *music, PlTuneId id)
{
    return pl_music_lists(music, id) ||
           (pl_tune_id_is_extra(id) && pl_game_is_able(music->game, PL_ABILITY_MORE_TUNES));
}

guint pl_music_measure_pattern(const PlMusic *music, PlTuneId id, const PlPattern *pattern)
{
    return pl_songbook_measure_pattern(music->books[get_source(music, id)], id, pattern);
}

/* What one driver is to play */

typedef struct {
    const PlTune *tunes[PL_N_TUNES];
    PlTune *changed[PL_N_TUNES]; /* owned */
    guint n_changed;
} Programme;

static void clear_programme(Programme *programme)
{
    for (PlTuneId id = 0; id < PL_N_TUNES; id++)
        pl_tune_free(programme->changed[id]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Programme, clear_programme)

static gboolean change_tune(Programme *programme, const PlKit *kit, const PlTune *tune,
                            GError **error)
{
    g_autoptr(PlTune) copy = pl_tune_copy(tune);

    pl_tune_renumber(copy);
    if (pl_tune_equal(copy, programme->tunes[kit->id]))
        return TRUE;
    if (!pl_tune_check(copy, kit, error)) {
        g_prefix_error(error, "%s: ", pl_tune_id_get_label(kit->id));
        return FALSE;
    }
    programme->tunes[kit->id] = programme->changed[kit->id] = g_steal_pointer(&copy);
    programme->n_changed++;
    return TRUE;
}

static gboolean make_programme(const PlMusic *music, PlMusicSource source,
                               const PlTune *const tunes[PL_N_TUNES], Programme *programme,
                               GError **error)
{
    const PlSongbook *book = music->books[source];

    for (PlTuneId id = 0; id < PL_N_TUNES; id++) {
        programme->tunes[id] = book->tunes[id];
        if (tunes[id] != NULL && get_source(music, id) == source &&
            !change_tune(programme, &book->kits[id], tunes[id], error))
            return FALSE;
    }
    for (PlTuneId id = 0; id < PL_N_TUNES && programme->changed[PL_TUNE_GAME_OVER] != NULL; id++) {
        if (programme->changed[id] != NULL || !follows_game_over(music, id) ||
            change_tune(programme, &book->kits[id], programme->tunes[PL_TUNE_GAME_OVER], NULL))
            continue;

        g_autoptr(PlTune) silence = pl_tune_new_silent(&book->kits[id]);
        change_tune(programme, &book->kits[id], silence, NULL);
    }
    return TRUE;
}

static PlDriver *pack(const PlMusic *music, PlMusicSource source, const Programme *programme,
                      PlMusicSpace *space, GError **error)
{
    return pl_songbook_pack(music->books[source], programme->tunes,
                            source == PL_MUSIC_SOURCE_MAIN ? music->is_foreign : NULL,
                            PL_PACKING_BEST, space, error);
}

gboolean pl_music_measure(const PlMusic *music, PlTuneId id, const PlTune *tune,
                          PlMusicSpace *space, GError **error)
{
    const PlTune *tunes[PL_N_TUNES] = { 0 };
    g_auto(Programme) programme = { 0 };

    tunes[id] = tune;
    *space = (PlMusicSpace){ 0 };
    if (!make_programme(music, get_source(music, id), tunes, &programme, error))
        return FALSE;

    g_autofree PlDriver *driver = pack(music, get_source(music, id), &programme, space, error);
    return driver != NULL;
}

static gboolean has_programme(const PlSongbook *book, const Programme *programme,
                              gboolean (*are_alike)(const PlTune *a, const PlTune *b))
{
    for (PlTuneId id = 0; id < PL_N_TUNES && book != NULL; id++) {
        if (book->tunes[id] != NULL && !are_alike(book->tunes[id], programme->tunes[id]))
            return FALSE;
    }
    return book != NULL;
}

static gboolean write_source(const PlMusic *music, PlMusicSource source,
                             const PlTune *const tunes[PL_N_TUNES], PlGame *game, GError **error)
{
    g_auto(Programme) programme = { 0 };
    PlMusicSpace space;

    if (!make_programme(music, source, tunes, &programme, error))
        return FALSE;
    if (programme.n_changed == 0)
        return TRUE;

    const PlSongbook *book = music->books[source];
    PlTuneId extra = book->driver->extra;
    if (!pl_music_source_has_place(game, source))
        return pl_music_fail(error, PL_MUSIC_ERROR_LACKING, _("This needs Expand."));
    if (extra != 0 && is_silence(programme.tunes[extra], &book->kits[extra])) {
        pl_music_source_clear(game, source);
        return TRUE;
    }

    g_autoptr(PlSongbook) original = read_book(pl_game_get_original(music->game), source);
    g_autofree PlDriver *driver = has_programme(original, &programme, pl_tune_equal)
                                      ? g_steal_pointer(&original->driver)
                                      : pack(music, source, &programme, &space, error);
    if (driver == NULL)
        return FALSE;
    pl_music_source_write(game, source, driver);

    /* A damaged ROM may have the driver's own tables among the bytes that were written. */
    g_autoptr(PlSongbook) written = read_book(game, source);
    return has_programme(written, &programme, pl_tune_plays_like) || refuse_driver(error);
}

static gboolean set_tunes(PlGame *game, const PlMusic *music, const PlTune *const tunes[PL_N_TUNES],
                          GError **error)
{
    g_autoptr(PlGame) edited = pl_game_copy(game);

    for (PlMusicSource source = 0; source < PL_N_MUSIC_SOURCES; source++) {
        if (music->books[source] != NULL && !write_source(music, source, tunes, edited, error))
            return FALSE;
    }
    pl_game_swap(game, edited);
    return TRUE;
}

gboolean pl_game_set_tunes(PlGame *game, const PlTune *const tunes[PL_N_TUNES], GError **error)
{
    g_autoptr(PlMusic) music = read_music(game, FALSE, error);

    return music != NULL && set_tunes(game, music, tunes, error);
}

gboolean pl_game_set_tune(PlGame *game, PlTuneId id, const PlTune *tune, GError **error)
{
    const PlTune *tunes[PL_N_TUNES] = { 0 };

    tunes[id] = tune;
    return pl_game_set_tunes(game, tunes, error);
}

gboolean pl_game_set_only_tune(PlGame *game, PlTuneId id, const PlTune *tune, GError **error)
{
    g_autoptr(PlMusic) music = read_music(game, FALSE, error);
    g_auto(Programme) silences = { 0 };

    if (music == NULL)
        return FALSE;
    for (PlTuneId other = 0; other < PL_N_GAME_TUNES && !pl_tune_id_is_extra(id); other++)
        silences.tunes[other] = silences.changed[other] =
            pl_tune_new_silent(pl_music_get_kit(music, other));
    silences.tunes[id] = tune;
    return set_tunes(game, music, silences.tunes, error);
}
