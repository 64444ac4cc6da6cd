#include "game/parts/pl-early-end.h"

#include "nes/pl-opcodes.h"

/* Places from PL_SYMBOL_ENDING_TEST on. Either test leaves the carry set to end the game, and is
 * followed by a branch, a load, and a store into the world's number. */
#define OWN_SERIES_OPERAND 1
#define NEW_WORLD_OPERAND 1
#define NEW_SERIES_OPERAND 3
#define STORE_OPERAND 15
#define PAST_THE_STORE 12 /* from the game's own branch */
#define PAST_WORLD_D 3    /* from the new one */

#define WORLD_D 3

static guint8 read_byte(const PlLayout *layout, guint index)
{
    return pl_layout_read(layout, PL_SYMBOL_ENDING_TEST, index);
}

static gboolean is_rewritten(const PlLayout *layout)
{
    return pl_layout_has(layout, PL_SYMBOL_ENDING_TEST) &&
           read_byte(layout, 0) == PL_OPCODE_CPY_IMMEDIATE;
}

guint pl_early_end_read(const PlLayout *layout, guint usual)
{
    guint world = read_byte(layout, NEW_WORLD_OPERAND);

    return is_rewritten(layout) && world < PL_WORLD_8 ? world : usual;
}

void pl_early_end_write(PlRomWriter *writer, guint world)
{
    const PlLayout *layout = writer->layout;
    guint series = is_rewritten(layout) ? NEW_SERIES_OPERAND : OWN_SERIES_OPERAND;
    guint8 series_low = read_byte(layout, series), series_high = read_byte(layout, series + 1);
    // clang-format off
    const guint8 own[PL_ENDING_TEST_SIZE] = {
        PL_OPCODE_LDA_ABSOLUTE, series_low, series_high,
        PL_OPCODE_BEQ, PAST_THE_STORE,
        PL_OPCODE_LDA_ABSOLUTE, read_byte(layout, STORE_OPERAND), read_byte(layout, STORE_OPERAND + 1),
        PL_OPCODE_CMP_IMMEDIATE, WORLD_D,
    };
    /* Y holds the world. */
    const guint8 early[PL_ENDING_TEST_SIZE] = {
        PL_OPCODE_CPY_IMMEDIATE, world,
        PL_OPCODE_LDA_ABSOLUTE, series_low, series_high,
        PL_OPCODE_BEQ, PAST_WORLD_D,
        PL_OPCODE_CPY_IMMEDIATE, WORLD_D,
        PL_OPCODE_NOP,
    };
    // clang-format on

    for (guint i = 0; i < PL_ENDING_TEST_SIZE; i++)
        pl_rom_writer_set(writer, PL_SYMBOL_ENDING_TEST, i, (world < PL_WORLD_8 ? early : own)[i]);
}
