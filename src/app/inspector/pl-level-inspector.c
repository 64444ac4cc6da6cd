#include "app/inspector/pl-level-inspector.h"

#include <glib/gi18n.h>

#include "app/widgets/pl-expand-note.h"
#include "edit/commands/pl-properties.h"
#include "edit/commands/pl-route-commands.h"
#include "game/model/pl-mazes.h"
#include "game/model/pl-worlds.h"

/** The controls of one maze check. */
typedef struct {
    PlId id;
    GtkWidget *grid;
    GtkSpinButton *column, *row;
    GtkLabel *note;
    GtkCheckButton *join;
} CheckControls;

struct _PlLevelInspector {
    PlPanel parent_instance;
    GArray *controls; /* CheckControls */

    /* Template children */
    GtkWidget *halfway_box, *maze_title;
    GtkSpinButton *halfway;
    GtkLabel *halfway_note;
    GtkBox *checks;
    PlExpandNote *maze_note;
};

G_DEFINE_FINAL_TYPE(PlLevelInspector, pl_level_inspector, PL_TYPE_PANEL)

static const CheckControls *find_controls(PlLevelInspector *self, GtkWidget *control)
{
    const CheckControls *controls = &g_array_index(self->controls, CheckControls, 0);

    while (controls->grid != gtk_widget_get_parent(control))
        controls++;
    return controls;
}

static void set_check(PlLevelInspector *self, GtkWidget *spin)
{
    if (pl_panel_is_refreshing(self))
        return;

    const CheckControls *controls = find_controls(self, spin);
    pl_maze_check_set(pl_panel_get_workspace(self), controls->id,
                      pl_loop_find_page(gtk_spin_button_get_value_as_int(controls->column)),
                      gtk_spin_button_get_value_as_int(controls->row));
    /* A column that was typed may round to the page that the check has. */
    pl_panel_queue_refresh(self);
}

static void remove_check(PlLevelInspector *self, GtkWidget *button)
{
    pl_maze_check_remove(pl_panel_get_document(self), find_controls(self, button)->id);
}

static void join_check(PlLevelInspector *self, GtkWidget *button)
{
    if (!pl_panel_is_refreshing(self))
        pl_maze_check_toggle_join(pl_panel_get_document(self), find_controls(self, button)->id);
}

static void add_controls(PlLevelInspector *self)
{
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource("/plumbline/ui/pl-maze-row.ui");
    CheckControls controls = { PL_NO_ID,
                               GTK_WIDGET(gtk_builder_get_object(builder, "check")),
                               GTK_SPIN_BUTTON(gtk_builder_get_object(builder, "column")),
                               GTK_SPIN_BUTTON(gtk_builder_get_object(builder, "row")),
                               GTK_LABEL(gtk_builder_get_object(builder, "note")),
                               GTK_CHECK_BUTTON(gtk_builder_get_object(builder, "join")) };

    gtk_spin_button_set_range(controls.column, 0, PL_MAX_COLUMNS - 1);
    gtk_spin_button_set_increments(controls.column, PL_PAGE_COLUMNS, PL_LOOP_COLUMNS);
    gtk_spin_button_set_range(controls.row, 0, PL_ROWS);
    g_signal_connect_swapped(controls.column, "value-changed", G_CALLBACK(set_check), self);
    g_signal_connect_swapped(controls.row, "value-changed", G_CALLBACK(set_check), self);
    g_signal_connect_swapped(gtk_builder_get_object(builder, "remove"), "clicked",
                             G_CALLBACK(remove_check), self);
    g_signal_connect_swapped(controls.join, "toggled", G_CALLBACK(join_check), self);
    gtk_box_append(self->checks, controls.grid);
    g_array_append_val(self->controls, controls);
}

