/* The game's problems, each leading to its spot and offering its fix. The user's own come first,
 * and those that the game had when it was opened are under a fold. */
#include "app/panels/pl-panels.h"

#include <glib/gi18n.h>

#include "edit/commands/pl-fix.h"
#include "level/model/pl-language.h"

/* A broken ROM can have thousands, which nobody would read. */
#define MAX_ROWS 200

/* Each row costs time in every frame, so more are made only as the list is scrolled. */
#define ROWS_AT_ONCE 20

/* GTK lays out all rows again when one changes, so a longer list waits for the end of a drag. */
#define MAX_LIVE_ROWS 8

typedef struct {
    GtkListBox *list; /* template child */
    GArray *problems; /* owned; row i shows problem i */
    GStrv places;     /* owned; and names place i */
    guint limit;      /* of rows, so far */
} Section;

G_DECLARE_FINAL_TYPE(PlProblemsPanel, pl_problems_panel, PL, PROBLEMS_PANEL, PlPanel)
struct _PlProblemsPanel {
    PlPanel parent_instance;
    Section own, old;

    /* Template children */
    GtkScrolledWindow *scroller;
    GtkLabel *all_clear, *fold_label;
    GtkExpander *fold;
    GtkWidget *fold_icon;
};

G_DEFINE_FINAL_TYPE(PlProblemsPanel, pl_problems_panel, PL_TYPE_PANEL)

/* Returns: (nullable): the problem of @widget's row, unless an edit has outdated that */
static const PlProblem *get_problem(PlProblemsPanel *self, GtkWidget *widget)
{
    GtkWidget *row = gtk_widget_get_ancestor(widget, GTK_TYPE_LIST_BOX_ROW);
    guint index = gtk_list_box_row_get_index(GTK_LIST_BOX_ROW(row));
    const Section *section =
        gtk_widget_get_parent(row) == GTK_WIDGET(self->own.list) ? &self->own : &self->old;

    if (pl_document_is_editing(pl_panel_get_document(self)) ||
        pl_workspace_get_own_problems(pl_panel_get_workspace(self)) != self->own.problems)
        return NULL;
    return pl_problem_at(section->problems, index);
}

static void show_problem(PlProblemsPanel *self, GtkWidget *row)
{
    const PlProblem *problem = get_problem(self, row);

    if (problem != NULL)
        pl_problem_show(problem, pl_panel_get_workspace(self));
}

static void apply_fix(PlProblemsPanel *self, const PlProblem *problem)
{
    g_autoptr(GError) error = NULL;

    pl_problem_show(problem, pl_panel_get_workspace(self));
    gtk_widget_activate_action(GTK_WIDGET(self), "canvas.focus", NULL);

    gboolean adds_ending = problem->fix == PL_FIX_ADD_FLAGPOLE || problem->fix == PL_FIX_ADD_AXE;
    int ending_column = problem->value;
    if (problem->fix == PL_FIX_RECORD_DEMO)
        gtk_widget_activate_action(GTK_WIDGET(self), "win.record-demo", NULL);
    else if (!pl_problem_fix(problem, pl_panel_get_document(self), &error))
        pl_workspace_notice(pl_panel_get_workspace(self), error->message);
    else if (adds_ending)
        pl_workspace_reveal(pl_panel_get_workspace(self), ending_column);
}

static void fix_problem(PlProblemsPanel *self, GtkWidget *button)
{
    const PlProblem *problem = get_problem(self, button);

    if (problem != NULL)
        apply_fix(self, problem);
}

static void fix_problem_otherwise(PlProblemsPanel *self, GtkWidget *button)
{
    const PlProblem *problem = get_problem(self, button);

    if (problem == NULL)
        return;

    PlProblem other = pl_problem_with_other_fix(problem);
    apply_fix(self, &other);
}

