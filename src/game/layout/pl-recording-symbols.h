/* pl-recording-symbols.h: the symbols of the title's recorded demo. pl-symbol.h says how to read this. */
#pragma once

#include "game/layout/pl-symbol.h"
