/* Whatever tune a game takes, its driver plays as the model says, and never hangs. */
#include "game/io/pl-save.h"
#include "game/layout/pl-music-symbols.h"
#include "music/model/pl-notes.h"
#include "support/test-music.h"
#include "support/test-nestopia.h"
#include "support/test-player.h"
#include "support/test-support.h"

#define N_ROUNDS 8
#define N_TRIES 30
#define MOST_FRAMES 4000
#define MOST_STEPS 8
#define MOST_PATTERNS 5
#define MOST_PLACES 12
#define FRAMES_AFTER_END 20
#define ALL_MARKS (2 * PL_MARK_STOPS - 1)
#define GOAL_COLUMN 40

typedef struct {
    GRand *rand;
    const PlKit *kit;
    guint longest; /* of its own lengths */
    gboolean may_inherit;
    PlLengths lengths;
} Composer;

static guint pick(GRand *rand, guint count)
{
    return g_rand_int_range(rand, 0, (gint32)count);
}

static gboolean one_in(GRand *rand, guint count)
{
    return pick(rand, count) == 0;
}

/* Composing */

static guint16 pick_frames(const Composer *composer)
{
    if (one_in(composer->rand, 8))
        return one_in(composer->rand, 2) ? 1 : composer->longest;
    return 1 + pick(composer->rand, one_in(composer->rand, 4) ? composer->longest : 24);
}

static void pick_lengths(Composer *composer)
{
    const PlKit *kit = composer->kit;

    composer->lengths = kit->ready_rows[pick(composer->rand, kit->n_ready_rows)];
    if (!one_in(composer->rand, 3))
        return;
    composer->lengths.count = 1 + pick(composer->rand, PL_MAX_LENGTHS);
    for (guint i = 0; i < composer->lengths.count; i++) {
        guint16 usual = pick_frames(composer);

        composer->lengths.items[i] =
            (PlLength){ { usual, kit->hurries ? pick_frames(composer) : usual } };
    }
}

static void pick_code(const Composer *composer, PlVoice voice, PlStep *step)
{
    const PlInstrument *instrument = &composer->kit->voices[voice];
    gboolean is_joint = voice == PL_VOICE_HARMONY || voice == PL_VOICE_DRUMS;
    guint code = is_joint ? 2 * pick(composer->rand, 32) : pick(composer->rand, PL_N_NOTE_CODES);

    step->pitch = instrument->pitches[code];
    if (instrument->codes[step->pitch] == (int)code || (voice == PL_VOICE_BASS && code == 0))
        return;
    if (instrument->codes[step->pitch] == PL_NO_NOTE_CODE || one_in(composer->rand, 4)) {
        step->marks |= PL_MARK_CODED;
        step->code = code;
    }
}

static PlStep compose_step(const Composer *composer, PlVoice voice, gboolean is_first)
{
    GRand *rand = composer->rand;
    PlStep step = { .length = composer->lengths.items[pick(rand, composer->lengths.count)] };

    if (voice == PL_VOICE_BASS && one_in(rand, 12))
        return (PlStep){ PL_REST, { { PL_MAX_STEP_FRAMES, PL_MAX_STEP_FRAMES } }, PL_MARK_STOPS };
    if (!one_in(rand, 5))
        pick_code(composer, voice, &step);
    if (voice == PL_VOICE_HARMONY && !composer->kit->is_for_disk && one_in(rand, 10))
        step.marks |= PL_MARK_SWEEPS;
    if (voice == PL_VOICE_HARMONY || voice == PL_VOICE_DRUMS)
        return step;
    if (one_in(rand, 10))
        step.marks |= is_first && composer->may_inherit ? PL_MARK_INHERITS : PL_MARK_RESTATES;
    return step;
}

static PlPattern *compose_pattern(Composer *composer)
{
    PlPattern *pattern = pl_pattern_new();

    pick_lengths(composer);
    pattern->timbre = composer->kit->is_for_disk ? 1 + pick(composer->rand, PL_N_TIMBRES) : 0;
    if (one_in(composer->rand, 8))
        return pattern;
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        if (!composer->kit->voices[voice].plays ||
            (voice != PL_VOICE_MELODY && one_in(composer->rand, 5)))
            continue;

        GArray *steps = pl_steps_new();
        for (guint i = 0, count = 1 + pick(composer->rand, MOST_STEPS); i < count; i++) {
            PlStep step = compose_step(composer, voice, i == 0);

            g_array_append_val(steps, step);
        }
        pl_pattern_take_voice(pattern, voice, steps);
    }
    pl_pattern_fill(pattern, composer->kit);
    return pattern;
}

