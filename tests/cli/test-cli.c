/* The command line as a shell runs it, in a folder of its own. */
#include <json-glib/json-glib.h>

#include "support/test-disk-game.h"
#include "support/test-folder.h"
#include "support/test-hack.h"
#include "support/test-images.h"
#include "support/test-midi.h"
#include "support/test-support.h"

#define EXIT_FOUND_ERRORS 1
#define EXIT_BAD_INPUT 2

typedef struct {
    int status;
    char *out, *err;
} Result;

static void result_clear(Result *result)
{
    g_free(result->out);
    g_free(result->err);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Result, result_clear)

static Result run(const char *command)
{
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE);
    g_autofree char *programs = g_path_get_dirname(PLUMBLINE_CLI);
    g_autofree char *path = g_strjoin(":", programs, g_getenv("PATH"), NULL);
    Result result = { 0 };

    g_subprocess_launcher_set_cwd(launcher, test_folder());
    g_subprocess_launcher_setenv(launcher, "PATH", path, TRUE);
    g_autoptr(GSubprocess) shell =
        g_subprocess_launcher_spawn(launcher, NULL, "sh", "-c", command, NULL);
    g_assert_true(g_subprocess_communicate_utf8(shell, NULL, NULL, &result.out, &result.err, NULL));
    result.status = g_subprocess_get_exit_status(shell);
    g_test_message("$ %s\n%s", command, result.err);
    return result;
}

static void run_well(const char *command)
{
    g_auto(Result) result = run(command);

    g_assert_cmpint(result.status, ==, EXIT_SUCCESS);
}

static void put_game(const char *name, PlGame *owned)
{
    g_autoptr(PlGame) game = owned;

    g_object_unref(test_put(name, pl_rom_get_bytes(pl_game_get_rom(game))));
}

/* An example is a line that starts with "$ ", and then what it prints. "…" stands for more lines.
 */
static void test_manual(void)
{
    g_autofree char *path =
        g_test_build_filename(G_TEST_DIST, "..", "docs", "command-line.md", NULL);
    g_autoptr(GRegex) example =
        g_regex_new("^\\$ (.*)\n((?:(?!\\$ |```).*\n)*)", G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *page = NULL;
    guint count = 0;

    put_game("smb.nes", test_tight_game());
    g_assert_true(g_file_get_contents(path, &page, NULL, NULL));
    for (g_regex_match(example, page, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL), count++) {
        g_autofree char *command = g_match_info_fetch(match, 1);
        g_autofree char *shown = g_match_info_fetch(match, 2);
        g_autoptr(GString) pattern = g_string_new(shown);
        g_auto(Result) result = run(command);

        g_string_replace(pattern, "…\n", "*", 0);
        g_assert_cmpint(result.status, ==, EXIT_SUCCESS);
        if (!g_pattern_match_simple(pattern->str, result.out))
            g_assert_cmpstr(result.out, ==, shown);
    }
    g_assert_cmpuint(count, >=, 14);
}

static void test_reports_are_json(void)
{
    static const struct {
        const char *arguments, *member;
    } cases[] = {
        { "info demo", "release" },
        { "list demo", "areas" },
        { "tiles demo 1-1", "columns" },
        { "explain demo 1-1 0 12", "rule" },
        { "check demo", "problems" },
        { "verify demo", "differences" },
        { "worlds demo --all", "worlds" },
        { "diff demo demo -o same.ips", "format" },
        { "new demo -o new.nes", "levels" },
        { "new-level demo 1-1 -o level.nes", "level" },
        { "new-room demo 1-1 45 -o room.nes", "pointer" },
        { "get demo", "settings" },
        { "set demo lives=4 -o set.nes", "settings" },
        { "pieces", "stamps" },
        { "tunes demo", "tunes" },
        { "clear demo music/water -o clear.nes", "free_space" },
        { "import demo music clear.nes -o music.nes", "notes" },
        { "import demo rules set.nes -o rules.nes", "notes" },
        { "place demo 1-1 vine 70 -o vine.nes", "bytes" },
        { "info disk.fds", "files" },
        { "worlds disk.fds", "levels" },
        { "tiles disk.fds B-1 --world a", "columns" },
    };

    put_game("disk.fds", test_disk_game());
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *command =
            g_strconcat("plumbline-cli ", cases[i].arguments, " --json", NULL);
        g_auto(Result) result = run(command);
        g_autoptr(JsonNode) report = json_from_string(result.out, NULL);

        g_assert_cmpint(result.status, ==, EXIT_SUCCESS);
        g_assert_true(json_object_has_member(json_node_get_object(report), cases[i].member));
    }
}

