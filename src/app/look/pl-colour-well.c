#include "app/look/pl-colour-well.h"

#include <glib/gi18n.h>

#include "app/widgets/pl-widget.h"
#include "edit/look/pl-setups.h"
#include "game/art/pl-rgb.h"
#include "game/parts/pl-keys.h"
#include "nes/pl-nes-picture.h"
#include "render/pl-master-palette.h"

#define CHIP_WIDTH 36
#define CELL_WIDTH 26
#define CHIP_HEIGHT 28

/* A chip: a colour with its number on it */

G_DECLARE_FINAL_TYPE(PlColourChip, pl_colour_chip, PL, COLOUR_CHIP, AdwBin)
struct _PlColourChip {
    AdwBin parent_instance;
    guint32 pixel;
};

G_DEFINE_FINAL_TYPE(PlColourChip, pl_colour_chip, ADW_TYPE_BIN)

static float get_channel(guint32 pixel, guint channel)
{
    return (float)pl_rgb_get_channel(pixel, channel) / G_MAXUINT8;
}

static void pl_colour_chip_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    guint32 pixel = PL_COLOUR_CHIP(widget)->pixel;
    GdkRGBA colour = { get_channel(pixel, PL_RGB_RED), get_channel(pixel, PL_RGB_GREEN),
                       get_channel(pixel, PL_RGB_BLUE), 1 };

    gtk_snapshot_append_color(
        snapshot, &colour,
        &GRAPHENE_RECT_INIT(0, 0, gtk_widget_get_width(widget), gtk_widget_get_height(widget)));
    GTK_WIDGET_CLASS(pl_colour_chip_parent_class)->snapshot(widget, snapshot);
}

static void pl_colour_chip_class_init(PlColourChipClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    widget_class->snapshot = pl_colour_chip_snapshot;
    gtk_widget_class_set_css_name(widget_class, "chip");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_PRESENTATION);
}

static void pl_colour_chip_init(PlColourChip *self)
{
    gtk_widget_set_overflow(GTK_WIDGET(self), GTK_OVERFLOW_HIDDEN);
    gtk_widget_set_size_request(GTK_WIDGET(self), CELL_WIDTH, CHIP_HEIGHT);
    adw_bin_set_child(ADW_BIN(self), gtk_label_new(NULL));
}

