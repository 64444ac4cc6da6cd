#include "support/test-walker.h"

#include "support/test-level.h"

#define FRAMES_PER_LEVEL 3000
#define STUCK_FRAMES 4
#define JUMP_FRAMES 28

PlArea *test_make_sound_level(PlGame *game)
{
    PlArea *area = test_run_clear_first_level(game);
    PlId id = area->id;

    test_add_object(area, PL_OBJECT_FLAGPOLE, TEST_FLAGPOLE_COLUMN, 0, 1);
    test_add_object(area, PL_OBJECT_CASTLE, TEST_FLAGPOLE_COLUMN + 4, 6, 1);
    pl_game_set_halfway(game, 0, 0, 0);
    for (guint i = 0; i < pl_game_get_n_areas(game); i++) {
        const PlArea *other = pl_game_get_area_at(game, i);

        for (guint j = 0; j < other->enemies->len; j++) {
            const PlEnemy *enemy = pl_area_enemy(other, j);

            if (enemy->kind == PL_ENEMY_LINK && enemy->link.target == id) {
                other = pl_game_edit_area(game, other->id);
                pl_area_enemy(other, j)->link.page = 0;
            }
        }
    }
    return pl_game_edit_area(game, id);
}

void test_add_link(const PlGame *game, PlArea *area, guint8 pointer, guint world, guint page)
{
    PlEnemy link = pl_enemy_make(PL_ENEMY_LINK, 2, 0);

    link.link = (PlLink){ .world = world, .page = page };
    pl_game_aim_link(game, &link.link, pointer);
    pl_area_add_enemy(area, &link);
}

PlId test_add_record(const PlGame *game, PlArea *area, int column, guint8 row, guint8 second)
{
    const guint8 record[] = { column % PL_PAGE_COLUMNS << 4 | row, second };
    PlObject object =
        pl_object_record_decode(pl_game_get_catalogue(game), record, column / PL_PAGE_COLUMNS);

    return pl_area_add_object(area, &object);
}

void test_set_records(const PlGame *game, PlArea *area, const guint8 *records, gsize size)
{
    GByteArray *bytes = g_byte_array_set_size(g_byte_array_new(), PL_HEADER_SIZE);

    pl_header_encode(&area->header, bytes->data);
    g_autoptr(GBytes) stream =
        g_byte_array_free_to_bytes(g_byte_array_append(bytes, records, size));
    pl_object_stream_decode(area, pl_game_get_catalogue(game), stream);
}

gboolean test_walker_finishes(PlRun *run, guint n_levels)
{
    guint n_finished = 0, stuck = 0, jumping = 0;
    int furthest = 0;

    for (guint frame = 0; frame < n_levels * FRAMES_PER_LEVEL && n_finished < n_levels; frame++) {
        PlPlayer player = pl_run_get_player(run);
        gboolean has_control = player.status == PL_PLAYER_IN_CONTROL;

        stuck = has_control && player.standing && player.x <= furthest ? stuck + 1 : 0;
        furthest = has_control ? MAX(furthest, player.x) : 0;
        jumping = jumping > 0 ? jumping - 1 : stuck > STUCK_FRAMES ? JUMP_FRAMES : 0;
        pl_nes_set_buttons(run->nes, 0, PL_NES_BUTTON_RIGHT | (jumping > 0 ? PL_NES_BUTTON_A : 0));

        PlRunEvent event = pl_run_frame(run, NULL, NULL);
        if (event == PL_EVENT_DEATH)
            return FALSE;
        n_finished += pl_run_event_is_finish(event);
    }
    return n_finished == n_levels;
}

gboolean test_walker_leaps(PlRun *run, int column)
{
    const guint8 running = PL_NES_BUTTON_RIGHT | PL_NES_BUTTON_B;

    for (guint i = 0; i < FRAMES_PER_LEVEL && pl_run_get_player(run).x < column * PL_RUN_CELL; i++)
        test_run_hold(run, running, 1);
    test_run_hold(run, running | PL_NES_BUTTON_A, JUMP_FRAMES);
    return test_walker_finishes(run, 1);
}

gboolean test_walker_plays(const PlGame *game, const char *level, PlStartOptions options,
                           guint n_levels)
{
    PlPlace place = test_game_place(game, level);
    g_autoptr(PlRun) run = pl_start(game, &place, &options, NULL);

    return run != NULL && test_walker_finishes(run, n_levels);
}
