#include "game/art/pl-animations.h"
#include "game/art/pl-bounces.h"
#include "game/art/pl-metatiles.h"
#include "game/art/pl-tiles.h"
#include "game/layout/pl-metatile-symbols.h"
#include "game/layout/pl-packets.h"
#include "game/parts/pl-keys.h"
#include "render/pl-render.h"
#include "support/test-run.h"
#include "support/test-support.h"

#define COLUMN 70
#define BLOCK_ROW 7
#define STATUS_ROWS 2
#define JUMP_FRAMES 80
#define NEW_TILES "0x01 0x02 0x03 0x04"

/* Returns: (transfer full): the tiles that the console shows in a cell, as a setting spells them */
static char *read_screen(const PlRun *run, guint column, guint row)
{
    guint corner = PL_NAMETABLE_ADDRESS + column / PL_PAGE_COLUMNS % 2 * PL_NAMETABLE_SIZE +
                   2 * ((row + STATUS_ROWS) * PL_NAMETABLE_COLUMNS + column % PL_PAGE_COLUMNS);
    PlMetatileParts parts;

    for (guint i = 0; i < PL_METATILE_TILES; i++)
        parts.tiles[i] = pl_nes_peek_video(run->nes, corner + i % 2 * PL_NAMETABLE_COLUMNS + i / 2);
    return pl_metatile_spell(&parts);
}

/* A small player hits @kind from below, and the cell then shows as @cell was rebuilt. */
static void check_redrawn(const PlGame *base, PlObjectKind kind, PlAreaType type,
                          PlRedrawnCell cell)
{
    g_autoptr(PlGame) game = pl_game_copy(base);
    g_autofree char *key =
        pl_metatile_get_key(pl_redrawn_cell_get_metatile(pl_game_get_layout(game), cell));
    PlArea *area = test_run_clear_first_level(game);

    test_run_add_object(area, kind, COLUMN, BLOCK_ROW, 1);
    g_assert_true(pl_game_set_area_type(game, area->id, type, NULL));
    g_assert_true(pl_game_set(game, key, NEW_TILES, NULL));

    g_autoptr(PlRun) run =
        test_run_start(game, "1-1", (PlStartOptions){ .from = PL_START_COLUMN, .column = COLUMN });
    guint8 before = pl_run_get_cell(run, COLUMN, BLOCK_ROW);
    gboolean was_hit = FALSE;

    test_run_hold(run, 0, 10);
    for (guint frame = 0; frame < JUMP_FRAMES; frame++) {
        test_run_hold(run, PL_NES_BUTTON_A, 1);
        was_hit |= pl_run_get_cell(run, COLUMN, BLOCK_ROW) != before;
    }

    g_autofree char *shown = read_screen(run, COLUMN, BLOCK_ROW);
    g_assert_true(was_hit);
    g_assert_cmpstr(shown, ==, NEW_TILES);
}

static void test_copies_follow(PlGame *game)
{
    check_redrawn(game, PL_OBJECT_BRICK_ROW, PL_AREA_OVERWORLD, PL_REDRAWN_SHINY_BRICK);
    check_redrawn(game, PL_OBJECT_BRICK_ROW, PL_AREA_UNDERGROUND, PL_REDRAWN_DULL_BRICK);
    check_redrawn(game, PL_OBJECT_QUESTION_COIN, PL_AREA_OVERWORLD, PL_REDRAWN_USED_BLOCK);
    check_redrawn(game, PL_OBJECT_COIN_ROW, PL_AREA_OVERWORLD, PL_REDRAWN_AIR);
}

/* The releases keep their copies equal, which shows that each is matched with its own metatile. */
static void test_copies_are_found(PlGame *game)
{
    const PlLayout *layout = pl_game_get_layout(game);

    g_assert_cmpint(pl_layout_has(layout, PL_SYMBOL_REDRAWN_CELLS), ==, !layout->is_described);
    for (guint i = 0; i < PL_N_REDRAWN_CELLS * PL_METATILE_TILES; i++) {
        PlRedrawnCell cell = i / PL_METATILE_TILES;
        guint8 metatile = pl_redrawn_cell_get_metatile(layout, cell);

        g_assert_cmphex(pl_redrawn_cell_read_tile(layout, cell, i % PL_METATILE_TILES), ==,
                        pl_layout_read_metatile(layout, metatile).tiles[i % PL_METATILE_TILES]);
    }
}

static void test_each_has_its_own_bytes(PlGame *game)
{
    g_autoptr(GArray) before = pl_game_list_part_settings(game, PL_PART_METATILES);

    g_assert_cmpuint(before->len, >=, 100);
    for (guint i = 0; i < before->len; i++) {
        const PlSetting *setting = &g_array_index(before, PlSetting, i);

        /* New metatiles are listed, but need Expand. */
        if (setting->is_vacant)
            continue;
        g_assert_true(pl_game_set(game, setting->key, " 1, $2,0X03  4", NULL));

        g_autoptr(GArray) after = pl_game_list_part_settings(game, PL_PART_METATILES);
        for (guint j = 0; j < after->len; j++)
            g_assert_cmpstr(g_array_index(after, PlSetting, j).value, ==,
                            j == i ? NEW_TILES : g_array_index(before, PlSetting, j).value);
        g_assert_true(pl_game_set(game, setting->key, setting->value, NULL));
    }

    g_autoptr(GVariant) bytes =
        g_variant_ref_sink(pl_game_get_part(game, PL_PART_METATILES)->serialise(game));
    g_assert_cmpuint(g_variant_n_children(bytes), ==, 0);
}

