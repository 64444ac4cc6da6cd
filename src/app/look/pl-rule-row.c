#include "app/look/pl-rule-row.h"

#include <glib/gi18n.h>
#include <math.h>

#include "edit/look/pl-look-commands.h"
#include "game/rules/pl-rule-hints.h"
#include "game/rules/pl-rule-values.h"

#define SPIN_CHARACTERS 6
/* A press of + moves a fine speed as far as it moves any other. */
#define FINE_STEPS 16
#define PAGE_STEPS 10

typedef enum {
    CONTROL_NONE,
    CONTROL_SWITCH,
    CONTROL_CHOICE,
    CONTROL_AMOUNT,
} ControlKind;

struct _PlRuleRow {
    AdwActionRow parent_instance;
    PlPanel *page; /* not owned */
    const PlGameRule *rule;
    ControlKind kind;
    GtkWidget *control;  /* nullable; a child of @controls */
    PlRevision revision; /* of the game that it shows */
    GArray *choices;     /* owned; nullable: the ints in the drop-down */

    /* Template children */
    GtkBox *controls;
    GtkWidget *reset_button;
    GtkLabel *unit;
    GtkLabel *reason; /* not the subtitle, which would be too faint in a grey row */
};

G_DEFINE_FINAL_TYPE(PlRuleRow, pl_rule_row, ADW_TYPE_ACTION_ROW)

static const PlGame *get_game(PlRuleRow *self)
{
    return pl_panel_get_game(self->page);
}

static void show_note(PlRuleRow *self, const char *note, gboolean is_error)
{
    adw_action_row_set_subtitle(ADW_ACTION_ROW(self), note != NULL ? note : "");
    pl_widget_set_style(self, "error", is_error);
}

/* Editing */

/* For when the control may show something that the game has not taken. */
static void queue_refresh(PlRuleRow *self)
{
    self->revision = 0;
    pl_panel_queue_refresh(self->page);
}

/* The row has the rule's name, so the message can do without its key. */
static void show_error(PlRuleRow *self, const GError *error)
{
    g_autofree char *prefix = g_strconcat(self->rule->key, ": ", NULL);

    show_note(self,
              error->message + (g_str_has_prefix(error->message, prefix) ? strlen(prefix) : 0),
              TRUE);
}

static void set_number(PlRuleRow *self, int number, gboolean joins)
{
    g_autofree char *title = pl_game_rule_get_title(self->rule);
    g_autofree char *label = g_strdup_printf(_("Change “%s”"), title);
    g_autofree char *value = pl_game_rule_spell(self->rule, get_game(self), number);

    if (!pl_look_set(pl_panel_get_document(self->page), label, joins, self->rule->key, value, NULL))
        gtk_widget_error_bell(GTK_WIDGET(self));
    queue_refresh(self);
}

static void reset(PlRuleRow *self)
{
    /* The button is about to go, and would take the focus with it. */
    if (!gtk_widget_grab_focus(self->control))
        gtk_widget_child_focus(self->control, GTK_DIR_TAB_FORWARD);
    set_number(self, pl_game_rule_get_usual(self->rule, get_game(self)), FALSE);
}

static void on_switched(PlRuleRow *self)
{
    if (!pl_panel_is_refreshing(self->page))
        set_number(self, gtk_switch_get_active(GTK_SWITCH(self->control)), FALSE);
}

static void on_chosen(PlRuleRow *self)
{
    guint index = gtk_drop_down_get_selected(GTK_DROP_DOWN(self->control));

    if (!pl_panel_is_refreshing(self->page) && index < self->choices->len)
        set_number(self, g_array_index(self->choices, int, index), FALSE);
}

/* Amounts */

static double get_step(PlRuleRow *self)
{
    return pl_game_rule_get_scale(self->rule, get_game(self)).step;
}

static int get_spun_number(PlRuleRow *self)
{
    return (int)lround(gtk_spin_button_get_value(GTK_SPIN_BUTTON(self->control)) / get_step(self));
}

static void on_spun(PlRuleRow *self)
{
    if (!pl_panel_is_refreshing(self->page))
        set_number(self, get_spun_number(self), TRUE);
}

static gboolean write_amount(PlRuleRow *self)
{
    g_autofree char *text = pl_game_rule_spell(self->rule, get_game(self), get_spun_number(self));

    if (!g_str_equal(text, gtk_editable_get_text(GTK_EDITABLE(self->control))))
        gtk_editable_set_text(GTK_EDITABLE(self->control), text);
    return TRUE;
}

