#include "game/finder/pl-look-signatures.h"
#include "game/layout/pl-metatile-symbols.h"

void pl_metatile_signatures_follow(PlLayout *layout, const PlProgram *program)
{
}