/* Returns: how many pixels of the left half of a bouncing brick have another colour than it has */
static guint count_unlike_pixels(const PlGame *game)
{
    const PlLayout *layout = pl_game_get_layout(game);
    g_autoptr(PlArt) art = pl_art_new(layout, &(PlTheme){ .context.type = PL_AREA_OVERWORLD });
    g_autoptr(GArray) animations = pl_animations_list(layout);
    g_autoptr(PlImage) sprite =
        pl_render_figure(art, &pl_animations_get(animations, "bouncing-brick")->frames[0]);
    const PlMetatileImage *brick =
        pl_art_get_metatile(art, pl_redrawn_cell_get_metatile(layout, PL_REDRAWN_SHINY_BRICK));
    guint count = 0;

    for (int y = 0; y < PL_METATILE_SIZE; y++) {
        for (int x = 0; x < PL_TILE_SIZE; x++)
            count += pl_image_get_line(sprite, y)[x] !=
                     (brick->covered[y] >> x & 1 ? brick->pixels[y][x] : 0);
    }
    return count;
}

static void test_bounce_follows(PlGame *game)
{
    const PlLayout *layout = pl_game_get_layout(pl_game_get_original(game));
    g_autofree char *brick =
        pl_metatile_get_key(pl_redrawn_cell_get_metatile(layout, PL_REDRAWN_SHINY_BRICK));
    PlMetatileParts block =
        pl_layout_read_metatile(layout, pl_game_get_catalogue(game)->metatiles->square_block);
    g_autofree char *tiles = pl_metatile_spell(&block);

    /* The demo draws its bouncing brick in the player's colours. */
    for (guint shade = 1; shade < PL_N_SHADES && layout->is_described; shade++) {
        g_autofree char *from = g_strdup_printf("colour.overworld.background-1.%u", shade);
        g_autofree char *to = g_strdup_printf("colour.player-1.%u", shade);
        g_autofree char *colour = pl_game_get(game, from, NULL);

        g_assert_true(pl_game_set(game, to, colour, NULL));
    }
    g_assert_cmpuint(count_unlike_pixels(game), ==, 0);
    g_assert_true(pl_game_set(game, brick, tiles, NULL));
    g_assert_cmpuint(count_unlike_pixels(game), ==, 0);
    g_assert_false(
        pl_game_get_part(game, PL_PART_TILES)->matches(game, pl_game_get_original(game)));
}

/* Gives the left tiles of a brick three shades in a pattern, and its right ones the same. */
static void draw_on_brick(PlGame *game, PlRedrawnCell cell)
{
    g_autoptr(PlGame) before = pl_game_copy(game);
    const PlLayout *layout = pl_game_get_layout(before);
    PlMetatileParts parts =
        pl_layout_read_metatile(layout, pl_redrawn_cell_get_metatile(layout, cell));

    for (guint quarter = 0; quarter < PL_METATILE_TILES; quarter++) {
        PlTileChange change = { PL_FIRST_BACKGROUND_TILE + parts.tiles[quarter] };

        for (guint i = 0; i < PL_TILE_SIZE * PL_TILE_SIZE; i++)
            pl_planes_set_shade(change.planes, i % PL_TILE_SIZE, i / PL_TILE_SIZE,
                                1 + i * i / 5 % (PL_N_SHADES - 1));
        g_assert_true(pl_game_set_tiles(game, PL_USUAL_TILES, &change, 1, NULL));
    }
    pl_game_follow_bounces(game, before);
}

/* Returns: whether a cell of @picture has the pattern of @brick, with a colour for each of its */
static gboolean has_pattern(const PlNesPicture *picture, int left, int top,
                            const PlMetatileImage *brick)
{
    const int n_pixels = PL_METATILE_SIZE * PL_METATILE_SIZE;

    for (int i = 0; i < n_pixels * n_pixels; i++) {
        int x = i % PL_METATILE_SIZE, y = i % n_pixels / PL_METATILE_SIZE;
        int other_x = i / n_pixels % PL_METATILE_SIZE, other_y = i / n_pixels / PL_METATILE_SIZE;

        if ((brick->pixels[y][x] == brick->pixels[other_y][other_x]) !=
            (picture->pixels[top + y][left + x] == picture->pixels[top + other_y][left + other_x]))
            return FALSE;
    }
    return TRUE;
}

static gboolean line_has_pattern(const PlNesPicture *picture, int top, const PlMetatileImage *brick)
{
    for (int left = 0; left <= PL_NES_WIDTH - PL_METATILE_SIZE; left++) {
        if (has_pattern(picture, left, top, brick))
            return TRUE;
    }
    return FALSE;
}

