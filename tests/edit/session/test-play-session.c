/* When a document's playtest starts, stops and takes in edits. */
#include "edit/session/pl-play-session.h"
#include "game/parts/pl-keys.h"
#include "support/test-editor.h"
#include "support/test-hack.h"

#define COLUMN 40
#define FLOOR_ROW 11

typedef struct {
    TestEditor *editor;
    PlPlaySession *session;
    guint n_changes;
    char *failure, *notice;
    int revealed;
} Fixture;

static void count(guint *n)
{
    (*n)++;
}

static void keep_text(char **kept, const char *text)
{
    g_free(*kept);
    *kept = g_strdup(text);
}

static void keep_column(int *kept, int column)
{
    *kept = column;
}

static void set_up(Fixture *f, gconstpointer data)
{
    f->editor = test_editor_new();
    f->session = pl_play_session_new();
    pl_play_session_set_workspace(f->session, f->editor->workspace);
    g_signal_connect_swapped(f->session, "changed", G_CALLBACK(count), &f->n_changes);
    g_signal_connect_swapped(f->session, "failed", G_CALLBACK(keep_text), &f->failure);
    g_signal_connect_swapped(f->session, "notice", G_CALLBACK(keep_text), &f->notice);
    g_signal_connect_swapped(f->editor->workspace, "reveal", G_CALLBACK(keep_column), &f->revealed);
}

static void tear_down(Fixture *f, gconstpointer data)
{
    g_assert_finalize_object(f->session);
    test_editor_free(f->editor);
    g_free(f->failure);
    g_free(f->notice);
}

static PlPlaytest *get_playtest(Fixture *f)
{
    return pl_play_session_get_playtest(f->session);
}

static PlPlayer hold(Fixture *f, guint8 buttons, guint n_frames)
{
    pl_playtest_set_buttons(get_playtest(f), buttons);
    for (guint i = 0; i < n_frames; i++)
        pl_playtest_step(get_playtest(f));
    return pl_playtest_get_player(get_playtest(f));
}

static guint8 peek(Fixture *f, PlSymbol symbol)
{
    const PlLayout *layout = pl_game_get_layout(pl_document_get_game(f->editor->document));

    return pl_nes_peek(pl_playtest_get_console(get_playtest(f)), pl_layout_address(layout, symbol));
}

static void test_starts(Fixture *f, gconstpointer data)
{
    test_editor_add_object(f->editor, PL_OBJECT_SOLID_ROW, COLUMN, 7, 2);
    pl_play_session_start(f->session, PL_START_BEGINNING);
    g_assert_true(pl_play_session_is_playing(f->session));
    g_assert_cmpuint(f->n_changes, ==, 1);
    g_assert_cmpint(hold(f, 0, 1).x / PL_RUN_CELL, <, 4);

    pl_play_session_start_at(f->session, COLUMN, -1);
    g_assert_cmpint(hold(f, 0, 10).x / PL_RUN_CELL, ==, COLUMN);
    g_assert_cmpint(hold(f, 0, 10).y, ==, 7 * PL_RUN_CELL);
    pl_play_session_start_at(f->session, COLUMN, PL_ROWS);
    g_assert_cmpint(hold(f, 0, 10).y, ==, FLOOR_ROW * PL_RUN_CELL);

    pl_play_session_start(f->session, PL_START_POWER_ON);
    g_assert_cmpint(hold(f, 0, 60).status, ==, PL_PLAYER_ABSENT);
}

static void test_options(Fixture *f, gconstpointer data)
{
    pl_play_session_set_options(f->session, PL_POWER_FIERY, TRUE, FALSE);
    pl_play_session_start(f->session, PL_START_BEGINNING);
    hold(f, 0, 1);
    g_assert_cmpuint(peek(f, PL_SYMBOL_SECOND_QUEST), ==, 1);
    g_assert_cmpuint(peek(f, PL_SYMBOL_INVINCIBLE), ==, 0);

    pl_play_session_set_options(f->session, PL_POWER_SMALL, FALSE, TRUE);
    hold(f, 0, 1);
    g_assert_cmpuint(peek(f, PL_SYMBOL_PLAYER_POWER), ==, PL_POWER_FIERY);
    g_assert_cmpuint(peek(f, PL_SYMBOL_INVINCIBLE), >, 0);
}

