/* pl-stream-list.h: the bytes of one stream beside their meaning, and a field to type them in. */
#pragma once

#include "app/widgets/pl-panel.h"

#define PL_TYPE_STREAM_LIST (pl_stream_list_get_type())
G_DECLARE_FINAL_TYPE(PlStreamList, pl_stream_list, PL, STREAM_LIST, PlPanel)

/** Returns: (transfer floating): the lists of the shown area's two streams, side by side */
GtkWidget *pl_stream_list_new_pair(PlWorkspace *workspace);
