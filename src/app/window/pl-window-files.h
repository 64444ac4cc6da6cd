/* pl-window-files.h: what the window's dealings with files share. Private to PlWindow. */
#pragma once

#include "app/widgets/pl-dialogs.h"
#include "app/window/pl-window-private.h"
#include "rom/pl-rom-file.h"

/* pl-window-files.c: the actions, and the file that the window holds */

extern const PlFileType pl_rom_file_type;

/** Returns: (transfer none) (nullable): the storage of the window's document */
PlDocumentFile *pl_window_get_storage(PlWindow *self);

/** Returns: (transfer none): @self or, if that has work that is in no file, a new window */
PlWindow *pl_window_get_vacant(PlWindow *self);

/** Shows the document that @recovery follows, or none if that is %NULL. */
void pl_window_take_recovery(PlWindow *self, PlRecovery *recovery);

/** Shows @game, which it takes, here or in a new window. Returns: (transfer none): that window */
PlWindow *pl_window_show_game(PlWindow *self, PlGame *game, const PlFileOrigin *origin);

/** Asks where to save @name, in the folder of the window's own file. */
void pl_window_choose_output(PlWindow *self, const char *title, const PlFileType *type,
                             const char *name, PlFileFunc func);

/** Writes @contents, or tells the user why not. Returns: whether they were written */
gboolean pl_window_write_output(PlWindow *self, GFile *file, GBytes *contents);

void pl_window_toast_printf(PlWindow *self, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* pl-window-open.c */

typedef void (*PlEntryFunc)(PlWindow *self, GFile *file, const char *entry);

/** Asks which of the files in the zip @file is meant. */
void pl_window_choose_entry(PlWindow *self, GFile *file, PlWant want, PlEntryFunc func);

/** Shows the game in @rom, or a page that says what it is instead. Returns: as show_game, or NULL
 */
PlWindow *pl_window_open_rom(PlWindow *self, PlRom *rom, const PlFileOrigin *origin);

void pl_window_choose_and_open(PlWindow *self);
void pl_window_open_demo(PlWindow *self);
void pl_window_show_failure(PlWindow *self, const GError *error);

/* pl-window-save.c */

/** What follows once a question has been answered. */
typedef enum {
    PL_THEN_NOTHING,
    PL_THEN_SAVE,
    PL_THEN_SAVE_AND_CLOSE,
} PlThen;

void pl_window_save(PlWindow *self);
void pl_window_save_as(PlWindow *self);

typedef enum {
    PL_SAVE_IN_PLACE, /* or under a new name, if the file is not the user's to save into */
    PL_SAVE_AS,
    PL_SAVE_OVER_OTHER_GAME,
} PlSaveWay;

/** Saves, once the user has answered all that needs asking. */
void pl_window_begin_saving(PlWindow *self, PlSaveWay way, PlThen then);

/** Returns: whether closing has to wait for the user's answer */
gboolean pl_window_ask_before_closing(PlWindow *self);

/* pl-window-changes.c */

/** Looks at the file, and tells or asks the user about what is new there. */
void pl_window_take_in_changes(PlWindow *self);

/** Asks the question that @error, a %PL_MERGE_ERROR, raises. */
void pl_window_ask_about_changes(PlWindow *self, const GError *error, PlThen then);

/** Returns: whether the game is in no file. It looks at that, and asks nothing. */
gboolean pl_window_has_unsaved_work(PlWindow *self);

/** Shows the name of the window's file, and whether that still has the game. */
void pl_window_show_file_state(PlWindow *self);

/** Returns: (transfer full) (nullable): a sentence on how the file has lost the game, if it has */
char *pl_window_describe_loss(PlWindow *self);

/* pl-window-errors.c */

typedef void (*PlProceedFunc)(PlWindow *self, gpointer data);

/** Calls @proceed; if the game has errors that @before has not, once the user chooses @anyway. */
void pl_window_ask_about_errors(PlWindow *self, PlRom *before, const char *anyway,
                                PlProceedFunc proceed, gpointer data);

/* pl-window-patches.c */

void pl_window_open_patch(PlWindow *self, GBytes *patch, const PlFileOrigin *origin);
void pl_window_export_patch(PlWindow *self);
void pl_window_show_differences(PlWindow *self);
void pl_window_choose_clean_rom(PlWindow *self);

/* pl-window-exchange.c */

void pl_window_export_area(PlWindow *self);
void pl_window_export_area_picture(PlWindow *self);
void pl_window_export_game_pictures(PlWindow *self);
void pl_window_choose_import(PlWindow *self);

/** Replaces the shown area with the one in an area file, or with one picked from a ROM. */
void pl_window_import(PlWindow *self, GFile *file);
