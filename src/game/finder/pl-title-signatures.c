#include "game/finder/pl-look-signatures.h"
#include "game/layout/pl-title-symbols.h"

void pl_title_signatures_follow(PlLayout *layout, const PlProgram *program)
{
}
