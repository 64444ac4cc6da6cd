/* What other programs do to the window's file: changing it, removing it, putting another there. */
#include "app/window/pl-window-files.h"

#include <glib/gi18n.h>

static const PlFileOrigin *get_origin(PlWindow *self)
{
    return pl_document_file_get_origin(pl_window_get_storage(self));
}

static PlFileState get_state(PlWindow *self)
{
    return pl_document_file_get_state(pl_window_get_storage(self));
}

/* Telling */

char *pl_window_describe_loss(PlWindow *self)
{
    const char *name = get_origin(self)->name;

    switch (get_state(self)) {
    case PL_FILE_IS_GONE:
        return g_strdup_printf(_("“%s” has been deleted or moved."), name);
    case PL_FILE_HAS_NO_GAME:
        return g_strdup_printf(_("“%s” can no longer be read as a game."), name);
    case PL_FILE_HAS_OTHER_GAME:
        return g_strdup_printf(_("“%s” now holds another game."), name);
    default:
        return NULL;
    }
}

static char *get_title(PlWindow *self)
{
    const char *name = get_origin(self)->name;

    switch (get_state(self)) {
    case PL_FILE_IS_GONE:
        return g_strdup_printf(_("%s – deleted or moved"), name);
    case PL_FILE_HAS_NO_GAME:
        return g_strdup_printf(_("%s – unreadable"), name);
    case PL_FILE_HAS_OTHER_GAME:
        return g_strdup_printf(_("%s – replaced"), name);
    default:
        return g_strdup(name);
    }
}

void pl_window_show_file_state(PlWindow *self)
{
    g_autofree char *title = self->recovery != NULL ? get_title(self) : NULL;

    pl_window_set_file_name(self, title);
    if (self->loss_notice != NULL)
        adw_toast_dismiss(self->loss_notice);
    g_clear_weak_pointer(&self->loss_notice);
}

static void tell_loss(PlWindow *self)
{
    g_autofree char *text = pl_window_describe_loss(self);

    g_set_weak_pointer(&self->loss_notice, pl_window_toast(self, text));
    adw_toast_set_button_label(self->loss_notice, _("_Save"));
    adw_toast_set_action_name(self->loss_notice, "win.save");
}

/* Asking */

static void conflict_answered(gpointer data, const char *response, gpointer then)
{
    PlWindow *self = data;
    PlMergeChoice choice =
        g_str_equal(response, "ours") ? PL_MERGE_KEEP_OURS : PL_MERGE_TAKE_THEIRS;

    self->is_asking_about_conflict = FALSE;
    if (g_str_equal(response, "later"))
        return;
    pl_document_file_take_in(pl_window_get_storage(self), choice, NULL, NULL);
    if (GPOINTER_TO_INT(then) != PL_THEN_NOTHING)
        pl_window_begin_saving(self, PL_SAVE_IN_PLACE, GPOINTER_TO_INT(then));
}

static void ask_about_conflict(PlWindow *self, const GError *conflict, PlThen then)
{
    g_autofree char *heading =
        g_strdup_printf(_("Another Program Changed “%s”"), get_origin(self)->name);
    PlQuestion question = {
        heading,
        conflict->message,
        { { "later", _("Decide _Later") },
          { "theirs", _("Take _Theirs") },
          { "ours", _("Keep _Mine"), ADW_RESPONSE_SUGGESTED } },
    };

    pl_dialog_ask(self, &question, conflict_answered, GINT_TO_POINTER(then), NULL);
}

static void other_game_answered(gpointer data, const char *response, gpointer then)
{
    PlWindow *self = data;
    g_autoptr(GFile) file = g_object_ref(get_origin(self)->file);

    self->is_asking_about_conflict = FALSE;
    if (g_str_equal(response, "open"))
        pl_window_open(self, file);
    else if (g_str_equal(response, "replace"))
        pl_window_begin_saving(self, PL_SAVE_OVER_OTHER_GAME, GPOINTER_TO_INT(then));
    else if (g_str_equal(response, "elsewhere"))
        pl_window_begin_saving(self, PL_SAVE_AS, GPOINTER_TO_INT(then));
}

static void ask_about_other_game(PlWindow *self, const GError *cause, PlThen then)
{
    g_autofree char *heading =
        g_strdup_printf(_("“%s” Now Holds Another Game"), get_origin(self)->name);
    g_autofree char *body = g_strdup_printf(
        _("%s\n\nYour game is still here with all its edits, but only in this window. If you "
          "replace the other, that is kept as the backup."),
        cause->message);
    PlQuestion question = {
        heading,
        body,
        { { "later", _("Decide _Later") },
          { "replace", _("_Replace the Other"), ADW_RESPONSE_DESTRUCTIVE },
          { "open", _("_Open the Other") },
          { "elsewhere", _("_Save Mine As…"), ADW_RESPONSE_SUGGESTED } },
    };

    pl_dialog_ask(self, &question, other_game_answered, GINT_TO_POINTER(then), NULL);
}

void pl_window_ask_about_changes(PlWindow *self, const GError *error, PlThen then)
{
    self->is_asking_about_conflict = TRUE;
    if (g_error_matches(error, PL_MERGE_ERROR, PL_MERGE_ERROR_OTHER_GAME))
        ask_about_other_game(self, error, then);
    else
        ask_about_conflict(self, error, then);
}

/* Looking */

void pl_window_take_in_changes(PlWindow *self)
{
    g_autoptr(GError) error = NULL;
    PlFileState before = get_state(self);
    gboolean changed = FALSE;

    if (self->is_asking_about_conflict)
        return;
    if (!pl_document_file_take_in(pl_window_get_storage(self), PL_MERGE_ASK, &changed, &error)) {
        if (changed)
            pl_window_ask_about_changes(self, error, PL_THEN_NOTHING);
    } else if (changed) {
        pl_window_toast_printf(self, _("Took in another program’s changes to “%s”"),
                               get_origin(self)->name);
    } else if (get_state(self) != before && get_state(self) != PL_FILE_HAS_GAME) {
        tell_loss(self);
    }
}

gboolean pl_window_has_unsaved_work(PlWindow *self)
{
    PlDocument *document = pl_window_get_document(self);

    if (self->recovery == NULL)
        return FALSE;
    if (!pl_document_is_editing(document))
        pl_document_file_take_in(pl_window_get_storage(self), PL_MERGE_ASK, NULL, NULL);
    return pl_document_is_modified(document);
}
