/* Rebuilding a metatile from four tiles, and adding new ones. */
#include "app/look/pl-look-pages.h"

#include <glib/gi18n.h>

#include "app/look/pl-tile-sheet.h"
#include "app/widgets/pl-expand-note.h"
#include "app/widgets/pl-pixels.h"
#include "edit/look/pl-look-commands.h"
#include "edit/look/pl-new-metatiles.h"

#define SHEET_ZOOM 2
#define CHOICE_SIZE (2 * PL_METATILE_SIZE)
#define QUARTER_SIZE (6 * PL_TILE_SIZE)

G_DECLARE_FINAL_TYPE(PlMetatilesPage, pl_metatiles_page, PL, METATILES_PAGE, PlPanel)
struct _PlMetatilesPage {
    PlPanel parent_instance;
    guint8 metatile;
    guint quarter;   /* row by row */
    PlSwatchKey key; /* that the pictures were made for */
    GtkToggleButton *quarters[PL_METATILE_TILES];
    GtkFlowBoxChild *choices[PL_N_METATILES]; /* hidden where the game has none */

    /* Template children */
    GtkStack *states;
    GtkGrid *grid;
    GtkFlowBox *list;
    GtkLabel *name, *behaviour, *copies;
    GtkCheckButton *disguises;
    PlTileSheet *sheet;
    GtkWidget *new_controls, *add_button;
    GtkDropDown *behaviours, *palettes;
    GtkLabel *free_label;
    PlExpandNote *expand_note;
};

G_DEFINE_FINAL_TYPE(PlMetatilesPage, pl_metatiles_page, PL_TYPE_PANEL)

static const char *const quarter_names[PL_METATILE_TILES] = {
    N_("Top left"),
    N_("Top right"),
    N_("Bottom left"),
    N_("Bottom right"),
};

/* Pictures */

/* A tile is shown as large as a metatile. */
static void show_tile(GtkWidget *widget, const PlSpriteImage *tile, guint32 backdrop)
{
    g_autoptr(PlImage) image = pl_image_new(PL_METATILE_SIZE, PL_METATILE_SIZE);
    int zoom = PL_METATILE_SIZE / PL_TILE_SIZE;

    for (int y = 0; y < PL_METATILE_SIZE; y++) {
        for (int x = 0; x < PL_METATILE_SIZE; x++)
            pl_image_get_line(image, y)[x] = tile->pixels[y / zoom][x / zoom];
    }
    cairo_surface_mark_dirty(image);
    pl_pixels_set_image(PL_PIXELS(widget), image, backdrop);
}

static GtkWidget *new_pixels(int size)
{
    return g_object_new(PL_TYPE_PIXELS, "width-request", size, "height-request", size, "halign",
                        GTK_ALIGN_CENTER, NULL);
}

static void show_choices(PlMetatilesPage *self, PlArt *art)
{
    for (guint metatile = 0; metatile < PL_N_METATILES; metatile++) {
        GtkFlowBoxChild *choice = self->choices[metatile];
        gboolean exists = pl_metatile_exists(art->layout, metatile);

        gtk_widget_set_visible(GTK_WIDGET(choice), exists);
        if (!exists)
            continue;

        g_autofree char *name = pl_metatile_describe(art->layout, metatile);
        g_autoptr(PlImage) image = pl_render_metatile(art, metatile);
        gtk_widget_set_tooltip_text(GTK_WIDGET(choice), name);
        pl_widget_set_accessible_label(choice, name);
        pl_pixels_set_image(PL_PIXELS(gtk_flow_box_child_get_child(choice)), image, 0);
    }
}

