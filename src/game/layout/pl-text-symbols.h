/* pl-text-symbols.h: the symbols of the text. pl-symbol.h says how to read this. */
#pragma once

#include "game/layout/pl-symbol.h"