static void test_refusals(void)
{
    static const struct {
        const char *arguments, *cause;
    } cases[] = {
        { "frobnicate", "no command" },
        { "render demo 1-1", "-o" },
        { "render demo 1-9 -o out", "no level 1-9" },
        { "render demo one -o out", "names no area" },
        { "render demo 1-1 --type lava -o out", "lava" },
        { "render demo 1-1 --scale 0 -o out", "--scale" },
        { "render demo 1-1 --world 257 -o out", "from 1 to 256" },
        { "render absent.nes 1-1 -o out", "absent.nes" },
        { "render cut.nes 1-1 -o out", "cut.nes" },
        { "render huge.nes 1-1 -o out", "huge.nes" },
        { "render area.json 1-1 -o out", "area.json" },
        { "import demo 1-1 typo.json -o out", "brick-rwo" },
        { "import demo 1-1 deep.json -o out", "deep" },
        { "import demo 1-1 huge.nes -o out", "huge.nes" },
        { "fit demo 1-1 area.json -o out", "no grid" },
        { "fit demo 1-1 huge.nes -o out", "huge.nes" },
        { "fit demo 1-1 ragged.txt -o out", "ragged.txt: Line 2, column 3" },
        { "import demo 1-1 ragged.txt -o out", "ragged.txt: Line 2, column 3" },
        { "patch demo area.json -o out", "area.json" },
        { "diff demo demo -o out", ".bps" },
        { "claim demo -o out", "no leftover bytes" },
        { "claim demo 0x10 -o out", "at that offset" },
        { "claim demo ten -o out", "OFFSET" },
        { "new demo --worlds 9 -o out", "from 1 to 8" },
        { "new demo --worlds two -o out", "--worlds" },
        { "new disk.fds -o disk.fds", "is there already" },
        { "new-level demo 1-1 --kind lava -o out", "KIND" },
        { "new-level demo 36-1 -o out", "LEVEL" },
        { "new-room demo 1-1 3 -o out", "no pipe or vine" },
        { "expand disk.fds -o out", "This disk cannot be expanded" },
        { "worlds disk.fds --all", "no glitch worlds" },
        { "play demo --ram out", "--frames" },
        { "play demo --frames 1 --movie area.json --ram out", "area.json" },
        { "play demo --frames 1 --ram out --screenshot absent/shot.png", "shot.png" },
    };

    put_game("whole.nes", test_demo_game());
    put_game("disk.fds", test_disk_game());
    run_well(
        "head -c 9000 whole.nes >cut.nes && cp whole.nes huge.nes && truncate -s 3G huge.nes && "
        "plumbline-cli export demo 1-1 -o area.json && sed s/brick-row/brick-rwo/ area.json "
        ">typo.json && "
        "printf 'XXX\\nXX' >ragged.txt && yes [ | head -n 50000 >deep.json");
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *command = g_strconcat("plumbline-cli ", cases[i].arguments, NULL);
        g_auto(Result) result = run(command);

        g_assert_cmpint(result.status, ==, EXIT_BAD_INPUT);
        assert_contains(result.err, cases[i].cause);
        g_assert_cmpstr(result.out, ==, "");
        g_assert_false(test_exists("out"));
    }
}

static void test_fit(void)
{
    run_well(
        "plumbline-cli tiles demo 1-1 --type castle --columns 48 >grid && "
        "plumbline-cli fit demo 1-2 grid --type castle -o out.nes && "
        "plumbline-cli tiles out.nes 1-2 --type castle --columns 48 | cmp - grid && "
        "plumbline-cli tiles demo 1-1 --json | plumbline-cli import demo 1-1 /dev/stdin -o b.nes");

    g_auto(Result) result = run(
        "echo 000000ff000000000000005454 >odd && plumbline-cli fit demo 1-1 odd -o c.nes --json");
    g_autoptr(JsonNode) report = json_from_string(result.out, NULL);
    JsonArray *missed = json_object_get_array_member(json_node_get_object(report), "missed");

    g_assert_cmpint(result.status, ==, EXIT_SUCCESS);
    g_assert_cmpuint(json_array_get_length(missed), ==, 1);
    g_assert_cmpint(json_object_get_int_member(json_array_get_object_element(missed, 0), "row"), ==,
                    3);
}

