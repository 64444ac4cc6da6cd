/* Areas on their way in and out of the window: area files, other ROMs, and pictures. */
#include "app/window/pl-window-files.h"

#include <glib/gi18n.h>

#include "app/window/pl-area-list.h"
#include "game/io/pl-open.h"
#include "game/model/pl-exchange.h"
#include "render/pl-png.h"

static const PlFileType area_type = { N_("Areas (JSON or GreatEd’s .bin)"), { "json", "bin" } };
static const PlFileType picture_type = { N_("PNG Pictures"), { "png" } };
static const PlFileType importable_type = {
    N_("Areas and ROMs"),
    { "json", "bin", "nes", "fds", "qd", "unh", "zip" },
};

static const PlGame *get_game(PlWindow *self)
{
    return pl_document_get_game(pl_window_get_document(self));
}

/* Export */

static void choose_for_area(PlWindow *self, const char *title, const PlFileType *type,
                            PlFileFunc func)
{
    g_autofree char *stem =
        pl_place_get_file_stem(get_game(self), pl_document_get_place(pl_window_get_document(self)));
    g_autofree char *name = g_strconcat(stem, ".", type->suffixes[0], NULL);

    pl_window_choose_output(self, title, type, name, func);
}

static void export(PlWindow *self, GFile *file, GBytes *contents)
{
    g_autofree char *name = pl_file_get_display_name(file);

    if (pl_window_write_output(self, file, contents))
        pl_window_toast_printf(self, _("Exported “%s”"), name);
}

static void area_file_chosen(gpointer self, GFile *file, gpointer data)
{
    if (file == NULL)
        return;

    g_autoptr(GError) error = NULL;
    g_autofree char *name = g_file_get_basename(file);
    g_autoptr(GBytes) contents = pl_game_export_area(
        get_game(self), pl_document_get_area(pl_window_get_document(self)), name, &error);
    if (contents == NULL)
        pl_dialog_tell(self, _("Could Not Export"), error->message);
    else
        export(self, file, contents);
}

void pl_window_export_area(PlWindow *self)
{
    choose_for_area(self, _("Export Area"), &area_type, area_file_chosen);
}

static void picture_file_chosen(gpointer self, GFile *file, gpointer data)
{
    if (file == NULL)
        return;

    PlDocument *document = pl_window_get_document(self);
    PlContext context = pl_document_get_context(document);
    g_autoptr(GBytes) png =
        pl_png_from_area(get_game(self), pl_document_get_area(document),
                         pl_document_get_place(document), &context, PL_RENDER_ALL, 1);
    export(self, file, png);
}

void pl_window_export_area_picture(PlWindow *self)
{
    choose_for_area(self, _("Export Picture of the Area"), &picture_type, picture_file_chosen);
}

static gboolean write_picture(const PlGame *game, const PlArea *area, GFile *folder, GError **error)
{
    PlPlace place = pl_game_get_first_place(game, area->id);
    PlContext context = pl_area_get_context(area, place.world);
    g_autofree char *stem = pl_place_get_file_stem(game, &place);
    g_autoptr(GFile) file = pl_file_find_unused(folder, stem, ".png");
    g_autoptr(GBytes) png = pl_png_from_area(game, area, &place, &context, PL_RENDER_ALL, 1);

    return pl_file_write(file, png, error);
}

/* The pictures are made one at a time, between the window's other work. */
typedef struct {
    PlWindow *window; /* weak */
    PlGame *game;
    GFile *folder;
    guint next;
} Album;

static void free_album(gpointer data)
{
    Album *album = data;

    g_clear_weak_pointer(&album->window);
    pl_game_free(album->game);
    g_object_unref(album->folder);
    g_free(album);
}

static gboolean add_to_album(gpointer data)
{
    Album *album = data;
    g_autoptr(GError) error = NULL;
    g_autofree char *name = pl_file_get_display_name(album->folder);

    if (write_picture(album->game, pl_game_get_area_at(album->game, album->next), album->folder,
                      &error) &&
        ++album->next < pl_game_get_n_areas(album->game))
        return G_SOURCE_CONTINUE;

    if (album->window != NULL && error != NULL)
        pl_dialog_tell(album->window, _("Could Not Export"), error->message);
    else if (album->window != NULL)
        pl_window_toast_printf(album->window, _("Exported a picture of each area into “%s”"), name);
    return G_SOURCE_REMOVE;
}

static void album_chosen(gpointer self, GFile *folder, gpointer data)
{
    g_autoptr(GError) error = NULL;

    if (folder == NULL)
        return;
    if (!g_file_query_exists(folder, NULL) && !g_file_make_directory(folder, NULL, &error)) {
        pl_dialog_tell(self, _("Could Not Export"), error->message);
        return;
    }

    Album *album = g_new0(Album, 1);
    album->game = pl_game_copy(get_game(self));
    album->folder = g_object_ref(folder);
    g_set_weak_pointer(&album->window, self);
    g_idle_add_full(G_PRIORITY_LOW, add_to_album, album, free_album);
}

