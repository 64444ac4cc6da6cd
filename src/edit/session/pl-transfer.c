#include "edit/session/pl-transfer.h"

#include <glib/gi18n.h>

#include "edit/files/pl-clean-roms.h"
#include "edit/session/pl-advice.h"
#include "edit/session/pl-opening.h"
#include "game/build/pl-grid-exchange.h"
#include "game/build/pl-misfits.h"
#include "game/io/pl-gain.h"
#include "game/io/pl-open.h"
#include "game/io/pl-save.h"
#include "game/model/pl-exchange.h"
#include "game/parts/pl-differences.h"
#include "game/parts/pl-keys.h"
#include "level/model/pl-language.h"
#include "render/pl-png.h"
#include "rom/pl-patch.h"

#define MOST_NAMED_SETTINGS 2

static const PlFileType patch_type = { N_("Patches (BPS or IPS)"), { "bps", "ips" } };
static const PlFileType area_type = {
    N_("Areas (JSON, GreatEd’s .bin, or letters in .txt)"),
    { "json", "bin", "txt" },
};
static const PlFileType picture_type = { N_("PNG Pictures"), { "png" } };
static const PlFileType importable_type = {
    N_("Areas, Grids and ROMs"),
    { "json", "bin", "txt", "nes", "fds", "qd", "unh", "zip" },
};

static const PlPlace *get_place(PlSession *session)
{
    return pl_document_get_place(pl_session_get_document(session));
}

/* Writing */

static void tell_failure(PlSession *session, const GError *error)
{
    pl_session_tell(session, _("Could Not Export"), error->message);
}

/* Without @stem, the name is that of the shown area. */
static void choose_output(PlSession *session, const char *title, const PlFileType *type,
                          const char *stem, PlAnswerFunc func)
{
    g_autofree char *area =
        pl_place_get_file_stem(pl_session_get_game(session), get_place(session));
    g_autofree char *name = g_strconcat(stem != NULL ? stem : area, ".", type->suffixes[0], NULL);

    pl_session_choose_file(session, (PlFileRequest){ title, type, .name = name },
                           (PlReply){ func, session });
}

/* Returns: (transfer full): words for what was done, or NULL once the user knows why not */
static char *write_output(PlSession *session, GFile *file, GBytes *contents)
{
    GFile *own = pl_document_file_get_origin(pl_session_get_file(session))->file;
    g_autofree char *name = pl_file_get_display_name(file);
    g_autoptr(GError) error = NULL;

    if (own != NULL && pl_file_is_same(file, own))
        g_set_error_literal(&error, G_FILE_ERROR, G_FILE_ERROR_EXIST,
                            _("That is the open game’s own file. Choose another name."));
    else if (pl_output_write(file, contents, &error))
        return g_strdup_printf(_("Exported “%s”"), name);
    tell_failure(session, error);
    return NULL;
}

static void export_contents(PlSession *session, GFile *file, GBytes *contents)
{
    g_autofree char *done = write_output(session, file, contents);

    if (done != NULL)
        pl_session_say(session, "%s", done);
}

void pl_transfer_export(PlSession *session, GFile *file, GBytes *contents, const GError *error)
{
    if (contents != NULL)
        export_contents(session, file, contents);
    else
        tell_failure(session, error);
}

/* Patches */

static void tell_needed_base(PlSession *session, const char *heading, PlRom *needed)
{
    guint n_errors =
        pl_problems_count_errors(pl_workspace_get_problems(pl_session_get_workspace(session)));
    g_autofree char *release = pl_clean_roms_describe(needed);
    g_autofree char *description = pl_patch_describe_base(needed);
    g_autofree char *quote = g_strdup_printf("%s\n%s", release, description);
    g_autoptr(GString) body = g_string_new(NULL);

    if (n_errors > 0)
        g_string_printf(body,
                        ngettext("Problems still lists %u error, which players may run into.",
                                 "Problems still lists %u errors, which players may run into.",
                                 n_errors),
                        n_errors);
    pl_phrase_add_sentence(body, _("Tell your players to apply the patch to this file:"));

    PlQuestion question = { heading, body->str, { { "close", _("_Close") } }, .quote = quote };
    pl_session_ask(session, &question, (PlReply){ 0 });
}

static void export_patch(gpointer session, const PlAnswer *answer, gpointer data);

