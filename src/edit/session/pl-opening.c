#include "edit/session/pl-opening.h"

#include <glib/gi18n.h>

#include "edit/files/pl-clean-roms.h"
#include "edit/session/pl-recent.h"
#include "game/finder/pl-finder.h"
#include "game/io/pl-open.h"
#include "game/layout/pl-release.h"
#include "game/storage/pl-damage.h"
#include "rom/pl-ips.h"
#include "rom/pl-patch.h"

const PlFileType pl_rom_file_type = { N_("ROMs"), { "nes", "fds", "qd", "unh", "zip" } };
static const PlFileType openable_type = {
    N_("ROMs and Patches"),
    { "nes", "fds", "qd", "unh", "zip", "ips", "bps" },
};

/* Games */

static void tell_failure(PlSession *session, const GError *error)
{
    if (pl_session_get_document(session) != NULL)
        pl_session_tell(session, _("Could Not Open the File"), error->message);
    else
        pl_session_show_no_game(session, _("Could Not Open the File"), error->message, NULL);
}

PlSession *pl_opening_open_game(PlSession *session, PlGame *game, const PlFileOrigin *origin)
{
    g_autoptr(PlDocument) document = pl_document_new(game);
    g_autoptr(PlDocumentFile) file = pl_document_file_new(document, origin);
    g_autoptr(PlRecovery) recovery = pl_recovery_new(file);
    PlSession *holder = pl_session_get_vacant(session);

    pl_session_hold(holder, recovery);
    return holder;
}

/* Returns: as pl_opening_open_game(), or NULL if @rom has no levels */
static PlSession *open_rom(PlSession *session, PlRom *rom, PlFileOrigin origin)
{
    g_autoptr(GError) error = NULL;
    PlGame *game = pl_game_new(rom, &error);

    pl_recent_add(pl_session_get_settings(session), origin.file);
    if (game == NULL) {
        g_autofree char *heading = g_strdup_printf(_("No Levels Found in “%s”"), origin.name);
        pl_session_show_no_game(pl_session_get_vacant(session), heading, error->message, rom);
        return NULL;
    }

    /* Whoever opens the clean game is never asked for it, and never saves over it by habit. */
    if (pl_layout_is_clean_release(pl_game_get_layout(game))) {
        pl_clean_roms_remember(rom, NULL);
        origin.is_ours = FALSE;
    }

    g_autofree char *damage = pl_game_explain_damage(game);
    PlSession *holder = pl_opening_open_game(session, game, &origin);
    if (damage != NULL)
        pl_session_tell(holder, _("Problem With the Disk"), damage);
    return holder;
}

static void open_demo(PlSession *session)
{
    g_autoptr(PlRom) rom = pl_demo_rom_new();
    PlSession *holder = pl_opening_open_game(session, pl_game_new(rom, NULL),
                                             &(PlFileOrigin){ _("Demo Cartridge") });

    if (pl_recent_is_empty(pl_session_get_settings(session)))
        pl_session_notify(holder,
                          &(PlNotice){ _("This is Plumb Bob, a demo game to try things on"),
                                       .button = _("Open _Your ROM…"), .action = "win.open" });
}

/* Patches */

/* What waits for the clean ROM: a patch to open or, without one, a command to run again. */
typedef struct {
    PlAnswerFunc retry;
    GBytes *patch;
    PlFileOrigin origin;
    PlRom *chosen; /* nullable: the last ROM that the patch was tried on */
    GArray *fits;  /* nullable: the PlPatchFits that are on offer */
} Errand;

static void clear_errand(gpointer data)
{
    Errand *errand = data;

    g_clear_pointer(&errand->patch, g_bytes_unref);
    pl_file_origin_clear(&errand->origin);
    g_clear_pointer(&errand->chosen, pl_rom_unref);
    g_clear_pointer(&errand->fits, g_array_unref);
}

static void release_errand(gpointer errand)
{
    g_rc_box_release_full(errand, clear_errand);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Errand, release_errand)

static PlReply go_on(PlAnswerFunc func, PlSession *session, Errand *errand)
{
    return (PlReply){ func, session, g_rc_box_acquire(errand), release_errand };
}

