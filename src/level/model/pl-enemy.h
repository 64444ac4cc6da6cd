/* pl-enemy.h: the things of an enemy stream, links included, and what is known of each kind. */
#pragma once

#include "level/model/pl-ability.h"
#include "level/model/pl-context.h"

#define PL_N_ENEMY_CODES 64
#define PL_ENEMY_MAX_ROW 13
#define PL_ENEMY_ROW_BELOW_SCREEN 15 /* odd, but possible */
#define PL_ENEMY_SLOTS 5

#define PL_LINK_WORLDS 8
#define PL_LINK_PAGES 32
#define PL_N_POINTERS 128

/* Kinds below PL_N_ENEMY_CODES have the first game's codes. Those not named here are of no use. */
typedef enum {
    PL_ENEMY_GREEN_KOOPA = 0x00,
    PL_ENEMY_RECKLESS_RED_KOOPA = 0x01,
    PL_ENEMY_BUZZY_BEETLE = 0x02,
    PL_ENEMY_RED_KOOPA = 0x03,
    PL_ENEMY_STILL_KOOPA = 0x04,
    PL_ENEMY_HAMMER_BRO = 0x05,
    PL_ENEMY_GOOMBA = 0x06,
    PL_ENEMY_BLOOPER = 0x07,
    PL_ENEMY_BULLET_BILL = 0x08,
    PL_ENEMY_STILL_PARATROOPA = 0x09,
    PL_ENEMY_GREY_CHEEP_CHEEP = 0x0A,
    PL_ENEMY_RED_CHEEP_CHEEP = 0x0B,
    PL_ENEMY_PODOBOO = 0x0C,
    PL_ENEMY_PIRANHA_PLANT = 0x0D,
    PL_ENEMY_JUMPING_PARATROOPA = 0x0E,
    PL_ENEMY_RED_PARATROOPA = 0x0F,
    PL_ENEMY_FLYING_PARATROOPA = 0x10,
    PL_ENEMY_LAKITU = 0x11,
    PL_ENEMY_SPINY_FRENZY = 0x12,
    PL_ENEMY_FISH_FRENZY = 0x14,
    PL_ENEMY_FLAME_FRENZY = 0x15,
    PL_ENEMY_FIREWORKS = 0x16,
    PL_ENEMY_BULLET_FRENZY = 0x17,
    PL_ENEMY_STOP_FRENZY = 0x18,
    PL_ENEMY_FIREBAR = 0x1B,
    PL_ENEMY_FAST_FIREBAR = 0x1C,
    PL_ENEMY_REVERSE_FIREBAR = 0x1D,
    PL_ENEMY_FAST_REVERSE_FIREBAR = 0x1E,
    PL_ENEMY_LONG_FIREBAR = 0x1F,
    PL_ENEMY_BALANCE_LIFT = 0x24,
    PL_ENEMY_VERTICAL_LIFT = 0x25,
    PL_ENEMY_RISING_LIFT = 0x26,
    PL_ENEMY_SINKING_LIFT = 0x27,
    PL_ENEMY_HORIZONTAL_LIFT = 0x28,
    PL_ENEMY_FALLING_LIFT = 0x29,
    PL_ENEMY_RIDING_LIFT = 0x2A,
    PL_ENEMY_SMALL_RISING_LIFTS = 0x2B,
    PL_ENEMY_SMALL_SINKING_LIFTS = 0x2C,
    PL_ENEMY_BOWSER = 0x2D,
    PL_ENEMY_POWER_UP = 0x2E,
    PL_ENEMY_VINE = 0x2F,
    PL_ENEMY_FLAG = 0x30,
    PL_ENEMY_CASTLE_FLAG = 0x31,
    PL_ENEMY_SPRING = 0x32,
    PL_ENEMY_CANNON_SHOT = 0x33,
    PL_ENEMY_SCROLL_RELEASE = 0x34,
    PL_ENEMY_TOAD = 0x35,
    PL_ENEMY_TWO_GOOMBAS = 0x37,
    PL_ENEMY_THREE_GOOMBAS = 0x38,
    PL_ENEMY_TWO_GOOMBAS_HIGH = 0x39,
    PL_ENEMY_THREE_GOOMBAS_HIGH = 0x3A,
    PL_ENEMY_TWO_KOOPAS = 0x3B,
    PL_ENEMY_THREE_KOOPAS = 0x3C,
    PL_ENEMY_TWO_KOOPAS_HIGH = 0x3D,
    PL_ENEMY_THREE_KOOPAS_HIGH = 0x3E,
    PL_ENEMY_HANGING_PIRANHA_PLANT = PL_N_ENEMY_CODES,
    PL_ENEMY_LINK, /* sets where pipes, vines and cloud falls lead */
    PL_N_ENEMY_KINDS,
} PlEnemyKind;

