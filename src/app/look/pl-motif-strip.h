/* pl-motif-strip.h: small pictures of motifs to choose from. Each has its name as a tooltip.
 *
 * Signal "chosen" (const PlMotif *motif).
 */
#pragma once

#include <adwaita.h>

#include "edit/look/pl-motif.h"

#define PL_TYPE_MOTIF_STRIP (pl_motif_strip_get_type())
G_DECLARE_FINAL_TYPE(PlMotifStrip, pl_motif_strip, PL, MOTIF_STRIP, AdwBin)

/**
 * pl_motif_strip_show:
 * @motifs: (transfer full): PlMotifs
 * @current: is framed if it is among them
 */
void pl_motif_strip_show(PlMotifStrip *self, PlMotifBook *book, GArray *motifs,
                         const PlMotif *current);