/* The header can make this pit, with no record. */
static void test_tidy(void)
{
    run_well("echo '{ \"format\": \"plumbline-area\", \"version\": 1, \"enemies\": [], "
             "\"objects\": [{ \"kind\": \"hole\", \"column\": 0, \"length\": 16 }, "
             "{ \"kind\": \"floor-change\", \"column\": 15, \"floor\": \"none\", "
             "\"background\": \"hills\" }] }' >pit.json && "
             "plumbline-cli import demo 1-1 pit.json -o a.nes && "
             "plumbline-cli tidy a.nes -o b.nes | grep 'another starting floor.*1-1' && "
             "plumbline-cli tiles a.nes 1-1 --columns 48 >grid && "
             "plumbline-cli tiles b.nes 1-1 --columns 48 | cmp - grid && ! cmp -s a.nes b.nes");
}

static void test_help_names_own_exit_codes(void)
{
    run_well("plumbline-cli fit --help | grep '0 done, 2 bad' && "
             "plumbline-cli check --help | grep '0 done, 1 '");
}

static void test_claim(void)
{
    put_game("left.nes", test_game_with_leftover());
    run_well("plumbline-cli info left.nes | grep 'Leftovers  *20 "
             "bytes.*Nothing in the ROM refers'");

    g_auto(Result) result = run("plumbline-cli claim left.nes -o all.nes");
    g_assert_cmpstr(result.out, ==, "The levels have 20 bytes more.\n");
    run_well("! plumbline-cli info all.nes | grep Leftovers");
    run_well("plumbline-cli claim left.nes -o one.nes "
             "$(plumbline-cli info left.nes | sed -n 's/.*file offset \\(.*\\)).*/\\1/p') && "
             "cmp one.nes all.nes");
}

static void test_settings(void)
{
    static const struct {
        const char *arguments, *cause;
    } refusals[] = {
        { "get demo colour.sk", "no setting" },
        { "get demo score.firework", "score.firework: " },
        { "set demo lives -o no.nes", "KEY=VALUE" },
        { "set demo lives=5 livs=5 -o no.nes", "no setting" },
        { "set demo lives=5 text.player-1=A?B -o no.nes", "text.player-1: " },
        { "set demo colour.sky.water=13 -o no.nes", "televisions" },
        { "export demo colors", "colours, metatiles" },
        { "export demo chr", "-o" },
        { "export demo chr -o no.nes", ".png, .chr" },
        { "import demo rules missing.json -o no.nes", "missing.json" },
    };

    for (gsize i = 0; i < G_N_ELEMENTS(refusals); i++) {
        g_autofree char *command = g_strconcat("plumbline-cli ", refusals[i].arguments, NULL);
        g_auto(Result) result = run(command);

        g_assert_cmpint(result.status, ==, EXIT_BAD_INPUT);
        assert_contains(result.err, refusals[i].cause);
        run_well("test ! -e no.nes");
    }
    /* All that `get` prints can be given to `set`, in any locale, and changes nothing. */
    run_well("export LC_ALL=C && plumbline-cli set demo Color.Sky.Overworld=36 -o a.nes && "
             "plumbline-cli get a.nes | grep -v '^#' | tr '\\n' '\\0' | "
             "xargs -0 plumbline-cli set a.nes -o b.nes && cmp a.nes b.nes");
    run_well("plumbline-cli set demo title.row-05=__BOB -o c.nes && "
             "plumbline-cli set c.nes text.player-1=JO -o c.nes 2>&1 | grep -q 'new name too' && "
             "plumbline-cli get c.nes title.row-05 | grep -q __JO_");
    run_well("plumbline-cli export demo worlds >worlds.json && "
             "plumbline-cli import a.nes worlds worlds.json -o b.nes && cmp a.nes b.nes");
    run_well("plumbline-cli import a.nes colours demo -o b.nes && "
             "plumbline-cli get b.nes colour.sky.overworld | grep 0x21");
}

