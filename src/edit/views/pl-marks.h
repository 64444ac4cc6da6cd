/* pl-marks.h: what a stroke costs, and where it falls short, in words. Each is a new string. */
#pragma once

#include "edit/tools/pl-tool.h"

/** Returns: (transfer full): each PlMark to show: the last stroke's, and over them @feedback's */
GArray *pl_marks_list(PlWorkspace *workspace, const PlFeedback *feedback);

/** Removes from @marks those of other columns. */
void pl_marks_keep_within(GArray *marks, int first_column, int last_column);

/** Returns: the first of @n_rows rows, fewer than all, in which a list of reasons hides the least:
 * in the ground or else in the sky, but clear of @marks, the pointer and the ceiling */
int pl_marks_place_reasons(const GArray *marks, int pointed_row, int n_rows);

/** Returns: (nullable): how many of @marks have @reason, and that reason; %NULL if none has, and
 * for cells that only follow, which need no words */
char *pl_marks_describe(const GArray *marks, PlMarkReason reason);

/** Returns: (nullable): a sentence, not a new one, if Expand would cure some of @marks */
const char *pl_marks_advise(PlWorkspace *workspace, const GArray *marks);

/** Returns: (nullable): where a cell is and why the last stroke has marked it, if it has */
char *pl_marks_describe_cell(PlWorkspace *workspace, int column, int row);

/** Returns: (nullable): the cost of the stroke under the pointer: "Bricks: +4 bytes" */
char *pl_marks_describe_cost(PlWorkspace *workspace, const PlFeedback *feedback);

/** Returns: all of that for a screen reader, each sentence after a space; it may be empty */
char *pl_marks_describe_all(PlWorkspace *workspace, const PlFeedback *feedback);
