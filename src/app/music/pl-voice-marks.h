/* pl-voice-marks.h: the colour and the shape that tell each voice from the others. */
#pragma once

#include <gtk/gtk.h>

#include "music/model/pl-tune.h"

/** Returns: the one for the present style, light or dark */
GdkRGBA pl_voice_get_colour(PlVoice voice);

/** Makes the shape, around @x, @y, the path of @cr. */
void pl_voice_trace_mark(cairo_t *cr, PlVoice voice, double x, double y, double radius);

/** Returns: (transfer floating): the shape in its colour, to stand beside the voice's name */
GtkWidget *pl_voice_mark_new(PlVoice voice);
