#include "config.h"

#include "support/test-session.h"

#define G_SETTINGS_ENABLE_BACKEND
#include <gio/gsettingsbackend.h>

#include "edit/session/pl-advice.h"
#include "edit/session/pl-asset-actions.h"
#include "edit/session/pl-folder-actions.h"
#include "edit/session/pl-game-actions.h"
#include "edit/session/pl-opening.h"
#include "edit/session/pl-piece-actions.h"
#include "edit/session/pl-recent.h"
#include "edit/session/pl-starting.h"
#include "edit/session/pl-transfer.h"
#include "game/io/pl-save.h"

#define PATIENCE (30 * G_TIME_SPAN_SECOND)
#define NAP_MICROSECONDS 1000

static GPtrArray *windows;
static GSettings *settings;

/* The view */

static TestWindow *get_window(gpointer actions)
{
    return g_object_get_data(actions, "window");
}

static void set_text(char **text, const char *value)
{
    g_free(*text);
    *text = g_strdup(value);
}

static TestPrompt *add_prompt(gpointer actions, const char *heading, const char *body,
                              PlReply reply)
{
    TestPrompt *prompt = g_new(TestPrompt, 1);

    *prompt = (TestPrompt){ g_strdup(heading), g_strdup(body), .reply = reply };
    g_queue_push_tail(&get_window(actions)->prompts, prompt);
    return prompt;
}

static void ask(gpointer actions, const PlQuestion *question, PlReply reply)
{
    TestPrompt *prompt = add_prompt(actions, question->heading, question->body, reply);
    const PlResponse *responses = question->responses;

    prompt->responses =
        g_strjoin(" ", responses[0].id, responses[1].id, responses[2].id, responses[3].id, NULL);
    prompt->quote = g_strdup(question->quote);
    if (question->choices != NULL)
        prompt->choices = g_array_ref(question->choices);
}

static void choose_file(gpointer actions, const PlFileRequest *request, PlReply reply)
{
    add_prompt(actions, request->title, request->name, reply);
}

static void notify(gpointer actions, const PlNotice *notice)
{
    TestWindow *window = get_window(actions);

    if (notice->text != NULL)
        g_string_append_printf(window->said, "%s\n", notice->text);
    set_text(&window->notices[notice->topic],
             notice->text != NULL && notice->action != NULL ? notice->action : notice->text);
}

static void show_no_game(gpointer actions, const char *heading, const char *body, PlRom *playable)
{
    set_text(&get_window(actions)->no_game, heading);
    get_window(actions)->is_playable = playable != NULL;
}

static void close_window(gpointer actions)
{
    TestWindow *window = get_window(actions);

    window->is_closed = !pl_saver_ask_before_closing(window->saver);
}

static PlSession *open_another(gpointer actions)
{
    return test_session_new_window()->session;
}

static gboolean present_holder(gpointer actions, GFile *file)
{
    for (guint i = 0; i < windows->len; i++) {
        TestWindow *window = windows->pdata[i];

        if (window->session != NULL && pl_session_holds(window->session, file))
            return window->was_presented = TRUE;
    }
    return FALSE;
}

static void show_panel(GSimpleAction *action, GVariant *name, gpointer window)
{
    set_text(&((TestWindow *)window)->panel, g_variant_get_string(name, NULL));
}

/* Windows */

TestWindow *test_session_new_window(void)
{
    static const PlSessionView view = { ask,          choose_file,  notify,        show_no_game,
                                        close_window, open_another, present_holder };
    TestWindow *window = g_new0(TestWindow, 1);

    window->actions = G_ACTION_GROUP(g_simple_action_group_new());
    window->said = g_string_new(NULL);
    g_object_set_data(G_OBJECT(window->actions), "window", window);
    g_ptr_array_add(windows, window);

    window->session = pl_session_new(&view, window->actions, settings);
    pl_session_add_actions(window->session, &(GActionEntry){ "show-panel", show_panel, "s" }, 1,
                           window);
    pl_opening_attach(window->session);
    pl_starting_attach(window->session);
    pl_transfer_attach(window->session);
    pl_folder_actions_attach(window->session);
    pl_game_actions_attach(window->session);
    pl_advice_attach(window->session);
    pl_piece_actions_attach(window->session);
    pl_asset_actions_attach(window->session);
    window->saver = pl_saver_attach(window->session);
    return window;
}

TestWindow *test_session_get_other_window(void)
{
    return windows->len > 1 ? windows->pdata[windows->len - 1] : NULL;
}

void test_session_end(TestWindow *window)
{
    const TestPrompt *left = g_queue_peek_head(&window->prompts);

    g_assert_cmpstr(left != NULL ? left->heading : NULL, ==, NULL);
    if (window->session != NULL)
        g_assert_finalize_object(g_steal_pointer(&window->session));
}

