#include "game/art/pl-animations.h"

#include <glib/gi18n.h>

#include "game/art/pl-poses.h"
#include "game/art/pl-tile-set.h"
#include "game/layout/pl-figure-symbols.h"

#define ENEMY_FRAME_SIZE (2 * PL_ENEMY_ROWS)
#define PLAYER_ROWS 4
#define PLAYER_FRAME_SIZE (2 * PLAYER_ROWS)
#define SQUARE_TILES 4

/* The player's actions. A small one's come after those of a big one. */
enum {
    JUMP,
    SWIM,
    STAND,
    SKID,
    WALK,
    CLIMB,
    CROUCH,
    THROW,
    SMALL
};
enum {
    DIE = SMALL + CROUCH,
    GROW
};

enum {
    PLAYER_FEET = 0x8,
    PLAYER_LEGS = 0xC
};
#define MIRRORING_TESTS 4
#define MIRRORING_TEST_SIZE 4

enum {
    MUSHROOM,
    FLOWER,
    STAR,
    ONE_UP,
    POISON
};

#define BLOOPER_DROP 3
#define VINE_SPRITES 4
#define VINE_SWAY 6
#define FLAG_SCORES 5
#define N_LEAVES 12

/* An entry of PL_SYMBOL_WHOLE_ANIMATIONS */
enum {
    WHOLE_FIRST,
    WHOLE_COUNT,
    WHOLE_PALETTE,
    WHOLE_SIZE
};

/* In the place of an enemy's code. The green Koopa has 0. */
#define KIND(name) (PL_ENEMY_##name + 1)

typedef struct Recipe Recipe;

/** One frame that is being made. It stays empty if the game has no such frame. */
typedef struct {
    const PlLayout *layout;
    const Recipe *recipe;
    guint index;
    PlFigure *figure;
} Job;

struct Recipe {
    PlName name;
    PlAnimationGroup group;
    guint n_frames, delay;
    void (*make)(const Job *job);
    PlSymbol symbol; /* without which there is no such figure */
    guint which;     /* as @make takes it */
    guint kind;      /* KIND(), of the enemy that looks so on the canvas; or 0 */
    PlSymbol offset; /* the operand with its first frame, if the enemies' table does not say */
};

static guint8 read_entry(const Job *job, PlSymbol table)
{
    return pl_layout_read(job->layout, table, job->index);
}

static int read_distance(const Job *job, PlSymbol table)
{
    return (gint8)read_entry(job, table);
}

static guint8 read_own(const Job *job, guint index)
{
    return pl_layout_read(job->layout, job->recipe->symbol, index);
}

static void add_frame(const Job *job, const PlFrame *frame)
{
    pl_figure_add_frame(job->figure, job->layout, frame, 0, 0);
}

/* The player */

static guint find_equal_rows(const PlLayout *layout, guint offset)
{
    guint rows = 0;

    for (guint row = 0; row < PLAYER_ROWS; row++)
        rows |= (pl_layout_read(layout, PL_SYMBOL_PLAYER_FRAMES, offset + 2 * row) ==
                 pl_layout_read(layout, PL_SYMBOL_PLAYER_FRAMES, offset + 2 * row + 1))
                << row;
    return rows;
}

static guint find_player_mirroring(const PlLayout *layout, guint action, guint offset)
{
    if (!pl_layout_has(layout, PL_SYMBOL_PLAYER_MIRRORING))
        return find_equal_rows(layout, offset);
    if (action == DIE)
        return PLAYER_LEGS;
    for (guint test = 0; test < MIRRORING_TESTS; test++) {
        if (pl_layout_read(layout, PL_SYMBOL_PLAYER_MIRRORING, test * MIRRORING_TEST_SIZE) ==
            offset)
            return test == MIRRORING_TESTS - 1 ? PLAYER_LEGS : PLAYER_FEET;
    }
    return PL_ROWS_NONE;
}

static void add_player(const Job *job, guint step)
{
    guint action = job->recipe->which;
    guint8 offset = pl_layout_read(job->layout, PL_SYMBOL_PLAYER_FRAME_OFFSETS, action) +
                    step * PLAYER_FRAME_SIZE;

    if (pl_layout_has(job->layout, PL_SYMBOL_PLAYER_FRAME_OFFSETS))
        add_frame(job, &(PlFrame){
                           .table = PL_SYMBOL_PLAYER_FRAMES,
                           .offset = offset,
                           .n_rows = PLAYER_ROWS,
                           .mirrored_rows = find_player_mirroring(job->layout, action, offset),
                       });
}

