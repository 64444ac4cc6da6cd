/* All that needs the clean game: opening and exporting patches, and showing what differs. */
#include "app/window/pl-window-files.h"

#include <glib/gi18n.h>

#include "app/widgets/pl-panel.h"
#include "app/window/pl-area-list.h"
#include "edit/files/pl-clean-roms.h"
#include "game/io/pl-save.h"
#include "game/layout/pl-finder.h"
#include "game/layout/pl-release.h"
#include "game/parts/pl-differences.h"
#include "level/model/pl-language.h"
#include "rom/pl-ips.h"
#include "rom/pl-patch.h"

static const PlFileType patch_type = { N_("Patches (BPS or IPS)"), { "bps", "ips" } };

/* Asking for the clean ROM */

/* What waits for the answer: a patch to open or, without one, a command to run again. */
typedef struct {
    GBytes *patch;
    PlFileOrigin origin;
    void (*retry)(PlWindow *self);
    PlRom *chosen; /* nullable: the last ROM that the patch was tried on */
} Errand;

static void clear_errand(gpointer data)
{
    Errand *errand = data;

    g_clear_pointer(&errand->patch, g_bytes_unref);
    g_clear_pointer(&errand->chosen, pl_rom_unref);
    pl_file_origin_clear(&errand->origin);
}

static void release_errand(gpointer errand)
{
    g_rc_box_release_full(errand, clear_errand);
}

static Errand *new_errand(GBytes *patch, const PlFileOrigin *origin, void (*retry)(PlWindow *self))
{
    Errand *errand = g_rc_box_new0(Errand);

    errand->retry = retry;
    if (patch != NULL) {
        errand->patch = g_bytes_ref(patch);
        errand->origin = pl_file_origin_copy(origin);
    }
    return errand;
}

static void ask_for_clean_rom(PlWindow *self, const char *reason, Errand *errand);
static void offer_fits(PlWindow *self, GArray *fits, const PlFileOrigin *origin);

static char *describe_release(PlRom *rom)
{
    g_autoptr(PlLayout) layout = pl_layout_find(rom, NULL);

    return layout != NULL ? g_strdup(_(layout->release)) : pl_patch_describe_base(rom);
}

static void show_patched(PlWindow *self, const PlPatchFit *fit, const PlFileOrigin *origin)
{
    PlWindow *window = pl_window_open_rom(self, fit->patched, origin);
    g_autofree char *release = describe_release(fit->base);

    if (window != NULL)
        pl_window_toast_printf(window, _("Patch applied to a copy of %s"), release);
    if (window != NULL && fit->may_be_shifted)
        pl_window_toast(window, _("The patch may be 16 bytes off if its disk had another header"));
}

static void use_clean_rom(PlWindow *self, PlRom *base, Errand *errand)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PlLayout) layout = pl_layout_find(base, &error);

    if (errand->patch != NULL) {
        g_clear_error(&error);
        g_clear_pointer(&errand->chosen, pl_rom_unref);
        errand->chosen = pl_rom_ref(base);

        g_auto(PlPatchFit) fit = { 0 };
        gboolean fits = pl_patch_fit(errand->patch, base, &fit, &error);
        /* The base of an add-on is itself a hack, and must not become that of our own patches. */
        if (fits && layout != NULL && pl_layout_is_clean_release(layout))
            pl_clean_roms_remember(base, NULL);
        if (fits)
            show_patched(self, &fit, &errand->origin);
    } else if (layout != NULL && pl_clean_roms_remember(base, &error)) {
        if (errand->retry != NULL)
            errand->retry(self);
        else
            pl_window_toast_printf(self, _("Patches now use this copy of %s"), _(layout->release));
    }
    if (error != NULL)
        ask_for_clean_rom(self, error->message, g_rc_box_acquire(errand));
}

static void clean_rom_chosen(gpointer self, GFile *file, gpointer errand)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PlRom) base = file != NULL ? pl_rom_load(file, NULL, &error) : NULL;

    if (base != NULL)
        use_clean_rom(self, base, errand);
    else if (error != NULL)
        ask_for_clean_rom(self, error->message, g_rc_box_acquire(errand));
}

/* Takes @errand. */
static void choose_clean_rom(PlWindow *self, Errand *errand)
{
    PlFileRequest request = { _("Choose the Clean ROM"), GTK_FILE_CHOOSER_ACTION_OPEN,
                              &pl_rom_file_type };

    pl_choose_file(self, &request, clean_rom_chosen, errand, release_errand);
}

static void clean_rom_answered(gpointer self, const char *response, gpointer data)
{
    Errand *errand = data;

    if (g_str_equal(response, "choose")) {
        choose_clean_rom(self, g_rc_box_acquire(errand));
    } else if (g_str_equal(response, "demo")) {
        g_autoptr(PlRom) demo = pl_demo_rom_new();
        use_clean_rom(self, demo, errand);
    } else if (g_str_equal(response, "force")) {
        g_autoptr(GArray) fits = pl_clean_roms_force(errand->patch, errand->chosen);
        offer_fits(self, fits, &errand->origin);
    }
}

