/* The colours of what was pointed at, and below them all the colours of the game. */
#include "app/look/pl-look-pages.h"

#include <glib/gi18n.h>

#include "app/look/pl-colour-well.h"
#include "app/widgets/pl-expand-note.h"
#include "app/widgets/pl-pixels.h"
#include "edit/look/pl-colour-survey.h"
#include "edit/look/pl-setups.h"
#include "edit/views/pl-swatches.h"
#include "nes/pl-nes-picture.h"

#define NOTE_LINES 2
#define STRIPE_WIDTH 6
#define STRIPE_HEIGHT 24

static gboolean rows_equal(const GArray *a, const GArray *b)
{
    return a != NULL && a->len == b->len &&
           (a->len == 0 || memcmp(a->data, b->data, a->len * sizeof(PlColourRow)) == 0);
}

/* A row of wells */

G_DECLARE_FINAL_TYPE(PlWellsRow, pl_wells_row, PL, WELLS_ROW, AdwActionRow)
struct _PlWellsRow {
    AdwActionRow parent_instance;
    PlColourRow row;
    PlColourWell *wells[PL_N_COLOUR_SLOTS]; /* NULL for a slot that is not in the row */
    gboolean has_notes;
};

G_DEFINE_FINAL_TYPE(PlWellsRow, pl_wells_row, ADW_TYPE_ACTION_ROW)

static void pl_wells_row_class_init(PlWellsRowClass *klass)
{
}

static void pl_wells_row_init(PlWellsRow *self)
{
    g_object_set(self, "use-markup", FALSE, "subtitle-lines", NOTE_LINES, "focusable", FALSE, NULL);
}

static PlWellsRow *pl_wells_row_new(PlDocument *document, const PlColourRow *row, gboolean alone)
{
    g_autofree char *title =
        pl_colour_row_get_label(row, pl_game_get_catalogue(pl_document_get_game(document)), alone);
    PlWellsRow *self = g_object_new(pl_wells_row_get_type(), NULL);
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 2);

    self->row = *row;
    adw_preferences_row_set_title(ADW_PREFERENCES_ROW(self), title);
    for (guint slot = 0; slot < PL_N_COLOUR_SLOTS; slot++) {
        if (row->slots >> slot & 1) {
            self->wells[slot] = PL_COLOUR_WELL(pl_colour_well_new(document));
            gtk_box_append(GTK_BOX(box), GTK_WIDGET(self->wells[slot]));
        }
    }
    adw_action_row_add_suffix(ADW_ACTION_ROW(self), box);
    return self;
}

static void pl_wells_row_show_notes(PlWellsRow *self, const PlColourSurvey *survey)
{
    const PlColour *colours = pl_colour_survey_get_table(survey)->colours[self->row.source];
    gboolean is_found = pl_colour_source_is_own(self->row.source);

    for (guint slot = 0; slot < PL_N_COLOUR_SLOTS; slot++) {
        if (self->wells[slot] == NULL)
            continue;

        g_autofree char *note = pl_colour_survey_describe_colour(survey, &colours[slot]);
        pl_colour_well_set_note(self->wells[slot], note);
        is_found |= colours[slot].offset >= 0;
    }

    g_autofree char *users = pl_colour_survey_describe(survey, &self->row);
    const char *text = is_found ? users : pl_colour_get_missing_reason();

    if (g_strcmp0(text, adw_action_row_get_subtitle(ADW_ACTION_ROW(self))) != 0) {
        adw_action_row_set_subtitle(ADW_ACTION_ROW(self), text);
        gtk_widget_set_tooltip_text(GTK_WIDGET(self), text);
    }
    self->has_notes = TRUE;
}

static void pl_wells_row_show_colours(PlWellsRow *self, const PlColourTable *table,
                                      const PlCatalogue *catalogue)
{
    for (guint slot = 0; slot < PL_N_COLOUR_SLOTS; slot++) {
        const PlColour *colour = &table->colours[self->row.source][slot];

        if (self->wells[slot] == NULL)
            continue;

        g_autofree char *key = pl_colour_table_find_key(table, colour);
        g_autofree char *label = pl_colour_get_label(colour, catalogue);

        pl_colour_well_set_colour(self->wells[slot], key, label, colour->value);
    }
}

/* The page */

/** A source, as one row or as one that unfolds into several. */
typedef struct {
    GArray *rows;      /* owned; each PlColourRow */
    GtkWidget *widget; /* NULL if it has none */
    PlPixels *stripes; /* of one that unfolds */
    GPtrArray *wells;  /* owned; the PlWellsRows, which are made once they are shown */
} Entry;

