#include "game/finder/pl-look-signatures.h"
#include "game/layout/pl-metatile-symbols.h"

// clang-format off
#define S PL_TAKE

static const PlSignature signatures[] = {
    { "A4 .. BD wwww 99 .... BD .... 99 .... BD .... 99 .... BD .... 99 .... A5", { S(REDRAWN_CELLS) } },
    { "A0 00 C9 .. F0 .. C9 ^.. F0 .. C8 C9 .. F0 .. C9 ^.. F0", { S(REDRAWN_SHINY_BRICK), S(REDRAWN_DULL_BRICK) } },
    { "20 .... DD wwww 60 .. .. .. .. 20 .... DD wwww 60", { S(SOLID_MINIMUM), S(CLIMB_MINIMUM) } },
};
// clang-format on

void pl_metatile_signatures_follow(PlLayout *layout, const PlProgram *program)
{
    pl_signature_follow_all(signatures, G_N_ELEMENTS(signatures), program, layout);
}