static void offer_fix(PlProblemsPanel *self, GObject *button, const PlProblem *problem,
                      GCallback fix)
{
    g_autofree char *label = pl_problem_describe_fix(problem);

    g_object_set(button, "label", label != NULL ? label : "", "visible", label != NULL, NULL);
    g_signal_connect_swapped(button, "clicked", fix, self);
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

static void insert_row(PlProblemsPanel *self, const Section *section, guint index)
{
    g_autoptr(GtkBuilder) builder =
        gtk_builder_new_from_resource("/plumbline/ui/pl-problem-row.ui");
    const PlProblem *problem = pl_problem_at(section->problems, index);
    gboolean is_error = pl_problem_is_error(problem);
    PlProblem other = pl_problem_with_other_fix(problem);
    GObject *icon = gtk_builder_get_object(builder, "icon");

    g_object_set(icon, "icon-name", is_error ? "dialog-error-symbolic" : "dialog-warning-symbolic",
                 NULL);
    pl_widget_set_style(icon, is_error ? "error" : "warning", TRUE);
    pl_widget_set_accessible_label(icon, is_error ? _("Error") : _("Warning"));
    g_object_set(gtk_builder_get_object(builder, "place"), "label", section->places[index], NULL);
    g_object_set(gtk_builder_get_object(builder, "message"), "label", problem->message, NULL);
    offer_fix(self, gtk_builder_get_object(builder, "fix"), problem, G_CALLBACK(fix_problem));
    offer_fix(self, gtk_builder_get_object(builder, "other_fix"), &other,
              G_CALLBACK(fix_problem_otherwise));
    pl_widget_set_accessible_label(gtk_builder_get_object(builder, "row"), problem->message);
    gtk_list_box_insert(section->list, GTK_WIDGET(gtk_builder_get_object(builder, "row")),
                        (int)index);
}

static guint count_rows(const Section *section)
{
    return section->problems != NULL ? MIN(section->problems->len, section->limit) : 0;
}

/* Problems beyond the last row have no place named. */
static gboolean are_alike(const Section *a, guint i, const Section *b, guint j)
{
    return pl_problem_equal(pl_problem_at(a->problems, i), pl_problem_at(b->problems, j)) &&
           (MAX(i, j) >= MAX_ROWS || g_strcmp0(a->places[i], b->places[j]) == 0);
}

/* The rows from @first up to @old_end give way to those of the problems from there up to @end. */
static void replace_rows(PlProblemsPanel *self, Section *section, guint first, guint old_end,
                         guint end)
{
    for (guint i = first; i < old_end; i++)
        gtk_list_box_remove(section->list,
                            GTK_WIDGET(gtk_list_box_get_row_at_index(section->list, (int)first)));
    for (guint i = first; i < end; i++)
        insert_row(self, section, i);
}

static void section_clear(Section *section)
{
    g_clear_pointer(&section->problems, g_array_unref);
    g_strfreev(section->places);
}

/* An edit changes few problems, so the rows before and after those stay. In a list that is cut
 * short, it also pushes some past the end, or brings some back. */
static void fill(PlProblemsPanel *self, Section *section, GArray *problems)
{
    Section old = *section;
    guint old_end = old.problems != NULL ? old.problems->len : 0, end = problems->len, first = 0;

    section->problems = g_array_ref(problems);
    section->places = name_places(pl_panel_get_game(self), problems);
    while (first < MIN(count_rows(&old), count_rows(section)) &&
           are_alike(&old, first, section, first))
        first++;
    while (first < MIN(old_end, end) && are_alike(&old, old_end - 1, section, end - 1)) {
        old_end--;
        end--;
    }
    old_end = MIN(old_end, section->limit);
    end = MIN(end, section->limit);
    replace_rows(self, section, first, old_end, end);

    guint n_rows = count_rows(&old) - old_end + end;
    replace_rows(self, section, MIN(n_rows, count_rows(section)), n_rows, count_rows(section));
    gtk_widget_set_visible(GTK_WIDGET(section->list), problems->len > 0);
    section_clear(&old);
}

static void add_rows(PlProblemsPanel *self, Section *section)
{
    guint n_rows = count_rows(section);

    if (n_rows < section->limit)
        return;
    section->limit = MIN(section->limit + ROWS_AT_ONCE, MAX_ROWS);
    replace_rows(self, section, n_rows, n_rows, count_rows(section));
}

static void follow_scrolling(PlProblemsPanel *self, GtkAdjustment *adjustment)
{
    if (gtk_adjustment_get_value(adjustment) + 2 * gtk_adjustment_get_page_size(adjustment) <
        gtk_adjustment_get_upper(adjustment))
        return;
    add_rows(self, &self->own);
    add_rows(self, &self->old);
}

static void label_fold(PlProblemsPanel *self, const GArray *old)
{
    guint n_errors = pl_problems_count_errors(old), n_warnings = old->len - n_errors;
    g_autofree char *errors =
        g_strdup_printf(ngettext("%u error", "%u errors", n_errors), n_errors);
    g_autofree char *warnings =
        g_strdup_printf(ngettext("%u warning", "%u warnings", n_warnings), n_warnings);
    g_autoptr(GString) counts = g_string_new(n_errors > 0 ? errors : NULL);

    if (n_warnings > 0)
        pl_phrase_add_item(counts, warnings);

    /* Translators: %s is a count, such as "2 errors, 5 warnings". */
    g_autofree char *text =
        g_strdup_printf(_("Already there when the game was opened: %s"), counts->str);
    gtk_label_set_text(self->fold_label, text);
    pl_widget_set_accessible_label(self->fold, text);
    gtk_widget_set_visible(self->fold_icon, n_errors > 0);
    gtk_widget_set_visible(GTK_WIDGET(self->fold), old->len > 0);
}

static void pl_problems_panel_refresh(PlPanel *panel)
{
    PlProblemsPanel *self = PL_PROBLEMS_PANEL(panel);

    if (count_rows(&self->own) > MAX_LIVE_ROWS &&
        pl_document_is_editing(pl_panel_get_document(self))) {
        pl_panel_queue_refresh(self);
        return;
    }

    PlWorkspace *workspace = pl_panel_get_workspace(self);
    GArray *own = pl_workspace_get_own_problems(workspace);
    GArray *old = pl_workspace_get_old_problems(workspace);
    gboolean is_open = pl_workspace_shows_old_problems(workspace);
    g_autoptr(GArray) none = pl_problems_new();

    if (self->own.problems != NULL && own->len > self->own.problems->len)
        gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(self->scroller), 0);
    fill(self, &self->own, own);
    fill(self, &self->old, is_open ? old : none);
    label_fold(self, old);
    gtk_expander_set_expanded(self->fold, is_open);
    gtk_label_set_text(self->all_clear,
                       old->len > 0 ? _("No new problems") : _("No problems found"));
    gtk_widget_set_visible(GTK_WIDGET(self->all_clear),
                           own->len == 0 && !(is_open && old->len > 0));
}