static void test_stop_edit_resume(Fixture *f, gconstpointer data)
{
    pl_play_session_start_at(f->session, COLUMN, FLOOR_ROW - 1);

    PlPlaytest *playtest = get_playtest(f);
    hold(f, 0, 10);
    hold(f, PL_NES_BUTTON_A, 25);
    pl_play_session_stop(f->session);
    g_assert_false(pl_play_session_is_playing(f->session));
    g_assert_cmpint(f->revealed, ==, COLUMN);

    f->n_changes = 0;
    test_editor_add_object(f->editor, PL_OBJECT_SOLID_ROW, COLUMN - 2, 9, 5);
    g_assert_cmpuint(f->n_changes, ==, 0);
    pl_play_session_resume(f->session);
    g_assert_true(pl_play_session_is_playing(f->session) && get_playtest(f) == playtest);
    g_assert_cmpint(hold(f, 0, 60).y, ==, 9 * PL_RUN_CELL);

    pl_document_undo(f->editor->document);
    g_assert_cmpint(hold(f, 0, 60).y, ==, FLOOR_ROW * PL_RUN_CELL);

    pl_play_session_forget(f->session);
    g_assert_null(get_playtest(f));
    g_assert_false(pl_play_session_is_playing(f->session));
}

static void test_stop_shows_the_room(Fixture *f, gconstpointer data)
{
    PlDocument *document = f->editor->document;

    pl_document_replace_game(document, test_demo_game(), "Demo");
    pl_play_session_start_at(f->session, 44, 7);
    while (pl_playtest_get_player(get_playtest(f)).x < 45 * PL_RUN_CELL - 2)
        hold(f, PL_NES_BUTTON_RIGHT, 1);

    PlId room = hold(f, PL_NES_BUTTON_DOWN, 200).area;
    g_assert_cmpuint(room, !=, pl_document_get_place(document)->area);
    pl_play_session_stop(f->session);
    g_assert_cmpuint(room, ==, pl_document_get_place(document)->area);
}

static void test_other_place_stops(Fixture *f, gconstpointer data)
{
    pl_play_session_start(f->session, PL_START_BEGINNING);
    test_editor_go_to(f->editor, "1-2");
    g_assert_false(pl_play_session_is_playing(f->session));
    g_assert_nonnull(get_playtest(f));

    pl_play_session_set_workspace(f->session, NULL);
    g_assert_null(get_playtest(f));
}

static void test_preview(Fixture *f, gconstpointer data)
{
    pl_document_set_preview(f->editor->document, &(PlPreview){ TRUE, PL_AREA_CASTLE });
    pl_play_session_start(f->session, PL_START_BEGINNING);
    g_assert_cmpuint(peek(f, PL_SYMBOL_AREA_TYPE), ==, PL_AREA_CASTLE);
    pl_document_set_preview(f->editor->document, &(PlPreview){ 0 });
    g_assert_cmpuint(peek(f, PL_SYMBOL_AREA_TYPE), ==, PL_AREA_OVERWORLD);
}

static void test_not_during_a_drag(Fixture *f, gconstpointer data)
{
    pl_document_begin_edit(f->editor->document, "Drag");
    pl_play_session_start(f->session, PL_START_BEGINNING);
    g_assert_null(get_playtest(f));
    pl_document_cancel(f->editor->document);
}

static guint8 peek_sky(Fixture *f)
{
    return pl_nes_peek_video(pl_playtest_get_console(get_playtest(f)), PL_NES_PALETTE_ADDRESS);
}

static void test_colour_that_is_tried(Fixture *f, gconstpointer data)
{
    PlDocument *document = f->editor->document;

    pl_play_session_start(f->session, PL_START_BEGINNING);
    hold(f, 0, 10);

    guint8 sky = peek_sky(f);
    g_assert_true(
        pl_game_set(pl_document_begin_edit(document, "Try"), "colour.sky.overworld", "0x24", NULL));
    pl_document_update(document);
    for (f->n_changes = 0; f->n_changes == 0;)
        g_main_context_iteration(NULL, TRUE);
    g_assert_cmphex(peek_sky(f), ==, 0x24);
    pl_document_cancel(document);
    g_assert_cmphex(peek_sky(f), ==, sky);

    pl_document_begin_area_edit(document, "Drag")->header.floor++;
    g_assert_false(pl_playtest_can_restyle(get_playtest(f), pl_document_get_game(document)));
    pl_document_cancel(document);
}

