/* pl-widget.h: what many widgets need, and GTK has no single call for. */
#pragma once

#include <adwaita.h>

/** For what the first picture need not wait for: calls @func once @widget has been painted. */
void pl_later(gpointer widget, GCallback func);

/** Connects @func, with @listener first, to @source for as long as both last. */
void pl_listen(gpointer listener, gpointer source, const char *signal, GCallback func);

/** Gives the focus to the child of @bin, or else to the first control in that. */
void pl_bin_focus_child(AdwBin *bin);

/** Gives @widget the style class @name, or takes it away. */
void pl_widget_set_style(gpointer widget, const char *name, gboolean on);

/** Shows @text in @label, which is hidden if that is %NULL or empty. */
void pl_label_show_text(GtkLabel *label, const char *text);

void pl_widget_set_accessible_label(gpointer widget, const char *label);

/** Gives the arrow of @button its tooltip as an accessible name, which libadwaita 1.2 does not. */
void pl_split_button_name_arrow(AdwSplitButton *button);
