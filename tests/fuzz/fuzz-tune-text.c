/* Tunes as text: what is read can be written, read again, and fitted to another tune's kit. */
#include "edit/music/pl-tune-fitting.h"
#include "fuzz/fuzz-target.h"
#include "game/music/pl-music.h"
#include "music/text/pl-tune-text.h"
#include "support/test-game.h"

static const PlKit *get_kit(PlTuneId id)
{
    static PlMusic *music;

    if (music == NULL) {
        g_autoptr(PlGame) game = test_demo_game();

        music = pl_music_new(game, NULL);
    }
    return pl_music_get_kit(music, id);
}

/* A voice that was filled with rests may have more than any ROM or file can. */
static void check_way_back(const PlTune *tune, const PlKit *kit)
{
    char *text = pl_tune_write_text(tune, kit);
    g_autoptr(GBytes) written = g_bytes_new_take(text, strlen(text));
    g_autoptr(GError) error = NULL;
    g_autoptr(PlTune) again = pl_tune_read_text(written, kit, &error);

    if (g_error_matches(error, PL_MUSIC_ERROR, PL_MUSIC_ERROR_TOO_LONG))
        return;
    g_assert_no_error(error);
    g_assert_true(pl_tune_equal(again, tune));
}

static void try_kit(GBytes *file, const PlKit *kit, const PlKit *other)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GString) notes = g_string_new(NULL);
    g_autoptr(PlTune) tune = pl_tune_read_text(file, kit, &error);
    g_autoptr(PlTune) unchecked = pl_tune_read_unchecked_text(file, kit, NULL);
    g_autoptr(PlTune) fitted =
        unchecked != NULL ? pl_tune_fit(unchecked, kit, other, notes, NULL) : NULL;

    g_assert_true(tune != NULL ? pl_tune_check(tune, kit, NULL)
                               : g_utf8_validate(error->message, -1, NULL));
    g_assert_true(fitted == NULL || pl_tune_check(fitted, other, NULL));
    if (tune != NULL)
        check_way_back(tune, kit);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GBytes) file = g_bytes_new(data, size);

    try_kit(file, get_kit(PL_TUNE_OVERWORLD), get_kit(PL_TUNE_WATER));
    try_kit(file, get_kit(PL_TUNE_DEATH), get_kit(PL_TUNE_CASTLE_CLEAR));
    return 0;
}
