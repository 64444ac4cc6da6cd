/* record-run: finds a way through the whole demo, and prints it as an FM2 movie.
 *
 * It is a best-first search over moves of a few frames, led by a list of places to pass. A spot
 * that has been tried often loses its appeal, which is what gets the search round obstacles.
 */
#include <stdio.h>
#include <stdlib.h>

#include "support/test-console.h"
#include "test-bob.h"

#define MOVE_FRAMES 8
#define MAX_STEPS 60000
#define NEAR 10         /* pixels from a place */
#define PLACE_WORTH 200 /* in pixels, like the two costs */
#define RETRY_COST 12
#define MOVE_COST 2
#define SPOT_SIZE 24
#define N_SPOTS 65521

typedef struct {
    guint8 area;
    int column, row;                         /* that Bob's feet are on top of */
    gboolean (*condition)(const PlNes *nes); /* nullable */
} Place;

static gboolean has_grown(const PlNes *nes)
{
    return bob_get(nes, "player_power") != POWER_NONE;
}

static gboolean has_opened_block(const PlNes *nes)
{
    return pl_nes_peek(nes, bob_address("body_active") + ITEM);
}

static gboolean is_climbing(const PlNes *nes)
{
    return bob_get(nes, "player_motion") == MOTION_CLIMBING;
}

/* clang-format off */
static const Place route[] = {
    { MEADOW, 8, 9, has_opened_block }, { MEADOW, 11, 11, has_grown }, { MEADOW, 44, 8 },
    { VAULT, 8, 11 }, { VAULT, 12, 10 },
    { MEADOW, 88, 7 }, { MEADOW, 88, 6, has_opened_block }, { MEADOW, 90, 7 }, { MEADOW, 90, 3 }, { MEADOW, 88, 1, is_climbing }, { MEADOW, 88, -1, is_climbing },
    { CLOUDS, 10, 8 }, { CLOUDS, 55, 9 }, { CLOUDS, 62, 14 },
    { MEADOW, 109, 9 }, { MEADOW, 160, 7 }, { MEADOW, 165, 6 },
    { CELLAR, 70, 7 }, { CELLAR, 70, 6, has_opened_block }, { CELLAR, 71, 7 }, { CELLAR, 71, 3 }, { CELLAR, 70, 1, is_climbing }, { CELLAR, 70, -1, is_climbing },
    { STEAM, 10, 8 }, { STEAM, 31, 14 },
    { CELLAR, 106, 11 }, { CELLAR, 153, 8 },
    { SHORE, 24, 6 },
    { REEF, 47, 6 }, { REEF, 118, 8 },
    { SHORE, 24, 6 },
    { FOUNDRY, 80, 5 }, { FOUNDRY, 100, 4 }, { FOUNDRY, 172, 7 },
    { FAIRGROUND, 116, 6 },
    { SNOWFIELD, 111, 6 },
    { FOUNDRY, 80, 5 }, { FOUNDRY, 100, 4 }, { FOUNDRY, 172, 7 },
};
/* clang-format on */

static const guint8 moves[] = {
    RIGHT | B, RIGHT | B | A, RIGHT, RIGHT | A, 0, A, LEFT, LEFT | A, UP, DOWN,
};

typedef struct Step {
    struct Step *parent;
    GBytes *snapshot;
    guint8 buttons;
    guint idle_frames; /* after the move, until Bob is in control again */
    guint n_moves;
    guint n_passed; /* of the route */
    int progress;   /* in pixels along it */
    guint spot;
    int appeal; /* as last worked out; it can only have fallen since */
} Step;

typedef struct {
    PlNes *nes;
    GPtrArray *steps;
    GSequence *open;  /* the most appealing first */
    GHashTable *seen; /* of what tells one step from another, as text */
    int tries[N_SPOTS];
} Search;

static void step_free(gpointer data)
{
    Step *step = data;

    g_bytes_unref(step->snapshot);
    g_free(step);
}

static int compare_appeal(gconstpointer a, gconstpointer b, gpointer unused)
{
    return ((const Step *)b)->appeal - ((const Step *)a)->appeal;
}

static int get_appeal(const Search *search, const Step *step)
{
    return step->progress - (int)step->n_moves * MOVE_COST - search->tries[step->spot] * RETRY_COST;
}

static void offer(Search *search, Step *step)
{
    step->appeal = get_appeal(search, step);
    g_sequence_insert_sorted(search->open, step, compare_appeal, NULL);
}

static Step *take_best(Search *search)
{
    for (;;) {
        GSequenceIter *first = g_sequence_get_begin_iter(search->open);
        Step *step = g_sequence_get(first);

        g_sequence_remove(first);
        if (step->appeal == get_appeal(search, step))
            return step;
        offer(search, step);
    }
}

static gboolean is_over(const PlNes *nes)
{
    return bob_get(nes, "mode") == MODE_ENDING;
}

static gboolean is_hurt(const PlNes *nes)
{
    return bob_get(nes, "player_state") == STATE_DYING || bob_get(nes, "hero_grace") > 0;
}

