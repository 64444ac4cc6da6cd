#include "game/finder/pl-variables.h"

#define N_GRIDS 2

typedef struct {
    PlSymbol symbol;
    guint16 address;
} Usual;

// clang-format off
/* Where the first game has them. */
static const Usual usual[] = {
    { PL_SYMBOL_COLUMN_BUFFER, 0x06A1 }, { PL_SYMBOL_BUILD_PAGE, 0x0725 }, { PL_SYMBOL_BUILD_X, 0x0726 },
    { PL_SYMBOL_STREAM_POSITION, 0x072C }, { PL_SYMBOL_RECORD_PAGE, 0x072A }, { PL_SYMBOL_PAGE_COUNTED, 0x072B },
    { PL_SYMBOL_SLOT_TURN, 0x0008 }, { PL_SYMBOL_SLOT_OFFSETS, 0x072D }, { PL_SYMBOL_SLOT_LEFT, 0x0730 },
    { PL_SYMBOL_FLOOR, 0x0727 }, { PL_SYMBOL_BACKGROUND, 0x0742 }, { PL_SYMBOL_FOREGROUND, 0x0741 },
    { PL_SYMBOL_COLOUR_MODE, 0x0744 }, { PL_SYMBOL_CLOUD, 0x0743 }, { PL_SYMBOL_GRID_COLUMN, 0x06A0 },
    { PL_SYMBOL_EVEN_GRID, 0x0500 }, { PL_SYMBOL_ODD_GRID, 0x05D0 }, { PL_SYMBOL_SCROLL_LOCK, 0x0723 },
    { PL_SYMBOL_LOOP_ARMED, 0x0745 }, { PL_SYMBOL_BUILDER_TASK, 0x071F },
    { PL_SYMBOL_MODE, 0x0770 }, { PL_SYMBOL_TASK, 0x0772 }, { PL_SYMBOL_WORLD, 0x075F },
    { PL_SYMBOL_LEVEL, 0x075C }, { PL_SYMBOL_AREA_NUMBER, 0x0760 }, { PL_SYMBOL_AREA_POINTER, 0x0750 },
    { PL_SYMBOL_ENTRY_MODE, 0x0752 }, { PL_SYMBOL_START_PAGE, 0x075B }, { PL_SYMBOL_ENTRY_PAGE, 0x0751 },
    { PL_SYMBOL_PLAYER_SMALL, 0x0754 }, { PL_SYMBOL_PLAYER_POWER, 0x0756 }, { PL_SYMBOL_SECOND_QUEST, 0x076A },
    { PL_SYMBOL_HIDDEN_ONE_UP, 0x075D }, { PL_SYMBOL_LOAD_TIMER, 0x0757 }, { PL_SYMBOL_TIMER_DIGITS, 0x07F8 },
    { PL_SYMBOL_SKIP_CARD, 0x0769 }, { PL_SYMBOL_SCREEN_OFF, 0x0774 }, { PL_SYMBOL_SPLIT_ON, 0x0722 },
    { PL_SYMBOL_INVINCIBLE, 0x079F },
    { PL_SYMBOL_PLAYER_PAGE, 0x006D }, { PL_SYMBOL_PLAYER_X, 0x0086 }, { PL_SYMBOL_PLAYER_Y_HIGH, 0x00B5 },
    { PL_SYMBOL_PLAYER_Y, 0x00CE }, { PL_SYMBOL_PLAYER_STATE, 0x001D }, { PL_SYMBOL_PLAYER_TASK, 0x000E },
    { PL_SYMBOL_SCREEN_PAGE, 0x071A }, { PL_SYMBOL_SCREEN_X, 0x071C }, { PL_SYMBOL_ENEMY_ACTIVE, 0x000F },
    { PL_SYMBOL_ENEMY_ID, 0x0016 }, { PL_SYMBOL_ENEMY_PAGE, 0x006E }, { PL_SYMBOL_ENEMY_X, 0x0087 },
    { PL_SYMBOL_ENEMY_Y, 0x00CF }, { PL_SYMBOL_ENEMY_POSITION, 0x0739 }, { PL_SYMBOL_ENEMY_RECORD_PAGE, 0x073A },
    { PL_SYMBOL_ENEMY_PAGE_COUNTED, 0x073B }, { PL_SYMBOL_PLAYER_SPEED_X, 0x0057 }, { PL_SYMBOL_PLAYER_SPEED_Y, 0x009F },
    { PL_SYMBOL_SCROLL_PUSH, 0x03A1 }, { PL_SYMBOL_LOOP_CHECKS, 0x06DA }, { PL_SYMBOL_LOOP_PASSES, 0x06D9 },
};

