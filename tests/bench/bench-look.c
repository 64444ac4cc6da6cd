/* What a pencil stroke and a change of colour cost in the real window, up to the repainted canvas.
 *
 * xdotool draws on the ground's metatile, a pixel at a time. The sky gets one colour after another:
 * tried, as under the pointer in the picker, and then set, as an undo step each. The cost of each
 * is the main thread's CPU time to the end of its frame. Beside that stands all the CPU time until
 * the next, which includes the checks and the thumbnails.
 */
#include <stdlib.h>
#include <time.h>

#include "app/look/pl-tile-board.h"
#include "app/widgets/pl-panel.h"
#include "app/widgets/pl-settings.h"
#include "edit/look/pl-look-commands.h"
#include "support/test-support.h"
#include "support/test-window.h"

#define WIDTH 1920
#define HEIGHT 1080
#define ZOOM 3
#define N_ROWS 8 /* of the metatile, that each stroke covers */
#define SKY "colour.sky.overworld"
#define N_COLOURS 100
#define N_HUES 12
#define FIRST_HUE 0x21
#define PAUSE_MS 25     /* between edits, so that each gets a frame to itself */
#define OPENING_MS 1500 /* for the list of levels to fill */
#define FRAME_MS (1000 / 60.0988)

typedef struct {
    PlWindow *window;
    PlDocument *document;
    GArray *repaints, *totals; /* double, in milliseconds */

    /* As they were when the last edit began */
    double thread, process;
    PlRevision revision;
    gboolean is_painted;
} Meter;

