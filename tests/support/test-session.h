/* test-session.h: a session with no window, and a user who answers what it asks.
 *
 * Needs %G_TEST_OPTION_ISOLATE_DIRS. Prompts are answered in the order in which they came.
 */
#pragma once

#include "edit/session/pl-saver.h"
#include "support/test-filed.h"

typedef struct {
    PlSession *session;
    PlSaver *saver;
    GActionGroup *actions;
    GQueue prompts;             /* unanswered */
    GString *said;              /* each notice, and a line break */
    char *notices[PL_N_TOPICS]; /* the action, or else the text, of those that stand */
    char *no_game;              /* the heading of that page */
    char *panel;                /* the last that was asked for */
    gboolean is_playable, is_closed, was_presented;
} TestWindow;

typedef struct {
    char *heading, *body, *quote; /* of a file chooser, its title and the suggested name */
    char *responses;              /* their ids, with spaces between; NULL for a file chooser */
    GArray *choices;
    PlReply reply;
} TestPrompt;

/** Adds a test that starts with one empty window, and must leave no prompt unanswered. */
void test_session_add(const char *path, void (*test)(TestWindow *window));

TestWindow *test_session_new_window(void);

/** Returns: (nullable): the window that was made last, unless it is the first */
TestWindow *test_session_get_other_window(void);

/** Ends the session as the end of its process would, once its recovery file is written. */
void test_session_end(TestWindow *window);

/** Opens the file of that name in the test's folder. */
void test_session_open(TestWindow *window, const char *name);

/** Writes the ROM of @game, which it frees, as that file. */
void test_session_put(const char *name, PlGame *game);

/** Puts @game as TEST_ROM_NAME, and opens that as a file that was saved into before. */
void test_session_open_own(TestWindow *window, PlGame *game);

/** Activates an action, which must be enabled. */
void test_session_do(TestWindow *window, const char *action);

/** Returns: (transfer none): the next prompt, once there is one. It must have this heading. */
const TestPrompt *test_session_expect(TestWindow *window, const char *heading);

/* Each answers that prompt. A name is of a file in the test's folder; NULL cancels. */
void test_session_answer(TestWindow *window, const char *heading, const char *response);
void test_session_pick(TestWindow *window, const char *heading, const char *response, guint index);
void test_session_type(TestWindow *window, const char *heading, const char *response,
                       const char *text);
void test_session_choose(TestWindow *window, const char *title, const char *name);

/** Waits for a notice that has @text in it, and forgets all so far. */
void test_session_hear(TestWindow *window, const char *text);

void test_session_set_floor(TestWindow *window, const char *level, guint floor);
guint test_session_get_floor(TestWindow *window, const char *level);
gboolean test_session_is_modified(TestWindow *window);
