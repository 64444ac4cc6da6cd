/* pl-marks.h: what a stroke costs, and where it falls short, in words. Each is a new string. */
#pragma once

#include "edit/tools/pl-tool.h"

/** Returns: (transfer full): each PlMark to show: the last stroke's, and over them @feedback's */
GArray *pl_marks_list(PlWorkspace *workspace, const PlFeedback *feedback);

/** Returns: (nullable): how many of @marks have @reason, and that reason; %NULL if none has */
char *pl_marks_describe(const GArray *marks, PlMarkReason reason);

/** Returns: (nullable): where a cell is and why the last stroke has marked it, if it has */
char *pl_marks_describe_cell(PlWorkspace *workspace, int column, int row);

/** Returns: (nullable): the cost of the stroke under the pointer: "Bricks: +4 bytes" */
char *pl_marks_describe_cost(PlWorkspace *workspace, const PlFeedback *feedback);

/** Returns: all of that for a screen reader, each sentence after a space; it may be empty */
char *pl_marks_describe_all(PlWorkspace *workspace, const PlFeedback *feedback);
