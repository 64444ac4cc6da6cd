#include "app/music/pl-music-page.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/music/pl-music-menus.h"
#include "app/widgets/pl-shortcuts.h"
#include "edit/music/pl-music-words.h"
#include "edit/music/pl-tune-commands.h"

#define REMARK_CLEARANCE 100 /* pixels: three lines, and the row of a note */

struct _PlMusicPage {
    PlPanel parent_instance;
    PlMusicDesk desk;      /* owns the editor and the transport */
    GActionGroup *actions; /* owned */
    gboolean has_music;

    /* Template children */
    GtkStack *stack;
    AdwStatusPage *failure;
    AdwBin *tunes_slot, *order_slot;
    GtkScrolledWindow *scroller;
    GtkButton *play_button;
    GtkWidget *pattern_loop_button, *sweep_button, *timbres;
    GtkMenuButton *tempo_button, *length_button, *metre_button, *tune_button, *notes_button;
    GMenu *lengths_menu, *other_tunes_menu;
    GtkSpinButton *beats;
    GtkLabel *remark, *cursor, *bytes;
};

G_DEFINE_FINAL_TYPE(PlMusicPage, pl_music_page, PL_TYPE_PANEL)

static const PlTuneState *get_state(PlMusicPage *self)
{
    return pl_tune_editor_get_state(self->desk.editor);
}

/* Showing */

/* Takes @text. */
static void label_button(GtkMenuButton *button, char *text)
{
    if (g_strcmp0(text, gtk_menu_button_get_label(button)) != 0)
        gtk_menu_button_set_label(button, text);
    g_free(text);
}

static void show_tools(PlMusicPage *self, const PlTuneState *state)
{
    gboolean is_playing = pl_transport_get_moment(self->desk.transport) != NULL;

    gtk_button_set_icon_name(self->play_button, is_playing ? "media-playback-stop-symbolic"
                                                           : "media-playback-start-symbolic");
    label_button(self->tempo_button, pl_words_for_tempo(state->kit, state->beat));
    label_button(self->length_button, pl_words_for_length(state->length, state->beat));
    label_button(self->metre_button, g_strdup_printf("%u/4", state->metre));
    gtk_spin_button_set_increments(self->beats, 1, state->metre);
    gtk_spin_button_set_value(self->beats, (double)state->frames / state->beat);
    gtk_widget_set_visible(GTK_WIDGET(self->order_slot), state->kit->has_order);
    gtk_widget_set_sensitive(self->pattern_loop_button, state->kit->has_order);
    gtk_widget_set_visible(self->sweep_button,
                           state->voice == PL_VOICE_HARMONY && !state->kit->is_for_disk);
    gtk_widget_set_visible(self->timbres, state->voice == PL_VOICE_WAVE);
}

/* The remark lies over the roll, so it keeps away from where the user is at work. */
static GtkAlign place_remark(PlMusicPage *self, const PlTuneState *state)
{
    PlRollView view = pl_piano_roll_get_view(self->desk.roll);
    int y = pl_roll_view_get_y(&view, (int)state->pitch, FALSE);

    return state->voice == PL_VOICE_DRUMS || y > view.height - REMARK_CLEARANCE ? GTK_ALIGN_START
                                                                                : GTK_ALIGN_END;
}

static void show_status(PlMusicPage *self, const PlTuneState *state)
{
    guint size = pl_music_measure_pattern(state->music, state->id,
                                          pl_tune_get_pattern(state->tune, state->pattern));
    g_autofree char *cursor = pl_words_for_cursor(state);
    g_autofree char *bytes =
        g_strdup_printf(_("This pattern: %u of %d bytes"), size, PL_MAX_PATTERN_BYTES);

    gtk_label_set_label(self->cursor, cursor);
    gtk_label_set_label(self->bytes, bytes);
    pl_label_show_text(self->remark, state->remark);
    gtk_widget_set_valign(GTK_WIDGET(self->remark), place_remark(self, state));
    pl_widget_set_style(self->remark, "refusal", state->is_refusal);
}

static void pl_music_page_refresh(PlPanel *panel)
{
    PlMusicPage *self = PL_MUSIC_PAGE(panel);
    const PlTuneState *state = get_state(self);

    if (state->music == NULL)
        return;
    show_tools(self, state);
    show_status(self, state);
}

