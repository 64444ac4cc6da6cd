/* Drawing on figures, metatiles and single tiles. The easel decides; this page shows it. */
#include "app/look/pl-look-pages.h"

#include <glib/gi18n.h>

#include "app/inspector/pl-tile-set-chooser.h"
#include "app/look/pl-colour-well.h"
#include "app/look/pl-motif-strip.h"
#include "app/look/pl-tile-board.h"
#include "app/look/pl-tile-sheet.h"
#include "app/widgets/pl-expand-note.h"
#include "app/widgets/pl-picker.h"
#include "app/widgets/pl-shortcuts.h"
#include "edit/look/pl-setups.h"

#define CHOICE_SIZE 64 /* for a tall figure at twice its size */
#define NO_CHOICE G_MAXUINT

G_DECLARE_FINAL_TYPE(PlTilesPage, pl_tiles_page, PL, TILES_PAGE, PlPanel)
struct _PlTilesPage {
    PlPanel parent_instance;
    PlEasel *easel;      /* owned */
    GActionMap *actions; /* owned */
    PlColourWell *well;

    /* As the last refresh showed them */
    PlMotif motif;
    guint slot;

    GPtrArray *pictures; /* owned; the preview's */
    guint picture, delay, timer;

    /* Template children */
    PlPicker *figures, *blocks;
    PlPixels *ink_0, *ink_1, *ink_2, *ink_3, *preview;
    AdwBin *set_slot, *well_slot;
    GtkLabel *set_note;
    PlExpandNote *expand_note;
    PlTileBoard *board;
    GtkToggleButton *play_button;
    PlMotifStrip *variants, *sharers, *frames;
    GtkLabel *sharers_heading, *sheet_heading;
    GtkInscription *status;
    PlTileSheet *sheet;
};

G_DEFINE_FINAL_TYPE(PlTilesPage, pl_tiles_page, PL_TYPE_PANEL)

static const PlEaselState *get_state(PlTilesPage *self)
{
    return pl_easel_get_state(self->easel);
}

static PlMotifBook *get_book(PlTilesPage *self)
{
    return pl_easel_get_book(self->easel);
}

static const PlSketchPiece *get_piece(PlTilesPage *self)
{
    const PlSketch *sketch = pl_easel_get_sketch(self->easel);
    const PlSketchPiece *piece =
        pl_sketch_find_piece(sketch, get_state(self)->x, get_state(self)->y);

    return piece != NULL ? piece : sketch->pieces;
}

/* Returns: the console's slot for the colour in hand */
static guint get_slot(PlTilesPage *self)
{
    return get_piece(self)->first_slot + get_state(self)->colour;
}

/* The preview */

static void show_picture(PlTilesPage *self)
{
    self->picture %= self->pictures->len;
    pl_pixels_set_image(self->preview, self->pictures->pdata[self->picture],
                        get_piece(self)->inks.colours[0]);
}

static gboolean step_preview(gpointer data)
{
    PlTilesPage *self = data;

    self->picture++;
    show_picture(self);
    return G_SOURCE_CONTINUE;
}

static void follow_visibility(PlTilesPage *self)
{
    gboolean plays = gtk_widget_get_mapped(GTK_WIDGET(self)) && self->pictures->len > 1 &&
                     gtk_toggle_button_get_active(self->play_button);

    if (!plays)
        g_clear_handle_id(&self->timer, g_source_remove);
    else if (self->timer == 0)
        self->timer = g_timeout_add(self->delay, step_preview, self);
}

static void show_preview(PlTilesPage *self)
{
    guint old_delay = self->delay;

    g_clear_pointer(&self->pictures, g_ptr_array_unref);
    self->pictures = pl_motif_render_preview(&self->motif, get_book(self), &self->delay);
    if (self->delay != old_delay)
        g_clear_handle_id(&self->timer, g_source_remove);
    if (self->timer == 0)
        self->picture = self->motif.frame;
    show_picture(self);
    follow_visibility(self);
}

/* Showing the game */

static void show_choice(PlTilesPage *self, PlPicker *picker, gboolean has_it, const char *other)
{
    g_autofree char *title = pl_motif_get_title(&self->motif, get_book(self));

    pl_picker_set_value(picker, has_it ? self->motif.number : NO_CHOICE, has_it ? title : other,
                        NULL);
}

