#include "app/play/pl-play-button.h"

#include <glib/gi18n.h>

#include "app/widgets/pl-later.h"
#include "app/widgets/pl-panel.h"

struct _PlPlayButton {
    AdwBin parent_instance;
    PlDocument *document;   /* owned */
    GSimpleAction *play_as; /* owned; its state is an index into `places` */
    GArray *places;         /* PlPlace: those of the shown area */

    /* Template children */
    AdwSplitButton *button;
    AdwButtonContent *content;
    GMenuModel *menu;
    GMenu *places_section;
};

G_DEFINE_FINAL_TYPE(PlPlayButton, pl_play_button, ADW_TYPE_BIN)

static void add_place(PlPlayButton *self, GMenu *menu, const PlPlace *place)
{
    const PlPlace *shown = pl_document_get_place(self->document);
    g_autofree char *name = pl_place_get_level_name(pl_document_get_game(self->document), place);
    g_autoptr(GMenuItem) item = g_menu_item_new(name, NULL);

    g_menu_item_set_action_and_target(item, "start.play-as", "u", self->places->len);
    g_menu_append_item(menu, item);
    if (place->world == shown->world && place->level == shown->level)
        g_simple_action_set_state(self->play_as, g_variant_new_uint32(self->places->len));
    g_array_append_val(self->places, *place);
}

static void list_places(PlPlayButton *self)
{
    PlId area = pl_document_get_place(self->document)->area;
    g_autoptr(GArray) all = pl_game_list_places(pl_document_get_game(self->document));
    g_autoptr(GMenu) menu = g_menu_new();

    g_array_set_size(self->places, 0);
    for (guint i = 0; i < all->len && area != PL_NO_ID; i++) {
        if (g_array_index(all, PlPlace, i).area == area)
            add_place(self, menu, &g_array_index(all, PlPlace, i));
    }
    g_menu_remove_all(self->places_section);
    if (self->places->len > 1)
        g_menu_append_submenu(self->places_section, _("Play This Shared Area _As"),
                              G_MENU_MODEL(menu));
}

static void play_as(PlPlayButton *self, GVariant *index)
{
    guint i = g_variant_get_uint32(index);

    if (i >= self->places->len)
        return;
    pl_document_set_place(self->document, &g_array_index(self->places, PlPlace, i), NULL);
    gtk_widget_activate_action(GTK_WIDGET(self), "win.play", NULL);
}

GtkWidget *pl_play_button_new(PlDocument *document)
{
    g_return_val_if_fail(PL_IS_DOCUMENT(document), NULL);

    PlPlayButton *self = g_object_new(PL_TYPE_PLAY_BUTTON, NULL);

    self->document = g_object_ref(document);
    return GTK_WIDGET(self);
}

void pl_play_button_set_playing(PlPlayButton *self, gboolean playing)
{
    g_return_if_fail(PL_IS_PLAY_BUTTON(self));

    adw_button_content_set_label(self->content, playing ? _("Stop") : _("Play"));
    adw_button_content_set_icon_name(self->content, playing ? "media-playback-stop-symbolic"
                                                            : "media-playback-start-symbolic");
    gtk_actionable_set_action_name(GTK_ACTIONABLE(self->button), playing ? "win.stop" : "win.play");
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->button),
                                playing ? _("Return to Editing (Esc)") : _("Play This Area (F5)"));
}

static void pl_play_button_dispose(GObject *object)
{
    PlPlayButton *self = PL_PLAY_BUTTON(object);

    /* The template would unparent a named child, and leave the bin holding it. */
    adw_bin_set_child(ADW_BIN(self), NULL);
    gtk_widget_dispose_template(GTK_WIDGET(self), PL_TYPE_PLAY_BUTTON);
    g_clear_object(&self->document);
    g_clear_object(&self->play_as);
    g_clear_pointer(&self->places, g_array_unref);
    G_OBJECT_CLASS(pl_play_button_parent_class)->dispose(object);
}

static void pl_play_button_class_init(PlPlayButtonClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = pl_play_button_dispose;
    gtk_widget_class_set_template_from_resource(widget_class, "/plumbline/ui/pl-play-button.ui");
    gtk_widget_class_bind_template_child(widget_class, PlPlayButton, button);
    gtk_widget_class_bind_template_child(widget_class, PlPlayButton, content);
    gtk_widget_class_bind_template_child(widget_class, PlPlayButton, places_section);
    gtk_widget_class_bind_template_child(widget_class, PlPlayButton, menu);
}

static void add_menu(PlPlayButton *self)
{
    adw_split_button_set_menu_model(self->button, self->menu);
    g_signal_connect_object(adw_split_button_get_popover(self->button), "show",
                            G_CALLBACK(list_places), self, G_CONNECT_SWAPPED);
}

static void pl_play_button_init(PlPlayButton *self)
{
    g_autoptr(GSimpleActionGroup) actions = g_simple_action_group_new();

    gtk_widget_init_template(GTK_WIDGET(self));
    pl_split_button_name_arrow(self->button);
    pl_later(self, G_CALLBACK(add_menu));
    self->places = g_array_new(FALSE, FALSE, sizeof(PlPlace));
    self->play_as =
        g_simple_action_new_stateful("play-as", G_VARIANT_TYPE_UINT32, g_variant_new_uint32(0));
    g_signal_connect_object(self->play_as, "activate", G_CALLBACK(play_as), self,
                            G_CONNECT_SWAPPED);
    g_action_map_add_action(G_ACTION_MAP(actions), G_ACTION(self->play_as));
    gtk_widget_insert_action_group(GTK_WIDGET(self), "start", G_ACTION_GROUP(actions));
    pl_play_button_set_playing(self, FALSE);
}
