/* Every world number and area pointer, with how the game gets there. */
#include "app/pages/pl-pages.h"

#include <glib/gi18n.h>

#include "app/widgets/pl-pixels.h"
#include "render/pl-thumbnail.h"

#define PICTURE_WIDTH 96
#define PICTURE_HEIGHT 70

enum {
    SUBJECT_WORLDS,
    SUBJECT_POINTERS
};

G_DECLARE_FINAL_TYPE(PlAtlasPage, pl_atlas_page, PL, ATLAS_PAGE, PlPanel)
struct _PlAtlasPage {
    PlPanel parent_instance;
    PlGallery *gallery;        /* owned; NULL until the first is ready */
    GCancellable *cancellable; /* owned; of the gallery being made */
    PlRevision revision;       /* of the game in the last gallery that was asked for */
    GArray *places;            /* owned; the PlPlace of each entry */

    /* Template children */
    GtkDropDown *subject, *verdict;
    GtkStringList *subjects, *verdicts, *entries;
    GtkSpinButton *level;
    GtkEditable *search;
    GtkSpinner *spinner;
    GtkSingleSelection *selection;
    GtkWidget *details, *buttons;
    GtkLabel *title, *judgement, *steps;
    PlPixels *sign, *picture;
};

G_DEFINE_FINAL_TYPE(PlAtlasPage, pl_atlas_page, PL_TYPE_PANEL)

static gboolean lists_worlds(PlAtlasPage *self)
{
    return gtk_drop_down_get_selected(self->subject) == SUBJECT_WORLDS;
}

static const PlPlace *get_selected(PlAtlasPage *self)
{
    guint index = gtk_single_selection_get_selected(self->selection);

    return index < self->places->len ? &g_array_index(self->places, PlPlace, index) : NULL;
}

static PlVerdict get_verdict(PlAtlasPage *self, const PlPlace *place)
{
    return pl_atlas_trace_pointer(self->gallery->atlas, place->pointer)->verdict;
}

static char *name_entry(PlAtlasPage *self, const PlPlace *place)
{
    g_autofree char *sign = pl_world_get_sign(place->world);

    if (!lists_worlds(self))
        return g_strdup_printf("$%02X", place->pointer);
    return g_strdup_printf("%s-%u", sign, place->area_number + 1);
}

static gboolean is_wanted(PlAtlasPage *self, const PlPlace *place, const char *name)
{
    guint verdict = gtk_drop_down_get_selected(self->verdict);
    g_autofree char *words =
        g_strdup_printf("%s %02X 0x%02X %u-%u", name, place->pointer, place->pointer,
                        place->world + 1, place->area_number + 1);
    g_autofree char *haystack = g_ascii_strdown(lists_worlds(self) ? words : name, -1);
    g_autofree char *needle = g_strstrip(g_ascii_strdown(gtk_editable_get_text(self->search), -1));

    return (verdict == 0 || verdict - 1 == get_verdict(self, place)) &&
           strstr(haystack, needle) != NULL;
}

static void describe_entry(PlAtlasPage *self)
{
    if (self->details == NULL)
        return;

    const PlPlace *place = get_selected(self);
    gtk_widget_set_visible(self->details, place != NULL);
    if (place == NULL)
        return;

    PlAtlas *atlas = self->gallery->atlas;
    PlWorldTrace world = pl_atlas_trace_world(atlas, place->world, place->area_number);
    const PlPointerTrace *trace = pl_atlas_trace_pointer(atlas, place->pointer);
    g_autofree char *steps = pl_atlas_describe(atlas, lists_worlds(self) ? &world : NULL, trace);
    g_autofree char *title =
        lists_worlds(self)
            ? g_strdup_printf(_("World %u-%u"), place->world + 1, place->area_number + 1)
            : g_strdup_printf(_("Area $%02X"), place->pointer);
    g_autoptr(PlImage) sign = pl_gallery_draw_sign(self->gallery, place->world);

    gtk_label_set_label(self->title, title);
    gtk_label_set_label(self->judgement, _(pl_verdict_name(trace->verdict)->label));
    gtk_label_set_label(self->steps, steps);
    pl_pixels_set_image(self->sign, sign, 0);
    pl_pixels_set_image(self->picture, self->gallery->pictures[place->pointer], 0);
    gtk_widget_set_visible(GTK_WIDGET(self->sign), lists_worlds(self));
    gtk_widget_set_visible(GTK_WIDGET(self->picture), trace->verdict != PL_VERDICT_OUTSIDE);
    gtk_widget_set_sensitive(self->buttons, trace->verdict != PL_VERDICT_OUTSIDE);
}

