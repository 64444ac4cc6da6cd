/* pl-dialogs.h: messages, questions and file choosers, shown over a parent window.
 *
 * Later versions of GTK and libadwaita replace these widgets, so nothing else names them.
 */
#pragma once

#include <adwaita.h>

#include "edit/session/pl-prompt.h"

/** Shows plain text that needs no answer. */
void pl_dialog_tell(gpointer parent, const char *heading, const char *body);

void pl_dialog_ask(gpointer parent, const PlQuestion *question, PlReply reply);
void pl_choose_file(gpointer parent, const PlFileRequest *request, PlReply reply);