static void follow_fold(PlProblemsPanel *self)
{
    if (!pl_panel_is_refreshing(self))
        pl_workspace_show_old_problems(pl_panel_get_workspace(self),
                                       gtk_expander_get_expanded(self->fold));
}

/* The arrow keys go on from either list to the fold between them, and from there to the other. */
static gboolean leave_list(PlProblemsPanel *self, GtkDirectionType direction, GtkListBox *list)
{
    return direction == (list == self->own.list ? GTK_DIR_DOWN : GTK_DIR_UP) &&
           gtk_widget_get_visible(GTK_WIDGET(self->fold)) &&
           gtk_widget_grab_focus(GTK_WIDGET(self->fold));
}

static gboolean focus_row(const Section *section, int index)
{
    GtkListBoxRow *row = gtk_list_box_get_row_at_index(section->list, index);

    return row != NULL && gtk_widget_grab_focus(GTK_WIDGET(row));
}

static gboolean leave_fold(PlProblemsPanel *self, guint key)
{
    if (key == GDK_KEY_Up || key == GDK_KEY_KP_Up)
        return focus_row(&self->own, (int)count_rows(&self->own) - 1);
    return (key == GDK_KEY_Down || key == GDK_KEY_KP_Down) && focus_row(&self->old, 0);
}

static void pl_problems_panel_finalize(GObject *object)
{
    section_clear(&PL_PROBLEMS_PANEL(object)->own);
    section_clear(&PL_PROBLEMS_PANEL(object)->old);
    G_OBJECT_CLASS(pl_problems_panel_parent_class)->finalize(object);
}

static void pl_problems_panel_class_init(PlProblemsPanelClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = pl_problems_panel_finalize;
    PL_PANEL_CLASS(klass)->is_text = TRUE;
    PL_PANEL_CLASS(klass)->refresh = pl_problems_panel_refresh;

    gtk_widget_class_set_template_from_resource(widget_class, "/plumbline/ui/pl-problems-panel.ui");
    gtk_widget_class_bind_template_child_full(widget_class, "own_list", FALSE,
                                              G_STRUCT_OFFSET(PlProblemsPanel, own.list));
    gtk_widget_class_bind_template_child_full(widget_class, "old_list", FALSE,
                                              G_STRUCT_OFFSET(PlProblemsPanel, old.list));
    gtk_widget_class_bind_template_child(widget_class, PlProblemsPanel, scroller);
    gtk_widget_class_bind_template_child(widget_class, PlProblemsPanel, all_clear);
    gtk_widget_class_bind_template_child(widget_class, PlProblemsPanel, fold);
    gtk_widget_class_bind_template_child(widget_class, PlProblemsPanel, fold_label);
    gtk_widget_class_bind_template_child(widget_class, PlProblemsPanel, fold_icon);
    gtk_widget_class_bind_template_callback(widget_class, follow_fold);
    gtk_widget_class_bind_template_callback(widget_class, leave_fold);
    gtk_widget_class_bind_template_callback(widget_class, leave_list);
    gtk_widget_class_bind_template_callback(widget_class, show_problem);
}

static void pl_problems_panel_init(PlProblemsPanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->own.limit = self->old.limit = ROWS_AT_ONCE;
    pl_listen(self, gtk_scrolled_window_get_vadjustment(self->scroller), "value-changed",
              G_CALLBACK(follow_scrolling));
}

GtkWidget *pl_problems_panel_new(PlWorkspace *workspace)
{
    return pl_panel_new(pl_problems_panel_get_type(), workspace, "problems-changed", NULL);
}