void pl_window_export_game_pictures(PlWindow *self)
{
    g_autoptr(GFile) parent = pl_document_file_get_folder(pl_window_get_storage(self));
    g_autofree char *stem = pl_document_file_get_stem(pl_window_get_storage(self));
    /* Translators: the name of a folder with pictures of the game %s. */
    g_autofree char *wanted = g_strdup_printf(_("%s pictures"), stem);
    g_autoptr(GFile) folder = pl_file_find_unused(parent, wanted, "");
    g_autofree char *name = pl_file_get_display_name(folder);

    pl_window_choose_output(self, _("New Folder for the Pictures"), NULL, name, album_chosen);
}

/* Import */

/* Takes @area; without one, @error says why. */
static void finish_import(PlWindow *self, PlArea *area, const GError *error)
{
    PlDocument *document = pl_window_get_document(self);

    if (area == NULL) {
        pl_dialog_tell(self, _("Could Not Import"), error->message);
        return;
    }

    pl_document_set_selection(document, NULL, 0);

    g_autofree char *caveats = pl_game_import_area(
        pl_document_begin_edit(document, _("Import Area")), pl_document_get_place(document), area);
    pl_document_commit(document);
    pl_area_unref(area);

    if (caveats != NULL)
        pl_dialog_tell(self, _("Area Imported"), caveats);
    else
        pl_window_toast(self, _("Area imported"));
}

typedef struct {
    PlGame *game;
    PlAreaList *list;
} Donor;

static void free_donor(gpointer data)
{
    pl_game_free(((Donor *)data)->game);
    g_free(data);
}

static void area_picked(gpointer self, const char *response, gpointer data)
{
    const Donor *donor = data;
    g_autoptr(GError) error = NULL;

    if (!g_str_equal(response, "import"))
        return;
    PlArea *area = pl_game_convert_area(get_game(self), donor->game,
                                        pl_area_list_get_selected(donor->list), &error);
    finish_import(self, area, error);
}

/* Takes @game. */
static void pick_area(PlWindow *self, PlGame *game)
{
    Donor donor = { game, pl_area_list_new() };
    g_autoptr(GArray) areas = pl_game_list_areas_as_played(game);
    g_autofree char *target = pl_game_describe_area(
        get_game(self), pl_document_get_place(pl_window_get_document(self))->area);
    g_autofree char *body = g_strdup_printf(_("It takes the place of %s."), target);
    PlQuestion question = {
        _("Import Which Area?"),
        body,
        { { "cancel", _("_Cancel") }, { "import", _("_Import"), ADW_RESPONSE_SUGGESTED } },
        GTK_WIDGET(donor.list),
    };

    for (guint i = 0; i < areas->len; i++) {
        const PlArea *area = pl_game_get_area(game, g_array_index(areas, PlId, i));
        pl_area_list_add(donor.list, game, area->id, _(pl_area_type_name(area->type)->label));
    }
    pl_dialog_ask(self, &question, area_picked, g_memdup2(&donor, sizeof donor), free_donor);
    gtk_widget_grab_focus(GTK_WIDGET(donor.list));
}

static void import_entry(PlWindow *self, GFile *file, const char *entry)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PlRom) rom = pl_rom_load(file, entry, &error);
    PlGame *game = rom != NULL ? pl_game_new(rom, &error) : NULL;

    if (game != NULL) {
        pick_area(self, game);
    } else if (g_error_matches(error, PL_ROM_ERROR, PL_ROM_ERROR_AMBIGUOUS)) {
        pl_window_choose_entry(self, file, PL_WANT_ROM, import_entry);
    } else if (g_error_matches(error, PL_ROM_ERROR, PL_ROM_ERROR_FOREIGN)) {
        PlId id = pl_document_get_place(pl_window_get_document(self))->area;
        g_clear_error(&error);
        PlArea *area = pl_game_read_area(get_game(self), id, file, &error);
        finish_import(self, area, error);
    } else {
        finish_import(self, NULL, error);
    }
}

void pl_window_import(PlWindow *self, GFile *file)
{
    import_entry(self, file, NULL);
}

static void import_chosen(gpointer self, GFile *file, gpointer data)
{
    if (file != NULL)
        pl_window_import(self, file);
}

void pl_window_choose_import(PlWindow *self)
{
    g_autoptr(GFile) folder = pl_document_file_get_folder(pl_window_get_storage(self));
    PlFileRequest request = { _("Import Area"), GTK_FILE_CHOOSER_ACTION_OPEN, &importable_type,
                              folder };

    pl_choose_file(self, &request, import_chosen, NULL, NULL);
}
