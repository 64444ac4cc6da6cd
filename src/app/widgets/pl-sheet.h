/* pl-sheet.h: pictures from the game with their captions, on one page to export. */
#pragma once

#include <gtk/gtk.h>

#include "render/pl-image.h"

typedef struct {
    const char *caption;
    PlImage *image;   /* may be NULL */
    guint32 backdrop; /* behind the image */
} PlSheetEntry;

/** Returns: (transfer full): a PNG file with the entries one under another, enlarged @zoom times */
GBytes *pl_sheet_to_png(const PlSheetEntry *entries, guint n_entries, int zoom);

/** Asks the user of @widget's window where to save @png, suggesting @name. */
void pl_sheet_export(GtkWidget *widget, const char *name, GBytes *png);
