/* pl-piece-swatches.h: the pictures and words by which pieces and stamps are chosen. */
#pragma once

#include "edit/document/pl-document.h"
#include "edit/pieces/pl-placement.h"
#include "render/pl-image.h"

/** Returns: (transfer full): @piece in the game's art; a stamp as it would be in the shown area */
PlImage *pl_swatch_for_piece(PlDocument *document, const PlPiece *piece);

/** Returns: (transfer full) (nullable): a sentence on the kinds of @piece that the game lacks */
char *pl_piece_describe_lack(PlDocument *document, const PlPiece *piece);

/** Returns: (transfer full): what @placement costs and does, or why it is refused */
char *pl_placement_describe(const PlPlacement *placement);