static void make_player(const Job *job)
{
    add_player(job, job->index);
}

/* Each stroke is followed by the same with a kick, which changes his back foot. */
static void make_swimmer(const Job *job)
{
    gboolean is_small = job->recipe->which >= SMALL;
    PlFigure *figure = job->figure;

    add_player(job, job->index / 2);
    if (job->index % 2 == 0 || figure->n_sprites < 2)
        return;

    PlSprite *foot = &figure->sprites[figure->n_sprites - 2];
    if (!pl_layout_has(job->layout, PL_SYMBOL_KICK_TILES) ||
        (is_small && foot->tile == pl_layout_read(job->layout, PL_SYMBOL_UNKICKED_TILE, 0)))
        figure->n_sprites = 0;
    else
        foot->tile = pl_layout_read(job->layout, PL_SYMBOL_KICK_TILES, is_small);
}

/* Enemies */

/* A second frame follows the first in the table. */
static PlFrame find_enemy(const Job *job)
{
    PlFrame frame = pl_frame_for_enemy(job->layout, job->recipe->which);

    if (job->recipe->offset != 0)
        frame.offset = pl_frame_read_offset(job->layout, job->recipe->offset);
    frame.offset = (guint8)(frame.offset + job->index * ENEMY_FRAME_SIZE);
    return frame;
}

static void make_enemy(const Job *job)
{
    PlFrame frame = find_enemy(job);

    add_frame(job, &frame);
}

static void make_goomba(const Job *job)
{
    PlFrame frame = pl_frame_for_enemy(job->layout, PL_ENEMY_GOOMBA);

    frame.faces_left = job->index == 0;
    add_frame(job, &frame);
}

static void make_mirrored(const Job *job)
{
    PlFrame frame = find_enemy(job);

    frame.mirrored_rows = PL_ROWS_ALL;
    add_frame(job, &frame);
}

/* What has been stamped on has its tiles upside down. */
static void make_stamped(const Job *job)
{
    PlFrame frame = find_enemy(job);

    frame.mirrored_rows = PL_ROWS_ALL;
    frame.upturned_rows = PL_ROWS_LOWER;
    add_frame(job, &frame);
}

static void make_egg(const Job *job)
{
    make_mirrored(job);
    for (guint i = 0; i < job->figure->n_sprites; i++) {
        if (job->figure->sprites[i].x > 0)
            job->figure->sprites[i].attributes |= PL_SPRITE_FLIP_Y;
    }
}

static void make_blooper(const Job *job)
{
    make_enemy(job);
    pl_figure_move(job->figure, 0, (int)job->index * BLOOPER_DROP);
}

/* It falls head first. */
static void make_podoboo(const Job *job)
{
    PlFrame frame = pl_frame_for_enemy(job->layout, PL_ENEMY_PODOBOO);

    add_frame(job, &frame);
    if (job->index > 0)
        pl_figure_upturn(job->figure, 2 * PL_TILE_SIZE);
}

static void make_hanging_plant(const Job *job)
{
    if (pl_layout_has_enemy(job->layout, PL_ENEMY_HANGING_PIRANHA_PLANT))
        make_mirrored(job);
    pl_figure_upturn(job->figure, 0);
}

static void make_lakitu(const Job *job)
{
    PlFrame frame = pl_frame_for_enemy(job->layout, PL_ENEMY_LAKITU);

    if (job->index > 0) {
        frame.offset = pl_frame_read_offset(job->layout, PL_SYMBOL_DUCKING_FRAME);
        frame.mirrored_rows = PL_ROWS_LOWER;
    }
    add_frame(job, &frame);
}

static void make_boss(const Job *job)
{
    pl_figure_add_boss(job->figure, job->layout, job->index >= 2, job->index % 2 == 1);
}

static void make_flame(const Job *job)
{
    pl_figure_add_flame(job->figure, job->layout, job->index > 0 ? PL_SPRITE_FLIP_Y : 0);
}

static void make_hammer(const Job *job)
{
    int x = read_distance(job, PL_SYMBOL_HAMMER_FIRST_X);
    int y = read_distance(job, PL_SYMBOL_HAMMER_FIRST_Y);
    guint attributes = read_entry(job, PL_SYMBOL_HAMMER_ATTRIBUTES) & PL_SPRITE_CONSOLE_BITS;

    pl_figure_add(job->figure, x, y, read_entry(job, PL_SYMBOL_HAMMER_FIRST_TILES), attributes);
    pl_figure_add(job->figure, x + read_distance(job, PL_SYMBOL_HAMMER_SECOND_X),
                  y + read_distance(job, PL_SYMBOL_HAMMER_SECOND_Y),
                  read_entry(job, PL_SYMBOL_HAMMER_SECOND_TILES), attributes);
}

