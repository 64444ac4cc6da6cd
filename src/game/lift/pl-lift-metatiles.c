/* New metatiles: each group moves to where it can have all its 64, and the game asks a table of
 * flags what one does. */
#include "game/art/pl-metatiles.h"
#include "game/layout/pl-behaviour.h"
#include "game/layout/pl-metatile-symbols.h"
#include "game/lift/pl-steps.h"
#include "nes/pl-opcodes.h"
#include "rom/pl-bytes.h"

#define S PL_TAKE
#define GROUP_BYTES (PL_METATILE_GROUP_SIZE * PL_METATILE_TILES)
#define COMPARISON_SIZE 2   /* and that of a branch */
#define LEAST_COMPARISONS 4 /* whose bytes MEET_ANYONE takes */
#define MOST_COMPARISONS 16
#define PAGE_BYTES 0x100

/** An instruction of the game, which the signature marks, and where it is to lead. */
typedef struct {
    PlSignature signature;
    guint8 opcode;
    PlSymbol target;
    PlSymbol old_table; /* if not 0, it must have called the usual routine that asks this */
} Hook;

// clang-format off
static const Hook hooks[] = {
    { { "84 00 ^BD .... 29 C0 0A 2A 2A A8 BD .... D9 .... B0 02 A9 00 ^A4 00",
        { S(LAST_PATCH), S(GAME_STORE_CELL) } }, PL_OPCODE_JMP, PL_SYMBOL_TO_GRID },
    { { "A4 04 C0 04 90 .. ^20 .... B0 .. AC .... F0 .. AC .... D0 .. 20 .... 4C wwww",
        { S(LAST_PATCH), S(GAME_CHECK_FEET) } },
      PL_OPCODE_JSR, PL_SYMBOL_MEET_HEAD, PL_SYMBOL_SOLID_MINIMUM },
    { { "4C .... ^20 .... B0 .. AC .... 30 .. C9 .. D0 03 4C .... 20 .... F0 .. AC .... D0 .. A4 04 C0 bb",
        { S(LAST_PATCH), S(LANDING_DEPTH) } },
      PL_OPCODE_JSR, PL_SYMBOL_MEET_FEET, PL_SYMBOL_CLIMB_MINIMUM },
    { { "C9 .. F0 .. ^20 .... 90 .. A4 EB C8", { S(LAST_PATCH) } },
      PL_OPCODE_JSR, PL_SYMBOL_MEET_SHOULDER, PL_SYMBOL_CLIMB_MINIMUM },
    { { "D0 .. ^C6 00 D0 .. 60 20 .... F0 .. ^20 .... 90 03 4C wwww",
        { S(GAME_NEXT_SIDE), S(LAST_PATCH), S(GAME_CLIMB) } },
      PL_OPCODE_JSR, PL_SYMBOL_MEET_SIDE, PL_SYMBOL_CLIMB_MINIMUM },
    { { "^20 wwww EE .... DE .... 60", { S(LAST_PATCH), S(GAME_REDRAW) } },
      PL_OPCODE_JSR, PL_SYMBOL_REDRAW_BLOCK },
};

/* A fireball's call of the routine that says what enemies pass through. */
static const PlSignature passable = { "C9 18 90 .. 20 .... F0 .. 20 wwww F0", { S(LAST_PATCH) } };

static const PlSignature needs[] = {
    { "AC wwww C8 20 .... 88 98 18 69 0A", { S(REDRAW_OFFSET) } },
    { "86 00 84 01 0A 0A AA A0 20" },
    { "B1 06 85 03 A4 04 68" },
    { "A6 08 C9 00 60" },
    { "A4 04 C0 06 90 .. C0 0A 90" },
};

/* The sequels ask for the star too. */
static const PlSignature hurts[] = {
    { "^AD .... 0D .... D0 .. AE .... F0 .. 8D .... A9 08 8D", { S(GAME_HURT) } },
    { "^AD .... D0 .. AE .... F0 .. 8D .... A9 08 8D", { S(GAME_HURT) } },
};

static const Hook demo_hooks[] = {
    { { "^8D .... 0A 2A 2A 29 03 A8 AD .... D9 .... B0 02 A9 00 60", { S(LAST_PATCH) } },
      PL_OPCODE_JMP, PL_SYMBOL_TO_GRID },
    { { "A9 00 8D wwww A8 ^B9 wwww 60", { S(PROBED_METATILE), S(LAST_PATCH), S(METATILE_CLASSES) } },
      PL_OPCODE_JMP, PL_SYMBOL_MEET_ANYONE },
    { { "^20 wwww F0 .. 30 .. C9 01 F0 .. C9 04", { S(LAST_PATCH), S(GAME_PROBE) } },
      PL_OPCODE_JSR, PL_SYMBOL_MEET_SIDE },
};

static const PlSignature demo_needs[] = {
    { "^AD .... C9 08 D0 .. AD .... 0D .... D0 .. AD", { S(GAME_HURT) } },
    { "AD wwww 29 04 8D .... 60 A9 00 8D", { S(HERO_BUTTONS) } },
};
// clang-format on

