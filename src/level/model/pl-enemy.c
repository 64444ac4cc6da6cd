#include "level/model/pl-enemy.h"

#include <glib/gi18n.h>

#define GROUND_ROW 11
#define HIGH_ROW 7

#define CREATURE PL_ENEMY_GROUP_CREATURES, .slots = 1
#define FIREBAR PL_ENEMY_GROUP_FIREBARS, .slots = 1
#define LIFT PL_ENEMY_GROUP_LIFTS, .slots = 1
#define COMMAND PL_ENEMY_GROUP_COMMANDS, .slots = 1
#define ODDITY PL_ENEMY_GROUP_ODDITIES, .slots = 1
#define GROUP(count, kind, row) \
    PL_ENEMY_GROUP_GROUPS, .slots = (count), .member = (kind), .fixed_row = (row)

// clang-format off
static const PlEnemyInfo infos[PL_N_ENEMY_KINDS] = {
    [PL_ENEMY_GREEN_KOOPA] = { { "green-koopa", N_("Green Koopa") }, CREATURE },
    [PL_ENEMY_RECKLESS_RED_KOOPA] = { { "reckless-red-koopa", N_("Red Koopa That Walks off Edges") }, CREATURE },
    [PL_ENEMY_BUZZY_BEETLE] = { { "buzzy-beetle", N_("Buzzy Beetle") }, CREATURE },
    [PL_ENEMY_RED_KOOPA] = { { "red-koopa", N_("Red Koopa") }, CREATURE },
    [PL_ENEMY_STILL_KOOPA] = { { "still-koopa", N_("Green Koopa with No Speed") }, ODDITY },
    [PL_ENEMY_HAMMER_BRO] = { { "hammer-bro", N_("Hammer Bro") }, CREATURE },
    [PL_ENEMY_GOOMBA] = { { "goomba", N_("Goomba") }, CREATURE },
    [PL_ENEMY_BLOOPER] = { { "blooper", N_("Blooper") }, CREATURE },
    [PL_ENEMY_BULLET_BILL] = { { "bullet-bill", N_("Bullet Bill") }, CREATURE },
    [PL_ENEMY_STILL_PARATROOPA] = { { "still-paratroopa", N_("Hovering Paratroopa") }, CREATURE },
    [PL_ENEMY_GREY_CHEEP_CHEEP] = { { "grey-cheep-cheep", N_("Grey Cheep Cheep") }, CREATURE },
    [PL_ENEMY_RED_CHEEP_CHEEP] = { { "red-cheep-cheep", N_("Red Cheep Cheep") }, CREATURE },
    [PL_ENEMY_PODOBOO] = { { "podoboo", N_("Podoboo") }, CREATURE },
    [PL_ENEMY_PIRANHA_PLANT] = { { "piranha-plant", N_("Piranha Plant") }, CREATURE },
    [PL_ENEMY_JUMPING_PARATROOPA] = { { "jumping-paratroopa", N_("Jumping Paratroopa") }, CREATURE },
    [PL_ENEMY_RED_PARATROOPA] = { { "red-paratroopa", N_("Paratroopa, Up and Down") }, CREATURE },
    [PL_ENEMY_FLYING_PARATROOPA] = { { "flying-paratroopa", N_("Paratroopa, Left and Right") }, CREATURE },
    [PL_ENEMY_LAKITU] = { { "lakitu", N_("Lakitu") }, CREATURE },
    [PL_ENEMY_SPINY_FRENZY] = { { "spiny-frenzy", N_("Start Lakitu and Spinies") }, COMMAND },
    [0x13] = { { "unused-13", N_("Unused Enemy $13") }, ODDITY },
    [PL_ENEMY_FISH_FRENZY] = { { "fish-frenzy", N_("Start Flying Fish") }, COMMAND },
    [PL_ENEMY_FLAME_FRENZY] = { { "flame-frenzy", N_("Start Flames") }, COMMAND },
    [PL_ENEMY_FIREWORKS] = { { "fireworks", N_("Fireworks") }, ODDITY, .fatal = TRUE },
    [PL_ENEMY_BULLET_FRENZY] = { { "bullet-frenzy", N_("Start Bullets or Fish") }, COMMAND },
    [PL_ENEMY_STOP_FRENZY] = { { "stop-frenzy", N_("Stop Frenzy") }, COMMAND },
    [0x19] = { { "unused-19", N_("Unused Enemy $19") }, ODDITY },
    [0x1A] = { { "unused-1a", N_("Unused Enemy $1A") }, ODDITY },
    [PL_ENEMY_FIREBAR] = { { "firebar", N_("Firebar") }, FIREBAR },
    [PL_ENEMY_FAST_FIREBAR] = { { "fast-firebar", N_("Fast Firebar") }, FIREBAR },
    [PL_ENEMY_REVERSE_FIREBAR] = { { "reverse-firebar", N_("Anticlockwise Firebar") }, FIREBAR },
    [PL_ENEMY_FAST_REVERSE_FIREBAR] = { { "fast-reverse-firebar", N_("Fast Anticlockwise Firebar") }, FIREBAR },
    [PL_ENEMY_LONG_FIREBAR] = { { "long-firebar", N_("Long Firebar") }, PL_ENEMY_GROUP_FIREBARS, .slots = 2 },
    [0x20] = { { "unset-firebar-20", N_("Uninitialised Firebar $20") }, ODDITY },
    [0x21] = { { "unset-firebar-21", N_("Uninitialised Firebar $21") }, ODDITY },
    [0x22] = { { "unset-firebar-22", N_("Uninitialised Firebar $22") }, ODDITY },
    [0x23] = { { "unused-23", N_("Unused Enemy $23") }, ODDITY },
    [PL_ENEMY_BALANCE_LIFT] = { { "balance-lift", N_("Balance Lift") }, LIFT },
    [PL_ENEMY_VERTICAL_LIFT] = { { "vertical-lift", N_("Lift, Up and Down") }, LIFT },
    [PL_ENEMY_RISING_LIFT] = { { "rising-lift", N_("Endless Lift Up") }, LIFT },
    [PL_ENEMY_SINKING_LIFT] = { { "sinking-lift", N_("Endless Lift Down") }, LIFT },
    [PL_ENEMY_HORIZONTAL_LIFT] = { { "horizontal-lift", N_("Lift, Left and Right") }, LIFT },
    [PL_ENEMY_FALLING_LIFT] = { { "falling-lift", N_("Falling Lift") }, LIFT },
    [PL_ENEMY_RIDING_LIFT] = { { "riding-lift", N_("Lift That Moves When Ridden") }, LIFT },
    [PL_ENEMY_SMALL_RISING_LIFTS] = { { "small-rising-lifts", N_("Small Lifts Up") }, LIFT },
    [PL_ENEMY_SMALL_SINKING_LIFTS] = { { "small-sinking-lifts", N_("Small Lifts Down") }, LIFT },
    [PL_ENEMY_BOWSER] = { { "bowser", N_("Bowser") }, PL_ENEMY_GROUP_CREATURES, .slots = 2 },
    [PL_ENEMY_POWER_UP] = { { "internal-power-up", N_("Power-Up (Internal)") }, ODDITY },
    [PL_ENEMY_VINE] = { { "internal-vine", N_("Vine (Internal)") }, ODDITY },
    [PL_ENEMY_FLAG] = { { "internal-flag", N_("Flag (Internal)") }, ODDITY },
    [PL_ENEMY_CASTLE_FLAG] = { { "internal-castle-flag", N_("Castle Flag (Internal)") }, ODDITY },
    [PL_ENEMY_SPRING] = { { "internal-spring", N_("Spring (Internal)") }, ODDITY },
    [PL_ENEMY_CANNON_SHOT] = { { "internal-cannon-shot", N_("Cannon Shot (Internal)") }, ODDITY },
    [PL_ENEMY_SCROLL_RELEASE] = { { "scroll-release", N_("Warp Zone Scroll Release") }, COMMAND },
    [PL_ENEMY_TOAD] = { { "toad", N_("Toad or Princess") }, CREATURE, .fixed_row = GROUND_ROW },
    [0x36] = { { "unused-36", N_("Unused Enemy $36") }, ODDITY, .fatal = TRUE },
    [PL_ENEMY_TWO_GOOMBAS] = { { "two-goombas", N_("Two Goombas") }, GROUP(2, PL_ENEMY_GOOMBA, GROUND_ROW) },
    [PL_ENEMY_THREE_GOOMBAS] = { { "three-goombas", N_("Three Goombas") }, GROUP(3, PL_ENEMY_GOOMBA, GROUND_ROW) },
    [PL_ENEMY_TWO_GOOMBAS_HIGH] = { { "two-goombas-high", N_("Two Goombas, High") }, GROUP(2, PL_ENEMY_GOOMBA, HIGH_ROW) },
    [PL_ENEMY_THREE_GOOMBAS_HIGH] = { { "three-goombas-high", N_("Three Goombas, High") }, GROUP(3, PL_ENEMY_GOOMBA, HIGH_ROW) },
    [PL_ENEMY_TWO_KOOPAS] = { { "two-koopas", N_("Two Koopas") }, GROUP(2, PL_ENEMY_GREEN_KOOPA, GROUND_ROW) },
    [PL_ENEMY_THREE_KOOPAS] = { { "three-koopas", N_("Three Koopas") }, GROUP(3, PL_ENEMY_GREEN_KOOPA, GROUND_ROW) },
    [PL_ENEMY_TWO_KOOPAS_HIGH] = { { "two-koopas-high", N_("Two Koopas, High") }, GROUP(2, PL_ENEMY_GREEN_KOOPA, HIGH_ROW) },
    [PL_ENEMY_THREE_KOOPAS_HIGH] = { { "three-koopas-high", N_("Three Koopas, High") }, GROUP(3, PL_ENEMY_GREEN_KOOPA, HIGH_ROW) },
    [0x3F] = { { "unused-3f", N_("Unused Enemy $3F") }, ODDITY, .fatal = TRUE },
    [PL_ENEMY_HANGING_PIRANHA_PLANT] = { { "hanging-piranha-plant", N_("Upside-Down Piranha Plant") }, CREATURE },
    [PL_ENEMY_LINK] = { { "link", N_("Link") }, PL_ENEMY_GROUP_COMMANDS },
};
// clang-format on

