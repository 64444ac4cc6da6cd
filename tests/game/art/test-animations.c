/* The animations and the users of tiles, against what the running game shows. */
#include "game/art/pl-animations.h"
#include "game/art/pl-colour-keys.h"
#include "game/art/pl-metatiles.h"
#include "game/art/pl-tile-users.h"
#include "game/finder/pl-finder.h"
#include "game/layout/pl-figure-symbols.h"
#include "game/layout/pl-metatile-symbols.h"
#include "game/model/pl-areas.h"
#include "game/parts/pl-keys.h"
#include "render/pl-figure.h"
#include "support/test-titles.h"

#define A PL_NES_BUTTON_A
#define B PL_NES_BUTTON_B
#define DOWN PL_NES_BUTTON_DOWN
#define LEFT PL_NES_BUTTON_LEFT
#define RIGHT PL_NES_BUTTON_RIGHT

#define N_SPRITES 64
#define GROUND_ROW 11
#define BLOCK_COLUMN 3 /* over the player as he starts */
#define BLOCK_ROW 7

/* Variables of Nintendo's games */
#define ENEMY_STATE 0x1E
#define ENEMY_TIMER 0x796

typedef struct {
    guint8 y, tile, attributes, x;
} Oam;

/** A game that is played in scenes, and the frames that it has been seen to show. */
typedef struct {
    const PlGame *original;
    GArray *animations;
    guint *seen; /* for each animation, a bit for each frame */
    PlTileUsers *users;
    PlGame *game; /* of this scene */
    PlArea *area;
    PlRun *run;
} Stage;

static gboolean is_demo(const PlGame *game)
{
    return pl_game_get_layout(game)->catalogue == PL_CATALOGUE_PLUMB_BOB;
}

static Stage stage_begin(const PlGame *game)
{
    Stage stage = { game, pl_animations_list(pl_game_get_layout(game)),
                    .users = pl_tile_users_new(pl_game_get_layout(game)) };

    stage.seen = g_new0(guint, stage.animations->len);
    return stage;
}

static void stage_clear(Stage *stage)
{
    g_array_unref(stage->animations);
    g_free(stage->seen);
    pl_tile_users_free(stage->users);
    pl_run_free(stage->run);
    pl_game_free(stage->game);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Stage, stage_clear)

/* Watching */

static gboolean has_sprite(const Oam *oam, Oam wanted, guint mask)
{
    for (guint i = 0; i < N_SPRITES; i++) {
        if (oam[i].tile == wanted.tile && oam[i].x == wanted.x && oam[i].y == wanted.y &&
            ((oam[i].attributes ^ wanted.attributes) & mask) == 0)
            return TRUE;
    }
    return FALSE;
}

/* @facing is 1, or -1 for @frame the other way round. */
static gboolean shows_at(const Oam *oam, const Oam *first, const PlFigure *frame, int facing,
                         guint mask)
{
    for (const PlSprite *sprite = frame->sprites; sprite < frame->sprites + frame->n_sprites;
         sprite++) {
        Oam wanted = { first->y + sprite->y - frame->sprites->y, sprite->tile,
                       sprite->attributes ^ (facing < 0 ? PL_SPRITE_FLIP_X : 0),
                       first->x + facing * (sprite->x - frame->sprites->x) };

        if (!has_sprite(oam, wanted, mask))
            return FALSE;
    }
    return TRUE;
}

static gboolean shows(const Oam *oam, const PlFigure *frame, guint mask)
{
    for (const Oam *first = oam; first < oam + N_SPRITES; first++) {
        if (first->tile == frame->sprites->tile && first->y < PL_NES_HEIGHT &&
            (shows_at(oam, first, frame, 1, mask) || shows_at(oam, first, frame, -1, mask)))
            return TRUE;
    }
    return FALSE;
}

