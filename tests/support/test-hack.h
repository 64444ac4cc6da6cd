/* test-hack.h: a game's ROM, changed byte by byte as hackers and other tools change it. */
#pragma once

#include "game/model/pl-areas.h"
#include "support/test-game.h"

#define TEST_LEFTOVER_SIZE 20

typedef struct {
    const PlGame *game; /* borrowed: as it was before */
    guint8 *image;
} TestHack;

/** The demo's descriptor no longer states its pool, so that it is searched for as a hack's is. */
TestHack test_hack_begin(const PlGame *game);
void test_hack_clear(TestHack *hack);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TestHack, test_hack_clear)

/** Returns: where the game had that stream of the level or pointer @name */
PlLocation test_hack_locate(const TestHack *hack, const char *name, PlStreamKind kind);

/** Makes the tables' entry for @stream lead to @address. */
void test_hack_aim(TestHack *hack, PlLocation stream, PlStreamKind kind, guint address);

/** Ends the object stream of @name @count bytes early. Returns: the bytes that it has left */
PlLocation test_hack_shorten(TestHack *hack, const char *name, guint count);

/** Has the game run the instructions in @hex as it starts, from filler at the end of the program.
 */
void test_hack_add_code(TestHack *hack, const char *hex);

/** Returns: (transfer full): the game in the bytes as they now are */
PlGame *test_hack_open(const TestHack *hack);

/** Returns: whether area @id has the same bytes in both */
gboolean test_streams_equal(const PlGame *a, const PlGame *b, PlId id);

/** Asserts that the file of @saved has other bytes than that of @game only where the streams of
 * @game may go, and in the tables of areas and mazes. */
void test_assert_only_levels_differ(const PlGame *saved, const PlGame *game);

/* Each returns (transfer full) a hack of the tight demo. */

/** Its 1-2 is TEST_LEFTOVER_SIZE bytes shorter, and those are still there. */
PlGame *test_game_with_leftover(void);

/** Its header names a mapper, so it cannot be expanded. */
PlGame *test_game_that_cannot_grow(void);

/** Its 2-1 has the very objects of 1-1, and a table has taken the place of its own. */
PlGame *test_game_with_shared_stream(void);
