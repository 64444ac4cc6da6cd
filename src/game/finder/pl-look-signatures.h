/* pl-look-signatures.h: finding the symbols of a hack's own look. Each subject has a file.
 *
 * These run once the symbols of the levels are known: on the whole program, and then on each file
 * that a disk game loads over it. A signature leaves open every byte that an edit may change.
 */
#pragma once

#include "game/layout/pl-pattern.h"

void pl_colour_signatures_follow(PlLayout *layout, const PlProgram *program);
void pl_metatile_signatures_follow(PlLayout *layout, const PlProgram *program);
void pl_figure_signatures_follow(PlLayout *layout, const PlProgram *program);
void pl_text_signatures_follow(PlLayout *layout, const PlProgram *program);
void pl_title_signatures_follow(PlLayout *layout, const PlProgram *program);
void pl_recording_signatures_follow(PlLayout *layout, const PlProgram *program);
void pl_rule_signatures_follow(PlLayout *layout, const PlProgram *program);
void pl_music_signatures_follow(PlLayout *layout, const PlProgram *program);

/** For a cartridge whose driver is always there, but switches in a bank with its tables, as
 * GreatEd's does. If no bank has them, the music is not known. */
void pl_music_find_bank(PlLayout *layout, PlRom *rom);