/* Takes @errand. */
static void ask_for_clean_rom(PlWindow *self, const char *reason, Errand *errand)
{
    g_autofree char *body = g_strdup_printf(
        _("%s\n\nPlumbline keeps a copy of the clean ROM, and will not ask again."), reason);
    PlQuestion question = { _("The Clean ROM Is Needed"), body, { { "cancel", _("_Cancel") } } };
    PlResponse *next = question.responses + 1;

    /* A BPS patch knows its base, even if that is the demo. */
    if (errand->patch != NULL && pl_ips_sniff(errand->patch)) {
        g_autoptr(GArray) forced = pl_clean_roms_force(errand->patch, errand->chosen);

        *next++ = (PlResponse){ "demo", _("Use the _Demo") };
        if (forced->len > 0)
            *next++ = (PlResponse){ "force", _("Open _Anyway") };
    }
    *next = (PlResponse){ "choose", _("Choose _ROM…"), ADW_RESPONSE_SUGGESTED };
    pl_dialog_ask(self, &question, clean_rom_answered, errand, release_errand);
}

void pl_window_choose_clean_rom(PlWindow *self)
{
    choose_clean_rom(self, new_errand(NULL, NULL, NULL));
}

/* Returns: (transfer full) (nullable): the clean game, or %NULL while the user is asked for it */
static PlGame *need_base(PlWindow *self, void (*retry)(PlWindow *self))
{
    PlGame *base = pl_clean_roms_find_base(pl_document_get_game(pl_window_get_document(self)));

    if (base == NULL)
        ask_for_clean_rom(self,
                          _("To tell what this hack has changed, Plumbline needs the unchanged "
                            "game: the same release, from the same region."),
                          new_errand(NULL, NULL, retry));
    return base;
}

/* Patches */

/* A patch that fits several games, while the user says which it is for. */
typedef struct {
    GArray *fits;
    GtkDropDown *releases;
    PlFileOrigin origin;
} BaseChoice;

static void free_base_choice(gpointer data)
{
    BaseChoice *choice = data;

    g_array_unref(choice->fits);
    pl_file_origin_clear(&choice->origin);
    g_free(choice);
}

static void show_fit(PlWindow *self, const GArray *fits, guint index, const PlFileOrigin *origin)
{
    show_patched(self, &g_array_index(fits, PlPatchFit, index), origin);
}

static void base_chosen(gpointer self, const char *response, gpointer data)
{
    BaseChoice *choice = data;

    if (g_str_equal(response, "apply"))
        show_fit(self, choice->fits, gtk_drop_down_get_selected(choice->releases), &choice->origin);
}

static void ask_which_base(PlWindow *self, GArray *fits, const PlFileOrigin *origin)
{
    GtkStringList *names = gtk_string_list_new(NULL);

    for (guint i = 0; i < fits->len; i++)
        gtk_string_list_take(names, describe_release(g_array_index(fits, PlPatchFit, i).base));

    GtkWidget *releases = gtk_drop_down_new(G_LIST_MODEL(names), NULL);
    BaseChoice choice = { g_array_ref(fits), GTK_DROP_DOWN(releases), pl_file_origin_copy(origin) };
    g_autofree char *body = g_strdup_printf(
        _("“%s” does not say which game it was made from, and fits more than one."), origin->name);
    PlQuestion question = {
        _("Which Game Is the Patch For?"),
        body,
        { { "cancel", _("_Cancel") }, { "apply", _("_Apply"), ADW_RESPONSE_SUGGESTED } },
        releases,
    };

    pl_widget_set_accessible_label(releases, question.heading);
    pl_dialog_ask(self, &question, base_chosen, g_memdup2(&choice, sizeof choice),
                  free_base_choice);
}

static void offer_fits(PlWindow *self, GArray *fits, const PlFileOrigin *origin)
{
    if (fits->len == 1)
        show_fit(self, fits, 0, origin);
    else if (fits->len > 1)
        ask_which_base(self, fits, origin);
}

void pl_window_open_patch(PlWindow *self, GBytes *patch, const PlFileOrigin *origin)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) fits = pl_clean_roms_apply(patch, &error);

    if (fits != NULL) {
        offer_fits(self, fits, origin);
    } else if (g_error_matches(error, PL_ROM_ERROR, PL_ROM_ERROR_WRONG_BASE)) {
        ask_for_clean_rom(self, error->message, new_errand(patch, origin, NULL));
    } else {
        pl_file_prefix_error(origin->file, &error);
        pl_window_show_failure(self, error);
    }
}

static PlRom *build_hack(PlWindow *self)
{
    g_autoptr(GError) error = NULL;
    PlRom *hack = pl_game_build_rom(pl_document_get_game(pl_window_get_document(self)), &error);

    if (hack == NULL)
        pl_dialog_tell(self, _("Could Not Export"), error->message);
    return hack;
}

