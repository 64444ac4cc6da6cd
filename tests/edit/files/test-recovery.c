#include <stdio.h>

#include "edit/files/pl-recovery-file.h"
#include "edit/files/pl-recovery.h"
#include "game/io/pl-open.h"
#include "game/io/pl-save.h"
#include "rom/pl-rom-file.h"
#include "support/test-filed.h"
#include "support/test-support.h"

#define N_KILLS 200
#define N_STEPS 120
#define VICTIM_OPTION "--victim"

static void test_work_outlasts_its_editor(PlGame *game)
{
    g_autoptr(PlDocumentFile) document_file = test_document_file_new(game);
    PlRecovery *recovery = pl_recovery_new(document_file);
    PlPlace place = test_game_place(game, "1-2");

    test_overfill(document_file, "1-2");
    pl_document_set_place(pl_document_file_get_document(document_file), &place, NULL);
    pl_recovery_flush(recovery);
    g_assert_null(pl_recovery_claim()); /* its editor is alive */
    g_assert_finalize_object(recovery);

    /* The work needs nothing of the file. */
    g_assert_true(g_file_delete(pl_document_file_get_origin(document_file)->file, NULL, NULL));
    recovery = pl_recovery_claim();
    PlDocumentFile *recovered = pl_recovery_get_file(recovery);
    PlDocument *document = pl_document_file_get_document(recovered);
    g_assert_true(pl_area_equal(pl_document_get_area(document),
                                test_level(test_document_file_game(document_file), "1-2")));
    g_assert_true(pl_document_is_modified(document));
    g_assert_cmpstr(pl_document_file_get_origin(recovered)->name, ==, TEST_ROM_NAME);
    g_assert_true(pl_document_file_get_origin(recovered)->is_ours);
    g_assert_null(pl_recovery_claim()); /* it is on offer already */

    pl_recovery_discard(recovery);
    g_assert_finalize_object(recovery);
    g_assert_null(pl_recovery_claim());
}

static char *find_work(void)
{
    g_autofree char *root = g_build_filename(g_get_user_state_dir(), "plumbline", "recovery", NULL);
    g_autoptr(GDir) folders = g_dir_open(root, 0, NULL);
    const char *name = folders != NULL ? g_dir_read_name(folders) : NULL;

    return name != NULL ? g_build_filename(root, name, "work.json", NULL) : NULL;
}

static void test_follows_the_document(void)
{
    g_autoptr(PlGame) game = test_demo_game();
    g_autoptr(PlDocumentFile) document_file = test_document_file_new(game);
    g_autoptr(PlRecovery) recovery = pl_recovery_new(document_file);
    g_autofree char *path = NULL;

    test_set_floor(document_file, "1-1", 7);
    while ((path = find_work()) == NULL)
        g_main_context_iteration(NULL, TRUE);
    pl_document_undo(pl_document_file_get_document(document_file));
    g_assert_null(find_work());

    pl_document_redo(pl_document_file_get_document(document_file));
    pl_recovery_flush(recovery);
    g_assert_true(g_file_test(path, G_FILE_TEST_EXISTS));
    test_document_file_save(document_file);
    g_assert_null(find_work());
}

static void test_leaves_what_it_cannot_read(void)
{
    g_autoptr(PlGame) game = test_demo_game();
    g_autoptr(PlDocumentFile) document_file = test_document_file_new(game);

    test_set_floor(document_file, "1-1", 7);
    g_object_unref(pl_recovery_new(document_file));
    g_autofree char *path = find_work();
    g_autoptr(GBytes) work = test_read_file(path);
    g_autoptr(GString) newer =
        g_string_new_len(g_bytes_get_data(work, NULL), (gssize)g_bytes_get_size(work));

    g_assert_cmpuint(g_string_replace(newer, "\"version\" : 1", "\"version\" : 2", 1), ==, 1);
    const char *texts[] = { newer->str, "", "[]", "{ \"format\": 1 }", "{ \"format\": " };
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_assert_true(g_file_set_contents(path, texts[i], -1, NULL));
        g_assert_null(pl_recovery_claim());
        g_assert_true(g_file_test(path, G_FILE_TEST_EXISTS));
    }
}

/* The kills. In step N the first enemy of the first area stands in column N. Every third step is
 * over budget, and the one after it is saved. */

static void apply_step(PlGame *game, const PlGame *clean, int step)
{
    const PlArea *first = pl_game_get_area_at(clean, 0);
    g_autoptr(PlArea) area = pl_area_copy(first);
    PlEnemy marker = pl_enemy_make(PL_ENEMY_GOOMBA, step, 11);

    g_array_set_size(area->enemies, 0);
    pl_area_add_enemy(area, &marker);
    for (int column = 0; step % 3 == 2 && column <= PL_MAX_OBJECT_RECORDS; column++) {
        PlObject block = pl_object_make(PL_OBJECT_USED_BLOCK, column, 2);
        pl_area_add_object(area, &block);
    }
    pl_game_replace_area(game, first->id, area);
}

static int get_step(const PlGame *game)
{
    const PlArea *area = pl_game_get_area_at(game, 0);

    return area->enemies->len == 1 ? pl_area_enemy(area, 0)->column : 0;
}

/* Prints each step once it is safe. */
static int run_victim(const char *path)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(PlRom) rom = pl_rom_load(file, NULL, NULL);
    g_autoptr(PlGame) clean = pl_game_new(rom, NULL);
    g_autoptr(PlDocument) document = pl_document_new(pl_game_copy(clean));
    g_autoptr(PlDocumentFile) document_file = pl_document_file_new(
        document, &(PlFileOrigin){ TEST_ROM_NAME, file, rom, .is_ours = TRUE });
    g_autoptr(PlRecovery) recovery = pl_recovery_new(document_file);

    for (int step = 1; step <= N_STEPS; step++) {
        apply_step(pl_document_begin_edit(document, "Step"), clean, step);
        pl_document_commit(document);
        if (step % 3 == 0)
            test_document_file_save(document_file);
        pl_recovery_flush(recovery);
        g_print("%d\n", step);
    }
    return getchar();
}