static void watch(Stage *stage)
{
    const Oam *oam = (const Oam *)pl_nes_get_oam(stage->run->nes);

    for (guint i = 0; i < N_SPRITES; i++) {
        if (oam[i].y < PL_NES_HEIGHT)
            g_assert_cmpint(stage->users->uses[oam[i].tile], ==, PL_TILE_USED);
    }
    for (guint i = 0; i < stage->animations->len; i++) {
        const PlAnimation *animation = &g_array_index(stage->animations, PlAnimation, i);
        /* The Lost Levels gives these their palette as it runs. */
        gboolean is_tinted = g_str_has_suffix(animation->id, "plant");
        guint mask = PL_SPRITE_FLIPS | (is_tinted ? 0 : PL_SPRITE_PALETTE_MASK);

        for (guint j = 0; j < animation->n_frames; j++) {
            if ((stage->seen[i] >> j & 1) == 0 && shows(oam, &animation->frames[j], mask))
                stage->seen[i] |= 1U << j;
        }
    }
}

static void hold(Stage *stage, guint8 buttons, guint n_frames)
{
    for (guint i = 0; i < n_frames; i++) {
        test_run_hold(stage->run, buttons, 1);
        watch(stage);
    }
}

/* Every frame of each of @ids that the game has. Nintendo's games have them all. */
static void assert_seen(const Stage *stage, const char *ids)
{
    g_auto(GStrv) words = g_strsplit(ids, " ", -1);

    for (guint i = 0; words[i] != NULL; i++) {
        const PlAnimation *animation = pl_animations_get(stage->animations, words[i]);

        g_assert_true(animation != NULL || is_demo(stage->original));
        if (animation == NULL)
            continue;

        guint seen = stage->seen[animation - (const PlAnimation *)stage->animations->data];
        /* His fourth has the front of the third and the back of the second, which seldom meet. */
        guint n_wanted = MIN(animation->n_frames,
                             g_str_equal(words[i], "bowser") ? 3U : PL_ANIMATION_MAX_FRAMES);
        g_test_message("%s", words[i]);
        g_assert_cmphex(seen & ((1U << n_wanted) - 1), ==, (1U << n_wanted) - 1);
    }
}

/* Scenes */

static PlArea *new_scene(Stage *stage)
{
    pl_game_free(stage->game);
    stage->game = pl_game_copy(stage->original);
    return stage->area = test_run_clear_first_level(stage->game);
}

static void start(Stage *stage, PlStartOptions options)
{
    pl_run_free(stage->run);
    stage->run = test_run_start(stage->game, "1-1", options);
}

static void start_with_enemy(Stage *stage, PlEnemyKind kind, int row)
{
    test_run_add_enemy(new_scene(stage), kind, 19, row);
    start(stage, (PlStartOptions){ 0 });
    hold(stage, RIGHT, 130);
    hold(stage, LEFT, 90);
}

static void start_below(Stage *stage, PlObjectKind kind, PlPower power)
{
    test_run_add_object(new_scene(stage), kind, BLOCK_COLUMN, BLOCK_ROW, 1);
    start(stage, (PlStartOptions){ .power = power });
    hold(stage, 0, 10);
    hold(stage, A, 30);
    hold(stage, 0, 90);
}

static void test_player(PlGame *game)
{
    g_auto(Stage) stage = stage_begin(game);

    for (PlPower power = PL_POWER_SMALL; power <= PL_POWER_FIERY; power += PL_POWER_FIERY) {
        test_run_add_object(new_scene(&stage), PL_OBJECT_SOLID_COLUMN, 12, 7, 4);
        start(&stage, (PlStartOptions){ .power = power });
        hold(&stage, 0, 10);
        hold(&stage, DOWN, 4);
        hold(&stage, B, 70);
        hold(&stage, RIGHT, 60);
        hold(&stage, LEFT, 10);
        hold(&stage, A, 20);

        new_scene(&stage);
        start(&stage, (PlStartOptions){ .power = power,
                                        .has_context = TRUE,
                                        .context = { .type = PL_AREA_WATER } });
        for (guint stroke = 0; stroke < 8; stroke++) {
            hold(&stage, A, 7);
            hold(&stage, 0, 20 + stroke);
        }
    }
    start_with_enemy(&stage, PL_ENEMY_GOOMBA, GROUND_ROW);
    hold(&stage, RIGHT, 120);
    assert_seen(&stage, "small-player-standing small-player-walking small-player-skidding "
                        "small-player-jumping small-player-swimming player-dying "
                        "big-player-standing big-player-walking big-player-skidding "
                        "big-player-jumping big-player-swimming big-player-crouching "
                        "big-player-throwing fireball explosion bubble");
}

