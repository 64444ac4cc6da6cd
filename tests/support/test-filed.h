/* test-filed.h: a game with a file of its own in the test's folder, and edits that can be told
 * apart. */
#pragma once

#include "edit/files/pl-document-file.h"
#include "support/test-folder.h"
#include "support/test-game.h"
#include "support/test-images.h"

#define TEST_ROM_NAME "hack.nes"

/** Writes the ROM of @game as TEST_ROM_NAME. Returns: (transfer full): that file, opened */
PlDocumentFile *test_document_file_new(const PlGame *game);

/** Returns: (transfer full): the game in the file of that name */
PlGame *test_game_on_disk(const char *name);

/** Saves to the origin, which must work. */
void test_document_file_save(PlDocumentFile *document_file);

const PlGame *test_document_file_game(PlDocumentFile *document_file);

/** Returns: (transfer none): the main area of @level, such as "1-2" */
const PlArea *test_level(const PlGame *game, const char *level);

/** Returns: (transfer none): the same to change */
PlArea *test_edit_level(PlGame *game, const char *level);

/* Edits of one step each. */
void test_set_floor(PlDocumentFile *document_file, const char *level, guint floor);
void test_overfill(PlDocumentFile *document_file, const char *level);
