/* An area's own maze checks: engine/mazes.s is asked before the game looks in its table. That table
 * stays as it is, so Expand changes no maze. */
#include "game/lift/pl-steps.h"
#include "nes/pl-opcodes.h"

#define S PL_TAKE

/* Nintendo's way: the read of BUILD_X once a check is armed, and what follows a failure. */
static const PlSignature armed_test = { "AD .... F0 .. ^AD .. .. D0 .. A0 .. 88 30",
                                        { S(CHECK_TEST) } };
static const PlSignature clearing = { "^A2 04 20 .... CA 10 FA 8D .... A6 .. 60",
                                      { S(CLEAR_ENEMIES) } };

/* The demo's read of BUILD_X is too short for a call, so the test before it goes too. */
static const PlSignature whole_test = { "^AD .. .. F0 .. A5 .. D0 .. A0 .. B9 .... CD",
                                        { S(CHECK_TEST) } };
#define WHOLE_TEST_SIZE 7

static gboolean add_tables(PlLift *lift)
{
    guint bank = pl_lift_take_bank(lift);
    guint window = pl_layout_address(lift->layout, PL_SYMBOL_BANK_WINDOW);

    if (bank == 0)
        return FALSE;
    pl_layout_define(lift->layout, PL_SYMBOL_CHECK_BANK, bank, 0);
    for (PlSymbol table = PL_SYMBOL_CHECK_FIRSTS; table <= PL_SYMBOL_CHECK_OFFSETS; table++) {
        guint offset = (table - PL_SYMBOL_CHECK_FIRSTS) * PL_TABLE_REACH;

        memset(pl_lift_get_bank(lift, bank) + offset, 0, PL_TABLE_REACH);
        pl_layout_define(lift->layout, table, window + offset, PL_TABLE_REACH);
        lift->layout->symbols[table].banking.banks[window / PL_BANK_SIZE] = bank + 1;
    }
    return TRUE;
}

static gboolean supply_empty_routine(PlLift *lift, PlSymbol routine)
{
    guint address = pl_lift_take_room(lift, 1);

    if (address == 0)
        return FALSE;
    lift->layout->memory[address] = PL_OPCODE_RTS;
    pl_layout_define(lift->layout, routine, address, 0);
    return TRUE;
}

gboolean pl_lift_mazes(PlLift *lift)
{
    PlLayout *layout = lift->layout;
    gboolean is_armed = pl_lift_find(lift, &armed_test, 1) != 0;

    /* jGreatEd's checks hold in every world, and an area's own are each for one. */
    if (!pl_layout_has(layout, PL_SYMBOL_LOOP_OFFSETS) || pl_layout_has(layout, PL_SYMBOL_LOOP_KEY))
        return FALSE;
    if (is_armed ? pl_lift_find(lift, &clearing, 1) == 0
                 : pl_lift_find(lift, &whole_test, 1) == 0 ||
                       !supply_empty_routine(lift, PL_SYMBOL_CLEAR_ENEMIES))
        return FALSE;
    layout->symbols[PL_SYMBOL_CHECK_SERIES] = layout->symbols[PL_SYMBOL_SERIES];
    pl_lift_supply_variable(lift, PL_SYMBOL_CHECK_SERIES);
    if (!add_tables(lift) || !pl_lift_add_module(lift, "mazes"))
        return FALSE;

    pl_lift_patch(lift, pl_layout_address(layout, PL_SYMBOL_CHECK_TEST),
                  is_armed ? PL_JUMP_SIZE : WHOLE_TEST_SIZE, PL_OPCODE_JSR,
                  is_armed ? PL_SYMBOL_MAKE_ARMED_CHECK : PL_SYMBOL_MAKE_CHECK);
    return TRUE;
}