/* Those who are saved */

static void make_captive(const Job *job)
{
    PlFrame frame = pl_frame_for_captive(job->layout, job->recipe->which);

    add_frame(job, &frame);
}

/* On a disk, the princess's frame shows a door until the ending brings her tiles. */
static void make_door(const Job *job)
{
    if (job->layout->ending != NULL)
        make_captive(job);
}

static void make_princess(const Job *job)
{
    if (job->layout->ending == NULL)
        make_captive(job);
}

static void make_guest(const Job *job)
{
    guint8 tile = read_entry(job, PL_SYMBOL_GUEST_TILES);

    for (int i = 0; i < ENEMY_FRAME_SIZE; i++)
        pl_figure_add(job->figure, i / PL_ENEMY_ROWS * PL_TILE_SIZE,
                      i % PL_ENEMY_ROWS * PL_TILE_SIZE, tile++,
                      read_entry(job, PL_SYMBOL_GUEST_ATTRIBUTES) & PL_SPRITE_CONSOLE_BITS);
}

/* Items */

static void make_power_up(const Job *job)
{
    guint which = job->recipe->which;
    guint attributes = pl_layout_read(job->layout, PL_SYMBOL_POWER_UP_ATTRIBUTES, which);

    if (which != POISON || job->layout->catalogue == PL_CATALOGUE_LOST_LEVELS)
        add_frame(
            job, &(PlFrame){
                     .table = PL_SYMBOL_POWER_UP_FRAMES,
                     .offset = which * SQUARE_TILES,
                     .n_rows = 2,
                     .attributes = attributes & PL_SPRITE_CONSOLE_BITS,
                     .mirrored_rows = which == FLOWER || which == STAR ? PL_ROWS_ALL : PL_ROWS_NONE,
                 });
}

static void make_coin(const Job *job)
{
    guint8 tile = read_own(job, job->index);

    pl_figure_add(job->figure, 0, 0, tile, PL_PALETTE_FIRE);
    pl_figure_add(job->figure, 0, PL_TILE_SIZE, tile, PL_PALETTE_FIRE | PL_SPRITE_FLIP_Y);
}

static void make_fireball(const Job *job)
{
    pl_figure_add(job->figure, 0, 0, pl_layout_get_fireball_tile(job->layout) ^ job->index % 2,
                  PL_PALETTE_FIRE | (job->index >= 2 ? PL_SPRITE_FLIPS : 0));
}

/* One tile in all four corners. */
static void make_quartered(const Job *job)
{
    for (int i = 0; i < SQUARE_TILES; i++)
        pl_figure_add(job->figure, i % 2 * PL_TILE_SIZE, i / 2 * PL_TILE_SIZE,
                      read_own(job, job->index), job->recipe->which | i * PL_SPRITE_FLIP_X);
}

/* One tile, flipped another way in each frame. */
static void make_speck(const Job *job)
{
    pl_figure_add(job->figure, 0, 0, read_own(job, 0),
                  job->recipe->which | job->index * PL_SPRITE_FLIP_X);
}

static void make_score(const Job *job)
{
    add_frame(job, &(PlFrame){ job->recipe->symbol, 2 * job->index, 1, job->recipe->which });
}

static void make_flag_score(const Job *job)
{
    if (job->index < FLAG_SCORES || pl_layout_has_sequel_art(job->layout))
        make_score(job);
}

static void make_coin_score(const Job *job)
{
    pl_figure_add_strip(job->figure, 0, 0, read_own(job, 0), 1);
    pl_figure_add_strip(job->figure, PL_TILE_SIZE, 0, read_entry(job, PL_SYMBOL_COIN_SCORE_RIGHT),
                        1);
}

/* Scenery */

static void make_square(const Job *job)
{
    add_frame(job, &(PlFrame){ job->recipe->symbol, 0, 2, job->recipe->which });
}

