#include "game/finder/pl-portraits.h"

#include "level/format/pl-record.h"
#include "nes/pl-nes-inspect.h"

/* The record is just off the screen, where enemies appear. The enemy is then moved into sight. */
#define RECORD_ADDRESS 0x7F00
#define RECORD_ROW 6
#define CELL_SIZE 16
#define POSE_X 128
#define POSE_Y (RECORD_ROW * CELL_SIZE)
/* This leaves out the player and the status bar. */
#define REACH_LEFT 56
#define REACH_UP 56

/* The game is busy with columns for the first few. */
#define MAX_SPAWN_FRAMES 12
/* The PPU gets the sprites of one frame as the next begins. */
#define EXPOSURE_FRAMES 2
/* He starts out looking away. */
#define BOWSER_TURN_FRAMES 16
#define SCREEN_HEIGHT 240
#define ON_SCREEN 1
#define TILE_SIZE 8
#define FLIP_Y 0x80
#define SECOND_TALL_TABLE (PL_TILES_SIZE / PL_TILE_BYTES)

typedef struct {
    guint8 y, tile, attributes, x;
} OamEntry;

typedef struct {
    const PlLayout *layout;
    PlNes *nes;
} Studio;

static const PlSymbol needed[] = {
    PL_SYMBOL_ENEMY_ACTIVE,      PL_SYMBOL_ENEMY_ID,
    PL_SYMBOL_ENEMY_PAGE,        PL_SYMBOL_ENEMY_X,
    PL_SYMBOL_ENEMY_Y,           PL_SYMBOL_ENEMY_POSITION,
    PL_SYMBOL_ENEMY_RECORD_PAGE, PL_SYMBOL_ENEMY_PAGE_COUNTED,
    PL_SYMBOL_PLAYER_Y,          PL_SYMBOL_PLAYER_Y_HIGH,
};

static guint8 get(const Studio *studio, PlSymbol array, guint index)
{
    return pl_nes_peek(studio->nes, pl_layout_address(studio->layout, array) + index);
}

static void set(const Studio *studio, PlSymbol array, guint index, guint8 value)
{
    pl_nes_poke(studio->nes, pl_layout_address(studio->layout, array) + index, value);
}

static void run(const Studio *studio, guint n_frames)
{
    for (guint frame = 0; frame < n_frames; frame++)
        pl_nes_run_frame(studio->nes, NULL, NULL);
}

static guint count_slots(const Studio *studio)
{
    return pl_layout_size(studio->layout, PL_SYMBOL_ENEMY_ACTIVE);
}

/* Returns: the slot that the game gives an enemy of @kind, or -1 */
static int spawn(const Studio *studio, PlEnemyKind kind)
{
    const guint8 stream[] = { RECORD_ROW, PL_PAGE_FLAG | kind, PL_ENEMY_STREAM_END };

    for (gsize i = 0; i < sizeof stream; i++)
        pl_nes_poke(studio->nes, RECORD_ADDRESS + i, stream[i]);
    set(studio, PL_SYMBOL_ENEMY_STREAM, 0, RECORD_ADDRESS & G_MAXUINT8);
    set(studio, PL_SYMBOL_ENEMY_STREAM, 1, RECORD_ADDRESS >> 8);
    set(studio, PL_SYMBOL_ENEMY_POSITION, 0, 0);
    set(studio, PL_SYMBOL_ENEMY_RECORD_PAGE, 0, 0);
    set(studio, PL_SYMBOL_ENEMY_PAGE_COUNTED, 0, FALSE);
    for (guint slot = 0; slot < count_slots(studio); slot++)
        set(studio, PL_SYMBOL_ENEMY_ACTIVE, slot, FALSE);

    for (guint frame = 0; frame < MAX_SPAWN_FRAMES; frame++) {
        run(studio, 1);
        for (guint slot = 0; slot < count_slots(studio); slot++) {
            if (get(studio, PL_SYMBOL_ENEMY_ACTIVE, slot) == TRUE)
                return (int)slot;
        }
    }
    return -1;
}

static void add_sprite(PlPortrait *portrait, int x, int y, guint tile, guint8 attributes)
{
    if (portrait->n_sprites < PL_PORTRAIT_SPRITES)
        portrait->sprites[portrait->n_sprites++] =
            (PlPortraitSprite){ (gint8)x, (gint8)y, tile, attributes };
}