static void free_window(gpointer data)
{
    TestWindow *window = data;

    test_session_end(window);
    g_object_unref(window->actions);
    g_string_free(window->said, TRUE);
    for (PlTopic topic = 0; topic < PL_N_TOPICS; topic++)
        g_free(window->notices[topic]);
    g_free(window->no_game);
    g_free(window->panel);
    g_free(window);
}

static void run(gconstpointer test)
{
    g_autoptr(GSettingsBackend) backend = g_memory_settings_backend_new();

    settings = g_settings_new_with_backend(PL_APP_ID, backend);
    windows = g_ptr_array_new_with_free_func(free_window);
    ((void (*)(TestWindow *))test)(test_session_new_window());
    g_clear_pointer(&windows, g_ptr_array_unref);
    g_clear_object(&settings);
    while (g_main_context_iteration(NULL, FALSE))
        continue;
}

void test_session_add(const char *path, void (*test)(TestWindow *window))
{
    g_test_add_data_func(path, test, run);
}

/* The user */

void test_session_open(TestWindow *window, const char *name)
{
    g_autoptr(GFile) file = test_file(name);

    pl_opening_open(window->session, file);
}

void test_session_put(const char *name, PlGame *game)
{
    g_autoptr(PlRom) rom = pl_game_build_rom(game, NULL);

    g_object_unref(test_put(name, pl_rom_get_bytes(rom)));
    pl_game_free(game);
}

void test_session_open_own(TestWindow *window, PlGame *game)
{
    g_autoptr(GFile) file = test_file(TEST_ROM_NAME);

    test_session_put(TEST_ROM_NAME, game);
    pl_recent_add_saved(settings, file);
    pl_opening_open(window->session, file);
}

void test_session_do(TestWindow *window, const char *action)
{
    g_autofree char *name = g_strndup(action, strcspn(action, ":("));

    g_assert_true(g_action_group_get_action_enabled(window->actions, name));
    pl_session_activate(window->session, action);
}

static void spin(gint64 start)
{
    g_assert_cmpint(g_get_monotonic_time() - start, <, PATIENCE);
    if (!g_main_context_iteration(NULL, FALSE))
        g_usleep(NAP_MICROSECONDS);
}

const TestPrompt *test_session_expect(TestWindow *window, const char *heading)
{
    for (gint64 start = g_get_monotonic_time(); g_queue_is_empty(&window->prompts);)
        spin(start);

    const TestPrompt *prompt = g_queue_peek_head(&window->prompts);
    g_assert_cmpstr(prompt->heading, ==, heading);
    return prompt;
}

static void finish_prompt(TestWindow *window, const PlAnswer *answer)
{
    g_autofree TestPrompt *prompt = g_queue_pop_head(&window->prompts);

    if (answer != NULL && prompt->reply.func != NULL)
        prompt->reply.func(prompt->reply.asker, answer, prompt->reply.data);
    if (prompt->reply.destroy != NULL)
        prompt->reply.destroy(prompt->reply.data);
    g_clear_pointer(&prompt->choices, g_array_unref);
    g_free(prompt->heading);
    g_free(prompt->body);
    g_free(prompt->quote);
    g_free(prompt->responses);
}

void test_session_pick(TestWindow *window, const char *heading, const char *response, guint index)
{
    const TestPrompt *prompt = test_session_expect(window, heading);
    g_auto(GStrv) responses = g_strsplit(prompt->responses, " ", -1);
    PlAnswer answer = { response };

    g_assert_true(g_strv_contains((const char *const *)responses, response));
    if (prompt->choices != NULL && !g_str_equal(response, responses[0])) {
        g_assert_cmpuint(index, <, prompt->choices->len);
        answer.choice = &g_array_index(prompt->choices, PlChoice, index);
    }
    finish_prompt(window, &answer);
}

void test_session_answer(TestWindow *window, const char *heading, const char *response)
{
    test_session_pick(window, heading, response, 0);
}

void test_session_type(TestWindow *window, const char *heading, const char *response,
                       const char *text)
{
    test_session_expect(window, heading);
    finish_prompt(window, &(PlAnswer){ response, .text = text });
}

void test_session_choose(TestWindow *window, const char *title, const char *name)
{
    g_autoptr(GFile) file = name != NULL ? test_file(name) : NULL;

    g_assert_null(test_session_expect(window, title)->responses);
    finish_prompt(window, file != NULL ? &(PlAnswer){ .file = file } : NULL);
}

void test_session_hear(TestWindow *window, const char *text)
{
    for (gint64 start = g_get_monotonic_time(); strstr(window->said->str, text) == NULL;)
        spin(start);
    g_string_truncate(window->said, 0);
}

void test_session_set_floor(TestWindow *window, const char *level, guint floor)
{
    test_set_floor(pl_session_get_file(window->session), level, floor);
}

guint test_session_get_floor(TestWindow *window, const char *level)
{
    return test_level(pl_session_get_game(window->session), level)->header.floor;
}

gboolean test_session_is_modified(TestWindow *window)
{
    return pl_document_is_modified(pl_session_get_document(window->session));
}
