#include "game/finder/pl-look-signatures.h"
#include "game/layout/pl-text-symbols.h"

#define S(name) PL_TAKE(TEXT_##name)

/* The table of numbers starts with the title's top score. */
#define NUMBER_SIZE 2
#define FIRST_GAME_NUMBERS 5
#define SEQUEL_NUMBERS 3

// clang-format off
static const PlSignature shared[] = {
    { "A0 00 BD wwww C9 FF F0 07 99 wwww E8 C8 D0", { S(BASE), S(BUFFER) } },
    { "AA A0 00 BD .... 99 ^.... E8 C8 C8 C8 C8 C0 0C 90 .. A9 ^.. 4C",
      { S(PIPES_OPERAND), S(WARP_SIZE_OPERAND) } },
    { "C0 00 D0 02 A9 .. 9D .... B9 wwww 9D", { PL_TAKE_PLUS(TEXT_NUMBERS, NUMBER_SIZE) } },
    { "A9 20 9D .... A9 ^.. 9D .... A9 03 9D", { S(STAGE_OPERAND) } },
    { "^98 18 69 0C 8D", { S(CASTLE_CODE) } },
};

static const PlSignature first_game[] = {
    { "D0 01 C8 BE wwww A0 00 BD .... C9 FF", { S(OFFSET_PAIRS) } },
    { "E9 0A A0 .. 8C ^.... 8D ^.... AC .... C8 8C ^.... AC .... C8 8C ^.... 60",
      { S(CROWN_OPERAND), S(LIVES_OPERAND), S(WORLD_OPERAND), S(LEVEL_OPERAND) } },
    { "4A 90 0B A0 ^.. B9 ^.... 99 wwww 88 10 F7 60",
      { S(NAME_WIDTH_OPERAND), S(SECOND_NAME_OPERAND), S(SECOND_NAME_TARGET) } },
    { "A0 03 B9 wwww 99 00 02 88 10", { S(SPLIT_SPRITE) } },
};

static const PlSignature sequels[] = {
    { "48 A8 BE wwww A0 00 BD .... C9 FF", { S(OFFSETS) } },
    { "E9 0A A0 .. 8C ^.... 8D ^.... 20 .... 8D ^.... AC .... C8 8C ^.... 60",
      { S(CROWN_OPERAND), S(LIVES_OPERAND), S(WORLD_OPERAND), S(LEVEL_OPERAND) } },
    { "48 A0 FF C8 B9 ^.... 99 .... D0 F7", { S(WARP_OPERAND) } },
    { "E9 80 AA BD .... 8D ^.... A9 ^.. 4C", { S(PIPES_OPERAND), S(WARP_SIZE_OPERAND) } },
    { "48 C8 84 .. A8 A2 ^.. B9 wwww 9D ^.... 9D ^.... 88 CA 10",
      { S(NAME_WIDTH_OPERAND), S(NAMES), S(STATUS_NAME_OPERAND), S(THANKS_NAME_OPERAND) } },
    { "F0 02 A2 09 A0 ^.. BD wwww 99 ^.... 99 ^.... CA 88 10",
      { S(ENDING_WIDTH_OPERAND), S(ENDING_NAMES), S(ENDING_NAME_OPERAND), S(CHEER_NAME_OPERAND) } },
    { "A2 08 BD wwww 9D .... CA 10 F7 EE", { S(ENDING_WIPES) } },
    { "A0 07 BD wwww 99 ^.... CA 88 10 F6 A9 19", { S(PROBLEMS), S(PROBLEM_OPERAND) } },
    { "48 29 0F 8D ^.... 68 48 4A 4A 4A 4A 8D ^....", { S(CODE_LOW_OPERAND), S(CODE_HIGH_OPERAND) } },
};
// clang-format on

void pl_text_signatures_follow(PlLayout *layout, const PlProgram *program)
{
    pl_signature_follow_all(shared, G_N_ELEMENTS(shared), program, layout);
    if (!pl_layout_has(layout, PL_SYMBOL_TEXT_OFFSETS))
        pl_signature_follow_all(first_game, G_N_ELEMENTS(first_game), program, layout);
    if (!pl_layout_has(layout, PL_SYMBOL_TEXT_OFFSET_PAIRS))
        pl_signature_follow_all(sequels, G_N_ELEMENTS(sequels), program, layout);

    gboolean is_sequel = pl_layout_has(layout, PL_SYMBOL_TEXT_OFFSETS);
    if (pl_layout_has(layout, PL_SYMBOL_TEXT_NUMBERS))
        layout->symbols[PL_SYMBOL_TEXT_NUMBERS].size =
            NUMBER_SIZE * (is_sequel ? SEQUEL_NUMBERS : FIRST_GAME_NUMBERS);
}
