/* pl-sheet.h: pictures from the game with their captions, on one page to export. */
#pragma once

#include <gtk/gtk.h>

#include "render/pl-image.h"

typedef struct {
    const char *caption;
    PlImage *image;   /* may be NULL */
    guint32 backdrop; /* behind the image */
} PlSheetEntry;

/** Asks where to save a PNG file of the entries, one under another and enlarged @zoom times. */
void pl_sheet_export(GtkWidget *widget, const char *name, const PlSheetEntry *entries,
                     guint n_entries, int zoom);
