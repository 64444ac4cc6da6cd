/* pl-metatile-symbols.h: the symbols of what metatiles do. pl-symbol.h says how to read this. */
#pragma once

#include "game/layout/pl-symbol.h"
