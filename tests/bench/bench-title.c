/* How long a step of a stroke on the title takes, with the picture that the page then shows. */
#include "edit/look/pl-title-editor.h"
#include "support/test-game.h"
#include "support/test-support.h"

#define N_STEPS 200

/* The stroke goes back and forth through the logo, so that every step packs a full title. */
static void bench_stroke(PlGame *game)
{
    g_autoptr(PlDocument) document = pl_document_new(pl_game_copy(game));
    g_autoptr(PlTitleEditor) editor = pl_title_editor_new(document);
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(double));

    editor->tool = PL_TITLE_TOOL_RECTANGLE;
    pl_title_editor_point(editor, 8 * PL_TILE_SIZE, 10 * PL_TILE_SIZE);
    pl_title_editor_press(editor);
    for (int i = 1; i <= N_STEPS; i++) {
        clock_t start = clock();

        pl_title_editor_point(editor, (8 + i % 16) * PL_TILE_SIZE, 11 * PL_TILE_SIZE);
        cairo_surface_destroy(pl_title_picture_render(pl_title_editor_get_picture(editor)));
        g_array_append_vals(times, &(double){ 1e3 * (double)(clock() - start) / CLOCKS_PER_SEC },
                            1);
    }
    g_test_message("median %.1f ms, nine in ten within %.1f ms", test_percentile(times, 50),
                   test_percentile(times, 90));
}

/* Two tiles at random on the whole screen give the packer the most to try. */
static void bench_worst(PlGame *game)
{
    g_autoptr(GRand) rand = test_rand_new();
    PlNametable title;

    for (guint i = 0; i < PL_NAMETABLE_SIZE; i++) {
        title.bytes[i] = g_rand_boolean(rand);
        title.is_written[i] = TRUE;
    }

    clock_t start = clock();
    int spare = pl_title_screen_count_spare(pl_game_get_layout(game), &title);
    g_test_message("%.1f ms to find it %d bytes too long",
                   1e3 * (double)(clock() - start) / CLOCKS_PER_SEC, -spare);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for_all("/title/stroke", bench_stroke);
    test_add_for("/title/worst", "demo", test_demo_game, bench_worst);
    return g_test_run();
}
