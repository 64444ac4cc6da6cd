/* Random areas in which the checker finds no error never hang or crash the game.
 *
 * test-records.c shows that the scrolling notices each known way of doing so. With `-m slow` this
 * tries twenty times as many areas.
 */
#include "edit/check/pl-checker.h"
#include "edit/things/pl-thing.h"
#include "game/model/pl-areas.h"
#include "game/model/pl-reach.h"
#include "level/format/pl-area-file.h"
#include "support/test-level.h"
#include "support/test-scroll.h"
#include "support/test-support.h"

#define N_AREAS 24
#define N_AREAS_PER_HACK 2
#define SLOW_FACTOR 20
/* At least one in this many areas passes, once the records that errors point at are replaced. */
#define MOST_TRIES 4
#define MOST_REPAIRS 8

#define N_PAGES 5
#define N_COLUMNS (N_PAGES * PL_PAGE_COLUMNS)
#define FLAGPOLE_COLUMN (N_COLUMNS + PL_PAGE_COLUMNS + 2)
#define MOST_OBJECTS 40
#define MOST_ENEMIES 48
#define MOST_MODELS 4
#define MOST_SLIPS 3
#define FLOOR_PLAIN 1

static gboolean one_in(GRand *rand, int count)
{
    return g_rand_int_range(rand, 0, count) == 0;
}

/* Making an area */

static PlObject make_any_record(GRand *rand, const PlCatalogue *catalogue)
{
    guint8 record[PL_RECORD_SIZE];

    do {
        record[0] = g_rand_int(rand);
        record[1] = g_rand_int(rand) & ~PL_PAGE_FLAG;
    } while (pl_object_record_is_skip(record));
    return pl_object_record_decode(catalogue, record, g_rand_int_range(rand, 0, N_PAGES));
}

static gboolean ends_scrolling(PlObjectKind kind)
{
    return kind == PL_OBJECT_FLAGPOLE || kind == PL_OBJECT_AXE || kind == PL_OBJECT_SCROLL_LOCK ||
           kind == PL_OBJECT_WARP_ZONE;
}

/* Some faults take several things of a kind, so each may be a copy of one of the first few. */
static guint choose_model(GRand *rand, guint n_models, guint count)
{
    return n_models > 0 && count >= n_models ? g_rand_int(rand) % n_models : count;
}

static void add_objects(GRand *rand, const PlCatalogue *catalogue, PlArea *area)
{
    gboolean may_end_early = one_in(rand, 3);
    guint n_models = one_in(rand, 2) ? g_rand_int_range(rand, 1, MOST_MODELS + 1) : 0;

    for (int left = g_rand_int_range(rand, 0, MOST_OBJECTS); left > 0; left--) {
        PlObject object = one_in(rand, 3) ? make_any_record(rand, catalogue)
                                          : test_random_object(rand, catalogue, N_COLUMNS);
        guint model = choose_model(rand, n_models, area->objects->len);
        int column = object.column;

        if (model < area->objects->len)
            object = *pl_area_object(area, model);
        object.column = column;
        if (may_end_early || !ends_scrolling(object.kind))
            pl_area_add_object(area, &object);
    }
}

static void add_enemies(GRand *rand, const PlCatalogue *catalogue, PlArea *area)
{
    guint n_models = one_in(rand, 2) ? g_rand_int_range(rand, 1, MOST_MODELS + 1) : 0;

    for (int left = g_rand_int_range(rand, 0, MOST_ENEMIES); left > 0; left--) {
        PlEnemy enemy = test_random_enemy(rand, catalogue, FLAGPOLE_COLUMN);
        guint model = choose_model(rand, n_models, area->enemies->len);

        if (model < area->enemies->len && enemy.kind != PL_ENEMY_LINK)
            enemy.kind = pl_area_enemy(area, model)->kind;
        enemy.hard_only &= one_in(rand, 2);
        pl_area_add_enemy(area, &enemy);
    }
}

static void add_ending(PlArea *area)
{
    PlObject floor = pl_object_make(PL_OBJECT_FLOOR_CHANGE, FLAGPOLE_COLUMN - 2, 0);

    floor.floor = FLOOR_PLAIN;
    pl_area_add_object(area, &floor);
    test_add_object(area, PL_OBJECT_FLAGPOLE, FLAGPOLE_COLUMN, 0, 1);
    test_add_object(area, PL_OBJECT_CASTLE, FLAGPOLE_COLUMN + 4, 6, 1);
}