static void test_blocks(PlGame *game)
{
    g_auto(Stage) stage = stage_begin(game);

    start_below(&stage, PL_OBJECT_QUESTION_COIN, PL_POWER_SMALL);
    start_below(&stage, PL_OBJECT_BRICK_ROW, PL_POWER_SMALL);
    start_below(&stage, PL_OBJECT_BRICK_ROW, PL_POWER_BIG);
    start_below(&stage, PL_OBJECT_QUESTION_POWER_UP, PL_POWER_SMALL);
    start_below(&stage, PL_OBJECT_QUESTION_POWER_UP, PL_POWER_BIG);
    start_below(&stage, PL_OBJECT_BRICK_STAR, PL_POWER_SMALL);
    start_below(&stage, PL_OBJECT_BRICK_ONE_UP, PL_POWER_SMALL);
    start_below(&stage, PL_OBJECT_BRICK_VINE, PL_POWER_SMALL);
    assert_seen(&stage, "coin coin-score bouncing-block bouncing-brick fragment mushroom flower "
                        "star one-up vine");
}

static void test_goal(PlGame *game)
{
    g_auto(Stage) stage = stage_begin(game);

    for (PlPower power = PL_POWER_SMALL; power <= PL_POWER_BIG; power++) {
        test_run_add_object(new_scene(&stage), PL_OBJECT_FLAGPOLE, 10, 0, 1);
        test_run_add_object(stage.area, PL_OBJECT_SOLID_ROW, 15, 10, 1);
        start(&stage, (PlStartOptions){ .power = power });
        hold(&stage, RIGHT, 60);
        hold(&stage, RIGHT | A, 40);
        hold(&stage, RIGHT, 90);
    }
    assert_seen(&stage, "flag small-player-climbing big-player-climbing");
}

static const struct {
    PlEnemyKind kind;
    int row;
    const char *id;
} enemies[] = {
    { PL_ENEMY_GOOMBA, GROUND_ROW, "goomba" },
    { PL_ENEMY_GREEN_KOOPA, GROUND_ROW, "green-koopa" },
    { PL_ENEMY_RED_KOOPA, GROUND_ROW, "red-koopa" },
    { PL_ENEMY_FLYING_PARATROOPA, 5, "green-paratroopa" },
    { PL_ENEMY_RED_PARATROOPA, 4, "red-paratroopa" },
    { PL_ENEMY_BUZZY_BEETLE, GROUND_ROW, "buzzy-beetle" },
    { PL_ENEMY_HAMMER_BRO, GROUND_ROW, "hammer-bro" },
    { PL_ENEMY_BLOOPER, 5, "blooper" },
    { PL_ENEMY_BULLET_BILL, 5, "bullet-bill" },
    { PL_ENEMY_GREY_CHEEP_CHEEP, 5, "grey-cheep-cheep" },
    { PL_ENEMY_RED_CHEEP_CHEEP, 5, "red-cheep-cheep" },
    { PL_ENEMY_PODOBOO, 5, "podoboo" },
    { PL_ENEMY_PIRANHA_PLANT, 8, "piranha-plant" },
    { PL_ENEMY_LAKITU, 3, "lakitu" },
    { PL_ENEMY_BOWSER, 8, "bowser" },
    { PL_ENEMY_TOAD, 8, "toad" },
    { PL_ENEMY_FIREBAR, 4, "fireball" },
    { PL_ENEMY_FALLING_LIFT, 5, "lift" },
};

static void test_enemies(PlGame *game)
{
    g_auto(Stage) stage = stage_begin(game);

    for (gsize i = 0; i < G_N_ELEMENTS(enemies); i++) {
        gboolean is_slow = enemies[i].kind >= PL_ENEMY_PODOBOO;

        start_with_enemy(&stage, enemies[i].kind, enemies[i].row);
        hold(&stage, 0, is_slow ? 400 : 120);
        assert_seen(&stage, enemies[i].id);
    }
    assert_seen(&stage, "flame hammer hammer-bro-throwing spiny spiny-egg");
}

