/* What one edit costs in the real window, from the pointer's event to the repainted viewport.
 *
 * xdotool drags a row of bricks to and fro in a full area. Each move is one edit. Its cost is the
 * main thread's CPU time from the event to the end of the frame; beside that stands all the CPU
 * time that the editor and the X server use until the next move.
 *
 * The area is as full as the game allows, and then a wide one on an expanded ROM.
 */
#include <stdlib.h>
#include <time.h>

#include "app/widgets/pl-settings.h"
#include "support/test-level.h"
#include "support/test-support.h"
#include "support/test-wide.h"
#include "support/test-window.h"

#define N_COLUMNS 400
#define WIDE_OBJECTS 1000
#define WIDE_ENEMIES 500
#define ZOOM 3
#define N_MOVES 200
#define PAUSE_SECONDS "0.02" /* between moves, so that each gets a frame to itself */
#define FRAME_MS (1000 / 60.0988)

#define DRAGGED_COLUMN 4
#define DRAGGED_ROW 2
#define DRAGGED_LENGTH 3
#define GROUND_ROW 11

typedef enum {
    EDITOR,
    SERVER,
    REPAINT,
    N_COSTS,
} Cost;

typedef struct {
    clockid_t clocks[REPAINT];
    double last[REPAINT];
    GArray *costs[N_COSTS]; /* double, in milliseconds */
    double event;           /* when the pointer moved, or 0 once that has been painted */
} Meter;

static clockid_t find_server_clock(void)
{
    g_autofree char *lock = g_strdup_printf("/tmp/.X%s-lock", g_getenv("DISPLAY") + 1);
    g_autofree char *pid = NULL;
    clockid_t clock;

    g_assert_true(g_file_get_contents(lock, &pid, NULL, NULL));
    g_assert_cmpint(clock_getcpuclockid((pid_t)g_ascii_strtoll(pid, NULL, 10), &clock), ==, 0);
    return clock;
}

