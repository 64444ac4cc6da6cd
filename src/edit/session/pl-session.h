/* pl-session.h: the game that one window holds, and its dealings with that window's user.
 *
 * A session outlives its documents. The other modules of this room give it their actions, decide
 * what to ask and say, and act on the answers. Its view only shows that.
 *
 * Signals:
 *   document-changed: another document is held, with a new workspace; or none
 *   gathering-work: the document may be let go, so work that is not yet in it must go there now
 */
#pragma once

#include "edit/document/pl-workspace.h"
#include "edit/files/pl-recovery.h"
#include "edit/session/pl-prompt.h"

#define PL_TYPE_SESSION (pl_session_get_type())
G_DECLARE_FINAL_TYPE(PlSession, pl_session, PL, SESSION, GObject)

/** What a session needs of its window. */
typedef struct {
    void (*ask)(gpointer window, const PlQuestion *question, PlReply reply);
    void (*choose_file)(gpointer window, const PlFileRequest *request, PlReply reply);
    void (*notify)(gpointer window, const PlNotice *notice);
    /* Says why there is no document. @playable is nullable. */
    void (*show_no_game)(gpointer window, const char *heading, const char *body, PlRom *playable);
    void (*close)(gpointer window);
    /* Returns: (transfer none): the session of a new window */
    PlSession *(*open_another)(gpointer window);
    /* Returns: whether pl_session_holds() is true of some window, which then comes to the front */
    gboolean (*present_holder)(gpointer window, GFile *file);
} PlSessionView;

/** @window is the GActionMap and GActionGroup of the `win.` actions. All three must outlast it. */
PlSession *pl_session_new(const PlSessionView *view, gpointer window, GSettings *settings);

GSettings *pl_session_get_settings(PlSession *self);

/* The game. Each getter returns (transfer none) NULL while there is none. */

PlDocumentFile *pl_session_get_file(PlSession *self);
PlDocument *pl_session_get_document(PlSession *self);
PlWorkspace *pl_session_get_workspace(PlSession *self);
const PlGame *pl_session_get_game(PlSession *self);

/** Holds the document that @recovery follows, or none if that is %NULL. */
void pl_session_hold(PlSession *self, PlRecovery *recovery);

/** Lets go of the document, and of what was kept of it in case of a crash. */
void pl_session_discard(PlSession *self);

/** Returns: whether Save writes the session's game into @file */
gboolean pl_session_holds(PlSession *self, GFile *file);

/** Returns: whether the game is in no file. It gathers work and looks at that, but asks nothing. */
gboolean pl_session_has_unsaved_work(PlSession *self);

/** Returns: (transfer none): @self or, if that has unsaved work, the session of a new window */
PlSession *pl_session_get_vacant(PlSession *self);

/* Each connects @func, with @data first, to a signal of every PlDocument, or PlDocumentFile, that
 * the session will hold. Call it before there is one. */
void pl_session_follow(PlSession *self, const char *signal, GCallback func, gpointer data);
void pl_session_follow_file(PlSession *self, const char *signal, GCallback func, gpointer data);

/* Each returns (transfer full) a part of the title. There must be a document. */
char *pl_session_describe_file(PlSession *self);
char *pl_session_describe_place(PlSession *self);

/* The user */

void pl_session_ask(PlSession *self, const PlQuestion *question, PlReply reply);
void pl_session_tell(PlSession *self, const char *heading, const char *body);

/** The chooser starts in the folder of the session's file. */
void pl_session_choose_file(PlSession *self, PlFileRequest request, PlReply reply);

void pl_session_notify(PlSession *self, const PlNotice *notice);
void pl_session_say(PlSession *self, const char *format, ...) G_GNUC_PRINTF(2, 3);

/** Lets go of the document, and says why there is none. @playable is nullable. */
void pl_session_show_no_game(PlSession *self, const char *heading, const char *body,
                             PlRom *playable);

void pl_session_close(PlSession *self);
gboolean pl_session_present_holder(PlSession *self, GFile *file);

/* Actions */

/** Adds stateless actions to the window. They do nothing in the middle of a drag. */
void pl_session_add_actions(PlSession *self, const GActionEntry *entries, gsize n_entries,
                            gpointer data);

/** Enables or disables the named actions. */
void pl_session_enable(PlSession *self, gboolean enabled, ...) G_GNUC_NULL_TERMINATED;

/** Activates an action by a name such as "new-area::water". */
void pl_session_activate(PlSession *self, const char *detailed_name);
