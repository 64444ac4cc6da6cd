/* Links the selected pipe or vine to a page picked from pictures, or to a new room. */
#include "app/pages/pl-pages.h"

#include <glib/gi18n.h>

#include "app/widgets/pl-swatch.h"
#include "edit/commands/pl-route-commands.h"

#define PAGE_SHRINK 2

G_DECLARE_FINAL_TYPE(PlLinkWindow, pl_link_window, PL, LINK_WINDOW, AdwWindow)
struct _PlLinkWindow {
    AdwWindow parent_instance;
    PlWorkspace *workspace; /* owned */
    PlId target;

    /* Template children */
    GtkCheckButton *all_worlds;
    GtkFlowBox *areas, *pages;
};

G_DEFINE_FINAL_TYPE(PlLinkWindow, pl_link_window, ADW_TYPE_WINDOW)

static const PlGame *get_game(PlLinkWindow *self)
{
    return pl_document_get_game(pl_workspace_get_document(self->workspace));
}

static void add_page(PlLinkWindow *self, PlArt *art, const PlScene *scene, int page)
{
    PlRect cells = { page * PL_PAGE_COLUMNS, 0, PL_PAGE_COLUMNS, PL_ROWS };
    g_autoptr(PlImage) image = pl_render_cells(art, scene, &cells, PL_RENDER_FIXTURES);
    g_autofree char *label = g_strdup_printf(_("Page %d"), page);
    PlSwatch *swatch = pl_swatch_new(label, image, page);

    gtk_widget_set_size_request(GTK_WIDGET(pl_swatch_get_pixels(swatch)),
                                PL_PAGE_WIDTH / PAGE_SHRINK, PL_AREA_HEIGHT / PAGE_SHRINK);
    gtk_flow_box_append(self->pages, GTK_WIDGET(swatch));
}

static void list_pages(PlLinkWindow *self, GtkFlowBox *areas)
{
    g_autoptr(GList) selected = gtk_flow_box_get_selected_children(areas);
    GtkFlowBoxChild *old;

    if (selected == NULL || self->workspace == NULL)
        return;
    self->target = pl_swatch_get_value(selected->data);

    const PlGame *game = get_game(self);
    const PlArea *area = pl_game_get_area(game, self->target);
    PlPlace place = pl_game_get_first_place(game, self->target);
    PlContext context = pl_area_get_context(area, place.world);
    g_autoptr(PlScene) scene = pl_scene_new(game, area, &context, PL_BUILDER_AUTOMATIC, 0);
    g_autoptr(PlArt) art = pl_art_new_for_scene(game, scene, &place);

    while ((old = gtk_flow_box_get_child_at_index(self->pages, 0)) != NULL)
        gtk_flow_box_remove(self->pages, GTK_WIDGET(old));
    for (int page = 0; page < MIN((int)scene->grid->n_columns / PL_PAGE_COLUMNS, PL_LINK_PAGES);
         page++)
        add_page(self, art, scene, page);
}

static void focus_pages(PlLinkWindow *self)
{
    pl_swatch_focus(PL_SWATCH(gtk_flow_box_get_child_at_index(self->pages, 0)));
}

static void link_to_page(PlLinkWindow *self, PlSwatch *page)
{
    pl_exit_link(self->workspace, self->target, pl_swatch_get_value(page),
                 gtk_check_button_get_active(self->all_worlds));
    gtk_window_close(GTK_WINDOW(self));
}

/* The main window makes the room, since it may have to offer Expand. */
static void new_room_action(GtkWidget *widget, const char *name, GVariant *kind)
{
    GtkWindow *parent = gtk_window_get_transient_for(GTK_WINDOW(widget));
    gboolean all_worlds = gtk_check_button_get_active(PL_LINK_WINDOW(widget)->all_worlds);
    g_autoptr(GVariant) held = g_variant_ref(kind);

    gtk_window_close(GTK_WINDOW(widget));
    gtk_widget_activate_action_variant(GTK_WIDGET(parent),
                                       all_worlds ? "win.new-room" : "win.new-room-in-world", held);
}

static void pl_link_window_dispose(GObject *object)
{
    g_clear_object(&PL_LINK_WINDOW(object)->workspace);
    G_OBJECT_CLASS(pl_link_window_parent_class)->dispose(object);
}

static void pl_link_window_class_init(PlLinkWindowClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = pl_link_window_dispose;
    gtk_widget_class_set_template_from_resource(widget_class, "/plumbline/ui/pl-link-window.ui");
    gtk_widget_class_bind_template_child(widget_class, PlLinkWindow, all_worlds);
    gtk_widget_class_bind_template_child(widget_class, PlLinkWindow, areas);
    gtk_widget_class_bind_template_child(widget_class, PlLinkWindow, pages);
    gtk_widget_class_bind_template_callback(widget_class, list_pages);
    gtk_widget_class_bind_template_callback(widget_class, focus_pages);
    gtk_widget_class_bind_template_callback(widget_class, link_to_page);
    gtk_widget_class_install_action(widget_class, "link.new-room", "s", new_room_action);
}

static void pl_link_window_init(PlLinkWindow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

void pl_link_window_show(GtkWindow *parent, PlWorkspace *workspace)
{
    PlLinkWindow *self = g_object_new(pl_link_window_get_type(), "transient-for", parent, NULL);
    PlDocument *document = pl_workspace_get_document(workspace);
    const PlGame *game = pl_document_get_game(document);
    const PlPlace *place = pl_document_get_place(document);
    const PlEnemy *link = pl_exit_get_link(document, pl_exit_get_selected(document));
    PlId current = link != NULL && link->link.target != PL_NO_ID ? link->link.target : place->area;
    g_autoptr(GArray) areas = pl_game_list_areas_of_world(game, place->world);
    PlSwatch *chosen = NULL;

    self->workspace = g_object_ref(workspace);
    gtk_widget_set_visible(GTK_WIDGET(self->all_worlds),
                           (pl_game_get_area_worlds(game, place->area) & ~(1U << place->world)) !=
                               0);
    for (guint i = 0; i < areas->len; i++) {
        PlId id = g_array_index(areas, PlId, i);
        PlSwatch *swatch = pl_swatch_new_for_area(game, id, id);

        gtk_flow_box_append(self->areas, GTK_WIDGET(swatch));
        if (id == current)
            chosen = swatch;
    }
    gtk_window_present(GTK_WINDOW(self));
    gtk_flow_box_select_child(self->areas, GTK_FLOW_BOX_CHILD(chosen));
    pl_swatch_focus(chosen);
}