static void test_check_finds_errors(void)
{
    run_well("plumbline-cli export demo 1-1 | sed '0,/\"goomba\"/s//\"fireworks\"/' >fatal.json && "
             "plumbline-cli import demo 1-1 fatal.json -o fatal.nes");

    g_auto(Result) whole = run("plumbline-cli check fatal.nes");
    g_assert_cmpint(whole.status, ==, EXIT_FOUND_ERRORS);
    assert_contains(whole.out, "error: 1-1");
    run_well("plumbline-cli check fatal.nes 1-3");
}

static void test_check_plays_the_demo(void)
{
    run_well("! plumbline-cli check demo --json | grep demo-dies");
    run_well("plumbline-cli set demo physics.walk-speed=7 -o fast.nes && "
             "plumbline-cli check fast.nes --json >report && grep demo-dies report");
}

static void test_only_a_rom_replaces_a_rom(void)
{
    static const char *const commands[] = {
        "export hack.nes 1-1 -o",
        "render hack.nes 1-1 -o",
        "play hack.nes --frames 1 --ram out --screenshot",
        "play hack.nes --frames 1 --wav",
        "play hack.nes --frames 1 --ram",
        "play hack.nes --frames 1 --wram",
    };
    static const char *const victims[] = {
        "hack.nes", "other.nes", "disk.fds", "bare.bin", "cut.nes", "link.png", "pack.zip",
    };

    put_game("hack.nes", test_demo_game());
    put_game("other.nes", test_tight_game());
    put_game("disk.fds", test_disk_game());
    g_autoptr(GBytes) image = test_get("hack.nes");
    g_autoptr(GBytes) zip = test_zip("hack.nes", image, NULL);
    g_object_unref(test_put("pack.zip", zip));
    run_well("tail -c +17 other.nes >bare.bin && head -c 9000 hack.nes >cut.nes && "
             "ln -s other.nes link.png && cp hack.nes hack.bps && sha1sum *.* >sums && "
             "plumbline-cli render demo --all -o all && set -- all/* && "
             "rm all/* && cp hack.nes \"$2\" && sha1sum all/* >>sums");

    for (gsize i = 0; i < G_N_ELEMENTS(commands) * G_N_ELEMENTS(victims); i++) {
        const char *victim = victims[i % G_N_ELEMENTS(victims)];
        g_autofree char *command =
            g_strjoin(" ", "plumbline-cli", commands[i / G_N_ELEMENTS(victims)], victim, NULL);
        g_auto(Result) result = run(command);

        g_assert_cmpint(result.status, ==, EXIT_BAD_INPUT);
        assert_contains(result.err, victim);
        assert_contains(result.err, "would be lost");
    }
    run_well("! plumbline-cli diff demo other.nes -o hack.bps && "
             "! plumbline-cli render demo --all -o all && test $(ls all | wc -l) = 1 && "
             "plumbline-cli export demo 1-1 -o area && plumbline-cli export demo 1-2 -o area && "
             "! plumbline-cli import demo 1-1 area -o pack.zip && "
             "sha1sum -c sums && ! test -e out && ! ls *.bak");
}

static void test_replaced_rom_is_kept(void)
{
    static const char *const commands[] = {
        "import hack.nes 1-1 coins.json",
        "expand hack.nes",
        "patch hack.nes coins.bps",
        "patch first.nes coins.bps",
    };

    put_game("first.nes", test_tight_game());
    run_well("plumbline-cli export first.nes 1-1 | sed s/brick-row/coin-row/ >coins.json && "
             "plumbline-cli import first.nes 1-1 coins.json -o coins.nes && "
             "plumbline-cli diff first.nes coins.nes -o coins.bps && ! ls *.bak");
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_autofree char *command = g_strconcat(
            "umask 022 && rm -f hack.* && cp first.nes hack.nes && chmod 664 hack.nes && "
            "plumbline-cli ",
            commands[i],
            " -o hack.nes && cmp first.nes hack.nes.bak && ! cmp -s first.nes hack.nes && "
            "test $(stat -c %a hack.nes hack.nes.bak | uniq) = 664",
            NULL);

        run_well(command);
    }

    /* Starting again from the backup must not cost it. */
    run_well("plumbline-cli expand hack.nes.bak -o hack.nes && cmp first.nes hack.nes.bak && "
             "cmp coins.nes 'hack.nes 2.bak'");
    run_well("echo x >log && plumbline-cli import first.nes 1-1 coins.json -o /dev/fd/1 >>log && "
             "cmp coins.nes log && grep -qx x log.bak");
}

