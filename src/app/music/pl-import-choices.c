#include "app/music/pl-import-choices.h"

#include "app/music/pl-voice-marks.h"
#include "app/widgets/pl-widget.h"

#include <glib/gi18n.h>

#define MOST_OCTAVES 4
#define SLOWEST_TEMPO 25
#define FASTEST_TEMPO 400
#define BUTTON_CHARACTERS 8
#define LIST_CHARACTERS 60
#define MARK_SPACING 6
#define FIELD(name) offsetof(PlArrangerChoices, name)

/* One of a voice's three choices. Its list has Automatic, and then each value in turn. */
typedef struct {
    gsize offset; /* in a PlVoiceChoice */
    const char *name;
    int first;
    char *(*describe)(const PlMidi *midi, int value);
} Column;

typedef enum {
    COLUMN_PART,
    COLUMN_LINE,
    COLUMN_OCTAVES,
    N_COLUMNS
} ColumnId;

/* A choice for the whole tune. */
typedef struct {
    gsize offset; /* in a PlArrangerChoices */
    const char *label, *name;
    int least, most; /* the bars' most is the file's */
} Number;

static const Number numbers[] = {
    { FIELD(transposition), N_("T_ranspose (semitones)"), N_("Automatic transposition"),
      -PL_MOST_TRANSPOSITION, PL_MOST_TRANSPOSITION },
    /* xgettext:no-c-format */
    { FIELD(tempo), N_("_Tempo (%)"), N_("Automatic tempo"), SLOWEST_TEMPO, FASTEST_TEMPO },
    { FIELD(first_bar), N_("_First bar"), N_("Automatic first bar"), 1 },
    { FIELD(last_bar), N_("_Last bar"), N_("Automatic last bar"), 1 },
};

#define N_NUMBERS G_N_ELEMENTS(numbers)
#define NUMBER_ROWS 2
#define NUMBER_CELLS 3

struct _PlImportChoices {
    AdwBin parent_instance;
    PlTuneImport *import; /* owned */
    gboolean is_showing;  /* so a control that changes was not changed by the user */
    GtkDropDown *lists[PL_N_VOICES][N_COLUMNS]; /* %NULL where a voice has no such choice */
    GtkSpinButton *spins[N_NUMBERS];
    GtkCheckButton *checks[N_NUMBERS];

    /* Template children */
    GtkGrid *voice_grid, *number_grid;
};

G_DEFINE_FINAL_TYPE(PlImportChoices, pl_import_choices, ADW_TYPE_BIN)

static char *describe_part(const PlMidi *midi, int part)
{
    return part == PL_NO_PART ? g_strdup(_("Silent")) : pl_arranger_describe_part(midi, part);
}

static char *describe_line(const PlMidi *midi, int line)
{
    static const char *const labels[PL_N_LINES] = {
        [PL_LINE_HIGHEST] = N_("Highest"),
        [PL_LINE_SECOND] = N_("Second highest"),
        [PL_LINE_LOWEST] = N_("Lowest"),
    };

    return g_strdup(_(labels[line]));
}

static char *describe_octaves(const PlMidi *midi, int octaves)
{
    if (octaves == 0)
        return g_strdup(_("As written"));
    return octaves > 0 ? g_strdup_printf(_("%d up"), octaves)
                       : g_strdup_printf(_("%d down"), -octaves);
}

static const Column columns[N_COLUMNS] = {
    { offsetof(PlVoiceChoice, part), N_("Part of the File"), PL_NO_PART, describe_part },
    { offsetof(PlVoiceChoice, line), N_("Note of Chords"), 0, describe_line },
    { offsetof(PlVoiceChoice, octaves), N_("Octave"), -MOST_OCTAVES, describe_octaves },
};

static gsize locate(PlVoice voice, ColumnId column)
{
    return FIELD(voices) + voice * sizeof(PlVoiceChoice) + columns[column].offset;
}

/* From the import to the controls */

static void show_list(PlImportChoices *self, PlVoice voice, ColumnId id,
                      const PlArrangerChoices *made)
{
    GtkDropDown *list = self->lists[voice][id];
    GtkStringList *items = GTK_STRING_LIST(gtk_drop_down_get_model(list));
    guint selected = gtk_drop_down_get_selected(list);
    gboolean is_used = id == COLUMN_PART || made->voices[voice].part != PL_NO_PART;
    g_autofree char *value = columns[id].describe(pl_tune_import_get_midi(self->import),
                                                  G_STRUCT_MEMBER(int, made, locate(voice, id)));
    g_autofree char *label = selected == 0 && is_used ? g_strdup_printf(_("Automatic · %s"), value)
                                                      : g_strdup(_("Automatic"));

    if (!g_str_equal(label, gtk_string_list_get_string(items, 0))) {
        gtk_string_list_splice(items, 0, 1, (const char *[]){ label, NULL });
        gtk_drop_down_set_selected(list, selected);
    }
    gtk_widget_set_sensitive(GTK_WIDGET(list), is_used);
}

