/* pl-colour-symbols.h: the symbols of the colours. pl-symbol.h says how to read this. */
#pragma once

#include "game/layout/pl-symbol.h"