/* Keys can come faster than frames, so what they may do does not wait for the refresh. */
static void follow_desk(PlMusicPage *self)
{
    const PlTuneState *state = get_state(self);
    gboolean has_music = state->music != NULL;

    if (has_music != self->has_music)
        gtk_widget_insert_action_group(GTK_WIDGET(self), "music", has_music ? self->actions : NULL);
    self->has_music = has_music;
    gtk_stack_set_visible_child_name(self->stack, has_music ? "music" : "failure");
    if (has_music) {
        pl_music_actions_update(self->actions, &self->desk);
    } else {
        g_autofree char *markup = g_markup_escape_text(state->remark, -1);

        adw_status_page_set_description(self->failure, markup);
    }
    pl_panel_queue_refresh(self);
}

/* What Undo changes must be seen. If an area has changed too, the canvas shows that. */
static void follow_tunes(PlMusicPage *self)
{
    const PlRect *change = pl_document_get_change(pl_panel_get_document(self));

    if (change != NULL && change->width == 0 && !gtk_widget_get_mapped(GTK_WIDGET(self)))
        gtk_widget_activate_action(GTK_WIDGET(self), "win.show-page", "s", "music");
}

/* The user's doing */

static void change_beats(PlMusicPage *self)
{
    if (pl_panel_is_refreshing(self) || !self->has_music)
        return;

    guint frames = (guint)lround(gtk_spin_button_get_value(self->beats) * get_state(self)->beat);

    /* An empty field reads as 0, which would clear a jingle. */
    if (frames == 0)
        pl_panel_queue_refresh(self);
    else if (frames != get_state(self)->frames)
        pl_pattern_resize(self->desk.editor, frames);
}

static gboolean write_beats(GtkSpinButton *beats)
{
    g_autofree char *text = g_strdup_printf("%.5g", gtk_spin_button_get_value(beats));

    if (!g_str_equal(text, gtk_editable_get_text(GTK_EDITABLE(beats))))
        gtk_editable_set_text(GTK_EDITABLE(beats), text);
    return TRUE;
}

/* A number has no use for Space, and Enter ends it. */
static gboolean leave_beats(PlMusicPage *self, guint key)
{
    if (key != GDK_KEY_space && key != GDK_KEY_Return && key != GDK_KEY_KP_Enter)
        return GDK_EVENT_PROPAGATE;
    gtk_spin_button_update(self->beats);
    gtk_widget_grab_focus(GTK_WIDGET(self));
    if (key == GDK_KEY_space)
        gtk_widget_activate_action(GTK_WIDGET(self), "music.play", NULL);
    return GDK_EVENT_STOP;
}

/* With nothing here to end, the window goes back to the area. */
static gboolean escape(GtkWidget *widget, GVariant *arguments, gpointer data)
{
    PlMusicPage *self = PL_MUSIC_PAGE(widget);

    if (!self->has_music)
        return GDK_EVENT_PROPAGATE;
    if (pl_piano_roll_cancel(self->desk.roll))
        return GDK_EVENT_STOP;
    if (pl_transport_get_moment(self->desk.transport) != NULL)
        pl_transport_stop(self->desk.transport);
    else if (get_state(self)->selection->len > 0 || get_state(self)->remark != NULL)
        pl_tune_editor_select(self->desk.editor, NULL);
    else
        return GDK_EVENT_PROPAGATE;
    return GDK_EVENT_STOP;
}

static gboolean drop_file(PlMusicPage *self, const GValue *file)
{
    g_autofree char *uri = g_file_get_uri(g_value_get_object(file));

    if (self->has_music)
        pl_music_desk_import(&self->desk, uri);
    return self->has_music;
}

/* The widget */

static gboolean pl_music_page_grab_focus(GtkWidget *widget)
{
    PlMusicPage *self = PL_MUSIC_PAGE(widget);

    return self->has_music && gtk_widget_grab_focus(GTK_WIDGET(self->desk.roll));
}

static void pl_music_page_unmap(GtkWidget *widget)
{
    pl_transport_stop(PL_MUSIC_PAGE(widget)->desk.transport);
    GTK_WIDGET_CLASS(pl_music_page_parent_class)->unmap(widget);
}

static void pl_music_page_finalize(GObject *object)
{
    PlMusicPage *self = PL_MUSIC_PAGE(object);

    g_object_unref(self->actions);
    g_object_unref(self->desk.transport);
    g_object_unref(self->desk.editor);
    G_OBJECT_CLASS(pl_music_page_parent_class)->finalize(object);
}

