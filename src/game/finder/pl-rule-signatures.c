#include "game/finder/pl-look-signatures.h"
#include "game/layout/pl-rule-symbols.h"
#include "nes/pl-opcodes.h"

/* A sequel's table for each brother has two gravities for seven jumps, and three accelerations. */
#define N_JUMPS 7
#define BROTHER_SIZE (2 * N_JUMPS + 3)

#define CALL_SIZE 3
#define PAST_BOWSER_SPEED 5
/* The dead routine ends with a jump to this far from its start. */
#define DEAD_JUMP_DISTANCE 17

// clang-format off
#define S PL_TAKE
#define S_PLUS PL_TAKE_PLUS

static const PlSignature signatures[] = {
    /* The start of a game */
    { "A9 01 8D .... 8D .... A9 ^.. 8D .... 8D .... A9 00 8D .... A8", { S(LIVES) } },
    { "4C .... A9 01 8D .... 8D .... A9 ^.. 8D .... 4C", { S(LIVES) } },
    { "A0 ^.. 8C .... 8D .... 8D .... 8D .... A0 0B", { S(CONTINUE_LIVES) } },
    { "EE .... AD .... C9 ^.. D0 .. A9 00 8D .... EE .... A9 40 85 .. A9 ^.. 8D", { S(COINS_PER_LIFE), S(COIN_POINTS) } },
    { "C9 ^.. 90 .. D0 07 AD .... C9 ^.. 90 03 EE", { S(HARD_WORLD_BYTE), S(HARD_LEVEL_BYTE) } },
    { "98 48 AD .... 0D .... ^.. .. BC .. .. F0", { S(PLANT_BRANCH) } },
    { "B0 .. AD .... 0D .... 0D .... ^F0 .. A9 0D 20", { S(PLANT_BRANCH) } },
    { "B0 .. AD .... 0D .... 0D .... ^24 .. A9 0D 20", { S(PLANT_BRANCH) } },
    { "#98 48 AD .... EA EA EA EA EA BC", { S_PLUS(FIRST_PIPES_FULL, TRUE) } }, /* a hack's way */

    /* Times */
    { "B9 wwww 8D .... A9 01 8D .... 4A 8D", { S_PLUS(TIMERS, 1) } },
    { "85 .. A9 ^.. 8D .... A0 .. A9 FF 8D .... 20", { S(CLOCK_FRAMES) } },
    { "C9 03 F0 .. A9 ^.. 8D .... A9 40 85", { S(STAR_TIME) } },
    { "D0 08 A9 ^.. 8D .... EE .... AD .... D0 02 A0", { S(COIN_BRICK_TIME) } },

    /* Bowser */
    { "C9 ^.. 90 .. AD .... 29 03 D0 03 20", { S(HAMMER_WORLD) } },
    { "C9 ^.. F0 04 C9 ^.. B0 .. AD .... D0 .. A9 20", { S(FLAME_WORLD), S(FLAMELESS_WORLD) } },
    { "B9 wwww 9D .... A9 20 C0 .. B0 02 09 03 9D .... A9 .. 8D .... AE .... A9 ^.. D0", { S(TRUE_FORMS), S(BOWSER_POINTS) } },

    /* Points */
    { "B9 wwww 4A 4A 4A 4A AA B9 .... 29 0F", { S(FLOATING_POINTS) } },
    { "0A AA BD wwww 99 .... BD .... 99 .... AE", { S(FLOATING_PICTURES) } },
    { "A9 02 99 .... 99 .... A9 ^.. 99 .... A9 .. 99 .... 4C", { S(COIN_PICTURE) } },
    { "A9 FE 8D .... A9 ^.. 8D .... 20 .... AE", { S(BRICK_POINTS) } },
    { "A9 FF 8D .... 20 .... A9 ^.. 8D .... A0", { S(TIME_POINTS) } },
    { "A9 08 85 .. A9 ^.. 8D .... 4C", { S(FIREWORK_POINTS) } },
    { "A9 ^.. 20 .... A9 20 8D .... AD .... C9 02", { S(POWER_UP_POINTS) } },
    { "A9 ^.. BC .... C0 05 D0 02 A9 .. C0 06 D0 02 A9 ^.. 20", { S(ENEMY_POINTS), S(GOOMBA_POINTS) } },
    { "B9 wwww BE wwww 9D .... 20 .... A9 05", { S(FLAG_POINTS), S(FLAG_PLACES) } },
    { "0A AA BD wwww 85 .. BD .... 20 .... AE", { S(FLAG_PICTURES) } },

    /* Enemies */
    { "A0 01 AD .... D0 01 88 B9 wwww 9D", { S(WALKER_SPEED) } },
    { "09 80 9D .... 20 .... B9 wwww 9D", { S(SHELL_SPEED) } },
    { "88 B9 wwww 9D .... A5 .. 69 28", { S(BULLET_SPEED) } },

    /* The player */
    { "C8 B9 wwww 8D .... B9 wwww 8D .... B9 wwww 8D .... B9 wwww 8D .... AD .... F0",
      { S(RISE_GRAVITIES), S(FALL_GRAVITIES), S(TAKE_OFF_FRACTIONS), S(TAKE_OFF_SPEEDS) } },
    { "B9 wwww 8D .... AD .... C9 07 D0 02 A0 03 B9 wwww 8D", { S(TOP_SPEEDS_LEFT), S(TOP_SPEEDS) } },
    { "A0 03 B9 .... 8D .... A4 .. B9 wwww 8D .... A9 ^.. 8D", { S(ACCELERATIONS), S(ACCELERATION_HIGH) } },

    /* Whose turn it is */
    { "A0 00 AD wwww F0 02 A0 .. AD .... C9 02 D0 02", { S(CHOSEN_PLAYER) } },
    { "C0 08 90 02 A0 08 AD wwww D0 01 C8", { S(TWO_PLAYERS) } },
    { "^AC wwww B9 .... 48 C8 84 .. A8 A2", { S(DRESS_PLAYER), S(CHOSEN_PLAYER) } },

    /* A port of a sequel reads each brother's tables where they are. */
    { "B9 wwww 8D .... B9 wwww 8D .... D0 0C B9 wwww 8D .... B9 wwww 8D .... B9 wwww 8D .... B9 wwww 8D",
      { S(SECOND_RISE_GRAVITIES), S(SECOND_FALL_GRAVITIES), S(RISE_GRAVITIES), S(FALL_GRAVITIES),
        S(TAKE_OFF_FRACTIONS), S(TAKE_OFF_SPEEDS) } },
    { "B9 wwww 8D .... A9 00 8D .... 60 B9 wwww 8D .... A9 00 8D", { S(SECOND_ACCELERATIONS), S(ACCELERATIONS) } },
};