static void make_dull_brick(const Job *job)
{
    if (pl_layout_has(job->layout, PL_SYMBOL_BOUNCING_DULL_TILE))
        make_square(job);
    for (guint i = 0; i < job->figure->n_sprites; i++) {
        if (job->figure->sprites[i].y == 0)
            job->figure->sprites[i].tile = read_entry(job, PL_SYMBOL_BOUNCING_DULL_TILE);
    }
}

static void make_flag(const Job *job)
{
    pl_figure_add_flag(job->figure, job->layout);
}

static void make_vine(const Job *job)
{
    for (int i = 0; i < VINE_SPRITES; i++)
        pl_figure_add(job->figure, i % 2 * VINE_SWAY, i * PL_TILE_SIZE,
                      read_entry(job, i == 0 ? PL_SYMBOL_VINE_TIP_TILE : PL_SYMBOL_VINE_TILE),
                      PL_PALETTE_GREEN | PL_SPRITE_BEHIND | i % 2 * PL_SPRITE_FLIP_X);
}

static void make_lift(const Job *job)
{
    pl_figure_add_strip(job->figure, 0, 0, pl_layout_get_lift_tile(job->layout, job->recipe->which),
                        PL_LIFT_TILES);
}

static void make_small_lift(const Job *job)
{
    pl_figure_add_strip(job->figure, 0, 0, read_own(job, 0), PL_SMALL_LIFT_TILES);
}

static void make_spring(const Job *job)
{
    PlFrame frame = pl_frame_for_enemy(job->layout, PL_ENTRY_SPRING + job->index);

    pl_figure_add_frame(job->figure, job->layout, &frame, 0, (int)job->index * PL_TILE_SIZE);
}

/* Most are like an earlier one. */
static void make_leaf(const Job *job)
{
    for (guint i = 0; i < job->index; i++) {
        if (read_own(job, i) == read_own(job, job->index))
            return;
    }
    pl_figure_add(job->figure, 0, 0, read_own(job, job->index),
                  PL_PALETTE_GREEN | PL_SPRITE_FLIP_X);
}

/* The list */

// clang-format off
#define S(name) PL_SYMBOL_##name
#define PLAYER(n_frames, make, action) PL_ANIMATIONS_PLAYER, n_frames, 6, make, S(PLAYER_FRAMES), action
#define ENEMY(n_frames, make, code) PL_ANIMATIONS_ENEMIES, n_frames, 8, make, S(ENEMY_FRAMES), PL_ENEMY_##code
#define CREATURE(n_frames, make, code) ENEMY(n_frames, make, code), KIND(code)
#define POWER_UP(which) PL_ANIMATIONS_ITEMS, 1, 8, make_power_up, S(POWER_UP_FRAMES), which
#define ENEMIES PL_ANIMATIONS_ENEMIES
#define ITEMS PL_ANIMATIONS_ITEMS
#define SCENERY PL_ANIMATIONS_SCENERY

