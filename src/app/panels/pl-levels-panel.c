/* The game's levels by world, each with its rooms. */
#include "app/panels/pl-panels.h"

#include <glib/gi18n.h>

#include "app/widgets/pl-pixels.h"
#include "edit/views/pl-outline.h"
#include "render/pl-thumbnail.h"

#define THUMBNAIL_SHRINK 4
#define ROOM_WIDTH 42
#define ROOM_HEIGHT 30

/* About a window's height of rows. The rest follow, so that a large game opens no later. */
#define ROWS_PER_FRAME 14

/* So few that the canvas still gets its frame, after a change of colour has outdated them all. */
#define PICTURES_PER_FRAME 2

/* A row: one level or room */

G_DECLARE_FINAL_TYPE(PlLevelRow, pl_level_row, PL, LEVEL_ROW, GtkListBoxRow)
struct _PlLevelRow {
    GtkListBoxRow parent_instance;
    PlRevision area, rom; /* of the thumbnail */

    /* Template children */
    PlPixels *thumbnail;
    GtkLabel *title, *detail, *sharers;
    GtkImage *badge;
};

G_DEFINE_FINAL_TYPE(PlLevelRow, pl_level_row, GTK_TYPE_LIST_BOX_ROW)

static void pl_level_row_class_init(PlLevelRowClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    g_type_ensure(PL_TYPE_PIXELS);
    gtk_widget_class_set_template_from_resource(widget_class, "/plumbline/ui/pl-level-row.ui");
    gtk_widget_class_bind_template_child(widget_class, PlLevelRow, thumbnail);
    gtk_widget_class_bind_template_child(widget_class, PlLevelRow, title);
    gtk_widget_class_bind_template_child(widget_class, PlLevelRow, detail);
    gtk_widget_class_bind_template_child(widget_class, PlLevelRow, sharers);
    gtk_widget_class_bind_template_child(widget_class, PlLevelRow, badge);
}

