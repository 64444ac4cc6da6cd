/* The game's problems, each leading to its spot and offering its fix. */
#include "app/panels/pl-panels.h"

#include <glib/gi18n.h>

#include "edit/commands/pl-fix.h"

/* A broken ROM can have thousands, which nobody would read. */
#define MAX_ROWS 200

G_DECLARE_FINAL_TYPE(PlProblemsPanel, pl_problems_panel, PL, PROBLEMS_PANEL, PlPanel)
struct _PlProblemsPanel {
    PlPanel parent_instance;
    GArray *problems; /* owned; row i shows problem i */
    GStrv places;     /* owned; and names place i */

    /* Template children */
    GtkListBox *list;
};

G_DEFINE_FINAL_TYPE(PlProblemsPanel, pl_problems_panel, PL_TYPE_PANEL)

/* Returns: (nullable): the problem of @row, unless an edit has outdated that */
static const PlProblem *get_problem(PlProblemsPanel *self, GtkWidget *row)
{
    guint index = gtk_list_box_row_get_index(GTK_LIST_BOX_ROW(row));

    if (pl_document_is_editing(pl_panel_get_document(self)) ||
        pl_workspace_get_problems(pl_panel_get_workspace(self)) != self->problems)
        return NULL;
    return pl_problem_at(self->problems, index);
}

static void show_problem(PlProblemsPanel *self, GtkWidget *row)
{
    const PlProblem *problem = get_problem(self, row);

    if (problem != NULL)
        pl_problem_show(problem, pl_panel_get_workspace(self));
}

static void fix_problem(PlProblemsPanel *self, GtkWidget *button)
{
    const PlProblem *problem =
        get_problem(self, gtk_widget_get_ancestor(button, GTK_TYPE_LIST_BOX_ROW));
    g_autoptr(GError) error = NULL;

    if (problem == NULL)
        return;
    pl_problem_show(problem, pl_panel_get_workspace(self));
    if (!pl_problem_fix(problem, pl_panel_get_document(self), &error))
        pl_workspace_notice(pl_panel_get_workspace(self), error->message);
    gtk_widget_activate_action(GTK_WIDGET(self), "canvas.focus", NULL);
}

/* Returns: (transfer full): the name of the place of each problem that gets a row */
static GStrv name_places(const PlGame *game, const GArray *problems)
{
    GStrv names = g_new0(char *, MAX_ROWS + 1);

    for (guint i = 0; i < MIN(problems->len, MAX_ROWS); i++) {
        PlId area = pl_problem_at(problems, i)->area;

        if (i > 0 && area == pl_problem_at(problems, i - 1)->area)
            names[i] = g_strdup(names[i - 1]);
        else
            names[i] =
                area != PL_NO_ID ? pl_game_describe_area(game, area) : g_strdup(_("Whole game"));
    }
    return names;
}

static void insert_row(PlProblemsPanel *self, guint index)
{
    g_autoptr(GtkBuilder) builder =
        gtk_builder_new_from_resource("/plumbline/ui/pl-problem-row.ui");
    const PlProblem *problem = pl_problem_at(self->problems, index);
    gboolean is_error = pl_problem_is_error(problem);
    g_autofree char *fix = pl_problem_describe_fix(problem);
    GObject *icon = gtk_builder_get_object(builder, "icon");
    GObject *button = gtk_builder_get_object(builder, "fix");

    g_object_set(icon, "icon-name", is_error ? "dialog-error-symbolic" : "dialog-warning-symbolic",
                 NULL);
    pl_widget_set_style(icon, is_error ? "error" : "warning", TRUE);
    pl_widget_set_accessible_label(icon, is_error ? _("Error") : _("Warning"));
    g_object_set(gtk_builder_get_object(builder, "place"), "label", self->places[index], NULL);
    g_object_set(gtk_builder_get_object(builder, "message"), "label", problem->message, NULL);
    g_object_set(button, "label", fix != NULL ? fix : "", "visible", fix != NULL, NULL);
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(fix_problem), self);
    pl_widget_set_accessible_label(gtk_builder_get_object(builder, "row"), problem->message);
    gtk_list_box_insert(self->list, GTK_WIDGET(gtk_builder_get_object(builder, "row")), (int)index);
}

/* An edit changes few problems, so the rows before and after those stay. */
static void pl_problems_panel_refresh(PlPanel *panel)
{
    PlProblemsPanel *self = PL_PROBLEMS_PANEL(panel);
    g_autoptr(GArray) old = self->problems;
    g_auto(GStrv) old_places = self->places;
    GArray *now = self->problems =
        g_array_ref(pl_workspace_get_problems(pl_panel_get_workspace(self)));
    guint old_end = old != NULL ? MIN(old->len, MAX_ROWS) : 0;
    guint end = MIN(now->len, MAX_ROWS);
    guint first = 0;

    self->places = name_places(pl_panel_get_game(self), now);
    while (first < MIN(old_end, end) &&
           pl_problem_equal(pl_problem_at(old, first), pl_problem_at(now, first)) &&
           g_strcmp0(old_places[first], self->places[first]) == 0)
        first++;
    while (first < MIN(old_end, end) &&
           pl_problem_equal(pl_problem_at(old, old_end - 1), pl_problem_at(now, end - 1)) &&
           g_strcmp0(old_places[old_end - 1], self->places[end - 1]) == 0) {
        old_end--;
        end--;
    }
    for (guint i = first; i < old_end; i++)
        gtk_list_box_remove(self->list,
                            GTK_WIDGET(gtk_list_box_get_row_at_index(self->list, (int)first)));
    for (guint i = first; i < end; i++)
        insert_row(self, i);
}

static void pl_problems_panel_finalize(GObject *object)
{
    g_clear_pointer(&PL_PROBLEMS_PANEL(object)->problems, g_array_unref);
    g_strfreev(PL_PROBLEMS_PANEL(object)->places);
    G_OBJECT_CLASS(pl_problems_panel_parent_class)->finalize(object);
}

static void pl_problems_panel_class_init(PlProblemsPanelClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = pl_problems_panel_finalize;
    PL_PANEL_CLASS(klass)->refresh = pl_problems_panel_refresh;

    gtk_widget_class_set_template_from_resource(widget_class, "/plumbline/ui/pl-problems-panel.ui");
    gtk_widget_class_bind_template_child(widget_class, PlProblemsPanel, list);
    gtk_widget_class_bind_template_callback(widget_class, show_problem);
}

static void pl_problems_panel_init(PlProblemsPanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *pl_problems_panel_new(PlWorkspace *workspace)
{
    return pl_panel_new(pl_problems_panel_get_type(), workspace, "problems-changed", NULL);
}
