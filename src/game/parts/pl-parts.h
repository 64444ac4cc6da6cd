/* pl-parts.h: the parts of a game, and what they offer beyond pl-part.h. */
#pragma once

#include "game/model/pl-game.h"

extern const PlPart pl_part_areas;
extern const PlPart pl_part_worlds;
extern const PlPart pl_part_mazes;

/* These are in the rooms of their subjects. */
extern const PlPart pl_part_tiles;
extern const PlPart pl_part_colours;
extern const PlPart pl_part_metatiles;
extern const PlPart pl_part_text;
extern const PlPart pl_part_title;
extern const PlPart pl_part_recording;
extern const PlPart pl_part_rules;
extern const PlPart pl_part_music;
extern const PlPart pl_part_tune_choices;

/* The checks that all mazes have together, and how many the ROM can hold. */
guint pl_game_count_loops(const PlGame *game);
guint pl_game_get_loop_capacity(const PlGame *game);

/** Fails with how many checks there are, if they are too many. */
gboolean pl_game_check_loop_table(const PlGame *game, GError **error);
