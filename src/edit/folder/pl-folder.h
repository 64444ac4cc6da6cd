/* pl-folder.h: the names in a hack's folder, and reading the files that have them.
 *
 * A name is a path from the folder, such as "areas/0x25.json". See docs/folders.md.
 */
#pragma once

#include <gio/gio.h>

#include "game/model/pl-game.h"
#include "music/model/pl-tune-id.h"

#define PL_FOLDER_HACK "hack.json"
#define PL_FOLDER_WORLDS "worlds.json"
#define PL_FOLDER_AREAS "areas"
#define PL_FOLDER_MUSIC "music"

/** Returns: (transfer full): the name of the file of the areas' folder that is called @file */
char *pl_folder_name_area(const char *file);

/** Returns: the pointer that @file starts with, if an area may have a file of that name; or -1 */
int pl_folder_parse_area_name(const char *file);

/** Returns: (transfer full): the name of the file of tune @id */
char *pl_folder_name_tune(PlTuneId id);

/** Returns: (transfer full) (nullable): what @folder holds, sorted; nothing if it is not there */
GPtrArray *pl_folder_list(GFile *folder, GError **error);

/** Sets @contents to those of the file, or to %NULL if there is none. An error names it. */
gboolean pl_folder_read(GFile *folder, const char *name, GBytes **contents, GError **error);

/** Fails if a merge has left its markers in the text @contents. */
gboolean pl_folder_check_merged(GBytes *contents, GError **error);

/** Returns: whether the text @contents have @word in them */
gboolean pl_folder_mentions(GBytes *contents, const char *word);

/** Puts @name before the message of @error. Returns: %FALSE */
gboolean pl_folder_blame(const char *name, GError **error);

/** Adds a line to @notes. */
void pl_folder_note(GString *notes, const char *format, ...) G_GNUC_PRINTF(2, 3);

/** Adds a line to @notes for each file that is not read, but looks as if it were meant to be. */
void pl_folder_note_near_misses(GFile *folder, const PlGame *game, GString *notes);
