/* An area's own time, colours and set of tiles. Each module stands in for a few single instructions
 * of the game, with which it goes on in an area that has none of its own. */
#include "game/layout/pl-colour-symbols.h"
#include "game/lift/pl-steps.h"
#include "nes/pl-opcodes.h"

#define S PL_TAKE
#define S_PLUS PL_TAKE_PLUS

#define N_FORMS 2
#define COIN_SLOT 13
#define CHR_BANK_SIZE 0x400
#define MAX_CHR_SIZE 0x40000

/** An instruction of PL_JUMP_SIZE bytes, which becomes a call of @hook. */
typedef struct {
    PlSymbol hook;
    PlSymbol site;              /* afterwards, a routine that does what the instruction did */
    PlSignature forms[N_FORMS]; /* Nintendo's, and the demo's; each captures @site */
} Hook;

#define MAX_HOOKS 4

// clang-format off
static const Hook time_hook = { PL_SYMBOL_GET_TIMER, PL_SYMBOL_GAME_GET_TIMER, {
    { "^AC .. .. F0 .. AD wwww F0 .. B9 .... 8D wwww A9 01 8D .... # 4A 8D",
      { S(GAME_GET_TIMER), S(LOAD_TIMER), S(TIMER_DIGITS), S_PLUS(TIMER_LEAD, 1) } },
    { "AD wwww F0 .. ^AC .. .. F0 .. B9 .... 8D wwww A9 00 8D .... # 8D",
      { S(LOAD_TIMER), S(GAME_GET_TIMER), S(TIMER_DIGITS), S(TIMER_LEAD) } },
} };

/* The demo sets its timer before it shows the lives, which is too soon for the jingle. */
static const PlSignature hurries[N_FORMS] = {
    { "88 D0 .. AD .... 0D .... D0 .. A9 ^.. 8D wwww", { S(HURRY_SIGNAL), S(HURRY_CUE) } },
    { "A2 00 C9 40 D0 02 A2 ^.. 8E wwww", { S(HURRY_SIGNAL), S(HURRY_CUE) } },
};

static const Hook colour_hooks[] = {
    { PL_SYMBOL_GET_STYLE, PL_SYMBOL_GAME_GET_STYLE, {
        { "^AD .. .. C9 01 D0 05 A9 0B 8D", { S(GAME_GET_STYLE) } },
        { "^AD .. .. C9 01 D0 05 A0 0B 20", { S(GAME_GET_STYLE) } } } },
    { PL_SYMBOL_GET_BACKDROP, PL_SYMBOL_GAME_GET_BACKDROP, {
        { "D0 03 AC .. .. ^B9 .. .. 9D .... A9 3F 9D", { S(GAME_GET_BACKDROP) } },
        { "D0 03 AC .. .. ^B9 .. .. 4C", { S(GAME_GET_BACKDROP) } } } },
    { PL_SYMBOL_GET_GLINT, PL_SYMBOL_GAME_GET_GLINT, {
        { "AE .... AC .... ^B9 .. .. 9D wwww AD .... # 18 69 07",
          { S(GAME_GET_GLINT), S_PLUS(COLOUR_TARGET, -1), S_PLUS(COLOURS_QUEUED, TRUE) } },
        { "AC .. .. ^B9 .. .. 8D wwww A9 01 8D .. .. # 60",
          { S(GAME_GET_GLINT), S_PLUS(COLOUR_TARGET, -COIN_SLOT), S(COLOURS_QUEUED) } } } },
    { PL_SYMBOL_COLOUR_BOSS, PL_SYMBOL_GAME_COLOUR_BOSS, {
        { "A9 08 ^8D .. .. A4 00 BE", { S(GAME_COLOUR_BOSS) } },
        { "A0 08 ^20 .. .. AD .. .. 4C", { S(GAME_COLOUR_BOSS) } } } },
};

/* It counts on X and the carry as the loop before it leaves them. */
static const PlSignature cycle_tail = {
    "0A 0A A8 B9 .. .. 9D .. .. C8 E8 C6 .. 10 F4 "
    "AE .. .. AC wwww B9 .. .. 9D .. .. AD .. .. 18 69 07 8D .. .. EE .. .. AD .. .. ^C9",
    { S(CYCLE_STEP), S(CYCLE_END) } };
#define CYCLE_TAIL_SIZE 27
#define OPCODE_CPY_IMMEDIATE 0xC0