typedef enum {
    PL_ENEMY_GROUP_CREATURES,
    PL_ENEMY_GROUP_GROUPS,
    PL_ENEMY_GROUP_FIREBARS,
    PL_ENEMY_GROUP_LIFTS,
    PL_ENEMY_GROUP_COMMANDS,
    PL_ENEMY_GROUP_ODDITIES,
    PL_N_ENEMY_GROUPS,
} PlEnemyGroup;

typedef struct {
    PlName name; /* for the label of a given game, see pl_catalogue_enemy_label() */
    PlEnemyGroup group;
    int slots;          /* of the five; for a group, its number of members */
    int fixed_row;      /* where it appears whatever the record's row says, or 0 */
    PlEnemyKind member; /* of a group */
    gboolean fatal;     /* freezes or crashes the game */
} PlEnemyInfo;

typedef struct {
    guint8 pointer;  /* what is saved; pl_game_aim_link() sets it together with the target */
    PlId target;     /* PL_NO_ID outside a game, and where the pointer names no real area */
    guint8 world;    /* in which the link counts */
    guint8 page;     /* at which the player enters */
    guint8 series;   /* that of the area, and so of the pointer; derived like the target */
    gboolean is_own; /* it serves the exit in its cell, and no other */
} PlLink;

/** Returns: the pointer with the series in its top bit, which the game ignores */
static inline guint8 pl_link_get_pointer(const PlLink *link)
{
    return link->series * PL_N_POINTERS + link->pointer;
}

typedef struct {
    PlId id;
    PlEnemyKind kind;
    int column;
    int row; /* a walker stands on top of this row; 0 for a link, unless that is an exit's own */
    gboolean hard_only;
    PlLink link; /* for PL_ENEMY_LINK */
} PlEnemy;

const PlEnemyInfo *pl_enemy_info(PlEnemyKind kind);

/** Returns: whether @kind has the game go on spawning enemies that have no record */
static inline gboolean pl_enemy_starts_frenzy(PlEnemyKind kind)
{
    return (kind >= PL_ENEMY_LAKITU && kind <= PL_ENEMY_BULLET_FRENZY) || kind == PL_ENEMY_BOWSER;
}
const PlName *pl_enemy_group_name(PlEnemyGroup group);
gboolean pl_enemy_kind_from_id(const char *id, PlEnemyKind *kind);

/** Returns: an enemy without an id, as near to @row as its kind allows */
PlEnemy pl_enemy_make(PlEnemyKind kind, int column, int row);

gboolean pl_enemy_is_valid(const PlEnemy *enemy);

/** Returns: what a game must be able to do for @enemy, beyond having its kind */
static inline PlAbilities pl_enemy_get_needs(const PlEnemy *enemy)
{
    return enemy->kind == PL_ENEMY_LINK && enemy->link.is_own ? PL_ABILITY_OWN_LINKS : 0;
}

/** Returns: whether both are the same in all but id */
gboolean pl_enemy_equal(const PlEnemy *a, const PlEnemy *b);
