/* pl-spelling.h: the steps that play some notes most truly in the fewest bytes, with a given row.
 *
 * Where a beat is no whole number of frames, longer and shorter steps take turns, so that no note
 * strays from its time.
 */
#pragma once

#include "edit/arrange/pl-folding.h"

typedef struct {
    const PlKit *kit;
    const PlLengths *row;
    double reach; /* how many frames a note may be off; more, if the row cannot do that */
    /* The bytes that it is worth not to start a note a frame off, and to end one where it should.
     */
    double start_worth, end_worth;
    double lateness; /* the frames by which the pattern starts late, and which it should make up */
} PlSpelling;

/** Returns: (transfer full) (nullable): a pattern with all the notes of @strain, yet to be settled
 */
PlPattern *pl_spell_strain(const PlStrain *strain, const PlSpelling *spelling);

/**
 * pl_pattern_stretch_ends:
 * @ready_row: (nullable): its row, if that is one of the ROM's
 *
 * Once it has its hurried lengths, a voice may end before the melody. The harmony then gets a
 * longer last step, and the drums start again, which is cheaper than the rests that settling would
 * add.
 */
void pl_pattern_stretch_ends(PlPattern *pattern, const PlLengths *ready_row);
