#include "app/widgets/pl-metatile-picker.h"

#include "game/art/pl-metatiles.h"

void pl_metatile_picker_fill(PlPicker *picker, PlDocument *document)
{
    g_autoptr(PlArt) art = pl_swatch_art_new(document);

    for (guint metatile = 0; metatile < PL_N_METATILES; metatile++) {
        if (pl_metatile_exists(art->layout, metatile))
            pl_picker_add(picker, pl_swatch_new_for_metatile(art, metatile));
    }
}

void pl_metatile_picker_set(PlPicker *picker, PlDocument *document, guint8 metatile)
{
    g_autoptr(PlArt) art = pl_swatch_art_new(document);
    g_autoptr(PlImage) image = pl_render_metatile(art, metatile);
    g_autofree char *name = pl_metatile_describe(art->layout, metatile);

    pl_picker_set_value(picker, metatile, name, image);
}
