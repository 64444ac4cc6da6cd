/* The arranger: the demo takes what it makes of any MIDI file, if need be as its only tune. */
#include "edit/arrange/pl-arranger.h"
#include "fuzz/fuzz-target.h"
#include "music/model/pl-notes.h"
#include "support/test-game.h"

/* Most of the time would go into packing the demo's other tunes, so they are cleared. */
static const PlGame *get_game(void)
{
    static PlGame *game;

    if (game == NULL) {
        game = test_demo_game();

        g_autoptr(PlMusic) music = pl_music_new(game, NULL);
        g_autoptr(PlTune) silence = pl_tune_new_silent(pl_music_get_kit(music, PL_TUNE_OVERWORLD));
        g_assert_true(pl_game_set_only_tune(game, PL_TUNE_OVERWORLD, silence, NULL));
    }
    return game;
}

static const PlMusic *get_music(void)
{
    static PlMusic *music;

    if (music == NULL)
        music = pl_music_new(get_game(), NULL);
    return music;
}

static void check_arrangement(const PlMidi *midi, gsize chance)
{
    static const PlTuneId ids[] = { PL_TUNE_OVERWORLD, PL_TUNE_WATER, PL_TUNE_LEVEL_CLEAR };
    PlTuneId id = ids[chance % G_N_ELEMENTS(ids)];
    g_autoptr(GError) error = NULL;
    g_autoptr(PlArrangement) arrangement = pl_arrange_midi(midi, get_music(), id, NULL, &error);

    g_assert_true((arrangement == NULL) == (error != NULL));
    if (arrangement == NULL)
        return;

    g_autoptr(PlGame) game = pl_game_copy(get_game());
    if (arrangement->shortage == NULL)
        pl_game_set_tune(game, id, arrangement->tune, &error);
    else
        pl_game_set_only_tune(game, id, arrangement->tune, &error);
    g_assert_no_error(error);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GBytes) file = g_bytes_new_static(data, size);
    g_autoptr(PlMidi) midi = pl_midi_read(file, NULL);

    if (midi != NULL)
        check_arrangement(midi, size);
    return 0;
}