static void show_quarters(PlMetatilesPage *self, const PlArt *art)
{
    PlMetatileParts parts = pl_layout_read_metatile(art->layout, self->metatile);

    for (guint i = 0; i < PL_METATILE_TILES; i++) {
        guint8 tile = parts.tiles[pl_metatile_transpose(i)];
        PlSpriteImage image = pl_art_get_tile(art, tile, parts.palette);
        /* Translators: a corner of a metatile, and the number of its tile. */
        g_autofree char *name = g_strdup_printf(_("%s: tile $%02X"), _(quarter_names[i]), tile);

        show_tile(gtk_button_get_child(GTK_BUTTON(self->quarters[i])), &image,
                  pl_art_get_backdrop(art));
        gtk_widget_set_tooltip_text(GTK_WIDGET(self->quarters[i]), name);
        pl_widget_set_accessible_label(self->quarters[i], name);
        if (i == self->quarter)
            pl_tile_sheet_set_chosen(self->sheet, PL_SHEET_HALF_TILES + tile);
    }
    pl_tile_sheet_set_art(self->sheet, art, 0, parts.palette);
}

/* Words */

static void show_facts(PlMetatilesPage *self, const PlLayout *layout)
{
    g_autofree char *name = pl_metatile_describe(layout, self->metatile);
    gboolean has_copy = FALSE;
    guint n_disguises = 0;

    for (guint other = 0; other < PL_N_METATILES; other++)
        n_disguises += pl_metatile_is_disguise(layout, self->metatile, other);
    for (PlRedrawnCell cell = 0; cell < PL_N_REDRAWN_CELLS; cell++)
        has_copy |= pl_redrawn_cell_get_metatile(layout, cell) == self->metatile;

    g_autofree char *offer =
        g_strdup_printf(ngettext("_Also change %u that looks the same",
                                 "_Also change %u that look the same", n_disguises),
                        n_disguises);
    gtk_label_set_label(self->name, name);
    gtk_label_set_label(self->behaviour, pl_metatile_get_behaviour(layout, self->metatile));
    gtk_widget_set_visible(GTK_WIDGET(self->copies), has_copy);
    gtk_check_button_set_label(self->disguises, offer);
    gtk_widget_set_visible(GTK_WIDGET(self->disguises), n_disguises > 0);
}

static void show_new(PlMetatilesPage *self, const PlGame *game)
{
    const PlLayout *layout = pl_game_get_layout(game);
    PlBehaviour behaviour = pl_layout_get_behaviour(layout, self->metatile);
    guint n_free = pl_new_metatiles_count_free(layout, gtk_drop_down_get_selected(self->palettes));
    g_autofree char *text =
        g_strdup_printf(ngettext("Room for %u more", "Room for %u more", n_free), n_free);
    gboolean is_able = pl_game_is_able(game, PL_ABILITY_METATILES);

    gtk_widget_set_visible(self->new_controls, behaviour != PL_NO_BEHAVIOUR);
    if (behaviour != PL_NO_BEHAVIOUR)
        gtk_drop_down_set_selected(self->behaviours, behaviour);
    gtk_label_set_text(self->free_label, is_able ? text : "");
    gtk_widget_set_sensitive(self->add_button, is_able && n_free > 0);
    pl_expand_note_set(self->expand_note, game, PL_ABILITY_METATILES);
}

static void pl_metatiles_page_refresh(PlPanel *panel)
{
    PlMetatilesPage *self = PL_METATILES_PAGE(panel);
    g_autoptr(PlArt) art = pl_swatch_art_new(pl_panel_get_document(self));

    if (!pl_metatile_exists(art->layout, self->metatile))
        self->metatile = 0;

    gboolean is_found = pl_metatile_exists(art->layout, self->metatile);
    gtk_stack_set_visible_child_name(self->states, is_found ? "found" : "missing");
    if (!is_found)
        return;
    if (pl_swatch_key_update(&self->key, pl_panel_get_document(self)))
        show_choices(self, art);
    gtk_flow_box_select_child(self->list, self->choices[self->metatile]);
    show_quarters(self, art);
    show_facts(self, art->layout);
    show_new(self, pl_panel_get_game(self));
}

/* The user */

