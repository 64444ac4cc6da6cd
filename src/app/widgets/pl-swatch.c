#include "app/widgets/pl-swatch.h"

#include <glib/gi18n.h>

#include "app/widgets/pl-widget.h"
#include "edit/commands/pl-painting.h"
#include "edit/views/pl-outline.h"
#include "game/art/pl-metatiles.h"
#include "render/pl-thumbnail.h"

/* The size of a thumbnail, and of a setting's picture at a quarter. */
#define SCREEN_SHRINK 4
#define SCREEN_WIDTH 72
#define SCREEN_HEIGHT 52

#define MATERIAL_SIZE 40
#define MATERIAL_CHARS 7
#define METATILE_SIZE (2 * PL_METATILE_SIZE)

struct _PlSwatch {
    GtkFlowBoxChild parent_instance;
    guint value;
    PlThing thing;

    /* Template children */
    PlPixels *pixels;
    GtkLabel *label;
};

G_DEFINE_FINAL_TYPE(PlSwatch, pl_swatch, GTK_TYPE_FLOW_BOX_CHILD)

static void pl_swatch_class_init(PlSwatchClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    g_type_ensure(PL_TYPE_PIXELS);
    gtk_widget_class_set_template_from_resource(widget_class, "/plumbline/ui/pl-swatch.ui");
    gtk_widget_class_bind_template_child(widget_class, PlSwatch, pixels);
    gtk_widget_class_bind_template_child(widget_class, PlSwatch, label);
}

static void pl_swatch_init(PlSwatch *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

static PlSwatch *swatch_new(const char *label, guint value)
{
    PlSwatch *self = g_object_new(PL_TYPE_SWATCH, NULL);

    self->value = value;
    gtk_label_set_label(self->label, label);
    pl_widget_set_accessible_label(self, label);
    return self;
}

PlSwatch *pl_swatch_new(const char *label, PlImage *image, guint value)
{
    PlSwatch *self = swatch_new(label, value);

    if (image != NULL) {
        gtk_widget_set_size_request(GTK_WIDGET(self->pixels), SCREEN_WIDTH, SCREEN_HEIGHT);
        pl_pixels_set_image(self->pixels, image, 0);
    } else {
        gtk_widget_set_visible(GTK_WIDGET(self->pixels), FALSE);
        gtk_widget_add_css_class(GTK_WIDGET(self), "text");
        g_object_set(self->label, "wrap", FALSE, "ellipsize", PANGO_ELLIPSIZE_NONE,
                     "max-width-chars", -1, "xalign", 0.0, NULL);
    }
    return self;
}

PlSwatch *pl_swatch_new_for_thing(PlDocument *document, PlArt *art, const PlThing *thing)
{
    const char *label = pl_swatch_get_label(document, thing);
    PlSwatch *self = swatch_new(label, pl_thing_get_kind(thing));

    self->thing = *thing;
    pl_pixels_set_thing(self->pixels, document, art, thing);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self), label);

    g_autofree char *text = pl_swatch_describe_lack(document, thing);
    if (text != NULL) {
        gtk_widget_add_css_class(GTK_WIDGET(self), "lacking");
        gtk_widget_set_tooltip_text(GTK_WIDGET(self), text);
        pl_widget_set_accessible_label(self, text);
    }
    return self;
}

PlSwatch *pl_swatch_new_for_material(PlDocument *document, PlArt *art, PlMaterial material)
{
    PlSwatch *self = swatch_new(pl_painting_get_label(document, material), material);

    self->thing = pl_swatch_get_example(material);
    if (self->thing.sort != PL_SORT_NONE) {
        pl_pixels_set_thing(self->pixels, document, art, &self->thing);
    } else {
        g_autoptr(PlImage) image = pl_swatch_for_material(document, art, material);
        pl_pixels_set_image(self->pixels, image, pl_art_get_backdrop(art));
    }
    gtk_widget_set_size_request(GTK_WIDGET(self->pixels), MATERIAL_SIZE, MATERIAL_SIZE);
    g_object_set(self->label, "width-chars", MATERIAL_CHARS, "max-width-chars", MATERIAL_CHARS,
                 NULL);
    return self;
}

PlSwatch *pl_swatch_new_for_metatile(PlArt *art, guint8 metatile)
{
    g_autofree char *number = g_strdup_printf("$%02X", metatile);
    g_autofree char *name = pl_metatile_describe(art->layout, metatile);
    g_autofree char *tooltip =
        g_strjoin("\n", name, pl_metatile_get_behaviour(art->layout, metatile), NULL);
    g_autoptr(PlImage) image = pl_render_metatile(art, metatile);
    PlSwatch *self = swatch_new(number, metatile);

    pl_pixels_set_image(self->pixels, image, 0);
    gtk_widget_set_size_request(GTK_WIDGET(self->pixels), METATILE_SIZE, METATILE_SIZE);
    g_object_set(self->label, "wrap", FALSE, "width-chars", -1, "ellipsize", PANGO_ELLIPSIZE_NONE,
                 NULL);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self), tooltip);
    pl_widget_set_accessible_label(self, name);
    return self;
}

PlSwatch *pl_swatch_new_for_area(const PlGame *game, PlId area, guint value)
{
    PlPlace place = pl_game_get_first_place(game, area);
    g_autofree char *name = pl_outline_name_pointer(game, place.pointer);
    g_autoptr(PlImage) image = pl_thumbnail_new_for_place(game, &place, SCREEN_SHRINK);

    return pl_swatch_new(name, image, value);
}

guint pl_swatch_get_value(PlSwatch *self)
{
    return self->value;
}

const PlThing *pl_swatch_get_thing(PlSwatch *self)
{
    return &self->thing;
}

PlPixels *pl_swatch_get_pixels(PlSwatch *self)
{
    return self->pixels;
}

void pl_swatch_set_chosen(PlSwatch *self, gboolean chosen)
{
    pl_widget_set_style(self, "chosen", chosen);
    gtk_accessible_update_state(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_STATE_SELECTED, chosen, -1);
}

gboolean pl_swatch_focus(PlSwatch *self)
{
    g_return_val_if_fail(PL_IS_SWATCH(self), FALSE);

    gtk_root_set_focus(gtk_widget_get_root(GTK_WIDGET(self)), NULL);
    return gtk_widget_child_focus(GTK_WIDGET(self), GTK_DIR_TAB_FORWARD);
}
