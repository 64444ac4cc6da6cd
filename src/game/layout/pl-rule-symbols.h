/* pl-rule-symbols.h: the symbols of the rules. pl-symbol.h says how to read this. */
#pragma once

#include "game/layout/pl-symbol.h"
