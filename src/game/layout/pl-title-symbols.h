/* pl-title-symbols.h: the symbols of the title screen. pl-symbol.h says how to read this. */
#pragma once

#include "game/layout/pl-symbol.h"
