#include "game/model/pl-first-world.h"

#include "game/layout/pl-rewriting.h"
#include "game/layout/pl-rule-symbols.h"

/* Places of operands, in the game's own code and in the new. */
enum {
    OWN_CONTINUE = 4,
    OWN_SET_WORLD = 7,
    OWN_LOAD_AREA = 10,
    NEW_CONTINUE = 7,
    ROOM_WORLD = 3,
    ROOM_SET_WORLD = 5,
    ROOM_LOAD_AREA = 8,
    SEQUEL_WORLD = 6,
};

/* The operands of the dead routine that makes the room. */
#define DEAD_SLOT 13
#define DEAD_ADDER 27
#define DEAD_JUMP_DISTANCE 17

static guint read_address(const PlLayout *layout, PlSymbol code, guint place)
{
    return pl_layout_read(layout, code, place) | pl_layout_read(layout, code, place + 1) << 8;
}

/* The first game. Start keeps the world that B has picked, and with A it takes the one in which the
 * last game ended. The new code puts the first world in the place of a 0 from either. */

static gboolean is_room_used(const PlLayout *layout)
{
    return pl_layout_read(layout, PL_SYMBOL_START_ROOM, 0) == PL_OPCODE_BNE;
}

static void write_start(PlRomWriter *writer, guint world)
{
    const PlLayout *layout = writer->layout;
    gboolean is_new = is_room_used(layout);
    PlSymbol calls = is_new ? PL_SYMBOL_START_ROOM : PL_SYMBOL_START_CODE;
    guint room = pl_layout_address(layout, PL_SYMBOL_START_ROOM);
    guint picked = pl_layout_address(layout, PL_SYMBOL_WORLD);
    guint ended = read_address(layout, PL_SYMBOL_START_CODE, is_new ? NEW_CONTINUE : OWN_CONTINUE);
    guint set_world = read_address(layout, calls, is_new ? ROOM_SET_WORLD : OWN_SET_WORLD);
    guint load_area = read_address(layout, calls, is_new ? ROOM_LOAD_AREA : OWN_LOAD_AREA);
    // clang-format off
    const guint8 own_code[PL_START_CODE_SIZE] = {
        PL_OPCODE_ASL,
        PL_OPCODE_BCC, 6,
        PL_OPCODE_LDA_ABSOLUTE, PL_ADDRESS_BYTES(ended),
        PL_OPCODE_JSR, PL_ADDRESS_BYTES(set_world),
        PL_OPCODE_JSR, PL_ADDRESS_BYTES(load_area),
    };
    const guint8 own_room[PL_START_ROOM_SIZE] = {
        PL_OPCODE_TXA,
        PL_OPCODE_CLC,
        PL_OPCODE_ADC_IMMEDIATE, DEAD_SLOT,
        PL_OPCODE_TAX,
        PL_OPCODE_LDY_IMMEDIATE, DEAD_ADDER,
        PL_OPCODE_JMP, PL_ADDRESS_BYTES(room + DEAD_JUMP_DISTANCE),
    };
    const guint8 new_code[PL_START_CODE_SIZE] = {
        PL_OPCODE_ASL,
        PL_OPCODE_LDA_ABSOLUTE, PL_ADDRESS_BYTES(picked),
        PL_OPCODE_BCC, 3,
        PL_OPCODE_LDA_ABSOLUTE, PL_ADDRESS_BYTES(ended),
        PL_OPCODE_JSR, PL_ADDRESS_BYTES(room),
    };
    const guint8 new_room[PL_START_ROOM_SIZE] = {
        PL_OPCODE_BNE, 2,
        PL_OPCODE_LDA_IMMEDIATE, world,
        PL_OPCODE_JSR, PL_ADDRESS_BYTES(set_world),
        PL_OPCODE_JMP, PL_ADDRESS_BYTES(load_area),
    };
    // clang-format on

    pl_rom_writer_set_code(writer, PL_SYMBOL_START_CODE, world > 0 ? new_code : own_code,
                           PL_START_CODE_SIZE);
    pl_rom_writer_set_code(writer, PL_SYMBOL_START_ROOM, world > 0 ? new_room : own_room,
                           PL_START_ROOM_SIZE);
}

