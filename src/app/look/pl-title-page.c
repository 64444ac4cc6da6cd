/* Drawing and typing on the title screen. Its editor decides; this page shows it. */
#include "app/look/pl-look-pages.h"

#include <glib/gi18n.h>

#include "app/look/pl-tile-sheet.h"
#include "app/look/pl-title-board.h"
#include "app/widgets/pl-expand-note.h"
#include "app/widgets/pl-keyboard.h"
#include "app/widgets/pl-pixels.h"
#include "app/widgets/pl-shortcuts.h"

#define SHEET_ZOOM 3
#define LEAST_ZOOM 2
#define MOST_ZOOM 8
#define METATILE_COLUMNS 2
#define STRIPE_WIDTH 4 /* of a colour in the picture of a palette */

G_DECLARE_FINAL_TYPE(PlTitlePage, pl_title_page, PL, TITLE_PAGE, PlPanel)
struct _PlTitlePage {
    PlPanel parent_instance;
    PlTitleEditor *editor; /* the board's */
    GActionMap *actions;   /* owned */
    PlRevision revision;   /* of the game whose room is shown */
    int clash_column;      /* where the title spoils the level, or -1 */

    /* Template children */
    GtkWidget *controls, *colours;
    GtkMenuButton *tile_button;
    PlTileSheet *sheet;
    PlPixels *tile, *palette_0, *palette_1, *palette_2, *palette_3;
    PlPixels *colour_0, *colour_1, *colour_2, *colour_3;
    PlTitleBoard *board;
    GtkInscription *status, *budget;
    PlExpandNote *expand_note;
};

G_DEFINE_FINAL_TYPE(PlTitlePage, pl_title_page, PL_TYPE_PANEL)

/* Showing */

static void show_tile(PlTitlePage *self, const PlTitlePicture *picture)
{
    PlSpriteImage tile = pl_art_get_tile(picture->art, self->editor->tile, self->editor->palette);
    g_autoptr(PlImage) image = pl_image_new(PL_TILE_SIZE, PL_TILE_SIZE);

    for (int y = 0; y < PL_TILE_SIZE; y++)
        memcpy(pl_image_get_line(image, y), tile.pixels[y], sizeof tile.pixels[y]);
    cairo_surface_mark_dirty(image);
    pl_pixels_set_image(self->tile, image, pl_art_get_backdrop(picture->art));
}

static void show_palette(PlPixels *pixels, const PlTitlePicture *picture, guint palette)
{
    g_autoptr(PlImage) image = pl_image_new(PL_PALETTE_COLOURS * STRIPE_WIDTH, PL_TILE_SIZE);

    for (int y = 0; y < PL_TILE_SIZE; y++) {
        for (guint x = 0; x < PL_PALETTE_COLOURS * STRIPE_WIDTH; x++)
            pl_image_get_line(image, y)[x] =
                pl_title_picture_get_colour(picture, palette, x / STRIPE_WIDTH);
    }
    cairo_surface_mark_dirty(image);
    pl_pixels_set_image(pixels, image, 0);
}

static void set_state(PlTitlePage *self, const char *action, guint state)
{
    g_simple_action_set_state(G_SIMPLE_ACTION(g_action_map_lookup_action(self->actions, action)),
                              g_variant_new_int32((int)state));
}

static void show_hand(PlTitlePage *self, const PlTitlePicture *picture)
{
    PlPixels *palettes[] = { self->palette_0, self->palette_1, self->palette_2, self->palette_3 };
    PlPixels *colours[] = { self->colour_0, self->colour_1, self->colour_2, self->colour_3 };
    const PlTitleEditor *editor = self->editor;

    show_tile(self, picture);
    for (guint i = 0; i < PL_N_PALETTES; i++)
        show_palette(palettes[i], picture, i);
    for (guint i = 0; i < PL_PALETTE_COLOURS; i++)
        pl_pixels_set_image(colours[i], NULL,
                            pl_title_picture_get_colour(picture, editor->palette, i));
    gtk_widget_set_visible(self->colours, editor->tool == PL_TITLE_TOOL_PIXELS);
    set_state(self, "tool", editor->tool);
    set_state(self, "paint", editor->tool <= PL_TITLE_TOOL_FILL ? editor->paint : G_MAXINT);
    set_state(self, "palette", editor->palette);
    set_state(self, "colour", editor->colour);
}