static void test_unplayable_edit(Fixture *f, gconstpointer data)
{
    pl_play_session_start(f->session, PL_START_BEGINNING);

    PlPlaytest *playtest = get_playtest(f);
    PlArea *area = pl_document_begin_area_edit(f->editor->document, "Too Much");
    for (int column = 0; column < 200; column++) {
        PlObject coin = pl_object_make(PL_OBJECT_COIN_ROW, column, 3);

        pl_area_add_object(area, &coin);
    }
    pl_document_commit(f->editor->document);
    g_assert_false(pl_play_session_is_playing(f->session));
    g_assert_nonnull(f->failure);

    g_clear_pointer(&f->failure, g_free);
    pl_play_session_start(f->session, PL_START_BEGINNING);
    g_assert_nonnull(f->failure);
    g_assert_true(get_playtest(f) == playtest);

    pl_document_undo(f->editor->document);
    pl_play_session_resume(f->session);
    g_assert_true(pl_play_session_is_playing(f->session));
}

static void test_outside_emulator(Fixture *f, gconstpointer data)
{
    g_assert_false(pl_play_session_play_outside(f->session, "  "));
    g_assert_null(f->notice);

    g_assert_true(pl_play_session_play_outside(f->session, "no-such-emulator"));
    g_assert_nonnull(strstr(f->notice, "no-such-emulator"));
    g_clear_pointer(&f->notice, g_free);

    /* The wait of this one is still open when its session ends. */
    PlPlaySession *brief = pl_play_session_new();
    pl_play_session_set_workspace(brief, f->editor->workspace);
    g_assert_true(pl_play_session_play_outside(brief, "false"));
    g_assert_finalize_object(brief);

    g_assert_true(pl_play_session_play_outside(f->session, "false"));
    while (f->notice == NULL)
        g_main_context_iteration(NULL, TRUE);
    g_assert_true(g_str_has_prefix(f->notice, "The emulator failed"));
}

/* The outside emulator is `test -s`, which succeeds if it is given a file. */
static void test_over_budget(Fixture *f, gconstpointer data)
{
    g_autoptr(TestEditor) editor = test_editor_new_for_game(test_game_that_cannot_grow());

    for (int column = 8; column < 20; column++)
        test_editor_add_object(editor, PL_OBJECT_USED_BLOCK, column, 1, 1);
    pl_play_session_set_workspace(f->session, editor->workspace);
    pl_play_session_start(f->session, PL_START_BEGINNING);
    g_assert_true(pl_play_session_is_playing(f->session));
    g_assert_true(g_str_has_prefix(f->notice, "The levels are over budget"));

    g_clear_pointer(&f->notice, g_free);
    g_assert_true(pl_play_session_play_outside(f->session, "test -s"));
    g_assert_true(g_str_has_prefix(f->notice, "The levels are over budget"));
    pl_play_session_set_workspace(f->session, f->editor->workspace);
}

static void add(const char *name, void (*test)(Fixture *, gconstpointer))
{
    g_autofree char *path = g_strconcat("/play-session/", name, NULL);

    g_test_add(path, Fixture, NULL, set_up, test, tear_down);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    add("starts", test_starts);
    add("options", test_options);
    add("stop-edit-resume", test_stop_edit_resume);
    add("stop-shows-the-room", test_stop_shows_the_room);
    add("other-place-stops", test_other_place_stops);
    add("preview", test_preview);
    add("not-during-a-drag", test_not_during_a_drag);
    add("colour-that-is-tried", test_colour_that_is_tried);
    add("unplayable-edit", test_unplayable_edit);
    add("over-budget", test_over_budget);
    add("outside-emulator", test_outside_emulator);
    return g_test_run();
}
