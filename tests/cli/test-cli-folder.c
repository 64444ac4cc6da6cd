/* unpack and pack as a shell runs them, and two people at one hack with git. */
#include <json-glib/json-glib.h>

#include "game/io/pl-expand.h"
#include "game/model/pl-routes.h"
#include "support/test-filed.h"
#include "support/test-support.h"

#define EXIT_BAD_INPUT 2

/* Anne and Ben each have a branch. `keep NAME` commits the folder of NAME.nes. */
#define TEAM                                                                                 \
    "export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1\n"                             \
    "g() { git -C hack -c user.name=Test -c user.email=test@example.org \"$@\"; }\n"         \
    "keep() { plumbline-cli unpack $1.nes -o hack; g add -A; g commit -qm work; }\n"         \
    "branch() { g checkout -q -b $1 start; plumbline-cli pack base.nes hack -o $1.nes; }\n"  \
    "merge() { g merge -q --no-edit anne; plumbline-cli pack base.nes hack -o both.nes; }\n" \
    "mkdir hack; g init -q; keep base; g tag start\n"

/* Returns: (transfer full): what @script prints, on standard output if @status is success */
static char *run(const char *script, int status)
{
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE);
    g_autofree char *programs = g_path_get_dirname(PLUMBLINE_CLI);
    g_autofree char *path = g_strjoin(":", programs, g_getenv("PATH"), NULL);
    g_autofree char *out = NULL;
    g_autofree char *err = NULL;

    g_subprocess_launcher_set_cwd(launcher, test_folder());
    g_subprocess_launcher_setenv(launcher, "PATH", path, TRUE);
    g_autoptr(GSubprocess) shell =
        g_subprocess_launcher_spawn(launcher, NULL, "sh", "-ec", script, NULL);
    g_assert_true(g_subprocess_communicate_utf8(shell, NULL, NULL, &out, &err, NULL));
    g_test_message("%s\n%s%s", script, out, err);
    g_assert_cmpint(g_subprocess_get_exit_status(shell), ==, status);
    return status == EXIT_SUCCESS ? g_steal_pointer(&out) : g_steal_pointer(&err);
}

static JsonObject *run_report(const char *script)
{
    g_autofree char *out = run(script, EXIT_SUCCESS);
    g_autoptr(JsonNode) root = json_from_string(out, NULL);

    return json_node_dup_object(root);
}

static guint count(JsonObject *report, const char *member)
{
    return json_array_get_length(json_object_get_array_member(report, member));
}

static void put_base(const PlGame *game)
{
    g_object_unref(test_put("base.nes", pl_rom_get_bytes(pl_game_get_rom(game))));
}

static void test_reports(void)
{
    g_autoptr(JsonObject) first = run_report("plumbline-cli unpack demo -o 'a b/hack' --json");
    g_autoptr(JsonObject) same =
        run_report("plumbline-cli pack demo 'a b/hack' -o same.nes --json");

    g_assert_cmpuint(count(first, "added"), ==, count(same, "files"));
    g_assert_cmpuint(count(same, "notes"), ==, 0);
    g_assert_false(json_object_get_boolean_member(same, "changed"));

    g_autoptr(JsonObject) second = run_report("plumbline-cli expand same.nes -o big.nes\n"
                                              "plumbline-cli unpack big.nes -o 'a b/hack' --json");
    g_autoptr(JsonObject) big = run_report("plumbline-cli pack demo 'a b/hack' -o out.nes --json\n"
                                           "cmp out.nes big.nes");
    g_assert_cmpuint(count(second, "changed"), ==, 2);
    g_assert_cmpuint(count(second, "unchanged"), ==, count(first, "added") - 2);
    g_assert_cmpuint(count(big, "notes"), ==, 1);
    g_assert_true(json_object_get_boolean_member(big, "expanded"));
    g_assert_false(json_object_get_boolean_member(big, "other_program"));
}

static void test_refusals(void)
{
    static const struct {
        const char *script, *cause;
    } cases[] = {
        { "plumbline-cli unpack demo", "-o" },
        { "touch file; plumbline-cli unpack demo -o file", "is a file" },
        { "plumbline-cli pack demo absent -o out", "no folder “absent”" },
        { "mkdir empty; plumbline-cli pack demo empty -o out", "no file of a hack" },
        { "mkdir pipe; mkfifo pipe/worlds.json; plumbline-cli pack demo pipe -o out",
          "plain file" },
        { "mkdir big; truncate -s 1G big/rules.json; plumbline-cli pack demo big -o out",
          "rules.json" },
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *err = run(cases[i].script, EXIT_BAD_INPUT);

        assert_contains(err, cases[i].cause);
        g_assert_false(test_exists("out"));
    }
}

static gboolean has_git(void)
{
    g_autofree char *git = g_find_program_in_path("git");

    if (git == NULL)
        g_test_skip("git is not installed");
    return git != NULL;
}

static const PlArea *follow_door(const PlGame *game, const char *level, int column)
{
    const PlEnemy *link = pl_game_find_link(game, test_level(game, level), column,
                                            test_game_place(game, level).world);

    return pl_game_get_area(game, link->link.target);
}

static void assert_room_leads_back(const PlGame *game, const char *level, int column)
{
    const PlArea *room = follow_door(game, level, column);

    g_assert_cmpuint(room->enemies->len, >, 0);
    g_assert_cmpuint(pl_area_enemy(room, 0)->link.target, ==, test_level(game, level)->id);
}

