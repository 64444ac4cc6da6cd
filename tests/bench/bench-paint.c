/* What one step of a stroke costs in dense areas: the fit, the edit and the scene.
 *
 * Strokes of every tool and material wander from seeded places, through the toolbox as a drag does.
 * Only a step that changes the stroke's cells counts, since the others do nothing.
 */
#include <stdlib.h>
#include <time.h>

#include "edit/commands/pl-painting.h"
#include "support/test-editor.h"
#include "support/test-level.h"
#include "support/test-support.h"
#include "support/test-wide.h"

#define N_COLUMNS 400
#define N_SPARE_RECORDS 16
#define N_WIDE_OBJECTS 1000
#define TILES_PER_COLUMN 5
#define N_ROUNDS 4
#define N_STEPS 24
#define FRAME_MS (1000 / 60.0988)

static double read_clock(void)
{
    struct timespec time;

    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

/* Some records are left free, or most strokes would find the area full. */
static PlArea *make_plain_area(void)
{
    PlArea *area = test_full_area(N_COLUMNS);

    for (guint i = N_SPARE_RECORDS; i > 0; i--)
        g_array_remove_index(area->objects, i * PL_MAX_OBJECT_RECORDS / (N_SPARE_RECORDS + 1));
    return area;
}

static PlArea *make_wide_area(void)
{
    g_autoptr(GRand) rand = test_rand_new();
    PlArea *area = pl_area_new(PL_AREA_OVERWORLD);

    test_wide_fill(area, rand, N_COLUMNS / PL_PAGE_COLUMNS, N_WIDE_OBJECTS, 0);
    for (int column = 0; column < N_COLUMNS; column++) {
        int top = g_rand_int_range(rand, 0, PL_ROWS - TILES_PER_COLUMN);

        for (int row = top; row < top + TILES_PER_COLUMN; row++)
            pl_area_find_object(area, test_add_object(area, PL_OBJECT_TILE, column, row, 1))
                ->metatile = 1 + row;
    }
    return area;
}

/* A row of 16 starts in each column, so that every slot is in use. */
static PlArea *make_crowded_area(void)
{
    PlArea *area = pl_area_new(PL_AREA_OVERWORLD);

    for (int column = 0; column < N_COLUMNS; column++)
        test_add_object(area, column % 3 == 0 ? PL_OBJECT_SOLID_ROW : PL_OBJECT_BRICK_ROW, column,
                        column % (PL_ROWS - 2), PL_WIDE_SLOTS);
    return area;
}

/* Takes @area. */
static void fill_area(PlDocument *document, PlArea *area)
{
    pl_game_replace_area(pl_document_begin_edit(document, "Fill"),
                         pl_document_get_place(document)->area, area);
    pl_document_commit(document);
    pl_area_unref(area);
}

static void time_stroke(TestEditor *editor, GRand *rand, GArray *times)
{
    const PlFeedback *feedback = pl_toolbox_get_feedback(editor->toolbox);
    int column = g_rand_int_range(rand, 0, N_COLUMNS - N_STEPS);
    int row = g_rand_int_range(rand, 0, PL_ROWS);
    PlStroke last = { 0 };

    for (int step = 0; step < N_STEPS; step++) {
        PlPointer pointer = pl_pointer_at_cell(column + step, row);
        double start = read_clock();

        if (step == 0)
            pl_toolbox_press(editor->toolbox, &pointer, 1);
        else
            pl_toolbox_drag(editor->toolbox, &pointer);
        pl_document_get_scene(editor->document);

        double time = read_clock() - start;
        if (memcmp(&last, feedback->stroke, sizeof last) != 0)
            g_array_append_val(times, time);
        last = *feedback->stroke;
        row += g_rand_int_range(rand, -1, 2);
        row = CLAMP(row, 0, PL_ROWS - 1);
    }
    pl_toolbox_cancel(editor->toolbox);
}

static void report(const char *name, GArray *times)
{
    g_print("  %-9s %4u steps: 90%% within %.2f ms, %.2f of a frame (median %.2f ms, longest %.1f "
            "ms)\n",
            name, times->len, test_percentile(times, 90), test_percentile(times, 90) / FRAME_MS,
            test_percentile(times, 50), test_percentile(times, 100));
}

/* Takes @game and @area. */
static void measure(const char *name, const char *contents, PlGame *game, PlArea *area)
{
    g_autoptr(TestEditor) editor = test_editor_new_for_game(game);
    g_autoptr(GRand) rand = test_rand_new();
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(double));

    g_print("%s, %s: one step of a stroke in a %d-column area\n", name, contents, N_COLUMNS);
    fill_area(editor->document, area);
    for (PlPaintTool tool = PL_PAINT_PENCIL; tool < PL_N_PAINT_TOOLS; tool++) {
        g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(double));

        pl_painting_take_tool(editor->workspace, tool);
        for (int i = 0; i < N_ROUNDS * PL_N_MATERIALS; i++) {
            pl_painting_take_material(editor->workspace, i % PL_N_MATERIALS);
            time_stroke(editor, rand, times);
        }
        g_array_append_vals(all, times->data, times->len);
        report(pl_paint_tool_name(tool)->id, times);
    }
    report("all", all);
}

/* Takes @game. */
static void measure_game(const char *name, PlGame *game)
{
    measure(name, "111 objects", pl_game_copy(game), make_plain_area());
    measure(name, "expanded, 111 objects", test_game_expand(game), make_plain_area());
    measure(name, "expanded, 1,000 objects and 2,000 tiles", test_game_expand(game),
            make_wide_area());
    measure(name, "expanded, 16 objects under way", test_game_expand(game), make_crowded_area());
    pl_game_free(game);
}

int main(void)
{
    measure_game("Demo", test_demo_game());
    if (g_getenv("SMB_ROM") != NULL)
        measure_game("SMB_ROM", test_smb_game());
    return EXIT_SUCCESS;
}
