/* test-game.h: games to test on: the demo cartridge, its tight build, and the real one. */
#pragma once

#include "game/model/pl-place.h"

/* Each returns (transfer full) a game with no edits. The real one is NULL if the test skips. */
PlGame *test_demo_game(void);
PlGame *test_tight_game(void);
PlGame *test_smb_game(void);

/** Returns: (transfer full): the game in @image, which must open */
PlGame *test_game_from_bytes(GBytes *image);

/** Returns: (transfer full): @game saved and opened again, which must work */
PlGame *test_game_reopen(const PlGame *game);

/** Returns: the place that "1-2" or "0x25" names, which must exist */
PlPlace test_game_place(const PlGame *game, const char *name);

/** Adds @test under @path/@name, for the game that @open gives unless that is %NULL. */
void test_add_for(const char *path, const char *name, PlGame *(*open)(void),
                  void (*test)(PlGame *game));

/** Adds @test twice: under @path/demo for the tight build, and under @path/smb for the real game.
 */
void test_add_for_games(const char *path, void (*test)(PlGame *game));

/** Adds it for the disks that `SMB2J_FDS` and `ANN_FDS` name. */
void test_add_for_sequels(const char *path, void (*test)(PlGame *game));

/** Adds it for Europe's release, which is `europe.nes` in `SMB_HACKS`. */
void test_add_for_europe(const char *path, void (*test)(PlGame *game));

/** Adds it for the games and the sequels. */
void test_add_for_all(const char *path, void (*test)(PlGame *game));

/** Adds @test for each ROM in the folder that `SMB_HACKS` names. */
void test_add_for_hacks(const char *path, void (*test)(PlGame *game));

/** The same for `SMB_MUSIC`, whose ROMs have other people's tunes for the game's own driver. */
void test_add_for_music_hacks(const char *path, void (*test)(PlGame *game));
