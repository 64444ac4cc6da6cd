#include "app/widgets/pl-picker.h"

#include <glib/gi18n.h>

#include "app/widgets/pl-widget.h"
#include "edit/things/pl-brushes.h"
#include "game/rules/pl-rule-hints.h"

#define FEW_COLUMNS 4
#define MANY_COLUMNS 7
#define MOST_THAT_ARE_FEW 16

struct _PlPicker {
    AdwBin parent_instance;
    char *title;
    guint value;
    PlSwatchKey key; /* of the picture of a setting */
    guint n_choices;
    GtkFlowBox *box; /* in the popover, once that has been opened */

    /* Template children */
    GtkMenuButton *button;
    PlPixels *pixels;
    GtkLabel *label;
};

G_DEFINE_FINAL_TYPE(PlPicker, pl_picker, ADW_TYPE_BIN)

enum {
    PROP_TITLE = 1
};
static guint fill_signal, picked_signal;

static void pick(PlPicker *self, PlSwatch *swatch)
{
    guint value = pl_swatch_get_value(swatch);

    gtk_menu_button_popdown(self->button);
    g_signal_emit(self, picked_signal, 0, value);
}

static void make_popover(PlPicker *self)
{
    g_autoptr(GtkBuilder) builder =
        gtk_builder_new_from_resource("/plumbline/ui/pl-picker-popover.ui");

    self->box = GTK_FLOW_BOX(gtk_builder_get_object(builder, "box"));
    pl_widget_set_accessible_label(self->box, self->title);
    g_signal_connect_swapped(self->box, "child-activated", G_CALLBACK(pick), self);
    gtk_menu_button_set_popover(self->button,
                                GTK_WIDGET(gtk_builder_get_object(builder, "popover")));
}

static void fill_popover(GtkMenuButton *button, gpointer user_data)
{
    PlPicker *self = user_data;
    GtkFlowBoxChild *old;

    if (self->box == NULL)
        make_popover(self);
    while ((old = gtk_flow_box_get_child_at_index(self->box, 0)) != NULL)
        gtk_flow_box_remove(self->box, GTK_WIDGET(old));
    self->n_choices = 0;
    g_signal_emit(self, fill_signal, 0);
}

/* A popover takes the focus to its first choice as it opens, so this comes afterwards. */
static void follow_opening(PlPicker *self)
{
    GtkPopover *popover = gtk_menu_button_get_popover(self->button);
    GtkFlowBoxChild *child;

    if (popover == NULL || !gtk_widget_get_visible(GTK_WIDGET(popover)))
        return;
    for (int i = 0; (child = gtk_flow_box_get_child_at_index(self->box, i)) != NULL; i++) {
        if (pl_swatch_get_value(PL_SWATCH(child)) == self->value)
            pl_swatch_focus(PL_SWATCH(child));
    }
}

static void pl_picker_set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
    PlPicker *self = PL_PICKER(object);

    g_free(self->title);
    self->title = g_value_dup_string(value);
}

static void pl_picker_dispose(GObject *object)
{
    /* The template would unparent a named child, and leave the bin holding it. */
    adw_bin_set_child(ADW_BIN(object), NULL);
    gtk_widget_dispose_template(GTK_WIDGET(object), PL_TYPE_PICKER);
    g_clear_pointer(&PL_PICKER(object)->title, g_free);
    G_OBJECT_CLASS(pl_picker_parent_class)->dispose(object);
}

static void pl_picker_class_init(PlPickerClass *klass)
{
    GObjectClass *object_class = G_OBJECT_CLASS(klass);
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    object_class->set_property = pl_picker_set_property;
    object_class->dispose = pl_picker_dispose;
    g_object_class_install_property(
        object_class, PROP_TITLE,
        g_param_spec_string("title", NULL, NULL, NULL, G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS));
    fill_signal = g_signal_new("fill", PL_TYPE_PICKER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 0);
    picked_signal = g_signal_new("picked", PL_TYPE_PICKER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, G_TYPE_UINT);

    g_type_ensure(PL_TYPE_PIXELS);
    gtk_widget_class_set_template_from_resource(widget_class, "/plumbline/ui/pl-picker.ui");
    gtk_widget_class_bind_template_child(widget_class, PlPicker, button);
    gtk_widget_class_bind_template_child(widget_class, PlPicker, pixels);
    gtk_widget_class_bind_template_child(widget_class, PlPicker, label);
}

