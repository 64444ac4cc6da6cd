/* test-text.h: changing a game's text. */
#pragma once

#include "game/parts/pl-keys.h"
#include "support/test-game.h"

/** Sets @key, which must work. */
void test_text_set(PlGame *game, const char *key, const char *value);

#define test_assert_text(game, key, expected)                  \
    G_STMT_START                                               \
    {                                                          \
        g_autofree char *found = pl_game_get(game, key, NULL); \
        g_assert_cmpstr(found, ==, expected);                  \
    }                                                          \
    G_STMT_END

/** Tries random names, and random lines in random places. Returns: how many were taken */
guint test_text_scramble(PlGame *game, GRand *rand);