G_DECLARE_FINAL_TYPE(PlColoursPage, pl_colours_page, PL, COLOURS_PAGE, PlPanel)
struct _PlColoursPage {
    PlPanel parent_instance;
    PlColourSurvey *survey; /* owned */
    PlRevision revision;    /* of the game, when a refresh was last asked for */
    Entry subject, entries[PL_N_SOURCES];

    /* Template children */
    GtkAdjustment *adjustment;
    GtkWidget *hint, *portrait;
    PlPixels *picture;
    GtkLabel *name;
    GtkListBox *subject_list;
    GtkSwitch *own_switch;
    PlExpandNote *expand_note;
    AdwPreferencesGroup *own, *common, *types, *variants, *screens;
};

G_DEFINE_FINAL_TYPE(PlColoursPage, pl_colours_page, PL_TYPE_PANEL)

static PlWellsRow *add_wells(PlColoursPage *self, Entry *entry, gboolean alone)
{
    PlWellsRow *row =
        pl_wells_row_new(pl_panel_get_document(self),
                         &g_array_index(entry->rows, PlColourRow, entry->wells->len), alone);

    g_ptr_array_add(entry->wells, row);
    return row;
}

/* Takes @rows. Returns: whether they are others than @entry had, whose widgets must then go */
static gboolean take_rows(Entry *entry, GArray *rows)
{
    gboolean differ = !rows_equal(entry->rows, rows);

    g_clear_pointer(&entry->rows, g_array_unref);
    entry->rows = rows;
    if (differ)
        g_ptr_array_set_size(entry->wells, 0);
    return differ;
}

static void show_wells(PlColoursPage *self, const Entry *entry, gboolean has_news)
{
    for (guint i = 0; i < entry->wells->len; i++) {
        PlWellsRow *row = entry->wells->pdata[i];

        pl_wells_row_show_colours(row, pl_colour_survey_get_table(self->survey),
                                  pl_game_get_catalogue(pl_panel_get_game(self)));
        if (has_news || !row->has_notes)
            pl_wells_row_show_notes(row, self->survey);
    }
}

/* The subject */

static void show_portrait(PlColoursPage *self, const PlSubject *subject, const PlLayout *layout)
{
    g_autoptr(PlArt) art = pl_art_new(layout, &subject->theme);
    g_autoptr(PlImage) image = subject->kind == PL_SUBJECT_FIGURE
                                   ? pl_render_figure(art, &subject->figure)
                                   : pl_render_metatile(art, subject->metatile);
    const char *name = pl_colour_survey_name_subject(self->survey, subject, layout);

    pl_pixels_set_image(self->picture, image, pl_art_get_backdrop(art));
    if (!g_str_equal(name, gtk_label_get_label(self->name)))
        gtk_label_set_label(self->name, name);
}

/* Returns: what was pointed at, as it looks in the area that is shown now */
static PlSubject get_subject(PlColoursPage *self)
{
    PlSubject subject = *pl_workspace_get_subject(pl_panel_get_workspace(self));
    g_autoptr(PlArt) art = pl_swatch_art_new(pl_panel_get_document(self));

    subject.theme = art->theme;
    return subject;
}

static void show_subject(PlColoursPage *self, gboolean has_news)
{
    const PlSubject subject = get_subject(self);
    const PlLayout *layout = pl_game_get_layout(pl_panel_get_game(self));
    Entry *entry = &self->subject;

    gtk_widget_set_visible(self->hint, subject.kind == PL_SUBJECT_NONE);
    gtk_widget_set_visible(self->portrait, subject.kind != PL_SUBJECT_NONE);
    if (subject.kind != PL_SUBJECT_NONE)
        show_portrait(self, &subject, layout);
    if (take_rows(entry, pl_subject_list_colours(&subject, layout))) {
        while (gtk_widget_get_first_child(GTK_WIDGET(self->subject_list)) != NULL)
            gtk_list_box_remove(self->subject_list,
                                gtk_widget_get_first_child(GTK_WIDGET(self->subject_list)));
        while (entry->wells->len < entry->rows->len)
            gtk_list_box_append(self->subject_list, GTK_WIDGET(add_wells(self, entry, TRUE)));
        gtk_widget_set_visible(GTK_WIDGET(self->subject_list), entry->rows->len > 0);
    }
    show_wells(self, entry, has_news);
}

static void scroll_to_subject(PlColoursPage *self)
{
    gtk_adjustment_set_value(self->adjustment, 0);
}

/* The sources */

static AdwPreferencesGroup *get_group(PlColoursPage *self, PlColourSource source)
{
    if (pl_colour_source_is_own(source))
        return self->own;
    if (source <= PL_SOURCE_COINS)
        return self->common;
    if (source <= PL_SOURCE_CASTLE)
        return self->types;
    return source <= PL_SOURCE_BOWSER ? self->variants : self->screens;
}