static void open_fit(PlSession *session, const PlPatchFit *fit, const Errand *errand)
{
    PlSession *holder = open_rom(session, fit->patched, errand->origin);
    g_autofree char *release = pl_clean_roms_describe(fit->base);

    if (holder != NULL)
        pl_session_say(holder, _("Patch applied to a copy of %s"), release);
    if (holder != NULL && fit->may_be_shifted)
        pl_session_say(holder, _("The patch may be 16 bytes off if its disk had another header"));
}

static void fit_chosen(gpointer session, const PlAnswer *answer, gpointer data)
{
    const Errand *errand = data;

    if (answer->choice != NULL)
        open_fit(session, &g_array_index(errand->fits, PlPatchFit, answer->choice->index), errand);
}

static void offer_fits(PlSession *session, Errand *errand)
{
    if (errand->fits->len == 1) {
        open_fit(session, &g_array_index(errand->fits, PlPatchFit, 0), errand);
        return;
    }

    g_autoptr(GArray) choices = pl_choices_new();
    g_autofree char *body =
        g_strdup_printf(_("“%s” does not say which game it was made from, and fits more than one."),
                        errand->origin.name);
    PlQuestion question = {
        _("Which Game Is the Patch For?"),
        body,
        { { "cancel", _("_Cancel") }, { "apply", _("_Apply"), PL_RESPONSE_SUGGESTED } },
        choices,
    };

    for (guint i = 0; i < errand->fits->len; i++) {
        g_autofree char *release =
            pl_clean_roms_describe(g_array_index(errand->fits, PlPatchFit, i).base);
        pl_choices_add(choices, release, NULL, PL_NO_ID);
    }
    pl_session_ask(session, &question, go_on(fit_chosen, session, errand));
}

static void patch_base(PlSession *session, PlRom *base, Errand *errand, GError **error)
{
    g_autoptr(PlLayout) layout = pl_layout_find(base, NULL);
    g_auto(PlPatchFit) fit = { 0 };

    g_clear_pointer(&errand->chosen, pl_rom_unref);
    errand->chosen = pl_rom_ref(base);
    if (!pl_patch_fit(errand->patch, base, &fit, error))
        return;
    /* The base of an add-on is itself a hack, and must not become that of our own patches. */
    if (layout != NULL && pl_layout_is_clean_release(layout))
        pl_clean_roms_remember(base, NULL);
    open_fit(session, &fit, errand);
}

/* The clean ROM */

static void keep_base(PlSession *session, PlRom *base, Errand *errand, GError **error)
{
    g_autoptr(PlLayout) layout = pl_layout_find(base, error);

    if (layout == NULL || !pl_clean_roms_remember(base, error))
        return;
    if (errand->retry != NULL)
        errand->retry(session, NULL, NULL);
    else
        pl_session_say(session, _("Patches now use this copy of %s"), _(layout->release));
}

static void ask_for_base(PlSession *session, const char *reason, Errand *errand);

/* Without a file, it is the demo. */
static void base_chosen(gpointer session, const PlAnswer *answer, gpointer data)
{
    Errand *errand = data;
    g_autoptr(GError) error = NULL;
    g_autoptr(PlRom) base =
        answer->file != NULL ? pl_rom_load(answer->file, NULL, &error) : pl_demo_rom_new();

    if (base != NULL && errand->patch != NULL)
        patch_base(session, base, errand, &error);
    else if (base != NULL)
        keep_base(session, base, errand, &error);
    if (error != NULL)
        ask_for_base(session, error->message, errand);
}

static void choose_base(PlSession *session, Errand *errand)
{
    pl_session_choose_file(session, (PlFileRequest){ _("Choose the Clean ROM"), &pl_rom_file_type },
                           go_on(base_chosen, session, errand));
}

static void base_answered(gpointer session, const PlAnswer *answer, gpointer errand)
{
    if (pl_answer_is(answer, "choose"))
        choose_base(session, errand);
    else if (pl_answer_is(answer, "demo"))
        base_chosen(session, answer, errand);
    else if (pl_answer_is(answer, "force"))
        offer_fits(session, errand);
}