/* A sequel copies one brother's table over those that the player's code reads. */
static const PlSignature brothers =
    { "A0 21 AD .... D0 04 A2 .. A0 10 8E .... A2 10 B9 wwww 9D", { S(RISE_GRAVITIES) } };

/* Each of these is the same before and after Plumbline has rewritten what lies around it. */
static const PlSignature bowser =
    { "^8E .... A9 00 8D .... 8D .... BD .... 8D .... A9 .. 8D .... 9D .... A9 .. 8D .... 9D .... A9 ^.. 8D .. .. ^..",
      { S_PLUS(BOWSER_CALL, -CALL_SIZE), S(BOWSER_HITS), S(BOWSER_SPEED) } };
static const PlSignature injury =
    { "D0 .. AE .... F0 .. 8D .... A9 ^.. 8D .. .. ^..", { S(INJURY_TIME), S(INJURY_SOUND) } };

static const PlSignature idle_routine = { "60 ^A9 FF 8D C9 06 60", { S(INJURY_ROOM) } };
static const PlSignature own_start = { "F0 .. ^0A 90 06 AD .. .. 20 .... 20 .... EE", { S(START_CODE) } };
static const PlSignature new_start = { "F0 .. ^0A AD .. .. 90 03 AD .. .. 20 wwww EE", { S(START_CODE), S(START_ROOM) } };
static const PlSignature dead_routine = { "4C .... ^8A 18 69 0D AA A0 1B 4C .... A0 1A", { S(START_ROOM) } };
static const PlSignature sequel_starts[] = {
    { "20 .... ^A9 00 8D .. .. A9 00 8D .. .. A9 00 8D .... A2 0B", { S(SEQUEL_START_CODE) } },
    { "20 .... ^AD .. .. D0 05 A9 .. 8D .. .. A9 00 8D .... A2 0B", { S(SEQUEL_START_CODE) } },
};
// clang-format on

