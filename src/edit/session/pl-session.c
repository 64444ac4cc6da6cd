#include "edit/session/pl-session.h"

#include <glib/gi18n.h>

struct _PlSession {
    GObject parent_instance;

    const PlSessionView *view;
    gpointer window;
    GSettings *settings;
    PlRecovery *recovery;   /* owned; leads to the document and its file */
    PlWorkspace *workspace; /* owned */
    GSignalGroup *document_signals, *file_signals;
};

G_DEFINE_FINAL_TYPE(PlSession, pl_session, G_TYPE_OBJECT)

static guint document_changed_signal;

/* The user */

void pl_session_ask(PlSession *self, const PlQuestion *question, PlReply reply)
{
    self->view->ask(self->window, question, reply);
}

void pl_session_tell(PlSession *self, const char *heading, const char *body)
{
    pl_session_ask(self, &(PlQuestion){ heading, body, { { "close", _("_Close") } } },
                   (PlReply){ 0 });
}

void pl_session_choose_file(PlSession *self, PlFileRequest request, PlReply reply)
{
    PlDocumentFile *file = pl_session_get_file(self);
    g_autoptr(GFile) folder = file != NULL ? pl_document_file_get_folder(file) : NULL;

    request.folder = folder;
    self->view->choose_file(self->window, &request, reply);
}

void pl_session_notify(PlSession *self, const PlNotice *notice)
{
    self->view->notify(self->window, notice);
}

void pl_session_say(PlSession *self, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    pl_session_notify(self, &(PlNotice){ text });
}

void pl_session_show_no_game(PlSession *self, const char *heading, const char *body,
                             PlRom *playable)
{
    pl_session_hold(self, NULL);
    self->view->show_no_game(self->window, heading, body, playable);
}

void pl_session_close(PlSession *self)
{
    self->view->close(self->window);
}

gboolean pl_session_present_holder(PlSession *self, GFile *file)
{
    return self->view->present_holder(self->window, file);
}

/* The game */

PlDocumentFile *pl_session_get_file(PlSession *self)
{
    return self->recovery != NULL ? pl_recovery_get_file(self->recovery) : NULL;
}

PlDocument *pl_session_get_document(PlSession *self)
{
    return self->recovery != NULL ? pl_document_file_get_document(pl_session_get_file(self)) : NULL;
}

PlWorkspace *pl_session_get_workspace(PlSession *self)
{
    return self->workspace;
}

const PlGame *pl_session_get_game(PlSession *self)
{
    return self->recovery != NULL ? pl_document_get_game(pl_session_get_document(self)) : NULL;
}

static void pass_notice(PlWorkspace *workspace, const char *text, PlSession *self)
{
    if (workspace == self->workspace)
        pl_session_notify(self, &(PlNotice){ text, PL_TOPIC_EDIT });
}

static void warn_of_no_recovery(PlRecovery *recovery, const char *message, PlSession *self)
{
    pl_session_say(self, _("Unsaved work would not survive a crash. %s"), message);
}

void pl_session_hold(PlSession *self, PlRecovery *recovery)
{
    g_return_if_fail(PL_IS_SESSION(self));

    g_clear_object(&self->workspace);
    g_set_object(&self->recovery, recovery);
    if (recovery != NULL) {
        self->workspace = pl_workspace_new(pl_session_get_document(self));
        g_signal_connect_object(self->workspace, "notice", G_CALLBACK(pass_notice), self, 0);
        g_signal_connect_object(recovery, "failed", G_CALLBACK(warn_of_no_recovery), self, 0);
    }
    g_signal_group_set_target(self->document_signals, pl_session_get_document(self));
    g_signal_group_set_target(self->file_signals, pl_session_get_file(self));
    g_signal_emit(self, document_changed_signal, 0);
}

void pl_session_discard(PlSession *self)
{
    pl_recovery_discard(self->recovery);
    pl_session_hold(self, NULL);
}

gboolean pl_session_holds(PlSession *self, GFile *file)
{
    PlDocumentFile *own = pl_session_get_file(self);
    const PlFileOrigin *origin = own != NULL ? pl_document_file_get_origin(own) : NULL;

    return origin != NULL && origin->is_ours && pl_file_is_same(origin->file, file) &&
           pl_document_file_get_state(own) != PL_FILE_HAS_OTHER_GAME;
}

static gboolean is_editing(PlSession *self)
{
    return self->recovery != NULL && pl_document_is_editing(pl_session_get_document(self));
}

gboolean pl_session_has_unsaved_work(PlSession *self)
{
    g_signal_emit_by_name(self, "gathering-work");
    if (self->recovery == NULL)
        return FALSE;
    if (!is_editing(self))
        pl_document_file_take_in(pl_session_get_file(self), PL_MERGE_ASK, NULL, NULL);
    return pl_document_is_modified(pl_session_get_document(self));
}