/* The tables */

static guint8 *add_table(PlLift *lift, PlSymbol table, guint size)
{
    guint address = pl_lift_take_room(lift, size);

    pl_layout_define(lift->layout, table, address, size);
    return address != 0 ? lift->layout->memory + address : NULL;
}

static gboolean has_usual_groups(const PlLayout *layout)
{
    return pl_metatiles_can_be_added(layout) &&
           pl_layout_has(layout, PL_SYMBOL_COLLISION_MINIMUM) &&
           !pl_layout_is_switched(layout, PL_SYMBOL_METATILE_GROUPS_LOW,
                                  pl_layout_address(layout, PL_SYMBOL_METATILE_GROUPS_LOW));
}

static gboolean reaches(const PlLayout *layout, PlSymbol table, guint8 metatile)
{
    return pl_layout_has(layout, table) &&
           metatile >= pl_layout_read(layout, table, metatile / PL_METATILE_GROUP_SIZE);
}

static guint8 find_flags(const PlLayout *layout, guint8 metatile)
{
    return PL_FLAG_BLOCKS |
           (reaches(layout, PL_SYMBOL_COLLISION_MINIMUM, metatile) ? 0 : PL_STAND_IN_AIR) |
           (reaches(layout, PL_SYMBOL_SOLID_MINIMUM, metatile) ? PL_FLAG_FIRM : 0) |
           (reaches(layout, PL_SYMBOL_CLIMB_MINIMUM, metatile) ? PL_FLAG_CLIMB : 0);
}

static void point_at_groups(PlLayout *layout)
{
    guint stride = pl_layout_stride(layout, PL_SYMBOL_METATILE_GROUPS_LOW);

    for (guint group = 0; group < PL_N_METATILE_GROUPS; group++) {
        guint address = pl_layout_address(layout, PL_SYMBOL_METATILE_TILES) + group * GROUP_BYTES;
        guint16 low = pl_layout_address(layout, PL_SYMBOL_METATILE_GROUPS_LOW) + group * stride;
        guint16 high = pl_layout_address(layout, PL_SYMBOL_METATILE_GROUPS_HIGH) + group * stride;

        layout->memory[low] = address & G_MAXUINT8;
        layout->memory[high] = address >> 8;
    }
}

/* All that a number can reach is copied, so that one without a metatile looks as it did. */
static gboolean add_tables(PlLift *lift)
{
    PlLayout *layout = lift->layout;
    guint8 counts[PL_N_METATILE_GROUPS];
    const guint8 numbers[PL_N_STAND_INS] = {
        [PL_STAND_IN_COIN] =
            pl_layout_read(layout, PL_SYMBOL_TABLE(PL_TABLE_COIN_METATILES), PL_AREA_OVERWORLD),
        [PL_STAND_IN_COIN_BLOCK] = pl_catalogue_get(layout->catalogue)->metatiles->question_block,
        [PL_STAND_IN_POWER_UP_BLOCK] =
            pl_layout_read(layout, PL_SYMBOL_TABLE(PL_TABLE_ITEM_BLOCK_METATILES), 0),
    };

    for (guint group = 0; group < PL_N_METATILE_GROUPS; group++)
        counts[group] = pl_metatiles_count_old(layout, group);

    /* A read across the edge of a page takes a cycle more. */
    pl_lift_take_room(lift, -lift->room.start % PAGE_BYTES);

    guint8 *tiles = add_table(lift, PL_SYMBOL_METATILE_TILES, PL_N_METATILE_GROUPS * GROUP_BYTES);
    guint8 *flags = add_table(lift, PL_SYMBOL_METATILE_FLAGS, PL_N_METATILES);
    guint8 *old_counts = add_table(lift, PL_SYMBOL_OLD_METATILE_COUNTS, sizeof counts);
    guint8 *stand_ins = add_table(lift, PL_SYMBOL_STAND_INS, PL_N_STAND_INS - PL_STAND_IN_AIR);
    if (tiles == NULL || flags == NULL || old_counts == NULL || stand_ins == NULL)
        return FALSE;

    for (gsize metatile = 0; metatile < PL_N_METATILES; metatile++) {
        memcpy(tiles + metatile * PL_METATILE_TILES,
               pl_layout_read_metatile(layout, metatile).tiles, PL_METATILE_TILES);
        flags[metatile] = find_flags(layout, metatile);
    }
    memcpy(old_counts, counts, sizeof counts);
    memcpy(stand_ins, numbers + PL_STAND_IN_AIR, PL_N_STAND_INS - PL_STAND_IN_AIR);
    point_at_groups(layout);
    return TRUE;
}

/* The code */

static gboolean find_all(PlLift *lift, const PlSignature *signatures, gsize n_signatures)
{
    for (gsize i = 0; i < n_signatures; i++) {
        if (pl_lift_find(lift, &signatures[i], 1) == 0)
            return FALSE;
    }
    return TRUE;
}

