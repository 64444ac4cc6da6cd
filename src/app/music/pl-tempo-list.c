#include "app/music/pl-music-panels.h"
#include "edit/music/pl-music-words.h"
#include "edit/music/pl-tune-commands.h"
#include "music/model/pl-phrasing.h"

G_DECLARE_FINAL_TYPE(PlTempoList, pl_tempo_list, PL, TEMPO_LIST, GtkPopover)

typedef struct {
    guint beat;
    GtkWidget *row;
    GtkLabel *lack;
    gboolean is_tried;
} Tempo;

struct _PlTempoList {
    GtkPopover parent_instance;
    PlTuneEditor *editor; /* the page has it */
    GArray *tempos;       /* owned; a Tempo for each row */
    guint present;        /* among those */
    guint idle;

    /* Template children */
    GtkViewport *viewport;
    GtkListBox *list;
};

G_DEFINE_FINAL_TYPE(PlTempoList, pl_tempo_list, GTK_TYPE_POPOVER)

static Tempo *get_tempo(PlTempoList *self, guint index)
{
    return &g_array_index(self->tempos, Tempo, index);
}

/* Returns: (nullable): the one nearest to the present tempo */
static Tempo *find_untried(PlTempoList *self)
{
    for (guint distance = 1; distance < self->tempos->len; distance++) {
        const guint indices[] = { self->present - distance, self->present + distance };

        for (gsize i = 0; i < G_N_ELEMENTS(indices); i++) {
            if (indices[i] < self->tempos->len && !get_tempo(self, indices[i])->is_tried)
                return get_tempo(self, indices[i]);
        }
    }
    return NULL;
}

/* Trying a tempo packs all the tunes, so it is one at a time, between the window's other work. */
static gboolean try_next(gpointer data)
{
    PlTempoList *self = data;
    Tempo *tempo = find_untried(self);

    if (tempo == NULL) {
        self->idle = 0;
        return G_SOURCE_REMOVE;
    }

    g_autofree char *lack = pl_tempo_describe_lack(self->editor, tempo->beat);

    tempo->is_tried = TRUE;
    gtk_label_set_label(tempo->lack, lack);
    pl_widget_set_style(tempo->row, "dim-label", lack != NULL);
    return G_SOURCE_CONTINUE;
}

static void add_tempo(PlTempoList *self, const PlTuneState *state, guint beat)
{
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource("/plumbline/ui/pl-tempo-row.ui");
    g_autofree char *name = pl_words_for_tempo(state->kit, beat);
    Tempo tempo = { beat, GTK_WIDGET(gtk_builder_get_object(builder, "row")),
                    GTK_LABEL(gtk_builder_get_object(builder, "lack")) };

    g_object_set(gtk_builder_get_object(builder, "name"), "label", name, NULL);
    g_object_set(gtk_builder_get_object(builder, "tick"), "visible", beat == state->beat, NULL);
    if (beat == state->beat)
        self->present = self->tempos->len;
    g_array_append_val(self->tempos, tempo);
    gtk_list_box_append(self->list, tempo.row);
}

static void fill(PlTempoList *self)
{
    const PlTuneState *state = pl_tune_editor_get_state(self->editor);
    g_autoptr(GArray) beats = pl_tune_list_beats(state->tune, state->kit, state->beat);

    for (guint i = 0; i < self->tempos->len; i++)
        gtk_list_box_remove(self->list, get_tempo(self, i)->row);
    g_array_set_size(self->tempos, 0);
    for (guint i = 0; i < beats->len; i++)
        add_tempo(self, state, g_array_index(beats, guint, i));
}

static GtkAdjustment *get_adjustment(PlTempoList *self)
{
    return gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(self->viewport));
}

static void centre_present(PlTempoList *self)
{
    GtkAdjustment *adjustment = get_adjustment(self);
    double row_height = gtk_adjustment_get_upper(adjustment) / MAX(self->tempos->len, 1);
    double middle = row_height * self->present + row_height / 2;

    gtk_adjustment_set_value(adjustment, middle - gtk_adjustment_get_page_size(adjustment) / 2);
}

static void choose_row(PlTempoList *self, GtkListBoxRow *row)
{
    guint beat = get_tempo(self, gtk_list_box_row_get_index(row))->beat;

    gtk_popover_popdown(GTK_POPOVER(self));
    if (beat != pl_tune_editor_get_state(self->editor)->beat)
        pl_tempo_choose(self->editor, beat);
}

static void pl_tempo_list_show(GtkWidget *widget)
{
    PlTempoList *self = PL_TEMPO_LIST(widget);

    fill(self);
    GTK_WIDGET_CLASS(pl_tempo_list_parent_class)->show(widget);
    gtk_widget_grab_focus(get_tempo(self, self->present)->row);
    centre_present(self);
}

static void pl_tempo_list_map(GtkWidget *widget)
{
    GTK_WIDGET_CLASS(pl_tempo_list_parent_class)->map(widget);
    PL_TEMPO_LIST(widget)->idle = g_idle_add(try_next, widget);
}

static void pl_tempo_list_unmap(GtkWidget *widget)
{
    g_clear_handle_id(&PL_TEMPO_LIST(widget)->idle, g_source_remove);
    GTK_WIDGET_CLASS(pl_tempo_list_parent_class)->unmap(widget);
}

static void pl_tempo_list_finalize(GObject *object)
{
    g_array_unref(PL_TEMPO_LIST(object)->tempos);
    G_OBJECT_CLASS(pl_tempo_list_parent_class)->finalize(object);
}

static void pl_tempo_list_class_init(PlTempoListClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = pl_tempo_list_finalize;
    widget_class->show = pl_tempo_list_show;
    widget_class->map = pl_tempo_list_map;
    widget_class->unmap = pl_tempo_list_unmap;
    gtk_widget_class_set_template_from_resource(widget_class, "/plumbline/ui/pl-tempo-list.ui");
    gtk_widget_class_bind_template_child(widget_class, PlTempoList, viewport);
    gtk_widget_class_bind_template_child(widget_class, PlTempoList, list);
    gtk_widget_class_bind_template_callback(widget_class, choose_row);
}

static void pl_tempo_list_init(PlTempoList *self)
{
    self->tempos = g_array_new(FALSE, FALSE, sizeof(Tempo));
    gtk_widget_init_template(GTK_WIDGET(self));
    pl_listen(self, get_adjustment(self), "changed", G_CALLBACK(centre_present));
}

GtkWidget *pl_tempo_list_new(PlTuneEditor *editor)
{
    PlTempoList *self = g_object_new(pl_tempo_list_get_type(), NULL);

    self->editor = editor;
    pl_listen(self, editor, "tunes-changed", G_CALLBACK(gtk_popover_popdown));
    return GTK_WIDGET(self);
}
