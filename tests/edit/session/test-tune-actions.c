/* Exporting one tune, and importing it from text, MIDI or another ROM. */
#include "edit/session/pl-tune-actions.h"
#include "game/music/pl-music.h"
#include "music/model/pl-notes.h"
#include "rom/pl-file.h"
#include "support/test-game.h"
#include "support/test-session.h"

static void note_midi(PlSession *session, gpointer window, PlTuneId id, const char *name,
                      PlMidi *midi)
{
    pl_midi_free(midi);
    pl_session_say(session, "%s goes to %s", name, pl_tune_id_get_name(id));
}

static void open_demo(TestWindow *window)
{
    pl_tune_actions_attach(window->session, note_midi, window);
    test_session_open_own(window, test_demo_game());
}

static gboolean has_demo_water(TestWindow *window)
{
    g_autoptr(PlGame) demo = test_demo_game();
    g_autoptr(PlMusic) own = pl_music_new(pl_session_get_game(window->session), NULL);
    g_autoptr(PlMusic) other = pl_music_new(demo, NULL);

    return pl_tune_plays_like(pl_music_get_tune(own, PL_TUNE_WATER),
                              pl_music_get_tune(other, PL_TUNE_WATER));
}

static void import(TestWindow *window, const char *name)
{
    test_session_do(window, "import-tune(('water', ''))");
    test_session_choose(window, "Import", name);
}

static void test_text_and_rom(TestWindow *window)
{
    g_autoptr(PlGame) other = test_demo_game();
    g_autoptr(PlMusic) music = pl_music_new(other, NULL);
    g_autoptr(PlTune) silence = pl_tune_new_silent(pl_music_get_kit(music, PL_TUNE_WATER));

    g_assert_true(pl_game_set_tune(other, PL_TUNE_WATER, silence, NULL));
    test_session_put("other.nes", g_steal_pointer(&other));
    open_demo(window);
    test_session_do(window, "export-tune(('water', 'tune', false))");
    g_assert_true(g_str_has_suffix(test_session_expect(window, "Export")->body, "-water.tune"));
    test_session_choose(window, "Export", "water.tune");

    import(window, "other.nes");
    test_session_hear(window, "Imported “other.nes”");
    g_assert_false(has_demo_water(window));
    import(window, "water.tune");
    g_assert_true(has_demo_water(window));
    test_session_do(window, "undo");
    g_assert_false(has_demo_water(window));
}

static void test_midi_and_failure(TestWindow *window)
{
    open_demo(window);
    test_session_do(window, "export-tune(('castle', 'mid', false))");
    test_session_choose(window, "Export", "castle.mid");
    import(window, "castle.mid");
    test_session_hear(window, "castle.mid goes to water");

    test_session_do(window, "export-tune(('death', 'wav', false))");
    test_session_choose(window, "Export", "death.wav");
    import(window, "death.wav");
    g_assert_nonnull(strstr(test_session_expect(window, "Could Not Import")->body, "death.wav"));
    test_session_answer(window, "Could Not Import", "close");
    g_assert_false(test_session_is_modified(window));
}

static void test_damaged_midi(TestWindow *window)
{
    g_autoptr(GFile) file = g_file_new_build_filename(g_get_user_cache_dir(), "cut.mid", NULL);
    g_autoptr(GBytes) contents = g_bytes_new_static("MThd", 4);
    g_autofree char *uri = g_file_get_uri(file);

    g_assert_cmpint(g_mkdir_with_parents(g_get_user_cache_dir(), 0700), ==, 0);
    g_assert_true(pl_file_write(file, contents, NULL));
    open_demo(window);
    g_action_group_activate_action(window->actions, "import-tune",
                                   g_variant_new("(ss)", "water", uri));
    /* It is read on a thread. */
    g_assert_true(g_queue_is_empty(&window->prompts));
    g_assert_nonnull(strstr(test_session_expect(window, "Could Not Import")->body, "cut short"));
    test_session_answer(window, "Could Not Import", "close");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    test_session_add("/tune-actions/text-and-rom", test_text_and_rom);
    test_session_add("/tune-actions/midi-and-failure", test_midi_and_failure);
    test_session_add("/tune-actions/damaged-midi", test_damaged_midi);
    return g_test_run();
}
