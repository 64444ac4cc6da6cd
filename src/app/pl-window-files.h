/* pl-window-files.h: what the window's dealings with files share. Private to PlWindow. */
#pragma once

#include "app/pl-dialogs.h"
#include "app/pl-window-private.h"
#include "rom/pl-rom-file.h"

/* pl-window-files.c: the actions, and the file that the window holds */

extern const PlFileType pl_rom_file_type;

/** Returns: (transfer none) (nullable): the storage of the window's document */
PlStorage *pl_window_get_storage(PlWindow *self);

/** Returns: (transfer none): @self or, if that has unsaved work, a new window */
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

void pl_window_save(PlWindow *self);
void pl_window_save_as(PlWindow *self);
void pl_window_take_in_changes(PlWindow *self);

/** Returns: whether closing has to wait for the user's answer */
gboolean pl_window_ask_before_closing(PlWindow *self);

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