static const Hook tile_hooks[] = {
    { PL_SYMBOL_SHOW_AREA, PL_SYMBOL_GAME_SHOW_AREA, {
        { "^AC .. .. BE .. .. 8E .... 4C", { S(GAME_SHOW_AREA) } },
        { "^20 .. .. 20 .. .. 20 .. .. A9 00 8D .... A9 01 8D .... A9 03 8D",
          { S(GAME_SHOW_AREA) } } } },
    { PL_SYMBOL_SHOW_CARD, PL_SYMBOL_GAME_SHOW_CARD, {
        { "A9 .. 8D .... ^20 .. .. 68 8D .... 68 8D", { S(GAME_SHOW_CARD) } },
        { "20 .. .. ^20 .. .. A9 00 8D .... 8D .... 8D .... 20 .. .. AE",
          { S(GAME_SHOW_CARD) } } } },
};
// clang-format on
G_STATIC_ASSERT(G_N_ELEMENTS(colour_hooks) <= MAX_HOOKS && G_N_ELEMENTS(tile_hooks) <= MAX_HOOKS);

/* Returns: the address of the instruction, or 0 */
static guint set_aside(PlLift *lift, const Hook *hook)
{
    guint8 *memory = lift->layout->memory;
    guint copy = pl_lift_take_room(lift, PL_JUMP_SIZE + 1);

    if (copy == 0 || pl_lift_find(lift, hook->forms, N_FORMS) == 0)
        return 0;

    guint site = pl_layout_address(lift->layout, hook->site);
    memcpy(memory + copy, memory + site, PL_JUMP_SIZE);
    memory[copy + PL_JUMP_SIZE] = PL_OPCODE_RTS;
    pl_layout_define(lift->layout, hook->site, copy, 0);
    return site;
}

static gboolean add_hooked(PlLift *lift, const char *module, const Hook *hooks, guint n_hooks)
{
    guint sites[MAX_HOOKS];

    for (guint i = 0; i < n_hooks; i++) {
        sites[i] = set_aside(lift, &hooks[i]);
        if (sites[i] == 0)
            return FALSE;
    }
    if (!pl_lift_add_module(lift, module))
        return FALSE;
    for (guint i = 0; i < n_hooks; i++)
        pl_lift_patch(lift, sites[i], PL_JUMP_SIZE, PL_OPCODE_JSR, hooks[i].hook);
    return TRUE;
}

gboolean pl_lift_time(PlLift *lift)
{
    /* A hack may never hurry. */
    pl_lift_find(lift, hurries, N_FORMS);
    pl_lift_supply_variable(lift, PL_SYMBOL_HURRY_SIGNAL);
    pl_lift_supply_variable(lift, PL_SYMBOL_HURRY_CUE);
    return add_hooked(lift, "time", &time_hook, 1);
}

/* The cards are told by a colour mode that no area has. */
gboolean pl_lift_colours(PlLift *lift)
{
    PlLayout *layout = lift->layout;
    guint card = pl_layout_has(layout, PL_SYMBOL_CARD_BACKDROP)
                     ? pl_layout_read(layout, PL_SYMBOL_CARD_BACKDROP, 0)
                     : PL_AREA_UNDERGROUND;
    gboolean has_tail = pl_lift_find(lift, &cycle_tail, 1) != 0;

    pl_layout_define(layout, PL_SYMBOL_CARD_MODE, card, 0);
    pl_lift_supply_variable(lift, PL_SYMBOL_CYCLE_STEP);
    pl_lift_supply_variable(lift, PL_SYMBOL_CYCLE_END);
    if (card == 0 || card >= PL_COLOURS_NIGHT ||
        !add_hooked(lift, "colours", colour_hooks, G_N_ELEMENTS(colour_hooks)))
        return FALSE;
    if (has_tail) {
        guint end = pl_layout_address(layout, PL_SYMBOL_CYCLE_END);

        pl_lift_patch(lift, end - CYCLE_TAIL_SIZE, CYCLE_TAIL_SIZE, PL_OPCODE_JMP,
                      PL_SYMBOL_QUEUE_GLINT);
        layout->memory[end] = OPCODE_CPY_IMMEDIATE;
    }
    return TRUE;
}

/* The size of a real chip is a power of two. */
gboolean pl_lift_tile_sets(PlLift *lift)
{
    guint start = lift->chr->len;
    guint end = 1U << g_bit_storage(start + (PL_N_TILE_SETS - 1) * PL_TILES_SIZE - 1);

    if (start == 0 || start % PL_TILES_SIZE != 0 || end > MAX_CHR_SIZE)
        return FALSE;
    g_byte_array_set_size(lift->chr, end);
    memset(lift->chr->data + start, 0, end - start);
    pl_layout_define(lift->layout, PL_SYMBOL_SET_BANKS, start / CHR_BANK_SIZE,
                     (end - start) / CHR_BANK_SIZE);
    pl_lift_supply_variable(lift, PL_SYMBOL_SHOWN_SET);
    pl_lift_supply_variable(lift, PL_SYMBOL_FIRST_SPRITES);
    return add_hooked(lift, "tile-sets", tile_hooks, G_N_ELEMENTS(tile_hooks));
}
