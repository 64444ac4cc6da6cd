#include "game/finder/pl-look-signatures.h"
#include "game/layout/pl-recording-symbols.h"

void pl_recording_signatures_follow(PlLayout *layout, const PlProgram *program)
{
}
