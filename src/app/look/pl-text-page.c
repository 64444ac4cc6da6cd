/* The page of text: the names, a screen to type on, and the value of the text at its caret. */
#include <glib/gi18n.h>

#include "app/look/pl-look-pages.h"
#include "app/look/pl-text-picture.h"
#include "app/widgets/pl-expand-note.h"
#include "game/screens/pl-text-writer.h"

#define PL_TYPE_TEXT_PAGE (pl_text_page_get_type())
G_DECLARE_FINAL_TYPE(PlTextPage, pl_text_page, PL, TEXT_PAGE, PlPanel)

/* There is a field for each word, and then one for the text at the caret. */
#define VALUE_FIELD PL_N_WORDS
#define N_FIELDS (PL_N_WORDS + 1)

struct _PlTextPage {
    PlPanel parent_instance;
    const PlScript *script;
    PlTextScreen screens[PL_N_TEXT_SCREENS]; /* as they are listed */
    char *values[N_FIELDS];                  /* owned: the game's, when each field last agreed */
    char *reason; /* owned; nullable: why a field was refused, or what came of it */
    gboolean is_refused;
    PlRevision reason_revision; /* of the ROM for which it holds */
    gboolean is_filling;

    /* Template children */
    GtkEditable *fields[N_FIELDS];
    GtkDropDown *screen_choice;
    GtkWidget *centre_button, *problems;
    PlTextPicture *picture;
    GtkLabel *value_label, *reason_label, *room_label;
    PlExpandNote *expand_note;
};

G_DEFINE_FINAL_TYPE(PlTextPage, pl_text_page, PL_TYPE_PANEL)

static PlWording *read_wording(PlTextPage *self)
{
    return pl_wording_new(pl_game_get_layout(pl_panel_get_game(self)));
}

static PlTextId get_text(PlTextPage *self)
{
    return pl_text_picture_get_caret(self->picture)->text;
}

/* Returns: (transfer full) (nullable): what the game has for a field, if that can be edited */
static char *spell(PlTextPage *self, const PlWording *wording, guint field)
{
    if (field == VALUE_FIELD)
        return get_text(self) < PL_N_TEXTS ? pl_wording_spell(wording, get_text(self)) : NULL;
    return pl_wording_has_word(wording, field) ? pl_wording_spell_word(wording, field) : NULL;
}

/* What is being typed stays as it is typed, unless the game has changed in some other way. */
static void fill_field(PlTextPage *self, const PlWording *wording, guint field)
{
    GtkWidget *widget = GTK_WIDGET(self->fields[field]);
    gboolean has_focus = (gtk_widget_get_state_flags(widget) & GTK_STATE_FLAG_FOCUS_WITHIN) != 0;
    g_autofree char *value = spell(self, wording, field);

    gtk_widget_set_sensitive(widget, value != NULL);
    if (field != VALUE_FIELD) {
        gtk_widget_set_visible(gtk_widget_get_parent(widget),
                               pl_wording_knows_word(wording, field));
        gtk_widget_set_tooltip_text(widget, value != NULL ? NULL : pl_wording_explain_absence());
    }
    if (has_focus && g_strcmp0(value, self->values[field]) == 0)
        return;
    pl_widget_set_style(widget, "error", FALSE);
    self->is_filling = TRUE;
    if (g_strcmp0(gtk_editable_get_text(self->fields[field]), value) != 0)
        gtk_editable_set_text(self->fields[field], value != NULL ? value : "");
    self->is_filling = FALSE;
    g_free(self->values[field]);
    self->values[field] = g_steal_pointer(&value);
}

static void show_room(PlTextPage *self, const PlWording *wording, PlTextId id)
{
    int left = MAX(pl_text_count_left(wording, id), 0);
    g_autofree char *screens = pl_text_describe_room(&wording->map, id);
    g_autofree char *text = g_strdup_printf(
        ngettext("%d byte is left for: %s", "%d bytes are left for: %s", left), left, screens);

    gtk_label_set_text(self->room_label, text);
}

static void list_screens(PlTextPage *self, const PlScript *script)
{
    g_autoptr(GtkStringList) labels = gtk_string_list_new(NULL);
    guint count = 0;

    self->script = script;
    for (PlTextScreen screen = 0; screen < PL_N_TEXT_SCREENS; screen++) {
        if (script->screens[screen] == 0)
            continue;
        self->screens[count++] = screen;
        gtk_string_list_append(labels, pl_text_screen_get_label(screen));
    }
    gtk_drop_down_set_model(self->screen_choice, G_LIST_MODEL(labels));
}

static void pl_text_page_refresh(PlPanel *panel)
{
    PlTextPage *self = PL_TEXT_PAGE(panel);
    g_autofree PlWording *wording = read_wording(self);

    if (self->script != wording->map.script)
        list_screens(self, wording->map.script);
    if (self->reason_revision != pl_game_get_rom_revision(pl_panel_get_game(self)))
        g_clear_pointer(&self->reason, g_free);

    PlTextScreen screen = self->screens[gtk_drop_down_get_selected(self->screen_choice)];
    pl_text_picture_show(self->picture, pl_panel_get_document(self), screen);
    for (guint field = 0; field < N_FIELDS; field++)
        fill_field(self, wording, field);
    gtk_widget_set_visible(self->problems, screen == PL_SCREEN_DISK_ERROR);

    PlTextId id = get_text(self);
    const char *reason =
        self->reason != NULL ? self->reason : pl_text_picture_get_reason(self->picture);
    gtk_widget_set_sensitive(self->centre_button, id < PL_N_TEXTS);
    gtk_widget_set_sensitive(GTK_WIDGET(self->picture), id < PL_N_TEXTS);
    gtk_label_set_text(self->value_label,
                       id < PL_N_TEXTS ? pl_text_get_label(id) : pl_text_screen_get_label(screen));
    pl_label_show_text(self->reason_label, reason);
    pl_widget_set_style(self->reason_label, "error", self->reason == NULL || self->is_refused);
    gtk_accessible_update_property(
        GTK_ACCESSIBLE(self->picture), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
        reason != NULL ? reason : gtk_editable_get_text(self->fields[VALUE_FIELD]), -1);
    pl_expand_note_set(self->expand_note, pl_panel_get_game(self), PL_ABILITY_LONG_TEXT);
    if (id < PL_N_TEXTS)
        show_room(self, wording, id);
    else
        gtk_label_set_text(self->room_label, pl_wording_explain_absence());
}