static const PlName group_names[PL_N_ENEMY_GROUPS] = {
    [PL_ENEMY_GROUP_CREATURES] = { "creatures", N_("Creatures") },
    [PL_ENEMY_GROUP_GROUPS] = { "groups", N_("Groups") },
    [PL_ENEMY_GROUP_FIREBARS] = { "firebars", N_("Firebars") },
    [PL_ENEMY_GROUP_LIFTS] = { "lifts", N_("Lifts") },
    [PL_ENEMY_GROUP_COMMANDS] = { "commands", N_("Commands") },
    [PL_ENEMY_GROUP_ODDITIES] = { "oddities", N_("Oddities") },
};

const PlEnemyInfo *pl_enemy_info(PlEnemyKind kind)
{
    g_return_val_if_fail(kind < PL_N_ENEMY_KINDS, infos);

    return &infos[kind];
}

const PlName *pl_enemy_group_name(PlEnemyGroup group)
{
    g_return_val_if_fail(group < PL_N_ENEMY_GROUPS, group_names);

    return &group_names[group];
}

gboolean pl_enemy_kind_from_id(const char *id, PlEnemyKind *kind)
{
    for (PlEnemyKind candidate = 0; candidate < PL_N_ENEMY_KINDS; candidate++) {
        if (g_strcmp0(id, infos[candidate].name.id) == 0) {
            *kind = candidate;
            return TRUE;
        }
    }
    return FALSE;
}