static void test_tells_of_new_errors(void)
{
    g_auto(Result) import =
        run("plumbline-cli export demo 1-1 | sed '0,/\"goomba\"/s//\"fireworks\"/' >fatal.json && "
            "plumbline-cli import demo 1-1 fatal.json -o fatal.nes");
    g_auto(Result) diff = run("plumbline-cli diff demo fatal.nes -o fatal.bps");
    g_auto(Result) patch = run("plumbline-cli patch demo fatal.bps -o again.nes");
    g_auto(Result) old = run("plumbline-cli export demo 1-2 | sed s/brick-row/coin-row/ >b.json && "
                             "plumbline-cli import fatal.nes 1-2 b.json -o more.nes && "
                             "plumbline-cli diff fatal.nes more.nes -o more.bps");

    g_assert_cmpint(import.status, ==, EXIT_SUCCESS);
    assert_contains(import.err, "1 new error:\n  1-1, column ");
    g_assert_cmpint(diff.status, ==, EXIT_SUCCESS);
    assert_contains(diff.err, "1 new error:\n  1-1, column ");
    g_assert_cmpint(patch.status, ==, EXIT_SUCCESS);
    assert_contains(patch.err, "1 new error:\n  1-1, column ");
    g_assert_cmpint(old.status, ==, EXIT_SUCCESS);
    g_assert_null(strstr(old.err, "error"));
}

/* The patch gives the disk a count of files that is too low. */
static void test_forced_patch(void)
{
    put_game("disk.fds", test_disk_game());
    run_well("printf 'PATCH\\0\\0\\0\\0\\7\\1*NINTE\\0\\0\\71\\0\\1\\3EOF' >odd.ips");

    g_auto(Result) refused = run("plumbline-cli patch disk.fds odd.ips -o odd.fds");
    g_assert_cmpint(refused.status, ==, EXIT_BAD_INPUT);
    assert_contains(refused.err, "--force");
    run_well("! test -e odd.fds && plumbline-cli patch disk.fds odd.ips --force -o odd.fds && "
             "test $(cmp -l disk.fds odd.fds | wc -l) = 1");
}

static void test_damage_is_told_once(void)
{
    static const struct {
        const char *arguments;
        guint n_notes;
    } cases[] = {
        { "info high.fds", 1 },
        { "tiles high.fds 1-1", 1 },
        { "diff disk.fds high.fds -o a.bps", 1 },
        { "diff high.fds disk.fds -o b.bps", 1 },
        { "check high.fds", 0 }, /* which lists it among the problems */
        { "info disk.fds", 0 },
    };

    /* The count of files, at offset 57, becomes too high. */
    put_game("disk.fds", test_disk_game());
    run_well("{ head -c 57 disk.fds; printf '\\40'; tail -c +59 disk.fds; } >high.fds");
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *command = g_strconcat("plumbline-cli ", cases[i].arguments, NULL);
        g_auto(Result) result = run(command);
        g_autoptr(GString) notes = g_string_new(result.err);

        g_assert_cmpuint(g_string_replace(notes, ".fds: This disk is damaged", "", 0), ==,
                         cases[i].n_notes);
    }
}

static void test_odd_names(void)
{
    put_game("-a \"b\" <c> %s é", test_demo_game());
    run_well("plumbline-cli export -o './<&>.json' -- ./-a* 1-2 && plumbline-cli import ./-a* 1-2 "
             "'<&>.json' -o \"$(printf 'x\\377')\" && cmp ./-a* x*");
}

