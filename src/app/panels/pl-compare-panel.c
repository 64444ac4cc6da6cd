/* A thing or a floor under each context, side by side. */
#include "app/panels/pl-panels.h"

#include <glib/gi18n.h>

#include "app/widgets/pl-pixels.h"
#include "app/widgets/pl-sheet.h"
#include "edit/commands/pl-selection.h"
#include "edit/views/pl-comparison.h"

#define MIN_PICTURE_WIDTH 80
#define TOOLTIP_CARD_WIDTH 144
#define EXPORT_ZOOM 2

/* A card: how the subject looks in one context, and why */

G_DECLARE_FINAL_TYPE(PlCompareCard, pl_compare_card, PL, COMPARE_CARD, AdwBin)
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

static void pl_compare_card_show(PlCompareCard *self, const PlComparisonEntry *entry)
{
    g_autofree char *title = pl_comparison_entry_get_heading(entry);
    g_autofree char *all = pl_comparison_entry_describe(entry);
    int width = entry->image != NULL ? cairo_image_surface_get_width(entry->image) / 2 : 0;

    pl_pixels_set_image(self->pixels, entry->image, entry->backdrop);
    gtk_widget_set_size_request(GTK_WIDGET(self->pixels), MAX(width, MIN_PICTURE_WIDTH),
                                PL_METATILE_SIZE * 2);
    if (g_strcmp0(all, gtk_widget_get_tooltip_text(GTK_WIDGET(self))) == 0)
        return;
    gtk_label_set_label(self->title, title);
    gtk_label_set_label(self->strength, pl_strength_get_label(entry->strength));
    gtk_inscription_set_text(self->reason, entry->reason);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self), all);
    pl_widget_set_accessible_label(self, all);
    pl_widget_set_style(self, "chosen", entry->differs);
}

GtkWidget *pl_compare_tooltip_new(PlDocument *document, const PlThing *thing)
{
    const int columns = 4;
    const PlScene *scene = pl_document_get_scene(document);
    g_autoptr(PlComparison) comparison = pl_comparison_new_thing(
        pl_document_get_game(document), thing, scene->header.style, &scene->context);
    gboolean varies = FALSE;

    for (PlCase i = 0; i < PL_N_CASES; i++)
        varies |= comparison->entries[i].differs;
    if (!varies)
        return NULL;

    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "column-spacing", 4, "row-spacing", 4, NULL);
    gtk_grid_attach(grid, gtk_label_new(pl_swatch_get_label(document, thing)), 0, -1, columns, 1);
    for (int i = 0; i < PL_N_CASES; i++) {
        PlCompareCard *card =
            g_object_new(pl_compare_card_get_type(), "width-request", TOOLTIP_CARD_WIDTH, NULL);

        pl_compare_card_show(card, &comparison->entries[i]);
        gtk_grid_attach(grid, GTK_WIDGET(card), i % columns, i / columns, 1, 1);
    }
    return GTK_WIDGET(grid);
}

/* The panel */

enum {
    SUBJECT_THING,
    SUBJECT_ALL_FLOORS,
    SUBJECT_FIRST_FLOOR
};

G_DECLARE_FINAL_TYPE(PlComparePanel, pl_compare_panel, PL, COMPARE_PANEL, PlPanel)
struct _PlComparePanel {
    PlPanel parent_instance;
    PlComparison *comparison; /* owned; NULL while there is nothing to compare */

    /* What it was made of */
    PlSwatchKey key;
    PlThing thing;
    guint shown_subject;

    /* Template children */
    GtkDropDown *subject;
    GtkStringList *subjects;
    GtkWidget *hint, *scroller, *cards, *export;
};

G_DEFINE_FINAL_TYPE(PlComparePanel, pl_compare_panel, PL_TYPE_PANEL)

static PlThing choose_thing(PlWorkspace *workspace)
{
    PlThing selected = pl_selection_get_single(pl_workspace_get_document(workspace));

    if (pl_workspace_get_browsed(workspace) != NULL)
        return *pl_workspace_get_browsed(workspace);
    if (selected.sort == PL_SORT_NONE && pl_workspace_get_brush(workspace) != NULL)
        return *pl_workspace_get_brush(workspace);
    return selected.sort != PL_SORT_NONE ? pl_swatch_normalise(&selected) : selected;
}

