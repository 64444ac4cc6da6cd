#include "app/widgets/pl-expand-note.h"

#include "app/widgets/pl-widget.h"
#include "game/io/pl-gain.h"

struct _PlExpandNote {
    GtkBox parent_instance;
    PlRevision rom_revision;
    PlAbilities abilities;
    PlGame *unasked; /* owned, until it is known whether Expand would help it */

    /* Template children */
    GtkLabel *label;
    GtkWidget *button;
};

G_DEFINE_FINAL_TYPE(PlExpandNote, pl_expand_note, GTK_TYPE_BOX)

/* The answer takes a trial expansion, so it waits until the note has been seen. */
static void ask_game(PlExpandNote *self)
{
    g_autoptr(PlGame) game = g_steal_pointer(&self->unasked);

    if (game == NULL)
        return;
    gtk_label_set_label(self->label, pl_game_explain_inability(game, self->abilities));
    gtk_widget_set_visible(self->button, pl_game_needs_expand_for(game, self->abilities));
}

static void ask_later(PlExpandNote *self)
{
    if (self->unasked != NULL && gtk_widget_get_mapped(GTK_WIDGET(self)))
        pl_later(self, G_CALLBACK(ask_game));
}

/* GTK cannot find the least width of a row whose label wraps, so there the note has one line. */
static void fit_parent(PlExpandNote *self)
{
    GtkWidget *parent = gtk_widget_get_parent(GTK_WIDGET(self));
    gboolean is_in_row =
        GTK_IS_BOX(parent) &&
        gtk_orientable_get_orientation(GTK_ORIENTABLE(parent)) == GTK_ORIENTATION_HORIZONTAL;

    gtk_label_set_wrap(self->label, !is_in_row);
    gtk_label_set_ellipsize(self->label, is_in_row ? PANGO_ELLIPSIZE_END : PANGO_ELLIPSIZE_NONE);
}

void pl_expand_note_set(PlExpandNote *self, const PlGame *game, PlAbilities abilities)
{
    g_return_if_fail(PL_IS_EXPAND_NOTE(self));

    gboolean is_able = pl_game_is_able(game, abilities);

    if (self->rom_revision == pl_game_get_rom_revision(game) && self->abilities == abilities)
        return;
    self->rom_revision = pl_game_get_rom_revision(game);
    self->abilities = abilities;
    g_clear_pointer(&self->unasked, pl_game_free);
    gtk_widget_set_visible(GTK_WIDGET(self), !is_able);
    if (!is_able) {
        fit_parent(self);
        self->unasked = pl_game_copy(game);
        ask_later(self);
    }
}

static void pl_expand_note_dispose(GObject *object)
{
    g_clear_pointer(&PL_EXPAND_NOTE(object)->unasked, pl_game_free);
    gtk_widget_dispose_template(GTK_WIDGET(object), PL_TYPE_EXPAND_NOTE);
    G_OBJECT_CLASS(pl_expand_note_parent_class)->dispose(object);
}

static void pl_expand_note_class_init(PlExpandNoteClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = pl_expand_note_dispose;
    gtk_widget_class_set_template_from_resource(widget_class, "/plumbline/ui/pl-expand-note.ui");
    gtk_widget_class_bind_template_child(widget_class, PlExpandNote, label);
    gtk_widget_class_bind_template_child(widget_class, PlExpandNote, button);
}

static void pl_expand_note_init(PlExpandNote *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    g_signal_connect(self, "map", G_CALLBACK(ask_later), NULL);
}