PlEnemy pl_enemy_make(PlEnemyKind kind, int column, int row)
{
    PlEnemy enemy = { .kind = kind, .column = column, .row = pl_enemy_info(kind)->fixed_row };

    if (enemy.row == 0 && kind != PL_ENEMY_LINK)
        enemy.row = CLAMP(row, 0, PL_ENEMY_MAX_ROW);
    return enemy;
}

gboolean pl_enemy_is_valid(const PlEnemy *enemy)
{
    const PlLink *link = &enemy->link;

    if (enemy->column < 0)
        return FALSE;
    if (enemy->kind == PL_ENEMY_LINK)
        return link->pointer < PL_N_POINTERS && link->world < PL_LINK_WORLDS &&
               link->page < PL_LINK_PAGES;
    return (enemy->row >= 0 && enemy->row <= PL_ENEMY_MAX_ROW) ||
           enemy->row == PL_ENEMY_ROW_BELOW_SCREEN;
}

gboolean pl_enemy_equal(const PlEnemy *a, const PlEnemy *b)
{
    if (a->kind != b->kind || a->column != b->column)
        return FALSE;
    if (a->kind == PL_ENEMY_LINK)
        return a->link.pointer == b->link.pointer && a->link.world == b->link.world &&
               a->link.page == b->link.page && a->link.is_own == b->link.is_own &&
               (!a->link.is_own || a->row == b->row);
    return a->row == b->row && !a->hard_only == !b->hard_only;
}