/* A hack that has a routine of its own called there has behaviours of its own. */
static gboolean calls_usual(const PlLayout *layout, guint call, PlSymbol table)
{
    const PlCodeBlock block = { layout->memory, { 0, PL_ADDRESS_SPACE } };
    guint values[PL_MAX_CAPTURES];

    return pl_layout_has(layout, table) &&
           pl_pattern_matches_at("20 .... DD wwww 60", &block,
                                 pl_read_word(layout->memory + call + 1), values) &&
           values[0] == pl_layout_address(layout, table);
}

/* Returns: whether the game has each of @list, whose addresses are then in @places */
static gboolean find_hooks(PlLift *lift, const Hook *list, gsize count, guint *places)
{
    for (gsize i = 0; i < count; i++) {
        if (pl_lift_find(lift, &list[i].signature, 1) == 0)
            return FALSE;
        places[i] = pl_layout_address(lift->layout, PL_SYMBOL_LAST_PATCH);
        if (places[i] + PL_JUMP_SIZE > PL_ADDRESS_SPACE ||
            (list[i].old_table != 0 && !calls_usual(lift->layout, places[i], list[i].old_table)))
            return FALSE;
    }
    return TRUE;
}

static gboolean add_module(PlLift *lift, const char *name, const Hook *list, gsize count,
                           const guint *places)
{
    if (!pl_lift_add_module(lift, name))
        return FALSE;
    for (gsize i = 0; i < count; i++)
        pl_lift_patch(lift, places[i], PL_JUMP_SIZE, list[i].opcode, list[i].target);
    return TRUE;
}

/* The routine at @address compares a metatile with each that lets enemies pass.
 * Returns: whether it does nothing else */
static gboolean list_passable(PlLayout *layout, guint address)
{
    guint8 *flags = layout->memory + pl_layout_address(layout, PL_SYMBOL_METATILE_FLAGS);
    const guint step = 2 * COMPARISON_SIZE;

    for (guint at = address; at < MIN(address + MOST_COMPARISONS * step, PL_ADDRESS_SPACE - step);
         at += step) {
        const guint8 *code = layout->memory + at;

        if (code[0] != PL_OPCODE_CMP_IMMEDIATE)
            return FALSE;
        flags[code[1]] &= ~PL_FLAG_BLOCKS;
        if (code[COMPARISON_SIZE] != PL_OPCODE_BEQ)
            return code[COMPARISON_SIZE] == PL_OPCODE_RTS &&
                   at >= address + (LEAST_COMPARISONS - 1) * step;
    }
    return FALSE;
}

/* The game adds a column to the address of a grid, in which those bits are clear. Without the
 * addition each probe is 2 cycles quicker, which pays for what other modules add to a frame. */
static void quicken_probes(PlLift *lift)
{
    static const PlSignature addition = { "85 07 68 29 0F 18 ^79 .... 85 06 60",
                                          { S(LAST_PATCH) } };
    const guint8 or_by_y = 0x19, column_bits = 0x0F;
    const gsize size = 6; /* from the mark on */

    if (pl_lift_find(lift, &addition, 1) == 0)
        return;

    guint8 *memory = lift->layout->memory;
    guint8 *code = memory + pl_layout_address(lift->layout, PL_SYMBOL_LAST_PATCH);
    guint16 grids = pl_read_word(code + 1);
    if (((memory[grids] | memory[(guint16)(grids + 1)]) & column_bits) != 0)
        return;
    code[0] = or_by_y;
    memmove(code - 1, code, size);
}

static gboolean change_game(PlLift *lift)
{
    PlLayout *layout = lift->layout;
    guint places[G_N_ELEMENTS(hooks)];

    if (!find_hooks(lift, hooks, G_N_ELEMENTS(hooks), places) ||
        !find_all(lift, needs, G_N_ELEMENTS(needs)) ||
        pl_lift_find(lift, hurts, G_N_ELEMENTS(hurts)) == 0 || !find_all(lift, &passable, 1))
        return FALSE;

    guint routine = pl_layout_address(layout, PL_SYMBOL_LAST_PATCH);
    if (!list_passable(layout, routine) ||
        !add_module(lift, "blocks", hooks, G_N_ELEMENTS(hooks), places))
        return FALSE;
    memmove(layout->memory + routine,
            layout->memory + pl_layout_address(layout, PL_SYMBOL_MEET_ANYONE),
            pl_layout_size(layout, PL_SYMBOL_MEET_ANYONE));
    quicken_probes(lift);
    return TRUE;
}

static gboolean change_demo(PlLift *lift)
{
    guint places[G_N_ELEMENTS(demo_hooks)];

    return find_hooks(lift, demo_hooks, G_N_ELEMENTS(demo_hooks), places) &&
           find_all(lift, demo_needs, G_N_ELEMENTS(demo_needs)) &&
           add_module(lift, "demo-blocks", demo_hooks, G_N_ELEMENTS(demo_hooks), places);
}

gboolean pl_lift_metatiles(PlLift *lift)
{
    if (!has_usual_groups(lift->layout) || !add_tables(lift))
        return FALSE;
    return lift->layout->catalogue == PL_CATALOGUE_PLUMB_BOB ? change_demo(lift)
                                                             : change_game(lift);
}