/* Returns: the last step that the victim called safe */
static int kill_victim(const char *program, GRand *rand)
{
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE);
    g_autoptr(GFile) file = test_file(TEST_ROM_NAME);

    g_subprocess_launcher_setenv(launcher, "XDG_STATE_HOME", g_get_user_state_dir(), TRUE);
    g_autoptr(GSubprocess) victim = g_subprocess_launcher_spawn(
        launcher, NULL, program, VICTIM_OPTION, g_file_peek_path(file), NULL);
    g_autoptr(GDataInputStream) lines =
        g_data_input_stream_new(g_subprocess_get_stdout_pipe(victim));
    int last_before_kill = g_rand_int_range(rand, 1, 7);
    gint64 step_started = 0;
    int safe = 0;

    for (char *line; (line = g_data_input_stream_read_line(lines, NULL, NULL, NULL)) != NULL;
         g_free(line)) {
        if (++safe == 1)
            step_started = g_get_monotonic_time();
        if (safe != last_before_kill + 1)
            continue;
        /* Somewhere in the next three steps, at whatever pace this machine has. */
        double pace = (double)(g_get_monotonic_time() - step_started) / last_before_kill;
        g_usleep((gulong)g_rand_double_range(rand, 0, 3 * pace));
        g_subprocess_force_exit(victim);
    }
    g_assert_true(g_subprocess_wait(victim, NULL, NULL));
    g_assert_cmpint(g_subprocess_get_term_sig(victim), ==, SIGKILL);
    return safe;
}

static void assert_whole(const char *name, const PlGame *clean)
{
    g_autoptr(PlGame) found = test_game_on_disk(name);
    g_autoptr(PlGame) expected = pl_game_copy(clean);

    if (get_step(found) > 0)
        apply_step(expected, clean, get_step(found));
    g_autoptr(PlRom) rom = pl_game_build_rom(expected, NULL);
    assert_same_bytes(pl_rom_get_bytes(pl_game_get_rom(found)), pl_rom_get_bytes(rom));
}

static void test_kills(gconstpointer program)
{
    g_autoptr(GRand) rand = test_rand_new();
    g_autoptr(PlGame) clean = test_demo_game();
    guint n_recovered = 0;

    for (int round = 0; round < N_KILLS; round++) {
        g_object_unref(test_put(TEST_ROM_NAME, pl_rom_get_bytes(pl_game_get_rom(clean))));
        int safe = kill_victim(program, rand);

        assert_whole(TEST_ROM_NAME, clean);
        if (test_exists(TEST_ROM_NAME PL_BACKUP_SUFFIX))
            assert_whole(TEST_ROM_NAME PL_BACKUP_SUFFIX, clean);

        g_autoptr(PlGame) on_disk = test_game_on_disk(TEST_ROM_NAME);
        g_autoptr(PlRecovery) recovery = pl_recovery_claim();
        int recovered = recovery != NULL
                            ? get_step(test_document_file_game(pl_recovery_get_file(recovery)))
                            : 0;
        g_assert_cmpint(get_step(on_disk), >=, safe - safe % 3);
        g_assert_cmpint(MAX(get_step(on_disk), recovered), >=, safe);
        if (recovery != NULL) {
            n_recovered++;
            pl_recovery_discard(recovery);
        }
    }
    g_test_message("%u of %d kills left work to recover", n_recovered, N_KILLS);
    g_assert_cmpuint(n_recovered, >, 0);
}

/* Commit 2cc4826 wrote this file. It knew no parts after the worlds, and kept the checks of a maze
 * in the area's file. */
static void test_first_version(void)
{
    g_autoptr(GBytes) contents = test_read_gzip("edit/files/recovery-1.json.gz");
    g_autoptr(GDateTime) time = NULL;
    g_autoptr(PlDocumentFile) file = pl_recovery_file_read(contents, &time);
    g_autoptr(PlGame) game = test_game_reopen(test_document_file_game(file));
    const PlArea *added = pl_game_get_area(test_document_file_game(file), 12);
    const PlArea *maze = pl_game_get_area(test_document_file_game(file), 11);

    g_assert_cmpuint(test_level(game, "1-1")->header.floor, ==, 7);
    g_assert_cmpuint(test_level(game, "1-2")->objects->len, ==, 8);
    g_assert_cmpuint(pl_game_get_halfway(game, 0, 0), ==, 2);
    g_assert_cmpuint(added->type, ==, PL_AREA_WATER);
    g_assert_cmpuint(added->header.timer, ==, 3);
    g_assert_cmpuint(maze->loops->len, ==, 2);
    g_assert_cmpuint(pl_area_loop(maze, 0)->height, ==, 3 * PL_LOOP_ROW_HEIGHT);
}

int main(int argc, char **argv)
{
    if (argc == 3 && g_str_equal(argv[1], VICTIM_OPTION))
        return run_victim(argv[2]);

    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    test_add_for_games("/recovery/outlasts", test_work_outlasts_its_editor);
    g_test_add_func("/recovery/follows", test_follows_the_document);
    g_test_add_func("/recovery/unreadable", test_leaves_what_it_cannot_read);
    g_test_add_func("/recovery/first-version", test_first_version);
    g_test_add_data_func("/recovery/kills", argv[0], test_kills);
    return g_test_run();
}