static void make_entry(PlColoursPage *self, PlColourSource source)
{
    Entry *entry = &self->entries[source];
    const PlArea *area = pl_document_get_area(pl_panel_get_document(self));
    g_autofree char *title =
        pl_colour_source_get_label(source, pl_game_get_catalogue(pl_panel_get_game(self)));

    PlColourSource foremost =
        area->header.setup.has_colours ? PL_SOURCE_AREA : pl_colour_source_for_type(area->type);

    if (entry->rows->len == 1 && get_group(self, source) != self->variants) {
        entry->widget = GTK_WIDGET(add_wells(self, entry, TRUE));
        return;
    }
    entry->widget = g_object_new(ADW_TYPE_EXPANDER_ROW, "use-markup", FALSE, "title", title,
                                 "expanded", source == foremost, NULL);
    entry->stripes = g_object_new(PL_TYPE_PIXELS, "valign", GTK_ALIGN_CENTER, NULL);
    adw_expander_row_add_action(ADW_EXPANDER_ROW(entry->widget), GTK_WIDGET(entry->stripes));
    pl_listen(self, entry->widget, "notify::expanded", G_CALLBACK(pl_panel_queue_refresh));
}

/* Another ROM may have come in from outside, with other tables. */
static void follow_sources(PlColoursPage *self)
{
    gboolean differ = FALSE;

    for (PlColourSource source = 0; source < PL_N_SOURCES; source++)
        differ |=
            take_rows(&self->entries[source], pl_colour_survey_list_rows(self->survey, source));
    for (PlColourSource source = 0; differ && source < PL_N_SOURCES; source++) {
        Entry *entry = &self->entries[source];

        if (entry->widget != NULL)
            adw_preferences_group_remove(get_group(self, source), entry->widget);
        g_ptr_array_set_size(entry->wells, 0);
        entry->widget = NULL;
        entry->stripes = NULL;
        if (entry->rows->len > 0) {
            make_entry(self, source);
            adw_preferences_group_add(get_group(self, source), entry->widget);
        }
    }
}

static void show_stripes(PlPixels *stripes, const PlColour colours[PL_N_COLOUR_SLOTS])
{
    guint32 pixels[PL_N_COLOUR_SLOTS];
    int width = 0;

    for (guint slot = 0; slot < PL_N_COLOUR_SLOTS; slot++) {
        pixels[width / STRIPE_WIDTH] = pl_nes_palette[colours[slot].value];
        width += colours[slot].is_set ? STRIPE_WIDTH : 0;
    }

    g_autoptr(PlImage) image = pl_image_new(MAX(width, 1), STRIPE_HEIGHT);
    for (int y = 0; y < STRIPE_HEIGHT; y++) {
        guint32 *line = pl_image_get_line(image, y);

        for (int x = 0; x < width; x++)
            line[x] = pixels[x / STRIPE_WIDTH];
    }
    cairo_surface_mark_dirty(image);
    gtk_widget_set_size_request(GTK_WIDGET(stripes), width, STRIPE_HEIGHT);
    pl_pixels_set_image(stripes, image, 0);
}

static void show_expander(PlColoursPage *self, PlColourSource source, gboolean has_news)
{
    Entry *entry = &self->entries[source];
    AdwExpanderRow *expander = ADW_EXPANDER_ROW(entry->widget);

    while (adw_expander_row_get_expanded(expander) && entry->wells->len < entry->rows->len)
        adw_expander_row_add_row(expander, GTK_WIDGET(add_wells(self, entry, FALSE)));
    show_stripes(entry->stripes, pl_colour_survey_get_table(self->survey)->colours[source]);
    if (has_news || *adw_expander_row_get_subtitle(expander) == '\0') {
        g_autofree char *text = pl_colour_survey_describe_source(self->survey, source);

        adw_expander_row_set_subtitle(expander, text);
    }
}

/* The area's own */

static void show_own(PlColoursPage *self)
{
    PlDocument *document = pl_panel_get_document(self);
    const PlGame *game = pl_document_get_game(document);
    gboolean is_own = pl_document_get_area(document)->header.setup.has_colours;
    const char *text =
        is_own ? _("These change only this area. It takes no colours from the area types and "
                   "variants below.")
               : _("This area shares the colours below with others. Its own would start from "
                   "those that it has now.");

    gtk_switch_set_active(self->own_switch, is_own);
    gtk_widget_set_sensitive(GTK_WIDGET(self->own_switch),
                             pl_document_is_editable(document) &&
                                 (is_own || pl_game_is_able(game, PL_ABILITY_COLOURS)));
    pl_expand_note_set(self->expand_note, game, PL_ABILITY_COLOURS);
    if (g_strcmp0(text, adw_preferences_group_get_description(self->own)) != 0)
        adw_preferences_group_set_description(self->own, text);
}