static void list_entries(PlAtlasPage *self)
{
    if (self->gallery == NULL || pl_panel_is_refreshing(self))
        return;

    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    guint area_number = gtk_spin_button_get_value_as_int(self->level) - 1;

    gtk_string_list_splice(self->entries, 0, self->places->len, NULL);
    g_array_set_size(self->places, 0);
    for (guint i = 0; i < (lists_worlds(self) ? PL_N_WORLD_NUMBERS : PL_N_POINTERS); i++) {
        PlPlace place = { PL_NO_ID, i, PL_PLACE_GLITCH };

        if (lists_worlds(self)) {
            place.pointer =
                pl_atlas_trace_world(self->gallery->atlas, i, area_number).byte & PL_POINTER_MASK;
            place.world = i;
            place.level = place.area_number = area_number;
        }

        g_autofree char *name = name_entry(self, &place);
        if (is_wanted(self, &place, name)) {
            g_array_append_val(self->places, place);
            g_strv_builder_add(builder, name);
        }
    }

    g_auto(GStrv) names = g_strv_builder_end(builder);
    gtk_string_list_splice(self->entries, 0, 0, (const char *const *)names);
    gtk_widget_set_sensitive(GTK_WIDGET(self->level), lists_worlds(self));
    describe_entry(self);
}

static void take_gallery(GObject *source, GAsyncResult *result, gpointer data)
{
    PlGallery *gallery = pl_gallery_new_finish(result);
    PlAtlasPage *self = data;

    /* A page that is gone has cancelled its gallery. */
    if (gallery == NULL)
        return;
    g_clear_pointer(&self->gallery, pl_gallery_free);
    self->gallery = gallery;
    gtk_spinner_stop(self->spinner);
    list_entries(self);
}

static void pl_atlas_page_refresh(PlPanel *panel)
{
    PlAtlasPage *self = PL_ATLAS_PAGE(panel);
    const PlGame *game = pl_panel_get_game(self);

    if (self->revision == pl_art_revision(pl_game_get_revision(game)))
        return;
    self->revision = pl_art_revision(pl_game_get_revision(game));
    g_cancellable_cancel(self->cancellable);
    g_clear_object(&self->cancellable);
    self->cancellable = g_cancellable_new();
    gtk_spinner_start(self->spinner);
    pl_gallery_new_async(game, self->cancellable, take_gallery, self);
}

static void set_up_entry(PlAtlasPage *self, GtkListItem *item)
{
    GtkBox *box = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, NULL);

    gtk_box_append(box, g_object_new(PL_TYPE_PIXELS, "width-request", PICTURE_WIDTH,
                                     "height-request", PICTURE_HEIGHT, NULL));
    gtk_box_append(box,
                   g_object_new(GTK_TYPE_INSCRIPTION, "xalign", 0.5, "min-lines", 3, "yalign", 0.0,
                                "css-classes", (const char *[]){ "caption", NULL }, NULL));
    gtk_list_item_set_child(item, GTK_WIDGET(box));
}

static void bind_entry(PlAtlasPage *self, GtkListItem *item)
{
    const guint32 blank = 0x30303030;
    const PlPlace *place = &g_array_index(self->places, PlPlace, gtk_list_item_get_position(item));
    GtkWidget *box = gtk_list_item_get_child(item);
    PlImage *picture = self->gallery->pictures[place->pointer];
    g_autofree char *text =
        g_strdup_printf("%s\n%s", gtk_string_object_get_string(gtk_list_item_get_item(item)),
                        _(pl_verdict_name(get_verdict(self, place))->label));

    pl_pixels_set_image(PL_PIXELS(gtk_widget_get_first_child(box)), picture,
                        picture == NULL ? blank : 0);
    gtk_inscription_set_text(GTK_INSCRIPTION(gtk_widget_get_last_child(box)), text);
}

static void open_entry(PlAtlasPage *self, const char *action)
{
    PlDocument *document = pl_panel_get_document(self);
    PlPlace place = *get_selected(self);
    g_autoptr(GError) error = NULL;

    place.area = pl_game_find_pointer(pl_document_get_game(document), place.pointer);
    if (!pl_document_set_place(document, &place, &error)) {
        pl_workspace_notice(pl_panel_get_workspace(self), error->message);
        return;
    }
    gtk_widget_activate_action(GTK_WIDGET(self), "win.focus-canvas", NULL);
    if (action != NULL)
        gtk_widget_activate_action(GTK_WIDGET(self), action, NULL);
}

static void view_entry(PlAtlasPage *self)
{
    open_entry(self, NULL);
}