static void test_play(void)
{
    run_well("plumbline-cli play demo --area 1-2 --frames 90 --ram drawn --wav sound.wav && "
             "plumbline-cli play demo --area 1-2 --frames 90 --ram unseen --no-video && "
             "plumbline-cli play demo --area 1-2 --frames 91 --ram later && "
             "cmp drawn unseen && ! cmp -s drawn later && test $(wc -c <drawn) = 2048 && grep -q "
             "WAVE sound.wav");
}

static void test_missing_mapper(void)
{
    /* Mapper 69; 325, which needs NES 2.0; and the number that stands for disks. */
    static const char *const boards[][2] = { { "51 40", "mapper 69," },
                                             { "51 48 01", "mapper 325," },
                                             { "41 10", "mapper 20," } };
    g_autoptr(PlGame) demo = test_demo_game();

    for (gsize i = 0; i < G_N_ELEMENTS(boards); i++) {
        g_autoptr(GBytes) image =
            test_poke(pl_rom_get_bytes(pl_game_get_rom(demo)), 6, boards[i][0]);

        g_object_unref(test_put("odd.nes", image));
        run_well("for rom in demo odd.nes; do plumbline-cli export $rom 1-1 | "
                 "sed s/brick-row/coin-row/ >a.json && plumbline-cli import $rom 1-1 a.json -o "
                 "new-$rom && plumbline-cli render new-$rom 1-1 -o $rom.png && "
                 "plumbline-cli verify new-$rom || exit; done; cmp demo.png odd.nes.png && "
                 "cmp -n 16 odd.nes new-odd.nes && ! cmp -s odd.nes new-odd.nes");

        g_auto(Result) result = run("plumbline-cli play new-odd.nes --area 1-1 --frames 1");
        g_assert_cmpint(result.status, ==, EXIT_BAD_INPUT);
        assert_contains(result.err, boards[i][1]);
    }
}

static void test_place(void)
{
    run_well("export XDG_DATA_HOME=$PWD; mkdir -p plumbline/stamps && echo '{ \"format\": "
             "\"plumbline-stamp\", \"version\": 1, \"name\": \"maze\", \"area\": { \"format\": "
             "\"plumbline-area\", \"version\": 1, \"enemies\": [], \"objects\": [{ \"kind\": "
             "\"used-block\", \"column\": 0, \"row\": 2 }] } }' >plumbline/stamps/a.json && "
             "plumbline-cli place demo 1-1 --stamp maze 33 -o a.nes && "
             "plumbline-cli export a.nes 1-1 | grep 'used-block.*33, .row.: 2' && "
             "cp plumbline/stamps/a.json plumbline/stamps/b.json && "
             "plumbline-cli place demo 1-1 --stamp maze 33 -o c.nes 2>&1 | grep 'both called'");

    g_auto(Result) result = run("plumbline-cli place demo 1-1 bridge 40 -o b.nes; "
                                "test $? = 2 && test ! -e b.nes");
    g_assert_cmpint(result.status, ==, EXIT_SUCCESS);
    assert_contains(result.err, "Use the Flagpole Ending");
}

#define SONG                                         \
    "name=Low_<&> [ C3:2 G3 ]4\n"                    \
    "name=Flute [ C5 D5 E5 G5 ]2 [ A5 G5 E5 D5 ]2\n" \
    "channel=10 [ 36 42 ]8"

static void put_song(void)
{
    g_autoptr(GBytes) song = test_midi_file(SONG);

    g_object_unref(test_put("song.mid", song));
}

static JsonObject *run_report(const char *command)
{
    g_auto(Result) result = run(command);
    g_autoptr(JsonNode) root = json_from_string(result.out, NULL);

    g_assert_cmpint(result.status, ==, EXIT_SUCCESS);
    return json_node_dup_object(root);
}

