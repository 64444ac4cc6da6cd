#include "game/finder/pl-look-signatures.h"
#include "game/layout/pl-recording-symbols.h"

/* The code counts the steps from 1. */
static const PlSignature player = {
    "AE wwww AD wwww D0 .. E8 EE .... 38 BD wwww 8D .... F0 .. BD wwww",
    { PL_TAKE(RECORDING_STEP), PL_TAKE(RECORDING_COUNTDOWN), PL_TAKE_PLUS(RECORDING_LENGTHS, 1),
      PL_TAKE_PLUS(RECORDING_BUTTONS, 1) },
};

void pl_recording_signatures_follow(PlLayout *layout, const PlProgram *program)
{
    pl_signature_follow(&player, program, layout);
}
