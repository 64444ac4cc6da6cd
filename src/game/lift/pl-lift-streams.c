/* Wide areas: engine/streams.s takes over where the game gives its slots their turns, enters an
 * area past its first page, and goes back in a maze. */
#include "game/lift/pl-steps.h"
#include "nes/pl-opcodes.h"

#define S PL_TAKE

#define NO_WORLD 0xFF

/* Each has Nintendo's way first, and then the demo's. */
// clang-format off
static const PlSignature slots_calls[] = {
    { "D0 .. ^20 wwww AD .... 20 .... A2 00 A0 00 84", { S(SLOTS_CALL), S(GAME_SLOTS) } },
    { "88 10 .. 20 .... 20 .... 20 .... ^4C wwww", { S(SLOTS_CALL), S(GAME_SLOTS) } },
};

static const PlSignature turns[] = {
    { "CD .... 90 .. 20 wwww 4C .... EE .... 20 .... A6", { S(GAME_TURN) } },
    { "A2 02 86 .. 20 wwww A6 .. BD .... 30", { S(GAME_TURN) } },
};

static const PlSignature seek_calls[] = {
    { "AD wwww F0 03 ^20 wwww A2 0C A9 00 9D", { S(SEEKING), S(SEEK_CALL), S(GAME_SEEK) } },
    { "A9 00 8D .... AD .... F0 03 ^4C wwww 60", { S(SEEK_CALL), S(GAME_SEEK) } },
};

static const PlSignature halves[] = { { "BD .... 4A 9D wwww A9", { S(SLOT_HALVES) } } };

/* Each begins with PL_JUMP_SIZE bytes of whole instructions. */
static const PlSignature go_backs[] = {
    { "^A5 .. 38 E9 04 85 .. AD .... 38 E9 04", { S(GAME_GO_BACK) } },
    { "^B9 .... 8D .... A9 00 8D .... AD .... 38 E9 04", { S(GAME_GO_BACK) } },
};
// clang-format on

/* The furthest that the routine for one turn is called from the start of that for all. */
#define SLOTS_CODE_SIZE 0x80

/* A hack that has another routine called may read records in a way of its own. */
static gboolean find_slots(PlLift *lift)
{
    return PL_LIFT_FIND(lift, slots_calls) != 0 &&
           PL_LIFT_FIND(lift, turns) - pl_layout_address(lift->layout, PL_SYMBOL_GAME_SLOTS) <
               SLOTS_CODE_SIZE;
}

gboolean pl_lift_streams(PlLift *lift)
{
    PlLayout *layout = lift->layout;
    guint go_back = 0;

    if (!find_slots(lift) || PL_LIFT_FIND(lift, seek_calls) == 0)
        return FALSE;
    if (PL_LIFT_FIND(lift, go_backs) != 0) {
        go_back = pl_lift_displace(lift, PL_SYMBOL_GAME_GO_BACK, PL_JUMP_SIZE);
    } else if (!pl_layout_has(layout, PL_SYMBOL_LOOP_OFFSETS)) {
        /* A hack may have used the room of the mazes' code. Then nothing goes back. */
        pl_lift_supply_variable(lift, PL_SYMBOL_GAME_GO_BACK);
        pl_lift_supply_variable(lift, PL_SYMBOL_LOOP_ARMED);
    }
    PL_LIFT_FIND(lift, halves);
    pl_lift_supply_variable(lift, PL_SYMBOL_SLOT_HALVES);
    pl_lift_supply_variable(lift, PL_SYMBOL_SEEKING);
    pl_layout_define(layout, PL_SYMBOL_ANY_LINK_WORLD,
                     pl_layout_number(layout, PL_SYMBOL_ENDLESS_WORLD, NO_WORLD), 0);
    pl_layout_define(layout, PL_SYMBOL_POINTER_BITS,
                     pl_layout_number(layout, PL_SYMBOL_POINTER_BITS, PL_N_POINTERS - 1), 0);
    if (!pl_lift_add_module(lift, "streams"))
        return FALSE;

    pl_lift_redirect(lift, pl_layout_address(layout, PL_SYMBOL_SLOTS_CALL), PL_SYMBOL_RUN_COLUMN);
    pl_lift_redirect(lift, pl_layout_address(layout, PL_SYMBOL_SEEK_CALL), PL_SYMBOL_SEEK);
    if (go_back != 0)
        pl_lift_patch(lift, go_back, PL_JUMP_SIZE, PL_OPCODE_JMP, PL_SYMBOL_GO_BACK);
    return TRUE;
}
