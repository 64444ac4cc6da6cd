/* pl-figure-symbols.h: the symbols of the figures and their tiles. pl-symbol.h says how to read this. */
#pragma once

#include "game/layout/pl-symbol.h"
