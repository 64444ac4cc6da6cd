#include "edit/session/pl-tune-actions.h"

#include <glib/gi18n.h>

#include "edit/look/pl-assets.h"
#include "edit/music/pl-tune-files.h"
#include "edit/session/pl-asset-actions.h"
#include "edit/session/pl-opening.h"
#include "edit/session/pl-transfer.h"
#include "game/io/pl-open.h"
#include "music/text/pl-tune-text.h"
#include "rom/pl-file.h"

typedef struct {
    PlSession *session;
    PlMidiFunc import_midi;
    gpointer window;
} Actions;

/* What a prompt is about. */
typedef struct {
    PlTuneId id;
    PlSpeed speed;
    GFile *zip; /* owned; nullable */
} Errand;

static void free_errand(gpointer data)
{
    Errand *errand = data;

    g_clear_object(&errand->zip);
    g_free(errand);
}

static PlReply reply_to(PlAnswerFunc func, Actions *self, Errand errand)
{
    return (PlReply){ func, self, g_memdup2(&errand, sizeof errand), free_errand };
}

/* Exporting */

static void output_chosen(gpointer data, const PlAnswer *answer, gpointer errand_data)
{
    const Actions *self = data;
    const Errand *errand = errand_data;
    g_autoptr(GError) error = NULL;
    g_autofree char *name = pl_file_get_display_name(answer->file);
    g_autoptr(GBytes) contents = pl_tune_file_export(pl_session_get_game(self->session), errand->id,
                                                     name, errand->speed, &error);

    pl_transfer_export(self->session, answer->file, contents, error);
}

static void export_action(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    Actions *self = data;
    const char *tune, *suffix;
    gboolean hurries;
    PlTuneId id = 0;

    g_variant_get(parameter, "(&s&sb)", &tune, &suffix, &hurries);
    if (!pl_tune_id_parse(tune, &id))
        return;

    g_autofree char *stem = pl_document_file_get_stem(pl_session_get_file(self->session));
    g_autofree char *name = g_strdup_printf("%s-%s.%s", stem, tune, suffix);
    pl_session_choose_file(
        self->session, (PlFileRequest){ _("Export"), .name = name },
        reply_to(output_chosen, self, (Errand){ id, hurries ? PL_SPEED_HURRIED : PL_SPEED_USUAL }));
}

/* A MIDI file is read on a thread, since it may be megabytes long. */

typedef struct {
    Actions *actions;
    PlSession *session;   /* weak; it has the actions */
    PlDocument *document; /* weak */
    PlTuneId id;
    char *name;
} Reading;

static void read_midi(GTask *task, gpointer source, gpointer contents, GCancellable *cancellable)
{
    GError *error = NULL;
    PlMidi *midi = pl_midi_read(contents, &error);

    if (midi != NULL)
        g_task_return_pointer(task, midi, (GDestroyNotify)pl_midi_free);
    else
        g_task_return_error(task, error);
}

static void conclude_reading(const Reading *reading, GTask *task)
{
    g_autoptr(GError) error = NULL;
    PlMidi *midi = g_task_propagate_pointer(task, &error);

    if (midi != NULL)
        reading->actions->import_midi(reading->session, reading->actions->window, reading->id,
                                      reading->name, midi);
    else
        pl_session_tell(reading->session, _("Could Not Import"), error->message);
}

static void finish_reading(GObject *source, GAsyncResult *task, gpointer data)
{
    g_autofree Reading *reading = data;

    if (reading->session != NULL && reading->document != NULL &&
        pl_session_get_document(reading->session) == reading->document)
        conclude_reading(reading, G_TASK(task));
    g_clear_weak_pointer(&reading->session);
    g_clear_weak_pointer(&reading->document);
    g_free(reading->name);
}

static void start_reading(Actions *self, PlTuneId id, const char *name, GBytes *contents)
{
    Reading *reading = g_new(Reading, 1);
    g_autoptr(GTask) task = g_task_new(NULL, NULL, finish_reading, reading);

    *reading = (Reading){ self, .id = id, .name = g_strdup(name) };
    g_set_weak_pointer(&reading->session, self->session);
    g_set_weak_pointer(&reading->document, pl_session_get_document(self->session));
    g_task_set_task_data(task, g_bytes_ref(contents), (GDestroyNotify)g_bytes_unref);
    g_task_run_in_thread(task, read_midi);
}