/* The demo keeps these states in its own way. */
static void test_shells(PlGame *game)
{
    static const PlEnemyKind kinds[] = { PL_ENEMY_GREEN_KOOPA, PL_ENEMY_BUZZY_BEETLE,
                                         PL_ENEMY_GOOMBA };
    g_auto(Stage) stage = stage_begin(game);

    for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++) {
        start_with_enemy(&stage, kinds[i], GROUND_ROW);
        for (guint frame = 0; frame < 64; frame++) {
            pl_nes_poke(stage.run->nes, ENEMY_STATE, frame < 32 ? 3 : 4);
            pl_nes_poke(stage.run->nes, ENEMY_TIMER, 4);
            hold(&stage, 0, 1);
        }
    }
    assert_seen(&stage, "koopa-shell upturned-koopa-shell beetle-shell upturned-beetle-shell "
                        "flat-goomba");
}

/* The list */

static void assert_found(const GArray *animations, PlFigure figure, const char *id)
{
    const PlAnimation *animation = pl_animations_find(animations, &figure, NULL);

    g_assert_cmpstr(animation != NULL ? animation->id : NULL, ==, id);
}

static void test_found_from_canvas(PlGame *game)
{
    g_autoptr(GArray) animations = pl_animations_list(pl_game_get_layout(game));
    g_autoptr(PlArt) art =
        pl_art_new(pl_game_get_layout(game), &(PlTheme){ { PL_AREA_CASTLE }, .hard = TRUE });
    PlEnemy group = pl_enemy_make(PL_ENEMY_THREE_KOOPAS, 8, 0);
    PlObject spring = pl_object_make(PL_OBJECT_SPRING, 8, 9);
    PlObject pole = pl_object_make(PL_OBJECT_FLAGPOLE, 8, 0);
    const PlAnimation *walking = pl_animations_get(animations, "big-player-walking");
    guint frame = 0;

    for (gsize i = 0; i < G_N_ELEMENTS(enemies); i++) {
        PlEnemy enemy = pl_enemy_make(enemies[i].kind, 8, enemies[i].row);

        assert_found(animations, pl_figure_for_enemy(art, &enemy), enemies[i].id);
    }
    assert_found(animations, pl_figure_for_enemy(art, &group), "green-koopa");
    assert_found(animations, pl_figure_for_object(art, &spring), "spring");
    assert_found(animations, pl_figure_for_object(art, &pole), "flag");
    assert_found(animations, (PlFigure){ 0 }, NULL);
    g_assert_true(pl_animations_find(animations, &walking->frames[2], &frame) == walking);
    g_assert_cmpuint(frame, ==, 2);
}

static void assert_is_sound(const GArray *animations)
{
    for (guint i = 0; i < animations->len; i++) {
        const PlAnimation *animation = &g_array_index(animations, PlAnimation, i);

        g_assert_true(pl_animations_get(animations, animation->id) == animation);
        g_assert_true(i == 0 || animation[-1].group <= animation->group);
        g_assert_true(animation->n_frames >= 1 && animation->n_frames <= PL_ANIMATION_MAX_FRAMES);
        for (guint j = 0; j < animation->n_frames; j++) {
            PlBox box = pl_figure_get_box(&animation->frames[j]);

            g_assert_true(box.width > 0 && box.x >= 0 && box.x + box.width <= animation->width);
            g_assert_true(box.y >= 0 && box.y + box.height <= animation->height);
        }
    }
}

static void test_list(PlGame *game)
{
    const PlLayout *layout = pl_game_get_layout(game);
    g_autoptr(GArray) animations = pl_animations_list(layout);
    const PlAnimation *princess = pl_animations_get(animations, "princess");
    gboolean is_lost_levels = layout->catalogue == PL_CATALOGUE_LOST_LEVELS;

    assert_is_sound(animations);
    g_assert_cmpint(princess != NULL && princess->is_of_ending, ==, layout->ending != NULL);
    g_assert_cmpint(pl_animations_get(animations, "door") != NULL, ==, layout->ending != NULL);
    g_assert_cmpint(pl_animations_get(animations, "leaves") != NULL, ==, is_lost_levels);
    g_assert_cmpint(pl_animations_get(animations, "poison-mushroom") != NULL, ==, is_lost_levels);
    g_assert_cmpint(pl_animations_get(animations, "guests") != NULL, ==,
                    layout->catalogue == PL_CATALOGUE_ALL_NIGHT);
}

