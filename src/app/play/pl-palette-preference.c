#include "app/play/pl-palette-preference.h"

#include <glib/gi18n.h>

#include "app/widgets/pl-dialogs.h"
#include "app/widgets/pl-pixels.h"
#include "app/widgets/pl-settings.h"
#include "render/pl-master-palette.h"

#define KEY_CHOICE "master-palette"
#define KEY_FILE "palette-file"
#define FILE_ID "file"

/* A choice is a PlMaster, or this. */
#define CHOICE_FILE PL_N_MASTERS

#define SAMPLE_COLUMNS 16
#define SAMPLE_SIZE 10

/* The setting */

/* Returns: (transfer full) (nullable): the name of the file that was loaded last, with @colours */
static char *read_file(guint32 colours[PL_NES_N_COLOURS])
{
    g_autofree char *name = NULL;
    g_autoptr(GVariant) data = NULL;

    g_settings_get(pl_settings_get(), KEY_FILE, "(s@ay)", &name, &data);

    g_autoptr(GBytes) bytes = g_variant_get_data_as_bytes(data);
    return pl_pal_decode(bytes, colours, NULL) ? g_steal_pointer(&name) : NULL;
}

/* Returns: the choice, whose @colours are stored; the first if the setting names none */
static guint read_choice(guint32 colours[PL_NES_N_COLOURS])
{
    g_autofree char *id = g_settings_get_string(pl_settings_get(), KEY_CHOICE);
    g_autofree char *file = read_file(colours);
    PlMaster master = PL_N_MASTERS - 1;

    if (file != NULL && g_str_equal(id, FILE_ID))
        return CHOICE_FILE;
    while (master > 0 && !g_str_equal(id, pl_master_name(master)->id))
        master--;
    pl_master_get_colours(master, colours);
    return master;
}

static void apply_choice(void)
{
    guint32 colours[PL_NES_N_COLOURS];

    read_choice(colours);
    pl_nes_set_palette(colours);
}

void pl_palette_preference_follow(void)
{
    pl_settings_follow_palette(pl_settings_get(), apply_choice);
    apply_choice();
}

/* The page */

G_DECLARE_FINAL_TYPE(PlPalettePage, pl_palette_page, PL, PALETTE_PAGE, AdwPreferencesPage)
struct _PlPalettePage {
    AdwPreferencesPage parent_instance;
    gboolean is_showing; /* the row changes because the setting has */

    /* Template children */
    AdwComboRow *choice;
    GtkStringList *names;
    PlPixels *sample;
};

G_DEFINE_FINAL_TYPE(PlPalettePage, pl_palette_page, ADW_TYPE_PREFERENCES_PAGE)

static void show_sample(PlPalettePage *self, const guint32 colours[PL_NES_N_COLOURS])
{
    const int width = SAMPLE_COLUMNS * SAMPLE_SIZE;
    const int height = PL_NES_N_COLOURS / SAMPLE_COLUMNS * SAMPLE_SIZE;
    g_autoptr(PlImage) image = pl_image_new(width, height);

    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++)
            pl_image_get_line(image, y)[x] =
                colours[y / SAMPLE_SIZE * SAMPLE_COLUMNS + x / SAMPLE_SIZE];
    }
    cairo_surface_mark_dirty(image);
    pl_pixels_set_image(self->sample, image, 0);
}

static void show_choice(PlPalettePage *self)
{
    guint32 colours[PL_NES_N_COLOURS];
    g_autofree char *file = read_file(colours);
    const char *listed = gtk_string_list_get_string(self->names, CHOICE_FILE);

    self->is_showing = TRUE;
    if (g_strcmp0(file, listed) != 0)
        gtk_string_list_splice(self->names, CHOICE_FILE, listed != NULL,
                               (const char *[]){ file, NULL });
    adw_combo_row_set_selected(self->choice, read_choice(colours));
    show_sample(self, colours);
    self->is_showing = FALSE;
}

static void choose(PlPalettePage *self)
{
    guint choice = adw_combo_row_get_selected(self->choice);

    if (!self->is_showing && choice <= CHOICE_FILE)
        g_settings_set_string(pl_settings_get(), KEY_CHOICE,
                              choice == CHOICE_FILE ? FILE_ID : pl_master_name(choice)->id);
}

static void take_file(gpointer window, const PlAnswer *answer, gpointer unused)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = pl_pal_load(answer->file, &error);
    g_autofree char *base = g_file_get_basename(answer->file);
    g_autofree char *name = g_filename_display_name(base);

    if (bytes == NULL) {
        g_autofree char *heading = g_strdup_printf(_("Could Not Load “%s”"), name);

        pl_dialog_tell(window, heading, error->message);
        return;
    }
    g_settings_set(pl_settings_get(), KEY_FILE, "(s@ay)", name,
                   g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, bytes, TRUE));
    g_settings_set_string(pl_settings_get(), KEY_CHOICE, FILE_ID);
}

static void ask_for_file(PlPalettePage *self)
{
    static const PlFileType type = { N_("Master Palettes"), { "pal" } };
    GtkRoot *window = gtk_widget_get_root(GTK_WIDGET(self));

    pl_choose_file(window, &(PlFileRequest){ _("Load a Master Palette"), &type },
                   (PlReply){ take_file, window });
}

static void pl_palette_page_class_init(PlPalettePageClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    g_type_ensure(PL_TYPE_PIXELS);
    gtk_widget_class_set_template_from_resource(widget_class, "/plumbline/ui/pl-palette-page.ui");
    gtk_widget_class_bind_template_child(widget_class, PlPalettePage, choice);
    gtk_widget_class_bind_template_child(widget_class, PlPalettePage, names);
    gtk_widget_class_bind_template_child(widget_class, PlPalettePage, sample);
    gtk_widget_class_bind_template_callback(widget_class, choose);
    gtk_widget_class_bind_template_callback(widget_class, ask_for_file);
}

static void pl_palette_page_init(PlPalettePage *self)
{
    self->is_showing = TRUE;
    gtk_widget_init_template(GTK_WIDGET(self));
    for (PlMaster master = 0; master < PL_N_MASTERS; master++)
        gtk_string_list_append(self->names, _(pl_master_name(master)->label));
    pl_settings_follow_palette(self, G_CALLBACK(show_choice));
    show_choice(self);
}

AdwPreferencesPage *pl_palette_page_new(void)
{
    return g_object_new(pl_palette_page_get_type(), NULL);
}
