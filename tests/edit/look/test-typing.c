/* The caret on a screen of text, and the edits at it. */
#include "edit/look/pl-typing.h"
#include "support/test-editor.h"
#include "support/test-support.h"
#include "support/test-text.h"

#define N_RANDOM_KEYS 100

typedef struct {
    TestEditor *editor;
    PlDocument *document;
    PlCaret caret;
} Typist;

static void typist_clear(Typist *typist)
{
    test_editor_free(typist->editor);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Typist, typist_clear)

static const PlGame *get_game(const Typist *typist)
{
    return pl_document_get_game(typist->document);
}

static PlWording *read_wording(const Typist *typist)
{
    return pl_wording_new(pl_game_get_layout(get_game(typist)));
}

static Typist begin(const PlGame *game, PlTextScreen screen)
{
    Typist typist = { test_editor_new_for_game(pl_game_copy(game)) };

    typist.document = typist.editor->document;

    g_autofree PlWording *wording = read_wording(&typist);
    typist.caret = pl_caret_for_screen(wording, screen);
    return typist;
}

static void click(Typist *typist, int column, int row)
{
    g_autofree PlWording *wording = read_wording(typist);

    pl_caret_place(&typist->caret, wording, column, row);
}

static void step(Typist *typist, PlCaretStep where)
{
    g_autofree PlWording *wording = read_wording(typist);

    pl_caret_step(&typist->caret, wording, where);
}

static gboolean press(Typist *typist, char key, GError **error)
{
    if (key == '\b' || key == '\x7F')
        return pl_typing_delete(typist->document, &typist->caret, key != '\b', error);
    if (key == '\n')
        return pl_typing_break_line(typist->document, &typist->caret, error);
    return pl_typing_insert(typist->document, &typist->caret, (char[]){ key, '\0' }, error);
}

static void type(Typist *typist, const char *keys)
{
    for (; *keys != '\0'; keys++) {
        g_autoptr(GError) error = NULL;

        press(typist, *keys, &error);
        g_assert_no_error(error);
    }
}

static void test_centred_line(void)
{
    g_autoptr(PlGame) game = test_demo_game();
    g_auto(Typist) typist = begin(game, PL_SCREEN_WARP_ZONE);

    type(&typist, "\b\b\b\b\b\b\b\b\b\b\b\b\b");
    test_assert_text(get_game(&typist), "text.warp-zone", "");
    type(&typist, "go  on now\b\b\bup\nor down");
    test_assert_text(get_game(&typist), "text.warp-zone", "GO  ON UP|OR DOWN");
    g_assert_cmpint(typist.caret.column, ==, 20);
    g_assert_cmpuint(test_editor_count_steps(typist.editor), ==, 1);

    step(&typist, PL_CARET_HOME);
    type(&typist, "\x7F\x7Fsit \n");
    test_assert_text(get_game(&typist), "text.warp-zone", "GO  ON UP|SIT|DOWN");
    g_assert_cmpint(typist.caret.row, ==, 14);
}

static void test_moving(void)
{
    g_autoptr(PlGame) game = test_demo_game();
    g_auto(Typist) typist = begin(game, PL_SCREEN_CASTLE);
    g_autoptr(GError) error = NULL;

    click(&typist, 0, 13);
    g_assert_cmpint(typist.caret.text, ==, PL_TEXT_TOAD);
    g_assert_true(pl_typing_move_line(typist.document, &typist.caret, -7, 2, NULL));
    type(&typist, "NOW ");
    test_assert_text(get_game(&typist), "text.toad", "{0,15}NOW ALL IS LEVEL AGAIN.");

    PlCaret before = typist.caret;
    g_assert_false(pl_typing_move_line(typist.document, &typist.caret, -1, 0, NULL));
    g_assert_false(pl_typing_move_line(typist.document, &typist.caret, 0, -5, &error));
    g_assert_cmpstr(error->message, ==, "This would be in the way of “Thanks”.");
    g_assert_cmpmem(&before, sizeof before, &typist.caret, sizeof typist.caret);

    g_assert_true(pl_typing_centre_line(typist.document, &typist.caret, NULL));
    click(&typist, 3, 20);
    type(&typist, "BYE");
    test_assert_text(get_game(&typist), "text.toad", "{,15}NOW ALL IS LEVEL AGAIN.|{3,20}BYE");
}