static char *describe_export(PlWindow *self)
{
    guint n_errors = pl_problems_count_errors(pl_workspace_get_problems(self->workspace));
    GString *text = g_string_new(NULL);

    if (n_errors > 0)
        g_string_printf(text,
                        ngettext("Problems still lists %u error, which players may run into.",
                                 "Problems still lists %u errors, which players may run into.",
                                 n_errors),
                        n_errors);
    pl_phrase_add_sentence(text, _("Tell your players to apply the patch to this file:"));
    return g_string_free(text, FALSE);
}

static void tell_needed_base(PlWindow *self, GFile *file, PlRom *needed)
{
    g_autofree char *name = pl_file_get_display_name(file);
    g_autofree char *heading = g_strdup_printf(_("Exported “%s”"), name);
    g_autofree char *release = describe_release(needed);
    g_autofree char *description = pl_patch_describe_base(needed);
    g_autofree char *text = g_strdup_printf("%s\n%s", release, description);
    g_autofree char *body = describe_export(self);
    PlQuestion question = {
        heading,
        body,
        { { "close", _("_Close") } },
        g_object_new(GTK_TYPE_LABEL, "label", text, "selectable", TRUE, "wrap", TRUE, "wrap-mode",
                     PANGO_WRAP_WORD_CHAR, "justify", GTK_JUSTIFY_CENTER, NULL),
    };

    pl_dialog_ask(self, &question, NULL, NULL, NULL);
}

static void patch_file_chosen(gpointer self, GFile *file, gpointer data)
{
    if (file == NULL)
        return;

    g_autoptr(GError) error = NULL;
    g_autofree char *name = pl_file_get_display_name(file);
    PlPatchFormat format;
    if (!pl_patch_format_from_name(name, &format, &error)) {
        pl_dialog_tell(self, _("Could Not Export"), error->message);
        return;
    }

    g_autoptr(PlGame) base = need_base(self, pl_window_export_patch);
    g_autoptr(PlRom) hack = base != NULL ? build_hack(self) : NULL;
    if (hack == NULL)
        return;

    g_autoptr(PlRom) needed = NULL;
    g_autoptr(GBytes) patch = pl_patch_create(format, pl_game_get_rom(base), hack, &needed);
    if (pl_window_write_output(self, file, patch))
        tell_needed_base(self, file, needed);
}

void pl_window_export_patch(PlWindow *self)
{
    g_autoptr(PlRom) hack = build_hack(self);
    g_autoptr(PlGame) base = hack != NULL ? need_base(self, pl_window_export_patch) : NULL;
    g_autofree char *stem = pl_document_file_get_stem(pl_window_get_storage(self));
    g_autofree char *name = g_strconcat(stem, ".bps", NULL);

    if (base != NULL)
        pl_window_choose_output(self, _("Export Patch"), &patch_type, name, patch_file_chosen);
}

/* Differences */

static void difference_picked(gpointer self, const char *response, gpointer list)
{
    PlDocument *document = pl_window_get_document(self);
    const PlGame *game = pl_document_get_game(document);
    PlId id = pl_area_list_get_selected(list);

    if (g_str_equal(response, "show") && pl_game_get_area(game, id) != NULL) {
        PlPlace place = pl_game_get_first_place(game, id);
        pl_document_set_place(document, &place, NULL);
    }
}

/* Returns: how many there are */
static guint list_differences(PlAreaList *list, const PlGame *game, const PlGame *base)
{
    g_autoptr(GArray) changes = pl_game_list_changes(game, base);
    guint count = 0;

    for (guint i = 0; i < changes->len; i++) {
        const PlChange *change = &g_array_index(changes, PlChange, i);

        if (change->area != PL_NO_ID) {
            pl_area_list_add(list, game, change->area, change->text->str);
            count++;
        }
    }
    return count;
}

void pl_window_show_differences(PlWindow *self)
{
    g_autoptr(PlGame) base = need_base(self, pl_window_show_differences);
    if (base == NULL)
        return;

    const char *release = _(pl_game_get_layout(base)->release);
    g_autoptr(PlAreaList) list = g_object_ref_sink(pl_area_list_new());
    guint count = list_differences(list, pl_document_get_game(pl_window_get_document(self)), base);
    if (count == 0) {
        pl_window_toast_printf(self, _("No area differs from %s"), release);
        return;
    }

    g_autofree char *body = g_strdup_printf(
        ngettext("%u area differs from %s.", "%u areas differ from %s.", count), count, release);
    PlQuestion question = {
        _("Changed Areas"),
        body,
        { { "close", _("_Close") }, { "show", _("_Show Area"), ADW_RESPONSE_SUGGESTED } },
        GTK_WIDGET(list),
    };
    pl_dialog_ask(self, &question, difference_picked, list, NULL);
    gtk_widget_grab_focus(GTK_WIDGET(list));
}
