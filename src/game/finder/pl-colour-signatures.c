#include "game/finder/pl-look-signatures.h"
#include "game/layout/pl-colour-symbols.h"

void pl_colour_signatures_follow(PlLayout *layout, const PlProgram *program)
{
}