static void test_fields(void)
{
    g_autoptr(PlGame) game = test_demo_game();
    g_auto(Typist) typist = begin(game, PL_SCREEN_STATUS);

    g_assert_false(press(&typist, '\b', NULL));
    step(&typist, PL_CARET_LEFT);
    g_assert_cmpint(typist.caret.column, ==, 2);
    step(&typist, PL_CARET_RIGHT);
    type(&typist, " JR");
    click(&typist, 25, 1);
    type(&typist, "\b\b\b\b\bPTS");
    test_assert_text(get_game(&typist), "text.status", "{player} JR|PTS|TIME|*|*");
    click(&typist, 9, 2);
    g_assert_false(press(&typist, 'A', NULL));
}

static void type_name(Typist *typist, const char *name)
{
    for (gsize length = 1; length <= strlen(name); length++) {
        g_autofree char *typed = g_strndup(name, length);
        g_autoptr(GString) notes = g_string_new(NULL);

        g_assert_true(pl_typing_set_word(typist->document, PL_WORD_PLAYER_1, typed, notes, NULL));
    }
}

/* On its way, the name is another word of the title. */
static void test_name(void)
{
    g_autoptr(PlGame) game = test_demo_game();

    test_text_set(game, "text.player-1", "AL");
    test_text_set(game, "title.row-05", "__AL");
    test_text_set(game, "title.row-06", "__BE BOLD");

    g_auto(Typist) typist = begin(game, PL_SCREEN_STATUS);
    type_name(&typist, "BEA");
    test_assert_text(get_game(&typist), "title.row-05", "__BEA___________________________");
    test_assert_text(get_game(&typist), "title.row-06", "__BE BOLD_______________________");
    pl_document_undo(typist.document);
    g_assert_true(pl_game_equal(get_game(&typist), game));
}

/* On their way, the thanks are those to the second player. */
static void test_thanks_stay_apart(PlGame *game)
{
    test_text_set(game, "text.thanks-2", "HI");

    g_auto(Typist) typist = begin(game, PL_SCREEN_CASTLE);
    g_assert_true(pl_typing_set_text(typist.document, PL_TEXT_THANKS, "HI", NULL));
    g_assert_true(pl_typing_set_text(typist.document, PL_TEXT_THANKS, "HIYA", NULL));
    test_assert_text(get_game(&typist), "text.thanks-2", "HI");
}

/* A key does something or says why not, and undo takes all back. */
static void test_random_keys(PlGame *game)
{
    static const char keys[] = "AB  \b\b\b\x7F\n?";
    g_autoptr(GRand) rand = test_rand_new();
    const PlScript *script = pl_script_for_layout(pl_game_get_layout(game));

    for (PlTextScreen screen = 0; screen < PL_N_TEXT_SCREENS; screen++) {
        g_auto(Typist) typist = begin(game, screen);

        for (guint i = 0; script->screens[screen] != 0 && i < N_RANDOM_KEYS; i++) {
            g_autoptr(GError) error = NULL;
            int choice = g_rand_int_range(rand, 0, 10);
            int column = g_rand_int_range(rand, -2, 35), row = g_rand_int_range(rand, -2, 32);

            if (choice == 0)
                click(&typist, column, row);
            else if (choice < 3)
                step(&typist, g_rand_int_range(rand, 0, PL_CARET_END + 1));
            else if (choice == 3)
                pl_typing_move_line(typist.document, &typist.caret, column / 4 - 4, row / 8 - 2,
                                    NULL);
            else if (!press(&typist, keys[g_rand_int_range(rand, 0, sizeof keys - 1)], &error))
                g_assert_false(g_str_has_prefix(error->message, "text."));
            g_assert_cmpuint(typist.caret.column, <=, PL_NAMETABLE_COLUMNS);
            g_assert_cmpuint(typist.caret.row, <, PL_NAMETABLE_ROWS);
            g_assert_true(script->screens[screen] & PL_TEXT_BIT(typist.caret.text));
        }
        while (pl_document_get_undo_label(typist.document) != NULL)
            pl_document_undo(typist.document);
        g_assert_true(pl_game_equal(get_game(&typist), game));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/typing/centred-line", test_centred_line);
    g_test_add_func("/typing/moving", test_moving);
    g_test_add_func("/typing/fields", test_fields);
    g_test_add_func("/typing/name", test_name);
    test_add_for("/typing/thanks-stay-apart", "smb", test_smb_game, test_thanks_stay_apart);
    test_add_for_all("/typing/random-keys", test_random_keys);
    return g_test_run();
}