static void ask_for_base(PlSession *session, const char *reason, Errand *errand)
{
    g_autofree char *body = g_strdup_printf(
        _("%s\n\nPlumbline keeps a copy of the clean ROM, and will not ask again."), reason);
    PlQuestion question = { _("The Clean ROM Is Needed"), body, { { "cancel", _("_Cancel") } } };
    PlResponse *next = question.responses + 1;

    /* A BPS patch knows its base, even if that is the demo. */
    if (errand->patch != NULL && pl_ips_sniff(errand->patch)) {
        g_clear_pointer(&errand->fits, g_array_unref);
        errand->fits = pl_clean_roms_force(errand->patch, errand->chosen);
        *next++ = (PlResponse){ "demo", _("Use the _Demo") };
        if (errand->fits->len > 0)
            *next++ = (PlResponse){ "force", _("Open _Anyway") };
    }
    *next = (PlResponse){ "choose", _("Choose _ROM…"), PL_RESPONSE_SUGGESTED };
    pl_session_ask(session, &question, go_on(base_answered, session, errand));
}

PlGame *pl_opening_need_base(PlSession *session, PlAnswerFunc retry)
{
    PlGame *base = pl_clean_roms_find_base(pl_session_get_game(session));
    g_autoptr(Errand) errand = g_rc_box_new0(Errand);

    errand->retry = retry;
    if (base == NULL)
        ask_for_base(session,
                     _("To tell what this hack has changed, Plumbline needs the unchanged "
                       "game: the same release, from the same region."),
                     errand);
    return base;
}

/* Files */

static gboolean open_patch(PlSession *session, GBytes *patch, const PlFileOrigin *origin,
                           GError **error)
{
    g_autoptr(Errand) errand = g_rc_box_new0(Errand);

    errand->patch = g_bytes_ref(patch);
    errand->origin = pl_file_origin_copy(origin);
    errand->fits = pl_clean_roms_apply(patch, error);
    if (errand->fits != NULL)
        offer_fits(session, errand);
    else if (g_error_matches(*error, PL_ROM_ERROR, PL_ROM_ERROR_WRONG_BASE))
        ask_for_base(session, (*error)->message, errand);
    else
        return FALSE;
    g_clear_error(error);
    return TRUE;
}

static gboolean open_contents(PlSession *session, GBytes *contents, GFile *file, const char *entry,
                              GError **error)
{
    g_autofree char *name =
        entry != NULL ? g_path_get_basename(entry) : pl_file_get_display_name(file);
    PlFileOrigin origin = { name, file };

    if (pl_patch_sniff(contents))
        return open_patch(session, contents, &origin, error);

    g_autoptr(PlRom) rom = pl_rom_new(contents, error);
    if (rom == NULL)
        return FALSE;
    if (entry == NULL) {
        origin.on_disk = rom;
        origin.is_ours = pl_recent_was_saved(pl_session_get_settings(session), file);
    }
    open_rom(session, rom, origin);
    return TRUE;
}

void pl_opening_choose_entry(PlSession *session, GFile *file, PlWant want, PlReply reply)
{
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) entries = pl_rom_file_list(file, want, &error);

    if (entries == NULL) {
        tell_failure(session, error);
        reply.destroy(reply.data);
        return;
    }

    g_autoptr(GArray) choices = pl_choices_new();
    g_autofree char *name = pl_file_get_display_name(file);
    g_autofree char *body = g_strdup_printf(_("“%s” holds more than one."), name);
    PlQuestion question = {
        _("Which File?"),
        body,
        { { "cancel", _("_Cancel") }, { "open", _("_Open"), PL_RESPONSE_SUGGESTED } },
        choices,
    };

    for (guint i = 0; entries[i] != NULL; i++)
        pl_choices_add(choices, entries[i], NULL, PL_NO_ID);
    pl_session_ask(session, &question, reply);
}

static void open_entry(PlSession *session, GFile *file, const char *entry);

static void entry_chosen(gpointer session, const PlAnswer *answer, gpointer file)
{
    if (answer->choice != NULL)
        open_entry(session, file, answer->choice->title);
    else if (pl_session_get_document(session) == NULL)
        open_demo(session);
}