static void show_strip(PlTilesPage *self, PlMotifStrip *strip, GArray *motifs)
{
    gtk_widget_set_visible(GTK_WIDGET(strip), motifs->len > 0);
    pl_motif_strip_show(strip, get_book(self), motifs, &self->motif);
}

static void set_label(GtkLabel *label, const char *text)
{
    if (!g_str_equal(text, gtk_label_get_label(label)))
        gtk_label_set_label(label, text);
}

static void show_set(PlTilesPage *self)
{
    const PlGame *game = pl_panel_get_game(self);
    guint n_users =
        pl_game_count_tile_set_users(game, pl_document_get_tile_set(pl_panel_get_document(self)));
    g_autofree char *note = g_strdup_printf(
        ngettext("Drawing changes %u area", "Drawing changes %u areas", n_users), n_users);

    set_label(self->set_note, note);
    gtk_widget_set_visible(GTK_WIDGET(self->set_note), pl_game_is_able(game, PL_ABILITY_TILE_SETS));
    pl_expand_note_set(self->expand_note, game, PL_ABILITY_TILE_SETS);
}

static void show_strips(PlTilesPage *self)
{
    PlMotifBook *book = get_book(self);
    GArray *sharers = pl_motif_list_sharers(&self->motif, book);

    set_label(self->sharers_heading, sharers->len > 0 ? _("Drawn with the Same Tiles") : "");
    show_strip(self, self->sharers, sharers);
    show_strip(self, self->frames, pl_motif_list_frames(&self->motif, book));
    show_strip(self, self->variants, pl_motif_list_variants(&self->motif, book));
}

static PlSheetMark find_mark(const PlTileUsers *users, const PlSketch *sketch, guint tile)
{
    if (pl_tile_guard_is_lock(users->guards[tile]))
        return PL_SHEET_MARK_LOCKED;
    if (users->uses[tile] == PL_TILE_FREE)
        return PL_SHEET_MARK_FREE;
    return pl_sketch_draws_on(sketch, tile) && !sketch->view.is_ending ? PL_SHEET_MARK_IN_USE
                                                                       : PL_SHEET_MARK_NONE;
}

static void show_sheet(PlTilesPage *self, const PlArt *art)
{
    const PlTileUsers *users = pl_motif_book_get_users(get_book(self));
    guint8 palettes[PL_N_TILES];
    guint n_free = 0;

    pl_motif_find_palettes(&self->motif, get_book(self), palettes);
    pl_tile_sheet_set_art_by_tile(self->sheet, art, palettes);
    pl_tile_sheet_set_chosen(self->sheet, self->motif.kind == PL_MOTIF_TILE
                                              ? (int)self->motif.number
                                              : PL_SHEET_NO_TILE);
    for (guint tile = 0; tile < PL_N_TILES; tile++) {
        pl_tile_sheet_set_mark(self->sheet, tile,
                               find_mark(users, pl_easel_get_sketch(self->easel), tile));
        n_free += users->uses[tile] == PL_TILE_FREE;
    }

    g_autofree char *heading =
        g_strdup_printf(ngettext("All Tiles (%u free, with a green corner)",
                                 "All Tiles (%u free, with green corners)", n_free),
                        n_free);
    set_label(self->sheet_heading, n_free > 0 ? heading : _("All Tiles"));
}

static char *describe_tile(PlTilesPage *self, guint tile)
{
    const PlTileUsers *users = pl_motif_book_get_users(get_book(self));
    g_autofree char *names = pl_tile_users_describe(users, tile);

    return g_strjoin("\n", names, pl_tile_guard_explain(users->guards[tile]), NULL);
}