PlSession *pl_session_get_vacant(PlSession *self)
{
    return pl_session_has_unsaved_work(self) ? self->view->open_another(self->window) : self;
}

void pl_session_follow(PlSession *self, const char *signal, GCallback func, gpointer data)
{
    g_signal_group_connect_swapped(self->document_signals, signal, func, data);
}

void pl_session_follow_file(PlSession *self, const char *signal, GCallback func, gpointer data)
{
    g_signal_group_connect_swapped(self->file_signals, signal, func, data);
}

/* The title */

char *pl_session_describe_file(PlSession *self)
{
    PlDocumentFile *file = pl_session_get_file(self);
    const char *mark = pl_document_is_modified(pl_session_get_document(self)) ? "• " : "";
    g_autofree char *name = g_strconcat(mark, pl_document_file_get_origin(file)->name, NULL);

    switch (pl_document_file_get_state(file)) {
    case PL_FILE_IS_GONE:
        return g_strdup_printf(_("%s – deleted or moved"), name);
    case PL_FILE_HAS_NO_GAME:
        return g_strdup_printf(_("%s – unreadable"), name);
    case PL_FILE_HAS_OTHER_GAME:
        return g_strdup_printf(_("%s – replaced"), name);
    default:
        return g_steal_pointer(&name);
    }
}

char *pl_session_describe_place(PlSession *self)
{
    PlDocument *document = pl_session_get_document(self);
    const PlPlace *place = pl_document_get_place(document);
    const char *type = _(pl_area_type_name(pl_document_get_area(document)->type)->label);

    if (place->role == PL_PLACE_UNUSED)
        return g_strdup_printf(_("Unused Area · %s"), type);

    g_autofree char *level = pl_place_get_level_name(pl_document_get_game(document), place);
    if (place->role == PL_PLACE_ROOM)
        return g_strdup_printf(_("%s · Room $%02X · %s"), level, place->pointer, type);
    return g_strdup_printf("%s · %s", level, place->role == PL_PLACE_INTRO ? _("Intro") : type);
}

/* Actions */

/* A shortcut can come while the pointer is held. Disabling would make the buttons blink. */
static void stop_during_drag(GSimpleAction *action, GVariant *parameter, PlSession *self)
{
    if (is_editing(self))
        g_signal_stop_emission_by_name(action, "activate");
}

void pl_session_add_actions(PlSession *self, const GActionEntry *entries, gsize n_entries,
                            gpointer data)
{
    for (const GActionEntry *entry = entries; entry < entries + n_entries; entry++) {
        g_autoptr(GSimpleAction) action =
            g_simple_action_new(entry->name, (const GVariantType *)entry->parameter_type);

        g_signal_connect(action, "activate", G_CALLBACK(stop_during_drag), self);
        g_signal_connect(action, "activate", G_CALLBACK(entry->activate), data);
        g_action_map_add_action(self->window, G_ACTION(action));
    }
}

void pl_session_enable(PlSession *self, gboolean enabled, ...)
{
    va_list names;

    va_start(names, enabled);
    for (const char *name; (name = va_arg(names, const char *)) != NULL;)
        g_simple_action_set_enabled(G_SIMPLE_ACTION(g_action_map_lookup_action(self->window, name)),
                                    enabled);
    va_end(names);
}

void pl_session_activate(PlSession *self, const char *detailed_name)
{
    g_autofree char *name = NULL;
    g_autoptr(GVariant) parameter = NULL;

    g_action_parse_detailed_name(detailed_name, &name, &parameter, NULL);
    g_action_group_activate_action(self->window, name, parameter);
}

/* The object */

static void pl_session_dispose(GObject *object)
{
    PlSession *self = PL_SESSION(object);

    g_clear_object(&self->document_signals);
    g_clear_object(&self->file_signals);
    g_clear_object(&self->recovery);
    g_clear_object(&self->workspace);
    G_OBJECT_CLASS(pl_session_parent_class)->dispose(object);
}

static void pl_session_class_init(PlSessionClass *klass)
{
    G_OBJECT_CLASS(klass)->dispose = pl_session_dispose;
    document_changed_signal = g_signal_new("document-changed", PL_TYPE_SESSION, G_SIGNAL_RUN_LAST,
                                           0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_signal_new("gathering-work", PL_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 0);
}

static void pl_session_init(PlSession *self)
{
    self->document_signals = g_signal_group_new(PL_TYPE_DOCUMENT);
    self->file_signals = g_signal_group_new(PL_TYPE_DOCUMENT_FILE);
}

PlSession *pl_session_new(const PlSessionView *view, gpointer window, GSettings *settings)
{
    g_return_val_if_fail(G_IS_ACTION_MAP(window) && G_IS_SETTINGS(settings), NULL);

    PlSession *self = g_object_new(PL_TYPE_SESSION, NULL);
    self->view = view;
    self->window = window;
    self->settings = settings;
    return self;
}

GSettings *pl_session_get_settings(PlSession *self)
{
    return self->settings;
}
