/* pl-zip.h: chosen files out of a zip in memory. */
#pragma once

#include <glib.h>

/* Limits the zip itself, and also the sum of what is unpacked from it. */
#define PL_ZIP_MAX_SIZE ((gsize)64 << 20)
#define PL_ZIP_HEAD_SIZE 16

typedef struct {
    char *name; /* with its folders; valid UTF-8, and unique in the list */
    GBytes *contents;
} PlZipEntry;

/* Decides from the first bytes and the size whether a file is worth unpacking. */
typedef gboolean (*PlZipFilter)(const guint8 head[PL_ZIP_HEAD_SIZE], gsize size, gpointer data);

gboolean pl_zip_sniff(GBytes *bytes);

/** Returns: (transfer full) (nullable) (element-type PlZipEntry): the files that pass @filter, of
 * which none may be larger than %PL_ROM_MAX_SIZE */
GPtrArray *pl_zip_unpack(GBytes *zip, PlZipFilter filter, gpointer data, GError **error);
