/* What each area takes of the ROM, and how to make room. */
#include "app/pages/pl-pages.h"

#include <glib/gi18n.h>

#include "edit/commands/pl-world-commands.h"
#include "edit/session/pl-advice.h"
#include "edit/views/pl-captions.h"
#include "game/io/pl-expand.h"
#include "game/io/pl-save.h"
#include "game/model/pl-areas.h"
#include "game/model/pl-worlds.h"
#include "game/parts/pl-parts.h"
#include "game/storage/pl-leftovers.h"
#include "game/storage/pl-space.h"

#define FULL_AREA_BYTES (PL_STREAM_WINDOW + PL_MAX_ENEMY_BYTES)
#define WIDE_AREA_BYTES (PL_WIDE_OBJECT_BYTES + PL_WIDE_ENEMY_BYTES)
#define SPACE_WIDTH_CHARS 20

G_DECLARE_FINAL_TYPE(PlSpacePage, pl_space_page, PL, SPACE_PAGE, PlPanel)
struct _PlSpacePage {
    PlPanel parent_instance;
    GArray *areas;           /* owned; the PlId of each row */
    PlRevision revision;     /* of the game in the rows */
    PlRevision rom_revision; /* of the ROM whose leftovers are listed */

    /* Template children */
    GtkBox *spaces;
    GtkLabel *tables, *abilities;
    GtkProgressBar *total;
    GtkWidget *expand, *leftover_group, *claim_all;
    GtkListBox *leftovers, *list;
};

G_DEFINE_FINAL_TYPE(PlSpacePage, pl_space_page, PL_TYPE_PANEL)

static void add_row(PlSpacePage *self, const PlGame *game, PlId id)
{
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource("/plumbline/ui/pl-space-row.ui");
    guint objects = g_bytes_get_size(pl_game_get_stream(game, id, PL_STREAM_OBJECTS)->bytes);
    guint enemies = g_bytes_get_size(pl_game_get_stream(game, id, PL_STREAM_ENEMIES)->bytes);
    g_autofree char *name = pl_game_describe_area(game, id);
    g_autofree char *sizes = g_strdup_printf(_("%u bytes: %u of objects, %u of enemies"),
                                             objects + enemies, objects, enemies);
    guint most = pl_game_is_able(game, PL_ABILITY_WIDE_AREAS) ? WIDE_AREA_BYTES : FULL_AREA_BYTES;
    GObject *bar = gtk_builder_get_object(builder, "bar");

    g_object_set(gtk_builder_get_object(builder, "name"), "label", name, "tooltip-text", name,
                 NULL);
    g_object_set(gtk_builder_get_object(builder, "sizes"), "label", sizes, NULL);
    gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(bar), (double)(objects + enemies) / most);
    pl_widget_set_accessible_label(bar, sizes);
    pl_widget_set_accessible_label(gtk_builder_get_object(builder, "row"), name);
    gtk_list_box_append(self->list, GTK_WIDGET(gtk_builder_get_object(builder, "row")));
}

static void show_spaces(PlSpacePage *self, const PlGame *game)
{
    g_autoptr(GArray) spaces = pl_game_list_spaces(game);
    GtkWidget *old;

    while ((old = gtk_widget_get_first_child(GTK_WIDGET(self->spaces))) != NULL)
        gtk_box_remove(self->spaces, old);
    for (guint i = 0; i < spaces->len; i++) {
        const PlSpace *space = &g_array_index(spaces, PlSpace, i);
        g_autofree char *left = pl_caption_space(space->free);
        g_autoptr(GString) text = g_string_new(space->name);

        if (space->name != NULL)
            g_string_append(text, ": ");
        g_string_append_printf(text, _("%s, of %u for levels"), left, (guint)space->total);

        GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text->str, "wrap", TRUE,
                                        "wrap-mode", PANGO_WRAP_WORD_CHAR, "xalign", 0.0,
                                        "max-width-chars", SPACE_WIDTH_CHARS, NULL);
        pl_widget_set_style(label, "exceeded", space->free < 0);
        gtk_box_append(self->spaces, label);
    }
}

static void show_totals(PlSpacePage *self, const PlGame *game)
{
    guint series = pl_document_get_area(pl_panel_get_document(self))->series;
    gssize total = (gssize)pl_game_get_total_space(game);
    g_autofree char *tables = g_strdup_printf(
        _("Areas %u/%u · Level table entries %u/%u · Maze checks %u/%u"),
        pl_game_count_areas(game, series), pl_game_get_area_capacity(game, series),
        pl_game_count_stages(game, series), pl_game_get_stage_capacity(game, series),
        pl_game_count_loops(game), pl_game_get_loop_capacity(game));

    show_spaces(self, game);
    gtk_label_set_label(self->tables, tables);
    gtk_progress_bar_set_fraction(self->total,
                                  1 - (double)pl_game_get_free_space(game) / (double)MAX(total, 1));
    gtk_widget_set_visible(self->expand, pl_game_can_expand(game));
}

