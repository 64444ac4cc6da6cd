#include "app/panels/pl-levels-panel.h"

#include "app/panels/pl-level-row.h"

/* About a window's height of rows. The rest follow, so that a large game opens no later. */
#define ROWS_PER_FRAME 14

struct _PlLevelsPanel {
    PlPanel parent_instance;
    PlGame *game;    /* owned; as it was when the rows were last brought up to date */
    GArray *outline; /* owned; row i is entry i, but the last rows may be yet to come */
    guint n_rows;
    gboolean needs_scroll;
    gboolean has_problems; /* the first picture does not wait for them */

    /* Template children */
    GtkListBox *list;
    GtkAdjustment *adjustment;
};

G_DEFINE_FINAL_TYPE(PlLevelsPanel, pl_levels_panel, PL_TYPE_PANEL)

static const PlOutlineEntry *get_entry(const GArray *outline, guint index)
{
    return &g_array_index(outline, PlOutlineEntry, index);
}

static GtkListBoxRow *get_row(PlLevelsPanel *self, guint index)
{
    return gtk_list_box_get_row_at_index(self->list, (int)index);
}

static void add_heading(GtkListBoxRow *row, GtkListBoxRow *before, gpointer user_data)
{
    PlLevelsPanel *self = user_data;
    guint index = gtk_list_box_row_get_index(row);

    if (gtk_list_box_row_get_header(row) != NULL || index >= self->outline->len)
        return;

    const char *heading = get_entry(self->outline, index)->heading;
    if (index > 0 && g_str_equal(heading, get_entry(self->outline, index - 1)->heading))
        return;
    gtk_list_box_row_set_header(
        row, g_object_new(GTK_TYPE_LABEL, "label", heading, "xalign", 0.0, "css-classes",
                          (const char *[]){ "heading", "dim-label", NULL }, NULL));
}

/* Rows stay as far as the outline is the same. */
static void follow_game(PlLevelsPanel *self, const PlGame *game)
{
    G_GNUC_UNUSED g_autoptr(PlGame) old_game = self->game;
    g_autoptr(GArray) old = self->outline;
    guint kept = 0;

    self->game = pl_game_copy(game);
    self->outline = pl_outline_new(game);
    while (kept < MIN(self->n_rows, self->outline->len) &&
           pl_outline_entry_equal(get_entry(old, kept), get_entry(self->outline, kept)))
        kept++;
    while (self->n_rows > kept)
        gtk_list_box_remove(self->list, GTK_WIDGET(get_row(self, --self->n_rows)));
    for (guint i = 0; i < kept; i++)
        pl_level_row_update(PL_LEVEL_ROW(get_row(self, i)), game,
                            &get_entry(self->outline, i)->place);
}

static void add_rows(PlLevelsPanel *self, guint count)
{
    while (self->n_rows < MIN(count, self->outline->len)) {
        const PlOutlineEntry *entry = get_entry(self->outline, self->n_rows++);
        PlLevelRow *row = pl_level_row_new(entry);

        pl_level_row_update(row, self->game, &entry->place);
        gtk_list_box_append(self->list, GTK_WIDGET(row));
    }
}

static void follow_place(PlLevelsPanel *self)
{
    int index = pl_outline_find(self->outline, pl_document_get_place(pl_panel_get_document(self)));
    GtkListBoxRow *row = index >= 0 ? get_row(self, index) : NULL;
    graphene_rect_t bounds;

    if (row != gtk_list_box_get_selected_row(self->list)) {
        gtk_list_box_select_row(self->list, row);
        self->needs_scroll = TRUE;
    }
    if (row == NULL || !self->needs_scroll)
        return;

    /* A new row has no position until the next frame. */
    if (gtk_widget_get_height(GTK_WIDGET(row)) == 0 ||
        !gtk_widget_compute_bounds(GTK_WIDGET(row), GTK_WIDGET(self->list), &bounds)) {
        pl_panel_queue_refresh(self);
        return;
    }
    gtk_adjustment_clamp_page(self->adjustment, bounds.origin.y - bounds.size.height,
                              bounds.origin.y + 2 * bounds.size.height);
    self->needs_scroll = FALSE;
}