/* Importing */

static gboolean read_tune(PlGame *game, PlTuneId id, GFile *file, const char *entry,
                          GBytes *contents, GString *notes, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(PlRom) rom = pl_rom_load(file, entry, &cause);

    if (rom == NULL && !g_error_matches(cause, PL_ROM_ERROR, PL_ROM_ERROR_FOREIGN)) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return FALSE;
    }

    g_autoptr(PlGame) other = rom != NULL ? pl_game_new(rom, error) : NULL;
    if (rom != NULL ? other != NULL && pl_tune_take(game, id, other, id, notes, error)
                    : pl_tune_file_import(game, id, contents, NULL, notes, error))
        return TRUE;
    pl_file_prefix_error(file, error);
    return FALSE;
}

static void load(Actions *self, PlTuneId id, GFile *file, const char *entry);

static void entry_chosen(gpointer self, const PlAnswer *answer, gpointer data)
{
    const Errand *errand = data;

    if (answer->choice != NULL)
        load(self, errand->id, errand->zip, answer->choice->title);
}

static void load(Actions *self, PlTuneId id, GFile *file, const char *entry)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) contents = pl_file_read(file, PL_ASSET_MAX_SIZE, &error);
    g_autoptr(PlGame) game = pl_game_copy(pl_session_get_game(self->session));
    g_autoptr(GString) notes = g_string_new(NULL);
    g_autofree char *name = pl_file_get_display_name(file);

    if (contents != NULL && pl_midi_is_file(contents))
        start_reading(self, id, name, contents);
    else if (contents != NULL && read_tune(game, id, file, entry, contents, notes, &error))
        pl_asset_actions_commit(self->session, game, name, notes);
    else if (g_error_matches(error, PL_ROM_ERROR, PL_ROM_ERROR_AMBIGUOUS) && entry == NULL)
        pl_opening_choose_entry(
            self->session, file, PL_WANT_ROM,
            reply_to(entry_chosen, self, (Errand){ id, .zip = g_object_ref(file) }));
    else
        pl_session_tell(self->session, _("Could Not Import"), error->message);
}

static void input_chosen(gpointer self, const PlAnswer *answer, gpointer errand)
{
    load(self, ((const Errand *)errand)->id, answer->file, NULL);
}

static void import_action(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    static const PlFileType type = {
        N_("MIDI Files, Tunes and ROMs"),
        { "mid", "midi", "rmi", "kar", PL_TUNE_TEXT_SUFFIX, "nes", "fds", "zip" },
    };
    Actions *self = data;
    const char *tune, *uri;
    PlTuneId id = 0;

    g_variant_get(parameter, "(&s&s)", &tune, &uri);
    if (!pl_tune_id_parse(tune, &id))
        return;
    if (*uri == '\0') {
        pl_session_choose_file(self->session, (PlFileRequest){ _("Import"), &type },
                               reply_to(input_chosen, self, (Errand){ id }));
        return;
    }

    g_autoptr(GFile) file = g_file_new_for_uri(uri);
    load(self, id, file, NULL);
}

/* Actions */

static void update_actions(PlSession *session)
{
    pl_session_enable(session, pl_session_get_document(session) != NULL, "export-tune",
                      "import-tune", NULL);
}

void pl_tune_actions_attach(PlSession *session, PlMidiFunc import_midi, gpointer window)
{
    static const GActionEntry actions[] = {
        { "export-tune", export_action, "(ssb)" },
        { "import-tune", import_action, "(ss)" },
    };
    Actions *self = g_memdup2(&(Actions){ session, import_midi, window }, sizeof(Actions));

    g_object_set_data_full(G_OBJECT(session), "tune-actions", self, g_free);
    pl_session_add_actions(session, actions, G_N_ELEMENTS(actions), self);
    g_signal_connect(session, "document-changed", G_CALLBACK(update_actions), NULL);
    update_actions(session);
}