static void pl_colour_chip_show(PlColourChip *self, guint value)
{
    g_autofree char *number = g_strdup_printf("%02X", value);
    GtkLabel *label = GTK_LABEL(adw_bin_get_child(ADW_BIN(self)));

    if (self->pixel == pl_nes_palette[value] && g_str_equal(gtk_label_get_label(label), number))
        return;
    self->pixel = pl_nes_palette[value];
    gtk_label_set_label(label, number);
    pl_widget_set_style(self, "bright", pl_pixel_is_bright(self->pixel));
    pl_widget_set_style(self, "unsafe", value == PL_UNSAFE_COLOUR);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

/* The picker, which is made anew each time that it opens */

G_DECLARE_FINAL_TYPE(PlColourPicker, pl_colour_picker, PL, COLOUR_PICKER, GtkPopover)
struct _PlColourPicker {
    GtkPopover parent_instance;
    PlDocument *document; /* owned */
    char *key;
    guint first_value;
    gboolean is_trying; /* the document's edit is ours */

    /* Template children */
    GtkFlowBox *colours;
    GtkLabel *title, *caption, *note;
};

G_DEFINE_FINAL_TYPE(PlColourPicker, pl_colour_picker, GTK_TYPE_POPOVER)

static void take_back(PlColourPicker *self)
{
    if (!self->is_trying)
        return;
    self->is_trying = FALSE;
    pl_document_cancel(self->document);
}

static void show_caption(PlColourPicker *self, guint value, const char *refusal)
{
    g_autofree char *name = pl_colour_describe(value);

    gtk_label_set_label(self->caption, refusal != NULL ? refusal : name);
    pl_widget_set_style(self->caption, "error", refusal != NULL);
}

static void refuse(PlColourPicker *self, guint value, const char *why)
{
    show_caption(self, value, why);
    take_back(self);
}

static gboolean set_colour(PlColourPicker *self, PlGame *game, const char *value, GError **error)
{
    if (!pl_setup_names_colour(self->key))
        return pl_game_set(game, self->key, value, error);
    if (!pl_document_is_editable(self->document))
        return pl_game_fail(error, _("This is a glitch, and cannot be edited"));
    return pl_setup_assign(game, pl_document_get_place(self->document),
                           &(PlAssignment){ self->key, value }, error);
}

/* Returns: whether the document's edit now has @value */
static gboolean try_colour(PlColourPicker *self, guint value)
{
    g_autofree char *text = pl_colour_format(value);
    g_autoptr(GError) error = NULL;

    if (!self->is_trying && pl_document_is_editing(self->document))
        return FALSE;
    if (value == PL_UNSAFE_COLOUR && value != self->first_value) {
        refuse(self, value, pl_colour_get_unsafe_reason());
        return FALSE;
    }

    PlGame *game = self->is_trying ? pl_document_restart_edit(self->document)
                                   : pl_document_begin_edit(self->document, _("Change Colour"));
    self->is_trying = TRUE;
    if (!set_colour(self, game, text, &error)) {
        refuse(self, value, error->message);
        return FALSE;
    }
    show_caption(self, value, NULL);
    pl_document_update(self->document);
    return TRUE;
}

static void follow_selection(PlColourPicker *self)
{
    g_autoptr(GList) selected = gtk_flow_box_get_selected_children(self->colours);

    if (selected == NULL || !gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;

    guint value = gtk_flow_box_child_get_index(selected->data);
    if (value != self->first_value) {
        try_colour(self, value);
    } else {
        show_caption(self, value, NULL);
        take_back(self);
    }
}

static void keep_colour(PlColourPicker *self, GtkFlowBoxChild *cell)
{
    if (!try_colour(self, gtk_flow_box_child_get_index(cell))) {
        gtk_widget_error_bell(GTK_WIDGET(self));
        return;
    }
    self->is_trying = FALSE;
    pl_document_commit(self->document);
    gtk_popover_popdown(GTK_POPOVER(self));
}

/* Unlike the flow box's own click, this counts however long the button was held. */
static void keep_colour_at(PlColourPicker *self, int n_presses, double x, double y)
{
    GtkFlowBoxChild *cell = gtk_flow_box_get_child_at_pos(self->colours, (int)x, (int)y);

    if (cell != NULL)
        keep_colour(self, cell);
}

static void point_at(PlColourPicker *self, double x, double y)
{
    GtkFlowBoxChild *cell = gtk_flow_box_get_child_at_pos(self->colours, (int)x, (int)y);

    if (cell != NULL && !gtk_flow_box_child_is_selected(cell))
        gtk_flow_box_select_child(self->colours, cell);
}

/* Without the pointer, the colour that is tried is the one that the arrow keys have reached. */
static void point_away(PlColourPicker *self)
{
    GtkWidget *cell = gtk_widget_get_focus_child(GTK_WIDGET(self->colours));

    if (cell != NULL)
        gtk_flow_box_select_child(self->colours, GTK_FLOW_BOX_CHILD(cell));
}

static void pl_colour_picker_show(GtkWidget *widget)
{
    PlColourPicker *self = PL_COLOUR_PICKER(widget);
    GtkFlowBoxChild *cell = gtk_flow_box_get_child_at_index(self->colours, (int)self->first_value);

    GTK_WIDGET_CLASS(pl_colour_picker_parent_class)->show(widget);
    /* Unlike a grab of the focus, this also makes the arrow keys go on from here. */
    gtk_root_set_focus(gtk_widget_get_root(widget), NULL);
    gtk_widget_child_focus(GTK_WIDGET(cell), GTK_DIR_TAB_FORWARD);
}

static void pl_colour_picker_unmap(GtkWidget *widget)
{
    GTK_WIDGET_CLASS(pl_colour_picker_parent_class)->unmap(widget);
    take_back(PL_COLOUR_PICKER(widget));
}

static void pl_colour_picker_finalize(GObject *object)
{
    g_object_unref(PL_COLOUR_PICKER(object)->document);
    g_free(PL_COLOUR_PICKER(object)->key);
    G_OBJECT_CLASS(pl_colour_picker_parent_class)->finalize(object);
}

static void pl_colour_picker_class_init(PlColourPickerClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = pl_colour_picker_finalize;
    widget_class->show = pl_colour_picker_show;
    widget_class->unmap = pl_colour_picker_unmap;
    gtk_widget_class_set_template_from_resource(widget_class, "/plumbline/ui/pl-colour-picker.ui");
    gtk_widget_class_bind_template_child(widget_class, PlColourPicker, colours);
    gtk_widget_class_bind_template_child(widget_class, PlColourPicker, title);
    gtk_widget_class_bind_template_child(widget_class, PlColourPicker, caption);
    gtk_widget_class_bind_template_child(widget_class, PlColourPicker, note);
    gtk_widget_class_bind_template_callback(widget_class, follow_selection);
    gtk_widget_class_bind_template_callback(widget_class, keep_colour);
    gtk_widget_class_bind_template_callback(widget_class, keep_colour_at);
    gtk_widget_class_bind_template_callback(widget_class, point_at);
    gtk_widget_class_bind_template_callback(widget_class, point_away);
}

static void pl_colour_picker_init(PlColourPicker *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    for (guint value = 0; value < PL_NES_N_COLOURS; value++) {
        PlColourChip *chip = g_object_new(pl_colour_chip_get_type(), NULL);
        GtkWidget *cell = g_object_new(GTK_TYPE_FLOW_BOX_CHILD, "child", chip, NULL);
        g_autofree char *name = pl_colour_describe(value);

        pl_colour_chip_show(chip, value);
        pl_widget_set_accessible_label(cell, name);
        gtk_flow_box_append(self->colours, cell);
    }
}

/* The well */

struct _PlColourWell {
    AdwBin parent_instance;
    PlDocument *document; /* owned */
    char *key, *label, *note;
    guint value;
    GtkMenuButton *button;
    PlColourChip *chip;
};

G_DEFINE_FINAL_TYPE(PlColourWell, pl_colour_well, ADW_TYPE_BIN)

static void make_picker(GtkMenuButton *button, gpointer data)
{
    PlColourWell *self = data;
    PlColourPicker *picker = g_object_new(pl_colour_picker_get_type(), NULL);

    picker->document = g_object_ref(self->document);
    picker->key = g_strdup(self->key);
    picker->first_value = self->value;
    gtk_label_set_label(picker->title, self->label);
    pl_widget_set_accessible_label(picker->colours, self->label);
    pl_label_show_text(picker->note, self->note);
    show_caption(picker, self->value, NULL);
    gtk_flow_box_select_child(picker->colours,
                              gtk_flow_box_get_child_at_index(picker->colours, (int)self->value));
    gtk_menu_button_set_popover(button, GTK_WIDGET(picker));
}

static void name_well(PlColourWell *self)
{
    g_autofree char *colour = pl_colour_describe(self->value);
    /* Translators: a colour's place in the game, and then which colour it is. */
    g_autofree char *name = g_strdup_printf(C_("colour", "%s: %s"), self->label, colour);
    g_autofree char *tip = g_strjoin("\n", name, self->key != NULL ? self->key : self->note, NULL);

    pl_widget_set_accessible_label(self->button, name);
    pl_widget_set_accessible_label(gtk_widget_get_first_child(GTK_WIDGET(self->button)), name);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->chip), self->key != NULL ? tip : NULL);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self), self->key != NULL ? NULL : tip);
}