/* What cannot be taken leaves the value as it is. Many keyboards have a comma for the point. */
static int read_amount(PlRuleRow *self, double *value)
{
    g_autofree char *text = g_strdup(gtk_editable_get_text(GTK_EDITABLE(self->control)));
    g_autoptr(GError) error = NULL;
    int number = 0;

    /* Of several handlers, GTK heeds only the last. */
    g_signal_stop_emission_by_name(self->control, "input");
    *value = gtk_spin_button_get_value(GTK_SPIN_BUTTON(self->control));
    if (pl_panel_is_refreshing(self->page))
        return TRUE;
    if (pl_game_rule_get_scale(self->rule, get_game(self)).digits > 0)
        g_strdelimit(text, ",", '.');
    if (!pl_game_rule_parse(self->rule, get_game(self), text, &number, &error)) {
        show_error(self, error);
        return TRUE;
    }
    if (number != get_spun_number(self))
        *value = number * get_step(self);
    queue_refresh(self);
    return TRUE;
}

/* The wheel is for the page, which is long. */
static void ignore_wheel(GtkWidget *widget)
{
    g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(widget);

    for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
        g_autoptr(GtkEventController) controller = g_list_model_get_item(controllers, i);

        if (GTK_IS_EVENT_CONTROLLER_SCROLL(controller))
            gtk_event_controller_set_propagation_phase(controller, GTK_PHASE_NONE);
    }
}

static GtkWidget *new_spin_button(PlRuleRow *self)
{
    GtkWidget *spin = gtk_spin_button_new(NULL, 0, 0);

    gtk_editable_set_width_chars(GTK_EDITABLE(spin), SPIN_CHARACTERS);
    gtk_editable_set_max_width_chars(GTK_EDITABLE(spin), SPIN_CHARACTERS);
    gtk_editable_set_alignment(GTK_EDITABLE(spin), 1);
    ignore_wheel(spin);
    pl_listen(self, spin, "input", G_CALLBACK(read_amount));
    pl_listen(self, spin, "output", G_CALLBACK(write_amount));
    pl_listen(self, spin, "value-changed", G_CALLBACK(on_spun));
    return spin;
}

/* A hack's own value may lie outside the range. */
static void show_amount(PlRuleRow *self, int number)
{
    PlRuleRange range = pl_game_rule_get_range(self->rule, get_game(self));
    int first = pl_game_rule_get(self->rule, pl_game_get_original(get_game(self)));
    double step = get_step(self);
    double press = self->rule->unit == PL_UNIT_FINE_SPEED ? FINE_STEPS * step : step;

    gtk_adjustment_configure(gtk_spin_button_get_adjustment(GTK_SPIN_BUTTON(self->control)),
                             number * step, MIN(range.least, first) * step,
                             MAX(range.most, first) * step, press, PAGE_STEPS * press, 0);
    write_amount(self);
}

/* Choices */

static gboolean are_equal(const GArray *a, const GArray *b)
{
    return a != NULL && a->len == b->len && memcmp(a->data, b->data, a->len * sizeof(int)) == 0;
}

static void show_choice(PlRuleRow *self, GArray *choices, int number)
{
    GtkDropDown *drop_down = GTK_DROP_DOWN(self->control);

    if (!are_equal(self->choices, choices)) {
        g_autoptr(GtkStringList) names = gtk_string_list_new(NULL);

        for (guint i = 0; i < choices->len; i++)
            gtk_string_list_take(names, pl_game_rule_name(self->rule, get_game(self),
                                                          g_array_index(choices, int, i)));
        g_clear_pointer(&self->choices, g_array_unref);
        self->choices = g_array_ref(choices);
        gtk_drop_down_set_model(drop_down, G_LIST_MODEL(names));
    }
    for (guint i = 0; i < choices->len; i++) {
        if (g_array_index(choices, int, i) == number)
            gtk_drop_down_set_selected(drop_down, i);
    }
}

/* The row */

static GtkWidget *new_control(PlRuleRow *self)
{
    if (self->kind == CONTROL_AMOUNT)
        return new_spin_button(self);

    gboolean is_switch = self->kind == CONTROL_SWITCH;
    GtkWidget *control = is_switch ? gtk_switch_new() : gtk_drop_down_new(NULL, NULL);
    pl_listen(self, control, is_switch ? "notify::active" : "notify::selected",
              is_switch ? G_CALLBACK(on_switched) : G_CALLBACK(on_chosen));
    return control;
}

