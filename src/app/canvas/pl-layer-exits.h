/* pl-layer-exits.h: the canvas's layer of destinations, the halfway flag and maze checks. */
#pragma once

#include "app/canvas/pl-canvas.h"

void pl_canvas_add_exits(PlCanvas *canvas, PlWorkspace *workspace);
