#include "app/panels/pl-compare-card.h"

#include "app/widgets/pl-panel.h"
#include "app/widgets/pl-pixels.h"

#define MIN_WIDTH 80
#define EXPORT_WIDTH 144

struct _PlCompareCard {
    AdwBin parent_instance;

    /* Template children */
    GtkLabel *title, *strength;
    GtkInscription *reason;
    PlPixels *pixels;
};

G_DEFINE_FINAL_TYPE(PlCompareCard, pl_compare_card, ADW_TYPE_BIN)

static void pl_compare_card_class_init(PlCompareCardClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    g_type_ensure(PL_TYPE_PIXELS);
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
    gtk_widget_class_set_template_from_resource(widget_class, "/plumbline/ui/pl-compare-card.ui");
    gtk_widget_class_bind_template_child(widget_class, PlCompareCard, title);
    gtk_widget_class_bind_template_child(widget_class, PlCompareCard, strength);
    gtk_widget_class_bind_template_child(widget_class, PlCompareCard, reason);
    gtk_widget_class_bind_template_child(widget_class, PlCompareCard, pixels);
}

static void pl_compare_card_init(PlCompareCard *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

void pl_compare_card_show(PlCompareCard *self, const PlComparisonEntry *entry)
{
    const char *strength = pl_strength_get_label(entry->strength);
    g_autofree char *title = pl_comparison_entry_get_heading(entry);
    g_autofree char *all = g_strchomp(g_strjoin("\n", title, entry->reason, strength, NULL));
    int width = entry->image != NULL ? cairo_image_surface_get_width(entry->image) / 2 : 0;

    pl_pixels_set_image(self->pixels, entry->image, entry->backdrop);
    gtk_widget_set_size_request(GTK_WIDGET(self->pixels), MAX(width, MIN_WIDTH),
                                PL_METATILE_SIZE * 2);
    if (g_strcmp0(all, gtk_widget_get_tooltip_text(GTK_WIDGET(self))) == 0)
        return;
    gtk_label_set_label(self->title, title);
    gtk_label_set_label(self->strength, strength);
    gtk_inscription_set_text(self->reason, entry->reason);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self), all);
    pl_widget_set_accessible_label(self, all);
    pl_widget_set_style(self, "chosen", entry->differs);
}

GtkWidget *pl_compare_tooltip_new(PlDocument *document, const PlThing *thing)
{
    const int columns = 4;
    const PlScene *scene = pl_document_get_scene(document);
    const PlGame *game = pl_document_get_game(document);
    g_autoptr(PlComparison) comparison =
        pl_comparison_new_thing(game, thing, scene->header.style, &scene->context);
    gboolean varies = FALSE;

    for (PlCase i = 0; i < PL_N_CASES; i++)
        varies |= comparison->entries[i].differs;
    if (!varies)
        return NULL;

    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "column-spacing", 4, "row-spacing", 4, NULL);
    gtk_grid_attach(
        grid,
        gtk_label_new(pl_thing_get_label(thing, pl_game_get_catalogue(game), scene->header.style)),
        0, -1, columns, 1);
    for (int i = 0; i < PL_N_CASES; i++) {
        PlCompareCard *card =
            g_object_new(PL_TYPE_COMPARE_CARD, "width-request", EXPORT_WIDTH, NULL);

        pl_compare_card_show(card, &comparison->entries[i]);
        gtk_grid_attach(grid, GTK_WIDGET(card), i % columns, i / columns, 1, 1);
    }
    return GTK_WIDGET(grid);
}