static void test_wild_tables(void)
{
    g_autoptr(PlGame) game = test_demo_game();
    g_autoptr(PlLayout) layout = pl_layout_find(pl_game_get_rom(game), NULL);

    for (guint round = 0; round < 50; round++) {
        for (PlSymbol symbol = PL_FIRST_FIGURE_SYMBOL; symbol < PL_END_OF_FIGURE_SYMBOLS; symbol++)
            pl_layout_define(layout, symbol, g_test_rand_int_range(0x8000, 0x10000),
                             g_test_rand_int_range(0, 300));
        pl_layout_define(layout, PL_SYMBOL_ENEMY_FRAMES, g_test_rand_int_range(0xFF00, 0x10000), 0);

        g_autoptr(GArray) animations = pl_animations_list(layout);
        assert_is_sound(animations);
        pl_tile_users_free(pl_tile_users_new(layout));
    }
}

/* Users */

static gboolean has_user(const PlTileUsers *users, guint tile, const char *label)
{
    return g_ptr_array_find_with_equal_func(users->labels[tile], label, g_str_equal, NULL);
}

static guint count_uses(const PlTileUsers *users, PlTileUse use)
{
    guint count = 0;

    for (guint tile = 0; tile < PL_N_TILES; tile++)
        count += users->uses[tile] == use;
    return count;
}

static void assert_shows_only_used(const PlTileUsers *users, const PlRun *run, gboolean is_title)
{
    for (guint cell = 0; cell < 2 * PL_NAMETABLE_SIZE; cell++) {
        guint tile =
            PL_FIRST_BACKGROUND_TILE + pl_nes_peek_video(run->nes, PL_NAMETABLE_ADDRESS + cell);

        if (cell % PL_NAMETABLE_SIZE < (guint)PL_NAMETABLE_TILES)
            g_assert_cmpint(users->uses[tile], >=, is_title ? PL_TILE_TITLE_ONLY : PL_TILE_USED);
    }
}

static void test_users(PlGame *game)
{
    static const char *const levels[] = { "1-1", "1-2", "1-3", "1-4", "2-1", "2-2" };
    const PlLayout *layout = pl_game_get_layout(game);
    g_autoptr(PlTileUsers) users = pl_tile_users_new(layout);
    g_autoptr(GArray) animations = pl_animations_list(layout);
    g_autoptr(PlRun) title = test_title_run(game);

    g_assert_cmpuint(count_uses(users, PL_TILE_UNKNOWN), ==, 0);
    g_assert_cmpuint(count_uses(users, PL_TILE_FREE), >, 0);
    g_assert_cmpuint(count_uses(users, PL_TILE_TITLE_ONLY), >, 20);
    g_assert_true(has_user(users, pl_animations_get(animations, "goomba")->frames->sprites->tile,
                           layout->is_described ? "Hex Nut" : "Goomba"));

    assert_shows_only_used(users, title, TRUE);
    for (gsize i = 0; i < G_N_ELEMENTS(levels); i++) {
        g_autoptr(PlRun) run = test_run_start(game, levels[i], (PlStartOptions){ 0 });

        assert_shows_only_used(users, run, FALSE);
    }
}

static void test_users_follow_edits(PlGame *game)
{
    const guint8 metatile = 2;
    g_autoptr(PlTileUsers) before = pl_tile_users_new(pl_game_get_layout(game));
    PlMetatileParts parts = pl_layout_read_metatile(pl_game_get_layout(game), metatile);
    guint tiles[] = { [PL_TILE_FREE] = 0, [PL_TILE_TITLE_ONLY] = 0 };

    for (guint tile = PL_FIRST_BACKGROUND_TILE; tile < PL_N_TILES; tile++) {
        if (before->uses[tile] < G_N_ELEMENTS(tiles))
            tiles[before->uses[tile]] = tile;
    }
    parts.tiles[0] = tiles[PL_TILE_FREE];
    parts.tiles[1] = tiles[PL_TILE_TITLE_ONLY];

    g_autofree char *key = pl_metatile_get_key(metatile);
    g_autofree char *value = pl_metatile_spell(&parts);
    g_assert_true(pl_game_set(game, key, value, NULL));

    g_autoptr(PlTileUsers) after = pl_tile_users_new(pl_game_get_layout(game));
    g_autofree char *text = pl_tile_users_describe(after, tiles[PL_TILE_FREE]);
    g_assert_cmpint(after->uses[tiles[PL_TILE_FREE]], ==, PL_TILE_USED);
    g_assert_cmpint(after->uses[tiles[PL_TILE_TITLE_ONLY]], ==, PL_TILE_USED);
    g_assert_true(has_user(after, tiles[PL_TILE_TITLE_ONLY], "Title screen"));
    g_assert_cmpstr(text, ==, pl_metatile_get_label(pl_game_get_layout(game), metatile));
}

