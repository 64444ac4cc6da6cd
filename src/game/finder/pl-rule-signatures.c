#include "game/finder/pl-look-signatures.h"
#include "game/layout/pl-rule-symbols.h"

void pl_rule_signatures_follow(PlLayout *layout, const PlProgram *program)
{
}