static void play_entry(PlAtlasPage *self)
{
    open_entry(self, "win.play");
}

static void copy_entry(PlAtlasPage *self)
{
    open_entry(self, "win.duplicate-area");
}

/* The search field keeps Esc from the window. */
static void stop_search(PlAtlasPage *self)
{
    pl_workspace_set_brush(pl_panel_get_workspace(self), NULL);
    gtk_widget_activate_action(GTK_WIDGET(self), "win.focus-canvas", NULL);
}

static void pl_atlas_page_dispose(GObject *object)
{
    g_cancellable_cancel(PL_ATLAS_PAGE(object)->cancellable);
    g_clear_object(&PL_ATLAS_PAGE(object)->cancellable);
    G_OBJECT_CLASS(pl_atlas_page_parent_class)->dispose(object);
}

static void pl_atlas_page_finalize(GObject *object)
{
    g_clear_pointer(&PL_ATLAS_PAGE(object)->gallery, pl_gallery_free);
    g_array_unref(PL_ATLAS_PAGE(object)->places);
    G_OBJECT_CLASS(pl_atlas_page_parent_class)->finalize(object);
}

static void pl_atlas_page_class_init(PlAtlasPageClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = pl_atlas_page_dispose;
    G_OBJECT_CLASS(klass)->finalize = pl_atlas_page_finalize;
    PL_PANEL_CLASS(klass)->refresh = pl_atlas_page_refresh;

    g_type_ensure(PL_TYPE_PIXELS);
    gtk_widget_class_set_template_from_resource(widget_class, "/plumbline/ui/pl-atlas-page.ui");
    gtk_widget_class_bind_template_child(widget_class, PlAtlasPage, subject);
    gtk_widget_class_bind_template_child(widget_class, PlAtlasPage, verdict);
    gtk_widget_class_bind_template_child(widget_class, PlAtlasPage, subjects);
    gtk_widget_class_bind_template_child(widget_class, PlAtlasPage, verdicts);
    gtk_widget_class_bind_template_child(widget_class, PlAtlasPage, entries);
    gtk_widget_class_bind_template_child(widget_class, PlAtlasPage, level);
    gtk_widget_class_bind_template_child(widget_class, PlAtlasPage, search);
    gtk_widget_class_bind_template_child(widget_class, PlAtlasPage, spinner);
    gtk_widget_class_bind_template_child(widget_class, PlAtlasPage, selection);
    gtk_widget_class_bind_template_child(widget_class, PlAtlasPage, details);
    gtk_widget_class_bind_template_child(widget_class, PlAtlasPage, buttons);
    gtk_widget_class_bind_template_child(widget_class, PlAtlasPage, title);
    gtk_widget_class_bind_template_child(widget_class, PlAtlasPage, judgement);
    gtk_widget_class_bind_template_child(widget_class, PlAtlasPage, steps);
    gtk_widget_class_bind_template_child(widget_class, PlAtlasPage, sign);
    gtk_widget_class_bind_template_child(widget_class, PlAtlasPage, picture);
    gtk_widget_class_bind_template_callback(widget_class, list_entries);
    gtk_widget_class_bind_template_callback(widget_class, stop_search);
    gtk_widget_class_bind_template_callback(widget_class, describe_entry);
    gtk_widget_class_bind_template_callback(widget_class, set_up_entry);
    gtk_widget_class_bind_template_callback(widget_class, bind_entry);
    gtk_widget_class_bind_template_callback(widget_class, view_entry);
    gtk_widget_class_bind_template_callback(widget_class, play_entry);
    gtk_widget_class_bind_template_callback(widget_class, copy_entry);
}

static void pl_atlas_page_init(PlAtlasPage *self)
{
    self->places = g_array_new(FALSE, FALSE, sizeof(PlPlace));
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_string_list_append(self->subjects, _("Worlds"));
    gtk_string_list_append(self->subjects, _("Area Pointers"));
    gtk_string_list_append(self->verdicts, _("All"));
    for (PlVerdict verdict = 0; verdict < PL_N_VERDICTS; verdict++)
        gtk_string_list_append(self->verdicts, _(pl_verdict_name(verdict)->label));
}

GtkWidget *pl_atlas_page_new(PlWorkspace *workspace)
{
    if (!pl_game_has_glitch_worlds(pl_document_get_game(pl_workspace_get_document(workspace))))
        return g_object_new(ADW_TYPE_STATUS_PAGE, "title", _("No Glitch Worlds"), "description",
                            _("This game stops after its last world, so it has no glitch worlds."),
                            NULL);
    return pl_panel_new(pl_atlas_page_get_type(), workspace, "changed", NULL);
}
