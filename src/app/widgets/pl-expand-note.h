/* pl-expand-note.h: a line beside a control that says why the game cannot do what it offers, with
 * an Expand button where that would help. It is hidden while the game is able.
 *
 * In a template it is <object class="PlExpandNote" id="…"/>, after g_type_ensure().
 */
#pragma once

#include <adwaita.h>

#include "game/model/pl-game.h"

#define PL_TYPE_EXPAND_NOTE (pl_expand_note_get_type())
G_DECLARE_FINAL_TYPE(PlExpandNote, pl_expand_note, PL, EXPAND_NOTE, GtkBox)

/** Cheap enough for every refresh. With no @abilities, the note is hidden. */
void pl_expand_note_set(PlExpandNote *self, const PlGame *game, PlAbilities abilities);
