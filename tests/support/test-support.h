/* test-support.h: inputs from outside the project, and seeded randomness.
 *
 * A function that looks for an outside input marks the running test as skipped, and returns NULL,
 * when the input is not there.
 */
#pragma once

#include <glib.h>

/** Returns: (nullable): the path that the environment variable names, such as `SMB_ROM` */
const char *test_outside_path(const char *variable);

/** Returns: (transfer full) (nullable): the contents of the file that `SMB_ROM` names */
GBytes *test_smb_rom(void);

/** Returns: (transfer full) (nullable): the path of a file in `../shared`, beside the checkout */
char *test_shared_path(const char *relative_path);

/** Returns: (transfer full): the contents of a file that must exist */
GBytes *test_read_file(const char *path);

/** Returns: (transfer full): the unpacked contents of a gzip file, named from `tests` */
GBytes *test_read_gzip(const char *name);

/** Returns: (transfer full): the bytes that pairs of hex digits spell; spaces are ignored */
GBytes *test_bytes_from_hex(const char *hex);

/** Returns: (transfer full): a generator with a fixed seed, which `PL_TEST_SEED` replaces */
GRand *test_rand_new(void);

/** Sorts an array of doubles. Returns: the one that @percent of them do not exceed */
double test_percentile(GArray *figures, guint percent);