/* A ROM with whole pictures has them in this order, so add at the end. */
static const Recipe recipes[] = {
    { { "small-player-standing", N_("Small Player, Standing") }, PLAYER(1, make_player, SMALL + STAND) },
    { { "small-player-walking", N_("Small Player, Walking") }, PLAYER(3, make_player, SMALL + WALK) },
    { { "small-player-skidding", N_("Small Player, Skidding") }, PLAYER(1, make_player, SMALL + SKID) },
    { { "small-player-jumping", N_("Small Player, Jumping") }, PLAYER(1, make_player, SMALL + JUMP) },
    { { "small-player-swimming", N_("Small Player, Swimming") }, PLAYER(6, make_swimmer, SMALL + SWIM) },
    { { "small-player-climbing", N_("Small Player, Climbing") }, PLAYER(2, make_player, SMALL + CLIMB) },
    { { "player-dying", N_("Player, Dying") }, PLAYER(1, make_player, DIE) },
    { { "player-growing", N_("Player, Growing") }, PLAYER(3, make_player, GROW) },
    { { "big-player-standing", N_("Big Player, Standing") }, PLAYER(1, make_player, STAND) },
    { { "big-player-walking", N_("Big Player, Walking") }, PLAYER(3, make_player, WALK) },
    { { "big-player-skidding", N_("Big Player, Skidding") }, PLAYER(1, make_player, SKID) },
    { { "big-player-jumping", N_("Big Player, Jumping") }, PLAYER(1, make_player, JUMP) },
    { { "big-player-swimming", N_("Big Player, Swimming") }, PLAYER(6, make_swimmer, SWIM) },
    { { "big-player-climbing", N_("Big Player, Climbing") }, PLAYER(2, make_player, CLIMB) },
    { { "big-player-crouching", N_("Big Player, Crouching") }, PLAYER(1, make_player, CROUCH) },
    { { "big-player-throwing", N_("Big Player, Throwing") }, PLAYER(1, make_player, THROW) },

    { { "goomba", N_("Goomba") }, CREATURE(2, make_goomba, GOOMBA) },
    { { "flat-goomba", N_("Flat Goomba") }, ENEMY(1, make_stamped, GOOMBA), .offset = S(FLAT_GOOMBA_FRAME) },
    { { "green-koopa", N_("Green Koopa") }, CREATURE(2, make_enemy, GREEN_KOOPA) },
    { { "red-koopa", N_("Red Koopa") }, CREATURE(2, make_enemy, RED_KOOPA) },
    { { "green-paratroopa", N_("Green Paratroopa") }, CREATURE(2, make_enemy, JUMPING_PARATROOPA) },
    { { "red-paratroopa", N_("Red Paratroopa") }, CREATURE(2, make_enemy, RED_PARATROOPA) },
    { { "koopa-shell", N_("Koopa’s Shell") }, ENEMY(2, make_stamped, GREEN_KOOPA), .offset = S(SHELL_FRAME) },
    { { "upturned-koopa-shell", N_("Koopa’s Shell, Upside Down") }, ENEMY(2, make_mirrored, GREEN_KOOPA), .offset = S(UPTURNED_SHELL_FRAME) },
    { { "buzzy-beetle", N_("Buzzy Beetle") }, CREATURE(2, make_enemy, BUZZY_BEETLE) },
    { { "beetle-shell", N_("Buzzy Beetle’s Shell") }, ENEMY(2, make_stamped, BUZZY_BEETLE), .offset = S(BEETLE_SHELL_FRAME) },
    { { "upturned-beetle-shell", N_("Buzzy Beetle’s Shell, Upside Down") }, ENEMY(2, make_mirrored, BUZZY_BEETLE), .offset = S(UPTURNED_BEETLE_FRAME) },
    { { "hammer-bro", N_("Hammer Bro") }, CREATURE(2, make_enemy, HAMMER_BRO) },
    { { "hammer-bro-throwing", N_("Hammer Bro, Throwing") }, ENEMY(2, make_enemy, HAMMER_BRO), .offset = S(THROWING_FRAME) },
    { { "hammer", N_("Hammer") }, ENEMIES, 4, 4, make_hammer, S(HAMMER_FIRST_TILES) },
    { { "blooper", N_("Blooper") }, CREATURE(2, make_blooper, BLOOPER) },
    { { "grey-cheep-cheep", N_("Grey Cheep Cheep") }, CREATURE(2, make_enemy, GREY_CHEEP_CHEEP) },
    { { "red-cheep-cheep", N_("Red Cheep Cheep") }, CREATURE(2, make_enemy, RED_CHEEP_CHEEP) },
    { { "bullet-bill", N_("Bullet Bill") }, CREATURE(1, make_enemy, BULLET_BILL) },
    { { "podoboo", N_("Podoboo") }, ENEMIES, 2, 30, make_podoboo, S(ENEMY_FRAMES), .kind = KIND(PODOBOO) },
    { { "piranha-plant", N_("Piranha Plant") }, CREATURE(2, make_enemy, PIRANHA_PLANT) },
    { { "hanging-piranha-plant", N_("Upside-Down Piranha Plant") }, ENEMIES, 2, 8, make_hanging_plant, S(ENEMY_FRAMES), PL_ENTRY_HANGING_PLANT },
    { { "lakitu", N_("Lakitu") }, ENEMIES, 2, 30, make_lakitu, S(ENEMY_FRAMES), .kind = KIND(LAKITU) },
    { { "spiny", N_("Spiny") }, CREATURE(2, make_enemy, SPINY_FRENZY) },
    { { "spiny-egg", N_("Spiny’s Egg") }, ENEMY(2, make_egg, SPINY_FRENZY), .offset = S(EGG_FRAME) },
    { { "bowser", N_("Bowser") }, ENEMIES, 4, 16, make_boss, S(ENEMY_FRAMES), .kind = KIND(BOWSER) },
    { { "flame", N_("Bowser’s Flame") }, ENEMIES, 2, 2, make_flame, S(FLAME_TILE), .kind = KIND(FLAME_FRENZY) },
    { { "toad", N_("Toad") }, ENEMIES, 1, 8, make_captive, S(ENEMY_FRAMES), FALSE, KIND(TOAD) },
    { { "door", N_("Princess’s Door") }, ENEMIES, 1, 8, make_door, S(ENEMY_FRAMES), TRUE },
    { { "princess", N_("Princess") }, ENEMIES, 1, 8, make_princess, S(ENEMY_FRAMES), TRUE },
    { { "guests", N_("Guests of the Ending") }, ENEMIES, 7, 60, make_guest, S(GUEST_TILES) },

    { { "mushroom", N_("Mushroom") }, POWER_UP(MUSHROOM) },
    { { "flower", N_("Fire Flower") }, POWER_UP(FLOWER) },
    { { "star", N_("Star") }, POWER_UP(STAR) },
    { { "one-up", N_("1-Up Mushroom") }, POWER_UP(ONE_UP) },
    { { "poison-mushroom", N_("Poison Mushroom") }, POWER_UP(POISON) },
    { { "coin", N_("Coin from a Block") }, ITEMS, 4, 2, make_coin, S(SPINNING_COIN_TILES) },
    { { "fireball", N_("Fireball") }, ITEMS, 4, 4, make_fireball, S(FIREBALL_TILE), .kind = KIND(FIREBAR) },
    { { "explosion", N_("Explosion") }, ITEMS, 3, 8, make_quartered, S(EXPLOSION_TILES), PL_PALETTE_FIRE },
    { { "bubble", N_("Bubble") }, ITEMS, 1, 8, make_speck, S(BUBBLE_TILE), PL_PALETTE_FIRE },
    { { "scores", N_("Floating Scores") }, ITEMS, 11, 45, make_score, S(SCORE_PICTURES), PL_PALETTE_FIRE },
    { { "flagpole-scores", N_("Flagpole’s Scores") }, ITEMS, FLAG_SCORES + 1, 45, make_flag_score, S(FLAG_SCORE_PICTURES), PL_PALETTE_GREEN },
    { { "coin-score", N_("Coin’s Score") }, ITEMS, 1, 8, make_coin_score, S(COIN_SCORE_LEFT) },

    { { "bouncing-brick", N_("Bouncing Brick") }, SCENERY, 1, 8, make_square, S(BOUNCING_BRICK_TILES), PL_PALETTE_BROWN },
    { { "bouncing-dull-brick", N_("Bouncing Brick, Indoors") }, SCENERY, 1, 8, make_dull_brick, S(BOUNCING_BRICK_TILES), PL_PALETTE_BROWN },
    { { "bouncing-block", N_("Bouncing Used Block") }, SCENERY, 1, 8, make_quartered, S(BOUNCING_BLOCK_TILE), PL_PALETTE_BROWN },
    { { "fragment", N_("Fragment of a Brick") }, SCENERY, 4, 4, make_speck, S(FRAGMENT_TILE), PL_PALETTE_BROWN },
    { { "flag", N_("Flag") }, SCENERY, 1, 8, make_flag, S(FLAG_EDGE_TILE), .kind = KIND(FLAG) },
    { { "castle-flag", N_("Castle’s Flag") }, SCENERY, 1, 8, make_square, S(CASTLE_FLAG_TILES), PL_PALETTE_FIRE | PL_SPRITE_BEHIND },
    { { "vine", N_("Vine") }, SCENERY, 1, 8, make_vine, S(VINE_TILE) },
    { { "spring", N_("Spring") }, SCENERY, 3, 8, make_spring, S(ENEMY_FRAMES), .kind = KIND(SPRING) },
    { { "lift", N_("Lift") }, SCENERY, 1, 8, make_lift, S(LIFT_TILE), FALSE, KIND(HORIZONTAL_LIFT) },
    { { "small-lift", N_("Small Lift") }, SCENERY, 1, 8, make_small_lift, S(SMALL_LIFT_TILE) },
    { { "cloud-lift", N_("Cloud Lift") }, SCENERY, 1, 8, make_lift, S(CLOUD_LIFT_TILE), TRUE },
    { { "leaves", N_("Leaves in the Wind") }, SCENERY, N_LEAVES, 30, make_leaf, S(LEAF_TILES) },
};
// clang-format on