static PlTune *compose(Composer *composer)
{
    const PlKit *kit = composer->kit;
    PlTune *tune = pl_tune_new();

    for (guint i = kit->has_order ? 1 + pick(composer->rand, MOST_PATTERNS) : 1; i > 0; i--)
        pl_tune_append(tune, compose_pattern(composer));
    for (guint i = kit->has_order ? pick(composer->rand, MOST_PLACES) : 0; i > 0; i--)
        g_byte_array_append(tune->order, &(guint8){ pick(composer->rand, tune->patterns->len) }, 1);
    tune->loop = kit->loops ? pick(composer->rand, tune->order->len) : 0;
    return tune;
}

static void spoil_step(GRand *rand, PlStep *step)
{
    if (one_in(rand, 3))
        step->length.frames[pick(rand, PL_N_SPEEDS)] = pick(rand, 2) * (PL_MAX_STEP_FRAMES + 1);
    else if (one_in(rand, 2))
        step->pitch = pick(rand, G_MAXUINT8);
    else
        *step = (PlStep){ step->pitch, step->length, pick(rand, ALL_MARKS + 1) & ~PL_MARK_INHERITS,
                          pick(rand, 2) * pick(rand, PL_N_NOTE_CODES) };
}

/* Most of what comes of this must be refused. */
static void spoil(GRand *rand, PlTune *tune)
{
    PlPattern *pattern = pl_tune_get_pattern(tune, pick(rand, tune->patterns->len));
    PlVoice voice = pick(rand, PL_N_VOICES);
    GArray *steps = pattern->voices[voice];

    if (one_in(rand, 6))
        tune->loop = pick(rand, tune->order->len + 2);
    else if (one_in(rand, 8))
        pattern->timbre = pick(rand, 2 * PL_N_TIMBRES);
    else if (steps == NULL)
        pl_pattern_take_voice(pattern, voice, g_array_copy(pattern->voices[PL_VOICE_MELODY]));
    else if (steps->len == 0 || one_in(rand, 3))
        g_array_set_size(steps, one_in(rand, 2) ? 0 : steps->len / 2);
    else
        spoil_step(rand, pl_steps_get(steps, pick(rand, steps->len)));
}

/* A game with random tunes in every slot */

typedef struct {
    PlMusic *music; /* for its kits */
    PlTune *tunes[PL_N_TUNES];
    guint n_taken, n_refused;
} Album;