static void patch_file_chosen(gpointer session, const PlAnswer *answer, gpointer data)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *name = pl_file_get_display_name(answer->file);
    g_autoptr(PlRom) hack = pl_game_build_rom(pl_session_get_game(session), &error);
    PlPatchFormat format;

    if (hack == NULL || !pl_patch_format_from_name(name, &format, &error)) {
        tell_failure(session, error);
        return;
    }

    g_autoptr(PlGame) base = pl_opening_need_base(session, export_patch);
    if (base == NULL)
        return;
    if (!pl_patch_check_format(format, pl_game_get_rom(base), hack, &error)) {
        tell_failure(session, error);
        return;
    }

    g_autoptr(PlRom) needed = NULL;
    g_autoptr(GBytes) patch = pl_patch_create(format, pl_game_get_rom(base), hack, &needed);
    g_autofree char *done = write_output(session, answer->file, patch);
    if (done != NULL)
        tell_needed_base(session, done, needed);
}

static void export_patch(gpointer session, const PlAnswer *answer, gpointer data)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PlRom) hack = pl_game_build_rom(pl_session_get_game(session), &error);
    g_autoptr(PlGame) base = hack != NULL ? pl_opening_need_base(session, export_patch) : NULL;
    g_autofree char *stem = pl_document_file_get_stem(pl_session_get_file(session));

    if (hack == NULL)
        tell_failure(session, error);
    else if (base != NULL)
        choose_output(session, _("Export Patch"), &patch_type, stem, patch_file_chosen);
}

/* An error that was saved as work in progress is still none to hand to players. */
static void export_patch_action(GSimpleAction *action, GVariant *parameter, gpointer session)
{
    pl_advice_ask_about_errors(session,
                               pl_document_file_get_first_rom(pl_session_get_file(session)),
                               _("_Export Anyway"), (PlReply){ export_patch, session });
}

/* Changed Areas */

/* Returns: (transfer full) (nullable): the first few settings of a part that differ */
static char *name_changed_settings(const PlGame *game, const PlGame *base, PlPartId part)
{
    g_autoptr(GArray) ours = pl_game_list_part_settings(game, part);
    g_autoptr(GArray) theirs = pl_game_list_part_settings(base, part);
    g_autoptr(GString) names = g_string_new(NULL);
    guint count = 0;

    for (guint i = 0; i < ours->len; i++) {
        const PlSetting *setting = &g_array_index(ours, PlSetting, i);

        if (g_strcmp0(setting->value, pl_settings_get_value(theirs, setting->key)) == 0)
            continue;
        if (count < MOST_NAMED_SETTINGS)
            g_string_append_printf(names, "%s%s", count > 0 ? " · " : "", setting->label);
        count++;
    }
    if (count <= MOST_NAMED_SETTINGS)
        return count > 0 ? g_strdup(names->str) : NULL;
    count -= MOST_NAMED_SETTINGS;
    /* Translators: %s is a list of settings. */
    return g_strdup_printf(ngettext("%s · and %u more", "%s · and %u more", count), names->str,
                           count);
}

static GArray *list_choices(const PlGame *game, const PlGame *base)
{
    g_autoptr(GArray) changes = pl_game_list_differences(game, base);
    GArray *choices = pl_choices_new();

    for (guint i = 0; i < changes->len; i++) {
        const PlDifference *change = &g_array_index(changes, PlDifference, i);
        g_autofree char *name =
            change->area != PL_NO_ID ? pl_game_describe_area(game, change->area) : NULL;
        g_autofree char *settings =
            change->part != PL_N_PARTS ? name_changed_settings(game, base, change->part) : NULL;

        if (name != NULL)
            pl_choices_add(choices, name, change->text->str, change->area);
        else
            pl_choices_add(choices, change->text->str, settings, PL_NO_ID);
    }
    return choices;
}

static void difference_chosen(gpointer session, const PlAnswer *answer, gpointer data)
{
    const PlGame *game = pl_session_get_game(session);

    if (answer->choice != NULL && pl_game_get_area(game, answer->choice->area) != NULL) {
        PlPlace place = pl_game_get_first_place(game, answer->choice->area);
        pl_document_set_place(pl_session_get_document(session), &place, NULL);
    }
}