/* Returns: (transfer full): @stream with the slips of a hex editor: a wrong column, page or row */
static GBytes *add_slips(GRand *rand, const PlStream *stream, guint8 skip_row)
{
    GByteArray *bytes = g_bytes_unref_to_array(g_bytes_ref(stream->bytes));

    for (int left = g_rand_int_range(rand, 0, MOST_SLIPS + 1); left > 0 && stream->records->len > 0;
         left--) {
        int index = g_rand_int_range(rand, 0, (int)stream->records->len);
        const PlRecord *place = &g_array_index(stream->records, PlRecord, index);
        guint8 *record = bytes->data + place->offset;

        if (one_in(rand, 3)) {
            record[1] ^= PL_PAGE_FLAG;
        } else if (one_in(rand, 2) || place->size != PL_RECORD_SIZE) {
            record[0] = g_rand_int_range(rand, 0, PL_PAGE_COLUMNS - 1) << 4 | pl_record_row(record);
        } else {
            record[0] = skip_row;
            record[1] = (record[1] & PL_PAGE_FLAG) | g_rand_int_range(rand, 0, N_PAGES);
        }
    }
    return g_byte_array_free_to_bytes(bytes);
}

static void make_odd(GRand *rand, const PlCatalogue *catalogue, PlArea *area)
{
    g_autoptr(PlStream) objects = pl_object_stream_encode(area, catalogue);
    g_autoptr(PlStream) enemies = pl_enemy_stream_encode(area, catalogue);
    g_autoptr(GBytes) odd_objects = add_slips(rand, objects, PL_OBJECT_SKIP_ROW);
    g_autoptr(GBytes) odd_enemies = add_slips(rand, enemies, PL_ENEMY_SKIP_ROW);

    pl_object_stream_decode(area, catalogue, odd_objects);
    pl_enemy_stream_decode(area, catalogue, odd_enemies);
}

static void fill_place(GRand *rand, PlGame *game, const PlPlace *place, PlAreaType type)
{
    const guint8 header[] = { g_rand_int(rand), g_rand_int(rand) };
    g_autoptr(PlArea) area = pl_area_new(type);

    area->header = pl_header_decode(header);
    area->header.timer = MAX(area->header.timer, 1);
    add_objects(rand, pl_game_get_catalogue(game), area);
    add_enemies(rand, pl_game_get_catalogue(game), area);
    add_ending(area);
    if (one_in(rand, 2))
        make_odd(rand, pl_game_get_catalogue(game), area);
    g_assert_true(pl_game_set_area_type(game, place->area, type, NULL));
    pl_game_replace_area(game, place->area, area);
    pl_game_set_halfway(game, place->world, place->level, g_rand_int_range(rand, 0, N_PAGES));
}

/* Making it pass */

/* What takes a thing's place stands in its column, so that the stream stays as odd as it is. */
static void replace_thing(PlGame *game, PlId id, PlId item)
{
    PlArea *area = pl_game_edit_area(game, id);
    PlObject *object = pl_area_find_object(area, item);
    PlEnemy *enemy = pl_area_find_enemy(area, item);
    PlObject filler = pl_object_stream_make_filler(area, pl_game_get_catalogue(game),
                                                   object != NULL ? object->column : 0);

    if (object != NULL && object->kind != filler.kind)
        *object = (PlObject){ item, filler.kind, filler.column, .length = 1,
                              .foreground = filler.foreground };
    else if (enemy != NULL && enemy->kind != PL_ENEMY_LINK)
        enemy->kind = PL_ENEMY_GOOMBA;
    else
        pl_area_remove(area, item);
}

/* The other areas are empty, so their errors do not count. */
static gboolean repair(PlChecker *checker, PlGame *game, const PlPlace *place)
{
    for (guint round = 0; round < MOST_REPAIRS; round++) {
        g_autoptr(GArray) problems = pl_checker_run(checker, game);
        gboolean passes = TRUE;

        for (guint i = 0; i < problems->len; i++) {
            const PlProblem *problem = pl_problem_at(problems, i);

            if (!pl_problem_is_error(problem) ||
                (problem->area != place->area && problem->area != PL_NO_ID))
                continue;
            passes = FALSE;
            if (problem->item != PL_NO_ID)
                replace_thing(game, place->area, problem->item);
            else
                pl_game_set_halfway(game, place->world, place->level, 0);
        }
        if (passes)
            return TRUE;
    }
    return FALSE;
}

/* Playing it */

static gboolean is_reached(const PlGame *game, const PlPlace *place)
{
    g_autoptr(GArray) routes = pl_game_find_reach(game);

    for (guint i = 0; i < routes->len; i++) {
        const PlRoute *route = pl_route_at(routes, i);

        if (route->world == place->world && route->stage == place->area_number)
            return route->extent.is_reached;
    }
    return FALSE;
}

/* Makes room, and leaves the mazes, whose tables any area of their world can stray into.
 * Returns: (transfer full): the PlPlaces of the levels that a flagpole may end */
