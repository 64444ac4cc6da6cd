/* test-titles.h: title screens in the console, and in the hacks of a folder. */
#pragma once

#include "game/screens/pl-title-screen.h"
#include "support/test-run.h"

/** Returns: (transfer full): @game once it shows its title, which it must get to */
PlRun *test_title_run(const PlGame *game);

/** Returns: (transfer full): the demo with this @address and @size for its title's list */
PlGame *test_title_describe_anew(const PlGame *demo, guint address, guint size);

/** Adds @test for the demo, each release, and each ROM in the folder that `SMB_HACKS` names. */
void test_add_for_all_titles(const char *path, void (*test)(PlGame *game));

/** Returns: whether the title of @game can be edited; if not, the test skips and says why */
gboolean test_title_is_editable(const PlGame *game);