/* A menu button is two controls to a screen reader; this is the one that has the focus. */
static GtkWidget *get_toggle(PlPicker *self)
{
    return gtk_widget_get_first_child(GTK_WIDGET(self->button));
}

static void pl_picker_init(PlPicker *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    /* A menu button centres its contents, and a column of pickers should line up. */
    gtk_widget_set_halign(gtk_widget_get_first_child(get_toggle(self)), GTK_ALIGN_FILL);
    gtk_menu_button_set_create_popup_func(self->button, fill_popover, self, NULL);
    g_signal_connect_object(get_toggle(self), "toggled", G_CALLBACK(follow_opening), self,
                            G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

void pl_picker_add(PlPicker *self, PlSwatch *swatch)
{
    g_return_if_fail(PL_IS_PICKER(self) && self->box != NULL);

    guint n_columns = ++self->n_choices <= MOST_THAT_ARE_FEW ? FEW_COLUMNS : MANY_COLUMNS;

    if (gtk_widget_has_css_class(GTK_WIDGET(swatch), "text"))
        n_columns = 1;
    gtk_flow_box_set_min_children_per_line(self->box, n_columns);
    gtk_flow_box_set_max_children_per_line(self->box, n_columns);
    pl_swatch_set_chosen(swatch, pl_swatch_get_value(swatch) == self->value);
    gtk_flow_box_append(self->box, GTK_WIDGET(swatch));
}

void pl_picker_add_kinds(PlPicker *self, PlDocument *document, PlSort sort)
{
    g_autoptr(GArray) things = pl_brushes_list_all(pl_document_get_game(document), sort);
    g_autoptr(PlArt) art = pl_swatch_art_new(document);

    for (guint i = 0; i < things->len; i++)
        pl_picker_add(self,
                      pl_swatch_new_for_thing(document, art, &g_array_index(things, PlThing, i)));
}

void pl_picker_add_settings(PlPicker *self, PlDocument *document, PlField field)
{
    const PlFieldInfo *info = pl_field_info(field);

    for (guint value = 0; value < info->n_values; value++) {
        g_autoptr(PlImage) image = pl_swatch_for_setting(document, field, value);
        g_autofree char *label =
            pl_game_name_header_value(pl_document_get_game(document), field, value);

        pl_picker_add(self, pl_swatch_new(label, image, value));
    }
}

void pl_picker_set_value(PlPicker *self, guint value, const char *label, PlImage *image)
{
    g_return_if_fail(PL_IS_PICKER(self));

    self->value = value;
    pl_pixels_set_image(self->pixels, image, 0);
    gtk_widget_set_visible(GTK_WIDGET(self->pixels), image != NULL);
    if (g_str_equal(label, gtk_label_get_label(self->label)))
        return;

    /* Translators: what is being chosen, and the choice. */
    g_autofree char *name = g_strdup_printf(C_("setting and value", "%s: %s"), self->title, label);
    gtk_label_set_label(self->label, label);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->button), name);
    pl_widget_set_accessible_label(self->button, name);
    pl_widget_set_accessible_label(get_toggle(self), name);
}

void pl_picker_set_setting(PlPicker *self, PlDocument *document, PlField field, guint value)
{
    if (!pl_swatch_key_update_for_setting(&self->key, document, field, value))
        return;

    g_autoptr(PlImage) image = pl_swatch_for_setting(document, field, value);
    g_autofree char *label =
        pl_game_name_header_value(pl_document_get_game(document), field, value);
    pl_picker_set_value(self, value, label, image);
}