static GArray *clear_levels(PlGame *game)
{
    g_autoptr(GArray) places = pl_game_list_places(game);
    g_autoptr(PlGame) whole = pl_game_copy(game);
    GArray *levels = g_array_new(FALSE, FALSE, sizeof(PlPlace));

    for (guint i = 0; i < places->len; i++) {
        const PlPlace *place = &g_array_index(places, PlPlace, i);
        const PlArea *area = pl_game_get_area(game, place->area);

        if (area == NULL || area->loops->len > 0 || place->role == PL_PLACE_UNUSED)
            continue;
        pl_game_clear_area(game, place->area);
        if (place->role == PL_PLACE_LEVEL && is_reached(whole, place) &&
            place->area_number + 1 < pl_game_get_worlds(game)->worlds[place->world].n_stages)
            g_array_append_vals(levels, place, 1);
    }
    for (guint i = 0; i < levels->len; i++) {
        const PlPlace *place = &g_array_index(levels, PlPlace, i);

        pl_game_set_halfway(game, place->world, place->level, 0);
    }
    return levels;
}

static int play(const PlGame *game, const PlPlace *place, PlStartOptions options)
{
    TestScroll scroll = test_scroll(game, place, options, FLAGPOLE_COLUMN);

    if (scroll.verdict != TEST_SURVIVES) {
        g_autofree char *level = pl_place_get_level_name(game, place);
        g_autofree char *text =
            pl_area_file_write(pl_game_get_area(game, place->area), pl_game_get_catalogue(game));

        g_test_message("%s fails with verdict %d at column %d%s%s:\n%s", level, scroll.verdict,
                       scroll.column, options.from == PL_START_HALFWAY ? ", from halfway" : "",
                       options.second_quest ? ", in the second quest" : "", text);
        g_test_fail();
    }
    return scroll.column;
}

static void try_areas(GRand *rand, PlGame *game, guint n_areas)
{
    g_autoptr(GArray) levels = clear_levels(game);
    g_autoptr(PlChecker) checker = pl_checker_new();
    guint n_passed = 0, n_tried = 0, n_columns = 0, n_things = 0;

    n_areas *= g_test_slow() ? SLOW_FACTOR : 1;
    for (; n_passed < n_areas && n_tried < MOST_TRIES * (n_areas + N_AREAS); n_tried++) {
        const PlPlace *place =
            &g_array_index(levels, PlPlace, g_rand_int_range(rand, 0, (int)levels->len));
        g_autoptr(PlGame) edited = pl_game_copy(game);
        PlStartOptions options = { .second_quest = g_rand_boolean(rand) };

        fill_place(rand, edited, place, n_tried % PL_N_AREA_TYPES);
        if (!repair(checker, edited, place) || !is_reached(edited, place))
            continue;

        int column = play(edited, place, options);
        guint halfway = pl_game_get_halfway(edited, place->world, place->level);

        /* An area that walks the player in is an intro, and the halfway page is the next one's. */
        options.from = PL_START_HALFWAY;
        if (halfway > 0 && column >= (int)halfway * PL_PAGE_COLUMNS &&
            !pl_header_walks_in(&pl_game_get_area(edited, place->area)->header))
            play(edited, place, options);
        n_passed++;
        n_columns += column;
        n_things += pl_thing_count(pl_game_get_area(edited, place->area));
    }
    g_test_message("%u of %u areas passed, with %u things; %u columns were scrolled", n_passed,
                   n_tried, n_things, n_columns);
    g_assert_cmpuint(n_passed, ==, n_areas);
    if (n_areas >= N_AREAS)
        g_assert_cmpuint(n_columns, >, n_areas * N_COLUMNS / 2);
}

static void test_random_areas(PlGame *game)
{
    g_autoptr(GRand) rand = test_rand_new();

    try_areas(rand, game, N_AREAS);
}

static void test_hacks(void)
{
    const char *folder = test_outside_path("SMB_HACKS");
    g_autoptr(GDir) dir = folder != NULL ? g_dir_open(folder, 0, NULL) : NULL;
    g_autoptr(GRand) seeds = test_rand_new();
    guint32 seed = g_rand_int(seeds);

    /* Each has its own areas, whatever else is in the folder. */
    for (const char *name = NULL; dir != NULL && (name = g_dir_read_name(dir)) != NULL;) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autoptr(GBytes) image = test_read_file(path);
        g_autoptr(PlGame) game = test_game_from_bytes(image);
        g_autoptr(GRand) rand = g_rand_new_with_seed(seed ^ g_str_hash(name));

        g_test_message("%s", name);
        try_areas(rand, game, N_AREAS_PER_HACK);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for_all("/random-areas/survive", test_random_areas);
    g_test_add_func("/random-areas/hacks", test_hacks);
    return g_test_run();
}