static void test_midi_choices(void)
{
    put_song();

    g_autoptr(JsonObject) file = run_report("plumbline-cli midi song.mid --json");
    JsonArray *parts = json_object_get_array_member(file, "parts");
    g_assert_cmpuint(json_array_get_length(parts), ==, 3);
    g_assert_cmpstr(json_object_get_string_member(json_array_get_object_element(parts, 0), "name"),
                    ==, "Low <&>");

    g_autoptr(JsonObject) report = run_report(
        "plumbline-cli import demo music/overworld song.mid --melody 2,lowest,-1 --bass none "
        "--transpose -2 --tempo 200 --bars 3- -o a.nes --json");
    JsonObject *choices = json_object_get_object_member(report, "choices");
    g_assert_true(json_object_get_null_member(choices, "bass"));
    g_assert_cmpint(json_object_get_int_member(choices, "last_bar"), ==, 4);
    g_assert_cmpint(json_object_get_int_member(report, "free_space"), >, 0);
    run_well("plumbline-cli export a.nes music/overworld | grep '^melody  G4:15 F4 D4 C4'");

    /* The choices are printed as the options that make them. */
    run_well("plumbline-cli import demo music/overworld song.mid -o b.nes >made && "
             "plumbline-cli import demo music/overworld song.mid -o c.nes "
             "$(grep -o '^--[^ ]*' made) | cmp - made && cmp b.nes c.nes");
}

static void test_tunes(void)
{
    g_autoptr(JsonObject) before = run_report("plumbline-cli tunes demo --json");
    g_autoptr(JsonObject) after =
        run_report("plumbline-cli clear demo music/water -o a.nes --json");
    JsonObject *water =
        json_array_get_object_element(json_object_get_array_member(before, "tunes"), 1);

    g_assert_cmpstr(json_object_get_string_member(water, "tune"), ==, "music/water");
    g_assert_cmpint(json_object_get_int_member(water, "bytes"), >, 0);
    g_assert_cmpint(json_object_get_int_member(after, "free_space"), ==,
                    json_object_get_int_member(before, "free_space") +
                        json_object_get_int_member(water, "bytes"));
    run_well("plumbline-cli export demo music/water >water && "
             "! plumbline-cli export a.nes music/water | cmp -s - water && "
             "cat water | plumbline-cli import a.nes Water /dev/stdin -o b.nes && "
             "plumbline-cli export b.nes music/water | cmp - water && "
             "plumbline-cli import demo music/water a.nes -o c.nes && cmp a.nes c.nes && "
             "plumbline-cli import a.nes music/water demo --from music/star -o d.nes && "
             "plumbline-cli export demo music/star | grep melody >star && "
             "plumbline-cli export d.nes music/water | grep melody | cmp - star");
    run_well("plumbline-cli diff demo a.nes -o a.ips && plumbline-cli patch demo a.ips -o e.nes && "
             "cmp a.nes e.nes");
    run_well("plumbline-cli export demo music/pipe -o usual.wav && "
             "plumbline-cli export demo music/pipe --hurried -o hurried.wav && "
             "test $(wc -c <hurried.wav) -lt $(wc -c <usual.wav)");
}

static void test_music_refusals(void)
{
    static const char *const cases[][2] = {
        { "export demo music -o out.mid", "one of: overworld, water" },
        { "export demo music/boss -o out.mid", "“music/boss” is not a tune" },
        { "export demo music/water -o out", ".tune, .mid, .wav" },
        { "export demo music/water --hurried -o out.mid", "--hurried" },
        { "export demo music/death --hurried -o out.wav", "one speed" },
        { "export demo 1-1 --hurried -o out", "--hurried" },
        { "clear demo music/water boss -o out", "“boss” is not a tune" },
        { "midi typo.tune", "typo.tune: " },
        { "import demo music/water typo.tune -o out", "typo.tune: Line 2: “X”" },
        { "import demo music/water absent.mid -o out", "absent.mid" },
        { "import demo music/water cut.mid -o out", "cut.mid: " },
        { "import demo music/water typo.tune --tempo 50 -o out", "for MIDI files" },
        { "import demo rules demo --melody 1 -o out", "for MIDI files" },
        { "import demo music/water song.mid --from star -o out", "--from" },
        { "import demo music song.mid -o out", "song.mid" },
        { "import demo music/water song.mid --melody 4 -o out", "from 1 to 3" },
        { "import demo music/water song.mid --melody 1,2 -o out", "--melody" },
        { "import demo music/castle song.mid --drums 3 -o out", "does not play" },
        { "import demo music/water song.mid --bars 3-2 -o out", "--bars" },
        { "import demo music/water song.mid --bars= -o out", "--bars" },
        { "import demo music/water song.mid --transpose 49 -o out", "-48 to 48" },
        { "import demo music/overworld long.tune -o out", "“clear”" },
    };

    put_song();
    run_well("printf 'melody C5:9\\nbass X' >typo.tune && head -c 12 song.mid >cut.mid && "
             "for n in C D E F G A B; do echo pattern $n; echo harmony -:144; echo melody ${n}4:9; "
             "yes ${n}4 | head -n 220; done >long.tune");
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *command = g_strconcat("plumbline-cli ", cases[i][0], NULL);
        g_auto(Result) result = run(command);

        g_assert_cmpint(result.status, ==, EXIT_BAD_INPUT);
        assert_contains(result.err, cases[i][1]);
        g_assert_cmpstr(result.out, ==, "");
    }
    run_well("! ls out*");
}

