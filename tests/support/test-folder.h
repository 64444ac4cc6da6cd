/* test-folder.h: files in the running test's own folder. Needs %G_TEST_OPTION_ISOLATE_DIRS. */
#pragma once

#include <gio/gio.h>

/** Returns: the folder, which exists and is removed after the test */
const char *test_folder(void);

/** Returns: (transfer full): the file of that name in the folder; it need not exist */
GFile *test_file(const char *name);

/** Returns: (transfer full): the file of that name, now holding @contents */
GFile *test_put(const char *name, GBytes *contents);

/** Returns: (transfer full): the contents of the file of that name */
GBytes *test_get(const char *name);

gboolean test_exists(const char *name);
