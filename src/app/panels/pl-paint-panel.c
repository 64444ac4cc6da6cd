/* The painting tools, and pictures of what they paint with. */
#include "app/panels/pl-panels.h"

#include <glib/gi18n.h>

#include "app/widgets/pl-expand-note.h"
#include "app/widgets/pl-metatile-picker.h"
#include "edit/commands/pl-painting.h"

#define N_DIGITS 10 /* the keys of the first materials, from 1 to 0 */

G_DECLARE_FINAL_TYPE(PlPaintPanel, pl_paint_panel, PL, PAINT_PANEL, PlPanel)
struct _PlPaintPanel {
    PlPanel parent_instance;
    PlSwatchKey key; /* that the pictures were made for */

    /* Template children */
    GtkFlowBox *materials;
    GtkLabel *hint;
    PlPicker *picker;
    PlExpandNote *expand_note;
};

G_DEFINE_FINAL_TYPE(PlPaintPanel, pl_paint_panel, PL_TYPE_PANEL)

static const char *const hints[PL_N_PAINT_TOOLS] = {
    [PL_PAINT_NONE] = N_("Choose a material, and drag in the level"),
    [PL_PAINT_PENCIL] = N_("Drag, or hold Shift and use the arrows"),
    [PL_PAINT_RECTANGLE] = N_("Drag, or hold Shift and use the arrows"),
    [PL_PAINT_FILL] = N_("Click a region, or press Enter in it"),
};

static const char *get_hint(const PlPainting *painting)
{
    if (painting == NULL)
        return _(hints[PL_PAINT_NONE]);
    if (painting->erases)
        return _("Erasing. Choose a material to paint again");
    if (painting->material != PL_MATERIAL_METATILE)
        return _(hints[painting->tool]);
    return _("Press I or the middle button to take the metatile of a cell");
}

static PlSwatch *get_swatch(PlPaintPanel *self, int index)
{
    return (PlSwatch *)gtk_flow_box_get_child_at_index(self->materials, index);
}

static void make_swatches(PlPaintPanel *self)
{
    PlDocument *document = pl_panel_get_document(self);
    g_autoptr(PlArt) art = pl_swatch_art_new(document);

    while (get_swatch(self, 0) != NULL)
        gtk_flow_box_remove(self->materials, GTK_WIDGET(get_swatch(self, 0)));
    for (int i = 0; i < PL_N_PAINTS; i++) {
        PlMaterial material = pl_paints[i];
        GtkWidget *swatch = GTK_WIDGET(pl_swatch_new_for_material(document, art, material));
        const char *label = pl_painting_get_label(document, material);
        /* Translators: a material, and the digit that is its key. */
        g_autofree char *with_key = g_strdup_printf(_("%s (%d)"), label, (i + 1) % N_DIGITS);

        gtk_widget_set_tooltip_text(swatch, i < N_DIGITS ? with_key : label);
        gtk_flow_box_append(self->materials, swatch);
    }
}

static void show_metatile(PlPaintPanel *self)
{
    PlDocument *document = pl_panel_get_document(self);
    guint8 metatile = pl_workspace_get_last_painting(pl_panel_get_workspace(self))->metatile;
    g_autoptr(PlArt) art = pl_swatch_art_new(document);
    g_autoptr(PlImage) image = pl_render_metatile(art, metatile);

    pl_pixels_set_image(
        pl_swatch_get_pixels(get_swatch(self, pl_paints_find(PL_MATERIAL_METATILE))), image,
        pl_art_get_backdrop(art));
    pl_metatile_picker_set(self->picker, document, metatile);
}

static void show_hint(PlPaintPanel *self, const PlPainting *painting)
{
    const PlGame *game = pl_panel_get_game(self);
    const char *hint = get_hint(painting);
    PlAbilities needs =
        painting != NULL && pl_painting_get_material(painting) == PL_MATERIAL_METATILE
            ? PL_ABILITY_WIDE_AREAS
            : 0;

    if (!g_str_equal(hint, gtk_label_get_label(self->hint)))
        gtk_label_set_label(self->hint, hint);
    gtk_widget_set_visible(GTK_WIDGET(self->hint), pl_game_is_able(game, needs));
    pl_expand_note_set(self->expand_note, game, needs);
}

static void pl_paint_panel_refresh(PlPanel *panel)
{
    PlPaintPanel *self = PL_PAINT_PANEL(panel);
    PlDocument *document = pl_panel_get_document(self);
    const PlPainting *painting = pl_workspace_get_painting(pl_panel_get_workspace(self));

    if (pl_swatch_key_update(&self->key, document))
        make_swatches(self);
    for (int i = 0; i < PL_N_PAINTS; i++)
        pl_swatch_set_chosen(get_swatch(self, i),
                             painting != NULL &&
                                 pl_painting_get_material(painting) == pl_paints[i]);
    show_metatile(self);
    show_hint(self, painting);
    gtk_widget_set_sensitive(GTK_WIDGET(self), pl_document_is_editable(document));
}

static void return_to_canvas(PlPaintPanel *self)
{
    gtk_widget_activate_action(GTK_WIDGET(self), "canvas.focus", NULL);
}

static void take_material(PlPaintPanel *self, PlSwatch *swatch)
{
    pl_painting_take_material(pl_panel_get_workspace(self), pl_swatch_get_value(swatch));
    return_to_canvas(self);
}

static void list_metatiles(PlPaintPanel *self)
{
    pl_metatile_picker_fill(self->picker, pl_panel_get_document(self));
}

static void take_metatile(PlPaintPanel *self, guint metatile)
{
    pl_painting_take_metatile(pl_panel_get_workspace(self), metatile);
    return_to_canvas(self);
}

static gboolean pl_paint_panel_grab_focus(GtkWidget *widget)
{
    PlPaintPanel *self = PL_PAINT_PANEL(widget);
    const PlPainting *last = pl_workspace_get_last_painting(pl_panel_get_workspace(self));
    PlSwatch *swatch = get_swatch(self, pl_paints_find(last->material));

    return swatch != NULL && pl_swatch_focus(swatch);
}

static void pl_paint_panel_class_init(PlPaintPanelClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    widget_class->grab_focus = pl_paint_panel_grab_focus;
    PL_PANEL_CLASS(klass)->refresh = pl_paint_panel_refresh;

    g_type_ensure(PL_TYPE_PICKER);
    g_type_ensure(PL_TYPE_EXPAND_NOTE);
    gtk_widget_class_set_template_from_resource(widget_class, "/plumbline/ui/pl-paint-panel.ui");
    gtk_widget_class_bind_template_child(widget_class, PlPaintPanel, materials);
    gtk_widget_class_bind_template_child(widget_class, PlPaintPanel, hint);
    gtk_widget_class_bind_template_child(widget_class, PlPaintPanel, picker);
    gtk_widget_class_bind_template_child(widget_class, PlPaintPanel, expand_note);
    gtk_widget_class_bind_template_callback(widget_class, list_metatiles);
    gtk_widget_class_bind_template_callback(widget_class, take_metatile);
    gtk_widget_class_bind_template_callback(widget_class, return_to_canvas);
    gtk_widget_class_bind_template_callback(widget_class, take_material);
}

static void pl_paint_panel_init(PlPaintPanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *pl_paint_panel_new(PlWorkspace *workspace)
{
    return pl_panel_new(pl_paint_panel_get_type(), workspace, "scene-changed", "brush-changed",
                        NULL);
}