static void switch_own(PlColoursPage *self)
{
    const char *value = gtk_switch_get_active(self->own_switch) ? PL_SETUP_OWN : PL_SETUP_USUAL;
    g_autoptr(GError) error = NULL;

    if (pl_panel_is_refreshing(self))
        return;
    if (!pl_command_set_setup(pl_panel_get_document(self), PL_SETUP_KEY_COLOURS, value, &error))
        pl_workspace_notice(pl_panel_get_workspace(self), error->message);
    pl_panel_queue_refresh(self);
}

/* The whole */

static void show_game(PlColoursPage *self)
{
    pl_colour_survey_set_area(self->survey, pl_document_get_area(pl_panel_get_document(self)));

    gboolean has_news = pl_colour_survey_update(
        self->survey, pl_panel_get_game(self), pl_document_is_editing(pl_panel_get_document(self)));

    show_subject(self, has_news);
    show_own(self);
    follow_sources(self);
    for (PlColourSource source = 0; source < PL_N_SOURCES; source++) {
        if (self->entries[source].stripes != NULL)
            show_expander(self, source, has_news);
        show_wells(self, &self->entries[source], has_news);
    }
}

/* The frame of an edit is the canvas's, and this page takes the next. */
static void pl_colours_page_refresh(PlPanel *panel)
{
    PlColoursPage *self = PL_COLOURS_PAGE(panel);
    PlRevision revision = pl_game_get_revision(pl_panel_get_game(self));

    if (revision != self->revision && gtk_widget_get_mapped(GTK_WIDGET(self)))
        pl_panel_queue_refresh(self);
    else
        show_game(self);
    self->revision = revision;
}

static void clear_entry(Entry *entry)
{
    g_clear_pointer(&entry->rows, g_array_unref);
    g_ptr_array_unref(entry->wells);
}

static void pl_colours_page_finalize(GObject *object)
{
    PlColoursPage *self = PL_COLOURS_PAGE(object);

    clear_entry(&self->subject);
    for (PlColourSource source = 0; source < PL_N_SOURCES; source++)
        clear_entry(&self->entries[source]);
    pl_colour_survey_free(self->survey);
    G_OBJECT_CLASS(pl_colours_page_parent_class)->finalize(object);
}

static void pl_colours_page_class_init(PlColoursPageClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = pl_colours_page_finalize;
    PL_PANEL_CLASS(klass)->refresh = pl_colours_page_refresh;

    g_type_ensure(PL_TYPE_EXPAND_NOTE);
    g_type_ensure(PL_TYPE_PIXELS);
    gtk_widget_class_set_template_from_resource(widget_class, "/plumbline/ui/pl-colours-page.ui");
    gtk_widget_class_bind_template_child(widget_class, PlColoursPage, adjustment);
    gtk_widget_class_bind_template_child(widget_class, PlColoursPage, hint);
    gtk_widget_class_bind_template_child(widget_class, PlColoursPage, portrait);
    gtk_widget_class_bind_template_child(widget_class, PlColoursPage, picture);
    gtk_widget_class_bind_template_child(widget_class, PlColoursPage, name);
    gtk_widget_class_bind_template_child(widget_class, PlColoursPage, subject_list);
    gtk_widget_class_bind_template_child(widget_class, PlColoursPage, own);
    gtk_widget_class_bind_template_child(widget_class, PlColoursPage, own_switch);
    gtk_widget_class_bind_template_child(widget_class, PlColoursPage, expand_note);
    gtk_widget_class_bind_template_child(widget_class, PlColoursPage, common);
    gtk_widget_class_bind_template_child(widget_class, PlColoursPage, types);
    gtk_widget_class_bind_template_child(widget_class, PlColoursPage, variants);
    gtk_widget_class_bind_template_child(widget_class, PlColoursPage, screens);
    gtk_widget_class_bind_template_callback(widget_class, switch_own);
}

static void pl_colours_page_init(PlColoursPage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->survey = pl_colour_survey_new();
    self->subject.wells = g_ptr_array_new();
    for (PlColourSource source = 0; source < PL_N_SOURCES; source++)
        self->entries[source].wells = g_ptr_array_new();
}

GtkWidget *pl_colours_page_new(PlWorkspace *workspace)
{
    GtkWidget *self = pl_panel_new(pl_colours_page_get_type(), workspace, "changed",
                                   "scene-changed", "subject-changed", NULL);

    pl_listen(self, workspace, "subject-changed", G_CALLBACK(scroll_to_subject));
    return self;
}