static void take_field(PlTextPage *self, GtkEditable *editable)
{
    const char *typed = gtk_editable_get_text(editable);
    g_autoptr(GString) notes = g_string_new(NULL);
    g_autoptr(GError) error = NULL;
    guint field = 0;

    if (self->is_filling || pl_panel_is_refreshing(self))
        return;
    while (self->fields[field] != editable)
        field++;
    if (field == VALUE_FIELD)
        pl_typing_set_text(pl_panel_get_document(self), get_text(self), typed, &error);
    else
        pl_typing_set_word(pl_panel_get_document(self), field, typed, notes, &error);

    g_autofree PlWording *wording = read_wording(self);
    g_free(self->values[field]);
    self->values[field] = spell(self, wording, field);
    if (error != NULL)
        /* Translators: the first %s is a sentence that says why some text was refused. */
        g_string_printf(notes, _("%s The game still has “%s”."), error->message,
                        self->values[field]);
    g_free(self->reason);
    self->reason = notes->len > 0 ? g_strchomp(g_strdup(notes->str)) : NULL;
    self->is_refused = error != NULL;
    self->reason_revision = pl_game_get_rom_revision(pl_panel_get_game(self));
    pl_widget_set_style(editable, "error", error != NULL);
    pl_panel_queue_refresh(self);
}

/* A field that is left shows the game's value again. Why it does stays until the next edit. */
static void follow_focus(PlTextPage *self, GtkStateFlags before, GtkWidget *field)
{
    if (before & ~gtk_widget_get_state_flags(field) & GTK_STATE_FLAG_FOCUS_WITHIN)
        pl_panel_queue_refresh(self);
}

static void follow_picture(PlTextPage *self)
{
    if (pl_text_picture_get_reason(self->picture) != NULL)
        g_clear_pointer(&self->reason, g_free);
    pl_panel_queue_refresh(self);
}

static void centre_line(PlTextPage *self)
{
    pl_text_picture_centre_line(self->picture);
    gtk_widget_grab_focus(GTK_WIDGET(self->picture));
}

static void pl_text_page_finalize(GObject *object)
{
    PlTextPage *self = PL_TEXT_PAGE(object);

    for (guint field = 0; field < N_FIELDS; field++)
        g_free(self->values[field]);
    g_free(self->reason);
    G_OBJECT_CLASS(pl_text_page_parent_class)->finalize(object);
}

static void pl_text_page_class_init(PlTextPageClass *klass)
{
    static const char *const field_ids[N_FIELDS] = { "player_1", "player_2",   "no_disk",
                                                     "battery",  "wrong_side", "value" };
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = pl_text_page_finalize;
    PL_PANEL_CLASS(klass)->refresh = pl_text_page_refresh;
    PL_PANEL_CLASS(klass)->is_text = TRUE;

    g_type_ensure(PL_TYPE_TEXT_PICTURE);
    g_type_ensure(PL_TYPE_EXPAND_NOTE);
    gtk_widget_class_set_template_from_resource(widget_class, "/plumbline/ui/pl-text-page.ui");
    for (gsize field = 0; field < N_FIELDS; field++)
        gtk_widget_class_bind_template_child_full(widget_class, field_ids[field], FALSE,
                                                  G_STRUCT_OFFSET(PlTextPage, fields) +
                                                      (gssize)(field * sizeof(GtkEditable *)));
    gtk_widget_class_bind_template_child(widget_class, PlTextPage, expand_note);
    gtk_widget_class_bind_template_child(widget_class, PlTextPage, screen_choice);
    gtk_widget_class_bind_template_child(widget_class, PlTextPage, centre_button);
    gtk_widget_class_bind_template_child(widget_class, PlTextPage, problems);
    gtk_widget_class_bind_template_child(widget_class, PlTextPage, picture);
    gtk_widget_class_bind_template_child(widget_class, PlTextPage, value_label);
    gtk_widget_class_bind_template_child(widget_class, PlTextPage, reason_label);
    gtk_widget_class_bind_template_child(widget_class, PlTextPage, room_label);
}

static void pl_text_page_init(PlTextPage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    for (guint field = 0; field < N_FIELDS; field++) {
        pl_listen(self, self->fields[field], "changed", G_CALLBACK(take_field));
        pl_listen(self, self->fields[field], "state-flags-changed", G_CALLBACK(follow_focus));
    }
    pl_listen(self, self->screen_choice, "notify::selected", G_CALLBACK(pl_panel_queue_refresh));
    pl_listen(self, self->picture, "changed", G_CALLBACK(follow_picture));
    pl_listen(self, self->centre_button, "clicked", G_CALLBACK(centre_line));
}

GtkWidget *pl_text_page_new(PlWorkspace *workspace)
{
    return pl_panel_new(PL_TYPE_TEXT_PAGE, workspace, "changed", "scene-changed", NULL);
}