static void open_entry(PlSession *session, GFile *file, const char *entry)
{
    const PlWant want = PL_WANT_ROM | PL_WANT_PATCH;
    g_autoptr(GError) error = NULL;
    g_autofree char *found = NULL;
    g_autoptr(GBytes) contents = pl_rom_file_read(file, entry, want, &found, &error);

    if (contents != NULL && !open_contents(session, contents, file, found, &error))
        pl_file_prefix_error(file, &error);
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
        pl_recent_remove(pl_session_get_settings(session), file);
    if (g_error_matches(error, PL_ROM_ERROR, PL_ROM_ERROR_AMBIGUOUS))
        pl_opening_choose_entry(
            session, file, want,
            (PlReply){ entry_chosen, session, g_object_ref(file), g_object_unref });
    else if (error != NULL)
        tell_failure(session, error);
}

void pl_opening_open(PlSession *session, GFile *file)
{
    g_return_if_fail(PL_IS_SESSION(session));

    /* Two windows that save into one file would keep taking in each other's changes. */
    if (file == NULL)
        open_demo(session);
    else if (pl_session_get_document(session) == NULL || !pl_session_present_holder(session, file))
        open_entry(session, file, NULL);
}

/* After a crash */

static void offer_next(PlSession *session, GPtrArray *offered);

/* Work that has been put off stays claimed in @offered, so that it does not come up again. */
static void recovery_answered(gpointer session, const PlAnswer *answer, gpointer data)
{
    GPtrArray *offered = data;
    PlRecovery *recovery = offered->pdata[offered->len - 1];

    if (pl_answer_is(answer, "discard"))
        pl_recovery_discard(recovery);
    else if (pl_answer_is(answer, "recover"))
        pl_session_hold(pl_session_get_vacant(session), recovery);
    offer_next(session, offered);
}

static void offer_next(PlSession *session, GPtrArray *offered)
{
    PlRecovery *recovery = pl_recovery_claim();
    if (recovery == NULL)
        return;

    /* Translators: a date and time, as g_date_time_format() writes it. */
    g_autofree char *time =
        g_date_time_format(pl_recovery_get_time(recovery), _("%-e %B %Y, %H:%M"));
    g_autofree char *body =
        g_strdup_printf(_("“%s” has changes that were never saved. The last is from %s."),
                        pl_document_file_get_origin(pl_recovery_get_file(recovery))->name, time);
    PlQuestion question = {
        _("Recover Unsaved Work?"),
        body,
        { { "later", _("Not _Now") },
          { "discard", _("_Discard"), PL_RESPONSE_DESTRUCTIVE },
          { "recover", _("_Recover"), PL_RESPONSE_SUGGESTED } },
    };

    g_ptr_array_add(offered, recovery);
    pl_session_ask(session, &question,
                   (PlReply){ recovery_answered, session, g_ptr_array_ref(offered),
                              (GDestroyNotify)g_ptr_array_unref });
}

void pl_opening_offer_recovery(PlSession *session)
{
    g_autoptr(GPtrArray) offered = g_ptr_array_new_with_free_func(g_object_unref);

    offer_next(session, offered);
}

/* Actions */

static void file_chosen(gpointer session, const PlAnswer *answer, gpointer data)
{
    pl_opening_open(session, answer->file);
}

static void open_action(GSimpleAction *action, GVariant *parameter, gpointer session)
{
    pl_session_choose_file(session, (PlFileRequest){ _("Open"), &openable_type },
                           (PlReply){ file_chosen, session });
}

static void open_uri_action(GSimpleAction *action, GVariant *uri, gpointer session)
{
    g_autoptr(GFile) file = g_file_new_for_uri(g_variant_get_string(uri, NULL));

    pl_opening_open(session, file);
}

static void open_demo_action(GSimpleAction *action, GVariant *parameter, gpointer session)
{
    open_demo(session);
}

static void choose_clean_rom_action(GSimpleAction *action, GVariant *parameter, gpointer session)
{
    g_autoptr(Errand) errand = g_rc_box_new0(Errand);

    choose_base(session, errand);
}

void pl_opening_attach(PlSession *session)
{
    static const GActionEntry actions[] = {
        { "open", open_action },
        { "open-uri", open_uri_action, "s" },
        { "open-demo", open_demo_action },
        { "choose-clean-rom", choose_clean_rom_action },
    };

    pl_session_add_actions(session, actions, G_N_ELEMENTS(actions), session);
}
