/* Pictures of the ready-made pieces and of the user's stamps, to click and so pick up. */
#include "app/panels/pl-panels.h"

#include <glib/gi18n.h>

#include "app/widgets/pl-swatch.h"
#include "edit/pieces/pl-stamps.h"
#include "edit/views/pl-piece-swatches.h"

G_DECLARE_FINAL_TYPE(PlPiecePanel, pl_piece_panel, PL, PIECE_PANEL, PlPanel)
struct _PlPiecePanel {
    PlPanel parent_instance;
    GPtrArray *pieces; /* the PlPiece of each entry; NULL when they are to be listed anew */
    PlSwatchKey key;

    /* Template children */
    GtkFlowBox *entries;
    GtkLabel *faults;
    GtkWidget *undo;
};

G_DEFINE_FINAL_TYPE(PlPiecePanel, pl_piece_panel, PL_TYPE_PANEL)

static PlSwatch *get_entry(PlPiecePanel *self, guint index)
{
    return (PlSwatch *)gtk_flow_box_get_child_at_index(self->entries, (int)index);
}

static void list_pieces(PlPiecePanel *self)
{
    g_autoptr(GPtrArray) faults = g_ptr_array_new_null_terminated(1, g_free, TRUE);

    self->pieces = pl_stamps_list(pl_stamps_get(), faults);
    for (PlPieceKind kind = 0; kind < PL_N_READY_PIECES; kind++)
        g_ptr_array_insert(self->pieces, kind, pl_piece_new_ready(kind));

    g_autofree char *text = g_strjoinv("\n", (char **)faults->pdata);
    pl_label_show_text(self->faults, text);
}

static void add_entry(PlPiecePanel *self, guint index)
{
    PlDocument *document = pl_panel_get_document(self);
    const PlPiece *piece = self->pieces->pdata[index];
    g_autoptr(PlImage) image = pl_swatch_for_piece(document, piece);
    g_autofree char *lack = pl_piece_describe_lack(document, piece);
    g_autofree char *tooltip =
        g_strjoin("\n", piece->name, pl_piece_get_summary(piece), lack, NULL);
    GtkWidget *swatch = GTK_WIDGET(pl_swatch_new(piece->name, image, index));

    gtk_widget_set_tooltip_text(swatch, tooltip);
    gtk_accessible_update_property(GTK_ACCESSIBLE(swatch), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   lack != NULL ? lack : pl_piece_get_summary(piece), -1);
    pl_widget_set_style(swatch, "lacking", lack != NULL);
    gtk_flow_box_append(self->entries, swatch);
}

static void update_entries(PlPiecePanel *self)
{
    PlSwatch *old;

    if (!pl_swatch_key_update(&self->key, pl_panel_get_document(self)) && self->pieces != NULL)
        return;
    if (self->pieces == NULL)
        list_pieces(self);
    while ((old = get_entry(self, 0)) != NULL)
        gtk_flow_box_remove(self->entries, GTK_WIDGET(old));
    for (guint i = 0; i < self->pieces->len; i++)
        add_entry(self, i);
}

static gboolean is_held(PlPiecePanel *self, guint index)
{
    return pl_piece_equal(pl_workspace_get_piece(pl_panel_get_workspace(self)),
                          self->pieces->pdata[index]);
}

static void pl_piece_panel_refresh(PlPanel *panel)
{
    PlPiecePanel *self = PL_PIECE_PANEL(panel);
    const PlPiece *earlier = pl_stamps_peek_undo(pl_stamps_get());
    g_autofree char *tooltip =
        earlier != NULL ? g_strdup_printf(_("Bring back the stamp “%s”"), earlier->name) : NULL;

    update_entries(self);
    for (guint i = 0; i < self->pieces->len; i++)
        pl_swatch_set_chosen(get_entry(self, i), is_held(self, i));
    gtk_widget_set_tooltip_text(self->undo, tooltip);
    gtk_widget_set_sensitive(GTK_WIDGET(self->entries),
                             pl_document_is_editable(pl_panel_get_document(self)));
}

static void toggle_entry(PlPiecePanel *self, PlSwatch *swatch)
{
    guint index = pl_swatch_get_value(swatch);

    if (self->pieces == NULL)
        return;
    pl_workspace_set_piece(pl_panel_get_workspace(self),
                           is_held(self, index) ? NULL : self->pieces->pdata[index]);
    gtk_widget_activate_action(GTK_WIDGET(self), "canvas.focus", NULL);
}

/* Another program may have changed the stamps while the panel was hidden. */
static void forget_pieces(PlPiecePanel *self)
{
    g_clear_pointer(&self->pieces, g_ptr_array_unref);
    pl_panel_queue_refresh(self);
}

/* What is in hand has the focus, or else the first piece. */
static gboolean pl_piece_panel_grab_focus(GtkWidget *widget)
{
    PlPiecePanel *self = PL_PIECE_PANEL(widget);
    guint focused = 0;

    update_entries(self);
    for (guint i = 0; i < self->pieces->len; i++)
        focused = is_held(self, i) ? i : focused;
    return pl_swatch_focus(get_entry(self, focused));
}

static void pl_piece_panel_finalize(GObject *object)
{
    g_clear_pointer(&PL_PIECE_PANEL(object)->pieces, g_ptr_array_unref);
    G_OBJECT_CLASS(pl_piece_panel_parent_class)->finalize(object);
}

static void pl_piece_panel_class_init(PlPiecePanelClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = pl_piece_panel_finalize;
    widget_class->grab_focus = pl_piece_panel_grab_focus;
    PL_PANEL_CLASS(klass)->refresh = pl_piece_panel_refresh;

    gtk_widget_class_set_template_from_resource(widget_class, "/plumbline/ui/pl-piece-panel.ui");
    gtk_widget_class_bind_template_child(widget_class, PlPiecePanel, entries);
    gtk_widget_class_bind_template_child(widget_class, PlPiecePanel, faults);
    gtk_widget_class_bind_template_child(widget_class, PlPiecePanel, undo);
    gtk_widget_class_bind_template_callback(widget_class, toggle_entry);
    gtk_widget_class_bind_template_callback(widget_class, forget_pieces);
}

static void pl_piece_panel_init(PlPiecePanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    pl_listen(self, pl_stamps_get(), "changed", G_CALLBACK(forget_pieces));
}

GtkWidget *pl_piece_panel_new(PlWorkspace *workspace)
{
    return pl_panel_new(pl_piece_panel_get_type(), workspace, "scene-changed", "brush-changed",
                        NULL);
}