/* A hack may differ in what is no part of a game, such as its code. */
static void tell_no_differences(PlSession *session, const PlGame *base, const char *release)
{
    g_autoptr(PlGame) saved = pl_game_open_as_saved(pl_session_get_game(session));
    g_autoptr(GBytes) ours = pl_rom_get_content(pl_game_get_rom(saved));
    g_autoptr(GBytes) theirs = pl_rom_get_content(pl_game_get_rom(base));

    pl_session_say(session,
                   g_bytes_equal(ours, theirs)
                       ? _("Nothing differs from %s")
                       : _("Only bytes that Plumbline does not edit differ from %s"),
                   release);
}

static void show_differences(gpointer session, const PlAnswer *answer, gpointer data)
{
    g_autoptr(PlGame) base = pl_opening_need_base(session, show_differences);
    if (base == NULL)
        return;

    const char *release = _(pl_game_get_layout(base)->release);
    g_autoptr(GArray) choices = list_choices(pl_session_get_game(session), base);
    g_autofree char *body = g_strdup_printf(_("What differs from %s:"), release);
    PlQuestion question = {
        _("Changed Areas"),
        body,
        { { "close", _("_Close") }, { "show", _("_Show Area"), PL_RESPONSE_SUGGESTED } },
        choices,
        pl_session_get_game(session),
    };

    if (choices->len == 0) {
        tell_no_differences(session, base, release);
        return;
    }
    /* Areas come first, so there is none to show. */
    if (g_array_index(choices, PlChoice, 0).area == PL_NO_ID)
        question.responses[1].id = NULL;
    pl_session_ask(session, &question, (PlReply){ difference_chosen, session });
}

static void show_differences_action(GSimpleAction *action, GVariant *parameter, gpointer session)
{
    show_differences(session, NULL, NULL);
}

/* The shown area */

static void area_file_chosen(gpointer session, const PlAnswer *answer, gpointer data)
{
    const PlArea *area = pl_document_get_area(pl_session_get_document(session));
    g_autoptr(GError) error = NULL;
    g_autofree char *name = g_file_get_basename(answer->file);
    g_autoptr(GBytes) contents = pl_game_export_area_in(pl_session_get_game(session), area,
                                                        get_place(session)->world, name, &error);

    pl_transfer_export(session, answer->file, contents, error);
}

static void export_area_action(GSimpleAction *action, GVariant *parameter, gpointer session)
{
    choose_output(session, _("Export Area"), &area_type, NULL, area_file_chosen);
}

static void picture_file_chosen(gpointer session, const PlAnswer *answer, gpointer data)
{
    PlDocument *document = pl_session_get_document(session);
    PlContext context = pl_document_get_context(document);
    g_autoptr(GBytes) png =
        pl_png_from_area(pl_document_get_game(document), pl_document_get_area(document),
                         pl_document_get_place(document), &context, PL_RENDER_ALL, 1);

    export_contents(session, answer->file, png);
}

static void export_picture_action(GSimpleAction *action, GVariant *parameter, gpointer session)
{
    choose_output(session, _("Export Picture of the Area"), &picture_type, NULL,
                  picture_file_chosen);
}

/* Pictures of the whole game, made one at a time between the window's other work */

typedef struct {
    PlSession *session; /* weak */
    PlGame *game;
    GFile *folder;
    guint next;
} Album;

static void free_album(gpointer data)
{
    Album *album = data;

    g_clear_weak_pointer(&album->session);
    pl_game_free(album->game);
    g_object_unref(album->folder);
    g_free(album);
}

static gboolean add_to_album(gpointer data)
{
    Album *album = data;
    const PlArea *area = pl_game_get_area_at(album->game, album->next);
    PlPlace place = pl_game_get_first_place(album->game, area->id);
    PlContext context = pl_area_get_context(area, place.world);
    g_autoptr(GBytes) png = pl_png_from_area(album->game, area, &place, &context, PL_RENDER_ALL, 1);
    g_autofree char *stem = pl_place_get_file_stem(album->game, &place);
    g_autoptr(GFile) file = pl_file_find_unused(album->folder, stem, ".png");
    g_autofree char *name = pl_file_get_display_name(album->folder);
    g_autoptr(GError) error = NULL;

    if (pl_file_write(file, png, &error) && ++album->next < pl_game_get_n_areas(album->game))
        return G_SOURCE_CONTINUE;

    if (album->session != NULL && error != NULL)
        tell_failure(album->session, error);
    else if (album->session != NULL)
        pl_session_say(album->session, _("Exported a picture of each area into “%s”"), name);
    return G_SOURCE_REMOVE;
}

