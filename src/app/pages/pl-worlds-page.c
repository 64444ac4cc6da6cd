#include "app/pages/pl-worlds-page.h"

#include <glib/gi18n.h>

#include "app/pages/pl-map-view.h"
#include "app/widgets/pl-picker.h"
#include "edit/commands/pl-world-commands.h"
#include "edit/views/pl-outline.h"
#include "game/model/pl-worlds.h"

struct _PlWorldsPage {
    PlPanel parent_instance;
    PlGame *game; /* owned; as the maps show it */

    /* Template children */
    GtkLabel *level_name;
    PlPicker *area;
    GtkWidget *world_tools, *maps;
    GtkSpinButton *quota;
    GtkCheckButton *last;
};

G_DEFINE_FINAL_TYPE(PlWorldsPage, pl_worlds_page, PL_TYPE_PANEL)

static char *make_heading(const PlGame *game, guint world)
{
    g_autofree char *name = pl_game_get_world_name(game, world);

    if (world == pl_game_get_n_worlds(game))
        return g_strdup(_("Unused Areas"));
    return g_strdup_printf(world == pl_game_get_worlds(game)->last_world ? _("World %s, the Last")
                                                                         : _("World %s"),
                           name);
}

static void draw_maps(PlWorldsPage *self, const PlGame *game)
{
    GtkWidget *old;

    g_clear_pointer(&self->game, pl_game_free);
    self->game = pl_game_copy(game);
    while ((old = gtk_widget_get_first_child(self->maps)) != NULL)
        gtk_box_remove(GTK_BOX(self->maps), old);
    for (guint world = 0; world <= pl_game_get_n_worlds(game); world++) {
        g_autoptr(PlWorldMap) map = pl_world_map_new(game, world);
        g_autofree char *heading = make_heading(game, world);

        if (map->nodes->len == 0)
            continue;
        gtk_box_append(GTK_BOX(self->maps),
                       g_object_new(GTK_TYPE_LABEL, "label", heading, "xalign", 0.0, "css-classes",
                                    (const char *[]){ "title-4", NULL }, NULL));
        gtk_box_append(GTK_BOX(self->maps), GTK_WIDGET(pl_map_view_new(pl_panel_get_workspace(self),
                                                                       g_steal_pointer(&map))));
    }
}

static void show_tools(PlWorldsPage *self, const PlGame *game, const PlPlace *place)
{
    const PlWorlds *worlds = pl_game_get_worlds(game);
    gboolean has_stage = pl_place_has_stage(game, place);

    gtk_widget_set_sensitive(GTK_WIDGET(self->area), has_stage);
    gtk_widget_set_sensitive(self->world_tools, has_stage);
    gtk_widget_set_visible(GTK_WIDGET(self->level_name), has_stage);
    if (!has_stage)
        return;

    const PlWorld *world = &worlds->worlds[place->world];
    guint8 pointer = pl_game_get_stage_target(game, place->world, place->area_number);
    g_autofree char *level = pl_place_get_level_name(game, place);
    g_autofree char *area = g_strdup_printf(_("Area $%02X"), pointer);

    gtk_label_set_label(self->level_name, level);
    pl_picker_set_value(self->area, world->stages[place->area_number].area, area, NULL);
    gtk_spin_button_set_value(self->quota, world->coin_quota);
    gtk_widget_set_sensitive(
        GTK_WIDGET(self->quota),
        pl_layout_has(pl_layout_for_world(pl_game_get_layout(game), place->world),
                      PL_SYMBOL_COIN_QUOTAS));
    gtk_check_button_set_active(self->last, place->world == worlds->last_world);
    gtk_widget_set_sensitive(GTK_WIDGET(self->last), pl_game_can_set_last_world(game) &&
                                                         place->world != worlds->last_world);
}

static void pl_worlds_page_refresh(PlPanel *panel)
{
    PlWorldsPage *self = PL_WORLDS_PAGE(panel);
    const PlGame *game = pl_document_get_game(pl_panel_get_document(self));
    const PlPlace *place = pl_document_get_place(pl_panel_get_document(self));

    if (self->game == NULL || !pl_game_equal(self->game, game))
        draw_maps(self, game);
    for (GtkWidget *child = gtk_widget_get_first_child(self->maps); child != NULL;
         child = gtk_widget_get_next_sibling(child)) {
        if (PL_IS_MAP_VIEW(child))
            pl_map_view_mark(PL_MAP_VIEW(child), place);
    }
    show_tools(self, game, place);
}

static void fill_areas(PlWorldsPage *self)
{
    const PlPlace *place = pl_document_get_place(pl_panel_get_document(self));
    g_autoptr(GArray) areas = pl_game_list_areas_of_world(self->game, place->world);

    for (guint i = 0; i < areas->len; i++)
        pl_picker_add(self->area, pl_swatch_new_for_area(self->game, g_array_index(areas, PlId, i),
                                                         g_array_index(areas, PlId, i)));
}

static void pick_area(PlWorldsPage *self, guint area)
{
    const PlPlace *place = pl_document_get_place(pl_panel_get_document(self));

    pl_command_set_level_area(pl_panel_get_document(self),
                              (PlStagePosition){ place->world, place->area_number }, area);
}

static void set_quota(PlWorldsPage *self)
{
    PlDocument *document = pl_panel_get_document(self);

    if (!pl_panel_is_refreshing(self))
        pl_command_set_coin_quota(document, pl_document_get_place(document)->world,
                                  gtk_spin_button_get_value_as_int(self->quota));
}

static void set_last_world(PlWorldsPage *self)
{
    PlDocument *document = pl_panel_get_document(self);

    if (!pl_panel_is_refreshing(self))
        pl_command_set_last_world(document, pl_document_get_place(document)->world);
}

static void pl_worlds_page_finalize(GObject *object)
{
    g_clear_pointer(&PL_WORLDS_PAGE(object)->game, pl_game_free);
    G_OBJECT_CLASS(pl_worlds_page_parent_class)->finalize(object);
}

static void pl_worlds_page_class_init(PlWorldsPageClass *klass)
{
    static const char *const document_signals[] = { "history-changed", "place-changed", NULL };
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = pl_worlds_page_finalize;
    PL_PANEL_CLASS(klass)->document_signals = document_signals;
    PL_PANEL_CLASS(klass)->refresh = pl_worlds_page_refresh;

    g_type_ensure(PL_TYPE_PICKER);
    gtk_widget_class_set_template_from_resource(widget_class, "/plumbline/ui/pl-worlds-page.ui");
    gtk_widget_class_bind_template_child(widget_class, PlWorldsPage, level_name);
    gtk_widget_class_bind_template_child(widget_class, PlWorldsPage, area);
    gtk_widget_class_bind_template_child(widget_class, PlWorldsPage, world_tools);
    gtk_widget_class_bind_template_child(widget_class, PlWorldsPage, maps);
    gtk_widget_class_bind_template_child(widget_class, PlWorldsPage, quota);
    gtk_widget_class_bind_template_child(widget_class, PlWorldsPage, last);
    gtk_widget_class_bind_template_callback(widget_class, fill_areas);
    gtk_widget_class_bind_template_callback(widget_class, pick_area);
    gtk_widget_class_bind_template_callback(widget_class, set_quota);
    gtk_widget_class_bind_template_callback(widget_class, set_last_world);
}

static void pl_worlds_page_init(PlWorldsPage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *pl_worlds_page_new(PlWorkspace *workspace)
{
    return pl_panel_new(PL_TYPE_WORLDS_PAGE, workspace);
}
