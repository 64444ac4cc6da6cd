/* Which problems are the user's own, and which the game had when it was opened. */
#include "edit/commands/pl-world-commands.h"
#include "edit/document/pl-workspace.h"
#include "edit/files/pl-recovery-file.h"
#include "game/io/pl-save.h"
#include "game/model/pl-areas.h"
#include "support/test-filed.h"
#include "support/test-level.h"
#include "support/test-run.h"

#define OLD_COLUMN 40
#define OWN_COLUMN 70

typedef struct {
    PlDocumentFile *file;
    PlDocument *document;
    PlWorkspace *workspace;
    guint n_old;
} Fixture;

/* Puts four rows in one column, of which the game loses the last. */
static void crowd(PlArea *area, int column)
{
    for (int row = 1; row <= 4; row++)
        test_add_object(area, PL_OBJECT_SOLID_ROW, column, 2 * row, 2);
}

static void attach(Fixture *self, PlDocumentFile *file)
{
    g_clear_object(&self->workspace);
    g_clear_object(&self->file);
    self->file = file;
    self->document = pl_document_file_get_document(file);
    self->workspace = pl_workspace_new(self->document);
}

/* Opens @game with a lost object in 1-1, and another that no player gets to. */
static Fixture open_flawed(PlGame *game)
{
    PlArea *area = test_run_clear_first_level(game);
    Fixture self = { 0 };

    test_add_object(area, PL_OBJECT_BRICK_ROW, 34, 5, 2);
    crowd(area, OLD_COLUMN);
    test_add_object(area, PL_OBJECT_SCROLL_LOCK, 110, 0, 1);
    crowd(area, 150);

    g_autoptr(PlGame) flawed = test_game_reopen(game);
    attach(&self, test_document_file_new(flawed));
    self.n_old = pl_workspace_get_problems(self.workspace)->len;
    g_assert_cmpuint(self.n_old, >=, 2);
    return self;
}

static void fixture_clear(Fixture *self)
{
    g_object_unref(self->workspace);
    g_object_unref(self->file);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Fixture, fixture_clear)

/* @columns has the column of each of the user's own lost objects, with a space after it. */
static void assert_own(Fixture *self, const char *columns)
{
    const GArray *own = pl_workspace_get_own_problems(self->workspace);
    g_autoptr(GString) found = g_string_new(NULL);

    for (guint i = 0; i < own->len; i++) {
        if (pl_problem_at(own, i)->kind == PL_PROBLEM_LOST_OBJECT)
            g_string_append_printf(found, "%d ", pl_problem_at(own, i)->column);
    }
    g_assert_cmpstr(found->str, ==, columns);
    g_assert_cmpuint(own->len + pl_workspace_get_old_problems(self->workspace)->len, ==,
                     pl_workspace_get_problems(self->workspace)->len);
}

static void make_own_problem(Fixture *self)
{
    crowd(pl_document_begin_area_edit(self->document, "Crowd"), OWN_COLUMN);
    pl_document_commit(self->document);
}

/* Moves the objects of column @from, or deletes them if @to is negative. */
static void move_column(Fixture *self, int from, int to)
{
    PlArea *area = pl_document_begin_area_edit(self->document, "Move");

    for (guint i = area->objects->len; i-- > 0;) {
        if (pl_area_object(area, i)->column != from)
            continue;
        if (to < 0)
            g_array_remove_index(area->objects, i);
        else
            pl_area_object(area, i)->column = to;
    }
    pl_document_commit(self->document);
}

static void recover(Fixture *self)
{
    g_autoptr(GBytes) contents = pl_recovery_file_write(self->file);
    g_autoptr(GDateTime) time = NULL;

    attach(self, pl_recovery_file_read(contents, &time));
}

static void take_in_outside_edit(Fixture *self)
{
    g_autoptr(PlGame) theirs = test_game_on_disk(TEST_ROM_NAME);
    gboolean changed = FALSE;

    test_edit_level(theirs, "1-2")->header.timer ^= 3;
    g_autoptr(PlRom) rom = pl_game_build_rom(theirs, NULL);
    g_object_unref(test_put(TEST_ROM_NAME, pl_rom_get_bytes(rom)));
    g_assert_true(pl_document_file_take_in(self->file, PL_MERGE_ASK, &changed, NULL));
    g_assert_true(changed);
}