static void follow_subject(PlMetatilesPage *self)
{
    const PlSubject *subject = pl_workspace_get_subject(pl_panel_get_workspace(self));

    if (subject->kind != PL_SUBJECT_NONE)
        self->metatile = subject->metatile;
    pl_panel_queue_refresh(self);
}

static void choose_metatile(PlMetatilesPage *self)
{
    for (guint metatile = 0; metatile < PL_N_METATILES && !pl_panel_is_refreshing(self);
         metatile++) {
        if (gtk_flow_box_child_is_selected(self->choices[metatile])) {
            self->metatile = metatile;
            pl_panel_queue_refresh(self);
        }
    }
}

static void choose_quarter(PlMetatilesPage *self)
{
    for (guint i = 0; i < PL_METATILE_TILES; i++) {
        if (gtk_toggle_button_get_active(self->quarters[i]))
            self->quarter = i;
    }
    pl_panel_queue_refresh(self);
}

static void choose_tile(PlMetatilesPage *self, guint tile)
{
    g_autoptr(GError) error = NULL;

    if (!pl_look_rebuild_metatile(pl_panel_get_document(self), self->metatile,
                                  pl_metatile_transpose(self->quarter), tile % PL_SHEET_HALF_TILES,
                                  gtk_check_button_get_active(self->disguises), &error))
        pl_workspace_notice(pl_panel_get_workspace(self), error->message);
}

static void draw_on_it(PlMetatilesPage *self)
{
    g_autoptr(PlArt) art = pl_swatch_art_new(pl_panel_get_document(self));

    pl_workspace_set_subject(pl_panel_get_workspace(self),
                             &(PlSubject){ PL_SUBJECT_METATILE, art->theme, self->metatile });
    gtk_widget_activate_action(GTK_WIDGET(self), "win.show-look", "s", "tiles");
}

static void add_metatile(PlMetatilesPage *self)
{
    g_autoptr(GError) error = NULL;
    gboolean shares_tiles = FALSE;

    if (!pl_new_metatile_add(pl_panel_get_document(self),
                             gtk_drop_down_get_selected(self->palettes), &self->metatile,
                             &shares_tiles, &error))
        pl_workspace_notice(pl_panel_get_workspace(self), error->message);
    else if (shares_tiles)
        pl_workspace_notice(pl_panel_get_workspace(self),
                            _("Too few tiles are free, so the new metatile shares those of the "
                              "one that was chosen. Drawing on it changes both."));
    pl_panel_queue_refresh(self);
}

static void set_behaviour(PlMetatilesPage *self, PlBehaviour behaviour)
{
    g_autoptr(GError) error = NULL;

    if (!pl_new_metatile_set_behaviour(pl_panel_get_document(self), self->metatile, behaviour,
                                       &error))
        pl_workspace_notice(pl_panel_get_workspace(self), error->message);
    pl_panel_queue_refresh(self);
}

static void choose_behaviour(PlMetatilesPage *self)
{
    if (!pl_panel_is_refreshing(self))
        set_behaviour(self, gtk_drop_down_get_selected(self->behaviours));
}

static void remove_metatile(PlMetatilesPage *self)
{
    set_behaviour(self, PL_NO_BEHAVIOUR);
}

/* The widget */