static void pl_level_row_init(PlLevelRow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

static PlLevelRow *pl_level_row_new(const PlOutlineEntry *entry)
{
    PlLevelRow *self = g_object_new(pl_level_row_get_type(), NULL);
    g_autofree char *shared = NULL;

    gtk_label_set_label(self->title, entry->title);
    gtk_label_set_label(self->detail, entry->detail);
    if (entry->sharers != NULL) {
        /* Translators: a list of levels that use the same area. There is room for ten letters. */
        g_autofree char *also = g_strdup_printf(_("also %s"), entry->sharers);

        shared = g_strdup_printf(_("Shared with %s"), entry->sharers);
        pl_label_show_text(self->sharers, also);
        gtk_widget_set_tooltip_text(GTK_WIDGET(self), shared);
    }
    if (entry->place.role == PL_PLACE_ROOM || entry->place.role == PL_PLACE_INTRO) {
        gtk_widget_add_css_class(GTK_WIDGET(self), "room");
        gtk_widget_set_size_request(GTK_WIDGET(self->thumbnail), ROOM_WIDTH, ROOM_HEIGHT);
    }

    g_autofree char *name = g_strjoin(", ", entry->title, entry->detail, shared, NULL);
    pl_widget_set_accessible_label(self, name);
    return self;
}

/* Returns: whether its picture was made anew */
static gboolean pl_level_row_update(PlLevelRow *self, const PlGame *game, const PlPlace *place)
{
    const PlArea *area = pl_game_get_area(game, place->area);
    PlRevision rom = pl_art_revision(pl_game_get_rom_revision(game));

    if (area == NULL || (area->revision == self->area && rom == self->rom))
        return FALSE;
    self->area = area->revision;
    self->rom = rom;

    g_autoptr(PlImage) image = pl_thumbnail_new_for_place(game, place, THUMBNAIL_SHRINK);
    pl_pixels_set_image(self->thumbnail, image, 0);
    return TRUE;
}

static void pl_level_row_set_problems(PlLevelRow *self, guint n_errors, guint n_warnings)
{
    GtkWidget *badge = GTK_WIDGET(self->badge);

    gtk_widget_set_visible(badge, n_errors + n_warnings > 0);
    if (n_errors + n_warnings == 0)
        return;

    g_autofree char *text =
        n_errors > 0
            ? g_strdup_printf(ngettext("%u error", "%u errors", n_errors), n_errors)
            : g_strdup_printf(ngettext("%u warning", "%u warnings", n_warnings), n_warnings);
    if (g_strcmp0(text, gtk_widget_get_tooltip_text(badge)) == 0)
        return;
    gtk_image_set_from_icon_name(self->badge, n_errors > 0 ? "dialog-error-symbolic"
                                                           : "dialog-warning-symbolic");
    pl_widget_set_style(badge, "error", n_errors > 0);
    pl_widget_set_style(badge, "warning", n_errors == 0);
    gtk_widget_set_tooltip_text(badge, text);
    pl_widget_set_accessible_label(badge, text);
}

/* The panel */

G_DECLARE_FINAL_TYPE(PlLevelsPanel, pl_levels_panel, PL, LEVELS_PANEL, PlPanel)
struct _PlLevelsPanel {
    PlPanel parent_instance;
    PlRevision revision; /* of the game in the outline */
    GArray *outline;     /* owned; row i is entry i, but the last rows may be yet to come */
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
    g_autoptr(GArray) old = self->outline;
    guint kept = 0;

    self->revision = pl_game_get_revision(game);
    self->outline = pl_outline_new(game);
    while (kept < MIN(self->n_rows, self->outline->len) &&
           pl_outline_entry_equal(get_entry(old, kept), get_entry(self->outline, kept)))
        kept++;
    while (self->n_rows > kept)
        gtk_list_box_remove(self->list, GTK_WIDGET(get_row(self, --self->n_rows)));
}

/* Returns: whether some may be left, as they are until a stroke ends */
static gboolean update_rows(PlLevelsPanel *self, const PlGame *game)
{
    guint n_made = 0;

    if (pl_document_is_editing(pl_panel_get_document(self)))
        return TRUE;
    for (guint i = 0; i < self->n_rows && n_made < PICTURES_PER_FRAME; i++)
        n_made += pl_level_row_update(PL_LEVEL_ROW(get_row(self, i)), game,
                                      &get_entry(self->outline, i)->place);
    return n_made == PICTURES_PER_FRAME;
}

static void add_rows(PlLevelsPanel *self, guint count)
{
    while (self->n_rows < MIN(count, self->outline->len)) {
        const PlOutlineEntry *entry = get_entry(self->outline, self->n_rows++);
        PlLevelRow *row = pl_level_row_new(entry);

        pl_level_row_update(row, pl_panel_get_game(self), &entry->place);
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
    const GArray *problems = pl_workspace_get_shown_problems(pl_panel_get_workspace(self));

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
    const PlGame *game = pl_panel_get_game(self);
    guint wanted = self->n_rows + ROWS_PER_FRAME;
    gboolean has_changed = self->revision != pl_game_get_revision(game);

    if (has_changed)
        follow_game(self, game);

    gboolean grows = self->n_rows < self->outline->len;
    add_rows(self, wanted);
    /* The frame of an edit is the canvas's. */
    if (has_changed || update_rows(self, game) || self->n_rows < self->outline->len)
        pl_panel_queue_refresh(self);
    if (self->has_problems && grows)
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
    g_clear_pointer(&PL_LEVELS_PANEL(object)->outline, g_array_unref);
    G_OBJECT_CLASS(pl_levels_panel_parent_class)->finalize(object);
}

static void pl_levels_panel_class_init(PlLevelsPanelClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = pl_levels_panel_finalize;
    widget_class->grab_focus = pl_levels_panel_grab_focus;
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
    /* Not "changed": thumbnails can wait for the end of a drag. */
    GtkWidget *self = pl_panel_new(pl_levels_panel_get_type(), workspace, "history-changed",
                                   "place-changed", NULL);

    pl_listen(self, workspace, "problems-changed", G_CALLBACK(show_problems));
    return self;
}