/* Anne's pipe is in 1-1, and Ben's in @level. */
static void both_add_a_room(const PlGame *game, int annes, const char *level, int bens)
{
    g_autofree char *script = g_strdup_printf(
        TEAM "room() { plumbline-cli new-room $1.nes $2 $3 -o $1.nes; keep $1; }\n"
             "branch anne; room anne 1-1 %d; branch ben; room ben %s %d; merge\n"
             "keep both; plumbline-cli pack both.nes hack -o again.nes; cmp both.nes again.nes\n"
             "test $(ls hack/areas | grep -c room-of) = 2",
        annes, level, bens);

    if (!has_git())
        return;
    put_base(game);
    g_free(run(script, EXIT_SUCCESS));

    g_autoptr(PlGame) both = test_game_on_disk("both.nes");
    assert_room_leads_back(both, "1-1", annes);
    assert_room_leads_back(both, level, bens);
    g_assert_cmpuint(follow_door(both, "1-1", annes)->id, !=, follow_door(both, level, bens)->id);
}

static int find_pipe(const PlGame *game, const char *level, int first)
{
    return pl_area_find_kind(test_level(game, level), PL_OBJECT_PIPE, first, G_MAXINT)->column;
}

static void test_both_add_a_room(PlGame *game)
{
    const char *level = pl_game_get_n_worlds(game) > 2 ? "2-1" : "2-2";
    g_autoptr(PlGame) expanded = pl_game_expand(game, NULL);

    both_add_a_room(expanded, find_pipe(game, "1-1", 0), level, find_pipe(game, level, 0));
}

/* Its tables are full, so each room takes the number of an empty area. */
static void test_both_add_a_room_to_a_disk(void)
{
    const char *path = test_outside_path("SMB2J_FDS");
    g_autoptr(GBytes) image = path != NULL ? test_read_file(path) : NULL;
    g_autoptr(PlGame) game = image != NULL ? test_game_from_bytes(image) : NULL;

    if (game != NULL)
        both_add_a_room(game, find_pipe(game, "1-1", 0), "1-1", find_pipe(game, "1-1", 144));
}

static void test_both_edit_one_level(void)
{
    static const char script[] = TEAM
        "edit() { sed -i \"$2\" hack/areas/0x20.json; sed -i \"$3\" hack/worlds.json\n"
        "  plumbline-cli pack base.nes hack -o $1.nes; g checkout -q .; keep $1; }\n"
        "branch anne; edit anne '/\"pipe\", \"column\": 12,/d' 's/\"halfway\": 6/\"halfway\": 4/'\n"
        "branch ben; edit ben '/\"pipe\", \"column\": 93,/d' 's/\"halfway\": 5/\"halfway\": 3/'\n"
        "merge";
    g_autoptr(PlGame) game = test_demo_game();

    if (!has_git())
        return;
    put_base(game);
    g_free(run(script, EXIT_SUCCESS));

    g_autoptr(PlGame) both = test_game_on_disk("both.nes");
    g_assert_cmpuint(test_level(both, "1-1")->objects->len, ==,
                     test_level(game, "1-1")->objects->len - 2);
    g_assert_cmpuint(pl_game_get_halfway(both, 0, 0), ==, 4);
    g_assert_cmpuint(pl_game_get_halfway(both, 0, 1), ==, 3);
}

static void test_both_edit_one_tune(void)
{
    static const char script[] =
        "printf 'melody C5:18 D5\\nbass C4:36' >a.tune\n"
        "plumbline-cli import demo music/water a.tune -o base.nes\n" TEAM
        "edit() { sed -i $2 hack/music/water.tune; g commit -qam $1; }\n"
        "branch anne; edit anne s/D5/E5/; branch ben; edit ben s/C4/G3/; merge\n"
        "plumbline-cli export both.nes music/water >b.tune; grep E5 b.tune; grep G3 b.tune";

    if (has_git())
        g_free(run(script, EXIT_SUCCESS));
}

static void test_conflict(void)
{
    static const char script[] =
        TEAM "edit() { sed -i \"s/halfway\\\": 6/halfway\\\": $1/\" hack/worlds.json; g commit "
             "-qam x; }\n"
             "branch anne; edit 4; branch ben; edit 3; g merge anne || true\n"
             "plumbline-cli pack base.nes hack -o both.nes";
    g_autoptr(PlGame) game = test_demo_game();

    if (!has_git())
        return;
    put_base(game);

    g_autofree char *err = run(script, EXIT_BAD_INPUT);
    assert_contains(err, "worlds.json: A merge has left a conflict");
    g_assert_false(test_exists("both.nes"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/cli-folder/reports", test_reports);
    g_test_add_func("/cli-folder/refusals", test_refusals);
    test_add_for_games("/cli-folder/both-add-a-room", test_both_add_a_room);
    g_test_add_func("/cli-folder/both-add-a-room/lost-levels", test_both_add_a_room_to_a_disk);
    g_test_add_func("/cli-folder/both-edit-one-level", test_both_edit_one_level);
    g_test_add_func("/cli-folder/both-edit-one-tune", test_both_edit_one_tune);
    g_test_add_func("/cli-folder/conflict", test_conflict);
    return g_test_run();
}