static void show_problems(PlLevelsPanel *self)
{
    const GArray *problems = pl_workspace_get_problems(pl_panel_get_workspace(self));

    self->has_problems = TRUE;
    for (guint row = 0; row < self->n_rows; row++) {
        guint n_errors = 0, n_all = 0;

        for (guint i = 0; i < problems->len; i++) {
            const PlProblem *problem = pl_problem_at(problems, i);

            if (problem->area == get_entry(self->outline, row)->place.area) {
                n_errors += pl_problem_is_error(problem);
                n_all++;
            }
        }
        pl_level_row_set_problems(PL_LEVEL_ROW(get_row(self, row)), n_errors, n_all - n_errors);
    }
}

static void pl_levels_panel_refresh(PlPanel *panel)
{
    PlLevelsPanel *self = PL_LEVELS_PANEL(panel);
    PlDocument *document = pl_panel_get_document(self);
    const PlGame *game = pl_document_get_game(document);
    guint wanted = self->n_rows + ROWS_PER_FRAME;

    if (self->game == NULL || !pl_game_equal(self->game, game))
        follow_game(self, game);
    add_rows(self, wanted);
    if (self->n_rows < self->outline->len)
        pl_panel_queue_refresh(self);
    if (self->has_problems)
        show_problems(self);
    follow_place(self);
}

static void show_row(PlLevelsPanel *self, GtkListBoxRow *row)
{
    if (row == NULL || pl_panel_is_refreshing(self))
        return;

    PlDocument *document = pl_panel_get_document(self);
    const PlPlace *place = &get_entry(self->outline, gtk_list_box_row_get_index(row))->place;
    g_autoptr(GError) error = NULL;

    if (!pl_document_is_editing(document) && !pl_document_set_place(document, place, &error))
        pl_workspace_notice(pl_panel_get_workspace(self), error->message);
    pl_panel_queue_refresh(self);
}

static void focus_canvas(PlLevelsPanel *self)
{
    gtk_widget_activate_action(GTK_WIDGET(self), "win.focus-canvas", NULL);
}

static gboolean pl_levels_panel_grab_focus(GtkWidget *widget)
{
    PlLevelsPanel *self = PL_LEVELS_PANEL(widget);
    GtkListBoxRow *row = gtk_list_box_get_selected_row(self->list);

    if (row == NULL)
        row = get_row(self, 0);
    return row != NULL && gtk_widget_grab_focus(GTK_WIDGET(row));
}

static void pl_levels_panel_finalize(GObject *object)
{
    PlLevelsPanel *self = PL_LEVELS_PANEL(object);

    g_clear_pointer(&self->game, pl_game_free);
    g_clear_pointer(&self->outline, g_array_unref);
    G_OBJECT_CLASS(pl_levels_panel_parent_class)->finalize(object);
}

static void pl_levels_panel_class_init(PlLevelsPanelClass *klass)
{
    /* Not "changed": thumbnails can wait for the end of a drag. */
    static const char *const document_signals[] = { "history-changed", "place-changed", NULL };
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = pl_levels_panel_finalize;
    widget_class->grab_focus = pl_levels_panel_grab_focus;
    PL_PANEL_CLASS(klass)->document_signals = document_signals;
    PL_PANEL_CLASS(klass)->refresh = pl_levels_panel_refresh;

    gtk_widget_class_set_template_from_resource(widget_class, "/plumbline/ui/pl-levels-panel.ui");
    gtk_widget_class_bind_template_child(widget_class, PlLevelsPanel, list);
    gtk_widget_class_bind_template_child(widget_class, PlLevelsPanel, adjustment);
    gtk_widget_class_bind_template_callback(widget_class, show_row);
    gtk_widget_class_bind_template_callback(widget_class, focus_canvas);
}

static void pl_levels_panel_init(PlLevelsPanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_list_box_set_header_func(self->list, add_heading, self, NULL);
}

GtkWidget *pl_levels_panel_new(PlWorkspace *workspace)
{
    GtkWidget *self = pl_panel_new(PL_TYPE_LEVELS_PANEL, workspace);

    g_signal_connect_object(workspace, "problems-changed", G_CALLBACK(show_problems), self,
                            G_CONNECT_SWAPPED);
    return self;
}
