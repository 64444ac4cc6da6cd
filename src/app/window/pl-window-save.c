/* Keeping work: saving, closing, and what a crash left behind. */
#include "app/window/pl-window-files.h"

#include <glib/gi18n.h>

#include "app/window/pl-recent.h"
#include "game/build/pl-atlas.h"
#include "game/io/pl-expand.h"
#include "game/io/pl-save.h"
#include "level/model/pl-language.h"

static const PlFileType saved_type = { N_("ROMs"), { "nes", "fds", "qd", "unh" } };

static void choose_name(PlWindow *self, PlThen then);

static const PlFileOrigin *get_origin(PlWindow *self)
{
    return pl_document_file_get_origin(pl_window_get_storage(self));
}

/* Saving */

static void failure_answered(gpointer self, const char *response, gpointer then)
{
    if (g_str_equal(response, "elsewhere"))
        choose_name(self, GPOINTER_TO_INT(then));
}

static void tell_failure(PlWindow *self, const GError *error, PlThen then)
{
    g_autofree char *body = g_strdup_printf(
        _("%s\n\nNothing was written, and your edits are still here."), error->message);
    PlQuestion question = { _("Could Not Save"), body, { { "close", _("_Close") } } };

    if (pl_game_can_expand(pl_document_get_game(pl_window_get_document(self))) &&
        pl_game_lacks_room(pl_document_get_game(pl_window_get_document(self)))) {
        pl_window_offer_expansion(self, body, "save");
        return;
    }
    if (error->domain == PL_GAME_ERROR)
        question.heading = _("The Game Cannot Be Saved Yet");
    else
        question.responses[1] =
            (PlResponse){ "elsewhere", _("Save _Elsewhere…"), ADW_RESPONSE_SUGGESTED };
    pl_dialog_ask(self, &question, failure_answered, GINT_TO_POINTER(then), NULL);
}

static void tell_saved(PlWindow *self, PlRom *before)
{
    g_autofree char *change = pl_describe_minus_world_change(before, get_origin(self)->on_disk);

    pl_window_toast_printf(self, _("Saved “%s”"), get_origin(self)->name);
    if (change != NULL)
        pl_window_toast(self, change);
}

/* Without @file, it is the origin, whatever that holds. */
static void save_into(PlWindow *self, GFile *file, PlThen then)
{
    PlDocumentFile *storage = pl_window_get_storage(self);
    g_autoptr(PlRom) before = pl_rom_ref(pl_document_file_get_last_rom(storage));
    g_autoptr(GError) error = NULL;

    if (file != NULL ? pl_document_file_save(storage, file, &error)
                     : pl_document_file_overwrite(storage, &error)) {
        pl_recent_add_saved(get_origin(self)->file);
        if (then == PL_THEN_SAVE_AND_CLOSE)
            gtk_window_close(GTK_WINDOW(self));
        else
            tell_saved(self, before);
    } else if (error->domain == PL_MERGE_ERROR) {
        pl_window_ask_about_changes(self, error, then);
    } else {
        tell_failure(self, error, then);
    }
}

static void name_chosen(gpointer self, GFile *file, gpointer then)
{
    if (file != NULL)
        save_into(self, file, GPOINTER_TO_INT(then));
}

static void choose_name(PlWindow *self, PlThen then)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PlRom) rom =
        pl_game_build_rom(pl_document_get_game(pl_window_get_document(self)), &error);

    /* Nobody should think up a name for a file that cannot be written. */
    if (rom == NULL) {
        tell_failure(self, error, then);
        return;
    }

    g_autoptr(GFile) file = pl_document_file_suggest_file(pl_window_get_storage(self));
    g_autoptr(GFile) folder = g_file_get_parent(file);
    g_autofree char *name = pl_file_get_display_name(file);
    PlFileRequest request = { _("Save As"), GTK_FILE_CHOOSER_ACTION_SAVE, &saved_type, folder,
                              name };
    pl_choose_file(self, &request, name_chosen, GINT_TO_POINTER(then), NULL);
}

static void save_in_place(PlWindow *self, gpointer then)
{
    save_into(self, get_origin(self)->file, GPOINTER_TO_INT(then));
}

static void save_as(PlWindow *self, gpointer then)
{
    choose_name(self, GPOINTER_TO_INT(then));
}

static void save_over_other_game(PlWindow *self, gpointer then)
{
    save_into(self, NULL, GPOINTER_TO_INT(then));
}

void pl_window_begin_saving(PlWindow *self, PlSaveWay way, PlThen then)
{
    static const PlProceedFunc ways[] = {
        [PL_SAVE_IN_PLACE] = save_in_place,
        [PL_SAVE_AS] = save_as,
        [PL_SAVE_OVER_OTHER_GAME] = save_over_other_game,
    };
    PlDocumentFile *storage = pl_window_get_storage(self);
    g_autoptr(GError) error = NULL;

    if (way == PL_SAVE_IN_PLACE && !get_origin(self)->is_ours)
        way = PL_SAVE_AS;
    /* Merging comes first, since the changes of two can make an error that neither had. */
    if (way == PL_SAVE_IN_PLACE && !pl_document_file_take_in(storage, PL_MERGE_ASK, NULL, &error))
        pl_window_ask_about_changes(self, error, then);
    else
        pl_window_ask_about_errors(self, pl_document_file_get_last_rom(storage), _("_Save Anyway"),
                                   ways[way], GINT_TO_POINTER(then));
}