static void album_chosen(gpointer session, const PlAnswer *answer, gpointer data)
{
    GFile *folder = answer->file;
    g_autoptr(GError) error = NULL;

    if (!g_file_query_exists(folder, NULL) && !g_file_make_directory(folder, NULL, &error)) {
        tell_failure(session, error);
        return;
    }

    Album *album = g_new0(Album, 1);
    album->game = pl_game_copy(pl_session_get_game(session));
    album->folder = g_object_ref(folder);
    g_set_weak_pointer(&album->session, session);
    g_idle_add_full(G_PRIORITY_LOW, add_to_album, album, free_album);
}

static void export_pictures_action(GSimpleAction *action, GVariant *parameter, gpointer session)
{
    g_autoptr(GFile) parent = pl_document_file_get_folder(pl_session_get_file(session));
    g_autofree char *stem = pl_document_file_get_stem(pl_session_get_file(session));
    /* Translators: the name of a folder with pictures of the game %s. */
    g_autofree char *wanted = g_strdup_printf(_("%s pictures"), stem);
    g_autoptr(GFile) folder = pl_file_find_unused(parent, wanted, "");
    g_autofree char *name = pl_file_get_display_name(folder);

    pl_session_choose_file(session,
                           (PlFileRequest){ _("New Folder for the Pictures"), .name = name },
                           (PlReply){ album_chosen, session });
}

/* Importing an area */

/* @caveats is nullable. */
static void tell_import(PlSession *session, const char *caveats)
{
    const PlGame *game = pl_session_get_game(session);
    PlAbilities lacking = 0;
    g_autofree char *misfits =
        pl_game_describe_misfits(game, get_place(session)->area, NULL, &lacking);
    g_autoptr(GString) text = g_string_new(caveats);

    if (misfits != NULL)
        pl_phrase_add_sentence(text, misfits);
    if (pl_game_needs_expand_for(game, lacking))
        pl_advice_offer_expansion(session, text->str, NULL);
    else if (text->len > 0)
        pl_session_tell(session, _("Area Imported"), text->str);
    else
        pl_session_say(session, _("Area imported"));
}

/* Without @area, @error says why. */
static void finish_import(PlSession *session, const PlArea *area, const GError *error)
{
    PlDocument *document = pl_session_get_document(session);

    if (area == NULL) {
        pl_session_tell(session, _("Could Not Import"), error->message);
        return;
    }

    pl_document_set_selection(document, NULL, 0);

    g_autofree char *caveats = pl_game_import_area(
        pl_document_begin_edit(document, _("Import Area")), pl_document_get_place(document), area);
    pl_document_commit(document);
    tell_import(session, caveats);
}

/* The area is fitted as the game draws it, whatever the preview shows. */
static void import_grid(PlSession *session, const PlGridFile *grid)
{
    PlDocument *document = pl_session_get_document(session);
    PlContext context =
        pl_area_get_context(pl_document_get_area(document), get_place(session)->world);

    pl_document_set_selection(document, NULL, 0);

    g_autoptr(PlGridImport) import = pl_game_import_grid(
        pl_document_begin_edit(document, _("Import Area")), get_place(session), &context, grid);
    pl_document_commit(document);

    g_autofree char *advice = pl_grid_import_advise(import);
    if (pl_grid_import_is_whole(import))
        pl_session_say(session,
                       ngettext("Area imported: every cell, in %d byte",
                                "Area imported: every cell, in %d bytes", import->fit->n_bytes),
                       import->fit->n_bytes);
    else
        pl_session_tell(session, _("Area Imported"), advice);
}

static void import_area_or_grid(PlSession *session, GFile *file)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) contents = pl_file_read(file, PL_AREA_FILE_MAX_SIZE, &error);
    g_autoptr(PlGridFile) grid = NULL;
    g_autoptr(PlArea) area = NULL;

    if (contents != NULL && pl_file_holds_grid(file, contents))
        grid = pl_grid_file_load(file, contents, &error);
    else if (contents != NULL)
        area = pl_game_read_area(pl_session_get_game(session), get_place(session)->area, file,
                                 contents, &error);
    if (grid != NULL)
        import_grid(session, grid);
    else
        finish_import(session, area, error);
}

static void area_chosen(gpointer session, const PlAnswer *answer, gpointer donor)
{
    if (answer->choice == NULL)
        return;

    g_autoptr(GError) error = NULL;
    g_autoptr(PlArea) area =
        pl_game_convert_area(pl_session_get_game(session), donor, answer->choice->area, &error);
    finish_import(session, area, error);
}