static void show_budget(PlTitlePage *self, const PlTitlePicture *picture)
{
    int n_bytes = pl_title_screen_count_spare(pl_game_get_layout(picture->game), &picture->title);
    PlTitleTiles tiles;

    pl_title_tiles_find(&tiles, picture->game);
    n_bytes = MAX(n_bytes, 0);

    guint n_tiles = pl_title_tiles_count_spare(&tiles, &picture->title);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_append_printf(text, ngettext("%d byte left", "%d bytes left", n_bytes), n_bytes);
    g_string_append_c(text, '\n');
    g_string_append_printf(text, ngettext("%u spare tile", "%u spare tiles", n_tiles), n_tiles);
    pl_expand_note_set(self->expand_note, pl_panel_get_game(self), PL_ABILITY_LARGE_TITLE);
    gtk_inscription_set_text(self->budget, text->str);
}

/* A stroke does not wait for the level to be checked. */
static void find_clash(PlTitlePage *self)
{
    if (pl_document_is_editing(pl_panel_get_document(self)))
        return;

    const GArray *problems = pl_workspace_get_problems(pl_panel_get_workspace(self));
    self->clash_column = -1;
    for (guint i = 0; i < problems->len && self->clash_column < 0; i++) {
        if (pl_problem_at(problems, i)->kind == PL_PROBLEM_GARBLED_TITLE)
            self->clash_column = pl_problem_at(problems, i)->column * METATILE_COLUMNS;
    }
}

/* Returns: (transfer full): what is at the cursor, and below that any clash with the level */
static char *describe(PlTitlePage *self)
{
    g_autofree char *cursor = pl_title_editor_describe(self->editor);

    if (self->clash_column < 0)
        return g_steal_pointer(&cursor);

    g_autofree char *clash =
        g_strdup_printf(_("The title cuts or recolours the level near column %d. See Problems."),
                        self->clash_column);
    return g_strjoin("\n", cursor, clash, NULL);
}

static void pl_title_page_refresh(PlPanel *panel)
{
    PlTitlePage *self = PL_TITLE_PAGE(panel);
    const PlTitlePicture *picture = pl_title_editor_get_picture(self->editor);
    const char *reason = pl_title_screen_explain(pl_game_get_layout(picture->game));

    find_clash(self);

    g_autofree char *status = reason != NULL ? g_strdup(reason) : describe(self);
    gtk_widget_set_sensitive(self->controls, reason == NULL);
    gtk_widget_set_visible(GTK_WIDGET(self->budget), reason == NULL);
    show_hand(self, picture);
    if (self->revision != pl_game_get_rom_revision(picture->game))
        show_budget(self, picture);
    self->revision = pl_game_get_rom_revision(picture->game);

    gtk_inscription_set_text(self->status, status);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->status), status);
    pl_widget_set_style(self->status, "warning",
                        reason != NULL || self->editor->refusal != NULL || self->clash_column >= 0);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->board), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   status, -1);
    gtk_widget_queue_draw(GTK_WIDGET(self->board));
}

/* What is in hand */

static void return_to_board(PlTitlePage *self)
{
    gtk_widget_grab_focus(GTK_WIDGET(self->board));
    pl_panel_queue_refresh(self);
}

/* Returns: (transfer none): the editor, with no stroke under way, to be given something else */
static PlTitleEditor *change_hands(PlTitlePage *self)
{
    pl_title_editor_release(self->editor);
    g_clear_pointer(&self->editor->refusal, g_free);
    return_to_board(self);
    return self->editor;
}

static void take_tool(GSimpleAction *action, GVariant *tool, gpointer self)
{
    change_hands(self)->tool = g_variant_get_int32(tool);
}

static void set_paint(PlTitlePage *self, PlTitlePaint paint)
{
    change_hands(self)->paint = paint;
    if (self->editor->tool > PL_TITLE_TOOL_FILL)
        self->editor->tool = PL_TITLE_TOOL_PENCIL;
}

static void take_paint(GSimpleAction *action, GVariant *paint, gpointer self)
{
    set_paint(self, g_variant_get_int32(paint));
}

static void take_palette(GSimpleAction *action, GVariant *palette, gpointer self)
{
    change_hands(self)->palette = g_variant_get_int32(palette);
}