static void pl_metatiles_page_class_init(PlMetatilesPageClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    PL_PANEL_CLASS(klass)->refresh = pl_metatiles_page_refresh;
    g_type_ensure(PL_TYPE_EXPAND_NOTE);
    g_type_ensure(PL_TYPE_TILE_SHEET);
    gtk_widget_class_set_template_from_resource(widget_class, "/plumbline/ui/pl-metatiles-page.ui");
    gtk_widget_class_bind_template_child(widget_class, PlMetatilesPage, states);
    gtk_widget_class_bind_template_child(widget_class, PlMetatilesPage, grid);
    gtk_widget_class_bind_template_child(widget_class, PlMetatilesPage, list);
    gtk_widget_class_bind_template_child(widget_class, PlMetatilesPage, name);
    gtk_widget_class_bind_template_child(widget_class, PlMetatilesPage, behaviour);
    gtk_widget_class_bind_template_child(widget_class, PlMetatilesPage, copies);
    gtk_widget_class_bind_template_child(widget_class, PlMetatilesPage, disguises);
    gtk_widget_class_bind_template_child(widget_class, PlMetatilesPage, sheet);
    gtk_widget_class_bind_template_child(widget_class, PlMetatilesPage, new_controls);
    gtk_widget_class_bind_template_child(widget_class, PlMetatilesPage, add_button);
    gtk_widget_class_bind_template_child(widget_class, PlMetatilesPage, behaviours);
    gtk_widget_class_bind_template_child(widget_class, PlMetatilesPage, palettes);
    gtk_widget_class_bind_template_child(widget_class, PlMetatilesPage, free_label);
    gtk_widget_class_bind_template_child(widget_class, PlMetatilesPage, expand_note);
    gtk_widget_class_bind_template_callback(widget_class, add_metatile);
    gtk_widget_class_bind_template_callback(widget_class, remove_metatile);
    gtk_widget_class_bind_template_callback(widget_class, choose_metatile);
    gtk_widget_class_bind_template_callback(widget_class, choose_tile);
    gtk_widget_class_bind_template_callback(widget_class, draw_on_it);
}

static void fill_lists(PlMetatilesPage *self)
{
    g_autoptr(GtkStringList) behaviours = gtk_string_list_new(NULL);
    g_autoptr(GtkStringList) palettes = gtk_string_list_new(NULL);

    for (guint metatile = 0; metatile < PL_N_METATILES; metatile++) {
        self->choices[metatile] =
            g_object_new(GTK_TYPE_FLOW_BOX_CHILD, "child", new_pixels(CHOICE_SIZE), NULL);
        gtk_flow_box_append(self->list, GTK_WIDGET(self->choices[metatile]));
    }
    for (PlBehaviour behaviour = 0; behaviour < PL_N_BEHAVIOURS; behaviour++)
        gtk_string_list_append(behaviours, _(pl_behaviour_info(behaviour)->name.label));
    for (guint palette = 0; palette < PL_N_METATILE_GROUPS; palette++)
        gtk_string_list_take(palettes, g_strdup_printf(_("In palette %u"), palette));
    gtk_drop_down_set_model(self->behaviours, G_LIST_MODEL(behaviours));
    gtk_drop_down_set_model(self->palettes, G_LIST_MODEL(palettes));
    pl_listen(self, self->behaviours, "notify::selected", G_CALLBACK(choose_behaviour));
    pl_listen(self, self->palettes, "notify::selected", G_CALLBACK(pl_panel_queue_refresh));
}

static void pl_metatiles_page_init(PlMetatilesPage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    fill_lists(self);
    pl_tile_sheet_set_shape(self->sheet, PL_SHEET_BACKGROUND, SHEET_ZOOM);
    for (int i = 0; i < PL_METATILE_TILES; i++) {
        self->quarters[i] =
            g_object_new(GTK_TYPE_TOGGLE_BUTTON, "child", new_pixels(QUARTER_SIZE), "group",
                         i > 0 ? self->quarters[0] : NULL, "active", i == 0, NULL);
        gtk_grid_attach(self->grid, GTK_WIDGET(self->quarters[i]), i % 2, i / 2, 1, 1);
        g_signal_connect_swapped(self->quarters[i], "clicked", G_CALLBACK(choose_quarter), self);
    }
}

GtkWidget *pl_metatiles_page_new(PlWorkspace *workspace)
{
    PlMetatilesPage *self =
        pl_panel_new(pl_metatiles_page_get_type(), workspace, "scene-changed", NULL);

    self->metatile = pl_game_get_catalogue(pl_panel_get_game(self))->metatiles->question_block;
    pl_listen(self, workspace, "subject-changed", G_CALLBACK(follow_subject));
    follow_subject(self);
    return GTK_WIDGET(self);
}