static void show_checks(PlLevelInspector *self, PlDocument *document)
{
    const PlArea *area = pl_document_get_area(document);
    const PlGame *game = pl_document_get_game(document);
    gboolean lets_join = pl_game_lets_checks_join(game, pl_document_get_place(document)->world);
    guint count = 0;

    for (guint i = 0; i < area->loops->len; i++) {
        const PlLoop *loop = pl_area_loop(area, i);

        if (!pl_maze_check_is_shown(document, loop))
            continue;
        if (count == self->controls->len)
            add_controls(self);

        CheckControls *controls = &g_array_index(self->controls, CheckControls, count++);
        g_autofree char *note = pl_maze_check_describe_failure(document, loop);
        controls->id = loop->id;
        gtk_label_set_label(controls->note, note);
        gtk_spin_button_set_value(controls->column, pl_loop_get_column(loop));
        gtk_spin_button_set_value(controls->row, pl_maze_check_get_row(loop));
        gtk_check_button_set_active(controls->join, pl_loop_is_joined(loop));
        gtk_widget_set_sensitive(GTK_WIDGET(controls->join),
                                 pl_maze_can_toggle_join(game, area, loop));
    }
    for (guint i = 0; i < self->controls->len; i++)
        gtk_widget_set_visible(g_array_index(self->controls, CheckControls, i).grid, i < count);
    gtk_widget_set_visible(self->maze_title, count > 0);
    pl_expand_note_set(self->maze_note, game, count > 0 && !lets_join ? PL_ABILITY_MAZES : 0);
}

static void show_halfway_note(PlLevelInspector *self, PlDocument *document, gboolean has_halfway)
{
    const PlGame *game = pl_document_get_game(document);
    PlPlace twin = *pl_document_get_place(document);
    gboolean is_shared = has_halfway && twin.level >= pl_game_count_halfways(game);

    gtk_widget_set_visible(GTK_WIDGET(self->halfway_note), is_shared);
    if (!is_shared)
        return;
    twin.level %= pl_game_count_halfways(game);

    g_autofree char *name = pl_place_get_level_name(game, &twin);
    g_autofree char *note = g_strdup_printf(_("The game uses the same halfway page for %s."), name);
    gtk_label_set_label(self->halfway_note, note);
}

static void pl_level_inspector_refresh(PlPanel *panel)
{
    PlLevelInspector *self = PL_LEVEL_INSPECTOR(panel);
    PlDocument *document = pl_panel_get_document(self);
    int halfway = pl_halfway_get(document);

    gtk_widget_set_visible(self->halfway_box, halfway >= 0);
    gtk_spin_button_set_range(self->halfway, 0,
                              pl_game_get_max_halfway(pl_document_get_game(document)));
    gtk_spin_button_set_value(self->halfway, halfway);
    show_halfway_note(self, document, halfway >= 0);
    show_checks(self, document);
}

static void set_halfway(PlLevelInspector *self, GtkSpinButton *spin)
{
    if (!pl_panel_is_refreshing(self))
        pl_halfway_set(pl_panel_get_document(self), gtk_spin_button_get_value_as_int(spin));
}

static void pl_level_inspector_finalize(GObject *object)
{
    g_array_unref(PL_LEVEL_INSPECTOR(object)->controls);
    G_OBJECT_CLASS(pl_level_inspector_parent_class)->finalize(object);
}

static void pl_level_inspector_class_init(PlLevelInspectorClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = pl_level_inspector_finalize;
    PL_PANEL_CLASS(klass)->refresh = pl_level_inspector_refresh;

    g_type_ensure(PL_TYPE_EXPAND_NOTE);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                "/plumbline/ui/pl-level-inspector.ui");
    gtk_widget_class_bind_template_child(widget_class, PlLevelInspector, halfway_box);
    gtk_widget_class_bind_template_child(widget_class, PlLevelInspector, maze_title);
    gtk_widget_class_bind_template_child(widget_class, PlLevelInspector, halfway);
    gtk_widget_class_bind_template_child(widget_class, PlLevelInspector, halfway_note);
    gtk_widget_class_bind_template_child(widget_class, PlLevelInspector, checks);
    gtk_widget_class_bind_template_child(widget_class, PlLevelInspector, maze_note);
    gtk_widget_class_bind_template_callback(widget_class, set_halfway);
}

static void pl_level_inspector_init(PlLevelInspector *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->controls = g_array_new(FALSE, FALSE, sizeof(CheckControls));
}

GtkWidget *pl_level_inspector_new(PlWorkspace *workspace)
{
    return pl_panel_new(PL_TYPE_LEVEL_INSPECTOR, workspace, "history-changed", "place-changed",
                        NULL);
}