/* The demo has figures of its own in these parts. */
static const PlName demo_names[] = {
    { "goomba", N_("Hex Nut") },
    { "flat-goomba", N_("Flat Hex Nut") },
    { "green-koopa", N_("Tape Snail") },
    { "red-koopa", N_("Red Tape Snail") },
    { "green-paratroopa", N_("Wing Nut") },
    { "red-paratroopa", N_("Red Wing Nut") },
    { "koopa-shell", N_("Tape Snail’s Case") },
    { "buzzy-beetle", N_("Thimble") },
    { "beetle-shell", N_("Thimble, Hiding") },
    { "hammer-bro", N_("Tin Foreman") },
    { "hammer", N_("Tin Foreman’s Missile") },
    { "blooper", N_("Bulb Jelly") },
    { "grey-cheep-cheep", N_("Slow Spanner Fish") },
    { "red-cheep-cheep", N_("Fast Spanner Fish") },
    { "bullet-bill", N_("Rivet") },
    { "podoboo", N_("Solder Drop") },
    { "piranha-plant", N_("Pincers") },
    { "lakitu", N_("Balloonist") },
    { "spiny", N_("Saw Blade") },
    { "bowser", N_("The Boiler") },
    { "flame", N_("The Boiler’s Breath") },
    { "toad", N_("Bubble, Bob’s Friend") },
    { "mushroom", N_("Oil Can") },
    { "flower", N_("Blowtorch") },
    { "star", N_("Cog") },
    { "one-up", N_("Heart") },
};