static void show_well(PlTilesPage *self, const PlArt *art)
{
    gboolean boss = (get_piece(self)->place.attributes & PL_SPRITE_BOSS_COLOURS) != 0;
    const PlLayout *layout = pl_game_get_layout(pl_panel_get_game(self));
    g_autofree char *key = pl_theme_find_colour_key(&art->theme, layout, boss, self->slot);
    PlColouring colouring = pl_theme_get_colouring(&art->theme, boss);
    PlColour colours[PL_N_COLOUR_SLOTS];

    pl_colouring_resolve(&colouring, layout, colours);

    g_autofree char *label =
        pl_colour_get_label(&colours[self->slot], pl_catalogue_get(layout->catalogue));
    pl_colour_well_set_colour(self->well, key, label, colours[self->slot].value);
    pl_colour_well_set_note(self->well, key != NULL ? _("All that has this colour changes with it.")
                                                    : pl_colour_get_missing_reason());
}

static void show_easel(PlTilesPage *self)
{
    const PlEaselState *state = get_state(self);
    PlPixels *inks[] = { self->ink_0, self->ink_1, self->ink_2, self->ink_3 };
    g_autofree char *status =
        state->remark != NULL ? g_strdup(state->remark) : pl_easel_describe_cursor(self->easel);

    for (guint i = 0; i < G_N_ELEMENTS(inks); i++)
        pl_pixels_set_image(inks[i], NULL, get_piece(self)->inks.colours[i]);
    g_simple_action_set_state(G_SIMPLE_ACTION(g_action_map_lookup_action(self->actions, "tool")),
                              g_variant_new_int32(state->tool));
    g_simple_action_set_state(G_SIMPLE_ACTION(g_action_map_lookup_action(self->actions, "colour")),
                              g_variant_new_int32(state->colour));
    gtk_inscription_set_text(self->status, status);
    pl_widget_set_style(self->status, "warning", state->remark != NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->board), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   status, -1);
    gtk_widget_queue_draw(GTK_WIDGET(self->board));
}

/* It may be cut short. Setting a tooltip at each move would wait for the display's server. */
static gboolean repeat_status(PlTilesPage *self, int x, int y, gboolean by_keyboard,
                              GtkTooltip *tooltip)
{
    gtk_tooltip_set_text(tooltip, gtk_inscription_get_text(self->status));
    return TRUE;
}

static void pl_tiles_page_refresh(PlPanel *panel)
{
    PlTilesPage *self = PL_TILES_PAGE(panel);
    g_autoptr(PlArt) art = pl_motif_art_new(&get_state(self)->motif, get_book(self));

    self->motif = get_state(self)->motif;
    self->slot = get_slot(self);
    show_choice(self, self->figures, self->motif.kind == PL_MOTIF_FRAME, _("Choose a Figure"));
    show_choice(self, self->blocks, self->motif.kind == PL_MOTIF_METATILE, _("Choose a Metatile"));
    show_set(self);
    show_strips(self);
    show_preview(self);
    show_sheet(self, art);
    show_well(self, art);
    show_easel(self);
}

/* The cursor moves often, and that needs no refresh. */
static void follow_easel(PlTilesPage *self)
{
    if (!pl_motif_equal(&self->motif, &get_state(self)->motif) || self->slot != get_slot(self))
        pl_panel_queue_refresh(self);
    if (gtk_widget_get_mapped(GTK_WIDGET(self)))
        show_easel(self);
}

/* Choosing what to draw on */

static void show_motif(PlTilesPage *self, const PlMotif *motif)
{
    pl_easel_set_motif(self->easel, motif);
    gtk_widget_grab_focus(GTK_WIDGET(self->board));
}

static void show_tile(PlTilesPage *self, guint tile)
{
    PlMotif motif = pl_motif_for_tile(get_book(self), tile);

    show_motif(self, &motif);
}

static void follow_subject(PlTilesPage *self)
{
    PlMotif motif = pl_motif_for_subject(get_book(self),
                                         pl_workspace_get_subject(pl_panel_get_workspace(self)));

    pl_easel_set_motif(self->easel, &motif);
}

static PlMotifKind get_kind(PlTilesPage *self, PlPicker *picker)
{
    return picker == self->figures ? PL_MOTIF_FRAME : PL_MOTIF_METATILE;
}