static void add_leftover(PlSpacePage *self, const PlGame *game, const PlLeftover *leftover)
{
    g_autoptr(GtkBuilder) builder =
        gtk_builder_new_from_resource("/plumbline/ui/pl-leftover-row.ui");
    g_autofree char *place = pl_leftover_describe(leftover);
    g_autofree char *reason = pl_leftover_explain(leftover, game);
    GObject *row = gtk_builder_get_object(builder, "row");
    GObject *claim = gtk_builder_get_object(builder, "claim");

    g_object_set(row, "title", place, "subtitle", reason, NULL);
    gtk_actionable_set_action_target(GTK_ACTIONABLE(claim), "i", (int)leftover->bytes.offset);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(claim), "win.claim");
    gtk_widget_set_visible(GTK_WIDGET(claim), pl_leftover_can_be_claimed(leftover));
    if (pl_leftover_can_be_claimed(leftover))
        adw_action_row_set_activatable_widget(ADW_ACTION_ROW(row), GTK_WIDGET(claim));
    gtk_list_box_append(self->leftovers, GTK_WIDGET(row));
}

static void show_leftovers(PlSpacePage *self, const PlGame *game)
{
    g_autoptr(GArray) leftovers = pl_game_list_leftovers(game);
    guint n_claimable = 0;
    GtkListBoxRow *old;

    /* The button that was pressed goes with its row. */
    if (gtk_widget_get_focus_child(self->leftover_group) != NULL)
        gtk_widget_grab_focus(GTK_WIDGET(gtk_list_box_get_row_at_index(self->list, 0)));
    while ((old = gtk_list_box_get_row_at_index(self->leftovers, 0)) != NULL)
        gtk_list_box_remove(self->leftovers, GTK_WIDGET(old));
    for (guint i = 0; i < leftovers->len; i++) {
        add_leftover(self, game, &g_array_index(leftovers, PlLeftover, i));
        n_claimable += pl_leftover_can_be_claimed(&g_array_index(leftovers, PlLeftover, i));
    }
    gtk_widget_set_visible(self->leftover_group, leftovers->len > 0);
    gtk_widget_set_visible(self->claim_all, n_claimable > 0);
    self->rom_revision = pl_game_get_rom_revision(game);
}

static void show_areas(PlSpacePage *self, const PlGame *game)
{
    GtkListBoxRow *old;

    self->revision = pl_game_get_revision(game);
    g_clear_pointer(&self->areas, g_array_unref);
    self->areas = pl_game_list_areas_as_played(game);
    while ((old = gtk_list_box_get_row_at_index(self->list, 0)) != NULL)
        gtk_list_box_remove(self->list, GTK_WIDGET(old));
    for (guint i = 0; i < self->areas->len; i++)
        add_row(self, game, g_array_index(self->areas, PlId, i));
}

static void pl_space_page_refresh(PlPanel *panel)
{
    PlSpacePage *self = PL_SPACE_PAGE(panel);
    const PlGame *game = pl_panel_get_game(self);

    show_totals(self, game);
    if (self->revision != pl_game_get_revision(game))
        show_areas(self, game);
    if (self->rom_revision != pl_game_get_rom_revision(game)) {
        g_autofree char *abilities = pl_advice_describe_expansion(game);

        pl_label_show_text(self->abilities, abilities);
        show_leftovers(self, game);
    }
}

static void show_area(PlSpacePage *self, GtkListBoxRow *row)
{
    pl_command_show_area(pl_panel_get_document(self),
                         g_array_index(self->areas, PlId, gtk_list_box_row_get_index(row)));
    gtk_widget_activate_action(GTK_WIDGET(self), "win.focus-canvas", NULL);
}

static void pl_space_page_finalize(GObject *object)
{
    g_clear_pointer(&PL_SPACE_PAGE(object)->areas, g_array_unref);
    G_OBJECT_CLASS(pl_space_page_parent_class)->finalize(object);
}

static void pl_space_page_class_init(PlSpacePageClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = pl_space_page_finalize;
    PL_PANEL_CLASS(klass)->refresh = pl_space_page_refresh;

    gtk_widget_class_set_template_from_resource(widget_class, "/plumbline/ui/pl-space-page.ui");
    gtk_widget_class_bind_template_child(widget_class, PlSpacePage, spaces);
    gtk_widget_class_bind_template_child(widget_class, PlSpacePage, tables);
    gtk_widget_class_bind_template_child(widget_class, PlSpacePage, abilities);
    gtk_widget_class_bind_template_child(widget_class, PlSpacePage, total);
    gtk_widget_class_bind_template_child(widget_class, PlSpacePage, expand);
    gtk_widget_class_bind_template_child(widget_class, PlSpacePage, leftover_group);
    gtk_widget_class_bind_template_child(widget_class, PlSpacePage, claim_all);
    gtk_widget_class_bind_template_child(widget_class, PlSpacePage, leftovers);
    gtk_widget_class_bind_template_child(widget_class, PlSpacePage, list);
    gtk_widget_class_bind_template_callback(widget_class, show_area);
}

static void pl_space_page_init(PlSpacePage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *pl_space_page_new(PlWorkspace *workspace)
{
    return pl_panel_new(pl_space_page_get_type(), workspace, "history-changed", "place-changed",
                        NULL);
}