static const char *get_label(const PlLayout *layout, const Recipe *recipe)
{
    for (gsize i = 0; layout->catalogue == PL_CATALOGUE_PLUMB_BOB && i < G_N_ELEMENTS(demo_names);
         i++) {
        if (g_str_equal(demo_names[i].id, recipe->name.id))
            return _(demo_names[i].label);
    }
    return _(recipe->name.label);
}

/* Keeps the frame after the last, if anything has been added to it. */
static void keep_frame(PlAnimation *animation)
{
    animation->n_frames += animation->frames[animation->n_frames].n_sprites > 0;
}

static void follow_recipe(PlAnimation *animation, const PlLayout *view, const Recipe *recipe)
{
    if (animation->n_frames > 0 || !pl_layout_has(view, recipe->symbol))
        return;
    for (guint i = 0; i < recipe->n_frames; i++) {
        recipe->make(&(Job){ view, recipe, i, &animation->frames[animation->n_frames] });
        keep_frame(animation);
    }
}

/* A disk has the code of some figures only in later files. */
static void compose(PlAnimation *animation, const PlLayout *layout, const Recipe *recipe)
{
    follow_recipe(animation, layout, recipe);
    if (animation->n_frames == 0 && layout->ending != NULL) {
        follow_recipe(animation, layout->ending, recipe);
        animation->is_of_ending = animation->n_frames > 0;
    }
    for (guint i = 0; i < layout->n_views; i++)
        follow_recipe(animation, layout->views[i], recipe);
}

static void read_whole(PlAnimation *animation, const PlLayout *layout, guint entry)
{
    guint first = pl_layout_read(layout, PL_SYMBOL_WHOLE_ANIMATIONS, entry + WHOLE_FIRST);
    guint count = pl_layout_read(layout, PL_SYMBOL_WHOLE_ANIMATIONS, entry + WHOLE_COUNT);
    guint palette = pl_layout_read(layout, PL_SYMBOL_WHOLE_ANIMATIONS, entry + WHOLE_PALETTE) &
                    PL_SPRITE_PALETTE_MASK;

    for (guint i = 0; i < MIN(count, PL_ANIMATION_MAX_FRAMES); i++) {
        PlFigure *figure = &animation->frames[animation->n_frames];

        pl_figure_add_picture(figure, layout, PL_SYMBOL_WHOLE_FRAMES_LOW, first + i);
        for (guint j = 0; palette != 0 && j < figure->n_sprites; j++)
            figure->sprites[j].attributes =
                (figure->sprites[j].attributes & ~PL_SPRITE_PALETTE_MASK) | palette;
        keep_frame(animation);
    }
}

/* Where no table was found, there is still the one frame that the canvas shows. */
static void take_still(PlAnimation *animation, const PlLayout *layout, PlEnemyKind kind)
{
    if (pl_layout_has(layout, PL_SYMBOL_PICTURES_LOW))
        pl_figure_add_picture(animation->frames, layout, PL_SYMBOL_PICTURES_LOW, kind);
    else
        pl_figure_add_portrait(animation->frames, layout, PL_AREA_OVERWORLD, kind);
    keep_frame(animation);
}

