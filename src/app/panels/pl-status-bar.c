/* Why the cell under the pointer is as it is, and how much room is left. */
#include "app/panels/pl-panels.h"

#include <glib/gi18n.h>

#include "edit/views/pl-captions.h"
#include "edit/views/pl-marks.h"
#include "edit/views/pl-swatches.h"

G_DECLARE_FINAL_TYPE(PlStatusBar, pl_status_bar, PL, STATUS_BAR, PlPanel)
struct _PlStatusBar {
    PlPanel parent_instance;

    /* What the space was counted for. That takes the whole game, so pointing does not redo it. */
    PlRevision revision;
    PlId area;

    /* Template children */
    GtkInscription *message;
    GtkLabel *objects, *enemies, *space;
    GtkWidget *builder;
};

G_DEFINE_FINAL_TYPE(PlStatusBar, pl_status_bar, PL_TYPE_PANEL)

static char *make_message(PlWorkspace *workspace)
{
    PlDocument *document = pl_workspace_get_document(workspace);
    const PlThing *browsed = pl_workspace_get_browsed(workspace);
    const PlThing *brush = pl_workspace_get_brush(workspace);
    const PlPiece *piece = pl_workspace_get_piece(workspace);
    int column, row;

    char *lack = browsed != NULL ? pl_swatch_describe_lack(document, browsed) : NULL;
    if (lack != NULL)
        return lack;
    if (browsed != NULL)
        return g_strdup_printf(_("%s: click to pick it up, or drag it to the level"),
                               pl_swatch_get_label(document, browsed));
    if (pl_workspace_get_cell(workspace, &column, &row)) {
        char *mark = pl_marks_describe_cell(workspace, column, row);

        return mark != NULL ? mark : pl_caption_metatile(document, column, row);
    }
    if (pl_workspace_get_painting(workspace) != NULL)
        return g_strdup(_("Drag in the level to paint; Esc puts the tool away"));
    if (brush != NULL)
        return g_strdup_printf(_("%s: click in the level to place it; Esc puts it away"),
                               pl_swatch_get_label(document, brush));
    if (piece != NULL)
        return g_strdup_printf(_("%s: click in the level to place it; Esc puts it away"),
                               piece->name);
    return g_strdup(_("Point at a cell to see why it looks as it does"));
}

static void show_budget(GtkLabel *label, PlDocument *document, PlBudget budget)
{
    gboolean exceeded;
    g_autofree char *text = pl_caption_budget(document, budget, &exceeded);

    gtk_label_set_label(label, text);
    pl_widget_set_style(label, "exceeded", exceeded);
}

static void pl_status_bar_refresh(PlPanel *panel)
{
    PlStatusBar *self = PL_STATUS_BAR(panel);
    PlDocument *document = pl_panel_get_document(self);
    g_autofree char *message = make_message(pl_panel_get_workspace(self));
    PlRevision revision = pl_game_get_revision(pl_document_get_game(document));
    PlId area = pl_document_get_place(document)->area;

    gtk_inscription_set_text(self->message, message);
    gtk_widget_set_visible(self->builder,
                           pl_document_get_scene(document)->builder == PL_BUILDER_CARTRIDGE);
    show_budget(self->objects, document, PL_BUDGET_OBJECTS);
    show_budget(self->enemies, document, PL_BUDGET_ENEMIES);
    if (revision != self->revision || area != self->area)
        show_budget(self->space, document, PL_BUDGET_SPACE);
    self->revision = revision;
    self->area = area;
}

static void pl_status_bar_class_init(PlStatusBarClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    PL_PANEL_CLASS(klass)->is_text = TRUE;
    PL_PANEL_CLASS(klass)->refresh = pl_status_bar_refresh;

    gtk_widget_class_set_template_from_resource(widget_class, "/plumbline/ui/pl-status-bar.ui");
    gtk_widget_class_bind_template_child(widget_class, PlStatusBar, message);
    gtk_widget_class_bind_template_child(widget_class, PlStatusBar, objects);
    gtk_widget_class_bind_template_child(widget_class, PlStatusBar, enemies);
    gtk_widget_class_bind_template_child(widget_class, PlStatusBar, space);
    gtk_widget_class_bind_template_child(widget_class, PlStatusBar, builder);
}

static void pl_status_bar_init(PlStatusBar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *pl_status_bar_new(PlWorkspace *workspace)
{
    return pl_panel_new(pl_status_bar_get_type(), workspace, "changed", "scene-changed",
                        "cell-changed", "browsed-changed", "brush-changed", "marks-changed", NULL);
}
