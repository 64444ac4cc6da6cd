/* pl-opening.h: how a game gets into a session: from a ROM, a zip, a patch, the demo or a crash.
 *
 * Unsaved work is never replaced: the game then goes into a new window.
 */
#pragma once

#include "edit/session/pl-session.h"
#include "rom/pl-rom-file.h"

extern const PlFileType pl_rom_file_type;

/** Adds the actions `open`, `open-uri`, `open-demo` and `choose-clean-rom`. */
void pl_opening_attach(PlSession *session);

/** Opens @file, or the demo cartridge if that is %NULL, and tells the user if it cannot. */
void pl_opening_open(PlSession *session, GFile *file);

/** Opens @game, which it takes. Returns: (transfer none): the session that has it now */
PlSession *pl_opening_open_game(PlSession *session, PlGame *game, const PlFileOrigin *origin);

/** Offers, one after another, the documents that a crash left unsaved. */
void pl_opening_offer_recovery(PlSession *session);

/** Asks which entry of the zip @file is meant. @reply must have a `destroy`. */
void pl_opening_choose_entry(PlSession *session, GFile *file, PlWant want, PlReply reply);

/** Returns: (transfer full) (nullable): the clean game of which the session's is a hack; or %NULL,
 * and @retry is called, with no answer, once the user has found it */
PlGame *pl_opening_need_base(PlSession *session, PlAnswerFunc retry);