static void define_beside(PlLayout *layout, PlSymbol symbol, PlSymbol neighbour, int distance)
{
    if (!pl_layout_has(layout, neighbour))
        return;
    layout->symbols[symbol] = layout->symbols[neighbour];
    layout->symbols[symbol].address += distance;
}

/* Code that is called may lie outside the block that calls it. */
static gboolean is_like(const PlLayout *layout, PlSymbol symbol, const PlCodeBlock *block,
                        const char *pattern, guint values[PL_MAX_CAPTURES])
{
    PlCodeBlock all = { block->memory, { 0, PL_ADDRESS_SPACE } };

    return pl_pattern_matches_at(pattern, &all, pl_layout_address(layout, symbol), values);
}

/* Returns: whether the code of @caller has the bank of @routine switched in */
static gboolean can_call(const PlLayout *layout, PlSymbol caller, PlSymbol routine)
{
    return pl_layout_locate_beside(layout, caller, pl_layout_address(layout, routine)) ==
           pl_layout_locate_entry(layout, routine, 0);
}

/* Returns: whether any of @program might be a call of @address, or a jump to it */
static gboolean is_called(const PlProgram *program, guint address)
{
    for (guint i = 0; i < program->n_blocks; i++) {
        const PlCodeBlock *block = &program->blocks[i];

        for (guint at = block->extent.start; at + CALL_SIZE <= block->extent.end; at++) {
            const guint8 *code = block->memory + at;

            if ((guint)(code[1] | code[2] << 8) == address &&
                (code[0] == PL_OPCODE_JSR || code[0] == PL_OPCODE_JMP))
                return TRUE;
        }
    }
    return FALSE;
}

static void follow_brothers(PlLayout *layout, const PlProgram *program)
{
    const PlSymbol table = PL_SYMBOL_RISE_GRAVITIES;

    if (pl_signature_follow(&brothers, program, layout).block == NULL)
        return;
    define_beside(layout, PL_SYMBOL_FALL_GRAVITIES, table, N_JUMPS);
    define_beside(layout, PL_SYMBOL_ACCELERATIONS, table, 2 * N_JUMPS);
    define_beside(layout, PL_SYMBOL_SECOND_RISE_GRAVITIES, table, BROTHER_SIZE);
    define_beside(layout, PL_SYMBOL_SECOND_FALL_GRAVITIES, table, BROTHER_SIZE + N_JUMPS);
    define_beside(layout, PL_SYMBOL_SECOND_ACCELERATIONS, table, BROTHER_SIZE + 2 * N_JUMPS);
}

static void follow_bowser(PlLayout *layout, const PlProgram *program)
{
    const PlCodeBlock *block = pl_signature_follow(&bowser, program, layout).block;
    guint end = pl_layout_address(layout, PL_SYMBOL_BOWSER_SPEED) + PAST_BOWSER_SPEED;
    guint found[PL_MAX_CAPTURES];

    if (block == NULL)
        return;
    if (is_like(layout, PL_SYMBOL_BOWSER_SPEED, block, "4A 8D .. .. 60", found)) {
        if (!is_like(layout, PL_SYMBOL_BOWSER_CALL, block, "20 wwww", found) || found[0] != end)
            pl_layout_forget(layout, PL_SYMBOL_BOWSER_CALL);
    } else if (!is_like(layout, PL_SYMBOL_BOWSER_SPEED, block, "A9", found)) {
        pl_layout_forget(layout, PL_SYMBOL_BOWSER_CALL);
    } else if (!is_like(layout, PL_SYMBOL_BOWSER_CALL, block, "EA EA EA", found)) {
        pl_layout_forget(layout, PL_SYMBOL_BOWSER_CALL);
        pl_layout_forget(layout,
                         PL_SYMBOL_BOWSER_SPEED); /* a hack has parted the two in its own way */
    }
}