static gboolean is_in_control(const PlNes *nes)
{
    return bob_get(nes, "task") == TASK_RUN && bob_get(nes, "player_state") == STATE_CONTROL;
}

/* Returns: the pixels from the start to @end */
static int measure_route(const Place *end)
{
    int cells = 0;

    for (const Place *place = route + 1; place <= end; place++) {
        if (place->area == place[-1].area)
            cells += abs(place->column - place[-1].column) + abs(place->row - place[-1].row);
        else
            cells += place->column;
    }
    return cells * CELL;
}

/* Measures the way to the next place or, if that is in another area, back to the last.
 * Returns: whether the step is still on the route */
static gboolean locate(const PlNes *nes, Step *step)
{
    guint8 area = bob_get_area(nes);
    gboolean leaving = step->n_passed == G_N_ELEMENTS(route) || route[step->n_passed].area != area;
    const Place *place = &route[step->n_passed - leaving];
    int x = bob_get_x(nes, BOB);
    int y = bob_get_y(nes, BOB);
    int across = abs(place->column * CELL - x);
    int down = abs(place->row * CELL - y);

    if (!leaving && across < NEAR && down < NEAR &&
        (place->condition == NULL || place->condition(nes)))
        step->n_passed++;
    step->progress = measure_route(place) + (int)step->n_passed * PLACE_WORTH - across - down;
    step->spot = ((step->n_passed * 256 + x / SPOT_SIZE) * 16 + y / SPOT_SIZE + 4) % N_SPOTS;
    return place->area == area;
}

static gboolean is_new(Search *search, const Step *step)
{
    const PlNes *nes = search->nes;
    char *key =
        g_strdup_printf("%u %u %d %d %u %u", step->n_moves, step->n_passed, bob_get_x(nes, BOB),
                        bob_get_y(nes, BOB), bob_get(nes, "player_motion"), step->buttons & A);

    return g_hash_table_add(search->seen, key);
}

/* Returns: (nullable): where @buttons lead from the console's present state, unless to harm */
static Step *make_step(Search *search, Step *parent, guint8 buttons)
{
    PlNes *nes = search->nes;
    Step step = { parent, .buttons = buttons };

    if (parent != NULL) {
        step.n_moves = parent->n_moves + 1;
        step.n_passed = parent->n_passed;
    }
    bob_hold(nes, buttons, MOVE_FRAMES);
    for (; !is_in_control(nes) && !is_hurt(nes) && !is_over(nes); step.idle_frames++)
        bob_hold(nes, 0, 1);
    if (is_hurt(nes) || !locate(nes, &step) || !is_new(search, &step))
        return NULL;

    step.snapshot = test_console_snapshot(nes);
    Step *kept = g_memdup2(&step, sizeof step);
    g_ptr_array_add(search->steps, kept);
    offer(search, kept);
    return kept;
}

/* Returns: the step that ends the game, or else the first that got furthest */
static const Step *find_way(Search *search)
{
    const Step *furthest = make_step(search, NULL, START);

    while (search->steps->len < MAX_STEPS && !g_sequence_is_empty(search->open)) {
        Step *best = take_best(search);

        search->tries[best->spot]++;
        for (gsize i = 0; i < G_N_ELEMENTS(moves); i++) {
            pl_nes_load_snapshot(search->nes, g_bytes_get_data(best->snapshot, NULL));

            const Step *step = make_step(search, best, moves[i]);
            if (step != NULL && is_over(search->nes))
                return step;
            if (step != NULL && step->n_passed > furthest->n_passed)
                furthest = step;
        }
    }
    return furthest;
}

static void prepend_frames(GString *movie, guint8 buttons, guint count)
{
    char letters[] = "RLDUTSBA";

    for (guint i = 0; letters[i] != '\0'; i++) {
        if (!(buttons & RIGHT >> i))
            letters[i] = '.';
    }

    g_autofree char *record = g_strdup_printf("|0|%s|||\n", letters);
    for (; count > 0; count--)
        g_string_prepend(movie, record);
}

static void print_movie(const Step *last, guint title_frames)
{
    g_autoptr(GString) movie = g_string_new(NULL);

    for (const Step *step = last; step != NULL; step = step->parent) {
        prepend_frames(movie, 0, step->idle_frames);
        prepend_frames(movie, step->buttons, MOVE_FRAMES);
    }
    prepend_frames(movie, 0, title_frames);
    g_print("version 3\nromFilename plumb-bob\nport0 1\nport1 0\nport2 0\n%s", movie->str);
}

int main(void)
{
    g_autoptr(PlNes) nes = bob_new();
    g_autoptr(GPtrArray) steps = g_ptr_array_new_with_free_func(step_free);
    g_autoptr(GSequence) open = g_sequence_new(NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree Search *search = g_new0(Search, 1);

    *search = (Search){ nes, steps, open, seen };
    bob_hold(nes, 0, SECOND);

    guint title_frames = pl_nes_get_frame_count(nes);
    const Step *last = find_way(search);

    print_movie(last, title_frames);
    if (is_over(nes))
        return EXIT_SUCCESS;
    g_printerr("Stuck after %u places of the route; the movie shows where.\n", last->n_passed);
    return EXIT_FAILURE;
}