static void pl_music_page_class_init(PlMusicPageClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = pl_music_page_finalize;
    widget_class->grab_focus = pl_music_page_grab_focus;
    widget_class->unmap = pl_music_page_unmap;
    PL_PANEL_CLASS(klass)->refresh = pl_music_page_refresh;
    gtk_widget_class_add_binding(widget_class, GDK_KEY_Escape, 0, escape, NULL);

    gtk_widget_class_set_template_from_resource(widget_class, "/plumbline/ui/pl-music-page.ui");
    gtk_widget_class_bind_template_child(widget_class, PlMusicPage, stack);
    gtk_widget_class_bind_template_child(widget_class, PlMusicPage, failure);
    gtk_widget_class_bind_template_child(widget_class, PlMusicPage, tunes_slot);
    gtk_widget_class_bind_template_child(widget_class, PlMusicPage, order_slot);
    gtk_widget_class_bind_template_child(widget_class, PlMusicPage, scroller);
    gtk_widget_class_bind_template_child(widget_class, PlMusicPage, play_button);
    gtk_widget_class_bind_template_child(widget_class, PlMusicPage, pattern_loop_button);
    gtk_widget_class_bind_template_child(widget_class, PlMusicPage, sweep_button);
    gtk_widget_class_bind_template_child(widget_class, PlMusicPage, timbres);
    gtk_widget_class_bind_template_child(widget_class, PlMusicPage, tempo_button);
    gtk_widget_class_bind_template_child(widget_class, PlMusicPage, length_button);
    gtk_widget_class_bind_template_child(widget_class, PlMusicPage, metre_button);
    gtk_widget_class_bind_template_child(widget_class, PlMusicPage, tune_button);
    gtk_widget_class_bind_template_child(widget_class, PlMusicPage, notes_button);
    gtk_widget_class_bind_template_child(widget_class, PlMusicPage, lengths_menu);
    gtk_widget_class_bind_template_child(widget_class, PlMusicPage, other_tunes_menu);
    gtk_widget_class_bind_template_child(widget_class, PlMusicPage, beats);
    gtk_widget_class_bind_template_child(widget_class, PlMusicPage, remark);
    gtk_widget_class_bind_template_child(widget_class, PlMusicPage, cursor);
    gtk_widget_class_bind_template_child(widget_class, PlMusicPage, bytes);
    gtk_widget_class_bind_template_callback(widget_class, change_beats);
    gtk_widget_class_bind_template_callback(widget_class, write_beats);
    gtk_widget_class_bind_template_callback(widget_class, leave_beats);
}

static void pl_music_page_init(PlMusicPage *self)
{
    GtkDropTarget *drop = gtk_drop_target_new(G_TYPE_FILE, GDK_ACTION_COPY);

    gtk_widget_init_template(GTK_WIDGET(self));
    pl_shortcuts_add_to_music_page(GTK_WIDGET(self));
    pl_listen(self, drop, "drop", G_CALLBACK(drop_file));
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(drop));
}

GtkWidget *pl_music_page_new(PlWorkspace *workspace)
{
    PlMusicPage *self = pl_panel_new(PL_TYPE_MUSIC_PAGE, workspace, NULL);
    PlMusicDesk *desk = &self->desk;

    desk->editor = pl_tune_editor_new(pl_workspace_get_document(workspace));
    desk->transport = pl_transport_new(desk->editor);
    desk->roll = pl_piano_roll_new(desk->editor, desk->transport);
    self->actions = pl_music_actions_new(desk);

    gtk_scrolled_window_set_child(self->scroller, GTK_WIDGET(desk->roll));
    adw_bin_set_child(self->tunes_slot, pl_tune_panel_new(workspace, desk));
    adw_bin_set_child(self->order_slot, pl_order_strip_new(workspace, desk));
    gtk_menu_button_set_popover(self->tempo_button, pl_tempo_list_new(desk->editor));
    pl_music_desk_add_menu(desk, self->tempo_button);
    pl_music_desk_add_menu(desk, self->metre_button);
    pl_music_desk_add_menu(desk, self->notes_button);
    pl_music_menu_attach(self->length_button, self->lengths_menu, PL_MUSIC_MENU_LENGTHS, desk);
    pl_music_menu_attach(self->tune_button, self->other_tunes_menu, PL_MUSIC_MENU_OTHER_TUNES,
                         desk);

    follow_desk(self);
    pl_listen(self, desk->editor, "tunes-changed", G_CALLBACK(follow_tunes));
    pl_listen(self, desk->editor, "changed", G_CALLBACK(follow_desk));
    pl_listen(self, desk->transport, "changed", G_CALLBACK(follow_desk));
    return GTK_WIDGET(self);
}

const PlMusicDesk *pl_music_page_get_desk(PlMusicPage *self)
{
    return &self->desk;
}