static void follow_injury(PlLayout *layout, const PlProgram *program)
{
    const PlCodeBlock *block = pl_signature_follow(&injury, program, layout).block;
    guint found[PL_MAX_CAPTURES];

    if (block == NULL)
        return;
    if (is_like(layout, PL_SYMBOL_INJURY_SOUND, block, "A9", found)) {
        pl_layout_forget(layout, PL_SYMBOL_INJURY_SOUND);
    } else if (is_like(layout, PL_SYMBOL_INJURY_SOUND, block, "0A 85", found)) {
        pl_signature_follow(&idle_routine, program, layout);
        if (!can_call(layout, PL_SYMBOL_INJURY_SOUND, PL_SYMBOL_INJURY_ROOM))
            pl_layout_forget(layout, PL_SYMBOL_INJURY_ROOM);
    } else if (is_like(layout, PL_SYMBOL_INJURY_SOUND, block, "20 wwww", found)) {
        define_beside(layout, PL_SYMBOL_INJURY_ROOM, PL_SYMBOL_INJURY_SOUND, 0);
        layout->symbols[PL_SYMBOL_INJURY_ROOM].address = found[0] - 1;
        if (!is_like(layout, PL_SYMBOL_INJURY_ROOM, block, "60 A9 .. 85 .. 60", found))
            pl_layout_forget(layout, PL_SYMBOL_INJURY_ROOM);
    }
}

static gboolean find_start_room(PlLayout *layout, const PlProgram *program)
{
    const PlCodeBlock *block = pl_signature_follow(&new_start, program, layout).block;
    guint found[PL_MAX_CAPTURES];

    if (block != NULL)
        return is_like(layout, PL_SYMBOL_START_ROOM, block, "D0 02 A9 .. 20 .... 4C", found);
    if (pl_signature_follow(&own_start, program, layout).block == NULL)
        return FALSE;
    block = pl_signature_follow(&dead_routine, program, layout).block;

    guint room = pl_layout_address(layout, PL_SYMBOL_START_ROOM);
    return block != NULL && can_call(layout, PL_SYMBOL_START_CODE, PL_SYMBOL_START_ROOM) &&
           is_like(layout, PL_SYMBOL_START_ROOM, block, "8A 18 69 0D AA A0 1B 4C wwww", found) &&
           found[0] == room + DEAD_JUMP_DISTANCE && !is_called(program, room);
}

/* The rewritten code is made with the addresses of variables. */
static void follow_start(PlLayout *layout, const PlProgram *program)
{
    if (!pl_layout_has(layout, PL_SYMBOL_WORLD))
        return;
    if (!find_start_room(layout, program))
        pl_layout_forget(layout, PL_SYMBOL_START_ROOM);
    if (pl_layout_has(layout, PL_SYMBOL_SERIES) && pl_layout_has(layout, PL_SYMBOL_LEVEL))
        pl_signature_follow_all(sequel_starts, G_N_ELEMENTS(sequel_starts), program, layout);
}

void pl_rule_signatures_follow(PlLayout *layout, const PlProgram *program)
{
    /* The files that a disk loads later have no rules. */
    if (layout->n_files > 0)
        return;
    pl_signature_follow_all(signatures, G_N_ELEMENTS(signatures), program, layout);
    define_beside(layout, PL_SYMBOL_SHELL_SPEED_LEFT, PL_SYMBOL_SHELL_SPEED, 1);
    define_beside(layout, PL_SYMBOL_BULLET_SPEED_LEFT, PL_SYMBOL_BULLET_SPEED, 1);
    follow_brothers(layout, program);
    follow_bowser(layout, program);
    follow_injury(layout, program);
    follow_start(layout, program);
}
