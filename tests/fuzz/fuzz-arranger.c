/* The arranger: the demo takes what it makes of any MIDI file, if need be as its only tune. */
#include "edit/arrange/pl-arranger.h"
#include "fuzz/fuzz-target.h"
#include "support/test-game.h"

static void check_arrangement(const PlMidi *midi, gsize chance)
{
    static const PlTuneId ids[] = { PL_TUNE_OVERWORLD, PL_TUNE_WATER, PL_TUNE_LEVEL_CLEAR };
    PlTuneId id = ids[chance % G_N_ELEMENTS(ids)];
    PlArrangerChoices choices = pl_arranger_choices_default();
    g_autoptr(PlGame) game = test_demo_game();
    g_autoptr(PlMusic) music = pl_music_new(game, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(PlArrangement) arrangement = pl_arrange_midi(midi, music, id, &choices, &error);

    g_assert_true((arrangement == NULL) == (error != NULL));
    if (arrangement == NULL)
        return;
    if (arrangement->space.used <= arrangement->space.size)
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