static void clear_album(Album *album)
{
    pl_music_free(album->music);
    for (PlTuneId id = 0; id < PL_N_GAME_TUNES; id++)
        pl_tune_free(album->tunes[id]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Album, clear_album)

static void silence(PlGame *game, Album *album)
{
    album->music = test_music_new(game);
    for (PlTuneId id = 0; id < PL_N_GAME_TUNES; id++)
        album->tunes[id] = pl_tune_new_silent(pl_music_get_kit(album->music, id));
    g_assert_true(pl_game_set_tunes(game, (const PlTune *const *)album->tunes, NULL));
}

/* Takes @tune. */
static gboolean offer(PlGame *game, Album *album, PlTuneId id, PlTune *tune)
{
    PlRevision revision = pl_game_get_revision(game);
    g_autoptr(GError) error = NULL;

    if (!pl_game_set_tune(game, id, tune, &error)) {
        g_assert_cmpuint(error->domain, ==, PL_MUSIC_ERROR);
        g_assert_cmpuint(pl_game_get_revision(game), ==, revision);
        pl_tune_free(tune);
        album->n_refused++;
        return FALSE;
    }
    pl_tune_free(album->tunes[id]);
    album->tunes[id] = tune;
    album->n_taken++;
    /* The spare jingle may be another name for that one. */
    if (id == PL_TUNE_GAME_OVER) {
        g_autoptr(PlMusic) music = test_music_new(game);

        pl_tune_free(album->tunes[PL_TUNE_SPARE]);
        album->tunes[PL_TUNE_SPARE] = pl_tune_copy(pl_music_get_tune(music, PL_TUNE_SPARE));
    }
    return TRUE;
}

static void offer_some(PlGame *game, Album *album, Composer composer, guint count)
{
    static const PlTuneId favourites[] = { PL_TUNE_OVERWORLD, PL_TUNE_ENDING, PL_TUNE_HURRY };

    for (guint i = 0; i < count; i++) {
        PlTuneId id =
            i < G_N_ELEMENTS(favourites) ? favourites[i] : pick(composer.rand, PL_N_GAME_TUNES);

        composer.kit = pl_music_get_kit(album->music, id);

        PlTune *tune = compose(&composer);
        if (i >= G_N_ELEMENTS(favourites) && one_in(composer.rand, 2))
            spoil(composer.rand, tune);
        offer(game, album, id, tune);
    }
}

/* Listening */

typedef struct {
    const PlGame *game;
    const Album *album;
    PlBand *band;
    gboolean compares; /* notes that inherit a length depend on what was played before them */
} Listener;

static const PlKit *get_kit(const Listener *listener, PlTuneId id)
{
    return pl_music_get_kit(listener->album->music, id);
}

static void hear(const Listener *listener, const PlTune *tune, PlTuneId id, PlSpeed speed,
                 guint n_frames)
{
    g_autoptr(GArray) writes = test_band_record(listener->band, n_frames);
    g_autoptr(GArray) heard = test_music_find_notes(writes, pl_nes_get_region(listener->band->nes));
    g_autoptr(GArray) expected = test_music_expect(tune, get_kit(listener, id), speed, n_frames);

    if (listener->compares)
        test_music_assert_notes(heard, expected, pl_tune_id_get_name(id));
}

static void play(const Listener *listener, PlTuneId id, PlSpeed speed, guint n_frames)
{
    pl_band_ask(listener->band, get_kit(listener, id), speed);
    hear(listener, listener->album->tunes[id], id, speed, n_frames);
}

static void check_each(Listener listener)
{
    for (PlTuneId id = 0; id < PL_N_GAME_TUNES; id++) {
        const PlKit *kit = get_kit(&listener, id);
        g_autoptr(PlBand) band = pl_band_new(listener.game, kit);

        listener.band = band;
        for (PlSpeed speed = 0; speed < PL_N_SPEEDS; speed++)
            play(&listener, id, speed,
                 MIN(test_music_count_two_loops(listener.album->tunes[id], kit, speed),
                     MOST_FRAMES) +
                     FRAMES_AFTER_END);
    }
}

/* Returns: (transfer full): @tune as it goes on from the pattern after that of @frame */
static PlTune *skip_past(const PlTune *tune, guint frame)
{
    PlTune *rest = pl_tune_copy(tune);
    guint place = 1;

    while (pl_tune_find_start(tune, place, PL_SPEED_USUAL) <= frame)
        place++;
    g_byte_array_remove_range(rest->order, 0, place);
    rest->loop = rest->order->len;
    g_byte_array_append(rest->order, tune->order->data + tune->loop, tune->order->len - tune->loop);
    return rest;
}

static void check_interruptions(Listener listener, GRand *rand, PlTuneId id)
{
    const guint a_while = 400;
    const PlTune *tune = listener.album->tunes[id];
    guint last = pick(rand, MIN(pl_tune_find_start(tune, tune->order->len, 0), MOST_FRAMES));
    g_autoptr(PlTune) rest = skip_past(tune, last);
    g_autoptr(PlBand) band = pl_band_new(listener.game, get_kit(&listener, id));

    listener.band = band;
    play(&listener, id, PL_SPEED_USUAL, last + 1);
    play(&listener, PL_TUNE_HURRY, PL_SPEED_USUAL,
         pl_tune_find_start(listener.album->tunes[PL_TUNE_HURRY], 1, PL_SPEED_USUAL));
    hear(&listener, rest, id, PL_SPEED_HURRIED, 1 + pick(rand, a_while));
    play(&listener, PL_TUNE_STAR, PL_SPEED_HURRIED, 1 + pick(rand, a_while));
    play(&listener, id, PL_SPEED_HURRIED, a_while);
}

static void test_driver(PlGame *game)
{
    g_autoptr(GRand) rand = test_rand_new();
    guint n_taken = 0, n_refused = 0;

    for (guint round = 0; round < N_ROUNDS; round++) {
        g_auto(Album) album = { 0 };
        Composer composer = { rand, .longest = PL_MAX_STEP_FRAMES, .may_inherit = round % 4 == 3 };

        silence(game, &album);
        offer_some(game, &album, composer, N_TRIES);

        g_autoptr(PlGame) saved = test_game_reopen(game);
        Listener listener = { saved, &album, .compares = !composer.may_inherit };

        check_each(listener);
        for (PlTuneId id = PL_TUNE_OVERWORLD; id <= PL_TUNE_CLOUD; id++)
            check_interruptions(listener, rand, id);
        n_taken += album.n_taken;
        n_refused += album.n_refused;
    }
    g_test_message("%u taken, %u refused", n_taken, n_refused);
    g_assert_cmpuint(n_taken, >, N_ROUNDS * N_TRIES / 4);
    g_assert_cmpuint(n_refused, >, N_ROUNDS * N_TRIES / 10);
}

/* The whole game, which waits for some jingles */

static void compose_jingles(PlGame *game, Album *album, GRand *rand)
{
    static const PlTuneId ids[] = { PL_TUNE_OVERWORLD, PL_TUNE_DEATH, PL_TUNE_LEVEL_CLEAR,
                                    PL_TUNE_SILENCE };

    for (gsize i = 0; i < G_N_ELEMENTS(ids); i++) {
        Composer composer = { rand, pl_music_get_kit(album->music, ids[i]), .longest = 60 };

        for (guint tries = 0; !offer(game, album, ids[i], compose(&composer)); tries++)
            g_assert_cmpuint(tries, <, N_TRIES);
    }
}

static void await_control(PlRun *run)
{
    const guint patience = 3000;

    pl_nes_set_buttons(run->nes, 0, 0);
    for (guint i = 0; pl_run_get_player(run).status != PL_PLAYER_IN_CONTROL; i++) {
        g_assert_cmpuint(i, <, patience);
        pl_run_frame(run, NULL, NULL);
    }
}

static void check_level(const PlGame *game)
{
    g_autoptr(PlRun) run = test_run_start(
        game, "1-1", (PlStartOptions){ .from = PL_START_COLUMN, .column = GOAL_COLUMN - 4 });
    g_autoptr(PlRun) falling = pl_run_copy(run);

    g_assert_cmpint(test_player_go_on(run), ==, PL_EVENT_FLAGPOLE);
    g_assert_cmpint(test_player_hold(falling, PL_NES_BUTTON_LEFT), ==, PL_EVENT_DEATH);
    await_control(falling);
}

static void test_whole_game(PlGame *game)
{
    g_autoptr(GRand) rand = test_rand_new();
    g_auto(Album) album = { 0 };
    PlArea *area = test_run_clear_first_level(game);

    test_run_add_object(area, PL_OBJECT_HOLE, GOAL_COLUMN - 10, 0, 4);
    test_run_add_object(area, PL_OBJECT_FLAGPOLE, GOAL_COLUMN, 0, 1);
    test_run_add_object(area, PL_OBJECT_CASTLE, GOAL_COLUMN + 4, 6, 1);
    silence(game, &album);
    check_level(game);
    for (guint round = 0; round < 3; round++) {
        compose_jingles(game, &album, rand);
        check_level(game);
    }
}

/* A second opinion */

static guint8 *find_variable(TestNestopia *nestopia, const PlGame *game, PlSymbol symbol)
{
    return test_nestopia_get_ram(nestopia) + pl_layout_address(pl_game_get_layout(game), symbol);
}

static void hold(TestNestopia *nestopia, guint8 buttons, guint n_frames)
{
    for (guint i = 0; i < n_frames; i++)
        test_nestopia_run_frame(nestopia, buttons);
}

static void test_in_nestopia(PlGame *game)
{
    static const PlTuneId jingles[] = { PL_TUNE_DEATH, PL_TUNE_LEVEL_CLEAR, PL_TUNE_SILENCE };
    g_autoptr(GRand) rand = test_rand_new();
    g_auto(Album) album = { 0 };

    test_run_clear_first_level(game);
    silence(game, &album);
    compose_jingles(game, &album, rand);

    g_autoptr(PlRom) rom = pl_game_build_rom(game, NULL);
    g_autoptr(TestNestopia) nestopia = test_nestopia_new(pl_rom_get_bytes(rom));
    if (nestopia == NULL) {
        g_test_skip("Nestopia's libretro core is not installed");
        return;
    }
    hold(nestopia, 0, 60);
    hold(nestopia, PL_NES_BUTTON_START, 2);
    hold(nestopia, 0, 400);
    g_assert_cmphex(*find_variable(nestopia, game, PL_SYMBOL_MUSIC_AREA_PLAYING), ==,
                    pl_tune_id_get_bit(PL_TUNE_OVERWORLD));
    for (gsize i = 0; i < G_N_ELEMENTS(jingles); i++) {
        const guint8 *playing = find_variable(nestopia, game, PL_SYMBOL_MUSIC_JINGLE_PLAYING);

        *find_variable(nestopia, game, PL_SYMBOL_MUSIC_JINGLE_QUEUE) =
            pl_tune_id_get_bit(jingles[i]);
        for (guint n = pl_tune_find_start(album.tunes[jingles[i]], 1, 0); n > 0; n--) {
            hold(nestopia, 0, 1);
            g_assert_cmphex(*playing, ==, pl_tune_id_get_bit(jingles[i]));
        }
        hold(nestopia, 0, 1);
        g_assert_cmphex(*playing, ==, 0);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for_all("/random-tunes/driver", test_driver);
    test_add_for_europe("/random-tunes/driver", test_driver);
    test_add_for_all("/random-tunes/whole-game", test_whole_game);
    test_add_for_games("/random-tunes/in-nestopia", test_in_nestopia);
    return g_test_run();
}