static double read_clock(clockid_t clock)
{
    struct timespec time;

    clock_gettime(clock, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

static PlRevision get_revision(const Meter *meter)
{
    return pl_game_get_rom_revision(pl_document_get_game(meter->document));
}

static void note_start(Meter *meter)
{
    double total = read_clock(CLOCK_PROCESS_CPUTIME_ID) - meter->process;

    if (meter->is_painted)
        g_array_append_val(meter->totals, total);
    meter->is_painted = FALSE;
    meter->revision = get_revision(meter);
    meter->process += total;
    meter->thread = read_clock(CLOCK_THREAD_CPUTIME_ID);
}

/* A move that changes no pixel does not count. */
static void note_frame(Meter *meter)
{
    double spent = read_clock(CLOCK_THREAD_CPUTIME_ID) - meter->thread;

    if (meter->is_painted || meter->revision == 0 || meter->revision == get_revision(meter))
        return;
    g_array_append_val(meter->repaints, spent);
    meter->is_painted = TRUE;
}

static void ring(gpointer has_rung)
{
    *(gboolean *)has_rung = TRUE;
}

static void pause_for(guint milliseconds)
{
    gboolean has_rung = FALSE;

    g_timeout_add_once(milliseconds, ring, &has_rung);
    while (!has_rung)
        g_main_context_iteration(NULL, TRUE);
}

static void append_move(GString *moves, Meter *meter, PlTileBoard *board, int x, int y)
{
    graphene_point_t point;

    pl_tile_board_locate(board, x, y, &point);
    test_window_locate(meter->window, GTK_WIDGET(board), point, &x, &y);
    g_string_append_printf(moves, "mousemove %d %d sleep 0.%03d ", x, y, PAUSE_MS);
}

static void draw_strokes(Meter *meter)
{
    const PlScene *scene = pl_document_get_scene(meter->document);
    PlSubject ground = { PL_SUBJECT_METATILE, pl_theme_for_scene(scene, NULL),
                         scene->grid->columns[0].cells[PL_ROWS - 1].metatile };
    PlTileBoard *board = test_widget_find(meter->window, PL_TYPE_TILE_BOARD);
    GtkEventController *motion = gtk_event_controller_motion_new();

    pl_workspace_set_subject(
        pl_panel_get_workspace(gtk_widget_get_ancestor(GTK_WIDGET(board), PL_TYPE_PANEL)), &ground);
    test_window_settle(meter->window);
    gtk_event_controller_set_propagation_phase(motion, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(motion, "motion", G_CALLBACK(note_start), meter);
    gtk_widget_add_controller(GTK_WIDGET(meter->window), motion);

    for (int colour = 1; colour <= 2; colour++) {
        g_autoptr(GString) moves = g_string_new(NULL);

        append_move(moves, meter, board, 0, 0);
        g_string_append_printf(moves, "key %d mousedown 1 ", colour);
        for (int i = 1; i < N_ROWS * PL_METATILE_SIZE; i++) {
            int x = i % PL_METATILE_SIZE, y = i / PL_METATILE_SIZE;

            append_move(moves, meter, board, y % 2 == 0 ? x : PL_METATILE_SIZE - 1 - x, y);
        }
        test_window_xdotool(meter->window, "%s mouseup 1", moves->str);
    }
    gtk_widget_remove_controller(GTK_WIDGET(meter->window), motion);
}

static void run_through_colours(Meter *meter, void (*use)(PlDocument *document, const char *value))
{
    for (int i = 0; i < N_COLOURS; i++) {
        g_autofree char *value = g_strdup_printf("%d", FIRST_HUE + i % N_HUES);

        note_start(meter);
        use(meter->document, value);
        pause_for(PAUSE_MS);
        while (!meter->is_painted && meter->revision != get_revision(meter))
            g_main_context_iteration(NULL, TRUE);
    }
}

static void try_colour(PlDocument *document, const char *value)
{
    g_assert_true(pl_game_set(pl_document_restart_edit(document), SKY, value, NULL));
    pl_document_update(document);
}

static void try_colours(Meter *meter)
{
    pl_document_begin_edit(meter->document, "Colour");
    run_through_colours(meter, try_colour);
    pl_document_cancel(meter->document);
}

static void set_colour(PlDocument *document, const char *value)
{
    g_assert_true(pl_look_set(document, "Colour", FALSE, SKY, value, NULL));
}

static void set_colours(Meter *meter)
{
    run_through_colours(meter, set_colour);
}

typedef struct {
    const char *name, *page;
    void (*edit)(Meter *meter);
} Task;

static const Task tasks[] = {
    { "pencil", "tiles", draw_strokes },
    { "try colour", "colours", try_colours },
    { "set colour", "colours", set_colours },
};

static void measure(const char *name, const char *path, const Task *task)
{
    PlWindow *window = test_window_open(path);
    GdkFrameClock *clock = gtk_widget_get_frame_clock(GTK_WIDGET(window));
    g_autoptr(GArray) repaints = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(GArray) totals = g_array_new(FALSE, FALSE, sizeof(double));
    Meter meter = { window, pl_window_get_document(window), repaints, totals };

    pl_editor_view_show_look(pl_window_get_editor(window), task->page);
    pause_for(OPENING_MS);
    g_signal_connect_swapped(clock, "after-paint", G_CALLBACK(note_frame), &meter);
    task->edit(&meter);
    g_signal_handlers_disconnect_by_data(clock, &meter);

    double median = test_percentile(repaints, 50);
    g_print("%-9s %-10s %3u edits: repainted in %.2f ms, %.2f of a frame (90%% within %.2f ms); "
            "in all %.2f ms (90%% within %.2f ms)\n",
            name, task->name, repaints->len, median, median / FRAME_MS,
            test_percentile(repaints, 90), test_percentile(totals, 50),
            test_percentile(totals, 90));
    pl_editor_view_show_look(pl_window_get_editor(window), NULL);
    test_window_close(window);
}

static void measure_game(const char *name, const char *path)
{
    for (guint i = 0; i < G_N_ELEMENTS(tasks); i++)
        measure(name, path, &tasks[i]);
}

int main(int argc, char **argv)
{
    static const char *const games[] = { "SMB_ROM", "SMB2J_FDS" };

    test_window_init(&argc, &argv);
    g_settings_set_int(pl_settings_get(), "zoom", ZOOM);
    g_settings_set_int(pl_settings_get(), "window-width", WIDTH);
    g_settings_set_int(pl_settings_get(), "window-height", HEIGHT);
    measure_game("demo", NULL);
    for (guint i = 0; i < G_N_ELEMENTS(games); i++) {
        if (g_getenv(games[i]) != NULL)
            measure_game(games[i], g_getenv(games[i]));
        else
            g_print("%s is not set, so that game is left out\n", games[i]);
    }
    return EXIT_SUCCESS;
}
