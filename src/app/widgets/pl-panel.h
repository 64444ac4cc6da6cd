/* pl-panel.h: a view of a workspace that does no work while it is hidden.
 *
 * A panel is refreshed after the signals that it watches, and when the master palette changes: at
 * most once a frame, or when it is next shown. Whatever it keeps is kept with the revisions that it
 * was made from; for a picture, with pl_art_revision() of those.
 */
#pragma once

#include "app/widgets/pl-widget.h"
#include "edit/document/pl-workspace.h"

#define PL_TYPE_PANEL (pl_panel_get_type())
G_DECLARE_DERIVABLE_TYPE(PlPanel, pl_panel, PL, PANEL, AdwBin)

struct _PlPanelClass {
    AdwBinClass parent_class;

    gboolean is_text; /* in a drag it is refreshed ten times a second, and not in every frame */
    void (*refresh)(PlPanel *self);
};

/** Returns: (transfer floating): a subclass that watches these signals of workspace or document */
gpointer pl_panel_new(GType type, PlWorkspace *workspace, ...) G_GNUC_NULL_TERMINATED;

/* These take any subclass. */
PlWorkspace *pl_panel_get_workspace(gpointer self);
PlDocument *pl_panel_get_document(gpointer self);
const PlGame *pl_panel_get_game(gpointer self);
void pl_panel_queue_refresh(gpointer self);

/** Returns: whether a control has changed because of the refresh, and not because of the user */
gboolean pl_panel_is_refreshing(gpointer self);