static double read_clock(clockid_t clock)
{
    struct timespec time;

    clock_gettime(clock, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

static void note_move(Meter *meter)
{
    for (Cost cost = 0; cost < REPAINT; cost++) {
        double spent = read_clock(meter->clocks[cost]) - meter->last[cost];

        g_array_append_val(meter->costs[cost], spent);
        meter->last[cost] += spent;
    }
    meter->event = read_clock(CLOCK_THREAD_CPUTIME_ID);
}

static void note_frame(Meter *meter)
{
    double spent = read_clock(CLOCK_THREAD_CPUTIME_ID) - meter->event;

    if (meter->event > 0)
        g_array_append_val(meter->costs[REPAINT], spent);
    meter->event = 0;
}

static void fill_area(PlDocument *document)
{
    g_autoptr(PlArea) area = test_full_area(N_COLUMNS);

    area->header = pl_document_get_area(document)->header;
    area->header.style = PL_STYLE_TREES;
    pl_area_object(area, 0)->column = DRAGGED_COLUMN;
    pl_area_object(area, 0)->row = DRAGGED_ROW;
    pl_game_replace_area(pl_document_begin_edit(document, "Fill"),
                         pl_document_get_place(document)->area, area);
    pl_document_commit(document);
    g_assert_cmpuint(pl_document_get_scene(document)->objects->used, ==, PL_MAX_OBJECT_RECORDS);
}

static void fill_wide_area(PlDocument *document)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    g_autoptr(PlArea) area = pl_area_new(PL_AREA_OVERWORLD);

    pl_document_replace_game(document, test_game_expand(pl_document_get_game(document)), "Expand");
    area->header = pl_document_get_area(document)->header;
    test_wide_fill(area, rand, N_COLUMNS / PL_PAGE_COLUMNS, WIDE_OBJECTS - 1, 0);
    for (guint i = 0; i < area->objects->len; i++) {
        if (pl_area_object(area, i)->row == DRAGGED_ROW)
            pl_area_object(area, i)->row++;
    }
    test_add_object(area, PL_OBJECT_BRICK_ROW, DRAGGED_COLUMN, DRAGGED_ROW, DRAGGED_LENGTH);
    for (int i = 0; i < WIDE_ENEMIES; i++)
        test_add_enemy(area, PL_ENEMY_GOOMBA, i * N_COLUMNS / WIDE_ENEMIES, GROUND_ROW);
    pl_game_replace_area(pl_document_begin_edit(document, "Fill"),
                         pl_document_get_place(document)->area, area);
    pl_document_commit(document);
    g_assert_true(pl_document_get_scene(document)->objects->is_wide);
}

static void drag_to_and_fro(PlWindow *window)
{
    g_autoptr(GString) moves = g_string_new(NULL);

    for (int i = 1; i <= N_MOVES; i++) {
        int x, y;

        test_window_locate_cell(window, DRAGGED_COLUMN + 1 + i % 7, DRAGGED_ROW + i % 2, &x, &y);
        g_string_append_printf(moves, "mousemove %d %d sleep " PAUSE_SECONDS " ", x, y);
    }
    test_window_xdotool(window, "%s", moves->str);
}

static void measure(int width, int height, const char *panel, void (*fill)(PlDocument *document))
{
    g_settings_set_int(pl_settings_get(), "window-width", width);
    g_settings_set_int(pl_settings_get(), "window-height", height);

    PlWindow *window = test_window_open(NULL);
    PlDocument *document = pl_window_get_document(window);
    Meter meter = { { CLOCK_PROCESS_CPUTIME_ID, find_server_clock() } };

    for (Cost cost = 0; cost < N_COSTS; cost++)
        meter.costs[cost] = g_array_new(FALSE, FALSE, sizeof(double));
    fill(document);
    pl_editor_view_show_panel(pl_window_get_editor(window), panel);
    test_window_settle(window);
    test_window_point_at(window, DRAGGED_COLUMN + 1, DRAGGED_ROW);
    test_window_xdotool(window, "mousedown 1");
    GtkEventController *motion = gtk_event_controller_motion_new();
    gtk_event_controller_set_propagation_phase(motion, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(motion, "motion", G_CALLBACK(note_move), &meter);
    gtk_widget_add_controller(GTK_WIDGET(window), motion);
    g_signal_connect_swapped(gtk_widget_get_frame_clock(GTK_WIDGET(window)), "after-paint",
                             G_CALLBACK(note_frame), &meter);
    drag_to_and_fro(window);

    double median = test_percentile(meter.costs[REPAINT], 50);
    g_print("%4d×%-4d %-8s %4u objects, %u edits: repainted in %.2f ms, %.2f of a frame (90%% "
            "within %.2f ms); "
            "in all, editor %.2f ms and X server %.2f ms\n",
            width, height, panel, pl_document_get_area(document)->objects->len,
            meter.costs[REPAINT]->len, median, median / FRAME_MS,
            test_percentile(meter.costs[REPAINT], 90), test_percentile(meter.costs[EDITOR], 50),
            test_percentile(meter.costs[SERVER], 50));

    g_assert_true(pl_document_is_editing(document));
    test_window_xdotool(window, "mouseup 1");
    test_window_close(window);
    for (Cost cost = 0; cost < N_COSTS; cost++)
        g_array_unref(meter.costs[cost]);
}

int main(int argc, char **argv)
{
    static const struct {
        int width, height;
        const char *panel;
    } cases[] = {
        { 1280, 800, "compare" },
        { 1920, 1080, "compare" },
        { 1920, 1080, "problems" },
        { 1920, 1080, "stream" },
    };

    test_window_init(&argc, &argv);
    g_settings_set_int(pl_settings_get(), "zoom", ZOOM);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        measure(cases[i].width, cases[i].height, cases[i].panel, fill_area);
        measure(cases[i].width, cases[i].height, cases[i].panel, fill_wide_area);
    }
    return EXIT_SUCCESS;
}
