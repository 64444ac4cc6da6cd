/* pl-saver.h: keeping a session's work: saving, closing, and what other programs do to its file. */
#pragma once

#include "edit/session/pl-session.h"

typedef struct PlSaver PlSaver;

/** Adds the actions `save` and `save-as`. Returns: (transfer none): a saver that @session owns */
PlSaver *pl_saver_attach(PlSession *session);

/** Returns: whether closing has to wait for the user, after whose answer the session closes */
gboolean pl_saver_ask_before_closing(PlSaver *self);