static gboolean replace_text(char **text, const char *other)
{
    if (g_strcmp0(*text, other) == 0)
        return FALSE;
    g_free(*text);
    *text = g_strdup(other);
    return TRUE;
}

void pl_colour_well_set_colour(PlColourWell *self, const char *key, const char *label, guint value)
{
    g_return_if_fail(PL_IS_COLOUR_WELL(self) && label != NULL && value < PL_NES_N_COLOURS);

    gboolean has_changed = self->value != value;

    has_changed |= replace_text(&self->key, key);
    has_changed |= replace_text(&self->label, label);
    self->value = value;
    pl_colour_chip_show(self->chip, value);
    if (!has_changed)
        return;
    gtk_widget_set_sensitive(GTK_WIDGET(self->button), key != NULL);
    name_well(self);
}

void pl_colour_well_set_note(PlColourWell *self, const char *note)
{
    g_return_if_fail(PL_IS_COLOUR_WELL(self));

    if (replace_text(&self->note, note) && self->label != NULL)
        name_well(self);
}

const char *pl_colour_well_get_key(PlColourWell *self)
{
    return self->key;
}

GtkWidget *pl_colour_well_new(PlDocument *document)
{
    PlColourWell *self = g_object_new(PL_TYPE_COLOUR_WELL, "valign", GTK_ALIGN_CENTER, NULL);

    self->document = g_object_ref(document);
    return GTK_WIDGET(self);
}

/* A window that closes would keep for ever a picker that has its focus. */
static void pl_colour_well_unmap(GtkWidget *widget)
{
    GtkPopover *picker = gtk_menu_button_get_popover(PL_COLOUR_WELL(widget)->button);

    if (picker != NULL && gtk_widget_get_visible(GTK_WIDGET(picker))) {
        gtk_root_set_focus(gtk_widget_get_root(widget), NULL);
        gtk_popover_popdown(picker);
    }
    GTK_WIDGET_CLASS(pl_colour_well_parent_class)->unmap(widget);
}

static void pl_colour_well_finalize(GObject *object)
{
    PlColourWell *self = PL_COLOUR_WELL(object);

    g_clear_object(&self->document);
    g_free(self->key);
    g_free(self->label);
    g_free(self->note);
    G_OBJECT_CLASS(pl_colour_well_parent_class)->finalize(object);
}

static void pl_colour_well_class_init(PlColourWellClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = pl_colour_well_finalize;
    GTK_WIDGET_CLASS(klass)->unmap = pl_colour_well_unmap;
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(klass), "well");
}

static void pl_colour_well_init(PlColourWell *self)
{
    self->chip = g_object_new(pl_colour_chip_get_type(), NULL);
    self->button = g_object_new(GTK_TYPE_MENU_BUTTON, "child", self->chip, NULL);
    gtk_widget_set_size_request(GTK_WIDGET(self->chip), CHIP_WIDTH, CHIP_HEIGHT);
    gtk_menu_button_set_create_popup_func(self->button, make_picker, self, NULL);
    adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->button));
}
