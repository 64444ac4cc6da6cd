#include "app/look/pl-look-pane.h"

#include <glib/gi18n.h>

#include "app/look/pl-look-pages.h"
#include "edit/look/pl-assets.h"
#include "edit/look/pl-setups.h"

struct _PlLookPane {
    AdwBin parent_instance;
    PlWorkspace *workspace; /* owned */
    guint tile_set;         /* of the shown area */

    /* Template children */
    GtkStack *pages;
    GtkMenuButton *files_button;
};

G_DEFINE_FINAL_TYPE(PlLookPane, pl_look_pane, ADW_TYPE_BIN)

static GtkWidget *build_title(PlWorkspace *workspace)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    GtkWidget *page = pl_title_page_new(workspace);

    gtk_widget_set_vexpand(page, TRUE);
    gtk_box_append(GTK_BOX(box), page);
    gtk_box_append(GTK_BOX(box), gtk_separator_new(GTK_ORIENTATION_HORIZONTAL));
    gtk_box_append(GTK_BOX(box), pl_recording_bar_new(workspace));
    return box;
}

typedef struct {
    const char *name, *title;
    GtkWidget *(*build)(PlWorkspace *workspace);
    const char *assets[2]; /* what it edits */
} Page;

static const Page pages[] = {
    { "colours", N_("Colours"), pl_colours_page_new, { "colours" } },
    { "tiles", N_("Tiles"), pl_tiles_page_new, { "chr" } },
    { "metatiles", N_("Metatiles"), pl_metatiles_page_new, { "metatiles" } },
    { "text", N_("Text"), pl_text_page_new, { "text" } },
    { "title", N_("Title"), build_title, { "title", "title-demo" } },
    { "rules", N_("Rules"), pl_rules_page_new, { "rules" } },
};

static void add_item(GMenu *menu, const char *label, const char *action, const char *target)
{
    g_autoptr(GMenuItem) item = g_menu_item_new(label, NULL);

    g_menu_item_set_action_and_target(item, action, "s", target);
    g_menu_append_item(menu, item);
}

static void add_section(GMenu *menu, const PlAsset *asset, const PlGame *game)
{
    g_autoptr(GMenu) section = g_menu_new();
    g_autofree char *title = asset->tile_set != 0
                                 ? g_strdup_printf(_("Tile Set %u"), (guint)asset->tile_set + 1)
                                 : g_strdup(pl_asset_get_label(asset, game));

    add_item(section, _("Import…"), "win.import-asset", asset->name);
    add_item(section, _("Take from Another ROM…"), "win.take-asset", asset->name);
    for (const PlAssetForm *form = asset->forms; form->suffix != NULL; form++) {
        /* Translators: %s is the end of a file's name, such as "png". */
        g_autofree char *label = g_strdup_printf(_("Export as .%s…"), form->suffix);
        g_autofree char *name = g_strconcat(asset->name, ".", form->suffix, NULL);

        add_item(section, label, "win.export-asset", name);
    }
    g_menu_append_section(menu, title, G_MENU_MODEL(section));
}

/* The Tiles page shows the area's set. */
static const PlAsset *find_asset(PlLookPane *self, const char *name)
{
    const PlAsset *asset = pl_asset_find(name);

    return asset->part == PL_PART_TILES ? pl_asset_for_tile_set(self->tile_set) : asset;
}

static void fill_menu(PlLookPane *self, const Page *page)
{
    const PlGame *game = pl_document_get_game(pl_workspace_get_document(self->workspace));
    g_autoptr(GMenu) menu = g_menu_new();

    for (gsize i = 0; i < G_N_ELEMENTS(page->assets) && page->assets[i] != NULL; i++)
        add_section(menu, find_asset(self, page->assets[i]), game);
    gtk_menu_button_set_menu_model(self->files_button, G_MENU_MODEL(menu));
}

/* Each is built when it is first shown. */
static void build_shown(PlLookPane *self)
{
    const char *name = gtk_stack_get_visible_child_name(self->pages);
    AdwBin *slot = ADW_BIN(gtk_stack_get_visible_child(self->pages));

    for (const Page *page = pages; page < pages + G_N_ELEMENTS(pages); page++) {
        if (g_strcmp0(page->name, name) != 0)
            continue;
        fill_menu(self, page);
        if (adw_bin_get_child(slot) == NULL)
            adw_bin_set_child(slot, page->build(self->workspace));
    }
}

static void follow_tile_set(PlLookPane *self, PlDocument *document)
{
    if (self->tile_set == pl_document_get_tile_set(document))
        return;
    self->tile_set = pl_document_get_tile_set(document);
    if (adw_bin_get_child(ADW_BIN(gtk_stack_get_visible_child(self->pages))) != NULL)
        build_shown(self);
}

GtkWidget *pl_look_pane_new(PlWorkspace *workspace)
{
    PlLookPane *self = g_object_new(PL_TYPE_LOOK_PANE, NULL);

    self->workspace = g_object_ref(workspace);
    for (const Page *page = pages; page < pages + G_N_ELEMENTS(pages); page++)
        gtk_stack_add_titled(self->pages, adw_bin_new(), page->name, _(page->title));
    pl_listen(self, self->pages, "notify::visible-child", G_CALLBACK(build_shown));
    self->tile_set = pl_document_get_tile_set(pl_workspace_get_document(workspace));
    pl_listen(self, pl_workspace_get_document(workspace), "scene-changed",
              G_CALLBACK(follow_tile_set));
    return GTK_WIDGET(self);
}

void pl_look_pane_show(PlLookPane *self, const char *name)
{
    if (gtk_stack_get_child_by_name(self->pages, name) != NULL)
        gtk_stack_set_visible_child_name(self->pages, name);
    build_shown(self);

    /* The stack gives the focus back to where it was on that page. */
    GtkWidget *page = gtk_stack_get_visible_child(self->pages);
    GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(page));
    if (focus == NULL || !gtk_widget_is_ancestor(focus, page))
        pl_bin_focus_child(ADW_BIN(page));
}

static void pl_look_pane_dispose(GObject *object)
{
    PlLookPane *self = PL_LOOK_PANE(object);

    if (self->pages != NULL)
        g_signal_handlers_disconnect_by_data(self->pages, self);
    gtk_widget_dispose_template(GTK_WIDGET(self), PL_TYPE_LOOK_PANE);
    g_clear_object(&self->workspace);
    G_OBJECT_CLASS(pl_look_pane_parent_class)->dispose(object);
}

static void pl_look_pane_class_init(PlLookPaneClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = pl_look_pane_dispose;
    gtk_widget_class_set_template_from_resource(widget_class, "/plumbline/ui/pl-look-pane.ui");
    gtk_widget_class_bind_template_child(widget_class, PlLookPane, pages);
    gtk_widget_class_bind_template_child(widget_class, PlLookPane, files_button);
}

static void pl_look_pane_init(PlLookPane *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