static void measure(PlAnimation *animation)
{
    int left = G_MAXINT, top = G_MAXINT;

    for (guint i = 0; i < animation->n_frames; i++) {
        PlBox box = pl_figure_get_box(&animation->frames[i]);

        left = MIN(left, box.x);
        top = MIN(top, box.y);
    }
    for (guint i = 0; i < animation->n_frames; i++) {
        pl_figure_move(&animation->frames[i], -left, -top);

        PlBox box = pl_figure_get_box(&animation->frames[i]);
        animation->width = MAX(animation->width, box.x + box.width);
        animation->height = MAX(animation->height, box.y + box.height);
    }
}

static void give_boss_colours(PlAnimation *animation)
{
    for (guint i = 0; i < animation->n_frames; i++) {
        for (guint j = 0; j < animation->frames[i].n_sprites; j++)
            animation->frames[i].sprites[j].attributes |= PL_SPRITE_BOSS_COLOURS;
    }
}

static void add_animation(GArray *animations, const PlLayout *layout, guint number)
{
    const Recipe *recipe = &recipes[number];
    PlAnimation animation = { recipe->name.id, get_label(layout, recipe), recipe->group,
                              .delay = recipe->delay };

    if ((number + 1) * WHOLE_SIZE <= pl_layout_size(layout, PL_SYMBOL_WHOLE_ANIMATIONS))
        read_whole(&animation, layout, number * WHOLE_SIZE);
    else
        compose(&animation, layout, recipe);
    if (animation.n_frames == 0 && recipe->kind != 0)
        take_still(&animation, layout, recipe->kind - 1);
    if (recipe->kind == KIND(BOWSER))
        give_boss_colours(&animation);
    measure(&animation);
    if (animation.n_frames > 0)
        g_array_append_val(animations, animation);
}

GArray *pl_animations_list(const PlLayout *layout)
{
    GArray *animations =
        g_array_sized_new(FALSE, FALSE, sizeof(PlAnimation), G_N_ELEMENTS(recipes));

    for (PlAnimationGroup group = 0; group < PL_N_ANIMATION_GROUPS; group++) {
        for (guint i = 0; i < G_N_ELEMENTS(recipes); i++) {
            if (recipes[i].group == group)
                add_animation(animations, layout, i);
        }
    }
    return animations;
}

/* Looking one up */

const PlAnimation *pl_animations_get(const GArray *animations, const char *id)
{
    for (guint i = 0; i < animations->len; i++) {
        if (g_str_equal(g_array_index(animations, PlAnimation, i).id, id))
            return &g_array_index(animations, PlAnimation, i);
    }
    return NULL;
}

/* Returns: how many sprites of @a have one in @b with their tile and those of @attributes */
static int count_shared(const PlFigure *a, const PlFigure *b, guint attributes)
{
    int count = 0;

    for (const PlSprite *ours = a->sprites; ours < a->sprites + a->n_sprites; ours++) {
        gboolean is_shared = FALSE;

        for (const PlSprite *theirs = b->sprites; theirs < b->sprites + b->n_sprites; theirs++)
            is_shared |= ours->tile == theirs->tile &&
                         ((ours->attributes ^ theirs->attributes) & attributes) == 0;
        count += is_shared;
    }
    return count;
}

/* Tiles count first, then how they are flipped, and then their palettes. Returns: 0 if unlike */
static int rate_likeness(const PlFigure *figure, const PlFigure *frame)
{
    const int weight = PL_FIGURE_MAX_SPRITES + 1;
    int shared = count_shared(figure, frame, 0);
    int spare = (int)frame->n_sprites - count_shared(frame, figure, 0);

    if (shared == 0)
        return 0;
    return ((weight + shared - spare) * weight + count_shared(figure, frame, PL_SPRITE_FLIPS)) *
               weight +
           count_shared(figure, frame, PL_SPRITE_PALETTE_MASK);
}

const PlAnimation *pl_animations_find(const GArray *animations, const PlFigure *figure,
                                      guint *frame)
{
    const PlAnimation *found = NULL;
    guint found_frame = 0;
    int best = 0;

    for (guint i = 0; i < animations->len; i++) {
        const PlAnimation *animation = &g_array_index(animations, PlAnimation, i);

        for (guint j = 0; j < animation->n_frames; j++) {
            int likeness = rate_likeness(figure, &animation->frames[j]);

            if (likeness > best) {
                best = likeness;
                found = animation;
                found_frame = j;
            }
        }
    }
    if (frame != NULL)
        *frame = found_frame;
    return found;
}
