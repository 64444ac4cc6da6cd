#include "support/test-text.h"

#include "game/screens/pl-wording.h"

#define N_ROUNDS 6
#define MOST_LINES 3

void test_text_set(PlGame *game, const char *key, const char *value)
{
    g_autoptr(GError) error = NULL;

    pl_game_set(game, key, value, &error);
    g_assert_no_error(error);
}

/* Has runs and gaps, and the tiles that end a list. */
static void append_letters(GString *text, GRand *rand, int most)
{
    static const char *const pieces[] = { "A", "b",      "Q",       "Z",    "7",   "0",
                                          "!", " ",      "-",       "E",    "T",   "O",
                                          "N", "      ", "XXXXXXX", "{FF}", "{47}" };

    for (int left = g_rand_int_range(rand, 0, most + 1); left > 0; left--)
        g_string_append(text, pieces[g_rand_int_range(rand, 0, G_N_ELEMENTS(pieces))]);
}

static char *make_value(const PlWording *wording, PlTextId id, GRand *rand)
{
    const PlTextSpec *spec = &wording->map.script->texts[id];
    PlTextId host = pl_script_get_host(wording->map.script, id);
    GString *text = g_string_new(NULL);
    PlTextField field = 0;

    for (int left = g_rand_int_range(rand, 1, MOST_LINES + 1); left > 0; left--) {
        if (g_rand_int_range(rand, 0, 4) > 0)
            g_string_append_printf(text, "{%d,%d}", g_rand_int_range(rand, 0, PL_NAMETABLE_COLUMNS),
                                   g_rand_int_range(rand, spec->first_row, spec->last_row + 1));
        append_letters(text, rand, 3);
        for (; field < PL_TEXT_FIELD_PIPES; field++) {
            if (pl_text_map_allows(&wording->map, host, field) && g_rand_int_range(rand, 0, 4) > 0)
                g_string_append(text, pl_text_field_spell(field));
        }
        append_letters(text, rand, 3);
        g_string_append(text, left > 1 ? "|" : "");
    }
    return g_string_free(text, FALSE);
}

guint test_text_scramble(PlGame *game, GRand *rand)
{
    g_autofree PlWording *wording = pl_wording_new(pl_game_get_layout(pl_game_get_original(game)));
    guint n_taken = 0;

    for (guint round = 0; round < N_ROUNDS; round++) {
        for (PlTextId id = 0; id < PL_N_TEXTS; id++) {
            g_autofree char *value =
                pl_text_map_has(&wording->map, id) ? make_value(wording, id, rand) : NULL;

            n_taken += value != NULL && pl_game_set(game, pl_text_get_key(id), value, NULL);
        }
        for (PlWordId id = 0; id < PL_N_WORDS; id++) {
            g_autoptr(GString) word = g_string_new("K");

            append_letters(word, rand, 4);
            n_taken += pl_game_set(game, pl_word_get_key(id), word->str, NULL);
        }
    }
    return n_taken;
}
