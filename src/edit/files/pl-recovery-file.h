/* pl-recovery-file.h: all that is needed to go on with a document, as JSON. See docs/files.md.
 *
 * It holds the ROM too, because the file that it came from may have changed or gone since.
 */
#pragma once

#include "edit/files/pl-document-file.h"

/* Three ROMs in Base64, and the edits. */
#define PL_RECOVERY_FILE_MAX_SIZE (6 * PL_ROM_MAX_SIZE)

/** Returns: (transfer full): the file */
GBytes *pl_recovery_file_write(PlDocumentFile *file);

/** Returns: (transfer full) (nullable): a file with a modified document, and in @time when it was
 * written; %NULL if @contents are damaged or of another version */
PlDocumentFile *pl_recovery_file_read(GBytes *contents, GDateTime **time);
