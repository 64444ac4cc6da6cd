/* pl-stretch.h: the part of an area that is searched for a stroke. */
#pragma once

#include "level/paint/pl-intent.h"

/** Gives @task, which has its site and an empty list of given objects, all that depends on where
 * @intent paints in @before: its columns, its objects, its slots, and how it starts and ends. */
void pl_task_set_stretch(PlTask *task, const PlTrial *before, const PlIntent *intent);