static void take_colour(GSimpleAction *action, GVariant *colour, gpointer self)
{
    change_hands(self)->colour = g_variant_get_int32(colour);
}

static void pick(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    pl_title_editor_pick(change_hands(self));
}

static void zoom(GSimpleAction *action, GVariant *direction, gpointer data)
{
    PlTitlePage *self = data;
    int now = pl_title_board_get_zoom(self->board);

    pl_title_board_set_zoom(self->board, g_variant_get_int32(direction) > 0
                                             ? MIN(now * 2, MOST_ZOOM)
                                             : MAX(now / 2, LEAST_ZOOM));
}

/* The sheet */

static void open_sheet(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    gtk_menu_button_popup(PL_TITLE_PAGE(self)->tile_button);
}

static void show_sheet(PlTitlePage *self)
{
    const PlTitlePicture *picture = pl_title_editor_get_picture(self->editor);

    pl_tile_sheet_set_art(self->sheet, picture->art, 0, self->editor->palette);
    pl_tile_sheet_set_chosen(self->sheet, PL_SHEET_HALF_TILES + self->editor->tile);
    for (guint tile = 0; tile < PL_SHEET_HALF_TILES; tile++)
        pl_tile_sheet_set_mark(self->sheet, PL_SHEET_HALF_TILES + tile,
                               pl_title_screen_fills_tile(picture->art->layout, tile)
                                   ? PL_SHEET_MARK_LOCKED
                                   : PL_SHEET_MARK_NONE);
}

static gboolean is_picture(PlTitlePage *self, guint tile)
{
    return !pl_title_screen_fills_tile(pl_game_get_layout(pl_panel_get_game(self)),
                                       tile % PL_SHEET_HALF_TILES);
}

static char *describe_tile(PlTitlePage *self, guint tile)
{
    return is_picture(self, tile) ? NULL : g_strdup(_("No picture: the title itself is kept here"));
}

static void take_tile(PlTitlePage *self, guint tile)
{
    if (!is_picture(self, tile))
        return;
    gtk_menu_button_popdown(self->tile_button);
    self->editor->tile = tile % PL_SHEET_HALF_TILES;
    set_paint(self, PL_TITLE_PAINT_TILE);
}

static const GActionEntry actions[] = {
    { "tool", take_tool, "i", "0" },
    { "paint", take_paint, "i", "0" },
    { "palette", take_palette, "i", "0" },
    { "colour", take_colour, "i", "0" },
    { "pick", pick },
    { "sheet", open_sheet },
    { "zoom", zoom, "i" },
};

/* The board has the first say, so these are typed while it has a caret. */
static gboolean press_key(PlTitlePage *self, guint key, guint code, GdkModifierType held,
                          GtkEventController *controller)
{
    static const struct {
        guint key;
        const char *action;
    } keys[] = {
        { GDK_KEY_p, "title.tool(0)" },      { GDK_KEY_b, "title.tool(1)" },
        { GDK_KEY_o, "title.tool(2)" },      { GDK_KEY_d, "title.tool(3)" },
        { GDK_KEY_t, "title.tool(4)" },      { GDK_KEY_i, "title.pick" },
        { GDK_KEY_a, "title.paint(0)" },     { GDK_KEY_c, "title.paint(1)" },
        { GDK_KEY_x, "title.paint(2)" },     { GDK_KEY_s, "title.sheet" },
        { GDK_KEY_0, "title.palette(0)" },   { GDK_KEY_1, "title.palette(1)" },
        { GDK_KEY_2, "title.palette(2)" },   { GDK_KEY_3, "title.palette(3)" },
        { GDK_KEY_5, "title.colour(0)" },    { GDK_KEY_6, "title.colour(1)" },
        { GDK_KEY_7, "title.colour(2)" },    { GDK_KEY_8, "title.colour(3)" },
        { GDK_KEY_plus, "title.zoom(1)" },   { GDK_KEY_equal, "title.zoom(1)" },
        { GDK_KEY_minus, "title.zoom(-1)" },
    };
    GdkEvent *event = gtk_event_controller_get_current_event(controller);

    for (gsize i = 0; i < G_N_ELEMENTS(keys) && !(held & (GDK_ALT_MASK | GDK_CONTROL_MASK)); i++) {
        if (key == keys[i].key || pl_keyboard_stands_for(event, keys[i].key))
            return pl_shortcuts_activate(GTK_WIDGET(self), keys[i].action);
    }
    return FALSE;
}

