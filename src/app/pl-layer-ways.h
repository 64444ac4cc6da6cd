/* pl-layer-ways.h: the canvas's layer of destinations, the halfway flag and maze checks. */
#pragma once

#include "app/pl-canvas.h"

void pl_canvas_add_ways(PlCanvas *canvas, PlWorkspace *workspace);