/* A small player hits @kind, which looks as the brick was drawn before, in the air, and after. */
static void check_bounce(const PlGame *base, PlObjectKind kind, PlAreaType type, PlRedrawnCell cell)
{
    const int top = (BLOCK_ROW + STATUS_ROWS) * PL_METATILE_SIZE, lift = 4;
    g_autoptr(PlGame) game = pl_game_copy(base);
    g_autofree PlNesPicture *picture = g_new(PlNesPicture, 1);
    PlArea *area = test_run_clear_first_level(game);
    gboolean has_bounced = FALSE;

    test_run_add_object(area, kind, COLUMN, BLOCK_ROW, 1);
    g_assert_true(pl_game_set_area_type(game, area->id, type, NULL));
    draw_on_brick(game, cell);

    g_autoptr(PlArt) art = pl_art_new(pl_game_get_layout(game), &(PlTheme){ .context.type = type });
    const PlMetatileImage *brick =
        pl_art_get_metatile(art, pl_redrawn_cell_get_metatile(art->layout, cell));
    g_autoptr(PlRun) run =
        test_run_start(game, "1-1", (PlStartOptions){ .from = PL_START_COLUMN, .column = COLUMN });

    test_run_hold(run, 0, 10);
    pl_run_frame(run, picture, NULL);
    g_assert_true(line_has_pattern(picture, top, brick));
    for (guint frame = 0; frame < JUMP_FRAMES; frame++) {
        test_run_hold(run, PL_NES_BUTTON_A, 1);
        pl_run_frame(run, picture, NULL);
        for (int y = top - 2 * lift; y <= top - lift; y++)
            has_bounced |= line_has_pattern(picture, y, brick);
    }
    g_assert_true(has_bounced);
    g_assert_true(line_has_pattern(picture, top, brick));
}

/* All three colours of these bricks are nearest to the same one of the sprite's. */
static void test_drawing_shows_in_console(PlGame *game)
{
    g_assert_true(pl_game_set(game, "colour.overworld.background-1.1", "0x01", NULL));
    g_assert_true(pl_game_set(game, "colour.overworld.background-1.2", "0x02", NULL));
    g_assert_true(pl_game_set(game, "colour.overworld.background-1.3", "0x0C", NULL));
    check_bounce(game, PL_OBJECT_BRICK_ROW, PL_AREA_OVERWORLD, PL_REDRAWN_SHINY_BRICK);
    check_bounce(game, PL_OBJECT_BRICK_COINS, PL_AREA_OVERWORLD, PL_REDRAWN_SHINY_BRICK);
    check_bounce(game, PL_OBJECT_BRICK_ROW, PL_AREA_UNDERGROUND, PL_REDRAWN_DULL_BRICK);
    check_bounce(game, PL_OBJECT_BRICK_COINS, PL_AREA_UNDERGROUND, PL_REDRAWN_DULL_BRICK);
}

static void test_refusals(void)
{
    static const char *const values[] = { "", "1 2 3", "1 2 3 4 5", "1 2 3 256", "1 2 3 x" };
    g_autoptr(PlGame) game = test_demo_game();

    for (gsize i = 0; i < G_N_ELEMENTS(values); i++)
        g_assert_false(pl_game_set(game, "metatile.0x51", values[i], NULL));
    g_assert_false(pl_game_set(game, "metatile.0x3f", NEW_TILES, NULL));
    g_assert_false(pl_game_is_edited(game));
}

static void test_behaviours(PlGame *game)
{
    const PlLayout *layout = pl_game_get_layout(game);
    const PlMetatiles *numbers = pl_game_get_catalogue(game)->metatiles;
    const struct {
        guint8 metatile;
        const char *pattern;
    } cases[] = {
        { numbers->trunk, "Scenery*" },
        { numbers->square_block, "Solid." },
        { numbers->dull_brick, "*breaks it*" },
        { numbers->question_block, "*gives an item*" },
        { numbers->flagpole, "*ends the level*" },
        { numbers->water_pipe_bottom, "*enters the pipe*" },
        { numbers->flag_ball, "*climbed*" },
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *behaviour = pl_metatile_get_behaviour(layout, cases[i].metatile);

        if (!g_pattern_match_simple(cases[i].pattern, behaviour))
            g_assert_cmpstr(behaviour, ==, cases[i].pattern);
    }
    g_assert_true(
        pl_metatile_is_disguise(layout, numbers->question_block, numbers->question_block + 1));
    g_assert_false(pl_metatile_is_disguise(layout, 0, numbers->blank));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for_all("/metatiles/copies-follow", test_copies_follow);
    test_add_for_all("/metatiles/copies-are-found", test_copies_are_found);
    test_add_for_all("/metatiles/each-has-its-own-bytes", test_each_has_its_own_bytes);
    test_add_for_all("/metatiles/bounce-follows", test_bounce_follows);
    test_add_for_all("/metatiles/drawing-shows-in-console", test_drawing_shows_in_console);
    test_add_for_all("/metatiles/behaviours", test_behaviours);
    g_test_add_func("/metatiles/refusals", test_refusals);
    return g_test_run();
}
