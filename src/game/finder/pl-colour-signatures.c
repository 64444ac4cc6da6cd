#include "game/finder/pl-look-signatures.h"
#include "game/layout/pl-colour-symbols.h"

// clang-format off
#define S PL_TAKE

static const PlSignature signatures[] = {
    { "F0 02 A0 ^.. AD .... C9 02 D0 02 A0 .. A9 .. 85 .. B9", { S(SECOND_PLAYER_COLOURS) } },
    { "C9 02 D0 02 A0 ^.. A9 .. 85 .. B9", { S(FIERY_COLOURS) } },
    { "69 07 8D .... EE .... AD .... C9 ^.. 90 05 A9 00", { S(CYCLE_STEPS) } },
    { "A2 ^.. 4C .... AD .... 48 AD .... 48 A9 00", { S(CARD_PACKET) } },
    { "20 .... AD .... F0 .. A2 ^.. 4C .... AC .... BE", { S(CARD_PACKET) } },
    { "48 A9 00 8D .... A9 ^.. 8D .... 20 .... 68 8D", { S(CARD_BACKDROP) } },
};

static const PlSignature sequel_signatures[] = {
    { "E5 .. A8 A2 03 B9 wwww 9D .... 88 CA 10", { S(PLAYER_COLOUR_SOURCES) } },
    { "C0 0A B0 .. C8 C8 C8 ~ 98 18 69 ^..", { S(ENDING_COLOUR_PACKET) } },
    { "60 A9 ^.. 8D .... EE .... 60 A9 A2 20", { S(ENDING_SPRITE_PACKET) } },
    { "A2 13 BD wwww 9D .... CA 10 F7 A2 0C AC .... B9 wwww", { S(FADE_PALETTES), S(FADE_SKIES) } },
    { "BC wwww B9 wwww 85 .. C8 B9 .... 85 .. A0 00 B1 .. 99 wwww C8 C0 02",
      { S(GUEST_OFFSETS), S(GUEST_POINTERS), PL_TAKE_PLUS(GUEST_COLOUR, -1) } },
};
// clang-format on

void pl_colour_signatures_follow(PlLayout *layout, const PlProgram *program)
{
    pl_signature_follow_all(signatures, G_N_ELEMENTS(signatures), program, layout);
    pl_signature_follow_all(sequel_signatures, G_N_ELEMENTS(sequel_signatures), program, layout);
}
