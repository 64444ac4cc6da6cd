#include <glib/gi18n.h>

#include "app/music/pl-music-menus.h"
#include "app/music/pl-music-panels.h"
#include "level/model/pl-language.h"

#define NOWHERE G_MAXUINT

G_DECLARE_FINAL_TYPE(PlOrderStrip, pl_order_strip, PL, ORDER_STRIP, PlPanel)

struct _PlOrderStrip {
    PlPanel parent_instance;
    const PlMusicDesk *desk;
    guint shown, playing; /* the places that are marked so */

    /* Template children */
    GtkViewport *viewport;
    GtkBox *places;
    GtkMenuButton *menu_button;
    GMenu *patterns_menu;
};

G_DEFINE_FINAL_TYPE(PlOrderStrip, pl_order_strip, PL_TYPE_PANEL)

static void choose_place(PlOrderStrip *self, GObject *button)
{
    pl_tune_editor_show_place(self->desk->editor,
                              GPOINTER_TO_UINT(g_object_get_data(button, "place")));
    gtk_widget_grab_focus(GTK_WIDGET(self->desk->roll));
}

static GtkWidget *add_button(PlOrderStrip *self, guint place)
{
    GtkWidget *button = gtk_button_new();

    g_object_set_data(G_OBJECT(button), "place", GUINT_TO_POINTER(place));
    pl_listen(self, button, "clicked", G_CALLBACK(choose_place));
    gtk_box_append(self->places, button);
    return button;
}

static void show_place(PlOrderStrip *self, GtkWidget *button, const PlTuneState *state, guint place)
{
    gboolean is_loop = state->kit->loops && place == state->tune->loop;
    g_autofree char *name = pl_pattern_name(state->tune->order->data[place]);
    g_autoptr(GString) description = g_string_new(NULL);

    g_string_printf(description, _("Place %u plays pattern %s."), place + 1, name);
    if (is_loop)
        pl_phrase_add_sentence(description, _("The tune loops to here."));
    if (g_strcmp0(description->str, gtk_widget_get_tooltip_text(button)) != 0) {
        gtk_button_set_child(GTK_BUTTON(button),
                             is_loop
                                 ? g_object_new(ADW_TYPE_BUTTON_CONTENT, "label", name, "icon-name",
                                                "media-playlist-repeat-symbolic", NULL)
                                 : gtk_label_new(name));
        gtk_widget_set_tooltip_text(button, description->str);
        pl_widget_set_accessible_label(button, description->str);
    }
    /* Page Up and Page Down lead to the others, so Tab need not. */
    gtk_widget_set_focusable(button, place == state->place);
    pl_widget_set_style(button, "suggested-action", place == state->place);
    pl_widget_set_style(button, "same",
                        place != state->place && state->tune->order->data[place] == state->pattern);
    pl_widget_set_style(button, "playing", place == self->playing);
}

static void reveal_shown(PlOrderStrip *self)
{
    GtkWidget *button = gtk_widget_get_first_child(GTK_WIDGET(self->places));
    graphene_rect_t box;

    for (guint place = 0; place < self->shown && button != NULL; place++)
        button = gtk_widget_get_next_sibling(button);
    if (button != NULL && gtk_widget_compute_bounds(button, GTK_WIDGET(self->places), &box))
        gtk_adjustment_clamp_page(gtk_scrollable_get_hadjustment(GTK_SCROLLABLE(self->viewport)),
                                  box.origin.x - box.size.width, box.origin.x + 2 * box.size.width);
}

static void pl_order_strip_refresh(PlPanel *panel)
{
    PlOrderStrip *self = PL_ORDER_STRIP(panel);
    const PlTuneState *state = pl_tune_editor_get_state(self->desk->editor);
    GtkWidget *button = gtk_widget_get_first_child(GTK_WIDGET(self->places));

    if (state->music == NULL)
        return;
    for (guint place = 0; place < state->tune->order->len; place++) {
        if (button == NULL)
            button = add_button(self, place);
        show_place(self, button, state, place);
        button = gtk_widget_get_next_sibling(button);
    }
    while (button != NULL) {
        GtkWidget *spare = button;

        button = gtk_widget_get_next_sibling(button);
        gtk_box_remove(self->places, spare);
    }
    if (self->shown != state->place)
        pl_later(self, G_CALLBACK(reveal_shown));
    self->shown = state->place;
}

static void follow_playhead(PlOrderStrip *self)
{
    const PlMoment *moment = pl_transport_get_moment(self->desk->transport);
    guint playing = moment != NULL ? moment->place : NOWHERE;

    if (playing != self->playing)
        pl_panel_queue_refresh(self);
    self->playing = playing;
}

static void pl_order_strip_class_init(PlOrderStripClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    PL_PANEL_CLASS(klass)->refresh = pl_order_strip_refresh;
    gtk_widget_class_set_template_from_resource(widget_class, "/plumbline/ui/pl-order-strip.ui");
    gtk_widget_class_bind_template_child(widget_class, PlOrderStrip, viewport);
    gtk_widget_class_bind_template_child(widget_class, PlOrderStrip, places);
    gtk_widget_class_bind_template_child(widget_class, PlOrderStrip, menu_button);
    gtk_widget_class_bind_template_child(widget_class, PlOrderStrip, patterns_menu);
}

static void pl_order_strip_init(PlOrderStrip *self)
{
    self->playing = NOWHERE;
    gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *pl_order_strip_new(PlWorkspace *workspace, const PlMusicDesk *desk)
{
    PlOrderStrip *self = pl_panel_new(pl_order_strip_get_type(), workspace, NULL);

    self->desk = desk;
    pl_music_menu_attach(self->menu_button, self->patterns_menu, PL_MUSIC_MENU_PATTERNS, desk);
    pl_listen(self, desk->editor, "changed", G_CALLBACK(pl_panel_queue_refresh));
    pl_listen(self, desk->transport, "moved", G_CALLBACK(follow_playhead));
    return GTK_WIDGET(self);
}
