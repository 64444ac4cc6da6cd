/* pl-commands-music.h: what `export` and `import` do with tunes. */
#pragma once

#include "cli/pl-invocation.h"

#define PL_CLI_MUSIC "music"

/** Returns: whether @name is "music", or starts as a TUNE argument does */
gboolean pl_cli_names_music(const char *name);

/** Fails if an option is given that only tunes have. */
gboolean pl_cli_check_no_tune_options(GError **error);

/** Returns: (transfer full) (nullable): the file */
GBytes *pl_cli_export_music(PlInvocation *invocation, GError **error);

gboolean pl_cli_import_music(PlInvocation *invocation, GFile *file, GError **error);
