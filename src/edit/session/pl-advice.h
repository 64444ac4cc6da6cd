/* pl-advice.h: what a session says and asks about the game itself: its room, and its errors. */
#pragma once

#include "edit/session/pl-session.h"

/** Has @session speak up when an edit uses up the ROM's room, or needs more than its engine can. */
void pl_advice_attach(PlSession *session);

/** Returns: (transfer full) (nullable): what Expand gives @game or has given it, and what not */
char *pl_advice_describe_expansion(const PlGame *game);

/** Asks whether to expand the ROM because of @cause, and if so activates any action @then. */
void pl_advice_offer_expansion(PlSession *session, const char *cause, const char *then);

/** The same for pl_game_share_edits(). Returns: %FALSE, and asks nothing, if that cannot help */
gboolean pl_advice_offer_sharing(PlSession *session, const char *then);

/** Calls @proceed, with no answer: if the game has errors that @before has not, only once the user
 * has chosen the response labelled @anyway. Its data is not freed. */
void pl_advice_ask_about_errors(PlSession *session, PlRom *before, const char *anyway,
                                PlReply proceed);