#define S PL_TAKE

/* For those that no signature of a table or a routine names. */
static const PlSignature signatures[] = {
    /* The builder */
    { "EE wwww AD .... 29 1F 8D .... 60", { S(GRID_COLUMN) } },
    { "4A 4A 4A 4A A8 B9 wwww 85 .. 68 29 0F 18 79 wwww", { S(ODD_GRID), S(EVEN_GRID) } },
    { "AD wwww F0 .. AD .... D0 .. A0 .. 88 30", { S(LOOP_ARMED) } },
    { "AC wwww D0 .. A0 08 8C .... 88 98", { S(BUILDER_TASK) } },
    { "EE wwww EE wwww AD .... C9 03 D0", { S(LOOP_PASSES), S(LOOP_CHECKS) } },
    { "EE wwww EE wwww AD .... D9 .... D0", { S(LOOP_PASSES), S(LOOP_CHECKS) } },

    /* Starting an area */
    { "AD wwww C9 02 F0 .. C9 01 D0 .. AD wwww C9", { S(MODE), S(TASK) } },
    { "AD wwww 20 .... A8 AD .... 29 1F 8D", { S(AREA_POINTER) } },
    { "AD wwww AC wwww F0 .. AD wwww 8D wwww 8D", { S(START_PAGE), S(ENTRY_MODE), S(ENTRY_PAGE), S(SCREEN_PAGE) } },
    { "A0 01 AD wwww D0 .. A0 00 AD .... F0 02 A0 02", { S(PLAYER_SMALL) } },
    { "AD wwww C9 02 D0 02 A0 .. A9 .. 85 .. B9", { S(PLAYER_POWER) } },
    { "A0 01 AD wwww D0 01 88 B9", { S(SECOND_QUEST) } },
    { "AD wwww F0 .. B9 .... 8D wwww A9 01 8D .... 4A 8D", { S(LOAD_TIMER), S(TIMER_DIGITS) } },
    { "C0 03 F0 .. AD wwww D0", { S(SKIP_CARD) } },
    { "29 E6 AC wwww D0", { S(SCREEN_OFF) } },
    { "AD wwww F0 .. A9 1F 8D", { S(SPLIT_ON) } },
    { "AD wwww F0 .. AD 02 20 29 40", { S(SPLIT_ON) } },

    /* The player and the screen */
    { "AD wwww C9 02 10 .. AD wwww F0 .. C9 04", { S(PLAYER_Y_HIGH), S(INVINCIBLE) } },
    { "AD .... 8D wwww A9 28 8D ~ A9 00 8D wwww", { S(PLAYER_PAGE), S(PLAYER_STATE) } },
    { "B9 .... 8D wwww BD .... 8D wwww BD", { S(PLAYER_X), S(PLAYER_Y) } },
    { "AD wwww C9 0B F0 .. AD .... D0", { S(PLAYER_TASK) } },
    { "BD wwww 0A 0A 0A 0A 85", { S(PLAYER_SPEED_X) } },
    { "A0 00 BD wwww 10 01 88", { S(PLAYER_SPEED_Y) } },
    { "AD wwww 18 69 FF 8D .... AD .... 69 00", { S(SCREEN_X) } },
    { "18 6D wwww 8D .... AD wwww D0 .. AD .... C9 50", { S(SCROLL_PUSH), S(SCROLL_LOCK) } },

    /* The same where two play at once: the first player's are the first of each pair */
    { "AC wwww AD wwww 0D .... F0 .. AC wwww 8C wwww 8C", { S(START_PAGE), S(ENTRY_MODE), S(ENTRY_PAGE), S(SCREEN_PAGE) } },
    { "AD .... 9D wwww A9 28 9D .... A9 01 9D .... 9D wwww A0 00 94 bb", { S(PLAYER_PAGE), S(PLAYER_Y_HIGH), S(PLAYER_STATE) } },
    { "B9 .... 8D wwww B9 .... 8D .... BD .... 8D wwww 8D", { S(PLAYER_X), S(PLAYER_Y) } },
    { "BD wwww C9 0B F0 .. AD .... D0", { S(PLAYER_TASK) } },
    { "BD .... C9 02 10 .. BD wwww F0 .. C9 04", { S(INVINCIBLE) } },
    { "AD wwww 0D .... F0 .. 18 6D .... 8D .... AD .... D0", { S(SCROLL_PUSH) } },

    /* Enemies */
    { "A2 00 18 BD wwww F0 .. E8 E0", { S(ENEMY_ACTIVE) } },
    { "BD wwww C9 15 B0 .. A8 BD wwww 69 08", { S(ENEMY_ID), S(ENEMY_Y) } },
    { "9D wwww B1 .. 29 F0 9D wwww CD", { S(ENEMY_PAGE), S(ENEMY_X) } },
};
// clang-format on

