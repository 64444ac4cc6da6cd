/* pl-later.h: work that the first picture need not wait for, such as menus and panels. */
#pragma once

#include <gtk/gtk.h>

/** Calls @func with @widget as soon as that has been painted once, unless it is gone by then. */
void pl_later(gpointer widget, GCallback func);
