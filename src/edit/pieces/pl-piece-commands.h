/* pl-piece-commands.h: putting the piece in hand into the shown area. */
#pragma once

#include "edit/document/pl-workspace.h"
#include "edit/pieces/pl-placement.h"

/** Returns: (transfer full): a placer for that piece and area, which must be a real one */
PlPlacer *pl_placer_new_for_workspace(PlWorkspace *workspace);

/**
 * pl_command_place_piece:
 *
 * Places it near a cell as one undo step, and selects its things. A ready-made piece is then put
 * away. If it cannot go there, nothing changes, and the workspace emits `refused`.
 */
void pl_command_place_piece(PlWorkspace *workspace, int column, int row);
