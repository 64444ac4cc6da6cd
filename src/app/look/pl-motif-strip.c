#include "app/look/pl-motif-strip.h"

#include "app/widgets/pl-pixels.h"
#include "app/widgets/pl-widget.h"

#define PICTURE_SIZE 32
#define MOST_IN_A_LINE 16

struct _PlMotifStrip {
    AdwBin parent_instance;
    GArray *motifs; /* owned; one for each child of the box */
    GtkFlowBox *box;
};

G_DEFINE_FINAL_TYPE(PlMotifStrip, pl_motif_strip, ADW_TYPE_BIN)

static guint chosen_signal;

static GtkFlowBoxChild *get_child(PlMotifStrip *self, guint index)
{
    return gtk_flow_box_get_child_at_index(self->box, (int)index);
}

static void add_child(PlMotifStrip *self)
{
    GtkWidget *child = gtk_flow_box_child_new();

    gtk_flow_box_child_set_child(GTK_FLOW_BOX_CHILD(child),
                                 g_object_new(PL_TYPE_PIXELS, "width-request", PICTURE_SIZE,
                                              "height-request", PICTURE_SIZE, NULL));
    gtk_widget_add_css_class(child, "swatch");
    gtk_flow_box_append(self->box, child);
}

static void show_motif(GtkFlowBoxChild *child, PlMotifBook *book, const PlMotif *motif,
                       gboolean is_current)
{
    guint32 backdrop;
    g_autoptr(PlImage) image = pl_motif_render(motif, book, &backdrop);
    g_autofree char *name = pl_motif_get_name(motif, book);

    pl_pixels_set_image(PL_PIXELS(gtk_flow_box_child_get_child(child)), image, backdrop);
    if (is_current != gtk_widget_has_css_class(GTK_WIDGET(child), "chosen")) {
        pl_widget_set_style(child, "chosen", is_current);
        gtk_accessible_update_state(GTK_ACCESSIBLE(child), GTK_ACCESSIBLE_STATE_SELECTED,
                                    is_current, -1);
    }
    if (g_strcmp0(name, gtk_widget_get_tooltip_text(GTK_WIDGET(child))) != 0) {
        gtk_widget_set_tooltip_text(GTK_WIDGET(child), name);
        pl_widget_set_accessible_label(child, name);
    }
}

void pl_motif_strip_show(PlMotifStrip *self, PlMotifBook *book, GArray *motifs,
                         const PlMotif *current)
{
    g_return_if_fail(PL_IS_MOTIF_STRIP(self));

    g_clear_pointer(&self->motifs, g_array_unref);
    self->motifs = motifs;
    /* It asks for the width of a full line. */
    gtk_flow_box_set_max_children_per_line(self->box, CLAMP(motifs->len, 1, MOST_IN_A_LINE));
    while (get_child(self, motifs->len) != NULL)
        gtk_flow_box_remove(self->box, GTK_WIDGET(get_child(self, motifs->len)));
    for (guint i = 0; i < motifs->len; i++) {
        const PlMotif *motif = &g_array_index(motifs, PlMotif, i);

        if (get_child(self, i) == NULL)
            add_child(self);
        show_motif(get_child(self, i), book, motif, pl_motif_equal(motif, current));
    }
}

static void choose(PlMotifStrip *self, GtkFlowBoxChild *child)
{
    PlMotif motif = g_array_index(self->motifs, PlMotif, gtk_flow_box_child_get_index(child));

    g_signal_emit(self, chosen_signal, 0, &motif);
}

static void pl_motif_strip_finalize(GObject *object)
{
    g_clear_pointer(&PL_MOTIF_STRIP(object)->motifs, g_array_unref);
    G_OBJECT_CLASS(pl_motif_strip_parent_class)->finalize(object);
}

static void pl_motif_strip_class_init(PlMotifStripClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = pl_motif_strip_finalize;
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(klass), GTK_ACCESSIBLE_ROLE_GROUP);
    chosen_signal = g_signal_new("chosen", PL_TYPE_MOTIF_STRIP, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void pl_motif_strip_init(PlMotifStrip *self)
{
    self->box = g_object_new(GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE, "homogeneous",
                             TRUE, "halign", GTK_ALIGN_START, "valign", GTK_ALIGN_START, NULL);
    pl_listen(self, self->box, "child-activated", G_CALLBACK(choose));
    adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->box));
}