static void show_number(PlImportChoices *self, guint index, const PlArrangement *arrangement)
{
    const Number *number = &numbers[index];
    GtkSpinButton *spin = self->spins[index];
    int value = G_STRUCT_MEMBER(int, &arrangement->choices, number->offset);
    int most = number->most > 0 ? number->most : (int)arrangement->n_bars;

    /* Setting the same value would wipe what is being typed. */
    gtk_adjustment_set_upper(gtk_spin_button_get_adjustment(spin), MAX(most, value));
    if (value != gtk_spin_button_get_value_as_int(spin))
        gtk_spin_button_set_value(spin, value);
}

static void show(PlImportChoices *self)
{
    const PlArrangement *arrangement = pl_tune_import_get_arrangement(self->import);

    if (arrangement == NULL)
        return;
    self->is_showing = TRUE;
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        for (ColumnId id = 0; id < N_COLUMNS && self->lists[voice][id] != NULL; id++)
            show_list(self, voice, id, &arrangement->choices);
    }
    for (guint i = 0; i < N_NUMBERS; i++)
        show_number(self, i, arrangement);
    self->is_showing = FALSE;
}

/* From the controls to the import */

static void choose(PlImportChoices *self, gsize offset, int value)
{
    PlArrangerChoices choices = *pl_tune_import_get_choices(self->import);

    G_STRUCT_MEMBER(int, &choices, offset) = value;
    pl_tune_import_set_choices(self->import, &choices);
}

static void read_list(PlImportChoices *self, GParamSpec *property, GtkDropDown *list)
{
    int selected = (int)gtk_drop_down_get_selected(list);

    for (PlVoice voice = 0; voice < PL_N_VOICES && !self->is_showing; voice++) {
        for (ColumnId id = 0; id < N_COLUMNS; id++) {
            if (self->lists[voice][id] == list)
                choose(self, locate(voice, id),
                       selected > 0 ? columns[id].first + selected - 1 : PL_AUTOMATIC);
        }
    }
}

/* @control: a spin button, whose number is then no longer automatic, or its check button */
static void read_number(PlImportChoices *self, gpointer control)
{
    for (guint i = 0; i < N_NUMBERS && !self->is_showing; i++) {
        if (control == self->spins[i])
            gtk_check_button_set_active(self->checks[i], FALSE);
        if (control == self->spins[i] || control == self->checks[i])
            choose(self, numbers[i].offset,
                   gtk_check_button_get_active(self->checks[i])
                       ? PL_AUTOMATIC
                       : gtk_spin_button_get_value_as_int(self->spins[i]));
    }
}

void pl_import_choices_commit(PlImportChoices *self)
{
    for (guint i = 0; i < N_NUMBERS; i++)
        gtk_spin_button_update(self->spins[i]);
}

/* Making the controls */

static void set_up_item(gpointer characters, GtkListItem *item)
{
    gtk_list_item_set_child(
        item, g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END,
                           "hexpand", TRUE, "max-width-chars", GPOINTER_TO_INT(characters), NULL));
}

static void bind_item(GtkListItemFactory *factory, GtkListItem *item)
{
    gtk_label_set_text(GTK_LABEL(gtk_list_item_get_child(item)),
                       gtk_string_object_get_string(gtk_list_item_get_item(item)));
}

/* GTK's own would let a long name widen the window. */
static GtkListItemFactory *new_factory(int characters)
{
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();

    g_signal_connect_swapped(factory, "setup", G_CALLBACK(set_up_item),
                             GINT_TO_POINTER(characters));
    g_signal_connect(factory, "bind", G_CALLBACK(bind_item), NULL);
    return factory;
}