static void test_nothing_is_free_without_tables(PlGame *game)
{
    g_autoptr(PlLayout) layout = pl_layout_find(pl_game_get_rom(game), NULL);

    layout->symbols[PL_SYMBOL_WHOLE_ANIMATIONS] = (PlSymbolValue){ 0 };
    layout->symbols[PL_SYMBOL_REDRAWN_CELLS] = (PlSymbolValue){ 0 };
    layout->symbols[PL_SYMBOL_PLAYER_FRAMES] = (PlSymbolValue){ 0 };

    g_autoptr(PlTileUsers) users = pl_tile_users_new(layout);
    g_autoptr(GArray) animations = pl_animations_list(layout);
    g_assert_cmpuint(count_uses(users, PL_TILE_FREE), ==, 0);
    g_assert_cmpuint(count_uses(users, PL_TILE_TITLE_ONLY), ==, 0);
    g_assert_cmpuint(count_uses(users, PL_TILE_UNKNOWN), >, 50);
    g_assert_null(pl_animations_get(animations, "big-player-walking"));
    g_assert_nonnull(pl_animations_get(animations, "goomba"));
}

/* So that a new frame of the demo is not left out of its table of animations. */
static void test_demo_draws_on_no_free_tile(void)
{
    g_autoptr(PlGame) game = test_demo_game();
    const PlTileSet *set = pl_tile_view_get_set(PL_USUAL_TILES, pl_game_get_layout(game));
    g_autoptr(PlTileUsers) users = pl_tile_users_new(pl_game_get_layout(game));

    for (guint tile = 0; tile < PL_N_TILES; tile++) {
        if (users->uses[tile] == PL_TILE_FREE &&
            !pl_planes_are_blank(pl_tile_set_get_planes(set, tile)))
            g_test_fail_printf("tile $%03X has a picture, but no user", tile);
    }
}

static void test_demo_has_own_names(void)
{
    const char *foreign = "Goomba|Koopa|troopa|Beetle|Hammer|Blooper|Cheep|Bill|Podoboo|Piranha|"
                          "Lakitu|Spiny|Bowser|Toad|Princess|Mushroom|Flower|Star";
    g_autoptr(PlGame) game = test_demo_game();
    const PlLayout *layout = pl_game_get_layout(game);
    g_autoptr(GArray) animations = pl_animations_list(layout);
    g_autofree char *boss =
        pl_colour_source_get_label(PL_SOURCE_BOWSER, pl_game_get_catalogue(game));

    g_assert_cmpstr(boss, ==, "The Boiler");
    g_assert_cmpstr(pl_animations_get(animations, "goomba")->label, ==, "Hex Nut");
    for (guint i = 0; i < animations->len; i++)
        g_assert_false(
            g_regex_match_simple(foreign, g_array_index(animations, PlAnimation, i).label, 0, 0));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for_all("/animations/list", test_list);
    test_add_for_all("/animations/found-from-canvas", test_found_from_canvas);
    test_add_for_all("/animations/player", test_player);
    test_add_for_all("/animations/blocks", test_blocks);
    test_add_for_all("/animations/goal", test_goal);
    test_add_for_all("/animations/enemies", test_enemies);
    test_add_for("/animations/shells", "smb", test_smb_game, test_shells);
    test_add_for_sequels("/animations/shells", test_shells);
    g_test_add_func("/animations/demo-has-own-names", test_demo_has_own_names);
    g_test_add_func("/animations/wild-tables", test_wild_tables);
    test_add_for_all("/tile-users/shown", test_users);
    test_add_for_all("/tile-users/follow-edits", test_users_follow_edits);
    test_add_for_games("/tile-users/without-tables", test_nothing_is_free_without_tables);
    g_test_add_func("/tile-users/demo", test_demo_draws_on_no_free_tile);
    return g_test_run();
}