/* The sequels. Start clears the world and the level, which the title screen has cleared already.
 * The new code sets the world instead, unless the lettered worlds were asked for. */

static void write_sequel_start(PlRomWriter *writer, guint world)
{
    const PlLayout *layout = writer->layout;
    guint variable = pl_layout_address(layout, PL_SYMBOL_WORLD);
    // clang-format off
    const guint8 own_code[PL_SEQUEL_START_CODE_SIZE] = {
        PL_OPCODE_LDA_IMMEDIATE, 0,
        PL_OPCODE_STA_ABSOLUTE, PL_ADDRESS_BYTES(variable),
        PL_OPCODE_LDA_IMMEDIATE, 0,
        PL_OPCODE_STA_ABSOLUTE, PL_ADDRESS_BYTES(pl_layout_address(layout, PL_SYMBOL_LEVEL)),
    };
    const guint8 new_code[PL_SEQUEL_START_CODE_SIZE] = {
        PL_OPCODE_LDA_ABSOLUTE, PL_ADDRESS_BYTES(pl_layout_address(layout, PL_SYMBOL_SERIES)),
        PL_OPCODE_BNE, 5,
        PL_OPCODE_LDA_IMMEDIATE, world,
        PL_OPCODE_STA_ABSOLUTE, PL_ADDRESS_BYTES(variable),
    };
    // clang-format on

    pl_rom_writer_set_code(writer, PL_SYMBOL_SEQUEL_START_CODE, world > 0 ? new_code : own_code,
                           PL_SEQUEL_START_CODE_SIZE);
}

/* Any game */

static gboolean has(const PlLayout *layout, PlSymbol symbol)
{
    return pl_layout_locate_entry(layout, symbol, 0) >= 0;
}

gboolean pl_first_world_can_change(const PlLayout *layout)
{
    return has(layout, PL_SYMBOL_FIRST_WORLD) || has(layout, PL_SYMBOL_SEQUEL_START_CODE) ||
           (has(layout, PL_SYMBOL_START_CODE) && has(layout, PL_SYMBOL_START_ROOM));
}

guint pl_first_world_read(const PlLayout *layout)
{
    if (!pl_first_world_can_change(layout))
        return 0;
    if (has(layout, PL_SYMBOL_FIRST_WORLD))
        return pl_layout_read(layout, PL_SYMBOL_FIRST_WORLD, 0);
    if (!has(layout, PL_SYMBOL_SEQUEL_START_CODE))
        return is_room_used(layout) ? pl_layout_read(layout, PL_SYMBOL_START_ROOM, ROOM_WORLD) : 0;
    if (pl_layout_read(layout, PL_SYMBOL_SEQUEL_START_CODE, 0) != PL_OPCODE_LDA_ABSOLUTE)
        return 0;
    return pl_layout_read(layout, PL_SYMBOL_SEQUEL_START_CODE, SEQUEL_WORLD);
}

void pl_first_world_write(PlRomWriter *writer, guint world)
{
    g_return_if_fail(pl_first_world_can_change(writer->layout));

    if (has(writer->layout, PL_SYMBOL_FIRST_WORLD))
        pl_rom_writer_set(writer, PL_SYMBOL_FIRST_WORLD, 0, world);
    else if (has(writer->layout, PL_SYMBOL_SEQUEL_START_CODE))
        write_sequel_start(writer, world);
    else
        write_start(writer, world);
}

void pl_game_limit_first_world(PlGame *game, guint last)
{
    if (pl_first_world_read(pl_game_get_layout(game)) <= last)
        return;

    PlRomWriter writer = { pl_game_get_layout(game), pl_game_copy_rom_data(game) };
    pl_first_world_write(&writer, last);
    pl_game_take_rom_data(game, writer.bytes);
}