static GtkDropDown *new_list(const PlMidi *midi, PlVoice voice, ColumnId id)
{
    const int lasts[N_COLUMNS] = { (int)midi->parts->len - 1, PL_N_LINES - 1, MOST_OCTAVES };
    g_autoptr(GtkStringList) items = gtk_string_list_new((const char *[]){ _("Automatic"), NULL });
    g_autoptr(GtkListItemFactory) narrow = new_factory(BUTTON_CHARACTERS);
    g_autoptr(GtkListItemFactory) wide = new_factory(LIST_CHARACTERS);
    g_autofree char *name = g_strconcat(pl_voice_get_label(voice), ", ", _(columns[id].name), NULL);

    for (int value = columns[id].first; value <= lasts[id]; value++)
        gtk_string_list_take(items, columns[id].describe(midi, value));

    GtkDropDown *list = g_object_new(GTK_TYPE_DROP_DOWN, "model", items, "factory", narrow,
                                     "list-factory", wide, "hexpand", id == COLUMN_PART, NULL);
    pl_widget_set_accessible_label(list, name);
    return list;
}

/* Its mark is the key to the picture's colours. */
static GtkWidget *new_voice_heading(PlVoice voice)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, MARK_SPACING);

    gtk_box_append(GTK_BOX(box), pl_voice_mark_new(voice));
    gtk_box_append(GTK_BOX(box), gtk_label_new(pl_voice_get_label(voice)));
    return box;
}

static void add_voice(PlImportChoices *self, PlVoice voice)
{
    int row = (int)voice + 1;

    gtk_grid_attach(self->voice_grid, new_voice_heading(voice), 0, row, 1, 1);
    for (ColumnId id = 0; id < (voice == PL_VOICE_DRUMS ? COLUMN_LINE : N_COLUMNS); id++) {
        GtkDropDown *list = new_list(pl_tune_import_get_midi(self->import), voice, id);

        self->lists[voice][id] = list;
        gtk_grid_attach(self->voice_grid, GTK_WIDGET(list), (int)id + 1, row, 1, 1);
        pl_listen(self, list, "notify::selected", G_CALLBACK(read_list));
    }
}

static void add_number(PlImportChoices *self, guint index)
{
    const Number *number = &numbers[index];
    int column = (int)index / NUMBER_ROWS * NUMBER_CELLS, row = (int)index % NUMBER_ROWS;
    GtkWidget *spin = gtk_spin_button_new_with_range(number->least, MAX(number->most, 1), 1);
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", _(number->label), "use-underline",
                                    TRUE, "mnemonic-widget", spin, "xalign", 0.0, NULL);
    GtkWidget *check = g_object_new(GTK_TYPE_CHECK_BUTTON, "label", _("Automatic"), "active", TRUE,
                                    "hexpand", column == 0, "halign", GTK_ALIGN_START, NULL);

    self->spins[index] = GTK_SPIN_BUTTON(spin);
    self->checks[index] = GTK_CHECK_BUTTON(check);
    gtk_editable_set_width_chars(GTK_EDITABLE(spin), 4);
    pl_widget_set_accessible_label(check, _(number->name));
    gtk_grid_attach(self->number_grid, label, column, row, 1, 1);
    gtk_grid_attach(self->number_grid, spin, column + 1, row, 1, 1);
    gtk_grid_attach(self->number_grid, check, column + 2, row, 1, 1);
    pl_listen(self, spin, "value-changed", G_CALLBACK(read_number));
    pl_listen(self, check, "toggled", G_CALLBACK(read_number));
}

void pl_import_choices_set_import(PlImportChoices *self, PlTuneImport *import)
{
    g_return_if_fail(self->import == NULL);

    self->import = g_object_ref(import);
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        if (pl_tune_import_get_kit(import)->voices[voice].plays)
            add_voice(self, voice);
    }
    for (guint i = 0; i < N_NUMBERS; i++)
        add_number(self, i);
    pl_listen(self, import, "arranged", G_CALLBACK(show));
}

static void pl_import_choices_dispose(GObject *object)
{
    PlImportChoices *self = PL_IMPORT_CHOICES(object);

    self->is_showing = TRUE;
    g_clear_object(&self->import);
    G_OBJECT_CLASS(pl_import_choices_parent_class)->dispose(object);
}

static void pl_import_choices_class_init(PlImportChoicesClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = pl_import_choices_dispose;
    gtk_widget_class_set_template_from_resource(widget_class, "/plumbline/ui/pl-import-choices.ui");
    gtk_widget_class_bind_template_child(widget_class, PlImportChoices, voice_grid);
    gtk_widget_class_bind_template_child(widget_class, PlImportChoices, number_grid);
}

static void pl_import_choices_init(PlImportChoices *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
