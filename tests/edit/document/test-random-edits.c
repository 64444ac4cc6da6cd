/* A long seeded run of everything that a user can do, with undo and redo in between. */
#include "edit/commands/pl-columns.h"
#include "game/io/pl-save.h"
#include "support/test-editor.h"
#include "support/test-level.h"
#include "support/test-support.h"

#define N_EDITS 10000
#define N_COLUMNS 96 /* few, so that things meet */
#define CROWDED 140  /* things in an area; more than the game can hold */

typedef struct {
    TestEditor *editor;
    PlDocument *document;
    GRand *rand;
} Run;

static int between(Run *run, int min, int max)
{
    return g_rand_int_range(run->rand, min, max + 1);
}

static PlThing any_thing(Run *run)
{
    const PlCatalogue *catalogue = pl_game_get_catalogue(pl_document_get_game(run->document));

    if (between(run, 0, 2) == 0)
        return pl_thing_for_kind(PL_SORT_ENEMY, test_random_enemy(run->rand, catalogue, 1).kind);
    return pl_thing_for_object(test_random_object(run->rand, catalogue, 1).kind);
}

static void drag(Run *run)
{
    const PlArea *area = pl_document_get_area(run->document);
    PlRect from = { between(run, 0, N_COLUMNS), between(run, 0, PL_ROWS_WITH_LANES - 1) };

    if (pl_thing_count(area) > 0 && between(run, 0, 1)) {
        PlThing thing = pl_thing_at(area, between(run, 0, pl_thing_count(area) - 1));
        from = pl_thing_get_cells(&thing, area);
    }
    test_editor_drag(run->editor, from.column, from.row, from.column + between(run, -3, 3),
                     from.row + between(run, -3, 3),
                     between(run, 0, PL_POINTER_EXTEND | PL_POINTER_COPY));
}

static void place(Run *run)
{
    PlThing brush = any_thing(run);

    pl_workspace_set_brush(run->editor->workspace, &brush);
    drag(run);
    pl_workspace_set_brush(run->editor->workspace, NULL);
}

static void nudge(Run *run)
{
    pl_cursor_arrow(&run->editor->cursor, between(run, -1, 1), between(run, -1, 1));
}

static void stretch(Run *run)
{
    pl_cursor_stretch(&run->editor->cursor, between(run, -1, 1), between(run, -1, 1));
}

static void retype(Run *run)
{
    PlThing model = any_thing(run);

    if (between(run, 0, 1))
        pl_command_retype(run->document, &model);
    else
        pl_command_step_kind(run->document, between(run, 0, 1) ? 1 : -1);
}

static void multiply(Run *run)
{
    g_autofree char *text = pl_command_copy(run->document);
    g_autofree char *left_out = NULL;
    g_autoptr(GError) error = NULL;

    if (text != NULL && between(run, 0, 1))
        pl_command_paste(run->document, text, between(run, 0, N_COLUMNS), &left_out, &error);
    else
        pl_command_duplicate(run->document);
    g_assert_no_error(error);
}

static void remove_things(Run *run)
{
    if (pl_thing_count(pl_document_get_area(run->document)) > CROWDED)
        pl_command_clear_area(run->document);
    else
        pl_command_delete(run->document);
}

static void shift_columns(Run *run)
{
    static const int counts[] = { 1, -1, PL_PAGE_COLUMNS, -PL_PAGE_COLUMNS };
    g_autofree char *notice = NULL;

    pl_columns_shift(run->document, between(run, 0, N_COLUMNS), counts[between(run, 0, 3)], &notice,
                     NULL);
}

static void go_elsewhere(Run *run)
{
    g_autoptr(GArray) places = pl_game_list_places(pl_document_get_game(run->document));

    pl_document_set_place(run->document,
                          &g_array_index(places, PlPlace, between(run, 0, places->len - 1)), NULL);
    pl_selection_step(run->document, 1, between(run, 0, N_COLUMNS), 0);
}

static void undo_and_redo(Run *run)
{
    g_autoptr(PlGame) now = pl_game_copy(pl_document_get_game(run->document));
    int undone = 0;

    for (int n = between(run, 1, 4); undone < n && pl_document_get_undo_label(run->document);
         undone++)
        pl_document_undo(run->document);
    for (; undone > 0; undone--)
        pl_document_redo(run->document);
    g_assert_true(pl_game_equal(now, pl_document_get_game(run->document)));
    if (between(run, 0, 1))
        pl_document_undo(run->document);
}

static void (*const deeds[])(Run *run) = {
    place,  place,    drag,          drag,          nudge,        stretch,
    retype, multiply, remove_things, shift_columns, go_elsewhere, undo_and_redo,
};

static void assert_sound(PlDocument *document)
{
    const PlArea *area = pl_document_get_scene(document)->area;

    g_assert_false(pl_document_is_editing(document));
    g_assert_true(pl_area_equal(area, pl_document_get_area(document)));
    for (guint i = 0; i < area->objects->len; i++)
        g_assert_true(pl_object_is_valid(pl_area_object(area, i)));
    for (guint i = 0; i < area->enemies->len; i++)
        g_assert_true(pl_enemy_is_valid(pl_area_enemy(area, i)));
}

static void count(guint *counter)
{
    (*counter)++;
}

static void test_random_edits(PlGame *game)
{
    g_autoptr(GRand) rand = test_rand_new();
    g_autoptr(TestEditor) editor = test_editor_new_for_game(pl_game_copy(game));
    Run run = { editor, editor->document, rand };

    for (guint done = 0; done < N_EDITS;) {
        void (*deed)(Run *) = deeds[between(&run, 0, G_N_ELEMENTS(deeds) - 1)];
        guint commits = 0;
        gulong handler =
            g_signal_connect_swapped(run.document, "history-changed", G_CALLBACK(count), &commits);

        deed(&run);
        g_signal_handler_disconnect(run.document, handler);
        assert_sound(run.document);
        done += commits > 0 && deed != undo_and_redo;
    }

    g_assert_true(pl_document_is_modified(run.document));
    while (pl_document_get_undo_label(run.document) != NULL)
        pl_document_undo(run.document);
    g_assert_false(pl_document_is_modified(run.document));
    g_autoptr(PlRom) saved = pl_game_build_rom(pl_document_get_game(run.document), NULL);
    g_assert_true(g_bytes_equal(pl_rom_get_bytes(saved), pl_rom_get_bytes(pl_game_get_rom(game))));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for_games("/random-edits", test_random_edits);
    return g_test_run();
}
