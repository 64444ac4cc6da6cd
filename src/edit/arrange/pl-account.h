/* pl-account.h: telling people what of their file was dropped or moved. */
#pragma once

#include "edit/arrange/pl-room.h"

/** How the tune's times differ from the file's; as in a PlArrangement. */
typedef struct {
    double stretch, largest_shift;
    double shifted_tick; /* of the note that is furthest off */
    double beats_a_minute, file_beats_a_minute;
} PlFidelity;

PlFidelity pl_rendition_measure_fidelity(const PlRendition *rendition);

/** Returns: (transfer full): a translated sentence for each loss */
GStrv pl_account_for(const PlFitted *fitted, const PlFidelity *fidelity);

/** Returns: (transfer full) (nullable): if the tune is too large, by how much and what would help
 */
char *pl_account_for_shortage(const PlFitted *fitted);

/** Returns: (transfer full): "2: Flute (124 notes)" */
char *pl_describe_part(const PlMidi *midi, guint index);
