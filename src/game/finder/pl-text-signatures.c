#include "game/finder/pl-look-signatures.h"
#include "game/layout/pl-text-symbols.h"

void pl_text_signatures_follow(PlLayout *layout, const PlProgram *program)
{
}
