#include "game/finder/pl-look-signatures.h"
#include "game/layout/pl-figure-symbols.h"

// clang-format off
#define S PL_TAKE
#define S_PLUS PL_TAKE_PLUS

static const PlSignature signatures[] = {
    /* The split */
    { "^AD 02 20 29 40 F0 F9", { S(SPLIT_WAIT) } },

    /* The player */
    { "BD wwww 85 .. BD .... 20 .... C6 .. D0 .. 60", { S(PLAYER_FRAMES) } },
    { "A0 0E B9 wwww 8D", { S(PLAYER_FRAME_OFFSETS) } },
    { "C9 ^.. F0 .. C9 .. F0 .. C9 .. F0 .. C9 .. D0 .. B9 .... 29 3F 99 .... B9 .... 29 3F 09 40", { S(PLAYER_MIRRORING) } },
    { "CD wwww F0 .. E8 BD wwww 99", { S(UNKICKED_TILE), S(KICK_TILES) } },

    /* Enemies */
    { "29 20 D0 04 A2 ^.. C6", { S(FLAT_GOOMBA_FRAME) } },
    { "C9 04 D0 .. A2 ^.. E6 .. A4 .. C0 02 F0 04 A2 ^..", { S(BEETLE_SHELL_FRAME), S(SHELL_FRAME) } },
    { "C0 02 90 .. A2 ^.. A4 .. C0 02 D0 04 A2 ^..", { S(UPTURNED_SHELL_FRAME), S(UPTURNED_BEETLE_FRAME) } },
    { "29 08 F0 .. A2 ^.. D0 .. E0", { S(THROWING_FRAME) } },
    { "C9 10 B0 02 A2 ^.. 4C", { S(DUCKING_FRAME) } },
    { "C0 05 D0 .. A2 ^.. A9 02 85", { S(EGG_FRAME) } },
    { "10 02 A2 ^.. A5 .. 29 20 ~ 29 01 F0 02 A2 ^.. A5", { S(BOSS_MOUTH_FRAME), S(BOSS_STEP_FRAME) } },
    { "C9 15 D0 .. C8 ~ A2 ^..", { S(TOAD_FRAME) } },

    /* Other sprites */
    { "7D wwww 99 .... 18 7D wwww 99 .... AD .... 18 7D wwww 99 .... 18 7D wwww 99 .... BD wwww 99 .... BD wwww 99 .... BD wwww",
      { S(HAMMER_FIRST_Y), S(HAMMER_SECOND_Y), S(HAMMER_FIRST_X), S(HAMMER_SECOND_X),
        S(HAMMER_FIRST_TILES), S(HAMMER_SECOND_TILES), S(HAMMER_ATTRIBUTES) } },
    { "BD wwww 0D .... 85 .. 8A 48 0A 0A AA ~ BD wwww 85", { S(POWER_UP_ATTRIBUTES), S(POWER_UP_FRAMES) } },
    { "29 03 AA BD wwww C8 20 .... 88 A9", { S(SPINNING_COIN_TILES) } },
    { "AA BD wwww C8 20 .... 88 A6", { S(EXPLOSION_TILES) } },
    { "0A AA BD wwww 99 .... BD .... 99 .... A6", { S_PLUS(SCORE_PICTURES, 2) } },
    { "69 0C A8 AD .... 0A AA BD wwww 85", { S(FLAG_SCORE_PICTURES) } },
    { "A9 ^.. 99 01 02 A9 ^.. 99 05 02 4C", { S(COIN_SCORE_LEFT), S(COIN_SCORE_RIGHT) } },
    { "7D .... 99 .... BD wwww 99 .... A9 22 99", { S(CASTLE_FLAG_TILES) } },
    { "A2 00 BD wwww 85 .. BD .... 20 .... E0 04", { S(BOUNCING_BRICK_TILES) } },
    { "C9 01 F0 08 A9 ^.. 99 .... 99 .... BD .... C9 .. D0 .. A9 ^.. C8", { S(BOUNCING_DULL_TILE), S(BOUNCING_BLOCK_TILE) } },
    { "A9 03 85 .. A9 ^.. BC .... C8 20", { S(FRAGMENT_TILE) } },
    { "A2 05 A9 ^.. 99 .... C8 C8 C8 C8 CA 10 .. A4 .. A5 .. D0 05 A9 ^..", { S(VINE_TILE), S(VINE_TIP_TILE) } },
    { "BC .... A9 ^.. C8 20 .... C8 A9 02 20", { S(SMALL_LIFT_TILE) } },
    { "99 00 02 A9 ^.. 99 01 02 A9 02 99 02 02 60", { S(BUBBLE_TILE) } },

    /* The background */
    { "30 .. A9 ^.. 9D .... A9 ^.. 9D .... 4C .... A9 24", { S(ROPE_LEFT_TILE), S(ROPE_RIGHT_TILE) } },
};

static const PlSignature sequel_signatures[] = {
    { "BD wwww 99 01 02 A9 41 99", { S(LEAF_TILES) } },
    { "BD wwww 85 .. BD wwww 85 .. A2 00 A5 .. 99 01 02", { S_PLUS(GUEST_TILES, 1), S_PLUS(GUEST_ATTRIBUTES, 1) } },
    { "BD wwww 8D 06 20 BD wwww 8D 06 20 B1 .. 8D 07 20 C8 98 DD wwww",
      { S(GUEST_TARGETS_HIGH), S(GUEST_TARGETS_LOW), S(GUEST_TARGET_ENDS) } },
};
// clang-format on

void pl_figure_signatures_follow(PlLayout *layout, const PlProgram *program)
{
    pl_signature_follow_all(signatures, G_N_ELEMENTS(signatures), program, layout);
    if (pl_layout_has(layout, PL_SYMBOL_CATALOGUE))
        pl_signature_follow_all(sequel_signatures, G_N_ELEMENTS(sequel_signatures), program,
                                layout);
}
