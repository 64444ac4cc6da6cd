#include "app/widgets/pl-sheet.h"

#include <glib/gi18n.h>

#include "app/widgets/pl-dialogs.h"
#include "edit/files/pl-output.h"
#include "render/pl-png.h"

#define MARGIN 12

/* Draws as much as @page has room for, and stores the size that would hold it all. */
static void draw(PlImage *page, const PlSheetEntry *entries, guint n_entries, int zoom, int *width,
                 int *height)
{
    cairo_t *cr = cairo_create(page);
    g_autoptr(PangoLayout) layout = pango_cairo_create_layout(cr);
    g_autoptr(PangoFontDescription) font = pango_font_description_from_string("Sans 10");
    int widest = 0;
    int y = MARGIN;

    pango_layout_set_font_description(layout, font);
    cairo_set_source_rgb(cr, 1, 1, 1);
    cairo_paint(cr);
    for (const PlSheetEntry *entry = entries; entry < entries + n_entries; entry++) {
        PangoRectangle text;

        pango_layout_set_text(layout, entry->caption, -1);
        pango_layout_get_pixel_extents(layout, NULL, &text);
        cairo_set_source_rgb(cr, 0, 0, 0);
        cairo_move_to(cr, MARGIN, y);
        pango_cairo_show_layout(cr, layout);
        widest = MAX(widest, text.width);
        y += text.height + MARGIN / 3;
        if (entry->image != NULL) {
            int image_width = zoom * cairo_image_surface_get_width(entry->image);
            int image_height = zoom * cairo_image_surface_get_height(entry->image);

            pl_image_set_source_colour(cr, entry->backdrop);
            cairo_rectangle(cr, MARGIN, y, image_width, image_height);
            cairo_fill(cr);
            pl_image_draw(entry->image, cr, MARGIN, y, zoom, CAIRO_FILTER_GOOD);
            widest = MAX(widest, image_width);
            y += image_height;
        }
        y += MARGIN;
    }
    cairo_destroy(cr);
    cairo_surface_flush(page);
    *width = widest + 2 * MARGIN;
    *height = y;
}

static void write_file(gpointer window, const PlAnswer *answer, gpointer png)
{
    g_autoptr(GError) error = NULL;

    if (!pl_output_write(answer->file, png, &error))
        pl_dialog_tell(window, _("Could Not Export"), error->message);
}

void pl_sheet_export(GtkWidget *widget, const char *name, const PlSheetEntry *entries,
                     guint n_entries, int zoom)
{
    static const PlFileType type = { N_("PNG Images"), { "png" } };
    GtkRoot *window = gtk_widget_get_root(widget);
    g_autoptr(PlImage) trial = pl_image_new(1, 1);
    int width, height;

    draw(trial, entries, n_entries, zoom, &width, &height);

    g_autoptr(PlImage) page = pl_image_new(width, height);
    draw(page, entries, n_entries, zoom, &width, &height);
    pl_choose_file(
        window, &(PlFileRequest){ _("Export Picture"), &type, .name = name },
        (PlReply){ write_file, window, pl_png_from_image(page, 1), (GDestroyNotify)g_bytes_unref });
}
