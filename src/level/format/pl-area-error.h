/* pl-area-error.h: why a file is refused as an area, and the limits past which it is. */
#pragma once

#include <glib.h>

#define PL_AREA_FILE_MAX_SIZE (1024 * 1024)
#define PL_AREA_FILE_MAX_DEPTH 16
#define PL_AREA_FILE_MAX_ITEMS 8192 /* in each list */

#define PL_AREA_FILE_ERROR (g_quark_from_static_string("pl_area_file_error"))

typedef enum {
    PL_AREA_FILE_ERROR_TOO_LARGE,
    PL_AREA_FILE_ERROR_SYNTAX,
    PL_AREA_FILE_ERROR_FOREIGN, /* JSON, but no area file */
    PL_AREA_FILE_ERROR_VERSION,
    PL_AREA_FILE_ERROR_VALUE,
} PlAreaFileError;