/* The widget */

static gboolean pl_title_page_grab_focus(GtkWidget *widget)
{
    return gtk_widget_grab_focus(GTK_WIDGET(PL_TITLE_PAGE(widget)->board));
}

static void pl_title_page_dispose(GObject *object)
{
    G_OBJECT_CLASS(pl_title_page_parent_class)->dispose(object);
    g_clear_object(&PL_TITLE_PAGE(object)->actions);
}

static void pl_title_page_class_init(PlTitlePageClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = pl_title_page_dispose;
    widget_class->grab_focus = pl_title_page_grab_focus;
    PL_PANEL_CLASS(klass)->is_text = TRUE;
    PL_PANEL_CLASS(klass)->refresh = pl_title_page_refresh;

    g_type_ensure(PL_TYPE_PIXELS);
    g_type_ensure(PL_TYPE_TILE_SHEET);
    g_type_ensure(PL_TYPE_TITLE_BOARD);
    g_type_ensure(PL_TYPE_EXPAND_NOTE);
    gtk_widget_class_set_template_from_resource(widget_class, "/plumbline/ui/pl-title-page.ui");
    gtk_widget_class_bind_template_child(widget_class, PlTitlePage, expand_note);
    gtk_widget_class_bind_template_child(widget_class, PlTitlePage, controls);
    gtk_widget_class_bind_template_child(widget_class, PlTitlePage, colours);
    gtk_widget_class_bind_template_child(widget_class, PlTitlePage, tile_button);
    gtk_widget_class_bind_template_child(widget_class, PlTitlePage, sheet);
    gtk_widget_class_bind_template_child(widget_class, PlTitlePage, tile);
    gtk_widget_class_bind_template_child(widget_class, PlTitlePage, palette_0);
    gtk_widget_class_bind_template_child(widget_class, PlTitlePage, palette_1);
    gtk_widget_class_bind_template_child(widget_class, PlTitlePage, palette_2);
    gtk_widget_class_bind_template_child(widget_class, PlTitlePage, palette_3);
    gtk_widget_class_bind_template_child(widget_class, PlTitlePage, colour_0);
    gtk_widget_class_bind_template_child(widget_class, PlTitlePage, colour_1);
    gtk_widget_class_bind_template_child(widget_class, PlTitlePage, colour_2);
    gtk_widget_class_bind_template_child(widget_class, PlTitlePage, colour_3);
    gtk_widget_class_bind_template_child(widget_class, PlTitlePage, board);
    gtk_widget_class_bind_template_child(widget_class, PlTitlePage, status);
    gtk_widget_class_bind_template_child(widget_class, PlTitlePage, budget);
    gtk_widget_class_bind_template_callback(widget_class, show_sheet);
    gtk_widget_class_bind_template_callback(widget_class, describe_tile);
    gtk_widget_class_bind_template_callback(widget_class, take_tile);
    gtk_widget_class_bind_template_callback(widget_class, pl_panel_queue_refresh);
}

static void pl_title_page_init(PlTitlePage *self)
{
    self->clash_column = -1;
    self->actions = G_ACTION_MAP(g_simple_action_group_new());
    g_action_map_add_action_entries(self->actions, actions, G_N_ELEMENTS(actions), self);
    gtk_widget_insert_action_group(GTK_WIDGET(self), "title", G_ACTION_GROUP(self->actions));
    gtk_widget_init_template(GTK_WIDGET(self));
    pl_tile_sheet_set_shape(self->sheet, PL_SHEET_BACKGROUND, SHEET_ZOOM);

    GtkEventController *controller = gtk_event_controller_key_new();
    pl_listen(self, controller, "key-pressed", G_CALLBACK(press_key));
    gtk_widget_add_controller(GTK_WIDGET(self), controller);
}

GtkWidget *pl_title_page_new(PlWorkspace *workspace)
{
    PlTitlePage *self =
        pl_panel_new(pl_title_page_get_type(), workspace, "changed", "scene-changed", NULL);

    self->editor = pl_title_editor_new(pl_workspace_get_document(workspace));
    pl_title_board_set_editor(self->board, self->editor);
    return GTK_WIDGET(self);
}