void pl_window_save(PlWindow *self)
{
    pl_window_begin_saving(self, PL_SAVE_IN_PLACE, PL_THEN_SAVE);
}

void pl_window_save_as(PlWindow *self)
{
    pl_window_begin_saving(self, PL_SAVE_AS, PL_THEN_SAVE);
}

/* Closing */

static void closing_answered(gpointer data, const char *response, gpointer unused)
{
    PlWindow *self = data;

    self->is_asking_about_closing = FALSE;
    if (g_str_equal(response, "save")) {
        pl_window_begin_saving(self, PL_SAVE_IN_PLACE, PL_THEN_SAVE_AND_CLOSE);
    } else if (!g_str_equal(response, "cancel")) {
        if (g_str_equal(response, "discard"))
            pl_recovery_discard(self->recovery);
        g_signal_handlers_disconnect_by_data(pl_window_get_storage(self), self);
        g_clear_object(&self->recovery);
        gtk_window_close(GTK_WINDOW(self));
    }
}

static char *describe_unsaved_work(PlWindow *self, gboolean can_save)
{
    const char *name = get_origin(self)->name;
    g_autofree char *loss = pl_window_describe_loss(self);

    if (!can_save)
        return g_strdup_printf(_("“%s” has changes that do not fit into the ROM yet. Plumbline can "
                                 "keep them, and offer them when it next starts."),
                               name);
    if (loss == NULL)
        return g_strdup_printf(_("“%s” has changes that will be lost unless you save them."), name);

    GString *text = g_string_new(loss);
    pl_phrase_add_sentence(text, _("The game in this window will be lost unless you save it."));
    return g_string_free(text, FALSE);
}

gboolean pl_window_ask_before_closing(PlWindow *self)
{
    PlDocument *document = pl_window_get_document(self);

    if (!pl_window_has_unsaved_work(self))
        return FALSE;
    if (self->is_asking_about_closing || pl_document_is_editing(document))
        return TRUE;

    g_autoptr(PlRom) rom = pl_game_build_rom(pl_document_get_game(document), NULL);
    g_autofree char *body = describe_unsaved_work(self, rom != NULL);
    PlQuestion question = {
        rom != NULL ? _("Save Changes?") : _("Keep Changes?"),
        body,
        { { "cancel", _("_Cancel") },
          { "discard", _("_Discard"), ADW_RESPONSE_DESTRUCTIVE },
          { rom != NULL ? "save" : "keep", rom != NULL ? _("_Save") : _("_Keep for Later"),
            ADW_RESPONSE_SUGGESTED } },
    };

    self->is_asking_about_closing = TRUE;
    pl_dialog_ask(self, &question, closing_answered, NULL, NULL);
    return TRUE;
}

/* After a crash */

static void offer_next(PlWindow *self, GPtrArray *offered);

/* Work that has been put off stays claimed in @offered, so that it does not come up again. */
static void recovery_answered(gpointer self, const char *response, gpointer data)
{
    GPtrArray *offered = data;
    PlRecovery *recovery = offered->pdata[offered->len - 1];

    if (g_str_equal(response, "discard")) {
        pl_recovery_discard(recovery);
    } else if (g_str_equal(response, "recover")) {
        PlWindow *window = pl_window_get_vacant(self);
        pl_window_take_recovery(window, recovery);
        pl_window_take_in_changes(window);
    }
    offer_next(self, offered);
}

static void offer_next(PlWindow *self, GPtrArray *offered)
{
    PlRecovery *recovery = pl_recovery_claim();
    if (recovery == NULL)
        return;

    /* Translators: a date and time, as g_date_time_format() writes it. */
    g_autofree char *time =
        g_date_time_format(pl_recovery_get_time(recovery), _("%-e %B %Y, %H:%M"));
    g_autofree char *body =
        g_strdup_printf(_("“%s” has changes that were never saved. The last is from %s."),
                        pl_document_file_get_origin(pl_recovery_get_storage(recovery))->name, time);
    PlQuestion question = {
        _("Recover Unsaved Work?"),
        body,
        { { "later", _("Not _Now") },
          { "discard", _("_Discard"), ADW_RESPONSE_DESTRUCTIVE },
          { "recover", _("_Recover"), ADW_RESPONSE_SUGGESTED } },
    };

    g_ptr_array_add(offered, recovery);
    pl_dialog_ask(self, &question, recovery_answered, g_ptr_array_ref(offered),
                  (GDestroyNotify)g_ptr_array_unref);
}

void pl_window_offer_recovery(PlWindow *self)
{
    g_autoptr(GPtrArray) offered = g_ptr_array_new_with_free_func(g_object_unref);

    offer_next(self, offered);
}