static PlComparison *compare(PlComparePanel *self)
{
    const PlGame *game = pl_panel_get_game(self);
    const PlContext *usual = &self->key.theme.context;

    if (self->shown_subject == SUBJECT_ALL_FLOORS)
        return pl_comparison_new_floor(game, PL_ALL_FLOORS, usual);
    if (self->shown_subject != SUBJECT_THING)
        return pl_comparison_new_floor(game, self->shown_subject - SUBJECT_FIRST_FLOOR, usual);
    if (self->thing.sort == PL_SORT_NONE)
        return NULL;
    return pl_comparison_new_thing(game, &self->thing, self->key.header.style, usual);
}

static void pl_compare_panel_refresh(PlPanel *panel)
{
    PlComparePanel *self = PL_COMPARE_PANEL(panel);
    PlThing thing = choose_thing(pl_panel_get_workspace(self));
    guint subject = gtk_drop_down_get_selected(self->subject);

    if (!pl_swatch_key_update(&self->key, pl_panel_get_document(self)) &&
        subject == self->shown_subject && pl_thing_equal(&thing, &self->thing))
        return;
    self->thing = thing;
    self->shown_subject = subject;
    g_clear_pointer(&self->comparison, pl_comparison_free);
    self->comparison = compare(self);

    gtk_widget_set_visible(self->hint, self->comparison == NULL);
    gtk_widget_set_visible(self->scroller, self->comparison != NULL);
    gtk_widget_set_sensitive(self->export, self->comparison != NULL);

    GtkWidget *card = gtk_widget_get_first_child(self->cards);
    for (PlCase i = 0; self->comparison != NULL && i < PL_N_CASES; i++) {
        pl_compare_card_show(PL_COMPARE_CARD(card), &self->comparison->entries[i]);
        card = gtk_widget_get_next_sibling(card);
    }
}

static void export_png(PlComparePanel *self)
{
    g_autoptr(GPtrArray) captions = g_ptr_array_new_with_free_func(g_free);
    PlSheetEntry entries[PL_N_CASES];

    for (PlCase i = 0; i < PL_N_CASES; i++) {
        const PlComparisonEntry *entry = &self->comparison->entries[i];

        g_ptr_array_add(captions, pl_comparison_entry_describe(entry));
        entries[i] = (PlSheetEntry){ captions->pdata[i], entry->image, entry->backdrop };
    }
    pl_sheet_export(GTK_WIDGET(self), _("comparison.png"), entries, PL_N_CASES, EXPORT_ZOOM);
}

static void pl_compare_panel_finalize(GObject *object)
{
    g_clear_pointer(&PL_COMPARE_PANEL(object)->comparison, pl_comparison_free);
    G_OBJECT_CLASS(pl_compare_panel_parent_class)->finalize(object);
}

static void pl_compare_panel_class_init(PlComparePanelClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = pl_compare_panel_finalize;
    PL_PANEL_CLASS(klass)->refresh = pl_compare_panel_refresh;

    gtk_widget_class_set_template_from_resource(widget_class, "/plumbline/ui/pl-compare-panel.ui");
    gtk_widget_class_bind_template_child(widget_class, PlComparePanel, subject);
    gtk_widget_class_bind_template_child(widget_class, PlComparePanel, subjects);
    gtk_widget_class_bind_template_child(widget_class, PlComparePanel, hint);
    gtk_widget_class_bind_template_child(widget_class, PlComparePanel, scroller);
    gtk_widget_class_bind_template_child(widget_class, PlComparePanel, cards);
    gtk_widget_class_bind_template_child(widget_class, PlComparePanel, export);
    gtk_widget_class_bind_template_callback(widget_class, export_png);
    gtk_widget_class_bind_template_callback(widget_class, pl_panel_queue_refresh);
}

static void pl_compare_panel_init(PlComparePanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_string_list_append(self->subjects, _("Selection"));
    gtk_string_list_append(self->subjects, _("All Floors"));
    for (guint floor = 0; floor < PL_N_FLOORS; floor++)
        gtk_string_list_append(self->subjects,
                               _(pl_field_info(PL_FIELD_FLOOR)->values[floor].label));
    for (PlCase i = 0; i < PL_N_CASES; i++)
        gtk_box_append(GTK_BOX(self->cards),
                       g_object_new(pl_compare_card_get_type(), "hexpand", TRUE, NULL));
}

GtkWidget *pl_compare_panel_new(PlWorkspace *workspace)
{
    return pl_panel_new(pl_compare_panel_get_type(), workspace, "scene-changed",
                        "selection-changed", "brush-changed", "browsed-changed", NULL);
}
