#include "game/rules/pl-rule-code.h"

#include "game/layout/pl-rewriting.h"
#include "game/layout/pl-rule-symbols.h"

/* A second branch to the same place stands this far after that of the plants. */
#define NEXT_BRANCH 5

/* All that the idle routine does is to fill a variable that nothing reads. */
#define IDLE_VALUE 0xFF
#define IDLE_VARIABLE 0x06C9

/* Places of operands */
enum {
    OWN_SPEED_VARIABLE = 2,
    NEW_SPEED = 1,
    NEW_SPEED_VARIABLE = 3,
    OWN_SOUND_QUEUE = 2,
    ROOM_SOUND = 2,
    ROOM_SOUND_QUEUE = 4,
};

/* BIT does nothing here, and keeps the branch's distance. Other editors blank both bytes. */
void pl_rule_code_set_plants(PlRomWriter *writer, gboolean has_plants)
{
    const PlSymbol branch = PL_SYMBOL_PLANT_BRANCH;

    if (!has_plants && pl_layout_read(writer->layout, branch, 0) != PL_OPCODE_BIT_ZERO_PAGE)
        pl_rom_writer_set(writer, branch, 1,
                          pl_layout_read(writer->layout, branch, NEXT_BRANCH + 1) + NEXT_BRANCH);
    pl_rom_writer_set(writer, branch, 0, has_plants ? PL_OPCODE_BIT_ZERO_PAGE : PL_OPCODE_BEQ);
}

gboolean pl_rule_code_can_set_bowser_hits(const PlLayout *layout)
{
    return !pl_layout_has(layout, PL_SYMBOL_BOWSER_SPEED) ||
           pl_layout_has(layout, PL_SYMBOL_BOWSER_CALL);
}

/* The routine starts with a call of the one that follows it. Running on into that instead does the
 * same, and frees the byte of its RTS. */
void pl_rule_code_set_bowser_hits(PlRomWriter *writer, guint8 hits)
{
    const PlLayout *layout = writer->layout;
    const PlSymbol code = PL_SYMBOL_BOWSER_SPEED;
    gboolean was_own = pl_layout_read(layout, code, 0) == PL_OPCODE_LSR;
    guint8 speed = was_own ? pl_layout_read(layout, PL_SYMBOL_BOWSER_HITS, 0) / 2
                           : pl_layout_read(layout, code, NEW_SPEED);
    guint place = was_own ? OWN_SPEED_VARIABLE : NEW_SPEED_VARIABLE;
    guint8 low = pl_layout_read(layout, code, place),
           high = pl_layout_read(layout, code, place + 1);
    guint next = pl_layout_address(layout, code) + PL_BOWSER_SPEED_SIZE;
    gboolean is_own = hits / 2 == speed;
    // clang-format off
    const guint8 own_call[] = { PL_OPCODE_JSR, PL_ADDRESS_BYTES(next) };
    const guint8 own_code[] = { PL_OPCODE_LSR, PL_OPCODE_STA_ABSOLUTE, low, high, PL_OPCODE_RTS };
    const guint8 new_call[] = { PL_OPCODE_NOP, PL_OPCODE_NOP, PL_OPCODE_NOP };
    const guint8 new_code[] = { PL_OPCODE_LDA_IMMEDIATE, speed, PL_OPCODE_STA_ABSOLUTE, low, high };
    // clang-format on

    pl_rom_writer_set(writer, PL_SYMBOL_BOWSER_HITS, 0, hits);
    pl_rom_writer_set_code(writer, PL_SYMBOL_BOWSER_CALL, is_own ? own_call : new_call,
                           PL_BOWSER_CALL_SIZE);
    pl_rom_writer_set_code(writer, code, is_own ? own_code : new_code, PL_BOWSER_SPEED_SIZE);
}

gboolean pl_rule_code_can_set_injury_time(const PlLayout *layout)
{
    return !pl_layout_has(layout, PL_SYMBOL_INJURY_SOUND) ||
           pl_layout_has(layout, PL_SYMBOL_INJURY_ROOM);
}

/* The idle routine returns at once, and the sound is asked for between that and its own RTS. */
void pl_rule_code_set_injury_time(PlRomWriter *writer, guint8 time)
{
    const PlLayout *layout = writer->layout;
    const PlSymbol code = PL_SYMBOL_INJURY_SOUND, room = PL_SYMBOL_INJURY_ROOM;
    gboolean was_own = pl_layout_read(layout, code, 0) == PL_OPCODE_ASL;
    guint8 sound = was_own ? (guint8)(2 * pl_layout_read(layout, PL_SYMBOL_INJURY_TIME, 0))
                           : pl_layout_read(layout, room, ROOM_SOUND);
    guint8 queue = was_own ? pl_layout_read(layout, code, OWN_SOUND_QUEUE)
                           : pl_layout_read(layout, room, ROOM_SOUND_QUEUE);
    guint entry = pl_layout_address(layout, room) + 1;
    gboolean is_own = (guint8)(2 * time) == sound;
    // clang-format off
    const guint8 own_code[] = { PL_OPCODE_ASL, PL_OPCODE_STA_ZERO_PAGE, queue };
    const guint8 own_room[] = { PL_OPCODE_LDA_IMMEDIATE, IDLE_VALUE, PL_OPCODE_STA_ABSOLUTE, PL_ADDRESS_BYTES(IDLE_VARIABLE) };
    const guint8 new_code[] = { PL_OPCODE_JSR, PL_ADDRESS_BYTES(entry) };
    const guint8 new_room[] = { PL_OPCODE_RTS, PL_OPCODE_LDA_IMMEDIATE, sound, PL_OPCODE_STA_ZERO_PAGE, queue };
    // clang-format on

    pl_rom_writer_set(writer, PL_SYMBOL_INJURY_TIME, 0, time);
    pl_rom_writer_set_code(writer, code, is_own ? own_code : new_code, PL_INJURY_SOUND_SIZE);
    pl_rom_writer_set_code(writer, room, is_own ? own_room : new_room, PL_INJURY_ROOM_SIZE);
}
