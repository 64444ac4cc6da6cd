/* What each pipe has for itself: engine/links.s is asked as the player leaves an area, and
 * engine/plants.s as the game would put a plant in. */
#include "game/lift/pl-steps.h"
#include "nes/pl-opcodes.h"

#define S PL_TAKE

/* Each has Nintendo's way first, and the demo's last. */
// clang-format off
static const PlSignature leavings[] = {
    { "CE .... D0 .. 8C .... ^EE .. .. A9 00 8D", { S(GAME_LEAVE) } },
    { "A0 00 8C .... 8C .... 8D .... A9 00 ^8D .. .. 60", { S(GAME_LEAVE) } },
};

static const PlSignature pipe_entries[] = {
    { "C9 10 D0 .. A9 ^.. 8D .... A9 03 8D .... ~ A9 20 8D .... ^AD wwww F0",
      { S(PIPE_DEPTH), S(WARP_TEST), S(WARP_FLAG) } },
    { "B0 .. C9 ^^.. B0 .. A9 01 4C .... ^AD wwww F0 03 4C",
      { S(PIPE_DEPTH), S(WARP_DEPTH), S(WARP_TEST), S(WARP_FLAG) } },
};

/* The rule of the first level's plants has the two bytes after the ORA. */
static const PlSignature plant_tests[] = {
    { "98 48 AD .... ^0D wwww .. .. BC .. .. F0", { S(PLANT_TEST), S(PLANT_OPERAND) } },
    { "B0 .. AD .... 0D .... ^0D wwww .. .. A9 0D 20", { S(PLANT_TEST), S(PLANT_OPERAND) } },
    { "F0 .. AD .... ^0D wwww .. .. AD .... 20 .... AD .... 09 08", { S(PLANT_TEST), S(PLANT_OPERAND) } },
};

/* Upside-down pipes share this search, in whichever file their own code is. */
static const PlSignature slot_search = { "^A2 00 18 B5 .. F0 05 E8 E0 05 D0 F6 60", { S(PLANT_CALL) } };
static const PlSignature pipe_row = { "68 A8 A6 bb B9 .... 9D .... E8", { S(OBJECT_ROW) } };

static const PlSignature spawning = { "AD wwww 20 .... AD .... 09 08 8D .... A9 0D ^4C wwww",
                                      { S(OBJECT_ROW), S(PLANT_CALL), S(GAME_SPAWN) } };
// clang-format on

/* Returns: whether the instruction at @site was long enough to become a call of @routine */
static gboolean call_instead(PlLift *lift, PlSymbol site, PlSymbol routine)
{
    const guint8 long_form_bit = 0x08;
    guint address = pl_layout_address(lift->layout, site);

    if (!(lift->layout->memory[address] & long_form_bit))
        return FALSE;
    pl_lift_patch(lift, address, PL_JUMP_SIZE, PL_OPCODE_JSR, routine);
    return TRUE;
}

gboolean pl_lift_own_links(PlLift *lift)
{
    if (PL_LIFT_FIND(lift, leavings) == 0 || PL_LIFT_FIND(lift, pipe_entries) == 0)
        return FALSE;

    guint leaving = pl_lift_displace(lift, PL_SYMBOL_GAME_LEAVE, PL_JUMP_SIZE);
    pl_lift_supply_variable(lift, PL_SYMBOL_WARP_DEPTH);
    if (leaving == 0 || !pl_lift_add_module(lift, "links"))
        return FALSE;
    pl_lift_patch(lift, leaving, PL_JUMP_SIZE, PL_OPCODE_JMP, PL_SYMBOL_LEAVE);
    return call_instead(lift, PL_SYMBOL_WARP_TEST, PL_SYMBOL_TEST_WARP);
}

gboolean pl_lift_plants(PlLift *lift)
{
    gboolean searches =
        pl_lift_find(lift, &slot_search, 1) != 0 && pl_lift_find(lift, &pipe_row, 1) != 0;
    gboolean tests = PL_LIFT_FIND(lift, plant_tests) != 0;

    if ((!searches && pl_lift_find(lift, &spawning, 1) == 0) ||
        (!tests && pl_layout_get_traits(lift->layout, 0).first_pipes_empty))
        return FALSE;
    pl_lift_supply_variable(lift, PL_SYMBOL_PLANT_OPERAND);
    pl_lift_supply_variable(lift, PL_SYMBOL_GAME_SPAWN);
    if (!pl_lift_add_module(lift, "plants"))
        return FALSE;

    pl_lift_patch(lift, pl_layout_address(lift->layout, PL_SYMBOL_PLANT_CALL), PL_JUMP_SIZE,
                  PL_OPCODE_JMP, searches ? PL_SYMBOL_FIND_PLANT_SLOT : PL_SYMBOL_SPAWN_PLANT);
    return !tests || call_instead(lift, PL_SYMBOL_PLANT_TEST, PL_SYMBOL_TEST_PLANT);
}