static void fill_picker(PlTilesPage *self, PlPicker *picker)
{
    PlMotifBook *book = get_book(self);
    g_autoptr(GArray) motifs = pl_motif_list(book, get_kind(self, picker));

    for (guint i = 0; i < motifs->len; i++) {
        const PlMotif *motif = &g_array_index(motifs, PlMotif, i);
        guint32 backdrop;
        g_autoptr(PlImage) image = pl_motif_render(motif, book, &backdrop);
        g_autofree char *title = pl_motif_get_title(motif, book);
        PlSwatch *swatch = pl_swatch_new(title, image, motif->number);

        pl_pixels_set_image(pl_swatch_get_pixels(swatch), image, backdrop);
        gtk_widget_set_size_request(GTK_WIDGET(pl_swatch_get_pixels(swatch)), CHOICE_SIZE,
                                    CHOICE_SIZE);
        gtk_widget_set_tooltip_text(GTK_WIDGET(swatch), title);
        pl_picker_add(picker, swatch);
    }
}

static void pick_motif(PlTilesPage *self, guint number, PlPicker *picker)
{
    show_motif(self, &(PlMotif){ get_kind(self, picker), number });
}

/* Actions */

static PlEasel *get_easel(gpointer self)
{
    return PL_TILES_PAGE(self)->easel;
}

static void take_tool(GSimpleAction *action, GVariant *tool, gpointer self)
{
    pl_easel_set_tool(get_easel(self), g_variant_get_int32(tool));
    gtk_widget_grab_focus(self);
}

static void take_colour(GSimpleAction *action, GVariant *colour, gpointer self)
{
    pl_easel_set_colour(get_easel(self), g_variant_get_int32(colour));
    gtk_widget_grab_focus(self);
}

static void pick(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    pl_easel_pick(get_easel(self));
}

static void flip(GSimpleAction *action, GVariant *vertically, gpointer self)
{
    pl_easel_flip(get_easel(self), g_variant_get_boolean(vertically));
}

static void select_all(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    pl_easel_select_all(get_easel(self));
    gtk_widget_grab_focus(self);
}

static void delete_pixels(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    pl_easel_delete(get_easel(self));
}

static void copy(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    pl_tile_board_copy(PL_TILES_PAGE(self)->board);
}

static void cut(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    copy(action, parameter, self);
    delete_pixels(action, parameter, self);
}

static void paste(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    pl_tile_board_paste(PL_TILES_PAGE(self)->board);
    gtk_widget_grab_focus(self);
}

static void step_frame(GSimpleAction *action, GVariant *step, gpointer self)
{
    pl_easel_step_frame(get_easel(self), g_variant_get_int32(step));
}

static const GActionEntry actions[] = {
    { "tool", take_tool, "i", "0" },
    { "colour", take_colour, "i", "0" },
    { "pick", pick },
    { "flip", flip, "b" },
    { "select-all", select_all },
    { "delete", delete_pixels },
    { "copy", copy },
    { "cut", cut },
    { "paste", paste },
    { "step-frame", step_frame, "i" },
};

/* The widget */

static gboolean pl_tiles_page_grab_focus(GtkWidget *widget)
{
    return gtk_widget_grab_focus(GTK_WIDGET(PL_TILES_PAGE(widget)->board));
}

static void pl_tiles_page_dispose(GObject *object)
{
    PlTilesPage *self = PL_TILES_PAGE(object);

    if (self->easel != NULL)
        g_signal_handlers_disconnect_by_data(self->easel, self);
    G_OBJECT_CLASS(pl_tiles_page_parent_class)->dispose(object);
    g_clear_object(&self->easel);
    g_clear_object(&self->actions);
    g_clear_pointer(&self->pictures, g_ptr_array_unref);
}