static gboolean has_moved(const PlLayout *layout, const Usual *variable)
{
    return pl_layout_has(layout, variable->symbol) &&
           pl_layout_address(layout, variable->symbol) != variable->address;
}

/* The code names a table with the low bytes of both grids' addresses, and one with the high. */
static void find_grids(PlLayout *layout)
{
    guint addresses[N_GRIDS];

    if (!pl_layout_has(layout, PL_SYMBOL_EVEN_GRID))
        return;
    for (guint i = 0; i < N_GRIDS; i++)
        addresses[i] = pl_layout_read_address(layout, PL_SYMBOL_EVEN_GRID, i);
    for (guint i = 0; i < N_GRIDS; i++)
        pl_layout_define(layout, PL_SYMBOL_EVEN_GRID + i, addresses[i], 0);
}

/* Returns: whether the nearest variables that were found, on either side, are where they were */
static gboolean has_still_neighbours(const PlLayout *layout, const Usual *variable)
{
    const Usual *below = NULL, *above = NULL;

    for (const Usual *other = usual; other < usual + G_N_ELEMENTS(usual); other++) {
        if (!pl_layout_has(layout, other->symbol))
            continue;
        if (other->address < variable->address && (!below || other->address > below->address))
            below = other;
        if (other->address > variable->address && (!above || other->address < above->address))
            above = other;
    }
    return (below == NULL || !has_moved(layout, below)) &&
           (above == NULL || !has_moved(layout, above));
}

void pl_variables_find(PlLayout *layout, const PlProgram *program)
{
    gboolean is_usual[G_N_ELEMENTS(usual)];
    gboolean any_moved = FALSE;

    for (gsize i = 0; i < G_N_ELEMENTS(usual); i++)
        any_moved |= has_moved(layout, &usual[i]);
    if (any_moved) {
        pl_signature_follow_all(signatures, G_N_ELEMENTS(signatures), program, layout);
        find_grids(layout);
    }
    for (gsize i = 0; i < G_N_ELEMENTS(usual); i++)
        is_usual[i] =
            !pl_layout_has(layout, usual[i].symbol) && has_still_neighbours(layout, &usual[i]);
    for (gsize i = 0; i < G_N_ELEMENTS(usual); i++) {
        if (is_usual[i])
            pl_layout_define(layout, usual[i].symbol, usual[i].address, 0);
    }
}