static void test_starts_clean(PlGame *game)
{
    g_auto(Fixture) self = open_flawed(game);

    g_assert_cmpuint(pl_workspace_get_shown_problems(self.workspace)->len, ==, 0);
    pl_workspace_show_old_problems(self.workspace, TRUE);
    g_assert_cmpuint(pl_workspace_get_shown_problems(self.workspace)->len, ==, self.n_old);

    make_own_problem(&self);
    assert_own(&self, "70 ");
    g_assert_cmpuint(pl_workspace_get_old_problems(self.workspace)->len, ==, self.n_old);
    pl_document_undo(self.document);
    g_assert_cmpuint(pl_workspace_get_own_problems(self.workspace)->len, ==, 0);
    pl_document_redo(self.document);
    assert_own(&self, "70 ");
}

static void test_old_excuses_no_other(PlGame *game)
{
    g_auto(Fixture) self = open_flawed(game);

    crowd(pl_document_begin_area_edit(self.document, "Crowd"), OLD_COLUMN);
    pl_document_commit(self.document);
    assert_own(&self, "40 ");

    move_column(&self, OLD_COLUMN, -1);
    make_own_problem(&self);
    assert_own(&self, "70 ");
}

static void test_warning_becomes_error(PlGame *game)
{
    g_auto(Fixture) self = open_flawed(game);

    move_column(&self, 110, -1);
    assert_own(&self, "150 ");
    pl_document_undo(self.document);
    move_column(&self, 110, 2);
    assert_own(&self, "");
}

static void test_through_it_all(PlGame *game)
{
    g_auto(Fixture) self = open_flawed(game);

    make_own_problem(&self);
    /* Its records now come before that of the bricks, so a saved game has other ids. */
    move_column(&self, OLD_COLUMN, 18);
    move_column(&self, OWN_COLUMN, 75);
    assert_own(&self, "75 ");
    test_document_file_save(self.file);
    assert_own(&self, "75 ");
    recover(&self);
    assert_own(&self, "75 ");
    take_in_outside_edit(&self);
    assert_own(&self, "75 ");
    recover(&self);
    assert_own(&self, "75 ");
    g_assert_true(pl_command_expand(self.document, NULL));
    assert_own(&self, "75 ");
    recover(&self);
    assert_own(&self, "75 ");
    g_assert_cmpuint(pl_workspace_get_old_problems(self.workspace)->len, ==, self.n_old);
}

static void test_other_pointer(PlGame *game)
{
    g_auto(Fixture) self = open_flawed(game);

    g_assert_true(pl_command_set_area_type(self.document, PL_AREA_UNDERGROUND, NULL));
    assert_own(&self, "");
}

static void test_worst_first(PlGame *game)
{
    g_auto(Fixture) self = open_flawed(game);
    PlArea *area = pl_document_begin_area_edit(self.document, "Spoil");

    crowd(area, OWN_COLUMN);
    test_add_enemy(area, PL_ENEMY_BALANCE_LIFT, 50, 5);
    pl_document_commit(self.document);
    test_edit_level(pl_document_begin_edit(self.document, "Spoil"), "1-3")->header.timer = 0;
    pl_document_commit(self.document);
    test_overfill(self.file, "1-2");

    static const PlProblemKind order[] = { PL_PROBLEM_OUT_OF_SPACE, PL_PROBLEM_NO_TIME,
                                           PL_PROBLEM_LOST_OBJECT, PL_PROBLEM_LONE_BALANCE_LIFT };
    const GArray *own = pl_workspace_get_own_problems(self.workspace);
    guint n_found = 0;
    for (guint i = 0; i < own->len; i++) {
        for (guint rank = 0; rank < G_N_ELEMENTS(order); rank++) {
            if (pl_problem_at(own, i)->kind == order[rank] && !pl_problem_at(own, i)->is_harmless) {
                g_assert_cmpuint(rank + 1, >=, n_found);
                g_assert_cmpuint(rank, <=, n_found);
                n_found = rank + 1;
            }
        }
    }
    g_assert_cmpuint(n_found, ==, G_N_ELEMENTS(order));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    test_add_for_games("/baseline/starts-clean", test_starts_clean);
    test_add_for_games("/baseline/old-excuses-no-other", test_old_excuses_no_other);
    test_add_for_games("/baseline/warning-becomes-error", test_warning_becomes_error);
    test_add_for_games("/baseline/through-it-all", test_through_it_all);
    test_add_for_games("/baseline/other-pointer", test_other_pointer);
    test_add_for_games("/baseline/worst-first", test_worst_first);
    return g_test_run();
}
