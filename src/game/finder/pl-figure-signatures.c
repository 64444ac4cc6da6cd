#include "game/finder/pl-look-signatures.h"
#include "game/layout/pl-figure-symbols.h"

void pl_figure_signatures_follow(PlLayout *layout, const PlProgram *program)
{
}