static void pl_tiles_page_class_init(PlTilesPageClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = pl_tiles_page_dispose;
    widget_class->grab_focus = pl_tiles_page_grab_focus;
    PL_PANEL_CLASS(klass)->is_text = TRUE;
    PL_PANEL_CLASS(klass)->refresh = pl_tiles_page_refresh;

    g_type_ensure(PL_TYPE_EXPAND_NOTE);
    g_type_ensure(PL_TYPE_MOTIF_STRIP);
    g_type_ensure(PL_TYPE_PICKER);
    g_type_ensure(PL_TYPE_PIXELS);
    g_type_ensure(PL_TYPE_TILE_BOARD);
    g_type_ensure(PL_TYPE_TILE_SHEET);
    gtk_widget_class_set_template_from_resource(widget_class, "/plumbline/ui/pl-tiles-page.ui");
    gtk_widget_class_bind_template_child(widget_class, PlTilesPage, set_slot);
    gtk_widget_class_bind_template_child(widget_class, PlTilesPage, set_note);
    gtk_widget_class_bind_template_child(widget_class, PlTilesPage, expand_note);
    gtk_widget_class_bind_template_child(widget_class, PlTilesPage, figures);
    gtk_widget_class_bind_template_child(widget_class, PlTilesPage, blocks);
    gtk_widget_class_bind_template_child(widget_class, PlTilesPage, ink_0);
    gtk_widget_class_bind_template_child(widget_class, PlTilesPage, ink_1);
    gtk_widget_class_bind_template_child(widget_class, PlTilesPage, ink_2);
    gtk_widget_class_bind_template_child(widget_class, PlTilesPage, ink_3);
    gtk_widget_class_bind_template_child(widget_class, PlTilesPage, preview);
    gtk_widget_class_bind_template_child(widget_class, PlTilesPage, well_slot);
    gtk_widget_class_bind_template_child(widget_class, PlTilesPage, board);
    gtk_widget_class_bind_template_child(widget_class, PlTilesPage, play_button);
    gtk_widget_class_bind_template_child(widget_class, PlTilesPage, variants);
    gtk_widget_class_bind_template_child(widget_class, PlTilesPage, sharers);
    gtk_widget_class_bind_template_child(widget_class, PlTilesPage, frames);
    gtk_widget_class_bind_template_child(widget_class, PlTilesPage, sharers_heading);
    gtk_widget_class_bind_template_child(widget_class, PlTilesPage, sheet_heading);
    gtk_widget_class_bind_template_child(widget_class, PlTilesPage, status);
    gtk_widget_class_bind_template_child(widget_class, PlTilesPage, sheet);
    gtk_widget_class_bind_template_callback(widget_class, fill_picker);
    gtk_widget_class_bind_template_callback(widget_class, pick_motif);
    gtk_widget_class_bind_template_callback(widget_class, show_motif);
    gtk_widget_class_bind_template_callback(widget_class, show_tile);
    gtk_widget_class_bind_template_callback(widget_class, describe_tile);
    gtk_widget_class_bind_template_callback(widget_class, repeat_status);
    gtk_widget_class_bind_template_callback(widget_class, follow_visibility);
}

static void pl_tiles_page_init(PlTilesPage *self)
{
    gboolean animates;

    self->actions = G_ACTION_MAP(g_simple_action_group_new());
    g_action_map_add_action_entries(self->actions, actions, G_N_ELEMENTS(actions), self);
    gtk_widget_insert_action_group(GTK_WIDGET(self), "tiles", G_ACTION_GROUP(self->actions));
    gtk_widget_init_template(GTK_WIDGET(self));
    pl_shortcuts_add_to_tiles_page(GTK_WIDGET(self));
    g_object_get(gtk_settings_get_default(), "gtk-enable-animations", &animates, NULL);
    gtk_toggle_button_set_active(self->play_button, animates);
    g_signal_connect_after(self, "map", G_CALLBACK(follow_visibility), NULL);
    g_signal_connect_after(self, "unmap", G_CALLBACK(follow_visibility), NULL);
}

GtkWidget *pl_tiles_page_new(PlWorkspace *workspace)
{
    PlTilesPage *self = pl_panel_new(pl_tiles_page_get_type(), workspace, "scene-changed", NULL);
    PlDocument *document = pl_workspace_get_document(workspace);

    self->easel = pl_easel_new(document);
    self->well = PL_COLOUR_WELL(pl_colour_well_new(document));
    adw_bin_set_child(self->set_slot, pl_tile_set_chooser_new(workspace));
    adw_bin_set_child(self->well_slot, GTK_WIDGET(self->well));
    pl_tile_board_set_easel(self->board, self->easel);
    follow_subject(self);
    pl_listen(self, workspace, "subject-changed", G_CALLBACK(follow_subject));
    pl_listen(self, self->easel, "changed", G_CALLBACK(follow_easel));
    pl_listen(self->board, document, "scene-changed", G_CALLBACK(gtk_widget_queue_draw));
    return GTK_WIDGET(self);
}
