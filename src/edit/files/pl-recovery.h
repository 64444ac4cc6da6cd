/* pl-recovery.h: unsaved work, kept on disk in case the editor dies.
 *
 * Each modified document has a folder under $XDG_STATE_HOME/plumbline/recovery, which its editor
 * holds locked. The system drops the lock with the process, so a folder that can be locked is one
 * that was left behind. Writing happens on a thread of its own.
 *
 * Signals:
 *   failed (const char *message): work could not be written; once, until it has worked again
 */
#pragma once

#include "edit/files/pl-document-file.h"

#define PL_TYPE_RECOVERY (pl_recovery_get_type())
G_DECLARE_FINAL_TYPE(PlRecovery, pl_recovery, PL, RECOVERY, GObject)

/** Returns: (transfer full): a recovery that follows @document_file. What it wrote outlasts it. */
PlRecovery *pl_recovery_new(PlDocumentFile *document_file);

/**
 * pl_recovery_claim:
 *
 * Looks for work that was left behind and never saved, the latest first. Files that this version
 * cannot read are left as they are.
 *
 * Returns: (transfer full) (nullable): a recovery whose document has that work, and goes on with it
 */
PlRecovery *pl_recovery_claim(void);

PlDocumentFile *pl_recovery_get_file(PlRecovery *self);

/** Returns: (transfer none) (nullable): when the claimed work was written */
GDateTime *pl_recovery_get_time(PlRecovery *self);

/** Writes what is due, and waits until it is on disk. */
void pl_recovery_flush(PlRecovery *self);

/** Deletes the work, which the user has given up, and stops following it. */
void pl_recovery_discard(PlRecovery *self);
