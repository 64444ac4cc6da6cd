/* pl-rule-code.h: the rules that take a change of the game's instructions.
 *
 * The game halves Bowser's hits to get his first speed, and doubles the time of safety after a hit
 * to get the number of its sound. Where a new number would change that second job, the instructions
 * are rewritten to keep it as it is. Where it would not, they are the game's own again.
 */
#pragma once

#include "game/layout/pl-layout.h"

/* The bytes that are rewritten, of each symbol. */
#define PL_PLANT_BRANCH_SIZE 2
#define PL_BOWSER_SPEED_SIZE 5
#define PL_BOWSER_CALL_SIZE 3
#define PL_INJURY_SOUND_SIZE 3
#define PL_INJURY_ROOM_SIZE 5

void pl_rule_code_set_plants(PlRomWriter *writer, gboolean has_plants);

gboolean pl_rule_code_can_set_bowser_hits(const PlLayout *layout);
void pl_rule_code_set_bowser_hits(PlRomWriter *writer, guint8 hits);

gboolean pl_rule_code_can_set_injury_time(const PlLayout *layout);
void pl_rule_code_set_injury_time(PlRomWriter *writer, guint8 time);