static void test_wide_area(void)
{
    const char *area =
        "{ \"format\": \"plumbline-area\", \"version\": 2, \"enemies\": [], \"objects\": "
        "[{ \"kind\": \"tile\", \"column\": 12, \"row\": 4, \"metatile\": \"0x89\" }] }";
    g_autoptr(GBytes) bytes = g_bytes_new_static(area, strlen(area));

    g_object_unref(test_put("wide.json", bytes));

    g_auto(Result) refused = run("plumbline-cli import demo 1-1 wide.json -o small.nes");
    g_assert_cmpint(refused.status, !=, EXIT_SUCCESS);
    g_assert_false(test_exists("small.nes"));
    assert_contains(refused.err, "What does not fit in this ROM: 1 single metatile.");
    assert_contains(refused.err, "“expand” makes a ROM that can hold this.");

    run_well("plumbline-cli expand demo -o big.nes");
    run_well("plumbline-cli import big.nes 1-1 wide.json -o big.nes");

    g_auto(Result) plain = run("plumbline-cli info demo");
    g_auto(Result) info = run("plumbline-cli info big.nes --json | tr -d ' \\n'");
    g_auto(Result) list = run("plumbline-cli list big.nes --json | tr -d ' \\n'");
    assert_contains(plain.out, "Expand adds   large areas");
    assert_contains(info.out, "\"expanded_layout\":2,\"abilities\":[\"wide-areas\"");
    assert_contains(list.out, "\"limit\":6144,\"unit\":\"bytes\"");
    assert_contains(list.out, "\"needs\":[\"wide-areas\"]");

    run_well("plumbline-cli place big.nes 2-1 maze 40 --row 3 -o big.nes");

    g_auto(Result) with_maze = run("plumbline-cli list big.nes --json | tr -d ' \\n'");
    assert_contains(with_maze.out, "\"needs\":[\"mazes\"]");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/cli/manual", test_manual);
    g_test_add_func("/cli/reports-are-json", test_reports_are_json);
    g_test_add_func("/cli/refusals", test_refusals);
    g_test_add_func("/cli/place", test_place);
    g_test_add_func("/cli/fit", test_fit);
    g_test_add_func("/cli/tidy", test_tidy);
    g_test_add_func("/cli/help-names-own-exit-codes", test_help_names_own_exit_codes);
    g_test_add_func("/cli/settings", test_settings);
    g_test_add_func("/cli/claim", test_claim);
    g_test_add_func("/cli/check-finds-errors", test_check_finds_errors);
    g_test_add_func("/cli/check-plays-the-demo", test_check_plays_the_demo);
    g_test_add_func("/cli/only-a-rom-replaces-a-rom", test_only_a_rom_replaces_a_rom);
    g_test_add_func("/cli/replaced-rom-is-kept", test_replaced_rom_is_kept);
    g_test_add_func("/cli/new-errors", test_tells_of_new_errors);
    g_test_add_func("/cli/forced-patch", test_forced_patch);
    g_test_add_func("/cli/damage-is-told-once", test_damage_is_told_once);
    g_test_add_func("/cli/odd-names", test_odd_names);
    g_test_add_func("/cli/play", test_play);
    g_test_add_func("/cli/missing-mapper", test_missing_mapper);
    g_test_add_func("/cli/music/midi-choices", test_midi_choices);
    g_test_add_func("/cli/music/tunes", test_tunes);
    g_test_add_func("/cli/music/refusals", test_music_refusals);
    g_test_add_func("/cli/wide-area", test_wide_area);
    return g_test_run();
}