static PlPortrait expose(const Studio *studio, int origin_y)
{
    const OamEntry *oam = (const OamEntry *)pl_nes_get_oam(studio->nes);
    PlPortrait portrait = { .n_sprites = 0 };

    run(studio, EXPOSURE_FRAMES);
    for (const OamEntry *entry = oam; entry < oam + PL_NES_OAM_SIZE / sizeof *oam; entry++) {
        int x = entry->x - POSE_X, y = entry->y - origin_y;
        guint pair = entry->tile / 2 * 2 + entry->tile % 2 * SECOND_TALL_TABLE;
        guint is_upturned = (entry->attributes & FLIP_Y) != 0;

        if (x < -REACH_LEFT || y < -REACH_UP || y > G_MAXINT8 - TILE_SIZE ||
            entry->y >= SCREEN_HEIGHT)
            continue;
        if (!pl_nes_has_tall_sprites(studio->nes)) {
            add_sprite(&portrait, x, y, entry->tile, entry->attributes);
            continue;
        }
        add_sprite(&portrait, x, y, pair + is_upturned, entry->attributes);
        add_sprite(&portrait, x, y + TILE_SIZE, pair + !is_upturned, entry->attributes);
    }
    return portrait;
}

/* The arrays of both the player and the enemies start with the player's entry. */
static void place(const Studio *studio, guint slot, int y)
{
    guint after_player = pl_layout_address(studio->layout, PL_SYMBOL_ENEMY_Y) -
                         pl_layout_address(studio->layout, PL_SYMBOL_PLAYER_Y);

    set(studio, PL_SYMBOL_ENEMY_Y, slot, y);
    set(studio, PL_SYMBOL_PLAYER_Y_HIGH, after_player + slot, ON_SCREEN);
}

/* A record of these kinds would start a swarm, or nothing. So a Goomba is turned into them. */
static gboolean needs_stand_in(PlEnemyKind kind)
{
    return kind == PL_ENEMY_SPRING || kind == PL_ENEMY_SPINY_FRENZY ||
           kind == PL_ENEMY_FISH_FRENZY || kind == PL_ENEMY_FLAME_FRENZY;
}

static PlPortrait take(const Studio *studio, PlEnemyKind kind)
{
    int slot = spawn(studio, needs_stand_in(kind) ? PL_ENEMY_GOOMBA : kind);
    int fixed_row = pl_enemy_info(kind)->fixed_row;

    if (slot < 0)
        return (PlPortrait){ .n_sprites = 0 };
    set(studio, PL_SYMBOL_ENEMY_ID, slot, kind);
    for (guint i = 0; i < count_slots(studio); i++) {
        set(studio, PL_SYMBOL_ENEMY_PAGE, i, 0);
        set(studio, PL_SYMBOL_ENEMY_X, i, get(studio, PL_SYMBOL_ENEMY_X, i) + POSE_X);
    }
    if (kind == PL_ENEMY_BOWSER)
        run(studio, BOWSER_TURN_FRAMES);
    if (kind > PL_ENEMY_FLAME_FRENZY && !needs_stand_in(kind))
        return expose(studio, fixed_row != 0 ? fixed_row * CELL_SIZE : POSE_Y);

    /* Some of these start out of sight. */
    place(studio, slot, POSE_Y);
    return expose(studio, POSE_Y);
}

/* The flag is no record's. It has the last slot to itself, and flies left of its pole. */
static PlPortrait take_flag(const Studio *studio)
{
    guint slot = count_slots(studio) - 1;

    for (guint i = 0; i <= slot; i++)
        set(studio, PL_SYMBOL_ENEMY_ACTIVE, i, i == slot);
    set(studio, PL_SYMBOL_ENEMY_ID, slot, PL_ENEMY_FLAG);
    set(studio, PL_SYMBOL_ENEMY_PAGE, slot, 0);
    set(studio, PL_SYMBOL_ENEMY_X, slot, POSE_X - TILE_SIZE);
    place(studio, slot, POSE_Y);
    return expose(studio, POSE_Y);
}

static gboolean is_seen(PlEnemyKind kind)
{
    PlEnemyGroup group = pl_enemy_info(kind)->group;

    return group == PL_ENEMY_GROUP_CREATURES || group == PL_ENEMY_GROUP_FIREBARS ||
           group == PL_ENEMY_GROUP_LIFTS || needs_stand_in(kind);
}

void pl_portraits_take(PlLayout *layout, PlNes *nes)
{
    Studio studio = { layout, nes };
    g_autofree void *start = g_malloc(pl_nes_get_snapshot_size(nes));

    for (gsize i = 0; i < G_N_ELEMENTS(needed); i++) {
        if (!pl_layout_has(layout, needed[i]))
            return;
    }
    pl_nes_save_snapshot(nes, start);
    for (PlEnemyKind kind = 0; kind < PL_N_ENEMY_CODES; kind++) {
        pl_nes_load_snapshot(nes, start);
        if (kind == PL_ENEMY_FLAG)
            layout->portraits[kind] = take_flag(&studio);
        else if (is_seen(kind))
            layout->portraits[kind] = take(&studio, kind);
    }
    for (guint i = 0; i < layout->n_views; i++)
        memcpy(layout->views[i]->portraits, layout->portraits, sizeof layout->portraits);
}