/* Takes @donor. */
static void choose_area(PlSession *session, PlGame *donor)
{
    g_autoptr(GArray) areas = pl_game_list_areas_as_played(donor);
    g_autoptr(GArray) choices = pl_choices_new();
    g_autofree char *target =
        pl_game_describe_area(pl_session_get_game(session), get_place(session)->area);
    g_autofree char *body = g_strdup_printf(_("It takes the place of %s."), target);
    PlQuestion question = {
        _("Import Which Area?"),
        body,
        { { "cancel", _("_Cancel") }, { "import", _("_Import"), PL_RESPONSE_SUGGESTED } },
        choices,
        donor,
    };

    for (guint i = 0; i < areas->len; i++) {
        const PlArea *area = pl_game_get_area(donor, g_array_index(areas, PlId, i));
        g_autofree char *title = pl_game_describe_area(donor, area->id);

        pl_choices_add(choices, title, _(pl_area_type_name(area->type)->label), area->id);
    }
    pl_session_ask(session, &question,
                   (PlReply){ area_chosen, session, donor, (GDestroyNotify)pl_game_free });
}

static void import(PlSession *session, GFile *file, const char *entry);

static void entry_chosen(gpointer session, const PlAnswer *answer, gpointer file)
{
    if (answer->choice != NULL)
        import(session, file, answer->choice->title);
}

static void import(PlSession *session, GFile *file, const char *entry)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PlRom) rom = pl_rom_load(file, entry, &error);
    PlGame *donor = rom != NULL ? pl_game_new(rom, &error) : NULL;

    if (donor != NULL) {
        choose_area(session, donor);
    } else if (g_error_matches(error, PL_ROM_ERROR, PL_ROM_ERROR_AMBIGUOUS)) {
        pl_opening_choose_entry(
            session, file, PL_WANT_ROM,
            (PlReply){ entry_chosen, session, g_object_ref(file), g_object_unref });
    } else if (g_error_matches(error, PL_ROM_ERROR, PL_ROM_ERROR_FOREIGN)) {
        import_area_or_grid(session, file);
    } else {
        finish_import(session, NULL, error);
    }
}

static void import_file_chosen(gpointer session, const PlAnswer *answer, gpointer data)
{
    import(session, answer->file, NULL);
}

static void import_area_action(GSimpleAction *action, GVariant *parameter, gpointer session)
{
    pl_session_choose_file(session, (PlFileRequest){ _("Import Area"), &importable_type },
                           (PlReply){ import_file_chosen, session });
}

static gboolean can_import(PlSession *session)
{
    PlDocument *document = pl_session_get_document(session);

    return document != NULL && pl_document_is_editable(document);
}

static gboolean is_area_file(GFile *file)
{
    g_autofree char *name = pl_file_get_display_name(file);
    g_autofree char *lower = g_ascii_strdown(name, -1);
    g_autoptr(PlRom) rom = pl_rom_load(file, NULL, NULL);

    return rom == NULL && (g_str_has_suffix(lower, ".json") || g_str_has_suffix(lower, ".bin") ||
                           pl_grid_file_is_named(name));
}

void pl_transfer_drop(PlSession *session, GFile *file)
{
    if (can_import(session) && is_area_file(file))
        import(session, file, NULL);
    else
        pl_opening_open(session, file);
}

/* Actions */

static void update_actions(PlSession *session)
{
    pl_session_enable(session, pl_session_get_document(session) != NULL, "export-patch",
                      "show-differences", "export-area", "export-picture", "export-pictures", NULL);
    pl_session_enable(session, can_import(session), "import-area", NULL);
}

void pl_transfer_attach(PlSession *session)
{
    static const GActionEntry actions[] = {
        { "export-patch", export_patch_action },
        { "show-differences", show_differences_action },
        { "export-area", export_area_action },
        { "export-picture", export_picture_action },
        { "export-pictures", export_pictures_action },
        { "import-area", import_area_action },
    };

    pl_session_add_actions(session, actions, G_N_ELEMENTS(actions), session);
    g_signal_connect(session, "document-changed", G_CALLBACK(update_actions), NULL);
    pl_session_follow(session, "place-changed", G_CALLBACK(update_actions), session);
    update_actions(session);
}