/* An outside change may bring another ROM, in which the rule is of another kind. */
static void set_kind(PlRuleRow *self, ControlKind kind)
{
    if (kind == self->kind)
        return;
    if (self->control != NULL)
        gtk_box_remove(self->controls, self->control);
    g_clear_pointer(&self->choices, g_array_unref);
    self->kind = kind;
    self->control = kind != CONTROL_NONE ? new_control(self) : NULL;
    if (self->control == NULL)
        return;

    g_autofree char *title = pl_game_rule_get_title(self->rule);
    gtk_widget_set_valign(self->control, GTK_ALIGN_CENTER);
    pl_widget_set_accessible_label(self->control, title);
    gtk_box_append(self->controls, self->control);
}

static void show_reset(PlRuleRow *self, int number)
{
    int usual = pl_game_rule_get_usual(self->rule, get_game(self));
    g_autofree char *name = pl_game_rule_name(self->rule, get_game(self), usual);
    g_autofree char *label = g_strdup_printf(_("Reset to %s"), name);

    gtk_widget_set_visible(self->reset_button, number != usual);
    if (number == usual)
        return;
    gtk_widget_set_tooltip_text(self->reset_button, label);
    pl_widget_set_accessible_label(self->reset_button, label);
}

static void show_value(PlRuleRow *self)
{
    g_autoptr(GArray) choices = pl_game_rule_list_choices(self->rule, get_game(self));
    int number = pl_game_rule_get(self->rule, get_game(self));

    if (choices != NULL) {
        set_kind(self, CONTROL_CHOICE);
        show_choice(self, choices, number);
    } else if (self->rule->unit == PL_UNIT_SWITCH) {
        set_kind(self, CONTROL_SWITCH);
        gtk_switch_set_active(GTK_SWITCH(self->control), number);
    } else {
        set_kind(self, CONTROL_AMOUNT);
        show_amount(self, number);
    }
    pl_label_show_text(self->unit, self->kind == CONTROL_AMOUNT
                                       ? pl_game_rule_get_scale(self->rule, get_game(self)).unit
                                       : NULL);
    show_reset(self, number);
}

void pl_rule_row_refresh(PlRuleRow *self)
{
    if (self->revision == pl_game_get_revision(get_game(self)))
        return;
    self->revision = pl_game_get_revision(get_game(self));

    const PlLayout *layout = pl_game_get_layout(get_game(self));
    gboolean is_found = pl_game_rule_explain_lack(self->rule, layout) == NULL;
    g_autofree char *note = pl_game_rule_describe(self->rule, get_game(self));

    gtk_widget_set_visible(GTK_WIDGET(self), pl_game_rule_applies(self->rule, layout));
    gtk_widget_set_sensitive(GTK_WIDGET(self), is_found);
    gtk_widget_set_visible(GTK_WIDGET(self->controls), is_found);
    pl_label_show_text(self->reason, is_found ? NULL : note);
    show_note(self, is_found ? note : NULL, FALSE);
    if (is_found)
        show_value(self);
    else
        set_kind(self, CONTROL_NONE);
}

PlRuleRow *pl_rule_row_new(PlPanel *page, const PlGameRule *rule)
{
    PlRuleRow *self = g_object_new(PL_TYPE_RULE_ROW, "title", _(rule->label), NULL);

    self->page = page;
    self->rule = rule;
    return self;
}

static void pl_rule_row_dispose(GObject *object)
{
    PlRuleRow *self = PL_RULE_ROW(object);

    if (self->control != NULL)
        g_signal_handlers_disconnect_by_data(g_steal_pointer(&self->control), self);
    g_clear_pointer(&self->choices, g_array_unref);
    G_OBJECT_CLASS(pl_rule_row_parent_class)->dispose(object);
}

static void pl_rule_row_class_init(PlRuleRowClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = pl_rule_row_dispose;
    gtk_widget_class_set_template_from_resource(widget_class, "/plumbline/ui/pl-rule-row.ui");
    gtk_widget_class_bind_template_child(widget_class, PlRuleRow, controls);
    gtk_widget_class_bind_template_child(widget_class, PlRuleRow, reset_button);
    gtk_widget_class_bind_template_child(widget_class, PlRuleRow, unit);
    gtk_widget_class_bind_template_child(widget_class, PlRuleRow, reason);
    gtk_widget_class_bind_template_callback(widget_class, reset);
}

static void pl_rule_row_init(PlRuleRow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
