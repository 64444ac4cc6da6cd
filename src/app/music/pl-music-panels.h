/* pl-music-panels.h: the parts of the Music page around the piano roll.
 *
 * Each shows a tune editor, or that of a @desk, which must outlast it.
 */
#pragma once

#include "app/music/pl-music-actions.h"
#include "app/widgets/pl-panel.h"

/** The tunes, their voices, which one each kind of area gets, and the room that is left. */
GtkWidget *pl_tune_panel_new(PlWorkspace *workspace, const PlMusicDesk *desk);

/** The places of the tune's order. */
GtkWidget *pl_order_strip_new(PlWorkspace *workspace, const PlMusicDesk *desk);

/** A popover of the tempos at which the tune can be played, and of the room that each lacks. */
GtkWidget *pl_tempo_list_new(PlTuneEditor *editor);
