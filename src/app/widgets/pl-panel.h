/* pl-panel.h: a view of a workspace that does no work while it is hidden, and helpers for widgets.
 *
 * A panel is refreshed after the signals that it watches: at most once a frame, or when it is next
 * shown. Whatever it keeps is kept with the revisions that it was made from.
 */
#pragma once

#include <adwaita.h>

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

/** Gives @widget the style class @name, or takes it away. */
void pl_widget_set_style(gpointer widget, const char *name, gboolean on);

/** Shows @text in @label, which is hidden if that is %NULL or empty. */
void pl_label_show_text(GtkLabel *label, const char *text);

void pl_widget_set_accessible_label(gpointer widget, const char *label);

/** Gives the arrow of @button its tooltip as an accessible name, which libadwaita 1.2 does not. */
void pl_split_button_name_arrow(AdwSplitButton *button);
